"""Reduces a goal to others: by a lemma that concludes it, a fact that bounds a part, or cases."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import conjuncts, implies, variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.examples import seems_false
from pacproof.checks.prover.auto.structure.laurent import ZERO, Poly, poly_of
from pacproof.checks.prover.auto.structure.laws import at_match
from pacproof.checks.prover.auto.structure.parts import (
    aggregates_in,
    closed_parts,
    compares_numbers,
    gap_of,
    is_inverse,
    is_opaque,
    opaque_parts,
    outer_parts,
    replaced,
)
from pacproof.checks.prover.auto.structure.pointwise import from_gap, to_gap
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    assumed,
    by,
    carried_back,
    congruent,
    discharged,
    follows,
    parts_of,
)
from pacproof.checks.prover.matching import Pattern, match

_MOST_SOLVED = 4
_MOST_ELIMINATIONS = 4


def by_a_lemma(context: Context, goal: Term, prove: Prove) -> Step | None:
    """A `backward` lemma whose conclusion, or a conjunct of it, is the goal as it stands."""
    subjects = [side for part in conjuncts(goal) for side in (part, *part.args)]
    schemas = (s for subject in subjects for s in context.laws.about("backward", subject))
    for schema in dict.fromkeys(schemas):
        whole, scope = schema.conclusion
        for part in dict.fromkeys((whole, *conjuncts(whole))):
            found = match(Pattern(part, scope), goal, schema.nothing_known)
            if found is None or schema.unsettled(found):
                continue
            step = at_match(schema, found, lambda needed: prove(context, needed))
            for each in (step, *parts_of(step)) if step else ():
                if each.statement.same(goal):
                    return each
    return None


def _signed(context: Context, poly: Poly, op: str) -> tuple[int, Step] | None:
    """1 or −1, and that the polynomial times it is positive, or not negative."""
    first = 1 if poly.terms[poly.in_order()[0]] > 0 else -1
    for sign in (first, -first):
        if step := context.check(Term(op, (ZERO, (poly if sign > 0 else -poly).term()))):
            return sign, step
    return None


def by_solving(context: Context, goal: Term, prove: Prove) -> Step | None:
    """Solves the goal for a part that a `backward` lemma bounds."""
    poly = poly_of(gap_of(goal))
    parts = (a for a in poly.unknowns if opaque_parts(a) and context.laws.about("backward", a))
    for part in islice(sorted(parts, key=lambda each: -len(aggregates_in(each))), _MOST_SOLVED):
        slope, rest = poly.divided((part.key,))
        if slope.divided((part.key,))[0] or not (signed := _signed(context, slope, "lt")):
            continue
        sign, positive = signed
        size, other = positive.right, rest.term()

        def law(x: Term, c: Term, r: Term, sign: int = sign) -> Term:
            solved = Term(goal.op, (-r / c, x) if sign > 0 else (x, r / c))
            return implies(c > 0, solved, Term(goal.op, (ZERO, sign * c * x + r)))

        solved = law(part, size, other).args[0].args[1]
        bound = context.rewriting(solved.args[sign < 0])
        tidied = bound and congruent(
            lambda hole: Term(goal.op, (hole, part)[::sign]),  # noqa: B023
            bound,
        )
        if step := by_a_lemma(context, tidied.right if tidied else solved, prove):
            return from_gap(
                goal, by(law, (part, size, other), positive, carried_back(step, tidied))
            )
    return None


def eliminations(
    context: Context, poly: Poly, facts: Sequence[Step]
) -> Iterator[tuple[Term, Step, Step, Step]]:
    """Each is a part, and steps 0 < e, 0 ≤ c and 0 ≤ F such that e·poly − c·F lacks the part."""
    parts = [a for a in poly.unknowns if opaque_parts(a)]
    for fact in facts:
        if not compares_numbers(fact.statement) or fact.statement.args[0].sort is not REAL:
            continue
        other = poly_of(gap_of(fact.statement))
        if len(other.terms) < 2:
            continue
        for part in (a for a in parts if any(a.key in monomial for monomial in other.terms)):
            (mine, my_rest), (theirs, their_rest) = (p.divided((part.key,)) for p in (poly, other))
            if any(_mentions(each, part) for each in (mine, theirs, their_rest, my_rest)):
                continue
            if (divisor := _signed(context, theirs, "lt")) is None:
                continue
            sign, positive = divisor
            multiplier = (mine if sign > 0 else -mine).term()
            gap = to_gap(fact)
            if fact.statement.op == "eq":
                product = by(
                    lambda c, f: implies(ZERO == f, c * f >= 0), (multiplier, gap.right), gap
                )
            elif weight := context.check(multiplier >= 0):
                weak = (
                    gap
                    if fact.statement.op == "le"
                    else by(lambda f: implies(f > 0, f >= 0), [gap.right], gap)
                )
                law = lambda c, f: implies(c >= 0, f >= 0, c * f >= 0)  # noqa: E731
                product = by(law, (multiplier, gap.right), weight, weak)
            else:
                continue
            yield part, positive, product, fact
            break


def _mentions(poly: Poly, part: Term) -> bool:
    return any(part.same(each) for atom in poly.unknowns for each in closed_parts(atom))


def by_elimination(
    context: Context, goal: Term, facts: Sequence[Step], prove: Prove
) -> Step | None:
    """Puts in the place of a part of the goal what a fact bounds it by."""
    gap = gap_of(goal)
    found: list[tuple[int, int, Term, Step, Step]] = []
    for _, positive, product, _ in islice(
        eliminations(context, poly_of(gap), facts), 3 * _MOST_ELIMINATIONS
    ):
        with suppress(Rejected):
            left = gap - product.right / positive.right
            if seems_false(context, Term(goal.op, (ZERO, left))):
                continue
            size = sum(1 + 2 * is_opaque(a) for a in poly_of(context.normal(left)).unknowns)
            found.append((size, len(found), left, positive, product))
    for *_, left, positive, product in sorted(found, key=lambda each: each[:2])[
        :_MOST_ELIMINATIONS
    ]:
        if step := prove(context, Term(goal.op, (ZERO, left))):

            def law(g: Term, p: Term, e: Term) -> Term:
                return implies(
                    e > 0, p >= 0, Term(goal.op, (ZERO, g - p / e)), Term(goal.op, (ZERO, g))
                )

            return from_gap(
                goal, by(law, (gap, product.right, positive.right), positive, product, step)
            )
    return None


def choice_in(goal: Term) -> Term | None:
    """An abs, a min, a max or a case distinction that has a sum or its like inside."""
    choices = (part for part in outer_parts(goal) if part.op == "ite" and part.sort is REAL)
    return next((each for each in choices if any(map(aggregates_in, each.args[1:]))), None)


def by_cases(context: Context, goal: Term, choice: Term, prove: Prove) -> Step | None:
    condition, cases = choice.args[0], []
    for case, value in zip((condition, ~condition), choice.args[1:], strict=True):
        inner = context.assuming(case)
        if (step := prove(inner, replaced(goal, choice, value))) is None:
            return None
        given = assumed(case)
        equation = follows(choice == value, given)
        whole = congruent(lambda hole: replaced(goal, choice, hole), equation)
        cases.append(discharged(case, carried_back(step, whole)))
    return by(lambda c, g: implies(implies(c, g), implies(~c, g), g), (condition, goal), *cases)


def by_both_orders(context: Context, goal: Term, prove: Prove) -> Step | None:
    left, right = goal.args
    first = prove(context, left <= right)
    second = first and prove(context, right <= left)
    if first is None or second is None:
        return None
    return by(lambda a, b: implies(a <= b, b <= a, a == b), goal.args, first, second)


def by_clearing(context: Context, goal: Term, prove: Prove) -> Step | None:
    """Multiplies by a divisor that has a count in it, which an induction would have to carry."""
    gap = gap_of(goal)
    poly = poly_of(context.normal(gap))
    for inverse in (each for each in poly.unknowns if is_inverse(each) and opaque_parts(goal)):
        divisor = inverse.args[1]
        is_count = any(part.op == "var" and part.sort is INT for part in outer_parts(divisor))
        if is_count and not opaque_parts(divisor) and (positive := context.check(divisor > 0)):
            over, rest = (part.term() for part in poly.divided((inverse.key,)))

            def law(a: Term, b: Term, c: Term) -> Term:
                cleared, whole = (Term(goal.op, (ZERO, g)) for g in (a + b * c, a * (1 / c) + b))
                return implies(c > 0, cleared, whole)

            if step := prove(context, Term(goal.op, (ZERO, over + rest * divisor))):
                return from_gap(goal, by(law, (over, rest, divisor), positive, step))
    return None


def by_scaling(context: Context, goal: Term, prove: Prove) -> Step | None:
    """Multiplies by a norm that the goal has, which brings in squares and Cauchy–Schwarz."""
    gap = gap_of(goal)
    roots = [a for a in poly_of(gap).unknowns if a.data is roles.sqrt and aggregates_in(a)]
    for root in roots if goal.op == "le" and len(roots) == 2 else ():
        sign = context.check(root >= 0)
        edge = sign and context.check(replaced(gap, root, ZERO) >= 0)
        if sign and edge and (step := prove(context, gap * root >= 0)):

            def law(f: Term, r: Term) -> Term:
                return implies(r >= 0, f(ZERO) >= 0, f(r) * r >= 0, f(r) >= 0)

            hole = variable("hole_", REAL)
            around = bind("lambda", hole, replaced(gap, root, hole))
            return from_gap(goal, by(law, (around, root), sign, edge, step))
    return None
