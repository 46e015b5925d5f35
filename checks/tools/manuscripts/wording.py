"""Whether a sentence of a proof only derives, or may also restrict what it speaks of.

There is no end to the ways of assuming something, so the words that assume nothing are listed.
"""

import re

from pacproof.checks.language.prose import pieces

RELATION = r"[<>=≤≥]|\\(?:[lg]eq?(?:slant)?|[lg]t|neq?)(?![a-zA-Z])"

_DERIVING = """
a above again algebra all also am an and another apply are as assumption back be because before
begin below both bound by calculation can cancel cauchy check claim clear clearly collect combine
complete computation compute concavity conclude consequently convexity corollary deduce definition
derive desired direct directly divide due each easy elementary equal equality exact expand
expansion expectation exponentiate expression fact factor final finally find finish first follow
formula from further furthermore get give gm hand has have hence here hold hypothesis identity
immediately imply in indeed independence inequality into is it its known last lead left lemma line
linearity logarithm monotonicity moreover multiply next note notice now observe obtain of on one
other our out over previous proof proposition prove put rearrange recall required result rewrite
right root same schwarz second see show side simple simplify since so square standard start step
sum take term that the then theorem therefore these third this thus to together triangle turn two
union use verify we well which with yield
"""
_ENDING = re.compile(r"(?:ies|ied|y?ing|ed|es|[esy])$")
# What follows these is said to be true, and is not supposed.
_ASSERTS = re.compile(
    r"\b(?:since|because|that|have|get|obtain|using|by|hence|thus|then|therefore|gives|yields"
    r"|implies|and|so|inequality|identity|fact|bound|from)[\s,~]*$",
    re.IGNORECASE,
)
_COMMAND = re.compile(r"\\(?:[a-zA-Z]*ref|cite[a-z]*|begin|end)\b[^{}]*\{[^{}]*\}|\\[a-zA-Z]+")
# Such as Markov's, or the Taylor of "by Taylor expansion".
_PERSON = re.compile(r"\b[A-Z]\w*['’]s?|(?<=[a-z] )[A-Z]\w*|\(\w{1,3}\)")


def _stem(word: str) -> str:
    return re.sub(r"(.)\1$", r"\1", _ENDING.sub("", word) if word[3:] else word)


_STEMS = set(map(_stem, _DERIVING.split()))


def only_derives(sentence: str) -> bool:
    before = ""
    for piece in pieces(sentence):
        if not piece.latex:
            before = piece.source
            words = re.findall(r"[^\W\d_]+", _PERSON.sub(" ", _COMMAND.sub(" ", before)).lower())
            if not _STEMS.issuperset(map(_stem, words)):
                return False
        elif not piece.is_displayed and _may_be_supposed(piece.latex, before):
            return False
    return True


def _may_be_supposed(latex: str, before: str) -> bool:
    says = re.search(rf"{RELATION}|\\(?:in|to|rightarrow)\b|^\s*[(\[][^][()]*,", latex)
    return bool(says) and not _ASSERTS.search(before)
