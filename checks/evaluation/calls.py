"""Evaluates a call of a symbol: by its body, or by a reading that is held to its body."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from inspect import getfullargspec, isfunction, ismethod
from typing import TYPE_CHECKING, Any

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact import combinatorics
from pacproof.checks.core.exact.distribution import TooLarge
from pacproof.checks.core.exact.reals import Real
from pacproof.checks.core.logic.definedness import definedness, inherited
from pacproof.checks.core.logic.library_names import is_built_in
from pacproof.checks.core.logic.substitution import bind_all, rebuild, substitute_sorts, subterms
from pacproof.checks.core.logic.symbols import Symbol, right_side, sorts_of_call
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.bags import OrderMatters, added, is_opaque
from pacproof.checks.evaluation.spaces import Mean
from pacproof.checks.evaluation.truth import UNDECIDED, Leaning
from pacproof.checks.evaluation.universe import Context
from pacproof.checks.evaluation.values import Table, as_value, show

if TYPE_CHECKING:
    from pacproof.checks.evaluation.evaluator import Code, Evaluator, Stack

_STEPS_OF_A_READING = 3
_BITS_OF_AN_AUDIT = 1024
# The body of a notion such as a law ranges over all functions, so more steps would tell no more.
# The tests compare the library's readings of those.
_STEPS_ON_ALL_FUNCTIONS = 5_000
_STEPS_ON_TABLES = 200_000
# Each as its first index, its last, and its term. They call a function just where their bodies do.
SUMS: dict[Callable[..., Any], Callable[..., tuple[Any, Any, Callable[[Any], Any]]]] = {
    combinatorics.total: lambda count, term: (0, count - 1, term),
    combinatorics.series: lambda first, last, term: (first, last, term),
    combinatorics.count: lambda size, members: (0, size - 1, lambda i: int(bool(members(i)))),
}


class Stray(Undefined):
    """The evaluator met a division by zero, or a symbol beyond its domain."""

    # Whether it came through an executable reading, which may look where the body does not.
    is_doubtful = False


class ReadingsDiffer(InputError):
    pass


class Audit:
    """For each symbol, so many calls are compared with the body, in so many steps in all."""

    def __init__(self, calls: int = 200, steps: int = 1_000, *, is_decisive: bool = False) -> None:
        self.calls, self.steps, self.is_decisive = calls, steps, is_decisive
        self.made: Counter[Symbol] = Counter()
        self.spent: Counter[Symbol] = Counter()

    @classmethod
    def of_a_witness(cls) -> Audit:
        return cls(20_000, 50_000, is_decisive=True)


def _is_ours_on_functions(symbol: Symbol) -> bool:
    takes = (sort.args[0] for sort in symbol.parameter_sorts if sort.name == "Fun")
    return is_built_in(symbol) and any(sort.name == "Fun" for sort in takes)


def _calls_a_function(term: Term) -> bool:
    return any(part.op == "apply" for part in subterms(term))


def _without_costly_guards(needed: Term) -> Term:
    """A stronger condition, in which no guard calls a function such as a user's learner."""
    if needed.op == "implies":
        guard, rest = needed.args[0], _without_costly_guards(needed.args[1])
        return rest if _calls_a_function(guard) else rebuild(needed, (guard, rest))
    if needed.op in ("forall", "and"):
        return rebuild(needed, tuple(map(_without_costly_guards, needed.args)))
    return needed


def _fails(condition: Code, stack: Stack) -> bool:
    try:
        truth = condition(stack)
    except Undefined as error:
        raise Undecided(str(error)) from None
    if truth is UNDECIDED:
        raise Undecided("it could not be told whether a symbol is within its domain")
    return truth is False


