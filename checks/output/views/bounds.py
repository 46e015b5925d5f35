"""Bounds in the terminal and as JSON."""

import io
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal

from pacproof.checks.claims.records import Verdict
from pacproof.checks.core.exact.numbers import Rational, format_exact
from pacproof.checks.output.views.console import Console, Piece
from pacproof.checks.output.views.legend import reach
from pacproof.checks.tools.bounds.answers import Bound
from pacproof.checks.tools.bounds.catalogue import find_kind
from pacproof.checks.tools.bounds.claim_verdicts import ClaimVerdict, verdicts_of
from pacproof.checks.tools.bounds.decimals import DIGITS, brief, written
from pacproof.checks.tools.bounds.kinds import Kind
from pacproof.checks.tools.bounds.questions import QUANTITIES

_LETTERS = {"epsilon": "ε", "beta": "β", "samples": "N", "rank": "rank"}
_DERIVED = (Verdict.PROVED, Verdict.CONDITIONAL)


class ShownBound(Bound):
    """Shows, under `print` and in a notebook, what the command prints."""

    def __repr__(self) -> str:
        return _text([self], lambda console, claims: show_bound(console, self, claims))


class ShownTable(list[Bound]):
    def __repr__(self) -> str:
        return _text(self, lambda console, claims: show_table(console, self, claims))


def _text(
    rows: Sequence[Bound], show: Callable[[Console, Mapping[str, ClaimVerdict]], None]
) -> str:
    text = io.StringIO()
    if rows:
        show(Console(text), verdicts_of(row.claim for row in rows if row.claim))
    return text.getvalue().removesuffix("\n") or "[]"


def bound_json(row: Bound, verdicts: Mapping[str, ClaimVerdict]) -> dict[str, object]:
    kind = find_kind(row.kind)
    judged = verdicts[row.claim] if row.claim else None
    lower = {} if row.epsilon_lower is None else {"epsilon_lower": written(row.epsilon_lower)}
    counts = {"samples", *(p.name for p in kind.parameters if p.whole)}
    return {
        "bound": row.kind,
        "epsilon": written(row.epsilon),
        **lower,
        "beta": None if _is_on_average(row) else written(row.beta),
        "samples": row.samples,
        "source": kind.source,
        "solved": row.solved,
        **({} if row.solved in (None, *QUANTITIES) else {str(row.solved): _count(row)}),
        **({} if row.if_chosen is None else {"if_chosen": _chosen_json(row.if_chosen)}),
        "met": row.met,
        "suggested": row.suggested,
        "given": {key: _exact_json(value, key in counts) for key, value in row.given.items()},
        "empty": row.empty,
        "reason": row.reason,
        "quantity": kind.quantity,
        "condition": kind.condition(),
        "assumes": kind.assumes,
        "caution": kind.caution,
        "claim": row.claim,
        "verdict": judged.verdict.value if judged else None,
        "verdict_reason": judged.reason if judged else None,
        "distributions": judged.distributions if judged else None,
    }


def _is_on_average(row: Bound) -> bool:
    return row.solved == "rank" and "beta" not in row.given


def _count(row: Bound) -> int | None:
    return row.rank if row.solved == "rank" else row.largest


def _chosen_json(value: Decimal | int) -> str | int:
    return written(value) if isinstance(value, Decimal) else value


def _exact_json(value: Rational, count: bool) -> int | str:
    return int(value) if count else format_exact(value)


def show_bound(console: Console, row: Bound, verdicts: Mapping[str, ClaimVerdict]) -> None:
    kind = find_kind(row.kind)
    letters = _letters([kind])
    if row.met is False:
        console.paragraph(f"Not met: {row.reason}.", style="bold")
    elif row.empty:
        console.paragraph(f"The guarantee is empty: {row.reason}.", style="bold")
    else:
        relation = "=" if row.epsilon_lower is None else "∈"
        headline = f"{letters[row.solved]} {relation} {_answer(row)}" if row.solved else "Met."
        console.line((headline, "bold"))
        console.line()
        console.paragraph(_sentence(row, kind))
    console.line()
    given = ", ".join(f"{letters[key]} = {brief(value)}" for key, value in row.given.items())
    console.field("bound", f"{kind.name}, with {given}")
    _show_kind(console, kind, [row], verdicts)


