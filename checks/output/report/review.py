"""The findings that a report opens with, as plain data. All of them follow from the verdicts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from pacproof.checks.claims.records import FAILING, Formula, Result, Table, Verdict
from pacproof.checks.output.report.papers import ON_TRUST, Reviewed, reviewed
from pacproof.checks.output.report.wording import why_open
from pacproof.checks.output.views.console import counted
from pacproof.checks.output.views.counterexample import Quantity, quantities, violation_in_words
from pacproof.checks.output.views.errata import GRADES, Finding, findings, how_refuted, is_disproved
from pacproof.checks.output.views.legend import COVERS, coverage, meaning_of, tally, where_defined
from pacproof.checks.output.views.summary import troubles
from pacproof.checks.output.views.support import caveat
from pacproof.checks.output.views.tables import settle
from pacproof.checks.runner.coverage import Unselected
from pacproof.checks.runner.discovery import claims_of
from pacproof.checks.runner.run import Run

# A claim of one of these kinds was open in its paper.
_QUESTIONS = ("conjecture", "question")
_UNSETTLED = (Verdict.UNKNOWN, Verdict.ERROR)
# With more proved claims than this, the findings count them and the list of claims names them.
_FEW = 8


class Text(NamedTuple):
    """What is not shown as it is: prose with formulas, or a paper's LaTeX."""

    kind: Literal["prose", "manuscript"]
    text: str


Content: TypeAlias = str | Text | Formula | list[Quantity]
_Line: TypeAlias = tuple[str, Content | None]


@dataclass(frozen=True)
class Item:
    """One finding: where it is, the claim whose verdict it reports, and labelled lines."""

    place: str
    result: Result | None
    lines: tuple[tuple[str, Content], ...]
    # How grave a mistake is.
    grade: str = ""


@dataclass(frozen=True)
class Section:
    key: str
    title: str
    # How much there is, in a few words.
    count: str
    items: tuple[Item, ...]
    # Lesser items, which the page folds away.
    minor_title: str = ""
    minor: tuple[Item, ...] = ()


@dataclass(frozen=True)
class Review:
    papers: tuple[Reviewed, ...]
    summary: str
    sections: tuple[Section, ...]


def review(run: Run, others: Unselected) -> Review:
    errata = findings(run)
    sections = (
        _wrong(run, errata),
        _lacking(run, errata),
        _settled(run),
        _on_trust(run),
        _unconfirmed(errata),
        _open(run),
        _pending(run),
    )
    return Review(
        papers=tuple(reviewed([r for r in run.claims if r.entry.kind != "module"], others)),
        summary=_summary(run),
        sections=tuple(each for each in sections if each.items or each.minor),
    )


def _summary(run: Run) -> str:
    listed = run.claims or run.lemmas
    pending = sum(result.entry.pending is not None for result in listed)
    counts = [tally(result for result in listed if result.entry.pending is None)]
    counts += [f"{pending:,} not checked yet"] * bool(pending)
    text = counted(len(listed), "claim" if run.claims else "statement")
    text += f": {', '.join(filter(None, counts))}."
    claims = sum(result.entry.role == "claim" for result in run.results.values())
    if borrowed := claims - sum(result.entry.kind != "module" for result in run.with_steps):
        text += f" {'They rest' if len(listed) > 1 else 'It rests'} on "
        text += f"{counted(borrowed, 'other claim')}."
    is_checked = any(result.verdict not in _UNSETTLED for result in listed)
    return text if is_checked else f"{text} Nothing is settled yet."


def _item(place: str, result: Result | None, *lines: _Line) -> Item:
    return Item(place, result, tuple((label, content) for label, content in lines if content))


def _text(kind: Literal["prose", "manuscript"], text: str | None) -> Text | None:
    return Text(kind, text) if text else None


def _wordings(result: Result) -> Iterator[_Line]:
    entry = result.entry
    step = entry.step
    yield "In the source", step.at if step else None
    yield "The proof says" if step else "The paper says", _text("manuscript", entry.text)
    if step and step.link != entry.text:
        yield "The link", _text("manuscript", step.link)
    if entry.statement.text:
        label = "Our draft" if entry.pending else "Our statement" if entry.text else "Statement"
        yield label, _text("manuscript", entry.reading) or entry.statement


