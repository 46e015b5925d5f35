"""Answers questions about bounds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from pacproof.checks.claims.records import Verdict
from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.numbers import Rational
from pacproof.checks.tools.bounds import decimals, solving
from pacproof.checks.tools.bounds.catalogue import find_kind
from pacproof.checks.tools.bounds.claim_verdicts import verdicts_of
from pacproof.checks.tools.bounds.kinds import Guarantee, Inequality, Interval
from pacproof.checks.tools.bounds.questions import QUANTITIES, Question
from pacproof.checks.tools.bounds.ranks import RankKind

Exact: TypeAlias = int | float | Fraction | Decimal | str


@dataclass(frozen=True)
class Bound:
    """With probability at least 1 − `beta` over `samples` samples, the risk is at most `epsilon`.

    `solved` names what was computed, and `given` holds the exact inputs. If nothing was left to
    compute, `met` says whether that sentence is guaranteed.
    """

    kind: str
    epsilon: Decimal
    # It is 1 for a rank that holds on average, which takes no β.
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
    # The answer of `conformal`: which score to use, counted from the smallest.
    rank: int | None = None
    # In a table over `removed`: how many counts it has, and the answer that holds even if the
    # count is chosen among them after the samples are seen.
    choices: int = 1
    if_chosen: Decimal | int | bool | None = None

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
        return find_kind(self.kind).claim_for(self.given)

    @property
    def verdict(self) -> Verdict | None:
        """The verdict on `claim`. Reading it checks the claim, once in a process."""
        return None if self.claim is None else verdicts_of([self.claim])[self.claim].verdict


def answer_all(groups: Sequence[Sequence[Question]]) -> list[Bound]:
    """The groups in order, and within each the tightest suggested bound first."""
    questions = [question for group in groups for question in group]
    choices = len({question.given.get("removed") for question in questions} - {None})

    def answered(question: Question) -> Bound:
        row = answer(question)
        if choices < 2 or "removed" not in question.given:
            return row
        return replace(row, choices=choices, if_chosen=_if_chosen(question, row, choices))

    return [row for group in groups for row in sorted(map(answered, group), key=_looseness)]


def _if_chosen(question: Question, row: Bound, choices: int) -> Decimal | int | bool:
    """The answer that holds for all the choices at once, each with an equal share of β."""
    if question.unknown == "beta":
        return decimals.times(row.beta, choices) if row.beta < Fraction(1, choices) else Decimal(1)
    given = {**question.given, "beta": Fraction(question.given["beta"], choices)}
    shared = answer(replace(question, given=given))
    value: Decimal | int | bool = getattr(shared, question.unknown or "met")
    return value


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
    if isinstance(kind, RankKind):
        return _with_rank(row, kind, epsilon, beta)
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


def _with_rank(row: Bound, kind: RankKind, epsilon: Fraction, beta: Fraction) -> Bound:
    if "beta" in row.given:
        (errors,) = kind.tail.parameters
        most = _with_largest(replace(row, solved=errors.name), kind.tail, epsilon, beta).largest
        if most is None:
            return replace(
                row, reason=_shortfall(kind.tail.guarantee({errors.name: 0}), epsilon, beta)
            )
        return replace(row, rank=row.samples - most)
    if (rank := kind.on_average(epsilon, row.samples)) > row.samples:
        return replace(row, reason=f"the bound needs N ≥ {math.ceil(1 / epsilon) - 1}")
    return replace(row, rank=rank)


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
