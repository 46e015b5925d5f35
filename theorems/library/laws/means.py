"""What holds of any mean, on all bounded functions and all sets."""

from collections.abc import Callable, Iterable

import pacproof as pp
from pacproof.checks.prover.facts import Source
from pacproof.theorems.foundations.probability import Z, bounded
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.laws.algebras import F, G
from pacproof.theorems.library.laws.definitions import (
    INCREASING,
    UNION,
    E,
    M,
    Sigma,
    c,
    f,
    g,
    i,
    is_law,
    is_mean,
    is_sigma_algebra,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_constant,
    bounded_scaled,
    bounded_sum,
)
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.sums import sum_of, total, total_step
from pacproof.theorems.library.tuples import z

a, b = pp.variables("a b", pp.REAL)
h, terms = pp.variable("h", f.sort), pp.variable("terms", pp.function_sort(pp.INT, Z, pp.REAL))
MEAN, LAW = is_mean(M), is_law(Sigma, M)


@pp.lemma(pp.for_all((Sigma, M), pp.implies(LAW, is_sigma_algebra(Sigma) & MEAN)))
def parts_of_law(p: pp.Proof) -> None:
    (law,) = p.intro()
    p.qed(law.unfolded(is_law).parts()[:2])


@pp.lemma(pp.for_all((M, f, g), pp.implies(pp.for_all(z, f(z) == g(z)), M(f) == M(g))))
def same_values(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(f, g))


@pp.lemma(
    pp.for_all(
        (M, f, g),
        pp.implies(MEAN, bounded(f), bounded(g), pp.for_all(z, f(z) <= g(z)), M(f) <= M(g)),
    )
)
def keeps_order(p: pp.Proof) -> None:
    mean, *_ = p.intro()
    p.use(mean.unfolded(is_mean).parts()[2](f, g))


@pp.lemma(
    pp.for_all(
        (M, f, a, b),
        pp.implies(
            MEAN, pp.for_all(z, pp.between(a, f(z), b)), bounded(f) & pp.between(a, M(f), b)
        ),
    )
)
def keeps_range(p: pp.Proof) -> None:
    mean, _ = p.intro()
    constant = mean.unfolded(is_mean).parts()[0]
    p.use(bounded_between(f, a, b))
    p.use(keeps_order(M, pp.function_of(z, a), f), bounded_constant(a))
    p.use(keeps_order(M, f, pp.function_of(z, b)), bounded_constant(b))
    p.qed(constant(a), constant(b))


@pp.lemma(
    pp.for_all(
        (M, f, a, g, h),
        pp.implies(
            MEAN,
            bounded(g),
            bounded(h),
            pp.for_all(z, f(z) == a * g(z) + h(z)),
            bounded(f) & (M(f) == a * M(g) + M(h)),
        ),
    )
)
def keeps_combinations(p: pp.Proof) -> None:
    mean, *_ = p.intro()
    p.use(pp.extensionality(f, pp.function_of(z, a * g(z) + h(z))))
    p.use(bounded_scaled(a, g))
    p.use(bounded_sum(pp.function_of(z, a * g(z)), h))
    p.use(mean.unfolded(is_mean).parts()[1](g, h, a))


@pp.lemma(
    pp.for_all(
        (M, f, a, g, b),
        pp.implies(
            MEAN,
            bounded(g),
            pp.for_all(z, f(z) == a * g(z) + b),
            bounded(f) & (M(f) == a * M(g) + b),
        ),
    )
)
def keeps_affine(p: pp.Proof) -> None:
    p.intro()
    p.use(keeps_range(M, pp.function_of(z, b), b, b))
    p.use(keeps_combinations(M, f, a, g, pp.function_of(z, b)))


@pp.lemma(
    pp.for_all(
        (M, f, a, g, b, h, c),
        pp.implies(
            MEAN,
            bounded(f),
            bounded(g),
            bounded(h),
            pp.for_all(z, f(z) <= a * g(z) + b * h(z) + c),
            M(f) <= a * M(g) + b * M(h) + c,
        ),
    )
)
def below_combination(p: pp.Proof) -> None:
    """A pointwise inequality between bounded functions holds of their means."""
    *_, pointwise = p.intro()
    rest = pp.function_of(z, b * h(z) + c)
    whole = pp.function_of(z, a * g(z) + rest(z))
    p.use(keeps_affine(M, rest, b, h, c))
    p.use(keeps_combinations(M, whole, a, g, rest))
    p.use(keeps_order(M, f, whole), pointwise)


def mean_at_most_combination(
    p: pp.Proof,
    mean: pp.Term,
    smaller: pp.Term,
    *parts: tuple[pp.Operand, pp.Term],
    plus: pp.Operand = 0,
    by: Callable[[pp.Proof, pp.Term], Iterable[Source | pp.Term]] = lambda q, point: (),
) -> pp.Fact:
    """The mean of a bounded function is at most a combination of the means of one or two others.

    At each point that must follow by algebra from the facts that `by(q, point)` gives.
    """
    (a, g), (b, h) = (*parts, (0, smaller))[:2]
    point = pp.variable("at_point", smaller.sort.args[0])
    with p.show(pp.for_all(point, smaller(point) <= a * g(point) + b * h(point) + plus)) as each:
        each.fix()
        each.algebra(each.goal, *by(each, point))
    return p.use(below_combination(mean, smaller, a, g, b, h, plus), each)


