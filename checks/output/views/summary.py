"""What `check` and `list` print: a line for each claim, then whatever needs attention."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from rich.cells import cell_len, set_cell_size

from pacproof.checks.claims.records import Entry, Result, Trials, Verdict
from pacproof.checks.output.views.claim_json import claim_json, claims_json
from pacproof.checks.output.views.console import Console, Piece, Style, counted
from pacproof.checks.output.views.doubts import doubts_json, print_doubts
from pacproof.checks.output.views.legend import COVERS, covered, result_style, tally, verdict_style
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.pairs import PAIR, paired
from pacproof.checks.output.views.scopes import (
    outcome_of,
    print_closest,
    print_steps,
    print_variants,
    print_witness,
)
from pacproof.checks.output.views.support import caveat
from pacproof.checks.output.views.tables import print_table, table_json
from pacproof.checks.runner.locations import short_path
from pacproof.checks.runner.order import paper_of
from pacproof.checks.runner.run import Run

_VERDICT_WIDTH = max(map(len, Verdict))


def run_json(run: Run) -> dict[str, object]:
    return {
        **claims_json(run.claims),
        "lemmas": [
            claim_json(result) for result in run.lemmas if not run.claims or not result.as_expected
        ],
        "doubts": doubts_json(run.claims),
        "tables": [table_json(table, run.results) for table in run.tables],
    }


def print_list(console: Console, entries: Sequence[Entry], lemmas: Sequence[Entry]) -> None:
    for lemma in lemmas:
        console.line((lemma.id, "bold"))
        console.formula(lemma.statement, indent=2)
    if lemmas and not entries:
        return
    shown = [(entry, Verdict.UNKNOWN if entry.pending else entry.expected) for entry in entries]
    _print_lines(
        console, [(e, verdict, verdict_style(verdict), False, "") for e, verdict in shown], {}
    )
    console.line()
    console.paragraph(
        f"{counted(len(entries), 'claim')}, each with the verdict that it expects. "
        "`pacproof check` computes the verdicts."
    )


def print_run(console: Console, run: Run, seconds: float, *, with_drafts: bool = False) -> None:
    listed = run.claims or sorted(run.lemmas, key=lambda result: result.entry.role)
    shown = paired(listed)
    labels = [covered(result) or "" for _, result in shown]
    lines = [
        (replace(r.entry, id=id), r.verdict, result_style(r), not r.as_expected) for id, r in shown
    ]
    notes = {each.entry.id: note for each in listed if (note := _note_on(each))}
    rows = [(*line, label) for line, label in zip(lines, labels, strict=True)]
    _print_lines(console, rows, notes)
    if any(labels):
        console.line()
    for label, words in COVERS.items():
        if label in labels:
            console.field(label, f"it covers {words}")
    if len(shown) < len(listed):
        console.field("[…]", PAIR)
    _print_searched(console, listed)
    for result in filter(caveat, listed):
        console.line()
        console.paragraph(f"{result.entry.id}: {result.verdict}", style=result_style(result))
        console.field("caveat", caveat(result))
    for result in listed:
        if result.proof_steps and not result.entry.pending:
            console.line()
            console.paragraph(f"{result.entry.id}: the steps of the paper's proof", style="bold")
            print_steps(console, result)
    print_troubles(console, run)
    for table in run.tables:
        console.line()
        print_table(console, table, run.results)
    console.line()
    _print_totals(console, run, seconds)
    print_doubts(console, run.claims, with_drafts=with_drafts)


def _note_on(result: Result) -> str:
    """What has become of a draft, and of its steps."""
    if not result.entry.pending:
        return ""
    said = "a draft" if result.entry.statement.text else "to be stated"
    said = outcome_of(result) if result.provisional else said
    tried = Counter(outcome_of(s.provisional) for s in result.proof_steps if s.provisional)
    steps = ", ".join(f"{count} {outcome}" for outcome, count in tried.items())
    return f"{said}; steps: {steps}" if steps else said


def print_troubles(console: Console, run: Run) -> None:
    """The claims that wait for the referee are told of together."""
    waiting: dict[str, list[str]] = {}
    for result in troubles(run):
        if result.entry.pending:
            waiting.setdefault(result.entry.pending, []).append(result.entry.id)
        else:
            console.line()
            print_trouble(console, result)
    for reason, ids in waiting.items():
        console.line()
        console.paragraph(f"{', '.join(ids)}: unknown", style="red")
        console.field("reason", reason)


def troubles(run: Run) -> list[Result]:
    """Each unexpected verdict, and once each the borrowed results that caused them."""
    found = (each for result in run.unexpected for each in (result, *causes(result, run.results)))
    return list({each.entry.id: each for each in found}.values())


def causes(result: Result, results: Mapping[str, Result]) -> Iterator[Result]:
    """The failures, at any depth, that are not merely passed on from something they borrow."""

    def failed_uses(user: Result) -> list[Result]:
        borrowed = (results[use.id] for use in user.evidence.uses if use.id in results)
        return [each for each in borrowed if not each.as_expected]

    seen = {result.entry.id}
    unvisited = failed_uses(result)
    while unvisited:
        each = unvisited.pop(0)
        if each.entry.id not in seen:
            seen.add(each.entry.id)
            deeper = failed_uses(each)
            if not deeper or failures(each):
                yield each
            unvisited += deeper


def failures(result: Result) -> list[str]:
    """What went wrong in a unit's own evidence, beyond what its reason already says."""
    evidence = result.evidence
    texts = [attempt.failure for attempt in evidence.attempts]
    texts += [evidence.crash, evidence.timeout, evidence.doubt]
    if evidence.trials:
        texts += [evidence.trials.violation, evidence.trials.undecided]
    return [text for text in dict.fromkeys(texts) if text and text not in (result.reason or "")]


