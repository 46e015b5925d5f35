"""Convex, concave, monotone and Lipschitz functions on a set of reals."""

import pacproof as pp
from pacproof.checks.evaluation import pieces
from pacproof.checks.evaluation.approximate import BuiltIn

S = pp.variable("S", pp.set_sort(pp.REAL))
f = pp.variable("f", pp.function_sort(pp.REAL, pp.REAL))
w, x, y, L = pp.variables("w x y L", pp.REAL)

_at_mixture = f((1 - w) * x + w * y)
_chord = (1 - w) * f(x) + w * f(y)

convex_on = pp.define(
    "convex_on",
    (f, S),
    pp.for_all((x, y, w), pp.implies(S(x), S(y), pp.between(0, w, 1), _at_mixture <= _chord)),
    words="f lies below each chord between two members of S",
    run=lambda f, S: pieces.is_convex(f),
    floats=BuiltIn("convex", is_opened=True),
    spelled="$0 is convex",
)

concave_on = pp.define(
    "concave_on",
    (f, S),
    pp.for_all((x, y, w), pp.implies(S(x), S(y), pp.between(0, w, 1), _at_mixture >= _chord)),
    words="f lies above each chord between two members of S",
    run=lambda f, S: pieces.is_concave(f),
    floats=BuiltIn("concave", is_opened=True),
    spelled="$0 is concave",
)

nondecreasing_on = pp.define(
    "nondecreasing_on",
    (f, S),
    pp.for_all((x, y), pp.implies(S(x), S(y), x <= y, f(x) <= f(y))),
    words="f does not fall on S",
    run=lambda f, S: pieces.is_monotone(f, 1),
    floats=BuiltIn("nondecreasing", is_opened=True),
    spelled=("$0 is nondecreasing", "$0 is monotonically nondecreasing"),
)

nonincreasing_on = pp.define(
    "nonincreasing_on",
    (f, S),
    pp.for_all((x, y), pp.implies(S(x), S(y), x <= y, f(x) >= f(y))),
    words="f does not rise on S",
    run=lambda f, S: pieces.is_monotone(f, -1),
    floats=BuiltIn("nonincreasing", is_opened=True),
    spelled=("$0 is nonincreasing", "$0 is monotonically nonincreasing"),
)

lipschitz_on = pp.define(
    "lipschitz_on",
    (f, S, L),
    pp.for_all((x, y), pp.implies(S(x), S(y), abs(f(x) - f(y)) <= L * abs(x - y))),
    words="f is L-Lipschitz on S",
    run=lambda f, S, L: pieces.is_lipschitz(f, L),
    floats=BuiltIn("lipschitz", is_opened=True),
    spelled=(
        "$0 is $2-Lipschitz",
        "$0 is $2-Lipschitz continuous",
        "$0 is Lipschitz with constant $2",
    ),
)

for symbol in (convex_on, concave_on, nondecreasing_on, nonincreasing_on, lipschitz_on):
    pp.rule.found_in(symbol, f"{__package__}.lemmas.convexity")
