"""The real numbers have no gaps."""

from fractions import Fraction
from itertools import combinations

import pacproof as pp
from pacproof.checks.claims.units import Axiom

A, B = pp.variables("A B", pp.set_sort(pp.REAL))
a, b, s = pp.variables("a b s", pp.REAL)

is_cut = pp.all_of(
    pp.exists(a, A(a)), pp.exists(b, B(b)), pp.for_all((a, b), pp.implies(A(a), B(b), a <= b))
)
separates = pp.for_all(a, pp.implies(A(a), a <= s)) & pp.for_all(b, pp.implies(B(b), s <= b))

POINTS = [Fraction(k, 2) for k in range(-1, 3)]
SETS = [set(members) for size in range(3) for members in combinations(POINTS, size)]

completeness = Axiom(
    "foundations.completeness",
    pp.for_all((A, B), pp.implies(is_cut, pp.exists(s, separates))),
    "If one nonempty set of reals lies below another, some real lies between them.",
).over(A=SETS, B=SETS, carriers={pp.REAL: POINTS})
