"""The support constraints of a sample, and when they are at given positions."""

import pacproof as pp
from pacproof.theorems.classics.validation.ignored_samples import (
    EVERY,
    HEEDS,
    IGNORES,
    every_position,
    few,
    inside,
    kept_samples_decide,
    one_position_less,
    positions_of_a_selection,
    satisfied_position_is_spare,
    spare_just_if_satisfied,
)
from pacproof.theorems.library.counting import count_of
from pacproof.theorems.library.held_out import others_in
from pacproof.theorems.library.selections import selection_extended
from pacproof.theorems.library.splicing import without
from pacproof.theorems.library.subsamples import some_selection
from pacproof.theorems.library.tuples import (
    append,
    entry_occurs,
    i,
    is_selection,
    j,
    occurs,
    occurs_in_append,
    pick,
    pick_entries,
)
from pacproof.theorems.scenario.definitions import A, kept, s, satisfies

n = pp.nat("n")
S = pp.variable("S", pp.set_sort(pp.INT))
_size, _part = pp.length(s), pick(s, kept)

is_support = pp.define(
    "is_support",
    (A, s, j),
    A(without(s, j)) != A(s),
    domain=pp.below(j, _size),
    words="the entry at j is a support constraint: without it the decision is another",
)

support_size = pp.define(
    "support_size",
    (A, s),
    count_of(_size, j, is_support(A, s, j)),
    words="the number of support constraints",
)


def lists(positions: pp.Term, size: pp.Operand, members: pp.Term) -> pp.Term:
    """The positions are those below `size` that are in the set."""
    return pp.for_all(j, pp.implies(pp.below(j, size), pp.iff(occurs(j, positions), members(j))))


SUPPORT = pp.set_of(j, is_support(A, s, j))

is_degenerate = pp.define(
    "is_degenerate",
    (A, s),
    some_selection(_size, pp.set_of(kept, lists(kept, _size, SUPPORT) & (A(_part) != A(s)))),
    words="the support constraints alone give another decision than the whole sample",
)


def all_support(sample: pp.Term) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, pp.length(sample)), is_support(A, sample, i)))


@pp.lemma(pp.for_all((n, S), pp.exists(kept, is_selection(kept, n) & lists(kept, n, S))))
def members_are_listed(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(pp.tuple_of(0, i, 0))
    base.qed(is_selection)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.obtain("kept", fewer(S))
    step.witness(pp.if_else(S(n), append(kept, n), kept))
    step.qed(
        selection_extended(n, kept), occurs_in_append(kept, n), positions_of_a_selection(kept, n)
    )


_GIVEN = IGNORES, HEEDS, ~is_degenerate(A, s), is_selection(kept, _size)
_LISTS, _FITS = lists(kept, _size, SUPPORT), others_in(s, kept, satisfies(A(_part)))


@pp.lemma(pp.for_all((A, satisfies, s, kept), pp.implies(*_GIVEN, _LISTS, _FITS)))
def support_satisfies_the_rest(p: pp.Proof) -> None:
    _, _, regular, _, listed = p.intro()
    p.have(A(_part) == A(s), regular.unfolded(is_degenerate, some_selection))
    p.unfold(others_in)
    p.intro()
    p.qed(listed(i), is_support, spare_just_if_satisfied(A, satisfies, s, i))


@pp.lemma(pp.for_all((A, satisfies, s, kept), pp.implies(*_GIVEN, _LISTS, all_support(_part))))
def support_is_its_own(p: pp.Proof) -> None:
    """A constraint that the support can spare, the whole sample can spare too."""
    for _ in range(4):
        p.fix()
    listed = p.assume().parts()[-1]
    others = p.use(support_satisfies_the_rest(A, satisfies, s, kept)).unfolded(others_in)
    p.have(A(s) == A(_part), kept_samples_decide(A, satisfies, s, kept))
    a = p.fix("a")
    p.intro()
    p.unfold(is_support)
    p.assume()
    place, selects = kept[a], p.use(positions_of_a_selection(kept, _size))
    p.have(pp.below(a, pp.length(kept)) & (_part[a] == s[place]), pick_entries(s, kept))
    p.have(occurs(place, kept) & pp.below(place, _size), entry_occurs(kept, a), selects)
    p.use(spare_just_if_satisfied(A, satisfies, _part, a))
    less, every = p.use(one_position_less(s, kept, a), selects), p.use(every_position(s))
    p.use(
        satisfied_position_is_spare(A, satisfies, s, without(kept, a), EVERY, place),
        less,
        every,
        selects,
        others,
    )
    p.qed(listed(place), is_support, less.parts()[0], every.parts()[0])


@pp.lemma(
    pp.for_all((A, satisfies, s, kept), pp.implies(*_GIVEN, all_support(_part), _FITS, _LISTS))
)
def own_support_is_the_support(p: pp.Proof) -> None:
    for _ in range(4):
        p.fix()
    own = p.assume().parts()[-2]
    decides, spare = p.use(kept_samples_decide(A, satisfies, s, kept)).parts()
    _, found = p.obtain("few", members_are_listed(_size, SUPPORT))
    others = p.use(support_satisfies_the_rest(A, satisfies, s, few)).unfolded(others_in)
    p.have(A(pick(s, few)) == A(_part), kept_samples_decide(A, satisfies, s, few), decides)
    selects = [p.use(positions_of_a_selection(each, _size)) for each in (few, kept)]
    within = p.have(inside(few, kept), selects[0], spare, is_support)
    p.intro()
    there, back = p.split()
    back.qed(spare(j), is_support)
    a, _ = there.obtain("a", there.assume().unfolded(occurs))
    there.contradiction()
    there.have(~occurs(kept[a], few), found.parts()[1](j))
    there.use(satisfied_position_is_spare(A, satisfies, s, few, kept, a), *selects, within, others)
    there.qed(own(a), is_support, pick_entries(s, kept).parts()[0])
