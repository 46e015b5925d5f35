"""Tests the user's word on what a decision depends on. It can refute it, never prove it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.tools.algorithms.definitions.labels import label, sample_text
from pacproof.checks.tools.algorithms.definitions.probability import Dependence, outcome_lookup
from pacproof.checks.tools.algorithms.definitions.properties import order_violation

SPOT_CHECKS = 200
# At each smaller size of a hunt.
_FEWER_CHECKS = 20


def check_dependence(
    algorithm: FiniteAlgorithm[Any, Any],
    depends_on: Dependence,
    longest: int,
    sizes: Iterable[int],
    weights: Sequence[Fraction],
) -> None:
    """On every sample up to `longest`, and on random ones of each larger size in `sizes`."""
    if violation := order_violation(algorithm, longest, or_repeats=depends_on == "set"):
        raise _false(depends_on, *violation.samples)
    outcome_of, chance = outcome_lookup(algorithm), random.Random(0)
    larger = sorted({size for size in sizes if size > longest})
    for size in larger:
        count = SPOT_CHECKS if size == larger[-1] else _FEWER_CHECKS
        for sample in _drawn(weights, size, count, chance):
            # The sample that stands for this one when probabilities are summed.
            representative = tuple(sorted(set(sample) if depends_on == "set" else sample))
            if outcome_of(sample) != outcome_of(representative):
                raise _false(depends_on, algorithm.sample(representative), algorithm.sample(sample))


def _drawn(
    weights: Sequence[Fraction], size: int, count: int, chance: random.Random
) -> Iterator[Indices]:
    """Half by the weights. The rest miss some constraints, as the rare samples that fail do."""
    places, shares = range(len(weights)), list(map(float, weights))
    for turn in range(count):
        if turn % 2:
            some = chance.sample(places, chance.randint(1, len(places)))
            yield tuple(chance.choices(some, [chance.random() ** 2 for _ in some], k=size))
        else:
            yield tuple(chance.choices(places, shares, k=size))


def _false(depends_on: Dependence, *samples: Sequence[object]) -> InputError:
    one, other = (sample_text(map(label, sample)) for sample in samples)
    return InputError(
        f"--depends-on {depends_on} is false: the samples {one} and {other} "
        "give different decisions; leave the option out"
    )
