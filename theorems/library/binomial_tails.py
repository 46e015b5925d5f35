"""Two sums of the binomial law. `pacproof bound` evaluates them in a time that n does not raise."""

from types import ModuleType

import pacproof as pp
from pacproof.checks.core.exact import reals, tails
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.sums import sum_of

n, k = pp.nats("n k")
i, j = pp.variables("i j", pp.INT)
p, t = pp.variables("p t", pp.REAL)


def _in_balls() -> ModuleType:
    """It loads Arb, which most uses of these sums never need."""
    from pacproof.checks.tools.bounds import binomial as tails_in_balls

    return tails_in_balls


binomial_tail = pp.define(
    "binomial_tail",
    (n, j, p),
    sum_of(j, i, binomial(n, i) * power(p, i) * power(1 - p, n - i)),
    domain=(n >= 0) & (j <= n + 1),
    words="the chance of fewer than j successes in n trials of chance p",
    run=reals.with_balls(tails.below, lambda *values: _in_balls().below(*values)),
    well_defined=pp.Proof.qed,
)

waiting_sum = pp.define(
    "waiting_sum",
    (k, n, t),
    sum_of(n - k, i, binomial(k + i, k) * power(t, i)),
    domain=(k >= 0) & (n >= 0),
    words="the sum of C(m, k)·t^(m − k) over k ≤ m < n",
    run=reals.with_balls(tails.waiting_sum, lambda *values: _in_balls().waiting_sum(*values)),
    well_defined=pp.Proof.qed,
)
