"""Linear programs that a scope can list, and the executable readings that recognise them.

Nothing else can be told to be convex, or optimal, by calling it finitely often.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations
from typing import Any

import pacproof as pp

Point = tuple[Fraction, ...]
# (a, b) says that a·x ≤ b.
Inequality = tuple[tuple[int | Fraction, ...], int | Fraction]
Z = pp.sort_variable("Z")


def _dot(one: Sequence[int | Fraction], other: Sequence[int | Fraction]) -> Fraction:
    return Fraction(sum(a * b for a, b in zip(one, other, strict=True)))


@dataclass(frozen=True)
class Cube:
    """The points of R^d whose coordinates lie from 0 to `side`."""

    d: int
    side: int

    def __call__(self, x: Point) -> bool:
        return len(x) == self.d and all(0 <= entry <= self.side for entry in x)

    def faces(self) -> Iterator[Inequality]:
        for axis in range(self.d):
            for sign, limit in (-1, 0), (1, self.side):
                yield tuple(sign * (at == axis) for at in range(self.d)), limit

    def __str__(self) -> str:
        return f"[0, {self.side}]^{self.d}"


@dataclass(frozen=True)
class LinearCost:
    prices: tuple[int, ...]

    def __call__(self, x: Point) -> Fraction:
        return _dot(self.prices, x) if len(x) == len(self.prices) else Fraction(0)

    def __str__(self) -> str:
        return f"the product with {self.prices}"


@dataclass(frozen=True)
class Inequalities:
    """The constraint z is the z-th inequality. A decision maps to the set of those it meets."""

    rows: tuple[Inequality, ...]

    def __call__(self, x: Point) -> Callable[[int], bool]:
        return lambda z: (
            len(self.rows[z][0]) == len(x) and _dot(self.rows[z][0], x) <= self.rows[z][1]
        )

    def __str__(self) -> str:
        return ", ".join(f"{a}·x ≤ {b}" for a, b in self.rows)


def _nearest_solution(equations: Sequence[Inequality], d: int) -> Point | None:
    """The solution nearest to the origin, by Gram and Schmidt, if the equations are independent."""
    point = [Fraction(0)] * d
    directions: list[list[Fraction]] = []
    for normal, value in equations:
        new = [Fraction(entry) for entry in normal]
        for old in directions:
            share = _dot(new, old) / _dot(old, old)
            new = [mine - share * theirs for mine, theirs in zip(new, old, strict=True)]
        if not any(new):
            return None
        directions.append(new)
        step = (value - _dot(normal, point)) / _dot(new, new)
        point = [entry + step * along for entry, along in zip(point, new, strict=True)]
    return tuple(point)


@cache
def _optimum(domain: Cube, cost: LinearCost, rows: frozenset[Inequality]) -> Point | None:
    # It is the point nearest to the origin in the plane of some face.
    every = [*domain.faces(), *rows]
    faces = (face for size in range(domain.d + 1) for face in combinations(every, size))
    points = (x for face in faces if (x := _nearest_solution(face, domain.d)) is not None)
    feasible = [x for x in points if all(_dot(a, x) <= b for a, b in every)]
    return min(feasible, key=lambda x: (cost(x), _dot(x, x)), default=None)


@dataclass(frozen=True)
class Solver:
    """The algorithm that solves a linear program exactly. It gives None if that is infeasible."""

    domain: Cube
    cost: LinearCost
    satisfies: Inequalities

    def __call__(self, sample: Sequence[int]) -> Point | None:
        return _optimum(self.domain, self.cost, frozenset(self.satisfies.rows[z] for z in sample))

    def __str__(self) -> str:
        return "the exact solver"


def _solver(d: int, *parts: Any) -> Solver:
    given: list[Any] = [pp.values.as_given(part) for part in parts]
    domain, cost, satisfies = given
    if (type(domain), type(cost), type(satisfies)) != (Cube, LinearCost, Inequalities):
        raise pp.Undecided(f"a scope must list its programs with the classes of {__name__}")
    if {domain.d, len(cost.prices), *(len(a) for a, _ in satisfies.rows)} != {d}:
        raise pp.Undecided(f"the program does not have {d} variables")
    return Solver(domain, cost, satisfies)


def is_convex_program(
    d: int, D: Any, cost: Any, satisfies: Any, *, context: pp.Context
) -> pp.Truth:
    solver, constraints = _solver(d, D, cost, satisfies), context.domain(Z).values
    if not context.is_finite(Z) or not set(constraints) <= set(range(len(solver.satisfies.rows))):
        raise pp.Undecided("the constraints must be the numbers of the program's inequalities")
    return solver(constraints) is not None


def solves(d: int, D: Any, cost: Any, satisfies: Any, s: Sequence[int], x: Point) -> bool:
    return _solver(d, D, cost, satisfies)(s) == x


def is_solver(
    d: int, D: Any, cost: Any, satisfies: Any, A: Any, *, context: pp.Context
) -> pp.Truth:
    if pp.values.as_given(A) != _solver(d, D, cost, satisfies):
        raise pp.Undecided(f"a scope must list its algorithm as a Solver of {__name__}")
    return is_convex_program(d, D, cost, satisfies, context=context)


def as_choices(solver: Solver) -> dict[str, Any]:
    """The arguments of `over` that name this program and its solver."""
    return {
        "carriers": {Z: range(len(solver.satisfies.rows)), pp.REAL: range(2)},
        "d": [solver.domain.d],
        "D": [solver.domain],
        "cost": [solver.cost],
        "satisfies": [solver.satisfies],
        "A": [solver],
    }


# The least x above the sampled levels.
LEVELS = Solver(Cube(1, 3), LinearCost((1,)), Inequalities(tuple(((-1,), -z) for z in range(1, 4))))
# The lowest point above some lines. Three of them pass through (2, 2), which is degenerate.
LINES = Solver(
    Cube(2, 4),
    LinearCost((0, 1)),
    Inequalities((((1, -1), 0), ((-1, -1), -4), ((-2, -1), -6))),
)
