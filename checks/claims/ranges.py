"""Scopes that list every small point, and the finite ranges that such a scope exhausts."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import (
    all_of,
    between,
    conjuncts,
    implies,
    unused_variable,
)
from pacproof.checks.core.logic.library_names import is_built_in
from pacproof.checks.core.logic.sorts import INT, NAT, REAL
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.refuter import points
from pacproof.checks.refuter.points import LARGEST_FRACTION, Kind

MOST_INSTANCES = 1_000_000
MOST_POINTS = 100_000


class Opened(NamedTuple):
    """A statement with its leading variables free."""

    variables: list[Term]
    hypotheses: list[Term]
    conclusion: Term

    @staticmethod
    def of(formula: Term) -> "Opened":
        variables: list[Term] = []
        hypotheses: list[Term] = []
        while formula.op in ("forall", "implies"):
            if formula.op == "forall":
                variables.append(unused_variable(formula, frozenset(v.key for v in variables)))
                formula = open_binder(formula, variables[-1])
            else:
                hypotheses += conjuncts(formula.args[0])
                formula = formula.args[1]
        return Opened(variables, hypotheses, formula)

    @property
    def kinds(self) -> dict[str, Kind]:
        """Of the variables that are numbers."""

        def kind(each: Term) -> Kind:
            is_natural = each.sort is NAT or each.hint == "natural"
            return "real" if each.sort is REAL else "nat" if is_natural else "int"

        return {each.data: kind(each) for each in self.variables if each.sort in (INT, NAT, REAL)}


def require_few_points(statement: Term, size: int) -> None:
    if (count := points.count_up_to(Opened.of(statement).kinds, size)) > MOST_INSTANCES:
        many = f"{count:,}" if count < 10**15 else "over 10^15"
        raise InputError(
            f"up to that size there are {many} instances, and the limit is {MOST_INSTANCES:,}; "
            "give a smaller number"
        )


class SmallPoints(Scope):
    """Every natural and integer up to a size, and the simplest fractions. `tick` may stop it."""

    def __init__(
        self, kinds: Mapping[str, Kind], size: int, tick: Callable[[], None] = lambda: None
    ) -> None:
        self._kinds, self._size, self._tick = kinds, size, tick
        sizes = {"nat": size, "int": size, "real": min(size, LARGEST_FRACTION)}
        super().__init__({name: points.values_up_to(k, sizes[k]) for name, k in kinds.items()})

    def values(self, name: str, earlier: Mapping[str, Any]) -> Iterator[Any]:
        for value in super().values(name, earlier):
            self._tick()
            yield value

    def describe(self, universe: Universe | None = None, *, otherwise: str = "") -> str:
        listed = points.describe_range(self._kinds, self._size, LARGEST_FRACTION)
        remarks = universe.remarks if universe else ()
        return "; ".join(filter(None, (listed, *remarks))) or "no variables"


def exhaustive_size(statement: Term) -> int | None:
    """A bound on all the variables, which are integers, that the kernel derives.

    Only the first hypotheses count, those that always have a value. Where one of them fails,
    nothing later is read, so the statement is both defined and true.
    """
    variables, hypotheses, conclusion = opened = Opened.of(statement)
    if any(each.sort is not INT for each in variables):
        return None
    if not _is_arithmetic([*hypotheses, conclusion]):
        return None
    guards = all_of(*takewhile(lambda part: definedness(part) is TRUE, hypotheses))

    def is_bound(size: int) -> bool:
        try:
            rules.solve(implies(guards, all_of(*(between(-size, v, size) for v in variables))), ())
        except Rejected:
            return False
        return True

    if not variables:
        return 0
    count = bisect_right(
        range(MOST_POINTS), MOST_POINTS, key=lambda size: points.count_up_to(opened.kinds, size)
    )
    # Whatever the solver misses, the search ends on a size that it has shown to be a bound.
    return bisect_left(range(count - 1), True, key=is_bound) if is_bound(count - 1) else None


def _is_arithmetic(terms: Iterable[Term]) -> bool:
    """Whether evaluation is certain wherever it answers, and runs none of a user's code."""
    for part in subterms(*terms):
        if part.op in ("forall", "exists", "choose") or part.sort.variables:
            return False
        if part.op == "eq" and part.args[0].sort.args:
            return False
        is_own = part.op == "call" and not is_built_in(part.data)
        if is_own and part.data.domain is not None and not _is_arithmetic([part.data.domain]):
            return False
        if part.op == "call" and part.data.reading.run is not None:
            if is_own or part.sort not in (INT, NAT, REAL):
                return False
        elif part.op == "call" and (part.data.body is None or not _is_arithmetic([part.data.body])):
            return False
    return True
