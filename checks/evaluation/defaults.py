"""Exhausts a quantifier over an infinite sort whose variable is only looked up and compared.

Tables with a default, and finite sets, treat alike all the values that they do not list.
"""

from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import INT, NAT, REAL
from pacproof.checks.core.logic.substitution import shift
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.guards import Value
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import FiniteSet, Table


class _Uses(NamedTuple):
    """Terms as seen from outside the quantifier."""

    functions: list[Term]
    thresholds: list[Term]


@cache
def _uses(binder: Term) -> _Uses | None:
    found = _Uses([], [])

    def is_variable(term: Term, depth: int) -> bool:
        if term.op in ("real", "value"):
            return is_variable(term.args[0], depth)
        return term.op == "bound" and bool(term.data == depth)

    def is_confined(term: Term, depth: int) -> bool:
        if all(index != depth for index, _ in term.loose):
            return True
        if term.op in ("apply", "le", "lt", "eq"):
            for other, mine in [term.args] if term.op == "apply" else [term.args, term.args[::-1]]:
                if is_variable(mine, depth) and all(index > depth for index, _ in other.loose):
                    kept = found.functions if term.op == "apply" else found.thresholds
                    kept.append(shift(other, -1 - depth))
                    return True
        inner = depth + (term.op in BINDERS)
        return bool(term.args) and all(is_confined(arg, inner) for arg in term.args)

    return found if is_confined(binder.args[0], 0) and found.functions else None


def representatives(binder: Term, value: Value, universe: Universe) -> tuple[Any, ...] | None:
    """Values at which the body does all that it does anywhere, if that can be told."""
    uses, sort = _uses(binder), binder.data
    if uses is None or "Fun(" in sort.key:
        return None
    try:
        points = [value(each) for each in uses.thresholds]
        for function in map(value, uses.functions):
            is_table = isinstance(function, Table) and function.has_default and not function.view
            if not is_table and type(function) is not FiniteSet:
                return None
            points += function.entries if is_table else function
        if sort is INT or sort is NAT:
            near = {reals.floor(point) + step for point in (0, *points) for step in (-1, 0, 1)}
            return tuple(
                k for k in sorted(near, key=lambda k: (abs(k), -k)) if sort is INT or k >= 0
            )
        if sort is REAL:
            points = sorted([0, *points])
            gaps = ((low + high) * Fraction(1, 2) for low, high in pairwise(points))
            return (*points, *gaps, points[0] - 1, points[-1] + 1)
        if sort.name == "Tuple":
            longer = 1 + max(map(len, points), default=0)
            return (*points, universe.domain(sort.args[0]).values[:1] * longer)
    except (Undecided, Undefined):
        pass
    return None
