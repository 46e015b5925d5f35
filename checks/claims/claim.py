"""A claim: its source, its statement, and the proofs and checks that bear on it."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self, TypeVar

from pacproof.checks.claims.bounded_checks import Check
from pacproof.checks.claims.records import FAILING, Entry, Erratum, Formula, ProofStep, Verdict
from pacproof.checks.claims.units import Script, Unit
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.scopes import Choices, Scope
from pacproof.checks.language.prose import has_marks, without_marks

if TYPE_CHECKING:
    from pacproof.checks.claims.steps import Surroundings
    from pacproof.checks.language.reader import Setting, Statement

AnyScript = TypeVar("AnyScript", bound=Script)
AnyCheck = TypeVar("AnyCheck", bound=Callable[..., bool | None])

UNSTATED = "it is not stated yet: give the claim a statement"
UNCONFIRMED = "its draft is not confirmed yet: compare it with the paper, then remove draft=True"
UNREAD = "some of its text was not read: reword each marked phrase, in its statement or its setting"
CHANGED = "the paper has changed here: compare it again, then take it out of `changed` in paper.py"


_PART = re.compile(r"[\s,]*(\((?:[a-z]|[ivx]+|\d+)\)|(?:part|item) \S+|\w+ (?:half|part))", re.I)


class Place(NamedTuple):
    paper: str
    source: str
    position: int = 0
    version: str = ""
    results: int = 0
    result: str = ""
    part: str = ""
    parts: int = 0
    has_changed: bool = False


@dataclass(frozen=True)
class Paper:
    """`outline` holds the first words of each place, in the order that claims are listed in.

    `version` says which text was reviewed, and `results` how many results it has. If some places
    of the outline are not results, `results` lists those that are. `parts` says how many parts a
    result has, if claims state them one by one. Nothing is checked about a place
    in `changed`, whose text is no longer the one that was reviewed.
    """

    authors: str
    title: str = ""
    outline: Sequence[str] = ()
    version: str = ""
    results: int | Sequence[str] = 0
    parts: Mapping[str, int] = field(default_factory=dict, hash=False)
    changed: Sequence[str] = ()

    def at(self, place: str) -> Place:
        heading = f"{self.authors}: {self.title}" if self.title else self.authors
        found = [at for at, start in enumerate(self.outline) if place.startswith(start)]
        # Lemma 10 also starts with "Lemma 1".
        exact = [at for at in found if self.outline[at] == place.partition(",")[0]]
        position = next(iter(exact or found), len(self.outline))
        source = f"{self.authors}, {place}"
        count, result = self._result_at(place)
        part = _PART.match(place.removeprefix(result))
        of_result = result, part[1] if part else "", self.parts.get(result, 0)
        has_changed = any(f"{place},".startswith((f"{each},", f"{each} ")) for each in self.changed)
        return Place(heading, source, position, self.version, count, *of_result, has_changed)

    def _result_at(self, place: str) -> tuple[int, str]:
        """How many results there are, and the one that the place lies in."""
        if isinstance(self.results, int):
            count, names = self.results, self.outline or [place.partition(",")[0]]
        elif isinstance(self.results, str):
            raise InputError(f"results is {self.results!r}; give a number, or a list of places")
        else:
            count, names = len(self.results), self.results
        found = (name for name in names if f"{place},".startswith((f"{name},", f"{name} ")))
        return count, max(found, key=len, default="")


class AtSorts(NamedTuple):
    """A proof about one choice of the statement's sort variables."""

    script: Script
    sorts: Mapping[Sort, Sort]


