"""The papers' mistakes and slips, as plain data and for a terminal."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from pacproof.checks.claims.records import FAILING, Erratum, Grade, Result, Trials, Verdict
from pacproof.checks.output.views.claim_json import SCHEMA, undefined_json, witness_json
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.counterexample import (
    Quantity,
    in_a_line,
    quantities,
    violation_in_words,
)
from pacproof.checks.output.views.legend import reach, where_defined
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.text import tabular
from pacproof.checks.runner.order import natural, paper_of
from pacproof.checks.runner.run import Run

GRADES: dict[Grade, str] = {
    "false": "the result is false",
    "hypothesis": "the result lacks a hypothesis",
    "gap": "the proof has a gap",
    "slip": "a slip, with one obvious repair",
}
_TALLIED: dict[Grade, str] = {
    "false": "false",
    "hypothesis": "lacking a hypothesis",
    "gap": "with a gap in the proof",
    "slip": "no more than a slip",
}
ON_PAPER = "not machine-checked: the argument against what is printed is on paper only"


@dataclass(frozen=True)
class Finding:
    paper: str
    erratum: Erratum
    # The claim that carries the erratum. For a mistake, it states what is printed.
    claim: Result | None
    repaired: Result | None
    negation_is_proved: bool = False

    @property
    def is_conjecture(self) -> bool:
        """A conjecture that turns out false is nobody's mistake."""
        is_one = self.claim is not None and self.claim.entry.kind == "conjecture"
        return is_one and self.confirmed and not self.is_undefined

    @property
    def is_undefined(self) -> bool:
        """What is printed lacks a condition, and was not found false."""
        return self.confirmed and self.claim is not None and self.claim.verdict is Verdict.UNDEFINED

    @property
    def label(self) -> str:
        if self.is_undefined:
            return "missing condition"
        if self.is_conjecture:
            return "false conjecture"
        if self.erratum.kind == "slip" and self.erratum.grade not in (None, "slip"):
            return "gap" if self.erratum.grade == "gap" else "grave slip"
        return self.erratum.kind

    @property
    def confirmed(self) -> bool:
        """Whether this run refuted what is printed. No claim states a slip."""
        is_refuted = self.claim is not None and self.claim.verdict in FAILING
        return is_refuted and self.erratum.machine_checked and self.erratum.kind == "mistake"

    @property
    def grade(self) -> str:
        return grade_of(self.erratum, self.claim)

    @property
    def gravity(self) -> int:
        """0 is the gravest. Without a grade, it follows from what is wrong."""
        is_step = self.claim is not None and self.claim.entry.kind == "step"
        ungraded: Grade = "slip" if self.erratum.kind == "slip" else "gap" if is_step else "false"
        return list(GRADES).index(
            grade_shown(self.erratum, self.claim)
            or ("hypothesis" if self.is_undefined else ungraded)
        )

    @property
    def is_doubtful(self) -> bool:
        """Whether it was for this run to bear the erratum out, and it did not."""
        is_due = self.erratum.kind == "mistake" and self.erratum.machine_checked
        is_pending = self.claim is not None and self.claim.entry.pending is not None
        return is_pending or (is_due and not self.confirmed)

    @property
    def caution(self) -> str:
        if self.is_doubtful:
            claim = self.claim
            why = f": {claim.entry.id} is {claim.verdict}" if claim else ""
            return f"not confirmed in this run{why}"
        return "" if self.erratum.machine_checked else ON_PAPER

    @property
    def note(self) -> str:
        """The kernel checks a proof, and not the prose that tells of it."""
        is_told = self.confirmed and self.erratum.counterexample
        which = "the counterexample" if self.witness is None else "the second counterexample"
        return f"{which} is told in our words, which no program checks" if is_told else ""

    @property
    def counterexample(self) -> list[Quantity]:
        """What this run found, or else what the erratum tells of a claim that it refuted."""
        return [] if self.is_doubtful else quantities(self.trials, self.erratum)

    @property
    def told(self) -> list[Quantity]:
        """A declared counterexample, where `counterexample` has another or none."""
        is_shown = not self.is_doubtful and self.witness is None
        return [] if is_shown else quantities(None, self.erratum)

    @property
    def label_of_told(self) -> str:
        return "Proposed counterexample" if self.is_doubtful else "In our words"

    @property
    def trials(self) -> Trials | None:
        return self.claim.evidence.trials if self.claim and self.confirmed else None

    @property
    def witness(self) -> dict[str, str] | None:
        return self.trials.witness if self.trials else None

    @property
    def survives(self) -> bool | None:
        """Whether the repaired result stands. None when the verdicts do not say."""
        if self.repaired is None:
            return None
        return _SURVIVES.get(self.repaired.verdict)

    @property
    def outcome(self) -> str:
        """What becomes of the result, in a sentence or two."""
        if self.repaired is None:
            if self.erratum.repaired_by:
                return f"The repaired result, {self.erratum.repaired_by}, was not checked."
            return "No repaired result is claimed." if self.erratum.kind == "mistake" else ""
        name, assumes = self.repaired.entry.id, ", ".join(self.repaired.assumes)
        proved = f"proved{reach(self.repaired.distributions)}"
        return {
            Verdict.PROVED: f"{self._what_stands}: {name} is {proved}.",
            Verdict.CONDITIONAL: f"{self._what_stands}: {name} is {proved} from {assumes}.",
            Verdict.CITED: f"The repaired result, {name}, is cited and not proved here.",
            Verdict.BOUNDED: f"The repaired result, {name}, is checked within a scope only.",
            Verdict.REFUTED: f"The result does not survive: {name} is refuted.",
        }.get(self.repaired.verdict, f"Not settled: {name} is {self.repaired.verdict}.")

    @property
    def _what_stands(self) -> str:
        """Only a slip, or a false step in its proof, leaves a result as it is printed."""
        is_step = self.claim is not None and self.claim.entry.kind == "step"
        if self.erratum.grade in ("gap", "slip") or (
            self.erratum.grade is None and (self.erratum.kind == "slip" or is_step)
        ):
            return "The result survives"
        if self.is_conjecture:
            return "The conjecture is false. A weaker statement holds"
        fault = "undefined" if self.is_undefined else "false"
        verdict = f"It is {fault} as printed. " if self.confirmed else ""
        return f"{verdict}The repaired statement holds"


