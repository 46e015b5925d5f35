"""The small points at which a statement is tried, in order of size."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import count, product
from typing import Literal

from pacproof.checks.core.exact.numbers import Rational, simplest
from pacproof.checks.core.exact.reals import Number, Real
from pacproof.checks.core.logic.sorts import NAT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.core.logic.terms import number as literal
from pacproof.checks.refuter.problems import Problem

Kind = Literal["nat", "int", "real"]
Point = Mapping[str, Number]

# Where `--up-to` meets a real variable, the largest numerator and denominator.
LARGEST_FRACTION = 6


def magnitude(number: Number) -> Number:
    """`abs`, with the type that mypy does not infer for a union."""
    return abs(number) if isinstance(number, Real) else simplest(abs(Fraction(number)))


def size(number: Number) -> float:
    """The larger of the numerator and the denominator. Irrational numbers come last."""
    if isinstance(number, Real):
        return math.inf
    return max(abs(number.numerator), number.denominator) if number else 0


@cache
def values_of_size(kind: Kind, wanted: int) -> tuple[Rational, ...]:
    if wanted == 0 or kind == "nat":
        return (wanted,)
    coprime = [k for k in range(1, wanted) if math.gcd(k, wanted) == 1] if kind == "real" else []
    fractions = [Fraction(*pair) for k in coprime for pair in ((k, wanted), (wanted, k))]
    positive = list(dict.fromkeys([wanted, *map(simplest, fractions)]))
    return (*positive, *(-each for each in positive))


def values_up_to(kind: Kind, largest: int) -> list[Rational]:
    return [each for at in range(largest + 1) for each in values_of_size(kind, at)]


def shell(
    variables: Mapping[str, Kind], wanted: int, fractions: int | None = None
) -> Iterator[Point]:
    """The points whose largest value has this size. Reals stop at the size `fractions`."""

    def cap(kind: Kind) -> int:
        return wanted if kind != "real" or fractions is None else min(wanted, fractions)

    kinds = list(variables.values())
    if len(kinds) == 1:
        largest = values_of_size(kinds[0], wanted) if cap(kinds[0]) == wanted else ()
        yield from ({name: each} for name in variables for each in largest)
        return
    for at in reversed(range(len(kinds))):
        if cap(kinds[at]) == wanted:
            before = [values_up_to(kind, min(cap(kind), wanted - 1)) for kind in kinds[:at]]
            after = [values_up_to(kind, cap(kind)) for kind in kinds[at + 1 :]]
            for values in product(*before, values_of_size(kinds[at], wanted), *after):
                yield dict(zip(variables, values, strict=True))


def kinds_of(problem: Problem) -> dict[str, Kind]:
    """For a problem whose variables are all numbers."""
    assumed = {hypothesis.key for hypothesis in problem.hypotheses}

    def kind(each: Term) -> Kind:
        if each.sort is REAL:
            return "real"
        return "nat" if each.sort is NAT or (each >= literal(0)).key in assumed else "int"

    return {each.data: kind(each) for each in problem.variables}


def in_order(problem: Problem) -> Iterator[Point]:
    kinds = kinds_of(problem)
    yield from (point for wanted in count() for point in shell(kinds, wanted)) if kinds else [{}]


def count_up_to(variables: Mapping[str, Kind], largest: int) -> int:
    """How many points `--up-to` asks for."""
    fractions = len(values_up_to("real", min(largest, LARGEST_FRACTION)))
    counts = {"nat": largest + 1, "int": 2 * largest + 1, "real": fractions}
    return math.prod(counts[kind] for kind in variables.values())


def describe_range(
    variables: Mapping[str, Kind], largest: int, fractions: int | None = None
) -> str:
    height = largest if fractions is None else min(largest, fractions)
    ranges = {
        "nat": f"0 ≤ {{}} ≤ {largest}",
        "int": f"−{largest} ≤ {{}} ≤ {largest}",
        "real": f"{{}} among the fractions p/q with |p|, q ≤ {height}" if height else "{} = 0",
    }
    groups = {kind: [n for n in variables if variables[n] == kind] for kind in variables.values()}
    return "; ".join(ranges[kind].format(", ".join(names)) for kind, names in groups.items())
