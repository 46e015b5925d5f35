"""One goal that logic alone cannot take apart, and the ways to attack it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, function_sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, is_explicit, symbols_in
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover.algebra import is_structure
from pacproof.checks.prover.auto import backward, equalities, symbols
from pacproof.checks.prover.auto.cores import as_hint, by_solver
from pacproof.checks.prover.auto.direct import by_hints
from pacproof.checks.prover.auto.functionals import Linearity
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.instances import Instances
from pacproof.checks.prover.auto.method import Method
from pacproof.checks.prover.auto.sequents import Facts, unfolded
from pacproof.checks.prover.auto.witnesses import by_witness
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.premises import openings
from pacproof.checks.prover.schemas import Schema

if TYPE_CHECKING:
    from pacproof.checks.prover.auto.prover import Prover

# Its name, the most steps that it may use, and the attempt itself.
Attack = tuple[Hashable, int, Callable[[], Theorem]]

_SHORT, _MEDIUM, _LONG = 300_000, 900_000, 3_000_000
# For one call of the solver.
_GLANCE, _LOOK, _STARE = 30_000, 120_000, 400_000
_SECOND = 4_000_000
_CURVE = function_sort(REAL, REAL)
_MOST_DISCHARGED = 10
_MOST_EXPANDED = 6


class Problem:
    def __init__(self, prover: Prover, goal: Term, facts: Facts) -> None:
        self._prover, self._resources = prover, prover.resources
        self._goal, self._facts = goal, facts
        self._stated = [fact.statement for fact in facts]
        self._formulas = [goal, *self._stated]
        self._resources.consult(self._formulas)

    def plan(self, level: int, openings: int) -> Iterator[Attack]:
        is_numeric = self._resources.is_numeric(*self._formulas)
        return self._for_numbers(level) if is_numeric else self._in_general(level, openings)

    def _for_numbers(self, level: int) -> Iterator[Attack]:
        """The library is imported only once its rules have failed."""
        if any(formula.op in ("forall", "exists") for formula in self._formulas):
            yield "glance", _SHORT, partial(self._by_solver, _GLANCE)
        yield ("rounds", 1), _LONG, partial(self.by_arithmetic, 1)
        if level >= 1:
            if self._resources.near:
                yield "near", _SHORT, partial(self._by_arithmetic_with_lemmas, 1, 12, near=True)
            yield ("rounds", 2), _LONG, partial(self.by_arithmetic, 2)
            yield "recursion", _SHORT, partial(self._by_solver, _GLANCE, self._defined)
            yield "plain witness", _MEDIUM, partial(self._by_witness, 0)
            yield from self._methods()
        if level >= 2:
            yield "plain z3", _SECOND, self._by_plain_z3
            yield ("rounds", 4), 2 * _LONG, partial(self.by_arithmetic, 4)
        if level >= 3:
            yield "backward 1", _MEDIUM, partial(self._backward, 1)
            yield "lemmas", _MEDIUM, partial(self._by_solver, _LOOK, self._all_symbols, 45)
            yield "more arithmetic", _LONG, partial(self._by_arithmetic_with_lemmas, 2, 45)
            yield "witness", _LONG, partial(self._by_witness, 1)

    def _in_general(self, level: int, openings: int) -> Iterator[Attack]:
        if any(arg.op == "lambda" and arg.sort is _CURVE for arg in self._goal.args):
            yield from self._methods()
        yield "shape", _MEDIUM, self._by_shape
        # On the axioms of λs alone, the solver would build models until its steps ran out.
        is_quantified = any(part.op in ("forall", "exists") for part in subterms(*self._formulas))
        yield "glance", _SHORT, partial(self._by_solver, _GLANCE, mbqi=is_quantified)
        if level >= 1 and self._resources.is_numeric(self._goal) and self._goal is not FALSE:
            yield "numbers", _LONG, self._by_numbers
        if level == 0 and self._is_arithmetical:
            yield ("rounds", 1), _SHORT, partial(self.by_arithmetic, 1)
        if self._is_arithmetical and self._linearity.calls(self._goal):
            yield from self._linear_attacks(level)
        if level >= 1:
            # These two fail sooner than the solver does.
            yield "plain witness", _SHORT, partial(self._by_witness, 0)
            if self._resources.only is not None:
                yield "backward 0", _SHORT, partial(self._backward, 0)
            yield "opened", _SHORT, partial(self._by_solver, _LOOK, self._abbreviations)
            yield "backward 0", _SHORT, partial(self._backward, 0)
            yield "lemmas", _MEDIUM, partial(self._by_solver, _LOOK, (), 25)
            yield "opened lemmas", _MEDIUM, partial(self._by_solver, _LOOK, self._near_symbols, 30)
            yield "bound", 2 * _MEDIUM, self._by_bound
            yield "arithmetic", _MEDIUM, partial(self._by_arithmetic_with_lemmas, 2, 20)
            yield from self._unfoldings(1, openings)
        if level >= 2:
            yield "witness", _LONG, partial(self._by_witness, 1)
            yield "all opened", _SHORT, partial(self._by_solver, _LOOK, self._all_symbols)
            many = partial(self._by_solver, _STARE, self._abbreviations, 70, mbqi=False)
            yield "many lemmas", _MEDIUM, many
            yield "pointwise 1", _MEDIUM, partial(self._pointwise, 1)
            yield "backward 1", 2 * _MEDIUM, partial(self._backward, 1)
            yield "more arithmetic", _LONG, partial(self._by_arithmetic_with_lemmas, 2, 45)
            yield from self._unfoldings(2, openings)
        if level >= 3:
            yield "all lemmas", _MEDIUM, partial(self._by_solver, _STARE, self._all_symbols, 45)
        if level >= 3 and self._is_arithmetical:
            yield from self._methods()
            yield ("rounds", 4), _LONG, partial(self.by_arithmetic, 4)

    def _linear_attacks(self, level: int) -> list[Attack]:
        pointwise = "pointwise", _MEDIUM, partial(self._pointwise, 0)
        signs = "signs", _MEDIUM, partial(self._by_linearity, self._linearity.sign)
        expanded = "expanded", _MEDIUM, partial(self._by_linearity, self._linearity.expansion)
        if level == 0:
            return [pointwise, signs]
        if self._goal.op != "eq":
            return [pointwise, signs, expanded]
        # An equation about a centred function seldom holds at each point.
        is_centred = self._linearity.is_nested(self._goal)
        return [expanded, pointwise, signs] if is_centred else [pointwise, expanded, signs]

    def _methods(self) -> Iterator[Attack]:
        for name, method in self._resources.methods.items():
            yield method, 3 * _LONG, partial(self._by_method, name, method)

    def _by_method(self, name: str, method: Method) -> Theorem:
        self._prover.tried["calculus"] = None
        theorem = method(self._goal, self._facts, self._prover)
        if not self._resources.covers(theorem, self._facts):
            raise Rejected("the method needs lemmas that may not be used here")
        self._prover.method = name
        return theorem

    # Definitions.

    @cached_property
    def _defined(self) -> tuple[Symbol, ...]:
        return symbols.defined(self._formulas)

    @cached_property
    def _abbreviations(self) -> tuple[Symbol, ...]:
        basic = self._resources.basic_symbols
        found = symbols.abbreviations(self._formulas, basic)
        below = symbols.defined([symbol.body for symbol in found if symbol.body is not None])
        return (
            *found,
            *self._recursive,
            *(s for s in below if s.itself is not None and s not in basic),
        )

    @cached_property
    def _recursive(self) -> tuple[Symbol, ...]:
        return tuple(symbol for symbol in self._defined if symbol.itself is not None)

    @cached_property
    def _near_symbols(self) -> tuple[Symbol, ...]:
        basic = self._resources.basic_symbols
        return (*(symbol for symbol in self._defined if symbol not in basic), *self._recursive)

    @cached_property
    def _all_symbols(self) -> tuple[Symbol, ...]:
        return tuple(symbol for symbol in symbols_in(*self._formulas) if symbol.body is not None)

    def _unfoldings(self, level: int, openings: int) -> Iterator[Attack]:
        if not openings:
            return
        head = backward.head_of(self._goal)
        if head is not None and is_explicit(head):
            yield (
                ("head", level),
                level * 2 * _MEDIUM,
                partial(self._unfolded, (head,), level, openings - 1),
            )
        plain = tuple(
            symbol
            for symbol in self._abbreviations
            if symbol.itself is None and symbol.result_sort.name in ("Bool", "Int", "Real", "Fun")
        )
        if plain and plain != (head,) and openings > 1:
            yield ("all", level), level * 2 * _MEDIUM, partial(self._unfolded, plain, level, 0)

    def _unfolded(self, opened: tuple[Symbol, ...], level: int, openings: int) -> Theorem:
        return unfolded(
            self._goal, self._facts, opened, partial(self._prover.leaf, level, openings)
        )

    # The solver, with quantifiers.

    def _by_solver(
        self, steps: int, opened: Sequence[Symbol] = (), count: int = 0, **options: object
    ) -> Theorem:
        opened = (*opened, *self._resources.opening)
        hints = [as_hint(fact.theorem) for fact in openings(opened, self._formulas)]
        if count:
            found = self._instances(self._resources.lemmas, count, hints)
            hints += [*found, *self._discharged(found, backward.is_shape_condition)]
            if opened:
                said = [hint.formula for hint in found[: count // 3]]
                more = [s for s in symbols.defined(said) if s not in self._resources.basic_symbols]
                hints += [as_hint(fact.theorem) for fact in openings(more, said)]
        hints += equalities.extensional([*self._formulas, *(hint.formula for hint in hints)])
        return by_solver(self._goal, self._facts, hints, self._prover.guide, steps, **options)

    def _instances(
        self, schemas: Sequence[tuple[Schema, float]], count: int, known: Sequence[Hint]
    ) -> list[Hint]:
        instances = Instances(self._prover.effort)
        instances.add([self._goal], 0)
        instances.add(self._stated, 0.2)
        instances.add((hint.formula for hint in known), 0.4)
        found = instances.best(schemas, count if count < 40 else count // 2)
        if count >= 40:
            instances.add((hint.formula for hint in found), 0.9)
            found += instances.best(schemas, count - len(found))
        return found

    # Arithmetic.

    @cached_property
    def _is_arithmetical(self) -> bool:
        def compares(formula: Term) -> bool:
            if formula.op in ("le", "lt", "eq") and formula.args[0].sort is not BOOL:
                return formula.args[0].sort in (INT, REAL) or formula.args[0].sort.name == "Pair"
            return is_structure(formula) and any(map(compares, formula.args))

        return self._goal is FALSE or compares(self._goal)

    def by_arithmetic(self, rounds: int, more: Sequence[Hint] = ()) -> Theorem:
        more = [*more, *self._instances(self._own_schemas, 12, ())] if self._own_schemas else more
        more = [hint for hint in more if hint.formula.op != "forall"]
        pairs = equalities.componentwise([*self._formulas, *(hint.formula for hint in more)])
        return by_hints(
            self._goal,
            self._facts,
            [*more, *pairs],
            rulebook=self._resources.rulebook,
            guide=self._prover.guide,
            rounds=rounds,
            discharge=partial(self._discharge, backward.is_beyond_arithmetic),
        )

    def _by_plain_z3(self) -> Theorem:
        """For the arithmetic of integers, which the other attacks mostly treat as reals."""
        parts = list(subterms(*self._formulas))
        is_plain = not any(part.op == "call" or part.height for part in parts)
        if is_plain and any(part.sort is INT and part.op != "number" for part in parts):
            problem = [*self._stated, ~self._goal]
            if self._prover.guide.solve(problem, [("default", _SECOND)]) is False:
                return rules.solve(self._goal, self._facts)
        raise Rejected("z3 alone does not give the goal")

    def _by_numbers(self) -> Theorem:
        """Without the facts that are about other things."""
        facts = tuple(fact for fact in self._facts if self._resources.is_numeric(fact.statement))
        return self._prover.at_level(1, self._goal, facts)

    @cached_property
    def _own_schemas(self) -> list[tuple[Schema, float]]:
        return [(Schema(Fact(f)), 0.0) for f in self._facts if f.statement.op == "forall"]

    def _by_arithmetic_with_lemmas(self, rounds: int, count: int, *, near: bool = False) -> Theorem:
        if not self._is_arithmetical:
            raise Rejected("the goal is no comparison")
        hints = (
            []
            if near
            else [
                *self._linear_hints(self._linearity.expansion),
                *self._linear_hints(self._linearity.sign),
                *self._values(),
            ]
        )
        lemmas = self._resources.near if near else self._resources.lemmas
        found = self._instances([*lemmas, *self._own_schemas], count, hints)
        conditional = [as_hint(fact) for fact in self._facts if fact.statement.op == "implies"]
        ready = self._discharged([*conditional, *found], backward.is_beyond_arithmetic)
        return self.by_arithmetic(rounds, [*hints, *ready, *found])

    def _values(self) -> list[Hint]:
        """The defining equations of the calls that stand for numbers or for pairs."""
        opened = [s for s in self._abbreviations if s.result_sort.name in ("Int", "Real", "Pair")]
        return [as_hint(fact.theorem) for fact in openings(opened, self._formulas)]

    # Means and sums.

    @cached_property
    def _linearity(self) -> Linearity:
        return Linearity(self._resources.functionals, self._facts, self._side)

    def _pointwise(self, level: int) -> Theorem:
        side = partial(self._prover.at_level, level)
        return Linearity(self._resources.functionals, self._facts, side).pointwise(self._goal)

    def _by_linearity(self, derive: Callable[[Term], Theorem]) -> Theorem:
        hints = self._linear_hints(derive)
        if not hints:
            raise Rejected("linearity says nothing here")
        return self.by_arithmetic(0, hints)

    def _linear_hints(self, derive: Callable[[Term], Theorem]) -> list[Hint]:
        """About each mean or sum of the problem, and then about those that this brings in."""
        hints: list[Hint] = []
        calls = self._linearity.calls(*self._formulas)
        for call in islice(calls, _MOST_EXPANDED):
            with suppress(Rejected):
                hints.append(as_hint(derive(call)))
                known = {each.key for each in calls}
                calls += [c for c in self._linearity.calls(hints[-1].formula) if c.key not in known]
        return hints

    # Backwards, from the goal to what it needs.

    def _side(self, goal: Term, facts: Facts) -> Theorem:
        with self._prover.effort.share(1, _SHORT):
            return self._prover.at_level(0, goal, facts)

    def _discharge(self, is_wanted: Callable[[Term], bool], hint: Hint) -> Hint | None:
        return backward.discharged(hint, self._facts, is_wanted, self._side)

    def _discharged(self, hints: Sequence[Hint], is_wanted: Callable[[Term], bool]) -> list[Hint]:
        waiting = [hint for hint in hints if any(map(is_wanted, backward.conditions(hint.formula)))]
        ready = (self._discharge(is_wanted, hint) for hint in waiting[:_MOST_DISCHARGED])
        return [hint for hint in ready if hint is not None]

    def _by_shape(self) -> Theorem:
        side = partial(self._prover.at_level, 0)
        schemas = [*self._resources.closures, *(schema for schema, _ in self._own_schemas)]
        return backward.by_shape(self._goal, self._facts, schemas, side, self._prover.guide)

    def _backward(self, level: int) -> Theorem:
        schemas = [schema for schema, _ in (*self._own_schemas, *self._resources.lemmas)]
        side = partial(self._prover.at_level, level)
        return backward.by_conclusion(self._goal, self._facts, schemas, side, self._prover.guide)

    def _by_bound(self) -> Theorem:
        if self._goal.op not in ("le", "lt"):
            raise Rejected("the goal is no inequality")
        hints = self._instances([*self._resources.lemmas, *self._own_schemas], 20, ())
        return backward.by_bound(self._goal, self._facts, hints, self._side, self._bounded)

    def _bounded(self, goal: Term, facts: Facts) -> Theorem:
        return self._prover.at_level(int(self._resources.is_numeric(goal)), goal, facts)

    def _by_witness(self, level: int) -> Theorem:
        side = partial(self._prover.at_level, level)
        return by_witness(self._goal, self._facts, side, self._prover.effort)