_SURVIVES = {Verdict.PROVED: True, Verdict.CONDITIONAL: True, Verdict.REFUTED: False}


def findings(run: Run) -> list[Finding]:
    """By paper; in each the gravest first, and then in the order of the paper's outline."""
    found = list(_collect(run))
    papers = list(dict.fromkeys(finding.paper for finding in found))

    def order(finding: Finding) -> tuple[object, ...]:
        erratum, position = finding.erratum, finding.claim.entry.position if finding.claim else -1
        gravity = finding.gravity, erratum.kind
        return papers.index(finding.paper), gravity, position, natural(erratum.place)

    return sorted(found, key=order)


def grade_shown(erratum: Erratum, carrier: Result | None) -> Grade | None:
    """A statement that is only undefined is never called false."""
    is_undefined = carrier is not None and carrier.verdict is Verdict.UNDEFINED
    return "hypothesis" if is_undefined and erratum.grade == "false" else erratum.grade


def grade_of(erratum: Erratum, carrier: Result | None) -> str:
    """A claim that is not checked yet is called nothing."""
    is_pending = carrier is not None and carrier.entry.pending is not None
    if (grade := grade_shown(erratum, carrier)) is None or is_pending:
        return ""
    is_conjecture = carrier is not None and carrier.entry.kind == "conjecture"
    return GRADES[grade].replace("result", "conjecture" if is_conjecture else "result")


def caution_on(erratum: Erratum, carrier: Result) -> str:
    """Beside one claim. A repaired claim may share the erratum, and says nothing of the mistake."""
    if carrier.entry.pending or carrier.entry.expected in FAILING:
        return Finding("", erratum, carrier, None).caution
    return "" if erratum.machine_checked else ON_PAPER


def by_grade(found: Sequence[Finding]) -> str:
    """Empty if none of them is graded."""
    tally = Counter(grade_shown(each.erratum, each.claim) for each in found if each.grade)
    tally[None] = len(found) - tally.total()
    counts = [f"{tally[grade]} {words}" for grade, words in _TALLIED.items() if tally[grade]]
    if counts and tally[None]:
        counts.append(f"{tally[None]} not graded")
    return ", ".join(counts)


def _collect(run: Run) -> Iterator[Finding]:
    # An erratum that two claims share is listed once, with the one that refutes it.
    carriers: dict[Erratum, Result] = {}
    for claim in run.with_steps:
        for erratum in claim.entry.errata:
            is_borne_out = erratum in carriers and carriers[erratum].verdict in FAILING
            if erratum not in carriers or (claim.entry.expected in FAILING and not is_borne_out):
                carriers[erratum] = claim
    for erratum, claim in carriers.items():
        repaired = run.results.get(erratum.repaired_by or "")
        if erratum.repaired_by is None and claim.entry.expected not in FAILING:
            repaired = claim
        yield Finding(
            paper_of(claim.entry), erratum, claim, repaired, is_disproved(claim, run.results)
        )
    for erratum, paper in {slip.erratum: slip.paper for slip in run.slips}.items():
        if erratum not in carriers:
            yield Finding(paper, erratum, None, run.results.get(erratum.repaired_by or ""))


