"""What `show` prints about one claim, lemma or axiom."""

from collections.abc import Mapping, Sequence

from rich.cells import cell_len

from pacproof.checks.claims.records import Attempt, Erratum, Meaning, Result, Step, Trials
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.counterexample import quantities
from pacproof.checks.output.views.errata import caution_on, grade_of, in_lines
from pacproof.checks.output.views.legend import EXTRA, coverage, is_extra, meaning_of, result_style
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.scopes import (
    print_closest,
    print_steps,
    print_variants,
    print_witness,
)
from pacproof.checks.output.views.summary import causes, failures, print_trouble
from pacproof.checks.output.views.support import ASIDE, caveat, support
from pacproof.checks.output.views.text import generality, in_a_row, with_fixes_joined
from pacproof.checks.runner.locations import short_path


def print_detail(console: Console, result: Result, results: Mapping[str, Result]) -> None:
    entry, evidence = result.entry, result.evidence
    if entry.kind == "module":
        print_trouble(console, result)
        return
    _print_head(console, result)
    if entry.text:
        console.heading("The paper's text")
        console.paragraph(entry.text, indent=2)
    if entry.statement.text:
        console.heading("Draft of the statement" if entry.pending else "Statement")
        if entry.reading:
            console.paragraph(plain(entry.reading), indent=2)
            console.line()
        console.formula(entry.statement, indent=2)
    if entry.sorts:
        console.paragraph(generality(entry), indent=2, style="dim")
    _print_meanings(console, evidence.meanings)
    if evidence.proof:
        _print_attempt(console, "Proof", evidence.proof)
    if evidence.refutation:
        _print_attempt(console, "Proof of the negation", evidence.refutation)
    if evidence.trials:
        _print_trials(console, evidence.trials, is_extra(result))
    if result.proof_steps:
        console.heading("The steps of the paper's proof")
        print_steps(console, result)
    _print_support(console, result, results)
    for heading, paragraphs in (("Remarks", entry.remarks), ("What is missing", (entry.missing,))):
        if any(paragraphs):
            console.heading(heading)
            console.paragraph("\n\n".join(filter(None, paragraphs)), indent=2)
    for erratum in entry.errata:
        _print_erratum(console, erratum, result)
    for cause in causes(result, results):
        console.line()
        print_trouble(console, cause)


def _print_head(console: Console, result: Result) -> None:
    entry = result.entry
    console.paragraph(entry.id, style="bold")
    if entry.title:
        console.paragraph(entry.title)
    console.line()
    if entry.role == "axiom" and result.as_expected:
        console.field("axiom", "taken without proof, as part of the foundations")
    else:
        verdict = f"{result.verdict}: {meaning_of(result)}"
        console.field("verdict", verdict, style=result_style(result))
        if not result.as_expected and not entry.pending:
            console.field("expected", entry.expected)
    for label, text in (
        ("covers", coverage(result)),
        ("caveat" if caveat(result) else "reason", result.reason),
        *(("failure", failure) for failure in failures(result) if not result.as_expected),
        ("source", entry.source),
        ("version", entry.version),
        ("cited from", entry.citation),
        ("declared", f"{short_path(entry.file)}, line {entry.line}"),
    ):
        if text:
            console.field(label, text)
    print_variants(console, result)


def _print_meanings(console: Console, meanings: Sequence[Meaning]) -> None:
    if meanings:
        console.heading("Definitions")
    for meaning in meanings:
        words = f": {meaning.words}" if meaning.words else ""
        console.paragraph(f"{meaning.name}{words}", indent=2, style="dim")
        if meaning.equation:
            console.formula(meaning.equation, indent=4)


def _print_attempt(console: Console, heading: str, attempt: Attempt) -> None:
    console.heading(f"{heading} ({counted(attempt.obligations, 'solver obligation')})")
    for step in with_fixes_joined(attempt.steps):
        _print_step(console, step)
    if attempt.failure:
        console.paragraph("It falls short of its goal.", indent=2, style="red")


def _print_step(console: Console, step: Step) -> None:
    indent = min(2 + 2 * step.depth, console.width // 3)
    statement = in_a_row(step.action, *filter(None, [step.formula]))
    by = f"by {', '.join(step.by)}" if step.by else ""
    remark = "; ".join(filter(None, (by, step.note)))
    width = indent + cell_len(console.safe(f"{statement.text}  {remark}"))
    if width <= console.width and "\n" not in remark:
        console.line(" " * indent, statement.text, "  ", (remark, "dim"))
        return
    console.formula(statement, indent=indent, hanging=4)
    if remark:
        console.paragraph(remark, indent=indent + 4, style="dim")


def _print_trials(console: Console, trials: Trials, is_extra: bool) -> None:
    console.heading(EXTRA.capitalize() if is_extra else "Bounded checks")
    console.field("tried on" if is_extra else "scope", trials.scope)
    console.field("instances", f"{trials.instances:,}")
    print_witness(console, trials)
    if trials.undecided:
        console.field("skipped" if is_extra else "undecided", trials.undecided)
    print_closest(console, trials)


def _print_support(console: Console, result: Result, results: Mapping[str, Result]) -> None:
    used = support(result, results)
    beneath = [f"and {used.beneath} beneath them"] if used.beneath else []
    rows = {
        "assumes": ", ".join(result.assumes),
        "claims": ", ".join(f"{each} ({results[each].verdict})" for each in used.claims),
        "lemmas": ", ".join([*used.lemmas, *beneath]),
        "axioms": ", ".join(used.axioms),
    }
    if any(rows.values()) or used.aside or result.evidence.proof or result.evidence.refutation:
        console.heading("Rests on")
        for label, ids in rows.items():
            if ids:
                console.field(label, ids)
        if not any(rows.values()):
            console.paragraph("its definitions alone", indent=2)
        if used.aside:
            console.field("aside", f"{ASIDE}: {', '.join(used.aside)}")


def _print_erratum(console: Console, erratum: Erratum, result: Result) -> None:
    console.heading(f"{erratum.kind.capitalize()} in {erratum.place}")
    caution = caution_on(erratum, result)
    is_borne_out = not caution or not erratum.machine_checked
    for label, text in (
        ("printed", plain(erratum.printed)),
        ("grade", grade_of(erratum, result)),
        ("caution", caution),
        ("why", plain(erratum.why)),
        ("example", in_lines(quantities(result.evidence.trials, erratum)) * is_borne_out),
        ("repair", plain(erratum.repair)),
        ("see", erratum.repaired_by if erratum.repaired_by != result.entry.id else ""),
    ):
        if text:
            console.field(label, text)
