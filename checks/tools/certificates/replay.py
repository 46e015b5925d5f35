"""Runs one unit's recorded steps through the kernel again."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, get_args

from pacproof.checks.claims import conditions
from pacproof.checks.claims.evidence import account_of
from pacproof.checks.claims.records import Entry, Evidence, Role, Trials, Verdict
from pacproof.checks.claims.statements import require_statement, typeset
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem, Unsettled
from pacproof.checks.core.logic.definedness import definedness, taken_at_their_word
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.core.solvers import smtlib
from pacproof.checks.tools.certificates.manifest import (
    MANIFEST,
    PURPOSES,
    Invalid,
    obligations_of,
    read_text,
)
from pacproof.checks.tools.certificates.objects import Reader
from pacproof.checks.tools.certificates.spelling import Spelling, could_be_printed_as, spell


class Unconfirmed(Exception):
    """The solver left an obligation undecided. The message starts with the file."""


class Replayed(NamedTuple):
    evidence: Evidence
    spelling: Spelling
    # Whether it has a value everywhere. A lemma, or an earlier format, need not show that.
    is_defined: bool


@dataclass
class Replay:
    folder: Path
    reader: Reader
    version: int
    unit: dict[str, Any]
    # Told of each obligation as it is put to the solver, and of None once it is confirmed.
    announce: Callable[[str | None], None]
    _files: list[str] = field(default_factory=list)

    def run(self) -> Replayed:
        """Raises `Invalid` or `Unconfirmed`."""
        try:
            return self._run()
        except (Invalid, Unconfirmed):
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, Rejected) else f"it is malformed ({error!r})"
            raise Invalid(f"{MANIFEST}: {self.unit['id']}: {cause}") from None

    def _run(self) -> Replayed:
        unit, self._files = self.unit, obligations_of(self.unit)
        role, statement = unit["role"], self.reader.get(Term, unit["term"])
        require_statement(unit["id"], statement)
        shown, recorded = typeset(statement), Verdict(unit["verdict"])
        if "statement" in unit and not (
            self.version == 1 and could_be_printed_as(statement, unit["statement"])
        ):
            raise Rejected(f"its statement is not that of its term, `{shown.text}`")
        if role not in get_args(Role) or unit["proofs"].keys() - PURPOSES:
            raise Rejected("it has an unknown role or kind of proof")
        theorems = {
            purpose: self._derived(purpose, statement)
            for purpose in PURPOSES
            if purpose in unit["proofs"]
        }
        attempts = {purpose: account_of(theorem) for purpose, theorem in theorems.items()}
        proof, refutation = attempts.pop("proof", None), attempts.pop("refutation", None)
        is_defined = _is_defined(statement, theorems)
        is_excused = self.version < 3 and ("definedness" in theorems or _looks_total(statement))
        is_doubtful = role == "claim" and proof is not None and not (is_defined or is_excused)
        # Bounded checks are not replayed, so what they found is taken from the record.
        rests_on_trials = role != "lemma" and recorded not in (Verdict.UNKNOWN, Verdict.ERROR)
        is_undefined = recorded is Verdict.UNDEFINED
        # Earlier formats record an undefined statement as refuted, though it may have a proof.
        if recorded is Verdict.REFUTED and refutation is None and self.version < 3:
            proof = None
        has_witness = is_undefined or (recorded is Verdict.REFUTED and refutation is None)
        exhaustive = "as recorded" if unit.get("evaluated") is True else None
        trials = Trials(
            "", 1, {} if has_witness else None, is_undefined=is_undefined, exhaustive=exhaustive
        )
        evidence = Evidence(
            Entry(
                unit["id"],
                role,
                shown,
                statement.key,
                "",
                MANIFEST,
                0,
                citation="as recorded" if recorded is Verdict.CITED else None,
            ),
            proof=proof,
            refutation=refutation,
            side_proofs=tuple(attempts.values()),
            trials=trials if rests_on_trials else None,
            doubt="it is not shown to be defined" if is_doubtful else None,
        )
        return Replayed(evidence, spell(statement), is_defined)

    def _derived(self, purpose: str, statement: Term) -> Theorem:
        record = self.unit["proofs"][purpose]
        theorems: list[Theorem] = []

        def decoded(value: Any) -> Any:
            if isinstance(value, dict):
                return (
                    theorems[value["step"]] if "step" in value else self.reader.any(value["object"])
                )
            return tuple(map(decoded, value)) if isinstance(value, list) else value

        for step in record["steps"]:
            inputs = decoded(step["inputs"])
            if step["rule"] == "solve":
                theorems.append(self._solve(step["file"], *inputs))
            else:
                theorems.append(rules.RULES[step["rule"]](*inputs))
        sorts = dict(decoded(record["sorts"]))
        # Earlier formats asked for other conditions of definedness. `_is_defined` compares them.
        if purpose != "definedness" or self.version >= 3:
            rules.require_proof_of(conditions.goal_for(purpose, statement, sorts), theorems[-1])
        return theorems[-1]

    def _solve(self, name: str, goal: Term, premises: tuple[Theorem, ...]) -> Theorem:
        if name != (expected := self._files.pop(0)):
            raise Rejected(f"a step names the file {name!r} in the place of {expected}")
        script = smtlib.obligation(goal, [rules.derivation(each).statement for each in premises])
        if read_text(self.folder, name) != script:
            raise Invalid(f"{name}: it is not the obligation that its step in {MANIFEST} needs")
        self.announce(name)
        try:
            theorem = rules.solve(goal, premises)
        except Unsettled:
            raise Unconfirmed(f"{name}: the solver answered unknown") from None
        except Rejected:
            raise Invalid(f"{name}: the solver found it satisfiable") from None
        self.announce(None)
        return theorem


def _is_defined(statement: Term, theorems: dict[str, Theorem]) -> bool:
    if taken_at_their_word(statement) and "domains" not in theorems:
        return False
    needed, shown = definedness(statement), theorems.get("definedness")
    if needed is TRUE or shown is None:
        return needed is TRUE
    with suppress(Rejected):
        if not shown.statement.same(needed):
            shown = rules.solve(needed, (shown,))
        rules.require_proof_of(needed, shown)
        return True
    return False


def _looks_total(statement: Term) -> bool:
    """Earlier formats did not look for a division or a primitive inside a definition."""

    def is_partial(part: Term) -> bool:
        has_domain = part.op == "call" and part.data.domain is not None
        return has_domain or (part.op == "div" and part.args[1].op != "number")

    return not any(map(is_partial, subterms(statement)))
