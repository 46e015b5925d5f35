"""The executable readings of the paper's definitions, on the constraints and lengths of a scope.

Samples have no longest length, so what speaks of all of them can be refuted but only seem true.
What asks for some size that is enough for all of them can only be guessed at.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import compress, count
from typing import Any

import pacproof as pp
from pacproof.theorems.library.repeats import require_hashable, without_repeats

Sample = tuple[Any, ...]
Decide = Callable[[Sample], Any]
Satisfies = Callable[[Any], Callable[[Any], Any]]
_Algorithm = pp.finite.FiniteAlgorithm[Any, Any]

Z = pp.sort_variable("Z")
_MOST_SAMPLES = 2_000_000


@dataclass(frozen=True)
class OnPrefix:
    """An algorithm that sees only the first `size` samples, so those certainly compress it."""

    size: int
    decide: Decide
    words: str

    def __call__(self, sample: Sample) -> Any:
        return self.decide(sample[: self.size])

    def __str__(self) -> str:
        return self.words


@dataclass(frozen=True, eq=False)
class OnSet:
    """An algorithm that sees only which naturals were sampled, so long samples can be grouped."""

    decide: Decide

    def __call__(self, sample: Sample) -> Any:
        return self.decide(tuple(sorted(set(sample))))

    def __str__(self) -> str:
        return pp.values.show(self.decide)


def _sees_at_most(A: Decide, d: int) -> bool:
    given = pp.values.as_given(A)
    return type(given) is OnPrefix and 0 <= given.size <= d


def deciding(A: Decide, satisfies: Satisfies, constraints: Iterable[Any]) -> _Algorithm:
    return pp.finite.FiniteAlgorithm(without_repeats(constraints), A, lambda x, z: satisfies(x)(z))


def classifying(A: Decide, satisfies: Satisfies, constraints: Iterable[Any]) -> _Algorithm:
    """B_A: it decides the satisfied set, so A's own decisions are never compared."""
    listed = without_repeats(constraints)

    # Positions stand for the constraints, since one with a certified real in it has no hash.
    def satisfied(sample: Sample) -> frozenset[int]:
        return frozenset(compress(count(), map(satisfies(A(sample)), listed)))

    return pp.finite.FiniteAlgorithm(listed, satisfied, lambda x, z: listed.index(z) in x)


def _constraints(context: pp.Context) -> Sample:
    return without_repeats(context.domain(Z).values)


def _longest(context: pp.Context) -> int:
    # Ranging over a sort refuses too large a scope, and puts the sort in its description.
    context.domain(pp.tuple_sort(Z))
    return context.universe.longest


def _largest(context: pp.Context) -> int:
    context.domain(pp.INT)
    return context.universe.largest


def _unrefuted(violation: object) -> pp.Truth:
    return pp.SEEMS_TRUE if violation is None else False


def _guessed(truth: pp.Truth, context: pp.Context) -> pp.Truth:
    """A leaning that a larger scope could reverse, and a still larger one reverse again."""
    if not isinstance(truth, bool):
        context.guess()
    return truth


def _seems_to_have_a_counterexample(context: pp.Context) -> pp.Truth:
    """Among infinitely many constraints, the search for it is cut off as well as its test."""
    return pp.SEEMS_FALSE if context.is_finite(Z) else _guessed(pp.SEEMS_FALSE, context)


def _for_some_size(holds: Callable[[int], pp.Truth], context: pp.Context) -> pp.Truth:
    best = max(pp.SEEMS_FALSE, *map(holds, range(_largest(context) + 1)), key=pp.values.rank)
    return _guessed(best, context)


def risk(satisfies: Satisfies, P: pp.Distribution[Any], x: Any) -> Fraction:
    return 1 - P.probability(satisfies(x))


def require_few_samples(constraints: int, N: int) -> None:
    if constraints ** min(N, 64) > _MOST_SAMPLES or N > _MOST_SAMPLES:
        raise pp.values.TooLarge(
            f"there are {constraints}^{N} samples; the limit is {_MOST_SAMPLES}"
        )


def failure(
    A: Decide, satisfies: Satisfies, P: pp.Distribution[Any], epsilon: Fraction, N: int
) -> Fraction:
    algorithm, weights = classifying(A, satisfies, P.support), [P.weight(z) for z in P.support]
    if type(pp.values.as_given(A)) is OnSet:
        return pp.finite.failure_probability(algorithm, N, epsilon, weights, depends_on="set")
    require_few_samples(len(P.support), N)
    return pp.finite.failure_probability(algorithm, N, epsilon, weights)


