"""Laws that a scope can list, and the executable readings that recognise them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, compress, product
from typing import Any

import pacproof as pp
from pacproof.checks.evaluation.pieces import Pieces
from pacproof.checks.evaluation.spaces import Generated, IndependentDraws
from pacproof.checks.evaluation.spaces import MeanOf as MeanOf
from pacproof.checks.evaluation.spaces import Unsplit as Unsplit
from pacproof.theorems.foundations.probability import Z

_MOST_POINTS, _MOST_LEVELS, _MOST_SAMPLES = 8, 1000, 100_000


@dataclass(frozen=True)
class Borel:
    """The Borel sets of reals."""

    def __call__(self, members: Any) -> pp.Truth:
        return type(members) is pp.values.FiniteSet or pp.UNDECIDED

    def __str__(self) -> str:
        return "the Borel sets"


def atoms(algebra: Any, points: Sequence[Any]) -> list[tuple[Any, ...]] | None:
    """The least nonempty sets of a σ-algebra on these points, or None if it is no σ-algebra."""
    given = pp.values.as_given(algebra)
    if type(given) is Unsplit:
        merged = {point: (point,) for point in points}
        for block in given.blocks:
            joined = tuple(dict.fromkeys(x for point in block for x in merged.get(point, (point,))))
            merged.update(dict.fromkeys(joined, joined))
        return list(dict.fromkeys(merged.values()))
    if len(points) > _MOST_POINTS:
        raise pp.Undecided(
            f"give a σ-algebra on more than {_MOST_POINTS} points as Unsplit(blocks)"
        )
    rows = product((False, True), repeat=len(points))
    held = [row for row in rows if algebra(pp.values.FiniteSet(compress(points, row)))]
    blocks: dict[tuple[bool, ...], tuple[Any, ...]] = {}
    for at, point in enumerate(points):
        sides = tuple(row[at] for row in held)
        blocks[sides] = (*blocks.get(sides, ()), point)
    return list(blocks.values()) if len(held) == 2 ** len(blocks) else None


def is_sigma_algebra(Sigma: Any, *, context: pp.Context) -> pp.Truth:
    if type(pp.values.as_given(Sigma)) in (Unsplit, Borel, Generated):
        return True
    points, are_all = context.domain(Z)
    return atoms(Sigma, points) is not None if are_all else pp.UNDECIDED


def _holds_level_sets(Sigma: Any, f: Any) -> pp.Truth:
    """Σ can tell two level sets apart only at the points that it asks about."""
    levels: list[Any] = [None]

    def above(level: Any, point: Any) -> bool:
        if (value := f(point)) not in levels[1:]:
            levels.append(value)
        return level is None or bool(value > level)

    held = []
    for level in levels:
        if len(levels) > _MOST_LEVELS:
            return pp.UNDECIDED
        held.append(Sigma(partial(above, level)))
    return min(held, key=pp.values.rank)  # type: ignore[no-any-return]


def is_measurable(Sigma: Any, f: Any, *, context: pp.Context) -> pp.Truth:
    given = pp.values.as_given(Sigma)
    if type(given) is Unsplit:
        return all(f(point) == f(block[0]) for block in given.blocks for point in block)
    if type(given) is Generated:
        return given.holds(Generated.by(f))
    if type(given) is Borel:
        is_listed = isinstance(f, pp.values.Table) and f.has_default
        return is_listed or type(f) is Pieces or pp.SEEMS_TRUE
    points, are_all = context.domain(Z)
    if not are_all:
        return _holds_level_sets(Sigma, f)
    above = ([point for point in points if f(point) > f(level)] for level in points)
    held = (Sigma(pp.values.FiniteSet(members)) for members in (points, *above))
    return min(held, key=pp.values.rank)  # type: ignore[no-any-return]


def is_law(Sigma: Any, M: Any, *, context: pp.Context) -> pp.Truth:
    """Nothing else can be told to be a law by calling it finitely often."""
    algebra, mean = pp.values.as_given(Sigma), pp.values.as_given(M)
    if type(mean) is IndependentDraws and type(algebra) is Unsplit and not algebra.blocks:
        if context.is_finite(Z):
            raise pp.Undecided("independent draws bring their own outcomes; list none in carriers")
        return True
    if type(algebra) is not Unsplit and type(mean) is MeanOf and context.is_finite(Z):
        if (blocks := atoms(Sigma, context.domain(Z).values)) is None:
            return False
        algebra = Unsplit(tuple(blocks))
    if type(algebra) is not Unsplit or type(mean) is not MeanOf:
        raise pp.Undecided(
            "a scope must list its laws, as in Sigma=[Unsplit()], M=[MeanOf(distribution)], "
            f"with the classes of {__name__}"
        )
    for point in chain(mean.distribution.support, *algebra.blocks):
        context.universe.admit(context.sorts[Z], point)
    return True


def is_event(Sigma: Any, n: int, F: Any, *, context: pp.Context) -> pp.Truth:
    """On a finite set, an event cannot tell apart two points that no set of Σ does."""
    if not context.is_finite(Z):
        given = pp.values.as_given(Sigma)
        if type(given) is not Unsplit or given.blocks:
            return pp.UNDECIDED
        if context.sorts[Z] in (pp.INT, pp.NAT):
            return True
        context.remark("sets of tuples taken to be events, where Σ is every set")
        return pp.SEEMS_TRUE
    points = context.domain(Z).values
    if len(points) > _MOST_POINTS or len(points) ** min(n, _MOST_SAMPLES) > _MOST_SAMPLES:
        return pp.UNDECIDED
    subsets = context.domain(pp.set_sort(Z)).values
    held = [Sigma(subset) for subset in subsets]
    if any(type(truth) is not bool for truth in held):
        return pp.UNDECIDED
    members = [subset for subset, truth in zip(subsets, held, strict=True) if truth]
    atoms = [tuple(subset(point) for subset in members) for point in points]
    verdicts: dict[tuple[Any, ...], bool] = {}
    for drawn in product(range(len(points)), repeat=n):
        inside = F(tuple(points[at] for at in drawn))
        if type(inside) is not bool:
            return pp.UNDECIDED
        if verdicts.setdefault(tuple(atoms[at] for at in drawn), inside) != inside:
            return False
    return True
