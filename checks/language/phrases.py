"""Joins phrases into larger ones, within the limits, and records where each was written."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, reduce

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.cursor import (
    Phrase,
)
from pacproof.checks.language.places import Place
from pacproof.checks.language.scope import Scope
from pacproof.checks.language.vocabulary import FUNCTIONS, build

MAX_LEVELS = 500
MAX_PARTS = 10_000
_CONNECTIVES = ("not", "and", "or", "implies", "iff")
BRACKETS = {
    "(": (")", None),
    "[": ("]", None),
    "{": ("}", None),
    "\\{": ("\\}", None),
    "|": ("|", "abs"),
    "\\lvert": ("\\rvert", "abs"),
    "⌊": ("⌋", "floor"),
    "⌈": ("⌉", "ceil"),
}
_FACTORS = (*BRACKETS, "√", "\\sqrt", "\\frac", "\\binom", "\\e")


class Phrases(Scope, ABC):
    def __init__(
        self,
        text: str,
        variables: Mapping[str, Term],
        what: str,
        advice: str | None,
        start: int = 0,
    ) -> None:
        super().__init__(text, variables, what, advice, start)
        self.nesting = 0
        self.places: dict[Term, list[Place]] = {}
        self.chains: dict[Term, tuple[Term, ...]] = {}
        # Whether a `|` after an operand closes, and what followed each that did on this side.
        self.is_within_bars = False
        self.after_bars: list[bool] = []
        # Whether a relation came since the last connective.
        self.has_compared = False
        # Where the last numeral ended, and where the last factor without a sign began.
        self.numeral_end = self.factor_start = -1

    @abstractmethod
    def binary(self, weakest: int) -> Phrase:
        """An operand and the operators after it that bind at least as tightly as `weakest`."""

    @abstractmethod
    def script(self) -> Phrase:
        """An exponent, a base or a limit."""

    @property
    def is_word_in(self) -> bool:
        return self.next.text == "in" and not ("in" in self.scope or {*"in"} <= self.scope.keys())

    @property
    def has_factor(self) -> bool:
        """Whether an operand starts here, right after another."""
        token = self.next
        if token.text == "|" or self.is_word_in:
            return not (self.is_within_bars or self.is_word_in)
        return token.kind in ("name", "number") or token.text in _FACTORS

    @contextmanager
    def enclosed(self, *, by_bars: bool = False) -> Iterator[None]:
        outside, self.is_within_bars = self.is_within_bars, by_bars
        yield
        self.is_within_bars = outside

    def compared(self, op: str, left: Phrase, right: Phrase) -> Phrase:
        return self.joined(op, min(left.start, right.start), left, right)

    def connected(self, op: str, parts: Sequence[Phrase]) -> Phrase:
        return reduce(partial(self.compared, op), parts)

    def joined(self, op: str, start: int, *args: Phrase) -> Phrase:
        """An operation on phrases, written from `start` to the last token taken."""
        args = tuple(self.require(arg, is_formula=op in _CONNECTIVES) for arg in args)
        levels = 1 + max((arg.levels for arg in args), default=0)
        if levels > MAX_LEVELS:
            raise self.error(self.last, f"it has more than {MAX_LEVELS} levels; simplify it")
        copies = FUNCTIONS[op].copies if op in FUNCTIONS else 1
        parts = 1 + copies * sum(arg.parts for arg in args)
        if parts > MAX_PARTS:
            raise InputError(
                f"with abs, min and max written out as cases, {self.what} has more than "
                f"{MAX_PARTS:,} parts; nest fewer of them"
            )
        operands = [arg.term for arg in args]
        term = build(op, *operands)
        phrase = Phrase(term, start, self.last.end, levels, parts)
        # An operation may add a call of its own, as `x!` does to make x an integer.
        for part in (term, *{each for each in term.args if each.op == "call"}.difference(operands)):
            self.places.setdefault(part, []).append(self.place(phrase))
        return phrase

    def require(self, phrase: Phrase, *, is_formula: bool) -> Phrase:
        if (phrase.term.sort is BOOL) == is_formula:
            return phrase
        if not is_formula:
            raise self.error(phrase, "this is true or false, where a number is needed")
        if phrase.name is not None and self.is_unknown(phrase):
            raise self.unknown(phrase.name)
        raise self.error(phrase, "this is a number, where a statement is needed; compare it")
