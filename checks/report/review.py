"""The findings that a report opens with, as plain data. All of them follow from the verdicts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pacproof.checks.claims.records import Erratum, Result, Table, Verdict
from pacproof.checks.runner.discovery import claims_of
from pacproof.checks.runner.run import Run
from pacproof.checks.views.console import counted
from pacproof.checks.views.errata import GRADES, ON_PAPER, Finding, findings
from pacproof.checks.views.legend import COVERS, MEANINGS, coverage, tally
from pacproof.checks.views.summary import failures, troubles
from pacproof.checks.views.tables import settle
from pacproof.checks.views.text import equations, valued_sides, with_decimals

# A claim of one of these kinds was open in its paper.
_QUESTIONS = ("conjecture", "question")
_UNSETTLED = (Verdict.UNKNOWN, Verdict.ERROR)
_ON_TRUST = (Verdict.CITED, Verdict.CONDITIONAL, Verdict.BOUNDED)
# With more proved claims than this, the findings count them and the list of claims names them.
_FEW = 8


@dataclass(frozen=True)
class Item:
    """One finding: where it is, the claim that is its evidence, and labelled lines of text."""

    place: str
    result: Result | None
    lines: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    # How much there is, in a few words.
    count: str
    # Stands in for the items when there are none.
    otherwise: str
    items: tuple[Item, ...]
    # Lesser items, which the page folds away.
    minor_title: str = ""
    minor: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Review:
    papers: tuple[str, ...]
    summary: str
    sections: tuple[Section, ...]


def review(run: Run) -> Review:
    errata = findings(run)
    listed = run.claims or run.lemmas
    papers = dict.fromkeys(r.entry.paper for r in run.claims if r.entry.kind != "module")
    sections = [_false(run, errata), _repaired(errata), _settled(run), _on_trust(run)]
    attention = _attention(run)
    unexpected = counted(len(run.unexpected), "unexpected verdict")
    return Review(
        papers=tuple(filter(None, papers)),
        summary=f"{counted(len(listed), 'claim' if run.claims else 'statement')}: {tally(listed)}. "
        + (f"{unexpected}." if run.unexpected else "Every verdict is as expected."),
        sections=(attention, *sections) if attention.items else tuple(sections),
    )


def _item(place: str, result: Result | None, *lines: tuple[str, str | None]) -> Item:
    return Item(place, result, tuple((label, text) for label, text in lines if text))


def _about(result: Result, *lines: tuple[str, str | None], label: str = "Says") -> Item:
    """A title is only prose, so a claim without a place in a paper also shows its statement."""
    entry = result.entry
    title = entry.title
    statement = "" if entry.paper and title else entry.statement.text
    return _item(
        entry.source,
        result,
        (label, title),
        ("Statement", statement),
        ("Covers", coverage(result)),
        *lines,
    )


def _remarks(result: Result) -> tuple[str, str]:
    return "Remarks", " ".join(result.entry.remarks)


def _attention(run: Run) -> Section:
    false = {result.entry.id for result in run.claims if result.verdict is Verdict.REFUTED}
    items = tuple(
        _about(
            result,
            ("Expected", None if result.verdict in _UNSETTLED else result.entry.expected),
            ("Reason", result.reason),
            *(("Failure", failure) for failure in failures(result)),
        )
        for result in troubles(run)
        if result.entry.id not in false
    )
    return Section("attention", "What needs attention", counted(len(items), "statement"), "", items)


def _false(run: Run, errata: Sequence[Finding]) -> Section:
    mistakes = {
        finding.claim.entry.id: finding.erratum
        for finding in errata
        if finding.claim and finding.erratum.kind == "mistake"
    }
    items = []
    for result in run.claims:
        if result.verdict is not Verdict.REFUTED:
            continue
        if mistake := mistakes.get(result.entry.id):
            place = _in_paper(result.entry.paper, mistake.place)
            lines = ("Printed", mistake.printed), ("Grade", _grade(mistake)), *_disproof(result)
            items.append(_item(place, result, *lines))
        else:
            items.append(_about(result, *_disproof(result)))
    count = counted(len(items), "statement")
    return Section("false", "What is false", count, "No claim was refuted.", tuple(items))


def _grade(erratum: Erratum) -> str | None:
    return _sentence(GRADES[erratum.grade]) if erratum.grade else None


def _disproof(result: Result) -> Iterator[tuple[str, str | None]]:
    trials, refutation = result.evidence.trials, result.evidence.refutation
    if refutation and refutation.failure is None:
        yield "Refuted", "The kernel derived its negation."
    if trials and trials.witness is not None:
        yield "Witness", "; ".join(equations(trials.witness))
        yield "There", "; ".join([*valued_sides(trials), with_decimals(trials.violation or "")])
    elif result.entry.kind not in _QUESTIONS:
        yield _remarks(result)
    if not result.as_expected:
        yield "Expected", result.entry.expected


def _in_paper(paper: str, place: str) -> str:
    authors = paper.partition(": ")[0]
    return f"{authors}, {place}" if authors else place


def _repaired(errata: Sequence[Finding]) -> Section:
    def item(finding: Finding) -> Item:
        erratum, claim = finding.erratum, finding.claim
        is_mistake = erratum.kind == "mistake"
        # What a confirmed mistake printed stands under "What is false".
        printed = None if is_mistake and finding.confirmed else erratum.printed
        caution = None
        if not erratum.machine_checked:
            caution = _sentence(ON_PAPER)
        elif is_mistake and not finding.confirmed:
            caution = "This run did not confirm the mistake"
            caution += f": {claim.entry.id} is {claim.verdict}." if claim else "."
        return _item(
            _in_paper(claim.entry.paper if claim else finding.paper, erratum.place),
            finding.repaired,
            ("Printed", printed),
            ("Grade", _grade(erratum)),
            ("Caution", caution),
            ("Repair", erratum.repair),
            ("Outcome", finding.outcome),
        )

    mistakes = tuple(item(finding) for finding in errata if finding.erratum.kind == "mistake")
    slips = tuple(item(finding) for finding in errata if finding.erratum.kind == "slip")
    labels = Counter(finding.label for finding in sorted(errata, key=lambda f: f.erratum.kind))
    return Section(
        "repaired",
        "What was repaired",
        ", ".join(counted(count, label) for label, count in labels.items()) or "nothing",
        "These claims record no mistake.",
        mistakes,
        f"{counted(len(slips), 'slip')}, each with one obvious reading",
        slips,
    )


def _settled(run: Run) -> Section:
    # A claim that fills a cell, and has no other place in the paper, answers the table's question.
    fills = {(id, table.source) for table in run.tables for id in claims_of(table) if table.source}
    answers = [
        result
        for result in run.claims
        if result.verdict in (Verdict.PROVED, Verdict.REFUTED)
        and (result.entry.kind in _QUESTIONS or (result.entry.id, result.entry.source) in fills)
    ]
    items = [_about(r, ("Answer", _sentence(MEANINGS[r.verdict])), _remarks(r)) for r in answers]
    items += [_table_item(table, run) for table in run.tables]
    proved = [result for result in run.claims if result.verdict is Verdict.PROVED]
    if len(proved) > _FEW:
        said = f"The kernel derived {counted(len(proved), 'claim')} for all sizes."
        items.append(_item("Proved in full", None, ("Claims", said), *_beneath(proved)))
    else:
        items += [_about(result) for result in proved if result not in answers]
    count = f"{len(proved):,} proved"
    count += f", {counted(len(answers), 'open question')} answered" if answers else ""
    return Section("settled", "What was settled", count, "No claim was proved.", tuple(items))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _beneath(proved: Sequence[Result]) -> Iterator[tuple[str, str]]:
    axioms = {axiom for result in proved for axiom in result.foundations}
    also = f"and {counted(len(axioms), 'axiom')} of the foundations" if axioms else "alone"
    yield "From", f"Their definitions {also}."
    for label, words in COVERS.items():
        if ids := [result.entry.id for result in proved if result.distributions == label]:
            yield label.capitalize(), f"For {words}: {', '.join(ids)}."


def _table_item(table: Table, run: Run) -> Item:
    verdicts = [cell.verdict for row in settle(table, run.results).values() for cell in row]
    counts = ", ".join(f"{verdicts.count(each)} {each}" for each in Verdict if each in verdicts)
    cells = f"{counts}, of {len(verdicts)}."
    return _item(table.source or table.id, None, ("Table", table.title), ("Cells", cells))


def _on_trust(run: Run) -> Section:
    ids = [result.entry.id for result in run.claims]
    ids += [id for result in run.claims for id in result.assumes]
    found = [run.results[id] for id in dict.fromkeys(ids) if id in run.results]
    found = [result for result in found if result.verdict in _ON_TRUST]

    def item(result: Result) -> Item:
        trials = result.evidence.trials
        is_bounded = result.verdict is Verdict.BOUNDED
        return _about(
            result,
            ("Cited from", result.entry.citation),
            ("Assumes", ", ".join(id for id in result.assumes if id != result.entry.id)),
            ("Only for", trials.scope if trials and is_bounded else None),
            ("Missing", result.entry.missing),
        )

    found.sort(key=lambda result: _ON_TRUST.index(result.verdict))
    return Section(
        "cited",
        "What is only cited or bounded",
        tally(found) or "nothing",
        "No verdict rests on a citation or on a bounded check.",
        tuple(map(item, found)),
    )
