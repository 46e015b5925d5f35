"""The order in which a goal about families is attacked. `depth` bounds the reductions in a row."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from pacproof.checks.core.kernel.rules import Rejected, Theorem, derivation
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.symbols import expand, is_explicit
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover.auto.sequents import Facts
from pacproof.checks.prover.auto.structure import closed_forms, limits, reductions
from pacproof.checks.prover.auto.structure.arithmetic import (
    about_the_same,
    as_numbers,
    by_facts,
    congruences,
    has_functions,
    is_nonlinear,
    linked_to,
)
from pacproof.checks.prover.auto.structure.combinations import by_combination
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.conditions import by_shape, check
from pacproof.checks.prover.auto.structure.context import Context, Shared
from pacproof.checks.prover.auto.structure.examples import seems_false
from pacproof.checks.prover.auto.structure.induction import by_induction
from pacproof.checks.prover.auto.structure.knowledge import STANDARD, SUMMED, known
from pacproof.checks.prover.auto.structure.laws import Laws, all_checked
from pacproof.checks.prover.auto.structure.normal import normalise
from pacproof.checks.prover.auto.structure.parts import (
    aggregates_in,
    compares_numbers,
    opaque_parts,
    outer_parts,
    replaced,
)
from pacproof.checks.prover.auto.structure.pointwise import termwise
from pacproof.checks.prover.auto.structure.recursions import by_unrolling
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    carried_back,
    congruent,
    done,
    restated,
)
from pacproof.checks.prover.auto.structure.tails import by_tails
from pacproof.checks.prover.auto.structure.telescopes import by_telescoping
from pacproof.checks.prover.auto.structure.witnesses import by_contradiction, by_witness
from pacproof.checks.prover.schemas import variables_in

if TYPE_CHECKING:
    from pacproof.checks.prover.auto.prover import Prover

Move = Callable[[], Step | None]

# Each is a depth, and whether the solver gets many steps.
_PASSES = (
    (0, False),
    (1, False),
    (2, False),
    (1, True),
    (3, False),
    (2, True),
    (4, False),
    (4, True),
)
_GLANCE, _ARITHMETIC, _CALCULUS = 120_000, 900_000, 1_500_000
_STEPS_PER_GOAL = 2_000


def by_structure(prover: Prover, goal: Term, facts: Facts) -> Theorem:
    resources = prover.resources
    formulas = [goal, *(fact.statement for fact in facts)]
    resources.consult(formulas, "families")
    laws = Laws(resources.rulebook, resources.opening)
    originals = [expand(each, laws.abbreviations(each, is_thorough=False)) for each in formulas]
    shared = Shared(prover, laws, normalise, check, by_shape, originals)
    context = Context(shared, list(map(done, facts)))
    for depth, shared.is_patient in _PASSES:
        if step := prove(depth, context, goal):
            theorem = step.derive()
            if not resources.covers(theorem, facts):
                break
            ids = [id for id, _ in derivation(theorem).borrowed]
            names = (name for mark in laws.rulebook.of_kind("name") for name in mark.source(ids))
            prover.method = ", ".join(names) or prover.method
            return theorem
    raise Rejected(f"no proof of `{goal}` was found by its structure")


def prove(depth: int, context: Context, goal: Term) -> Step | None:
    if known_already := context.stated.get(goal.key):
        return known_already
    for less, patient in product(range(depth + 1), (False, True)):
        if step := context.recalled(("goal", less, patient, goal.key)):
            return step
    identity = "goal", depth, context.shared.is_patient, goal.key
    return context.proved(identity, partial(_attack, depth, context, goal))


def _attack(depth: int, context: Context, goal: Term) -> Step | None:
    context.spend(_STEPS_PER_GOAL)
    if seems_false(context, goal):
        return None
    for move in _moves(depth, context, goal):
        with suppress(Rejected):
            if (step := move()) is not None:
                return step
    return None


def _moves(depth: int, context: Context, goal: Term) -> Iterator[Move]:
    same, deeper = partial(prove, depth), partial(prove, depth - 1)
    if context.laws.abbreviations(goal):
        yield partial(context.unfolding, goal, partial(same, context))
    elif goal.op in ("forall", "implies"):
        yield partial(context.within, goal, same)
    elif goal.op == "and":
        yield from _for_limits(depth, context, goal)
        yield partial(_each_part, context, goal, same)
        if depth:
            yield partial(reductions.by_a_lemma, context, goal, deeper)
    elif goal.op == "eq" and goal.args[0].sort is BOOL:
        yield partial(_each_way, context, goal, same)
    elif goal.op == "exists":
        yield partial(context.check, goal)
        yield partial(by_witness, context, goal, same)
        yield partial(by_contradiction, context, goal, same)
        if depth:
            yield partial(limits.by_eventual_sign, context, goal, partial(prove, 1), same)
    elif goal.op == "call" or (goal.op == "eq" and goal.args[0].sort not in (INT, REAL)):
        yield partial(context.check, goal)
        yield partial(context.laws.by_a_method, "attack", context, goal, same)
        yield from _for_limits(depth, context, goal)
        if depth:
            yield partial(reductions.by_a_lemma, context, goal, deeper)
            yield partial(_by_its_definition, context, goal, same)
            yield partial(by_induction, context, goal, deeper, partial(prove, 0), is_thorough=False)
    else:
        yield from _for_limits(depth, context, goal)
        yield from _for_numbers(depth, context, goal)


def _for_limits(depth: int, context: Context, goal: Term) -> Iterator[Move]:
    if any(map(limits.is_about_limits, outer_parts(goal))):
        side = partial(prove, 1)
        yield partial(limits.by_values, context, goal, side, partial(prove, depth))
        if goal.op == "call":
            yield partial(limits.by_ratio_test, context, goal, side)


def _for_numbers(depth: int, context: Context, goal: Term) -> Iterator[Move]:
    same, deeper = partial(prove, depth), partial(prove, depth - 1)
    if goal is not FALSE:
        yield partial(context.check, goal)
        yield partial(context.laws.by_a_method, "attack", context, goal, same)
    try:
        equation = context.rewriting(goal)
    except Rejected:
        return
    normal = equation.right if equation else goal

    def on_normal(move: Callable[..., Step | None], *more: object) -> Move:
        def moved() -> Step | None:
            step = move(context, normal, *more)
            return step and carried_back(step, equation)

        return moved

    def leaf(name: str, move: Callable[..., Step | None], *more: object) -> Move:
        return partial(context.proved, (name, goal.key), on_normal(move, *more))

    facts = partial(known, context, [normal, goal])
    if (choice := reductions.choice_in(normal)) is not None:
        yield on_normal(reductions.by_cases, choice, same)
    solver = f"solver {context.shared.is_patient}"
    yield leaf("combination", _by_combination, partial(facts, STANDARD))
    if normal.op in ORDERS and context.counters and context.own:
        # What an induction assumes is put in at once.
        assumed = [context.normalised(fact) for fact in context.own]
        yield on_normal(reductions.by_elimination, assumed, lambda c, g: same(c.knowing(), g))
    if compares_numbers(normal):
        yield leaf("calculus", _by_calculus, partial(facts, STANDARD))
    yield leaf(solver, _by_arithmetic, partial(facts, STANDARD))
    if not compares_numbers(normal):
        yield leaf("summed", _by_combination, partial(facts, SUMMED))
        yield leaf(f"summed {solver}", _by_arithmetic, partial(facts, SUMMED))
        return
    has_sums = bool(aggregates_in(normal))
    if has_sums and not context.counters:
        yield on_normal(_by_what_is_known, "eq", partial(facts, STANDARD), same)
        yield on_normal(_by_closed_forms, same)
    if not depth:
        return
    if has_sums and normal.op in ORDERS and not context.counters:
        yield on_normal(_by_what_is_known, "le", partial(facts, SUMMED), deeper)
    if has_sums:
        yield on_normal(termwise, deeper)
        yield leaf("summed", _by_combination, partial(facts, SUMMED))
        if context.shared.is_patient:
            yield leaf("summed solver", _by_arithmetic, partial(facts, SUMMED))
    if normal.op in ORDERS:
        yield leaf("scaled", reductions.by_scaling, partial(_by_facts_near, goal, STANDARD))
        yield on_normal(reductions.by_solving, deeper)
        if has_sums:
            yield on_normal(by_telescoping, partial(prove, 0), partial(_after_telescoping, deeper))
            yield leaf(f"tails {depth}", by_tails, deeper, partial(prove, 0))
    if normal.op in ORDERS and (opaque_parts(normal) or has_functions(normal)):
        level = SUMMED if has_sums else STANDARD
        yield lambda: on_normal(reductions.by_elimination, facts(level), deeper)()
    if normal.op in ORDERS and not context.counters:
        yield partial(by_unrolling, context, goal, partial(prove, 0), deeper)
    if len(context.counters) < 1 + (depth > 1):
        yield partial(by_induction, context, goal, deeper, partial(prove, 0), is_thorough=depth > 1)
    if normal.op == "eq":
        yield on_normal(reductions.by_both_orders, same)
    elif not context.counters:
        yield on_normal(reductions.by_clearing, same)


def _by_what_is_known(
    context: Context, goal: Term, op: str, facts: Callable[[], list[Step]], then: Prove
) -> Step | None:
    """Puts in the value, or an upper bound, that a lemma gives to a sum of explicit terms."""
    for call in aggregates_in(goal):
        if all(part.sort in (INT, REAL) for part in variables_in(call)):
            alone = [
                fact
                for fact in facts()
                if fact.statement.op == op
                and [part.key for part in opaque_parts(fact.statement)] == [call.key]
                and (op == "eq" or fact.statement.args[0].same(call))
            ]
            if alone:
                chosen = alone[:1] if op == "eq" else alone
                return reductions.by_elimination(context, goal, chosen, then)
    return None


def _by_closed_forms(context: Context, goal: Term, then: Prove) -> Step | None:
    for call in aggregates_in(goal):
        work = partial(closed_forms.evaluated, context, call, partial(prove, 0))
        if equation := context.once(("closed form", call.key), work, None):
            whole = congruent(partial(replaced, goal, call), equation)
            step = then(context, whole.right)
            return step and carried_back(step, whole)
    return None


def _by_arithmetic(context: Context, goal: Term, facts: Callable[[], list[Step]]) -> Step | None:
    linked = linked_to(goal, facts())
    may_be_equal = congruences([goal, *(fact.statement for fact in linked)])
    if not any(map(is_nonlinear, (goal, *(fact.statement for fact in (*linked, *may_be_equal))))):
        return None
    steps, rounds = (_ARITHMETIC, 3) if context.shared.is_patient else (_GLANCE, 1)
    if has_functions(goal) and not opaque_parts(goal):
        steps, rounds = max(steps, 3 * _GLANCE), max(rounds, 2)
    return by_facts(context, goal, facts(), steps=steps, rounds=rounds)


def _by_combination(context: Context, goal: Term, facts: Callable[[], list[Step]]) -> Step | None:
    return by_combination(context, goal, linked_to(goal, facts()), 2)


def _after_telescoping(prove: Prove, context: Context, goal: Term) -> Step | None:
    return prove(context, goal) or _by_facts_near(goal, SUMMED, context, goal)


def _by_facts_near(stated: Term, level: int, context: Context, goal: Term) -> Step | None:
    """With the facts about a goal as it was stated, which still has its norms whole."""
    equation = context.rewriting(goal)
    normal = equation.right if equation else goal
    facts = partial(known, context, [context.normal(stated), stated, normal], level)
    step = _by_combination(context, normal, facts)
    return step and carried_back(step, equation)


def _by_calculus(context: Context, goal: Term, facts: Callable[[], list[Step]]) -> Step | None:
    from pacproof.checks.prover.auto.analysis.inequalities import by_signs

    if not has_functions(goal) and (opaque_parts(goal) or context.depth):
        return None
    prover, given = context.shared.prover, about_the_same(goal, facts())
    return as_numbers(context, goal, given, partial(by_signs, search=prover), _CALCULUS)


def _each_part(context: Context, goal: Term, prove: Prove) -> Step | None:
    """A property that has been shown, such as that a series converges, helps the later parts."""

    def part(formula: Term) -> Step | None:
        nonlocal context
        step = prove(context, formula)
        if step and formula.op == "call":
            context = context.knowing(step)
        return step

    return all_checked(goal, part)


def _each_way(context: Context, goal: Term, prove: Prove) -> Step | None:
    left, right = goal.args
    both = prove(context, implies(left, right) & implies(right, left))
    return both and by(lambda a, b: implies(implies(a, b) & implies(b, a), a == b), goal.args, both)


def _by_its_definition(context: Context, goal: Term, prove: Prove) -> Step | None:
    if goal.op != "call" or not is_explicit(goal.data) or limits.is_about_limits(goal):
        return None
    step = prove(context, expand(goal, [goal.data]))
    return step and restated(step, goal, (goal.data,))
