"""How far a sum, a quantifier or a connective reaches, where it has no brackets."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pacproof.checks.language.tree import CLAUSE, NOT, PRODUCT, SUM, Node

# Marks a "there is" whose last condition was taken out of it.
PROVIDED = "provided"


def is_open(node: Node) -> bool:
    """Whether it is a sign such as ∑ before a term, which runs on to the next + or −."""
    is_bare = node.op == "large" and node.strength == SUM and not node.is_bracketed
    return is_bare and node.items[0].heads[0].start < node.args[0].start


def indices_of(node: Node) -> set[str]:
    return {head.key for item in node.items for head in item.heads}


def loose_factor(node: Node, outer: frozenset[str] = frozenset()) -> Node | None:
    """The c of ∑_i a_i c, which lacks the index and so may be meant to stand outside."""
    if not is_open(node):
        return None
    last, indices = node.args[0], outer | indices_of(node)
    if last.op in ("mul", "div") and last.strength == PRODUCT and not last.is_bracketed:
        first, last = last.args
        is_row = any(each.op == "transposed" and each.end == first.end for each in first.walk())
        if indices.isdisjoint(last.free_names):
            is_cut = is_open(last) or not (is_row or indices.isdisjoint(first.free_names))
            return last if is_cut else None
    return loose_factor(last, indices)


def second_sign(node: Node) -> Node | None:
    """The ∏ b_i of ∏ a_i / ∏ b_i: a loose factor of its own term that is itself such a sign."""
    last = loose_factor(node)
    return last if last and is_open(last) and last in node.args[0].args else None


def open_terms(node: Node) -> Iterator[Node]:
    """Those that a further + or − after this would be the first to end, or has ended."""
    if is_open(node):
        yield node
    if is_open(node) or (node.op in ("add", "sub", "mul", "neg") and not node.is_bracketed):
        for each in node.args:
            yield from open_terms(each)


def spoken_parts(node: Node) -> Iterator[Node]:
    """The formulas that the word "and" joins."""
    if node.op == "and" and node.data and not node.is_bracketed:
        for arg in node.args:
            yield from spoken_parts(arg)
    else:
        yield node


def is_spoken(node: Node, word: str) -> bool:
    """Whether this word parts it, and neither brackets nor "either" or "both" hold it together."""
    return node.op == node.data == word and node.strength < NOT and not node.is_bracketed


def has_trailing_if(node: Node) -> bool:
    return (node.op, node.data) == ("if", None) and not node.is_bracketed


def put_back(condition: Node, body: Node) -> Node:
    """The condition under each "there is" that it was taken out of."""
    if (body.op, body.data) == ("exists", PROVIDED):
        return replace(body, args=(put_back(condition, body.args[0]),), data=None)
    return Node("if", body.start, condition.end, (condition, body), strength=CLAUSE)


def split_off(node: Node, is_apart: Callable[[Node], bool]) -> tuple[Node, list[Node]]:
    """The formulas of this sort that "and" joins on at its end, and what is left before them."""
    others: list[Node] = []
    while is_spoken(node, "and") and is_apart(node.args[1]):
        node, last = node.args
        others.insert(0, last)
    return node, others


def running_names(node: Node) -> set[str]:
    """Those that are a subscript or an argument in it, or on both sides of a comparison."""
    found: set[str] = set()
    for part in node.walk():
        if part.op in ("index", "apply"):
            found = found.union(*(each.names for each in part.args[1:]))
        elif part.op == "chain":
            found |= part.args[0].free_names & part.args[-1].free_names
    return found & node.free_names


def bounded_names(node: Node) -> set[str]:
    """The x of x > 0 or of x ∈ (0, 1), which could as well be a quantifier's range."""
    if node.is_bracketed or node.op not in ("chain", "is"):
        return set()
    subjects = node.args if node.op == "is" else [node.args[len(node.args) == 3]]
    return {each.data for each in subjects if each.op == "name"}
