"""Terms: immutable, well-sorted trees.

A bound variable is a de Bruijn index and its name only a hint for printing, so substitution cannot
capture. `key` is a hash of everything that gives a term its meaning, definitions included.
"""

from __future__ import annotations

import sys
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.operators import BINDERS, WITH_LITERAL, result_sort
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Immutable, Sort, SortError
from pacproof.checks.core.logic.syntax import Syntax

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


class _Fields:
    """A term under construction. Filling it in is far quicker than going around `Immutable`."""

    __slots__ = (
        "_key", "args", "data", "depth", "free", "height", "hint", "loose", "op", "reach", "sort",
        "sort_variables",
    )  # fmt: skip
    op: str
    args: tuple[Term, ...]
    data: Any
    sort: Sort
    hint: str
    _key: str | None
    # The keys of the free variables.
    free: frozenset[str]
    # The indices, with their sorts, that point to binders outside this term.
    loose: frozenset[tuple[int, Sort]]
    # How many of those binders it takes to reach the farthest.
    reach: int
    sort_variables: frozenset[Sort]
    # How deeply binders nest inside.
    height: int
    depth: int


class Term(Immutable, Syntax, _Fields):
    """`data` is a variable's name, an index, a literal, a binder's sort or a called symbol."""

    __slots__ = ()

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

    @property
    def key(self) -> str:
        # Most terms are steps on the way to another, and are never asked.
        if (key := self._key) is None:
            key = digest(self.op, _label(self), self.sort.key, *[arg.key for arg in self.args])
            object.__setattr__(self, "_key", key)
        return key

    def same(self, other: Term) -> bool:
        """Whether the two differ at most in the names of bound variables."""
        return self is other or self.key == other.key


def _build(op: str, args: tuple[Term, ...], data: Any, given: Sort | None, hint: str) -> Term:
    free = loose = sort_variables = _NOTHING
    height = depth = reach = 0
    sorts = []
    for arg in args:
        if type(arg) is not Term:
            raise SortError(f"{arg!r} is not a term")
        sorts.append(arg.sort)
        if arg.free:
            free = _union(free, arg.free) if free else arg.free
        if arg.loose:
            loose = _union(loose, arg.loose) if loose else arg.loose
            reach = arg.reach if arg.reach > reach else reach
        if not arg.sort_variables <= sort_variables:
            sort_variables = _union(sort_variables, arg.sort_variables)
        height = arg.height if arg.height > height else height
        depth = arg.depth + 1 if arg.depth >= depth else depth
    if depth > MAX_DEPTH:
        raise InputError(
            f"a term nests more than {MAX_DEPTH:,} deep, the limit; write a long sum with sum_of, "
            "a long conjunction with all_of, or name a part with define"
        )
    sort = _checked_sort(op, args, tuple(sorts), data, given)
    if op == "bound":
        loose, reach = frozenset([(data, sort)]), data + 1
    elif op in BINDERS:
        loose, reach = _outside(loose, data), max(reach - 1, 0)
        sort_variables = _union(sort_variables, data.variables)
        height += 1
    elif op == "var":
        free = frozenset([digest(op, data, sort.key)])
    if not sort.variables <= sort_variables:
        sort_variables = _union(sort_variables, sort.variables)
    term = _Fields()
    term.op, term.args, term.data, term.sort, term.hint = op, args, data, sort, hint
    term.free, term.loose, term.sort_variables = free, loose, sort_variables
    term.reach, term.height, term.depth, term._key = reach, height, depth, None
    term.__class__ = Term
    return term  # type: ignore[return-value]


@cache
def _union(some: frozenset[Any], more: frozenset[Any]) -> frozenset[Any]:
    """Remembered, so that the many terms with the same variables share one set."""
    return some if more <= some else some | more


@cache
def _outside(loose: frozenset[tuple[int, Sort]], bound: Sort) -> frozenset[tuple[int, Sort]]:
    """The loose indices of a binder, from those of its body."""
    if any(index == 0 and used is not bound for index, used in loose):
        raise SortError(f"a variable bound as {bound} is used at another sort")
    return frozenset((index - 1, used) for index, used in loose if index)


@cache
def _sort_of_call(symbol: Signature, arguments: tuple[Sort, ...], result: Sort) -> Sort:
    symbol.assignment(arguments, result)
    return result


def _checked_sort(
    op: str, args: tuple[Term, ...], sorts: tuple[Sort, ...], data: Any, given: Sort | None
) -> Sort:
    if op in ("var", "bound", "number", "call"):
        if type(given) is not Sort:
            raise SortError(f"{given!r} is not a sort")
        if op == "call" and isinstance(data, Signature):
            return _sort_of_call(data, sorts, given)
        if op == "var" and not args and type(data) is str and data.rstrip("'").isidentifier():
            return given
        if op == "bound" and not args and type(data) is int and data >= 0:
            return given
        literal = (given is INT and type(data) is int) or (given is REAL and type(data) is Fraction)
        if op == "number" and not args and literal:
            return given
    elif op in BINDERS:
        if len(args) == 1 and type(data) is Sort:
            if op == "lambda":
                return Sort("Fun", data, args[0].sort)
            if args[0].sort is BOOL:
                return BOOL
            raise SortError(f"the body of a quantifier must be a formula, not {args[0].sort}")
    elif op == "apply" and args and args[0].op == "lambda":
        raise SortError("a λ is applied by substitution: call it")
    elif (type(data) is int and data > 0) if op in WITH_LITERAL else data is None:
        return result_sort(op, sorts)
    raise SortError(f"{data!r} does not make a well-formed `{op}`")


def _label(term: Term) -> str:
    """Its `data` as text."""
    if term.op == "number":
        return f"{term.data.numerator:x}/{term.data.denominator:x}"
    return str(term.data.key if term.op == "call" or term.op in BINDERS else term.data)


TRUE = Term("true")
FALSE = Term("false")


def number(value: int | Fraction, sort: Sort = INT) -> Term:
    return Term("number", (), Fraction(value) if sort is REAL else value, sort)
