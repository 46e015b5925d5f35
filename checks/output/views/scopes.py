"""What the bounded checks or the search found, as every command prints it."""

from pacproof.checks.claims.records import Result, Trials
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.legend import assignment, where_defined
from pacproof.checks.output.views.text import figures, valued_sides, with_decimals


def print_witness(
    console: Console,
    trials: Trials,
    *,
    with_violation: bool = True,
    indent: int = 2,
    label_width: int = 12,
) -> None:
    """The values, what goes wrong there, and the line that replays it."""
    violation = with_decimals(trials.violation or "") * with_violation
    there = "\n".join(filter(None, (*valued_sides(trials), violation)))
    for label, text in (("witness", assignment(trials.witness or {})), ("there", there)):
        if text:
            console.field(label, text, indent=indent, label_width=label_width)
    if trials.replay and trials.witness:
        console.field(
            "replay", trials.replay, is_wrapped=False, indent=indent, label_width=label_width
        )


def print_variants(console: Console, result: Result) -> None:
    """The condition that an undefined statement lacks, and the verdict on each link of a chain."""
    if result.where_defined is not None:
        if result.evidence.missing_condition is not None:
            console.field("missing", result.evidence.missing_condition)
        console.field("with it", where_defined(result))
    for number, (comparison, link) in enumerate(result.links, 1):
        trials = link.evidence.trials
        at = f" at {assignment(trials.witness)}" if trials and trials.witness else ""
        console.field(f"link {number}", f"{link.verdict}{at}: {comparison.text}")


def print_closest(console: Console, trials: Trials) -> None:
    if tight := trials.tightness:
        label = "closest at" if trials.is_searched else "tightest at"
        console.field(label, assignment(tight.instance))
        console.field("", figures(tight))
