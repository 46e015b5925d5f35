"""States a bound on a user's learner in the terms of the notes, and puts it to the search.

A counterexample is exact. Finding none says nothing beyond the scope that was searched.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, product
from math import ceil
from typing import Any

import pacproof as pp
from pacproof.theorems.notes import definitions as notes
from pacproof.theorems.notes.definitions import best_risk, delta, epsilon, failure, n
from pacproof.theorems.notes.learners import Example, Learner, Sample, risk_distribution, risk_of
from pacproof.theorems.notes.submissions import (
    UserLearner,
    UserOrderFree,
    as_class,
    as_distributions,
    as_inputs,
    as_sizes,
    listed,
    require_feasible,
)

__all__ = ["Finding", "Instance", "delta", "epsilon", "n", "referee"]

# A δ or ε that is tried first has this many significant digits.
_DIGITS = 6


@dataclass(frozen=True)
class Instance:
    """The excess risk exceeds `epsilon` with this `probability`; the claim allows `delta`."""

    distribution: pp.Distribution[Example]
    n: int
    epsilon: pp.reals.Number
    delta: pp.reals.Number
    probability: Fraction

    def __str__(self) -> str:
        rows = {
            "distribution": pp.values.show(self.distribution),
            "n": str(self.n),
            "claimed": f"the excess risk exceeds {_readable(self.epsilon)} "
            f"with probability at most {_readable(self.delta)}",
            "exactly": f"it does so with probability {_readable(self.probability)}",
        }
        return "\n".join(f"  {name:<14}{text}" for name, text in rows.items())


@dataclass(frozen=True)
class Finding:
    """A counterexample, or else the instance that came closest to one."""

    scope: str
    counterexample: Instance | None
    closest: Instance | None

    @property
    def verdict(self) -> pp.Verdict:
        return pp.Verdict.BOUNDED if self.counterexample is None else pp.Verdict.REFUTED

    def __str__(self) -> str:
        scope = f"  {'scope':<14}{self.scope}"
        if self.counterexample is not None:
            return f"refuted: the bound is false\n{scope}\n{self.counterexample}"
        head = f"bounded: the bound holds in this scope; nothing is said beyond it\n{scope}"
        return head if self.closest is None else f"{head}\nIt comes closest here:\n{self.closest}"


def _readable(value: pp.reals.Number) -> str:
    if not isinstance(value, int | Fraction):
        return pp.values.show(value).removeprefix("≈ ") + "…"
    if value.denominator < 1000:
        return pp.values.show(value)
    rounded = pp.reals.approximately(value)
    return f"{pp.values.show(value)} {rounded}" if value.denominator < 10**30 else rounded


def _just_below(value: Fraction) -> Fraction:
    """The greatest decimal with `_DIGITS` significant digits that is less than the value."""
    scale = 10 ** max(0, (value.denominator // value.numerator).bit_length() * 3 // 10 - 1)
    while value * scale <= 10 ** (_DIGITS - 1):
        scale *= 10
    return Fraction(ceil(value * scale) - 1, scale)


class _ClaimedBound:
    """A bound on the excess risk given δ, or on the probability of failure given ε."""

    def __init__(
        self, name: str, formula: pp.Operand, given: pp.Term, values: Iterable[Any] | None
    ) -> None:
        self.name, self.given = name, given
        self.sign = "δ" if given is delta else "ε"
        advice = f"write it as a formula in the terms n and {given.data}"
        try:
            self.formula = pp.lift(formula, pp.REAL)
        except TypeError as error:
            raise pp.InputError(f"{name}: {error}; {advice}") from None
        if self.formula.sort is not pp.REAL or not self.formula.free <= n.free | given.free:
            raise pp.InputError(
                f"{name} is `{self.formula}`; {advice} alone, whose value is a number"
            )
        self.values = None
        if values is not None:
            self.values = [
                pp.reals.unit_open(each, given.data) for each in listed(values, f"{given.data}s")
            ]

    def __str__(self) -> str:
        if self.values is None:
            return f"{self.sign} just below each critical value"
        return f"{self.sign} ∈ {{{', '.join(map(pp.values.show, self.values))}}}"

    def critical_values(self, excess: pp.Distribution[Fraction]) -> list[Fraction]:
        """A bound that decreases in δ or ε breaks first just below a jump of the probability."""
        if self.given is epsilon:
            return [_just_below(level) for level in sorted(excess.support) if level > 0]
        tails = accumulate(map(excess.weight, sorted(excess.support, reverse=True)))
        return [_just_below(tail) for tail in tails]

    @property
    def sides(self) -> tuple[pp.Term, pp.Term]:
        """The excess risk, and the probability with which it may be exceeded."""
        return (self.formula, delta) if self.given is delta else (epsilon, self.formula)

    def statement(self, realizable: bool) -> pp.Term:
        P, F, A, (level, allowed) = notes.P, notes.F, notes.A, self.sides
        return pp.for_all(
            (F, A, n, P, self.given),
            pp.implies(
                n >= 1,
                pp.between(0, self.given, 1, "()"),
                *[best_risk(P, F) == 0] * realizable,
                failure(P, n, A, best_risk(P, F) + level) <= allowed,
            ),
        )

    def instance(self, at: Mapping[str, Any], excess: pp.Distribution[Fraction]) -> Instance:
        size, value = at["n"], at[self.given.data]
        try:
            level, allowed = (
                pp.evaluate(side, {n: size, self.given: value}) for side in self.sides
            )
        except pp.Undefined as error:
            place = f"n = {size}, {self.sign} = {pp.values.show(value)}"
            raise pp.InputError(f"{self.name} cannot be evaluated at {place}: {error}") from None
        return Instance(at["P"], size, level, allowed, excess.probability(lambda x: x > level))


def _claimed(
    excess_at_most: pp.Operand | None,
    failure_at_most: pp.Operand | None,
    deltas: Iterable[Any] | None,
    epsilons: Iterable[Any] | None,
) -> _ClaimedBound:
    if excess_at_most is not None and failure_at_most is None and epsilons is None:
        return _ClaimedBound("excess_at_most", excess_at_most, delta, deltas)
    if failure_at_most is not None and excess_at_most is None and deltas is None:
        return _ClaimedBound("failure_at_most", failure_at_most, epsilon, epsilons)
    raise pp.InputError(
        "give one bound: excess_at_most, which may have deltas, or failure_at_most, "
        "which may have epsilons"
    )


def referee(
    learner: Callable[[Sample], Any],
    classifiers: Iterable[Any],
    *,
    inputs: Iterable[Any],
    sizes: Iterable[int],
    excess_at_most: pp.Operand | None = None,
    failure_at_most: pp.Operand | None = None,
    deltas: Iterable[Any] | None = None,
    epsilons: Iterable[Any] | None = None,
    distributions: Iterable[Any] | None = None,
    denominator: int = 6,
    realizable: bool = False,
    ignores_order: bool = False,
) -> Finding:
    """Test a bound on how far the learner's risk exceeds the best of the classifiers.

    `excess_at_most`, a formula in `n` and `delta`, is claimed to hold with probability 1 − δ.
    `failure_at_most`, in `n` and `epsilon`, is claimed to bound the chance of an excess above ε.
    Without `distributions`, it tries all whose weights are multiples of 1/`denominator`,
    and then searches others; `realizable` keeps those on which some classifier is perfect.
    """
    claimed = _claimed(excess_at_most, failure_at_most, deltas, epsilons)
    points, lengths = as_inputs(inputs), as_sizes(sizes)
    F, asked = as_class(classifiers, points), UserLearner(learner, points)
    A: Learner = UserOrderFree(asked) if ignores_order else asked
    if distributions is None:
        examples = product(points, (False, True))
        problems = list(
            listed(pp.values.grid(examples, denominator), f"the grid of 1/{denominator}")
        )
    else:
        problems = as_distributions(distributions, points)
    best = {P: min(risk_of(P, f) for f in F) for P in problems}
    problems = [P for P in best if not realizable or best[P] == 0]
    if not problems:
        raise pp.InputError("realizable is set, but no distribution has a perfect classifier")
    require_feasible(problems, lengths, ignores_order)

    def excess(P: pp.Distribution[Example], size: int) -> pp.Distribution[Fraction]:
        least = min(risk_of(P, f) for f in F)
        return risk_distribution(P, size, A).map(lambda risk: risk - least)

    # What the user lists binds the search. For the rest, it is only told where to start.
    choices: dict[str, Any] = {"F": [F], "A": [A], "n": lengths}
    first: dict[str, Any] = {}
    (first if distributions is None else choices)["P"] = problems
    if claimed.values is None:
        first[claimed.given.data] = lambda P, n: claimed.critical_values(excess(P, n))
    else:
        choices[claimed.given.data] = claimed.values
    try:
        is_false, at = pp.values.worst_instance(
            claimed.statement(realizable), choices, {notes.X: points}, first
        )
    except pp.Undecided as error:
        raise pp.InputError(f"{claimed.name} cannot be evaluated: {error}") from None
    if asked.changed_answer is not None:
        raise asked.changed_answer
    found = claimed.instance(at, excess(at["P"], at["n"])) if at else None

    steps = denominator if distributions is None else None
    scope = f"{_scope(len(problems), steps, realizable, lengths)}; {claimed}"
    scope += "; order assumed irrelevant" * ignores_order
    scope += "; then a short search beyond these" * bool(first and not is_false)
    if is_false and at["P"] not in problems:
        scope += "; a search led on from these"
    return Finding(scope, found, None) if is_false else Finding(scope, None, found)


def _scope(count: int, denominator: int | None, realizable: bool, sizes: Sequence[int]) -> str:
    words = f"{count:,} {'realizable ' * realizable}distribution{'s' * (count != 1)}"
    if denominator is not None:
        words += f" in steps of 1/{denominator}"
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{words}; {sizes[0]} ≤ n ≤ {sizes[-1]}"
    return f"{words}; n ∈ {{{', '.join(map(str, sizes))}}}"
