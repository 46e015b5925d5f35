"""Two of the samples always give the decision of “strictest”: it compresses strongly."""

import pacproof as pp
from pacproof.theorems.library.tuples import is_selection, pick, pick_entries
from pacproof.theorems.scenario.definitions import has_strong_compression
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.strictest import (
    SET,
    follows_the_strictest,
    includes,
    is_strictest,
    otherwise_plays_safe,
    s,
    strictest,
    subsets,
)

last = pp.nat("last")
i, j, k = pp.variables("i j k", pp.INT)
a, b, c = pp.variables("a b c", SET)
kept = pp.variable("kept", pp.tuple_sort(pp.INT))

claim = pp.Claim(
    "scenario.prop-10",
    kind="proposition",
    source=PAPER.at("Proposition 10"),
    statement=has_strong_compression(strictest, 2),
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="Proposition 10, proof",
            printed="In case (ii), neither kept constraint is an element (∉) of the other.",
            repair="Neither is a subset (⊄) of the other.",
        )
    ],
)
claim.over(carriers={SET: subsets(3)}, longest=3)


@pp.lemma(
    pp.for_all(a, includes(a, a))
    & pp.for_all((a, b, c), pp.implies(includes(a, b), includes(b, c), includes(a, c)))
)
def inclusion_is_a_preorder(p: pp.Proof) -> None:
    p.qed(includes)


def _has_strictest(last: pp.Term | int) -> pp.Term:
    return pp.exists(
        k,
        pp.below(k, last + 1)
        & pp.for_all(i, pp.implies(pp.below(i, last + 1), includes(s[k], s[i]))),
    )


def _has_incomparable(last: pp.Operand) -> pp.Term:
    return pp.exists(
        (i, j), pp.below(i, j) & (j <= last) & ~includes(s[i], s[j]) & ~includes(s[j], s[i])
    )


@pp.lemma(pp.for_all((last, s), _has_strictest(last) | _has_incomparable(last)))
def strictest_or_incomparable(p: pp.Proof) -> None:
    """Up to any position, one constraint is strictest or two are incomparable."""
    reflexive, transitive = inclusion_is_a_preorder.parts()
    base, step = p.induction()
    base.qed(reflexive)

    (shorter,) = step.intro()
    step.suffices(pp.implies(~_has_incomparable(last + 1), _has_strictest(last + 1)))
    step.assume()
    best, _ = step.obtain("k", step.have(_has_strictest(last), shorter(s)))
    new = s[last + 1]
    step.witness(pp.if_else(includes(s[best], new), best, last + 1))
    step.qed(reflexive(new), transitive(new, s[best]))


def _both(i: pp.Operand, j: pp.Operand) -> pp.Term:
    return pp.tuple_of(2, k, pp.if_else(k == 0, i, j))


@pp.lemma(
    pp.for_all(
        (s, i, j),
        pp.implies(
            pp.below(i, j),
            j < pp.length(s),
            pp.exists(
                kept,
                (pp.length(kept) == 2)
                & is_selection(kept, pp.length(s))
                & (pp.length(pick(s, kept)) == 2)
                & (pick(s, kept)[0] == s[i])
                & (pick(s, kept)[1] == s[j]),
            ),
        ),
    )
)
def two_can_be_kept(p: pp.Proof) -> None:
    p.intro()
    p.witness(_both(i, j))
    p.qed(pick_entries(s, _both(i, j)), is_selection)


@claim.proof
def by_cases(p: pp.Proof) -> None:
    p.unfold(has_strong_compression)
    p.intro()
    has_strictest = pp.exists(k, is_strictest(s, k))
    with p.show(pp.implies(has_strictest, p.goal), note="keep it, and any other") as one:
        best, _ = one.obtain("k", one.assume())
        one.have(pp.below(best, pp.length(s)), is_strictest)
        kept, _ = one.obtain("kept", two_can_be_kept(s, 0, pp.maximum(best, 1)))
        one.witness(kept)
        one.use(follows_the_strictest(pick(s, kept), pp.minimum(best, 1)), is_strictest)
        one.qed(follows_the_strictest(s, best))
    with p.show(pp.implies(~has_strictest, p.goal), note="keep two incomparable ones") as none:
        none.assume()
        pair = none.have(
            _has_incomparable(pp.length(s) - 1),
            strictest_or_incomparable(pp.length(s) - 1, s),
            is_strictest,
        )
        left, pair = none.obtain("i", pair)
        right, _ = none.obtain("j", pair)
        kept, _ = none.obtain("kept", two_can_be_kept(s, left, right))
        none.qed(otherwise_plays_safe, is_strictest)
    p.qed(one, none)
