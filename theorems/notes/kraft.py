"""If no code word starts another, the sums of 2^(−length) and of exp(−length) are at most 1."""

from itertools import combinations, product

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import a_bit_is_worth_log_two, log_below_tangent
from pacproof.theorems.library.prefix_codes import F, T, code, f, i, prefix_free, share, shares_fit
from pacproof.theorems.library.sums import sum_of, total_monotone
from pacproof.theorems.library.tuples import distinct
from pacproof.theorems.notes.definitions import meets_kraft
from pacproof.theorems.notes.paper import PAPER

t, c = pp.variable("t", pp.tuple_sort(T)), pp.variable("c", pp.function_sort(T, pp.REAL))

shares_sum_to_one_at_most = pp.for_all(
    t,
    pp.implies(
        distinct(t),
        pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), F(t[i]))),
        sum_of(pp.length(t), i, share(code(t[i]))) <= 1,
    ),
)
lengths = pp.function_of(f, pp.lift(pp.length(code(f)), pp.REAL))

claim = pp.Claim(
    "notes.kraft",
    source=PAPER.at("Kraft's inequality"),
    kind="lemma",
    statement=pp.for_all(
        (F, code),
        pp.implies(
            prefix_free(F, code), pp.all_of(shares_sum_to_one_at_most, meets_kraft(F, lengths))
        ),
    ),
    remarks="F may be infinite: a sum over it is at most 1 when that over every finite part t is.",
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="Information theory view of c(f)",
            printed="The lengths of the words of a binary code have Σ exp(−length) ≤ 1.",
            repair="Read “code” as usual: no word starts another. For the words 0, 1, 00 and 01 "
            "the sum is about 1.00643.",
            repaired_by="notes.kraft",
        )
    ],
)

_SHORT_WORDS = [word for size in range(3) for word in product((False, True), repeat=size)]
claim.over(
    carriers={T: range(3)},
    F=[{0, 1, 2}],
    code=pp.Described(
        "any three words of at most two bits",
        lambda: [dict(enumerate(words)) for words in combinations(_SHORT_WORDS, 3)],
    ),
)


@pp.lemma(pp.for_all((F, code), pp.implies(prefix_free(F, code), shares_sum_to_one_at_most)))
def finite_parts_fit(p: pp.Proof) -> None:
    p.intro()
    p.use(shares_fit(pp.length(t), pp.function_of(i, code(t[i]))), prefix_free, distinct)


@pp.lemma(
    pp.for_all(
        (F, code, c),
        pp.implies(
            prefix_free(F, code),
            pp.for_all(f, c(f) >= pp.length(code(f)) * log(2)),
            meets_kraft(F, c),
        ),
    )
)
def costs_from_a_code(p: pp.Proof) -> None:
    """A cost of log 2 for each bit is enough."""
    p.auto(a_bit_is_worth_log_two, total_monotone, finite_parts_fit)


@claim.proof
def by_the_tree_of_words(p: pp.Proof) -> None:
    p.intro()
    halves = p.use(finite_parts_fit(F, code), note="Each bit halves the room that is left.")
    with p.show(pp.for_all(f, lengths(f) >= pp.length(code(f)) * log(2))) as enough:
        enough.intro()
        enough.algebra(enough.goal, log_below_tangent(2), pp.length(code(f)) >= 0)
    p.qed(halves, p.use(costs_from_a_code(F, code, lengths), enough))
