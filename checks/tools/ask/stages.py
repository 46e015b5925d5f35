"""Answers a question in this process, with the cheapest methods first."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from pacproof.checks.claims.records import Evidence, Result, Verdict
from pacproof.checks.claims.units import reference
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.auto.clock import Clock, OutOfTime
from pacproof.checks.refuter.search import Effort, Search
from pacproof.checks.tools.ask.answers import Answer, stopped
from pacproof.checks.tools.ask.debts import settle
from pacproof.checks.tools.ask.dossier import QuestionDossier
from pacproof.checks.tools.ask.proofs import Proofs
from pacproof.checks.tools.ask.question import Question

_EVALUATION = "exact evaluation"
_SEARCH = "the search for a counterexample"
_LEMMAS = "z3 with the library's lemmas"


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
        self._dossier = QuestionDossier(question, up_to, reference)
        self._search = Search(question.statement)
        self._proofs = Proofs(self._dossier, self._search, clock, seconds)
        self._tried: dict[str, None] = {}
        self._method: str | None = None

    def answer(self) -> Answer:
        backends.forget()
        dossier = self._dossier
        for method, stage in self._stages():
            self._tried[method] = None
            self._report(self._interim())
            with suppress(OutOfTime, RecursionError):
                stage()
            self._tried |= dict.fromkeys(self._proofs.tried)
            if dossier.has_witness or dossier.is_vacuous:
                self._method = method
                return self._interim()
            if self._method is None and dossier.theorems.keys() & {"proof", "refutation"}:
                self._method = self._proofs.method or method
            is_proved = "proof" in dossier.theorems and dossier.is_defined and dossier.has_example
            if is_proved or "refutation" in dossier.theorems:
                return self._derived()
            if dossier.is_exhausted or self._clock.is_up:
                break
        return self._interim()

    def _stages(self) -> Iterator[tuple[str, Callable[[], None]]]:
        dossier, proofs = self._dossier, self._proofs
        is_open_ended = self._up_to is None and bool(self._question.variables)
        first = 100 if is_open_ended else None
        yield _EVALUATION, partial(dossier.try_in_order, first, self._after(0.15, 2))
        yield _LEMMAS, partial(proofs.search, depth=0)
        if not self._question.variables:
            yield _LEMMAS, proofs.of_negation
        if is_open_ended:
            yield _EVALUATION, partial(dossier.try_in_order, 500, self._after(0.15, 1))
            yield _EVALUATION, partial(dossier.try_finite_range, self._after(0.4))
            yield _SEARCH, partial(self._look, self._search.at_first_sight)
        yield _LEMMAS, partial(proofs.search, depth=3)
        if is_open_ended:
            yield _SEARCH, partial(self._look, partial(self._search.descend, Effort()))
        else:
            yield _EVALUATION, partial(dossier.try_in_order, None, lambda: self._clock.is_up)

    def _after(self, *share: float) -> Callable[[], bool]:
        clock = self._clock.share(*share)
        return lambda: clock.is_up

    def _look(self, stage: Callable[[Callable[[], bool]], None]) -> None:
        stage(lambda: self._clock.is_up)
        self._search.result()
        self._dossier.take_in(self._search.probes)

    def _interim(self) -> Answer:
        """The answer that evaluation alone has earned."""
        dossier, tried = self._dossier, tuple(self._tried)
        if result := dossier.by_evaluation():
            is_positive = result.verdict in (Verdict.PROVED, Verdict.BOUNDED)
            return Answer(self._timed(result), tried, _EVALUATION if is_positive else self._method)
        evidence = Evidence(dossier.entry, trials=dossier.trials)
        return Answer(self._timed(Result(evidence, Verdict.UNKNOWN, self._account())), tried)

    def _timed(self, result: Result) -> Result:
        seconds = time.monotonic() - self._started
        return replace(result, evidence=replace(result.evidence, seconds=seconds))

    def _account(self) -> str:
        dossier, trials = self._dossier, self._dossier.trials
        parts = [f"tried {', '.join(self._tried)}"]
        if self._question.variables:
            parts.append(
                f"found no counterexample in {trials.instances:,} instances ({trials.scope})"
            )
        if trials.undecided and (self._up_to is not None or not self._question.variables):
            parts.append(f"evaluation was undecided: {trials.undecided}")
        if "proof" in dossier.theorems and not dossier.is_defined:
            parts.append("it holds where it is defined, but it was not shown to be defined")
        if not dossier.has_example:
            parts.append("the hypotheses were not shown to hold anywhere")
        return "; ".join(parts)

    def _derived(self) -> Answer:
        """The answer that the kernel's theorems earn, once their lemmas have been checked."""
        interim, evidence = self._interim(), self._dossier.evidence()
        self._report(stopped(interim, "a proof was found, and its lemmas were being checked"))
        derivations = filter(None, (evidence.proof, evidence.refutation))
        cited = tuple(use.id for each in derivations for use in each.uses)
        script = stock_for(None).pasted(cited) if evidence.proof else None
        return Answer(self._timed(settle(evidence)), interim.tried, self._method, cited, script)
