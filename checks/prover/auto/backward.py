"""Reasons from a goal to what it needs: the hypotheses of a lemma that concludes it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import all_of, implies
from pacproof.checks.core.logic.symbols import Symbol, is_explicit
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import by_arithmetic, compares_integers, opaque_parts
from pacproof.checks.prover.auto import equalities
from pacproof.checks.prover.auto.cores import by_solver
from pacproof.checks.prover.auto.effort import Effort
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.instances import telling_heads
from pacproof.checks.prover.auto.sequents import Facts, Tactic, unfolded
from pacproof.checks.prover.auto.solving import Guide
from pacproof.checks.prover.matching import spine
from pacproof.checks.prover.premises import repeated_among
from pacproof.checks.prover.schemas import Instance, Schema, conjuncts, split

_MOST_LEMMAS = 6
_MOST_BOUNDS = 3
_STEPS_PER_LEMMA = 300
_STEPS_PER_INSTANCE = 6_000
_STEPS_TO_BRIDGE = 30_000


def head_of(term: Term) -> Symbol | None:
    head = spine(term.args[0] if term.op == "not" else term)[0]
    return head.data if head.op == "call" else None


def conditions(formula: Term) -> list[Term]:
    """The conjuncts of all that an implication assumes."""
    if formula.op != "implies":
        return []
    return [*conjuncts(formula.args[0]), *conditions(formula.args[1])]


def _conclusion(formula: Term) -> Term:
    return _conclusion(formula.args[1]) if formula.op == "implies" else formula


def is_shape_condition(condition: Term) -> bool:
    return condition.op == "call" and any(arg.op == "lambda" for arg in condition.args)


def is_beyond_arithmetic(condition: Term) -> bool:
    parts = opaque_parts(condition)
    return any(part.sort is condition.sort and not compares_integers(part) for part in parts)


def discharged(
    hint: Hint, facts: Facts, is_wanted: Callable[[Term], bool], side: Tactic
) -> Hint | None:
    """The hint without some of its conditions, if they can be proved."""
    try:
        proved = [side(each, facts) for each in conditions(hint.formula) if is_wanted(each)]
    except Rejected:
        return None
    left = [each for each in conditions(hint.formula) if not is_wanted(each)]
    conclusion = _conclusion(hint.formula)

    def derive() -> Theorem:
        given = split(rules.assume(all_of(*left))) if left else []
        theorem = detached(hint.derive(), (*proved, *given), side)
        return rules.discharge(all_of(*left), theorem) if left else theorem

    formula = implies(*left, conclusion) if left else conclusion
    return hint._replace(formula=formula, derive=derive)


def detached(theorem: Theorem, facts: Facts, side: Tactic) -> Theorem:
    while theorem.statement.op == "implies":
        hypothesis = theorem.statement.args[0]
        theorem = rules.detach(
            theorem, repeated_among(hypothesis, facts) or side(hypothesis, facts)
        )
    return theorem


def bridged(goal: Term, conclusion: Theorem, facts: Facts, guide: Guide) -> Theorem:
    """The goal, from a theorem that says the same in other words."""
    if (theorem := repeated_among(goal, split(conclusion))) is not None:
        return theorem
    hints = equalities.extensional([goal, conclusion.statement])
    with suppress(Rejected):
        return by_solver(goal, (conclusion, *facts), hints, guide, _STEPS_TO_BRIDGE)
    return by_arithmetic(goal, [conclusion])


def by_conclusion(
    goal: Term,
    facts: Facts,
    schemas: Sequence[Schema],
    side: Tactic,
    guide: Guide,
    share: float = 0.6,
) -> Theorem:
    for instance in islice(_concluding(goal, facts, schemas, guide.effort), _MOST_LEMMAS):
        with suppress(Rejected), guide.effort.share(share):
            guide.effort.spend(_STEPS_PER_INSTANCE)
            conclusion = detached(instance.derive(), facts, side)
            other = _other_side(conclusion.statement, goal)
            more = () if other is None else (side(other, facts),)
            return bridged(goal, conclusion, more, guide)
    raise Rejected("no lemma concludes the goal")


def _other_side(conclusion: Term, goal: Term) -> Term | None:
    """What an equivalence in the conclusion turns the goal into."""
    for part in conjuncts(conclusion):
        if part.op == "eq" and any(side.same(goal) for side in part.args):
            return part.args[part.args[0].same(goal)]
    return None


def _concluding(
    goal: Term, facts: Facts, schemas: Sequence[Schema], effort: Effort
) -> Iterator[Instance]:
    stated, heads = [fact.statement for fact in facts], telling_heads(goal)
    seen = set()
    for schema in schemas:
        own = telling_heads(schema.conclusion.term)
        if own & heads or not (own or (heads and schema.fact.is_general)):
            effort.spend(_STEPS_PER_LEMMA)
            for instance in schema.concluding(goal, stated):
                if (formula := instance.formula).key not in seen:
                    seen.add(formula.key)
                    if not any(each.same(goal) for each in conditions(formula)):
                        yield instance


def by_bound(
    goal: Term, facts: Facts, hints: Sequence[Hint], side: Tactic, rest: Tactic
) -> Theorem:
    """Put in the place of one side of an inequality what a lemma bounds it by."""
    for hint, remaining in islice(_bounds(goal, hints), _MOST_BOUNDS):
        with suppress(Rejected):
            bound = detached(hint.derive(), facts, side)
            return by_arithmetic(goal, [bound, rest(remaining, facts)])
    raise Rejected("no lemma bounds a side of the goal well enough")


def _bounds(goal: Term, hints: Sequence[Hint]) -> Iterator[tuple[Hint, Term]]:
    for hint in hints if goal.op in ("le", "lt") else ():
        for part in conjuncts(_conclusion(hint.formula)):
            for at in (0, 1) if part.op in ("le", "lt", "eq") else ():
                mine, bound = part.args[at], part.args[1 - at]
                if mine.op == "call" and mine.same(goal.args[at]) and bound.op != "number":
                    sides = (goal.args[0], bound) if at else (bound, goal.args[1])
                    yield hint, Term(goal.op, sides)


def by_shape(
    goal: Term, facts: Facts, schemas: Sequence[Schema], side: Tactic, guide: Guide
) -> Theorem:
    """A property of a term from the same property of its parts, or of its definition."""
    if goal.op != "call":
        raise Rejected("the goal is no property of a term")
    with suppress(Rejected):
        return by_conclusion(goal, facts, schemas, side, guide, share=1)
    inner = [head_of(arg.args[0]) for arg in goal.args if arg.op == "lambda"]
    opened = tuple(symbol for symbol in inner if symbol is not None and is_explicit(symbol))
    if not opened:
        raise Rejected("no lemma concludes the goal")
    return unfolded(goal, facts, opened, side)
