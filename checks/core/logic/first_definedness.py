"""The stricter conditions of definedness that the first release asked for.

Its `well_defined` proofs and its certificates derive these very terms, so they may not change.
"""

from functools import cache

from pacproof.checks.core.logic.definedness import Account, Point, all_needed, everywhere
from pacproof.checks.core.logic.domains import domains
from pacproof.checks.core.logic.formulas import below, implies
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import bind_all, shift
from pacproof.checks.core.logic.symbols import Symbol, at_call, right_side
from pacproof.checks.core.logic.terms import TRUE, Term


def first_definedness(term: Term, *, is_stored: bool = False) -> Term:
    """In a certificate of format 1, a symbol's domain already holds what it inherits."""
    return (_Stored() if is_stored else _Strict()).needs(term)


class _Stored(Account):
    """A function must be defined everywhere, unless a recursion runs over it."""

    def needs(self, term: Term, at: Point = ()) -> Term:
        return super().needs(term, at if term.op in ("apply", "var") else ())

    def of_entries(self, count: Term, entry: Term) -> Term:
        return self.needs(entry)

    def _of_name(self, term: Term, at: Point) -> Term:
        if term.op == "var":
            return super()._of_name(term, at)
        parts = [self._where_used(term, position) for position in range(len(term.args))]
        if not (self.in_body and term.data.body is None):
            parts.append(at_call(term, self.domain_of(term.data)))
        return all_needed(*parts)

    def domain_of(self, symbol: Symbol) -> Term:
        return TRUE if symbol.domain is None else symbol.domain

    def _where_used(self, call: Term, position: int) -> Term:
        argument = call.args[position]
        needed = self.needs(argument)
        if argument.op != "lambda" or needed is TRUE or not _runs_over(call.data, position):
            return needed
        count = shift(at_call(call, right_side(call.data).args[0].args[0]), 1)
        inside = implies(below(Term("bound", (), 0, INT), count), needed.args[0])
        return everywhere(INT, inside, needed.hint)


class _Strict(_Stored):
    def domain_of(self, symbol: Symbol) -> Term:
        return all_needed(super().domain_of(symbol), _inherited(symbol))


@cache
def _inherited(symbol: Symbol) -> Term:
    body, itself, domain = symbol.body, symbol.itself, symbol.domain
    if body is None or symbol.key in domains().settled:
        return TRUE
    needed = _Strict(in_body=True).needs(body)
    if itself is None or needed is TRUE:
        return needed
    if domain is not None:
        # Only if the recursion stays in the domain is it enough to look there.
        stays = bind_all("lambda", symbol.parameters, domain)
        count = len(symbol.parameters)
        account = _Strict(True, {itself.key: lambda point: stays(*point[:count])})
        needed = implies(domain, account.needs(body))
    return bind_all("forall", (*symbol.parameters, itself), needed)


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
