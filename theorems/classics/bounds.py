"""The formulas of the standard bounds.

The claims are stated with these symbols, and `pacproof bound` computes with them.
"""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.binomial_tails import waiting_sum
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt

epsilon, beta, delta, w, K = pp.variables("epsilon beta delta w K", pp.REAL)
N, n, d, k, m = pp.nats("N n d k m")

hoeffding_bound = pp.define(
    "hoeffding_bound",
    (w, epsilon, n),
    exp(-2 * n * epsilon**2 / w**2),
    domain=w > 0,
    words="the bound on one tail of an average of n values from an interval of width w",
)

pac_bayes_bound = pp.define(
    "pac_bayes_bound",
    (K, delta, n),
    (K + log(2 * sqrt(n) / delta)) / n,
    domain=(delta > 0) & (n >= 1),
    words="the bound on kl(average ‖ mean) for a posterior at the divergence K from the prior",
)

subsample_bound = pp.define(
    "subsample_bound",
    (k, beta, N),
    1 - exp(log(beta / (N * binomial(N, k))) / (N - k)),
    domain=(k >= 0) & (k < N) & (beta > 0),
    words="the bound on the risk of a decision on k of N samples, 1 − (β/(N·C(N,k)))^(1/(N−k))",
)

observed_bound = pp.define(
    "observed_bound",
    (k, epsilon, N),
    N * binomial(N, k) * power(1 - epsilon, N - k) / waiting_sum(k, N, 1 - epsilon),
    domain=(k >= 0) & (k < N) & (epsilon <= 1),
    words="the failure bound for a stable algorithm whose decision rests on k of N samples",
)

stable_bound = pp.define(
    "stable_bound",
    (d, m, epsilon, N),
    binomial(N, d) / binomial(m, d) * power(1 - epsilon, N - m),
    domain=(d >= 0) & (d <= m) & (m <= N),
    words="the failure bound for a stable algorithm with strong compression of size d",
)
