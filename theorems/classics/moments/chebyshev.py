"""A bounded function is t or more from its mean with chance at most its variance over t²."""

import pacproof as pp
from pacproof.theorems.classics.moments.variance import deviation_moments, variance
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, z
from pacproof.theorems.library.probability import chance, markov

t = pp.variable("t", pp.REAL)
_far = chance(P, z, abs(f(z) - mean(P, f)) >= t)

claim = pp.Claim(
    "classics.chebyshev",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=pp.for_all((P, f, t), pp.implies(bounded(f), t > 0, _far <= variance(P, f) / t**2)),
).over(carriers={Z: range(2)}, f=[{0: -1, 1: 1}], t=[1, 2])


@claim.proof
def markov_for_the_square(p: pp.Proof) -> None:
    p.intro()
    p.unfold(variance)
    far, square = _far.args[1], pp.function_of(z, (f(z) - mean(P, f)) ** 2)
    with p.show(pp.for_all(z, (square(z) >= 0) & pp.implies(far(z), square(z) >= t**2))) as large:
        large.intro()
        large.algebra(large.goal, t > 0)
    p.algebra(p.goal, p.use(markov(P, far, square, t**2), large, deviation_moments(P, f)), t > 0)


@claim.well_defined
def the_square_is_positive(p: pp.Proof) -> None:
    p.intro()
    p.algebra(t**2 > 0, t > 0)
