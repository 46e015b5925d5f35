"""The mean of a product, squared, is at most the product of the mean squares."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import HEADS, SIGN, SPACE
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.variance import cauchy_schwarz
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Sigma,
    X,
    Y,
    integrable,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import qed, use

claim = pp.Claim(
    "classics.cauchy-schwarz",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=whenever(
        (Sigma, M, X, Y),
        LAW,
        squarable(x),
        squarable(y),
        integrable(x * y) & (E(x * y) ** 2 <= E(x**2) * E(y**2)),
    ),
).over(**SPACE, X=[SIGN, HEADS], Y=[SIGN, HEADS])
claim.well_defined(qed)


@claim.proof
def under_any_mean(p: pp.Proof) -> None:
    p.intro()
    qed(p, use(p, cauchy_schwarz(M, X, Y)))
