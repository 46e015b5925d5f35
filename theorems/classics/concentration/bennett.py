"""A sum of independent centred variables of at most b has a tail like a Poisson variable's."""

from typing import Any

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SIGNS, SPACE
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.independence.families import INDEPENDENT
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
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
    last,
    omega,
    rate,
    rv,
    summed,
    surely,
    t,
    v,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, qed, use
from pacproof.theorems.library.chance.tails.moments import (
    bennett_moment,
    chernoff_bound,
    moment_within,
    moments_add,
)
from pacproof.theorems.library.chance.tails.pointwise import (
    bennett_exponent,
    bennett_rate,
    bennett_within_bernstein,
    bernstein_exponent,
    curvature,
    curvature_is_positive,
)
from pacproof.theorems.library.series import sum_scaled

_term = Xs(i, omega)
_sum, _squares = summed(_term), pp.function_of(i, E(_term**2))
_VARIABLES = Sigma, M, Xs, first, last, b, v, t
_GIVEN = (
    LAW,
    INDEPENDENT,
    each(pp.all_of(squarable(_term), E(_term) == 0, surely(_term <= b))),
    summed(_squares(i)) <= v,
    b > 0,
    v > 0,
    t >= 0,
)
_SCOPE: dict[str, Any] = SPACE | {
    "X": [SIGNS],
    "first": [1],
    "last": [1, 2],
    "b": [1],
    "v": [1, 2],
    "t": [0, 1, 2],
}

bennett = pp.Claim(
    "classics.bennett",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(_VARIABLES, *_GIVEN, Pr(_sum >= t) <= exp(bennett_exponent())),
).over(**_SCOPE)
bennett.well_defined(qed)


@bennett.proof
def by_the_exponential_supermartingale(p: pp.Proof) -> None:
    each_term = p.intro()[2]
    _, best = p.obtain("lambda", use(p, bennett_rate(b, v, t)))
    costs = pp.function_of(i, curvature(rate) * _squares(i))
    with p.show(each(moment_within(rate * _term, costs(i)))) as members:
        members.intro()
        use(members, bennett_moment(M, Xs(i), b, rate), use(members, each_term(i)))
    use(p, moments_add(Sigma, M, Xs, first, last, rate, costs))
    facts = (
        sum_scaled(first, last, _squares, curvature(rate)),
        use(p, curvature_is_positive(rate, b)),
    )
    enough = algebra(
        p, summed(costs(i)) - rate * t <= bennett_exponent(), best, *facts, summed(_squares(i)) <= v
    )
    algebra(p, everywhere(pp.implies(_sum >= t, rate * _sum >= rate * t)), rate >= 0)
    use(
        p,
        chernoff_bound(
            M, rv(rate * _sum), event(_sum >= t), summed(costs(i)), rate * t, bennett_exponent()
        ),
        enough,
    )


bernstein = pp.Claim(
    "classics.bernstein.independent",
    title="For independent centred variables of at most b, the variances bound the tail.",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(_VARIABLES, *_GIVEN, Pr(_sum >= t) <= exp(bernstein_exponent())),
).over(**_SCOPE)
bernstein.well_defined(qed)


@bernstein.proof
def from_bennett(p: pp.Proof) -> None:
    p.intro()
    qed(p, use(p, bennett(*_VARIABLES)), use(p, bennett_within_bernstein(b, v, t)))
