"""The limit of a sequence that starts at any index, and the sum of a series."""

import pacproof as pp
from pacproof.checks.evaluation import approximate, asymptotics
from pacproof.theorems.library.series import sum_between

first, start, n = pp.variables("first start n", pp.INT)
a, epsilon = pp.variables("a epsilon", pp.REAL)
u, f = pp.variables("u f", pp.function_sort(pp.INT, pp.REAL))

_stays_near = pp.for_all(n, pp.implies(n >= first, n >= start, abs(u(n) - a) < epsilon))

approaches = pp.define(
    "approaches",
    (first, u, a),
    pp.for_all(epsilon, pp.implies(epsilon > 0, pp.exists(start, _stays_near))),
    words="the sequence u(first), u(first + 1), … tends to a",
    run=asymptotics.tends_to,
    floats=approximate.tends_to,
)

converges = pp.define(
    "converges",
    (first, u),
    pp.exists(a, approaches(first, u, a)),
    words="the sequence u(first), u(first + 1), … has a finite limit",
    run=asymptotics.converges,
    floats=approximate.converges,
    spelled=r"\lim_{$0 \le i \to \infty} $1 exists",
)

limit = pp.define(
    "limit",
    (first, u),
    pp.some(a, approaches(first, u, a)),
    domain=converges(first, u),
    words="the limit of u(first), u(first + 1), …",
    notation="lim[$0 ≤ $v1 → ∞] $(b1)",
    latex=r"\lim_{$0 \le $v1 \to \infty} $(b1)",
    run=asymptotics.limit,
    floats=approximate.limit,
    spelled=r"\lim_{$0 \le i \to \infty} $1",
)

_partial_sums = pp.function_of(n, sum_between(first, n, f))

summable = pp.define(
    "summable",
    (first, f),
    converges(first, _partial_sums),
    words="the series f(first) + f(first + 1) + … converges",
    run=asymptotics.summable,
    floats=approximate.summable,
    spelled=r"\sum_{i=$0}^{\infty} $1 converges",
)

series = pp.define(
    "series",
    (first, f),
    pp.some(a, approaches(first, _partial_sums, a)),
    domain=summable(first, f),
    words="f(first) + f(first + 1) + …",
    notation="Σ[$v1 = $0 … ∞] $(b1)",
    latex=r"\sum_{$v1 = $0}^{\infty} $(b1)",
    run=asymptotics.series,
    floats=approximate.series,
    spelled=r"\sum_{i=$0}^{\infty} $1",
)

pp.rule.found_in(approaches, f"{__package__}.lemmas.limits", f"{__package__}.lemmas.series")
