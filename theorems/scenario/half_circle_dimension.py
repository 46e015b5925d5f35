"""“Half circle” has dVC dimension 1, with or without the empty sample in Definition 16."""

import pacproof as pp
from pacproof.theorems.library.tuples import distinct, entry_occurs, occurs
from pacproof.theorems.scenario import definitions as paper
from pacproof.theorems.scenario.definitions import dvc_at_most, shatters
from pacproof.theorems.scenario.half_circle import (
    POINT,
    a,
    b,
    beats,
    contains,
    half_circle,
    i,
    leads,
    points,
    s,
    satisfied_points,
    tournament,
    with_a_leader,
)
from pacproof.theorems.scenario.paper import PAPER

S = pp.variable("S", s.sort)

_drawn = pp.for_all(i, pp.implies(pp.below(i, pp.length(paper.s)), occurs(paper.s[i], paper.S)))
_satisfied = paper.satisfies(paper.A(paper.s), paper.z)
_exact = pp.for_all(
    paper.z, pp.implies(occurs(paper.z, paper.S), pp.iff(_satisfied, occurs(paper.z, paper.s)))
)

shatters_nonempty = pp.define(
    "shatters_nonempty",
    (paper.A, paper.satisfies, paper.S),
    pp.for_all(paper.s, pp.implies(pp.length(paper.s) >= 1, _drawn, _exact)),
    words="Definition 16 without the empty sample, which is the weaker demand",
)

claim = pp.Claim(
    "scenario.half-circle-dimension",
    statement=~pp.exists(
        S, (pp.length(S) >= 2) & distinct(S) & shatters_nonempty(half_circle, contains, S)
    )
    & dvc_at_most(half_circle, contains, 1)
    & ~dvc_at_most(half_circle, contains, 0),
    source=PAPER.at("Conjecture 18"),
    kind="proposition",
    remarks="The first part bounds the dimension from nonempty samples alone, and the second "
    "follows from it.",
)
claim.over(carriers={POINT: [*points(3), *points(1)]}, longest=2)


@pp.lemma(
    pp.for_all(
        (paper.A, paper.satisfies, paper.S),
        pp.implies(
            shatters(paper.A, paper.satisfies, paper.S),
            shatters_nonempty(paper.A, paper.satisfies, paper.S),
        ),
    )
)
def the_empty_sample_only_adds_a_demand(p: pp.Proof) -> None:
    p.intro()
    p.qed(shatters_nonempty, shatters)


@pp.lemma(
    pp.for_all(
        S, pp.implies(distinct(S), shatters_nonempty(half_circle, contains, S), pp.length(S) <= 1)
    )
)
def nonempty_samples_shatter_no_pair(p: pp.Proof) -> None:
    """Of two points one beats the other, and sampling the first alone satisfies both."""
    no_repeat, shattered = p.intro()
    with p.show(
        pp.for_all((a, b), pp.implies(occurs(a, S), occurs(b, S), ~beats(a, b)))
    ) as unbeaten:
        unbeaten.intro()
        alone = pp.tuple_of(1, i, a)
        unbeaten.have(leads(a, alone) & pp.iff(occurs(b, alone), b == a), leads, occurs)
        exact = unbeaten.use(shattered.unfolded(shatters_nonempty)(alone, b), note="one sample")
        unbeaten.qed(exact, with_a_leader(alone, a, b), tournament(a, b))
    p.qed(unbeaten, tournament(S[0], S[1]), entry_occurs, no_repeat.unfolded(distinct)(0, 1))


@claim.proof
def from_nonempty_samples(p: pp.Proof) -> None:
    nonempty, at_most_one, at_least_one = p.split()
    nonempty.qed(nonempty_samples_shatter_no_pair)

    at_most_one.unfold(dvc_at_most)
    at_most_one.qed(the_empty_sample_only_adds_a_demand, nonempty_samples_shatter_no_pair)

    single = pp.tuple_of(1, i, pp.pair(0, 0))
    at_least_one.have(
        shatters(half_circle, contains, single), satisfied_points, shatters, leads, occurs
    )
    at_least_one.qed(distinct, dvc_at_most)
