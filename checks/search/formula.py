"""Reads a conjecture, in the notation of `ask`."""

from functools import cache

from pacproof.checks.ask.evaluate import holds
from pacproof.checks.ask.syntax import Node, parse_formula, pointing
from pacproof.checks.errors import InputError, Undecided, Undefined
from pacproof.checks.finite.analysis import DIMENSIONS, PROPERTIES
from pacproof.checks.search.conjecture import Comparison, Conjecture, Connective, Property

# Each `<->` is written out as two implications, which doubles what it joins.
MAX_EQUIVALENCES = 6

_WHAT = "the formula"


def read_conjecture(text: str) -> Conjecture:
    tree = parse_formula(text, DIMENSIONS, atoms=PROPERTIES, what=_WHAT)
    if sum(node.op == "iff" for node in tree.walk()) > MAX_EQUIVALENCES:
        raise InputError(f"{_WHAT} has more than {MAX_EQUIVALENCES} `<->`, the limit; split it")
    return _conjecture(tree, text)


def _conjecture(node: Node, text: str) -> Conjecture:
    match node.op:
        case "atom":
            return Property(node.name)
        case "not" | "and" | "or" | "implies" as kind:
            return Connective(kind, tuple(_conjecture(arg, text) for arg in node.args))
        case "iff":
            sides = tuple(_conjecture(arg, text) for arg in node.args)
            both_ways = Connective("implies", sides), Connective("implies", sides[::-1])
            return Connective("and", both_ways)

    names = tuple(sorted(node.names()))

    @cache
    def test(numbers: tuple[int, ...]) -> bool:
        values = dict(zip(names, numbers, strict=True))
        try:
            return holds(node, values)
        except (Undefined, Undecided) as error:
            place = ", ".join(f"{name} = {value}" for name, value in values.items())
            problem = f"this cannot be evaluated{place and ' at '}{place} ({error}); restate it"
            raise pointing(
                _WHAT, text, node.start, node.start + len(node.source), problem
            ) from None

    return Comparison(names, test)
