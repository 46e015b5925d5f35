"""Proves a goal without induction: by the solver, with instances of the library's lemmas."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.sorts import INT, REAL
from pacproof.checks.logic.substitution import open_binder, subterms
from pacproof.checks.logic.terms import Term
from pacproof.checks.tactics.auto.arithmetic import by_arithmetic, opaque_parts
from pacproof.checks.tactics.auto.hints import Hints, calls_in
from pacproof.checks.tactics.auto.selection import Selection
from pacproof.checks.tactics.auto.solving import Guide
from pacproof.checks.tactics.auto.toolkit import Hint, Toolkit
from pacproof.checks.tactics.facts import unused_variable

# Given the variables that have been fixed, more facts about them.
Extra = Callable[[Sequence[Term]], Iterable[Theorem]]

_MAX_MIXED_HINTS = 40


class Direct:
    """`rounds` says how far from the goal's own calls the instances may reach."""

    def __init__(self, toolkit: Toolkit, guide: Guide, rounds: int) -> None:
        self._toolkit = toolkit
        self._guide = guide
        self._rounds = rounds

    def at_a_glance(self) -> "Direct":
        return Direct(self._toolkit, self._guide, 1)

    def prove(
        self,
        goal: Term,
        facts: Sequence[Theorem] = (),
        extra: Extra | None = None,
        fixed: Sequence[Term] = (),
    ) -> Theorem:
        """Raises `Rejected` if it finds no proof."""
        if goal.op == "forall":
            taken = goal.free.union(*(f.statement.free for f in facts), *(v.free for v in fixed))
            arbitrary = unused_variable(goal, taken)
            inner = self.prove(open_binder(goal, arbitrary), facts, extra, [*fixed, arbitrary])
            return rules.generalize(arbitrary, inner)
        if goal.op == "implies":
            hypothesis, conclusion = goal.args
            inner = self.prove(conclusion, [*facts, rules.assume(hypothesis)], extra, fixed)
            return rules.discharge(hypothesis, inner)
        if goal.op == "and":
            return rules.conjoin(tuple(self.prove(part, facts, extra, fixed) for part in goal.args))
        return self._step(goal, [*facts, *(extra(fixed) if extra else ())])

    def _step(self, goal: Term, facts: Sequence[Theorem]) -> Theorem:
        stated = [fact.statement for fact in facts]
        hints = Hints(self._toolkit, [goal, *stated], self._logarithms(goal))
        selection = Selection(self._guide, goal, stated)
        offered: list[Hint] = []
        summands = _summands(goal, *stated)
        for level in range(self._rounds):
            found = hints.round(level)
            if level and not found:
                continue
            usable = [hint for hint in found if not _premises(hint)]
            needed = selection.search(usable)
            termwise = self._termwise(found, facts, summands if level else set())
            while needed is None and (hint := next(termwise, None)):
                needed = selection.search([hint])
            if needed is not None:
                for chosen in (selection.pruned(needed), needed):
                    with suppress(Rejected):
                        return by_arithmetic(goal, [*facts, *(hint.derive() for hint in chosen)])
            offered += usable
            if level == 0 and self._holds_for_integers(goal, stated, offered):
                with suppress(Rejected):
                    return rules.solve(goal, (*facts, *(hint.derive() for hint in offered)))
        raise Rejected(f"no proof of `{goal}` was found")

    def _logarithms(self, goal: Term) -> list[Term]:
        """A comparison of products and powers may be easier between their logarithms."""
        words = self._toolkit.vocabulary
        growing = (words.exp, words.power, words.integer_power, words.real_power)
        if goal.op not in ("le", "lt", "eq") or goal.args[0].sort is not REAL:
            return []
        is_exponential = any(call.data in growing for call in calls_in(goal))
        return [words.log(side) for side in goal.args if is_exponential]

    def _holds_for_integers(self, goal: Term, facts: list[Term], hints: list[Hint]) -> bool:
        """Whether the solver's own reasoning about integers and floors closes the goal."""
        formulas = [~goal, *facts, *(hint.formula for hint in hints)]
        if len(hints) > _MAX_MIXED_HINTS or any(formula.height for formula in formulas):
            return False
        if not any(part.sort is INT and part.op != "number" for part in subterms(*formulas)):
            return False
        return self._guide.solve(formulas, [("smt", 60_000)]) is False

    def _termwise(
        self, hints: Sequence[Hint], facts: Sequence[Theorem], skipped: set[str]
    ) -> Iterator[Hint]:
        """Hints about sums, once what they assume of every term is proved.

        That is costly, so it is not tried again on the shorter sums that later rounds bring in.
        """
        known = [fact for fact in facts if not any(c.height for c in calls_in(fact.statement))]
        for hint in hints:
            if (premises := _premises(hint)) and not _summands(hint.formula) <= skipped:
                inner = Direct(self._toolkit, self._guide, min(self._rounds, 2))
                with suppress(Rejected):
                    proofs = [inner.prove(premise, known) for premise in premises]
                    yield hint._replace(
                        formula=_without(hint.formula, premises),
                        derive=partial(_detached, hint, proofs),
                    )


def _summands(*formulas: Term) -> set[str]:
    calls = (call for formula in formulas for call in calls_in(formula))
    return {arg.key for call in calls for arg in call.args if arg.sort.name == "Fun"}


def _premises(hint: Hint) -> list[Term]:
    return [part for part in opaque_parts(hint.formula) if part.op == "forall"]


def _without(formula: Term, premises: Sequence[Term]) -> Term:
    if formula.op != "implies":
        return formula
    rest = _without(formula.args[1], premises)
    is_proved = any(formula.args[0].same(premise) for premise in premises)
    return rest if is_proved else Term("implies", (formula.args[0], rest))


def _detached(hint: Hint, proofs: Sequence[Theorem]) -> Theorem:
    wanted = _without(hint.formula, [proof.statement for proof in proofs])
    return by_arithmetic(wanted, [hint.derive(), *proofs])
