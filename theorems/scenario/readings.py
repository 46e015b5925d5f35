"""The executable readings of the paper's definitions, on the constraints and lengths of a scope.

Samples have no longest length, so what speaks of all of them can be refuted but only seem true.
What asks for some size that is enough for all of them can only be guessed at. The exception is a
table on the set of sampled constraints, of which finitely many samples tell everything.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import compress, count
from math import comb
from typing import Any, NamedTuple

import pacproof as pp
from pacproof.theorems.library.repeats import require_hashable, without_repeats

Sample = tuple[Any, ...]
Decide = Callable[[Sample], Any]
Satisfies = Callable[[Any], Callable[[Any], Any]]
_Algorithm = pp.finite.FiniteAlgorithm[Any, Any]

Z, X = pp.sort_variable("Z"), pp.sort_variable("X")
_MOST_SAMPLES = 2_000_000
# Every set of up to this many constraints is tried.
_MOST_EXHAUSTED = 10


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


def _view(A: Decide) -> str | None:
    """What a table looks at, if that is less than the whole sample."""
    given = pp.values.as_given(A)
    return given.view if type(given) is pp.values.Table else None


def deciding(
    A: Decide,
    satisfies: Satisfies,
    constraints: Iterable[Any],
    kind: type[_Algorithm] = pp.finite.FiniteAlgorithm,
) -> _Algorithm:
    return kind(without_repeats(constraints), A, lambda x, z: satisfies(x)(z))


def classifying(
    A: Decide,
    satisfies: Satisfies,
    constraints: Iterable[Any],
    kind: type[_Algorithm] = pp.finite.FiniteAlgorithm,
) -> _Algorithm:
    """B_A: it decides the satisfied set, so A's own decisions are never compared."""
    listed = without_repeats(constraints)

    # Positions stand for the constraints, since one with a certified real in it has no hash.
    def satisfied(sample: Sample) -> frozenset[int]:
        return frozenset(compress(count(), map(satisfies(A(sample)), listed)))

    return kind(listed, satisfied, lambda x, z: listed.index(z) in x)


def _constraints(context: pp.Context) -> Sample:
    return without_repeats(context.domain(Z).values)


def _longest(context: pp.Context) -> int:
    # Ranging over a sort refuses too large a scope, and puts the sort in its description.
    context.domain(pp.tuple_sort(Z))
    return context.universe.longest


def _largest(context: pp.Context) -> int:
    context.domain(pp.INT)
    return context.universe.largest


class _Reach(NamedTuple):
    """The samples that a reading tries, and whether they stand for those of every length."""

    kind: type[_Algorithm]
    longest: int
    is_exhaustive: bool

    def unrefuted(self, violation: object) -> pp.Truth:
        return violation is None and (self.is_exhaustive or pp.SEEMS_TRUE)


def _holds_functions(sort: pp.Sort, context: pp.Context) -> bool:
    """Python's `==` may tell apart two forms of one function."""
    return "Fun(" in sort.substitute(context.sorts).key


def _is_set_table(A: Decide, context: pp.Context, among: Sample | None = None) -> bool:
    """Whether A(s) = T(set of s), with few constraints in all, or else few `among` these."""
    if _view(A) != "set" or _holds_functions(Z, context):
        return False
    constraints, is_complete = context.domain(Z) if among is None else (among, True)
    return is_complete and len(constraints) <= _MOST_EXHAUSTED


