"""How a name is written, and what it could be mistaken for."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cache

from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.core.logic.layout import Layout, leaf
from pacproof.checks.core.logic.library_names import library_names
from pacproof.checks.core.logic.sorts import BOOL, Sort
from pacproof.checks.core.logic.typesetting import FORMS

_GREEK_NAMES = {
    letter: unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    for letter in "αβγδεηθκλμνπρστφψω"
}
_GREEK = {name: letter for letter, name in _GREEK_NAMES.items()}
_PARTS = re.compile(r"(.*?)([0-9]*)('*)$", re.DOTALL)
_OWN = "own_"


@cache
def text_name(name: str) -> str:
    stem, digits, primes = _PARTS.findall(name)[0]
    is_number = any(look.isdigit() for look in spellings(stem))
    shown = (f"u{ord(c):04x}" if is_number or is_deceptive(c) else c for c in stem)
    return (_GREEK.get(stem) or "".join(shown)) + str(digits + primes)


@cache
def name_layout(name: str) -> Layout:
    stem, digits, primes = _PARTS.findall(text_name(name))[0]
    if stem in _GREEK_NAMES:
        stem = "{\\varepsilon}" if stem == "ε" else f"{{\\{_GREEK_NAMES[stem]}}}"
    elif len(stem) > 1 or stem == "_":
        stem = "\\mathrm{" + stem.replace("_", "\\_") + "}"
    return leaf(text_name(name), stem + (f"_{{{digits}}}" if digits else "") + primes)


@cache
def looks(name: str) -> frozenset[str]:
    """Two names that share one of these could be confused, in some view."""
    return frozenset(re.sub("[ _]", "", each) for each in spellings(text_name(name)))


def spellings(text: str) -> set[str]:
    return {to_ascii(text), to_ascii("".join(map(_look_alike, text)))}


@cache
def _look_alike(character: str) -> str:
    if character.isascii() or character in _GREEK_NAMES:
        return character
    from confusable_homoglyphs.confusables import confusables_data  # It is slow to load.

    alikes = [character, *(each["c"] for each in confusables_data.get(character, ()))]
    return min(alikes, key=lambda each: (not each.isascii(), "\\" in to_ascii(each), each))


def is_hidden(character: str) -> bool:
    """Whether it is invisible, or reorders a line."""
    is_blank = re.search("FILLER|BLANK|SELECTOR|JOINER", unicodedata.name(character, "BLANK"))
    return bool(is_blank) or unicodedata.bidirectional(character) in ("R", "AL", "AN", "BN")


def is_deceptive(character: str) -> bool:
    """Whether it is hidden, or passes for a sign that it is not."""
    if character.isascii():
        return False
    return is_hidden(character) or any(re.match(r"[^\w\\]", s) for s in spellings(character))


@cache
def words_in(text: str) -> frozenset[str]:
    """The looks of the words of a template, with those that its signs become in ASCII."""
    words = re.findall(r"[^\W\d]\w*", re.sub(r"\$\(?[vb]?", " ", f"{text} {to_ascii(text)}"))
    return frozenset[str]().union(*map(looks, words))


@cache
def reserved_words() -> frozenset[str]:
    """What the logic and the library's notations print."""
    signs = [p for (pieces, _), _ in FORMS.values() for p in pieces if isinstance(p, str)]
    signs += library_names().notations
    # The ASCII for × stands between sorts only.
    return words_in(to_ascii(" ".join(signs))) - {"x"}


@cache
def reserved_names() -> frozenset[str]:
    return reserved_words().union(*map(looks, library_names().modules))


def owned(name: str, reserved: Collection[str]) -> str:
    """The name of a user's symbol or sort, marked if it could pass for one of ours."""
    is_mistakable = name.startswith(_OWN) or not looks(name).isdisjoint(reserved)
    return _OWN + name if is_mistakable else name


def claim_name(name: str, taken: set[str]) -> str:
    """The name, with the primes that set it apart from all that is taken. It is taken then."""
    while not looks(name).isdisjoint(taken):
        name += "'"
    taken |= looks(name)
    return name


def claim_variable(name: str, taken: set[str], sort: Sort = BOOL) -> str:
    # A letter such as the C of C(n, k) is mistakable only where it takes arguments.
    is_letter = len(name) == 1 and name.isascii()
    is_safe = is_letter and (sort.name != "Fun" or sort.args[1] is BOOL)
    is_safe = is_safe or looks(name).isdisjoint(reserved_words())
    return claim_name(name if is_safe else name + "'", taken)


def variable_names(given: Iterable[str]) -> list[str]:
    """What a statement that binds these variables, in this order, calls them."""
    taken: set[str] = set()
    return [text_name(claim_variable(name, taken)) for name in given]
