"""What must hold of a statement before a proof of it means anything."""

from collections.abc import Iterator, Mapping

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.definedness import all_needed, definedness
from pacproof.checks.core.logic.first_definedness import first_definedness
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
    chosen = substitute_sorts(statement, sorts)
    if purpose == "refutation":
        return ~chosen
    return all_of(*(needed for _, needed in hypotheses(chosen)))


def goals_for(purpose: str, statement: Term, sorts: Mapping[Sort, Sort]) -> list[Term]:
    """Any one of these will do. The first release's proofs of definedness derive a stricter one."""
    goal = goal_for(purpose, statement, sorts)
    stricter = first_definedness(statement) if purpose == "definedness" else goal
    return [goal] if stricter.same(goal) else [stricter, goal]


def require_goal(
    purpose: str,
    statement: Term,
    sorts: Mapping[Sort, Sort],
    theorem: Theorem,
    *,
    version: int | None = None,
) -> None:
    """`version` is that of the certificate which holds the theorem, if one does."""
    goals = goals_for(purpose, statement, sorts)
    if version == 1 and purpose == "definedness":
        goals = [first_definedness(statement, is_stored=True)]
    rules.require_proof_of(next(filter(theorem.statement.same, goals), goals[-1]), theorem)


def is_plainly_defined(statement: Term, *, version: int) -> bool:
    needed = (
        first_definedness(statement, is_stored=True) if version == 1 else definedness(statement)
    )
    return needed is TRUE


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
