"""A variable of variance at most v exceeds its mean by t with probability at most v/(v + t²)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import HEADS, SIGN, SPACE
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.variance import (
    Var,
    squared_distance,
    variance_is_nonnegative,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    E,
    M,
    Pr,
    Sigma,
    X,
    d,
    everywhere,
    on,
    t,
    v,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import algebra, qed, take_means, use
from pacproof.theorems.library.chance.tactics.steps import let

claim = pp.Claim(
    "classics.cantelli",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=whenever(
        (Sigma, M, X, v, t),
        LAW,
        squarable(x),
        Var(x) <= v,
        t > 0,
        Pr(x - E(x) >= t) <= v / (v + t**2),
    ),
).over(**SPACE, X=[SIGN, HEADS], v=[Fraction(1, 2), 1], t=[1, 2])


@claim.proof
def by_the_square_around_a_lower_point(p: pp.Proof) -> None:
    p.intro()
    algebra(p, v >= 0, use(p, variance_is_nonnegative(M, X)), Var(x) <= v)
    let(p, d, v / t)
    shift = algebra(p, (d >= 0) & (d * t == v), d == v / t, v >= 0, t > 0)
    below = on(x - E(x) >= t, (t + d) ** 2) <= (x - (E(x) - d)) ** 2
    algebra(p, everywhere(below), shift, t > 0)
    chance = Pr(x - E(x) >= t)
    moments = take_means(p, below), use(p, squared_distance(M, X, E(x) - d)), Var(x) <= v
    algebra(p, p.goal, algebra(p, (t + d) ** 2 * chance <= v + d**2, *moments), shift, t > 0)


@claim.well_defined
def the_variance_is_not_negative(p: pp.Proof) -> None:
    p.intro()
    positive = pp.implies(squarable(x), Var(x) <= v, t > 0, v + t**2 != 0)
    qed(p, algebra(p, pp.implies(MEAN, positive), variance_is_nonnegative(M, X)))
