"""A formula as MathML that can wrap.

The LaTeX may come from a user's notation, so the converter's tree is never printed as it is: only
known elements and attributes get through. What cannot be converted is shown as plain text.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from pacproof.checks.claims.records import Formula
from pacproof.checks.logic import layout
from pacproof.checks.views.text import layout_of, visible

_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUTS = {
    "mrow", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover",
    "mspace", "mstyle", "mtable", "mtr", "mtd",
}  # fmt: skip
_ATTRIBUTES = {
    "accent", "form", "linethickness", "lspace", "mathvariant", "maxsize", "minsize", "rspace",
    "stretchy", "width",
}  # fmt: skip
_VALUE = re.compile(r"[a-z]+|\d(\.\d+)?(em)?")
_REFERENCE = re.compile(r"&#x([0-9A-F]{4,5});")
_LONGEST = 20_000
_CLOSING = set(")]}⟩⌋⌉|!")
# About as many characters as fit an indented line of a phone.
_SHORT = 22


class _Run(NamedTuple):
    looseness: tuple[int, int]
    elements: list[Element]


def typeset(formula: Formula) -> Markup:
    if 0 < len(formula.latex) <= _LONGEST:
        cut = layout.runs(layout_of(formula), latex=True)
        with suppress(Exception):  # The converter's errors share no base class.
            return Markup(_wrapping([_Run(run[:2], _converted(run.text)) for run in cut]))
    return Markup("<code>{}</code>").format(visible(formula.text))


@lru_cache(maxsize=4096)
def _converted(latex: str) -> list[Element]:
    (row,) = convert_to_element(latex)
    return _tidied(row)


def _tidied(parent: Element) -> list[Element]:
    children = [_tidy(child) for child in parent]
    for before, child in zip([None, *children], children, strict=False):
        follows_sign = before is None or (
            before.tag in ("mo", "mspace") and before.text not in _CLOSING
        )
        if child.text == "−" and follows_sign:
            child.set("form", "prefix")
    return children


def _tidy(element: Element) -> Element:
    text = _REFERENCE.sub(lambda found: chr(int(found[1], 16)), element.text or "")
    if element.tag not in _TOKENS | _LAYOUTS or "\\" in text:
        raise ValueError(f"cannot show {element.tag} {text}")
    attributes = element.attrib.items()
    tidy = Element(element.tag, {k: v for k, v in attributes if _is_harmless(k, v)})
    tidy.text = text
    tidy.extend(_tidied(element))
    if text in ("|", ".", "/") and tidy.tag == "mo":
        tidy.attrib.update(stretchy="false", lspace="0", rspace="0")
    if tidy.tag == "mrow" and len(tidy) > 1 and all(map(_is_upright_letter, tidy)):
        word = Element("mi")
        word.text = "".join(letter.text or "" for letter in tidy)
        return word
    return tidy[0] if tidy.tag == "mrow" and len(tidy) == 1 and tidy[0].tag != "mo" else tidy


def _is_harmless(attribute: str, value: str) -> bool:
    return attribute in _ATTRIBUTES and _VALUE.fullmatch(value) is not None


def _is_upright_letter(element: Element) -> bool:
    return element.tag == "mi" and (element.get("mathvariant") == "normal" or element.text == "_")


def _written(element: Element) -> str:
    attributes = "".join(f' {name}="{value}"' for name, value in element.attrib.items())
    inside = str(escape(visible(element.text or ""))) + "".join(map(_written, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


def _wrapping(runs: Sequence[_Run]) -> str:
    """Nested boxes, since browsers break no line inside <math>. The loosest break comes first."""
    parts = [part for run in runs for part in run.elements]
    if len(runs) == 1 or sum(len(text) for part in parts for text in part.itertext()) <= _SHORT:
        return f"<math>{''.join(map(_written, parts))}</math>"
    loosest = min(run.looseness for run in runs[1:])
    cuts = [at for at, run in enumerate(runs) if at and run.looseness == loosest]
    pieces = (runs[start:end] for start, end in pairwise([0, *cuts, len(runs)]))
    return f"<span>{'<wbr>'.join(map(_wrapping, pieces))}</span>"