def is_disproved(claim: Result, results: Mapping[str, Result]) -> bool:
    refutation = claim.evidence.refutation
    if refutation is None or refutation.failure is not None:
        return False
    borrowed = (results.get(use.id) for use in refutation.uses)
    return all(each is not None and each.verdict is Verdict.PROVED for each in borrowed)


def errata_json(found: Sequence[Finding]) -> dict[str, object]:
    return {"schema": SCHEMA, "errata": [_finding_json(finding) for finding in found]}


def _finding_json(finding: Finding) -> dict[str, object]:
    erratum, claim, repaired = finding.erratum, finding.claim, finding.repaired
    return {
        "paper": finding.paper,
        "kind": erratum.kind,
        "grade": erratum.grade,
        "machine_checked": finding.confirmed,
        "place": erratum.place,
        "printed": plain(erratum.printed),
        "why": plain(erratum.why),
        "claim": claim.entry.id if claim else None,
        "verdict": claim.verdict.value if claim else None,
        **undefined_json(claim if finding.is_undefined else None),
        "witness": finding.witness,
        "counterexample": {plain(k): plain(v) for k, v in erratum.counterexample.items()},
        **witness_json(finding.trials),
        "repair": plain(erratum.repair),
        "repaired_by": repaired.entry.id if repaired else erratum.repaired_by,
        "repaired_verdict": repaired.verdict.value if repaired else None,
        "survives": finding.survives,
    }


def print_errata(console: Console, found: Sequence[Finding]) -> None:
    if not found:
        console.paragraph("These claims record no mistake and no slip.")
        return
    console.paragraph("Errata", style="bold")
    console.paragraph(
        "A mistake is a printed statement or step that is false. A slip has one obvious reading, "
        "which is the one that was checked. A grade says how much is wrong, on the reading most "
        "favourable to the author. `pacproof show ID` gives the evidence for a claim."
    )
    for paper, group in groupby(found, key=lambda finding: finding.paper):
        listed = list(group)
        tally = Counter({"mistake": 0})
        tally.update(finding.label for finding in listed)
        console.heading(paper)
        console.paragraph(", ".join(counted(count, label) for label, count in tally.items()))
        if grades := by_grade(listed):
            console.paragraph(f"By grade: {grades}")
        for number, finding in enumerate(listed, 1):
            console.heading(f"{number}. {finding.erratum.place} ({finding.label})")
            _print_finding(console, finding)


def _print_finding(console: Console, finding: Finding) -> None:
    def field(label: str, text: str, *, is_wrapped: bool = True) -> None:
        if text:
            console.field(label, text, indent=3, label_width=10, is_wrapped=is_wrapped)

    field("printed", plain(finding.erratum.printed))
    field("grade", finding.grade)
    field("caution", finding.caution)
    field("why", plain(finding.erratum.why))
    if finding.claim and finding.confirmed:
        how = how_refuted(finding.claim, finding.negation_is_proved)
        field(finding.claim.verdict, f"{how} ({finding.claim.entry.id})")
    field("witness" if finding.witness else "example", in_lines(finding.counterexample))
    field("proposed" if finding.is_doubtful else "example", in_lines(finding.told))
    field("note", finding.note)
    if (trials := finding.trials) and trials.witness is not None:
        field("there", violation_in_words(trials))
        field("replay", trials.replay or "", is_wrapped=False)
    if finding.claim and finding.is_undefined:
        missing = finding.claim.evidence.missing_condition
        field("missing", missing.text if missing else "")
        field("with it", where_defined(finding.claim))
    field("answer" if finding.is_conjecture else "repair", plain(finding.erratum.repair))
    field("outcome", finding.outcome)


def in_lines(counterexample: Sequence[Quantity]) -> str:
    return "\n".join(tabular(in_a_line(each)) for each in counterexample)


def how_refuted(claim: Result, negation_is_proved: bool) -> str:
    if not negation_is_proved:
        return "by exact evaluation at the witness"
    if claim.evidence.trials is None or claim.evidence.trials.witness is None:
        return "by a proof of its negation"
    return (
        "in two independent ways: by exact evaluation at the witness, and by a proof of its "
        "negation, which chooses its own instance"
    )