def _about(result: Result, *lines: _Line) -> Item:
    """A title is only prose, so a claim without a place in a paper also shows its statement."""
    entry = result.entry
    is_titled = entry.paper and entry.title and not entry.text
    is_shown = not is_titled or entry.pending or result.verdict in FAILING
    return _item(
        entry.source,
        result,
        ("Says", None if entry.text else entry.title),
        *(_wordings(result) if is_shown else ()),
        ("Covers", coverage(result)),
        ("Caveat", caveat(result)),
        *lines,
    )


def _remarks(result: Result) -> _Line:
    return "Remarks", " ".join(result.entry.remarks)


def _open(run: Run) -> Section:
    items = tuple(
        _about(result, ("Reason", why_open(result)))
        for result in troubles(run)
        if result.verdict in _UNSETTLED and not (result.entry.pending or result.entry.step)
    )
    return Section("open", "What we could not settle", counted(len(items), "statement"), items)


def _pending(run: Run) -> Section:
    pending = [result for result in run.claims if result.entry.pending is not None]
    items = tuple(_about(result, ("Reason", why_open(result))) for result in pending)
    return Section("pending", "What is not checked yet", counted(len(items), "statement"), items)


def _unconfirmed(errata: Sequence[Finding]) -> Section:
    items = tuple(_erratum(finding) for finding in errata if finding.is_doubtful)
    count = counted(len(items), "objection")
    return Section("unconfirmed", "What was not confirmed", count, items)


def _wrong(run: Run, errata: Sequence[Finding]) -> Section:
    """One entry for each mistake, the gravest first."""
    errata = [finding for finding in errata if not (finding.is_doubtful or finding.is_undefined)]
    slips = [f for f in errata if f.label == "slip"]
    grave = [finding for finding in errata if finding not in slips]
    explained = {f.claim.entry.id for f in grave if f.claim and f.confirmed}
    others = [
        result
        for result in run.with_steps
        if result.verdict is Verdict.REFUTED and result.entry.id not in explained
    ]
    ranked = [(finding.gravity, _erratum(finding)) for finding in grave]
    # A false step leaves a gap in its proof, and may leave the result standing.
    gap = list(GRADES).index("gap")
    ranked += [(gap * (r.entry.kind == "step"), _refuted(r, run)) for r in others]
    labels = Counter(finding.label for finding in sorted(errata, key=lambda f: f.gravity))
    labels.update("false step" if r.entry.kind == "step" else "false statement" for r in others)
    return Section(
        "false",
        "What is wrong",
        ", ".join(counted(count, label) for label, count in labels.items()),
        tuple(item for _, item in sorted(ranked, key=lambda pair: pair[0])),
        f"{counted(len(slips), 'slip')}, each with one obvious reading",
        tuple(replace(_erratum(slip), grade="") for slip in slips),
    )


def _lacking(run: Run, errata: Sequence[Finding]) -> Section:
    """What has no value somewhere. None of it was found false."""
    explained = [finding for finding in errata if finding.is_undefined]
    ids = {finding.claim.entry.id for finding in explained if finding.claim}
    others = [r for r in run.claims if r.verdict is Verdict.UNDEFINED and r.entry.id not in ids]
    items = (*map(_erratum, explained), *(_refuted(result, run) for result in others))
    return Section(
        "undefined", "What lacks a condition", counted(len(items), "missing condition"), items
    )


def _where(result: Result | None) -> str:
    return "Undefined at" if result and result.verdict is Verdict.UNDEFINED else "Counterexample"


def _refuted(result: Result, run: Run) -> Item:
    return _about(
        result,
        (_where(result), quantities(result.evidence.trials)),
        *_disproof(result, is_disproved(result, run.results)),
        _remarks(result),
    )


def _erratum(finding: Finding) -> Item:
    """Only the claim that states what is printed lends the entry its verdict."""
    erratum, claim = finding.erratum, finding.claim
    refuted = claim if finding.confirmed else None
    item = _item(
        _in_paper(finding, erratum.place),
        refuted,
        ("Caution", _sentence(finding.caution)),
        ("Printed", _text("prose", erratum.printed)),
        *(_wordings(refuted) if refuted and refuted.entry.text else ()),
        ("Objection" if finding.is_doubtful else "Why it fails", _text("prose", erratum.why)),
        (_where(refuted), finding.counterexample),
        (finding.label_of_told, finding.told),
        *(_disproof(refuted, finding.negation_is_proved) if refuted else ()),
        ("Note", _sentence(finding.note)),
        ("Repair", _text("prose", erratum.repair)),
        ("Outcome", finding.outcome),
    )
    return item if finding.is_doubtful else replace(item, grade=finding.grade)


