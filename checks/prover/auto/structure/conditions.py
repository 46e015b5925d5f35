"""Side conditions: ranges of indices, signs, and whatever the `shape` lemmas give."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.polynomials import evident
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.arithmetic import (
    by_facts,
    is_nonlinear,
    linked_to,
    unknowns_of,
)
from pacproof.checks.prover.auto.structure.combinations import by_combination
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.examples import seems_false
from pacproof.checks.prover.auto.structure.inequalities import conflict, rows_of
from pacproof.checks.prover.auto.structure.knowledge import LOCAL, known
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, Poly, poly_of
from pacproof.checks.prover.auto.structure.laws import all_checked, at_match
from pacproof.checks.prover.auto.structure.parts import (
    aggregates_in,
    compares_numbers,
    is_aggregate,
    is_inverse,
    outer_parts,
)
from pacproof.checks.prover.auto.structure.pointwise import termwise
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    carried_back,
    exhibited,
    follows,
    in_outline,
    is_about_integers,
    is_integral,
    outlined,
    reflexive,
)
from pacproof.checks.prover.matching import match

_INTEGER_ENGINES = (("smt", 20_000),)
_STEPS = 60_000
_STEPS_PER_FACT = 30


def check(context: Context, formula: Term) -> Step | None:
    if context.laws.abbreviations(formula):
        return context.unfolding(formula, context.check)
    if formula.op == "and":
        return all_checked(formula, context.check)
    if formula.op in ("forall", "implies"):
        return context.within(formula, Context.check)
    if formula.op == "true":
        return by(lambda: formula, ())
    if formula.op == "eq" and formula.args[0].same(formula.args[1]):
        return reflexive(formula.args[0])
    if formula.op == "exists":
        return _inhabited(context, formula)
    if formula.op in ("call", "apply") and (
        step := context.laws.by_a_method("settle", context, formula)
    ):
        return step
    if formula.op == "call":
        return _property(context, formula)
    if evident(formula) is False:
        return None
    if is_integral(formula):
        step = _by_integers(context, formula, context.facts)
        if step or all(part.op == "var" for part in outlined(formula, is_about_integers)[1]):
            return step
    if seems_false(context, formula):
        return None
    step = context.by_shape(formula) or _by_arithmetic(context, formula)
    return step or _without_its_divisor(context, formula)


def _without_its_divisor(context: Context, formula: Term) -> Step | None:
    """A quotient compares with 1 as its top does with its bottom."""
    for way in (1, -1) if formula.op in ORDERS else ():
        quotient, bound = formula.args[::way]
        if is_inverse(quotient) and bound.same(ONE):

            def law(a: Term, b: Term, way: int = way) -> Term:
                cleared, whole = (Term(formula.op, pair[::way]) for pair in ((a, b), (a / b, ONE)))
                return implies((b > 0) & cleared, whole)

            given = all_checked(law(quotient.args[0], quotient.args[1]).args[0], context.check)
            return given and by(law, quotient.args, given)
    return None


@cache
def _outline(term: Term) -> Term:
    if is_about_integers(term):
        return Term(term.op, tuple(map(_outline, term.args)), term.data) if term.args else term
    return variable(f"n{term.key}", term.sort)


def _linked(formula: Term, facts: Sequence[Step]) -> list[Step]:
    given = [(each, _outline(each.statement).free) for each in facts if is_integral(each.statement)]
    linked, size = _outline(formula).free, 0
    while size < len(linked):
        size = len(linked)
        linked = linked.union(*(free for _, free in given if free & linked))
    return [each for each, free in given if free <= linked]


@cache
def _integer_rows(formula: Term) -> tuple[Poly, str] | None:
    """A linear comparison of integers, as a polynomial that is 0 or not negative."""
    if formula.op not in (*ORDERS, "eq") or formula.args[0].sort is not INT:
        return None
    gap = poly_of(formula.args[1] - formula.args[0] - int(formula.op == "lt"))
    if any(len(m) > 1 for m in gap.terms) or any(map(is_about_integers, gap.unknowns)):
        return None
    return gap, "eq" if formula.op == "eq" else "le"


def _by_integers(context: Context, formula: Term, facts: Sequence[Step]) -> Step | None:
    if evident(formula):
        return in_outline(formula, is_about_integers)
    given = _linked(formula, facts)
    linear = [_integer_rows(each.statement) for each in given]
    if formula.op == "not" and formula.args[0].op in ORDERS:
        low, high = formula.args[0].args
        wanted = _integer_rows(high < low if formula.args[0].op == "le" else high <= low)
    else:
        wanted = _integer_rows(formula)
    if wanted is not None:
        rows = [row for at, each in enumerate(linear) if each for row in rows_of(*each, at)]
        sides = (wanted[0], -wanted[0]) if wanted[1] == "eq" else wanted[:1]
        cores = [conflict([*rows_of(-side - poly_of(ONE), "le"), *rows])[0] for side in sides]
        context.spend(_STEPS_PER_FACT * len(rows))
        if None not in cores:
            used = sorted(at for core in set(cores) for at in core or ())
            return in_outline(formula, is_about_integers, *(given[at] for at in used))
        if None not in linear:
            return None
    problem = (*(_outline(each.statement) for each in given), _outline(~formula))
    answers = context.shared.integer_answers
    if problem not in answers:
        answers[problem] = context.shared.prover.guide.solve(problem, _INTEGER_ENGINES) is False
    return in_outline(formula, is_about_integers, *given) if answers[problem] else None


def _inhabited(context: Context, formula: Term) -> Step | None:
    body = formula.args[0]
    if body.op == "true":
        return exhibited(formula, variable("anything", formula.data), by(lambda: body, ()))
    found = (each for each in known(context, [formula], LOCAL) if each.statement.same(formula))
    return next(found, None)


def _property(context: Context, formula: Term) -> Step | None:
    if step := _by_a_lemma(context, formula, formula):
        return step
    equation = context.rewriting(formula)
    if equation and (step := context.check(equation.right)):
        return carried_back(step, equation)
    facts = known(context, [formula], LOCAL)
    normal = context.normal(formula)
    step = next((each for each in facts if each.statement.same(normal)), None)
    return step and carried_back(step, equation)


def _by_a_lemma(context: Context, formula: Term, subject: Term) -> Step | None:
    for schema in context.laws.about("shape", subject):
        found = match(schema.conclusion, formula, schema.nothing_known)
        if found and not schema.unsettled(found):
            step = at_match(schema, found, context.check)
            if step and step.statement.same(formula):
                return step
    return None


def by_shape(context: Context, formula: Term) -> Step | None:
    if formula.op == "not" and formula.args[0].op == "eq":
        left, right = formula.args[0].args
        if right.same(ZERO) and (positive := context.check(left > 0)):
            return by(lambda a: implies(a > 0, a != 0), [left], positive)
        if right.same(ZERO) and left.op == "mul":
            both = all_checked((left.args[0] != 0) & (left.args[1] != 0), context.check)
            return both and by(
                lambda a, b: implies((a != 0) & (b != 0), a * b != 0), left.args, both
            )
    if formula.op not in ORDERS or not formula.args[0].same(ZERO):
        return None
    term, is_strict = formula.args[1], formula.op == "lt"
    if is_aggregate(term) and seems_false(context, formula):
        return None
    if not is_strict and (stronger := context.stated.get((term > 0).key)):
        return by(lambda a: implies(a > 0, a >= 0), [term], stronger)
    if term.op == "real" and (step := _by_a_lemma(context, formula, term)):
        return step
    for law, parts in _sign_laws(term, formula.op):
        given = law(*parts)
        if given.op != "implies":
            return by(law, parts)
        if step := all_checked(given.args[0], context.check):
            return by(law, parts, step)
    if term.op == "ite":
        return _in_each_branch(context, formula)
    if step := _by_a_lemma(context, formula, term):
        return step
    if not is_strict and (stronger := _by_a_lemma(context, term > 0, term)):
        return by(lambda a: implies(a > 0, a >= 0), [term], stronger)
    return None


def _sign_laws(term: Term, op: str) -> Iterator[tuple[partial[Term], tuple[Term, ...]]]:
    def signed(value: Term) -> Term:
        return value > 0 if op == "lt" else value >= 0

    def law(given: Callable[..., list[Term]], whole: Callable[..., Term]) -> partial[Term]:
        return partial(lambda *parts: implies(*given(*parts), signed(whole(*parts))))

    def rebuilt(*parts: Term) -> Term:
        return Term(term.op, parts, term.data)

    if term.op == "add":
        yield law(lambda a, b: [signed(a), b >= 0], rebuilt), term.args
        if op == "lt":
            yield law(lambda a, b: [a >= 0, b > 0], rebuilt), term.args
    elif term.op == "mul" and term.args[0].same(term.args[1]) and op == "le":
        yield partial(lambda a: a * a >= 0), term.args[:1]
    elif term.op == "mul":
        left, right = term.args
        if op == "le" and left.op == "mul" and left.args[1].same(right):
            yield law(lambda a, b: [a >= 0], lambda a, b: a * b * b), left.args
        yield law(lambda a, b: [signed(a), signed(b)], rebuilt), term.args
    elif term.op == "div":
        yield law(lambda a, b: [signed(a), b > 0], rebuilt), term.args
    elif term.op == "pow" and term.data % 2 == 0 and op == "le":
        yield partial(lambda a: rebuilt(a) >= 0), term.args
    elif term.op == "pow":
        yield law(lambda a: [signed(a)], rebuilt), term.args
    elif term.op == "real":
        yield law(lambda i: [signed(i)], rebuilt), term.args
    elif term.op == "ite" and op == "le" and abs(term.args[2]).same(term):
        yield partial(lambda a: abs(a) >= 0), term.args[2:]


def _in_each_branch(context: Context, formula: Term) -> Step | None:
    op, (condition, *branches) = formula.op, formula.args[1].args

    def cases(holds: Term, then: Term, otherwise: Term) -> Term:
        signs = [Term(op, (ZERO, each)) for each in (then, otherwise)]
        return implies(holds, signs[0]) & implies(~holds, signs[1])

    def law(*parts: Term) -> Term:
        return implies(cases(*parts), Term(op, (ZERO, Term("ite", parts))))

    both = context.check(cases(condition, *branches))
    return both and by(law, (condition, *branches), both)


def _by_arithmetic(context: Context, formula: Term) -> Step | None:
    equation = context.rewriting(formula)
    normal = equation.right if equation else formula
    step = context.stated.get(normal.key) or (equation and context.by_shape(normal))
    if step is None and normal.op == "eq" and normal.args[0].same(normal.args[1]):
        step = reflexive(normal.args[0])
    if step is None and normal.op == "eq" and normal.args[0].sort not in (INT, REAL, BOOL):
        return None
    if step is None and evident(normal) is not False:
        step = _by_local_facts(context, normal, known(context, [formula, normal], LOCAL))
    return step and carried_back(step, equation)


def _by_local_facts(context: Context, formula: Term, facts: Sequence[Step]) -> Step | None:
    if is_integral(formula):
        if step := _by_integers(context, formula, [*context.facts, *facts]):
            return step
        if not any(part.op in ("call", "floor") for part in outer_parts(formula)):
            return None
    facts = linked_to(formula, facts)
    if formula.op == "not" and compares_numbers(equal := formula.args[0]) and equal.op == "eq":
        for low, high in (equal.args[::-1], equal.args):
            if apart := context.check(low < high):
                return follows(formula, apart)
    if step := by_combination(context, formula, facts, 0):
        return step
    if compares_numbers(formula) and aggregates_in(formula):
        step = termwise(context, formula, Context.check, is_thorough=False)
        if step is not None:
            return step
    is_plain = compares_numbers(formula) and not is_nonlinear(formula)
    own = unknowns_of(formula)
    if is_plain and not any(
        is_nonlinear(f.statement) and own & unknowns_of(f.statement) for f in facts
    ):
        return None
    return by_facts(context, formula, facts, steps=_STEPS)
