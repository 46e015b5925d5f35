"""Cuts a statement into tokens."""

import re
import unicodedata
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.language import latex
from pacproof.checks.language.names import LATEX_NAME, SUBSCRIPT, canonical
from pacproof.checks.language.places import Place

RELATIONS = ("<", "<=", ">", ">=", "=", "!=")
# The sign that starts a subscript. A bare _ is a name.
LOWERED = "\\_"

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
    "‖": "‖ ∥",
    "…": "… ... ⋯",
    "∈": "∈ ∊",
    **{sign: sign for sign in "()[]{},!√⌊⌋⌈⌉∞"},
}
_SIGNS = {spelling: sign for sign, line in _SPELLINGS.items() for spelling in line.split()}
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(rf"(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][+−-]?[0-9]+)?")
_THOUSANDS = re.compile(r"(?<=[0-9],)0[0-9]{2}(?![0-9])")
_PRIMES = re.compile("['′]*")
_LARGE = {"∑": "sum", "∏": "prod", "Σ": "sum", "Π": "prod"}
# The Greek letters are names, unless an index follows.
_LARGE_SIGN = re.compile(r"[∑∏]|[ΣΠ](?=_[{(]\s*\w+\s*=)")
_WITH_LIMITS = re.compile(r"(?:log|sum|prod)(?=_\s*[{(])")
_INVISIBLE = "\ufeff\u200b"
_KEYWORDS = ("and", "or", "not")
_ADVICE = {
    "&": "write `and`",
    "%": "write a percentage as a decimal, such as 0.05; there is no remainder",
    "∀": "it can only start the statement, as in ∀ n ∈ ℕ.",
    "∃": "a statement is about all values of its variables",
    "≈": "state an inequality instead",
}


class Token(NamedTuple):
    kind: Literal["number", "name", "sign", "end"]
    # A sign is given in one spelling, and a name as `canonical` has it.
    text: str
    start: int
    end: int
    # A name as it was written.
    spelling: str = ""


def tokenize(text: str, what: str, start: int = 0) -> list[Token]:
    tokens: list[Token] = []
    at, is_latex = start, latex.is_latex(text)
    while at < len(text):
        end = at + 1
        if text[at].isspace() or text[at] in _INVISIBLE:
            pass
        elif is_latex and (found := _in_latex(text, at, what, tokens)):
            end = found
        elif _THOUSANDS.match(text, at):
            raise Place(what, text, at - 1, at).error("write a number without commas, as 10_000")
        elif match := _NUMBER.match(text, at):
            # In x^2. the point ends the sentence.
            end = match.end() - (is_latex and match[0].endswith("."))
            if is_latex and "e" in match[0].lower():
                problem = "in LaTeX this has two readings; write 10^{-6}, or 2 \\cdot e - 1"
                raise Place(what, text, at, end).error(problem)
            tokens.append(Token("number", text[at:end].replace("−", "-"), at, end))
        elif match := _SIGN.match(text, at):
            end = match.end()
            tokens.append(Token("sign", _SIGNS[match[0]], at, end))
        elif _is_raised(text[at]):
            end = at + len(list(takewhile(_is_raised, text[at:])))
            tokens += _exponent(text, at, end, what)
        elif _LARGE_SIGN.match(text, at):
            tokens.append(Token("name", _LARGE[text[at]], at, end, text[at]))
        elif match := _WITH_LIMITS.match(text, at):
            end = match.end()
            tokens.append(Token("name", match[0], at, end, match[0]))
        elif text[at] == "_" and tokens and tokens[-1].end == at and tokens[-1].kind != "number":
            is_script = tokens[-1].kind == "name" or text[end : end + 1] == "{"
            end = end if is_script else _end_of_word(text, at)
            tokens.append(Token("sign", LOWERED, at, end) if is_script else _name(text, at, end))
        elif text[at].isidentifier():
            end = _end_of_word(text, at)
            tokens.append(_name(text, at, end))
        else:
            sign = f"`{text[at]}`" if text[at].isprintable() else f"U+{ord(text[at]):04X}"
            advice = _ADVICE.get(text[at], "remove it")
            raise Place(what, text, at, end).error(f"{sign} has no meaning here; {advice}")
        at = end
    _refuse_unclear_factorials(tokens, text, what)
    return [*tokens, Token("end", "", len(text), len(text))]


