"""Sequences that go on past their listed start as a hypothesis says."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact.reals import approximately
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import shift
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Evaluator, Stack
from pacproof.checks.evaluation.values import Continued, in_runs, show

_INDEX = Term("bound", (), 0, INT)
_MOST_TERMS = 100_000
_MOST_DIGITS = 16


@cache
def is_lookup(symbol: Symbol) -> bool:
    """Whether it only gives an entry of its first argument, at its last."""
    body, parameters = symbol.body, symbol.parameters
    if body is None or symbol.domain is None or symbol.itself is not None:
        return False
    return body.op == "apply" and body.args[0] is parameters[0] and body.args[1] is parameters[-1]


def as_shift(index: Term) -> tuple[Term, int]:
    """As another term plus a whole number."""
    if index.op in ("add", "sub") and index.args[1].op == "number":
        base, offset = as_shift(index.args[0])
        return base, offset + index.args[1].data * (1 if index.op == "add" else -1)
    if index.op == "add" and index.args[0].op == "number":
        return as_shift(Term("add", index.args[::-1]))
    return index, 0


class Rule(NamedTuple):
    """For t within the limits, the term at t + `offset` is `value`, which sees t last."""

    place: int
    offset: int
    value: Term
    lower: tuple[tuple[Term, int], ...]
    upper: tuple[tuple[Term, int], ...]
    is_equation: bool


def _uses_index(term: Term) -> bool:
    return any(index == 0 for index, _ in term.loose)


@cache
def rules_in(hypotheses: Term) -> tuple[Rule, ...]:
    """The equations first. An inequality continues a sequence with equality."""
    found = [rule for each in conjuncts(hypotheses) for rule in _rules(each)]
    return tuple(sorted(found, key=lambda rule: (not rule.is_equation, -rule.offset)))


def _rules(formula: Term) -> Iterator[Rule]:
    if formula.op != "forall" or formula.data is not INT:
        return
    body, lower, upper = formula.args[0], [], []
    while body.op == "implies":
        for guard in conjuncts(body.args[0]):
            if guard.op not in ("le", "lt") or sum(map(_uses_index, guard.args)) != 1:
                return
            (left, a), (right, b) = map(as_shift, guard.args)
            if right.same(_INDEX):
                lower.append((shift(left, -1), a - b + (guard.op == "lt")))
            elif left.same(_INDEX):
                upper.append((shift(right, -1), b - a - (guard.op == "lt")))
            else:
                return
        body = body.args[1]
    for part in conjuncts(body) if lower else ():
        for mine, other in (part.args, part.args[::-1]) if part.op in ("eq", "le") else ():
            if mine.op == "apply" or (mine.op == "call" and is_lookup(mine.data)):
                head, (base, offset) = mine.args[0], as_shift(mine.args[-1])
                is_eligible = head.op == "bound" and base.same(_INDEX)
                if is_eligible and (part.op == "eq" or _uses_index(other)):
                    limits = tuple(lower), tuple(upper)
                    yield Rule(-head.data, offset, other, *limits, part.op == "eq")


class Recurrence(Continued):
    """A continued sequence, once the values that its rule mentions are known."""

    def __init__(self, start: Continued, rule: Rule, evaluator: Evaluator) -> None:
        super().__init__(start.entries)
        self.rule, self._evaluator = rule, evaluator
        self.stack: Stack = ()
        self._known: dict[int, Any] = {}
        self._under_way: set[int] = set()
        # The first and the last index that the rule gives a value to.
        self.low = 0
        self.high: int | None = None

    def like(self, entries: Mapping[Any, Any], default: Any) -> Continued:
        return Continued(entries)

    def bind(self, stack: Stack) -> None:
        def limits(sides: tuple[tuple[Term, int], ...]) -> list[int]:
            values = ((self._evaluator.compile(term)(stack), extra) for term, extra in sides)
            return [value + extra + self.rule.offset for value, extra in values]

        self.stack = stack
        self.low, self.high = (
            max(limits(self.rule.lower)),
            min(limits(self.rule.upper), default=None),
        )

    def __call__(self, argument: Any) -> Any:
        is_ruled = self.low <= argument and (self.high is None or argument <= self.high)
        if argument in self.entries or not is_ruled:
            return super().__call__(argument)
        if argument - self.low > _MOST_TERMS:
            raise Undecided(f"a recursion is too long: the limit is {_MOST_TERMS:,} terms")
        if argument not in self._known:
            # Upwards, so that Python's own recursion stays shallow.
            for index in range(max(self._known, default=self.low - 1) + 1, argument + 1):
                if index not in self.entries:
                    self._known[index] = self._computed(index)
        return self._known[argument]

    def _computed(self, index: int) -> Any:
        if index in self._under_way:
            raise Undecided("a recursion needs the term that it is to give")
        self._under_way.add(index)
        try:
            return self._evaluator.compile(self.rule.value)((*self.stack, index - self.rule.offset))
        except Undefined as error:
            raise Undecided(f"a sequence cannot be continued: {error}") from None
        finally:
            self._under_way.discard(index)

    def describe(self) -> str:
        known = {**self._known, **self.entries}
        indices = sorted(known)[: None if self.high is not None else len(self.entries) + 3]
        if not indices or indices[-1] - indices[0] >= len(indices):
            return super().describe()
        listed = in_runs([known[index] for index in indices], _briefly)
        start = f" from index {indices[0]}" * (indices[0] != 1)
        if indices[-1] == self.high:
            return f"({listed}){start}"
        how = "the hypothesis" if self.rule.is_equation else "equality in the hypothesis"
        return f"({listed}, …){start}, continued by {how}"


def _briefly(value: Any) -> str:
    """A term that the rule gives may be rounded, since the rule says what it is."""
    if type(value) is tuple:
        return f"({in_runs(value, _briefly)})"
    text = show(value)
    return text if len(text) <= _MOST_DIGITS else approximately(value)


def continued_by(hypotheses: Term, stack: Stack, evaluator: Evaluator) -> Stack:
    """The values, with each continued sequence tied to the hypothesis that continues it."""
    if not any(type(value) is Continued for value in stack):
        return stack
    values, tied = list(stack), []
    for rule in rules_in(hypotheses):
        if type(start := values[rule.place]) is Continued:
            values[rule.place] = Recurrence(start, rule, evaluator)
            tied.append(values[rule.place])
    for recurrence in tied:
        try:
            recurrence.bind(tuple(values))
        except Undefined:
            return stack
    return tuple(values)
