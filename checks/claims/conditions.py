"""What must hold of a statement before a proof of it means anything."""

from collections.abc import Iterator, Mapping

from pacproof.checks.core.logic.definedness import (
    all_needed,
    definedness,
    sufficiency,
    taken_at_their_word,
)
from pacproof.checks.core.logic.formulas import all_of, is_over_naturals
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.substitution import substitute_sorts
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.instances import Path, forks


def goal_for(purpose: str, statement: Term, sorts: Mapping[Sort, Sort]) -> Term:
    """What each kind of proof about a statement has to derive."""
    if purpose == "proof":
        return statement
    if purpose == "definedness":
        return definedness(statement)
    if purpose == "domains":
        return all_of(*map(sufficiency, taken_at_their_word(statement)))
    chosen = substitute_sorts(statement, sorts)
    if purpose == "refutation":
        return ~chosen
    return all_of(*(needed for _, needed in hypotheses(chosen)))


def hypotheses(formula: Term, path: Path = ()) -> Iterator[tuple[Path, Term]]:
    """For each conclusion that has hypotheses, the formula that says they can all hold."""
    for place, needed, is_trivial in _hypotheses(formula, path):
        if not is_trivial:
            yield place, needed


def _hypotheses(formula: Term, path: Path) -> Iterator[tuple[Path, Term, bool]]:
    if forks(formula):
        for position, part in enumerate(formula.args):
            yield from _hypotheses(part, (*path, position))
    elif formula.op == "forall":
        body, guard = formula.args[0], None
        if is_over_naturals(formula):
            guard, body = body.args
        for place, rest, is_trivial in _hypotheses(body, path):
            rest = rest if guard is None else Term("and", (guard, rest))
            yield place, Term("exists", (rest,), formula.data, hint=formula.hint), is_trivial
    elif formula.op == "implies":
        for place, rest, _ in _hypotheses(formula.args[1], path):
            yield place, all_needed(formula.args[0], rest), False
    else:
        yield path, TRUE, True
