"""A variable of variance at most v is t or more from its mean with probability at most v/t²."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import HEADS, SIGN, SPACE
from pacproof.theorems.library.chance.expectation.inequalities import chebyshev
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.variance import Var
from pacproof.theorems.library.chance.shorthand import LAW, E, M, Pr, Sigma, X, t, v, whenever, x
from pacproof.theorems.library.chance.tactics.means import qed, use

claim = pp.Claim(
    "classics.chebyshev.general",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=whenever(
        (Sigma, M, X, v, t),
        LAW,
        squarable(x),
        Var(x) <= v,
        t > 0,
        Pr(abs(x - E(x)) >= t) <= v / t**2,
    ),
).over(**SPACE, X=[SIGN, HEADS], v=[Fraction(1, 2), 1], t=[1, 2])
claim.well_defined(qed)


@claim.proof
def under_any_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, chebyshev(M, X, v, t))
