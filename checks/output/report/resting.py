"""The graph of what rests on what. Where it would start at a claim, it shows what is beneath."""

from collections.abc import Mapping
from typing import NamedTuple

from pacproof.checks.core.processes.children import Died, TimedOut, run_limited
from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT
from pacproof.checks.output.report import graph
from pacproof.checks.output.views.console import counted
from pacproof.checks.output.views.support import Support

MAIN_LEMMAS = 3
_LONGEST_NAME = 22


class Resting(NamedTuple):
    diagrams: list[graph.Diagram]
    # Each claim has boxes of its own for lemmas, since shared ones would tie everything together.
    lemmas: dict[str, str]
    axioms: dict[str, str]
    failure: str | None = None


def _short(lemma: str) -> str:
    name = lemma.rpartition(".")[2]
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def resting(supports: Mapping[str, Support]) -> Resting:
    """`lemmas` gives the lemma that a node stands for, and `axioms` the claim whose they are."""
    uses: dict[str, list[str]] = {}
    lemmas, axioms, names = {}, {}, {}
    for id, used in supports.items():
        uses[id] = list(used.claims)
        if used.claims:
            continue
        for lemma in used.lemmas[:MAIN_LEMMAS]:
            node = f"{id} {lemma}"
            lemmas[node], names[node] = lemma, _short(lemma)
            uses[id].append(node)
        if used.axioms:
            node = f"{id} on axioms"
            axioms[node], names[node] = id, counted(len(used.axioms), "axiom")
            uses[id].append(node)
    uses |= {node: [] for node in names}
    try:
        drawn = run_limited(lambda: graph.diagrams(uses, names), seconds=DEFAULT_TIMEOUT)
    except (TimedOut, Died) as failure:
        return Resting([], {}, {}, str(failure))
    return Resting(drawn, lemmas, axioms)
