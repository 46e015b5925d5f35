"""Checks what a user hands to `referee`, and names whatever is wrong with it."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import islice, product
from math import comb
from random import Random
from typing import Any, NoReturn

import pacproof as pp
from pacproof.theorems.notes.learners import Counts, Example, OrderFree, Remembering, Sample

_MOST_LISTED = 20_000
_SHOWN = 8
# Pairs of a distribution and a sample size, and the examples in all of their samples.
_MOST_SAMPLES = 1_000_000
_MOST_PROBLEMS = 20_000
_MOST_EXAMPLES = 20_000_000


def listed(values: Iterable[Any], name: str) -> tuple[Any, ...]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise pp.InputError(f"{name} is {values!r}; give a list")
    found = tuple(islice(values, _MOST_LISTED + 1))
    if not found:
        raise pp.InputError(f"{name} is empty")
    if len(found) > _MOST_LISTED:
        raise pp.InputError(f"{name} has more than {_MOST_LISTED:,} entries, which is the limit")
    return found


def as_inputs(values: Iterable[Any]) -> tuple[Any, ...]:
    inputs = listed(values, "inputs")
    try:
        return tuple(dict.fromkeys(inputs))
    except TypeError as error:
        raise pp.InputError(
            f"inputs must be hashable, such as numbers or tuples: {error}"
        ) from None


def as_sizes(values: Iterable[int]) -> tuple[int, ...]:
    sizes = listed(values, "sizes")
    for n in sizes:
        if type(n) is not int or n < 1:
            raise pp.InputError(f"sizes has {n!r}; a sample size is an integer, 1 or more")
    return tuple(sorted(set(sizes)))


def _as_label(value: Any) -> bool:
    if getattr(value, "ndim", 0) or value not in (False, True):
        raise pp.InputError(f"a label is True or False, or 1 or 0, not {value!r}")
    return bool(value)


def _as_classifier(given: Any, inputs: Collection[Any]) -> pp.values.FiniteSet:
    """The inputs that a set or a function labels true."""
    if isinstance(given, set | frozenset | range):
        return pp.values.FiniteSet(x for x in inputs if x in given)
    if not callable(given):
        raise pp.InputError(
            "a classifier is a function of the input, or the set of inputs that it labels true, "
            f"not {given!r}"
        )
    return pp.values.FiniteSet(x for x in inputs if _as_label(given(x)))


def as_class(
    classifiers: Iterable[Any], inputs: Collection[Any]
) -> tuple[pp.values.FiniteSet, ...]:
    found = []
    for at, given in enumerate(listed(classifiers, "classifiers")):
        try:
            found.append(_as_classifier(given, inputs))
        except Exception as error:
            raise pp.InputError(f"classifiers[{at}]: {_cause(error)}") from error
    return tuple(found)


def as_distributions(
    given: Iterable[Any], inputs: Collection[Any]
) -> list[pp.Distribution[Example]]:
    def as_example(outcome: Any) -> Example:
        if not isinstance(outcome, tuple) or len(outcome) != 2:
            raise pp.InputError(f"{outcome!r} is not a pair (input, label)")
        if outcome[0] not in inputs:
            raise pp.InputError(f"{outcome[0]!r} is not one of the inputs")
        return outcome[0], _as_label(outcome[1])

    found = []
    for at, weights in enumerate(listed(given, "distributions")):
        try:
            P = weights if isinstance(weights, pp.Distribution) else pp.Distribution(weights)
            found.append(P.map(as_example))
        except pp.InputError as error:
            raise pp.InputError(f"distributions[{at}]: {error}") from None
    return found


def require_feasible(
    problems: Sequence[pp.Distribution[Example]], sizes: Sequence[int], ignores_order: bool
) -> None:
    advice = "take smaller sizes or fewer distributions"
    if not ignores_order:
        advice += ", or set ignores_order if the learner does"
    if (pairs := len(problems) * len(sizes)) > _MOST_PROBLEMS:
        raise pp.values.TooLarge(
            f"the search has {pairs:,} pairs of a distribution and a size, "
            f"and the limit is {_MOST_PROBLEMS:,}; take fewer"
        )
    examples = 0
    for size, P in product(sizes, problems):
        others = len(P.support) - 1
        # Past 64 either count is astronomical, and slow to compute.
        if ignores_order:
            samples = comb(size + others, min(size, others, 64))
        else:
            samples = (others + 1) ** min(size, 64)
        if samples > _MOST_SAMPLES:
            count = f"{samples:,}" if samples < 10**19 else "more than 10^19"
            raise pp.values.TooLarge(
                f"at n = {size:,} one distribution has {count} samples, "
                f"and the limit is {_MOST_SAMPLES:,}; {advice}"
            )
        examples += samples * size
    if examples > _MOST_EXAMPLES:
        raise pp.values.TooLarge(
            f"the samples hold {examples:,} examples in all, "
            f"and the limit is {_MOST_EXAMPLES:,}; {advice}"
        )


def _cause(error: Exception) -> str:
    return str(error) if isinstance(error, pp.InputError) else f"{type(error).__name__}: {error}"


def _brief(sample: Sample) -> str:
    if len(sample) <= _SHOWN:
        return f"the sample {pp.values.show(sample)}"
    return f"the sample of {len(sample):,} that starts {pp.values.show(sample[:_SHOWN])}"


class UserLearner(Remembering):
    """A plain function from samples to classifiers. Each sample is put to it twice, then kept."""

    def __init__(self, function: Callable[[Sample], Any], inputs: Collection[Any]) -> None:
        if not callable(function):
            raise pp.InputError(f"the learner is {function!r}; give a function of the sample")
        self.function, self.inputs = function, inputs
        self._answers: dict[Sample, pp.values.FiniteSet] = {}
        self._classifiers: dict[pp.values.FiniteSet, pp.values.FiniteSet] = {}
        # Kept, since a search passes over a point of its own at which evaluation fails.
        self.changed_answer: pp.InputError | None = None

    def __call__(self, sample: Sample) -> pp.values.FiniteSet:
        answer = self._answers.get(sample)
        if answer is None:
            answer = self.ask(sample)
            self.require_repeat(sample, answer)
            self._answers[sample] = answer
        return answer

    def ask(self, sample: Sample) -> pp.values.FiniteSet:
        try:
            answer = _as_classifier(self.function(sample), self.inputs)
        except Exception as error:
            raise pp.InputError(
                f"the learner failed on {_brief(sample)}: {_cause(error)}"
            ) from error
        return self._classifiers.setdefault(answer, answer)

    def require_repeat(self, sample: Sample, answer: pp.values.FiniteSet) -> None:
        if self.ask(sample) != answer:
            self.refuse(
                f"the learner is not deterministic: it gave two answers on {_brief(sample)}"
            )

    def refuse(self, change: str) -> NoReturn:
        self.changed_answer = self.changed_answer or pp.InputError(change)
        raise self.changed_answer


class UserOrderFree(OrderFree, Remembering):
    """A function that is said to ignore order. Each sample is put to it in three orders."""

    def __init__(self, learner: UserLearner) -> None:
        self._learner, self._random = learner, Random(0)
        self._answers: dict[frozenset[tuple[Example, int]], pp.values.FiniteSet] = {}

    def from_counts(self, counts: Counts) -> pp.values.FiniteSet:
        key = frozenset(each for each in counts.items() if each[1])
        if key not in self._answers:
            sample = sum(((example,) * times for example, times in counts.items()), ())
            answer = self._learner.ask(sample)
            for other in (sample[::-1], tuple(self._random.sample(sample, len(sample)))):
                if self._learner.ask(other) != answer:
                    self._learner.require_repeat(sample, answer)
                    self._learner.refuse(
                        "ignores_order is set, but the learner answers differently on "
                        f"{_brief(sample)} and on its rearrangement, {_brief(other)}"
                    )
            self._answers[key] = answer
        return self._answers[key]
