"""Rich's wrapping and columns, with lines as plain data. Only the console writes them."""

import io
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import rich.box
import rich.console
import rich.table
from rich.cells import cell_len
from rich.segment import Segment
from rich.text import Text

# Blank, but for a rule between rows.
_RULED = rich.box.Box("    \n" * 4 + " ── \n" + "    \n" * 3)


@cache
def _canvas() -> rich.console.Console:
    """So wide that Rich never has to cut a cell."""
    return rich.console.Console(file=io.StringIO(), width=10**7, force_jupyter=False)


def wrap_prose(text: str, width: int) -> Iterator[str]:
    """Line ends and indentation are kept. A long word or number stays whole, to be copied."""
    for line in text.split("\n"):
        if cell_len(line) <= width:
            yield line
            continue
        indent = line[: len(line) - len(line.lstrip(" "))]
        too_long = {word for word in line.split() if cell_len(indent + word) > width}
        for is_long, words in groupby(line.split(), too_long.__contains__):
            if is_long:
                yield from (indent + word for word in words)
            else:
                wrapped = Text(indent + " ".join(words)).wrap(_canvas(), width)
                yield from (each.plain.rstrip() for each in wrapped)
            indent = ""


def side_by_side(rows: Sequence[Sequence[Text]], *, ruled: bool) -> list[list[Segment]]:
    table = rich.table.Table.grid(padding=(0, 1 if ruled else 2, 0, 0))
    table.box, table.show_lines, table.border_style = _RULED if ruled else None, ruled, "dim"
    for row in rows:
        table.add_row(*row)
    return _canvas().render_lines(table, pad=False) if rows else []
