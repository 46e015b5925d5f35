"""Tells a witness as its paper would: laws in words, a table of outcomes, sides in its notation."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.names import text_name
from pacproof.checks.core.logic.sorts import Sort, SortError
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.spaces import OUTCOMES, Draw, Draws, History, MeanOf, Unsplit
from pacproof.checks.evaluation.values import Family, Table, listing, show, spelled
from pacproof.checks.language.outline import Declared, outline_of, parts_of
from pacproof.checks.language.spellings import is_local
from pacproof.checks.language.writing.paragraphs import Paragraph
from pacproof.checks.language.writing.values import Unwritable

_LOWERED = str.maketrans("0123456789-", "₀₁₂₃₄₅₆₇₈₉₋")
_RANDOM = "random", "event"
_MOST_OUTCOMES = 64
_MOST_LISTED = 16
# The key under which a witness has the weights of its outcomes.
WEIGHTS = "probability"


class Account(NamedTuple):
    # For some variables, the lines that stand for them. Those in the table have none.
    lines: dict[str, tuple[str, ...]]
    # A row of headings, and a row for each outcome.
    outcomes: tuple[tuple[str, ...], ...]


def is_from_a_paper(statement: Term) -> bool:
    """Whether its term has parts that its text would not, such as the ends of a family."""
    outline = outline_of(statement)
    kinds = {each.kind for each in outline.declared}
    parts = parts_of(*outline.hypotheses, outline.conclusion)
    return "other" not in kinds and (
        bool(kinds & {"family", "hidden", "vector"})
        or any(p.op == "call" and (is_local(p.data) or _lists_a_set(p)) for p in parts)
    )


def _lists_a_set(call: Term) -> bool:
    return getattr(call.data.reading.floats, "kind", None) == "listing"


def in_notation(side: Term, statement: Term) -> str:
    """As LaTeX between dollars, if the language can write it."""
    outline = outline_of(statement)
    named = zip(_names_of(outline.declared), outline.declared, strict=True)
    own = {variable(name, each.variable.sort).key: each.variable for name, each in named}
    with suppress(Unwritable, InputError, SortError):
        written = transform(side, lambda part, _: own.get(part.key) if part.op == "var" else None)
        return f"${Paragraph(outline).text(written)}$"
    return str(side)


def account_of(
    statement: Term, values: Mapping[str, Any], carriers: Mapping[Sort, Sequence[Any]]
) -> Account | None:
    with suppress(Undecided, Undefined, KeyError):
        return _Teller(statement, values, carriers).account()
    return None


def _names_of(declared: Sequence[Declared]) -> list[str]:
    """As a scope has them: a user's M gets a prime, since the law is called so too."""
    names: list[str] = []
    for each in declared:
        name = each.name
        while name in names:
            name += "'"
        names.append(name)
    return names


def _member(name: str, index: Any) -> str:
    return name + str(index).translate(_LOWERED)


