"""The chance of k support constraints among n draws, as a mean over k draws."""

import pacproof as pp
from pacproof.theorems.classics.scenarios.support_constraints import (
    SUPPORT,
    S,
    all_support,
    is_degenerate,
    is_support,
    lists,
    own_support_is_the_support,
    support_is_its_own,
    support_satisfies_the_rest,
    support_size,
)
from pacproof.theorems.classics.validation.ignored_samples import (
    HEEDS,
    IGNORES,
    every_position,
    kept_samples_decide,
    one_position_less,
    positions_of_a_selection,
    spare_just_if_satisfied,
)
from pacproof.theorems.classics.validation.measurability import violation_is_an_event
from pacproof.theorems.library.binomials import binomial, pascal
from pacproof.theorems.library.counting import count, count_step, indicator
from pacproof.theorems.library.held_out import moved_to_the_front, others_in
from pacproof.theorems.library.laws.algebras import (
    by_closure,
    closed_under_complement,
    closed_under_intersection,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    E,
    F,
    M,
    Sigma,
    V,
    front,
    h,
    is_event,
    is_law,
    is_mean,
    is_sigma_algebra,
    iterated,
    measure,
)
from pacproof.theorems.library.laws.events import (
    event_of_any_draw,
    event_of_front,
    events_form_algebra,
    front_of_appended,
    same_event,
)
from pacproof.theorems.library.laws.iteration import (
    iterated_congruent,
    iterated_is_mean,
    iterated_step,
    sample_measure_congruent,
    sample_measure_monotone,
)
from pacproof.theorems.library.laws.means import (
    mean_of_two_values,
    measure_in_range,
    measure_of_difference,
    measure_subadditive,
    parts_of_law,
)
from pacproof.theorems.library.laws.reordering import is_arrangement, measure_of_picked
from pacproof.theorems.library.permutations import permutation_is_onto
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.probability import indicator_of
from pacproof.theorems.library.selections import selection_extended
from pacproof.theorems.library.splicing import without, without_entries
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    distinct,
    entry_occurs,
    i,
    is_permutation,
    is_selection,
    j,
    occurs,
    occurs_in_append,
    pick,
    pick_entries,
)
from pacproof.theorems.scenario.definitions import A, Z, kept, s, satisfies, z
from pacproof.theorems.scenario.laws import VIOLATED, measurable

k, m, n = pp.nats("k m n")
d, c = pp.variable("d", pp.INT), pp.variable("c", pp.REAL)
marked = pp.variable("marked", pp.function_sort(Z, S.sort))


def _listed(members: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.set_of(z, pp.all_of(members(z), lists(kept, size, marked(z))))


def _counted(members: pp.Term, size: pp.Operand, number: pp.Operand) -> pp.Term:
    return pp.set_of(z, pp.all_of(members(z), count(size, marked(z)) == number))


def _equally_likely(members: pp.Term, size: pp.Operand, number: pp.Operand) -> pp.Term:
    chooses = is_selection(kept, size), pp.length(kept) == number
    return pp.for_all(kept, pp.implies(*chooses, measure(M, _listed(members, size)) == c))


def same_measure(
    p: pp.Proof, mean: pp.Term, left: pp.Term, right: pp.Term, *by: pp.Fact | pp.Symbol
) -> pp.Fact:
    """Two sets with the same members have the same measure."""
    p.use(pp.extensionality(left, right), *by)
    return p.have(measure(mean, left) == measure(mean, right))


@pp.lemma(
    pp.for_all(
        (n, M, E, marked, d, c),
        pp.implies(
            is_mean(M),
            _equally_likely(E, n, d),
            measure(M, _counted(E, n, d)) == binomial(n, d) * c,
        ),
    )
)
def marks_are_counted(p: pp.Proof) -> None:
    """If any d positions are the marked ones with chance c, some d are with chance C(n,d)·c."""
    base, step = p.induction()
    _, alike = base.intro()
    none = pp.tuple_of(0, i, 0)
    with base.show(pp.implies(d == 0, measure(M, _counted(E, 0, d)) == c)) as q:
        q.intro()
        only = q.use(alike(none), is_selection).statement.args[0].args[1]
        same_measure(q, M, _counted(E, 0, d), only, count)
    base.have(
        pp.implies(d != 0, measure(M, _counted(E, 0, d)) == 0),
        measure_in_range(M, _counted(E, 0, d)),
        count,
    )
    base.qed(binomial)

    step.fix()
    fewer = step.assume()
    _, alike = step.intro()
    early, late = pp.set_of(z, E(z) & ~marked(z, n)), pp.set_of(z, E(z) & marked(z, n))
    counts = []
    for part, number, longer in (early, d, kept), (late, d - 1, append(kept, n)):
        with step.show(_equally_likely(part, n, number)) as q:
            q.intro()
            known = q.use(alike(longer), selection_extended(n, kept), append_entries(kept, n))
            q.have(~occurs(n, kept), positions_of_a_selection(kept, n))
            whole = known.statement.args[0].args[1]
            same_measure(q, M, _listed(part, n), whole, occurs_in_append(kept, n))
        counts.append(step.use(fewer(M, part, marked, number, c), q))
    every, first, last = _counted(E, n + 1, d), _counted(early, n, d), _counted(late, n, d - 1)
    rest = pp.set_of(z, pp.all_of(every(z), ~first(z)))
    step.algebra(
        step.goal,
        *counts,
        step.use(measure_of_difference(M, every, first), count_step(n)),
        same_measure(step, M, rest, last, count_step(n)),
        step.use(pascal(n, d)),
    )


def _later_in(size: pp.Operand) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.between(k, i, size, "[)"), V(front(s, k), s[i])))


