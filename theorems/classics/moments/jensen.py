"""For a bounded f with its mean inside the domain of a convex φ, φ(mean f) ≤ mean φ(f)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.moments.discrete import mean_as_expectation
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    f,
    mean,
    mean_of_constant,
    z,
)
from pacproof.theorems.library.calculus.supporting_lines import supporting_line
from pacproof.theorems.library.chance.events.almost_sure import surely_of_always
from pacproof.theorems.library.chance.expectation.inequalities import jensen_inside
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.functions.properties import convex_on
from pacproof.theorems.library.means import bounded_between

__all__ = ["claim", "supporting_line"]

S, phi = (
    pp.variable("S", pp.set_sort(pp.REAL)),
    pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL)),
)
a, b, d, m, x, y = pp.variables("a b d m x y", pp.REAL)
_mean, _composed = mean(P, f), pp.function_of(z, phi(f(z)))

claim = pp.Claim(
    "classics.jensen",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=pp.for_all(
        (P, f, phi, S, a, b),
        pp.implies(
            convex_on(phi, S),
            pp.for_all(z, S(f(z))),
            bounded(f),
            bounded(_composed),
            S(a),
            S(b),
            pp.between(a, _mean, b, "()"),
            phi(_mean) <= mean(P, _composed),
        ),
    ),
    remarks="a and b say that the mean is not an end of S, where a convex function may jump.",
).over(
    carriers={Z: range(2), pp.REAL: (0, Fraction(1, 2), 1)},
    f=[{0: -1, 1: 2}],
    phi=[abs],
    S=[{-2, -1, 2, 3}],
    a=[-2],
    b=[3],
)


@claim.proof
def as_for_any_mean(p: pp.Proof) -> None:
    p.intro()
    for function in (f, _composed):
        p.use(mean_as_expectation(P, function))
    p.use(surely_of_always(mean(P), pp.set_of(z, S(f(z)))))
    p.use(jensen_inside(mean(P), f, phi, S, a, b))


@claim.example({Z: pp.BOOL})
def constants(p: pp.Proof) -> None:
    toss = pp.variable("toss", pp.BOOL)
    zero = pp.function_of(toss, pp.lift(0, pp.REAL))
    p.witness(COIN, zero, pp.function_of(x, pp.lift(0, pp.REAL)), pp.set_of(x, pp.TRUE), -1, 1)
    p.qed(convex_on, bounded_between(zero, 0, 0), mean_of_constant(COIN, 0))
