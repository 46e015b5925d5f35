"""Kinds of bound that compute with the very term in which a claim is stated."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache, partial
from typing import TYPE_CHECKING, TypeVar

from pacproof.checks.core.exact.numbers import Rational
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, if_else, nat, variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.substitution import substitute, subterms, transform
from pacproof.checks.core.logic.symbols import Symbol, at_call, right_side
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Evaluator, evaluate
from pacproof.checks.tools.bounds.decimals import to_rational
from pacproof.checks.tools.bounds.kinds import Inequality, Interval, Kind, Margin, Parameter, Values

if TYPE_CHECKING:
    from flint import arb

T = TypeVar("T")

# The papers' names for the three quantities. Any other variable is a parameter's letter.
_QUANTITIES = {
    "epsilon": "epsilon",
    "beta": "beta",
    "delta": "beta",
    "N": "samples",
    "n": "samples",
}


@dataclass(frozen=True, kw_only=True, eq=False)
class StatedKind(Kind):
    """`holds_when` is `symbol(…) <= limit`, with the claim's symbol and two positive sides.

    `provided` has the side conditions, which do not mention β.
    """

    holds_when: Term
    provided: tuple[Term, ...] = ()

    def __post_init__(self) -> None:
        if self.holds_when.op != "le" or self.holds_when.args[0].op != "call":
            raise TypeError(f"the condition of {self.name} must be `symbol(…) <= limit`")

    @property
    def symbol(self) -> Symbol:
        symbol: Symbol = self.holds_when.args[0].data
        return symbol

    def condition(self) -> str:
        opened = _spelled_out(self.holds_when)
        # In the command's letters, whichever the paper uses.
        theirs = variable("delta", REAL), nat("n")
        ours = variable("beta", REAL), nat("N")
        return ", ".join(str(substitute(part, theirs, ours)) for part in (opened, *self.provided))

    def by_variable(self, numbers: Mapping[str, T], formula: Term) -> dict[Term, T]:
        """The value of each variable of `formula`, from quantities and parameters by name."""
        return {part: numbers[name] for part, name in _named_variables(self, formula)}


@dataclass(frozen=True, kw_only=True, eq=False)
class ClaimedKind(StatedKind, Inequality):
    """Where all its conditions hold, they must hold for every larger N, ε < 1 and β < 1."""

    def guarantee(self, values: Values) -> _TermGuarantee:
        return _TermGuarantee(self, values)

    def failure_bound(self, values: Values, epsilon: Term, samples: Term) -> Term | None:
        formula, limit = self.holds_when.args
        is_failure = limit.op == "var" and _QUANTITIES.get(limit.data) == "beta"
        is_known = not any(parameter.observed for parameter in self.parameters)
        if not (is_failure and is_known and self.quantity == Kind.quantity):
            return None
        whole = if_else(all_of(*self.provided), formula, 1) if self.provided else formula
        given = self.by_variable({**values, "epsilon": epsilon, "samples": samples}, whole)
        return substitute(whole, list(given), [lift(v, x.sort) for x, v in given.items()])


@dataclass(frozen=True, kw_only=True, eq=False)
class IntervalKind(StatedKind, Interval):
    """Its condition holds just outside an interval of ε around k/N, where k is its parameter."""

    def condition(self) -> str:
        return f"each end is the ε nearest to k/N with {super().condition()}"

    def interval(self, values: Values, beta: Fraction, samples: int) -> tuple[Decimal, Decimal]:
        from pacproof.checks.tools.bounds.intervals import risk_interval

        outside = partial(_TermGuarantee(self, values).test, beta=beta, samples=samples)
        return risk_interval(outside, self._count(values), beta, samples)

    def ends_by(self, values: Values, epsilon: Fraction, beta: Fraction, samples: int) -> bool:
        is_above = epsilon * samples > self._count(values)
        return is_above and _TermGuarantee(self, values).test(epsilon, beta, samples).holds

    def _count(self, values: Values) -> int:
        (count,) = self.parameters
        return int(values[count.name])


@cache
def _named_variables(kind: StatedKind, formula: Term) -> tuple[tuple[Term, str], ...]:
    names = _QUANTITIES | {parameter.letter: parameter.name for parameter in kind.parameters}
    return tuple((part, names[part.data]) for part in subterms(formula) if part.op == "var")


@cache
def _exact_evaluator() -> Evaluator:
    """A search tests the side conditions at each step, so they are prepared once."""
    return Evaluator()


def _spelled_out(term: Term) -> Term:
    """With each defined symbol that has no notation replaced by its body."""

    def opened(part: Term, depth: int) -> Term | None:
        if depth or part.op != "call" or part.data.body is None or part.data.reading.notation:
            return None
        return _spelled_out(at_call(part, right_side(part.data)))

    return transform(term, opened)


@dataclass(frozen=True)
class _TermGuarantee:
    kind: StatedKind
    values: Values

    def test(self, epsilon: Fraction, beta: Fraction | Decimal, samples: int) -> Margin:
        # Arb loads only now: every claim that uses one of these symbols imports this module.
        from pacproof.checks.tools.bounds.balls import at_most
        from pacproof.checks.tools.bounds.enclosures import enclose

        if self.obstacle(epsilon, samples):
            return Margin(False, float("inf"))
        formula = self.kind.holds_when
        numbers: dict[str, Rational | Decimal] = dict(self.values)
        numbers |= {"epsilon": epsilon, "beta": beta, "samples": samples}
        values = self.kind.by_variable(numbers, formula)

        def ratio() -> arb:
            return enclose(formula.args[0], values) / enclose(formula.args[1], values)

        def exactly() -> bool:
            return bool(evaluate(formula, {x: to_rational(value) for x, value in values.items()}))

        return at_most(ratio, exactly, samples)

    def complexity(self) -> int:
        # Only a start, since the formula is opaque here. A parameter that may be astronomical
        # enters through its logarithm, and the search's steps grow quickly.
        counts = (p.name for p in self.kind.parameters if p.digits <= Parameter.digits)
        return 1 + int(sum(self.values[name] for name in counts))

    def obstacle(self, epsilon: Fraction, samples: int) -> str | None:
        numbers = {**self.values, "epsilon": epsilon, "samples": samples}
        evaluator = _exact_evaluator()
        for condition in self.kind.provided:
            evaluator.values = {
                x.key: v for x, v in self.kind.by_variable(numbers, condition).items()
            }
            if not evaluator.value(condition):
                return str(condition)
        return None