def _disproof(result: Result, negation_is_proved: bool) -> Iterator[_Line]:
    trials = result.evidence.trials
    if trials and trials.witness is not None:
        yield "There", _sentence(violation_in_words(trials))
    yield "Missing condition", result.evidence.missing_condition
    yield "With it", _sentence(where_defined(result))
    for number, (comparison, link) in enumerate(result.links, 1):
        yield f"Link {number}, {link.verdict}", comparison
    yield "Checked", f"By machine, {how_refuted(result, negation_is_proved)}."


def _in_paper(finding: Finding, place: str) -> str:
    authors = finding.claim.entry.authors if finding.claim else finding.paper.partition(": ")[0]
    return f"{authors}, {place}" if authors else place


def _settled(run: Run) -> Section:
    # A claim that fills a cell, and has no other place in the paper, answers the table's question.
    fills = {(id, table.source) for table in run.tables for id in claims_of(table) if table.source}
    answers = [
        result
        for result in run.claims
        if result.verdict in (Verdict.PROVED, Verdict.REFUTED)
        and (result.entry.kind in _QUESTIONS or (result.entry.id, result.entry.source) in fills)
    ]
    # A false conjecture has its entry under what is wrong.
    items = [
        _about(result, ("Answer", _sentence(meaning_of(result))), _remarks(result))
        for result in answers
        if result.verdict is Verdict.PROVED
    ]
    items += [_table_item(table, run) for table in run.tables]
    proved = [result for result in run.claims or run.lemmas if result.verdict is Verdict.PROVED]
    proved = [result for result in proved if result.entry.role != "axiom"]
    if len(proved) > _FEW:
        evaluated = sum(result.is_evaluated for result in proved)
        derived = counted(len(proved) - evaluated, proved[0].entry.role)
        said = f"The kernel derived {derived} for all sizes."
        said += f" Evaluation decided every case of {evaluated:,} more." * bool(evaluated)
        items.append(_item("Proved in full", None, ("Claims", said), *_beneath(proved)))
        items += [_about(result) for result in proved if caveat(result)]
    else:
        items += [_about(result) for result in proved if result not in answers]
    count = f"{len(proved):,} proved"
    count += f", {counted(len(answers), 'open question')} answered" if answers else ""
    return Section("settled", "What was settled", count, tuple(items))


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}." if text else ""


def _beneath(proved: Sequence[Result]) -> Iterator[tuple[str, str]]:
    axioms = {axiom for result in proved for axiom in result.foundations}
    also = f"and {counted(len(axioms), 'axiom')} of the foundations" if axioms else "alone"
    yield "From", f"Their definitions {also}."
    for label, words in COVERS.items():
        if ids := [result.entry.id for result in proved if result.distributions == label]:
            which = counted(len(ids), "claim") if label == "any" else ", ".join(ids)
            yield label.capitalize(), f"For {words}: {which}."


def _table_item(table: Table, run: Run) -> Item:
    verdicts = [cell.verdict for row in settle(table, run.results).values() for cell in row]
    counts = ", ".join(f"{verdicts.count(each)} {each}" for each in Verdict if each in verdicts)
    cells = f"{counts}, of {len(verdicts)}."
    return _item(table.source or table.id, None, ("Table", table.title), ("Cells", cells))


def _on_trust(run: Run) -> Section:
    ids = [result.entry.id for result in run.claims]
    ids += [id for result in run.claims for id in result.assumes]
    found = [run.results[id] for id in dict.fromkeys(ids) if id in run.results]
    found = [result for result in found if result.verdict in ON_TRUST]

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

    found.sort(key=lambda result: ON_TRUST.index(result.verdict))
    return Section(
        "cited",
        "What is only cited or bounded",
        tally(found),
        tuple(map(item, found)),
    )
