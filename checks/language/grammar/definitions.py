"""Reads the definitions that a sentence makes in passing."""

from collections.abc import Sequence
from dataclasses import replace

from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.items import Items
from pacproof.checks.language.tree import COMPARISON, Description, Head, Item, Node


def _variables_of(defined: Head) -> set[str]:
    return {each.name for each in (*defined.parameters, *filter(None, [defined.index]))}


def with_later_ranges(node: Node, later: Sequence[Node]) -> Node:
    """In "f(x) = log x, where x > 0" what declares x also says where f is defined."""
    if node.op != "let" or node.items[0].value is None or node.items[0].parameters:
        return node
    (definition,) = node.items
    own = _variables_of(definition.heads[0])
    items = (item for each in later if each.op == "let" for item in each.items)
    ranges = tuple(
        replace(item, heads=heads)
        for item in items
        if item.value is None and (heads := tuple(h for h in item.heads if h.key in own))
    )
    return replace(node, items=(replace(definition, parameters=ranges),))


class Definitions(Items):
    def typed_definition(self, item: Item) -> list[Node]:
        """After `f : A → B`, the rest of "defined by f(x) = …", if that follows."""
        said, head, mark = item.description, item.heads[0], self.mark()
        if not said.domains or said.traits or item.heads[1:] or head.is_family:
            return []
        self.accept(",")
        self.says(phrases.DEFINED_BY)
        self.known.pop(head.key, None)
        is_defined = self.next.text == head.name and self.is_at_definition()
        found = self.definition() if is_defined else item
        parameters = found.heads[0].parameters
        is_general = all(each.name not in self.known for each in parameters)
        if len(parameters) != len(said.domains) or not is_general or self.sees(phrases.FOR):
            self.rewind(mark)
            return []
        ranges = (
            Item((each,), Description(domain.start, domain.end, within=[domain]))
            for each, domain in zip(parameters, said.domains, strict=True)
        )
        self.learn([found])
        name = Node("name", head.start, head.end, data=head.key)
        values = Description(said.start, said.end, within=said.within)
        return [
            self.node("let", head.start, items=(replace(found, parameters=tuple(ranges)),)),
            self.node("is", head.start, name, description=values, strength=COMPARISON),
        ]

    def square(self) -> list[Node]:
        """`σ² = v` defines σ as the root, and `σ² > 0` declares a σ that is not negative."""
        token = self.next
        head, said = Head(token.text, token.start, token.end), Description(token.start, token.end)
        end = self.end_of_group(self.at + 2)
        if self.tokens[end].text in ("=", ":="):
            self.at = end + 1
            root = self.node("call", self.next.start, self.value(), data="sqrt")
            item = Item((head,), said, value=root)
            self.learn([item])
        else:
            self.known[head.key] = False
            said.traits.append(self.node("trait", token.start, data="nonnegative"))
            item = Item((head,), said, (self.formula(),))
        return [self.node("let", token.start, items=(item,))]

    def names_the_space(self) -> bool:
        """Takes "(Ω, F, P) be a probability space", which every statement has anyway."""
        texts = [self.peek(ahead).text for ahead in range(7)]
        count = texts[::2] == [*"(,,)"] and texts[5] in ("P", "ℙ") and self.sees(phrases.A_SPACE, 7)
        self.at += count and 7 + count
        return bool(count)

    def with_ranges(self, start: int, definition: Item, items: Sequence[Item]) -> list[Node]:
        """Those names after "for" that are no parameters of the definition are declared first."""
        own = _variables_of(*definition.heads)
        before = [each for each in items if own.isdisjoint(h.name for h in each.heads)]
        ranges = (*(each for each in items if each not in before), *definition.parameters)
        found = [*before, replace(definition, parameters=ranges)]
        self.learn(found)
        return [self.node("let", start, items=(each,)) for each in found]

    def is_at_defined_subject(self) -> bool:
        """At a new name with its value, of which a verb then says something."""
        with self.state(at=self.at + self.sees(phrases.THE_ONES)):
            if not (self.is_prose and self.is_new()):
                return False
            is_typed = self.peek(1).text == ":" and self._is_arrow_ahead()
            if not (is_typed or self.is_at_definition()):
                return False
            for at, token in self.outermost():
                ahead = at - self.at
                if self.sees(phrases.IS, ahead) or self.sees(phrases.SATISFIES, ahead):
                    return True
                is_joint = is_typed and token.text in ("defined", "given", "by", "as")
                if token.text in (".", "and") or (self.is_word(token) and not is_joint):
                    return False
        return False
