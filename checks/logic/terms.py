"""Terms: immutable, well-sorted trees.

A bound variable is a de Bruijn index and its name only a hint for printing, so substitution cannot
capture. `key` is a hash of everything that gives a term its meaning, definitions included.
"""

from __future__ import annotations

import sys
from fractions import Fraction
from hashlib import blake2b
from typing import Any

from pacproof.checks.errors import InputError
from pacproof.checks.logic.operators import BINDERS, WITH_LITERAL, result_sort
from pacproof.checks.logic.sorts import BOOL, INT, REAL, Immutable, Sort, SortError
from pacproof.checks.logic.syntax import Syntax

_TERMS: dict[tuple[object, ...], Term] = {}
_NOTHING: frozenset[Any] = frozenset()

MAX_DEPTH = 1_000
# Whatever walks a term recurses, with several calls to a level.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 10 * MAX_DEPTH))


def digest(*parts: str) -> str:
    return blake2b(repr(parts).encode(), digest_size=16).hexdigest()


class Signature(Immutable):
    """What a term needs to know about the symbol that it calls."""

    name: str
    parameter_sorts: tuple[Sort, ...]
    result_sort: Sort
    key: str

    def assignment(self, arguments: tuple[Sort, ...], result: Sort) -> dict[Sort, Sort]:
        """The sorts that the symbol's sort variables stand for in one call."""
        assignment: dict[Sort, Sort] = {}
        formal, actual = (*self.parameter_sorts, self.result_sort), (*arguments, result)
        if len(formal) != len(actual) or not all(
            mine.match(theirs, assignment) for mine, theirs in zip(formal, actual, strict=True)
        ):
            raise SortError(f"{self.name} takes {self.parameter_sorts}, not {arguments}")
        return assignment


class Term(Immutable, Syntax):
    """`data` is a variable's name, an index, a literal, a binder's sort or a called symbol."""

    __slots__ = (
        "args", "data", "depth", "free", "height", "hint", "key", "loose", "op", "sort",
        "sort_variables",
    )  # fmt: skip
    op: str
    args: tuple[Term, ...]
    data: Any
    sort: Sort
    hint: str
    key: str
    # The keys of the free variables.
    free: frozenset[str]
    # The indices, with their sorts, that point to binders outside this term.
    loose: frozenset[tuple[int, Sort]]
    sort_variables: frozenset[Sort]
    # How deeply binders nest inside.
    height: int
    depth: int

    def __new__(
        cls,
        op: str,
        args: tuple[Term, ...] = (),
        data: Any = None,
        sort: Sort | None = None,
        hint: str = "",
    ) -> Term:
        identity = (op, args, data, type(data), sort, hint)
        term = _TERMS.get(identity)
        if term is None:
            term = _TERMS[identity] = _build(op, args, data, sort, hint)
        return term

    def __init_subclass__(cls) -> None:
        raise TypeError("Term cannot be subclassed")

    def same(self, other: Term) -> bool:
        """Whether the two differ at most in the names of bound variables."""
        return self.key == other.key


def _build(op: str, args: tuple[Term, ...], data: Any, given: Sort | None, hint: str) -> Term:
    free = loose = sort_variables = _NOTHING
    height = depth = 0
    for arg in args:
        if type(arg) is not Term:
            raise SortError(f"{arg!r} is not a term")
        if arg.free:
            free = free | arg.free if free else arg.free
        if arg.loose:
            loose = loose | arg.loose if loose else arg.loose
        if not arg.sort_variables <= sort_variables:
            sort_variables |= arg.sort_variables
        height, depth = max(height, arg.height), max(depth, arg.depth + 1)
    if depth > MAX_DEPTH:
        raise InputError(
            f"a term nests more than {MAX_DEPTH:,} deep, the limit; write a long sum with sum_of, "
            "a long conjunction with all_of, or name a part with define"
        )
    sort, label = _classify(op, args, data, given)
    key = digest(op, label, sort.key, *[arg.key for arg in args])
    if op == "var":
        free = frozenset([key])
    elif op == "bound":
        loose = frozenset([(data, sort)])
    elif op in BINDERS:
        if any(index == 0 and used is not data for index, used in loose):
            raise SortError(f"a variable bound as {data} is used at another sort")
        loose = frozenset((index - 1, used) for index, used in loose if index)
        sort_variables |= data.variables
        height += 1
    if not sort.variables <= sort_variables:
        sort_variables |= sort.variables
    term = object.__new__(Term)
    put = object.__setattr__
    put(term, "op", op)
    put(term, "args", args)
    put(term, "data", data)
    put(term, "sort", sort)
    put(term, "hint", hint)
    put(term, "key", key)
    put(term, "free", free)
    put(term, "loose", loose)
    put(term, "sort_variables", sort_variables)
    put(term, "height", height)
    put(term, "depth", depth)
    return term


def _classify(op: str, args: tuple[Term, ...], data: Any, given: Sort | None) -> tuple[Sort, str]:
    """Check one node. Returns its sort, and its `data` as text."""
    if op in ("var", "bound", "number", "call"):
        if type(given) is not Sort:
            raise SortError(f"{given!r} is not a sort")
        if op == "call" and isinstance(data, Signature):
            data.assignment(tuple(arg.sort for arg in args), given)
            return given, data.key
        if op == "var" and not args and type(data) is str and data.rstrip("'").isidentifier():
            return given, data
        if op == "bound" and not args and type(data) is int and data >= 0:
            return given, str(data)
        literal = (given is INT and type(data) is int) or (given is REAL and type(data) is Fraction)
        if op == "number" and not args and literal:
            return given, f"{data.numerator:x}/{data.denominator:x}"
    elif op in BINDERS:
        if len(args) == 1 and type(data) is Sort:
            if op == "lambda":
                return Sort("Fun", data, args[0].sort), data.key
            if args[0].sort is BOOL:
                return BOOL, data.key
            raise SortError(f"the body of a quantifier must be a formula, not {args[0].sort}")
    elif op == "apply" and args and args[0].op == "lambda":
        raise SortError("a λ is applied by substitution: call it")
    elif (type(data) is int and data > 0) if op in WITH_LITERAL else data is None:
        return result_sort(op, tuple(arg.sort for arg in args)), str(data)
    raise SortError(f"{data!r} does not make a well-formed `{op}`")


TRUE = Term("true")
FALSE = Term("false")


def number(value: int | Fraction, sort: Sort = INT) -> Term:
    return Term("number", (), Fraction(value) if sort is REAL else value, sort)
