"""Prose with LaTeX formulas in it: where they are, and how they read in a terminal."""

import html
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

LONGEST = 20_000
_ROWS = "align|alignat|eqnarray|flalign|gather|multline"
_FORMULA = re.compile(
    rf"\\begin\{{(?P<name>{_ROWS}|equation|displaymath)\*?\}}(?P<block>.*?)\\end\{{(?P=name)\*?\}}"
    r"|\$\$(?P<doubled>.+?)\$\$|\\\[(?P<displayed>.+?)\\\]|\\\((?P<inline>.+?)\\\)"
    r"|\$(?P<dollars>(?:\\.|[^$\\])+)\$(?!\d)|\\.",
    re.DOTALL,
)
_NUMBERING = re.compile(r"\\(?:label|tag\*?)\s*\{[^{}]*\}|\\(?:nonumber|notag|qedhere)\b")
_RAISED = dict(zip("0123456789dikmn", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈⁱᵏᵐⁿ", strict=True))
_LOWERED = dict(zip("0123456789", "₀₁₂₃₄₅₆₇₈₉", strict=True))
SPACED = frozenset("=≠<>≤≥≈+−→⇒⇔∈∉⊆⊂")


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


def plain(text: str) -> str:
    """With each formula on one line. One that has no such reading stays as it was typed."""
    return "".join(_plain(piece) if piece.latex else piece.source for piece in pieces(text))


def _plain(piece: Piece) -> str:
    # Most commands print no formula of this kind, and need not load the converter.
    from latex2mathml.converter import convert_to_element

    try:
        return _row(convert_to_element(piece.latex))
    except Exception:  # The converter's errors share no base class.
        return piece.source


def _row(elements: Iterable[Element]) -> str:
    parts = list(elements)
    line, follows_word = "", False
    for at, element in enumerate(parts):
        text, is_open = _linear(element), not line or line[-1] in "([ "
        is_word = element.tag in ("mi", "mo") and len(text) > 1
        if element.get("linethickness") == "0":
            # A binomial coefficient, whose brackets stand around it.
            line = f"{line[:-1]}C("
        elif element.tag == "mfrac":
            following = _linear(parts[at + 1]) if at + 1 < len(parts) else ","
            is_touched = not is_open or follows_word or following not in {*SPACED, *",.)]"}
            text = f"({text})" if is_touched else text
        elif text in SPACED and not is_open:
            text = f" {text} "
        elif (is_word and not is_open) or (follows_word and text[:1].isalnum()):
            text = f" {text}"
        line, follows_word = line + text + " " * (text == ","), is_word
    return line.strip()


def _linear(element: Element) -> str:
    text = html.unescape(element.text or "")
    is_plain = "\\" not in text and "mathvariant" not in element.attrib
    match element.tag:
        case "mi" | "mn" | "mo" | "mtext" if is_plain:
            return text
        case "mspace":
            return " "
        case "mrow":
            return _row(element)
        case "mfrac" if element.get("linethickness") == "0":
            return ", ".join(map(_linear, element))
        case "mfrac":
            return "/".join(_grouped(_linear(part)) for part in element)
        case "msqrt":
            return f"√{_grouped(_row(element))}"
        case "msup" | "msub":
            base, script = map(_linear, element)
            mark, small = ("^", _RAISED) if element.tag == "msup" else ("_", _LOWERED)
            base = _grouped(base) if len(element[0]) else base
            is_small = set(script) <= small.keys()
            return base + (
                "".join(small[c] for c in script) if is_small else mark + _grouped(script)
            )
    raise ValueError(f"no plain reading of {element.tag}")


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
