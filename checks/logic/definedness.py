"""Where a term means what it seems to: no divisor is zero, and no symbol leaves its domain."""

from functools import cache

from pacproof.checks.logic.formulas import all_of, below, implies
from pacproof.checks.logic.operators import BINDERS
from pacproof.checks.logic.sorts import INT
from pacproof.checks.logic.substitution import shift
from pacproof.checks.logic.symbols import Symbol, at_call, right_side
from pacproof.checks.logic.terms import FALSE, TRUE, Term


def all_needed(*formulas: Term) -> Term:
    return all_of(*(formula for formula in formulas if formula is not TRUE))


def _under(guard: Term, condition: Term) -> Term:
    return condition if TRUE in {guard, condition} else Term("implies", (guard, condition))


@cache
def definedness(term: Term, *, in_body: bool = False) -> Term:
    """The condition under which the term has a value. Left operands guard right ones.

    `in_body` leaves out division and the primitives, whose stray values are unspecified. A
    defined symbol is different: beyond its domain it has whatever value its body happens to give.
    """
    parts = [definedness(arg, in_body=in_body) for arg in term.args]
    if term.op in BINDERS:
        return (
            parts[0]
            if parts[0] is TRUE
            else Term("forall", tuple(parts), term.data, hint=term.hint)
        )
    if term.op in ("and", "or", "implies"):
        guards = [~arg if term.op == "or" else arg for arg in term.args]
        return all_needed(*(_under(all_of(*guards[:at]), part) for at, part in enumerate(parts)))
    if term.op == "ite":
        return all_needed(parts[0], _under(term.args[0], parts[1]), _under(~term.args[0], parts[2]))
    if term.op == "div" and not in_body:
        divisor = term.args[1]
        is_literal = divisor.op == "number"
        parts.append((TRUE if divisor.data else FALSE) if is_literal else divisor != 0)
    if term.op == "call":
        parts = [_where_used(term, at, part) for at, part in enumerate(parts)]
        if term.data.domain is not None and not (in_body and term.data.body is None):
            parts.append(at_call(term, term.data.domain))
    return all_needed(*parts)


def _where_used(call: Term, position: int, condition: Term) -> Term:
    """A summand need only be defined at the positions that its sum runs over."""
    symbol: Symbol = call.data
    if call.args[position].op != "lambda" or condition is TRUE or not _runs_over(symbol, position):
        return condition
    count = shift(at_call(call, right_side(symbol).args[0].args[0]), 1)
    inside = implies(below(Term("bound", (), 0, INT), count), condition.args[0])
    return Term("forall", (inside,), INT, hint=condition.hint)


def _runs_over(symbol: Symbol, position: int) -> bool:
    """Whether a recursion on n uses a parameter only at n − 1, and passes it on as it is."""
    function, body, itself = symbol.parameters[position], symbol.body, symbol.itself
    if body is None or itself is None or function.sort.args[0] is not INT:
        return False
    n = body.args[0].args[0]
    again = itself(*(n - 1 if parameter.same(n) else parameter for parameter in symbol.parameters))
    allowed = (again.key, function(n - 1).key)

    def is_confined(part: Term) -> bool:
        if function.key not in part.free or part.key in allowed:
            return True
        return part.op != "var" and all(map(is_confined, part.args))

    return function.key not in body.args[1].free and is_confined(body.args[2])
