"""Reads a symbol's notation, to tell where its arguments and the whole need brackets."""

import re
from enum import IntEnum, auto


class Level(IntEnum):
    """How tightly a construct holds together."""

    BINDER = auto()
    IFF = auto()
    IMPLIES = auto()
    OR = auto()
    AND = auto()
    RELATION = auto()
    NOT = auto()
    SUM = auto()
    PRODUCT = auto()
    POWER = auto()
    ATOM = auto()


PLACEHOLDER = re.compile(r"\$(?:\((b?)(\d)\)|([vb]?)(\d))")
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}|⟨[^⟨⟩]*⟩")
_NAME = re.compile(r"[^\W\d]\w*(?![\w(\[])")
_SPECIAL = re.compile(r"[{}%&#~\\]|\$(?![(vb\d])")
_SPELLED = {"~": r"\sim ", "\\": r"\backslash "}
_SCRIPT = re.compile(r"([_^])(\$\(b?\d\)|\$[vb]?\d|\([^()]*\)|-?[^\W_]+)")
_RELATION = r"[∈∉<≤=≠>≥~⊆⊂]|\\(?:in|notin|leq?|geq?|neq?|sim|subseteq)\b"
_OPENS = r"[(\[⟨⌊⌈,;]|\s\|\s|\\(?:mid|langle|lfloor|lceil|[{,])"
_CLOSES = r"[)\]⟩⌋⌉,;]|\s\|\s|\\(?:mid|rangle|rfloor|rceil|[},])"


def level_of(template: str) -> Level:
    outline, count = PLACEHOLDER.sub("x", template), 1
    while count:
        outline, count = _INNERMOST_BRACKETS.subn("x", outline)
    if " " in outline:
        if "$v" in template:
            return Level.SUM
        return (
            Level.RELATION
            if re.search(r"\s(?:[∧∨⇒⇔]|if|and|or)\s", outline) is None
            else Level.BINDER
        )
    if re.search("[-−+]", outline):
        return Level.SUM
    if re.search("[·*/×]", outline):
        return Level.PRODUCT
    return Level.ATOM if outline.replace("_", "").isalpha() else Level.POWER


def needed_at(place: re.Match[str], *, is_latex: bool) -> Level:
    """How tightly an argument must hold together to stand at a placeholder without brackets."""
    if place[2]:
        return Level.PRODUCT if place[1] else Level.ATOM
    before, after = place.string[: place.start()], place.string[place.end() :]
    # LaTeX does not show braces, so they enclose only as the argument of a command or a script.
    opens = _OPENS + (r"|[a-z}^_]\{" if is_latex else r"|\{")
    sides = (
        _separation(before, rf"(?:{opens})\s*$", rf"(?:{_RELATION})\s*$"),
        _separation(after, rf"^\s*?(?:{_CLOSES}|\}})", rf"^\s*(?:{_RELATION})"),
    )
    return max(sides)


def _separation(beside: str, bracket: str, relation: str) -> Level:
    if re.search(bracket, beside):
        return Level.BINDER
    return Level.SUM if not beside or re.search(relation, beside) else Level.ATOM


def names_in(template: str) -> list[str]:
    """The words of a notation that a variable could be mistaken for."""
    return _NAME.findall(PLACEHOLDER.sub(" ", template))


def as_latex(template: str) -> str:
    """A plain notation, for a symbol that has no LaTeX of its own."""
    escaped = _SPECIAL.sub(lambda found: _SPELLED.get(found[0], "\\" + found[0]), template)
    return _SCRIPT.sub(r"\1{\2}", escaped)
