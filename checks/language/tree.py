"""The syntax tree of a statement. It says what was written, and not yet what that means."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

# How tightly a phrase holds together.
CLAUSE, IFF, IMPLIES, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGNED, POWER, ATOM = range(12)


@dataclass(frozen=True, eq=False)
class Node:
    op: str
    start: int
    end: int
    args: tuple[Node, ...] = ()
    # A name, a number, the relations of a chain, or the like.
    data: Any = None
    # What a quantifier, a sum or a "where" binds, or what a sentence declares.
    items: tuple[Item, ...] = ()
    # What the arguments are said to be, as in "X and Y are independent".
    description: Description | None = None
    strength: int = ATOM
    is_bracketed: bool = False
    levels: int = 1
    parts: int = 1

    def walk(self) -> Iterator[Node]:
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += node.children()

    def children(self) -> list[Node]:
        described = self.description.nodes() if self.description else []
        return [*self.args, *(each for item in self.items for each in item.nodes()), *described]

    @property
    def names(self) -> set[str]:
        return {each.data for each in self.walk() if each.op == "name"}

    @property
    def free_names(self) -> set[str]:
        """Those that it uses and does not introduce, as a_i / ∑_i a_i does its first i."""
        used: set[str] = set()
        declared: set[str] = set()
        stack: list[tuple[Node, set[str]]] = [(self, set())]
        while stack:
            node, bound = stack.pop()
            own = {head.key for item in node.items for head in item.heads}
            if node.op in ("let", "new_set"):
                declared |= own
            elif node.op == "name" and node.data not in bound:
                used.add(node.data)
            stack += ((each, bound | own) for each in node.children())
        return used - declared


@dataclass(frozen=True, eq=False)
class Head:
    """What is declared: x, the family x_1, …, x_n, a sequence, or a function f(x) to define."""

    name: str
    start: int
    end: int
    first: Node | None = None
    last: Node | None = None
    parameters: tuple[Head, ...] = ()
    # The k of a defined S_k.
    index: Head | None = None

    @property
    def is_family(self) -> bool:
        return self.first is not None or self.index is not None

    @property
    def key(self) -> str:
        return family_key(self.name) if self.is_family else self.name


def family_key(stem: str) -> str:
    """A family has a name of its own, since papers use X beside X_1, …, X_n."""
    return stem + "_"


@dataclass(eq=False)
class Description:
    """Such as "i.i.d. random variables with values in [0, 1]"."""

    start: int
    end: int = 0
    # One of number, vector, set, subset, function, random, event and distribution, or "" for none.
    noun: str = ""
    is_sequence: bool = False
    # Whether it has a noun of any sort, and whether that is in the plural.
    has_noun: bool = False
    is_plural: bool = False
    # Whether it is called a constant, and whether a universal one.
    is_constant: bool = False
    is_universal: bool = False
    # The sets that it, or each of its values, is in.
    within: list[Node] = field(default_factory=list)
    # The sets that a function or a distribution is on.
    domains: list[Node] = field(default_factory=list)
    # A "trait" has its words as data. In a "bounds" chain, "subject" is what is described.
    traits: list[Node] = field(default_factory=list)
    # The filtration that is named.
    against: Node | None = None
    # The names that it introduces on the way, as "with mean μ" does.
    brought: list[Item] = field(default_factory=list)

    def nodes(self) -> list[Node]:
        return [*self.within, *self.domains, *self.traits, *filter(None, [self.against])]

    @property
    def says_kind(self) -> bool:
        has_trait = any(each.op == "trait" for each in self.traits)
        return bool(self.noun or self.within or self.domains or has_trait)


@dataclass(frozen=True, eq=False)
class Item:
    """Names that are declared together, or one that is defined."""

    heads: tuple[Head, ...]
    description: Description
    conditions: tuple[Node, ...] = ()
    value: Node | None = None
    # What a definition says of its parameters, as in "for all h ∈ H".
    parameters: tuple[Item, ...] = ()

    def nodes(self) -> list[Node]:
        ends = (end for head in self.heads for end in (head.first, head.last))
        inner = (node for item in self.parameters for node in item.nodes())
        own = filter(None, (*ends, self.value))
        return [*own, *self.description.nodes(), *self.conditions, *inner]
