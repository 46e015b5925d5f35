"""A formula as MathML that can wrap.

The LaTeX may come from a user's notation, so the converter's tree is never printed as it is: only
known elements and attributes get through. What cannot be converted is shown as plain text.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from pacproof.checks.claims.records import Formula
from pacproof.checks.core.logic import layout
from pacproof.checks.language.prose import LONGEST
from pacproof.checks.output.views.mathematics import SPACED
from pacproof.checks.output.views.text import layout_of, visible

_TOKENS = {"mi", "mn", "mo", "mtext"}
_LAYOUTS = {
    "mrow", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover",
    "mspace", "mstyle", "mtable", "mtr", "mtd",
}  # fmt: skip
_ATTRIBUTES = {
    "accent", "columnalign", "form", "linethickness", "lspace", "mathvariant", "maxsize", "minsize",
    "rspace", "stretchy", "width",
}  # fmt: skip
_VALUE = re.compile(r"[a-z]+|\d(\.\d+)?(em)?")
_REFERENCE = re.compile(r"&#x([0-9A-F]{4,5});")
_FUNCTIONS = {"log", "ln", "exp", "sin", "cos", "tan", "sinh", "cosh", "tanh"}
_CLOSING = set(")]}⟩⌋⌉|!")
# About as many characters as fit an indented line of a phone.
_SHORT = 22


class _Run(NamedTuple):
    looseness: tuple[int, int]
    elements: list[Element]


def typeset(formula: Formula) -> Markup:
    if 0 < len(formula.latex) <= LONGEST:
        cut = layout.runs(layout_of(formula), latex=True)
        with suppress(Exception):  # The converter's errors share no base class.
            return Markup(_wrapping([_Run(run[:2], _converted(run.text)) for run in cut]))
    return Markup("<code>{}</code>").format(visible(formula.text))


def typeset_typed(latex: str, source: str) -> Markup:
    """A formula that a person typed. It may break after a sign outside all brackets."""
    with suppress(Exception):
        runs, depth = [_Run((0, 0), [])], 0
        for element in map(_spaced, deepcopy(_converted(latex))):
            runs[-1].elements.append(element)
            text = element.text or ""
            depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
            if text in SPACED and "form" not in element.attrib:
                element.set("form", "infix")
                runs.append(_Run((depth, text in "+−"), []))
        return Markup(_wrapping(runs))
    return Markup("<code>{}</code>").format(visible(source))


def _spaced(whole: Element) -> Element:
    """The converter takes a sign typed in Unicode, and a name such as log, for a variable."""
    for element in whole.iter():
        if element.tag == "mi" and element.text in SPACED:
            element.tag = "mo"
        elif element.tag == "mi" and element.text in _FUNCTIONS:
            element.tag = "mo"
            element.attrib.update(lspace="0.17em", rspace="0.1em")
    return whole


def part_of(whole: Formula, text: str) -> Formula:
    """The part that is printed as this text. Without one, the text as it is."""
    unvisited = [layout_of(whole)]
    while unvisited:
        part = unvisited.pop()
        if (printed := layout.written(part)) == text:
            return Formula.of(part)
        if text in printed:
            unvisited += part[1]
    return Formula(text, "")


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
