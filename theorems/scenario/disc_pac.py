"""“Disc” is PAC."""

from fractions import Fraction
from itertools import combinations

import pacproof as pp
from pacproof.theorems.library.plane import RIGHT, common, convex, disc_convex, overlap, unit_disc
from pacproof.theorems.library.tuples import is_selection, pick, pick_entries
from pacproof.theorems.scenario import (
    convex_support,
    disc_optimum,
    disc_stable,
    strong_gives_scheme,
    thm_6,
)
from pacproof.theorems.scenario import disc_geometry as geometry
from pacproof.theorems.scenario.bounds import compression_bound
from pacproof.theorems.scenario.definitions import admits_scheme, has_strong_compression, pac
from pacproof.theorems.scenario.disc import (
    ENCODING,
    SOME_CONSTRAINTS,
    constraint_is_regular,
    disc,
    feasible,
    i,
    j,
    meets,
    regions,
    regions_entries,
    s,
    x,
)
from pacproof.theorems.scenario.paper import PAPER

k = pp.variable("k", pp.INT)

claim = pp.Claim(
    "scenario.disc-pac",
    kind="remark",
    source=PAPER.at("§3.4"),
    statement=pac(disc, meets),
    remarks=ENCODING,
)


@claim.instances(
    s=pp.Described("three or four of six hulls and strips", lambda: _samples(3) + _samples(4))
)
def two_constraints_give_the_decision(s: tuple[geometry.Code, ...]) -> bool:
    return geometry.decision(s) in map(geometry.decision, combinations(s, 2))


def _samples(size: int) -> list[tuple[geometry.Code, ...]]:
    return list(combinations(SOME_CONSTRAINTS, size))


@claim.instances(N=[2, 6, 12], epsilon=[Fraction(1, 5), Fraction(1, 2)])
def fails_within_the_compression_bound(N: int, epsilon: Fraction) -> bool:
    algorithm = pp.finite.FiniteAlgorithm(SOME_CONSTRAINTS[:4], geometry.decision, geometry.meets)
    chance = pp.finite.failure_probability(algorithm, N, epsilon, [1, 2, 3, 4], depends_on="set")
    return bool(chance <= pp.evaluate(compression_bound(2, 1, epsilon, N)))


@pp.lemma(has_strong_compression(disc, 2))
def compresses_to_two(p: pp.Proof) -> None:
    """Two of the samples always give the decision of “disc”."""
    p.unfold(has_strong_compression)
    p.intro()
    sets = regions(s)
    with p.show(pp.for_all(i, pp.implies(pp.below(i, pp.length(sets)), convex(sets[i])))) as each:
        each.qed(regions_entries, constraint_is_regular)
    support = convex_support.claim(unit_disc(), sets, RIGHT, disc(s))
    optimal = disc_optimum.claim(s, disc(s)).unfolded(feasible)
    count = p.have(pp.length(sets) == pp.length(s), regions_entries(s))
    _, found = p.obtain("i", support, each, disc_convex, optimal, count)
    p.obtain("j", found)

    kept = pp.tuple_of(2, k, pp.if_else(k == 0, i, j))
    p.witness(kept)
    part = pick(s, kept)
    p.have(is_selection(kept, pp.length(s)), is_selection)
    two, both = regions(part), overlap(sets[i], sets[j])
    entries = (pp.length(two) == 2) & (two[0] == sets[i]) & (two[1] == sets[j])
    p.have(entries, pick_entries, regions_entries)
    agree = p.have(pp.for_all(x, pp.iff(common(two)(x), both(x))), common, overlap)
    p.use(pp.extensionality(common(two), both), agree)
    p.qed(disc_optimum.claim(part, disc(s)).unfolded(feasible))


@claim.proof
def by_compression(p: pp.Proof) -> None:
    p.use(
        strong_gives_scheme.claim(disc, meets, 2),
        compresses_to_two,
        note="Two constraints fix the optimum, and the optimum is unique.",
    )
    p.qed(disc_stable.claim, thm_6.claim, admits_scheme)