def _summed(size: pp.Operand) -> pp.Term:
    return pp.function_of(z, sum_of(size, i, terms(i, z)))


@pp.lemma(
    pp.for_all(
        (n, M, terms),
        pp.implies(
            MEAN,
            pp.for_all(i, bounded(terms(i))),
            bounded(_summed(n)) & (M(_summed(n)) == sum_of(n, i, M(terms(i)))),
        ),
    )
)
def keeps_totals(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(keeps_range(M, _summed(0), 0, 0), total)
    base.qed(total)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(fewer(M, terms))
    with step.show(pp.for_all(z, _summed(n + 1)(z) == 1 * _summed(n)(z) + terms(n, z))) as grown:
        grown.fix()
        grown.qed(total_step(n, pp.function_of(i, terms(i, z))))
    step.use(keeps_combinations(M, _summed(n + 1), 1, _summed(n), terms(n)), grown)
    step.qed(total_step(n, pp.function_of(i, M(terms(i)))))


@pp.lemma(
    pp.for_all(
        (M, f, E, a, b),
        pp.implies(
            MEAN,
            pp.for_all(z, f(z) == pp.if_else(E(z), a, b)),
            M(f) == (a - b) * measure(M, E) + b,
        ),
    )
)
def mean_of_two_values(p: pp.Proof) -> None:
    _, cases = p.intro()
    p.unfold(measure)
    with p.show(pp.for_all(z, f(z) == (a - b) * indicator(E(z)) + b)) as each:
        each.fix()
        each.algebra(each.goal, cases(z))
    p.use(keeps_affine(M, f, a - b, indicator_of(E), b), each, indicator_bounded(E))


@pp.lemma(
    pp.for_all(
        (M, E),
        pp.implies(
            MEAN,
            pp.all_of(
                pp.between(0, measure(M, E), 1),
                pp.implies(pp.for_all(z, E(z)), measure(M, E) == 1),
                pp.implies(pp.for_all(z, ~E(z)), measure(M, E) == 0),
            ),
        ),
    )
)
def measure_in_range(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)
    for part, ends in zip(p.split(), ((0, 1), (1, 1), (0, 0)), strict=True):
        part.intro()
        part.use(keeps_range(M, indicator_of(E), *ends))


@pp.lemma(
    pp.for_all(
        (M, E, F),
        pp.implies(MEAN, pp.for_all(z, pp.implies(E(z), F(z))), measure(M, E) <= measure(M, F)),
    )
)
def measure_monotone(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)
    p.use(keeps_order(M, indicator_of(E), indicator_of(F)), *map(indicator_bounded, (E, F)))


@pp.lemma(
    pp.for_all(
        (M, E, F),
        pp.implies(
            MEAN,
            pp.for_all(z, pp.implies(F(z), E(z))),
            measure(M, pp.set_of(z, E(z) & ~F(z))) == measure(M, E) - measure(M, F),
        ),
    )
)
def measure_of_difference(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)
    rest = indicator_of(pp.set_of(z, E(z) & ~F(z)))
    p.use(
        keeps_combinations(M, rest, -1, indicator_of(F), indicator_of(E)),
        *map(indicator_bounded, (E, F)),
    )


@pp.lemma(
    pp.for_all(
        (M, G, E, F),
        pp.implies(
            MEAN,
            pp.for_all(z, pp.implies(G(z), E(z) | F(z))),
            measure(M, G) <= measure(M, E) + measure(M, F),
        ),
    )
)
def measure_subadditive(p: pp.Proof) -> None:
    """G is covered by E and F."""
    p.intro()
    inside = pp.set_of(z, G(z) & E(z))
    p.use(measure_of_difference(M, G, inside))
    p.use(measure_monotone(M, inside, E))
    p.use(measure_monotone(M, pp.set_of(z, G(z) & ~inside(z)), F))


@pp.lemma(
    pp.for_all(
        (Sigma, M, sets, c),
        pp.implies(
            LAW,
            pp.for_all(k, Sigma(sets(k))),
            INCREASING,
            pp.iff(measure(M, UNION) > c, pp.exists(k, measure(M, sets(k)) > c)),
        ),
    )
)
def measure_is_continuous(p: pp.Proof) -> None:
    law, members, grows = p.intro()
    forth, back = p.split()
    forth.qed(law.unfolded(is_law).parts()[2](sets, c), members, grows, only=True)
    back.obtain("k", back.assume())
    back.use(parts_of_law(Sigma, M))
    back.use(measure_monotone(M, sets(k), UNION))
