"""Prose with LaTeX formulas in it, as it reads in a terminal."""

import html
import unicodedata
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from pacproof.checks.language.prose import Piece, pieces

_RAISED = dict(zip("0123456789dikmn", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈⁱᵏᵐⁿ", strict=True))
_LOWERED = dict(zip("0123456789ijkmnt+−", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₘₙₜ₊₋", strict=True))
_ACCENTS = {"^": "\u0302", "~": "\u0303", "¯": "\u0304"}
_LARGE = frozenset(["∑", "∏", "⋃", "⋂", "max", "min", "sup", "inf", "lim"])
SPACED = frozenset("=≠<>≤≥≈+−→⇒⇔∈∉⊆⊂")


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
            is_negated = line.endswith("−")
            is_touched = not (is_open or is_negated) or follows_word
            is_touched |= following not in {*SPACED, *",.)]"}
            text = f"({text})" if is_touched else text
        elif text in SPACED and not is_open:
            text = f" {text} "
        elif (is_word and not is_open) or (follows_word and text[:1].isalnum()):
            text = f" {text}"
        line, follows_word = line + text + " " * (text == ","), is_word
    return line.strip()


def _linear(element: Element) -> str:
    text = html.unescape(element.text or "").replace("\N{NO-BREAK SPACE}", " ")
    is_plain = "\\" not in text and element.get("mathvariant", "normal") == "normal"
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
            top, bottom = map(_linear, element)
            is_a_product = set(top).isdisjoint(" /^_√")
            return f"{top if is_a_product else _grouped(top)}/{_grouped(bottom)}"
        case "msqrt":
            return f"√{_grouped(_row(element))}"
        case "mover" if (accent := _ACCENTS.get(_linear(element[1]))) is not None:
            return unicodedata.normalize("NFC", _linear(element[0]) + accent)
        case "msubsup" | "munderover" if (sign := _linear(element[0])) in _LARGE:
            return f"{sign}[{_linear(element[1])} … {_linear(element[2])}] "
        case "msub" | "munder" if (sign := _linear(element[0])) in _LARGE:
            return f"{sign}[{_linear(element[1])}] "
        case "msubsup":
            base, below, above = map(_linear, element)
            return base + _script(below, "_", _LOWERED) + _script(above, "^", _RAISED)
        case "msup" | "msub":
            base, script = map(_linear, element)
            mark, small = ("^", _RAISED) if element.tag == "msup" else ("_", _LOWERED)
            base = _grouped(base) if len(element[0]) else base
            return base + _script(script, mark, small)
    raise ValueError(f"no plain reading of {element.tag}")


def _script(text: str, mark: str, small: dict[str, str]) -> str:
    tight = text.replace(" + ", "+").replace(" − ", "−")
    return (
        "".join(map(small.__getitem__, tight))
        if set(tight) <= small.keys()
        else mark + _grouped(text)
    )


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
