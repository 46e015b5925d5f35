"""Takes a statement apart into the ways in which it could fail."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from typing import Any

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import all_of, conjuncts, function_of, implies, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, function_sort
from pacproof.checks.core.logic.substitution import open_binder, subterms, transform
from pacproof.checks.core.logic.symbols import Symbol, at_call, right_side, symbols_in
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.approximate import BuiltIn, always
from pacproof.checks.evaluation.extremes import Extreme
from pacproof.checks.evaluation.instances import distinct_name
from pacproof.checks.evaluation.recurrences import is_lookup
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.evaluation.witnesses import chance_of_failure

MEAN = function_sort(function_sort(OUTCOMES, REAL), REAL)
_OF_INDICES = "var", "number", "add", "sub", "neg", "le", "lt", "eq", "not", "and", "or", "implies"


@dataclass(frozen=True, eq=False)
class Problem:
    """Values of the variables are wanted at which the hypotheses hold and the conclusion fails."""

    variables: tuple[Term, ...] = ()
    hypotheses: tuple[Term, ...] = ()
    conclusion: Term = TRUE
    # Whether the conclusion is a condition of definedness, and no part of the statement.
    is_a_domain: bool = False
    # The first and the last index of each family. A sequence has no last.
    ranges: Mapping[Term, tuple[Term, Term | None]] = field(default_factory=dict)
    # How many of the variables are the statement's own, if the others are from a definition.
    own: int | None = None

    @property
    def structures(self) -> int:
        """How many of the variables are not numbers."""
        return sum(each.sort not in (INT, NAT, REAL) for each in self.variables)

    @property
    def has_chance(self) -> bool:
        return any(each.sort is MEAN for each in self.variables)

    @cached_property
    def is_wide(self) -> bool:
        """Whether many values lie side by side in each lane: outcomes, or points of a function."""
        return self.has_chance or self._real_quantifiers > 1

    @property
    def assumes_for_all_reals(self) -> bool:
        return self.is_wide and self._real_quantifiers > 0

    @cached_property
    def _real_quantifiers(self) -> int:
        binders = (part for part in subterms(*self.hypotheses) if part.op == "forall")
        return sum("Real" in each.data.key for each in binders)

    @property
    def can_seem_false(self) -> bool:
        """That a few reals miss an extreme, or what is said to exist, is no sign against it."""
        runs = (p.data.reading.run for p in subterms(self.conclusion) if p.op == "call")
        has_an_extreme = any(isinstance(getattr(run, "__self__", None), Extreme) for run in runs)
        is_existential = self.conclusion.op == "exists" and self.conclusion.data is REAL
        return not (self.is_a_domain or has_an_extreme or is_existential)

    @property
    def has_a_sequence(self) -> bool:
        return any(last is None for _, last in self.ranges.values())

    @property
    def is_numeric(self) -> bool:
        return not self.structures

    @property
    def parts(self) -> list[Term]:
        return list(subterms(*self.hypotheses, self.conclusion))


def problems_of(statement: Term, *, with_domains: bool = True) -> list[Problem]:
    found = list(_problems(statement, Problem()))
    if with_domains:
        start = Problem(is_a_domain=True)
        found += _problems(definedness(statement), start)
    distinct = {(each.hypotheses, each.conclusion): each for each in found}.values()
    ranges = {name: ends for each in distinct for name, ends in _ranges(each).items()}
    kept = [each for each in distinct if not (_is_in_range(each) or _always_holds(each.conclusion))]
    # Even so, the hypotheses need an example.
    kept = kept or [each for each in distinct if not each.is_a_domain][:1]
    return [_with_plain_entries(each, ranges) for each in kept]


@cache
def _hides_an_entry(symbol: Symbol) -> bool:
    if (
        symbol.body is None
        or symbol.itself is not None
        or symbol.reading.run
        or symbol.reading.floats
    ):
        return False
    return any(
        is_lookup(each) or _is_coordinate(each) for each in (symbol, *symbols_in(symbol.body))
    )


def _is_coordinate(symbol: Symbol) -> bool:
    return symbol.body is not None and symbol.body.op == "item" and symbol.domain is not None


@cache
def _opened(term: Term, *, keeps_entries: bool) -> Term:
    def visit(part: Term, _: int) -> Term | None:
        if part.op != "call" or not _hides_an_entry(part.data):
            return None
        if keeps_entries and is_lookup(part.data):
            return None
        return transform(at_call(part, right_side(part.data)), visit)

    return transform(term, visit)


def _ranges(problem: Problem) -> dict[Term, tuple[Term, Term | None]]:
    formulas = [
        _opened(each, keeps_entries=True) for each in (*problem.hypotheses, problem.conclusion)
    ]
    found: dict[Term, tuple[Term, Term | None]] = {}
    for part in subterms(*formulas):
        if part.op == "call" and is_lookup(part.data) and part.args[0].op == "var":
            ends = part.args[1:-1]
            if 1 <= len(ends) <= 2 and not any(end.loose for end in ends):
                found[part.args[0]] = ends[0], ends[1] if ends[1:] else None
    return found


def _with_plain_entries(problem: Problem, ranges: Mapping[Term, Any]) -> Problem:
    """With a_i as a(i), which a hypothesis can be solved for."""
    *hypotheses, conclusion = (
        _opened(each, keeps_entries=False) for each in (*problem.hypotheses, problem.conclusion)
    )
    known = {each.key for each in problem.variables}
    own = {
        name: ends
        for name, ends in ranges.items()
        if all(end is None or end.free <= known for end in (name, *ends))
    }
    return replace(
        problem, hypotheses=tuple(hypotheses), conclusion=_by_failure(conclusion), ranges=own
    )


def _by_failure(conclusion: Term) -> Term:
    """1 − δ and a probability close to 1 all but tie, where δ and the chance of failure do not."""
    if (found := chance_of_failure(conclusion)) is None:
        return conclusion
    chance, allowed = found
    event, outcome = chance.args[-1], variable("_outcome", chance.args[-1].sort.args[0])
    failure = chance.data(*chance.args[:-1], function_of(outcome, ~event(outcome)))
    return Term(conclusion.op, (failure, allowed))


def _is_about_indices(formula: Term) -> bool:
    return all(part.op in _OF_INDICES and part.sort in (INT, BOOL) for part in subterms(formula))


def _is_in_range(problem: Problem) -> bool:
    """Each use of a family asks that its index be in range, which is seldom in doubt."""
    if not problem.is_a_domain or problem.is_numeric or not _is_about_indices(problem.conclusion):
        return False
    known = filter(_is_about_indices, problem.hypotheses)
    try:
        rules.solve(implies(all_of(*known), problem.conclusion), ())
    except rules.Rejected:
        return False
    return True


def _always_holds(formula: Term) -> bool:
    return formula.op == "call" and formula.data.reading.floats is always


def _claims_for_all(formula: Term) -> bool:
    """Whether it names a property such as convexity, which fails at particular numbers."""
    symbol = formula.data if formula.op == "call" else None
    return (
        symbol is not None
        and isinstance(symbol.reading.floats, BuiltIn)
        and (symbol.reading.floats.is_opened)
    )


def _problems(formula: Term, outer: Problem) -> Iterator[Problem]:
    if formula.op == "forall":
        name = distinct_name(formula.hint or "x", tuple(each.data for each in outer.variables))
        fixed = variable(name, formula.data)
        inner = replace(outer, variables=(*outer.variables, fixed))
        yield from _problems(open_binder(formula, fixed), inner)
    elif formula.op == "implies":
        inner = replace(outer, hypotheses=(*outer.hypotheses, *conjuncts(formula.args[0])))
        yield from _problems(formula.args[1], inner)
    elif formula.op == "and":
        for part in formula.args:
            yield from _problems(part, outer)
    elif _claims_for_all(formula) and formula not in set(outer.hypotheses):
        inner = replace(outer, own=len(outer.variables) if outer.own is None else outer.own)
        yield from _problems(at_call(formula, right_side(formula.data)), inner)
    elif formula is not TRUE and formula not in set(outer.hypotheses):
        yield replace(outer, conclusion=formula)
