"""Small families of floats that meet the facts. They only say which goals are not worth a try."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Stack
from pacproof.checks.evaluation.rough import INDICES, LONGEST, Entries, Rough, Unreadable
from pacproof.checks.evaluation.truth import UNDECIDED

_SWEEPS = 8
_code = Rough().compile


def _holds(truth: Any) -> bool | None:
    return None if truth is None or truth is UNDECIDED else truth is not False


def _place(argument: Any) -> Hashable:
    if isinstance(argument, Entries):
        return tuple(map(_place, argument.listed()))
    if callable(argument):
        raise Unreadable
    return round(argument, 7)  # type: ignore[no-any-return]


class World:
    """A cell is a variable, or its value at some arguments. It is drawn when it is first read."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)
        self._size = (3, 2, 3, 4, 2, 1)[seed % 6]
        self._cells: dict[tuple[Hashable, ...], Any] = {}
        self._read: dict[tuple[Hashable, ...], None] = {}
        self._uses: dict[tuple[Hashable, ...], int] = {}
        # The values of the variables that a proof has introduced.
        self.fixed: dict[str, Any] = {}
        self.work = 0
        self._is_settled = False

    def variable(self, term: Term) -> Any:
        key = term.key
        return self.fixed[key] if key in self.fixed else self.unknown((key,), term.sort)

    def unknown(self, cell: tuple[Hashable, ...], sort: Sort) -> Any:
        if sort is REAL or sort is INT:
            self.work += 1
            self._read[cell] = None
            if cell not in self._cells:
                self._cells[cell] = self.drawn(sort)
            return self._cells[cell]
        if sort.name == "Fun":
            return partial(self._applied, cell, sort.args[1])
        if sort.name != "Tuple":
            raise Unreadable
        return Entries(
            partial(self.unknown, (*cell, "length"), INT),
            lambda at: self.unknown((*cell, at), sort.args[0]),
        )

    def _applied(self, cell: tuple[Hashable, ...], sort: Sort, argument: Any) -> Any:
        if self._is_settled and type(argument) is int and argument not in INDICES:
            raise OverflowError
        return self.unknown((*cell, _place(argument)), sort)

    def drawn(self, sort: Sort) -> Any:
        if sort is INT:
            return self._size
        size = self._random.uniform(0.05, 1) * self._random.choice((0.2, 1, 1, 1, 3))
        return -size if self._random.random() < 0.25 else size

    def value(self, term: Term) -> Any:
        """None where it has none. What is too close to tell holds."""
        value = _tried(partial(_code(term), (self,)))
        return _holds(value) if term.sort is BOOL else value

    def settle(self, facts: Sequence[Term]) -> bool:
        """Changes one cell for each comparison that fails, until all hold."""
        for sweep in range(_SWEEPS):
            is_settled = True
            for fact in facts:
                for op, gap in self._demands(fact, (self,)):
                    self._read = {}
                    if not _meets(op, _tried(gap)):
                        is_settled = False
                        self._mend(op, gap, is_late=2 * sweep >= _SWEEPS)
                    for cell in self._read:
                        self._uses[cell] = self._uses.get(cell, 0) + 1
            if is_settled:
                self._is_settled = True
                return True
        return False

    def _demands(self, fact: Term, stack: Stack) -> Iterator[tuple[str, Callable[[], float]]]:
        """Each says how a number must compare with 0."""
        op, args = fact.op, fact.args
        if op == "and":
            for part in args:
                yield from self._demands(part, stack)
        elif op == "forall" and fact.data is INT:
            for at in INDICES:
                yield from self._demands(args[0], (*stack, at))
        elif op == "implies":
            if _holds(_tried(partial(_code(args[0]), stack))):
                yield from self._demands(args[1], stack)
        elif op in ("le", "lt", "eq") and args[0].sort is not BOOL:
            low, high = (partial(_code(side), stack) for side in args)
            if args[0].sort in (INT, REAL):
                yield op, lambda: high() - low()
            elif args[0].sort.name == "Tuple" and args[0].sort.args[0] is REAL:
                yield op, lambda: high().length() - low().length()
                for at in range(min(low().length(), LONGEST)):
                    yield op, partial(lambda at: high()(at) - low()(at), at)
            else:
                raise Unreadable
        else:
            yield "lt", lambda: float(_holds(_code(fact)(stack)) or 0)

    def _mend(self, op: str, gap: Callable[[], float], *, is_late: bool) -> None:
        """The cells that the fewest other comparisons have read are changed first."""
        read, random = list(self._read), self._random
        reals = [cell for cell in read if type(self._cells[cell]) is float]
        if is_late and len(reals) < len(read) and all(len(cell) == 1 for cell in self._cells):
            # All counts start equal, which a fact such as m ≤ n·p may not allow.
            read, reals = [cell for cell in read if cell not in reals], []
        before = _tried(gap)
        slack = 0 if op == "eq" else min(abs(before or 1), 1) * random.choice((0.02, 0.2, 0.7))
        order = sorted(
            reals or read, key=lambda c: (1 + self._uses.get(c, 0)) * random.uniform(1, 2)
        )
        for cell in order[:6]:
            old = self._cells[cell]
            if type(old) is int:
                values: Iterator[Any] = (old + step for step in (1, -1, 2, -2, 3, -3, 5))
            else:
                values = _secants(old, before, slack, partial(_tried, gap))
            for self._cells[cell] in values:
                if _meets(op, _tried(gap)):
                    return
            self._cells[cell] = old
        for cell in reals[:] if before is None else order[:2] if reals else ():
            self._cells[cell] = abs(self.drawn(REAL))


def _secants(x: float, y: float | None, aim: float, at: Callable[[], Any]) -> Iterator[float]:
    """Values that bring a gap nearer its aim. `at` gives the gap at the latest one."""
    following = abs(x) + 0.1 if y is None else x * 0.9
    for _ in range(9):
        yield following
        if y is None or (value := at()) is None or value == y:
            return
        x, y, following = (
            following,
            value,
            following + (aim - value) * (following - x) / (value - y),
        )
        if not abs(following) < 1e3:
            return


def _tried(work: Callable[[], Any]) -> Any:
    with suppress(ArithmeticError, ValueError, Undecided):
        return work()
    return None


def _meets(op: str, gap: float | None) -> bool:
    return gap is not None and (abs(gap) < 1e-11 if op == "eq" else gap >= 1e-3 * (op == "lt"))
