"""Martingale differences of at most b seldom reach t while their variances sum to at most v."""

from typing import Any

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import REVEALED, SIGNS, SPACE, sequence, table
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.conditioning.relations import given_at_most
from pacproof.theorems.library.chance.definitions.independence import without_end
from pacproof.theorems.library.chance.definitions.space import define
from pacproof.theorems.library.chance.definitions.time import are_differences, are_differences_from
from pacproof.theorems.library.chance.events.limits import union_by_parts
from pacproof.theorems.library.chance.finite.algebras import for_every_last
from pacproof.theorems.library.chance.martingales.exponential import (
    bennett_step,
    exponential_tail,
    sum_reaches,
)
from pacproof.theorems.library.chance.ranges import sum_of_combination
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    F,
    M,
    Pr,
    Sigma,
    Xs,
    b,
    each,
    event,
    everywhere,
    first,
    i,
    k,
    last,
    omega,
    onwards,
    rate,
    summed,
    surely,
    t,
    v,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, qed, use
from pacproof.theorems.library.chance.tails.pointwise import (
    bennett_exponent,
    bennett_rate,
    bennett_within_bernstein,
    bernstein_exponent,
    curvature,
    curvature_is_positive,
)
from pacproof.theorems.library.laws.means import measure_monotone

Ws = pp.variable("W", Xs.sort)
_term, _spread = Xs(i, omega), Ws(i, omega)
_VARIANCE = given_at_most(_term**2, _spread, F(i - 1))
_SIZES = b > 0, v > 0, t >= 0
_crosses = pp.all_of(summed(_term, k) >= t, summed(_spread, k) <= v)
_early = pp.exists(k, pp.all_of(pp.between(first, k, last), _crosses))
_SCOPE: dict[str, Any] = SPACE | {
    "F": [REVEALED],
    "X": [SIGNS],
    "W": [sequence(1, then=table(lambda a, b: 1))],
    "first": [1],
    "b": [1],
    "v": [1, 2],
    "t": [0, 1, 2],
}

finite = pp.Claim(
    "classics.freedman.finite",
    title="Freedman's inequality up to a last time, with Bennett's exponent and with Bernstein's.",
    kind="theorem",
    source=PAPER.at("Martingales"),
    statement=whenever(
        (Sigma, M, F, Xs, Ws, first, last, b, v, t),
        LAW,
        are_differences(Sigma, M, F, Xs, first, last),
        each(surely(_term <= b)),
        each(_VARIANCE),
        *_SIZES,
        (Pr(_early) <= exp(bennett_exponent())) & (Pr(_early) <= exp(bernstein_exponent())),
    ),
).over(**_SCOPE, last=[1, 2])
finite.well_defined(qed)


@finite.proof
def by_the_exponential_supermartingale(p: pp.Proof) -> None:
    p.intro()
    _, best = p.obtain("lambda", use(p, bennett_rate(b, v, t)))
    step, level = rate * _term - curvature(rate) * _spread, -bennett_exponent()
    with p.show(each(given_at_most(exp(step), 1, F(i - 1)))) as tame:
        tame.intro()
        use(tame, bennett_step(Sigma, M, F(i - 1), Xs(i), Ws(i), b, rate))
    bound = use(
        p, exponential_tail(Sigma, M, F, pp.function_of((i, omega), step), first, last, level)
    )
    positive = algebra(p, curvature(rate) >= 0, use(p, curvature_is_positive(rate, b)))
    with p.show(everywhere(pp.implies(_early, sum_reaches(level, step)))) as inside:
        inside.obtain("k", inside.intro()[0])
        inside.witness(k)
        terms, spreads = pp.function_of(i, _term), pp.function_of(i, _spread)
        split = use(
            inside,
            sum_of_combination(
                first, k, pp.function_of(i, step), rate, terms, -curvature(rate), spreads
            ),
        )
        qed(inside, algebra(inside, summed(step, k) >= level, split, best, positive, _crosses))
    rarer = use(p, measure_monotone(M, event(_early), event(sum_reaches(level, step))), inside)
    p.qed(rarer, bound, use(p, bennett_within_bernstein(b, v, t)), only=True)


variances_within = define(
    "variances_within",
    (M, F, Xs, Ws, first, last),
    each(_VARIANCE),
    words="the mean of X(i)² given F(i − 1) is at most W(i), for each i from first to last",
)
variances_within_from = define(
    "variances_within_from",
    *without_end(variances_within),
    words="the mean of X(i)² given F(i − 1) is at most W(i), for each i from first on",
    run=for_every_last(variances_within),
)

claim = pp.Claim(
    "classics.freedman",
    kind="theorem",
    source=PAPER.at("Martingales"),
    statement=whenever(
        (Sigma, M, F, Xs, Ws, first, b, v, t),
        LAW,
        are_differences_from(Sigma, M, F, Xs, first),
        onwards(surely(_term <= b)),
        variances_within_from(M, F, Xs, Ws, first),
        *_SIZES,
        Pr(pp.exists(k, pp.all_of(k >= first, _crosses))) <= exp(bernstein_exponent()),
    ),
).over(**_SCOPE)
claim.well_defined(qed)


@claim.proof
def up_to_each_time(p: pp.Proof) -> None:
    _, differences, _, variances, *_ = p.intro()
    process = differences.unfolded(are_differences_from)
    spreads = variances.unfolded(variances_within_from, variances_within)
    p.have(spreads.statement, spreads)
    bound = exp(bernstein_exponent())
    with p.show(onwards(Pr(_early) <= bound, index=last)) as parts:
        parts.intro()
        qed(parts, use(parts, finite(Sigma, M, F, Xs, Ws, first, last, b, v, t), process(last)))
    use(p, union_by_parts(Sigma, M, pp.function_of((k, omega), _crosses), first, bound))
