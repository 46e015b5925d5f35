"""The union bound over all the proper subsamples of a sample."""

from collections.abc import Callable
from itertools import combinations

import pacproof as pp
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_nonnegative,
    binomial_positive,
    pascal,
)
from pacproof.theorems.library.selections import (
    selection_extended,
    selection_of_nothing,
    selection_of_the_last,
)
from pacproof.theorems.library.tuples import Z, append, append_entries, is_selection, z

n = pp.nat("n")
d, i = pp.variables("d i", pp.INT)
c = pp.variable("c", pp.REAL)
kept = pp.variable("kept", pp.tuple_sort(pp.INT))
E, Q = pp.variable("E", pp.set_sort(Z)), pp.variable("Q", pp.set_sort(kept.sort))
listing = pp.variable("listing", pp.function_sort(pp.INT, kept.sort))
sets = pp.variable("sets", pp.function_sort(pp.INT, E.sort))
events = pp.variable("events", pp.function_sort(kept.sort, E.sort))
size = pp.variable("size", pp.function_sort(E.sort, pp.REAL))


def _some_selection(n: int, Q: Callable[[tuple[int, ...]], bool]) -> bool:
    return any(Q(kept) for count in range(n + 1) for kept in combinations(range(n), count))


some_selection = pp.define(
    "some_selection",
    (n, Q),
    pp.exists(kept, is_selection(kept, n) & Q(kept)),
    domain=n >= 0,
    words="Q holds of some of the positions 0, …, n − 1, taken in increasing order",
    run=_some_selection,
)

obeys_the_union_bound = pp.define(
    "obeys_the_union_bound",
    (size,),
    pp.for_all(
        (n, E, sets, c),
        pp.implies(
            pp.for_all(z, pp.implies(E(z), pp.exists(i, pp.below(i, n) & sets(i, z)))),
            pp.for_all(i, pp.implies(pp.below(i, n), size(sets(i)) <= c)),
            size(E) <= n * c,
        ),
    ),
    words="a set that is covered by n sets of size at most c has a size of at most n·c",
)


def _chooses(positions: pp.Term, among: pp.Operand) -> pp.Term:
    return (pp.length(positions) == d) & is_selection(positions, among)


_listed = pp.below(i, binomial(n, d))


@pp.lemma(
    pp.for_all(
        (n, d),
        pp.exists(
            listing,
            pp.for_all(i, pp.implies(_listed, _chooses(listing(i), n)))
            & pp.for_all(
                kept, pp.implies(_chooses(kept, n), pp.exists(i, _listed & (listing(i) == kept)))
            ),
        ),
    )
)
def selections_are_listed(p: pp.Proof) -> None:
    """There are C(n, d) ways to keep d of n positions."""
    base, step = p.induction()
    base.intro()
    none = pp.tuple_of(0, i, 0)
    base.witness(pp.function_of(i, none))
    only, every = base.split()
    only.qed(binomial, selection_of_nothing(none))
    every.intro()
    every.witness(0)
    every.qed(binomial, selection_of_nothing(kept), pp.extensionality(kept, none))

    step.fix()
    fewer = step.assume()
    step.intro()
    early, of_early = step.obtain("early", fewer(d))
    late, of_late = step.obtain("late", fewer(d - 1))
    (are_early, all_early), (are_late, all_late) = of_early.parts(), of_late.parts()
    ways = binomial(n, d)
    for fact in pascal(n, d), binomial_nonnegative(n, d), binomial_nonnegative(n, d - 1):
        step.use(fact)
    step.witness(pp.function_of(i, pp.if_else(i < ways, early(i), append(late(i - ways), n))))
    only, every = step.split()
    only.intro()
    only.qed(
        are_early(i),
        are_late(i - ways),
        selection_extended(n, early(i)),
        selection_extended(n, late(i - ways)),
        append_entries(late(i - ways), n).parts()[0],
    )
    every.intro()
    with every.show(pp.implies(~is_selection(kept, n), every.goal)) as q:
        q.intro()
        rest, _ = q.obtain("rest", selection_of_the_last(n, kept))
        place, _ = q.obtain("place", all_late(rest))
        q.witness(ways + place)
    every.qed(q, all_early(kept))


_proper = (pp.length(kept) < n) & is_selection(kept, n)


@pp.lemma(
    pp.for_all(
        (n, size, E, events, c),
        pp.implies(
            obeys_the_union_bound(size),
            c >= 0,
            pp.for_all(z, pp.implies(E(z), pp.exists(kept, _proper & events(kept, z)))),
            pp.for_all(
                kept,
                pp.implies(_proper, size(events(kept)) <= c / (n * binomial(n, pp.length(kept)))),
            ),
            size(E) <= c,
        ),
    )
)
def union_over_subsamples(p: pp.Proof) -> None:
    """The sizes below n share c equally, and so do the selections of each size."""
    obeys, _, covered, small = p.intro()
    union = obeys.unfolded(obeys_the_union_bound)
    by_size = pp.function_of(d, pp.set_of(z, pp.exists(kept, _chooses(kept, n) & events(kept, z))))
    with p.show(pp.for_all(d, pp.implies(pp.below(d, n), size(by_size(d)) <= c / n))) as each:
        sizes = each.intro()
        _, listed = each.obtain("listing", selections_are_listed(n, d))
        some = each.use(binomial_positive(n, d))
        share = c / (n * binomial(n, d))
        chosen = pp.function_of(i, events(listing(i)))
        with each.show(pp.for_all(i, pp.implies(_listed, size(chosen(i)) <= share))) as one:
            one.intro()
            one.qed(listed.parts()[0](i), small(listing(i)))
        bound = each.use(union(binomial(n, d), by_size(d), chosen, share), listed.parts()[1], one)
        each.algebra(each.goal, bound, some, *sizes)
    p.algebra(p.goal, p.use(union(n, E, by_size, c / n), covered, each), c >= 0)
