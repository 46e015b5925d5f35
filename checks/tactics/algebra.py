"""Proves a nonlinear step as a lemma about real numbers alone, which solvers decide reliably."""

from collections.abc import Sequence
from functools import cache

from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Theorem
from pacproof.checks.logic.formulas import all_of, implies, variable
from pacproof.checks.logic.operators import ARITHMETIC
from pacproof.checks.logic.sorts import BOOL, INT, REAL
from pacproof.checks.logic.substitution import as_real
from pacproof.checks.logic.terms import Term
from pacproof.checks.tactics.facts import Fact
from pacproof.checks.tactics.premises import conclude

_CONNECTIVES = {"not", "and", "or", "implies", "ite", "true", "false"}
_COMPARISONS = {"eq", "le", "lt"}


def _over_reals(term: Term) -> Term:
    """The same formula, with its comparisons of integers made between reals."""
    if term.op in _COMPARISONS and term.args[0].sort is INT:
        return Term(term.op, tuple(_over_reals(as_real(side)) for side in term.args))
    if is_structure(term) and term.args:
        return Term(term.op, tuple(map(_over_reals, term.args)), term.data)
    return term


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


def by_algebra(goal: Term, facts: Sequence[Fact]) -> Theorem:
    given = all_of(*(fact.statement for fact in facts))
    step = _over_reals(implies(given, goal) if facts else goal)
    try:
        lemma = solve_in_outline(step)
    except rules.Rejected as rejection:
        why = (
            "the solver left it undecided"
            if isinstance(rejection, rules.Unsettled)
            else "a fact is missing"
        )
        raise rules.Rejected(f"algebra alone does not give `{step}`: {why}") from None
    if facts:
        lemma = rules.detach(lemma, _transferred(step.args[0], facts))
    return conclude(goal, [Fact(lemma)])


def _transferred(wanted: Term, facts: Sequence[Fact]) -> Theorem:
    """Only the facts that changed go to the solver, which keeps nonlinear ones away from it."""
    if len(facts) == 1:
        return conclude(wanted, facts)
    pairs = list(zip(wanted.args, facts, strict=True))
    changed = [(part, fact) for part, fact in pairs if not part.same(fact.statement)]
    if changed:
        together = conclude(all_of(*(part for part, _ in changed)), [fact for _, fact in changed])
        facts = [*facts, Fact(together)]
    return conclude(wanted, facts)
