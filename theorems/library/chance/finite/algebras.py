"""σ-algebras on a finite space, as partitions, and sequences that settle."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import pacproof as pp
from pacproof.checks.core.logic.substitution import substitute_sorts
from pacproof.theorems.library.laws.finite import Borel, MeanOf, Unsplit, atoms

Omega, S = pp.sort_variable("Omega"), pp.sort_variable("S")
# Gives two outcomes the same label just if a σ-algebra cannot tell them apart.
Labelling = Callable[[Any], Hashable]


@dataclass(frozen=True)
class Settling:
    """A sequence whose terms after the index `horizon` repeat the one at it."""

    term: Callable[[int], Any]
    horizon: int

    def __call__(self, index: int) -> Any:
        return self.term(min(index, self.horizon))

    def __str__(self) -> str:
        return f"a sequence that is constant from index {self.horizon} on"


def horizon_of(sequence: Any) -> int | None:
    """An index from which the sequence is certainly constant."""
    given = pp.values.as_given(sequence)
    if type(given) is pp.values.Table and given.has_default:
        return int(max(given.entries, default=0)) + 1
    return given.horizon if type(given) is Settling else None


def outcomes(context: pp.Context) -> tuple[Any, ...]:
    points, are_all = context.domain(Omega)
    if not are_all:
        raise pp.Undecided("σ-algebras are evaluated on finite spaces only")
    return points


def distribution(M: Any) -> pp.Distribution[Any]:
    given = pp.values.as_given(M)
    if type(given) is not MeanOf:
        raise pp.Undecided("a scope must list its means, as in M=[MeanOf(distribution)]")
    return given.distribution


def labelling(algebra: Any, points: Sequence[Any]) -> Labelling:
    blocks = atoms(algebra, points)
    if blocks is None:
        raise pp.Undecided("a set of sets that is no σ-algebra has no atoms")
    return {point: at for at, block in enumerate(blocks) for point in block}.__getitem__


def partition(label: Labelling, points: Iterable[Any]) -> Unsplit:
    blocks: dict[Hashable, list[Any]] = {}
    for point in points:
        blocks.setdefault(label(point), []).append(point)
    return Unsplit(tuple(map(tuple, blocks.values())))


def value_labelling(T: Any, context: pp.Context) -> Labelling:
    """The same for the values of random variables."""
    given = pp.values.as_given(T)
    if type(given) is Unsplit:
        listed = list(dict.fromkeys(point for block in given.blocks for point in block))
        label = labelling(given, listed)
        return lambda value: (label(value),) if value in listed else (None, value)
    if type(given) is not Borel:
        values, are_all = context.domain(S)
        if not are_all:
            raise pp.Undecided("give a σ-algebra on an infinite set as Unsplit(blocks)")
        return labelling(T, values)
    seen: list[Any] = []

    def position(value: Any) -> int:
        # A certified real has no hash, only comparisons.
        if value not in seen:
            seen.append(value)
        return seen.index(value)

    return position


def almost_surely(M: Any, A: Any) -> pp.Truth:
    """An event that only seems to hold at some outcome only seems to be almost sure."""
    given = pp.values.as_given(M)
    if type(given) is not MeanOf:
        return bool(M(lambda point: int(not A(point))) == 0)
    truth: pp.Truth = min(map(A, given.distribution.support), key=pp.values.rank)
    return truth


def is_subalgebra(Sigma: Any, G: Any, *, context: pp.Context) -> pp.Truth:
    points = outcomes(context)
    blocks = atoms(G, points)
    if blocks is None:
        return False
    finer = labelling(Sigma, points)
    return len({(at, finer(x)) for at, block in enumerate(blocks) for x in block}) == len(
        set(map(finer, points))
    )


def sigma_in(T: Any, U: Any, *, context: pp.Context) -> Unsplit:
    label = value_labelling(T, context)
    return partition(lambda point: label(U(point)), outcomes(context))


def is_random_in(Sigma: Any, T: Any, U: Any, *, context: pp.Context) -> pp.Truth:
    given, label = pp.values.as_given(Sigma), value_labelling(T, context)
    if type(given) is Unsplit:
        return all(len({label(U(point)) for point in block}) <= 1 for block in given.blocks)
    return is_subalgebra(Sigma, sigma_in(T, U, context=context), context=context)


def joined(F: Any, first: int, last: int, *, context: pp.Context) -> Unsplit:
    points = outcomes(context)
    labels = [labelling(F(i), points) for i in range(first, last + 1)]
    return partition(lambda point: tuple(label(point) for label in labels), points)


def law_of(M: Any, U: Any) -> Any:
    given = pp.values.as_given(M)
    if type(given) is MeanOf and all(
        type(U(x)) is not pp.reals.Real for x in given.distribution.support
    ):
        return MeanOf(given.distribution.map(U))
    return lambda f: M(lambda point: f(U(point)))


def same_law_in(M: Any, T: Any, U: Any, V: Any, *, context: pp.Context) -> pp.Truth:
    label, weights = value_labelling(T, context), distribution(M)
    return weights.map(lambda x: label(U(x))) == weights.map(lambda x: label(V(x)))


def for_every_last(predicate: pp.Symbol) -> Callable[..., pp.Truth]:
    """Reads a predicate of (…, first, last) without a last index.

    It is certain if every sequence settles: two steps past that, nothing new is asked.
    """
    *parameters, last = predicate.parameters

    def run(*values: Any, context: pp.Context) -> pp.Truth:
        first, horizons = values[-1], []
        for parameter, value in zip(parameters, values, strict=True):
            if parameter.sort.name == "Fun" and parameter.sort.args[0] is pp.INT:
                horizons.append(horizon_of(value))
            elif parameter.sort is pp.function_sort(Omega, pp.INT):
                horizons.append(max(map(value, outcomes(context))))
        known = [each for each in horizons if each is not None]
        settles = len(known) == len(horizons)
        end = max([first, *known]) + (2 if settles else context.universe.largest)
        given = [substitute_sorts(each, context.sorts) for each in (*parameters, last)]
        at = dict(zip(given, (*values, end), strict=True))
        truth: pp.Truth = pp.evaluate(predicate(*given), at, context.universe)
        return truth if settles else min(truth, pp.SEEMS_TRUE, key=pp.values.rank)

    return run
