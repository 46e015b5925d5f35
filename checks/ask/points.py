"""The small points at which a statement is tried, in order of size."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any

from pacproof.checks.ask.question import Kind, Question
from pacproof.checks.errors import Undecided
from pacproof.checks.evaluation.arithmetic import exact
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.exact.numbers import Rational, simplest
from pacproof.checks.exact.reals import MAX_EXACT_BITS, Number, Real
from pacproof.checks.logic.terms import Term

Point = Mapping[str, Number]

# Where `--up-to` meets a real variable, the largest numerator and denominator.
LARGEST_FRACTION = 6


def limited_evaluator(most_terms: int, most_bits: int = MAX_EXACT_BITS) -> Evaluator:
    evaluator = Evaluator(arithmetic=exact(most_bits, most_terms))
    # A line calls only the library, whose tests compare each reading with its definition.
    evaluator.audit = None
    return evaluator


def value_at(point: Point, term: Term, question: Question, evaluator: Evaluator) -> Any:
    """The number or the truth value of a part of the question."""
    evaluator.values.update({question.variables[name].key: point[name] for name in point})
    evaluator.obstacle = ""
    found = evaluator.value(term)
    # An undecided part may be undefined, even where the other parts settle the whole.
    if evaluator.obstacle:
        raise Undecided(evaluator.obstacle)
    return found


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
