"""A random variable as a combination of simpler ones, and guesses at its range."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import NamedTuple

import pacproof as pp
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, literal, poly_of
from pacproof.checks.prover.auto.structure.parts import compares_numbers, size_of
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.definitions.time import is_filtration
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.methods.chance.scene import Space, Typical, calls

Range = tuple[Term | None, Term | None]


def scaled(factor: Term, term: Term) -> Term:
    if factor.op == term.op == "number":
        return literal(factor.data * term.data)
    if factor.same(MINUS):
        return term.args[0] if term.op == "neg" else -term
    if term.same(MINUS):
        return scaled(term, factor)
    return term if factor.same(ONE) else factor if term.same(ONE) else factor * term


def added(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if not term.same(ZERO)]
    kept.sort(key=lambda term: term.op == "neg")
    return reduce(lambda a, b: a - b.args[0] if b.op == "neg" else a + b, kept) if kept else ZERO


MINUS = literal(-1)


class Affine(NamedTuple):
    """Each part is a constant factor and a random term, as they were written."""

    parts: tuple[tuple[Term, Term], ...]
    offset: Term

    def times(self, factor: Term) -> Affine:
        parts = tuple((scaled(factor, own), atom) for own, atom in self.parts)
        return Affine(parts, ZERO if self.offset.same(ZERO) else scaled(factor, self.offset))

    def plus(self, other: Affine) -> Affine:
        merged: dict[str, tuple[Term, Term]] = {}
        for factor, atom in (*self.parts, *other.parts):
            earlier = merged.get(atom.key)
            merged[atom.key] = (factor if earlier is None else earlier[0] + factor), atom
        return Affine(tuple(merged.values()), added((self.offset, other.offset)))

    @property
    def random(self) -> Term:
        return added(scaled(*part) for part in self.parts)


def affine(space: Space, term: Term) -> Affine:
    op, args = term.op, term.args
    if not space.varies(term):
        return Affine((), term)
    if op in ("add", "sub"):
        right = affine(space, args[1])
        return affine(space, args[0]).plus(right if op == "add" else right.times(MINUS))
    if op == "neg":
        return affine(space, args[0]).times(MINUS)
    if op == "div" and not space.varies(args[1]):
        return affine(space, args[0]).times(1 / args[1])
    if op == "mul" and not all(map(space.varies, args)):
        factor, rest = sorted(args, key=space.varies)
        return affine(space, rest).times(factor)
    return Affine(((ONE, term),), ZERO)


class Total(NamedTuple):
    """A sum over a range, with its term at a typical index."""

    low: Term
    high: Term
    typical: Typical
    inner: Space
    term: Term

    def of(self, value: Term) -> Term:
        return sum_between(self.low, self.high, self.typical.family(value))

    def variables(self, value: Term) -> Term:
        return self.typical.family(self.inner.rv(value))

    @property
    def size(self) -> Term:
        return poly_of(self.high - self.low + 1).term(INT)


def over_range(space: Space, low: Term, high: Term, term: Callable[[Term], Term]) -> Total:
    typical = space.scene.at_typical(low, high)
    return Total(low, high, typical, space.at(typical.scene), term(typical.at))


def as_total(space: Space, form: Affine) -> Total | None:
    """The random part as one sum, if all its terms are sums over one range that is not random."""
    sums = [atom for _, atom in form.parts]
    if not sums or not all(calls(each, sum_between) for each in sums):
        return None
    low, high = sums[0].args[:2]
    if space.varies(low + high) or not all(
        e.args[0].same(low) and e.args[1].same(high) for e in sums
    ):
        return None
    return over_range(
        space, low, high, lambda at: added(scaled(c, s.args[2](at)) for c, s in form.parts)
    )


def _comparisons(formula: Term) -> Iterator[Term]:
    """Terms that the formula says are not negative."""
    op, sides = formula.op, formula.args
    if op == "and":
        for part in sides:
            yield from _comparisons(part)
    elif op == "or" and all(e.op == "eq" and e.args[1].op == "number" for e in sides):
        values = [lift(each.args[1], REAL) for each in sides]
        value, values = lift(sides[0].args[0], REAL), sorted(values, key=lambda each: each.data)
        yield from (value - values[0], values[-1] - value)
    elif compares_numbers(formula):
        low, high = (lift(side, REAL) for side in sides)
        if (inner := size_of(low)) is not None:
            yield from (high - inner, high + inner)
        yield from (high - low, low - high)[: 1 + (op == "eq")]


def _stated_range(space: Space, term: Term) -> Range:
    scene, own = space.scene, affine(space, term)
    sure = (
        e
        for e in scene.holding(almost_surely, term)
        if e.args[0].same(space.mean) and e.args[1].sort.args[0] is space.point.sort
    )
    said = [*(each.args[1](space.point) for each in sure), *scene.said_of(term)]
    mine = poly_of(own.random)
    ends: list[Term | None] = [None, None]
    for gap in (gap for formula in said for gap in _comparisons(formula)):
        form = affine(space, gap)
        for side, sign in enumerate((ONE, MINUS)):
            if ends[side] is None and not (poly_of(form.times(sign).random) - mine):
                ends[side] = poly_of(own.offset - scaled(sign, form.offset)).term()
    return ends[0], ends[1]


def range_of_values(space: Space, term: Term) -> Range:
    """A lower and an upper bound, from what is assumed and by the arithmetic of intervals."""
    if not space.varies(term):
        return term, term
    low, high = _stated_range(space, term)
    if low is None or high is None:
        below, above = _range_by_parts(space, term)
        low, high = below if low is None else low, above if high is None else high
    return low, high


def _range_by_parts(space: Space, term: Term) -> Range:
    form = affine(space, term)
    if not form.parts[0][1].same(term):
        ranges = [
            _times(space, factor, range_of_values(space, atom)) for factor, atom in form.parts
        ]
        low, high = (
            None if any(e is None for e in ends) else added([*ends, form.offset])
            for ends in zip(*ranges, strict=True)
        )
        return low, high
    if (inner := size_of(term)) is not None:
        return ZERO, _size(space, range_of_values(space, inner))
    if term.op == "pow":
        size = _size(space, ends := range_of_values(space, term.args[0]))
        high = None if size is None else size**term.data
        is_positive = term.data % 2 == 0 or _is_nonnegative(space, ends[0])
        return ZERO if is_positive else None if high is None else -high, high
    if term.op == "mul":
        both = [range_of_values(space, factor) for factor in term.args]
        one, other = (_size(space, ends) for ends in both)
        high = None if one is None or other is None else scaled(one, other)
        is_positive = all(_is_nonnegative(space, low) for low, _ in both)
        return ZERO if is_positive else None if high is None else -high, high
    if term.op == "ite":
        lows, highs = zip(*(range_of_values(space, each) for each in term.args[1:]), strict=True)
        return _extreme(space, *lows, is_largest=False), _extreme(space, *highs, is_largest=True)
    if (total := as_total(space, form)) is not None:
        low, high = (
            None if e is None else total.of(e) for e in range_of_values(total.inner, total.term)
        )
        return low, high
    return ZERO if calls(term, exp) or calls(term, sqrt) else None, None


def _is_nonnegative(space: Space, term: Term | None) -> bool:
    return term is not None and space.context.check(term >= 0) is not None


def _extreme(
    space: Space, one: Term | None, other: Term | None, *, is_largest: bool
) -> Term | None:
    if one is None or other is None:
        return None
    for low, high in ((one, other), (other, one)):
        if space.context.check(low <= high):
            return high if is_largest else low
    return pp.maximum(one, other) if is_largest else pp.minimum(one, other)


def _size(space: Space, ends: Range) -> Term | None:
    low, high = ends
    return None if low is None else _extreme(space, high, -low, is_largest=True)


def _times(space: Space, factor: Term, ends: Range) -> Range:
    low, high = (None if end is None else scaled(factor, end) for end in ends)
    if _is_nonnegative(space, factor):
        return low, high
    if _is_nonnegative(space, -factor):
        return high, low
    return _extreme(space, low, high, is_largest=False), _extreme(space, low, high, is_largest=True)


def filtrations(space: Space, beside: Term) -> list[Term]:
    facts = space.scene.facts(is_filtration, beside)
    return list({fact.args[1].key: fact.args[1] for fact in facts}.values())
