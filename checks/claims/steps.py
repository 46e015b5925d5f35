"""The steps of a paper's own proof, read in the names of the result that it proves."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.prose import has_marks, pieces, sentences, without_marks
from pacproof.checks.language.reader import Setting, Statement, read

_GREEK = (
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega|ell"
)
_NOT_A_NAME = re.compile(
    r"\\(?:text\w*|operatorname\*?|math(?:rm|bb)|mbox|begin|end|label|[a-z]*ref)\s*\{[^{}$]*\}"
)
_LETTER = re.compile(rf"\\(?:var)?((?i:{_GREEK}))(?![a-zA-Z])|\\[a-zA-Z]+|([^\W\d_])")
_ALIGNMENT = re.compile(r"\\\\|(?<!\\)&|\\(?:nonumber|notag|q?quad)\b")
# It stands in for a conclusion that was not read, so that the hypotheses before it can be.
_NOTHING = "$0 = 0$"


def letters_in(text: str) -> set[str]:
    """Those of its formulas. Two texts that share none say nothing about each other."""
    formulas = " ".join(piece.latex for piece in pieces(without_marks(text)))
    found = _LETTER.findall(_NOT_A_NAME.sub(" ", formulas))
    return {greek or latin for greek, latin in found} - {"", "e"}


def linked(letters: set[str], texts: Sequence[str]) -> set[str]:
    """With the letters that these texts tie to them, in any number of steps."""
    groups = [letters_in(each) for text in texts for each in re.split(r"\band\b|, (?=\$)", text)]
    while more := {each for group in groups if group & letters for each in group} - letters:
        letters = letters | more
    return letters


def _is_conditional(formula: Term) -> bool:
    if formula.op == "and":
        return any(map(_is_conditional, formula.args))
    return formula.op in ("implies", "or") or (formula.op == "eq" and formula.args[0].sort is BOOL)


class Link(NamedTuple):
    # None if it was not read.
    statement: Statement | None
    text: str
    at: str


def _link_of(whole: Statement, link: Term, text: str, at: str) -> Link:
    """Its line follows from that of the step, if `at` ends with one."""
    source = " ".join(_ALIGNMENT.sub(" ", whole.source(link)).split())
    place, line = next(iter(whole.places.get(link, ())), None), re.search(r"(?<=line )\d+$", at)
    if place and line:
        below = place.text.count("\n", place.text.rfind(text.strip()), place.end)
        at = at[: line.start()] + str(int(line[0]) + below)
    is_latex = any(piece.latex for piece in pieces(text))
    return Link(whole.about(link), f"${source}$" if is_latex else source, at)


class Surroundings:
    """What a step is read under: as much of the statement as is read, and what the proof added."""

    def __init__(self, text: str, setting: Setting | None, whole: Statement | None) -> None:
        self._text, self._setting, self._whole = text, setting, whole
        self._introduced: list[str] = []

    def introduce(self, text: str) -> None:
        self.read(_NOTHING, given=text)
        self._introduced.append(text)

    def read(self, text: str, given: str = "") -> Statement:
        paragraph = " ".join([*self._introduced, given, text]).strip()
        if (statement := self._parts[0]) is not None:
            return statement.step(paragraph)
        return read(paragraph, setting=self._usable_setting)

    def links(self, text: str, given: str, at: str) -> list[Link]:
        if has_marks(text):
            return [Link(None, without_marks(text).strip(), at)]
        whole = self.read(text, given)
        chain = [_link_of(whole, link, text, at) for link in whole.links]
        return chain if chain[1:] else [Link(whole, text.strip(), at)]

    @property
    def has_conditional_parts(self) -> bool:
        """Then a step may be under a condition that is no hypothesis of the whole."""
        return self._whole is not None and _is_conditional(self._whole.conclusion)

    def known_texts(self) -> list[str]:
        return [*self._parts[1], *self._introduced]

    def unread_about(self, text: str) -> str:
        """A hypothesis of the result that was not read, and that may bear on this text."""
        letters = linked(letters_in(text), self.known_texts())
        bearing = (
            each for each in self._parts[2] if letters & letters_in(each) or not letters_in(each)
        )
        return without_marks(next(bearing, ""))

    @property
    def _usable_setting(self) -> Setting | None:
        return None if self._setting is None or self._setting.is_unfinished else self._setting

    @cached_property
    def _parts(self) -> tuple[Statement | None, list[str], list[str]]:
        """The statement as far as it is read, its hypotheses, and those that were not read."""
        found = [self._text[start:end] for start, end in sentences(self._text)]
        if self._whole is not None:
            return self._whole, [_before_conclusion(each) or each for each in found], []
        known: list[str] = []
        unread = [] if self._setting is self._usable_setting else ["an assumption of the paper"]
        statement = None
        for sentence in found:
            head = _before_conclusion(sentence)
            tries = (
                [f"{head} {_NOTHING}."] if head is not None else [f"{sentence} Then {_NOTHING}."]
            )
            attempt = None
            with suppress(InputError):
                if not has_marks(tries[0]):
                    attempt = read(" ".join([*known, tries[0]]), setting=self._usable_setting)
            if attempt is None:
                unread += [sentence if head is None else head]
            else:
                statement = attempt
                known += [sentence] if head is None else []
            if head is not None:
                # What follows the conclusion may restrict it, as "for x > 0" does.
                tail = _after_conclusion(sentence)
                return statement, [*known, head], [*unread, *filter(letters_in, [tail])]
        return statement, known, unread


_DECLARES = re.compile(r"(?:Let|Fix|Define|Set|Assume|Suppose|Consider|Given|Denote)\b")
_CONDITION = re.compile(r"\\(?:forall|text|q?quad\b.*[<>=\\])")


def declares(sentence: str) -> bool:
    return _DECLARES.match(without_marks(sentence)) is not None


def _conclusion_span(sentence: str) -> tuple[int, int]:
    """The first display, or else the first formula after the last "then", or else the last one."""
    spans, at = [], 0
    for piece in pieces(sentence):
        if piece.latex:
            spans.append((at, at + len(piece.source), piece.is_displayed))
        at += len(piece.source)
    then = max((found.end() for found in re.finditer(r"\b[tT]hen\b", sentence)), default=0)
    later = [each for each in spans if each[0] >= then]
    chosen = [each for each in later if each[2]] or later[-1:] or [(at, at, False)]
    return chosen[0][:2]


def _before_conclusion(sentence: str) -> str | None:
    """None for a sentence that concludes nothing."""
    if declares(sentence):
        return None
    return sentence[: _conclusion_span(sentence)[0]]


def _after_conclusion(sentence: str) -> str:
    start, end = _conclusion_span(sentence)
    return sentence[start:] if _CONDITION.search(sentence[start:end]) else sentence[end:]
