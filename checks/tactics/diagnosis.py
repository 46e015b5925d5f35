"""Says why a step is open: it is false at some values, or it lacks a lemma."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from random import Random
from typing import Any

from pacproof.checks.errors import InputError, Undecided, Undefined
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.values import show
from pacproof.checks.exact.numbers import simplest
from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.coercion import lift
from pacproof.checks.logic.formulas import all_of
from pacproof.checks.logic.sorts import INT, REAL
from pacproof.checks.logic.terms import Term
from pacproof.checks.tactics.algebra import Outline
from pacproof.checks.tactics.attempts import UNPROVED, OpenStep
from pacproof.checks.tactics.auto.effort import USUAL_STEPS
from pacproof.checks.tactics.auto.finding import Given, found, lemmas_behind
from pacproof.checks.tactics.auto.sequents import Facts, introduced
from pacproof.checks.tactics.auto.solving import Guide
from pacproof.checks.tactics.auto.stock import Stock
from pacproof.checks.tactics.schemas import variables_in

_SAMPLES = 400
_STEPS_PER_SAMPLE = 5_000
_MOST_FACTS_SHOWN = 12


def explanation(step: OpenStep, stock: Stock) -> list[str]:
    facts = list(dict.fromkeys(str(fact.statement) for fact in step.facts))
    lines = [f"goal: {step.goal}", *(f"fact: {fact}" for fact in facts[-_MOST_FACTS_SHOWN:])]
    if facts[:-_MOST_FACTS_SHOWN]:
        lines.insert(1, f"({len(facts) - _MOST_FACTS_SHOWN} earlier facts are not shown)")
    if (values := _falsifying_values(step.goal, step.facts)) is not None:
        return [*lines, f"it is false at {values}" if values else "it is false"]
    if not step.was_searched:
        with suppress(Rejected):
            theorem = found(step.goal, Given(step.facts, (), (), stock), USUAL_STEPS / 4)
            pasted = stock.pasted(lemmas_behind(theorem, step.facts)).splitlines()
            return [*lines, "it is true, and this proves it:", *(f"  {each}" for each in pasted)]
    return [*lines, "neither a proof nor values that make it false were found"]


class _Opened(Exception):
    """Carries out a goal whose variables are fixed and whose hypotheses are assumed."""


def _falsifying_values(goal: Term, facts: Facts) -> str | None:
    """Values at which every fact certainly holds, and the goal certainly does not."""

    def stop(goal: Term, facts: Facts) -> Theorem:
        raise _Opened(goal, facts)

    try:
        introduced(goal, facts, (), stop)
    except _Opened as opened:
        goal, facts = opened.args
    # What was derived from the assumptions is true wherever they are.
    derivations = [rules.derivation(fact) for fact in facts]
    given = [each for known in derivations for each in known.hypotheses.values()]
    given += [d.statement for d in derivations if any(id == UNPROVED for id, _ in d.borrowed)]
    given = list({formula.key: formula for formula in given}.values())
    free = variables_in(all_of(*given, goal))
    evaluator = Evaluator(most_steps=_STEPS_PER_SAMPLE)
    with suppress(InputError, Undecided):
        stated = [fact.statement for fact in facts]
        for point in _points(free, [*stated, ~goal], evaluator):
            evaluator.values = point
            with suppress(Undecided, Undefined):
                holds = all(evaluator.truth(formula) is True for formula in given)
                if holds and evaluator.truth(goal) is False:
                    return ", ".join(f"{each} = {show(point[each.key])}" for each in free)
    return None


def _points(
    free: Sequence[Term], wanted: Sequence[Term], evaluator: Evaluator
) -> Iterator[dict[str, Any]]:
    """Small values at random, and then with the numbers that the solver proposes."""
    random = Random(0)
    domains = {each.key: evaluator.universe.domain(each.sort).values for each in free}
    for proposed in chain([{}], _proposals(free, wanted)):
        for _ in range(_SAMPLES if proposed.keys() < domains.keys() else 1):
            yield {key: random.choice(values) for key, values in domains.items()} | proposed


def _proposals(free: Sequence[Term], wanted: Sequence[Term]) -> Iterator[dict[str, Any]]:
    guide, outline = Guide(), Outline()
    model = guide.solve(list(map(outline, wanted)), [("qfnra-nlsat", 150_000)])
    if model is not None and model is not False:
        numbers = [each for each in free if each.sort in (INT, REAL)]
        near = [(each, guide.rational(model, outline(lift(each, REAL)))) for each in numbers]
        yield {each.key: round(x) if each.sort is INT else simplest(x) for each, x in near}
