"""A seeded sample of the points at which a statement is tried."""

from fractions import Fraction
from functools import partial
from itertools import permutations
from random import Random

from pacproof.checks.ask.points import Point, limited_evaluator, magnitude, value_at
from pacproof.checks.ask.question import Kind, Question, sides
from pacproof.checks.errors import Undecided, Undefined
from pacproof.checks.exact import reals
from pacproof.checks.exact.numbers import Rational, simplest
from pacproof.checks.exact.reals import Number
from pacproof.checks.logic.coercion import lift
from pacproof.checks.logic.sorts import REAL
from pacproof.checks.logic.substitution import subterms
from pacproof.checks.logic.terms import Term


class Sampler:
    """Points of many magnitudes, and at or next to the limits that the statement sets."""

    def __init__(self, question: Question) -> None:
        self._question, self._variables = question, question.kinds
        self._random, self._evaluator = Random(0), limited_evaluator(1_000)
        self._limits: dict[str, list[tuple[Term, bool]]] = {name: [] for name in self._variables}
        parts, assumed = list(subterms(question.body)), set(subterms(*question.hypotheses))
        names = {lift(each, REAL): name for name, each in question.variables.items()}
        for part in (part for part in parts if part.op != "not"):
            is_fixed = part.op == "eq" and part in assumed and ~part not in assumed
            for side, other in permutations(sides(part), 2):
                if (name := names.get(lift(side, REAL))) and not side.free <= other.free:
                    self._limits[name].append((other, is_fixed))
        literals = {part.data for part in parts if part.op == "number" and 0 < part.data < 700}
        # Where an exponential or a logarithm meets a number of the statement.
        inverses = {"exp": reals.log, "log": reals.exp, "log_to_base": reals.exp}
        used = sorted({part.data.name for part in parts if part.op == "call"} & inverses.keys())
        self._crossings = [inverses[op](simplest(n)) for op in used for n in sorted(literals)]
        # A variable comes after those that its limits mention, as far as that is possible.
        self._order = sorted(self._variables, key=self._longest_limit)

    def _longest_limit(self, name: str) -> int:
        limits = (limit for limit, _ in self._limits[name] if limit.free)
        return max((len(list(subterms(limit))) for limit in limits), default=0)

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
        value = partial(value_at, found, question=self._question, evaluator=self._evaluator)
        known = {self._question.variables[each].key for each in found}
        limits = [limit for limit in self._limits[name] if limit[0].free <= known]
        fixed = [limit for limit, is_fixed in limits if is_fixed]
        if self._crossings and not fixed and self._random.random() < 0.1:
            number = pick(self._crossings) * pick((1, 1, -1)) + pick((0, 0, 1))
            return number if is_real else reals.ceil(number)
        if not limits or (not fixed and self._random.random() < 0.15):
            return None
        number = value(pick(fixed or [limit for limit, _ in limits]))
        if not fixed and (len(limits) == 1 or pick((True, False))):
            number += pick((0, 1, 1, -1)) * magnitude(self._anywhere(self._variables[name]))
        elif not fixed:
            share = Fraction(self._random.randrange(1, 100), 100) ** pick((1, 1, 4))
            number += share * (value(pick(limits)[0]) - number)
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