class Call:
    """`within` is the symbol whose body has the call, or None in a statement."""

    def __init__(self, evaluator: Evaluator, term: Term, within: Symbol | None) -> None:
        self._evaluator, self._term, self._within = evaluator, term, within
        self._symbol: Symbol = term.data
        symbol, arithmetic = self._symbol, evaluator.arithmetic
        self._domain = None if symbol.domain is None else self._about_parameters(symbol.domain)
        given = symbol.reading.run
        self._terms = SUMS.get(given) if isfunction(given) else None
        self._run = (arithmetic.readings(given) or given) if isfunction(given) else given
        if not arithmetic.is_exact and self._run is given and not self._terms:
            self._run = None
        self._extra = {}
        if (isfunction(self._run) or ismethod(self._run)) and "context" in getfullargspec(
            self._run
        ).kwonlyargs:
            self._extra["context"] = Context(evaluator.universe, sorts_of_call(term))
        needed = inherited(symbol) if self._run and term.sort.name != "Fun" else TRUE
        self._needed = None if needed is TRUE else self._about_parameters(needed)
        enough = _without_costly_guards(needed)
        is_a_saving = enough is not needed and not _calls_a_function(enough)
        self._enough = self._about_parameters(enough) if is_a_saving else None

    def __call__(self, values: Stack, stack: Stack) -> Any:
        symbol = self._symbol
        try:
            if self._domain is not None and _fails(self._domain, values):
                if self._within is not None and symbol.key == self._within.key:
                    return self._by_body(values)  # A recursion goes where it must.
                at = ", ".join(map(show, values))
                why = f"{symbol.name}({at}) is undefined: it needs {symbol.domain}"
                if any(isinstance(value, Mean) for value in values):
                    # Its arguments are a law and functions of the outcome, which tell nobody much.
                    why = "a mean or a probability in it, or what that is taken of, has no value"
                raise Stray(why)
            if self._run is None or is_opaque(values) or self._hides_a_stray(values):
                return self._by_body(values)
            return self._by_reading(self._run, values)
        except Stray as error:
            if self._within is None:
                error.term = self._term if error.term is None else error.term
                if error.is_doubtful and not self._is_undefined(stack):
                    raise Undecided(str(error)) from None
                error.is_doubtful = False
            raise

    def _hides_a_stray(self, values: Stack) -> bool:
        if self._needed is None or self._evaluator.is_defined:
            return False
        if self._enough is not None:
            with suppress(Undecided, Undefined), self._evaluator.universe.unremarked():
                if self._enough(values) is True:
                    return False
        with suppress(Undecided):
            return _fails(self._needed, values)
        return False

    def _is_undefined(self, stack: Stack) -> bool:
        with suppress(Undecided):
            return _fails(self._evaluator.compile(definedness(self._term)), stack)
        return False

    def _by_reading(self, run: Callable[..., Any], values: Stack) -> Any:
        evaluator, symbol = self._evaluator, self._symbol
        if evaluator.work.is_aside:
            evaluator.spend(_STEPS_OF_A_READING)
        if self._terms:
            first, last, term = self._terms(*values)
            return added(first, last, term, evaluator.add_terms)
        try:
            result = run(*values, **self._extra)
        except Stray as error:
            error.is_doubtful = True
            raise
        except Undefined as error:
            raise Undecided(str(error)) from None
        except (OverflowError, MemoryError):  # A search may choose numbers of any size.
            raise Undecided(f"{symbol.name} is too large to evaluate") from None
        except TooLarge:
            if not self._has_whole_tables(values):
                raise
            return self._by_body(values)
        if result is NotImplemented:
            return self._by_body(values)
        if not evaluator.arithmetic.is_exact:
            return result
        if type(result) is Leaning and self._has_whole_tables(values):
            with suppress(Undecided), evaluator.aside(_STEPS_ON_TABLES):
                if type(settled := self._by_body(values)) is bool:
                    return settled
        result = evaluator.universe.standard(self._term.sort, as_value(self._term.sort, result))
        audit = evaluator.audit
        if symbol.body is not None and audit and audit.made[symbol] < audit.calls:
            audit.made[symbol] += 1
            self._compare(audit, values, result)
        return result

    def _has_whole_tables(self, values: Stack) -> bool:
        """The evaluator can do more with a table than a reading that only calls it."""
        is_whole = any(isinstance(value, Table) and value.has_default for value in values)
        return is_whole and self._symbol.body is not None

    def _compare(self, audit: Audit, values: Stack, result: Any) -> None:
        evaluator, symbol = self._evaluator, self._symbol
        steps = (
            min(audit.steps, _STEPS_ON_ALL_FUNCTIONS)
            if _is_ours_on_functions(symbol)
            else audit.steps
        )
        with evaluator.aside(steps - audit.spent[symbol]) as aside:
            try:
                meant = self._by_body(values)
                if type(result) is Real or type(meant) is Real:
                    # Only a difference matters here, and to prove a tie can take seconds.
                    differs = not Real("sub", result, meant).ball(_BITS_OF_AN_AUDIT).contains(0)
                else:
                    differs = evaluator.equal(self._term.sort, result, meant) is False
            except ReadingsDiffer:
                raise
            except Exception:  # The body may call a scope's function where it has no answer.
                differs = False
        audit.spent[symbol] += aside.steps
        if audit.spent[symbol] >= steps:
            audit.made[symbol] = audit.calls
        if differs:
            raise ReadingsDiffer(
                f"the two readings of {symbol.name} differ at {show(values)}: "
                f"`run` gives {show(result)} and the body {show(meant)}"
            )
        if audit.is_decisive and aside.has_lookalikes:
            raise Undecided(f"{symbol.name} may have told apart two forms of one function")

    def _by_body(self, values: Stack) -> Any:
        if self._symbol.body is None and is_opaque(values):
            raise OrderMatters
        if self._symbol.body is None:
            raise Undecided(f"{self._symbol.name} cannot be evaluated in this arithmetic")
        self._evaluator.spend(1)
        try:
            return self._body(values)
        except RecursionError:
            raise Undecided(f"{self._symbol.name} recurses too deeply to evaluate") from None

    @cached_property
    def _body(self) -> Code:
        # Compiled on first use, since a recursive body calls the symbol again.
        return self._about_parameters(right_side(self._symbol))

    def _about_parameters(self, formula: Term) -> Code:
        return self._evaluator.compile(about_parameters(self._term, formula), self._symbol)


@cache
def about_parameters(call: Term, formula: Term) -> Term:
    """A term about a symbol's parameters, to be evaluated with their values as its stack."""
    # Under quantifiers the parameters become indices; `= itself` only makes it a formula.
    closed = bind_all("forall", call.data.parameters, Term("eq", (formula, formula)))
    closed = substitute_sorts(closed, sorts_of_call(call))
    for _ in range(len(call.args) + 1):
        closed = closed.args[0]
    return closed