def _name(text: str, start: int, end: int) -> Token:
    name = canonical(text[start:end])
    return Token("sign" if name in _KEYWORDS else "name", name, start, end, text[start:end])


def _end_of_word(text: str, start: int) -> int:
    end = start + 1 + len(list(takewhile(_continues_name, text[start + 1 :])))
    is_open = end - start > 1 and text[end - 1] == "_" and text[end : end + 1] in ("{", "\\")
    return _end_of_marks(text, end - 1) if is_open else _end_of_primes(text, end)


def _end_of_marks(text: str, at: int) -> int:
    """Past the subscript and the primes of a name."""
    subscript = SUBSCRIPT.match(text, at)
    return _end_of_primes(text, subscript.end() if subscript else at)


def _end_of_primes(text: str, at: int) -> int:
    return primes.end() if (primes := _PRIMES.match(text, at)) else at


def _in_latex(text: str, at: int, what: str, tokens: list[Token]) -> int | None:
    """Adds what only LaTeX would write here, and says where that ends."""

    def add(sign: str, end: int) -> int:
        tokens.append(Token("sign", sign, at, end))
        return end

    for pattern, sign in latex.PHRASES.items():
        if match := pattern.match(text, at):
            return add(sign, match.end())
    remark = latex.REMARK.match(text, at)
    if remark and latex.CONDITION.search(remark[0]):
        problem = "this remark may be a condition; remove it, and give a condition with --given"
        raise Place(what, text, at, remark.end()).error(problem)
    if match := latex.ANNOTATED.match(text, at):
        relation = latex.SIGNS.get(match[1][1:], match[1])
        if relation in RELATIONS:
            return add(relation, match.end())
    if match := latex.UNSEEN.match(text, at):
        return match.end()
    if match := latex.FENCE.match(text, at):
        if tokens and text[match.end() :].strip(" \t\r\n.,;"):
            raise Place(what, text, at, match.end()).error("the formula ends here; ask about one")
        return match.end()
    if text[at] == "%" and "\\begin" in text:
        return at + len(text[at:].partition("\n")[0])
    if text[at] in "&;." and not (_NUMBER.match(text, at) or _SIGN.match(text, at)):
        return add(text[at], at + 1)
    if text[at] == "_":
        return add(LOWERED, at + 1)
    if match := LATEX_NAME.match(text, at):
        is_function = canonical(match[0]) in latex.FUNCTIONS
        tokens.append(
            _name(text, at, match.end() if is_function else _end_of_marks(text, match.end()))
        )
        return tokens[-1].end
    if not (match := latex.COMMAND.match(text, at)):
        return None
    if match[1] in latex.SIGNS:
        return add(latex.SIGNS[match[1]], match.end())
    if match[1] in latex.FUNCTIONS:
        tokens.append(_name(text, at, match.end()))
        return match.end()
    advice = latex.ADVICE.get(match[1], "write it out, if it is a macro")
    shown = match[0] if match[0].isprintable() else "\\"
    raise Place(what, text, at, match.end()).error(f"`{shown}` is not read; {advice}")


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
    has_factorial = latex.is_latex(text) or any(token.text == "!" for token in tokens)
    for before, token in pairwise(tokens):
        is_attached = text[token.start : token.end] == "!=" and before.end == token.start
        if is_attached and (has_factorial or text[token.end : token.end + 1] in (" ", "=")):
            problem = "this has two readings; write `n! = m` for a factorial, or `n != m`"
            raise Place(what, text, token.start, token.end).error(problem)


def _continues_name(character: str) -> bool:
    if character in _SIGNS or _is_raised(character):
        return False
    return f"x{character}".isidentifier() or character in "₀₁₂₃₄₅₆₇₈₉"
