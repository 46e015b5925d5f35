"""Algorithms that ignore satisfied samples. They may violate their own samples."""

import pacproof as pp
from pacproof.theorems.library.counting import distinct_entries_need_room
from pacproof.theorems.library.held_out import others_in
from pacproof.theorems.library.splicing import (
    moved_to_the_end,
    others_remain,
    without,
    without_entries,
)
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    distinct,
    entry_occurs,
    i,
    is_permutation,
    is_selection,
    j,
    occurs,
    occurs_in_append,
    pick,
    pick_entries,
)
from pacproof.theorems.scenario.definitions import A, kept, order, s, satisfies, z

n = pp.nat("n")
few, many = pp.variables("few many", kept.sort)

ignores_satisfied = pp.define(
    "ignores_satisfied",
    (A, satisfies),
    pp.for_all(
        (s, order), pp.implies(is_permutation(order, pp.length(s)), A(pick(s, order)) == A(s))
    )
    & pp.for_all((s, z), pp.implies(satisfies(A(s), z), A(append(s, z)) == A(s))),
    words="order is irrelevant, and a satisfied constraint does not change the decision on any"
    " sample, even the empty one",
)
IGNORES = ignores_satisfied(A, satisfies)
EVERY = pp.tuple_of(pp.length(s), i, i)


def inside(part: pp.Term, whole: pp.Term) -> pp.Term:
    return pp.for_all(j, pp.implies(occurs(j, part), occurs(j, whole)))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, j),
        pp.implies(IGNORES, pp.below(j, pp.length(s)), A(append(without(s, j), s[j])) == A(s)),
    )
)
def any_sample_is_last(p: pp.Proof) -> None:
    ignores, *_ = p.intro()
    _, found = p.obtain("order", moved_to_the_end(pp.length(s), j))
    p.qed(found.parts()[1](s), ignores.unfolded(ignores_satisfied).parts()[0](s, order))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, few, many),
        pp.implies(
            IGNORES,
            distinct(few),
            distinct(many),
            inside(few, many),
            inside(many, few),
            A(pick(s, many)) == A(pick(s, few)),
        ),
    )
)
def same_positions_decide_alike(p: pp.Proof) -> None:
    ignores, _, _, there, back = p.intro()
    size = pp.length(many)
    p.use(distinct_entries_need_room(few, many), there, entry_occurs(few))
    p.use(distinct_entries_need_room(many, few), back, entry_occurs(many))
    holds = pp.set_of(j, pp.below(j, size) & (few[j] == many[i]))
    places = pp.tuple_of(size, i, pp.some(j, holds(j)))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, size), holds(places[i])))) as placed:
        placed.intro()
        found = placed.use(back(many[i]), entry_occurs(many, i))
        placed.qed(pp.choice(holds), found.unfolded(occurs))
    p.have(pp.length(places) == size)
    p.have(is_permutation(places, size), is_permutation, distinct, placed)
    part = pick(s, few)
    entries = pick_entries(part, places), pick_entries(s, few), pick_entries(s, many)
    p.use(pp.extensionality(pick(part, places), pick(s, many)), *entries, placed)
    p.qed(ignores.unfolded(ignores_satisfied).parts()[0](part, places), entries[1].parts()[0])


@pp.lemma(
    pp.for_all(
        (s, few, j),
        (pick(s, append(few, j)) == append(pick(s, few), s[j]))
        & pp.implies(distinct(few), ~occurs(j, few), distinct(append(few, j))),
    )
)
def one_more_position(p: pp.Proof) -> None:
    p.intro()
    longer = append(few, j)
    same, differ = p.split()
    same.use(
        pp.extensionality(pick(s, longer), append(pick(s, few), s[j])),
        pick_entries(s, longer),
        pick_entries(s, few),
        append_entries(few, j),
        append_entries(pick(s, few), s[j]),
    )
    differ.qed(distinct, occurs, append_entries(few, j))


_ADDS_NOTHING = (
    IGNORES,
    distinct(few),
    distinct(many),
    inside(few, many),
    pp.for_all(j, pp.implies(occurs(j, many), ~occurs(j, few), satisfies(A(pick(s, few)), s[j]))),
)


