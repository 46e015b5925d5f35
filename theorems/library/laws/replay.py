"""What is proved of every `Dist` without its being discrete holds of every mean.

The proof is run again, with a mean for each distribution and the iterated mean for `iid`. Anything
that is not a mean stands for a point mass, so no quantifier needs a guard.
"""

import pacproof as pp
from pacproof.checks.claims.replay import Replay
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.substitution import shift, subterms, transform
from pacproof.theorems.foundations import probability, sampling
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.laws.definitions import E, M, c, f, g, h, is_mean, iterated, n
from pacproof.theorems.library.laws.discrete import point_mass, point_mass_is_mean
from pacproof.theorems.library.laws.iteration import iterated_is_mean, iterated_step
from pacproof.theorems.library.samples import EMPTY
from pacproof.theorems.library.tuples import append, s, w, z

as_mean = pp.define(
    "as_mean",
    (M,),
    pp.if_else(is_mean(M), M, point_mass(pp.some(z, pp.TRUE))),
    words="M if it is a mean, and otherwise the value at some one point",
)
_mean = pp.define("mean_under", (M, f), as_mean(M)(f), words="the mean of f under M")
_iid = pp.define("draws_from", (M, n), iterated(as_mean(M), n), words="n draws from M")


@pp.lemma(pp.for_all(M, is_mean(as_mean(M)) & pp.implies(is_mean(M), as_mean(M) == M)))
def as_mean_is_mean(p: pp.Proof) -> None:
    p.intro()
    p.qed(as_mean, point_mass_is_mean(pp.some(z, pp.TRUE)))


def _by_being_a_mean(p: pp.Proof, rule: int, *values: pp.Term) -> None:
    p.unfold(_mean)
    p.intro()
    p.use(as_mean_is_mean(M).parts()[0].unfolded(is_mean).parts()[rule](*values))


@pp.lemma(pp.for_all((M, c), _mean(M, pp.function_of(z, c)) == c))
def mean_of_constant(p: pp.Proof) -> None:
    _by_being_a_mean(p, 0, c)


@pp.lemma(
    pp.for_all(
        (M, f, g, c),
        pp.implies(
            bounded(f),
            bounded(g),
            _mean(M, pp.function_of(z, c * f(z) + g(z))) == c * _mean(M, f) + _mean(M, g),
        ),
    )
)
def mean_linear(p: pp.Proof) -> None:
    _by_being_a_mean(p, 1, f, g, c)


@pp.lemma(
    pp.for_all(
        (M, f, g),
        pp.implies(bounded(f), bounded(g), pp.for_all(z, f(z) <= g(z)), _mean(M, f) <= _mean(M, g)),
    )
)
def mean_monotone(p: pp.Proof) -> None:
    _by_being_a_mean(p, 2, f, g)


@pp.lemma(pp.for_all((M, n, h), _mean(_iid(M, n), h) == iterated(as_mean(M), n, h)))
def mean_of_draws(p: pp.Proof) -> None:
    p.intro()
    p.unfold(_mean, _iid)
    p.use(iterated_is_mean(n, as_mean(M)), as_mean_is_mean(M))
    p.use(as_mean_is_mean(iterated(as_mean(M), n)).parts()[1])


@pp.lemma(pp.for_all((M, h, s), pp.implies(pp.length(s) == 0, _mean(_iid(M, 0), h) == h(s))))
def no_draws(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(s, EMPTY))
    p.qed(mean_of_draws(M, 0, h), iterated)


_averaged = pp.function_of(s, _mean(M, pp.function_of(z, h(append(s, z)))))


@pp.lemma(
    pp.for_all(
        (M, n, h),
        pp.implies(bounded(h), _mean(_iid(M, n + 1), h) == _mean(_iid(M, n), _averaged)),
    )
)
def one_more_draw(p: pp.Proof) -> None:
    p.intro()
    steps = [p.use(mean_of_draws(M, n + 1, h)), p.use(mean_of_draws(M, n, _averaged))]
    p.unfold(_mean)
    p.qed([each.unfolded(_mean) for each in steps], iterated_step(as_mean(M), n, h))


_count = pp.variable("count", pp.INT)
_powers = pp.function_of(_count, iterated(M, _count))
_guarded_powers = pp.function_of(_count, as_mean(iterated(M, _count)))


@pp.lemma(pp.for_all(M, pp.implies(is_mean(M), (as_mean(M) == M) & (_guarded_powers == _powers))))
def means_need_no_guard(p: pp.Proof) -> None:
    p.intro()
    one, many = p.split()
    one.qed(as_mean_is_mean(M))
    with many.show(pp.for_all(_count, _guarded_powers(_count) == _powers(_count))) as each:
        each.fix()
        size = pp.maximum(_count, 0)
        each.use(pp.extensionality(_powers(_count), _powers(size)), iterated)
        each.use(iterated_is_mean(size, M))
        each.qed(as_mean_is_mean(_powers(size)))
    many.use(pp.extensionality(_guarded_powers, _powers), each)


@pp.lemma(pp.for_all((E, z, w), pp.implies(E(z), z == w, E(w))))
def equals_replace(p: pp.Proof) -> None:
    p.intro()


def replayed(p: pp.Proof, unit: Unit, *values: pp.Operand) -> pp.Fact:
    """An instance of a lemma or a claim about distributions, with means in their place.

    Each definition that speaks of a distribution is opened. The means are variables, and the facts
    in force must show that they are means.
    """
    replay = Replay(
        {"Dist": lambda outcome: pp.function_sort(pp.function_sort(outcome, pp.REAL), pp.REAL)},
        {probability.mean: _mean, sampling.iid: _iid},
        {
            probability.mean_of_constant: mean_of_constant,
            probability.mean_linear: mean_linear,
            probability.mean_monotone: mean_monotone,
            sampling.no_draws: no_draws,
            sampling.one_more_draw: one_more_draw,
        },
    )
    fact = replay.fact(unit)(*values)
    fact = fact.unfolded(*(each for each in replay.changed_symbols() if each.itself is None))
    guarded = [part.args[0] for part in subterms(fact.statement) if _is_guard(part)]
    for mean in (each for each in guarded if each.op == "var"):
        for equation in p.use(means_need_no_guard(mean)).parts():
            fact = _rewritten(fact, equation)
    return fact


def _is_guard(term: pp.Term) -> bool:
    return term.op == "call" and term.data is as_mean


def _rewritten(fact: pp.Fact, equation: pp.Fact) -> pp.Fact:
    """The fact without the guards that the equation is about."""
    old, new = equation.statement.args
    hole = pp.variable("hole", old.sort)

    def visit(part: pp.Term, _: int) -> pp.Term | None:
        if not _is_guard(part):
            return None
        if part.same(old):
            return hole
        draws = part.args[0].args[0] if part.args[0].op == "lambda" else part
        if draws.data is iterated and old.op == "lambda":
            size = shift(draws.args[1], -1)
            return hole(size) if old(size).same(part) else None
        return None

    context = pp.function_of(hole, transform(fact.statement, visit))
    both = rules.conjoin((fact.theorem, equation.theorem))
    return pp.Fact(rules.detach(equals_replace(context, old, new).theorem, both), fact.name)
