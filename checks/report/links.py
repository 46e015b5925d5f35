"""Where each claim, lemma, axiom and definition stands in the page."""

import re
from collections import Counter
from collections.abc import Iterable

from markupsafe import Markup

from pacproof.checks.claims.records import Meaning, Result
from pacproof.checks.views.text import visible

_DOTTED_NAME = re.compile(r"(\w[\w-]*(?:\.\w[\w-]*)+)")


class Links:
    def __init__(self, results: Iterable[Result]) -> None:
        self._taken: Counter[str] = Counter()
        self.units: dict[str, str] = {}
        # Two modules may define different things under one name.
        self.definitions: dict[Meaning, str] = {}
        for result in results:
            self.units[result.entry.id] = self._fresh(result.entry.role, result.entry.id)
            for meaning in result.evidence.meanings:
                if meaning not in self.definitions:
                    self.definitions[meaning] = self._fresh("definition", meaning.name)

    def _fresh(self, kind: str, name: str) -> str:
        anchor = f"{kind}-{re.sub(r'[^A-Za-z0-9_.-]', '_', name)}"
        self._taken[anchor] += 1
        return anchor if self._taken[anchor] == 1 else f"{anchor}~{self._taken[anchor]}"

    def to_unit(self, id: str, label: str = "") -> Markup:
        return _link(self.units.get(id), label or id)

    def to_definition(self, meaning: Meaning) -> Markup:
        return _link(self.definitions[meaning], meaning.name)

    def to_reason(self, name: str, within: Result) -> Markup:
        """What a step cites: a claim, lemma or axiom, or a definition of the statement."""
        own = [meaning for meaning in within.evidence.meanings if meaning.name == name]
        return self.to_definition(own[0]) if own else self.to_unit(name)

    def in_prose(self, text: str) -> Markup:
        """The text, with a link for each id in it."""
        return Markup().join(map(self._if_dotted, _DOTTED_NAME.split(visible(text))))

    def _if_dotted(self, word: str) -> Markup:
        return _link(self.units.get(word) if "." in word else None, word)


def _link(anchor: str | None, text: str) -> Markup:
    template = Markup('<a href="#{0}">{1}</a>' if anchor else "{1}")
    return template.format(anchor, visible(text))
