"""Cuts a statement into tokens."""

import re
import unicodedata
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from pacproof.checks.errors import InputError
from pacproof.checks.parsing.places import Place

_SPELLINGS = {
    "+": "+",
    "-": "- − – ‐ ‑",
    "*": "* · ⋅ × ∗ ∙",
    "/": "/ ÷ ∕ ⁄",
    "^": "^ ** ˆ",
    "<": "<",
    ">": ">",
    "<=": "<= ≤ ⩽ ≦",
    ">=": ">= ≥ ⩾ ≧",
    "=": "= ==",
    "!=": "!= ≠ ≠",
    "->": "-> => ==> ⇒ ⟹ → ⟶",
    "<->": "<-> <=> ⇔ ⟺ ↔",
    "and": "∧",
    "or": "∨",
    "not": "¬",
    "|": "| ∣",
    **{sign: sign for sign in "()[]{},!√⌊⌋⌈⌉"},
}
_SIGNS = {spelling: sign for sign, line in _SPELLINGS.items() for spelling in line.split()}
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(rf"(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][+−-]?[0-9]+)?")
_THOUSANDS = re.compile(r"(?<=[0-9],)0[0-9]{2}(?![0-9])")
_LOWERED_LETTERS = re.compile("[ₐ-ₜᵢ-ᵪⱼ]+")
_INVISIBLE = "\ufeff\u200b"
_KEYWORDS = ("and", "or", "not")
_ADVICE = {
    "&": "write `and`",
    "%": "write a percentage as a decimal, such as 0.05; there is no remainder",
    "\\": "LaTeX is not read; write log(x), sqrt(x) and a/b",
    "∑": "write sum(term, k, first, last)",
    "∀": "every declared variable is already universal",
    "∃": "a statement is about all values of its variables",
    "∈": "declare variables with --nat, --int or --real, and their ranges with --given",
    "≈": "state an inequality instead",
}


class Token(NamedTuple):
    kind: Literal["number", "name", "sign", "end"]
    # A sign is given in one spelling, and a name as `canonical` has it.
    text: str
    start: int
    end: int


def canonical(name: str) -> str:
    """One spelling for a name: ε, ϵ and 𝜀 are all `epsilon`, x₁ is `x1`, and pᵢ is `p_i`."""
    plain = unicodedata.normalize("NFKC", _LOWERED_LETTERS.sub(r"_\g<0>", name))
    letter = re.fullmatch(
        r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(plain[:1] or " ", "")
    )
    if letter is None or any(character.isalpha() for character in plain[1:].partition("_")[0]):
        return plain
    word = letter[2].lower().replace("lamda", "lambda")
    return (word if letter[1] == "SMALL" else word.capitalize()) + plain[1:]


def tokenize(text: str, what: str) -> list[Token]:
    tokens: list[Token] = []
    at = 0
    while at < len(text):
        end = at + 1
        if text[at].isspace() or text[at] in _INVISIBLE:
            pass
        elif _THOUSANDS.match(text, at):
            raise Place(what, text, at - 1, at).error("write a number without commas, as 10_000")
        elif match := _NUMBER.match(text, at):
            end = match.end()
            tokens.append(Token("number", match[0].replace("−", "-"), at, end))
        elif match := _SIGN.match(text, at):
            end = match.end()
            tokens.append(Token("sign", _SIGNS[match[0]], at, end))
        elif _is_raised(text[at]):
            end = at + len(list(takewhile(_is_raised, text[at:])))
            tokens += _exponent(text, at, end, what)
        elif text[at].isidentifier():
            while end < len(text) and _continues_name(text[end]):
                end += 1
            name = canonical(text[at:end])
            tokens.append(Token("sign" if name in _KEYWORDS else "name", name, at, end))
        else:
            sign = f"`{text[at]}`" if text[at].isprintable() else f"U+{ord(text[at]):04X}"
            advice = _ADVICE.get(text[at], "remove it")
            raise Place(what, text, at, end).error(f"{sign} has no meaning here; {advice}")
        at = end
    _refuse_unclear_factorials(tokens, text, what)
    return [*tokens, Token("end", "", len(text), len(text))]


def _is_raised(character: str) -> bool:
    return unicodedata.decomposition(character).startswith("<super>")


def _exponent(text: str, start: int, end: int, what: str) -> list[Token]:
    after = text[end:].lstrip()
    if after.startswith(("^", "ˆ", "**", "!")) and not after.startswith("!="):
        raise Place(what, text, start, end).error("it is unclear what is raised; add brackets")
    try:
        lowered = tokenize(f"^({unicodedata.normalize('NFKC', text[start:end])})", what)
    except InputError:
        raise Place(what, text, start, end).error("this is no exponent; write it after ^") from None
    return [each._replace(start=start, end=end) for each in lowered[:-1]]


def _refuse_unclear_factorials(tokens: list[Token], text: str, what: str) -> None:
    """`n!=3` is n ≠ 3, but in `n!= 6` or `n!=n*(n-1)!` a factorial may well be meant."""
    has_factorial = any(token.text == "!" for token in tokens)
    for before, token in pairwise(tokens):
        is_attached = text[token.start : token.end] == "!=" and before.end == token.start
        if is_attached and (has_factorial or text[token.end : token.end + 1] in (" ", "=")):
            problem = "this has two readings; write `n! = m` for a factorial, or `n != m`"
            raise Place(what, text, token.start, token.end).error(problem)


def _continues_name(character: str) -> bool:
    if character in _SIGNS or _is_raised(character):
        return False
    return f"x{character}".isidentifier() or character in "₀₁₂₃₄₅₆₇₈₉"
