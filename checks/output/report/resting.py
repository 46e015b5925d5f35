"""The graph of what rests on what. It shows the lemmas under a claim that uses no other."""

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


def _short(lemma: str) -> str:
    name = lemma.rpartition(".")[2]
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def resting(supports: Mapping[str, Support]) -> Resting:
    """`lemmas` gives the lemma that a node stands for, and `axioms` the claim whose they are."""
    uses: dict[str, list[str]] = {}
    lemmas, axioms, names = {}, {}, {}
    for id, used in supports.items():
        uses[id] = list(used.claims)
        for lemma in () if used.claims else used.lemmas[:MAIN_LEMMAS]:
            node = f"{id} {lemma}"
            lemmas[node], names[node] = lemma, _short(lemma)
            uses[id].append(node)
        inherited = {axiom for each in used.claims for axiom in supports[each].axioms}
        if set(used.axioms) - inherited:
            node = f"{id} on axioms"
            axioms[node], names[node] = id, counted(len(used.axioms), "axiom")
            uses[id].append(node)
    uses |= {node: [] for node in names}
    try:
        drawn = run_limited(lambda: graph.diagrams(uses, names), seconds=DEFAULT_TIMEOUT)
    except (TimedOut, Died):
        drawn = []  # As without graphlay. The page has a list that says the same.
    return Resting(drawn, lemmas, axioms)
