"""What each verdict means, in the words that every view uses."""

from collections import Counter
from collections.abc import Iterable

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.views.console import Style
from pacproof.checks.views.text import equations, tabular

MEANINGS = {
    Verdict.PROVED: "the kernel derived this statement, for all sizes",
    Verdict.CONDITIONAL: "the kernel derived it from results that are only cited or bounded",
    Verdict.BOUNDED: "it holds on every instance of the scope; nothing is said beyond that",
    Verdict.REFUTED: "it is false",
    Verdict.CITED: "taken from the literature; its bounded checks pass",
    Verdict.UNKNOWN: "neither established nor refuted",
    Verdict.ERROR: "it could not be checked",
}
_SHORT = 64
_STYLES: dict[Verdict, Style] = {
    Verdict.PROVED: "green",
    Verdict.CONDITIONAL: "yellow",
    Verdict.BOUNDED: "cyan",
    Verdict.REFUTED: "magenta",
    Verdict.CITED: "yellow",
    Verdict.UNKNOWN: "red",
    Verdict.ERROR: "red",
}


def verdict_style(verdict: Verdict) -> Style:
    return _STYLES[verdict]


def result_style(result: Result) -> Style:
    return _STYLES[result.verdict] if result.as_expected else "red"


def tally(results: Iterable[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])


def assignment(values: dict[str, str]) -> str:
    """Short values share a line; otherwise each has its own."""
    parts = list(map(tabular, equations(values)))
    line = ", ".join(parts)
    return line if len(line) <= _SHORT and "\n" not in line else "\n".join(parts)
