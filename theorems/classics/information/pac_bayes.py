"""With probability 1 − δ, each posterior has kl(average ‖ mean) ≤ (KL + log(2√n/δ))/n."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import pac_bayes_bound
from pacproof.theorems.classics.concentration.exponential_moments import log_moment_at_most
from pacproof.theorems.classics.information.densities import (
    change_of_measure,
    divergence,
    is_density,
    weighted_mean,
    weighted_mean_between,
    weighted_mean_of_combination,
)
from pacproof.theorems.classics.information.mixtures import (
    averages,
    gains,
    is_large,
    level,
    rarely_large,
    risks,
)
from pacproof.theorems.classics.information.tilts import gain, gain_reaches_kl
from pacproof.theorems.classics.moments.averages import average, average_between, on_samples
from pacproof.theorems.classics.moments.linearity import mean_of_combination
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp, exp_of_log, log
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.divergence import kl, kl_is_finite
from pacproof.theorems.library.means import bounded_between, mean_between
from pacproof.theorems.library.probability import chance, prob_of_complement
from pacproof.theorems.library.roots import sqrt_squared
from pacproof.theorems.library.samples import sample_prob_monotone

H, J = pp.sort_variable("H"), pp.sort_variable("J")
h, prior = pp.variable("h", H), pp.variable("prior", pp.distribution_sort(H))
j, posterior = pp.variable("j", J), pp.variable("rho", pp.function_sort(J, H, pp.REAL))
rho = posterior(j)
loss = pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
n = pp.nat("n")
delta, u, v = pp.variables("delta u v", pp.REAL)

_average = weighted_mean(rho, prior, pp.function_of(h, average(s, loss(h))))
_mean = weighted_mean(rho, prior, pp.function_of(h, mean(P, loss(h))))
_close = kl_is_finite(_average, _mean) & (
    kl(_average, _mean) <= pac_bayes_bound(divergence(rho, prior), delta, n)
)
_all_close = pp.for_all(j, _close)

_losses = pp.for_all((h, z), pp.between(0, loss(h, z), 1))
_given = (_losses, is_density(rho, prior), n >= 1, pp.length(s) == n)
_averages = _average.args[2]


@pp.lemma(
    pp.for_all(
        (P, prior, posterior, j, loss, n, s),
        pp.implies(
            *_given,
            pp.all_of(
                _averages == averages,
                bounded(averages),
                bounded(risks),
                pp.between(0, _average, 1),
                pp.between(0, _mean, 1),
            ),
        ),
    )
)
def averages_and_risks_in_range(p: pp.Proof) -> None:
    p.intro()
    in_range = pp.between(0, averages(h), 1) & pp.between(0, risks(h), 1)
    with p.show(pp.for_all(h, in_range & (_averages(h) == averages(h)))) as each:
        each.intro()
        each.qed(average_between(n, s, loss(h), 0, 1), mean_between(P, loss(h), 0, 1))
    p.use(pp.extensionality(_averages, averages), each)
    for values in (averages, risks):
        p.use(bounded_between(values, 0, 1), each)
        p.use(weighted_mean_between(rho, prior, values, 0, 1), each)


@pp.lemma(
    pp.for_all(
        (P, prior, posterior, j, loss, n, s, delta),
        pp.implies(*_given, delta > 0, ~_close, pp.exists((u, v), is_large(u, v))),
    )
)
def failure_has_large_tilts(p: pp.Proof) -> None:
    """Otherwise a change of measure would keep the gain of the posterior below the bound."""
    p.intro()
    p.use(averages_and_risks_in_range(P, prior, posterior, j, loss, n, s))
    bound = pac_bayes_bound(divergence(rho, prior), delta, n)
    _, some = p.obtain("u", gain_reaches_kl(_average, _mean, bound))
    _, reached = p.obtain("v", some)
    p.witness(u, v)
    p.contradiction()
    slopes = n * (u - v), n * (exp(v) - exp(u))
    combination = (gains(u, v), slopes[0], averages, slopes[1], risks, n * (v + 1 - exp(v)))
    with p.show(
        pp.for_all(
            h, gains(u, v)(h) == slopes[0] * averages(h) + slopes[1] * risks(h) + combination[-1]
        )
    ) as affine:
        affine.intro()
        affine.algebra(affine.goal, pp.opening(gain(u, v, averages(h), risks(h))))
    p.use(mean_of_combination(prior, *combination), affine)
    p.algebra(
        exp(log(level)) == level, exp_of_log(level), p.use(sqrt_squared(n)), n >= 1, delta > 0
    )
    p.algebra(
        p.goal,
        p.use(change_of_measure(rho, prior, gains(u, v), log(level)), log_moment_at_most),
        p.use(weighted_mean_of_combination(rho, prior, *combination), affine),
        _average == weighted_mean(rho, prior, averages),
        reached,
        pp.opening(bound),
        pp.opening(gain(u, v, _average, _mean)),
        n >= 1,
    )


claim = pp.Claim(
    "classics.pac-bayes",
    kind="theorem",
    source=PAPER.at("Information"),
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
    remarks=(
        "Posterior j has the bounded density ρ(j) with respect to the prior. J may index them all.",
        "The two disjunctions say that kl is finite.",
        ATTRIBUTION,
    ),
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


@claim.proof
def by_tilts_that_the_sample_chooses(p: pp.Proof) -> None:
    p.intro()
    firsts = pp.set_of(u, pp.exists(v, is_large(u, v)))
    first = pp.some(u, firsts(u))
    seconds = pp.set_of(v, is_large(first, v))
    second = pp.some(v, seconds(v))
    large, small = (
        pp.set_of(s, each) for each in (is_large(first, second), ~is_large(first, second))
    )
    with p.show(on_samples(n, pp.implies(small(s), _all_close))) as enough:
        enough.intro()
        enough.contradiction()
        _, some = enough.obtain(
            "u", failure_has_large_tilts(P, prior, posterior, j, loss, n, s, delta)
        )
        enough.obtain("v", pp.choice(firsts)(u), some)
        enough.use(pp.choice(seconds)(v))
    p.use(
        rarely_large(P, prior, loss, n, delta, pp.function_of(s, first), pp.function_of(s, second))
    )
    p.use(sample_prob_monotone(n, P, small, pp.set_of(s, _all_close)), enough)
    p.use(prob_of_complement(iid(P, n), large, small))


@claim.well_defined
def all_is_in_range(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(h, bounded(loss(h)))) as each:
        each.intro()
        each.use(bounded_between(loss(h), 0, 1))
    _, on_each_sample, *_ = p.split()
    on_each_sample.intro()
    on_each_sample.use(averages_and_risks_in_range(P, prior, posterior, j, loss, n, s))
    on_each_sample.qed(each)
