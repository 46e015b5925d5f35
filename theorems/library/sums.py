"""Finite sums."""

from pacproof import (
    INT,
    REAL,
    Operand,
    Term,
    define_recursive,
    function_of,
    function_sort,
    nats,
    variables,
)

n, m = nats("n m")
i, j = variables("i j", INT)
(c,) = variables("c", REAL)
f, g = variables("f g", function_sort(INT, REAL))
(h,) = variables("h", function_sort(INT, INT, REAL))

total = define_recursive(
    "total",
    (n, f),
    REAL,
    on=n,
    base=0,
    step=lambda total: total(n - 1, f) + f(n - 1),
    words="f(0) + … + f(n − 1)",
    notation="Σ[$v1 < $0] $(b1)",
    latex=r"\sum_{$v1 < $0} $(b1)",
    run=lambda n, f: sum(map(f, range(n))),
)


def sum_of(count: Operand, position: Term, summand: Operand) -> Term:
    """The sum over the positions 0, …, count − 1."""
    return total(count, function_of(position, summand))
