"""Sums along a row of binomial coefficients: their moments, and bounds on a part of it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.polynomials import difference
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import apply, bind, substitute, subterms, transform
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.prover.auto.analysis.inequalities import by_signs, by_signs_or_lemmas
from pacproof.checks.prover.auto.analysis.regions import first_of
from pacproof.checks.prover.auto.derived_rules import ONE, real
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.schemas import variables_in

_INDEX = variable("_index", INT)


class _Row(NamedTuple):
    """A sum whose term seems to be weight(k)·C(n, k)·x^k·y^(n − k)."""

    call: Term
    n: Term
    x: Term
    y: Term
    weight: Term


def _replaced(term: Term, values: dict[Term, Term]) -> Term:
    return transform(term, lambda part, _: values.get(part))


def _rows(goal: Term, search: Search) -> Iterator[_Row]:
    for call in subterms(goal):
        if call.op != "call" or call.data is not roles.sum_between or call.loose:
            continue
        summand = apply(call.args[2], _INDEX)
        inside = [p for p in subterms(summand) if p.op == "call" and _INDEX.key in p.free]
        choices = [part for part in inside if part.data is roles.binomial]
        if len(choices) != 1 or _INDEX.key in (n := choices[0].args[0]).free:
            continue
        bases = [ONE, ONE]
        for part in inside:
            if part.data in (roles.power, roles.integer_power):
                bases[bool(difference(part.args[1], _INDEX))] *= part.args[0]
        weight = _replaced(summand, {part: lift(1, part.sort) for part in inside})
        x, y = (base.args[1] if base.args and base.args[0] is ONE else base for base in bases)
        if _INDEX.key not in x.free | y.free:
            yield _Row(call, n, x, y, weight)


def _used(theorem: Theorem, facts: Sequence[Theorem], search: Search) -> Theorem:
    while theorem.statement.op == "implies":
        theorem = rules.detach(
            theorem, by_signs_or_lemmas(theorem.statement.args[0], facts, search)
        )
    return theorem


def by_moments(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """Evaluates each whole row whose weight is a polynomial of degree at most 2."""
    values = []
    for row in _rows(goal, search):
        first, last, summand = row.call.args
        if not difference(first, number(0)) and not difference(last, row.n):
            at = [substitute(row.weight, [_INDEX], [number(k)]) for k in range(3)]
            newton = at[0], at[1] - at[0], (at[2] - 2 * at[1] + at[0]) / 2
            law = roles.binomial_moments(row.n, first, last, summand, row.x, row.y, *newton)
            values.append(_used(law.theorem, facts, search))
    if not values:
        raise Rejected(f"`{goal}` has no sum of a whole row")
    return by_signs_or_lemmas(goal, [*facts, *values], search)


def by_increments(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """Compares each term of a part of a row with what the bound gains at that index."""
    rows = (row for row in _rows(goal, search) if row.call.same(goal.args[0]))
    if goal.op != "le" or (row := next(rows, None)) is None:
        raise Rejected(f"`{goal}` does not bound a part of a row")
    (first, last, summand), bound = row.call.args, goal.args[1]
    if last.op != "var" or last.key in first.free | summand.free or last.key not in bound.free:
        raise Rejected(f"the bound in `{goal}` does not grow with the sum")
    law = roles.sum_grows_slower(first, last, summand, bind("lambda", last, bound)).theorem
    return rules.detach(law, search.prove(law.statement.args[0], facts))


def by_tilting(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """Bounds a part of a row by the whole row with x·t for x, at one of the usual values of t."""
    rows = list(_rows(goal.args[0], search)) if goal.op in ORDERS else []
    if len(rows) != 1 or _INDEX.key in rows[0].weight.free:
        raise Rejected(f"`{goal}` does not bound a part of a row")
    (row,) = rows
    first, last, summand = row.call.args
    is_lower = not difference(first, number(0))

    def tilted(t: Term) -> Theorem:
        law = roles.lower_part_tilted if is_lower else roles.upper_part_tilted
        theorem = law(row.n, first, last, summand, row.x, row.y, row.weight, t).theorem
        conclusion = theorem.statement
        while conclusion.op == "implies":
            conclusion = conclusion.args[1]
        weaker = by_signs(_replaced(goal, {row.call: conclusion.args[1]}), facts, search)
        return search.prove(goal, [*facts, _used(theorem, facts, search), weaker], rounds=0)

    # The last two are best for the binomial law itself, and for Poisson's.
    edge, free = last if is_lower else first, [v for v in variables_in(goal) if v.sort is REAL]
    usual = [real(2), roles.exp(1), *free]
    tilts = [1 / each for each in usual] if is_lower else usual
    tilts += [edge * row.y / ((row.n - edge) * row.x), edge / (row.n * row.x)]
    return first_of(partial(tilted, t) for t in tilts)
