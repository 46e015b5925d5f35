"""What every part of the grammar shares: the operands, and the parts that call one another."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.letters import Letters
from pacproof.checks.language.tokens import LOWERED, RELATIONS
from pacproof.checks.language.tree import Description, Item, Node

BRACKETS = {
    "(": ")",
    "[": "]",
    "{": "}",
    "\\{": "\\}",
    "|": "|",
    "\\lvert": "\\rvert",
    "⌊": "⌋",
    "⌈": "⌉",
    "‖": "‖",
    "\\lVert": "\\rVert",
    "⟨": "⟩",
}
_FACTORS = (*BRACKETS, "√", "\\sqrt", "\\frac", "\\binom", "\\e", "\\cases", *"𝔼ℙ𝕍𝟙")


class Operands(Letters, ABC):
    def __init__(self, text: str, what: str, known: Mapping[str, bool]) -> None:
        super().__init__(text, what, known)
        # The bar that closes after an operand, and what followed each `|` that did on this side.
        self.closer = ""
        self.after_bars: list[bool] = []
        # Whether a relation came since the last connective.
        self.has_compared = False
        # Where the last numeral ended, and where the last factor without a sign began.
        self.numeral_end = self.factor_start = -1
        # What a comma between formulas is: "and", or "event" within P(…); "list" if an "and"
        # must follow; "argument" or "end" if it is no part of the formula.
        self.commas = "end"
        # Whether "and" may go on to another declaration.
        self.is_declaring = False
        # Whether "there is" or "for some" introduces the names here.
        self.is_existing = False
        # The names that count something, as the n of a_1, …, a_n does.
        self.counts: set[str] = set()
        self.sets: set[str] = set()

    @abstractmethod
    def binary(self, weakest: int) -> Node:
        """An operand and the arithmetic after it that binds at least as tightly as `weakest`."""

    @abstractmethod
    def script(self, *, is_lowered: bool = False) -> Node:
        """An exponent, a subscript or a limit."""

    @abstractmethod
    def clause(self) -> Node:
        """A formula with all that trails it. It may turn out to be a number."""

    @abstractmethod
    def formula(self) -> Node:
        """A formula without what trails it. It may turn out to be a number."""

    @abstractmethod
    def subject(self) -> Node:
        """An operand, or a whole family."""

    @abstractmethod
    def item(self, *, is_bound: bool) -> Item:
        """Names with what is said of them, in a quantifier if `is_bound`."""

    @abstractmethod
    def introduced(self) -> Node:
        """A set or a filtration that is declared where it is first used."""

    @abstractmethod
    def filtration(self) -> Node: ...

    @abstractmethod
    def is_at_family(self) -> bool: ...

    @abstractmethod
    def parameter_value(self, said: Description) -> Node:
        """After "with mean" and the like, which may introduce a name."""

    @abstractmethod
    def description_ahead(self) -> bool: ...

    @property
    def is_word_in(self) -> bool:
        is_product = {*"in"} <= self.known.keys() and not self.is_prose
        return self.next.text == "in" and not ("in" in self.known or is_product)

    @property
    def has_factor(self) -> bool:
        """Whether an operand starts here, right after another."""
        token = self.next
        if not self.goes_on or self.is_word_in or token.text == self.closer:
            return False
        if self.sees(phrases.ORDINAL) and any(self.sees(e, 1) for e in phrases.RANKS.values()):
            return False
        if token.kind == "name":
            is_glued = self.is_attached and self.last.kind == "number"
            is_article = token.text == "a" and self.description_ahead()
            return is_glued or not (self.is_word(token) or is_article)
        return token.kind == "number" or token.text in _FACTORS

    @contextmanager
    def enclosed(self, closer: str = "", commas: str = "end") -> Iterator[None]:
        with self.state(closer=closer, commas=commas, is_declaring=False):
            yield

    def is_at_listing(self) -> bool:
        """Whether one or two operands and then dots start here."""
        commas = 0
        for at, token in self.outermost():
            if token.text == "…":
                return self.tokens[at - 1].text == ","
            commas += token.text == ","
            if token.text == "," and commas == 1:
                # In X, X_1, …, X_n the list starts after the first comma.
                first = self.tokens[self.at : at]
                if not any(each.text == LOWERED or "_" in each.spelling for each in first):
                    return False
            if commas > 2 or token.text in (*RELATIONS, "∈", ".") or self.is_word(token):
                return False
        return False

    def count(self, size: Node | None) -> None:
        for name in sorted(size.names) if size else ():
            self.counts.add(name)
            self.known.setdefault(name, False)

    def learn(self, items: Sequence[Item]) -> None:
        for item in items:
            said = item.description
            self.learn(said.brought)
            is_called = bool(said.domains) or said.noun in ("function", "distribution")
            is_called = is_called and said.noun != "subset"
            for head in item.heads:
                self.known[head.key] = is_called or bool(head.parameters)

    @contextmanager
    def binding(self, items: Sequence[Item], *, reaches_subscripts: bool = True) -> Iterator[None]:
        """The names are known within."""
        heads = [head for item in items for head in item.heads]
        indices = self.indices | {head.name for head in heads if reaches_subscripts}
        hiding = {head.name: self.place(head).source for head in heads if head.name in self.known}
        with self.state(known=dict(self.known), indices=indices, hiding=self.hiding | hiding):
            self.learn(items)
            yield
