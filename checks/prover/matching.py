"""Finds the values at which a part of a lemma becomes a given term, also inside λs.

A match only proposes an instance: the kernel derives it, and checks what is made of it.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pacproof.checks.core.logic.operators import ARITHMETIC, BINDERS
from pacproof.checks.core.logic.polynomials import polynomial, shape
from pacproof.checks.core.logic.sorts import INT, REAL, Sort, SortError
from pacproof.checks.core.logic.substitution import (
    apply,
    bind_all,
    shift,
    substitute_sorts,
    transform,
)
from pacproof.checks.core.logic.terms import Term, number


def head_of(term: Term) -> str:
    return str(term.data.key) if term.op == "call" else term.op


class Pattern(NamedTuple):
    """A part of a lemma, under the first `scope` of its ∀s. Their variables are the unknowns."""

    term: Term
    scope: int

    @property
    def unknowns(self) -> frozenset[int]:
        return frozenset(self.scope - 1 - index for index, _ in self.term.loose)


class Match(NamedTuple):
    # By the position of the variable's ∀.
    values: dict[int, Term]
    sorts: dict[Sort, Sort]

    def copy(self) -> Match:
        return Match(dict(self.values), dict(self.sorts))


def filled(pattern: Pattern, found: Match, inner: int = 0) -> Term:
    """The pattern at the values found. It stands under `inner` binders of its own."""

    def visit(part: Term, depth: int) -> Term | None:
        if all(index < depth for index, _ in part.loose):
            return part
        return found.values[pattern.scope - 1 - part.data + depth] if part.op == "bound" else None

    return transform(substitute_sorts(pattern.term, found.sorts), visit, inner)


def match(pattern: Pattern, term: Term, known: Match, *, is_lenient: bool = False) -> Match | None:
    """Extend what is known. A lenient match passes over arithmetic that it cannot line up."""
    matcher = _Matcher(pattern.scope, known.copy(), is_lenient)
    with suppress(SortError):
        if matcher.fits(pattern.term, term, 0) and matcher.finish():
            return matcher.found
    return None


def agree(left: Term, right: Term) -> bool:
    """Whether two terms are equal by algebra alone."""
    if left.key == right.key:
        return True
    form = polynomial if left.sort in (INT, REAL) else shape
    return left.sort is right.sort and form(left) == form(right)


def spine(term: Term) -> tuple[Term, list[Term]]:
    """A function, and the arguments that it is applied to."""
    arguments: list[Term] = []
    while term.op == "apply":
        term, argument = term.args
        arguments.insert(0, argument)
    return term, arguments


class _Matcher:
    def __init__(self, scope: int, found: Match, is_lenient: bool) -> None:
        self.found = found
        self._scope, self._is_lenient = scope, is_lenient
        # Parts that can be compared only once other parts have given values to their unknowns.
        self._later: list[tuple[Term, Term, int]] = []

    def fits(self, pattern: Term, term: Term, depth: int) -> bool:
        if not pattern.sort.match(term.sort, self.found.sorts):
            return False
        if (unknown := self._unknown(pattern, depth)) is not None:
            return not term.loose and agree(self.found.values.setdefault(unknown, term), term)
        if pattern.op == "apply" and self._unknown(spine(pattern)[0], depth) is not None:
            return self._fits_application(pattern, term, depth)
        if pattern.op == "real":
            whole = _as_integer(term)
            return whole is not None and self.fits(pattern.args[0], whole, depth)
        if pattern.op == "lambda" and term.op != "lambda":
            point = Term("bound", (), 0, term.sort.args[0])
            return self.fits(pattern.args[0], apply(shift(term, 1), point), depth + 1)
        if pattern.op in ARITHMETIC or pattern.op in ("div", "number"):
            if not any(self._tries(pattern, each, depth) for each in _spellings(pattern, term)):
                self._later.append((pattern, term, depth))
            return True
        return self._fits_parts(pattern, term, depth)

    def finish(self) -> bool:
        while self._later:
            waiting, self._later = self._later, []
            settled = [self._settles(*each) for each in waiting]
            if False in settled and not self._is_lenient:
                return False
            if True not in settled:
                return self._is_lenient
            self._later += [each for each, at in zip(waiting, settled, strict=True) if at is None]
        return True

    def _unknown(self, pattern: Term, depth: int) -> int | None:
        is_unknown = pattern.op == "bound" and pattern.data >= depth
        return self._scope - 1 - pattern.data + depth if is_unknown else None

    def _is_known(self, pattern: Term, depth: int) -> bool:
        return all(
            index < depth or self._scope - 1 - index + depth in self.found.values
            for index, _ in pattern.loose
        )

    def _filled(self, pattern: Term, depth: int) -> Term:
        return filled(Pattern(pattern, self._scope), self.found, depth)

    def _fits_parts(self, pattern: Term, term: Term, depth: int) -> bool:
        if pattern.op != term.op or len(pattern.args) != len(term.args):
            return False
        if pattern.op in BINDERS:
            is_alike = pattern.data.match(term.data, self.found.sorts)
            return is_alike and self.fits(pattern.args[0], term.args[0], depth + 1)
        if pattern.data.key != term.data.key if pattern.op == "call" else pattern.data != term.data:
            return False
        return all(map(self.fits, pattern.args, term.args, [depth] * len(term.args)))

    def _tries(self, pattern: Term, term: Term, depth: int) -> bool:
        found, later = self.found.copy(), list(self._later)
        if self._fits_parts(pattern, term, depth):
            return True
        self.found, self._later = found, later
        return False

    def _fits_application(self, pattern: Term, term: Term, depth: int) -> bool:
        function, arguments = spine(pattern)
        if all(each.op == "bound" and each.data < depth for each in arguments):
            return self._abstracts(function, arguments, term, depth)
        if term.op != "apply" or not self._tries(pattern, term, depth):
            self._later.append((pattern, term, depth))
        return True

    def _abstracts(self, function: Term, arguments: list[Term], term: Term, depth: int) -> bool:
        """Take for the function what makes the term of these arguments."""
        points = {
            each.key: Term("var", (), f"point{at}_", self._filled(each, depth).sort)
            for at, each in enumerate(arguments)
        }
        places = [(self._filled(each, depth), points[each.key]) for each in arguments]

        def visit(part: Term, inner: int) -> Term | None:
            return next((point for at, point in places if shift(at, inner).same(part)), None)

        body = transform(term, visit)
        if body.loose:
            return False
        value = bind_all("lambda", [point for _, point in places], body)
        if value.op == "lambda":
            value = Term("lambda", value.args, value.data, hint="x")
        return self.fits(function, value, depth)

    def _settles(self, pattern: Term, term: Term, depth: int) -> bool | None:
        if self._is_known(pattern, depth):
            return agree(self._filled(pattern, depth), term)
        if pattern.op == "apply":
            function, arguments = spine(pattern)
            if all(self._is_known(each, depth) for each in arguments):
                return self._abstracts(function, arguments, term, depth)
        elif pattern.op == "neg" and not term.loose:
            return self.fits(pattern.args[0], -term, depth)
        elif pattern.op in ("add", "sub"):
            left, right = pattern.args
            if self._is_known(right, depth):
                rest = _moved(term, self._filled(right, depth), pattern.op)
                return self.fits(left, rest, depth)
            if pattern.op == "add" and self._is_known(left, depth):
                return self.fits(right, _moved(term, self._filled(left, depth), "add"), depth)
        return None


def _moved(total: Term, part: Term, op: str) -> Term:
    """The x for which `x op part` is the total."""
    if total.op == part.op == "number":
        return number(total.data - part.data if op == "add" else total.data + part.data, total.sort)
    return total - part if op == "add" else total + part


def _spellings(pattern: Term, term: Term) -> Iterator[Term]:
    if pattern.op == "mul" and term.op == "pow" and term.data > 1:
        base = term.args[0]
        yield (base if term.data == 2 else base ** (term.data - 1)) * base
    yield term
    if term.op in ("add", "mul"):
        yield Term(term.op, term.args[::-1])


def _as_integer(term: Term) -> Term | None:
    if term.op == "real":
        return term.args[0]
    if term.op == "number":
        return number(term.data.numerator) if term.data.denominator == 1 else None
    if term.op in ARITHMETIC:
        parts = [part for arg in term.args if (part := _as_integer(arg)) is not None]
        return Term(term.op, tuple(parts), term.data) if len(parts) == len(term.args) else None
    return None
