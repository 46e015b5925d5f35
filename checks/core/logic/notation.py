"""Reads a symbol's notation as a form: where its arguments, and the whole, need brackets."""

import re
from functools import cache

from pacproof.checks.core.logic.layout import (
    ATOM,
    BINDER,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    Form,
    Slot,
    Template,
    written,
)
from pacproof.checks.core.logic.names import name_layout
from pacproof.checks.core.logic.typesetting import may_break

PLACEHOLDER = re.compile(r"\$(?:\((b?)(\d)\)|([vb]?)(\d))")
_INNERMOST_BRACKETS = re.compile(r"\(…\)|\[…\]|\{…\}|⟨…⟩".replace("…", r"[^][(){}⟨⟩]*"))
_SPECIAL = re.compile(rf"{PLACEHOLDER.pattern}|(?P<word> ?[^\W\d_]{{2,}} ?)|[{{}}%&#~]")
_SCRIPT = re.compile(r"(?<!\\)([_^])(\$\(b?\d\)|\$[vb]?\d|\([^()]*\)|-?[^\W_]+|\\mathrm\{\w*\})")
_RELATION = r"[∈∉<≤=≠>≥~⊆⊂]|\\(?:in|notin|leq?|geq?|neq?|sim|subseteq)\b"
_OPENS = r"[(\[⟨⌊⌈]|(?<!\\)[,;]|\s\|\s|\\(?:mid|langle|lfloor|lceil|\{)"
_CLOSES = r"[)\]⟩⌋⌉,;]|\s\|\s|\\(?:mid|rangle|rfloor|rceil|\})"


def part_of(place: re.Match[str]) -> tuple[int, str]:
    """The position of an argument, and "v" or "b" for its variable or body alone."""
    return int(place[2] or place[4]), place[1] or place[3] or ""


@cache
def form_of(text: str, latex: str | None, seen: str) -> tuple[Form, list[tuple[int, str]]]:
    """The form, and what its parts are. `seen` is the plain notation that the LaTeX looks like."""
    latex = _SCRIPT.sub(r"\1{\2}", latex or _SPECIAL.sub(_as_latex, text))
    parts = sorted({part_of(place) for place in PLACEHOLDER.finditer(text + " " + latex)})

    def template(source: str, is_latex: bool) -> Template:
        pieces: list[str | Slot] = []
        start = 0
        for place in PLACEHOLDER.finditer(source):
            breaks = not is_latex or may_break(source, place.start())
            slot = parts.index(part_of(place)), _needed_at(place, is_latex), breaks
            pieces += [source[start : place.start()], slot]
            start = place.end()
        return (*pieces, source[start:]), _level_of(seen if is_latex else text)

    return (template(text, False), template(latex, True)), parts


def outline(template: str, placeholder: str, brackets: str) -> str:
    """What a notation shows outside its brackets."""
    shown, count = PLACEHOLDER.sub(placeholder, template), 1
    while count:
        shown, count = _INNERMOST_BRACKETS.subn(brackets, shown)
    return shown


def _level_of(template: str) -> int:
    shown = outline(template, "x", "g")
    if " " in shown or re.fullmatch(r"x[^\w^]+x", shown):
        return SUM if "$v" in template else RELATION
    return ATOM if shown.replace("_", "").isalpha() else POWER


def _needed_at(place: re.Match[str], is_latex: bool) -> int:
    """How tightly an argument must hold together to stand at a placeholder without brackets."""
    if place[2]:
        return PRODUCT if place[1] else ATOM
    before, after = place.string[: place.start()], place.string[place.end() :]
    # LaTeX does not show braces, so they enclose only as the argument of a command or a script.
    opens = _OPENS + (r"|[a-z}^_]\{" if is_latex else r"|\{")
    return max(
        _separation(before, rf"(?:{opens})\s*$", rf"(?:{_RELATION})\s*$"),
        _separation(after, rf"^\s*?(?:{_CLOSES}|\}})", rf"^\s*(?:{_RELATION})"),
    )


def _separation(beside: str, bracket: str, relation: str) -> int:
    if re.search(bracket, beside):
        return BINDER
    return SUM if not beside or re.search(relation, beside) else ATOM


def _as_latex(found: re.Match[str]) -> str:
    if word := found["word"]:
        upright = written(name_layout(word.strip()), latex=True)
        return word.replace(" ", "\\ ").replace(word.strip(), upright)
    return found[0] if found[0][0] == "$" else r"\sim " if found[0] == "~" else "\\" + found[0]
