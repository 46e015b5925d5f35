"""The papers' mistakes and slips, as plain data and for a terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from pacproof.checks.claims.records import Erratum, Result, Verdict
from pacproof.checks.runner.order import natural, paper_of
from pacproof.checks.runner.run import Run
from pacproof.checks.views.claim_json import SCHEMA
from pacproof.checks.views.console import Console, counted
from pacproof.checks.views.verdicts import assignment


@dataclass(frozen=True)
class Finding:
    paper: str
    erratum: Erratum
    # The claim that carries the erratum. For a mistake, it states what is printed.
    claim: Result | None
    repaired: Result | None

    @property
    def confirmed(self) -> bool:
        """Whether this run refuted what is printed."""
        return self.claim is not None and self.claim.verdict is Verdict.REFUTED

    @property
    def witness(self) -> dict[str, str] | None:
        trials = self.claim.evidence.trials if self.claim and self.confirmed else None
        return trials.witness if trials else None

    @property
    def survives(self) -> bool | None:
        """Whether the repaired result stands. None when the verdicts do not say."""
        if self.repaired is None:
            return None
        return _SURVIVES.get(self.repaired.verdict)

    @property
    def outcome(self) -> str:
        """Whether the result survives, as a sentence."""
        if self.repaired is None:
            if self.erratum.repaired_by:
                return f"The repaired result, {self.erratum.repaired_by}, was not checked."
            return "No repaired result is claimed." if self.erratum.kind == "mistake" else ""
        name, assumes = self.repaired.entry.id, ", ".join(self.repaired.assumes)
        return {
            Verdict.PROVED: f"The result survives: {name} is proved.",
            Verdict.CONDITIONAL: f"The result survives: {name} is proved from {assumes}.",
            Verdict.CITED: f"The repaired result, {name}, is cited and not proved here.",
            Verdict.BOUNDED: f"The repaired result, {name}, is checked within a scope only.",
            Verdict.REFUTED: f"The result does not survive: {name} is refuted.",
        }.get(self.repaired.verdict, f"Not settled: {name} is {self.repaired.verdict}.")


_SURVIVES = {Verdict.PROVED: True, Verdict.CONDITIONAL: True, Verdict.REFUTED: False}


def findings(run: Run) -> list[Finding]:
    """By paper; in each the mistakes, then the slips."""
    found = list(_collect(run))
    papers = list(dict.fromkeys(finding.paper for finding in found))

    def order(finding: Finding) -> tuple[object, ...]:
        return papers.index(finding.paper), finding.erratum.kind, natural(finding.erratum.place)

    return sorted(found, key=order)


def _collect(run: Run) -> Iterator[Finding]:
    # An erratum that two claims share is listed once, with the one that refutes it.
    carriers: dict[Erratum, Result] = {}
    for claim in run.claims:
        for erratum in claim.entry.errata:
            if erratum not in carriers or claim.entry.expected is Verdict.REFUTED:
                carriers[erratum] = claim
    for erratum, claim in carriers.items():
        repaired = run.results.get(erratum.repaired_by or "")
        if erratum.repaired_by is None and claim.entry.expected is not Verdict.REFUTED:
            repaired = claim
        yield Finding(paper_of(claim.entry), erratum, claim, repaired)
    for erratum, paper in {slip.erratum: slip.paper for slip in run.slips}.items():
        if erratum not in carriers:
            yield Finding(paper, erratum, None, run.results.get(erratum.repaired_by or ""))


def errata_json(found: Sequence[Finding]) -> dict[str, object]:
    return {"schema": SCHEMA, "errata": [_finding_json(finding) for finding in found]}


def _finding_json(finding: Finding) -> dict[str, object]:
    erratum, claim, repaired = finding.erratum, finding.claim, finding.repaired
    return {
        "paper": finding.paper,
        "kind": erratum.kind,
        "place": erratum.place,
        "printed": erratum.printed,
        "claim": claim.entry.id if claim else None,
        "verdict": claim.verdict.value if claim else None,
        "witness": finding.witness,
        "repair": erratum.repair,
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
        "which is the one that was checked. `pacproof show ID` gives the evidence for a claim."
    )
    for paper, group in groupby(found, key=lambda finding: finding.paper):
        listed = list(group)
        mistakes = sum(finding.erratum.kind == "mistake" for finding in listed)
        slips = counted(len(listed) - mistakes, "slip")
        console.heading(paper)
        console.paragraph(f"{counted(mistakes, 'mistake')}, {slips}")
        for number, finding in enumerate(listed, 1):
            console.heading(f"{number}. {finding.erratum.place} ({finding.erratum.kind})")
            for label, text in _fields(finding):
                if text:
                    console.field(label, text, indent=3, label_width=10)


def _fields(finding: Finding) -> Iterator[tuple[str, str | None]]:
    claim = finding.claim
    yield "printed", finding.erratum.printed
    if claim and finding.confirmed:
        trials, refutation = claim.evidence.trials, claim.evidence.refutation
        derived = refutation is not None and refutation.failure is None
        how = "a proof of its negation" if derived else "exact evaluation at the witness"
        yield "refuted", f"by {how} ({claim.entry.id})"
        yield "witness", assignment(finding.witness or {})
        yield "there", trials.violation if trials else None
    elif claim and claim.entry.expected is Verdict.REFUTED:
        yield "caution", f"not confirmed in this run: {claim.entry.id} is {claim.verdict}"
    yield "repair", finding.erratum.repair
    yield "outcome", finding.outcome
