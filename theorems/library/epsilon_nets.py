"""The ε-net theorem: in a family of small VC dimension, a set holding a sample misses little.

The proof draws a second sample. Swapping draws between the two changes no probability. Once the
draws are fixed, only the traces of the sets on them matter, and few swaps leave all of a set's
misses in the second sample.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import P, Z, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.coins import (
    COIN,
    fall_as_wanted,
    swapped_entries,
    swaps,
    swaps_permute,
    tosses,
    watched_tosses_match,
)
from pacproof.theorems.library.conditioning import prob_by_two_samples, prob_of_reordered
from pacproof.theorems.library.counting import count, count_congruent, count_in_range, count_of
from pacproof.theorems.library.exponential import (
    exp_at_most_half,
    exp_monotone,
    exp_of_minus_log,
    exp_positive,
    log_sign,
    power_of_exp,
)
from pacproof.theorems.library.fubini import fubini, joint, joint_at_most, sections_bounded
from pacproof.theorems.library.means import mean_between
from pacproof.theorems.library.multiplicative_chernoff import fewer_than_half
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import (
    chance,
    markov,
    prob_in_range,
    prob_monotone,
    prob_of_complement,
    prob_of_nothing,
    uniform_union_bound,
)
from pacproof.theorems.library.samples import all_in, hits, sample_prob_monotone
from pacproof.theorems.library.sauer_shelah import (
    agree_on,
    first_entries,
    listed,
    lists_traces,
    sauer_shelah,
    shatters_fewer,
    small_subsets,
    small_subsets_bound,
    small_subsets_nonnegative,
    vc_dimension_at_most,
)
from pacproof.theorems.library.splicing import join, join_entries
from pacproof.theorems.library.tuples import pick, s, t, z

_HALF = Fraction(1, 2)
n, d = pp.nats("n d")
i, j = pp.variables("i j", pp.INT)
least, epsilon = pp.variables("least epsilon", pp.REAL)
g, h = pp.variables("g h", pp.set_sort(Z))
H = pp.variable("H", pp.set_sort(pp.set_sort(Z)))
F = pp.variable("F", pp.set_sort(pp.tuple_sort(Z)))
u = pp.variable("u", pp.tuple_sort(Z))

misleads = pp.define(
    "misleads",
    (u, n, h, least),
    pp.for_all(i, pp.implies(pp.below(i, n), h(u[i]))) & (count_of(n, i, ~h(u[n + i])) >= least),
    domain=pp.length(u) >= n + n,
    words="h holds the first n entries of u, and misses at least `least` of the next n",
)


def _halved(times: pp.Term) -> pp.Term:
    return exp(-times * log(2))


_swapped = pick(u, swaps(n, tosses))
_drawn = first_entries(u, n + n)


def _misled_like(trace: pp.Term) -> pp.Term:
    return pp.set_of(
        tosses, pp.exists(h, agree_on(_drawn, trace, h) & misleads(_swapped, n, h, least))
    )


@pp.lemma(pp.for_all((u, n, g, least), prob(iid(COIN, n), _misled_like(g)) <= _halved(least)))
def few_swaps_mislead(p: pp.Proof) -> None:
    """Each pair of draws with a miss has to fall so that the miss comes second."""
    p.intro()
    missed, first_missed = pp.set_of(i, ~g(u[i]) | ~g(u[n + i])), pp.set_of(i, ~g(u[i]))
    forced = pp.set_of(tosses, fall_as_wanted(tosses, n, missed, first_missed))
    misses, event = count(n, missed), _misled_like(g)
    with p.show(
        pp.for_all(tosses, pp.implies(event(tosses), forced(tosses) & (misses >= least)))
    ) as needs:
        needs.obtain("h", needs.intro()[0])
        holds, _ = needs.have(misleads(_swapped, n, h, least)).unfolded(misleads).parts()
        agrees = needs.have(agree_on(_drawn, g, h)).unfolded(agree_on)
        second_missed = pp.set_of(i, ~h(_swapped[n + i]))
        falls = pp.iff(missed(i), second_missed(i)) & pp.implies(
            missed(i), tosses[i] == first_missed(i)
        )
        with needs.show(pp.for_all(i, pp.implies(pp.below(i, n), falls))) as each:
            each.intro()
            each.qed(holds(i), swapped_entries(u, n, tosses, i), agrees(u[i]), agrees(u[n + i]))
        needs.use(count_congruent(n, missed, second_missed), each)
        needs.qed(each, misleads, fall_as_wanted)
    p.use(count_in_range(n, missed))
    p.have(exp(-log(2)) == _HALF, exp_of_minus_log(2))
    p.have(power(_HALF, misses) == exp(misses * -log(2)), power_of_exp(misses, -log(2)))
    fewer = exp_monotone(misses * -log(2), -least * log(2))
    p.have(pp.implies(misses >= least, power(_HALF, misses) <= _halved(least)), fewer, log_sign(2))
    p.qed(prob_monotone, prob_of_nothing, watched_tosses_match, exp_positive, needs)


_misled = pp.set_of(u, pp.exists(h, H(h) & misleads(u, n, h, least)))


@pp.lemma(
    pp.for_all(
        (P, n, H, d, least),
        pp.implies(
            vc_dimension_at_most(H, d),
            prob(iid(P, n + n), _misled) <= small_subsets(n + n, d + 1) * _halved(least),
        ),
    )
)
def two_samples_rarely_mislead(p: pp.Proof) -> None:
    p.intro()
    draws, coins = iid(P, n + n), iid(COIN, n)
    traces = small_subsets(n + n, d + 1)
    bound = traces * _halved(least)
    by_draws = pp.function_of(u, pp.set_of(tosses, _misled(_swapped)))
    by_tosses = pp.function_of(tosses, pp.set_of(u, _misled(_swapped)))
    with p.show(
        pp.for_all(u, prob(coins, by_draws(u)) <= bound), note="the draws are fixed"
    ) as fixed:
        fixed.intro()
        fixed.obtain(
            "listed", sauer_shelah(n + n, d + 1, H, u), shatters_fewer, vc_dimension_at_most
        )
        events = pp.function_of(j, _misled_like(listed(j)))
        rare = fixed.have(
            pp.for_all(j, prob(coins, events(j)) <= _halved(least)), few_swaps_mislead
        )
        over_traces = uniform_union_bound(traces, coins, by_draws(u), events, _halved(least))
        fixed.use(over_traces, rare, lists_traces, small_subsets_nonnegative(d + 1, n + n))
    p.use(joint_at_most(draws, coins, by_draws, bound), fixed)
    p.use(fubini(draws, coins, by_draws, by_tosses))
    unswapped = prob(draws, _misled)
    with p.show(pp.for_all(tosses, prob(draws, by_tosses(tosses)) == unswapped)) as same:
        same.intro()
        same.use(prob_of_reordered(P, n + n, _misled, swaps(n, tosses)), swaps_permute(n, tosses))
    each = pp.function_of(tosses, prob(draws, by_tosses(tosses)))
    p.use(mean_between(coins, each, unswapped, unswapped), same)
    p.qed(pp.opening(joint(coins, draws, by_tosses)))


@pp.lemma(
    pp.for_all(
        (s, t, h, least),
        pp.implies(
            pp.length(t) == pp.length(s),
            all_in(s, h),
            hits(t, pp.set_of(z, ~h(z))) >= least,
            misleads(join(s, t), pp.length(s), h, least),
        ),
    )
)
def joined_samples_mislead(p: pp.Proof) -> None:
    p.qed(count_congruent, join_entries, misleads, hits, all_in)


_is_large = chance(P, z, ~h(z)) >= epsilon
_escapes = pp.for_all(s, pp.implies(F(s), pp.exists(h, H(h) & all_in(s, h) & _is_large)))
_half = epsilon * n / 2
_misled_by_half = pp.set_of(u, pp.exists(h, H(h) & misleads(u, n, h, _half)))


@pp.lemma(
    pp.for_all(
        (P, n, H, F, epsilon),
        pp.implies(
            _escapes,
            epsilon * n >= 8,
            prob(iid(P, n), F) <= 2 * prob(iid(P, n + n), _misled_by_half),
        ),
    )
)
def symmetrization(p: pp.Proof) -> None:
    """At least half of the time, a second sample shows half of the error that the first hid."""
    escapes, _ = p.intro()
    draws = iid(P, n)
    revealing = pp.function_of(s, pp.set_of(t, _misled_by_half(join(s, t))))
    sized = pp.set_of(s, F(s) & (pp.length(s) == n))
    with p.show(pp.for_all(s, pp.implies(sized(s), prob(draws, revealing(s)) >= _HALF))) as likely:
        likely.intro()
        likely.obtain("h", escapes(s))
        outside = pp.set_of(z, ~h(z))
        few, many = pp.set_of(t, hits(t, outside) < _half), pp.set_of(t, hits(t, outside) >= _half)
        likely.use(fewer_than_half(P, outside, n, epsilon * n))
        likely.have(prob(draws, few) <= _HALF, exp_at_most_half(-(epsilon * n) / 8))
        likely.use(prob_of_complement(draws, few, many))
        likely.qed(joined_samples_mislead, sample_prob_monotone)
    revealed = pp.function_of(s, prob(draws, revealing(s)))
    p.use(sections_bounded(draws, revealing))
    p.use(markov(draws, sized, revealed, _HALF), likely, prob_in_range)
    p.use(sample_prob_monotone(n, P, F, sized))
    p.use(prob_by_two_samples(P, n, n, _misled_by_half))


@pp.lemma(
    pp.for_all(
        (P, n, H, d, F, epsilon),
        pp.implies(
            vc_dimension_at_most(H, d),
            _escapes,
            epsilon * n >= 8,
            pp.between(1, d, 2 * n),
            prob(iid(P, n), F) <= 2 * power(2 * exp(1) * n / d, d) * _halved(_half),
        ),
    )
)
def epsilon_net(p: pp.Proof) -> None:
    """On F, a set of a family of VC dimension at most d holds the sample and misses ε of P."""
    p.intro()
    counted = p.use(small_subsets_bound(n + n, d))
    p.algebra(
        p.goal,
        p.use(symmetrization(P, n, H, F, epsilon)),
        p.use(two_samples_rarely_mislead(P, n, H, d, _half)),
        p.have(small_subsets(n + n, d + 1) <= power(2 * exp(1) * n / d, d), counted, only=True),
        exp_positive(-_half * log(2)),
    )
