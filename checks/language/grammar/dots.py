"""Finds the general term of a_1 b_1 + … + a_n b_n, or of a list with dots."""

from collections.abc import Sequence
from dataclasses import replace

from pacproof.checks.language.tree import Description, Head, Item, Node


def general_term(terms: Sequence[Node], last: Node) -> tuple[Node, Item] | None:
    """With its index and the limits. Only subscripts may vary, by 1 from each term to the next."""
    used = last.names
    name = next(each for each in ("i", "j", "k", "i" + "'" * len(used)) if each not in used)
    index = Node("name", last.start, last.end, data=name)
    ends: list[tuple[Node, Node]] = []
    body = _common(terms[0], last, index, ends)
    if (
        body is None
        or not ends
        or not all(_is_same(a, ends[0][0]) and _is_same(b, ends[0][1]) for a, b in ends)
    ):
        return None
    first, final = ends[0]
    if counts_down(first, final):
        return None
    for step, term in enumerate(terms[1:], 1):
        found: list[tuple[Node, Node]] = []
        if first.op != "number" or _common(terms[0], term, index, found) is None:
            return None
        if len(found) != len(ends) or any(each.data != first.data + step for _, each in found):
            return None
    limits = Node("limits", first.start, final.end, (first, final))
    return body, Item(
        (Head(name, last.start, last.end),), Description(last.start, last.end, within=[limits])
    )


def counts_down(first: Node, last: Node | None) -> bool:
    """Whether the dots plainly do, as in n, …, 1 or t, …, t − k. Counting up would be empty."""
    if last is None or first.op == "neg":
        return False
    if first.op == last.op == "number":
        return bool(first.data > last.data + 1)
    is_start = last.op == "number" and last.data <= 1
    return is_start or (last.op == "sub" and _is_same(last.args[0], first))


def skips(before: Node, term: Node) -> bool:
    """Whether two terms are alike but for a subscript that does not rise by 1, as a_1 and a_3."""
    ends: list[tuple[Node, Node]] = []
    if _common(before, term, term, ends) is None:
        return False
    pairs = ((_offset(one), _offset(other)) for one, other in ends)
    return any(not _is_same(a, b) or j != i + 1 for (a, i), (b, j) in pairs)


def _offset(node: Node) -> tuple[Node, int]:
    if node.op == "number":
        return replace(node, data=0), node.data
    if node.op in ("add", "sub") and node.args[1].op == "number":
        return node.args[0], node.args[1].data * (1 if node.op == "add" else -1)
    return node, 0


def _common(one: Node, other: Node, index: Node, ends: list[tuple[Node, Node]]) -> Node | None:
    if (one.op, len(one.args)) != (other.op, len(other.args)) or one.items or other.items:
        return None
    if one.op not in ("mul", "div") and one.data != other.data:
        return None
    if (
        one.op == "index"
        and _is_same(one.args[0], other.args[0])
        and not _is_same(one.args[1], other.args[1])
    ):
        ends.append((one.args[1], other.args[1]))
        return replace(other, args=(other.args[0], index))
    args = [_common(*pair, index, ends) for pair in zip(one.args, other.args, strict=True)]
    found = tuple(each for each in args if each is not None)
    return replace(other, args=found) if len(found) == len(args) and not one.description else None


def _is_same(one: Node, other: Node) -> bool:
    is_alike = (one.op, one.data, len(one.args)) == (other.op, other.data, len(other.args))
    return is_alike and not one.items and all(map(_is_same, one.args, other.args))
