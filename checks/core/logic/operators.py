"""The built-in operators and their sorts."""

from functools import cache

from pacproof.checks.core.logic.sorts import (
    BOOL,
    INT,
    NAT,
    REAL,
    Sort,
    SortError,
    difference,
    function_sort,
    pair_sort,
    set_sort,
    sort_variable,
    tuple_sort,
)

BINDERS = frozenset({"forall", "exists", "lambda"})
ARITHMETIC = frozenset({"add", "sub", "mul", "neg", "pow"})
ORDERS = ("le", "lt")

_A, _B = sort_variable("A"), sort_variable("B")

# Argument sorts, then the sort of the result.
_SIGNATURES: dict[str, tuple[Sort, ...]] = {
    "true": (BOOL,),
    "false": (BOOL,),
    "not": (BOOL, BOOL),
    "implies": (BOOL, BOOL, BOOL),
    "eq": (_A, _A, BOOL),
    "ite": (BOOL, _A, _A, _A),
    "le": (_A, _A, BOOL),
    "lt": (_A, _A, BOOL),
    "add": (_A, _A, _A),
    "sub": (_A, _A, _A),
    "mul": (_A, _A, _A),
    "neg": (_A, _A),
    "pow": (_A, _A),
    "div": (REAL, REAL, REAL),
    "quotient": (INT, INT),
    "remainder": (INT, INT),
    "real": (INT, REAL),
    "floor": (REAL, INT),
    "apply": (function_sort(_A, _B), _A, _B),
    "length": (tuple_sort(_A), INT),
    "item": (tuple_sort(_A), INT, _A),
    "tuple": (INT, function_sort(INT, _A), tuple_sort(_A)),
    "pair": (_A, _B, pair_sort(_A, _B)),
    "first": (pair_sort(_A, _B), _A),
    "second": (pair_sort(_A, _B), _B),
    "value": (NAT, INT),
    "natural": (INT, NAT),
    "choose": (set_sort(_A), _A),
}

# These carry a positive literal: the exponent or the divisor.
WITH_LITERAL = frozenset({"pow", "quotient", "remainder"})


@cache
def result_sort(op: str, arguments: tuple[Sort, ...]) -> Sort:
    if op in ("and", "or"):
        signature = (BOOL,) * (max(len(arguments), 2) + 1)
    elif op in _SIGNATURES:
        signature = _SIGNATURES[op]
    else:
        raise SortError(f"there is no operator {op!r}")
    assignment: dict[Sort, Sort] = {}
    fits = len(arguments) == len(signature) - 1 and all(
        expected.match(actual, assignment)
        for expected, actual in zip(signature, arguments, strict=False)
    )
    if not fits or ((op in ARITHMETIC or op in ("le", "lt")) and assignment[_A] not in (INT, REAL)):
        pairs = zip(signature[:-1], arguments, strict=False)
        unlike = (pair for pair in pairs if not pair[0].match(pair[1], dict(assignment)))
        part = next((difference(a.substitute(assignment), b) for a, b in unlike), "")
        given = ", ".join(map(repr, arguments)) or "no argument"
        raise SortError(f"`{op}` does not take {given}{part}")
    return signature[-1].substitute(assignment)
