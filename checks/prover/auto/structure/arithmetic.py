"""Leaves a goal to arithmetic or to calculus, with each sum and each entry an unknown number."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, islice

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import all_of, implies, variable
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.polynomials import evident
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.direct import by_hints
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.sequents import Facts
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import poly_of
from pacproof.checks.prover.auto.structure.parts import (
    compares_numbers,
    gap_of,
    is_opaque,
    opaque_parts,
    outer_parts,
    unwound,
)
from pacproof.checks.prover.auto.structure.steps import Step, by, done, follows

_MOST_CONGRUENCES = 24


@cache
def unknowns_of(term: Term) -> frozenset[str]:
    """The keys of its variables and its opaque parts, as arithmetic sees them."""
    is_property = term.op == "call" and term.sort is BOOL
    if term.op in ("var", *BINDERS) or is_opaque(term) or is_property:
        return frozenset([term.key])
    return frozenset().union(*map(unknowns_of, term.args))


def linked_to(goal: Term, facts: Sequence[Step]) -> list[Step]:
    """The facts that a chain of shared unknowns joins to the goal, or all if it has none."""
    linked = unknowns_of(goal)
    if not linked:
        return list(facts)
    size = 0
    while size < len(linked):
        size = len(linked)
        each = (unknowns_of(fact.statement) for fact in facts)
        linked = linked.union(*(unknowns for unknowns in each if unknowns & linked))
    return [fact for fact in facts if unknowns_of(fact.statement) <= linked]


def congruences(formulas: Sequence[Term]) -> list[Step]:
    """That an unknown function has one value at arguments that may turn out equal."""
    parts = {part.key: part for formula in formulas for part in opaque_parts(formula)}
    calls = [unwound(part) for part in parts.values() if part.op == "apply"]
    found = (_congruence(one, other) for one, other in combinations(calls, 2))
    return list(islice(filter(None, found), _MOST_CONGRUENCES))


def _congruence(one: tuple[Term, list[Term]], other: tuple[Term, list[Term]]) -> Step | None:
    (head, mine), (other_head, theirs) = one, other
    if not head.same(other_head) or head.sort.name != "Fun":
        return None
    pairs = list(zip(mine, theirs, strict=False))
    differing = [at for at, (a, b) in enumerate(pairs) if not a.same(b)]
    if len(differing) != 1:
        return None
    (at,) = differing
    left, right = pairs[at]
    is_number = left.sort in (INT, REAL)
    if (evident(left == right) is False) if is_number else (left.op != "var" and right.op != "var"):
        return None
    sorts = head.sort
    for _ in mine:
        if sorts.name != "Fun":
            return None
        sorts = sorts.args[1]

    def law(function: Term, value: Term, *arguments: Term) -> Term:
        changed = (*arguments[:at], value, *arguments[at + 1 :])
        return implies(arguments[at] == value, function(*arguments) == function(*changed))

    return by(law, (head, right, *mine))


def by_facts(
    context: Context, goal: Term, facts: Sequence[Step], *, steps: int, rounds: int = 1
) -> Step | None:
    """By the facts that a counter-model breaks, and the rules about the functions of numbers."""
    if evident(goal):
        return follows(goal)
    if known := next((fact for fact in facts if fact.statement.same(goal)), None):
        return known
    prover = context.shared.prover
    plain = [fact for fact in facts if fact.statement.op != "forall"]
    late = congruences([goal, *(fact.statement for fact in plain)])
    usable = linked_to(goal, [*plain, *late])
    own = unknowns_of(goal)
    problem = goal.key, steps, rounds, frozenset(fact.statement.key for fact in usable)
    if problem in context.shared.beyond_arithmetic:
        return None
    hints = [
        Hint(
            fact.statement,
            fact.derive,
            2 if fact in late else int(own.isdisjoint(unknowns_of(fact.statement))),
        )
        for fact in usable
    ]
    with suppress(Rejected), prover.effort.share(1, steps):
        theorem = by_hints(
            goal,
            (),
            hints,
            rulebook=context.laws.for_numbers,
            guide=prover.guide,
            rounds=rounds,
            discharge=lambda _: None,
        )
        return done(theorem)
    context.shared.beyond_arithmetic.add(problem)
    return None


def as_numbers(
    context: Context,
    goal: Term,
    facts: Sequence[Step],
    method: Callable[[Term, Facts], Theorem],
    steps: int,
) -> Step | None:
    """By a method that knows only numbers, with a variable for each opaque part."""
    stand_ins: dict[str, tuple[Term, Term]] = {}

    def visit(part: Term, _: int) -> Term | None:
        if not is_opaque(part):
            return None
        return stand_ins.setdefault(part.key, (variable(f"v{len(stand_ins)}_", part.sort), part))[0]

    plain, given = transform(goal, visit), [transform(each.statement, visit) for each in facts]
    hypothesis = all_of(*given)
    with suppress(Rejected), context.shared.prover.effort.share(1, steps):
        whole = rules.assume(hypothesis)
        assumed = [rules.conjunct(whole, at) for at in range(len(given))] if given[1:] else [whole]
        theorem = rules.discharge(hypothesis, method(plain, tuple(assumed[: len(given)])))
        for stand_in, _ in reversed(stand_ins.values()):
            theorem = rules.generalize(stand_in, theorem)
        for _, part in stand_ins.values():
            theorem = rules.specialize(theorem, part)
        parts = tuple(each.derive() for each in facts)
        known = rules.conjoin(parts) if parts[1:] else (parts or (rules.solve(hypothesis, ()),))[0]
        return done(rules.detach(theorem, known))
    return None


def about_the_same(goal: Term, facts: Sequence[Step], *, reach: int = 0) -> list[Step]:
    """The comparisons that bring no opaque part beyond the goal's, or beyond a neighbour's."""
    plain = [
        fact
        for fact in facts
        if compares_numbers(
            fact.statement.args[0] if fact.statement.op == "not" else fact.statement
        )
        and evident(fact.statement) is None
    ]

    def opaque(formula: Term) -> set[str]:
        return {part.key for part in opaque_parts(formula)}

    allowed = opaque(goal)
    for _ in range(reach):
        allowed = allowed.union(*(o for fact in plain if (o := opaque(fact.statement)) & allowed))
    return linked_to(goal, [fact for fact in plain if opaque(fact.statement) <= allowed])


def has_functions(formula: Term) -> bool:
    """Whether it calls exp, log, a root or the like outside its sums."""
    inside = {each for part in opaque_parts(formula) for each in outer_parts(part)}
    return any(p.op == "call" and p.args and p not in inside for p in outer_parts(formula))


@cache
def is_nonlinear(formula: Term) -> bool:
    """Whether there is more to it than a linear comparison of variables and opaque parts."""
    if not compares_numbers(formula):
        return formula.op != "call"
    gap = poly_of(gap_of(formula))
    parts = (each.args[0] if each.op == "real" else each for each in gap.unknowns)
    return any(len(m) > 1 for m in gap.terms) or not all(
        p.op == "var" or is_opaque(p) for p in parts
    )
