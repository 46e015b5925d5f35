"""As printed: a minimiser's excess risk is at most √((2 log|F| + log(2/δ))/n)."""

from pacproof import Claim, Erratum, length
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.definitions import F, delta, n
from pacproof.theorems.notes.finite_class import excess_is_within, search
from pacproof.theorems.notes.paper import PAPER

printed_bound = sqrt((2 * log(length(F)) + log(2 / delta)) / n)

claim = Claim(
    "notes.finite-class.as-printed",
    source=PAPER.at("With a finite class"),
    kind="theorem",
    statement=excess_is_within(printed_bound),
    expect="refuted",
    remarks="With two constant classifiers and an odd n there is no tie, so every minimiser fails.",
    errata=[
        Erratum(
            kind="mistake",
            place="With a finite class, theorem",
            printed="With probability 1 − δ the excess risk is at most √((2 log|F| + log(2/δ))/n).",
            repair="The factor 2 belongs to both logarithms: √(2(log|F| + log(2/δ))/n).",
            repaired_by="notes.finite-class",
        )
    ],
)
search(claim)
