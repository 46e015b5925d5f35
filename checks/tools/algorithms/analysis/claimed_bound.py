"""Puts a claimed failure bound, as a statement, to the search for counterexamples.

A counterexample is exact and certified. Finding none shows nothing: distributions are a continuum.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.core.exact.reals import describe
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import between, for_all, implies, variable
from pacproof.checks.core.logic.sorts import REAL, distribution_sort, sort_variable
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.instances import Closest
from pacproof.checks.prover.definitions import primitive
from pacproof.checks.refuter.search import Effort, search
from pacproof.checks.tools.algorithms.analysis.claimed_bound_result import Hunt, Point
from pacproof.checks.tools.algorithms.analysis.polynomial import FailurePolynomial
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm
from pacproof.checks.tools.algorithms.definitions.probability import (
    Dependence,
    Weights,
    failure_probability,
    whole_weights,
)
from pacproof.checks.tools.algorithms.expressions import BOUND_VARIABLES, value_of

EPSILONS = sorted(
    {Fraction(k, q) for q in (*range(2, 13), 100) for k in range(1, q)}
    | {Fraction(1, 1000), Fraction(999, 1000)}
)
# A step of the search costs more with each monomial, so it gets fewer of them.
_WORK = 20_000_000
_FEWEST_STEPS, _MOST_STEPS = 4_000, 30_000

_Z, _POLYNOMIALS = sort_variable("Z"), sort_variable("Polynomial")
_F, _P = variable("F", _POLYNOMIALS), variable("P", distribution_sort(_Z))
_N, _EPSILON = BOUND_VARIABLES.values()
_failure = primitive(
    "failure_by_polynomial",
    (_F, _P, _EPSILON),
    REAL,
    words="the probability that the risk exceeds ε",
    run=FailurePolynomial.exactly,
)


def hunt(
    algorithm: FiniteAlgorithm[Any, Any],
    bound: Term,
    sample_sizes: range,
    *,
    epsilon: Fraction | None = None,
    weights: Weights = None,
    depends_on: Dependence = "order",
) -> Hunt:
    """Tries the sizes in order, so a counterexample has the least N at which one was found."""
    size, value = len(algorithm.constraints), value_of(bound, BOUND_VARIABLES)
    # A bound of 1 or more says nothing.
    given = [between(0, _EPSILON, 1, "()")] * (epsilon is None) + [definedness(bound), bound < 1]
    claim = implies(*given, _failure(_F, _P, _EPSILON) <= bound)
    statement = for_all((_F, _N, _P, _EPSILON), claim)
    listed = EPSILONS if epsilon is None else [epsilon]
    starts = [whole_weights(weights, size), *([1] * k for k in range(size, 1, -1))]
    skipped: list[str] = []
    trials = 0
    closest: Closest | None = None

    def telling(samples: int) -> Iterator[Fraction | int]:
        for each in map(simplest, listed):
            try:
                if value({"N": samples, "epsilon": each}) < 1:
                    yield each
            except (Undefined, Undecided) as error:
                skipped.append(str(error))

    def point(values: Mapping[str, Any]) -> Point:
        samples, at = values["N"], values["epsilon"]
        probabilities = tuple(values["P"].weight(z) for z in range(size))
        # Computed afresh from the definition, apart from the polynomial that led here.
        failure = failure_probability(algorithm, samples, at, probabilities, depends_on=depends_on)
        if failure != values["F"].exactly(values["P"], at):
            raise InputError(f"decide is not deterministic on samples of length {samples}")
        return Point(
            samples, at, probabilities, failure, describe(value({"N": samples, "epsilon": at}))
        )

    for samples in sample_sizes:
        if not (epsilons := list(telling(samples))):
            continue
        polynomial = FailurePolynomial(algorithm, samples, depends_on)
        choices: dict[str, Any] = {"F": [polynomial], "N": [samples]}
        first: dict[str, Any] = {"P": _distributions(starts)}
        (first if epsilon is None else choices)["epsilon"] = epsilons
        found = search(
            statement,
            Effort(max(_FEWEST_STEPS, min(_WORK // polynomial.monomials, _MOST_STEPS))),
            first=first,
            carriers={_Z: range(size), _POLYNOMIALS: [polynomial]},
            choices=choices,
            readings={FailurePolynomial.exactly: FailurePolynomial.in_lanes},
            with_domains=False,
        )
        trials += polynomial.trials
        if found.witness is not None:
            return Hunt(sample_sizes[0], samples, trials, len(skipped), point(found.values), None)
        closest = found.closest.or_closer(closest) if found.closest else closest
    if len(skipped) == len(sample_sizes) * len(listed):
        raise InputError(
            f"--bound has no value at any N and epsilon tried ({skipped[0]}); restate it"
        )
    nearest = point(closest.values) if closest else None
    return Hunt(sample_sizes[0], sample_sizes[-1], trials, len(skipped), None, nearest)


def _distributions(shares: Sequence[Sequence[int]]) -> list[Distribution[int]]:
    laws = (
        Distribution({z: Fraction(w, sum(each)) for z, w in enumerate(each)}) for each in shares
    )
    return list(dict.fromkeys(laws))
