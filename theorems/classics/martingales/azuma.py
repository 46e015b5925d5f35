"""Martingale differences within predictable intervals have a Gaussian tail at all times."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import REVEALED, SIGNS, SPACE, sequence, table
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.conditioning.relations import given_at_most
from pacproof.theorems.library.chance.definitions.time import are_differences
from pacproof.theorems.library.chance.martingales.exponential import (
    exponential_tail,
    hoeffding_step,
    sum_reaches,
)
from pacproof.theorems.library.chance.ranges import sum_of_combination, sum_of_multiples, sums_grow
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    F,
    M,
    Pr,
    Sigma,
    Xs,
    each,
    event,
    everywhere,
    first,
    i,
    k,
    last,
    measurable,
    omega,
    rate,
    summed,
    surely,
    t,
    v,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, have, qed, use
from pacproof.theorems.library.chance.tactics.steps import let
from pacproof.theorems.library.laws.means import measure_monotone

low, widths = pp.variable("A", Xs.sort), pp.variable("c", pp.function_sort(pp.INT, pp.REAL))
_term, _squares = Xs(i, omega), pp.function_of(i, widths(i) ** 2)
_DIFFERENCES = LAW, are_differences(Sigma, M, F, Xs, first, last)
_SIZES = summed(_squares(i)) <= v, v > 0, t >= 0

claim = pp.Claim(
    "classics.azuma",
    kind="theorem",
    source=PAPER.at("Martingales"),
    statement=whenever(
        (Sigma, M, F, Xs, low, widths, first, last, v, t),
        *_DIFFERENCES,
        each(measurable(low(i, omega), F(i - 1))),
        each(surely(pp.between(low(i, omega), _term, low(i, omega) + widths(i)))),
        *_SIZES,
        Pr(sum_reaches(t, _term)) <= exp(-2 * t**2 / v),
    ),
).over(
    **SPACE,
    F=[REVEALED],
    X=[SIGNS],
    A=[sequence(1, then=table(lambda a, b: -1))],
    c=[sequence(1, then=2)],
    first=[1],
    last=[1, 2],
    v=[4, 8],
    t=[0, 1, 2],
)
claim.well_defined(qed)


@claim.proof
def by_the_exponential_supermartingale(p: pp.Proof) -> None:
    p.intro()
    let(p, rate, 4 * t / v)
    step, level = rate * _term - rate**2 * _squares(i) / 8, 2 * t**2 / v
    with p.show(each(given_at_most(exp(step), 1, F(i - 1)))) as tame:
        tame.intro()
        use(tame, hoeffding_step(Sigma, M, F(i - 1), Xs(i), low(i), widths(i), rate))
    bound = use(
        p, exponential_tail(Sigma, M, F, pp.function_of((i, omega), step), first, last, level)
    )
    algebra(p, each(_squares(i) >= 0))
    with p.show(everywhere(pp.implies(sum_reaches(t, _term), sum_reaches(level, step)))) as inside:
        inside.obtain("k", inside.intro()[0])
        inside.witness(k)
        parts = pp.function_of(i, step), rate, pp.function_of(i, _term), -(rate**2) / 8, _squares
        split = use(inside, sum_of_combination(first, k, *parts))
        spent = have(
            inside, summed(_squares(i), k) <= v, use(inside, sums_grow(first, last, _squares, k))
        )
        qed(
            inside,
            algebra(
                inside,
                summed(step, k) >= level,
                split,
                spent,
                summed(_term, k) >= t,
                rate == 4 * t / v,
                *_SIZES[1:],
            ),
        )
    rarer = use(
        p,
        measure_monotone(M, event(sum_reaches(t, _term)), event(sum_reaches(level, step))),
        inside,
    )
    p.qed(rarer, bound, algebra(p, -level == -2 * t**2 / v, v > 0), only=True)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, widths, first, last, v, t),
        *_DIFFERENCES,
        each(surely(abs(_term) <= widths(i))),
        *_SIZES,
        first <= last,
        Pr(summed(_term) >= t) <= exp(-(t**2) / (2 * v)),
    )
)
def at_the_last_time(p: pp.Proof) -> None:
    """Azuma's inequality for the whole sum, and intervals around 0."""
    p.intro()
    doubled, starts = pp.function_of(i, 2 * widths(i)), pp.function_of((i, omega), -widths(i))
    use(p, sum_of_multiples(first, last, pp.function_of(i, doubled(i) ** 2), 4, _squares))
    bound = use(p, claim(Sigma, M, F, Xs, starts, doubled, first, last, 4 * v, t))
    with p.show(everywhere(pp.implies(summed(_term) >= t, sum_reaches(t, _term)))) as inside:
        inside.intro()
        inside.witness(last)
    rarer = use(
        p, measure_monotone(M, event(summed(_term) >= t), event(sum_reaches(t, _term))), inside
    )
    p.qed(rarer, bound, algebra(p, -2 * t**2 / (4 * v) == -(t**2) / (2 * v), v > 0), only=True)