@pp.lemma(
    pp.for_all(
        (n, A, satisfies, s, few, many),
        pp.implies(
            *_ADDS_NOTHING,
            pp.length(many) < pp.length(few) + n,
            A(pick(s, many)) == A(pick(s, few)),
        ),
    )
)
def satisfied_positions_add_nothing(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(distinct_entries_need_room(few, many), entry_occurs(few))
    step.fix()
    fewer = step.assume()
    ignores, *_, satisfied, _ = step.intro()
    with step.show(pp.implies(pp.exists(j, occurs(j, many) & ~occurs(j, few)), step.goal)) as q:
        q.obtain("j", q.assume())
        q.use(one_more_position(s, few, j))
        q.use(ignores.unfolded(ignores_satisfied).parts()[1](pick(s, few), s[j]), satisfied(j))
        q.use(
            fewer(A, satisfies, s, append(few, j), many),
            occurs_in_append(few, j),
            append_entries(few, j).parts()[0],
        )
    step.qed(q, same_positions_decide_alike(A, satisfies, s, few, many))


_less = without(many, i)


@pp.lemma(
    pp.for_all(
        (s, many, i),
        pp.implies(
            distinct(many),
            pp.below(i, pp.length(many)),
            pp.all_of(
                pick(s, _less) == without(pick(s, many), i),
                distinct(_less),
                pp.for_all(j, pp.iff(occurs(j, _less), occurs(j, many) & (j != many[i]))),
            ),
        ),
    )
)
def one_position_less(p: pp.Proof) -> None:
    differs = p.intro()[0].unfolded(distinct)
    entries = p.use(without_entries(many, i))
    same, differ, members = p.split()
    same.use(
        pp.extensionality(pick(s, _less), without(pick(s, many), i)),
        pick_entries(s, _less),
        pick_entries(s, many),
        entries,
        without_entries(pick(s, many), i),
    )
    differ.unfold(distinct)
    a, b = differ.fix("a"), differ.fix("b")
    differ.qed(differs, entries.parts()[0], entries.parts()[1](a), entries.parts()[1](b))
    members.intro()
    there, back = members.split()
    a, _ = there.obtain("a", there.assume().unfolded(occurs))
    there.qed(differs, entries.parts()[0], entries.parts()[1](a), entry_occurs(many))
    a, _ = back.obtain("a", back.assume().parts()[0].unfolded(occurs))
    back.use(others_remain(many, i, a))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, few, many, i),
        pp.implies(
            *_ADDS_NOTHING,
            pp.below(i, pp.length(many)),
            ~occurs(many[i], few),
            A(without(pick(s, many), i)) == A(pick(s, few)),
        ),
    )
)
def satisfied_position_is_spare(p: pp.Proof) -> None:
    p.intro()
    less = p.use(one_position_less(s, many, i))
    p.use(satisfied_positions_add_nothing(pp.length(_less) + 1, A, satisfies, s, few, _less), less)
    p.qed(less.parts()[0])


@pp.lemma(
    pp.for_all(
        s,
        pp.all_of(
            pick(s, EVERY) == s,
            distinct(EVERY),
            pp.for_all(j, pp.iff(occurs(j, EVERY), pp.below(j, pp.length(s)))),
        ),
    )
)
def every_position(p: pp.Proof) -> None:
    p.intro()
    same, differ, members = p.split()
    same.use(pp.extensionality(pick(s, EVERY), s), pick_entries(s, EVERY))
    differ.qed(distinct)
    members.intro()
    members.qed(occurs, entry_occurs(EVERY, j))


@pp.lemma(
    pp.for_all(
        (kept, n),
        pp.implies(
            is_selection(kept, n),
            distinct(kept) & pp.for_all(j, pp.implies(occurs(j, kept), pp.below(j, n))),
        ),
    )
)
def positions_of_a_selection(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_selection, distinct, occurs)


_decision = A(pick(s, kept))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, kept),
        pp.implies(
            IGNORES,
            is_selection(kept, pp.length(s)),
            others_in(s, kept, satisfies(_decision)),
            (A(s) == _decision)
            & pp.for_all(
                i,
                pp.implies(pp.below(i, pp.length(s)), ~occurs(i, kept), A(without(s, i)) == A(s)),
            ),
        ),
    )
)
def kept_samples_decide(p: pp.Proof) -> None:
    """If a part's decision satisfies the rest, it is the decision, and the rest is spare."""
    others = p.intro()[2].unfolded(others_in)
    every, selects = p.use(every_position(s)), p.use(positions_of_a_selection(kept, pp.length(s)))
    p.have(pick(s, EVERY) == s, every)
    whole = satisfied_positions_add_nothing(pp.length(s) + 1, A, satisfies, s, kept, EVERY)
    p.use(whole, every, selects, others)
    spare = p.split()[1]
    spare.intro()
    spare.use(satisfied_position_is_spare(A, satisfies, s, kept, EVERY, i), every, selects, others)


heeds_violated = pp.define(
    "heeds_violated",
    (A, satisfies),
    pp.for_all((s, z), pp.implies(~satisfies(A(s), z), A(append(s, z)) != A(s))),
    words="a violated constraint changes the decision on any sample, even the empty one",
)
HEEDS = heeds_violated(A, satisfies)


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, j),
        pp.implies(
            IGNORES,
            HEEDS,
            pp.below(j, pp.length(s)),
            pp.iff(A(without(s, j)) == A(s), satisfies(A(without(s, j)), s[j])),
        ),
    )
)
def spare_just_if_satisfied(p: pp.Proof) -> None:
    ignores, heeds, *_ = p.intro()
    p.qed(
        any_sample_is_last(A, satisfies, s, j),
        ignores.unfolded(ignores_satisfied).parts()[1](without(s, j), s[j]),
        heeds.unfolded(heeds_violated)(without(s, j), s[j]),
    )
