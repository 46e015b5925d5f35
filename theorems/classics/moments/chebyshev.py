"""A bounded function is t or more from its mean with chance at most its variance over t²."""

import pacproof as pp
from pacproof.theorems.classics.moments.discrete import mean_as_expectation, variance_as_any
from pacproof.theorems.classics.moments.variance import variance
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.chance.expectation.inequalities import chebyshev
from pacproof.theorems.library.laws.discrete import measure_of_discrete
from pacproof.theorems.library.probability import chance

t = pp.variable("t", pp.REAL)
_far = chance(P, z, abs(f(z) - mean(P, f)) >= t)

claim = pp.Claim(
    "classics.chebyshev",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=pp.for_all((P, f, t), pp.implies(bounded(f), t > 0, _far <= variance(P, f) / t**2)),
).over(carriers={Z: range(2)}, f=[{0: -1, 1: 1}], t=[1, 2])


@claim.proof
def as_for_any_mean(p: pp.Proof) -> None:
    p.intro()
    p.use(mean_as_expectation(P, f))
    p.use(variance_as_any(P, f))
    p.use(chebyshev(mean(P), f, variance(P, f), t))
    p.qed(measure_of_discrete(P, _far.args[1]))


@claim.well_defined
def the_square_is_positive(p: pp.Proof) -> None:
    p.intro()
    p.algebra(t**2 > 0, t > 0)
