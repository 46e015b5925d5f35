"""As printed: on m cells, a histogram's excess risk is at most √((2m log 2 + log(2/δ))/n)."""

from pacproof import Claim, Erratum
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.definitions import delta, n
from pacproof.theorems.notes.histogram_bound import excess_is_within, search
from pacproof.theorems.notes.histograms import m
from pacproof.theorems.notes.paper import PAPER

printed_bound = sqrt((2 * m * log(2) + log(2 / delta)) / n)

claim = Claim(
    "notes.histogram-bound.as-printed",
    source=PAPER.at("Application to histograms"),
    kind="corollary",
    statement=excess_is_within(printed_bound),
    expect="refuted",
    remarks="With one cell and an odd n there is no tie, so every majority vote fails.",
    errata=[
        Erratum(
            kind="mistake",
            place="Application to histograms, the bound",
            printed="With probability 1 − δ the excess risk is at most √((2m log 2 + log(2/δ))/n).",
            repair="The factor 2 belongs to both terms: √(2(m log 2 + log(2/δ))/n).",
            repaired_by="notes.histogram-bound",
        )
    ],
)
search(claim)
