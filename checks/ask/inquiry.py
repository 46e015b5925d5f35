"""Answers a question in this process, with the cheapest methods first."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pacproof.checks.ask.debts import settle
from pacproof.checks.ask.direct import Direct
from pacproof.checks.ask.induction import by_induction
from pacproof.checks.ask.models import Models
from pacproof.checks.ask.points import Point, count_up_to, size
from pacproof.checks.ask.question import Question
from pacproof.checks.ask.solving import Clock, Guide, OutOfTime
from pacproof.checks.ask.toolkit import find_toolkit
from pacproof.checks.ask.translate import translate
from pacproof.checks.ask.trials import Counterexample, Trial
from pacproof.checks.claims.examine import account_of
from pacproof.checks.claims.records import Entry, Evidence, Formula, Result, Verdict
from pacproof.checks.claims.units import typeset
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.errors import InputError
from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.formulas import all_of, exists, implies
from pacproof.checks.logic.sorts import INT
from pacproof.checks.logic.terms import FALSE, TRUE, Term
from pacproof.checks.solvers import backends

ID = "ask"
MAX_INSTANCES = 1_000_000
BY_EVALUATION = "it has no variables, and was decided by exact or certified evaluation"
VACUOUS = "the hypotheses cannot all hold"

_ALL_ROUNDS = 4
_INDUCTION_ROUNDS = 2


@dataclass(frozen=True)
class Answer:
    result: Result
    # The methods that were tried, in order.
    tried: tuple[str, ...] = ()
    # The one that gave the verdict.
    method: str | None = None
    # The lemmas and axioms that the proof cites itself.
    cited: tuple[str, ...] = ()


def require_feasible(question: Question, up_to: int | None) -> None:
    instances = 0 if up_to is None else count_up_to(question.variables, up_to)
    if instances > MAX_INSTANCES:
        count = f"{instances:,}" if instances < 10**15 else "over 10^15"
        raise InputError(
            f"--up-to asks for {count} instances, and the limit is {MAX_INSTANCES:,}; "
            "give a smaller number"
        )


def stopped(answer: Answer, why: str) -> Answer:
    """What stands when the work ends early, with the cause added to a non-answer."""
    if answer.result.verdict is not Verdict.UNKNOWN:
        return answer
    reason = "; ".join(filter(None, (why, answer.result.reason)))
    return replace(answer, result=replace(answer.result, reason=reason))


def blank_entry(up_to: int | None) -> Entry:
    expected = Verdict.PROVED if up_to is None else Verdict.BOUNDED
    return Entry(ID, "claim", Formula("", ""), "", "", "", 0, "question", expected=expected)


class Inquiry:
    """`report` hears each interim answer, which stands if the process is stopped after it."""

    def __init__(
        self,
        question: Question,
        *,
        seconds: float,
        up_to: int | None = None,
        report: Callable[[Answer], None] = lambda _: None,
    ) -> None:
        self._started = time.monotonic()
        self._clock = Clock(seconds)
        self._question, self._up_to, self._report = question, up_to, report
        self._toolkit = find_toolkit()
        self._translation = translate(question, self._toolkit.vocabulary)
        statement = self._translation.statement
        self._entry = replace(
            blank_entry(up_to), statement=typeset(statement), digest=statement.key
        )
        self._trial = Trial(question, up_to)
        self._tried: dict[str, None] = {}
        self._method: str | None = None
        self._theorems: dict[str, Theorem] = {}
        self._is_vacuous = False

    def answer(self) -> Answer:
        backends.forget()
        for method, stage in self._stages():
            self._tried[method] = None
            self._report(self._interim())
            with suppress(OutOfTime, RecursionError):
                stage()
            if self._trial.counterexample or self._is_vacuous:
                self._method = method
                break
            if self._method is None and "proof" in self._theorems:
                self._method = method
            if self._is_decided_by_evaluation() or self._is_proved() or self._clock.left <= 0:
                break
        self._report(self._interim())
        return self._final()

    def _stages(self) -> list[tuple[str, Callable[[], object]]]:
        evaluation, lemmas = "exact evaluation", "z3 with the library's lemmas"
        searches = self._up_to is None and bool(self._question.variables)
        stages: list[tuple[str, Callable[[], object]] | None] = [
            (evaluation, partial(self._in_order, 100 if searches else None)),
            (lemmas, partial(self._prove, 1, 0.2)),
            (evaluation, partial(self._search, 500, 200)) if searches else None,
            ("z3's models", self._solve) if searches else None,
            (lemmas, partial(self._prove, 2, 0.2)),
            *(
                (f"induction on {each}", partial(self._induct, each))
                for each in self._translation.variables.values()
                if each.sort is INT
            ),
            (lemmas, partial(self._prove, _ALL_ROUNDS, 0.6)),
            (evaluation, partial(self._search, 20_000, 3_000) if searches else self._whole_scope),
        ]
        return [stage for stage in stages if stage is not None]

    # Looking for a counterexample.

    def _whole_scope(self) -> None:
        self._trial.in_order(None, self._clock)

    def _in_order(self, most: int | None) -> None:
        self._trial.in_order(most, self._budget(0.15, 2))

    def _search(self, small: int, random: int) -> None:
        self._in_order(small)
        if not self._trial.counterexample:
            self._trial.allow_terms(random)
            self._trial.at(self._trial.sample(random), self._budget(0.15, 2))
            self._shrink()

    def _solve(self) -> None:
        clock = self._budget(0.3, 5)
        self._trial.at(self._proposals(clock), clock)
        self._shrink()

    def _proposals(self, clock: Clock, largest: int | None = None) -> Iterator[Point]:
        translation = self._translation
        models = Models(translation, self._toolkit, Guide(clock))
        for needed in (translation.defined, translation.body):
            if needed is not TRUE:
                yield from models.of(~needed, largest)

    def _shrink(self) -> None:
        if self._trial.counterexample:
            self._report(self._interim())
            self._trial.shrink(self._budget(0.3, 3))
            self._report(self._interim())
            self._lower_integers(self._budget(0.3, 3))

    def _lower_integers(self, clock: Clock) -> None:
        """Values that depend on one another can only shrink together."""
        trial, variables = self._trial, self._question.variables
        integers = [name for name, kind in variables.items() if kind != "real"]

        def largest(found: Counterexample) -> int:
            return int(max(size(found.point[name]) for name in integers))

        low = -1
        while integers and len(variables) > 1 and trial.counterexample:
            high = largest(trial.counterexample)
            if high - low <= 1:
                return
            middle = min((low + high) // 2, (low + 2) ** 2)
            found = filter(None, map(trial.refutes, self._proposals(clock, middle)))
            smaller = next((each for each in found if largest(each) < high), None)
            if smaller is None:
                low = middle
            else:
                trial.counterexample = smaller
                trial.shrink(clock)

    def _budget(self, share: float, most: float) -> Clock:
        return Clock(min(self._clock.left * share, most))

    # Looking for a proof.

    @cached_property
    def _goals(self) -> dict[str, Term]:
        return {"definedness": self._translation.defined, "proof": self._translation.body}

    def _direct(self, rounds: int, share: float) -> Direct:
        return Direct(self._toolkit, Guide(self._clock.share(share)), rounds)

    def _prove(self, rounds: int, share: float) -> None:
        direct = self._direct(rounds, share)
        self._attempt(lambda goal: direct.prove(self._translation.closed(goal)))
        self._examine_hypotheses(direct)

    def _induct(self, counter: Term) -> None:
        direct = self._direct(_INDUCTION_ROUNDS, 0.4)
        self._attempt(lambda goal: by_induction(self._translation, goal, counter, direct))
        self._examine_hypotheses(direct)

    def _attempt(self, prove: Callable[[Term], Theorem]) -> None:
        for purpose, goal in self._goals.items():
            if purpose not in self._theorems:
                with suppress(Rejected):
                    self._theorems[purpose] = prove(goal)

    def _examine_hypotheses(self, direct: Direct) -> None:
        """Show that they can hold, or that they cannot."""
        translation, trial = self._translation, self._trial
        if self._can_hold() or "definedness" not in self._theorems:
            return
        hypotheses = all_of(*translation.hypotheses)
        with suppress(Rejected):
            goal = translation.closed(implies(hypotheses, FALSE))
            rules.require_proof_of(goal, direct.prove(goal))
            self._is_vacuous = True
            return
        clock = self._budget(0.3, 5)
        trial.find_example(trial.sample(300), clock)
        if not trial.has_example:
            trial.find_example(
                Models(translation, self._toolkit, Guide(clock)).of(hypotheses), clock
            )
        if not trial.has_example and "proof" in self._theorems:
            with suppress(Rejected):
                self._theorems["example"] = rules.solve(self._example_goal(), ())

    def _example_goal(self) -> Term:
        translation = self._translation
        return exists(list(translation.variables.values()), all_of(*translation.hypotheses))

    def _can_hold(self) -> bool:
        is_shown = self._trial.has_example or "example" in self._theorems
        return is_shown or not self._question.hypotheses

    def _is_proved(self) -> bool:
        return self._theorems.keys() >= self._goals.keys() and self._can_hold()

    def _is_decided_by_evaluation(self) -> bool:
        trials = self._trial.record()
        return not self._question.variables and self._trial.is_exhausted and not trials.undecided

    # The answer.

    def _interim(self) -> Answer:
        """The answer that evaluation alone has earned."""
        trials = self._trial.record()
        evidence = Evidence(self._entry, trials=trials, seconds=time.monotonic() - self._started)
        is_complete = self._trial.is_exhausted and not trials.undecided
        method = self._method
        if trials.witness is not None:
            result = judge({ID: evidence})[ID]
        elif self._is_vacuous or (self._is_decided_by_evaluation() and not trials.instances):
            result = Result(evidence, Verdict.UNKNOWN, VACUOUS)
        elif self._is_decided_by_evaluation():
            result, method = Result(evidence, Verdict.PROVED, BY_EVALUATION), "exact evaluation"
        elif self._up_to is not None and is_complete and trials.instances:
            result = judge({ID: evidence})[ID]
            method = "exact evaluation"
        else:
            result, method = Result(evidence, Verdict.UNKNOWN, self._account()), None
        return Answer(result, tuple(self._tried), method)

    def _account(self) -> str:
        trials = self._trial.record()
        parts = [f"tried {', '.join(self._tried)}"]
        if self._question.variables:
            parts.append(
                f"found no counterexample in {trials.instances:,} instances ({trials.scope})"
            )
        if trials.undecided and (self._up_to is not None or not self._question.variables):
            parts.append(f"evaluation was undecided: {trials.undecided}")
        if "proof" in self._theorems and "definedness" not in self._theorems:
            parts.append("it holds where it is defined, but it was not shown to be defined")
        if not self._can_hold():
            parts.append("the hypotheses were not shown to hold anywhere")
        return "; ".join(parts)

    def _final(self) -> Answer:
        interim = self._interim()
        if interim.result.verdict is Verdict.REFUTED or self._is_vacuous or not self._is_proved():
            return interim
        goals = {purpose: self._translation.closed(goal) for purpose, goal in self._goals.items()}
        goals["example"] = self._example_goal()
        for purpose, theorem in self._theorems.items():
            rules.require_proof_of(goals[purpose], theorem)
        attempts = {purpose: account_of(theorem) for purpose, theorem in self._theorems.items()}
        proof = attempts.pop("proof")
        evidence = replace(
            interim.result.evidence, proof=proof, side_proofs=tuple(attempts.values())
        )
        self._report(stopped(interim, "a proof was found, and its lemmas were being checked"))
        result = settle(evidence)
        evidence = replace(evidence, seconds=time.monotonic() - self._started)
        cited = tuple(use.id for use in proof.uses)
        return Answer(replace(result, evidence=evidence), interim.tried, self._method, cited)
