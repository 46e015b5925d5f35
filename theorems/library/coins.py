"""Tosses of a fair coin, and the swaps between two samples that they decide."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import Z, empirical, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.conditioning import given_the_earlier_draws
from pacproof.theorems.library.counting import count, count_in_range, count_step
from pacproof.theorems.library.empirical import prob_of_empirical
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.probability import (
    chance,
    prob_in_range,
    prob_monotone,
    prob_of_nothing,
)
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    distinct,
    is_permutation,
    pick,
    pick_entries,
)

n, i, u = pp.nat("n"), pp.variable("i", pp.INT), pp.variable("u", pp.tuple_sort(Z))
toss, side = pp.variables("toss side", pp.BOOL)
tosses = pp.variable("tosses", pp.tuple_sort(pp.BOOL))
watched, wanted = pp.variables("watched wanted", pp.set_sort(pp.INT))

_HALF = Fraction(1, 2)
COIN = empirical(pp.tuple_of(2, i, i == 0))


@pp.lemma(pp.for_all(side, chance(COIN, toss, toss == side) == _HALF))
def coin_is_fair(p: pp.Proof) -> None:
    p.qed(count_step, prob_of_empirical, count)


fall_as_wanted = pp.define(
    "fall_as_wanted",
    (tosses, n, watched, wanted),
    pp.for_all(i, pp.implies(pp.below(i, n), watched(i), tosses[i] == wanted(i))),
    domain=pp.length(tosses) >= n,
    words="each watched toss among the first n is true just if its position is wanted",
)


def _as_wanted(size: pp.Operand) -> pp.Term:
    return pp.set_of(tosses, fall_as_wanted(tosses, size, watched, wanted))


@pp.lemma(
    pp.for_all(
        (n, watched, wanted), prob(iid(COIN, n), _as_wanted(n)) <= power(_HALF, count(n, watched))
    )
)
def watched_tosses_match(p: pp.Proof) -> None:
    """Each watched toss halves the chance that all fall as wanted."""
    base, step = p.induction()
    base.qed(first_powers, prob_in_range, count)
    (fewer,) = step.intro()
    before, after, factor = _as_wanted(n), _as_wanted(n + 1), pp.if_else(watched(n), _HALF, 1)
    last, right = pp.set_of(toss, after(append(tosses, toss))), pp.set_of(toss, toss == wanted(n))
    chance_of_last = prob(COIN, last) <= pp.if_else(before(tosses), factor, 0)
    with step.show(pp.for_all(tosses, pp.implies(pp.length(tosses) == n, chance_of_last))) as each:
        each.intro()
        needed = pp.implies(last(toss), before(tosses) & pp.implies(watched(n), right(toss)))
        needs = each.have(pp.for_all(toss, needed), append_entries, fall_as_wanted)
        each.qed(prob_of_nothing, prob_monotone, prob_in_range, coin_is_fair, needs)
    step.use(given_the_earlier_draws(COIN, n, after, before, factor), each)
    step.use(fewer(watched, wanted))
    step.qed(count_step(n, watched), count_in_range, power_step(count(n, watched), _HALF))


swaps = pp.define(
    "swaps",
    (n, tosses),
    pp.tuple_of(
        n + n,
        i,
        pp.if_else(i < n, pp.if_else(tosses[i], n + i, i), pp.if_else(tosses[i - n], i - n, i)),
    ),
    domain=pp.length(tosses) >= n,
    words="the positions of two samples of n draws, with i and n + i swapped where toss i is true",
)


@pp.lemma(pp.for_all((n, tosses), is_permutation(swaps(n, tosses), n + n)))
def swaps_permute(p: pp.Proof) -> None:
    p.qed(swaps, is_permutation, distinct)


_swapped = pick(u, swaps(n, tosses))


@pp.lemma(
    pp.for_all(
        (u, n, tosses, i),
        pp.implies(
            pp.below(i, n),
            (_swapped[i] == pp.if_else(tosses[i], u[n + i], u[i]))
            & (_swapped[n + i] == pp.if_else(tosses[i], u[i], u[n + i])),
        ),
    )
)
def swapped_entries(p: pp.Proof) -> None:
    p.qed(pick_entries, swaps)
