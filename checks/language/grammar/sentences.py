"""Reads a paragraph, sentence by sentence. Nothing in the text is ever run as code."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.checks.core.errors import InputError
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.clauses import Clauses
from pacproof.checks.language.tokens import Token
from pacproof.checks.language.tree import Item, Node


class Parser(Clauses):
    def paragraph(self) -> tuple[list[Node], list[Node]]:
        """What is declared or assumed, in order, and then what is concluded."""
        self.require_text("x > 0")
        given: list[Node] = []
        concluded: list[Node] = []
        while self.next.kind != "end":
            self.foresee()
            token = self.next
            found = self.given()
            if found and concluded:
                problem = "this comes after the conclusion; move it before, or ask about each part"
                raise self.error(token, problem)
            given += found
            if not found:
                concluded.append(self.conclusion(is_first=not concluded))
            self.end_of_sentence(is_given=bool(found))
        return given, concluded

    def whole(self, example: str) -> Node:
        """One formula or number."""
        self.require_text(example)
        self.foresee()
        with self.state(commas="list" if self.is_prose else "end"):
            found = self.clause()
        if self.is_latex or self.is_prose:
            self.accept(".", ",", ";")
        if self.next.kind != "end":
            raise self.unexpected("an operator")
        return found

    def require_text(self, example: str) -> None:
        if self.next.kind == "end":
            raise InputError(f"{self.what} is empty; write something like {example}")

    def given(self) -> list[Node]:
        with self.state(commas="and"):
            if self.says(phrases.ASSUME):
                return self.assumptions(is_let=False)
            if any(map(self.says, (phrases.LET, phrases.DEFINE, phrases.SETTING))):
                return self.assumptions(is_let=True)
            return list(self.definitions_for())

    def definitions_for(self) -> Iterator[Node]:
        """As in: For h ∈ H, define R(h) = …"""
        opening = self.sees(phrases.FOR_ALL) or self.sees(phrases.FOR)
        verbs = (phrases.LET, phrases.DEFINE)
        ahead = (at - self.at for at, token in self._sentence() if token.text == ",")
        if not (opening and any(self.sees(verb, at + 1) for at in ahead for verb in verbs)):
            return
        self.at += opening
        items = self.bound_items()
        self.accept(",")
        if not any(map(self.says, verbs)):
            raise self.unexpected('"define"', ["define"])
        for found in self.assumptions(is_let=True):
            if found.op != "let" or found.items[0].value is None:
                raise self.error(found, 'after "for", only a definition is read; declare a family')
            yield replace(found, items=(self._for(found.items[0], items),))

    def _for(self, definition: Item, parameters: Sequence[Item]) -> Item:
        return replace(definition, parameters=(*parameters, *definition.parameters))

    def _sentence(self) -> Iterator[tuple[int, Token]]:
        for at, token in self.outermost():
            if token.text == ".":
                return
            yield at, token

    def conclusion(self, *, is_first: bool) -> Node:
        token = self.next
        is_marked = self.says(phrases.THEN) or (not is_first and self.says(phrases.MOREOVER))
        is_marked = is_marked or bool(self.sees(phrases.IF))
        if self.is_word(self.next) and self.next.text.lower() not in phrases.LEXICON:
            raise self.unread(phrases.JOINTS if is_marked else phrases.OPENINGS)
        with self.state(commas="list" if self.is_prose else "end"):
            found = self.clause()
        if is_first and not is_marked and self.next.text == "." and self.peek(1).kind != "end":
            advice = "start a hypothesis with Assume, and a conclusion with Then"
            raise self.unclear(replace(found, start=token.start), "this sentence", advice)
        return found

    def end_of_sentence(self, *, is_given: bool) -> None:
        if self.accept(".") or self.next.kind == "end":
            return
        before = self.at
        is_joined = self.accept(",", ";") | self.accept("and")
        is_over = self.peek(0).kind == "end"
        if is_over and (self.is_latex or self.is_prose) and self.last.text != "and":
            return
        if is_given and (
            self.sees(phrases.THEN)
            or self.sees(phrases.WE_HAVE)
            or (is_joined and self.starts_anew())
        ):
            return
        if self.last.text == ";" and self.is_prose and self.is_word(self.next):
            return
        if not (is_joined and self.is_prose and self.is_wordlike(self.next)):
            self.at = before
        raise self.unexpected("the end of the sentence" if self.is_prose else "an operator")
