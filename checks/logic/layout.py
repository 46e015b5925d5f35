"""A formula as a tree of forms. Text, LaTeX and the places to break a line are views of it."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple


class Level(IntEnum):
    """How tightly a construct holds together."""

    BINDER, IFF, IMPLIES, OR, AND, RELATION, NOT, SUM, PRODUCT, POWER, ATOM = range(11)


class Slot(NamedTuple):
    """The place of a part, which gets brackets if it holds together less tightly than `least`."""

    part: int
    least: Level
    # Within braces, LaTeX cannot be cut.
    is_sealed: bool = False


class Template(NamedTuple):
    # None is a place where a line may break.
    pieces: tuple[str | Slot | None, ...]
    level: Level


class Form(NamedTuple):
    text: Template
    latex: Template


class Run(NamedTuple):
    """What follows a break, which lies within `depth` brackets in a construct of this level."""

    depth: int
    level: Level
    pieces: list[str]


class Layout(NamedTuple):
    form: Form
    parts: tuple[Layout, ...] = ()

    def written(self, *, latex: bool = False) -> str:
        return "".join([piece for run in self.runs(latex=latex) for piece in run.pieces])

    def runs(self, *, latex: bool = False) -> list[Run]:
        runs = [Run(0, Level.BINDER, [])]

        def write(layout: Layout, depth: int, least: Level, is_sealed: bool) -> None:
            pieces, level = layout.form[latex]
            depth += level < least or level is Level.ATOM
            for piece in ("(", *pieces, ")") if level < least else pieces:
                if isinstance(piece, str):
                    runs[-1].pieces.append(piece)
                elif piece is not None:
                    sealed = is_sealed or piece.is_sealed
                    write(layout.parts[piece.part], depth, piece.least, sealed)
                elif not is_sealed:
                    runs.append(Run(depth, level, []))

        write(self, 0, Level.BINDER, False)
        return runs


def leaf(text: str, latex: str) -> Layout:
    return Layout(Form(Template((text,), Level.ATOM), Template((latex,), Level.ATOM)))


def chain(first: Layout, links: Sequence[tuple[Form, Layout]]) -> Layout:
    """Infix forms of one level in a row, as one node however long the row is."""
    if not links:
        return first
    templates = []
    for view, start in enumerate(links[0][0]):
        pieces = [start.pieces[0]]
        for position, (form, _) in enumerate(links, 1):
            *sign, last = form[view].pieces[1:]
            pieces += [*sign, last._replace(part=position) if isinstance(last, Slot) else last]
        templates.append(Template(tuple(pieces), start.level))
    return Layout(Form(*templates), (first, *(part for _, part in links)))
