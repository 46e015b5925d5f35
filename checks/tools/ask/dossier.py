"""The evidence about a question, which evaluation alone may settle if its range is finite."""

from collections.abc import Callable

from pacproof.checks.claims.evidence import VACUOUS, Dossier, Locate
from pacproof.checks.claims.records import Evidence, Result, Trials, Verdict
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.evaluation.probes import Probes
from pacproof.checks.tools.ask.answers import ID, blank_entry
from pacproof.checks.tools.ask.question import Question
from pacproof.checks.tools.ask.ranges import largest_size
from pacproof.checks.tools.ask.trials import Trial

_NO_VARIABLES = "it has no variables, and was decided by exact or certified evaluation"
_FINITE_RANGE = (
    "the kernel derived that the hypotheses leave a finite range, "
    "and exact or certified evaluation decided every point of it"
)


class QuestionDossier(Dossier):
    def __init__(self, question: Question, up_to: int | None, locate: Locate) -> None:
        super().__init__(blank_entry(up_to), question.statement, locate)
        self.question, self._up_to = question, up_to
        self._trial = Trial(question, up_to)
        # Why the scope of the trial has every point that matters, if it does.
        self._why_exhaustive = None if question.variables else _NO_VARIABLES

    def try_in_order(self, most: int | None, is_up: Callable[[], bool]) -> None:
        self._trial.in_order(most, is_up)

    def try_finite_range(self, is_up: Callable[[], bool]) -> None:
        if (largest := largest_size(self.question)) is not None:
            trial = Trial(self.question, largest)
            trial.in_order(None, is_up)
            if trial.counterexample or trial.is_complete:
                self._trial, self._why_exhaustive = trial, _FINITE_RANGE

    def take_in(self, probes: Probes) -> None:
        self._trial.take_in(probes.survey_of(self.statement))

    @property
    def trials(self) -> Trials:
        return self._trial.record()

    @property
    def has_witness(self) -> bool:
        return self._trial.counterexample is not None

    @property
    def has_example(self) -> bool:
        is_shown = self._trial.has_example or "example" in self.theorems
        return is_shown or not self.question.hypotheses

    @property
    def is_exhausted(self) -> bool:
        return self._why_exhaustive is not None and self._trial.is_complete

    def by_evaluation(self) -> Result | None:
        """The verdict that needs no lemma, if there is one."""
        trials = self.trials
        evidence = Evidence(self.entry, trials=trials)
        if self.has_witness:
            return judge({ID: evidence})[ID]
        if self.is_vacuous or (self.is_exhausted and not trials.instances):
            return Result(evidence, Verdict.UNKNOWN, VACUOUS)
        if self.is_exhausted:
            return Result(evidence, Verdict.PROVED, self._why_exhaustive)
        if self._up_to is not None and self._trial.is_complete and trials.instances:
            return judge({ID: evidence})[ID]
        return None
