"""Answers questions about bounds."""

from __future__ import annotations

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Literal, TypeAlias, overload

from pacproof.checks.claims.records import Verdict
from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.numbers import Rational
from pacproof.checks.tools.bounds import decimals, solving
from pacproof.checks.tools.bounds.catalogue import COMPARE, find_kind
from pacproof.checks.tools.bounds.claim_verdicts import standings
from pacproof.checks.tools.bounds.kinds import Guarantee, Inequality, Interval
from pacproof.checks.tools.bounds.lists import MAX_ROWS
from pacproof.checks.tools.bounds.questions import QUANTITIES, Question, cautions, pose

Exact: TypeAlias = int | float | Fraction | Decimal | str


@dataclass(frozen=True)
class Bound:
    """With probability at least 1 − `beta` over `samples` samples, the risk is at most `epsilon`.

    `solved` names what was computed, and `given` holds the exact inputs. If nothing was left to
    compute, `met` says whether that sentence is guaranteed.
    """

    kind: str
    epsilon: Decimal
    beta: Decimal
    samples: int
    solved: str | None
    given: dict[str, Rational] = field(hash=False)
    # The lower end of the risk, for a kind that gives an interval.
    epsilon_lower: Decimal | None = None
    # Why the guarantee says nothing or is not met.
    reason: str | None = None
    met: bool | None = None
    # The answer, where a count such as `removed` was solved for.
    largest: int | None = None
    # False in a comparison, for a kind that takes none of the parameters that were given.
    suggested: bool = True

    @property
    def empty(self) -> bool:
        """Whether the guarantee says nothing. The computed ε or β is then 1."""
        return self.reason is not None and self.met is None

    @property
    def assumes(self) -> str:
        return find_kind(self.kind).assumes

    @property
    def source(self) -> str:
        return find_kind(self.kind).source

    @property
    def claim(self) -> str | None:
        """The id of the claim that states this bound; None for a bound from the literature."""
        return find_kind(self.kind).claim

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on `claim`. Reading it checks the claim, once in a process."""
        return None if self.claim is None else standings([self.claim])[self.claim].verdict


@overload
def bound(  # type: ignore[overload-overlap]
    kind: Literal["compare"], **given: Exact | Iterable[Exact] | None
) -> list[Bound]: ...
@overload
def bound(kind: str, **given: Exact | None) -> Bound: ...  # type: ignore[overload-overlap]
@overload
def bound(kind: str, **given: Exact | Iterable[Exact] | None) -> list[Bound]: ...
def bound(kind: str, **given: Exact | Iterable[Exact] | None) -> Bound | list[Bound]:
    """From two of `epsilon`, `beta` (or `delta`) and `samples`, compute the third.

    >>> bound("convex", dimension=10, epsilon="5%", beta="1e-6").samples
    643

    With all three, it says whether they are `met`, or finds the `largest` number of `removed` or
    `errors`. A float is read as the decimal that it prints as. If a number is a list or a
    range, or `kind` is "compare", the result is a list. Bad input raises `InputError`.
    """
    lists = {
        key: list(islice(value, MAX_ROWS + 1))
        for key, value in given.items()
        if isinstance(value, Iterable) and not isinstance(value, str | bytes)
    }
    asked = {key: lists.get(key, [value]) for key, value in given.items() if value is not None}
    groups = pose(kind, asked, str)
    for caution in cautions(group[0].given for group in groups):
        warnings.warn(caution, stacklevel=2)
    rows = answer_all(groups)
    return rows if lists or kind == COMPARE else rows[0]


def answer_all(groups: Sequence[Sequence[Question]]) -> list[Bound]:
    """The groups in order, and within each the tightest suggested bound first."""
    return [row for group in groups for row in sorted(map(answer, group), key=_looseness)]


def _looseness(row: Bound) -> tuple[bool, bool, Decimal | int]:
    size = getattr(row, row.solved) if row.solved in QUANTITIES else 0
    return not row.suggested, row.reason is not None, size


def answer(question: Question) -> Bound:
    kind, given, unknown = question.kind, question.given, question.unknown
    # The unknown's entry is a stand-in, replaced below.
    epsilon, beta = Fraction(given.get("epsilon", 1)), Fraction(given.get("beta", 1))
    samples = int(given.get("samples", 0))
    shown = decimals.to_decimal(epsilon), decimals.to_decimal(beta)
    row = Bound(kind.name, *shown, samples, unknown, dict(given), suggested=question.suggested)
    if isinstance(kind, Interval):
        lower, upper = kind.interval(given, beta, samples)
        if unknown is None:
            met = kind.ends_by(given, epsilon, beta, samples)
            reason = f"the interval reaches {decimals.written(upper)}"
            return replace(row, met=met, reason=None if met else reason)
        reason = "the interval is all of [0, 1]"
        is_empty = lower == 0 and upper == 1
        return replace(row, epsilon=upper, epsilon_lower=lower, reason=reason if is_empty else None)
    assert isinstance(kind, Inequality)
    if unknown is not None and unknown not in QUANTITIES:
        return _with_largest(row, kind, epsilon, beta)
    guarantee = kind.guarantee(given)
    if unknown is None:
        met = guarantee.test(epsilon, beta, samples).holds
        return replace(row, met=met, reason=None if met else _shortfall(guarantee, epsilon, beta))
    if unknown == "samples":
        return replace(row, samples=solving.least_samples(guarantee, epsilon, beta))
    if unknown == "epsilon":
        row = replace(row, epsilon=solving.least_epsilon(guarantee, beta, samples))
    else:
        row = replace(row, beta=solving.least_beta(guarantee, epsilon, samples))
    if getattr(row, unknown) < 1:
        return row
    if obstacle := guarantee.obstacle(epsilon, samples):
        return replace(row, reason=f"the bound needs {obstacle}")
    letter = "ε" if unknown == "epsilon" else "β"
    reason = f"no {letter} of {decimals.DIGITS} digits below 1 meets the bound with so few samples"
    return replace(row, reason=reason)


def _with_largest(row: Bound, kind: Inequality, epsilon: Fraction, beta: Fraction) -> Bound:
    (count,) = (p for p in kind.parameters if p.name == row.solved)

    def guarantee(value: int) -> Guarantee:
        return kind.guarantee({**row.given, count.name: value})

    limit = 10**count.digits
    largest = solving.largest_count(
        lambda value: guarantee(value).test(epsilon, beta, row.samples),
        min(math.floor(epsilon * row.samples), limit),
        limit,
    )
    if largest is not None:
        return replace(row, largest=largest)
    shortfall = _shortfall(guarantee(0), epsilon, beta)
    return replace(row, reason=f"even with {count.letter} = 0, {shortfall}")


def _shortfall(guarantee: Guarantee, epsilon: Fraction, beta: Fraction) -> str:
    try:
        return f"the bound needs N ≥ {solving.least_samples(guarantee, epsilon, beta)}"
    except Undecided:
        obstacle = guarantee.obstacle(epsilon, solving.SAMPLES_LIMIT)
        return f"the bound needs {obstacle or 'more samples'}"
