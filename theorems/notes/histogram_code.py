"""Histograms have a prefix-free code of 2m bits, which meets Kraft's inequality."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import log_below_tangent
from pacproof.theorems.library.prefix_codes import WORD, i, is_prefix, prefix_free
from pacproof.theorems.notes.definitions import meets_kraft
from pacproof.theorems.notes.kraft import costs_from_a_code
from pacproof.theorems.notes.paper import PAPER

labels, other = pp.variable("labels", WORD), pp.variable("other", WORD)
m = pp.length(labels)

histogram_word = pp.define(
    "histogram_word",
    (labels,),
    pp.tuple_of(2 * m, i, pp.if_else(i < m, i < m - 1, labels[i - m])),
    words="the number m of cells in unary, as m − 1 ones and a zero, and then the m labels",
    run=lambda labels: (*[True] * (len(labels) - 1), False, *labels) if labels else (),
)

_labellings, code = pp.set_of(labels, m >= 1), pp.function_of(labels, histogram_word(labels))
_in_bits, _in_nats = (
    pp.function_of(labels, pp.lift(2 * m, pp.REAL)),
    pp.function_of(labels, 2 * m * log(2)),
)

claim = pp.Claim(
    "notes.histogram-code",
    source=PAPER.at("Code for histograms"),
    kind="example",
    statement=pp.all_of(
        pp.for_all(labels, pp.length(histogram_word(labels)) == 2 * m),
        prefix_free(_labellings, code),
        meets_kraft(_labellings, _in_bits),
        meets_kraft(_labellings, _in_nats),
    ),
    remarks=(
        "There is one partition for each m ≥ 1, so a histogram is named by the tuple of its m "
        "labels. The notes do not say how m bits give m; here they do so in unary. The last part "
        "adds that the smaller cost 2m·log 2 is allowed too."
    ),
)
claim.over(longest=4)


@pp.lemma(
    pp.for_all(
        labels,
        pp.all_of(
            pp.length(code(labels)) == 2 * m,
            pp.for_all(i, pp.implies(pp.below(i, m), code(labels)[i] == (i < m - 1))),
            pp.for_all(i, pp.implies(pp.below(i, m), code(labels)[m + i] == labels[i])),
        ),
    )
)
def bits_of_a_word(p: pp.Proof) -> None:
    p.intro()
    p.qed(histogram_word)


@pp.lemma(
    pp.for_all(
        (labels, other), pp.implies(m >= 1, is_prefix(code(labels), code(other)), labels == other)
    )
)
def a_word_starts_no_other(p: pp.Proof) -> None:
    """The first zero ends the number of cells."""
    p.auto(bits_of_a_word)


@claim.proof
def by_krafts_inequality(p: pp.Proof) -> None:
    with p.show(pp.for_all(labels, pp.length(code(labels)) == 2 * m)) as size:
        size.intro()
        size.qed(bits_of_a_word(labels).parts()[0])
    free = p.have(prefix_free(_labellings, code), prefix_free, a_word_starts_no_other)
    allowed = []
    for cost in (_in_bits, _in_nats):
        with p.show(pp.for_all(labels, cost(labels) >= pp.length(code(labels)) * log(2))) as enough:
            enough.intro()
            enough.algebra(enough.goal, size(labels), log_below_tangent(2), m >= 0)
        allowed.append(p.use(costs_from_a_code(_labellings, code, cost), free, enough))
    p.qed(size, free, allowed)
