"""Cantelli's inequality, from Markov's inequality for a shifted square."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, bounded, f, z
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.probability import chance

t = pp.variable("t", pp.REAL)
deviation = f(z) - mean_of(P, z, f(z))
variance = mean_of(P, z, deviation**2)
tail = chance(P, z, deviation >= t)

claim = pp.Claim(
    "mine.cantelli",
    statement=pp.for_all(
        (P, f, t), pp.implies(bounded(f), t > 0, tail <= variance / (variance + t**2))
    ),
).over(t=[1, 2])


@claim.proof
def by_a_shift(p: pp.Proof) -> None:
    p.intro()
    p.show(variance >= 0).auto()
    shift = variance / t
    square = mean_of(P, z, (deviation + shift) ** 2)
    p.calc((t + shift) ** 2 * tail, ("<=", square), ("=", variance + shift**2))
    p.auto()
