"""A paper's table, with each cell computed from verdicts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len

from pacproof.checks.claims.records import Result, Table, Verdict
from pacproof.checks.views.console import Console, Piece, Style
from pacproof.checks.views.legend import verdict_style
from pacproof.checks.views.wrapping import pad, wrap_prose

_STRONGEST_FIRST = (
    Verdict.PROVED,
    Verdict.CONDITIONAL,
    Verdict.CITED,
    Verdict.BOUNDED,
    Verdict.UNKNOWN,
    Verdict.ERROR,
)
_GAP = 2

Line = tuple[str, Style]


@dataclass(frozen=True)
class Route:
    """Claims that together settle a cell. It is as strong as the weakest of them."""

    ids: tuple[str, ...]
    verdict: Verdict


@dataclass(frozen=True)
class Cell:
    """As strong as its strongest route, which comes first."""

    routes: tuple[Route, ...]
    verdict: Verdict


def settle(table: Table, results: Mapping[str, Result]) -> dict[str, tuple[Cell, ...]]:
    return {
        label: tuple(_cell(routes, results) for routes in row) for label, row in table.rows.items()
    }


def _cell(routes: Sequence[tuple[str, ...]], results: Mapping[str, Result]) -> Cell:
    judged = [Route(ids, _weakest(ids, results)) for ids in routes]
    judged.sort(key=lambda route: _STRONGEST_FIRST.index(route.verdict))
    return Cell(tuple(judged), judged[0].verdict if judged else Verdict.UNKNOWN)


def _weakest(ids: tuple[str, ...], results: Mapping[str, Result]) -> Verdict:
    """A claim that is absent or false leaves the cell open: it does not prove the opposite."""
    found = (results[each].verdict if each in results else None for each in ids)
    verdicts = (each if each in _STRONGEST_FIRST else Verdict.UNKNOWN for each in found)
    return max(verdicts, key=_STRONGEST_FIRST.index, default=Verdict.UNKNOWN)


def table_json(table: Table, results: Mapping[str, Result]) -> dict[str, object]:
    cells = [
        {
            "row": label,
            "column": column,
            "verdict": cell.verdict.value,
            "routes": [{"claims": list(r.ids), "verdict": r.verdict.value} for r in cell.routes],
        }
        for label, row in settle(table, results).items()
        for column, cell in zip(table.columns, row, strict=False)
    ]
    return {"id": table.id, "title": table.title, "source": table.source, "cells": cells}


def print_table(console: Console, table: Table, results: Mapping[str, Result]) -> None:
    console.paragraph(table.source or table.id, style="bold")
    console.paragraph(table.title)
    console.line()
    room = console.width - 2
    longest = max((cell_len(console.safe(label)) for label in table.rows), default=0)
    label_width = min(longest, room // 6) + _GAP
    width = (room - label_width + _GAP) // max(len(table.columns), 1)
    prefix = f"{table.id.partition('.')[0]}."

    def lines(text: str, style: Style, column_width: int = width) -> list[Line]:
        return [(line, style) for line in wrap_prose(console.safe(text), column_width - _GAP)]

    def cell_lines(cell: Cell) -> list[Line]:
        written = lines(cell.verdict, verdict_style(cell.verdict))
        for index, route in enumerate(cell.routes):
            names = " + ".join(each.removeprefix(prefix) for each in route.ids)
            weaker = "" if route.verdict == cell.verdict else f" ({route.verdict})"
            written += lines(f"{'or' if index else 'by'} {names}{weaker}", "dim")
        return written

    grid = [[[], *(lines(column, "bold") for column in table.columns)]]
    for label, row in settle(table, results).items():
        grid.append([lines(label, "bold", label_width), *map(cell_lines, row)])
    widths = [
        max((cell_len(text) for cell in column for text, _ in cell), default=0) + _GAP
        for column in zip_longest(*grid, fillvalue=[])
    ]
    blank: Line = ("", "")
    for index, cells in enumerate(grid):
        if index:
            console.line("  ", ("─" * (sum(widths) - _GAP), "dim"))
        for across in zip_longest(*cells, fillvalue=blank):
            pieces: list[Piece] = [
                (pad(text, size), style)
                for (text, style), size in zip(across, widths, strict=False)
            ]
            console.line("  ", *pieces)
    console.line()
    console.paragraph("The proofs cover discrete distributions only.", indent=2, style="dim")