class Claim(Unit):
    """`expect` only decides the exit status: the verdict is computed from the evidence.

    `cited` names the literature that proves a claim which has no proof here, and `missing` says
    what such a proof still needs. The title defaults to the module's docstring. `text` is the
    paper's own wording, in LaTeX. With no statement, or with a `draft` of one, nothing is checked.
    """

    role = "claim"

    def __init__(
        self,
        id: str,
        *,
        statement: Term | str | None = None,
        setting: Setting | None = None,
        source: Place | str = "",
        expect: Verdict | str = Verdict.PROVED,
        kind: str = "claim",
        title: str = "",
        cited: str | None = None,
        missing: str | None = None,
        remarks: Sequence[str] | str = (),
        errata: Sequence[Erratum] = (),
        text: str = "",
        draft: bool = False,
    ) -> None:
        if expect not in list(Verdict) or expect in (Verdict.UNKNOWN, Verdict.ERROR):
            raise InputError(
                f"{id} expects {expect!r}; choose proved, conditional, bounded, refuted, undefined "
                "or cited"
            )
        self.read: Statement | None = None
        self._typed, self._setting = statement if isinstance(statement, str) else "", setting
        if has_marks(self._typed) or (self._typed and getattr(setting, "is_unfinished", False)):
            statement = None
        elif isinstance(statement, str):
            # Imported here, since most claims are written as terms.
            from pacproof.checks.language.reader import read

            self.read = read(statement, setting=setting, option="formula's {}=")
            statement = self.read.term
        elif setting is not None and statement is not None:
            raise InputError(f"{id} has a setting, which serves only a statement that is text")
        super().__init__(id, TRUE if statement is None else statement, title)
        self.text = str(text).strip()
        self.place = source if isinstance(source, Place) else Place("", str(source))
        self.is_stated = statement is not None
        self.pending = UNCONFIRMED if draft else None
        if not self.is_stated:
            self.pending = UNREAD if self._typed else UNSTATED
        if self.place.has_changed:
            self.pending = CHANGED
        # The links of the steps of the paper's proof, and what makes this claim one of those.
        self.steps: list[Claim] = []
        self.proof_step: ProofStep | None = None
        self._step_count = 0
        self.expect = Verdict(expect)
        self.kind = kind
        self.cited = cited
        self.missing = missing
        self.remarks = (remarks,) if isinstance(remarks, str) else tuple(remarks)
        self.errata = tuple(errata)
        self.checks: list[Check] = []
        self.size: int | None = None
        self.disproof: AtSorts | None = None
        self.example_proof: AtSorts | None = None
        self.definedness_proof: Script | None = None

    def proof(self, script: AnyScript) -> AnyScript:
        self._require_first(self.script, "proof")
        self.script = script
        return script

    def refutation(
        self, sorts: Mapping[Sort, Sort] | None = None
    ) -> Callable[[AnyScript], AnyScript]:
        """A proof of the statement's negation, at one choice of its sort variables."""

        def declare(script: AnyScript) -> AnyScript:
            self._require_first(self.disproof, "refutation")
            self.disproof = AtSorts(script, dict(sorts or {}))
            return script

        return declare

    def example(self, sorts: Mapping[Sort, Sort] | None = None) -> Callable[[AnyScript], AnyScript]:
        """A proof that the hypotheses can hold, for when no bounded instance confirms them."""

        def declare(script: AnyScript) -> AnyScript:
            self._require_first(self.example_proof, "example")
            self.example_proof = AtSorts(script, dict(sorts or {}))
            return script

        return declare

    def well_defined(self, script: AnyScript) -> AnyScript:
        """A proof that every divisor, logarithm and root in the statement is in its domain."""
        self._require_first(self.definedness_proof, "well_defined proof")
        self.definedness_proof = script
        return script

    def instances(self, /, **choices: Choices) -> Callable[[AnyCheck], AnyCheck]:
        """A check in Python, run on each combination. It returns None to skip one."""

        def declare(function: AnyCheck) -> AnyCheck:
            self.checks.append(Check(function, Scope(choices)))
            return function

        return declare

    @property
    def unsorted(self) -> set[str]:
        """The names whose text does not say that they are real, or whole."""
        return self.read.unsorted if self.read else set()

    @cached_property
    def _surroundings(self) -> Surroundings:
        from pacproof.checks.claims.steps import Surroundings

        if self.is_stated and self.read is None:
            raise InputError(
                f"a step uses the names of its claim; give {self.id} a text as statement"
            )
        return Surroundings(self._typed, self._setting, self.read)

    def introduce(self, text: str) -> Self:
        """Sentences with which the paper's proof names something, for the steps after them."""
        self._surroundings.introduce(text)
        return self

    def step(
        self,
        text: str,
        *,
        at: str = "",
        given: str = "",
        leans_on: str = "",
        expect: Verdict | str = Verdict.PROVED,
        errata: Sequence[Erratum] = (),
    ) -> Self:
        """A step of the paper's own proof, checked link by link under this claim's hypotheses.

        `given` holds sentences for this step alone. If it fails while `leans_on` names something
        that was not read, that is a question and no finding.
        """
        links = self._surroundings.links(text, given, at)
        self._step_count += 1
        name, leans_on = (
            f"step {self._step_count}",
            leans_on or self._surroundings.unread_about(text),
        )
        for number, link in enumerate(links, 1):
            step = Claim(
                f"{self.id}.step-{self._step_count}" + f"-{number}" * (len(links) > 1),
                statement=link.statement.term if link.statement else None,
                source=self.place._replace(source=f"{self.place.source or self.id}, proof, {name}"),
                expect=expect,
                kind="step",
                title=f"{self.title or self.id}, {name}",
                errata=errata,
                text=without_marks(text),
            )
            step.read, step.proof_step = (
                link.statement,
                ProofStep(self.id, link.at, link.text, leans_on),
            )
            step.pending = self.pending if step.is_stated else UNREAD
            self.steps.append(step)
        return self

    def up_to(self, size: int) -> Self:
        """Evaluate every point up to a size, in place of a search. The prover is still tried."""
        if type(size) is not int or size < 0:
            raise InputError(f"up_to: give a whole number such as 30, not {size!r}")
        from pacproof.checks.claims.ranges import require_few_points  # It loads the search.

        require_few_points(self.statement, size)
        self.size = size
        return self

    @property
    def wants_a_repair(self) -> bool:
        """Whether it is text, and news if it is false. A draft or a step may be a misreading."""
        is_confirmed = self.read is not None and not self.pending and self.proof_step is None
        return is_confirmed and self.expect not in FAILING

    def variant(self, statement: Term) -> Self:
        """Another statement in this one's place, with none of its proofs, scopes and checks."""
        other = copy(self)
        other.statement, other.scopes, other.checks, other.cited = statement, [], [], None
        other.script = other.disproof = other.example_proof = other.definedness_proof = None
        return other

    def entry(self) -> Entry:
        entry = super().entry()
        return replace(
            entry,
            statement=Formula("", "") if not self.is_stated else entry.statement,
            kind=str(self.kind),
            paper=self.place.paper,
            source=self.place.source,
            position=self.place.position,
            expected=self.expect,
            citation=self.cited,
            missing=self.missing,
            remarks=self.remarks,
            errata=self.errata,
            text=self.text,
            pending=self.pending,
            version=self.place.version,
            paper_results=self.place.results,
            paper_result=self.place.result,
            part=self.place.part or (self.id if self.kind == "part" else ""),
            parts=self.place.parts,
            step=self.proof_step,
        )

    def _require_first(self, existing: object, what: str) -> None:
        if existing is not None:
            raise InputError(
                f"{self.id} already has a {what}; to replace it, declare the claim again"
            )
