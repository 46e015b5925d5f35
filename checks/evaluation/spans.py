"""Sets of candidate values, and the ones that a comparison of polynomials leaves."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from itertools import product, zip_longest
from typing import Any, NamedTuple

from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.coercion import combine, lift
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import Term, number

_Ways = tuple[Callable[[Any, Any], Any], ...]
_MOST_DEGREE = 8
_ZERO, _ONE = number(0, REAL), number(1, REAL)


class Span(NamedTuple):
    """`low` and `high` limit an integer, or the length of a tuple. None is no limit."""

    low: int | None = None
    high: int | None = None
    members: tuple[Any, ...] | None = None

    def meet(self, other: Span) -> Span:
        ways: _Ways = max, min, lambda a, b: min(a, b, key=len)
        triples = zip(ways, self, other, strict=True)
        met: list[Any] = [b if a is None else a if b is None else f(a, b) for f, a, b in triples]
        return Span(*met)

    def join(self, other: Span) -> Span:
        if self.members == () or other.members == ():
            return other if self.members == () else self
        ways: _Ways = min, max, lambda a, b: a + b
        triples = zip(ways, self, other, strict=True)
        return Span(*[None if a is None or b is None else way(a, b) for way, a, b in triples])


ALL, NONE = Span(), Span(members=())


def coefficients(term: Term, unknown: Term, others: Collection[str]) -> list[Term] | None:
    """A number as a polynomial in `unknown`, lowest power first, that has none of `others`."""
    if term is unknown:
        return [_ZERO, _ONE]
    if term.free.isdisjoint(others):
        return [lift(term, REAL)]
    if term.op not in ("real", "neg", "add", "sub", "mul", "div", "pow"):
        return None
    parts = [form for arg in term.args if (form := coefficients(arg, unknown, others))]
    if len(parts) < len(term.args) or (term.op == "div" and parts[1][1:]):
        return None
    if term.op in ("add", "sub"):
        return [_folded(term.op, *pair) for pair in zip_longest(*parts, fillvalue=_ZERO)]
    if term.op in ("neg", "div"):
        pairs = [(_ZERO, c) if term.op == "neg" else (c, parts[1][0]) for c in parts[0]]
        return [_folded("sub" if term.op == "neg" else "div", *pair) for pair in pairs]
    result = [_ONE]
    for factor in parts * min(term.data or 1, _MOST_DEGREE + 1):
        grown = [_ZERO] * (len(result) + len(factor) - 1)
        for (i, a), (j, b) in product(enumerate(result), enumerate(factor)):
            grown[i + j] = _folded("add", grown[i + j], _folded("mul", a, b))
        result = grown
    is_whole = len(result) <= _MOST_DEGREE + 1 and (term.data or 1) <= _MOST_DEGREE
    return result if is_whole else None


def _folded(op: str, left: Term, right: Term) -> Term:
    if left.op == right.op == "number" and (op != "div" or right.data):
        a, b = left.data, right.data
        return number({"add": a + b, "sub": a - b, "mul": a * b, "div": a / (b or 1)}[op], REAL)
    if op == "mul" and _ZERO in {left, right}:
        return _ZERO
    neutral = _ZERO if op in ("add", "sub") else _ONE
    if left is neutral and op in ("add", "mul"):
        return right
    return left if right is neutral else combine(op, left, right)


def solutions(op: str, form: Sequence[Any], *, is_whole: bool) -> Span:
    """All x at which the polynomial may be `op` 0, where `op` is le, lt or eq."""
    while len(form) > 1 and form[-1] == 0:
        form = form[:-1]
    if len(form) == 1:
        return ALL
    is_rising = form[-1] > 0
    if len(form) == 2:
        root = -form[0] if form[1] == 1 else reals.divide(-form[0], form[1])
        if not is_whole:
            return Span(members=(root,)) if op == "eq" else ALL
        low, high = reals.ceil(root), reals.floor(root)
        if op == "lt":
            low, high = high + 1, low - 1
        return Span(low, high) if op == "eq" else Span(high=high) if is_rising else Span(low)
    # From `reach` outwards, the leading term decides the sign.
    reach, sizes = 1, [abs(each) for each in form]
    while sizes[-1] * reach ** (len(form) - 1) <= sum(
        c * reach**k for k, c in enumerate(sizes[:-1])
    ):
        reach *= 2
    has_low = is_whole and (op == "eq" or is_rising == (len(form) % 2 == 1))
    has_high = is_whole and (op == "eq" or is_rising)
    return Span(-reach if has_low else None, reach if has_high else None)
