"""Running text with LaTeX formulas in it: where its formulas and its sentences are."""

import re
from collections.abc import Iterator
from typing import NamedTuple

# They enclose a phrase of a manuscript that was not read.
OPENS_MARK, CLOSES_MARK = "⟦", "⟧"

LONGEST = 20_000
_ROWS = "align|alignat|eqnarray|flalign|gather|multline"
_FORMULA = re.compile(
    rf"\\begin\{{(?P<name>{_ROWS}|equation|displaymath)\*?\}}(?P<block>.*?)\\end\{{(?P=name)\*?\}}"
    r"|\$\$(?P<doubled>.+?)\$\$|\\\[(?P<displayed>.+?)\\\]|\\\((?P<inline>.+?)\\\)"
    r"|\$(?P<dollars>(?:\\.|[^$\\])+)\$(?!\d)|\\.",
    re.DOTALL,
)
_NUMBERING = re.compile(r"\\(?:label|tag\*?)\s*\{[^{}]*\}|\\(?:nonumber|notag|qedhere)\b")
_FULL_STOP = re.compile(r"[.?!](?=[)}]*(?:\s|$))|\n\s*\n")
_ABBREVIATED = re.compile(
    r"\b(?:[a-z]\.[a-z]|cf|resp|eqs?|eqn|et al|vs|thm|lem|prop|def|sec|fig|ex|pp?)$", re.IGNORECASE
)
_ENDS_IN_A_STOP = re.compile(r"(?<!\\right)(?<!\.)\.(?:[\s~&]|\\[\\,; ]|\\end\{[\w*]+\})*$")


class Piece(NamedTuple):
    """Prose, or a formula. `source` is as it was typed."""

    source: str
    latex: str = ""
    is_displayed: bool = False


def pieces(text: str) -> Iterator[Piece]:
    start = 0
    for found in _FORMULA.finditer(text[:LONGEST]):
        if found.lastgroup is not None:
            latex = _NUMBERING.sub("", found[found.lastgroup])
            if re.fullmatch(_ROWS, found["name"] or ""):
                latex = rf"\begin{{align*}}{latex}\end{{align*}}"
            yield Piece(text[start : found.start()])
            yield Piece(found[0], latex, found.lastgroup not in ("inline", "dollars"))
            start = found.end()
    yield Piece(text[start:])


def sentences(text: str) -> list[tuple[int, int]]:
    """Where each starts and ends. A display may end one."""
    ends, at = [], 0
    for piece in pieces(text):
        if piece.is_displayed and _ENDS_IN_A_STOP.search(piece.latex[-200:]):
            ends.append(at + len(piece.source))
        for stop in () if piece.latex else _FULL_STOP.finditer(piece.source):
            before = piece.source[max(0, stop.start() - 9) : stop.start()]
            following = text[at + stop.end() : at + stop.end() + 40].lstrip()
            is_new = following[:1].isupper() or not (_ABBREVIATED.search(before) or stop[0][1:])
            ends += [at + stop.end()] if is_new else []
        at += len(piece.source)
    spans = zip([0, *ends], [*ends, len(text)], strict=True)
    return [
        (end - len(text[start:end].lstrip()), start + len(text[start:end].rstrip()))
        for start, end in spans
        if text[start:end].strip()
    ]


def has_marks(text: str) -> bool:
    return OPENS_MARK in text or CLOSES_MARK in text


def without_marks(text: str) -> str:
    return text.replace(OPENS_MARK, "").replace(CLOSES_MARK, "")
