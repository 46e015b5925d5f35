"""Proves a comparison of numbers from the facts in force, by the signs of polynomials."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

import flint

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover.algebra import by_arithmetic
from pacproof.checks.prover.auto.analysis.algebraic import by_solver
from pacproof.checks.prover.auto.analysis.calls import read
from pacproof.checks.prover.auto.analysis.regions import Region, Work, first_of
from pacproof.checks.prover.auto.analysis.samples import BITS, Constraint
from pacproof.checks.prover.auto.analysis.signs import decide
from pacproof.checks.prover.auto.derived_rules import by_algebra, by_cases, by_schema
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.sequents import Facts, assumptions, decomposed
from pacproof.checks.prover.auto.structure.parts import compares_numbers

_MAX_SPLITS = 4


def _is_unequal(formula: Term) -> bool:
    return formula.op == "not" and formula.args[0].op == "eq" and compares_numbers(formula.args[0])


@contextmanager
def working(goal: Term, facts: Sequence[Theorem], search: Search) -> Iterator[Work]:
    formulas = [goal, *(each for fact in facts for each in (fact.statement, *assumptions(fact)))]
    taken = frozenset().union(*(formula.free for formula in formulas))
    with flint.ctx.workprec(BITS):
        yield Work(search, taken, decide, read)


def by_signs(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    if not compares_numbers(goal) and not _is_unequal(goal):
        raise Rejected(f"`{goal}` does not compare numbers")
    with working(goal, facts, search) as work:
        theorem = _by_cases(work, goal, _relevant(goal, facts), {}, _MAX_SPLITS)
    for term, stand_in in reversed(work.stand_ins.items()):
        general = rules.generalize(stand_in, rules.discharge(term == stand_in, theorem))
        reflexive = by_schema(lambda a: a == a, [term])
        theorem = rules.detach(rules.specialize(general, term), reflexive)
    return theorem


def by_signs_or_lemmas(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """Forms come first, since a second solver confirms their small steps more surely."""

    def leaf(part: Term, known: Facts) -> Theorem:
        return first_of(
            [partial(by_signs, part, known, search), partial(search.prove, part, known, rounds=1)]
        )

    return decomposed(goal, (), facts, leaf)


def _conjuncts(fact: Theorem) -> Iterator[Theorem]:
    formula = fact.statement
    if formula.op == "and":
        for position in range(len(formula.args)):
            yield from _conjuncts(rules.conjunct(fact, position))
    elif formula.op == "not" and (op := formula.args[0].op) in ORDERS:
        other = "lt" if op == "le" else "le"
        yield by_schema(
            lambda a, b: implies(~Term(op, (a, b)), Term(other, (b, a))), formula.args[0].args, fact
        )
    elif formula.op not in ("forall", "exists"):
        yield fact


def _relevant(goal: Term, facts: Sequence[Theorem]) -> list[Theorem]:
    """The conjuncts that a chain of shared variables links to the goal."""
    parts = [part for fact in facts for part in _conjuncts(fact)]
    linked = goal.free
    for _ in parts:
        linked = linked.union(*(p.statement.free for p in parts if p.statement.free & linked))
    return [part for part in parts if part.statement.free <= linked]


def _outside_binders(term: Term) -> Iterator[Term]:
    """Innermost first."""
    if term.op not in ("lambda", "forall", "exists"):
        for arg in term.args:
            yield from _outside_binders(arg)
        yield term


def _by_cases(
    work: Work, goal: Term, facts: list[Theorem], branches: dict[str, Theorem], splits: int
) -> Theorem:
    """Splits on each abs, min and max, and on each ≠. `branches` has those that are settled."""
    formulas = [goal, *(fact.statement for fact in facts)]
    parts = (part for formula in formulas for part in _outside_binders(formula))
    choice = next(
        (p for p in parts if p.op == "ite" and p.sort is REAL and p.key not in branches), None
    )
    if choice is not None and splits:
        condition, then, otherwise = choice.args

        def branch(case: Theorem) -> Theorem:
            value = then if case.statement.same(condition) else otherwise
            settled = {**branches, choice.key: by_algebra(choice == value, case)}
            return _by_cases(work, goal, [*facts, *_conjuncts(case)], settled, splits - 1)

        return by_cases(by_schema(lambda a: a | ~a, [condition]), goal, branch)
    unequal = next((fact for fact in facts if _is_unequal(fact.statement)), None)
    if unequal is not None and splits:
        sides, others = unequal.statement.args[0].args, [f for f in facts if f is not unequal]
        return by_cases(
            by_schema(lambda a, b: implies(a != b, (a < b) | (b < a)), sides, unequal),
            goal,
            lambda case: _by_cases(work, goal, [*others, case], branches, splits - 1),
        )
    region = Region(work)
    region.equations |= branches
    _learn(region, facts)
    if region.points:
        if not splits or (either := _vanishing_base(region, formulas)) is None:
            return region.prove(goal)
        return by_cases(
            either,
            goal,
            lambda case: (
                work.search.prove(goal, [*facts, case])
                if case.statement.op == "eq"
                else _by_cases(work, goal, [*facts, case], branches, splits - 1)
            ),
        )
    return by_schema(lambda a: implies(FALSE, a), [goal], first_of(_refutations(region)))


def _vanishing_base(region: Region, formulas: Sequence[Term]) -> Theorem | None:
    """That a base is positive or 0, if it may be either. Only a positive one has a logarithm."""
    for part in (part for formula in formulas for part in _outside_binders(formula)):
        if part.op == "call" and part.data in (roles.power, roles.integer_power, roles.real_power):
            base = part.args[0]
            try:
                region.prove(base > 0)
            except Rejected:
                with suppress(Rejected):
                    weak = region.prove(base >= 0)
                    return by_schema(lambda b: implies(b >= 0, (b > 0) | (b == 0)), [base], weak)
    return None


def _refutations(region: Region) -> Iterator[Callable[[], Theorem]]:
    """For a region that seems empty: one constraint fails wherever the others hold."""
    field, constraints = region.field, region.constraints
    yield partial(by_solver, region, FALSE, field.reach(*(each.poly for each in constraints)))

    def against(denied: Constraint) -> Theorem:
        others = Region(region.work)
        others.constraints = [each for each in constraints if each is not denied]
        if not others.points:
            raise Rejected("the other constraints seem to conflict too")
        opposite = others.positive(-denied.poly, strict=not denied.strict)
        return by_algebra(FALSE, denied.theorem, opposite)

    yield from (
        partial(against, each) for each in constraints if field.is_transcendental(each.poly)
    )


def _learn(region: Region, facts: Sequence[Theorem]) -> None:
    """Simple facts come first, since they give the signs that the forms of the others need."""

    def difficulty(fact: Theorem) -> int:
        return sum(part.op in ("call", "div") for part in subterms(fact.statement))

    facts = [_solved_for_a_root(fact, facts) for fact in facts]
    for fact in sorted([fact for fact in facts if not _replaces(region, fact)], key=difficulty):
        formula = fact.statement
        with suppress(Rejected):
            if formula.op in ORDERS:
                region.learn(fact)
            elif formula.op == "implies":
                _learn(region, list(_conjuncts(rules.detach(fact, region.prove(formula.args[0])))))
            elif compares_numbers(formula):
                left, right = formula.args
                for order in (left <= right, right <= left):
                    region.learn(by_arithmetic(order, [fact]))


def _solved_for_a_root(fact: Theorem, facts: Sequence[Theorem]) -> Theorem:
    """y² = e gives y as ±√e, if the facts give its sign."""
    sides = fact.statement.args if fact.statement.op == "eq" else ()
    for square, other in zip(sides, sides[::-1], strict=True):
        y = square.args[0] if square.op in ("pow", "mul") else square
        is_square = y.op == "var" and y.sort is REAL and (square.same(y**2) or square.same(y * y))
        if is_square and y.key not in other.free:
            root, law = roles.sqrt(other), roles.sqrt_squared(other).theorem
            signs = [each for each in facts if each.statement.free == y.free]
            for value in (root, -root):
                with suppress(Rejected):
                    return by_arithmetic(y == value, [fact, law, *signs])
    return fact


def _replaces(region: Region, fact: Theorem) -> bool:
    """An equation that gives a variable or a call replaces it from then on."""
    if fact.statement.op != "eq" or not compares_numbers(fact.statement):
        return False
    left, right = (lift(side, REAL) for side in fact.statement.args)
    replaced = [each.statement.args[0] for each in region.equations.values()]
    for one, other in ((left, right), (right, left)):
        is_circular = any(part.same(each) for part in subterms(other) for each in (one, *replaced))
        is_new = one.op in ("var", "real", "call") and one.key not in region.equations
        if is_new and not is_circular:
            region.equations[one.key] = by_arithmetic(one == other, [fact])
            return True
    return False
