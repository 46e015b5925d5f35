"""How a name is used, which tells its kind where a quantifier gives none."""

from collections.abc import Iterator, Sequence

from pacproof.checks.language.reach import indices_of
from pacproof.checks.language.tree import Node


def integers_in(node: Node) -> Sequence[Node]:
    """The operands that must be integers."""
    if node.op in ("index", "members"):
        return node.args[1:]
    if node.op in ("limits", "range") or (
        node.op == "call" and node.data in ("factorial", "binomial")
    ):
        return node.args
    if node.op == "large":
        return _conditions_on_index(node)
    return node.args[:1] if node.op == "ranked" else ()


def _conditions_on_index(large: Node) -> list[Node]:
    """The k of ∑_{i ≤ k} a_i, or of max_{i ≠ k} a_i."""
    traits = (each for item in large.items for each in item.description.traits)
    bounds = [arg for each in traits if each.op == "bounds" for arg in each.args]
    return bounds if large.data in ("sum", "prod") or _runs_through_family(large) else []


def _runs_through_family(large: Node) -> bool:
    subscripts = (each.args[1] for each in large.args[0].walk() if each.op == "index")
    return any(indices_of(large) & each.names for each in subscripts)


def parts_about(name: str, node: Node) -> Iterator[Node]:
    """Its parts, but for the term of a sum or the like whose own index has this name."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        is_hidden = node.op == "large" and name in indices_of(node)
        stack += node.children()[len(node.args) if is_hidden else 0 :]


def may_be_real(name: str, whole: Node, count: Node) -> bool:
    """As the x of ∑_{k ≤ x} 1/k may, and the α of binomial(n, αn)."""
    if whole.op == "large" and not _runs_through_family(whole):
        return True
    pairs = (e.args for e in count.walk() if e.op == "mul" and all(a.names for a in e.args))
    return whole.op != "index" and any(
        name in operand_names(each) for pair in pairs for each in pair
    )


def whole_terms(node: Node) -> set[str]:
    """The names that are whole terms of it."""
    if node.op in ("add", "sub", "neg"):
        return set().union(*map(whole_terms, node.args))
    return {node.data} if node.op == "name" else set()


def operand_names(node: Node) -> set[str]:
    """The names that are terms, factors or exponents of it."""
    if node.op == "pow":
        return operand_names(node.args[1])
    if node.op in ("add", "sub", "mul", "neg"):
        return set().union(*map(operand_names, node.args))
    return {node.data} if node.op == "name" else set()