def pac(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    context.guess()
    algorithm, largest = classifying(A, satisfies, _constraints(context)), _largest(context)
    require_hashable(algorithm.constraints)
    distributions = context.domain(pp.distribution_sort(Z)).values
    weightings = [[P.weight(z) for z in algorithm.constraints] for P in distributions]
    levels = [level for level in context.domain(pp.REAL).values if 0 < level < 1]
    if not levels:
        return pp.SEEMS_TRUE

    # The least ε and β of the scope are the hardest to meet.
    @cache
    def is_enough(N: int) -> bool:
        require_few_samples(max(len(P.support) for P in distributions), N)
        chances = (pp.finite.failure_probability(algorithm, N, min(levels), w) for w in weightings)
        return all(chance <= min(levels) for chance in chances)

    found = any(all(map(is_enough, range(m, m + largest + 1))) for m in range(largest + 1))
    return pp.SEEMS_TRUE if found else pp.SEEMS_FALSE


def consistent(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    algorithm = classifying(A, satisfies, _constraints(context))
    return _unrefuted(pp.finite.consistency_violation(algorithm, _longest(context)))


def range_shatters(A: Decide, satisfies: Satisfies, S: Sample, *, context: pp.Context) -> pp.Truth:
    algorithm = classifying(A, satisfies, (*_constraints(context), *S))
    is_shattered = pp.finite.range_shatters(algorithm, S, _longest(context))
    return is_shattered or _seems_to_have_a_counterexample(context)


def vc_at_most(A: Decide, satisfies: Satisfies, d: int, *, context: pp.Context) -> pp.Truth:
    constraints, is_complete = context.domain(Z)
    if is_complete and len(constraints) <= d:
        return True
    dimension = pp.finite.vc(classifying(A, satisfies, constraints), _longest(context))
    return dimension <= d and pp.SEEMS_TRUE


def finite_vc(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    if context.is_finite(Z):
        return True
    holds = vc_at_most(A, satisfies, _largest(context), context=context)
    return _guessed(pp.SEEMS_FALSE if holds is False else holds, context)


def has_scheme(A: Decide, satisfies: Satisfies, d: int, I: int, *, context: pp.Context) -> pp.Truth:
    if d < 0:
        return False
    if _sees_at_most(A, d):
        return I >= 1
    algorithm = classifying(A, satisfies, _constraints(context))
    scheme = pp.finite.best_scheme(algorithm, d, _longest(context))
    if scheme.at_least > I:
        return False
    return pp.SEEMS_TRUE if scheme.information <= I else pp.UNDECIDED


def admits_scheme(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    # With finitely many constraints, the message alone can name the classifier.
    return context.is_finite(Z) or _for_some_size(
        lambda d: has_scheme(A, satisfies, d, _largest(context), context=context), context
    )


def has_strong_compression(A: Decide, d: int, *, context: pp.Context) -> pp.Truth:
    if d < 0:
        return False
    if _sees_at_most(A, d):
        return True
    algorithm = pp.finite.FiniteAlgorithm(_constraints(context), A, lambda x, z: True)
    return _unrefuted(pp.finite.strong_compression_violation(algorithm, d, _longest(context)))


def stable(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    algorithm, longest = deciding(A, satisfies, _constraints(context)), _longest(context)
    return _unrefuted(
        pp.finite.order_violation(algorithm, longest)
        or pp.finite.extension_violation(algorithm, longest + 1)
    )


def shatters(A: Decide, satisfies: Satisfies, S: Sample, *, context: pp.Context) -> pp.Truth:
    algorithm = classifying(A, satisfies, S)
    return not S or _unrefuted(pp.finite.shattering_violation(algorithm, S, _longest(context)))


def dvc_at_most(A: Decide, satisfies: Satisfies, d: int, *, context: pp.Context) -> pp.Truth:
    constraints, is_complete = context.domain(Z)
    if d < 0:
        return False
    longest = _longest(context)
    if pp.finite.dvc(classifying(A, satisfies, constraints), longest) > d:
        return _seems_to_have_a_counterexample(context)
    # Only sets of at most `longest` constraints were tried.
    return (is_complete and (d < longest or len(constraints) <= d)) or pp.SEEMS_TRUE


def finite_dvc(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    if context.is_finite(Z):
        return True
    return _guessed(dvc_at_most(A, satisfies, _largest(context), context=context), context)


def monotone(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    algorithm = classifying(A, satisfies, _constraints(context))
    return _unrefuted(pp.finite.monotonicity_violation(algorithm, _longest(context) + 1))


def seems_true(formula: pp.Term, carriers: Mapping[pp.Sort, Iterable[Any]], **limits: int) -> bool:
    """Whether a closed formula holds as far as a scope can tell."""
    truth = pp.evaluate(formula, universe=pp.values.Universe(carriers, **limits))
    return pp.values.rank(truth) >= pp.values.rank(pp.SEEMS_TRUE)


def seems_true_on_naturals(formula: pp.Term, constraints: int) -> bool:
    """The same on the first few naturals, with samples of at most two and ε = β = 1/2."""
    scope = {pp.NAT: range(constraints), pp.REAL: [Fraction(1, 2)]}
    return seems_true(formula, scope, largest=1, longest=2)
