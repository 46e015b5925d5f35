"""A place among the tokens of a text, the phrases that start there, and errors that point at it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import SequenceMatcher
from itertools import islice, pairwise, takewhile
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.language import latex, spellings
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.names import GREEK, canonical, splittings
from pacproof.checks.language.places import Place, Unread, Written
from pacproof.checks.language.rows import joined_rows
from pacproof.checks.language.tokens import LARGE, RELATIONS, Token, tokenize
from pacproof.checks.language.tree import ATOM, Node

MAX_LENGTH = 10_000
MAX_NESTING = 60
MAX_LEVELS = 500
MAX_PARTS = 10_000

OPENERS = ("(", "[", "{", "\\{", "⟨", "⌊", "⌈", "\\lvert", "\\lVert", "\\cases")
CLOSERS = (")", "]", "}", "\\}", "⟩", "⌋", "⌉", "\\rvert", "\\rVert", "\\endcases")
# The functions that need no library, with the numbers of arguments that they take.
BUILT_IN = {"abs": 1, "floor": 1, "min": 2, "max": 2, "log2": 1, "log10": 1, "indicator": 1}
# How often the term repeats each argument.
_COPIES = {"abs": 3, "min": 2, "max": 2}
_PHRASE_LENGTH = 10
# How alike two phrases must be for one to be offered, and how many to list if none is.
_NEAR, _EXAMPLES = 0.75, 3


def _bound_at_start(tokens: Sequence[Token]) -> set[str]:
    """The names of a leading `∀ n ∈ ℕ, mean ∈ ℝ.`, which are no words whatever they look like."""
    if not tokens or tokens[0].text != "∀":
        return set()
    head = takewhile(lambda token: token.text not in (".", ":"), tokens)
    return {
        token.text
        for before, (token, after) in zip(tokens, pairwise(list(head)[1:]), strict=False)
        if before.text in ("∀", ",") and after.text in (",", "∈")
    }


class Cursor:
    def __init__(self, text: str, what: str, known: Mapping[str, bool]) -> None:
        """`known` has the names that are declared already, each with whether it takes arguments."""
        if len(text) > MAX_LENGTH:
            raise InputError(
                f"{what} has {len(text):,} characters; shorten it to at most {MAX_LENGTH:,}"
            )
        self.text, self.what, self.is_latex = text, what, latex.is_latex(text)
        *tokens, end = tokenize(text, what)
        self.tokens = [*(joined_rows(tokens, self.error) if self.is_latex else tokens), end]
        self.at = self.nesting = 0
        self.known = dict(known)
        # Where some mathematics is between dollars, a run of letters outside them is a word.
        self.has_fences = not all(token.is_loose for token in tokens)
        self.bound_at_start = bound = _bound_at_start(tokens)
        self.is_prose = any(self._is_surely_word(e) for e in tokens if e.text not in bound)
        self._find_angles()

    def _find_angles(self) -> None:
        """In plain text an inner product is <x, y>, with no space inside either bracket."""
        tokens = self.tokens
        for at, token in enumerate(tokens):
            if token.text != "<" or token.end != tokens[at + 1].start:
                continue
            is_touched = (
                at > 0 and tokens[at - 1].end == token.start and tokens[at - 1].kind == "name"
            )
            inside = self.outermost(at + 1)
            signs = list(islice(((k, t) for k, t in inside if t.text in (*RELATIONS, ",", ".")), 2))
            if is_touched or [each.text for _, each in signs] != [",", ">"]:
                continue
            end, closing = signs[1]
            runs_on = tokens[end + 1].start == closing.end and tokens[end + 1].kind in (
                "name",
                "number",
            )
            if tokens[end - 1].end == closing.start and not runs_on:
                tokens[at], tokens[end] = token._replace(text="⟨"), closing._replace(text="⟩")

    def _is_surely_word(self, token: Token) -> bool:
        if not (token.is_loose and token.kind == "name") or token.text in (*self.known, *LARGE):
            return False
        # The a of "a set" and the log of "log-convex" stand in bare formulas too.
        is_mathematics = len(token.text) == 1 or token.text in ("in", "log")
        is_listed = token.text.lower() in phrases.LEXICON and not is_mathematics
        return is_listed and not splittings(token.text, lambda piece, _: piece in self.known)

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    @property
    def last(self) -> Token:
        return self.tokens[self.at - 1]

    @property
    def is_attached(self) -> bool:
        return self.last.end >= self.next.start

    @property
    def goes_on(self) -> bool:
        """Whether the next token is in the same piece of mathematics as the last."""
        return self.next.span == self.last.span

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        if self.next.kind == "end":
            raise self.unexpected("more")
        self.at += 1
        return self.last

    def accept(self, *signs: str) -> bool:
        found = self.next.text in signs
        self.at += found
        return found

    def expect(self, sign: str, advice: str) -> None:
        if not self.accept(sign):
            raise self.error(self.next, advice)

    def outermost(self, start: int | None = None) -> Iterator[tuple[int, Token]]:
        """The tokens from here that no further bracket encloses, up to one that closes."""
        depth = 0
        for at in range(self.at if start is None else start, len(self.tokens)):
            token = self.tokens[at]
            if depth == 0 or token.kind == "end":
                yield at, token
            depth += (token.text in OPENERS) - (token.text in CLOSERS)
            if depth < 0:
                return

    def end_of_group(self, start: int) -> int:
        """The position after the token at `start`, or after the bracket that closes it."""
        if self.tokens[start].text not in OPENERS:
            return min(start + 1, len(self.tokens) - 1)
        *_, (at, _) = self.outermost(start + 1)
        return min(at + 1, len(self.tokens) - 1)

    def mark(self) -> tuple[int, list[Token], dict[str, bool]]:
        return self.at, [*self.tokens], dict(self.known)

    def rewind(self, mark: tuple[int, list[Token], dict[str, bool]]) -> None:
        self.at, self.tokens, self.known = mark

    @contextmanager
    def state(self, **values: Any) -> Iterator[None]:
        """Sets attributes for a while."""
        before = {name: getattr(self, name) for name in values}
        vars(self).update(values)
        try:
            yield
        finally:
            vars(self).update(before)

    @contextmanager
    def deeper(self) -> Iterator[None]:
        if self.nesting >= MAX_NESTING:
            raise self.error(self.next, f"it nests more than {MAX_NESTING} deep; simplify it")
        with self.state(nesting=self.nesting + 1):
            yield

    def cut(self, pieces: Sequence[str]) -> None:
        """Replaces the next token, a name or a number, by its pieces."""
        whole, start, tokens = self.next, self.next.start, []
        # Raised letters all have the place of their exponent.
        has_places = whole.end - whole.start == len("".join(pieces))
        for piece in pieces:
            first, end = (start, start + len(piece)) if has_places else (whole.start, whole.end)
            part = whole._replace(start=first, end=end)
            if piece[0].isdecimal():
                found = tokenize(piece, "")[:-1]
                tokens += [part._replace(kind=t.kind, text=t.text, spelling="") for t in found]
            else:
                tokens.append(part._replace(kind="name", text=canonical(piece), spelling=piece))
            start += len(piece)
        self.tokens[self.at : self.at + 1] = tokens

    def node(self, op: str, start: int, *args: Node, strength: int = ATOM, **more: Any) -> Node:
        """An operation, written from `start` to the last token taken."""
        levels = 1 + max((arg.levels for arg in args), default=0)
        if levels > MAX_LEVELS:
            raise self.error(self.last, f"it has more than {MAX_LEVELS} levels; simplify it")
        copies = _COPIES.get(more["data"], 1) if op == "call" else 1
        parts = 1 + (3 if op == "root" else copies) * sum(arg.parts for arg in args)
        if parts > MAX_PARTS:
            raise InputError(
                f"with abs, min and max written out as cases, {self.what} has more than "
                f"{MAX_PARTS:,} parts; nest fewer of them"
            )
        end = self.last.end
        return Node(op, start, end, args, strength=strength, levels=levels, parts=parts, **more)

    # Words.

    def is_function(self, name: str) -> bool:
        is_spelled = name not in self.known and name[:1].isalpha() and name[1:] != ""
        return is_spelled and (
            name in BUILT_IN
            or name in LARGE
            or any(form.slots for form in spellings.forms(name, "function"))
        )

    def is_wordlike(self, token: Token) -> bool:
        text = token.text
        is_letters = text.isalpha() and text[1:] != "" and text == token.spelling
        return token.kind == "name" and token.is_loose and is_letters and text not in self.known

    def is_word(self, token: Token) -> bool:
        """Whether it is prose, though perhaps of no phrase that is read."""
        if not (self.is_prose and self.is_wordlike(token)) or token.text in GREEK:
            return False
        if self.is_function(token.text):
            return False
        word = token.text.lower()
        is_listed = word in phrases.LEXICON or any(
            word.removesuffix("s") in key.split() or word in key.split()
            for key in spellings.keys("trait")
        )
        return self.has_fences or is_listed

    def word(self, token: Token) -> str:
        """As a phrase has it."""
        if token.kind == "sign":
            is_spelled = token.spelling or token.text in ",:-()"
            return token.text if is_spelled else "§"
        if token.kind == "name" and token.is_loose and token.text == token.spelling:
            is_letter = not token.text[1:]
            return (
                token.text if is_letter else "§" if token.text in self.known else token.text.lower()
            )
        return "§"

    def sees(self, phrase: re.Pattern[str], ahead: int = 0) -> int:
        """How many tokens the phrase takes, if it starts here."""
        start = self.at + ahead
        if not self.is_prose or self.word(self.peek(ahead)) == "§":
            return 0
        words = map(self.word, self.tokens[start : start + _PHRASE_LENGTH])
        found = phrase.match(" ".join(words) + " ")
        return found[0].count(" ") if found else 0

    def says(self, phrase: re.Pattern[str]) -> bool:
        count = self.sees(phrase)
        self.at += count
        return count > 0

    def which(self, table: Mapping[str, re.Pattern[str]]) -> str | None:
        return next((name for name, phrase in table.items() if self.says(phrase)), None)

    # Errors.

    def close(self, opening: Token, closing: str) -> None:
        if self.next.kind == "end":
            written = self.place(opening).source
            raise self.error(opening, f"this `{written}` is never closed; add `{closing}`")
        if not self.accept(closing):
            raise self.unexpected(f"`{closing}`")

    def unexpected(self, wanted: str, offered: Sequence[str] = phrases.JOINTS) -> Unread:
        token = self.next
        if token.kind == "end":
            return self.error(token, f"it ends where {wanted} should follow")
        if self.is_word(token) or (self.is_prose and self.is_wordlike(token)):
            return self.unread(offered)
        found = self.text[token.start : token.end]
        if found == "," and not self.is_prose and self.last.text not in (*RELATIONS, *OPENERS):
            advice = "write decimals with a point, and join statements with `and`"
            return self.error(token, f"this comma separates no arguments; {advice}")
        if found == "_":
            return self.error(token, "only a declared family or vector takes such a subscript")
        return self.error(token, f"found `{found}` where {wanted} should be")

    def unread(self, offered: Sequence[str]) -> Unread:
        """The words here that are in no phrase, or else the first, and the nearest phrase."""
        run = [self.next]
        while self.is_wordlike(after := self.peek(len(run))) and len(run) < _PHRASE_LENGTH:
            run.append(after)
        words = [token.text.lower() for token in run]
        for problem, later in phrases.LATER.items():
            for token in run:
                if token.text.lower() in later.split():
                    return self.error(token, problem)
        known = {*phrases.LEXICON, *" ".join(spellings.keys("trait")).split()}
        count = next((at for at, word in enumerate(words) if at and word in known), len(words))
        stretches = [" ".join(words[:end]) for end in range(1, len(words) + 1)]
        stretches += [" ".join(words[count : count + size]) for size in (1, 2, 3)]

        def likeness(phrase: str) -> tuple[float, int]:
            ratios = (SequenceMatcher(None, phrase.lower(), each).ratio() for each in stretches)
            return max(ratios), len(phrase)

        place = Place(self.what, self.text, run[0].start, run[count - 1].end)
        nearest = max(offered, key=likeness)
        # Any short word is near "or" or "if", and a joint that comes next is no advice.
        is_idle = len(nearest) <= 2 or (nearest in phrases.JOINTS and nearest in words[count:])
        if likeness(nearest)[0] >= _NEAR and not (is_idle or nearest.lower() in stretches[:count]):
            advice = f'the nearest phrase is "{nearest}"'
        else:
            some = ", ".join(f'"{each}"' for each in list(dict.fromkeys(offered))[:_EXAMPLES])
            advice = f"say it in symbols, or with a phrase such as {some}"
        return place.error(f'"{place.source}" is not read here; {advice}')

    def unclear(self, part: Written, what: str, advice: str = "add brackets") -> Unread:
        return self.error(part, f"{what} has two readings; {advice}")

    def place(self, part: Written) -> Place:
        return Place(self.what, self.text, part.start, part.end)

    def error(self, part: Written, problem: str) -> Unread:
        return self.place(part).error(problem)
