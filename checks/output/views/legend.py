"""What each verdict means, in the words that every view uses."""

from collections import Counter
from collections.abc import Iterable

from pacproof.checks.claims.records import Distributions, Result, Verdict
from pacproof.checks.output.views.console import Style
from pacproof.checks.output.views.text import equations, tabular

MEANINGS = {
    Verdict.PROVED: "the kernel derived this statement, for all sizes",
    Verdict.CONDITIONAL: "the kernel derived it from results that are only cited or bounded",
    Verdict.BOUNDED: "it holds on every instance of the scope; nothing is said beyond that",
    Verdict.REFUTED: "it is false",
    Verdict.UNDEFINED: "it has no value at some point under its hypotheses",
    Verdict.CITED: "taken from the literature; its bounded checks pass",
    Verdict.UNKNOWN: "neither established nor refuted",
    Verdict.ERROR: "it could not be checked",
}
COVERS: dict[Distributions, str] = {
    "any": "any distribution, discrete or not, where the sets and functions are measurable",
    "discrete": "discrete distributions only; on a countable space that is all of them",
}
FOUNDATIONS = (
    "A variable of the sort Dist is a discrete distribution, so every set is an event. A proof "
    "that uses neither `discrete` nor `exchangeable` holds for others too."
)
# Of the bounded checks of a statement that is proved.
EXTRA = "an extra test on small instances, which puts no limit on the result"
_SUPPORTED = (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.BOUNDED, Verdict.CITED)
_WHERE_DEFINED = {
    Verdict.PROVED: "proved: it is true wherever it is defined",
    Verdict.CONDITIONAL: "conditional: it then follows from results that are cited or bounded",
    Verdict.BOUNDED: "bounded: it holds at every point tried where it is defined",
    Verdict.UNKNOWN: "unknown: it was neither proved nor refuted where it is defined",
}
_SHORT = 64
_STYLES: dict[Verdict, Style] = {
    Verdict.PROVED: "green",
    Verdict.CONDITIONAL: "yellow",
    Verdict.BOUNDED: "cyan",
    Verdict.REFUTED: "magenta",
    Verdict.UNDEFINED: "magenta",
    Verdict.CITED: "yellow",
    Verdict.UNKNOWN: "red",
    Verdict.ERROR: "red",
}


def meaning_of(result: Result) -> str:
    return (result.is_evaluated and result.reason) or MEANINGS[result.verdict]


def where_defined(result: Result) -> str:
    """What becomes of an undefined statement once its missing condition is added."""
    return _WHERE_DEFINED[result.where_defined] if result.where_defined else ""


def verdict_style(verdict: Verdict) -> Style:
    return _STYLES[verdict]


def result_style(result: Result) -> Style:
    return _STYLES[result.verdict] if result.as_expected else "red"


def is_extra(result: Result) -> bool:
    is_derived = result.evidence.proof is not None
    return result.verdict in (Verdict.PROVED, Verdict.CONDITIONAL) and is_derived


def covered(result: Result) -> Distributions | None:
    """The label to show. A claim that is refuted or unsettled covers nothing."""
    return result.distributions if result.verdict in _SUPPORTED else None


def coverage(result: Result) -> str:
    label = covered(result)
    return COVERS[label] if label else ""


def reach(label: Distributions | None) -> str:
    """Words to follow a verdict."""
    words = {"any": " for any distribution", "discrete": " for discrete distributions", None: ""}
    return words[label]


def tally(results: Iterable[Result]) -> str:
    counts = Counter(result.verdict for result in results)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in Verdict if counts[verdict])


def assignment(values: dict[str, str]) -> str:
    """Short values share a line; otherwise each has its own."""
    parts = list(map(tabular, equations(values)))
    line = ", ".join(parts)
    return line if len(line) <= _SHORT and "\n" not in line else "\n".join(parts)
