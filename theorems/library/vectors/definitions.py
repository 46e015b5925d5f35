"""A vector of R^d is a tuple of d reals. Each operation takes d first."""

import pacproof as pp
from pacproof.checks.core.logic.terms import number
from pacproof.checks.evaluation import pieces
from pacproof.checks.evaluation.approximate import BuiltIn
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.series import sum_between

VECTOR = pp.tuple_sort(pp.REAL)

d, a, b, i, k = pp.variables("d a b i k", pp.INT)
c, w, L = pp.variables("c w L", pp.REAL)
x, y = pp.variables("x y", VECTOR)
v = pp.variable("v", pp.function_sort(pp.INT, VECTOR))
f = pp.variable("f", pp.function_sort(VECTOR, pp.REAL))

coordinate = pp.define(
    "coordinate",
    (d, x, i),
    x[i - 1],
    domain=pp.between(1, i, d),
    words="coordinate i of the vector x, counting from 1",
    spelled="$1_{$2}",
)

zero = pp.define(
    "zero",
    (d,),
    pp.tuple_of(d, i, number(0, pp.REAL)),
    words="the zero vector",
    spelled=r"\mathbf{0}",
)

plus = pp.define(
    "plus",
    (d, x, y),
    pp.tuple_of(d, i, x[i] + y[i]),
    words="the vector x + y",
    floats=lambda np, d, x, y: tuple(map(np.add, x, y)),
    spelled="$1 + $2",
)

minus = pp.define(
    "minus",
    (d, x, y),
    pp.tuple_of(d, i, x[i] - y[i]),
    words="the vector x − y",
    floats=lambda np, d, x, y: tuple(map(np.subtract, x, y)),
    spelled="$1 - $2",
)

scaled = pp.define(
    "scaled",
    (d, c, x),
    pp.tuple_of(d, i, c * x[i]),
    words="the vector c·x",
    floats=lambda np, d, c, x: tuple(c * each for each in x),
    spelled=r"$1 \cdot $2",
)

vector_sum = pp.define(
    "vector_sum",
    (d, a, b, v),
    pp.tuple_of(d, i, sum_between(a, b, pp.function_of(k, v(k)[i]))),
    words="the vector v(a) + … + v(b), which is zero if b < a",
    floats=lambda np, d, a, b, v: tuple(
        map(sum, zip((0,) * d, *map(v, range(a, b + 1)), strict=True))
    ),
    spelled=r"\sum_{i=$1}^{$2} $3",
)

inner = pp.define(
    "inner",
    (d, x, y),
    sum_between(1, d, pp.function_of(i, x[i - 1] * y[i - 1])),
    words="the inner product of the vectors x and y",
    floats=lambda np, d, x, y: sum(map(np.multiply, x, y)) * 1.0,
    spelled=r"\langle $1, $2 \rangle",
)

norm = pp.define(
    "norm",
    (d, x),
    sqrt(inner(d, x, x)),
    words="the Euclidean norm of x",
    well_defined=lambda p: p.auto(inner),
    spelled=r"\|$1\|",
)

_sizes = pp.function_of(i, abs(x[i - 1]))

norm_1 = pp.define(
    "norm_1",
    (d, x),
    sum_between(1, d, _sizes),
    words="the sum of the sizes of x's coordinates",
    spelled=r"\|$1\|_1",
)

norm_max = pp.define(
    "norm_max",
    (d, x),
    max_between(1, d, _sizes),
    domain=d >= 1,
    words="the largest size of a coordinate of x",
    well_defined=pp.Proof.qed,
    spelled=r"\|$1\|_\infty",
)

_both = (pp.length(x) == d, pp.length(y) == d)
_at_mixture = f(plus(d, scaled(d, 1 - w, x), scaled(d, w, y)))
_chord = (1 - w) * f(x) + w * f(y)

convex_in = pp.define(
    "convex_in",
    (d, f),
    pp.for_all((x, y, w), pp.implies(*_both, pp.between(0, w, 1), _at_mixture <= _chord)),
    words="f is convex on R^d",
    run=lambda d, f: pieces.is_convex(f, d),
    floats=BuiltIn("convex", 1, is_opened=True),
    spelled="$1 is convex",
)

concave_in = pp.define(
    "concave_in",
    (d, f),
    pp.for_all((x, y, w), pp.implies(*_both, pp.between(0, w, 1), _at_mixture >= _chord)),
    words="f is concave on R^d",
    run=lambda d, f: pieces.is_concave(f, d),
    floats=BuiltIn("concave", 1, is_opened=True),
    spelled="$1 is concave",
)

lipschitz_in = pp.define(
    "lipschitz_in",
    (d, f, L),
    pp.for_all((x, y), pp.implies(*_both, abs(f(x) - f(y)) <= L * norm(d, minus(d, x, y)))),
    words="f is L-Lipschitz on R^d, for the Euclidean norm",
    run=lambda d, f, L: pieces.is_lipschitz(f, L, d),
    floats=BuiltIn("lipschitz", 1, is_opened=True),
    spelled=(
        "$1 is $2-Lipschitz",
        "$1 is $2-Lipschitz continuous",
        "$1 is Lipschitz with constant $2",
    ),
)

for symbol in (zero, plus, minus, scaled, vector_sum, inner, norm_1, norm_max, coordinate):
    pp.rule.found_in(symbol, f"{__package__}.lemmas")
