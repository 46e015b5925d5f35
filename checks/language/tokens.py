"""Cuts a statement into tokens."""

import re
import unicodedata
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from pacproof.checks.core.errors import InputError
from pacproof.checks.language import latex, spellings
from pacproof.checks.language.names import LATEX_NAME, PRIMES, STAR, SUBSCRIPT, canonical
from pacproof.checks.language.places import Place, Unread

RELATIONS = ("<", "<=", ">", ">=", "=", "!=")
# The sign that starts a subscript. A bare _ is a name.
LOWERED = "\\_"
# Within `cases`, what ends a value and what ends a row.
WHEN, CASE = "\\when", "\\case"
# The operators that bind a variable.
LARGE = ("sum", "prod", "max", "min", "sup", "inf", "lim", "argmin", "argmax", "bigcup", "bigcap")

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
    "∼": "∼ ~",
    ":=": ":= ≔",
    "⟨": "⟨ 〈",
    "⟩": "⟩ 〉",
    "𝟙": "𝟙 𝟏",
    **{sign: sign for sign in "()[]{},;:!√⌊⌋⌈⌉∞∀∃∉⊆⊂∩∪∖∅⊤"},
}
_SIGNS = {spelling: sign for sign, line in _SPELLINGS.items() for spelling in line.split()}
_SIGN = re.compile("|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))))
_BOARD = "ℝℕℤ𝔼ℙ"
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
# A point that no digit or operator follows ends the sentence.
_POINT = rf"\.(?:{_DIGITS}|(?=[eE][+−-]?[0-9]|\s*[-+*/^<>=!),]))"
_NUMBER = re.compile(rf"(?:{_DIGITS}(?:{_POINT})?|\.{_DIGITS})(?:[eE][+−-]?[0-9]+)?")
_THOUSANDS = re.compile(r"(?<=[0-9],)0[0-9]{2}(?![0-9])")
_LARGE = {"∑": "sum", "∏": "prod", "Σ": "sum", "Π": "prod", "⋃": "bigcup", "⋂": "bigcap"}
# The Greek letters are names, unless an index follows.
_LARGE_SIGN = re.compile(r"[∑∏⋃⋂]|[ΣΠ](?=_[{(]\s*\w+\s*=)")
_WITH_LIMITS = re.compile(rf"(?:log|{'|'.join(LARGE)})(?=_\s*[{{(])")
_INVISIBLE = "\ufeff\u200b"
_KEYWORDS = ("and", "or", "not")
_ABBREVIATIONS = {
    r"i\.\s?i\.\s?d\b\.?": "iid",
    r"a\.\s?s\.": "almost surely",
    r"s\.\s?t\.": "such that",
    r"i\.\s?e\.,?": "namely",
    r"w\.r\.t\.": "with respect to",
    r"w\.\s?p\.": "with probability",
    r"r\.v\.(?:['’]?s\b)?": "random variable",
}
_ABBREVIATION = re.compile("|".join(f"({each})" for each in _ABBREVIATIONS), re.IGNORECASE)
# These are often typed between the dollars.
_IN_FORMULAS = re.compile(r"(?<=[\s~;,])(?:s\.t|a\.s|i\.e)\.")
_OPENS_SENTENCE = re.compile(
    r"[\s}$]*(?:\\[])]\s*)?(?:Let|Fix|Then|Assume|Suppose|Define|Set|If|For|With|There|Moreover)\b"
)
_COMPOUND = re.compile(r"(non|sub|super)[-‐‑–]([a-z]{4,})", re.IGNORECASE)
_REMARK = "this remark may change what is said; remove it, and write a condition in words"
_ADVICE = {
    "&": "write `and`",
    "%": "write a percentage as a decimal, such as 0.05; there is no remainder",
    "≈": "state an inequality instead",
    "∫": latex.ADVICE["int"],
    "∇": latex.ADVICE["nabla"],
    "∂": latex.ADVICE["partial"],
}


class Token(NamedTuple):
    kind: Literal["number", "name", "sign", "end"]
    # A sign is given in one spelling, and a name as `canonical` has it.
    text: str
    start: int
    end: int
    # A name as it was written.
    spelling: str = ""
    # Whether it may be a word: it is not between dollars, or it is in a \text.
    is_loose: bool = True
    # Each $ and each \text starts another span, and arithmetic stays within one.
    span: int = 0
    # The number of the formula between dollars that it is in, or 0.
    formula: int = 0


def tokenize(text: str, what: str, start: int = 0, end: int | None = None) -> list[Token]:
    return _Scanner(text, what, start, len(text) if end is None else end).all()


class _Scanner:
    def __init__(self, text: str, what: str, start: int, end: int) -> None:
        self.whole, self.what, self.is_latex = text, what, latex.is_latex(text)
        self.text, self.at = text[:end], start
        self.tokens: list[Token] = []
        self.span = self.formulas = self.formula = self.fences = self.cases = 0
        # For each \text that is open: where it closes, and how many fences were open outside it.
        self.texts: list[tuple[int, int]] = []
        # Where each stretch that was dealt with ahead of its place starts and ends.
        self.taken: dict[int, int] = {}

    def all(self) -> list[Token]:
        while self.at < len(self.text):
            if self.texts and self.at >= self.texts[-1][0]:
                self.at, self.fences, self.span = self.at + 1, self.texts.pop()[1], self.span + 1
            elif self.at in self.taken:
                self.at = self.taken[self.at]
            elif self.text[self.at].isspace() or self.text[self.at] in _INVISIBLE:
                self.at += 1
            elif not (self.in_words() or (self.is_latex and self.in_latex())):
                self.in_any_text()
        self.refuse_unclear_factorials()
        return [*self.tokens, Token("end", "", len(self.text), len(self.text), span=-1)]

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.at)

    def error(self, end: int, problem: str) -> Unread:
        return Place(self.what, self.whole, self.at, end).error(problem)

    def add(self, token: Token) -> bool:
        where = token._replace(is_loose=not self.fences, span=self.span, formula=self.formula)
        self.tokens.append(where)
        self.at = token.end
        return True

    def sign(self, text: str, end: int) -> bool:
        text = {"&": WHEN, "\\\\": CASE}.get(text, text) if self.cases else text
        self.cases = max(0, self.cases + (text == "\\cases") - (text == "\\endcases"))
        if text == latex.IID:
            start = self.at
            self.add(Token("sign", "∼", start, end))
            return self.add(Token("sign", text, start, end))
        if text == "𝟘":
            return self.add(Token("number", "0", self.at, end))
        return self.add(Token("sign", text, self.at, end))

    def name(self, end: int, spelling: str = "") -> bool:
        spelling = spelling or self.text[self.at : end]
        name = canonical(spelling)
        return self.add(
            Token("sign" if name in _KEYWORDS else "name", name, self.at, end, spelling)
        )

    def in_words(self) -> bool:
        start = self.at
        if found := self.match(latex.ARG):
            return self.name(found.end(), "argmin" if "min" in found[0] else "argmax")
        if self.fences:
            return bool(self.match(_IN_FORMULAS)) and self.outside_formula()
        if found := self.match(_COMPOUND):
            return self.name(found.end(), found[1] + found[2])
        if not (found := self.match(_ABBREVIATION)):
            return False
        for word in list(_ABBREVIATIONS.values())[(found.lastindex or 1) - 1].split():
            self.at = start
            self.name(found.end(), word)
        if found[0].endswith(".") and self.match(_OPENS_SENTENCE):
            self.add(Token("sign", ".", found.end() - 1, found.end()))
        return True

    def outside_formula(self) -> bool:
        fences, self.fences, self.span = self.fences, 0, self.span + 1
        self.in_words()
        self.fences, self.span = fences, self.span + 1
        return True

    def in_any_text(self) -> None:
        text, at = self.text, self.at
        if self.match(_THOUSANDS):
            place = Place(self.what, self.whole, at - 1, at)
            raise place.error("write a number without commas, as 10_000")
        if found := self.match(_NUMBER):
            self.number(found)
        elif found := self.match(_SIGN):
            self.sign(_SIGNS[found[0]], found.end())
        elif text[at] in _BOARD or (text[at] == "." and not text[at + 1 : at + 2].islower()):
            self.sign(text[at], at + 1)
        elif _is_raised(text[at]):
            self.exponent(at + len(list(takewhile(_is_raised, text[at:]))))
        elif self.match(_LARGE_SIGN):
            self.add(Token("name", _LARGE[text[at]], at, at + 1, _LARGE[text[at]]))
        elif found := self.match(_WITH_LIMITS):
            self.name(found.end())
        elif text[at] == "_" and self.tokens and self.tokens[-1].end == at and self.is_script():
            self.sign(LOWERED, at + 1)
        elif text[at].isidentifier():
            self.name(self.end_of_word())
        else:
            sign = f"`{text[at]}`" if text[at].isprintable() else f"U+{ord(text[at]):04X}"
            advice = _ADVICE.get(text[at], "remove it")
            raise self.error(at + 1, f"{sign} has no meaning here; {advice}")

    def is_script(self) -> bool:
        """In a pattern, `_` stands for any term."""
        before, after = self.tokens[-1], self.text[self.at + 1 : self.at + 2]
        is_operand = before.kind != "sign" or before.text in ")]}|‖" + _BOARD + "𝟙"
        return before.kind == "name" or (is_operand and (after.isalnum() or after in [*"{(+∞"]))

    def number(self, found: re.Match[str]) -> None:
        written = found[0]
        if self.is_latex or (self.tokens and self.tokens[-1].text == "^"):
            # In n^2_0 the 0 is a subscript.
            written = written if re.search(r"_\d{3}", written) else written.partition("_")[0]
        if self.is_latex:
            written = written.rstrip(".")
            if "e" in written.lower():
                problem = "in LaTeX this has two readings; write 10^{-6}, or 2 \\cdot e - 1"
                raise self.error(found.end(), problem)
        self.add(Token("number", written.replace("−", "-"), self.at, self.at + len(written)))

    def end_of_word(self) -> int:
        text, end = self.text, self.at + 1
        while end < len(text) and _continues_name(text[end]):
            end += 1
        is_open = end - self.at > 1 and text[end - 1] == "_" and text[end : end + 1] in [*"{\\("]
        return self.end_of_marks(end - 1 if is_open else end)

    def end_of_marks(self, at: int) -> int:
        """Past the subscript, the star and the primes of a name."""
        for pattern in (PRIMES, STAR, SUBSCRIPT, STAR, PRIMES):
            at = found.end() if (found := pattern.match(self.text, at)) else at
        return at

    def exponent(self, end: int) -> None:
        start, after = self.at, self.text[end : end + 9].lstrip()
        if after.startswith(("^", "ˆ", "**", "!")) and not after.startswith("!="):
            raise self.error(end, "it is unclear what is raised; add brackets")
        try:
            lowered = tokenize(f"^({unicodedata.normalize('NFKC', self.text[start:end])})", "")
        except InputError:
            raise self.error(end, "this is no exponent; write it after ^") from None
        for each in lowered[:-1]:
            self.add(each._replace(start=start, end=end))

    def in_latex(self) -> bool:
        """Takes what only LaTeX would write here."""
        text, at = self.text, self.at
        if text[at] not in "\\${%&_~":
            return False
        for pattern, sign in latex.PHRASES.items():
            if found := self.match(pattern):
                return self.sign(sign, found.end())
        if self.operator_over_range() or self.brace() or self.remark():
            return True
        if found := self.match(latex.UNSEEN):
            self.at = found.end()
        elif found := self.match(latex.FENCE):
            self.fence(found[0])
        elif text[at] == "%" and "\\begin" in text:
            self.at += len(text[at:].partition("\n")[0])
        elif text[at] in "&_":
            self.sign("&" if text[at] == "&" else LOWERED, at + 1)
        elif (found := self.match(latex.WORDS)) and not self.is_upright_name():
            self.words(found.end())
        elif found := self.match(LATEX_NAME):
            is_large = canonical(found[0]) in (*LARGE, "log")
            self.name(found.end() if is_large else self.end_of_marks(found.end()))
        elif found := self.match(latex.COMMAND):
            self.command(found)
        return self.at > at

    def operator_over_range(self) -> bool:
        r"""\underset{x}{\max} is \max_{x}."""
        found = self.match(latex.UNDERSET)
        if found is None or "\\underset" in found[2]:
            return False
        inside = tokenize(self.whole, self.what, *found.span(2))[1:-2]
        signs = [each for each in inside if each.text not in "{}"]
        if len(signs) != 1 or signs[0].text not in (*LARGE, "𝔼", "ℙ"):
            return False
        self.taken[found.start(2)] = found.end(2)
        self.add(signs[0]._replace(start=self.at, end=found.end()))
        return self.sign(LOWERED, self.at)

    def brace(self) -> bool:
        r"""The label of an \underbrace says nothing, unless it has a relation."""
        found = self.match(latex.BRACE)
        if found is None:
            return False
        end = self.closing_brace(found.end() + 1) + 1
        if label := latex.BRACE_LABEL.match(self.text, end):
            if latex.CONDITION.search(label[0]):
                raise Place(self.what, self.whole, *label.span()).error(_REMARK)
            self.taken[end] = label.end()
        self.at = found.end()
        return True

    def remark(self) -> bool:
        remark = self.match(latex.REMARK)
        if remark is None or (
            remark[0].startswith("\\tag") and not latex.CONDITION.search(remark[0])
        ):
            return False
        found = None if latex.CONDITION.search(remark[0]) else self.match(latex.ANNOTATED)
        if found and (relation := latex.SIGNS.get(found[1][1:], found[1])) in RELATIONS:
            return self.sign(relation, found.end())
        raise self.error(remark.end(), _REMARK)

    def is_upright_name(self) -> bool:
        r"""As \text{Var} is, and \text{ and } is not."""
        found = self.match(LATEX_NAME)
        words = (
            "and",
            "or",
            "not",
            "if",
            "for",
            "otherwise",
            "else",
            "where",
            "when",
            "with",
            "as",
        )
        return bool(found and " " not in found[0] and canonical(found[0]) not in (*words, "th"))

    def words(self, start: int) -> None:
        self.texts.append((self.closing_brace(start), self.fences))
        self.at, self.fences, self.span = start, 0, self.span + 1

    def closing_brace(self, start: int) -> int:
        depth = 1
        for brace in re.compile(r"\\.|[{}]").finditer(self.text, start):
            depth += (brace[0] == "{") - (brace[0] == "}")
            if not depth:
                return brace.start()
        raise self.error(start, "this `{` is never closed; add `}`")

    def fence(self, written: str) -> None:
        if written == "$$" and self.fences and self.text[self.at + 2 :].count("$") % 2:
            written = "$"  # As in $a$$b$.
        is_opening = written[:2] in ("\\[", "\\(", "\\b") or (written[0] == "$" and not self.fences)
        was_within, self.fences = self.fences, max(0, self.fences + (1 if is_opening else -1))
        if was_within and self.fences:
            self.sign("&", self.at + len(written))
            return
        self.at, self.span = self.at + len(written), self.span + 1
        if not any(outside for _, outside in self.texts):
            self.formulas += 1
            self.formula = self.formulas if self.fences else 0

    def command(self, found: re.Match[str]) -> None:
        word = found[1]
        if word == "pm" and self.tokens and self.tokens[-1].text == "\\{":
            self.sign("±", found.end())
        elif word in latex.SIGNS:
            self.sign(latex.SIGNS[word], found.end())
        elif word in LARGE or spellings.forms(word, "function"):
            self.name(found.end())
        else:
            is_matrix = re.compile(r"\\begin\s*\{\w*(matrix|array)").match(self.text, self.at)
            advice = latex.ADVICE.get(word, "write it out, if it is a macro")
            shown = found[0] if found[0].isprintable() else "\\"
            problem = f"`{shown}` is not read; {latex.MATRICES if is_matrix else advice}"
            raise self.error(found.end(), problem)

    def refuse_unclear_factorials(self) -> None:
        """`n!=3` is n ≠ 3, but in `n!= 6` or `n!=n*(n-1)!` a factorial may well be meant."""
        text = self.text
        has_factorial = self.is_latex or any(token.text == "!" for token in self.tokens)
        for before, token in pairwise(self.tokens):
            is_attached = text[token.start : token.end] == "!=" and before.end == token.start
            if is_attached and (has_factorial or text[token.end : token.end + 1] in (" ", "=")):
                problem = "this has two readings; write `n! = m` for a factorial, or `n != m`"
                raise Place(self.what, self.whole, token.start, token.end).error(problem)


def _is_raised(character: str) -> bool:
    return unicodedata.decomposition(character).startswith("<super>")


def _continues_name(character: str) -> bool:
    if character in _SIGNS or character in _BOARD or _is_raised(character):
        return False
    return f"x{character}".isidentifier() or character in "₀₁₂₃₄₅₆₇₈₉"