def _if_later_in(size: pp.Operand, weight: pp.Term) -> pp.Term:
    return pp.function_of(s, pp.if_else(_later_in(size), weight(front(s, k)), 0))


@pp.lemma(
    pp.for_all(
        (n, M, k, V, h),
        pp.implies(
            is_mean(M),
            iterated(M, k + n, _if_later_in(k + n, h))
            == iterated(M, k, pp.function_of(s, h(s) * power(measure(M, V(s)), n))),
        ),
    )
)
def later_draws_are_independent(p: pp.Proof) -> None:
    """Given the first k draws, each later one falls in V with the same chance."""
    share = measure(M, V(s))
    base, step = p.induction()
    base.intro()
    left, right = (side.args[2] for side in base.goal.args)
    with base.show(pp.for_all(s, pp.implies(pp.length(s) == k, left(s) == right(s)))) as same:
        same.intro()
        same.use(pp.extensionality(front(s, k), s))
        same.algebra(right(s) == h(s), first_powers(share))
    base.use(iterated_congruent(k, M, left, right), same)

    step.fix()
    fewer = step.assume()
    step.intro()
    left, right = (side.args[2] for side in step.goal.args)
    weighed = pp.function_of(s, h(s) * share)
    last = pp.function_of(z, left(append(s, z)))
    shorter, start = _if_later_in(k + n, weighed), front(s, k)
    with step.show(pp.for_all(s, pp.implies(pp.length(s) == k + n, M(last) == shorter(s)))) as same:
        same.intro()
        value = _if_later_in(k + n, h)(s)
        with same.show(pp.for_all(z, last(z) == pp.if_else(V(start, z), value, 0))) as each:
            each.intro()
            each.have(front(append(s, z), k) == start, front_of_appended(k, s, z))
            each.qed(append_entries(s, z))
        same.algebra(same.goal, same.use(mean_of_two_values(M, last, V(start), value, 0), each))
    step.use(iterated_congruent(k + n, M, pp.function_of(s, M(last)), shorter), same)
    merged = pp.function_of(s, weighed(s) * power(share, n))
    with step.show(pp.for_all(s, merged(s) == right(s))) as same:
        same.intro()
        same.algebra(same.goal, same.use(power_step(n, share)))
    step.use(iterated_congruent(k, M, merged, right), same)
    step.qed(fewer(M, k, V, weighed), iterated_step(M, k + n, left))


def weighed(members: pp.Term, draws: pp.Operand) -> pp.Term:
    """On the members, the chance that so many more draws are all satisfied."""
    return pp.function_of(s, indicator(members(s)) * power(measure(M, satisfies(A(s))), draws))


@pp.lemma(
    pp.for_all(
        (Sigma, E), pp.implies(is_sigma_algebra(Sigma), Sigma(pp.set_of(z, ~E(z))), Sigma(E))
    )
)
def complement_is_enough(p: pp.Proof) -> None:
    p.intro()
    p.use(closed_under_complement(Sigma, pp.set_of(z, ~E(z))))
    p.use(same_members(Sigma, E, pp.set_of(z, ~~E(z))))


