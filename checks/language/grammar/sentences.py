"""Reads a paragraph, sentence by sentence. Nothing in the text is ever run as code."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pacproof.checks.core.errors import InputError
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.clauses import Clauses
from pacproof.checks.language.tokens import Token
from pacproof.checks.language.tree import Item, Node


def _body(node: Node) -> Node:
    return node.args[-1 if node.op == "if" else 0]


def _surroundings(node: Node) -> list[Node]:
    """Each leading "if" and each "where" that is about the whole sentence, from the outside in."""
    is_around = node.op == "where" or (node.op, node.data) == ("if", "before")
    return [node, *_surroundings(_body(node))] if is_around and not node.is_bracketed else []


def _witnesses(node: Node) -> Sequence[Item]:
    """The constants that a hypothesis says exist. An index is none."""
    if node.op not in ("exists", "unsure") or node.is_bracketed:
        return ()
    descriptions = [item.description for item in node.items]
    is_index = any(each.op == "range" for said in descriptions for each in said.within)
    is_described = all(said.says_kind or said.traits for said in descriptions)
    return node.items if is_described and not is_index else ()


def _named(node: Node, later: Sequence[Node]) -> list[Node]:
    """ "For some B > 0" declares B if a later sentence uses it."""
    names = {head.key for item in _witnesses(node) for head in item.heads}
    for each in later if names else ():
        if names & each.free_names:
            return [Node("let", node.start, node.end, items=node.items), *node.args]
        if each.op == "let":
            names -= {head.key for item in each.items for head in item.heads}
    return [node]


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
            self.learn([item for node in found for item in _witnesses(node)])
            if not found:
                concluded.append(self.conclusion(is_first=not concluded))
            self.end_of_sentence(is_given=bool(found))
            while concluded and self.continues(concluded[-1]):
                concluded[-1] = self.continued(concluded[-1])
        return self._with_witnesses(given, concluded), concluded

    def _with_witnesses(self, given: Sequence[Node], concluded: Sequence[Node]) -> list[Node]:
        found: list[Node] = []
        declared: set[str] = set()
        for at, node in enumerate(given, 1):
            later = [*given[at:], *concluded]
            self.require_no_running_name(node, later)
            found += (parts := _named(node, later))
            for head in (h for item in _witnesses(node) for h in item.heads if parts[1:]):
                if head.key in declared:
                    advice = "give each of the two constants its own letter"
                    raise self.unclear(head, "as it is used later, this name", advice)
                declared.add(head.key)
        return found

    def continues(self, node: Node) -> bool:
        """Whether the sentence that starts here is under the conditions of the one before."""
        count = self.sees(phrases.THEN) or self.sees(phrases.MOREOVER)
        if not count or any(map(self.sees, (phrases.LET, phrases.DEFINE, phrases.ASSUME))):
            return False
        is_hence = bool(self.sees(phrases.HENCE))
        rest = (at - self.at for at, _ in self._sentence())
        is_likely = any(each.op == "probably" for each in node.walk())
        is_tied = is_hence or self.last.text == ";"
        if is_tied and is_likely and not any(self.sees(phrases.WITH_PROBABILITY, e) for e in rest):
            advice = 'join it by "and" if it holds with that probability, or ask about it apart'
            raise self.unclear(self.next, "after a probability this", advice)
        conditions = [each for each in _surroundings(node) if each.op == "if"]
        declares = any(arg.op == "let" for each in conditions for arg in each.args)
        if conditions and (self.sees(phrases.IF, count) or not (is_hence or declares)):
            advice = 'write "Assume" for a condition of both sentences, or ask about each apart'
            raise self.unclear(self.next, 'after a sentence with "if" this', advice)
        return bool(_surroundings(node))

    def continued(self, node: Node) -> Node:
        around = _surroundings(node)
        self.learn(
            [i for each in around for arg in each.args if arg.op == "let" for i in arg.items]
        )
        self.foresee()
        found = self.conjunction([_body(around[-1]), self.conclusion(is_first=False)])
        self.end_of_sentence(is_given=False)
        for each in reversed(around):
            args = (*each.args[:-1], found) if each.op == "if" else (found, *each.args[1:])
            found = replace(each, args=args, end=found.end)
        return found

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
        outer = {head.key: (-1, False) for item in items for head in item.heads}
        with self.state(foreseen=self.foreseen | outer):
            definitions = self.assumptions(is_let=True)
        for found in definitions:
            if found.op != "let" or found.items[0].value is None:
                raise self.error(found, 'after "for", only a definition is read; declare a family')
            yield from (nodes := self.with_ranges(found.start, found.items[0], items))
            items = tuple(each for each in items if all(each not in e.items for e in nodes))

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
