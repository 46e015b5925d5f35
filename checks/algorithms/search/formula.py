"""Reads a conjecture, in the notation of `ask`."""

from collections.abc import Iterator
from functools import cache

from pacproof.checks.algorithms.analysis import DIMENSIONS, PROPERTIES
from pacproof.checks.algorithms.search.conjecture import (
    Comparison,
    Conjecture,
    Connective,
    Property,
)
from pacproof.checks.ask.evaluate import holds
from pacproof.checks.errors import InputError, Undecided, Undefined
from pacproof.checks.parsing.syntax import parse_formula
from pacproof.checks.parsing.tokens import pointing
from pacproof.checks.parsing.tree import Node

# Each `<->` is written out as two implications, which doubles what it joins.
MAX_EQUIVALENCES = 6

_WHAT = "the formula"
# A part further left, and the truth value that it must have for the present part to matter.
_Guard = tuple[Node, bool]


def read_conjecture(text: str) -> Conjecture:
    tree = parse_formula(text, DIMENSIONS, atoms=PROPERTIES, what=_WHAT)
    if sum(node.op == "iff" for node in tree.walk()) > MAX_EQUIVALENCES:
        raise InputError(f"{_WHAT} has more than {MAX_EQUIVALENCES} `<->`, the limit; split it")
    return _conjecture(tree, text, ())


def _implied(node: Node, truth: bool) -> Iterator[_Guard]:
    """What follows for its parts when the formula has this truth value."""
    if node.op == "not":
        yield from _implied(node.args[0], not truth)
    elif node.op == ("and" if truth else "or"):
        for arg in node.args:
            yield from _implied(arg, truth)
    else:
        yield node, truth


def _conjecture(node: Node, text: str, guards: tuple[_Guard, ...]) -> Conjecture:
    match node.op:
        case "atom":
            return Property(node.name)
        case "not":
            return Connective("not", (_conjecture(node.args[0], text, guards),))
        case "and" | "or" | "implies" as kind:
            left, right = node.args
            later = (*guards, *_implied(left, kind != "or"))
            parts = _conjecture(left, text, guards), _conjecture(right, text, later)
            return Connective(kind, parts)
        case "iff":
            sides = tuple(_conjecture(arg, text, guards) for arg in node.args)
            both_ways = Connective("implies", sides), Connective("implies", sides[::-1])
            return Connective("and", both_ways)
    return _comparison(node, text, guards)


def _comparison(node: Node, text: str, guards: tuple[_Guard, ...]) -> Comparison:
    names = tuple(sorted(node.names()))

    @cache
    def test(numbers: tuple[int, ...]) -> bool:
        values = dict(zip(names, numbers, strict=True))
        try:
            return holds(node, values)
        except (Undefined, Undecided) as error:
            if any(_is_broken(guard, values) for guard in guards):
                return False
            place = ", ".join(f"{name} = {value}" for name, value in values.items())
            problem = f"this cannot be evaluated{place and ' at '}{place} ({error}); restate it"
            raise pointing(
                _WHAT, text, node.start, node.start + len(node.source), problem
            ) from None

    return Comparison(names, test)


def _is_broken(guard: _Guard, values: dict[str, int]) -> bool:
    formula, truth = guard
    try:
        return formula.names() <= values.keys() and holds(formula, values) != truth
    except (Undefined, Undecided):
        return False