_part = pick(s, kept)
_extends = pp.set_of(s, F(_part) & others_in(s, kept, satisfies(A(_part))))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, M, m, k, kept, F),
        pp.implies(
            is_law(Sigma, M),
            measurable(Sigma, A, satisfies, k),
            is_event(Sigma, k, F),
            is_selection(kept, m),
            pp.length(kept) == k,
            measure(iterated(M, m), _extends) == iterated(M, k, weighed(F, m - k)),
        ),
    )
)
def chance_that_the_rest_is_satisfied(p: pp.Proof) -> None:
    _, joint, *_ = p.intro()
    p.use(parts_of_law(Sigma, M))
    order, found = p.obtain("order", moved_to_the_front(m, kept))
    fewer, permutes, kept_first = found.parts()
    size, in_range, _ = permutes.unfolded(is_permutation).parts()
    p.have((k <= m) & (pp.length(order) == m), fewer, size)
    p.have(is_arrangement(order, m), is_arrangement, permutes.unfolded(is_permutation))
    start = front(s, k)
    later = pp.for_all(i, pp.implies(pp.between(k, i, m, "[)"), ~VIOLATED(start, s[i])))
    ends = pp.set_of(s, F(start) & later)
    p.use(events_form_algebra(Sigma, m))
    p.use(event_of_front(Sigma, k, m, F))

    def satisfied_draw(q: pp.Proof, part: pp.Term) -> None:
        place = part.args[1].args[1]
        q.use(event_of_any_draw(Sigma, k, m, VIOLATED, place), joint.unfolded(measurable))
        q.use(complement_is_enough(is_event(Sigma, m), pp.set_of(s, part)))

    p.use(
        closed_under_intersection(is_event(Sigma, m), pp.set_of(s, F(start)), pp.set_of(s, later)),
        by_closure(p, is_event(Sigma, m), s, later, satisfied_draw),
    )
    p.use(measure_of_picked(Sigma, M, m, m, order, ends))
    moved = pp.set_of(s, ends(pick(s, order)))
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == m, pp.iff(_extends(s), moved(s))))
    ) as same:
        same.intro()
        same.use(pp.extensionality(front(pick(s, order), k), _part), pick, kept_first)
        entries = pick_entries(s, order).parts()[1]
        there, back = same.split()
        others = there.assume().parts()[1].unfolded(others_in)
        each = there.split()[1]
        each.intro()
        each.qed(others(order[i]), kept_first(i), in_range(i), entries(i))
        satisfied = back.assume().parts()[1]
        each = back.split()[1]
        each.unfold(others_in)
        each.intro()
        a, _ = each.obtain("a", each.use(permutation_is_onto(order, m, i)).unfolded(occurs))
        each.qed(satisfied(a), kept_first(a), entries(a), entry_occurs(kept, a))
    p.use(sample_measure_congruent(m, M, _extends, moved), same)
    allowed = pp.function_of(s, satisfies(A(s)))
    split = p.use(later_draws_are_independent(m - k, M, k, allowed, indicator_of(F)))
    p.use(iterated_congruent(m, M, indicator_of(ends), split.statement.args[0].args[2]))
    p.qed(pp.opening(measure(iterated(M, m), ends)))


MEASURABLE_UP_TO = pp.for_all(n, pp.implies(n <= k, measurable(Sigma, A, satisfies, n)))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, k),
        pp.implies(
            IGNORES, HEEDS, MEASURABLE_UP_TO, is_event(Sigma, k, pp.set_of(s, all_support(s)))
        ),
    )
)
def own_support_is_an_event(p: pp.Proof) -> None:
    *_, joint = p.intro()
    events, every = is_event(Sigma, k), pp.tuple_of(k, i, i)
    violated = pp.set_of(s, VIOLATED(pick(s, without(every, j)), s[j]))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, k), events(violated)))) as each:
        each.intro()
        entries = each.use(without_entries(every, j))
        each.use(
            violation_is_an_event(Sigma, k, VIOLATED, without(every, j), j),
            entries,
            joint(pp.length(without(every, j))).unfolded(measurable),
        )
    p.use(events_form_algebra(Sigma, k))
    all_violated = pp.for_all(j, pp.implies(pp.below(j, k), violated(s)))

    def satisfied_draw(q: pp.Proof, part: pp.Term) -> None:
        q.use(complement_is_enough(events, pp.set_of(s, part)), each(part.args[1].args[1]))

    by_closure(p, events, s, all_violated, satisfied_draw)
    with p.show(
        pp.for_all(
            (s, j),
            pp.implies(pp.length(s) == k, pp.below(j, k), pp.iff(SUPPORT(j), violated(s))),
        )
    ) as same:
        same.intro()
        same.have((pick(s, every) == s) & distinct(every), every_position(s))
        less = same.use(one_position_less(s, every, j))
        same.qed(less.parts()[0], is_support, spare_just_if_satisfied(A, satisfies, s, j))
    p.use(same_event(Sigma, k, pp.set_of(s, all_support(s)), pp.set_of(s, all_violated)), same)


