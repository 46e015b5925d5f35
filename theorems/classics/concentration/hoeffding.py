"""An average of n values in [a, b] is ε too high, or too low, with chance ≤ exp(−2nε²/(b − a)²)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import P, Z, f, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.probability import chance

n = pp.nat("n")
a, b, epsilon, width = pp.variables("a b epsilon width", pp.REAL)

hoeffding_bound = pp.define(
    "hoeffding_bound",
    (width, epsilon, n),
    exp(-2 * n * epsilon**2 / width**2),
    domain=width > 0,
    words="the bound on each tail of an average of n values from an interval of this width",
)

_too_high = chance(iid(P, n), s, average(s, f) >= mean(P, f) + epsilon)
_too_low = chance(iid(P, n), s, average(s, f) <= mean(P, f) - epsilon)
_bound = hoeffding_bound(b - a, epsilon, n)

claim = pp.Claim(
    "classics.hoeffding",
    kind="theorem",
    source=PAPER.at("Concentration: Hoeffding's inequality"),
    statement=pp.for_all(
        (P, f, a, b, n, epsilon),
        pp.implies(
            a < b,
            pp.for_all(z, pp.between(a, f(z), b)),
            n >= 1,
            epsilon >= 0,
            (_too_high <= _bound) & (_too_low <= _bound),
        ),
    ),
    remarks=ATTRIBUTION,
    cited="Hoeffding (1963)",
    missing="Hoeffding's lemma for a function with values in an interval",
    expect="cited",
)
claim.over(
    carriers={Z: range(2)},
    P=[pp.Distribution({0: Fraction(1, 3), 1: Fraction(2, 3)})],
    f=[{0: -1, 1: 2}],
    a=[-1],
    b=[2],
    n=[1, 3],
    epsilon=[1, 2],
)
