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
    p.intro()
    faces = COIN.args[0]
    two = p.have(pp.length(faces) == 2)
    matching = pp.set_of(i, faces[i] == side)
    one = p.have(
        count(pp.length(faces), matching) == 1,
        count_step(1, matching),
        count_step(0, matching),
        pp.opening(count(0, matching)),
    )
    p.algebra(p.goal, p.use(prob_of_empirical(faces, pp.set_of(toss, toss == side))), one, two)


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
    base.intro()
    base.qed(count, first_powers(_HALF), prob_in_range(iid(COIN, 0), _as_wanted(0)))
    step.fix()
    fewer = step.assume()
    step.intro()
    before, after, factor = _as_wanted(n), _as_wanted(n + 1), pp.if_else(watched(n), _HALF, 1)
    last, right = pp.set_of(toss, after(append(tosses, toss))), pp.set_of(toss, toss == wanted(n))
    with step.show(
        pp.for_all(
            tosses,
            pp.implies(
                pp.length(tosses) == n, prob(COIN, last) <= pp.if_else(before(tosses), factor, 0)
            ),
        )
    ) as each:
        each.intro()
        with each.show(
            pp.for_all(
                toss, pp.implies(last(toss), before(tosses) & pp.implies(watched(n), right(toss)))
            )
        ) as needs:
            needs.intro()
            needs.qed(append_entries(tosses, toss), fall_as_wanted)
        impossible = each.have(
            before(tosses) | (prob(COIN, last) == 0), needs, prob_of_nothing(COIN, last), only=True
        )
        halved = each.have(
            pp.implies(watched(n), prob(COIN, last) <= prob(COIN, right)),
            needs,
            prob_monotone(COIN, last, right),
            only=True,
        )
        each.qed(impossible, halved, prob_in_range(COIN, last), coin_is_fair(wanted(n)), only=True)
    so_far = power(_HALF, count(n, watched))
    step.algebra(
        step.goal,
        step.use(given_the_earlier_draws(COIN, n, after, before, factor), each),
        fewer(watched, wanted),
        step.have(
            power(_HALF, count(n + 1, watched)) == pp.if_else(watched(n), so_far / 2, so_far),
            count_step(n, watched),
            count_in_range(n, watched),
            power_step(count(n, watched), _HALF),
        ),
    )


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
    p.intro()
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
    p.intro()
    size, entries = pick_entries(u, swaps(n, tosses)).parts()
    p.qed(size, entries(i), entries(n + i), swaps)
