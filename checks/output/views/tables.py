"""A paper's table, with each cell computed from verdicts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rich.cells import cell_len

from pacproof.checks.claims.records import Result, Table, Verdict
from pacproof.checks.output.views.console import Console, Piece
from pacproof.checks.output.views.legend import covered, verdict_style
from pacproof.checks.runner.discovery import claims_of

_STRONGEST_FIRST = (
    Verdict.PROVED,
    Verdict.CONDITIONAL,
    Verdict.CITED,
    Verdict.BOUNDED,
    Verdict.UNKNOWN,
    Verdict.ERROR,
)
_GAP = 2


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
    label_width = min(longest, room // 6)
    width = (room - label_width) // max(len(table.columns), 1) - _GAP
    prefix = f"{table.id.partition('.')[0]}."

    def pieces(cell: Cell) -> Iterator[Piece]:
        yield cell.verdict, verdict_style(cell.verdict)
        for index, route in enumerate(cell.routes):
            names = " + ".join(each.removeprefix(prefix) for each in route.ids)
            weaker = "" if route.verdict == cell.verdict else f" ({route.verdict})"
            yield f"{'or' if index else 'by'} {names}{weaker}", "dim"

    grid = [[console.cell([(column, "bold")], width) for column in ("", *table.columns)]]
    for label, row in settle(table, results).items():
        cells = (console.cell(list(pieces(cell)), width) for cell in row)
        grid.append([console.cell([(label, "bold")], label_width), *cells])
    console.grid(grid, ruled=True)
    used = (results[id] for id in claims_of(table) if id in results)
    if limited := [
        each.entry.id.removeprefix(prefix) for each in used if covered(each) == "discrete"
    ]:
        console.line()
        said = f"These cover discrete distributions only: {', '.join(limited)}."
        console.paragraph(said, indent=2, style="dim")
