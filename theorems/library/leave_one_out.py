"""Leaving one out: any of n + 1 draws can stand for a new draw after the other n."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, mean_of_constant, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.conditioning import prob_by_last_draw, prob_of_reordered
from pacproof.theorems.library.counting import count_as_total, count_in_range, count_of
from pacproof.theorems.library.fubini import joint, sections_bounded
from pacproof.theorems.library.means import bounded_constant, mean_of, mean_of_total
from pacproof.theorems.library.probability import (
    indicator_bounded,
    indicator_of,
    markov,
    prob_congruent,
)
from pacproof.theorems.library.samples import (
    sample_mean_congruent,
    sample_mean_monotone,
    sample_prob_monotone,
)
from pacproof.theorems.library.splicing import (
    moved_to_the_end,
    without,
    without_entries,
    without_last,
)
from pacproof.theorems.library.sums import sum_of, total_congruent, total_of_constant
from pacproof.theorems.library.tuples import append, append_entries, j, pick, s, z

n, c = pp.nat("n"), pp.variable("c", pp.REAL)
F = pp.variable("F", pp.set_sort(pp.tuple_sort(Z)))
R = pp.variable("R", pp.function_sort(pp.tuple_sort(Z), pp.set_sort(Z)))

_new_draw = mean_of(iid(P, n), s, prob(P, R(s)))


def _left_out(position: pp.Operand) -> pp.Term:
    return pp.set_of(s, R(without(s, position), s[position]))


_how_many = count_of(n + 1, j, _left_out(j)(s))


_indicators = pp.function_of(j, indicator_of(_left_out(j)))
_number = pp.function_of(s, sum_of(n + 1, j, _indicators(j, s)))


@pp.lemma(
    pp.for_all(
        (P, n, R, j), pp.implies(pp.below(j, n + 1), prob(iid(P, n + 1), _left_out(j)) == _new_draw)
    )
)
def any_draw_is_new(p: pp.Proof) -> None:
    """A draw falls in the set that the others give as often as a new draw would."""
    p.intro()
    cycle, moves = p.obtain("cycle", moved_to_the_end(n + 1, j))
    last = _left_out(n)
    moved = pp.set_of(s, last(pick(s, cycle)))
    ending = pp.function_of(s, pp.set_of(z, last(append(s, z))))
    with p.show(pp.for_all((s, z), pp.implies(pp.length(s) == n, ending(s, z) == R(s, z)))) as ends:
        ends.intro()
        ends.qed(without_last(s, z), append_entries(s, z))
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == n + 1, moved(s) == _left_out(j)(s)))
    ) as same:
        same.intro()
        same.qed(moves.parts()[1](s), ends(without(s, j), s[j]), without_entries(s, j))
    p.use(sample_prob_monotone(n + 1, P, moved, _left_out(j)), same)
    p.use(sample_prob_monotone(n + 1, P, _left_out(j), moved), same)
    p.use(prob_of_reordered(P, n + 1, last, cycle))
    chances = [pp.function_of(s, prob(P, sets(s))) for sets in (ending, R)]
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == n, chances[0](s) == chances[1](s)))
    ) as each:
        each.intro()
        each.use(prob_congruent(P, ending(s), R(s)), ends(s))
    p.use(
        sample_mean_congruent(n, P, *chances),
        each,
        sections_bounded(P, ending),
        sections_bounded(P, R),
    )
    p.qed(prob_by_last_draw(P, n, last), joint)


@pp.lemma(
    pp.for_all((P, n, R), bounded(_number) & (mean(iid(P, n + 1), _number) == (n + 1) * _new_draw))
)
def leave_one_out(p: pp.Proof) -> None:
    """The expected number of draws that fall in the set that the others give."""
    p.intro()
    with p.show(pp.for_all(j, bounded(_indicators(j)))) as all_bounded:
        all_bounded.intro()
        all_bounded.use(indicator_bounded(_left_out(j)))
    p.use(mean_of_total(n + 1, iid(P, n + 1), _indicators), all_bounded)
    chances = pp.function_of(j, mean(iid(P, n + 1), _indicators(j)))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, n + 1), chances(j) == _new_draw))) as each:
        each.intro()
        each.qed(any_draw_is_new(P, n, R, j), pp.opening(prob(iid(P, n + 1), _left_out(j))))
    p.use(total_congruent(n + 1, chances, pp.function_of(j, _new_draw)), each)
    p.qed(total_of_constant(n + 1, _new_draw))


@pp.lemma(
    pp.for_all(
        (P, n, R, c),
        pp.implies(
            pp.for_all(s, pp.implies(pp.length(s) == n + 1, _how_many <= c)),
            (n + 1) * _new_draw <= c,
        ),
    )
)
def few_when_left_out(p: pp.Proof) -> None:
    """If at most c of any n + 1 draws fall in the others' set, a new draw rarely does."""
    (few,) = p.intro()
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == n + 1, _number(s) <= c))) as each:
        each.intro()
        each.qed(few(s), count_as_total(n + 1, pp.set_of(j, _left_out(j)(s))))
    p.use(leave_one_out(P, n, R))
    limit = pp.function_of(s, c)
    p.use(
        sample_mean_monotone(n + 1, P, _number, limit),
        each,
        bounded_constant(c).at_sorts({Z: s.sort}),
    )
    p.qed(mean_of_constant(iid(P, n + 1), c))


@pp.lemma(
    pp.for_all(
        (P, n, R, F, c),
        pp.implies(
            pp.for_all(s, pp.implies(F(s), _how_many >= c)),
            c * prob(iid(P, n + 1), F) <= (n + 1) * _new_draw,
        ),
    )
)
def many_when_left_out(p: pp.Proof) -> None:
    """If on F at least c of the n + 1 draws fall in the others' set, a new draw often does."""
    (many,) = p.intro()
    with p.show(pp.for_all(s, (_number(s) >= 0) & pp.implies(F(s), _number(s) >= c))) as each:
        each.intro()
        positions = pp.set_of(j, _left_out(j)(s))
        each.qed(many(s), count_as_total(n + 1, positions), count_in_range(n + 1, positions))
    p.use(leave_one_out(P, n, R))
    p.use(markov(iid(P, n + 1), F, _number, c), each)
