"""Tosses of a fair coin, and the swaps between two samples that they decide."""

from fractions import Fraction

from pacproof import (
    BOOL,
    INT,
    Operand,
    Proof,
    Term,
    below,
    define,
    for_all,
    if_else,
    implies,
    lemma,
    length,
    nat,
    opening,
    set_of,
    set_sort,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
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

n, i, u = nat("n"), variable("i", INT), variable("u", tuple_sort(Z))
toss, side = variables("toss side", BOOL)
tosses = variable("tosses", tuple_sort(BOOL))
watched, wanted = variables("watched wanted", set_sort(INT))

_HALF = Fraction(1, 2)
COIN = empirical(tuple_of(2, i, i == 0))


@lemma(for_all(side, chance(COIN, toss, toss == side) == _HALF))
def coin_is_fair(p: Proof) -> None:
    p.intro()
    faces = COIN.args[0]
    two = p.have(length(faces) == 2)
    matching = set_of(i, faces[i] == side)
    one = p.have(
        count(length(faces), matching) == 1,
        count_step(1, matching),
        count_step(0, matching),
        opening(count(0, matching)),
    )
    p.algebra(p.goal, p.use(prob_of_empirical(faces, set_of(toss, toss == side))), one, two)


fall_as_wanted = define(
    "fall_as_wanted",
    (tosses, n, watched, wanted),
    for_all(i, implies(below(i, n), watched(i), tosses[i] == wanted(i))),
    domain=length(tosses) >= n,
    words="each watched toss among the first n is true just if its position is wanted",
)


def _as_wanted(size: Operand) -> Term:
    return set_of(tosses, fall_as_wanted(tosses, size, watched, wanted))


@lemma(
    for_all(
        (n, watched, wanted), prob(iid(COIN, n), _as_wanted(n)) <= power(_HALF, count(n, watched))
    )
)
def watched_tosses_match(p: Proof) -> None:
    """Each watched toss halves the chance that all fall as wanted."""
    base, step = p.induction()
    base.intro()
    base.qed(count, first_powers(_HALF), prob_in_range(iid(COIN, 0), _as_wanted(0)))
    step.fix()
    fewer = step.assume()
    step.intro()
    before, after, factor = _as_wanted(n), _as_wanted(n + 1), if_else(watched(n), _HALF, 1)
    last, right = set_of(toss, after(append(tosses, toss))), set_of(toss, toss == wanted(n))
    with step.show(
        for_all(
            tosses,
            implies(length(tosses) == n, prob(COIN, last) <= if_else(before(tosses), factor, 0)),
        )
    ) as each:
        each.intro()
        with each.show(
            for_all(toss, implies(last(toss), before(tosses) & implies(watched(n), right(toss))))
        ) as needs:
            needs.intro()
            needs.qed(append_entries(tosses, toss), fall_as_wanted)
        impossible = each.have(
            before(tosses) | (prob(COIN, last) == 0), needs, prob_of_nothing(COIN, last), only=True
        )
        halved = each.have(
            implies(watched(n), prob(COIN, last) <= prob(COIN, right)),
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
            power(_HALF, count(n + 1, watched)) == if_else(watched(n), so_far / 2, so_far),
            count_step(n, watched),
            count_in_range(n, watched),
            power_step(count(n, watched), _HALF),
        ),
    )


swaps = define(
    "swaps",
    (n, tosses),
    tuple_of(
        n + n, i, if_else(i < n, if_else(tosses[i], n + i, i), if_else(tosses[i - n], i - n, i))
    ),
    domain=length(tosses) >= n,
    words="the positions of two samples of n draws, with i and n + i swapped where toss i is true",
)


@lemma(for_all((n, tosses), is_permutation(swaps(n, tosses), n + n)))
def swaps_permute(p: Proof) -> None:
    p.intro()
    p.qed(swaps, is_permutation, distinct)


_swapped = pick(u, swaps(n, tosses))


@lemma(
    for_all(
        (u, n, tosses, i),
        implies(
            below(i, n),
            (_swapped[i] == if_else(tosses[i], u[n + i], u[i]))
            & (_swapped[n + i] == if_else(tosses[i], u[i], u[n + i])),
        ),
    )
)
def swapped_entries(p: Proof) -> None:
    p.intro()
    size, entries = pick_entries(u, swaps(n, tosses)).parts()
    p.qed(size, entries(i), entries(n + i), swaps)
