"""Steps that are stated at once and go through the kernel only if a proof ends up using them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.operators import ARITHMETIC
from pacproof.checks.core.logic.sorts import BOOL, INT
from pacproof.checks.core.logic.substitution import bind, open_binder, substitute
from pacproof.checks.core.logic.symbols import Symbol, expand
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import by_arithmetic
from pacproof.checks.prover.auto.derived_rules import given, parameters_of, solved_at
from pacproof.checks.prover.facts import choice

_CONNECTIVES = ("not", "and", "or", "implies", "true", "false")


class Step:
    __slots__ = ("_derive", "_theorem", "statement")

    def __init__(self, statement: Term, derive: Callable[[], Theorem]) -> None:
        self.statement, self._derive = statement, derive
        self._theorem: Theorem | None = None

    def derive(self) -> Theorem:
        if self._theorem is None:
            theorem = self._derive()
            if not theorem.statement.same(self.statement):
                raise Rejected(f"needed `{self.statement}` but got `{theorem.statement}`")
            self._theorem = theorem
        return self._theorem

    @property
    def right(self) -> Term:
        return self.statement.args[1]


def done(theorem: Theorem) -> Step:
    return Step(theorem.statement, lambda: theorem)


def assumed(formula: Term) -> Step:
    return Step(formula, lambda: rules.assume(formula))


def specialized(step: Step, value: Term) -> Step:
    return Step(open_binder(step.statement, value), lambda: rules.specialize(step.derive(), value))


def generalized(arbitrary: Term, step: Step) -> Step:
    statement = bind("forall", arbitrary, step.statement)
    return Step(statement, lambda: rules.generalize(arbitrary, step.derive()))


def detached(step: Step, hypothesis: Step) -> Step:
    return Step(step.right, lambda: rules.detach(step.derive(), hypothesis.derive()))


def discharged(hypothesis: Term, step: Step) -> Step:
    statement = Term("implies", (hypothesis, step.statement))
    return Step(statement, lambda: rules.discharge(hypothesis, step.derive()))


def conjoined(parts: Sequence[Step]) -> Step:
    if len(parts) == 1:
        return parts[0]
    statement = Term("and", tuple(part.statement for part in parts))
    return Step(statement, lambda: rules.conjoin(tuple(part.derive() for part in parts)))


def exhibited(goal: Term, value: Term, step: Step) -> Step:
    return Step(goal, lambda: rules.exhibit(goal, value, step.derive()))


def parts_of(step: Step) -> list[Step]:
    """The conjuncts. What is said to exist is chosen, and a denied order is turned round."""
    formula = step.statement
    if formula.op == "exists":
        return parts_of(_chosen(step))
    if formula.op == "not" and (op := formula.args[0].op) in ("le", "lt"):
        other = "lt" if op == "le" else "le"
        sides = formula.args[0].args
        return [by(lambda a, b: implies(~Term(op, (a, b)), Term(other, (b, a))), sides, step)]
    if formula.op != "and":
        return [] if formula.op == "true" else [step]

    def part(at: int) -> Step:
        return Step(formula.args[at], lambda: rules.conjunct(step.derive(), at))

    return [each for at in range(len(formula.args)) for each in parts_of(part(at))]


def _chosen(existence: Step) -> Step:
    formula = existence.statement
    members = Term("lambda", formula.args, formula.data, hint=formula.hint)
    members = bind("lambda", (witness := variable("witness_", formula.data)), members(witness))

    def derive() -> Theorem:
        law = choice(members)(witness).theorem
        inside = rules.detach(law, rules.assume(members(witness)))
        return rules.name_witness(existence.derive(), witness, inside)

    return Step(members(Term("choose", (members,))), derive)


def opened(step: Step, symbols: tuple[Symbol, ...]) -> Step:
    """With these explicit definitions opened everywhere."""
    statement = expand(step.statement, symbols) if symbols else step.statement
    return step if statement.same(step.statement) else restated(step, statement, symbols)


def restated(step: Step, statement: Term, symbols: tuple[Symbol, ...]) -> Step:
    return Step(statement, lambda: rules.restate(step.derive(), statement, symbols))


def _instance(formula: Term, values: Sequence[Term], facts: Sequence[Step]) -> Theorem:
    return given(solved_at(formula, values), *(fact.derive() for fact in facts))


def by(schema: Callable[..., Term], values: Sequence[Term], *facts: Step) -> Step:
    """An instance of a law that the solver proves once. The facts are its hypotheses."""
    parameters = parameters_of([value.sort for value in values])
    formula = schema(*parameters)
    statement = substitute(formula.args[1] if facts else formula, parameters, values)
    return Step(statement, lambda: _instance(formula, values, facts))


def follows(goal: Term, *facts: Step) -> Step:
    """By real arithmetic, for a step that is known to hold."""
    return Step(goal, lambda: by_arithmetic(goal, [fact.derive() for fact in facts]))


def outlined(formula: Term, is_kept: Callable[[Term], bool]) -> tuple[Term, list[Term]]:
    """With an unknown for each largest part that is not kept, and those parts."""
    unknowns: dict[str, tuple[Term, Term]] = {}

    @cache
    def outline(term: Term) -> Term:
        if is_kept(term):
            return Term(term.op, tuple(map(outline, term.args)), term.data) if term.args else term
        return unknowns.setdefault(term.key, (variable(f"u{len(unknowns)}", term.sort), term))[0]

    return outline(formula), [term for _, term in unknowns.values()]


def in_outline(goal: Term, is_kept: Callable[[Term], bool], *facts: Step) -> Step:
    def derive() -> Theorem:
        whole = implies(*(fact.statement for fact in facts), goal) if facts else goal
        return _instance(*outlined(whole, is_kept), facts)

    return Step(goal, derive)


def is_ring(term: Term) -> bool:
    is_scaling = term.op == "div" and term.args[1].op == "number" and bool(term.args[1].data)
    return is_scaling or term.op in ARITHMETIC or term.op == "number"


def is_about_integers(term: Term) -> bool:
    """Whether it is an operator of logic, or of the arithmetic of integers."""
    if term.op in ("eq", "le", "lt"):
        return term.args[0].sort in (INT, BOOL)
    is_arithmetic = is_ring(term) or term.op in ("ite", "quotient", "remainder")
    return term.op in _CONNECTIVES or (term.sort is INT and is_arithmetic)


@cache
def is_integral(formula: Term) -> bool:
    return all(part.sort is INT for part in outlined(formula, is_about_integers)[1])


def ring(left: Term, right: Term) -> Step:
    """Two ways to write one polynomial."""
    if left.same(right):
        return reflexive(left)
    equation = Term("eq", (left, right))
    return in_outline(equation, lambda term: term is equation or is_ring(term))


def reflexive(term: Term) -> Step:
    return by(lambda a: Term("eq", (a, a)), [term])


def symmetric(equation: Step) -> Step:
    return by(lambda a, b: implies(a == b, b == a), equation.statement.args, equation)


def chained(*equations: Step | None) -> Step | None:
    """Each starts where the one before it ends. None stands for no change."""
    whole = None
    for each in equations:
        whole = whole or each if whole is None or each is None else _transitive(whole, each)
    return whole


def _transitive(first: Step, second: Step) -> Step:
    terms = (*first.statement.args, second.right)
    return Step(
        Term("eq", (terms[0], terms[2])),
        lambda: by(lambda a, b, c: implies(a == b, b == c, a == c), terms, first, second).derive(),
    )


def congruent(around: Callable[[Term], Term], equation: Step) -> Step:
    """The equation, in a place inside a larger term."""
    left, right = equation.statement.args

    def derive() -> Theorem:
        hole = variable("hole_", left.sort)
        function = bind("lambda", hole, around(hole))
        law = by(lambda f, a, b: implies(a == b, f(a) == f(b)), (function, left, right), equation)
        return law.derive()

    return Step(Term("eq", (around(left), around(right))), derive)


def carried(step: Step, equation: Step | None) -> Step:
    """A formula, as the equation rewrites it."""
    if equation is None:
        return step
    return by(lambda a, b: implies(a == b, a, b), equation.statement.args, equation, step)


def carried_back(step: Step, equation: Step | None) -> Step:
    if equation is None:
        return step
    return by(lambda a, b: implies(a == b, b, a), equation.statement.args, equation, step)
