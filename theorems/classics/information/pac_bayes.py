"""With probability 1 − δ, each posterior has kl(average ‖ mean) ≤ (KL + log(2√n/δ))/n."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.information.densities import divergence, is_density, weighted_mean
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import P, Z, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.divergence import kl, kl_is_finite
from pacproof.theorems.library.probability import chance
from pacproof.theorems.library.roots import sqrt

H, J = pp.sort_variable("H"), pp.sort_variable("J")
h, prior = pp.variable("h", H), pp.variable("prior", pp.distribution_sort(H))
j, posterior = pp.variable("j", J), pp.variable("rho", pp.function_sort(J, H, pp.REAL))
rho = posterior(j)
loss = pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
n = pp.nat("n")
K, delta = pp.variables("K delta", pp.REAL)

pac_bayes_bound = pp.define(
    "pac_bayes_bound",
    (K, delta, n),
    (K + log(2 * sqrt(n) / delta)) / n,
    domain=(delta > 0) & (n >= 1),
    words="the bound on kl(average ‖ mean), for a posterior at divergence K from the prior",
)

_average = weighted_mean(rho, prior, pp.function_of(h, average(s, loss(h))))
_mean = weighted_mean(rho, prior, pp.function_of(h, mean(P, loss(h))))
_close = kl_is_finite(_average, _mean) & (
    kl(_average, _mean) <= pac_bayes_bound(divergence(rho, prior), delta, n)
)
_all_close = pp.for_all(j, _close)

claim = pp.Claim(
    "classics.pac-bayes",
    kind="theorem",
    source=PAPER.at("Information: the PAC-Bayes bound"),
    statement=pp.for_all(
        (P, prior, posterior, loss, n, delta),
        pp.implies(
            pp.for_all((h, z), pp.between(0, loss(h, z), 1)),
            pp.for_all(j, is_density(rho, prior)),
            n >= 1,
            delta > 0,
            chance(iid(P, n), s, _all_close) >= 1 - delta,
        ),
    ),
    remarks=ATTRIBUTION,
    cited="Maurer (2004)",
    missing="the bound 2√n on the mean of exp(n·kl)",
    expect="cited",
)
claim.over(
    carriers={Z: range(2), H: range(2), J: range(2)},
    P=[pp.Distribution({0: Fraction(1, 8), 1: Fraction(7, 8)})],
    prior=[pp.Distribution.uniform(range(2))],
    rho=[lambda j: lambda h: 2 * h if j else 1],
    loss=[lambda h: lambda z: int(h == z)],
    n=[2],
    delta=[Fraction(1, 2)],
)