_degenerate = pp.set_of(s, is_degenerate(A, s))
G, null = pp.variables("G null", F.sort)


@pp.lemma(
    pp.for_all(
        (M, m, F, G, null),
        pp.implies(
            is_mean(M),
            measure(iterated(M, m), null) == 0,
            pp.for_all(s, pp.implies(pp.length(s) == m, ~null(s), pp.iff(F(s), G(s)))),
            measure(iterated(M, m), F) == measure(iterated(M, m), G),
        ),
    )
)
def almost_the_same(p: pp.Proof) -> None:
    p.intro()
    p.use(iterated_is_mean(m, M))
    for one, other in (F, G), (G, F):
        either = pp.set_of(s, other(s) | null(s))
        p.use(sample_measure_monotone(m, M, one, either))
        p.use(measure_subadditive(iterated(M, m), either, other, null))


decisions = pp.variable("decisions", pp.set_sort(A(s).sort))


def with_support(size: pp.Operand, decisions: pp.Term) -> pp.Term:
    return pp.set_of(s, decisions(A(s)) & (support_size(A, s) == size))


def own_support(decisions: pp.Term) -> pp.Term:
    return pp.set_of(s, all_support(s) & decisions(A(s)))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, M, m, k, decisions),
        pp.implies(
            is_law(Sigma, M),
            IGNORES,
            HEEDS,
            MEASURABLE_UP_TO,
            is_event(Sigma, k, pp.set_of(s, decisions(A(s)))),
            measure(iterated(M, m), _degenerate) == 0,
            measure(iterated(M, m), with_support(k, decisions))
            == binomial(m, k) * iterated(M, k, weighed(own_support(decisions), m - k)),
        ),
    )
)
def chance_of_a_support_size(p: pp.Proof) -> None:
    """The support is at given positions just if those are their own, and satisfy the rest."""
    _, _, _, joint, *_ = p.intro()
    p.use(parts_of_law(Sigma, M))
    p.use(iterated_is_mean(m, M))
    p.use(own_support_is_an_event(Sigma, A, satisfies, k))
    chosen, own = pp.set_of(s, decisions(A(s))), own_support(decisions)
    p.use(
        closed_under_intersection(is_event(Sigma, k), pp.set_of(s, all_support(s)), chosen),
        events_form_algebra(Sigma, k),
    )
    share = iterated(M, k, weighed(own, m - k))
    listed = pp.set_of(s, chosen(s) & lists(kept, m, SUPPORT))
    extends = pp.set_of(s, pp.all_of(own(_part), others_in(s, kept, satisfies(A(_part)))))
    chooses = is_selection(kept, m), pp.length(kept) == k
    with p.show(
        pp.for_all(kept, pp.implies(*chooses, measure(iterated(M, m), listed) == share))
    ) as each:
        each.intro()
        each.use(
            chance_that_the_rest_is_satisfied(Sigma, A, satisfies, M, m, k, kept, own), joint(k)
        )
        regular = pp.length(s) == m, ~is_degenerate(A, s)
        with each.show(pp.for_all(s, pp.implies(*regular, pp.iff(listed(s), extends(s))))) as same:
            same.intro()
            values = A, satisfies, s, kept
            there, back = same.split()
            there.assume()
            there.use(support_satisfies_the_rest(*values))
            mine = there.use(support_is_its_own(*values))
            there.qed(mine, there.use(kept_samples_decide(*values)).parts()[0])
            back.assume()
            mine = back.use(own_support_is_the_support(*values))
            back.qed(mine, back.use(kept_samples_decide(*values)).parts()[0])
        each.use(almost_the_same(M, m, listed, extends, _degenerate), same)
    counted = p.use(
        marks_are_counted(m, iterated(M, m), chosen, pp.function_of(s, SUPPORT), k, share), each
    )
    p.use(
        sample_measure_congruent(
            m, M, with_support(k, decisions), counted.statement.args[0].args[1]
        ),
        support_size,
    )
