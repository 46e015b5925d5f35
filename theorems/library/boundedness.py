"""A function that is built from bounded ones is bounded."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import Z, bounded, prob, z
from pacproof.theorems.library.exponential import exp_monotone, exp_positive
from pacproof.theorems.library.means import bounded_between, bounded_scaled
from pacproof.theorems.library.probability import prob_in_range

Y = pp.sort_variable("Y")
a, b, c = pp.variables("a b c", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(Z, pp.REAL))
E = pp.variable("E", pp.set_sort(Z))
h, inner = pp.variable("h", pp.function_sort(Y, pp.REAL)), pp.variable("u", pp.function_sort(Z, Y))
laws = pp.variable("Q", pp.function_sort(Z, pp.distribution_sort(Y)))
events = pp.variable("F", pp.function_sort(Z, pp.set_sort(Y)))


def _is_bounded(value: pp.Operand) -> pp.Term:
    return bounded(pp.function_of(z, value))


def _within(p: pp.Proof, limit: pp.Term, *by: pp.Fact, point: pp.Term = z) -> None:
    """The hypotheses give the bounds a and b, in terms of which `limit` bounds the function."""
    named = zip("ab", p.intro(), strict=False)
    limits = [p.obtain(name, each.unfolded(bounded))[1] for name, each in named]
    p.unfold(bounded)
    p.witness(limit)
    p.intro()
    p.qed(*(each(point) for each in limits), *by)


@pp.rule.shape
@pp.lemma(pp.for_all(f, pp.implies(bounded(f), _is_bounded(-f(z)))))
def bounded_negation(p: pp.Proof) -> None:
    _within(p, a)


@pp.rule.shape
@pp.lemma(pp.for_all((f, g), pp.implies(bounded(f), bounded(g), _is_bounded(f(z) - g(z)))))
def bounded_difference(p: pp.Proof) -> None:
    _within(p, a + b)


@pp.rule.shape
@pp.lemma(
    pp.for_all(
        (E, f, g), pp.implies(bounded(f), bounded(g), _is_bounded(pp.if_else(E(z), f(z), g(z))))
    )
)
def bounded_by_cases(p: pp.Proof) -> None:
    _within(p, a + b)


@pp.rule.shape
@pp.lemma(pp.for_all(f, pp.implies(bounded(f), _is_bounded(exp(f(z))))))
def bounded_exponential(p: pp.Proof) -> None:
    _within(p, exp(a), exp_monotone(f(z), a), exp_positive(f(z)))


@pp.rule.shape
@pp.lemma(pp.for_all((h, inner), pp.implies(bounded(h), _is_bounded(h(inner(z))))))
def bounded_composition(p: pp.Proof) -> None:
    _within(p, a, point=inner(z))


@pp.rule.shape
@pp.lemma(pp.for_all((f, c), pp.implies(bounded(f), c != 0, _is_bounded(f(z) / c))))
def bounded_quotient(p: pp.Proof) -> None:
    _, nonzero = p.intro()
    with p.show(pp.for_all(z, (1 / c) * f(z) == f(z) / c)) as same:
        same.intro()
        same.algebra(same.goal, nonzero)
    p.use(pp.extensionality(pp.function_of(z, (1 / c) * f(z)), pp.function_of(z, f(z) / c)), same)
    p.use(bounded_scaled(1 / c, f))


@pp.rule.shape
@pp.lemma(pp.for_all((laws, events), _is_bounded(prob(laws(z), events(z)))))
def bounded_probability(p: pp.Proof) -> None:
    p.intro()
    chance = pp.function_of(z, prob(laws(z), events(z)))
    in_range = p.have(pp.for_all(z, pp.between(0, chance(z), 1)), prob_in_range)
    p.use(bounded_between(chance, 0, 1), in_range)
