"""As printed: with the cost c = 2m, not knowing the number of cells loses a factor of √2."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import log_of_product
from pacproof.theorems.library.roots import sqrt, sqrt_monotone, sqrt_of_product
from pacproof.theorems.notes.bounds import histogram_bound
from pacproof.theorems.notes.code_cost import always, repaired_bound, search
from pacproof.theorems.notes.histogram_bound_as_printed import printed_bound
from pacproof.theorems.notes.histograms import m
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.penalty_gap import oracle_bound, size_of_a_bit

penalized_bound = oracle_bound(2 * m)

claim = pp.Claim(
    "notes.code-cost.as-printed",
    source=PAPER.at("Closing remark"),
    kind="remark",
    statement=always(
        (penalized_bound <= sqrt(2) * printed_bound) | (penalized_bound <= sqrt(2) * repaired_bound)
    ),
    expect="refuted",
    remarks=(
        "Divide the penalized minimiser's bound by the histogram bound to get the loss. The "
        "statement accepts that bound as printed or repaired, so the witness does not depend on "
        "the mistake in it. Against the printed one alone, m = 1 is already a witness."
    ),
    errata=[
        pp.Erratum(
            kind="mistake",
            place="Information theory view of c(f), the last line",
            printed="With c(f) = 2m, the bound over all histograms is within a factor √2 of the "
            "bound for m cells.",
            repair="At m = 7 and δ = 1/20 the factor is 1.6253 against the histogram bound as "
            "printed and 1.4391 against the repaired one, where √2 ≈ 1.4142. For large m both "
            "approach 1.6986, the root of 2/log 2. Take c(f) = 2m·log 2, which still has "
            "Σ exp(−c) ≤ 1 and loses at most √2.",
            repaired_by="notes.code-cost",
        )
    ],
)
search(claim)


@claim.refutation()
def seven_cells_cost_more(p: pp.Proof) -> None:
    p.use(p.assume()(7, Fraction(1, 2), 1), note="at m = 7, δ = 1/2 and n = 1")
    bit = log(2)
    p.have(log(4) == 2 * bit, log_of_product(2, 2))
    p.have((bit > 0) & (bit < Fraction(7, 10)), size_of_a_bit, note="so 14 > 16·log 2")
    # The squares of the penalized bound, and of the histogram bound as printed and repaired.
    penalized, printed, repaired = 28 + 4 * bit, 16 * bit, 18 * bit
    for square in (printed, repaired):
        p.use(sqrt_of_product(2, square, 2 * square))
        p.use(sqrt_monotone(penalized, 2 * square))
    p.qed(histogram_bound)
