"""Everything that `analyze` does with a user's file."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from pathlib import Path

from pacproof.checks.algorithms.analysis import Analysis, analyze
from pacproof.checks.algorithms.dimensions import outputs
from pacproof.checks.algorithms.guarded import GuardedAlgorithm
from pacproof.checks.algorithms.hunt import Hunt, hunt
from pacproof.checks.algorithms.labels import label, sample_text
from pacproof.checks.algorithms.probability import Dependence, risk_distribution
from pacproof.checks.algorithms.request import Request, check_limits
from pacproof.checks.algorithms.schemes import best_scheme
from pacproof.checks.algorithms.source import AlgorithmFile
from pacproof.checks.algorithms.supervision import Trace, supervise
from pacproof.checks.errors import InputError


@dataclass(frozen=True)
class Information:
    """At this size, the least information set has `at_least` to `at_most` elements."""

    size: int
    at_least: int
    at_most: int


@dataclass(frozen=True)
class Failure:
    samples: int
    epsilon: Fraction
    probability: Fraction
    mean_risk: Fraction


@dataclass(frozen=True)
class Study:
    size: int | None
    analysis: Analysis
    probabilities: tuple[Fraction, ...]
    samples: int
    rechecked: int
    depends_on: Dependence
    schemes: tuple[Information, ...]
    failure: Failure | None
    hunt: Hunt | None


def study_file(
    path: Path,
    sizes: Sequence[int | None],
    request: Request,
    *,
    seconds: float,
    call_seconds: float,
) -> list[Study]:
    """One study for each size. None stands for the file's own constraints."""

    def work(trace: Trace) -> list[Study]:
        file = AlgorithmFile(path, trace)
        # Every size is held against the limits before any is begun.
        for size in sizes if len(sizes) > 1 else ():
            with _naming(size):
                check_limits(file.algorithm(size)[1], request)
        return [_study_size(file, size, request) for size in sizes]

    try:
        return supervise(work, seconds=seconds, call_seconds=call_seconds)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _study_size(file: AlgorithmFile, size: int | None, request: Request) -> Study:
    with _naming(size):
        algorithm, probabilities = file.algorithm(size)
        check_limits(probabilities, request)
        return study(algorithm, probabilities, request, size)


@contextmanager
def _naming(size: int | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error if size is None else InputError(f"at size {size}, {error}") from None


def _generator_states() -> tuple[object, object]:
    """Of the shared random generators, which a deterministic algorithm has no reason to move."""
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and repr(numpy.get_state())


def study(
    algorithm: GuardedAlgorithm,
    probabilities: Sequence[Fraction],
    request: Request,
    size: int | None = None,
) -> Study:
    longest, states = request.longest, _generator_states()
    outputs(algorithm, longest)
    algorithm.check_constraints_unchanged()
    analysis = analyze(algorithm, longest)
    decided = len(algorithm.outcomes)
    wanted = request.recheck if states == _generator_states() else decided
    again = []
    if wanted:
        spread = islice(algorithm.outcomes, 0, None, -(-decided // wanted))
        again = sorted({*spread, *analysis.witness_samples()}, key=lambda s: (len(s), s))
    algorithm.recheck(again)
    _check_dependence(algorithm, request)

    failure = found = None
    if request.samples is not None and request.epsilon is not None:
        risks = risk_distribution(
            algorithm, request.samples, probabilities, depends_on=request.depends_on
        ).items()
        failure = Failure(
            request.samples,
            request.epsilon,
            sum((chance for risk, chance in risks if risk > request.epsilon), Fraction(0)),
            sum((chance * risk for risk, chance in risks), Fraction(0)),
        )
    if request.bound is not None:
        found = hunt(
            algorithm,
            request.bound,
            request.hunted_sizes,
            epsilon=request.epsilon,
            weights=probabilities,
            depends_on=request.depends_on,
        )
    algorithm.check_constraints_unchanged()

    # At size `longest` every sample keeps itself, which says nothing.
    scheme_sizes = range(0 if request.schemes is None else min(request.schemes + 1, longest))
    schemes = (best_scheme(algorithm, d, longest) for d in scheme_sizes)
    return Study(
        size=size,
        analysis=analysis,
        probabilities=tuple(probabilities),
        samples=decided,
        rechecked=len(again),
        depends_on=request.depends_on,
        schemes=tuple(Information(s.size, s.at_least, s.information) for s in schemes),
        failure=failure,
        hunt=found,
    )


def _check_dependence(algorithm: GuardedAlgorithm, request: Request) -> None:
    """Holds the user's word against every sample in scope."""
    if request.depends_on == "order":
        return
    for sample in algorithm.samples_up_to(request.longest):
        plain = tuple(sorted(set(sample) if request.depends_on == "set" else sample))
        if algorithm.outcomes[sample] != algorithm.outcomes[plain]:
            one, other = (sample_text(map(label, algorithm.sample(s))) for s in (plain, sample))
            raise InputError(
                f"--depends-on {request.depends_on} is false: the samples {one} and {other} "
                "give different decisions; leave the option out"
            )
