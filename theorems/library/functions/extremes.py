"""The supremum and the infimum of a function over a set, and the points that attain them."""

import pacproof as pp
from pacproof.checks.evaluation.extremes import Extreme

H = pp.sort_variable("H")
S = pp.variable("S", pp.set_sort(H))
f = pp.variable("f", pp.function_sort(H, pp.REAL))
x, y = pp.variables("x y", H)
b, s = pp.variables("b s", pp.REAL)


_ABOVE, _BELOW = Extreme(H, 1), Extreme(H, -1)


def _throughout(condition: pp.Term) -> pp.Term:
    return pp.for_all(x, pp.implies(S(x), condition))


has_supremum = pp.define(
    "has_supremum",
    (S, f),
    pp.exists(x, S(x)) & pp.exists(b, _throughout(f(x) <= b)),
    words="S has a member, and f is bounded above on S",
    run=_ABOVE.exists,
    floats=_ABOVE.exists_in_floats,
    spelled=r"\sup_{x \in $0} $1 < \infty",
)

has_infimum = pp.define(
    "has_infimum",
    (S, f),
    pp.exists(x, S(x)) & pp.exists(b, _throughout(f(x) >= b)),
    words="S has a member, and f is bounded below on S",
    run=_BELOW.exists,
    floats=_BELOW.exists_in_floats,
    spelled=r"\inf_{x \in $0} $1 > -\infty",
)

is_least_bound = _throughout(f(x) <= s) & pp.for_all(b, pp.implies(_throughout(f(x) <= b), s <= b))
is_greatest_bound = _throughout(f(x) >= s) & pp.for_all(
    b, pp.implies(_throughout(f(x) >= b), s >= b)
)

supremum = pp.define(
    "supremum",
    (S, f),
    pp.some(s, is_least_bound),
    domain=has_supremum(S, f),
    words="the least upper bound of f on S",
    run=_ABOVE.value,
    floats=_ABOVE.in_floats,
    spelled=r"\sup_{x \in $0} $1",
)

infimum = pp.define(
    "infimum",
    (S, f),
    pp.some(s, is_greatest_bound),
    domain=has_infimum(S, f),
    words="the greatest lower bound of f on S",
    run=_BELOW.value,
    floats=_BELOW.in_floats,
    spelled=r"\inf_{x \in $0} $1",
)

is_minimiser = pp.define(
    "is_minimiser",
    (S, f, y),
    S(y) & _throughout(f(y) <= f(x)),
    words="y is a member of S at which f is least",
    spelled=r"$2 \in \arg\min_{x \in $0} $1",
)

is_maximiser = pp.define(
    "is_maximiser",
    (S, f, y),
    S(y) & _throughout(f(y) >= f(x)),
    words="y is a member of S at which f is greatest",
    spelled=r"$2 \in \arg\max_{x \in $0} $1",
)

for symbol in (has_supremum, has_infimum, supremum, infimum):
    pp.rule.found_in(symbol, f"{__package__}.lemmas.suprema")
