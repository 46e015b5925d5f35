"""An algorithm that violates some of its samples: it counts the ones, and satisfies only zero."""

import pacproof as pp
from pacproof.theorems.classics.validation.ignored_samples import heeds_violated, ignores_satisfied
from pacproof.theorems.library.counting import count_congruent, count_of_complement
from pacproof.theorems.library.laws.definitions import jointly_measurable
from pacproof.theorems.library.laws.events import one_draw_is_event
from pacproof.theorems.library.laws.reordering import is_arrangement
from pacproof.theorems.library.laws.resampling import arrangement_counts_no_more
from pacproof.theorems.library.samples import hits, hits_of_append
from pacproof.theorems.library.tuples import is_permutation, pick, pick_entries
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import N, X, Z, i, order
from pacproof.theorems.scenario.laws import measurable
from pacproof.theorems.scenario.small_algorithms import some_distribution

SORTS = {Z: pp.BOOL, X: pp.INT}
s, z = pp.variable("s", pp.tuple_sort(pp.BOOL)), pp.variable("z", pp.BOOL)
_ONE = pp.set_of(z, z)
TALLY, SATISFIED = pp.function_of(s, hits(s, _ONE)), pp.function_of(i, pp.set_of(z, ~z))


def only_zero(decision: int) -> frozenset[int]:
    """What the tally satisfies, for a scope in which the algorithm is `sum`."""
    return frozenset({0})


@pp.lemma(ignores_satisfied(TALLY, SATISFIED) & heeds_violated(TALLY, SATISFIED))
def tally_is_stable(p: pp.Proof) -> None:
    ignores, heeds = p.split()
    heeds.qed(heeds_violated, hits_of_append(E=_ONE))
    ignores.unfold(ignores_satisfied)
    reordered, appended = ignores.split()
    appended.qed(hits_of_append(E=_ONE))
    reordered.intro()
    size = pp.length(s)
    reordered.have(
        is_arrangement(order, size) & (pp.length(order) == size), is_arrangement, is_permutation
    )
    ones, moved = pp.set_of(i, s[i]), pp.set_of(i, s[order[i]])
    reordered.use(arrangement_counts_no_more(size, size, order, ones))
    reordered.use(arrangement_counts_no_more(size, size, order, pp.set_of(i, ~s[i])))
    picked = pp.set_of(i, pick(s, order)[i])
    reordered.use(count_congruent(size, picked, moved), pick_entries(s, order))
    reordered.qed(
        hits,
        pick_entries(s, order).parts()[0],
        count_of_complement(size, ones),
        count_of_complement(size, moved),
    )


@pp.lemma(pp.for_all(N, measurable(laws.ALL_SETS, TALLY, SATISFIED, N)))
def tally_is_measurable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measurable, jointly_measurable)
    p.use(one_draw_is_event(laws.ALL_SETS, N + 1, N, pp.set_of(z, ~~z)))


def exhibit(p: pp.Proof, *rest: pp.Operand, by: tuple[pp.Fact, ...] = ()) -> None:
    """The tally under any distribution meets the hypotheses, with these values for the rest."""
    p.witness(laws.ALL_SETS, TALLY, SATISFIED, laws.SOME_MEAN, *rest)
    p.qed(laws.some_law(some_distribution), tally_is_measurable, tally_is_stable, *by)