class _Teller:
    def __init__(
        self, statement: Term, values: Mapping[str, Any], carriers: Mapping[Sort, Sequence[Any]]
    ) -> None:
        self._declared, self._carriers = outline_of(statement).declared, carriers
        named = zip(_names_of(self._declared), self._declared, strict=True)
        self._values = {each.variable.key: values[name] for name, each in named}
        self._evaluator = Evaluator()
        self._evaluator.values = self._values
        laws = (self._values[each.variable.key] for each in self._declared if each.kind == "hidden")
        self._law = next((each.distribution for each in laws if type(each) is MeanOf), None)
        outcomes = carriers.get(OUTCOMES, ())
        self._outcomes = outcomes if self._law and len(outcomes) <= _MOST_OUTCOMES else ()

    def account(self) -> Account:
        lines: dict[str, tuple[str, ...]] = {}
        columns: list[tuple[str, ...]] = []
        drawn = []
        for each in self._declared:
            name, value = text_name(each.name), self._values[each.variable.key]
            is_random = each.kind in _RANDOM or each.members in _RANDOM
            if is_random and self._outcomes:
                members = list(self._members(each, name, value))
                columns += [self._column(label, member) for label, member in members]
                lines[each.name] = ()
            elif is_random and (laws := self._laws(each, name, value)):
                lines[each.name] = laws
                drawn += [each.name] * len(laws)
            elif told := tuple(self._other(each, name, value)):
                lines[each.name] = told
        if len(drawn) > 1:
            lines[drawn[-1]] += ("all of these are independent",)
        if not columns or self._law is None:
            return Account(lines, ())
        weights = (WEIGHTS, *(show(self._law.weight(each)) for each in self._outcomes))
        numbers = ("outcome", *map(show, self._outcomes))
        return Account({**lines, WEIGHTS: ()}, tuple(zip(numbers, weights, *columns, strict=True)))

    def _ends(self, each: Declared) -> tuple[int, int | None]:
        first = 1 if each.first is None else self._evaluator.value(each.first)
        return first, None if each.last is None else self._evaluator.value(each.last)

    def _members(self, each: Declared, name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if each.kind != "family":
            yield name, value
            return
        first, last = self._ends(each)
        if last is None and not (isinstance(value, Table) and value.has_default):
            raise Undecided("a sequence does not settle")
        settled = max(value.entries, default=first - 1) + 1 if last is None else last + 1
        yield from ((_member(name, at), value(at)) for at in range(first, settled))
        if last is None:
            yield f"{_member(name, settled)}, {_member(name, settled + 1)}, …", value(settled)

    def _column(self, label: str, member: Any) -> tuple[str, ...]:
        found = map(member, self._outcomes)
        return label, *(("no", "yes")[x] if type(x) is bool else spelled(x) for x in found)

    def _laws(self, each: Declared, name: str, value: Any) -> tuple[str, ...]:
        if type(value) is Draws:
            first, last = self._ends(each)
            if last == first:
                return (f"{_member(name, first)} is {value(first).describe()}",)
            names = [_member(name, at) for at in (first, first + 1)]
            if last is None:
                names.append("…")
            elif last > first + 1:
                names[1:] = ["…", _member(name, last)]
            return (f"{', '.join(names)} are {value.describe()}",)
        if type(value) is not Draw and (type(value) is not Family or value.is_endless):
            return ()
        return tuple(f"{label} is {show(draw)}" for label, draw in self._members(each, name, value))

    def _other(self, each: Declared, name: str, value: Any) -> Iterator[str]:
        sort = each.variable.sort
        if type(value) is History:
            yield f"{name} is the history of {text_name(value.of.name)}"
        elif each.members == "algebra" and self._outcomes and isinstance(value, Table):
            for label, algebra in self._members(each, name, value):
                yield f"{label}: {self._atoms(algebra)}"
        elif each.kind == "algebra" and self._outcomes:
            yield f"{name}: {self._atoms(value)}"
        elif each.kind == "distribution" and type(value) is MeanOf:
            points = self._carriers.get(sort.args[0].args[0], value.distribution.support)
            weights = tuple(map(value.distribution.weight, points))
            yield f"{name} = {spelled(weights)} at the points {listing(points)}"
        elif each.kind == "function" and (points := self._few(sort.args[0])):
            if sort.args[1].name != "Fun":
                yield ", ".join(f"{name}({show(x)}) = {spelled(value(x))}" for x in points)
            elif (inner := self._few(sort.args[1].args[0])) and not sort.args[1].args[1].args:
                for x in points:
                    row = spelled(tuple(map(value(x), inner)))
                    yield f"{name}({show(x)}, ·) = {row} at {', '.join(map(show, inner))}"

    def _few(self, sort: Sort) -> Sequence[Any]:
        points = self._carriers.get(sort, ()) if sort.is_variable else ()
        return points if len(points) <= _MOST_LISTED else ()

    def _atoms(self, algebra: Any) -> str:
        if type(algebra) is not Unsplit:
            return show(algebra)
        alone = [(x,) for x in self._outcomes if not any(x in block for block in algebra.blocks)]
        blocks = sorted([*algebra.blocks, *alone], key=lambda block: self._outcomes.index(block[0]))
        return f"generated by {', '.join(map(listing, blocks))}"
