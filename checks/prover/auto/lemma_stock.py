"""The lemmas that one search may use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.facts import Fact, Source

if TYPE_CHECKING:
    from pacproof.checks.language.reader import Statement


@cache
def fact_of(source: Source) -> Fact:
    return source.fact


@dataclass(frozen=True, eq=False)
class Stock:
    """Each list is made when it is first needed, since that may import modules."""

    # Those that were written for the matter in hand, which are tried first.
    near: Callable[[], Sequence[Source]] = tuple
    # The whole library and more, or None if nothing but the near ones may be used.
    far: Callable[[], Sequence[Source]] | None = None
    # The import that it needs, if any, and the expression that cites a lemma.
    citation: Callable[[str], tuple[str, str]] = lambda id: ("", id)
    # The statement in whose names a step that is text is read.
    subject: Statement | Term | None = None
    # Whether the built-in papers are among the far ones.
    has_papers: bool = False

    @cached_property
    def near_ones(self) -> Sequence[Source]:
        return self.near()

    @cached_property
    def everything(self) -> Sequence[Source]:
        return [*self.near_ones, *(self.far() if self.far else ())]

    def allows(self, id: str) -> bool:
        """Whether the library's lemma of this id may be used."""
        return self.far is not None or id in self._near_ids

    def pasted(self, ids: Sequence[str]) -> str:
        """The imports, and the step that finds a proof again from just these lemmas."""
        cited = [self.citation(id) for id in ids]
        imports = dict.fromkeys(line for line, _ in cited if line)
        return "\n".join([*imports, f"p.auto({', '.join(name for _, name in cited)})"])

    @cached_property
    def _near_ids(self) -> set[str]:
        return {fact_of(source).name for source in self.near_ones}
