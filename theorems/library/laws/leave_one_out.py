"""Leaving one out under a law: any of n + 1 draws can stand for the last."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.counting import count_as_total, count_of
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    V,
    c,
    front,
    iterated,
    jointly_measurable,
    measure,
    n,
)
from pacproof.theorems.library.laws.events import front_of_appended, of_length
from pacproof.theorems.library.laws.iteration import (
    iterated_is_mean,
    iterated_monotone,
    sample_measure_congruent,
)
from pacproof.theorems.library.laws.means import LAW, keeps_range, keeps_totals, parts_of_law
from pacproof.theorems.library.laws.reordering import is_arrangement, measure_of_picked
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.splicing import moved_to_the_end, without, without_entries
from pacproof.theorems.library.sums import sum_of, total_congruent, total_of_constant
from pacproof.theorems.library.tuples import append_entries, is_permutation, j, pick, s

_DRAWS = iterated(M, n + 1)
_LAST = pp.set_of(s, V(front(s, n), s[n]))
_LEFT_OUT = pp.set_of(s, V(without(s, j), s[j]))
_GIVEN = LAW, jointly_measurable(Sigma, n, V)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, j),
        pp.implies(
            *_GIVEN, pp.below(j, n + 1), measure(_DRAWS, _LEFT_OUT) == measure(_DRAWS, _LAST)
        ),
    )
)
def any_draw_is_last(p: pp.Proof) -> None:
    joint = p.intro()[1].unfolded(jointly_measurable)
    cycle, found = p.obtain("cycle", moved_to_the_end(n + 1, j))
    permutes, moves = found.parts()
    permutes = permutes.unfolded(is_permutation)
    p.have(is_arrangement(cycle, n + 1), is_arrangement, permutes, only=True)
    p.use(measure_of_picked(Sigma, M, n + 1, n + 1, cycle, _LAST), joint, permutes)
    moved, rest = pp.set_of(s, _LAST(pick(s, cycle))), without(s, j)
    with p.show(of_length(n + 1, pp.iff(_LEFT_OUT(s), moved(s)))) as same:
        same.intro()
        ends = front_of_appended(n, rest, s[j]), append_entries(rest, s[j])
        same.qed(moves(s), without_entries(s, j), *ends)
    p.use(sample_measure_congruent(n + 1, M, _LEFT_OUT, moved), same)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, c),
        pp.implies(
            *_GIVEN,
            of_length(n + 1, count_of(n + 1, j, _LEFT_OUT(s)) <= c),
            (n + 1) * measure(_DRAWS, _LAST) <= c,
        ),
    )
)
def few_when_left_out(p: pp.Proof) -> None:
    """If at most c of any n + 1 draws fall in the others' set, the last rarely does."""
    few = p.intro()[-1]
    p.use(parts_of_law(Sigma, M))
    p.use(iterated_is_mean(n + 1, M))
    indicators = pp.function_of(j, indicator_of(_LEFT_OUT))
    with p.show(pp.for_all(j, bounded(indicators(j)))) as all_bounded:
        all_bounded.intro()
        all_bounded.use(indicator_bounded(_LEFT_OUT))
    p.use(keeps_totals(n + 1, _DRAWS, indicators), all_bounded)
    chances, last = pp.function_of(j, _DRAWS(indicators(j))), measure(_DRAWS, _LAST)
    with p.show(pp.for_all(j, pp.implies(pp.below(j, n + 1), chances(j) == last))) as each:
        each.intro()
        each.qed(any_draw_is_last(Sigma, M, n, V, j), pp.opening(measure(_DRAWS, _LEFT_OUT)))
    p.use(total_congruent(n + 1, chances, pp.function_of(j, last)), each)
    number, limit = pp.function_of(s, sum_of(n + 1, j, indicators(j, s))), pp.function_of(s, c)
    with p.show(of_length(n + 1, number(s) <= c)) as small:
        small.intro()
        small.qed(few(s), count_as_total(n + 1, pp.set_of(j, _LEFT_OUT(s))))
    p.use(keeps_range(_DRAWS, limit, c, c))
    p.use(iterated_monotone(n + 1, M, number, limit), small)
    p.qed(total_of_constant(n + 1, last))