def print_trouble(console: Console, result: Result) -> None:
    entry, trials = result.entry, result.evidence.trials
    if entry.kind == "module":
        console.paragraph(f"{entry.id} could not be imported", style="red")
        console.paragraph(result.reason or "", indent=2)
        return
    role = "" if entry.role == "claim" else f"{entry.role} "
    console.paragraph(f"{role}{entry.id}: {result.verdict}, expected {entry.expected}", style="red")
    console.field("declared", f"{short_path(entry.file)}, line {entry.line}")
    if entry.reading:
        console.field("reading", plain(entry.reading))
    elif entry.statement.text:
        console.field("statement", entry.statement)
    if result.reason:
        console.field("reason", result.reason)
    for text in failures(result):
        console.field("failure", text)
    if trials and trials.witness:
        print_witness(console, trials, with_violation=False)
    elif trials:
        _print_scope(console, trials)
    print_variants(console, result)
    if result.assumes:
        console.field("assumes", ", ".join(result.assumes))


def _print_scope(console: Console, trials: Trials) -> None:
    console.field("scope", f"{trials.scope} ({counted(trials.instances, 'instance')})")
    print_closest(console, trials)


def _print_searched(console: Console, results: Sequence[Result]) -> None:
    """Where a verdict rests on the search, the module does not say what was tried or found."""
    for result in results:
        trials = result.evidence.trials
        is_news = result.as_expected and result.verdict in (Verdict.REFUTED, Verdict.BOUNDED)
        lacks = result.as_expected and result.verdict is Verdict.UNDEFINED
        if trials and (lacks or (is_news and trials.is_searched)):
            console.line()
            console.paragraph(f"{result.entry.id}: {result.verdict}", style=result_style(result))
            (_print_scope if trials.witness is None else print_witness)(console, trials)
            print_variants(console, result)


def _print_lines(
    console: Console,
    lines: Sequence[tuple[Entry, Verdict, Style, bool, str]],
    notes: Mapping[str, str],
) -> None:
    widths = [cell_len(console.safe(entry.id)) for entry, *_ in lines]
    id_width = max((width for width in widths if width <= console.width * 0.6), default=0)
    label_width = max((len(label) + 2 for *_, label in lines if label), default=0)
    # The labels take the room that the longest verdict leaves.
    verdict_width = max(len(line[1]) for line in lines) if label_width else _VERDICT_WIDTH
    room = console.width - 2 - verdict_width - 2 - id_width - 2 - label_width
    for index, (heading, group) in enumerate(groupby(lines, key=lambda line: _heading(line[0]))):
        if index:
            console.line()
        console.paragraph(heading, style="bold")
        for entry, verdict, style, unexpected, label in group:
            name = console.safe(entry.id)
            name += " " * (id_width - cell_len(name))
            note: Piece = (_shortened(console, _place(entry), room), "dim")
            if cell_len(name) > id_width or entry.kind == "module":
                note = ""
            elif entry.id in notes:
                note = (notes[entry.id], "yellow")
            elif unexpected:
                note = (f"expected {entry.expected}", "red")
            mark: Piece = ("! " if unexpected else "  ", "red")
            # An axiom is tested on models, and nothing proves it.
            word = "axiom" if entry.role == "axiom" and not unexpected else verdict
            console.line(
                mark,
                name,
                "  ",
                (word.ljust(verdict_width), style),
                "  ",
                label.ljust(label_width),
                note,
            )


def _heading(entry: Entry) -> str:
    return paper_of(entry) if entry.role == "claim" else f"{entry.role.capitalize()}s"


def _place(entry: Entry) -> str:
    return entry.place or entry.title


def _shortened(console: Console, text: str, room: int) -> str:
    text, dots = console.safe(" ".join(text.split())), console.safe("…")
    if cell_len(text) <= room:
        return text
    text = set_cell_size(text, max(room - len(dots), 0))
    return text.rstrip(" ,") + dots if text else ""


def _print_totals(console: Console, run: Run, seconds: float) -> None:
    examined = run.results.values()
    lemmas = sum(result.entry.role == "lemma" for result in examined)
    obligations = sum(a.obligations for result in examined for a in result.evidence.attempts)
    instances = sum(r.evidence.trials.instances for r in examined if r.evidence.trials)
    if run.claims:
        console.paragraph(f"{counted(len(run.claims), 'claim')}: {tally(run.claims)}.")
    console.paragraph(
        f"{counted(lemmas, 'lemma')}, {counted(obligations, 'solver obligation')} and "
        f"{counted(instances, 'instance')} in {seconds:.1f} s.",
        style="dim",
    )
    pending = sum(result.entry.pending is not None for result in run.unexpected)
    if pending:
        console.paragraph(f"{counted(pending, 'claim')} still to state or confirm.", style="yellow")
    if surprises := len(run.unexpected) - pending:
        console.paragraph(f"{counted(surprises, 'unexpected verdict')}.", style="red")
    elif not pending:
        console.paragraph("Every verdict is as expected.", style="green")
