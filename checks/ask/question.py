"""A question: a statement, its variables and its hypotheses, read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pacproof.checks.errors import InputError
from pacproof.checks.parsing.syntax import RESERVED, parse_formula
from pacproof.checks.parsing.tokens import canonical, tokenize
from pacproof.checks.parsing.tree import Node

Kind = Literal["nat", "int", "real"]

MAX_VARIABLES = 12
MAX_HYPOTHESES = 20
MAX_OPENED_SIZE = 10_000
_COPIES = {"abs": 3, "min": 2, "max": 2}
_PARTIAL = ("div", "pow", "log", "sqrt", "factorial", "binomial", "sum")


@dataclass(frozen=True)
class Question:
    # Only the variables that occur, in the order of their declaration.
    variables: Mapping[str, Kind]
    given: tuple[Node, ...]
    statement: Node

    @cached_property
    def hypotheses(self) -> tuple[Node, ...]:
        """What is given, then what the statement itself assumes. Each guards those after it."""
        found, rest = list(self.given), self.statement
        while rest.op == "implies":
            found.append(rest.args[0])
            rest = rest.args[1]
        return tuple(found)

    @cached_property
    def conclusion(self) -> Node:
        rest = self.statement
        while rest.op == "implies":
            rest = rest.args[1]
        return rest


def read_question(
    statement: str, declared: Mapping[Kind, Sequence[str]] | None = None, given: Sequence[str] = ()
) -> Question:
    """Each text of `declared` is a list of names, separated by commas."""
    variables = _variables(declared or {})
    if len(given) > MAX_HYPOTHESES:
        raise InputError(f"there are {len(given)} hypotheses; give at most {MAX_HYPOTHESES}")
    advice = "declare it with --nat, --int or --real"
    parsed = parse_formula(statement, variables, advice=advice)
    hypotheses = [
        parse_formula(text, variables, what=f"hypothesis {number}", advice=advice)
        for number, text in enumerate(given, 1)
    ]
    if sum(map(_opened_size, (parsed, *hypotheses))) > MAX_OPENED_SIZE:
        raise InputError(
            f"with abs, min and max written out as cases, the statement has more than "
            f"{MAX_OPENED_SIZE:,} parts; nest fewer of them"
        )
    # So that `x > 0` guards `log(x) < 1` whichever of them is given first.
    hypotheses.sort(key=lambda hypothesis: any(map(_may_be_undefined, hypothesis.walk())))
    used = parsed.names().union(*(hypothesis.names() for hypothesis in hypotheses))
    if len(used) > MAX_VARIABLES:
        raise InputError(f"there are {len(used)} variables; use at most {MAX_VARIABLES}")
    kept = {name: kind for name, kind in variables.items() if name in used}
    return Question(kept, tuple(hypotheses), parsed)


def _opened_size(node: Node) -> int:
    return 1 + _COPIES.get(node.op, 1) * sum(map(_opened_size, node.args))


def _may_be_undefined(node: Node) -> bool:
    if node.op in ("div", "pow") and node.args[1].op == "number":
        literal = node.args[1].value
        return literal == 0 if node.op == "div" else literal.denominator != 1
    return node.op in _PARTIAL


def _variables(declared: Mapping[Kind, Sequence[str]]) -> dict[str, Kind]:
    variables: dict[str, Kind] = {}
    spellings: dict[str, str] = {}
    for kind, lists in declared.items():
        for name in ",".join(lists).replace(",", " ").split():
            tokens, key = tokenize(name, f"--{kind}"), canonical(name)
            if key in RESERVED:
                raise InputError(f"--{kind} declares {name}, which is reserved; use another name")
            if len(tokens) != 2 or tokens[0].kind != "name" or not key.isidentifier():
                raise InputError(
                    f"--{kind} declares {name!r}, which is not a name; write, say, --{kind} a,b, "
                    "and give ranges with --given"
                )
            if key in spellings and variables[spellings[key]] != kind:
                raise InputError(
                    f"{name} is declared by both --{variables[spellings[key]]} and --{kind}; "
                    "keep one"
                )
            if spellings.setdefault(key, name) != name:
                raise InputError(
                    f"--{kind} declares {spellings[key]} and {name}, which are read as one name; "
                    "rename one"
                )
            variables[name] = kind
    return variables
