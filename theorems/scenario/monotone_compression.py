"""A consistent, stable, monotone algorithm of finite dVC dimension has a strong compression map."""

import pacproof as pp
from pacproof.theorems.library.splicing import (
    moved_to_the_end,
    selection_of_the_rest,
    without,
    without_entries,
)
from pacproof.theorems.library.tuples import is_selection, pick, pick_entries
from pacproof.theorems.scenario.closure import (
    HYPOTHESES,
    constant_is_monotone,
    essential,
    few_are_essential,
    j,
    n,
)
from pacproof.theorems.scenario.definitions import (
    A,
    Z,
    d,
    has_strong_compression,
    i,
    kept,
    s,
    satisfies,
    stable,
)
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    between_extremes,
    constant,
    membership,
)

_SIZE = pp.maximum(1, d)
_EVERY_POSITION = pp.tuple_of(pp.length(s), i, i)

claim = pp.Claim(
    "scenario.monotone-compression",
    statement=pp.for_all(
        (A, satisfies, d), pp.implies(*HYPOTHESES, has_strong_compression(A, _SIZE))
    ),
    source=PAPER.at("after Conjecture 18"),
    kind="theorem",
    remarks=[
        "This is not in the paper. It is what remains of Conjecture 18 once adding a constraint "
        "to a sample, even the empty one, never shrinks the satisfied set.",
        "The size is at least 1 because stability says nothing about the empty sample.",
    ],
)
claim.over(
    carriers={Z: range(3)},
    A=[*ALGORITHMS, between_extremes],
    satisfies=[membership],
    d=range(3),
)


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.witness(constant, always, 0)
    p.qed(constant_is_monotone)


@pp.lemma(
    pp.for_all(
        (A, satisfies, d, s),
        pp.implies(
            *HYPOTHESES,
            pp.length(s) > _SIZE,
            pp.exists(j, pp.below(j, pp.length(s)) & (A(without(s, j)) == A(s))),
        ),
    )
)
def some_entry_can_go(p: pp.Proof) -> None:
    p.intro()
    p.have(is_selection(_EVERY_POSITION, pp.length(s)), is_selection)
    spare = p.have(
        pp.exists(j, pp.below(j, pp.length(s)) & ~essential(A, satisfies, s, j)),
        few_are_essential(A, satisfies, d, s, _EVERY_POSITION),
        note="otherwise the whole sample is shattered",
    )
    p.obtain("j", spare)
    _, moves = p.obtain("cycle", moved_to_the_end(pp.length(s), j))
    p.qed(without_entries, stable, essential, moves)


@claim.proof
def by_dropping_entries(p: pp.Proof) -> None:
    p.intro()
    compresses = pp.exists(
        kept,
        (pp.length(kept) == _SIZE) & is_selection(kept, pp.length(s)) & (A(pick(s, kept)) == A(s)),
    )
    with p.show(
        pp.for_all((n, s), pp.implies(pp.length(s) == _SIZE + n, compresses))
    ) as every_length:
        base, step = every_length.induction()
        base.intro()
        base.witness(_EVERY_POSITION)
        base.qed(is_selection, pp.extensionality(pick(s, _EVERY_POSITION), s), pick_entries)

        shorter, *_ = step.intro()
        step.obtain("j", some_entry_can_go(A, satisfies, d, s))
        size, _ = step.use(without_entries(s, j)).parts()
        inner, _ = step.obtain("inner", shorter(without(s, j)), size)
        outer, _ = step.obtain("outer", selection_of_the_rest(s, j, inner), size)
        step.witness(outer)
    p.unfold(has_strong_compression)
    p.intro()
    p.qed(every_length(pp.length(s) - _SIZE, s))
