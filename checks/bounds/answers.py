"""Answers questions about bounds."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Literal, TypeAlias, overload

from pacproof.checks.bounds import decimals, solving
from pacproof.checks.bounds.catalogue import COMPARE, find_kind
from pacproof.checks.bounds.kinds import Inequality, Interval
from pacproof.checks.bounds.lists import MAX_ROWS
from pacproof.checks.bounds.questions import Quantity, Question, cautions, pose
from pacproof.checks.bounds.standing import standings
from pacproof.checks.claims.records import Verdict
from pacproof.checks.exact.numbers import Rational

Exact: TypeAlias = int | Fraction | Decimal | str


@dataclass(frozen=True)
class Bound:
    """With probability at least 1 − `beta` over `samples` samples, the risk is at most `epsilon`.

    `solved` names the one of the three that was computed; `given` holds the exact inputs.
    """

    kind: str
    epsilon: Decimal
    beta: Decimal
    samples: int
    solved: Quantity
    given: dict[str, Rational] = field(hash=False)
    # The lower end of the risk, for a kind that gives an interval.
    epsilon_lower: Decimal | None = None
    # Why the guarantee says nothing, if it does not.
    reason: str | None = None

    @property
    def empty(self) -> bool:
        """Whether the guarantee says nothing. The computed ε or β is then 1."""
        return self.reason is not None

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

    Numbers are ints, fractions, decimals or text, never floats. If one of them is a list or a
    range, or `kind` is "compare", the result is a list. Bad input raises `InputError`.
    """
    lists = {
        key: list(islice(value, MAX_ROWS + 1))
        for key, value in given.items()
        if isinstance(value, Iterable) and not isinstance(value, str | bytes)
    }
    asked = {key: lists.get(key, [value]) for key, value in given.items() if value is not None}
    groups = pose(kind, asked, str)
    for caution in cautions(group[0] for group in groups):
        warnings.warn(caution, stacklevel=2)
    rows = answer_all(groups)
    return rows if lists or kind == COMPARE else rows[0]


def answer_all(groups: Sequence[Sequence[Question]]) -> list[Bound]:
    """The groups in order, and within each the tightest bound first."""
    return [row for group in groups for row in sorted(map(answer, group), key=_looseness)]


def _looseness(row: Bound) -> tuple[bool, Decimal | int]:
    return row.empty, getattr(row, row.solved)


def answer(question: Question) -> Bound:
    kind, given, unknown = question.kind, question.given, question.unknown
    # The unknown's entry is a stand-in, replaced below.
    epsilon, beta = Fraction(given.get("epsilon", 1)), Fraction(given.get("beta", 1))
    samples = int(given.get("samples", 0))
    shown = {"epsilon": decimals.to_decimal(epsilon), "beta": decimals.to_decimal(beta)}
    lower = reason = None
    if isinstance(kind, Interval):
        lower, shown["epsilon"] = kind.interval(given, beta, samples)
        if lower == 0 and shown["epsilon"] == 1:
            reason = "the interval is all of [0, 1]"
    else:
        assert isinstance(kind, Inequality)
        guarantee = kind.guarantee(given)
        if unknown == "samples":
            samples = solving.least_samples(guarantee, epsilon, beta)
        elif unknown == "epsilon":
            shown["epsilon"] = solving.least_epsilon(guarantee, beta, samples)
        else:
            shown["beta"] = solving.least_beta(guarantee, epsilon, samples)
        if shown.get(unknown) == 1:
            letter = "ε" if unknown == "epsilon" else "β"
            obstacle = guarantee.obstacle(epsilon, samples)
            reason = (
                f"the bound needs {obstacle}"
                if obstacle
                else f"no {letter} of {decimals.DIGITS} digits below 1 meets the bound"
            )
    return Bound(
        kind.name, shown["epsilon"], shown["beta"], samples, unknown, dict(given), lower, reason
    )
