"""The real numbers have no gaps."""

from fractions import Fraction
from itertools import combinations

import pacproof as pp
from pacproof.checks.claims.units import Axiom

S = pp.variable("S", pp.set_sort(pp.REAL))
a, b, c, s, x = pp.variables("a b c s x", pp.REAL)


def bounds_above(bound: pp.Operand, members: pp.Term) -> pp.Term:
    return pp.for_all(x, pp.implies(members(x), x <= bound))


def is_least_bound(bound: pp.Term, members: pp.Term) -> pp.Term:
    least = pp.for_all(c, pp.implies(bounds_above(c, members), bound <= c))
    return bounds_above(bound, members) & least


POINTS = [Fraction(k, 2) for k in range(-1, 3)]
SETS = [set(members) for size in range(3) for members in combinations(POINTS, size)]

completeness = Axiom(
    "foundations.completeness",
    pp.for_all((S, a, b), pp.implies(S(a), bounds_above(b, S), pp.exists(s, is_least_bound(s, S)))),
    "A set of reals that has a member and an upper bound has a least upper bound.",
).over(S=SETS, a=POINTS, b=POINTS, carriers={pp.REAL: POINTS})
