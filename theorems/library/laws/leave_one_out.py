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
    is_mean,
    iterated,
    jointly_measurable,
    measure,
    n,
)
from pacproof.theorems.library.laws.events import N, front_of_appended, of_length, sample_of, y
from pacproof.theorems.library.laws.iteration import (
    iterated_is_mean,
    sample_measure_congruent,
)
from pacproof.theorems.library.laws.means import (
    LAW,
    keeps_order,
    keeps_range,
    keeps_totals,
    parts_of_law,
)
from pacproof.theorems.library.laws.reordering import is_arrangement, measure_of_picked
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.splicing import moved_to_the_end, without, without_entries
from pacproof.theorems.library.sums import sum_of, total_congruent, total_of_constant
from pacproof.theorems.library.tuples import (
    append_entries,
    is_permutation,
    j,
    pick,
    positions,
    s,
    z,
)

_DRAWS = iterated(M, n + 1)
_LAST = pp.set_of(s, V(front(s, n), s[n]))
_LEFT_OUT = pp.set_of(s, V(without(s, j), s[j]))
_GIVEN = LAW, jointly_measurable(Sigma, n, V)


b = pp.variable("b", pp.REAL)
_FEW = of_length(n + 1, count_of(n + 1, j, _LEFT_OUT(s)) <= c)
_reordered = pp.set_of(y, _LAST(pick(sample_of(y), positions)))


@pp.lemma(
    pp.for_all(
        (N, sample_of, n, V, b, c),
        pp.implies(
            is_mean(N),
            pp.for_all(y, pp.length(sample_of(y)) == n + 1),
            pp.for_all(
                positions, pp.implies(is_permutation(positions, n + 1), measure(N, _reordered) == b)
            ),
            _FEW,
            (n + 1) * b <= c,
        ),
    )
)
def few_in_any_order(p: pp.Proof) -> None:
    """In every order of a random sample, b is the chance that the last is in the others' set."""
    _, lengths, any_order, few = p.intro()
    sample = sample_of(y)
    left_out = pp.set_of(y, V(without(sample, j), sample[j]))
    indicators = pp.function_of(j, indicator_of(left_out))
    with p.show(pp.for_all(j, bounded(indicators(j)))) as all_bounded:
        all_bounded.intro()
        all_bounded.use(indicator_bounded(left_out))
    p.use(keeps_totals(n + 1, N, indicators), all_bounded)
    chances = pp.function_of(j, N(indicators(j)))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, n + 1), chances(j) == b))) as each:
        each.intro()
        turned = moved_to_the_end(n + 1, j)
        _, moves = each.obtain("positions", turned)[1].parts()
        each.use(any_order(positions))
        with each.show(pp.for_all(y, pp.iff(left_out(y), _reordered(y)))) as same:
            same.intro()
            rest = without(sample, j)
            ends = front_of_appended(n, rest, sample[j]), append_entries(rest, sample[j])
            same.qed(moves(sample), lengths(y), without_entries(sample, j), *ends)
        each.use(pp.extensionality(left_out, _reordered), same)
        each.qed(pp.opening(measure(N, left_out)))
    p.use(total_congruent(n + 1, chances, pp.function_of(j, b)), each)
    number, limit = pp.function_of(y, sum_of(n + 1, j, indicators(j, y))), pp.function_of(y, c)
    with p.show(pp.for_all(y, number(y) <= c)) as small:
        small.intro()
        small.qed(few(sample), lengths(y), count_as_total(n + 1, pp.set_of(j, left_out(y))))
    p.use(keeps_range(N, limit, c, c))
    p.use(keeps_order(N, number, limit), small)
    p.qed(total_of_constant(n + 1, b))


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, c), pp.implies(*_GIVEN, _FEW, (n + 1) * measure(_DRAWS, _LAST) <= c)
    )
)
def few_when_left_out(p: pp.Proof) -> None:
    """If at most c of any n + 1 draws fall in the others' set, the last rarely does."""
    joint = p.intro()[1].unfolded(jointly_measurable)
    p.use(parts_of_law(Sigma, M))
    p.use(iterated_is_mean(n + 1, M))
    drawn = pp.function_of(s, front(s, n + 1))
    counted = few_in_any_order(_DRAWS, drawn, n, V, measure(_DRAWS, _LAST), c)
    with p.show(counted.statement.args[-1].args[0].args[2]) as any_order:
        permutes = any_order.intro()[0].unfolded(is_permutation)
        any_order.have(is_arrangement(positions, n + 1), is_arrangement, permutes, only=True)
        any_order.use(measure_of_picked(Sigma, M, n + 1, n + 1, positions, _LAST), joint, permutes)
        events = (pp.set_of(s, _LAST(pick(each, positions))) for each in (drawn(s), s))
        any_order.use(sample_measure_congruent(n + 1, M, *events), front_of_appended(n + 1, z=z))
    p.use(counted, any_order)
