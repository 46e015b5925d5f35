"""Steps of real arithmetic, in which every call, floor and integer is an unknown real.

Solvers decide such steps reliably, also where they are not linear.
"""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import for_all, implies, variable, variables
from pacproof.checks.core.logic.operators import ARITHMETIC
from pacproof.checks.core.logic.polynomials import shape
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.facts import Fact

_CONNECTIVES = {"not", "and", "or", "implies", "ite", "true", "false"}
_COMPARISONS = ("eq", "le", "lt")
_i, _j = variables("i j", INT)


def is_structure(term: Term) -> bool:
    if term.op in _COMPARISONS:
        return term.args[0].sort in (REAL, BOOL)
    return term.op in _CONNECTIVES or term.op in ARITHMETIC or term.op in ("div", "number")


def solve_in_outline(formula: Term) -> Theorem:
    """Prove the formula with an unknown in the place of each part that is not arithmetic."""
    unknowns: dict[str, tuple[Term, Term]] = {}

    @cache
    def outline(term: Term) -> Term:
        if is_structure(term):
            return Term(term.op, tuple(map(outline, term.args)), term.data) if term.args else term
        fresh = variable(f"u{len(unknowns)}", term.sort)
        return unknowns.setdefault(term.key, (fresh, term))[0]

    theorem = rules.solve(outline(formula), ())
    for fresh, _ in reversed(unknowns.values()):
        theorem = rules.generalize(fresh, theorem)
    for _, term in unknowns.values():
        theorem = rules.specialize(theorem, term)
    return theorem


def compares_integers(term: Term) -> bool:
    return term.op in _COMPARISONS and term.args[0].sort is INT


def _over_reals(comparison: Term) -> Term:
    return Term(comparison.op, tuple(lift(side, REAL) for side in comparison.args))


@cache
def opaque_parts(term: Term) -> tuple[Term, ...]:
    """What arithmetic takes as unknown, and the comparisons of integers."""
    if compares_integers(term):
        return (term, *opaque_parts(_over_reals(term)))
    if not is_structure(term):
        return (term,)
    return tuple(dict.fromkeys(part for arg in term.args for part in opaque_parts(arg)))


class Outline:
    """Formulas as the search sees them: parts of one shape are one unknown."""

    def __init__(self) -> None:
        self._unknowns: dict[Hashable, Term] = {}
        self._outlines: dict[Term, Term] = {}

    def __call__(self, term: Term) -> Term:
        if term not in self._outlines:
            if compares_integers(term):
                found = self(_over_reals(term))
            elif is_structure(term):
                found = Term(term.op, tuple(map(self, term.args)), term.data) if term.args else term
            else:
                fresh = variable(f"u{len(self._unknowns)}", term.sort)
                found = self._unknowns.setdefault(shape(term), fresh)
            self._outlines[term] = found
        return self._outlines[term]


def by_arithmetic(goal: Term, facts: Sequence[Theorem]) -> Theorem:
    """The kernel's version of a step that holds between outlines."""
    facts = [*facts, *_links([goal, *(fact.statement for fact in facts)])]
    if not facts:
        return solve_in_outline(goal)
    theorem = solve_in_outline(implies(*(fact.statement for fact in facts), goal))
    return rules.detach(theorem, rules.conjoin(tuple(facts)) if facts[1:] else facts[0])


def arithmetic(goal: Term, *facts: Fact) -> Fact:
    """The same step, for a written proof that multiplies integers."""
    return Fact(by_arithmetic(goal, [fact.theorem for fact in facts]))


def by_algebra(goal: Term, facts: Sequence[Fact]) -> Theorem:
    """The same, and if it fails it says what was asked of the solver."""
    try:
        return by_arithmetic(goal, [fact.theorem for fact in facts])
    except rules.Rejected as rejection:
        step = implies(*(fact.statement for fact in facts), goal) if facts else goal
        is_unsettled = isinstance(rejection, rules.Unsettled)
        why = "the solver left it undecided" if is_unsettled else "a fact is missing"
        raise rules.Rejected(f"algebra alone does not give `{step}`: {why}") from None


def _links(formulas: Sequence[Term]) -> Iterator[Theorem]:
    """What an outline takes for granted: integers compare as reals, and like parts are equal."""
    first: dict[Hashable, Term] = {}
    for part in {p.key: p for formula in formulas for p in opaque_parts(formula)}.values():
        if compares_integers(part):
            general = _comparison_as_reals(part.op)
            yield rules.specialize(rules.specialize(general, part.args[0]), part.args[1])
        elif (earlier := first.setdefault(shape(part), part)) is not part:
            yield _congruence(earlier, part)


@cache
def _comparison_as_reals(op: str) -> Theorem:
    comparison = Term(op, (_i, _j))
    return rules.solve(for_all((_i, _j), comparison == _over_reals(comparison)), ())


@cache
def _congruence(left: Term, right: Term) -> Theorem:
    equal = [
        by_arithmetic(mine == theirs, ())
        if mine.sort in (INT, REAL) and left.op != "real"
        else _congruence(mine, theirs)
        for mine, theirs in zip(left.args, right.args, strict=True)
        if not mine.same(theirs)
    ]
    return rules.solve(left == right, tuple(equal))


def gap(left: Term, right: Term) -> Term:
    """Two integers are equal or at least 1 apart."""
    return Term("or", (left + 1 <= right, left == right, right + 1 <= left))


def gap_theorem(left: Term, right: Term) -> Theorem:
    return rules.specialize(rules.specialize(_general_gap(), left), right)


@cache
def _general_gap() -> Theorem:
    return rules.solve(for_all((_i, _j), gap(_i, _j)), ())
