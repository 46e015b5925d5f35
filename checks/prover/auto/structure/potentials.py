"""Guesses the quantity whose changes a sum adds up, from the facts that link neighbouring steps.

Nothing here is proved: a guess only strengthens an induction, or says how a sum telescopes.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, substitute, transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.knowledge import SIDE, gathered
from pacproof.checks.prover.auto.structure.laurent import Poly, poly_of
from pacproof.checks.prover.auto.structure.parts import (
    arguments_in,
    closed_parts,
    compares_numbers,
    gap_of,
    is_aggregate,
    opaque_parts,
)
from pacproof.checks.prover.auto.structure.universals import equations_in

_MOST_ELIMINATED = 2
_MOST_GUESSES = 3
_MOST_TRIED = 24


class Potential(NamedTuple):
    """The term is at least `after` + `rest`, and `after` is all of it that has the next state."""

    after: Term
    rest: Term


def offsets_in(term: Term, index: Term) -> dict[str, list[int]]:
    """For each family, how far beyond the index its entries in the term are."""
    offsets: dict[str, list[int]] = {}
    for (family, place), argument in arguments_in(term):
        is_index = place == 1 and argument.sort is INT
        if is_index and (offset := poly_of(argument - index).constant) is not None:
            offsets.setdefault(family, []).append(int(offset))
    return offsets


def measures_of(
    context: Context, state: Term, points: list[Term], *, with_products: bool = False
) -> Iterator[Term]:
    """Its squared distances from the points and from 0, and what is linear in it."""
    if state.sort is REAL:
        yield from (*((state - point) ** 2 for point in points), state**2, state)
    elif state.sort.name == "Tuple":
        size, at = context.normal(Term("length", (state,))), variable("at_", INT)
        own, others = state[at - 1], [point[at - 1] for point in points]
        squares = [(own - each) * (own - each) for each in others] + [own * own]
        for entry in (*squares, *(own * each for each in others if with_products)):
            yield roles.sum_between(1, size, bind("lambda", at, entry))


class _Guesser:
    def __init__(self, context: Context, index: Term) -> None:
        self._context, self._index = context, index
        # A sum over the coordinates of the next state stays whole, behind a variable.
        self._hidden: dict[str, tuple[Term, Term]] = {}

    def _marker(self, term: Term) -> Term:
        return self._hidden.setdefault(
            term.key, (variable(f"next{len(self._hidden)}_", REAL), term)
        )[0]

    def shown(self, term: Term) -> Term:
        return substitute(
            term, [m for m, _ in self._hidden.values()], [t for _, t in self._hidden.values()]
        )

    def _with_markers(self, term: Term) -> Term:
        offsets = offsets_in(term, self._index)
        moving = {family: max(each) for family, each in offsets.items() if len(set(each)) > 1}

        def visit(part: Term, _: int) -> Term | None:
            if not is_aggregate(part):
                return None
            own = offsets_in(part, self._index)
            is_next = any(set(own.get(family, ())) == {last} for family, last in moving.items())
            return self._marker(part) if is_next else part

        return transform(term, visit)

    def links(self, term: Term) -> Iterator[Poly]:
        """What the facts about the term's parts say is zero or positive."""
        context = self._context
        for fact in gathered(context, [self.shown(term)], SIDE).stated:
            formula = fact.statement
            is_real = compares_numbers(formula) and formula.args[0].sort is REAL
            if is_real and self._index.key in formula.free:
                with suppress(Rejected):
                    yield poly_of(context.normal(self._with_markers(gap_of(formula))))
        for quantity in self._quantities(term):
            with suppress(Rejected):
                yield poly_of(self._marker(quantity) - context.normal(quantity))

    def _quantities(self, term: Term) -> Iterator[Term]:
        """For a state that an equation updates: it, and its squared distance from a fixed point."""
        offsets = offsets_in(term, self._index)
        for equation in equations_in(self._context):
            family = equation.head
            if not equation.is_recursive or len(equation.arguments) != 1:
                continue
            own = offsets.get(family.key) or [each for found in offsets.values() for each in found]
            if not own:
                continue
            state = family(poly_of(self._index + (max(own) + 1)).term(INT))
            fixed = [p for p in closed_parts(term) if p.op == "var" and p.sort is state.sort]
            yield from measures_of(self._context, state, fixed)

    def reduced(self, poly: Poly, link: Poly) -> Iterator[Poly]:
        """The polynomial, less the multiple of the link that removes a part which they share."""

        def varies(part: Term) -> bool:
            return self._index.key in part.free and bool(opaque_parts(part))

        shared = [a for a in poly.unknowns if varies(a) and any(a.key in m for m in link.terms)]
        for part in sorted(shared, key=lambda each: not is_aggregate(each)):
            (mine, _), (theirs, _) = poly.divided((part.key,)), link.divided((part.key,))
            with suppress(Rejected):
                left = poly.term() - mine.term() / theirs.term() * link.term()
                found = poly_of(self._context.normal(left))
                if not any(part.key in monomial for monomial in found.terms):
                    yield found

    def potentials(self, poly: Poly) -> Iterator[Potential]:
        markers = {marker.key for marker, _ in self._hidden.values()}
        parts = [poly.where(lambda factors: any(each.key in markers for each in factors))]
        for family, offsets in offsets_in(poly.term(), self._index).items():
            if len(set(offsets)) > 1 and not parts[0]:

                def is_next(
                    factors: list[Term], family: str = family, last: int = max(offsets)
                ) -> bool:
                    return any(last in offsets_in(f, self._index).get(family, ()) for f in factors)

                parts.append(poly.where(is_next))
        for after in filter(None, parts):
            yield Potential(self.shown(after.term()), self.shown((poly - after).term()))


def potentials(context: Context, summand: Term, index: Term) -> list[Potential]:
    """The likeliest first: those that leave the fewest entries of families over."""

    def work() -> list[Potential]:
        guesser = _Guesser(context, index)
        level = [poly_of(context.normal(summand))]
        found = list(guesser.potentials(level[0]))
        seen = {level[0].term().key}
        for _ in range(_MOST_ELIMINATED):
            reduced = (
                smaller
                for poly in level
                for link in guesser.links(poly.term())
                for smaller in guesser.reduced(poly, link)
            )
            new = {each.term().key: each for each in islice(reduced, _MOST_TRIED)}
            level = [poly for key, poly in new.items() if key not in seen]
            seen |= new.keys()
            found += [each for poly in level for each in guesser.potentials(poly)]
        ranked: dict[str, tuple[int, Potential]] = {}
        for each in found:
            with suppress(Rejected):
                before = substitute(each.after, [index], [index - 1])
                left = poly_of(context.normal(each.rest + before))
                size = len(
                    left.where(
                        lambda fs: any(index.key in f.free and opaque_parts(f) for f in fs)
                    ).terms
                )
                if each.after.key not in ranked or size < ranked[each.after.key][0]:
                    ranked[each.after.key] = size, each
        return [each for _, each in sorted(ranked.values(), key=lambda pair: pair[0])][
            :_MOST_GUESSES
        ]

    return context.once(("potentials", summand.key), work, [])
