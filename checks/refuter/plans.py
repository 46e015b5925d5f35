"""Decides which variable each hypothesis is solved for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import BOOL, REAL, Sort, function_sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Reading, Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.approximate import alike
from pacproof.checks.evaluation.pieces import Gradient, Pieces
from pacproof.checks.refuter.edges import (
    VECTOR,
    Atom,
    Constraint,
    Edge,
    Property,
    atoms_of,
    built_in,
    entries_in,
    head_of,
    indices_of,
    solutions,
)
from pacproof.checks.refuter.problems import Problem

_ORDERS_TRIED = 6
_KEEPS_DEFINITIONS = 0.9

_POINT = Sort("V")
_f, _x = variable("f", function_sort(_POINT, REAL)), variable("x", _POINT)
_SLOPE = Symbol(
    "slope", (_f, _x), _POINT, reading=Reading(run=Pieces.slope_at, floats=alike(Pieces.slope_at))
)
_GRADIENT = Symbol(
    "gradient",
    (_f,),
    function_sort(_POINT, _POINT),
    reading=Reading(run=lambda f: Gradient(f), floats=alike(Gradient)),
)


@dataclass
class Plan:
    problem: Problem
    order: list[Term]
    edges: dict[Term, list[Constraint]] = field(default_factory=dict)
    # For a function with discrete values: hypotheses about each of its values alone.
    choices: dict[Term, list[tuple[Atom, Term]]] = field(default_factory=dict)

    def add(self, constraint: Constraint) -> None:
        self.edges.setdefault(head_of(constraint.unknown), []).append(constraint)

    def is_an_algebra(self, each: Term) -> bool:
        """Whether it is a set of sets that a notion of chance is said of."""
        is_of_sets = each.sort.args[1:] == (BOOL,) and each.sort.args[0].args[1:] == (BOOL,)
        calls = (atom.formula for formula in self.problem.hypotheses for atom in atoms_of(formula))
        return is_of_sets and any(built_in(c) and any(a is each for a in c.args) for c in calls)

    def is_differentiated(self, function: Term | None) -> bool:
        """A map from vectors to vectors is itself drafted as a gradient."""
        if function is not None and function.sort.args == (VECTOR, VECTOR):
            return True
        values = (e.start for each in self.edges.values() for e in each if isinstance(e, Edge))
        return any(each.data is _GRADIENT and each.args[0] is function for each in values)

    def needs_a_formula(self, each: Term) -> bool:
        """Whether a hypothesis compares the function at all reals, which no table would meet."""
        return any(
            any(name.sort is REAL for _, name in atom.binders)
            and not any(isinstance(way, Edge) and way.is_uniform for way in ways)
            for formula in self.problem.hypotheses
            for atom, ways, _ in solutions(formula, each)
        )


def plan(
    problem: Problem, wanted: Sequence[Term], rank: Callable[[Term], int], random: Random
) -> Plan:
    """An order of the variables in which many of the wanted formulas can be solved for the last.

    Variables of a lower rank come first.
    """
    definitions = _definitions(problem)
    if definitions and random.random() > _KEEPS_DEFINITIONS:
        definitions = [each for each in definitions if isinstance(each, Property)]
    taken = {id(each.atom) for each in definitions}
    plans = []
    for _ in range(random.choice((1, _ORDERS_TRIED, _ORDERS_TRIED))):
        order = sorted(problem.variables, key=lambda each: (rank(each), random.random()))
        found, known, score = Plan(problem, order), set(), 0
        for definition in definitions:
            found.add(definition)
        for each in order:
            known.add(each.key)
            for atom, ways, call in (s for formula in wanted for s in solutions(formula, each)):
                if id(atom) in taken or not atom.free <= known:
                    continue
                if ways:
                    found.add(random.choice(ways) if ways[1:] else ways[0])
                    score += 3 if atom.formula.op == "eq" else 1
                elif call is not None:
                    found.choices.setdefault(each, []).append((atom, call))
                    score += 3
        plans.append((score, found))
    return max(plans, key=lambda scored: scored[0])[1]


@cache
def _definitions(problem: Problem) -> list[Constraint]:
    """The hypotheses that say what a variable is, wherever that comes in the order."""
    found: dict[int, Constraint] = {}
    for formula in problem.hypotheses:
        for each in problem.variables:
            for atom, ways, _ in solutions(formula, each):
                if ways and _defines(ways[0]):
                    found.setdefault(id(atom), ways[0])
    tangents = (
        edge
        for formula in problem.hypotheses
        for atom in atoms_of(formula)
        for edge in _tangents(atom, problem.variables)
    )
    return [*found.values(), *tangents]


def _defines(constraint: Constraint) -> bool:
    if not isinstance(constraint, Edge):
        return isinstance(constraint, Property)
    if constraint.unknown.op == "length":
        return constraint.op == "eq" and constraint.unknown.args[0].sort is VECTOR
    indices = indices_of(constraint.unknown)
    if constraint.is_recursive:
        return bool(constraint.atom.binders)
    is_alone = constraint.op == "eq" and not constraint.steps and constraint.sign > 0
    is_placed = bool(constraint.atom.binders) or all(index.op == "number" for index in indices)
    return is_alone and is_placed and (bool(indices) or constraint.unknown.sort is VECTOR)


def _tangents(atom: Atom, variables: Sequence[Term]) -> Iterator[Edge]:
    """Where f(y) is compared with f(p) + ⟨g, y − p⟩ for every y, g is the slope of f at p."""
    parts = [part for part in subterms(atom.formula) if not part.loose]
    products = [p for p in parts if p.sort is REAL and p.op in ("mul", "call") and p.args[1:]]
    for _, y in (each for each in atom.binders if each[1].sort in (REAL, VECTOR)):
        functions = [
            p.args[0] for p in parts if p.op == "apply" and p.args[1] is y and p.sort is REAL
        ]
        for g, step in (pair for p in products for pair in (p.args[-2:], p.args[:-3:-1])):
            ends = [end for end in step.args[-2:] if end is not y]
            if step.op not in ("sub", "call") or len(ends) != 1 or y.key in g.free:
                continue
            (point,) = ends
            for f in functions if g.sort is point.sort is y.sort else ():
                if any(part is f(point) for part in parts):
                    is_whole = g.op == "apply" and g.args[1] is point
                    unknown, value = (
                        (g.args[0], _GRADIENT(f)) if is_whole else (g, _SLOPE(f, point))
                    )
                    yield from _equation(atom, unknown, value, variables)


def _equation(atom: Atom, unknown: Term, value: Term, variables: Sequence[Term]) -> Iterator[Edge]:
    binders = tuple(each for each in atom.binders if each[1].key in unknown.free)
    dropped = {name.key for _, name in atom.binders} - unknown.free
    own = Atom(atom.formula, binders, tuple(g for g in atom.guards if dropped.isdisjoint(g.free)))
    head = head_of(unknown)
    is_solvable = any(head is each for each in variables) and dropped.isdisjoint(value.free)
    if is_solvable and any(entry is unknown for entry in entries_in(unknown, head, own)):
        yield Edge(own, unknown, "eq", value, (), 1)
