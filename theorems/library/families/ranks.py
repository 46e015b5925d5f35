"""The kth smallest entry of a family."""

import pacproof as pp
from pacproof.checks.evaluation import approximate
from pacproof.theorems.library.order_statistics import kth_smallest

a, b, i, k = pp.variables("a b i k", pp.INT)
x = pp.variable("x", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))

kth_smallest_between = pp.define(
    "kth_smallest_between",
    (a, b, f, k),
    kth_smallest(pp.tuple_of(b - a + 1, i, f(a + i)), pp.function_of(x, x), k),
    domain=pp.between(1, k, b - a + 1),
    words="the kth smallest of f(a), …, f(b), counting from 1 and with repeats",
    run=lambda a, b, f, k: sorted(map(f, range(a, b + 1)))[k - 1],
    well_defined=pp.Proof.auto,
    floats=approximate.kth_smallest,
    spelled="the $3-th smallest from $0 to $1 of $2",
)
