"""The exponential function, and its inverse."""

from fractions import Fraction

import pacproof as pp
from pacproof.checks.claims.units import Axiom
from pacproof.checks.core.exact import reals
from pacproof.checks.evaluation.approximate import Large
from pacproof.checks.prover.definitions import primitive

a, b = pp.variables("a b", pp.REAL)

exp = primitive(
    "exp",
    (a,),
    pp.REAL,
    words="the exponential function",
    notation="exp($0)",
    latex=r"\exp($0)",
    run=reals.exp,
    floats=Large(lambda np, a: np.exp(a * 1.0), lambda np, a: (1, a)),
    spelled="exp $0",
)
log = primitive(
    "log",
    (a,),
    pp.REAL,
    domain=a > 0,
    words="the natural logarithm",
    notation="log($0)",
    latex=r"\log($0)",
    run=reals.log,
    floats=lambda np, a: np.log(a * 1.0),
    spelled=("log $0", "ln $0"),
)

POINTS = [Fraction(k, 3) for k in range(-6, 7)]

exp_of_sum = Axiom(
    "foundations.exp-of-sum",
    pp.for_all((a, b), exp(a + b) == exp(a) * exp(b)),
    "The exponential turns sums into products.",
).over(a=POINTS, b=POINTS)

exp_above_tangent = Axiom(
    "foundations.exp-above-tangent",
    pp.for_all(a, 1 + a <= exp(a)),
    "The exponential lies above its tangent at 0.",
).over(a=POINTS)

exp_of_log = Axiom(
    "foundations.exp-of-log",
    pp.for_all(a, pp.implies(a > 0, exp(log(a)) == a)),
    "The logarithm inverts the exponential.",
).over(a=POINTS)
