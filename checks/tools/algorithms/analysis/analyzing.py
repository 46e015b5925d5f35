"""Everything that `analyze` does with a user's algorithm."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import islice
from pathlib import Path

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.algorithms.analysis.claimed_bound_result import Hunt
from pacproof.checks.tools.algorithms.analysis.dependence import SPOT_CHECKS, check_dependence
from pacproof.checks.tools.algorithms.analysis.guarded import GuardedAlgorithm
from pacproof.checks.tools.algorithms.analysis.request import Request, check_limits, read_bound
from pacproof.checks.tools.algorithms.analysis.source import Source
from pacproof.checks.tools.algorithms.analysis.supervision import Trace, supervise
from pacproof.checks.tools.algorithms.definitions.closeness import ROUNDING_ADVICE
from pacproof.checks.tools.algorithms.definitions.compression import Scheme, best_scheme
from pacproof.checks.tools.algorithms.definitions.dimensions import outcomes
from pacproof.checks.tools.algorithms.definitions.findings import Findings, find_all
from pacproof.checks.tools.algorithms.definitions.probability import risk_distribution, tail


@dataclass(frozen=True)
class AtSize:
    """What was found on one set of constraints. A `size` of None is the algorithm's own set."""

    size: int | None
    findings: Findings
    probabilities: Sequence[Fraction]
    decided: int
    rechecked: int
    schemes: list[Scheme]
    failure: Fraction | None
    mean_risk: Fraction | None
    hunt: Hunt | None


def analyze_sizes(
    given: Path | Mapping[str, object], sizes: Sequence[int | None], request: Request
) -> list[AtSize]:
    """`given` is a file, or the names that a file would define."""

    trace = Trace()

    def work() -> list[AtSize]:
        source, found = Source(given, trace), []
        # Every size is held against the limits before any is begun.
        for size in sizes if len(sizes) > 1 else ():
            with naming(size, "at size {}, "):
                check_limits(source.algorithm(size, request.tolerance)[1], request)
        for size in sizes:
            with naming(size, "at size {}, "):
                found.append(
                    analyze_size(*source.algorithm(size, request.tolerance), request, size)
                )
        return found

    with naming(given if isinstance(given, Path) else None, "{}: "):
        return supervise(work, trace, seconds=request.timeout, call_seconds=request.call_timeout)


@contextmanager
def naming(place: object, opening: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise error if place is None else InputError(opening.format(place) + str(error)) from None


def _generator_states() -> tuple[object, object]:
    """Of the shared random generators, which a deterministic algorithm has no reason to move."""
    numpy = sys.modules.get("numpy.random")
    return random.getstate(), numpy and repr(numpy.get_state())


def analyze_size(
    algorithm: GuardedAlgorithm, weights: Sequence[Fraction], request: Request, size: int | None
) -> AtSize:
    check_limits(weights, request)
    longest, epsilon, depends_on = request.longest, request.epsilon, request.depends_on
    states = _generator_states()
    outcomes(algorithm, longest)
    algorithm.check_constraints_unchanged()
    findings = find_all(algorithm, longest)
    decided = len(algorithm.outcomes)
    wanted = request.recheck if states == _generator_states() else decided
    again = []
    if wanted:
        spread = islice(algorithm.outcomes, 0, None, -(-decided // wanted))
        again = sorted({*spread, *findings.decisions}, key=lambda s: (len(s), s))
    algorithm.recheck(again)
    if depends_on != "order":
        sizes = [request.samples or 0, *(request.bound_sizes if request.bound else ())]
        check_dependence(algorithm, depends_on, longest, sizes, weights)

    failure = mean = found = None
    if request.samples is not None and epsilon is not None:
        risks = risk_distribution(algorithm, request.samples, weights, depends_on=depends_on)
        failure = tail(risks, epsilon)
        mean = sum((chance * risk for risk, chance in risks.items()), Fraction(0))
    if request.bound is not None:
        # Imported here, since only a bound needs the logic and NumPy.
        from pacproof.checks.tools.algorithms.analysis.claimed_bound import hunt

        claim = read_bound(request.bound), request.bound_sizes
        found = hunt(algorithm, *claim, epsilon=epsilon, weights=weights, depends_on=depends_on)
    algorithm.check_constraints_unchanged()

    # At size `longest` every sample keeps itself, which says nothing.
    kept = range(0 if request.schemes is None else min(request.schemes + 1, longest))
    schemes = [replace(best_scheme(algorithm, d, longest), reconstruction={}) for d in kept]
    return AtSize(size, findings, weights, decided, len(again), schemes, failure, mean, found)


def caveats(sizes: Sequence[AtSize], request: Request) -> Iterator[str]:
    """What the scope cannot show."""
    final = "A witness against a property is final."
    if any(each.findings.has_rounding for each in sizes):
        final = f"A witness here rests on rounding alone, and may mean nothing: {ROUNDING_ADVICE}."
    yield (
        f"{final} A property that holds may still fail on other constraints or on samples longer "
        f"than {request.longest}, and those may change any dimension."
    )
    growth = " With `constraints` as a function, --sizes shows how they grow."
    yield (
        "Every dimension is finite on a finite set, so no finite scope shows that an algorithm is "
        f"PAC, or that it is not.{growth if len(sizes) == 1 else ''}"
    )
    assumed = {"set": "the set of sampled constraints", "counts": "how often each occurs"}
    if what := assumed.get(request.depends_on):
        size = request.bound_sizes[-1] if request.bound else request.samples or 0
        beyond = f", and on {SPOT_CHECKS} random samples of length {size}"
        yield (
            f"Probabilities assume that a decision depends only on {what}, "
            f"which was checked up to length {request.longest}{beyond * (size > request.longest)}."
        )
    if any(each.hunt and not each.hunt.counterexample for each in sizes):
        yield "The hunt tries finitely many distributions, so finding nothing proves no bound."