def _reach(A: Decide, context: pp.Context, among: Sample | None = None) -> _Reach:
    # If A(s) = T(set of s), whatever speaks only of A(s) and of the entries of s is decided by one
    # sample for each set, and the empty sample is that of the empty set. That covers `consistent`,
    # both kinds of shattering and the dimensions; the other readings add their own argument.
    if _is_set_table(A, context, among):
        return _Reach(pp.finite.SetAlgorithm, len(among or _constraints(context)), True)
    return _Reach(pp.finite.FiniteAlgorithm, _longest(context), False)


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
    size, view = len(P.support), _view(A)
    # Inclusion and exclusion take at most a step for each set and each of its subsets.
    if type(pp.values.as_given(A)) is OnSet or (view == "set" and max(3**size, N) <= _MOST_SAMPLES):
        return pp.finite.failure_probability(algorithm, N, epsilon, weights, depends_on="set")
    if view and N <= _MOST_SAMPLES and comb(N + size - 1, size - 1) * N <= _MOST_SAMPLES:
        return pp.finite.failure_probability(algorithm, N, epsilon, weights, depends_on="counts")
    require_few_samples(size, N)
    return pp.finite.failure_probability(algorithm, N, epsilon, weights)


@pp.finite.supplied_as("consistent")
def pac(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    # If T(S) violates a member of S, the uniform distribution on S soon gives just that decision,
    # of risk at least 1/|S|. If none does, the risk is at most the mass that N draws missed, whose
    # mean is at most |Z|/N under every distribution.
    if _is_set_table(A, context):
        return consistent(A, satisfies, context=context)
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


@pp.finite.supplied_as("consistent")
def consistent(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    constraints, reach = _constraints(context), _reach(A, context)
    algorithm = classifying(A, satisfies, constraints, reach.kind)
    return reach.unrefuted(pp.finite.consistency_violation(algorithm, reach.longest))


@pp.finite.supplied_as("range_shatters")
def range_shatters(A: Decide, satisfies: Satisfies, S: Sample, *, context: pp.Context) -> pp.Truth:
    constraints, reach = _constraints(context), _reach(A, context)
    algorithm = classifying(A, satisfies, (*constraints, *S), reach.kind)
    is_shattered = pp.finite.range_shatters(algorithm, S, reach.longest)
    if is_shattered or reach.is_exhaustive:
        return is_shattered
    return _seems_to_have_a_counterexample(context)


@pp.finite.supplied_as("vc")
def vc_at_most(A: Decide, satisfies: Satisfies, d: int, *, context: pp.Context) -> pp.Truth:
    constraints, is_complete = context.domain(Z)
    if is_complete and len(constraints) <= d:
        return True
    reach = _reach(A, context)
    dimension = pp.finite.vc(classifying(A, satisfies, constraints, reach.kind), reach.longest)
    return dimension <= d and reach.unrefuted(None)


def finite_vc(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    if context.is_finite(Z):
        return True
    holds = vc_at_most(A, satisfies, _largest(context), context=context)
    return _guessed(pp.SEEMS_FALSE if holds is False else holds, context)


@pp.finite.supplied_as("scheme")
def has_scheme(A: Decide, satisfies: Satisfies, d: int, I: int, *, context: pp.Context) -> pp.Truth:
    if d < 0:
        return False
    if _sees_at_most(A, d):
        return I >= 1
    # For a table on sets, a scheme that keeps d distinct constraints of each larger set is as good
    # as any. It serves all samples: one of at most d distinct entries keeps each, with repeats to
    # make up d, and needs one message; any other has the d constraints of its set among its
    # entries. Conversely, any scheme serves the sorted samples without repeats, which are the sets.
    constraints, reach = _constraints(context), _reach(A, context)
    algorithm = classifying(A, satisfies, constraints, reach.kind)
    scheme = pp.finite.best_scheme(algorithm, d, reach.longest)
    if scheme.at_least > I:
        return False
    return reach.unrefuted(None) if scheme.information <= I else pp.UNDECIDED


def admits_scheme(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    # With finitely many constraints, the message alone can name the classifier.
    return context.is_finite(Z) or _for_some_size(
        lambda d: has_scheme(A, satisfies, d, _largest(context), context=context), context
    )


@pp.finite.supplied_as("strong_compression")
def has_strong_compression(A: Decide, d: int, *, context: pp.Context) -> pp.Truth:
    if d < 0:
        return False
    if _sees_at_most(A, d):
        return True
    # For a table on sets: a sample of length d or more with at most d distinct entries keeps each,
    # with repeats to make up exactly d. Of the samples of a larger set, the one without repeats
    # must keep d distinct constraints, and those occur in all the others.
    constraints, reach = _constraints(context), _reach(A, context)
    algorithm = reach.kind(constraints, A, lambda x, z: True)
    return reach.unrefuted(pp.finite.strong_compression_violation(algorithm, d, reach.longest))


@pp.finite.supplied_as("stable")
def stable(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    # A table on sets ignores order, and appending z to a nonempty sample of the set S compares
    # T(S ∪ {z}) with T(S). Each z is tried, so a repeat is too, which must then be satisfied.
    constraints, reach = _constraints(context), _reach(A, context)
    algorithm = deciding(A, satisfies, constraints, reach.kind)
    truth = reach.unrefuted(
        pp.finite.order_violation(algorithm, reach.longest)
        or pp.finite.extension_violation(algorithm, reach.longest + 1)
    )
    # It also needs decisions to differ, which `==` shows of functions only if they are listed sets.
    are_sets = X.substitute(context.sorts) is pp.set_sort(Z).substitute(context.sorts) and all(
        isinstance(decision, frozenset) for decision in algorithm.decisions
    )
    if truth is True and _holds_functions(X, context) and not are_sets:
        return pp.SEEMS_TRUE
    return truth


@pp.finite.supplied_as("shatters")
def shatters(A: Decide, satisfies: Satisfies, S: Sample, *, context: pp.Context) -> pp.Truth:
    if not S:
        return True
    reach = _reach(A, context, among=without_repeats(S))
    algorithm = classifying(A, satisfies, S, reach.kind)
    return reach.unrefuted(pp.finite.shattering_violation(algorithm, S, reach.longest))


@pp.finite.supplied_as("dvc")
def dvc_at_most(A: Decide, satisfies: Satisfies, d: int, *, context: pp.Context) -> pp.Truth:
    constraints, is_complete = context.domain(Z)
    if d < 0:
        return False
    kind, longest, is_exhaustive = _reach(A, context)
    if pp.finite.dvc(classifying(A, satisfies, constraints, kind), longest) > d:
        return False if is_exhaustive else _seems_to_have_a_counterexample(context)
    # Only sets of at most `longest` constraints were tried.
    return (is_complete and (d < longest or len(constraints) <= d)) or pp.SEEMS_TRUE


def finite_dvc(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    if context.is_finite(Z):
        return True
    return _guessed(dvc_at_most(A, satisfies, _largest(context), context=context), context)


@pp.finite.supplied_as("monotone")
def monotone(A: Decide, satisfies: Satisfies, *, context: pp.Context) -> pp.Truth:
    # For a table on sets it compares T(S) with T(S ∪ {z}), where S may be empty.
    constraints, reach = _constraints(context), _reach(A, context)
    algorithm = classifying(A, satisfies, constraints, reach.kind)
    return reach.unrefuted(pp.finite.monotonicity_violation(algorithm, reach.longest + 1))


def seems_true(formula: pp.Term, carriers: Mapping[pp.Sort, Iterable[Any]], **limits: int) -> bool:
    """Whether a closed formula holds as far as a scope can tell."""
    truth = pp.evaluate(formula, universe=pp.values.Universe(carriers, **limits))
    return pp.values.rank(truth) >= pp.values.rank(pp.SEEMS_TRUE)


def seems_true_on_naturals(formula: pp.Term, constraints: int) -> bool:
    """The same on the first few naturals, with samples of at most two and ε = β = 1/2."""
    scope = {pp.NAT: range(constraints), pp.REAL: [Fraction(1, 2)]}
    return seems_true(formula, scope, largest=1, longest=2)
