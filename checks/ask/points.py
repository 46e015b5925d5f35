"""The values at which a statement is tried: all small ones in order, and a seeded sample."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

from pacproof.checks.ask.evaluate import magnitude, value
from pacproof.checks.ask.question import Kind, Question
from pacproof.checks.ask.tree import COMPARISONS, Node
from pacproof.checks.errors import Undecided, Undefined
from pacproof.checks.exact import reals
from pacproof.checks.exact.numbers import Rational, format_exact, simplest
from pacproof.checks.exact.reals import Number, Real

Point = Mapping[str, Number]

# Where `--up-to` meets a real variable, the largest numerator and denominator.
LARGEST_FRACTION = 6
_SIGNS = {"add": " + ", "sub": " - ", "mul": "*", "div": "/"}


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


def spell(number: Number, *, nested: bool = False) -> str:
    """An exact value, in the syntax of statements."""
    if not isinstance(number, Real):
        text = format_exact(number)
        return f"({text})" if nested and not text.isdecimal() else text
    if number.operation == "pi":
        return "pi"
    match number:
        case Real(operation="exp", operands=(Real(operation="mul", operands=(inner, exponent)),)):
            if isinstance(inner, Real) and inner.operation == "log":
                base = spell(inner.operands[0], nested=True)
                text = f"{base}^{spell(exponent, nested=True)}"
                return f"({text})" if nested else text
    if number.operation not in (*_SIGNS, "neg"):
        return f"{number.operation}({spell(number.operands[0])})"
    is_sum = number.operation in ("add", "sub")
    parts = [
        spell(operand, nested=not is_sum or isinstance(operand, Real) or operand < 0)
        for operand in number.operands
    ]
    text = f"-{parts[0]}" if number.operation == "neg" else _SIGNS[number.operation].join(parts)
    return f"({text})" if nested else text


class Sampler:
    """Points of many magnitudes, and at or next to the limits that the statement sets."""

    def __init__(self, question: Question) -> None:
        self._variables = question.variables
        self._random = Random(0)
        self._limits: dict[str, list[tuple[Node, bool]]] = {name: [] for name in self._variables}
        for formula in (*question.hypotheses, question.conclusion):
            for node in formula.walk():
                for side, other in (node.args, node.args[::-1]) if node.op in COMPARISONS else ():
                    if side.op == "name" and side.name not in other.names():
                        is_fixed = node.op == "eq" and formula is not question.conclusion
                        self._limits[side.name].append((other, is_fixed))
        formulas = (*question.hypotheses, question.conclusion)
        nodes = [node for formula in formulas for node in formula.walk()]
        literals = [node.value for node in nodes if node.op == "number" and 0 < node.value < 700]
        # Where an exponential or a logarithm meets a number of the statement.
        inverses = {"exp": reals.log, "log": reals.exp}
        used = sorted({node.op for node in nodes} & inverses.keys())
        self._crossings = [inverses[op](each) for op in used for each in literals]
        # A variable comes after those that its limits mention, as far as that is possible.
        self._order = sorted(
            self._variables,
            key=lambda name: max((n.size for n, _ in self._limits[name] if n.names()), default=0),
        )

    def point(self) -> Point:
        found: dict[str, Number] = {}
        for name in self._order:
            kind = self._variables[name]
            try:
                number = self._near_limits(name, found)
            except (Undefined, Undecided):
                number = None
            number = self._anywhere(kind) if number is None else number
            found[name] = magnitude(number) if kind == "nat" else number
        return {name: found[name] for name in self._variables}

    def _near_limits(self, name: str, found: Point) -> Number | None:
        pick, is_real = self._random.choice, self._variables[name] == "real"
        limits = [limit for limit in self._limits[name] if limit[0].names() <= found.keys()]
        fixed = [node for node, is_fixed in limits if is_fixed]
        if self._crossings and not fixed and self._random.random() < 0.1:
            number = pick(self._crossings) * pick((1, 1, -1)) + pick((0, 0, 1))
            return number if is_real else reals.ceil(number)
        if not limits or (not fixed and self._random.random() < 0.15):
            return None
        number = value(pick(fixed or [node for node, _ in limits]), found, terms=1_000)
        if not fixed and (len(limits) == 1 or pick((True, False))):
            number += pick((0, 1, 1, -1)) * magnitude(self._anywhere(self._variables[name]))
        elif not fixed:
            share = Fraction(self._random.randrange(1, 100), 100) ** pick((1, 1, 4))
            number += share * (value(pick(limits)[0], found, terms=1_000) - number)
        if not is_real:
            return pick((reals.floor, reals.ceil))(number)
        return simplest(number) if isinstance(number, Fraction) else number

    def _anywhere(self, kind: Kind) -> Rational:
        pick = self._random.choice
        scale = 10 ** pick((0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3, 6, 9, 15, 40))
        number = Fraction(self._random.randrange(1, 10 if kind != "real" else 100) * scale)
        if kind == "real":
            number = number / 20 if pick((True, False)) else number / (100 * scale * scale)
        else:
            number += self._random.randrange(-1, min(scale, 100))
        return simplest(number * pick((1, 1, -1)))
