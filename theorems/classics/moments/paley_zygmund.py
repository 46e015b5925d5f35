"""A variable X ≥ 0 exceeds θ·E[X] with probability at least (1 − θ)²·E[X]²/E[X²]."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import HEADS, SPACE
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.variance import cauchy_schwarz
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Pr,
    Sigma,
    X,
    everywhere,
    on,
    rv,
    surely,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import algebra, qed, take_means, use

theta = pp.variable("theta", pp.REAL)
_large = x > theta * E(x)

claim = pp.Claim(
    "classics.paley-zygmund",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=whenever(
        (Sigma, M, X, theta),
        LAW,
        squarable(x),
        surely(x >= 0),
        E(x**2) > 0,
        pp.between(0, theta, 1),
        Pr(_large) >= (1 - theta) ** 2 * E(x) ** 2 / E(x**2),
    ),
).over(**SPACE, X=[HEADS], theta=[0, Fraction(1, 2), 1])
claim.well_defined(qed)


@claim.proof
def by_cauchy_schwarz_with_an_indicator(p: pp.Proof) -> None:
    p.intro()
    share, inside = pp.between(0, theta, 1), on(_large, 1)
    positive = take_means(p, x >= 0)
    algebra(
        p, everywhere((x <= theta * E(x) + x * inside) & (inside**2 == inside)), positive, share
    )
    split = take_means(p, x <= theta * E(x) + x * inside)
    square = algebra(p, ((1 - theta) * E(x)) ** 2 <= E(x * inside) ** 2, split, positive, share)
    bound = use(p, cauchy_schwarz(M, X, rv(inside)))
    algebra(p, p.goal, square, bound, take_means(p, inside**2 == inside), E(x**2) > 0)
