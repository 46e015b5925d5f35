"""What the bounded checks or the search found, as every command prints it."""

from pacproof.checks.claims.records import Result, Trials
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.legend import assignment, where_defined
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.text import aligned, figures, valued_sides, with_decimals


def print_witness(
    console: Console,
    trials: Trials,
    *,
    with_violation: bool = True,
    with_replay: bool = True,
    indent: int = 2,
    label_width: int = 12,
) -> None:
    """The values, what goes wrong there, and the line that replays it."""
    violation = with_decimals(trials.violation or "") * with_violation
    there = "\n".join(filter(None, (*valued_sides(trials), violation)))
    values = {k: text for k, text in (trials.witness or {}).items() if k not in trials.told}
    told = (line for lines in trials.told.values() for line in lines)
    witness = "\n".join(filter(None, (assignment(values), *told)))
    table = "\n".join(aligned(trials.outcomes)) if trials.outcomes else ""
    for label, text, is_wrapped in (
        ("witness", witness, True),
        ("" if witness else "witness", table, False),
        ("there", there, True),
    ):
        if text:
            console.field(
                label, text, is_wrapped=is_wrapped, indent=indent, label_width=label_width
            )
    if with_replay and trials.replay and trials.witness:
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
    print_repair(console, result)


def print_repair(console: Console, result: Result) -> None:
    if result.repair is not None:
        console.field("repair", f"{plain(result.repair[0])}; it is then proved")


def outcome_of(result: Result) -> str:
    """In a word or two, for a step or a draft."""
    if result.provisional is not None:
        return f"{outcome_of(result.provisional)} as drafted"
    if result.entry.pending:
        return "not checked" if result.entry.statement.text else "not read"
    return "in question" if result.question else result.verdict.value


def print_steps(console: Console, result: Result) -> None:
    for number, step in enumerate(result.proof_steps, 1):
        tried, about = step.provisional or step, step.entry.step
        trials, missing = tried.evidence.trials, tried.evidence.missing_condition
        outcome = outcome_of(step)
        outcome += f" at {assignment(trials.witness)}" if trials and trials.witness else ""
        outcome += f", assuming that {missing.text}" if missing else ""
        place = f" ({about.at})" if about and about.at else ""
        link = f": {plain(about.link)}" if about and about.link else ""
        console.field(f"step {number}", f"{outcome}{place}{link}")


def print_closest(console: Console, trials: Trials) -> None:
    if tight := trials.tightness:
        label = "closest at" if trials.is_searched else "tightest at"
        console.field(label, assignment(tight.instance))
        console.field("", figures(tight))
