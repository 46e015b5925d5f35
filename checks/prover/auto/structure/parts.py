"""The kinds of part that a term has: sums and their like, and applications of unknown functions."""

from functools import cache

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.operators import BINDERS, ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.laurent import ZERO


def is_aggregate(term: Term) -> bool:
    """A number that is made of a whole function: a sum, a maximum, a mean, a limit."""
    takes_a_function = term.op == "call" and any(arg.sort.name == "Fun" for arg in term.args)
    return takes_a_function and term.sort in (INT, REAL)


def is_opaque(term: Term) -> bool:
    """A number of which arithmetic and calculus know nothing."""
    if term.op == "call":
        return any(arg.sort not in (INT, REAL) for arg in term.args) and term.sort in (INT, REAL)
    return term.op in ("apply", "item", "length", "choose") and term.sort in (INT, REAL)


def is_inverse(term: Term) -> bool:
    return term.op == "div" and term.args[1].op != "number"


def size_of(term: Term) -> Term | None:
    """The x of |x|."""
    is_size = term.op == "ite" and term.sort in (INT, REAL) and abs(term.args[2]).same(term)
    return term.args[2] if is_size else None


def compares_numbers(formula: Term) -> bool:
    return formula.op in (*ORDERS, "eq") and formula.args[0].sort in (INT, REAL)


def gap_of(comparison: Term) -> Term:
    """The larger side less the smaller one."""
    low, high = (lift(side, REAL) for side in comparison.args)
    return high if low.same(ZERO) else high - low


@cache
def closed_parts(term: Term) -> tuple[Term, ...]:
    """Those that no binder around them reaches, outermost first. A choice is not looked into."""
    inside = () if term.op == "choose" else (p for arg in term.args for p in closed_parts(arg))
    return tuple(dict.fromkeys((*(() if term.loose else (term,)), *inside)))


@cache
def outer_parts(term: Term) -> tuple[Term, ...]:
    """Those outside every binder, outermost first."""
    inside = () if term.op in BINDERS else (p for arg in term.args for p in outer_parts(arg))
    return tuple(dict.fromkeys((term, *inside)))


@cache
def opaque_parts(term: Term) -> tuple[Term, ...]:
    """The largest ones outside every binder."""
    if is_opaque(term):
        return (term,)
    inside = () if term.op in BINDERS else (p for arg in term.args for p in opaque_parts(arg))
    return tuple(dict.fromkeys(inside))


def aggregates_in(term: Term) -> list[Term]:
    return list(filter(is_aggregate, outer_parts(term)))


def unwound(term: Term) -> tuple[Term, list[Term]]:
    """What is applied or indexed, and the arguments and positions."""
    arguments: list[Term] = []
    while term.op in ("apply", "item"):
        term, argument = term.args
        arguments.insert(0, argument)
    return term, arguments


@cache
def arguments_in(term: Term) -> tuple[tuple[tuple[str, int], Term], ...]:
    """Each argument of an unknown function that no binder reaches, with its function and place."""
    if term.op == "choose":
        return ()
    found = [each for arg in term.args for each in arguments_in(arg)]
    if term.op in ("apply", "item") and not term.args[1].loose:
        head, arguments = unwound(term)
        if head.op == "var":
            found.insert(0, ((head.key, len(arguments)), term.args[1]))
    return tuple({(slot, value.key): (slot, value) for slot, value in found}.values())


def replaced(term: Term, old: Term, new: Term) -> Term:
    def visit(part: Term, _: int) -> Term | None:
        return new if part.same(old) else None if old.free <= part.free else part

    return transform(term, visit)
