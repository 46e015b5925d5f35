"""Facts that start with ∀: their instances at a problem's terms, and the equations among them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import islice, product

from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure import steps
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import poly_of
from pacproof.checks.prover.auto.structure.laws import instance
from pacproof.checks.prover.auto.structure.parts import (
    arguments_in,
    closed_parts,
    is_aggregate,
    unwound,
)
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    detached,
    parts_of,
    specialized,
    symmetric,
)

Slot = tuple[str, int]

_MOST_INSTANCES = 30
_MOST_VALUES = 5


class Universal:
    """One conjunct under a run of ∀s and guards, with a stand-in for each variable."""

    def __init__(self, step: Step) -> None:
        self.step = step
        self.variables: list[Term] = []
        self.guards: list[Term] = []
        formula = step.statement
        while formula.op in ("forall", "implies"):
            if formula.op == "forall":
                self.variables.append(Term("var", (), f"any{len(self.variables)}_", formula.data))
                formula = open_binder(formula, self.variables[-1])
            else:
                self.guards.append(formula.args[0])
                formula = formula.args[1]
        self.body = formula
        # For each variable, the places where it is an argument, and the argument there.
        self.slots = [
            [
                (slot, arg)
                for slot, arg in arguments_in(formula)
                if _is_solvable(arg, variable, self)
            ]
            for variable in self.variables
        ]

    def values(
        self, arguments: Mapping[Slot, Sequence[Term]], others: Sequence[Term]
    ) -> Iterator[tuple[Term, ...]]:
        """Those that put an argument of the problem in a place of the fact, the nearest first."""
        choices = []
        for variable, slots in zip(self.variables, self.slots, strict=True):
            ranked = [
                (rank, solved(own, variable, value))
                for slot, own in slots
                for rank, value in enumerate(arguments.get(slot, ()))
            ]
            found = [value for _, value in sorted(ranked, key=lambda each: each[0])]
            if slots and not found and variable.sort is not INT:
                # The goal may speak of a gradient alone, and not of its function.
                beside = (
                    v for own in self.slots for slot, _ in own for v in arguments.get(slot, ())
                )
                found = [each for each in beside if each.sort is variable.sort]
            if not slots:
                found = [each for each in others if each.sort is variable.sort]
            choices.append(list({each.key: each for each in found}.values())[:_MOST_VALUES])
        ranks = sorted(product(*(range(len(each)) for each in choices)), key=sum)
        found_values = (tuple(c[at] for c, at in zip(choices, each, strict=True)) for each in ranks)
        return islice(filter(self._are_apart, found_values), _MOST_INSTANCES)

    def _are_apart(self, values: tuple[Term, ...]) -> bool:
        """A fact on three points of one function says nothing when two of them are the same."""
        places = {tuple(slot for slot, _ in slots) for slots in self.slots}
        return len(values) < 3 or len(places) > 1 or len({v.key for v in values}) == len(values)


def _is_solvable(argument: Term, variable: Term, fact: Universal) -> bool:
    if argument.sort is not INT or variable.sort is not INT:
        return argument.same(variable)
    slope, rest = poly_of(argument).divided((variable.key,))
    is_alone = all(each.key not in rest.term(INT).free for each in fact.variables)
    return slope.constant in (1, -1) and is_alone


def solved(argument: Term, variable: Term, value: Term) -> Term:
    """The value of the variable at which the argument has this value."""
    if argument.same(variable):
        return value
    slope, rest = poly_of(argument).divided((variable.key,))
    return (poly_of(value) - rest).scaled(slope.offset).term(INT)


@cache
def _conjuncts(step: Step) -> tuple[Step, ...]:
    """∀x. g ⇒ a ∧ b, as ∀x. g ⇒ a and ∀x. g ⇒ b."""

    def split(step: Step, depth: int) -> list[Step]:
        formula = step.statement
        if formula.op == "forall":
            point = Term("var", (), f"each{depth}_", formula.data)
            inner = split(specialized(step, point), depth + 1)
            return [steps.generalized(point, part) for part in inner] if inner[1:] else [step]
        if formula.op == "implies":
            inner = split(detached(step, steps.assumed(formula.args[0])), depth)
            return [steps.discharged(formula.args[0], p) for p in inner] if inner[1:] else [step]
        if formula.op == "and":
            return [each for part in parts_of(step) for each in split(part, depth)]
        return [step]

    return tuple(split(step, 0))


@cache
def universals_of(step: Step) -> tuple[Universal, ...]:
    formula = step.statement
    while formula.op == "implies":
        formula = formula.args[1]
    return tuple(map(Universal, _conjuncts(step))) if formula.op == "forall" else ()


class Equation:
    """A fact that gives a variable, an entry of a family or a sum by other terms."""

    def __init__(self, fact: Universal, side: int) -> None:
        self.fact, self._side = fact, side
        self.left, self.right = fact.body.args[side], fact.body.args[1 - side]
        self.head, self.arguments = _unwound(self.left)
        others = (_unwound(part) for part in closed_parts(self.right))
        self._recalls = [args for head, args in others if head.same(self.head)]

    @property
    def is_recursive(self) -> bool:
        return self.head.key in self.right.free

    @property
    def is_usable(self) -> bool:
        if is_aggregate(self.left):
            is_plain = not any(map(is_aggregate, closed_parts(self.right)))
            return is_plain and not self.fact.variables and self.right.op != "apply"
        if self.head.op != "var" or any(self.head.same(each) for each in self.fact.variables):
            return False
        if self.left.op == "var":
            return self.left.sort is not INT and not (self.is_recursive or self.fact.variables)
        places = [self._place_of(each) for each in self.fact.variables]
        if None in places or len(set(places)) < len(places):
            return False
        general = frozenset().union(*(each.free for each in self.fact.variables))
        fixed = (arg for at, arg in enumerate(self.arguments) if at not in places)
        return all(general.isdisjoint(arg.free) for arg in fixed) and self._descends

    @property
    def _descends(self) -> bool:
        if not self.is_recursive:
            return True
        if not self.arguments or self.arguments[0].sort is not INT or self.left.op == "length":
            return False
        earlier = [arg for slot, arg in arguments_in(self.right) if slot == (self.head.key, 1)]
        drops = [poly_of(self.arguments[0] - each).constant for each in earlier]
        is_whole = sum(len(args) == 1 for args in self._recalls) >= len(earlier)
        return bool(drops) and is_whole and all(drop is not None and drop > 0 for drop in drops)

    def _place_of(self, variable: Term) -> int | None:
        places = enumerate(self.arguments)
        return next((at for at, arg in places if _is_solvable(arg, variable, self.fact)), None)

    def applied(self, context: Context, term: Term) -> Step | None:
        """For a term in normal form: it, or a term with that form, on the left."""
        if is_aggregate(self.left):
            return None
        head, arguments = _unwound(term)
        if (
            term.op != self.left.op
            or not head.same(self.head)
            or len(arguments) != len(self.arguments)
        ):
            return None
        values, places = [], []
        for variable in self.fact.variables:
            places.append(at := self._place_of(variable) or 0)
            values.append(solved(self.arguments[at], variable, arguments[at]))
        pairs = list(zip(self.arguments, arguments, strict=True))
        fixed = [pair for at, pair in enumerate(pairs) if at not in places]
        if not all(context.normal(a).same(b) for a, b in fixed):
            return None
        if self.is_recursive and 0 in places:
            own, index = map(poly_of, pairs[0])
            if index.offset < max(own.offset, Fraction(1)) and index.constant is None:
                return None
        step = instance(self.fact.step, values, context.check)
        return symmetric(step) if step and self._side else step


def _unwound(term: Term) -> tuple[Term, list[Term]]:
    return unwound(term.args[0] if term.op == "length" else term)


@cache
def equations_of(step: Step) -> tuple[Equation, ...]:
    found = []
    for fact in universals_of(step) or ([Universal(step)] if step.statement.op == "eq" else []):
        if fact.body.op == "eq" and fact.body.args[0].sort.name not in ("Bool", "Fun"):
            options = (Equation(fact, side) for side in (0, 1))
            found += list(islice((each for each in options if each.is_usable), 1))
    return tuple(found)


def equations_in(context: Context) -> list[Equation]:
    def gathered() -> list[Equation]:
        outer = equations_in(context.parent) if context.parent else []
        return [*outer, *(each for fact in context.own for each in equations_of(fact))]

    return context.once("equations", gathered, [])
