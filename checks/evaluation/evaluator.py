"""Evaluates a term exactly. True and False are certain; anything less is a `Leaning`."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from inspect import getfullargspec, isfunction
from typing import Any

from pacproof.checks.errors import InputError, Undecided, Undefined
from pacproof.checks.evaluation.guards import limits_of
from pacproof.checks.evaluation.operations import OPERATIONS
from pacproof.checks.evaluation.truth import (
    BY_RANK,
    SEEMS_FALSE,
    UNDECIDED,
    Truth,
    certain,
    equivalence,
    negation,
    rank,
)
from pacproof.checks.evaluation.universe import Context, Domain, Universe
from pacproof.checks.evaluation.values import (
    Closure,
    FiniteSet,
    Table,
    as_value,
    show,
    unspecified_within,
)
from pacproof.checks.logic.sorts import BOOL, INT, Sort
from pacproof.checks.logic.substitution import bind_all, substitute_sorts
from pacproof.checks.logic.symbols import Symbol, right_side, sorts_of_call
from pacproof.checks.logic.terms import Term

# The values of the bound variables, innermost last.
Stack = tuple[Any, ...]
Code = Callable[[Stack], Any]

MOST_STEPS = 2_000_000
# How many calls of a user's executable reading are compared with the definition's body.
_AUDITED_CALLS = 200
_CHECKED = (Closure, FiniteSet, Table)


class Evaluator:
    def __init__(self, universe: Universe | None = None) -> None:
        self.universe = universe or Universe()
        # The values of the free variables, by key.
        self.values: dict[str, Any] = {}
        # Why the latest undecided part was undecided.
        self.obstacle = ""
        self.audited: Counter[Symbol] = Counter()
        self._steps = 0
        self._compiled: dict[Term, Code] = {}

    def value(self, term: Term, stack: Stack = ()) -> Any:
        self._steps = 0
        return self._compile(term)(stack)

    def truth(self, formula: Term, stack: Stack = ()) -> Truth:
        """Raises `Undefined` only if the formula is certainly undefined."""
        self._steps = 0
        return self._all([(self._compile(formula), stack)])

    def candidates(self, binder: Term, stack: Stack) -> Domain:
        """The values of a quantified variable that its guards do not rule out."""
        limits = limits_of(binder)

        def known(terms: Iterable[Term]) -> list[Any]:
            found = []
            for term in terms:
                try:
                    found.append(self._compile(term)(stack))
                except (Undecided, Undefined):
                    continue
            return found

        if equal := known(limits.equal):
            return Domain((equal[0],), True)
        for members in known(limits.member):
            if isinstance(members, FiniteSet):
                return Domain(tuple(members), True)
        if lengths := known(limits.length):
            count = lengths[0]
            return (
                self.universe.tuples(binder.data.args[0], count) if count >= 0 else Domain((), True)
            )
        if binder.data is INT:
            low, high = max(known(limits.low), default=None), min(known(limits.high), default=None)
            return self.universe.integers(low, high)
        return self.universe.domain(binder.data)

    def _compile(self, term: Term) -> Code:
        code = self._compiled.get(term)
        if code is None:
            special = getattr(self, f"_compile_{term.op}", self._compile_function)
            code = self._compiled[term] = special(term)
        return code

    def _compile_function(self, term: Term) -> Code:
        function, first = OPERATIONS[term.op], self._compile(term.args[0])
        if term.data is not None:
            return lambda stack: function(first(stack), term.data)
        if len(term.args) == 1:
            return lambda stack: function(first(stack))
        second = self._compile(term.args[1])
        return lambda stack: function(first(stack), second(stack))

    def _compile_apply(self, term: Term) -> Code:
        head, argument = map(self._compile, term.args)

        def code(stack: Stack) -> Any:
            function = head(stack)
            result = function(certain(argument(stack)))
            return result if type(function) in _CHECKED else as_value(term.sort, result)

        return code

    def _compile_var(self, term: Term) -> Code:
        return lambda stack: self.values[term.key]

    def _compile_bound(self, term: Term) -> Code:
        return operator.itemgetter(-1 - term.data)

    def _compile_number(self, term: Term) -> Code:
        constant: int | Fraction = term.data.numerator if term.data.denominator == 1 else term.data
        return lambda stack: constant

    def _compile_true(self, term: Term) -> Code:
        constant = term.op == "true"
        return lambda stack: constant

    _compile_false = _compile_true

    def _compile_real(self, term: Term) -> Code:
        return self._compile(term.args[0])

    _compile_value = _compile_real

    def _compile_ite(self, term: Term) -> Code:
        condition, then, otherwise = map(self._compile, term.args)
        return lambda stack: then(stack) if condition(stack) else otherwise(stack)

    def _compile_lambda(self, term: Term) -> Code:
        body = self._compile(term.args[0])
        return lambda stack: Closure(lambda argument: body((*stack, argument)))

    def _compile_and(self, term: Term) -> Code:
        parts = [self._compile(part) for part in term.args]
        return lambda stack: self._all([(part, stack) for part in parts])

    def _compile_or(self, term: Term) -> Code:
        return self._compile(~Term("and", tuple(~part for part in term.args)))

    def _compile_implies(self, term: Term) -> Code:
        return self._compile(~Term("and", (term.args[0], ~term.args[1])))

    def _compile_forall(self, term: Term) -> Code:
        is_universal = term.op == "forall"
        body = self._compile(term.args[0] if is_universal else ~term.args[0])

        def code(stack: Stack) -> Truth:
            values, is_complete = self.candidates(term, stack)
            self._spend(len(values))
            cases = ((body, (*stack, value)) for value in values)
            truth = self._all(cases, is_complete=is_complete)
            return truth if is_universal else negation(truth)

        return code

    _compile_exists = _compile_forall

    def _compile_choose(self, term: Term) -> Code:
        members = self._compile(term.args[0])

        def code(stack: Stack) -> Any:
            values, is_complete = self.universe.domain(term.sort)
            chosen = list(filter(members(stack), values))
            if not is_complete or len(chosen) != 1:
                raise Undecided("which element `some` picks is not specified")
            return chosen[0]

        return code

    def _compile_eq(self, term: Term) -> Code:
        left, right = map(self._compile, term.args)
        sort = term.args[0].sort
        if sort is BOOL:
            return lambda stack: equivalence(left(stack), right(stack))
        if "Fun(" not in sort.key:
            return lambda stack: bool(left(stack) == right(stack))
        return lambda stack: self._equal(sort, left(stack), right(stack))

    def _equal(self, sort: Sort, left: Any, right: Any) -> Truth:
        if sort is BOOL:
            return equivalence(left, right)
        if sort.name in ("Tuple", "Pair"):
            if len(left) != len(right):
                return False
            sorts = sort.args * len(left) if sort.name == "Tuple" else sort.args
            return min(map(self._equal, sorts, left, right), key=rank, default=True)
        if sort.name != "Fun" or (type(left) is type(right) and type(left) not in (Closure, Table)):
            return bool(left == right)
        values, is_complete = self.universe.domain(sort.args[0])
        values += tuple(m for side in (left, right) if isinstance(side, FiniteSet) for m in side)

        def agrees(stack: Stack) -> Truth:
            return self._equal(sort.args[1], left(stack[0]), right(stack[0]))

        return self._all(((agrees, (value,)) for value in values), is_complete=is_complete)

    def _compile_call(self, term: Term) -> Code:
        symbol, sorts = term.data, sorts_of_call(term)
        arguments = [self._compile(arg) for arg in term.args]
        run = symbol.reading.run or self._unfolded(term)
        wants_context = isfunction(run) and "context" in getfullargspec(run).kwonlyargs
        extra = {"context": Context(self.universe, sorts)} if wants_context else {}
        # The project's own readings are compared with their bodies by its tests.
        is_own = (getattr(run, "__module__", None) or "").startswith("pacproof.")
        is_audited = symbol.body is not None and not is_own
        domain = None if symbol.domain is None else self._about_parameters(term, symbol.domain)

        def code(stack: Stack) -> Any:
            values = tuple([certain(argument(stack)) for argument in arguments])
            if domain is not None and domain(values) is False:
                raise Undefined(f"{symbol.name} is undefined unless {symbol.domain}")
            try:
                result = as_value(term.sort, run(*values, **extra))
            except Undefined as error:
                # Inside a definition such a value is merely unspecified.
                raise Undecided(str(error)) from None
            if is_audited and self.audited[symbol] < _AUDITED_CALLS:
                self.audited[symbol] += 1
                self._audit(term, values, result)
            return unspecified_within(result) if "Fun(" in term.sort.key else result

        return code

    def _audit(self, call: Term, values: Stack, result: Any) -> None:
        try:
            meant = self._unfolded(call)(*values)
            differs = self._equal(call.sort, result, meant) is False
        except (Undecided, Undefined):
            return
        if differs:
            raise InputError(
                f"the two readings of {call.data.name} differ at {show(values)}: "
                f"`run` gives {show(result)} and the body {show(meant)}"
            )

    def _about_parameters(self, call: Term, formula: Term) -> Code:
        """Code for a term about a symbol's parameters, which takes their values as its stack."""
        # Under quantifiers the parameters become indices; `= itself` only makes it a formula.
        closed = bind_all("forall", call.data.parameters, Term("eq", (formula, formula)))
        closed = substitute_sorts(closed, sorts_of_call(call))
        for _ in range(len(call.args) + 1):
            closed = closed.args[0]
        return self._compile(closed)

    def _unfolded(self, call: Term) -> Callable[..., Any]:
        body: Code | None = None

        def run(*values: Any) -> Any:
            nonlocal body
            # Compiled on first use, since a recursive body calls the symbol again.
            body = body or self._about_parameters(call, right_side(call.data))
            self._spend(1)
            try:
                return body(values)
            except RecursionError:
                raise Undecided(f"{call.data.name} recurses too deeply to evaluate") from None

        return run

    def _all(self, cases: Iterable[tuple[Code, Stack]], *, is_complete: bool = True) -> Truth:
        lowest = 4
        for code, stack in cases:
            try:
                truth = code(stack)
            except (Undecided, Undefined) as error:
                # An earlier part guards a later one, so only certain guards make it undefined.
                if isinstance(error, Undefined) and lowest == 4:
                    raise
                self.obstacle, truth = str(error), UNDECIDED
            if truth is False:
                return False
            if truth is not True:
                lowest = min(lowest, rank(truth))
        if not is_complete and BY_RANK[lowest] is SEEMS_FALSE:
            self.universe.has_guessed = True
        return BY_RANK[lowest if is_complete else min(lowest, 3)]

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise Undecided(f"one instance needs more than {MOST_STEPS} steps")


def evaluate(
    term: Term, values: Mapping[Term, Any] | None = None, universe: Universe | None = None
) -> Any:
    """The value of a term, given values for its free variables."""
    evaluator = Evaluator(universe)
    for variable, value in (values or {}).items():
        evaluator.values[variable.key] = as_value(variable.sort, value)
    if not term.free <= evaluator.values.keys():
        raise InputError(f"a variable of `{term}` has no value")
    return evaluator.value(term)
