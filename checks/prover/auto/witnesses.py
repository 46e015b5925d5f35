"""Proves that something exists by trying the values that the problem suggests."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import islice

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, floor, pair
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term, number
from pacproof.checks.prover.auto.effort import Effort
from pacproof.checks.prover.auto.sequents import Facts, Tactic
from pacproof.checks.prover.schemas import variables_in

_MOST_TRIED = 10
_STEPS_PER_TRY = 500_000


def by_witness(goal: Term, facts: Facts, side: Tactic, effort: Effort) -> Theorem:
    if goal.op != "exists":
        raise Rejected("the goal asks for no witness")
    stated = [fact.statement for fact in facts]

    def exhibited(formula: Term, ranks: Iterator[int]) -> Theorem:
        if formula.op == "and" and _count(formula):
            return rules.conjoin(tuple(exhibited(part, ranks) for part in formula.args))
        if formula.op != "exists":
            return side(formula, facts)
        value = next(islice(candidates(formula, stated), next(ranks), None), None)
        if value is None:
            raise Rejected("there are no more values to try")
        return rules.exhibit(formula, value, exhibited(open_binder(formula, value), ranks))

    choices = (ranks for total in range(_MOST_TRIED) for ranks in _splits(total, _count(goal)))
    for ranks in islice(choices, _MOST_TRIED):
        with suppress(Rejected), effort.share(1, _STEPS_PER_TRY):
            return exhibited(goal, iter(ranks))
    raise Rejected("no witness was found")


def _count(formula: Term) -> int:
    """How many witnesses it asks for."""
    if formula.op not in ("and", "exists"):
        return 0
    return (formula.op == "exists") + sum(map(_count, formula.args))


def _splits(total: int, count: int) -> Iterator[tuple[int, ...]]:
    if count == 1:
        yield (total,)
    else:
        for first in range(total + 1):
            yield from ((first, *rest) for rest in _splits(total - first, count - 1))


def candidates(goal: Term, stated: Sequence[Term]) -> Iterator[Term]:
    """What solves a comparison comes first, then the problem's terms, then plain values."""
    sort, seen = goal.data, set()
    unknown = Term("var", (), "unknown_", sort)
    body = open_binder(goal, unknown)
    parts = [part for part in subterms(goal, *stated) if part.sort is sort and not part.loose]
    sizes = [abs(each) for each in variables_in(all_of(goal, *stated)) if each.sort is sort is REAL]
    large = [reduce(Term.__add__, sizes)] if sizes else []
    terms = [part for part in parts if part.op != "number"][:3]
    for value in (*_solutions(body, unknown), *terms, *_plain_values(sort), *large, *parts):
        if value.key not in seen:
            seen.add(value.key)
            yield value


def _solutions(body: Term, unknown: Term) -> list[Term]:
    if unknown.sort.name == "Pair":
        halves = [_solutions(body, Term(op, (unknown,))) for op in ("first", "second")]
        return [pair(left, right) for left, right in zip(*halves, strict=False)]
    found = []
    for part in subterms(body):
        if part.op in ("eq", "le", "lt") and not part.loose:
            for mine, other in (part.args, part.args[::-1]):
                is_guard = part.op == "le" and other.same(number(0))
                if unknown.free.isdisjoint(other.free) and not is_guard:
                    found += _isolated(mine, other, unknown)
    return found


def _isolated(mine: Term, other: Term, unknown: Term) -> list[Term]:
    """The value of the unknown at which the two sides are equal, if it occurs once and plainly."""
    if mine.same(unknown):
        return [other]
    if mine.op == "real" and mine.args[0].same(unknown):
        return [floor(other), floor(other) + 1]
    at = [at for at, arg in enumerate(mine.args) if unknown.free <= arg.free]
    if len(at) != 1 or mine.op not in ("add", "sub", "mul", "div"):
        return []
    inner, rest = mine.args[at[0]], mine.args[1 - at[0]]
    if mine.op == "mul":
        return _isolated(lift(inner, REAL), other / rest, unknown)
    if mine.op == "div":
        return _isolated(inner, rest / other if at[0] else other * rest, unknown)
    moved = other - rest if mine.op == "add" else rest - other if at[0] else other + rest
    return _isolated(inner, moved, unknown)


def _plain_values(sort: Sort) -> list[Term]:
    if sort in (INT, REAL):
        return [number(1, sort), number(0, sort)]
    if sort.name == "Fun":
        return [Term("lambda", (each,), sort.args[0]) for each in _plain_values(sort.args[1])]
    return [TRUE, FALSE] if sort is BOOL else [Term("var", (), "anything", sort)]
