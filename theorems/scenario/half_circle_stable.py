"""“Half circle” is consistent and stable."""

import pacproof as pp
from pacproof.theorems.library.permutations import permutation_keeps_entries
from pacproof.theorems.library.tuples import append, entry_occurs, occurs, occurs_in_append
from pacproof.theorems.scenario.definitions import consistent, stable
from pacproof.theorems.scenario.half_circle import (
    POINT,
    a,
    beats,
    contains,
    half_circle,
    leads,
    points,
    s,
    satisfied_points,
    t,
    with_a_leader,
    z,
)
from pacproof.theorems.scenario.paper import PAPER

claim = pp.Claim(
    "scenario.half-circle-stable",
    statement=consistent(half_circle, contains) & stable(half_circle, contains),
    source=PAPER.at("Conjecture 18"),
    kind="proposition",
    remarks="The algorithm is not in the paper. It refutes Conjecture 18, which therefore fails "
    "for stable algorithms too.",
)
claim.over(carriers={POINT: [*points(3), *points(5)[:2]]})


@pp.lemma(
    pp.for_all(
        (s, t),
        pp.implies(
            pp.for_all(z, pp.iff(occurs(z, s), occurs(z, t))), half_circle(s) == half_circle(t)
        ),
    )
)
def only_the_set_matters(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(*p.goal.args), half_circle, leads)


@pp.lemma(
    pp.for_all(
        (s, z), pp.implies(contains(half_circle(s), z), half_circle(append(s, z)) == half_circle(s))
    )
)
def satisfied_points_change_nothing(p: pp.Proof) -> None:
    p.intro()
    longer, entries = append(s, z), occurs_in_append(s, z)
    p.have(pp.implies(occurs(z, s), p.goal), only_the_set_matters, entries)
    with p.show(pp.for_all(a, pp.implies(leads(a, s), beats(a, z), p.goal))) as beaten:
        beaten.intro()
        beaten.have(leads(a, longer), leads, entries, note="the leader beats the new point too")
        beaten.qed(pp.extensionality(*beaten.goal.args), with_a_leader, contains)
    p.qed(satisfied_points(s, z), beaten)


@claim.proof
def by_the_leader(p: pp.Proof) -> None:
    is_consistent, is_stable = p.split()
    is_consistent.qed(satisfied_points, entry_occurs, consistent)

    is_stable.unfold(stable)
    unordered, unchanged = is_stable.split()
    unordered.qed(only_the_set_matters, permutation_keeps_entries)
    unchanged.qed(satisfied_points_change_nothing, satisfied_points, occurs_in_append)