def show_table(
    console: Console, rows: Sequence[Bound], verdicts: Mapping[str, ClaimVerdict]
) -> None:
    """A column for each input that varies, then the notes on each kind."""
    kinds = list(dict.fromkeys(find_kind(row.kind) for row in rows))
    several = len(kinds) > 1
    # Kinds share letters, so only names tell their parameters apart.
    labels = _LETTERS if several else _letters(kinds)
    keys = sorted(dict.fromkeys(key for row in rows for key in row.given), key=QUANTITIES.count)
    values = {key: {row.given[key] for row in rows if key in row.given} for key in keys}
    varying = [key for key in keys if len(values[key]) > 1]
    fixed = ", ".join(
        f"{labels.get(key, key)} = {brief(*values[key])}" for key in keys if key not in varying
    )
    order = ", the tightest first" if rows[0].solved else ""
    title = f"Bounds{order}" if several else kinds[0].name
    console.paragraph(f"{title}, with {fixed}" if fixed else title, style="bold")
    console.line()
    heads = [*(labels.get(key, key) for key in varying), labels.get(rows[0].solved or "", "met")]
    table: list[list[Piece]] = [[(head, "dim") for head in heads]]
    for row in rows:
        inputs = [brief(row.given[key]) if key in row.given else "" for key in varying]
        table.append([*inputs, ("empty", "yellow") if row.empty else (_answer(row), "bold")])
    choices = max(row.choices for row in rows)
    if choices > 1:
        table[0].append((f"{heads[-1]} if k is chosen afterwards", "dim"))
        for line, row in zip(table[1:], rows, strict=True):
            line.append("" if row.if_chosen is None else (_value_text(row.if_chosen), "bold"))
    if several:
        table[0] = [("bound", "dim"), *table[0], ("ε bounds", "dim")]
        for line, row in zip(table[1:], rows, strict=True):
            line[:] = [row.kind, *line, find_kind(row.kind).quantity]
    head, *lines = table
    apart = [line for line, row in zip(lines, rows, strict=True) if not row.suggested]
    console.columns([head, *(line for line, row in zip(lines, rows, strict=True) if row.suggested)])
    if apart:
        console.heading("For other problems: these take none of your parameters")
        console.line()
        console.columns([head, *apart])
    console.line()
    if several:
        console.paragraph("Each bound holds only under its own assumptions.")
    else:
        console.paragraph(_general_sentence(rows[0], kinds[0]))
    if choices > 1:
        console.paragraph(
            "The first figure needs k to be fixed before the samples are seen. The second gives "
            f"each of the {choices} values of k an equal share of β, so you may choose among them "
            "after seeing the costs."
        )
    for reason in dict.fromkeys(row.reason for row in rows if row.empty):
        console.paragraph(f"A guarantee is empty where {reason}.")
    for kind in kinds:
        console.line()
        if several:
            console.line((kind.name, "bold"))
        _show_kind(console, kind, [row for row in rows if row.kind == kind.name], verdicts)


def _show_kind(
    console: Console, kind: Kind, rows: Sequence[Bound], verdicts: Mapping[str, ClaimVerdict]
) -> None:
    console.field("condition", kind.condition())
    console.field("assumes", kind.assumes)
    if kind.caution:
        console.field("caution", kind.caution, style="yellow")
    console.field("source", kind.source)
    for claim in dict.fromkeys(row.claim for row in rows):
        show_claim(console, claim, verdicts)
    if kind.general:
        console.field("see also", f"{kind.general}: any distribution, given measurability")


def show_claim(console: Console, claim: str | None, verdicts: Mapping[str, ClaimVerdict]) -> None:
    if claim is None:
        console.field("claim", "none: pacproof certifies the numbers and cites the theorem")
        return
    verdict, reason, distributions = verdicts[claim]
    covers = reach(distributions) if verdict in _DERIVED else ""
    why = f" ({reason})" if reason else ""
    console.field("claim", f"{claim}: {verdict}{covers}{why}")


def _letters(kinds: Sequence[Kind]) -> dict[str, str]:
    return _LETTERS | {p.name: p.letter for kind in kinds for p in kind.parameters}


def _answer(row: Bound) -> str:
    if row.epsilon_lower is not None:
        return f"[{written(row.epsilon_lower)}, {written(row.epsilon)}]"
    is_count = row.solved not in (None, *QUANTITIES)
    return _value_text(_count(row) or 0 if is_count else getattr(row, row.solved or "met"))


def _value_text(value: Decimal | int) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) if isinstance(value, int) else written(value)


def _sentence(row: Bound, kind: Kind) -> str:
    epsilon, beta = (
        brief(row.given[key]) if key in row.given else written(getattr(row, key))
        for key in ("epsilon", "beta")
    )
    within = f"is at most {epsilon}" if row.epsilon_lower is None else f"lies in {_answer(row)}"
    plural = "" if row.samples == 1 else "s"
    chance = "On average" if _is_on_average(row) else f"With probability at least 1 − {beta}"
    return (
        f"{chance} over {row.samples} independent sample{plural}, "
        f"{kind.quantity} {within}. {_rounding(row, kind)}"
    )


def _general_sentence(row: Bound, kind: Kind) -> str:
    within = "is at most ε" if row.epsilon_lower is None else "lies in the interval"
    opening = "With" if row.solved else "Where it is met: with"
    chance = "On average" if _is_on_average(row) else f"{opening} probability at least 1 − β"
    return f"{chance} over N independent samples, {kind.quantity} {within}. {_rounding(row, kind)}"


def _rounding(row: Bound, kind: Kind) -> str:
    if row.solved is None:
        return ""
    if row.solved == "rank":
        return "Sort the scores, and count from the smallest, which has rank 1."
    if row.solved not in QUANTITIES:
        return (
            f"{_letters([kind])[row.solved]} is the largest count for which this bound gives that."
        )
    if row.solved == "samples":
        return "N is the least size from which this bound gives that."
    if row.epsilon_lower is not None:
        return f"The ends are rounded outwards to {DIGITS} digits."
    return f"{_LETTERS[row.solved]} is rounded up to {DIGITS} digits."
