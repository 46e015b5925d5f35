"""The spellings of a name, and the names in a run of letters such as `nx`."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Upsilon Phi Psi Omega "
    "varepsilon vartheta varkappa varrho varphi ell"
)
_LETTER = rf"\\(?:{_GREEK.replace(' ', '|')})(?![a-zA-Z])"
_UPRIGHT = r"\\(?:mathrm|mathit|mathsf|operatorname\*?|text|textrm)\s*"
_WORD = rf"{_UPRIGHT}\{{\s*[a-zA-Z](?:[a-zA-Z0-9]|\\_)*\s*\}}"
_ONE = rf"(?:{_LETTER}|[a-zA-Z])"
_ACCENT = r"\\(?:wide)?(hat|tilde|bar|overline)(?![a-zA-Z])\s*"
LATEX_NAME = re.compile(
    rf"{_LETTER}|\{{{_LETTER}\}}(?=[_'])|{_WORD}|{_ACCENT}(?:\{{\s*{_ONE}\s*\}}|{_ONE})"
)
_LABEL = rf"(?:{_LETTER}|{_WORD}|\\(?:min|max)(?![a-zA-Z])|[a-zA-Z0-9])"
# A subscript is a label, not a number: x_{n+1} would need a sequence.
SUBSCRIPT = re.compile(rf"\s*_\s*(?:\{{(?:\s*{_LABEL})+\s*\}}|{_LABEL})")
_LOWERED_LETTERS = re.compile("[ₐ-ₜᵢ-ᵪⱼ]+")
_VARIANT = re.compile(r"\\var(?=[a-z])")
_LONGEST = 40


@cache
def canonical(name: str) -> str:
    r"""One spelling: ε, ϵ and \varepsilon are `epsilon`, x₁ is `x1`, pᵢ and p_{i} are `p_i`."""
    plain = unicodedata.normalize("NFKC", _LOWERED_LETTERS.sub(r"_\g<0>", _without_latex(name)))
    letter = re.fullmatch(
        r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(plain[:1] or " ", "")
    )
    if letter is None or any(character.isalpha() for character in plain[1:].partition("_")[0]):
        return plain
    word = letter[2].lower().replace("lamda", "lambda")
    return (word if letter[1] == "SMALL" else word.capitalize()) + plain[1:]


def _without_latex(name: str) -> str:
    name = re.sub(rf"{_ACCENT}\{{?\s*({_ONE})", r"\2_\1", name.replace("\\overline", "\\bar"))
    name = _VARIANT.sub("", re.sub(_UPRIGHT, "", name)).replace("\\ell", "l")
    return re.sub(r"[\\{}\s]", "", name).replace("′", "'")


def variant(spelling: str) -> str | None:
    r"""Tells apart the letters that LaTeX prints differently, though they are one name here."""
    if _VARIANT.match(spelling.lstrip("{")) or spelling.startswith("\\ell"):
        return "variant"
    return "usual" if spelling.lstrip("{").startswith("\\") or spelling[0] == "l" else None


def splittings(letters: str, is_known: Callable[[str], bool]) -> list[tuple[str, ...]]:
    """At most two ways to write the letters as a row of known names."""
    ways: dict[int, list[tuple[str, ...]]] = {len(letters): [()]}
    # A subscript in braces, or one that is a command, is never cut.
    whole_from = len(re.split(r"[\\{]", letters)[0]) - 1
    for start in reversed(range(len(letters))):
        ends = range(start + 1, min(start + _LONGEST, len(letters)) + 1)
        ways[start] = [
            (letters[start:end], *rest)
            for end in ends
            if ways[end] and not whole_from < end < len(letters) and is_known(letters[start:end])
            for rest in ways[end]
        ][:2]
    return ways[0]
