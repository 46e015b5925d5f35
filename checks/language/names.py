"""The spellings of a name, and the names in a run of letters such as `nx`."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
)
GREEK = _GREEK.split()
_VARIANTS = ("varepsilon", "vartheta", "varkappa", "varrho", "varphi", "ell")
_LETTER = rf"\\(?:{'|'.join((*GREEK, *_VARIANTS))})(?![a-zA-Z])"
_UPRIGHT = r"\\(?:mathrm|mathit|mathsf|operatorname\*?|text|textrm)\s*"
_WORD = rf"{_UPRIGHT}\{{\s*[a-zA-Z](?:[a-zA-Z0-9]|\\_)*\s*\}}"
_ONE = rf"(?:{_LETTER}|[a-zA-Z])"
# A mark on a letter becomes a suffix of the name. The first command of each writes it.
_MARKS = {
    "hat": "hat widehat",
    "tilde": "tilde widetilde",
    "bar": "bar overline",
    "cal": "mathcal mathscr",
    "bf": "boldsymbol mathbf bm",
    "vec": "vec",
    "check": "check widecheck",
    "breve": "breve",
    "underline": "underline",
    "frak": "mathfrak",
}
_MARK_OF = {command: mark for mark, line in _MARKS.items() for command in line.split()}
_MARK = rf"\\({'|'.join(_MARK_OF)})(?![a-zA-Z])\s*"
_MARKED = rf"{_MARK}(?:\{{\s*{_ONE}\s*\}}|{_ONE})"
LATEX_NAME = re.compile(
    rf"{_LETTER}|\{{{_LETTER}\}}(?=[_'])|{_WORD}|{_MARK}(?:\{{\s*{_MARKED}\s*\}}|{_MARKED})"
    rf"|{_MARKED}"
)
_LABEL = rf"(?:{_LETTER}|{_WORD}|\\(?:min|max)(?![a-zA-Z])|[a-zA-Z0-9])"
# It is a label or an index, as the declarations have it.
SUBSCRIPT = re.compile(rf"\s*_\s*(?:\{{(?:\s*{_LABEL})+\s*\}}|{_LABEL})")
_STAR = r"(?:\*|\\(?:star|ast)(?![a-zA-Z]))"
STAR = re.compile(rf"\^\s*(?:{_STAR}|\{{\s*{_STAR}\s*\}})")
PRIMES = re.compile(r"(?:['′]|\^\s*(?:\\prime(?![a-zA-Z])|\{\s*\\prime\s*\}))*")
_LOWERED_LETTERS = re.compile("[ₐ-ₜᵢ-ᵪⱼ]+")
_LOWERED = re.compile("[₀-₉ₐ-ₜᵢ-ᵪⱼ]+$")
_COMBINING = {"\u0302": "_hat", "\u0303": "_tilde", "\u0304": "_bar", "\u0305": "_bar"}
_VARIANT = re.compile(r"\\var(?=[a-z])")
_LONGEST = 40


@cache
def canonical(name: str) -> str:
    r"""One spelling: ε, ϵ and \varepsilon are `epsilon`, x₁ is `x1`, pᵢ and p_{i} are `p_i`."""
    marked = "".join(map(_with_mark, _without_latex(name)))
    plain = unicodedata.normalize("NFKC", _LOWERED_LETTERS.sub(r"_\g<0>", marked))
    letter = re.fullmatch(
        r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(plain[:1] or " ", "")
    )
    if letter is None or any(character.isalpha() for character in plain[1:].partition("_")[0]):
        return plain
    word = letter[2].lower().replace("lamda", "lambda")
    return (word if letter[1] == "SMALL" else word.capitalize()) + plain[1:]


def _with_mark(character: str) -> str:
    """ĥ is `h_hat`, and 𝒵 is not Z."""
    if character.isascii():
        return character
    if "SCRIPT CAPITAL" in unicodedata.name(character, ""):
        return character + "_cal"
    parts = unicodedata.normalize("NFD", character)
    return parts[:-1] + _COMBINING[parts[-1]] if parts[-1] in _COMBINING else character


def _without_latex(name: str) -> str:
    if star := STAR.search(name):
        stem, lowered, rest = (name[: star.start()] + name[star.end() :]).partition("_")
        name = f"{stem}_star{lowered}{rest}"
    if marked := re.match(rf"((?:{_MARK}\{{?\s*)+)({_ONE})", name):
        marks = [_MARK_OF[each] for each in reversed(re.findall(_MARK, marked[1]))]
        name = "_".join((marked[3], *marks)) + name[marked.end() :]
    name = re.sub(r"\^\s*\{?\s*\\prime", "'", name)
    name = _VARIANT.sub("", re.sub(_UPRIGHT, "", name)).replace("\\ell", "l")
    return re.sub(r"[\\{}\s]", "", name).replace("′", "'")


def as_latex(name: str) -> str:
    """A spelling of the name that `canonical` takes back to it."""
    bare = name.rstrip("'")
    stem, *parts = bare.rstrip("_").split("_")
    is_letter = stem in GREEK or len(stem) == 1
    shown = f"\\{stem}" if stem in GREEK else "\\ell" if stem == "l" else stem
    while is_letter and parts and parts[0] in _MARKS:
        shown = f"\\{_MARKS[parts.pop(0)].split()[0]}{{{shown}}}"
    star = "^*" if is_letter and parts[:1] == ["star"] else ""
    parts = parts[bool(star) :]
    if not is_letter or parts[1:] or not all(each.isalnum() for each in parts):
        escaped = bare.replace("_", "\\_")
        is_upright = bare.isascii() and bare[0].isalpha()
        shown, star, parts = f"\\mathrm{{{escaped}}}" if is_upright else bare, "", []
    for label in parts:
        is_word = label.isalpha() and label.isascii() and len(label) > 1
        written = f"\\{label}" if label in GREEK else f"\\mathrm{{{label}}}" if is_word else label
        shown += f"_{written}" if len(written) == 1 else f"_{{{written}}}"
    return shown + star + name[len(bare) :]


def subscripts(spelling: str) -> Iterator[tuple[str, int, int]]:
    """Each way to see a name as a stem with a subscript: the stem, and where the subscript is."""
    if lowered := _LOWERED.search(spelling):
        yield canonical(spelling[: lowered.start()]), *lowered.span()
    for at in reversed(range(1, len(spelling))):
        before = spelling[:at]
        if spelling[at] == "_" and before.count("{") == before.count("}") and before[-1] != "\\":
            marks = re.search(rf"(?:{STAR.pattern})?{PRIMES.pattern}$", spelling[at + 1 :])
            end = at + 1 + (marks.start() if marks else 0)
            if spelling[at + 1 : end] not in (*_MARKS, "star"):
                yield canonical(before + spelling[end:]), at + 1, end


def is_label(subscript: str) -> bool:
    """Whether it is a word, as in x_max, rather than an index."""
    word = canonical(subscript).rstrip("'")
    return word in _MARKS or (word.isalpha() and len(word) > 2 and word not in GREEK)


def variant(spelling: str) -> str | None:
    r"""Tells apart the letters that LaTeX prints differently, though they are one name here."""
    if _VARIANT.match(spelling.lstrip("{")) or spelling.startswith("\\ell"):
        return "variant"
    return "usual" if spelling.lstrip("{").startswith("\\") or spelling[0] == "l" else None


def splittings(letters: str, is_known: Callable[[str, bool], bool]) -> list[tuple[str, ...]]:
    """At most two ways to write the letters as a row of names. `is_known` is told of the last."""
    ways: dict[int, list[tuple[str, ...]]] = {len(letters): [()]}
    # A subscript in braces, or one that is a command, is never cut.
    whole_from = len(re.split(r"[\\{^]", letters)[0]) - 1
    for start in reversed(range(len(letters))):
        ends = range(start + 1, min(start + _LONGEST, len(letters)) + 1)
        ways[start] = [
            (letters[start:end], *rest)
            for end in ends
            if ways[end]
            and not whole_from < end < len(letters)
            and is_known(letters[start:end], end == len(letters))
            for rest in ways[end]
        ][:2]
    return ways[0]
