"""The PAC-Bayes bound for losses in [0, 1], discrete i.i.d. data and bounded densities."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import pac_bayes_bound
from pacproof.theorems.classics.information.densities import (
    change_at_any_shift,
    density_gives_weights,
    divergence,
    is_density,
    weighted_mean,
    weighted_mean_is_expectation,
)
from pacproof.theorems.classics.information.mixtures import (
    averages,
    changes_measure,
    envelopes,
    envelopes_in_range,
    exchanges,
    gains,
    is_typical,
    level,
    most_samples_are_typical,
    risks,
    shares_in_range,
    typical_samples_are_close,
)
from pacproof.theorems.classics.information.tilts import gain_limit
from pacproof.theorems.classics.moments.averages import average, on_samples
from pacproof.theorems.classics.moments.exchange import means_commute
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.chance.definitions.means import expectation
from pacproof.theorems.library.divergence import kl, kl_is_finite
from pacproof.theorems.library.divergences.densities import weighted_is_mean
from pacproof.theorems.library.laws.definitions import is_mean, is_measurable, k
from pacproof.theorems.library.laws.discrete import (
    discrete_is_law,
    discrete_is_mean,
    every_set_is_algebra,
    iterated_of_discrete,
    measure_of_discrete,
)
from pacproof.theorems.library.laws.means import keeps_range
from pacproof.theorems.library.means import bounded_between, mean_congruent
from pacproof.theorems.library.probability import chance
from pacproof.theorems.library.samples import sample_prob_monotone

H, J = pp.sort_variable("H"), pp.sort_variable("J")
h, prior = pp.variable("h", H), pp.variable("prior", pp.distribution_sort(H))
j, posterior = pp.variable("j", J), pp.variable("rho", pp.function_sort(J, H, pp.REAL))
rho = posterior(j)
loss = pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
n = pp.nat("n")
delta = pp.variable("delta", pp.REAL)

_average = weighted_mean(rho, prior, pp.function_of(h, average(s, loss(h))))
_mean = weighted_mean(rho, prior, pp.function_of(h, mean(P, loss(h))))
_close = kl_is_finite(_average, _mean) & (
    kl(_average, _mean) <= pac_bayes_bound(divergence(rho, prior), delta, n)
)
_all_close = pp.for_all(j, _close)

_losses = pp.for_all((h, z), pp.between(0, loss(h, z), 1))
_given = (_losses, is_density(rho, prior), n >= 1, pp.length(s) == n)
_test = pp.variable("test", pp.function_sort(H, pp.REAL))
_Q = pp.function_of(_test, expectation(mean(prior), pp.function_of(h, rho(h) * _test(h))))
_risks, _draws = risks(mean(P)), iid(P, n)
_EVERY_SET = pp.set_of(pp.variable("F", pp.set_sort(s.sort)), pp.TRUE)


@pp.lemma(
    pp.for_all(
        (P, prior, posterior, j, loss, n, s),
        pp.implies(
            *_given,
            pp.all_of(
                is_mean(_Q),
                _average == _Q(averages),
                _mean == _Q(_risks),
                bounded(_average.args[2]),
                bounded(_risks),
                pp.between(0, _average, 1),
                pp.between(0, _mean, 1),
            ),
        ),
    )
)
def averages_and_risks_in_range(p: pp.Proof) -> None:
    p.intro()
    p.use(weighted_is_mean(mean(prior), rho), p.use(density_gives_weights(rho, prior)))
    p.use(pp.extensionality(_average.args[2], averages), average)
    for shares in (averages, _risks):
        p.use(
            keeps_range(_Q, shares, 0, 1), shares_in_range(mean(P), loss, n, s), discrete_is_mean(P)
        )
        p.use(weighted_mean_is_expectation(rho, prior, shares))


@pp.lemma(
    pp.for_all(
        (P, prior, loss, n),
        pp.implies(_losses, n >= 1, exchanges(_EVERY_SET, mean(_draws), mean(prior), mean(P))),
    )
)
def discrete_means_exchange(p: pp.Proof) -> None:
    p.intro()
    table, most = envelopes(k, mean(P)), exp(gain_limit(n, pp.lift(k, pp.REAL)))
    ranges = p.use(envelopes_in_range(mean(P), loss, n, k), discrete_is_mean(P))
    columns = p.use(means_commute(_draws, prior, table, most), ranges).statement.args[1].args[1]
    with p.show(pp.for_all(h, columns(h) == p.goal.args[1].args[1].args[1](h))) as same:
        same.fix()
        column = columns(h).args[1]
        same.use(iterated_of_discrete(n, P, column), bounded_between(column, 0, most), ranges)
    p.use(mean_congruent(prior, columns, p.goal.args[1].args[1].args[1]), same)
    p.qed(is_measurable)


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
def as_for_every_law(p: pp.Proof) -> None:
    p.intro()
    means, K = (mean(prior), mean(P)), divergence(rho, prior)
    p.have(is_mean(means[0]) & is_mean(means[1]), discrete_is_mean(prior), discrete_is_mean(P))
    p.use(discrete_is_law(_EVERY_SET, _draws), every_set_is_algebra)
    exchanged = p.use(discrete_means_exchange(P, prior, loss, n))
    p.use(most_samples_are_typical(_EVERY_SET, mean(_draws), *means, loss, n, delta), exchanged)
    typical = pp.set_of(s, is_typical(*means))
    with p.show(on_samples(n, pp.implies(typical(s), _all_close))) as close:
        close.intro()
        close.use(averages_and_risks_in_range(P, prior, posterior, j, loss, n, s))
        with close.show(changes_measure(_Q, K, *means)) as changed:
            changed.intro()
            same = changed.use(weighted_mean_is_expectation(rho, prior, gains(mean(P))))
            shifted = changed.use(change_at_any_shift(rho, prior, gains(mean(P)), log(level)))
            changed.algebra(changed.goal, same, shifted)
        close.use(typical_samples_are_close(_Q, K, *means, loss, n, delta, s), changed)
    p.use(sample_prob_monotone(n, P, typical, pp.set_of(s, _all_close)), close)
    p.qed(measure_of_discrete(_draws, typical))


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
