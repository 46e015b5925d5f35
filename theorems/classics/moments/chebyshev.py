"""A function is t or more from its mean with chance at most its variance over t²."""

import pacproof as pp
from pacproof.theorems.classics.moments.variance import variance
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.probability import chance

t = pp.variable("t", pp.REAL)
_far = chance(P, z, abs(f(z) - mean(P, f)) >= t)

claim = pp.Claim(
    "classics.chebyshev",
    kind="theorem",
    source=PAPER.at("Moments: Chebyshev's inequality"),
    statement=pp.for_all((P, f, t), pp.implies(bounded(f), t > 0, _far <= variance(P, f) / t**2)),
).over(carriers={Z: range(2)}, f=[{0: -1, 1: 1}], t=[1, 2])


@claim.proof
def markov_for_the_square(p: pp.Proof) -> None:
    p.intro()
    p.unfold(variance)
    p.algebra(p.goal, p.show(t**2 * _far <= mean_of(P, z, (f(z) - mean(P, f)) ** 2)).auto(), t > 0)
