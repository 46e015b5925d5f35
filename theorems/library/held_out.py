"""The draws that a selection leaves out are a fresh sample for what is built from the others."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, mean_of_constant, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.conditioning import prob_by_two_samples, prob_of_reordered
from pacproof.theorems.library.counting import count_congruent, count_of_complement, pigeonhole
from pacproof.theorems.library.enumeration import counted_are_listed, few_entries_are_shared
from pacproof.theorems.library.fubini import sections_bounded
from pacproof.theorems.library.means import bounded_constant
from pacproof.theorems.library.powers import power, power_monotone
from pacproof.theorems.library.probability import chance, prob_in_range
from pacproof.theorems.library.samples import (
    all_in,
    prob_all_in,
    sample_mean_monotone,
    sample_prob_monotone,
)
from pacproof.theorems.library.splicing import join, join_entries
from pacproof.theorems.library.tuples import (
    distinct,
    entry_occurs,
    i,
    is_permutation,
    is_selection,
    j,
    occurs,
    pick,
    pick_entries,
    s,
    t,
)

n, c = pp.nat("n"), pp.variable("c", pp.REAL)
kept, order = pp.variables("kept order", pp.tuple_sort(pp.INT))
R = pp.variable("R", pp.function_sort(pp.tuple_sort(Z), pp.set_sort(Z)))
E = pp.variable("E", pp.set_sort(Z))
_size = pp.length(kept)

others_in = pp.define(
    "others_in",
    (s, kept, E),
    pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), ~occurs(i, kept), E(s[i]))),
    words="every entry of s at a position that is not kept is in E",
    run=lambda s, kept, E: all(E(entry) for at, entry in enumerate(s) if at not in kept),
)

_kept_first = pp.for_all(
    i,
    pp.implies(pp.below(i, n), pp.if_else(i < _size, order[i] == kept[i], ~occurs(order[i], kept))),
)


@pp.lemma(
    pp.for_all(
        (n, kept),
        pp.implies(
            is_selection(kept, n),
            pp.exists(order, pp.all_of(_size <= n, is_permutation(order, n), _kept_first)),
        ),
    )
)
def moved_to_the_front(p: pp.Proof) -> None:
    (selects,) = p.intro()
    taken, every = pp.set_of(i, occurs(i, kept)), pp.tuple_of(n, i, i)
    rest, listed = p.obtain("rest", counted_are_listed(n, pp.set_of(i, ~taken(i))))
    p.use(few_entries_are_shared(every, kept), distinct)
    p.use(count_congruent(n, taken, pp.set_of(i, occurs(every[i], kept))))
    both, entries = join(kept, rest), p.use(join_entries(kept, rest))
    facts = entries, selects.unfolded(is_selection), listed.unfolded(is_selection)
    fit = p.have(
        pp.for_all(i, pp.implies(pp.below(i, pp.length(both)), pp.below(both[i], n))), *facts
    )
    with p.show(
        pp.for_all((i, j), pp.implies(pp.below(i, j), j < pp.length(both), both[i] != both[j]))
    ) as differ:
        differ.intro()
        differ.qed(*facts, entry_occurs(kept, i))
    p.use(pigeonhole(n, pp.length(both), pp.function_of(i, both[i])), fit, differ)
    p.have(pp.length(both) == n, entries, listed, count_of_complement(n, taken))
    p.witness(both)
    p.qed(is_permutation, distinct, fit, differ, entries, listed)


@pp.lemma(
    pp.for_all(
        (n, P, kept, R, c),
        pp.implies(
            is_selection(kept, n),
            pp.for_all(t, prob(P, R(t)) <= c),
            chance(iid(P, n), s, others_in(s, kept, R(pick(s, kept)))) <= power(c, n - _size),
        ),
    )
)
def held_out_draws_fit(p: pp.Proof) -> None:
    """A small set, built from the kept draws, rarely holds all the others."""
    _, small = p.intro()
    _, found = p.obtain("order", moved_to_the_front(n, kept))
    fewer, permutes, kept_first = found.parts()
    size, in_range, _ = permutes.unfolded(is_permutation).parts()
    p.have(pp.between(0, _size, pp.length(order)) & (pp.length(order) == n), fewer, size)
    start, spare = pp.tuple_of(_size, i, s[i]), n - _size
    fits = pp.set_of(s, others_in(s, kept, R(pick(s, kept))))
    ends = pp.set_of(s, pp.for_all(i, pp.implies(pp.between(_size, i, n, "[)"), R(start, s[i]))))
    moved = pp.set_of(s, ends(pick(s, order)))
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == n, fits(s), moved(s)))) as same:
        same.fix()
        _, holds = same.assume().parts()
        front = pp.tuple_of(_size, i, pick(s, order)[i])
        same.use(pp.extensionality(front, pick(s, kept)), pick, kept_first)
        same.intro()
        same.qed(
            holds.unfolded(others_in)(order[i]), kept_first(i), in_range(i), pick_entries(s, order)
        )
    p.use(sample_prob_monotone(n, P, fits, moved), same)
    p.use(prob_of_reordered(P, n, ends, order))
    completing = pp.set_of(t, ends(join(s, t)))
    given = pp.function_of(s, prob(iid(P, spare), completing))
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == _size, given(s) <= power(c, spare)))
    ) as rare:
        rare.intro()
        inside = pp.set_of(t, all_in(t, R(s)))
        with rare.show(
            pp.for_all(t, pp.implies(pp.length(t) == spare, completing(t), inside(t)))
        ) as each:
            _, completes = each.intro()
            entries = each.use(join_entries(s, t))
            each.use(pp.extensionality(pp.tuple_of(_size, i, join(s, t)[i]), s), entries)
            each.unfold(all_in)
            each.intro()
            each.qed(completes(_size + i), entries)
        rare.use(sample_prob_monotone(spare, P, completing, inside), each)
        rare.use(power_monotone(spare, prob(P, R(s)), c), small(s), prob_in_range(P, R(s)))
        rare.use(prob_all_in(spare, P, R(s)))
    limit = pp.function_of(s, power(c, spare))
    p.use(
        sample_mean_monotone(_size, P, given, limit),
        rare,
        sections_bounded(iid(P, spare), pp.function_of(s, completing)),
        bounded_constant(power(c, spare)).at_sorts({Z: s.sort}),
    )
    p.qed(
        prob_by_two_samples(P, _size, spare, ends), mean_of_constant(iid(P, _size), power(c, spare))
    )
