"""A formula as MathML that can wrap.

The LaTeX may come from a user's notation, so the converter's tree is never printed as it is: only
known elements and attributes get through. Whatever would lose a part is shown as plain text.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from pacproof.checks.claims.records import Formula
from pacproof.checks.views.text import visible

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
# A notation without `latex` is read as LaTeX, where these vanish or bind one character alone.
_LOSSY = re.compile(r"[%&#$~]|[_^]\s*(\w\w|[-(\[])|\\(def|let|(re)?newcommand)\b")
_ESCAPED_SIGN = re.compile(r"\\[^a-zA-Z]")
_LONGEST = 20_000

# Browsers do not break a line inside <math>, so a long one is cut after these, loosest first.
# A comma with a space after it parts the variables of a quantifier.
_BREAKS = (".", "⇔", "⇒", "∣↦", "∨", "∧", [", "], "=≠≤<≥>∈∉⊇", ",", "+−", "·⋅")
_LOOSENESS = {sign: level for level, signs in enumerate(_BREAKS) for sign in signs}
_OPENING, _CLOSING = set("([{⟨⌊⌈"), set(")]}⟩⌋⌉")
# About as many characters as fit an indented line of a phone.
_SHORT = 22


def typeset(formula: Formula) -> Markup:
    try:
        written = _wrapping(_parts(formula.latex))
    except Exception:  # The converter's errors share no base class.
        written = ""
    if written and written.count("{") >= formula.text.count("{"):
        return Markup(written)
    return Markup("<code>{}</code>").format(visible(formula.text))


def _parts(latex: str) -> list[Element]:
    bare = _ESCAPED_SIGN.sub("", latex)
    if len(latex) > _LONGEST or _LOSSY.search(bare) or not _is_balanced(bare):
        raise ValueError("not safe to typeset")
    (row,) = convert_to_element(latex)
    return _tidied(row)


def _is_balanced(latex: str) -> bool:
    depth = 0
    for brace in re.findall("[{}]", latex):
        depth += 1 if brace == "{" else -1
        if depth < 0:
            return False
    return depth == 0


def _tidied(parent: Element) -> list[Element]:
    children = [_tidy(child) for child in parent]
    for before, child in zip([None, *children], children, strict=False):
        follows_sign = before is None or (
            before.tag in ("mo", "mspace") and before.text not in (*_CLOSING, "|", "!")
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


def _wrapping(parts: Sequence[Element]) -> str:
    """Nested boxes, so that a line breaks at the loosest sign that makes it fit."""
    is_short = sum(len(text) for part in parts for text in part.itertext()) <= _SHORT
    cuts = [] if is_short else _cuts(parts)
    if not cuts:
        return f"<math>{''.join(map(_written, parts))}</math>"
    pieces = (parts[start:end] for start, end in pairwise([0, *cuts, len(parts)]))
    return f"<span>{'<wbr>'.join(map(_wrapping, pieces))}</span>"


def _cuts(parts: Sequence[Element]) -> list[int]:
    depth = 0
    places: dict[tuple[int, int], list[int]] = {}
    for at, part in enumerate(parts):
        depth += (part.text in _OPENING) - (part.text in _CLOSING)
        if part.text in _LOOSENESS and part.get("form") != "prefix":
            after = at + 1
            while after < len(parts) and parts[after].tag == "mspace":
                after += 1
            if after < len(parts):
                sign = ", " if part.text == "," and after > at + 1 else part.text
                places.setdefault((depth, _LOOSENESS[sign]), []).append(after)
    return places[min(places)] if places else []
