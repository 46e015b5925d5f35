"""The bound by the observed support holds for every distribution, given measurability."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation import observed_support
from pacproof.theorems.classics.validation.measurability import (
    EVENTS,
    any_of_length,
    exceeds,
    no_violation_is_an_event,
    transfer_by_levels,
    union_over_positions,
    within,
)
from pacproof.theorems.classics.validation.observed_support import ALLOWED, epsilon, misleads
from pacproof.theorems.classics.validation.support import (
    STABLE,
    UP_TO_LARGEST,
    entries_have_positions,
    has_support,
    k,
    part_decides,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.laws.algebras import by_closure, closed_under_guards
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law, iterated, measure
from pacproof.theorems.library.laws.events import events_form_algebra, same_event
from pacproof.theorems.library.laws.iteration import sample_measure_congruent
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.library.samples import all_in
from pacproof.theorems.library.tuples import (
    drawn_from,
    entry_occurs,
    i,
    j,
    pick,
    pick_entries,
    positions,
    t,
)
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import A, N, P, Z, beta, risk, s, satisfies
from pacproof.theorems.scenario.laws import VIOLATED, law_risk, measurable
from pacproof.theorems.scenario.small_algorithms import membership

_misled = pp.set_of(s, pp.exists(k, misleads(law_risk(satisfies, M, A(s)))))

claim = pp.Claim(
    "classics.observed-support.general",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, A, satisfies, M, N, beta, epsilon),
        pp.implies(
            is_law(Sigma, M),
            pp.for_all(k, pp.implies(k <= N, measurable(Sigma, A, satisfies, k))),
            *STABLE,
            beta >= 0,
            ALLOWED,
            measure(iterated(M, N), _misled) <= beta,
        ),
    ),
    remarks="That k samples give the decision is an event by stability, so it is not assumed.",
)
claim.over(
    carriers={Z: range(2)},
    Sigma=laws.ALGEBRAS,
    A=[UP_TO_LARGEST],
    satisfies=[membership],
    M=laws.MEANS,
    N=[2],
    beta=[Fraction(9, 10)],
    epsilon=[lambda k: Fraction(4, 5)],
)

_supported = pp.set_of(s, has_support(A, s, k))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, N, k),
        pp.implies(measurable(Sigma, A, satisfies, k), *STABLE, k >= 1, EVENTS(_supported)),
    )
)
def support_is_an_event(p: pp.Proof) -> None:
    """It says that the decision on some k positions satisfies every draw."""
    joint, *_ = p.intro()
    part = pick(s, positions)
    fits = pp.for_all(j, pp.implies(pp.below(j, N) & pp.TRUE, ~VIOLATED(part, s[j])))
    meets = pp.all_of(within(positions, N), fits)
    events = pp.function_of(positions, pp.set_of(s, meets))
    p.use(events_form_algebra(Sigma, N))
    with p.show(
        pp.for_all(positions, pp.implies(pp.length(positions) == k, EVENTS(events(positions))))
    ) as each:
        each.intro()
        every = no_violation_is_an_event(Sigma, N, VIOLATED, positions, pp.set_of(j, pp.TRUE))
        each.use(
            closed_under_guards(EVENTS, within(positions, N), pp.set_of(s, fits)),
            every,
            joint.unfolded(measurable),
        )
    p.use(union_over_positions(k, Sigma, N, events), each)
    union = any_of_length(k, events)
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == N, pp.iff(_supported(s), union(s))))
    ) as same:
        same.intro()
        there, back = same.split()
        _, found = there.obtain("t", there.assume().unfolded(has_support))
        _, placed = there.obtain("positions", entries_have_positions(s, t), found)
        there.use(pp.extensionality(part, t), placed, pick_entries(s, positions))
        there.use(part_decides(A, satisfies, s, t), found)
        there.witness(positions)
        there.qed(placed, all_in)
        _, found = back.obtain("positions", back.assume())
        entries = back.use(pick_entries(s, positions))
        inside = back.have(drawn_from(part, s), found, entries, entry_occurs(s))
        back.use(part_decides(A, satisfies, s, part), inside, entries)
        back.unfold(has_support)
        back.witness(part)
        back.qed(found, inside, entries, all_in)
    p.use(same_event(Sigma, N, _supported, union), same)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    _, joint, *_ = p.intro()
    gates = pp.function_of(i, pp.set_of(s, (i >= 1) & has_support(A, s, i)))
    p.use(events_form_algebra(Sigma, N))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, N), EVENTS(gates(i))))) as events:
        events.intro()
        by_closure(
            events,
            EVENTS,
            s,
            gates(i, s),
            lambda q, _: q.use(support_is_an_event(Sigma, A, satisfies, N, i), joint(i)),
        )
    discrete = pp.set_of(s, exceeds(prob(P, VIOLATED(s)), N, gates, epsilon))
    with p.show(pp.for_all(P, prob(iid(P, N), discrete) <= beta)) as each:
        each.intro()
        misled = pp.set_of(s, pp.exists(k, misleads(risk(satisfies, P, A(s)))))
        each.use(prob_monotone(iid(P, N), discrete, misled), risk)
        each.use(observed_support.claim(A, satisfies, P, N, beta, epsilon))
    p.use(
        transfer_by_levels(Sigma, M, N, VIOLATED, N, gates, epsilon, beta),
        joint(N),
        measurable,
        events,
        each,
    )
    general = pp.set_of(s, exceeds(measure(M, VIOLATED(s)), N, gates, epsilon))
    p.use(sample_measure_congruent(N, M, _misled, general), law_risk)


claim.well_defined(pp.Proof.qed)
