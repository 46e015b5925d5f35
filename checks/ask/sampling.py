"""A seeded sample of the points at which a statement is tried."""

from fractions import Fraction
from random import Random

from pacproof.checks.ask.evaluate import magnitude, value
from pacproof.checks.ask.points import Point
from pacproof.checks.ask.question import Kind, Question
from pacproof.checks.errors import Undecided, Undefined
from pacproof.checks.exact import reals
from pacproof.checks.exact.numbers import Rational, simplest
from pacproof.checks.exact.reals import Number
from pacproof.checks.parsing.tree import COMPARISONS, Node


class Sampler:
    """Points of many magnitudes, and at or next to the limits that the statement sets."""

    def __init__(self, question: Question) -> None:
        self._variables = question.variables
        self._random = Random(0)
        self._limits: dict[str, list[tuple[Node, bool]]] = {name: [] for name in self._variables}
        formulas = (*question.hypotheses, question.conclusion)
        for formula in formulas:
            for node in formula.walk():
                for side, other in (node.args, node.args[::-1]) if node.op in COMPARISONS else ():
                    if side.op == "name" and side.name not in other.names():
                        is_fixed = node.op == "eq" and formula is not question.conclusion
                        self._limits[side.name].append((other, is_fixed))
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
