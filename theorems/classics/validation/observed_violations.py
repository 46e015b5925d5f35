"""The risk of a decision that violates some samples, with those counted into its support."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import observed_bound
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation import tally
from pacproof.theorems.classics.validation.ignored_samples import (
    EVERY,
    IGNORES,
    few,
    kept_samples_decide,
)
from pacproof.theorems.classics.validation.measurability import (
    EVENTS,
    any_of_length,
    exceeds,
    no_violation_is_an_event,
    transfer_by_levels,
    union_over_positions,
)
from pacproof.theorems.classics.validation.observed_support import (
    epsilon,
    least_event_is_rare,
    thins_or_is_null,
)
from pacproof.theorems.classics.validation.support import (
    fitting,
    k,
    one_more_draw_must_fit,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.counting import (
    count,
    count_congruent,
    count_monotone,
    count_of_complement,
)
from pacproof.theorems.library.enumeration import few_entries_are_shared
from pacproof.theorems.library.first_events import any_of_the_first, first_of
from pacproof.theorems.library.held_out import E, others_in
from pacproof.theorems.library.laws.algebras import closed_under_guards
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law, iterated, measure
from pacproof.theorems.library.laws.events import events_form_algebra, same_event
from pacproof.theorems.library.laws.iteration import sample_measure_congruent
from pacproof.theorems.library.probability import prob_in_range, prob_monotone, prob_of_nothing
from pacproof.theorems.library.splicing import without, without_entries
from pacproof.theorems.library.subsamples import some_selection
from pacproof.theorems.library.tuples import (
    distinct,
    entry_occurs,
    i,
    is_selection,
    j,
    occurs,
    pick,
    pick_entries,
)
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import A, N, P, X, Z, beta, kept, risk, s, satisfies
from pacproof.theorems.scenario.laws import VIOLATED, law_risk, measurable

_size = pp.length(s)
_fits = others_in(s, kept, satisfies(A(pick(s, kept))))

rests_on = pp.define(
    "rests_on",
    (A, satisfies, s, k),
    some_selection(_size, pp.set_of(kept, (pp.length(kept) == k) & _fits)),
    words="the decision on some k positions of s satisfies the entries at all the other positions",
)

_ALLOWED = pp.for_all(
    k, pp.implies(k < N, epsilon(k) < 1, observed_bound(k, epsilon(k), N) <= beta)
)
_misleads = pp.all_of(
    k < N, law_risk(satisfies, M, A(s)) > epsilon(k), rests_on(A, satisfies, s, k)
)
_misled = pp.set_of(s, pp.exists(k, _misleads))

claim = pp.Claim(
    "classics.observed-violations",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, A, satisfies, M, N, beta, epsilon),
        pp.implies(
            is_law(Sigma, M),
            pp.for_all(k, pp.implies(k <= N, measurable(Sigma, A, satisfies, k))),
            IGNORES,
            beta >= 0,
            _ALLOWED,
            measure(iterated(M, N), _misled) <= beta,
        ),
    ),
    remarks=(
        "The k positions are those of a support together with those of the violated samples. Each"
        " copy of a violated sample counts. They need not be the fewest that do.",
        "The algorithm need not be consistent. With soft constraints, a sample is satisfied only"
        " if it causes no loss at all: for a support vector machine, outside the margin.",
    ),
)
claim.over(
    carriers={Z: range(2), X: range(5)},
    Sigma=laws.ALGEBRAS,
    A=[sum],
    satisfies=[tally.only_zero],
    M=laws.MEANS,
    N=[2],
    beta=[Fraction(9, 10)],
    epsilon=[lambda k: Fraction(4, 5)],
)

_rest = without(s, j)


def _skipping(position: pp.Term) -> pp.Term:
    """Where in s a position of s without j is."""
    return pp.if_else(position < j, position, position + 1)


_MATCHED = (
    pp.below(j, _size),
    pp.length(few) == pp.length(kept),
    pp.for_all(i, pp.implies(pp.below(i, pp.length(few)), kept[i] == _skipping(few[i]))),
)


@pp.lemma(
    pp.for_all(
        (s, j, kept, few),
        pp.implies(
            *_MATCHED,
            pp.iff(is_selection(kept, _size), is_selection(few, pp.length(_rest)))
            & pp.implies(is_selection(kept, _size), pick(s, kept) == pick(_rest, few)),
        ),
    )
)
def same_samples_are_kept(p: pp.Proof) -> None:
    p.intro()
    size, entries = p.use(without_entries(s, j)).parts()
    p.have(size.statement, size)
    p.have(p.goal.args[0], is_selection)
    same = p.split()[1]
    same.intro()
    inside = same.have(is_selection(few, pp.length(_rest))).unfolded(is_selection).parts()[0]
    same.use(
        pp.extensionality(pick(s, kept), pick(_rest, few)),
        pick_entries(s, kept),
        pick_entries(_rest, few),
        entries,
        inside,
    )


@pp.lemma(
    pp.for_all(
        (s, j, kept, few, E),
        pp.implies(*_MATCHED, pp.iff(others_in(s, kept, E), others_in(_rest, few, E) & E(s[j]))),
    )
)
def same_samples_are_left(p: pp.Proof) -> None:
    p.intro()
    size, entries = p.use(without_entries(s, j)).parts()
    p.have(size.statement, size)
    p.have(~occurs(j, kept), occurs)
    with p.show(pp.for_all(i, occurs(_skipping(i), kept) == occurs(i, few))) as members:
        members.intro()
        members.qed(occurs)
    there, back = p.split()
    given = there.assume().unfolded(others_in)
    rest, last = there.split()
    last.qed(given(j))
    rest.unfold(others_in)
    rest.intro()
    rest.qed(given(_skipping(i)), members(i), entries(i))
    given = back.assume().parts()[0].unfolded(others_in)
    back.unfold(others_in)
    back.intro()
    place = pp.if_else(i < j, i, i - 1)
    back.qed(given(place), members(place), entries(place))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, j, k),
        pp.implies(
            IGNORES,
            pp.below(j, _size),
            satisfies(A(_rest), s[j]),
            rests_on(A, satisfies, _rest, k),
            rests_on(A, satisfies, s, k),
        ),
    )
)
def satisfied_sample_may_be_added(p: pp.Proof) -> None:
    *_, rests = p.intro()
    p.obtain("few", rests.unfolded(rests_on, some_selection))
    p.have(A(_rest) == A(pick(_rest, few)), kept_samples_decide(A, satisfies, _rest, few))
    moved = pp.tuple_of(pp.length(few), i, _skipping(few[i]))
    p.unfold(rests_on, some_selection)
    p.witness(moved)
    p.use(same_samples_are_kept(s, j, moved, few))
    p.use(same_samples_are_left(s, j, moved, few, satisfies(A(_rest))))


_spare = pp.all_of(A(_rest) == A(s), satisfies(A(s), s[j]), rests_on(A, satisfies, _rest, k))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, k),
        pp.implies(
            IGNORES, rests_on(A, satisfies, s, k), count(_size, pp.set_of(j, _spare)) >= _size - k
        ),
    )
)
def other_samples_may_be_left_out(p: pp.Proof) -> None:
    _, rests = p.intro()
    p.obtain("kept", rests.unfolded(rests_on, some_selection))
    decides, unchanged = p.use(kept_samples_decide(A, satisfies, s, kept)).parts()
    needed = pp.set_of(j, occurs(j, kept))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, _size), ~needed(j), _spare))) as spare:
        spare.intro()
        moved = pp.tuple_of(pp.length(kept), i, pp.if_else(kept[i] < j, kept[i], kept[i] - 1))
        spare.use(same_samples_are_kept(s, j, kept, moved), entry_occurs(kept))
        spare.use(
            same_samples_are_left(s, j, kept, moved, satisfies(A(pick(s, kept)))),
            entry_occurs(kept),
        )
        with spare.show(rests_on(A, satisfies, _rest, k)) as q:
            q.unfold(rests_on, some_selection)
            q.witness(moved)
        spare.qed(decides, unchanged(j))
    p.use(few_entries_are_shared(EVERY, kept), distinct)
    p.use(count_congruent(_size, needed, pp.set_of(i, occurs(EVERY[i], kept))))
    p.use(count_monotone(_size, pp.set_of(j, ~needed(j)), pp.set_of(j, _spare)), spare)
    p.qed(count_of_complement(_size, needed))


_gates = pp.function_of(i, pp.set_of(s, rests_on(A, satisfies, s, i)))
_discrete = pp.set_of(s, exceeds(prob(P, VIOLATED(s)), N, _gates, epsilon))


@pp.lemma(
    pp.for_all(
        (A, satisfies, P, N, beta, epsilon),
        pp.implies(IGNORES, beta >= 0, _ALLOWED, prob(iid(P, N), _discrete) <= beta),
    )
)
def for_discrete_distributions(p: pp.Proof) -> None:
    *_, allowed = p.intro()
    events = pp.function_of(i, pp.set_of(s, _gates(i, s) & (risk(satisfies, P, A(s)) > epsilon(i))))
    least = first_of(events, k)
    with p.show(pp.for_all(k, pp.implies(k < N, thins_or_is_null(events)))) as each:
        each.intro()
        with each.show(pp.implies(epsilon(k) >= 1, each.goal)) as never:
            never.intro()
            never.use(prob_of_nothing(iid(P, N), least), risk, prob_in_range(P))
        fit = fitting(least)
        with each.show(pp.for_all(s, pp.implies(least(s), count(_size, fit) >= _size - k))) as many:
            many.intro()
            many.use(other_samples_may_be_left_out(A, satisfies, s, k))
            with many.show(pp.for_all(j, pp.implies(pp.below(j, _size), _spare, fit(j)))) as one:
                one.intro()
                with one.show(~any_of_the_first(events, k)(_rest)) as first:
                    smaller, _ = first.obtain("smaller", first.assume())
                    first.use(satisfied_sample_may_be_added(A, satisfies, s, j, smaller))
                one.qed(first)
            many.use(count_monotone(_size, pp.set_of(j, _spare), fit), one)
        with each.show(pp.implies(epsilon(k) < 1, each.goal)) as q:
            q.intro()
            q.use(one_more_draw_must_fit(A, satisfies, P, least, k, epsilon(k)), many)
            q.use(allowed(k))
        each.qed(never, q)
    p.use(least_event_is_rare(P, N, beta, epsilon, events), each)
    p.use(prob_monotone(iid(P, N), _discrete, any_of_the_first(events, N)), risk)


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, N, k),
        pp.implies(measurable(Sigma, A, satisfies, k), EVENTS(_gates(k))),
    )
)
def resting_is_an_event(p: pp.Proof) -> None:
    (joint,) = p.intro()
    fits = pp.for_all(
        j, pp.implies(pp.below(j, N) & ~occurs(j, kept), ~VIOLATED(pick(s, kept), s[j]))
    )
    events = pp.function_of(kept, pp.set_of(s, is_selection(kept, N) & fits))
    p.use(events_form_algebra(Sigma, N))
    with p.show(pp.for_all(kept, pp.implies(pp.length(kept) == k, EVENTS(events(kept))))) as each:
        each.intro()
        each.use(
            closed_under_guards(EVENTS, is_selection(kept, N), pp.set_of(s, fits)),
            no_violation_is_an_event(Sigma, N, VIOLATED, kept, pp.set_of(j, ~occurs(j, kept))),
            joint.unfolded(measurable),
            is_selection,
        )
    p.use(union_over_positions(k, Sigma, N, events), each)
    union = any_of_length(k, events)
    with p.show(pp.for_all(s, pp.implies(_size == N, pp.iff(_gates(k, s), union(s))))) as same:
        same.intro()
        same.unfold(rests_on, some_selection, others_in)
        for direction in same.split():
            direction.obtain("kept", direction.assume())
            direction.witness(kept)
    p.use(same_event(Sigma, N, _gates(k), union), same)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    _, joint, *_ = p.intro()
    with p.show(pp.for_all(P, prob(iid(P, N), _discrete) <= beta)) as each:
        each.intro()
        each.use(for_discrete_distributions(A, satisfies, P, N, beta, epsilon))
    p.use(
        transfer_by_levels(Sigma, M, N, VIOLATED, N, _gates, epsilon, beta),
        joint,
        joint(N).unfolded(measurable),
        resting_is_an_event(Sigma, A, satisfies, N),
        each,
    )
    general = pp.set_of(s, exceeds(measure(M, VIOLATED(s)), N, _gates, epsilon))
    p.use(sample_measure_congruent(N, M, _misled, general), law_risk)


@claim.example(tally.SORTS)
def a_tally(p: pp.Proof) -> None:
    tally.exhibit(p, 1, 1, pp.function_of(i, Fraction(1)))


claim.well_defined(pp.Proof.qed)
