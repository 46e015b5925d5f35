"""Proves a nonlinear step as a lemma about real numbers alone, which solvers decide reliably."""

from collections.abc import Sequence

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
    if _is_structure(term) and term.args:
        return Term(term.op, tuple(map(_over_reals, term.args)), term.data)
    return term


def _is_structure(term: Term) -> bool:
    if term.op in _COMPARISONS:
        return term.args[0].sort in (REAL, BOOL)
    return term.op in _CONNECTIVES or term.op in ARITHMETIC or term.op in ("div", "number")


def by_algebra(goal: Term, facts: Sequence[Fact]) -> Theorem:
    """Treat every part that is not arithmetic as an unknown."""
    unknowns: dict[str, tuple[Term, Term]] = {}

    def outline(term: Term) -> Term:
        if _is_structure(term):
            return Term(term.op, tuple(map(outline, term.args)), term.data) if term.args else term
        fresh = variable(f"u{len(unknowns)}", term.sort)
        return unknowns.setdefault(term.key, (fresh, term))[0]

    given = all_of(*(fact.statement for fact in facts))
    step = _over_reals(implies(given, goal) if facts else goal)
    try:
        lemma = rules.solve(outline(step), ())
    except rules.Rejected as rejection:
        raise rules.Rejected(f"algebra alone does not give `{step}`: {rejection}") from None
    for fresh, _ in reversed(unknowns.values()):
        lemma = rules.generalize(fresh, lemma)
    for _, term in unknowns.values():
        lemma = rules.specialize(lemma, term)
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
