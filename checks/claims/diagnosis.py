"""Says why a step is open: it is false at some values, or it lacks a lemma."""

from contextlib import suppress

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.substitution import bind_all
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.attempts import UNPROVED, OpenStep
from pacproof.checks.prover.auto.effort import USUAL_STEPS
from pacproof.checks.prover.auto.finding import Given, found, lemmas_behind, worth_citing
from pacproof.checks.prover.auto.lemma_stock import Stock
from pacproof.checks.prover.auto.sequents import Facts
from pacproof.checks.prover.schemas import variables_in
from pacproof.checks.refuter.search import FIRST_STEPS, Effort, search

_MOST_FACTS_SHOWN = 12


def explanation(step: OpenStep, stock: Stock) -> list[str]:
    facts = list(dict.fromkeys(str(fact.statement) for fact in step.facts))
    lines = [f"goal: {step.goal}", *(f"fact: {fact}" for fact in facts[-_MOST_FACTS_SHOWN:])]
    if facts[:-_MOST_FACTS_SHOWN]:
        lines.insert(1, f"({len(facts) - _MOST_FACTS_SHOWN} earlier facts are not shown)")
    if (refutation := _refutation(step.goal, step.facts)) is not None:
        return [*lines, refutation]
    if not step.was_searched:
        with suppress(Rejected):
            given = Given(step.facts, (), (), stock)
            used = lemmas_behind(found(step.goal, given, USUAL_STEPS / 4), step.facts)
            pasted = stock.pasted(worth_citing(used, step.goal, given)).splitlines()
            return [*lines, "it is true, and this proves it:", *(f"  {each}" for each in pasted)]
    return [*lines, "neither a proof nor values that make it false were found"]


def _refutation(goal: Term, facts: Facts) -> str | None:
    """Values at which the assumptions certainly hold, and the goal certainly does not."""
    # What was derived from the assumptions is true wherever they are, unless a step is open.
    derivations = [rules.derivation(fact) for fact in facts]
    given = [each for known in derivations for each in known.hypotheses.values()]
    given += [d.statement for d in derivations if any(id == UNPROVED for id, _ in d.borrowed)]
    given = list({formula.key: formula for formula in given}.values())
    step = implies(*given, goal) if given else goal
    statement = bind_all("forall", variables_in(step), step)
    outcome = search(statement, Effort(2 * FIRST_STEPS), with_domains=False)
    if outcome.witness is None:
        return None
    values = ", ".join(f"{name} = {value}" for name, value in outcome.witness.items())
    return f"it is false{' at ' if values else ''}{values}: {outcome.violation}"
