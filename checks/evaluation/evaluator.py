"""Evaluates a term. True and False are certain; anything less is a `Leaning`.

`Undefined` says that the term is certainly undefined, and `Undecided` that its value is out of
reach or unspecified.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from pacproof.checks.core.errors import InputError, Undecided, Undefined, Unspecified
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.arithmetic import EXACT, Arithmetic
from pacproof.checks.evaluation.bags import OrderMatters, positions_for
from pacproof.checks.evaluation.calls import Audit, Call, Stray
from pacproof.checks.evaluation.defaults import representatives
from pacproof.checks.evaluation.guards import span_of
from pacproof.checks.evaluation.truth import (
    BY_RANK,
    SEEMS_FALSE,
    SEEMS_TRUE,
    UNDECIDED,
    Leaning,
    Truth,
    certain,
    equivalence,
    rank,
)
from pacproof.checks.evaluation.universe import DEFAULT_CARRIER, Domain, Universe
from pacproof.checks.evaluation.values import (
    Closure,
    Family,
    FiniteSet,
    Source,
    Table,
    as_value,
    has_own_equality,
    plain,
)

# The values of the bound variables, innermost last.
Stack = tuple[Any, ...]
Code = Callable[[Stack], Any]

MOST_STEPS = 2_000_000
_STEPS_OF_A_CONDITION = 2_000
_CHECKED = (Closure, FiniteSet, Table, Family)


@dataclass
class Work:
    """What one evaluation has used and met."""

    most_steps: int
    # Then every call of a function is a step too.
    is_aside: bool = False
    steps: int = 0
    terms: int = 0
    # Whether two functions that `==` tells apart agreed wherever they were tried.
    has_lookalikes: bool = False
    has_unspecified: bool = False


class Evaluator:
    def __init__(
        self,
        universe: Universe | None = None,
        arithmetic: Arithmetic = EXACT,
        most_steps: int = MOST_STEPS,
    ) -> None:
        self.universe = universe or Universe()
        self.arithmetic = arithmetic
        # The values of the free variables, by key.
        self.values: dict[str, Any] = {}
        # Why the latest undecided part was undecided.
        self.obstacle = ""
        self.audit: Audit | None = Audit()
        # Whether what it is given is known to be defined.
        self.is_defined = False
        self.work = Work(most_steps)
        # The steps of all evaluations so far.
        self.spent = 0
        self._compiled: dict[tuple[Term, Symbol | None], Code] = {}
        self._calls: dict[tuple[Term, Symbol | None], Call] = {}

    def value(self, term: Term, stack: Stack = ()) -> Any:
        self.work.steps = self.work.terms = 0
        return self.compile(term)(stack)

    def truth(self, formula: Term, stack: Stack = ()) -> Truth:
        self.work.steps = self.work.terms = 0
        return self._all([(self.compile(formula), stack)])

    def candidates(self, binder: Term, stack: Stack, within: Symbol | None = None) -> Domain:
        """The values of a quantified variable that its guards do not rule out."""

        value = partial(self._limit, stack, within)
        span = span_of(binder, value)
        if self.work.is_aside and span.members is None:
            count = self.universe.count_of_tables(binder.data)
            if self.work.steps + count > self.work.most_steps:
                self.spend(count)  # Listing them would take longer than all the steps allowed.
        domain = self.universe.within(binder.data, span)
        enough = None if domain.is_complete else representatives(binder, value, self.universe)
        return domain if enough is None else Domain(enough, True)

    def _limit(self, stack: Stack, within: Symbol | None, term: Term) -> Any:
        return self.compile(term, within)(stack)

    def spend(self, steps: int) -> None:
        self.spent += steps
        self.work.steps += steps
        if self.work.steps > self.work.most_steps:
            raise Undecided(f"one instance needs more than {self.work.most_steps} steps")

    def add_terms(self, count: int) -> None:
        self.work.terms += count
        self.spent += min(count, MOST_STEPS)
        most = self.arithmetic.most_terms
        if most is not None and self.work.terms > most:
            raise Undecided(f"a sum is too long: the limit is {most:,} terms")

    @contextmanager
    def aside(self, most_steps: int) -> Iterator[Work]:
        """An evaluation that leaves no trace on the one under way."""
        before = self.work, self.obstacle, self.audit
        self.work = Work(most_steps, is_aside=True)
        self.audit = self.audit if self.audit and self.audit.is_decisive else None
        try:
            with self.universe.unremarked():
                yield self.work
        finally:
            self.work, self.obstacle, self.audit = before

    def compile(self, term: Term, within: Symbol | None = None) -> Code:
        """`within` is the symbol whose body has the term."""
        code = self._compiled.get((term, within))
        if code is None:
            special = getattr(self, f"_compile_{term.op}", self._compile_function)
            code = self._compiled[term, within] = special(term, within)
        return code

    def _parts(self, term: Term, within: Symbol | None) -> list[Code]:
        return [self.compile(arg, within) for arg in term.args]

    def _compile_function(self, term: Term, within: Symbol | None) -> Code:
        function, (first, *rest) = self.arithmetic.operations[term.op], self._parts(term, within)
        if term.data is not None:
            return lambda stack: function(first(stack), term.data)
        if not rest:
            return lambda stack: function(first(stack))
        (second,) = rest
        return lambda stack: function(first(stack), second(stack))

    def _compile_div(self, term: Term, within: Symbol | None) -> Code:
        divide, (top, bottom) = self.arithmetic.operations["div"], self._parts(term, within)

        def code(stack: Stack) -> Any:
            operands = top(stack), bottom(stack)
            try:
                return divide(*operands)
            except Undefined as error:
                stray = Stray(str(error))
                stray.term = None if within else term
                raise stray from None

        return code

    def _compile_call(self, term: Term, within: Symbol | None) -> Code:
        call, arguments = self.call(term, within), self._parts(term, within)

        def computed(stack: Stack) -> Any:
            return call(tuple([certain(each(stack)) for each in arguments]), stack)

        if term.sort is not REAL or all(arg.op != "lambda" for arg in term.args):
            return computed
        inputs_of = self.inputs_of(term)
        latest: list[Any] = []

        def remembered(stack: Stack) -> Any:
            """A sum or a mean is often asked for again: by a mean around it, or to be shown."""
            inputs = (self.audit, self.universe.remarks, *inputs_of(stack))
            if not latest or not all(map(is_same, latest[0], inputs)):
                latest[:] = inputs, computed(stack)
            return latest[1]

        return remembered

    def inputs_of(self, term: Term) -> Code:
        """The values that the term depends on."""
        seen, names = sorted({-1 - index for index, _ in term.loose}), sorted(term.free)
        return lambda stack: (*[stack[at] for at in seen], *[self.values[name] for name in names])

    def _compile_apply(self, term: Term, within: Symbol | None) -> Code:
        (head, argument), sort = self._parts(term, within), term.args[0].sort
        return lambda stack: self._at(sort, head(stack), certain(argument(stack)))

    def _compile_var(self, term: Term, within: Symbol | None) -> Code:
        return lambda stack: self.values[term.key]

    def _compile_bound(self, term: Term, within: Symbol | None) -> Code:
        return operator.itemgetter(-1 - term.data)

    def _compile_number(self, term: Term, within: Symbol | None) -> Code:
        constant = simplest(term.data) if term.op == "number" else term.op == "true"
        return lambda stack: constant

    _compile_true = _compile_false = _compile_number

    def _compile_real(self, term: Term, within: Symbol | None) -> Code:
        return self.compile(term.args[0], within)

    _compile_value = _compile_real

    def _compile_ite(self, term: Term, within: Symbol | None) -> Code:
        condition, then, otherwise = self._parts(term, within)

        def code(stack: Stack) -> Any:
            if type(holds := condition(stack)) is Leaning:
                holds = self._decided(term.args[0], stack, holds)
            return then(stack) if holds else otherwise(stack)

        return code

    def _decided(self, formula: Term, stack: Stack, truth: Truth) -> Truth:
        if truth is UNDECIDED or self.work.is_aside or not self.arithmetic.is_exact:
            return truth
        from pacproof.checks.evaluation.settling import decided

        self.spend(_STEPS_OF_A_CONDITION)
        return decided(self, formula, stack)

    def call(self, term: Term, within: Symbol | None) -> Call:
        if (term, within) not in self._calls:
            self._calls[term, within] = Call(self, term, within)
        return self._calls[term, within]

    def _compile_lambda(self, term: Term, within: Symbol | None) -> Code:
        (body,) = self._parts(term, within)

        def call(stack: Stack, argument: Any) -> Any:
            if self.work.is_aside:
                self.spend(1)
            return body((*stack, argument))

        return lambda stack: Closure(partial(call, stack), None, Source(self, term, stack, within))

    def _compile_and(self, term: Term, within: Symbol | None) -> Code:
        parts = self._parts(term, within)
        return lambda stack: self._all([(part, stack) for part in parts])

    def _compile_or(self, term: Term, within: Symbol | None) -> Code:
        return self.compile(~Term("and", tuple(~part for part in term.args)), within)

    def _compile_implies(self, term: Term, within: Symbol | None) -> Code:
        return self.compile(~Term("and", (term.args[0], ~term.args[1])), within)

    def _compile_forall(self, term: Term, within: Symbol | None) -> Code:
        is_universal = term.op == "forall"
        body = self.compile(term.args[0] if is_universal else ~term.args[0], within)
        is_partial = not self.is_defined and definedness(term) is not TRUE

        weight = self._weight_of(term)

        def over(stack: Stack, values: Sequence[Any], is_complete: bool) -> Truth:
            self.spend(len(values) * weight)
            cases: Iterable[tuple[Code, Stack]] = ((body, (*stack, value)) for value in values)
            if is_partial:
                # No value guards another, so one that settles it may not hide an undefined one.
                cases = [(operator.itemgetter(0), (self._all([case]),)) for case in cases]
            return self._all(cases, is_complete=is_complete)

        def always(stack: Stack) -> Truth:
            if term.data.name == "Tuple":
                span = span_of(term, partial(self._limit, stack, within))
                with suppress(OrderMatters, InputError, TypeError):
                    bags = self.universe.bags(term.data, span)
                    if bags and not isinstance(truth := over(stack, bags, True), Leaning):
                        return truth
                if some := self.universe.some_vectors(term.data, span):
                    return over(stack, some, False)
            values, is_complete = self.candidates(term, stack, within)
            try:
                return over(stack, values, is_complete)
            except OrderMatters as error:
                if term.data is not INT or not is_complete:
                    raise
                return over(stack, [at for at, _ in positions_for(error, values)], True)

        negate = self.arithmetic.operations["not"]
        return always if is_universal else lambda stack: negate(always(stack))

    _compile_exists = _compile_forall

    def _weight_of(self, binder: Term) -> int:
        """The steps that one value of a quantified variable counts as."""
        return 1

    def _compile_choose(self, term: Term, within: Symbol | None) -> Code:
        (members,) = self._parts(term, within)

        def code(stack: Stack) -> Any:
            values, is_complete = self.universe.domain(term.sort)
            chosen = list(filter(members(stack), values)) if is_complete else []
            if len(chosen) != 1:
                raise Unspecified("which element `some` picks is not specified")
            return chosen[0]

        return code

    def _compile_eq(self, term: Term, within: Symbol | None) -> Code:
        (left, right), sort = self._parts(term, within), term.args[0].sort
        if sort is BOOL or "Fun(" in sort.key:
            return lambda stack: self.equal(sort, left(stack), right(stack))
        return self._compile_function(term, within)

    def equal(self, sort: Sort, left: Any, right: Any) -> Truth:
        if sort is BOOL:
            return equivalence(left, right)
        if "Fun(" not in sort.key:
            return bool(left == right)
        if sort.name in ("Tuple", "Pair"):
            if len(left) != len(right):
                return False
            sorts = sort.args * len(left) if sort.name == "Tuple" else sort.args
            return min(map(self.equal, sorts, left, right), key=rank, default=True)
        if sort.name == "Dist":
            return bool(left == right) or (not self.universe.is_listed(sort.args[0]) and UNDECIDED)
        is_flat = "Fun(" not in sort.args[0].key
        if is_flat and type(left) is type(right) is FiniteSet:
            return bool(left == right)
        is_written = has_own_equality(left) and type(left) is type(right)
        if is_written and _is_written_alike(left, right):
            return True
        members = tuple(m for side in (left, right) if isinstance(side, FiniteSet) for m in side)
        are_listed = type(left) is type(right) is FiniteSet
        values, is_complete = Domain((), True) if are_listed else self.universe.domain(sort.args[0])

        def agrees(stack: Stack) -> Truth:
            mine, theirs = (self._at(sort, side, stack[0]) for side in (left, right))
            return self.equal(sort.args[1], mine, theirs)

        cases = ((agrees, (value,)) for value in (*values, *members))
        truth = self._all(cases, is_complete=is_complete)
        self.work.has_lookalikes |= is_written and truth is SEEMS_TRUE
        return truth

    def _at(self, sort: Sort, function: Any, point: Any) -> Any:
        if type(function) is FiniteSet and "Fun(" in sort.args[0].key:
            matches = (self.equal(sort.args[0], point, each) for each in function)
            return max(matches, key=rank, default=False)
        if type(function) is Table and function.has_default and "Fun(" in sort.args[0].key:
            return self._looked_up(sort.args[0], function, point)
        if type(function) in _CHECKED:
            result = function(point)
        else:
            result = as_value(sort.args[1], function(plain(point)))
        return self.universe.standard(sort.args[1], result) if sort.args[1].args else result

    def _looked_up(self, sort: Sort, table: Table, point: Any) -> Any:
        """Two forms of one function need not be `==`, so a miss has to be confirmed."""
        if table.view:
            raise Undecided("a table that ignores order cannot look up a tuple of functions")
        rows = (value for key, value in table.entries.items() if self.equal(sort, key, point))
        return next(rows, table.default)

    def _all(self, cases: Iterable[tuple[Code, Stack]], *, is_complete: bool = True) -> Truth:
        lowest = 4
        for code, stack in cases:
            try:
                truth = code(stack)
            except (Undecided, Undefined) as error:
                # An earlier part guards a later one, so only certain guards make it undefined.
                if isinstance(error, Stray) and lowest == 4:
                    raise
                self.obstacle, truth = str(error), UNDECIDED
                self.work.has_unspecified |= isinstance(error, Unspecified)
            if truth is False:
                return False
            if truth is not True:
                lowest = min(lowest, rank(truth))
        if not is_complete and BY_RANK[lowest] is SEEMS_FALSE:
            self.universe.has_guessed = True
        return BY_RANK[lowest if is_complete else min(lowest, 3)]


def is_same(left: Any, right: Any) -> bool:
    return left is right or (type(left) is type(right) is int and left == right)


def _is_written_alike(left: Any, right: Any) -> bool:
    try:
        return bool(left == right)
    except Undecided:
        return False


def _fits_default_carriers(sort: Sort, value: Any) -> bool:
    with suppress(InputError):
        Universe(dict.fromkeys(sort.variables, DEFAULT_CARRIER)).admit(sort, value)
        return True
    return False


def evaluate(
    term: Term, values: Mapping[Term, Any] | None = None, universe: Universe | None = None
) -> Any:
    """The value of a term, given values for its free variables."""
    evaluator = Evaluator(universe)
    for variable, value in (values or {}).items():
        evaluator.values[variable.key] = as_value(variable.sort, value)
        if universe is None and not _fits_default_carriers(variable.sort, value):
            evaluator.universe.unlisted |= variable.sort.variables
    if not term.free <= evaluator.values.keys():
        raise InputError(f"a variable of `{term}` has no value")
    return evaluator.value(term)
