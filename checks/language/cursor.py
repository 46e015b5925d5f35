"""A place among the tokens of a line, and the errors that point at it."""

from dataclasses import dataclass

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.latex import is_latex
from pacproof.checks.language.names import canonical
from pacproof.checks.language.places import Place
from pacproof.checks.language.rows import joined_rows
from pacproof.checks.language.tokens import Token, tokenize

MAX_LENGTH = 2_000

# How tightly a phrase holds together.
NOT, COMPARISON, SUM, PRODUCT, SIGNED, POWER, ATOM = range(5, 12)


@dataclass(frozen=True, eq=False)
class Phrase:
    """A term, and the stretch of the text that it was just read from."""

    term: Term
    start: int
    end: int
    levels: int = 1
    parts: int = 1
    # Set if the phrase is only a name, perhaps in brackets.
    name: Token | None = None
    strength: int = ATOM
    is_euler: bool = False
    # For the term of a Π: whether its last factor lacks the index.
    ends_apart: bool = False
    # The comparisons of a chain, or of the rows of a display.
    links: tuple[Term, ...] = ()


class Cursor:
    def __init__(self, text: str, what: str, start: int = 0) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(
                f"{what} has {len(text):,} characters; shorten it to at most {MAX_LENGTH:,}"
            )
        self.text, self.what, self.is_latex = text, what, is_latex(text)
        *tokens, end = tokenize(text, what, start)
        self.tokens = [*(joined_rows(tokens, self.error) if self.is_latex else tokens), end]
        self.at, self.is_quantified = 0, start > 0

    @property
    def next(self) -> Token:
        return self.tokens[self.at]

    @property
    def last(self) -> Token:
        return self.tokens[self.at - 1]

    @property
    def is_attached(self) -> bool:
        return self.last.end >= self.next.start

    def peek(self, ahead: int) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        self.at += 1
        return self.last

    def accept(self, sign: str) -> bool:
        found = self.next.text == sign
        self.at += found
        return found

    def expect(self, sign: str, advice: str) -> None:
        if not self.accept(sign):
            raise self.error(self.next, advice)

    def cut(self, pieces: tuple[str, ...]) -> None:
        """Replaces the next token, a name or a number, by its pieces."""
        whole, start, tokens = self.next, self.next.start, []
        # Raised letters all have the place of their exponent.
        has_places = whole.end - whole.start == len("".join(pieces))
        for piece in pieces:
            span = (start, start + len(piece)) if has_places else (whole.start, whole.end)
            if piece[0].isdecimal():
                tokens += [t._replace(start=span[0], end=span[1]) for t in tokenize(piece, "")[:-1]]
            else:
                tokens.append(Token("name", canonical(piece), *span, piece))
            start += len(piece)
        self.tokens[self.at : self.at + 1] = tokens

    def close(self, opening: Token, closing: str) -> None:
        if self.next.kind == "end":
            written = self.place(opening).source
            raise self.error(opening, f"this `{written}` is never closed; add `{closing}`")
        if not self.accept(closing):
            raise self.unexpected(f"`{closing}`")

    def unexpected(self, wanted: str, *, after_operand: bool = True) -> InputError:
        token = self.next
        if token.kind == "end":
            return self.error(token, f"it ends where {wanted} should follow")
        found = self.text[token.start : token.end]
        if after_operand and found == ",":
            advice = "write decimals with a point, and join statements with `and`"
            return self.error(token, f"this comma separates no arguments; {advice}")
        if found == "_":
            return self.error(token, "a subscript is part of a name, as in x_{1} or n_{\\min}")
        return self.error(token, f"found `{found}` where {wanted} should be")

    def unclear(self, part: Token | Phrase, what: str, advice: str = "add brackets") -> InputError:
        return self.error(part, f"{what} has two readings; {advice}")

    def place(self, part: Token | Phrase) -> Place:
        return Place(self.what, self.text, part.start, part.end)

    def error(self, part: Token | Phrase, problem: str) -> InputError:
        return self.place(part).error(problem)
