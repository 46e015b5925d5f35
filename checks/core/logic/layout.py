"""A formula as a tree of forms. Text, LaTeX and the places to break a line are views of it."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

# The levels: how tightly a construct holds together.
BINDER, IFF, IMPLIES, OR, AND, RELATION, NOT, SUM, PRODUCT, POWER, ATOM = range(11)

# These are plain tuples, which cross a process boundary many times faster than named ones.
# A part's position, the level below which it gets brackets, and whether a line may break in it.
Slot: TypeAlias = tuple[int, int, bool]
# The pieces and the level of a construct. None is a place where a line may break.
Template: TypeAlias = tuple[tuple[str | Slot | None, ...], int]
# In text, and in LaTeX.
Form: TypeAlias = tuple[Template, Template]
# A form and its parts.
Layout: TypeAlias = tuple[Form, tuple["Layout", ...]]


class Run(NamedTuple):
    """What follows a break, which lies within `depth` brackets in a construct of this level."""

    depth: int
    level: int
    text: str


def runs(whole: Layout, *, latex: bool = False) -> list[Run]:
    pieces, breaks = _flattened(whole, latex)
    spans = pairwise([*breaks, (len(pieces), 0, 0)])
    return [Run(depth, level, "".join(pieces[at:end])) for (at, depth, level), (end, _, _) in spans]


def written(whole: Layout, *, latex: bool = False) -> str:
    return "".join(_flattened(whole, latex)[0])


def _flattened(whole: Layout, latex: bool) -> tuple[list[str], list[tuple[int, int, int]]]:
    pieces: list[str] = []
    breaks = [(0, 0, BINDER)]

    def write(layout: Layout, depth: int, least: int, may_break: bool) -> None:
        form, parts = layout
        template, level = form[latex]
        depth += level < least or level == ATOM
        for piece in ("(", *template, ")") if level < least else template:
            if isinstance(piece, str):
                pieces.append(piece)
            elif piece is not None:
                write(parts[piece[0]], depth, piece[1], may_break and piece[2])
            elif may_break:
                breaks.append((len(pieces), depth, level))

    write(whole, 0, BINDER, True)
    return pieces, breaks


def level_of(layout: Layout) -> int:
    return layout[0][0][1]


def leaf(text: str, latex: str) -> Layout:
    return (((text,), ATOM), ((latex,), ATOM)), ()


def chain(first: Layout, links: Sequence[tuple[Form, Layout]]) -> Layout:
    """Infix forms of one level in a row, as one node however long the row is."""
    parts = (first, *[part for _, part in links])
    if len(links) < 2:
        return (links[0][0], parts) if links else first

    def template(view: int) -> Template:
        (start, *_), level = links[0][0][view]
        rest = [
            (position, *piece[1:]) if isinstance(piece, tuple) else piece
            for position, (form, _) in enumerate(links, 1)
            for piece in form[view][0][1:]
        ]
        return (start, *rest), level

    return (template(0), template(1)), parts
