"""A variable that is not negative is at least t with probability at most its mean over t."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import HEADS, SPACE
from pacproof.theorems.library.chance.expectation.inequalities import markov
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Pr,
    Sigma,
    X,
    integrable,
    surely,
    t,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import qed, use

claim = pp.Claim(
    "classics.markov",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=whenever(
        (Sigma, M, X, t), LAW, integrable(x), surely(x >= 0), t > 0, Pr(x >= t) <= E(x) / t
    ),
).over(**SPACE, X=[HEADS], t=[1, 2, 3])
claim.well_defined(qed)


@claim.proof
def under_any_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, markov(M, X, t))
