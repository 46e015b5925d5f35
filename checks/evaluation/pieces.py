"""Functions of a real or a vector that are given by a formula: linear pieces and squares.

Their numbers may be exact, or arrays of floats, and their arguments may also be unknown.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.logic.sorts import REAL, Sort
from pacproof.checks.evaluation.values import Explicit, as_value, show

# A slope, which is a vector if the argument is, and the value at 0.
Line = tuple[Any, Any]


def select(condition: Any, then: Any, otherwise: Any) -> Any:
    if type(then) is tuple:
        return tuple(select(condition, *pair) for pair in zip(then, otherwise, strict=True))
    if hasattr(condition, "select"):
        return condition.select(then, otherwise)
    if getattr(condition, "ndim", 0):
        return condition.__array_namespace__().where(condition, then, otherwise)
    return then if condition else otherwise


def coordinates(value: Any) -> tuple[Any, ...]:
    return value if type(value) is tuple else (value,)


def _dot(left: Any, right: Any) -> Any:
    left, right = coordinates(left), coordinates(right)
    if len(left) != len(right):
        raise Undecided("a function is given for vectors of another length")
    return sum(a * b for a, b in zip(left, right, strict=True))


@dataclass(frozen=True, eq=False)
class Pieces(Explicit):
    """The largest of the `lines`, cut off by each of the `caps`, plus Σ `squares`ᵢ·xᵢ²."""

    lines: tuple[Line, ...]
    caps: tuple[Line, ...] = ()
    squares: Any = None

    def _active(self, x: Any, *, with_slope: bool) -> tuple[Any, ...]:
        def piece(line: Line) -> tuple[Any, ...]:
            return (_dot(line[0], x) + line[1], *[line[0]] * with_slope)

        found = piece(self.lines[0])
        for other in map(piece, self.lines[1:]):
            found = select(found[0] >= other[0], found, other)
        for other in map(piece, self.caps):
            found = select(found[0] <= other[0], found, other)
        return found

    def __call__(self, x: Any) -> Any:
        (value,) = self._active(x, with_slope=False)
        if self.squares is None:
            return value
        return value + _dot(self.squares, tuple(each * each for each in coordinates(x)))

    def slope_at(self, x: Any) -> Any:
        """At a kink, that of the first piece that meets there."""
        _, slope = self._active(x, with_slope=True)
        if self.squares is None:
            return slope
        parts = zip(coordinates(slope), coordinates(self.squares), coordinates(x), strict=True)
        found = tuple(a + 2 * q * each for a, q, each in parts)
        return found if type(x) is tuple else found[0]

    def mapped(self, change: Callable[[Any], Any]) -> Pieces:
        squares = None if self.squares is None else change(self.squares)
        return Pieces(change(self.lines), change(self.caps), squares)

    def checked(self, sort: Sort) -> Pieces:
        domain, result = sort.args
        if result is not REAL or domain.key not in ("Real", "Tuple(Real)") or not self.lines:
            raise InputError("linear pieces, one or more, give a real from a real or a vector")
        lines, caps = (
            tuple((as_value(domain, slope), as_value(REAL, at_zero)) for slope, at_zero in each)
            for each in (self.lines, self.caps)
        )
        return Pieces(lines, caps, None if self.squares is None else as_value(domain, self.squares))

    def slopes(self) -> Iterator[tuple[Any, ...]]:
        return (coordinates(slope) for slope, _ in (*self.lines, *self.caps))

    def curvatures(self) -> tuple[Any, ...]:
        return () if self.squares is None else coordinates(self.squares)

    def arguments(self) -> tuple[str, dict[str, Any]]:
        rest = {"caps": list(self.caps) or None, "squares": self.squares}
        given = {name: value for name, value in rest.items() if value is not None}
        return "piecewise", {"lines": list(self.lines), **given}

    def describe(self) -> str:
        text = _extreme("max", [_line(each) for each in self.lines])
        text = _extreme("min", [text, *map(_line, self.caps)])
        squares = self.curvatures()
        if type(self.squares) is not tuple:
            names = ["x²"] * len(squares)
        elif all(each == squares[0] for each in squares):
            squares, names = squares[:1], ["‖x‖²"]
        else:
            names = [f"x_{at + 1}²" for at in range(len(squares))]
        terms = [*zip(squares, names, strict=True), *[(1, text)] * (text != "0")]
        return f"x ↦ {_sum(terms)}".replace("+ -", "- ")


@dataclass(frozen=True, eq=False)
class Gradient(Explicit):
    of: Pieces

    def __call__(self, x: Any) -> Any:
        return self.of.slope_at(x)

    def mapped(self, change: Callable[[Any], Any]) -> Gradient:
        return Gradient(change(self.of))

    def checked(self, sort: Sort) -> Gradient:
        if sort.args[0] is not sort.args[1] or type(self.of) is not Pieces:
            raise InputError("a gradient is taken of `piecewise`, and has its argument's sort")
        return Gradient(self.of.checked(Sort("Fun", sort.args[0], REAL)))

    def arguments(self) -> tuple[str, dict[str, Any]]:
        return "gradient", {"of": self.of}

    def describe(self) -> str:
        return f"the gradient of {self.of.describe()}"


def piecewise(lines: Sequence[Line], caps: Sequence[Line] = (), squares: Any = None) -> Pieces:
    """x ↦ min(max(lines), *caps) + squares·x², where a line is a slope and a value at 0."""
    return Pieces(tuple(lines), tuple(caps), squares)


def gradient(of: Pieces) -> Gradient:
    return Gradient(of)


def _extreme(name: str, parts: list[str]) -> str:
    parts = list(dict.fromkeys(parts))
    return f"{name}({', '.join(parts)})" if parts[1:] else parts[0]


def _line(line: Line) -> str:
    slope, at_zero = line
    if type(slope) is not tuple:
        return _sum([(slope, "x"), (at_zero, "")])
    return _sum([*((a, f"x_{at + 1}") for at, a in enumerate(slope)), (at_zero, "")])


def _sum(terms: Sequence[tuple[Any, str]]) -> str:
    def written(factor: Any, name: str) -> str:
        if name and factor in (1, -1):
            return f"-{name}" if factor < 0 else name
        return f"{show(factor)}·{name}" if name else show(factor)

    parts = [written(factor, name) for factor, name in terms if factor != 0]
    return " + ".join(parts).replace("+ -", "- ") or "0"


# Exact readings. Where the form of a function does not settle the question, its definition must.


def _provided(function: Any, holds: Callable[[Pieces], bool], size: int = 1) -> Any:
    fits = type(function) is Pieces and all(len(slope) == size for slope in function.slopes())
    fits = fits and len(function.curvatures()) in (0, size)
    return True if fits and holds(function) else NotImplemented


def is_convex(function: Any, size: int = 1) -> Any:
    return _provided(function, lambda f: not f.caps and all(q >= 0 for q in f.curvatures()), size)


def is_concave(function: Any, size: int = 1) -> Any:
    return _provided(
        function, lambda f: not f.lines[1:] and all(q <= 0 for q in f.curvatures()), size
    )


def is_monotone(function: Any, sign: int) -> Any:
    return _provided(
        function, lambda f: not any(f.curvatures()) and all(sign * a >= 0 for (a,) in f.slopes())
    )


def is_lipschitz(function: Any, constant: Any, size: int = 1) -> Any:
    def holds(f: Pieces) -> bool:
        is_flat = constant >= 0 and not any(f.curvatures())
        return is_flat and all(_dot(a, a) <= constant * constant for a in f.slopes())

    return _provided(function, holds, size)
