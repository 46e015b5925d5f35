"""What the bounded checks or the search found, as every command prints it."""

from pacproof.checks.claims.records import Trials
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.legend import assignment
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


def print_closest(console: Console, trials: Trials) -> None:
    if tight := trials.tightness:
        label = "closest at" if trials.is_searched else "tightest at"
        console.field(label, assignment(tight.instance))
        console.field("", figures(tight))
