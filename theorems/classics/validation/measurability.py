"""What the transfer to every law needs: thresholds and subsamples that give events."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import P, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.first_events import any_of_the_first
from pacproof.theorems.library.laws.algebras import (
    by_closure,
    closed_under_integer_union,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    SAMPLE,
    E,
    M,
    Sigma,
    V,
    front,
    is_event,
    is_law,
    is_mean,
    is_measurable,
    iterated,
    jointly_measurable,
    measure,
)
from pacproof.theorems.library.laws.events import event_of_picked, events_form_algebra, same_event
from pacproof.theorems.library.laws.iteration import sample_measure_congruent
from pacproof.theorems.library.laws.means import measure_in_range, measure_subadditive, parts_of_law
from pacproof.theorems.library.laws.measurable import constant_is_measurable
from pacproof.theorems.library.laws.transfer import beta, threshold, transfer
from pacproof.theorems.library.probability import prob_congruent, prob_in_range
from pacproof.theorems.library.subsamples import obeys_the_union_bound, sets
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    i,
    is_selection,
    j,
    nonempty_is_appended,
    pick,
    pick_entries,
    positions,
    s,
)

n, N = pp.nats("n N")
c = pp.variable("c", pp.REAL)
gates = pp.variable("gates", pp.function_sort(pp.INT, pp.set_sort(SAMPLE)))
levels = pp.variable("levels", pp.function_sort(pp.INT, pp.REAL))
events = pp.variable("events", pp.function_sort(positions.sort, pp.set_sort(SAMPLE)))
S = pp.variable("S", pp.set_sort(pp.INT))

EVENTS = is_event(Sigma, N)
_GATES = pp.for_all(i, pp.implies(pp.below(i, n), EVENTS(gates(i))))


def exceeds(value: pp.Term, count: pp.Operand, gates: pp.Term, levels: pp.Term) -> pp.Term:
    """The value is above the level of some gate that the sample s passes."""
    return pp.exists(i, pp.all_of(pp.below(i, count), gates(i, s), value > levels(i)))


@pp.lemma(
    pp.for_all(
        (n, Sigma, N, gates, levels),
        pp.implies(
            _GATES,
            pp.exists(
                threshold,
                is_measurable(EVENTS, threshold)
                & pp.for_all(
                    (s, c),
                    pp.implies(c <= 1, pp.iff(c > threshold(s), exceeds(c, n, gates, levels))),
                ),
            ),
        ),
    )
)
def least_level_is_measurable(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(pp.function_of(s, Fraction(1)))
    base.qed(constant_is_measurable(EVENTS, 1), events_form_algebra(Sigma, N))
    step.fix()
    fewer = step.assume()
    (measurable,) = step.intro()
    _, found = step.obtain("threshold", fewer(Sigma, N, gates, levels))
    earlier, meaning = found.parts()
    lowered = pp.function_of(
        s, pp.if_else(gates(n, s) & (levels(n) < threshold(s)), levels(n), threshold(s))
    )
    step.witness(lowered)
    first, second = step.split()
    first.unfold(is_measurable)
    first.intro()
    first.use(events_form_algebra(Sigma, N))
    above = (threshold(s) > c) & ~pp.all_of(levels(n) <= c, gates(n, s))
    by_closure(
        first,
        EVENTS,
        s,
        above,
        lambda q, _: q.qed(earlier.unfolded(is_measurable)(c), measurable(n)),
    )
    first.use(same_members(EVENTS, pp.set_of(s, lowered(s) > c), pp.set_of(s, above)))
    second.intro()
    second.qed(meaning(s, c))


def _risky(risk: pp.Term) -> pp.Term:
    return pp.set_of(s, exceeds(risk, n, gates, levels))


@pp.lemma(
    pp.for_all(
        (Sigma, M, N, V, n, gates, levels, beta),
        pp.implies(
            is_law(Sigma, M),
            jointly_measurable(Sigma, N, V),
            _GATES,
            pp.for_all(P, prob(iid(P, N), _risky(prob(P, V(s)))) <= beta),
            measure(iterated(M, N), _risky(measure(M, V(s)))) <= beta,
        ),
    )
)
def transfer_by_levels(p: pp.Proof) -> None:
    """The transfer, where the risk that is promised depends on which of n events happen."""
    *_, discrete = p.intro()
    _, found = p.obtain("threshold", least_level_is_measurable(n, Sigma, N, gates, levels))
    meaning, chance, risk = found.parts()[1], prob(P, V(s)), measure(M, V(s))
    above = pp.set_of(s, chance > threshold(s))
    with p.show(pp.for_all(P, prob(iid(P, N), above) <= beta)) as each:
        each.intro()
        with each.show(pp.for_all(s, above(s) == _risky(chance)(s))) as same:
            same.intro()
            same.qed(meaning(s, chance), prob_in_range(P, V(s)), only=True)
        each.qed(
            each.use(prob_congruent(iid(P, N), above, _risky(chance)), same), discrete(P), only=True
        )
    p.use(transfer(Sigma, M, N, V, threshold, beta), found.parts()[0], each)
    with p.show(pp.for_all(s, (risk > threshold(s)) == _risky(risk)(s))) as same:
        same.intro()
        same.qed(meaning(s, risk), measure_in_range(M, V(s)), parts_of_law(Sigma, M))
    p.use(sample_measure_congruent(N, M, pp.set_of(s, risk > threshold(s)), _risky(risk)), same)


def within(positions: pp.Term, count: pp.Operand) -> pp.Term:
    return pp.for_all(
        i, pp.implies(pp.below(i, pp.length(positions)), pp.below(positions[i], count))
    )


_violated = pp.set_of(s, V(pick(s, positions), s[j]))


@pp.lemma(
    pp.for_all(
        (Sigma, N, V, positions, j),
        pp.implies(
            jointly_measurable(Sigma, pp.length(positions), V),
            within(positions, N),
            pp.below(j, N),
            EVENTS(_violated),
        ),
    )
)
def violation_is_an_event(p: pp.Proof) -> None:
    """That the decision on some of the draws violates a given draw is an event."""
    p.intro()
    size, longer = pp.length(positions), append(positions, j)
    last = pp.set_of(s, V(front(s, size), s[size]))
    entries = p.use(append_entries(positions, j))
    p.use(event_of_picked(Sigma, N, last, longer), entries, jointly_measurable)
    picked = pp.set_of(s, last(pick(s, longer)))
    with p.show(pp.for_all(s, _violated(s) == picked(s))) as same:
        same.intro()
        known = entries, pick_entries(s, longer), pick_entries(s, positions)
        same.use(pp.extensionality(front(pick(s, longer), size), pick(s, positions)), *known)
        same.qed(*known)
    p.use(same_event(Sigma, N, _violated, picked), same)


_on_picked = pp.function_of(s, V(pick(s, positions)))


@pp.lemma(
    pp.for_all(
        (Sigma, N, V, positions),
        pp.implies(
            jointly_measurable(Sigma, pp.length(positions), V),
            is_selection(positions, N),
            jointly_measurable(Sigma, N, _on_picked),
        ),
    )
)
def picked_decision_is_measurable(p: pp.Proof) -> None:
    """The decision on some of the draws is measurable as a decision on all of them."""
    inside = p.intro()[1].unfolded(is_selection).parts()[0]
    p.unfold(jointly_measurable)
    p.use(violation_is_an_event(Sigma, N + 1, V, positions, N), inside)
    start = front(s, N)
    with p.show(pp.for_all(s, pick(start, positions) == pick(s, positions))) as same:
        same.intro()
        entries = pick_entries(start, positions), pick_entries(s, positions)
        same.use(pp.extensionality(pick(start, positions), pick(s, positions)), *entries, inside)
    on_front, on_all = (pp.set_of(s, _on_picked(each, s[N])) for each in (start, s))
    p.use(same_event(Sigma, N + 1, on_front, on_all), same)


_none_violated = pp.for_all(j, pp.implies(pp.below(j, N) & S(j), ~_violated(s)))


@pp.lemma(
    pp.for_all(
        (Sigma, N, V, positions, S),
        pp.implies(
            jointly_measurable(Sigma, pp.length(positions), V),
            within(positions, N),
            EVENTS(pp.set_of(s, _none_violated)),
        ),
    )
)
def no_violation_is_an_event(p: pp.Proof) -> None:
    """So is that it violates none of the draws at the positions in S."""
    p.intro()
    p.use(events_form_algebra(Sigma, N))
    by_closure(
        p,
        EVENTS,
        s,
        _none_violated,
        lambda q, _: q.qed(violation_is_an_event(Sigma, N, V, positions)),
    )


def any_of_length(size: pp.Operand, events: pp.Term) -> pp.Term:
    return pp.set_of(
        s, pp.exists(positions, pp.all_of(pp.length(positions) == size, events(positions, s)))
    )


@pp.lemma(
    pp.for_all(
        (n, Sigma, N, events),
        pp.implies(
            pp.for_all(positions, pp.implies(pp.length(positions) == n, EVENTS(events(positions)))),
            EVENTS(any_of_length(n, events)),
        ),
    )
)
def union_over_positions(p: pp.Proof) -> None:
    """There are only countably many tuples of integers."""
    base, step = p.induction()
    (each,) = base.intro()
    none = pp.tuple_of(0, i, 0)
    with base.show(
        pp.for_all(positions, pp.implies(pp.length(positions) == 0, positions == none))
    ) as only:
        only.intro()
        only.use(pp.extensionality(positions, none))
    base.use(same_members(EVENTS, any_of_length(0, events), events(none)), each(none), only)
    step.fix()
    shorter = step.assume()
    (each,) = step.intro()
    ending = pp.function_of(positions, events(append(positions, j)))
    by_last = pp.function_of(j, any_of_length(n, ending))
    with step.show(pp.for_all(j, EVENTS(by_last(j)))) as one:
        one.intro()
        one.use(shorter(Sigma, N, ending), each, append_entries(z=j))
    step.use(closed_under_integer_union(EVENTS, by_last), one, events_form_algebra(Sigma, N))
    union = pp.set_of(s, pp.exists(j, by_last(j, s)))
    with step.show(pp.for_all(s, pp.iff(any_of_length(n + 1, events)(s), union(s)))) as same:
        same.intro()
        there, back = same.split()
        there.obtain("positions", there.assume())
        start, rest = there.obtain("start", nonempty_is_appended(positions))
        last, _ = there.obtain("last", rest)
        there.witness(last, start)
        there.qed(append_entries(start, last).parts()[0])
        last, rest = back.obtain("last", back.assume())
        start, _ = back.obtain("start", rest)
        back.witness(append(start, last))
        back.qed(append_entries(start, last).parts()[0])
    step.use(same_members(EVENTS, any_of_length(n + 1, events), union), same)


@pp.lemma(pp.for_all(M, pp.implies(is_mean(M), obeys_the_union_bound(measure(M)))))
def measures_obey_the_union_bound(p: pp.Proof) -> None:
    p.intro()
    p.unfold(obeys_the_union_bound)
    base, step = p.induction()
    covered, _ = base.intro()
    base.qed(covered, measure_in_range(M, E))
    step.fix()
    fewer = step.assume()
    step.intro()
    earlier = any_of_the_first(sets, n)
    step.algebra(
        step.goal,
        step.use(fewer(earlier, sets, c)),
        step.use(measure_subadditive(M, E, earlier, sets(n))),
        step.have(measure(M, sets(n)) <= c),
    )
