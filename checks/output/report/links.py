"""Where each claim, lemma, axiom and definition stands in the page."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from markupsafe import Markup

from pacproof.checks.claims.records import Meaning, Result, Step
from pacproof.checks.core.kernel.laws import LAWS
from pacproof.checks.output.views.text import visible

_DOTTED_NAME = re.compile(r"(\w[\w-]*(?:\.\w[\w-]*)+)")


class Links:
    def __init__(self, results: Iterable[Result]) -> None:
        self._taken: Counter[str] = Counter()
        self.units: dict[str, str] = {}
        # Two modules may define different things under one name.
        self.definitions: dict[Meaning, str] = {}
        # For each definition, those that stood beside it. They hold the ones that it uses.
        self._beside: dict[Meaning, Sequence[Meaning]] = {}
        # The laws of the logic that some step cites.
        self.laws: dict[str, str] = {}
        for result in results:
            self.units[result.entry.id] = self._fresh(result.entry.role, result.entry.id)
            self.units |= {
                each.entry.id: self.units[result.entry.id] for each in result.proof_steps
            }
            self._define(result.evidence.meanings)
            for step in steps_of(result):
                self._define(step.meanings)
                for name in step.by:
                    if name in LAWS and name not in self.laws:
                        self.laws[name] = self._fresh("law", name)

    def _define(self, meanings: Sequence[Meaning]) -> None:
        for meaning in meanings:
            if meaning not in self.definitions:
                self.definitions[meaning] = self._fresh("definition", meaning.name)
                self._beside[meaning] = meanings

    def used_by(self, meaning: Meaning) -> list[Meaning]:
        return [each for each in self._beside[meaning] if each.name in meaning.uses]

    def _fresh(self, kind: str, name: str) -> str:
        anchor = f"{kind}-{re.sub(r'[^A-Za-z0-9_.-]', '_', name)}"
        self._taken[anchor] += 1
        return anchor if self._taken[anchor] == 1 else f"{anchor}~{self._taken[anchor]}"

    def to_unit(self, id: str, label: str = "") -> Markup:
        return _link(self.units.get(id), label or id)

    def to_definition(self, meaning: Meaning) -> Markup:
        return _link(self.definitions[meaning], meaning.name)

    def to_reason(self, name: str, step: Step, within: Result) -> Markup:
        """What a step cites: a claim, lemma or axiom, a definition, or a law of the logic."""
        near = (*within.evidence.meanings, *step.meanings)
        if meaning := next((each for each in near if each.name == name), None):
            return self.to_definition(meaning)
        return _link(self.units.get(name) or self.laws.get(name), name)

    def in_prose(self, text: str) -> Markup:
        """The text, with a link for each id in it."""
        return Markup().join(map(self._if_dotted, _DOTTED_NAME.split(visible(text))))

    def _if_dotted(self, word: str) -> Markup:
        return _link(self.units.get(word) if "." in word else None, word)


def steps_of(result: Result) -> Iterator[Step]:
    """Those that the page shows: of a lemma, only if it failed."""
    if result.entry.role == "claim" or not result.as_expected:
        for attempt in filter(None, (result.evidence.proof, result.evidence.refutation)):
            yield from attempt.steps


def _link(anchor: str | None, text: str) -> Markup:
    template = Markup('<a href="#{0}">{1}</a>' if anchor else "{1}")
    return template.format(anchor, visible(text))
