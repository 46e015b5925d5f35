"""The largest of n centred sub-Gaussian variables has a mean of at most σ·√(2·log n)."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SIGNS, SPACE
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.expectation.truncation import bounds_add, larger_bound
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Sigma,
    Xs,
    at_most,
    each,
    everywhere,
    first,
    i,
    integrable,
    last,
    omega,
    rate,
    rv,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, have, qed, use
from pacproof.theorems.library.chance.tails.sub_gaussian import (
    at_rate,
    light,
    light_is_centred,
    mean_of_maximum,
)
from pacproof.theorems.library.exponential import log_sign
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.roots import sqrt, sqrt_squared

sigma = pp.variable("sigma", pp.REAL)
_term, _count = Xs(i, omega), last - first + 1


def _mean_within(term: pp.Term, count: pp.Term) -> pp.Term:
    top = max_between(first, last, pp.function_of(i, term))
    return pp.all_of(integrable(top), E(top) <= sigma * sqrt(2 * log(count)))


claim = pp.Claim(
    "classics.sub-gaussian-maximum",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(
        (Sigma, M, Xs, first, last, sigma),
        LAW,
        first <= last,
        sigma > 0,
        each(light(_term, sigma**2)),
        pp.all_of(_mean_within(_term, _count), _mean_within(abs(_term), 2 * _count)),
    ),
    remarks="The variables may depend on each other in any way.",
).over(**SPACE, X=[SIGNS], first=[1], last=[1, 2, 3], sigma=[1])


@claim.proof
def by_the_sum_of_exponentials(p: pp.Proof) -> None:
    *_, members = p.intro()
    with p.show(each(integrable(_term))) as finite:
        finite.intro()
        qed(finite, use(finite, light_is_centred(M, Xs(i), sigma**2)))
    algebra(p, sigma**2 > 0, sigma > 0)
    cost = exp(rate**2 * sigma**2 / 2)
    for part, term, sides, count in zip(
        p.split(), (_term, abs(_term)), (1, 2), (_count, 2 * _count), strict=True
    ):
        with part.show(
            each(whenever((rate,), rate > 0, at_most(exp(rate * term), sides * cost)))
        ) as moments:
            moments.intro()
            known = use(moments, members(i))
            upper = at_rate(known, rate)
            if sides == 1:
                use(moments, larger_bound(M, rv(exp(rate * term)), cost, 1 * cost), upper)
            else:
                lower, other = at_rate(known, -rate), exp((-rate) ** 2 * sigma**2 / 2)
                turned = algebra(
                    moments,
                    everywhere((rate * term == rate * _term) | (rate * term == -rate * _term)),
                )
                use(
                    moments,
                    bounds_add(
                        M,
                        *(rv(exp(u)) for u in (rate * term, rate * _term, -rate * _term)),
                        cost,
                        other,
                    ),
                    upper,
                    lower,
                    turned,
                )
                use(
                    moments,
                    larger_bound(M, rv(exp(rate * term)), cost + other, 2 * cost),
                    algebra(moments, cost == other),
                )
        bound = use(
            part, mean_of_maximum(M, pp.function_of((i, omega), term), first, last, sides, sigma**2)
        )
        size = bound.statement.args[1].args[0].args[1]
        same = have(part, (size == log(count)) & (size >= 0), log_sign(count))
        roots = sqrt_squared(2 * sigma**2 * size), sqrt_squared(2 * log(count))
        qed(part, algebra(part, part.goal.args[1], bound, same, *roots, sigma > 0))


@claim.well_defined
def the_count_is_at_least_one(p: pp.Proof) -> None:
    p.intro()
    qed(p, log_sign(_count), log_sign(2 * _count))
