"""Executable learners, and the exact distribution of what a learner returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Any, TypeAlias, TypeVar

import pacproof as pp
from pacproof.theorems.library.repeats import require_hashable

Example: TypeAlias = tuple[Any, bool]
Sample: TypeAlias = tuple[Example, ...]
# How often each example was drawn.
Counts: TypeAlias = Mapping[Example, int]
Classifier: TypeAlias = Callable[[Any], bool]
Learner: TypeAlias = Callable[[Sample], Classifier]

T = TypeVar("T", bound=Hashable)


# In these, `bool` refuses a label that only seems true or false, which `!=` would count as wrong.


def risk_of(P: pp.Distribution[Example], f: Classifier) -> Fraction:
    return P.probability(lambda example: bool(f(example[0])) != example[1])


def mistakes_in(counts: Counts, f: Classifier) -> int:
    return sum([times for (x, label), times in counts.items() if bool(f(x)) != label])


def counts_of(sample: Sample) -> Counts:
    return Counter(require_hashable(sample))


def empirical_risk_of(counts: Counts, f: Classifier) -> Fraction:
    return Fraction(mistakes_in(counts, f), sum(counts.values()))


def margins(counts: Iterable[tuple[Example, Any]], cell: Callable[[Any], int]) -> Counter[int]:
    """For each cell, the votes for true less the votes for false."""
    lead: Counter[int] = Counter()
    for (x, label), times in counts:
        lead[cell(x)] += times if label else -times
    return lead


class OrderFree(ABC):
    """A learner that sees only how often each example occurs, so samples can be grouped."""

    @abstractmethod
    def from_counts(self, counts: Counts) -> Classifier: ...

    def __call__(self, sample: Sample) -> Classifier:
        return self.from_counts(counts_of(sample))


class Remembering(ABC):
    """A learner whose risk is asked for at many levels, so that its distributions are kept."""

    @abstractmethod
    def __call__(self, sample: Sample) -> Classifier: ...

    @cached_property
    def risks(self) -> dict[tuple[pp.Distribution[Example], int], pp.Distribution[Fraction]]:
        return {}


class Minimiser(OrderFree):
    """It returns the first of the classifiers with the least empirical risk."""

    def __init__(self, classifiers: Iterable[Classifier]) -> None:
        self.classifiers = tuple(classifiers)

    def from_counts(self, counts: Counts) -> Classifier:
        return min(self.classifiers, key=lambda f: mistakes_in(counts, f))

    def __str__(self) -> str:
        return f"the first minimiser in {pp.values.show(self.classifiers)}"


class PenalizedMinimiser(OrderFree):
    """It returns the first of the classifiers with the least empirical risk plus penalty."""

    def __init__(
        self, classifiers: Iterable[Classifier], penalty: Callable[[Classifier], pp.reals.Number]
    ) -> None:
        self.penalties = [(f, penalty(f)) for f in classifiers]

    def from_counts(self, counts: Counts) -> Classifier:
        return min(self.penalties, key=lambda each: empirical_risk_of(counts, each[0]) + each[1])[0]

    def __str__(self) -> str:
        return f"the first penalized minimiser in {pp.values.show([f for f, _ in self.penalties])}"


class Histogram(OrderFree):
    """A majority vote in each cell. A tie gives true in the cells `true_on_ties` alone."""

    def __init__(self, cell: Callable[[Any], int], true_on_ties: Collection[int] = ()) -> None:
        self.cell = cell
        self.true_on_ties = frozenset(true_on_ties)

    def from_counts(self, counts: Counts) -> Classifier:
        lead = margins(counts.items(), self.cell)

        def vote(x: Any) -> bool:
            here = self.cell(x)
            return lead[here] > 0 if lead[here] else here in self.true_on_ties

        return vote

    def __str__(self) -> str:
        where = (
            f"true in the cells {pp.values.show(self.true_on_ties)}"
            if self.true_on_ties
            else "false"
        )
        return f"the majority vote, with ties {where}"


def worst_first(P: pp.Distribution[Example], classifiers: Iterable[Classifier]) -> list[Classifier]:
    """The order in which a minimiser breaks every tie towards the highest risk."""
    return sorted(classifiers, key=lambda f: risk_of(P, f), reverse=True)


def worst_histogram(P: pp.Distribution[Example], cell: Callable[[Any], int]) -> Histogram:
    """The histogram that gives each tied cell its less likely label."""
    return Histogram(cell, [at for at, lead in margins(P.items(), cell).items() if lead < 0])


def _order_free(A: Learner) -> OrderFree | None:
    origin = pp.values.as_given(A)
    return origin if isinstance(origin, OrderFree) else None


def outcomes(
    P: pp.Distribution[Example], n: int, A: Learner, observe: Callable[[Counts, Classifier], T]
) -> pp.Distribution[T]:
    """The distribution of `observe(counts, A(sample))` over n independent draws."""
    if grouped := _order_free(A):
        return P.of_counts(n, lambda counts: observe(counts, grouped.from_counts(counts)))
    return P.samples(n).map(lambda sample: observe(Counter(sample), A(sample)))


def risk_distribution(P: pp.Distribution[Example], n: int, A: Learner) -> pp.Distribution[Fraction]:
    """The distribution of the learner's risk."""
    origin = pp.values.as_given(A)
    known = origin.risks if isinstance(origin, Remembering) else {}
    if (P, n) not in known:
        known[P, n] = _risk_distribution(P, n, origin if isinstance(origin, Remembering) else A)
    return known[P, n]


def _risk_distribution(
    P: pp.Distribution[Example], n: int, A: Learner
) -> pp.Distribution[Fraction]:
    inputs = tuple(dict.fromkeys(x for x, _ in P.support))
    if grouped := _order_free(A):
        labellings = P.of_counts(n, lambda counts: tuple(map(grouped.from_counts(counts), inputs)))
    else:
        labellings = P.samples(n).map(lambda sample: tuple(map(A(sample), inputs)))
    return labellings.map(
        lambda labels: risk_of(P, dict(zip(inputs, labels, strict=True)).__getitem__)
    )
