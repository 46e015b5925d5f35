"""Text that the terminal, the page and the Markdown all show."""

import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Context, Decimal
from itertools import groupby

from pacproof.checks.claims.records import Entry, Formula, Step, Tightness, Trials
from pacproof.checks.core.logic.layout import Layout, leaf
from pacproof.checks.core.logic.names import variable_names
from pacproof.checks.core.logic.typesetting import joined
from pacproof.checks.output.views.mathematics import plain

# Control codes, marks that reorder a line, and the stand-ins for bytes that are not UTF-8.
HIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_AT_A_GLANCE = 44
_WIDEST = 64
_LONG_FRACTION = re.compile(r"(?<![\w./^])(\d+)/(\d{5,})(?![\w/^]|\.\d)")


def visible(text: str) -> str:
    """The text with whatever would be hidden, or would act, spelled out."""
    return HIDDEN.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def with_decimals(text: str) -> str:
    """Each fraction too long to size up by eye, followed by its first digits."""

    def approximated(found: re.Match[str]) -> str:
        top, bottom = map(Decimal, found.groups())
        return f"{found[0]} (≈ {Context(prec=4).divide(top, bottom):g})" if bottom else found[0]

    return _LONG_FRACTION.sub(approximated, text)


def generality(entry: Entry) -> str:
    """The quantifier over sorts, which a printed statement leaves implicit."""
    sets = "every nonempty set" if len(entry.sorts) == 1 else "all nonempty sets"
    return f"Stated for {sets} {', '.join(entry.sorts)}." if entry.sorts else ""


def equations(values: Mapping[str, str]) -> list[str]:
    """Each variable's value, under the name that the statement prints."""
    return list(map("{} = {}".format, variable_names(values), values.values()))


def tabular(equation: str) -> str:
    """A table that is too long to take in at a glance gets a line for each of its rows."""
    head, _, rest = equation.partition("{")
    if len(equation) <= _AT_A_GLANCE or not rest.endswith("}"):
        return equation
    rows, depth = [""], 0
    for piece in rest[:-1].split(", "):
        rows[-1] += piece
        depth += sum(map(piece.count, "({[")) - sum(map(piece.count, ")}]"))
        rows[-1:] = [f"{rows[-1]}, "] if depth else [rows[-1], ""]
    cells = [row.partition(" " if row.startswith("otherwise ") else " ↦ ") for row in rows[:-1]]
    is_table = all(arrow and key.count("{") == key.count("}") for key, arrow, _ in cells)
    if depth or "(" in head or not is_table:
        return equation
    width = max(len(argument) for argument, _, _ in cells)
    lines = [f"  {argument:<{width}} ↦ {value}" for argument, _, value in cells]
    return "\n".join([head.rstrip(), *lines])


def valued_sides(trials: Trials) -> list[str]:
    sides = ((plain(side) if is_prose(side) else side, value) for side, value in trials.sides)
    return [f"{side} = {with_decimals(value)}".replace("= ≈", "≈") for side, value in sides]


def is_prose(side: str) -> bool:
    """Whether a side is in words or in the paper's notation, and not as its statement prints."""
    return side.startswith(("$", "the "))


def aligned(table: Sequence[Sequence[str]]) -> list[str]:
    """Turned on its side if that makes it lower, and it still fits on a line."""

    def lines(rows: Sequence[Sequence[str]]) -> list[str]:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]

    upright, turned = lines(table), lines(list(zip(*table, strict=True)))
    return min(upright, turned, key=lambda each: (max(map(len, each)) > _WIDEST, len(each)))


def figures(tight: Tightness) -> str:
    return with_decimals(f"value {tight.value}, bound {tight.bound}, ratio {tight.ratio}")


def layout_of(formula: Formula | str) -> Layout:
    if isinstance(formula, str):
        return leaf(formula, "")
    return formula.layout or leaf(formula.text, formula.latex)


def in_a_row(*formulas: Formula | str, between: str = "beside") -> Formula:
    return Formula.of(joined(between, [layout_of(formula) for formula in formulas]))


def with_fixes_joined(steps: Sequence[Step]) -> Iterator[Step]:
    for (depth, action), group in groupby(steps, key=lambda step: (step.depth, step.action)):
        if action == "fix":
            names = [step.formula for step in group if step.formula]
            yield Step(depth, action, in_a_row(*names, between="comma"))
        else:
            yield from group
