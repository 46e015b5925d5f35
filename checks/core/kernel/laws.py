"""What the built-in sorts mean: functions, tuples, pairs, ℕ and choice."""

from pacproof.checks.core.logic.formulas import (
    below,
    first,
    for_all,
    implies,
    length,
    natural,
    pair,
    second,
    variable,
    variables,
)
from pacproof.checks.core.logic.sorts import (
    INT,
    NAT,
    function_sort,
    pair_sort,
    set_sort,
    sort_variable,
    tuple_sort,
)
from pacproof.checks.core.logic.terms import Term

A, B = sort_variable("A"), sort_variable("B")
a, b, p = variable("a", A), variable("b", B), variable("p", pair_sort(A, B))
f, g = variables("f g", function_sort(A, B))
s, t = variables("s t", tuple_sort(A))
n, i = variables("n i", INT)
k, S = variable("k", NAT), variable("S", set_sort(A))
entry = variable("entry", function_sort(INT, A))
built = Term("tuple", (n, entry))

LAWS = {
    "equal functions": for_all((f, g), implies(for_all(a, f(a) == g(a)), f == g)),
    "equal tuples": for_all(
        (s, t),
        implies(
            length(s) == length(t),
            for_all(i, implies(below(i, length(s)), s[i] == t[i])),
            s == t,
        ),
    ),
    "length": for_all(s, length(s) >= 0),
    "length of a built tuple": for_all((n, entry), implies(n >= 0, length(built) == n)),
    "entries of a built tuple": for_all((n, entry, i), implies(below(i, n), built[i] == entry(i))),
    "parts of a pair": for_all((a, b), (first(pair(a, b)) == a) & (second(pair(a, b)) == b)),
    "pair of its parts": for_all(p, pair(first(p), second(p)) == p),
    "naturals are integers": for_all(k, (k >= 0) & (natural(k) == k)),
    "integers from 0 are naturals": for_all(i, implies(i >= 0, natural(i) == i)),
    "choice": for_all((S, a), implies(S(a), S(Term("choose", (S,))))),
}
