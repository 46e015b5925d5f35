"""Answers a question in this process, with the cheapest methods first."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pacproof.checks.ask.answers import ID, Answer, blank_entry, stopped
from pacproof.checks.ask.debts import settle
from pacproof.checks.ask.proofs import Proofs
from pacproof.checks.ask.question import Question
from pacproof.checks.ask.ranges import largest_size
from pacproof.checks.ask.trials import Trial
from pacproof.checks.claims.records import Evidence, Result, Verdict
from pacproof.checks.claims.stocks import stock_for
from pacproof.checks.claims.units import typeset
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.counterexamples.search import Effort, Search
from pacproof.checks.solvers import backends
from pacproof.checks.tactics.auto.clock import Clock, OutOfTime

VACUOUS = "the hypotheses cannot all hold"

_EVALUATION = "exact evaluation"
_SEARCH = "the search for a counterexample"
_LEMMAS = "z3 with the library's lemmas"
_NO_VARIABLES = "it has no variables, and was decided by exact or certified evaluation"
_FINITE_RANGE = (
    "the kernel derived that the hypotheses leave a finite range, "
    "and exact or certified evaluation decided every point of it"
)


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
        self._clock = clock = Clock(seconds)
        self._question, self._up_to, self._report = question, up_to, report
        statement = question.statement
        self._entry = replace(
            blank_entry(up_to), statement=typeset(statement), digest=statement.key
        )
        self._trial = trial = Trial(question, up_to)
        self._search = Search(statement)
        self._proofs = Proofs(trial, self._search, clock, seconds)
        self._tried: dict[str, None] = {}
        self._method: str | None = None
        # Why the scope of the trial has every point that matters, if it does.
        self._why_exhaustive = None if question.variables else _NO_VARIABLES

    def answer(self) -> Answer:
        backends.forget()
        for method, stage in self._stages():
            self._tried[method] = None
            self._report_interim()
            with suppress(OutOfTime, RecursionError):
                stage()
            self._tried |= dict.fromkeys(self._proofs.tried)
            if self._trial.counterexample or self._proofs.is_vacuous:
                self._method = method
                return self._interim()
            if self._method is None and self._proofs.theorems.keys() & {"proof", "refutation"}:
                self._method = self._proofs.method or method
            if self._proofs.is_complete or "refutation" in self._proofs.theorems:
                return self._derived()
            if self._is_decided_by_evaluation() or self._clock.is_up:
                break
        return self._interim()

    def _stages(self) -> Iterator[tuple[str, Callable[[], None]]]:
        trial, proofs, clock = self._trial, self._proofs, self._clock
        is_open_ended = self._up_to is None and bool(self._question.variables)
        yield (
            _EVALUATION,
            lambda: trial.in_order(100 if is_open_ended else None, clock.share(0.15, 2)),
        )
        yield _LEMMAS, partial(proofs.search, depth=0)
        if not self._question.variables:
            yield _LEMMAS, proofs.of_negation
        if is_open_ended:
            yield _EVALUATION, lambda: trial.in_order(500, clock.share(0.15, 1))
            yield _EVALUATION, self._exhaust_finite_range
            yield _SEARCH, partial(self._look, self._search.at_first_sight)
        yield _LEMMAS, partial(proofs.search, depth=3)
        if is_open_ended:
            yield _SEARCH, partial(self._look, partial(self._search.descend, Effort()))
        else:
            yield _EVALUATION, partial(trial.in_order, None, clock)

    def _look(self, stage: Callable[[Callable[[], bool]], None]) -> None:
        stage(lambda: self._clock.is_up)
        self._trial.take_in(self._search.result())

    def _exhaust_finite_range(self) -> None:
        if (largest := largest_size(self._question)) is not None:
            trial = Trial(self._question, largest)
            trial.in_order(None, self._clock.share(0.4))
            if trial.counterexample or trial.is_complete:
                self._trial, self._why_exhaustive = trial, _FINITE_RANGE

    def _is_decided_by_evaluation(self) -> bool:
        return self._why_exhaustive is not None and self._trial.is_complete

    def _report_interim(self) -> None:
        self._report(self._interim())

    def _interim(self) -> Answer:
        """The answer that evaluation alone has earned."""
        trials = self._trial.record()
        evidence = Evidence(self._entry, trials=trials, seconds=time.monotonic() - self._started)
        is_decided, method = self._is_decided_by_evaluation(), self._method
        if trials.witness is not None:
            result = judge({ID: evidence})[ID]
        elif self._proofs.is_vacuous or (is_decided and not trials.instances):
            result = Result(evidence, Verdict.UNKNOWN, VACUOUS)
        elif is_decided:
            result, method = Result(evidence, Verdict.PROVED, self._why_exhaustive), _EVALUATION
        elif self._up_to is not None and self._trial.is_complete and trials.instances:
            result, method = judge({ID: evidence})[ID], _EVALUATION
        else:
            result, method = Result(evidence, Verdict.UNKNOWN, self._account()), None
        return Answer(result, tuple(self._tried), method)

    def _account(self) -> str:
        trials, theorems = self._trial.record(), self._proofs.theorems
        parts = [f"tried {', '.join(self._tried)}"]
        if self._question.variables:
            parts.append(
                f"found no counterexample in {trials.instances:,} instances ({trials.scope})"
            )
        if trials.undecided and (self._up_to is not None or not self._question.variables):
            parts.append(f"evaluation was undecided: {trials.undecided}")
        if "proof" in theorems and "definedness" not in theorems:
            parts.append("it holds where it is defined, but it was not shown to be defined")
        if not self._proofs.hypotheses_can_hold:
            parts.append("the hypotheses were not shown to hold anywhere")
        return "; ".join(parts)

    def _derived(self) -> Answer:
        """The answer that the kernel's theorems earn, once their lemmas have been checked."""
        interim, attempts = self._interim(), self._proofs.attempts()
        proof, refutation = attempts.pop("proof", None), attempts.pop("refutation", None)
        evidence = replace(
            interim.result.evidence,
            proof=proof,
            refutation=refutation,
            side_proofs=tuple(attempts.values()),
        )
        self._report(stopped(interim, "a proof was found, and its lemmas were being checked"))
        result = settle(evidence)
        evidence = replace(evidence, seconds=time.monotonic() - self._started)
        cited = tuple(use.id for each in (proof, refutation) if each for use in each.uses)
        script = stock_for(None).pasted(cited) if proof else None
        result = replace(result, evidence=evidence)
        return Answer(result, interim.tried, self._method, cited, script)
