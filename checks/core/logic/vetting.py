"""Decides whether a user's notation may be shown: it is free text, and could say `1 = 2`.

Outside its brackets it must show a word or a sign of its own, and no other mathematics.
"""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from pacproof.checks.core.logic import names
from pacproof.checks.core.logic.library_names import original_of
from pacproof.checks.core.logic.notation import PLACEHOLDER, outline, part_of
from pacproof.checks.core.logic.symbols import Symbol

# An argument that touches a digit, a letter or another argument, and what no view can show.
_GARBLED = re.compile(r"(?:[^\W_]|\.)\0|\0[\w'.]|\0 *\0|[$\\]")
_TOKEN = re.compile(r"[^\W\d_](?:[^\W_]|[\u0300-\u036f'])*(?:\^?[*⋆∗])?|\d+| ∣ |.")
# w: an own word, s: an own sign, x: an argument, n: a number, g: brackets, _: a script.
_SCRIPTS = re.compile(r"(?<=[ws])(?:_[xnwg])+|(?<=x)_(?=[ws])")
_OTHER_MATHEMATICS = re.compile(r"[!_]|[xng] *[xng]|[xng]w|w[xn]|^ | $|n w$|[xn] wg")
_POWER = re.compile(r"\w+\^[\0\d\x01]+")
_KINDS = {"\0": "x", "\1": "g", "_": "_", "^": "_", " ": " ", " ∣ ": "s"}
_STYLING = re.compile(r"\\(?:left|right|operatorname|text|math(?:rm|it|bf|sf|cal|scr|frak|bb))\b")


class Notation(NamedTuple):
    text: str
    latex: str | None
    # The plain notation that the LaTeX looks like.
    seen: str
    # The looks of the words and signs that a reader knows it by.
    marks: frozenset[str]


@cache
def notation_of(symbol: Symbol) -> Notation | None:
    if known := original_of(symbol):
        text, latex = known.reading.notation, known.reading.latex
        return Notation(text, latex, text, names.words_in(text)) if text else None
    text, latex = symbol.reading.notation, symbol.reading.latex
    if not text or not (marks := _marks(text, symbol)):
        return None
    if latex and (latex_marks := _marks(seen := _as_seen(latex), symbol)):
        return Notation(text, latex, seen, marks | latex_marks)
    return Notation(text, None, text, marks)


def _marks(template: str, symbol: Symbol) -> frozenset[str]:
    """None at all if the template could mislead."""
    shown = {part_of(place) for place in PLACEHOLDER.finditer(template)}
    needed = set()
    for at, sort in enumerate(symbol.parameter_sorts):
        is_opened = sort.name == "Fun" and (at, "") not in shown
        needed |= {(at, "v"), (at, "b")} if is_opened else {(at, "")}
    is_garbled = not template.isprintable() or _GARBLED.search(PLACEHOLDER.sub("\0", template))
    if shown != needed or is_garbled or any(map(_is_stray, template)):
        return frozenset()
    if template.startswith("(") and outline(template, "\0", "\1") == "\1":
        template = template[1:-1]
    outside = outline(template, "\0", "\1")
    tokens = _TOKEN.findall(outside)
    kinds = "".join(map(_kind, tokens))
    if _POWER.fullmatch(outside) or _OTHER_MATHEMATICS.search(_SCRIPTS.sub("", kinds)):
        return frozenset()
    # A word in a script, as in R_emp and R_true, is part of the mark before it.
    marked = "".join(
        t if k in "ws" else "" if k in "_n" else " " for t, k in zip(tokens, kinds, strict=True)
    )
    found = frozenset().union(*map(names.looks, marked.split()))
    return found if found.isdisjoint(names.reserved_names()) else frozenset()


def _is_stray(character: str) -> bool:
    """Whether it is hidden, or passes for a bracket."""
    seen = "" if character.isascii() else "".join(names.spellings(character))
    return names.is_hidden(character) or not set(seen).isdisjoint("()[]{}")


def _kind(token: str) -> str:
    if token in _KINDS or token.isdecimal():
        return _KINDS.get(token, "n")
    is_word = token[0].isalpha()
    letters = re.sub(r"[\^*⋆∗']", "", token) if is_word else token
    if any(map(names.is_deceptive, letters)) or not (is_word or _is_sign(token)):
        return "!"
    if token != "∣" and names.looks(token).isdisjoint(names.reserved_names()):
        return "w" if is_word else "s"
    return "!"


def _is_sign(token: str) -> bool:
    return not token.isascii() and unicodedata.category(token)[0] in "SP"


def _as_seen(latex: str) -> str:
    """The plain notation that a LaTeX template looks like, with a `$` for what is not known."""
    from latex2mathml.symbols_parser import convert_symbol  # It is slow to load.

    def sign(command: re.Match[str]) -> str:
        code = convert_symbol(command[0].rstrip())
        return chr(int(code, 16)) if code else "$ "

    seen = re.sub(r"\\mathbb\W*[NZR]|\\[a-z]+\{[^}]*\$|(?<!\\)[%&#~]", "$ ", latex)
    seen = re.sub(r"\\(?:[ ,;:]|q?quad\b)", " ", _STYLING.sub("", seen)).replace("\\_", "_")
    seen = re.sub(r"(\\(?:hat|bar|tilde))\{([^\W\d]|\{\w\})\}", r"\2\1", seen)
    count = 1
    while count:
        seen, count = re.subn(r"([_^]?)(?<!\\)\{((?:\\.|[^\\{}])*)\}", _without_braces, seen)
    return re.sub(r"\\(?:[a-zA-Z]+|.)|[{}]", sign, seen).strip()


def _without_braces(group: re.Match[str]) -> str:
    is_simple = re.fullmatch(r"\\?\w+|\*", group[2])
    return f"{group[1]}({group[2]})" if group[1] and not is_simple else group[1] + group[2]
