"""Where a bound that holds for every number, or for every vector, says the most."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import tuple_of, variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import Poly, factors_of, poly_of
from pacproof.checks.prover.auto.structure.parts import compares_numbers, gap_of, is_aggregate
from pacproof.checks.prover.auto.structure.universals import Universal


def tightest(context: Context, fact: Universal, others: Sequence[Term]) -> list[Term]:
    """For the fact's last variable, with these values for the others."""

    def work() -> list[Term]:
        inside, point = context.fixing(fact.variables[-1].sort)
        values = [*others, point]
        for guard in fact.guards:
            inside = inside.assuming(substitute(guard, fact.variables, values))
        with suppress(Rejected):
            gap = poly_of(inside.normal(substitute(gap_of(fact.body), fact.variables, values)))
            return _number(gap, point) if point.sort is REAL else _vector(inside, gap, point)
        return []

    if not compares_numbers(fact.body):
        return []
    return context.once(("tightest", fact, *others), work, [])


def _number(gap: Poly, x: Term) -> list[Term]:
    """For a·x + b/x, or a·x² + b·x."""
    groups = gap.grouped(lambda part: x.key in part.free)
    line, square, inverse = (groups.get(next(iter(poly_of(t).terms))) for t in (x, x * x, 1 / x))
    if line and inverse:
        return [roles.sqrt(inverse.term()) / roles.sqrt(line.term())]
    return [-line.term() / (2 * square.term())] if line and square else []


def _vector(inside: Context, gap: Poly, x: Term) -> list[Term]:
    """For a·‖x‖² + ⟨b, x⟩, beside the values of unknown functions."""
    at = variable("at_", INT)
    entry, summand = x[at], Poly()
    for monomial, factor in gap.grouped(lambda part: x.key in part.free).items():
        calls = [each for each in factors_of(monomial) if is_aggregate(each)]
        if len(monomial) == 1 and calls and calls[0].data is roles.sum_between:
            within = inside.assuming((at >= 0) & (at < Term("length", (x,))))
            summand += factor * poly_of(within.normal(calls[0].args[2](at + 1)))
    square, rest = summand.divided((entry.key, entry.key))
    line, rest = rest.divided((entry.key,))
    if rest or not (line and square) or x.key in line.term().free | square.term().free:
        return []
    size = inside.normal(Term("length", (x,)))
    return (
        [tuple_of(size, at, -line.term() / (2 * square.term()))] if x.key not in size.free else []
    )
