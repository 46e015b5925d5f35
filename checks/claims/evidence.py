"""The evidence about one statement. Whatever proposes a proof or a point, it is checked here."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pacproof.checks.claims import conditions
from pacproof.checks.claims.bounded_checks import Check, Outcome, run_trials
from pacproof.checks.claims.ranges import Opened, SmallPoints, exhaustive_size
from pacproof.checks.claims.records import Attempt, Entry, Evidence, Reference, Step, Trials
from pacproof.checks.claims.statements import typeset
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.instances import leading_names, survey
from pacproof.checks.evaluation.probes import Probes
from pacproof.checks.evaluation.scopes import Scope

VACUOUS = "the hypotheses cannot all hold"

_NO_VARIABLES = "it has no variables, and was decided by exact or certified evaluation"
_FINITE_RANGE = (
    "the kernel derived that the hypotheses leave a finite range, "
    "and exact or certified evaluation decided every point of it"
)

# Says where the statement with this id and digest is declared.
Locate = Callable[[str, str], Reference]


class Derived(NamedTuple):
    theorem: Theorem
    sorts: Mapping[Sort, Sort]


def _nowhere(id: str, digest: str) -> Reference:
    return Reference(id, digest, "", "")


def account_of(theorem: Theorem, locate: Locate = _nowhere) -> Attempt:
    """What a theorem borrowed, and how many obligations went into it."""
    return Attempt(
        uses=tuple(locate(*debt) for debt in sorted(rules.derivation(theorem).borrowed)),
        obligations=sum(rules.derivation(each).rule == "solve" for each in rules.history(theorem)),
    )


class GatheredEvidence:
    """A purpose is "proof", "refutation", "example", "definedness" or "domains"."""

    def __init__(self, entry: Entry, statement: Term, locate: Locate = _nowhere) -> None:
        is_its_own = entry.role == "lemma" and entry.digest == statement.key
        formula = entry.statement if is_its_own else typeset(statement)
        self.entry = replace(entry, statement=formula, digest=statement.key)
        self.statement = statement
        # This can only take a verdict away, so it needs no evidence.
        self.is_vacuous = False
        self._locate = locate
        self._theorems: dict[str, Derived] = {}
        self._attempts: dict[str, Attempt] = {}
        self._scoped = self._outcome = Outcome()
        self._has_only_checks = False

    @property
    def theorems(self) -> Mapping[str, Derived]:
        return self._theorems

    def admit(
        self,
        purpose: str,
        derived: Derived,
        steps: tuple[Step, ...] = (),
        *,
        method: str | None = None,
        pasted: str | None = None,
    ) -> None:
        goal = conditions.goal_for(purpose, self.statement, derived.sorts)
        rules.require_proof_of(goal, derived.theorem)
        self._theorems[purpose] = derived
        self._attempts[purpose] = replace(
            account_of(derived.theorem, self._locate), steps=steps, method=method, pasted=pasted
        )

    def reject(self, purpose: str, failure: str, steps: tuple[Step, ...] = ()) -> None:
        self._attempts[purpose] = Attempt(failure, steps=steps)

    def evaluate(
        self,
        scopes: Sequence[Scope],
        checks: Sequence[Check],
        *,
        measure: bool = False,
        may_be_empty: bool = False,
    ) -> None:
        self._scoped = self._outcome = run_trials(
            self.statement,
            scopes,
            checks,
            measure=measure,
            may_be_empty=may_be_empty,
            is_defined="definedness" in self._theorems,
        )
        self._has_only_checks = bool(checks) and not scopes

    def exhaust(self, tick: Callable[[], None]) -> None:
        """Evaluate every point, if the hypotheses leave only a finite range of integers."""
        if (size := exhaustive_size(self.statement)) is None:
            return
        scope = SmallPoints(Opened.of(self.statement).kinds, size, tick)
        found = survey(self.statement, scope)
        if found.witness is not None:
            self._outcome = Outcome([found])
        elif found.undecided is None:
            # A part that was not evaluated may be undefined, though another part settles the whole.
            needed = definedness(self.statement)
            names = leading_names(needed)
            domains = survey(needed, Scope({k: v for k, v in scope.choices.items() if k in names}))
            if domains.witness is None and domains.undecided is None:
                why = _FINITE_RANGE if scope.choices else _NO_VARIABLES
                self._outcome, self.is_vacuous = (
                    Outcome([found], exhaustive=why),
                    not found.instances,
                )

    def take_in(self, probes: Probes) -> None:
        self._outcome = self._scoped.with_search(probes.survey_of(self.statement))

    @property
    def witness_values(self) -> Mapping[str, Any]:
        return self._outcome.surveys[-1].values

    @property
    def is_exhausted(self) -> bool:
        return self._outcome.exhaustive is not None

    @property
    def is_undefined(self) -> bool:
        return self.has_witness and (trials := self.trials) is not None and trials.is_undefined

    @property
    def unreached(self) -> list[Term]:
        """The hypotheses of each conclusion at which no instance was counted."""
        counted, needed = self._outcome.counted, conditions.hypotheses(self.statement)
        return [formula for path, formula in needed if path not in counted]

    @property
    def trials(self) -> Trials | None:
        return self._outcome.trials

    @property
    def has_faulty_checks(self) -> bool:
        return self._outcome.fault is not None and not self.is_vacuous

    @property
    def has_witness(self) -> bool:
        return self._outcome.has_witness

    @property
    def has_example(self) -> bool:
        """Whether the hypotheses of each conclusion were shown to hold somewhere."""
        needed = dict(conditions.hypotheses(self.statement)).keys()
        return "example" in self._theorems or needed <= self._outcome.reached

    @property
    def is_defined(self) -> bool:
        return "definedness" in self._theorems or definedness(self.statement) is TRUE

    def evidence(self) -> Evidence:
        is_claim = self.entry.role == "claim"
        sides = [
            each
            for each in ("example", "definedness", "domains")
            if is_claim and each in self._theorems
        ]
        return Evidence(
            self.entry,
            proof=None if self._is_proved_in_vain else self._attempts.get("proof"),
            refutation=self._attempts.get("refutation"),
            side_proofs=tuple(self._attempts[each] for each in sides),
            trials=self.trials,
            doubt=self._doubt() if is_claim else None,
            caveat=self._presumption() if is_claim else self._caveat(),
            crash=self._outcome.fault if self.has_faulty_checks else None,
        )

    @property
    def _is_proved_in_vain(self) -> bool:
        """A proof that the prover found, of what it did not show to be defined, is left out."""
        is_found = "proof" in self._theorems and self._attempts["proof"].method is not None
        return is_found and not self.is_defined and not self.has_witness

    def _doubt(self) -> str | None:
        if self.has_witness or "refutation" in self._theorems:
            return None
        if self.is_vacuous:
            return VACUOUS
        if not self.has_example:
            lack = "the hypotheses were not shown to hold on an instance (see @claim.example)"
            return self._explained("example", lack)
        is_proved = "proof" in self._theorems and not self._is_proved_in_vain
        if is_proved and not self.is_defined:
            lack = "the statement was not shown to be defined (see @claim.well_defined)"
            return self._explained("definedness", lack)
        if self._has_only_checks and not self._attempts.keys() & {"proof", "refutation"}:
            return "it has no proof, and no scope evaluates the statement itself; add .over(...)"
        trials = self.trials
        if not is_proved and trials and trials.instances and (unreached := self.unreached):
            return f"no instance reaches the conclusion that assumes {unreached[0]}"
        return None

    def has_failed(self, purpose: str) -> bool:
        return purpose in self._attempts and purpose not in self._theorems

    def _explained(self, purpose: str, lack: str) -> str:
        return f"{lack}: {self._attempts[purpose].failure}" if purpose in self._attempts else lack

    def _presumption(self) -> str | None:
        if "example" in self._theorems or not any(
            s.presumes_normals for s in self._outcome.surveys
        ):
            return None
        return "its hypotheses can hold if normal variables exist, which is cited and not proved"

    def _caveat(self) -> str | None:
        """A lemma may speak of a symbol beyond its domain, to spare side conditions."""
        if "definedness" not in self._attempts or self.is_defined:
            return None
        needed = definedness(self.statement)
        return f"it may use a value beyond a symbol's domain, since this was not shown: {needed}"
