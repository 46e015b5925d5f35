"""Which claims the findings of `analyze` bear on, as the papers declare it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pacproof.checks.core.library import declared_by_papers
from pacproof.checks.tools.algorithms.definitions.findings import DIMENSIONS, Findings


@dataclass(frozen=True)
class Relevance:
    """Claims that bear on algorithms with all the properties `given`, and not all of `unless`.

    `text` says what they state, and no verdict. In it, `{vc}`, `{dvc}` and `{strong_compression}`
    become phrases such as "is 2 here", and `{lacking}` those of `unless` that fail.
    """

    paper: str
    place: str
    claims: tuple[str, ...]
    text: str
    given: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()


def relevant(sizes: Sequence[Findings]) -> list[Relevance]:
    """Those that apply at all of these sizes, with their texts filled in."""

    def failing(names: Sequence[str]) -> str:
        return " or ".join(name for name in names if any(name in s.violations for s in sizes))

    trends = {name: _trend(sizes, name) for name in DIMENSIONS}
    return [
        replace(each, text=each.text.format(**trends, lacking=failing(each.unless)))
        for each in declared_by_papers("relevance", Relevance)
        if not failing(each.given) and (failing(each.unless) or not each.unless)
    ]


def _trend(sizes: Sequence[Findings], name: str) -> str:
    values = [findings.values[name] for findings in sizes]
    if len(values) == 1:
        text = f"is {values[0]} here"
    elif len(set(values)) == 1:
        text = f"stays at {values[0]} over these sizes"
    else:
        text = f"takes the values {', '.join(map(str, values))} over these sizes"
    stopped = any(name in findings.at_scope for findings in sizes)
    return text + (", where the scope may have stopped it" if stopped else "")
