"""The largest and the smallest of finitely many numbers."""

import pacproof as pp
from pacproof.checks.core.exact import combinatorics
from pacproof.checks.evaluation import approximate

n = pp.nat("n")
a, b, i = pp.variables("a b i", pp.INT)
x, y = pp.variables("x y", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))

# As a symbol, so that the recursion needs f at each index whichever value is the larger.
larger = pp.define("larger", (x, y), pp.maximum(x, y), words="the larger of x and y")

largest_up_to = pp.define_recursive(
    "largest_up_to",
    (n, f),
    pp.REAL,
    on=n,
    base=f(0),
    step=lambda largest: larger(largest(n - 1, f), f(n)),
    words="the largest of f(0), …, f(n)",
    run=lambda n, f: max(map(f, range(max(n, 0) + 1))),
)

max_between = pp.define(
    "max_between",
    (a, b, f),
    largest_up_to(b - a, pp.function_of(i, f(a + i))),
    domain=a <= b,
    words="the largest of f(a), …, f(b)",
    notation="max[$v2 = $0 … $1] $(b2)",
    latex=r"\max_{$0 \le $v2 \le $1} $(b2)",
    run=combinatorics.largest,
    floats=approximate.largest,
    spelled=r"\max_{i=$0}^{$1} $2",
)

min_between = pp.define(
    "min_between",
    (a, b, f),
    -max_between(a, b, pp.function_of(i, -f(i))),
    domain=a <= b,
    words="the smallest of f(a), …, f(b)",
    notation="min[$v2 = $0 … $1] $(b2)",
    latex=r"\min_{$0 \le $v2 \le $1} $(b2)",
    run=combinatorics.smallest,
    floats=approximate.smallest,
    well_defined=pp.Proof.qed,
    spelled=r"\min_{i=$0}^{$1} $2",
)

pp.rule.found_in(max_between, f"{__package__}.lemmas.extremes")
