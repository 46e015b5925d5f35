"""Independent, identically distributed and exchangeable families.

Each predicate on a family takes its first and last index. With `_from` it is about a sequence, and
with `_in` about variables in a set that has the σ-algebra T. Those with Sigma say too that the
members are random variables.
"""

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn, always, are_apart
from pacproof.theorems.library.chance.definitions.space import (
    BOREL,
    EVENT,
    VARIABLE,
    A,
    B,
    F,
    G,
    H,
    M,
    Omega,
    Pr,
    S,
    Sigma,
    T,
    define,
    each,
    first,
    i,
    is_random_in,
    is_subalgebra,
    j,
    last,
    omega,
    same_law_in,
    sigma_in,
)
from pacproof.theorems.library.chance.finite import independence as finite
from pacproof.theorems.library.chance.finite.algebras import for_every_last
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.library.products import product_between

Xs, Ys = pp.variables("X Y", pp.function_sort(pp.INT, VARIABLE))
As = pp.variable("A", pp.function_sort(pp.INT, EVENT))
Us = pp.variable("U", pp.function_sort(pp.INT, Omega, S))
Cs = pp.variable("C", pp.function_sort(pp.INT, pp.set_sort(S)))
order = pp.variable("order", pp.function_sort(pp.INT, pp.INT))


def listed(*members: pp.Term) -> pp.Term:
    """A family of named variables or events, with the indices 1, 2, …"""
    value = members[-1](omega)
    for at, member in reversed(list(enumerate(members[:-1], 1))):
        value = pp.if_else(i == at, member(omega), value)
    return pp.function_of((i, omega), value)


def for_reals(general: pp.Symbol) -> tuple[tuple[pp.Term, ...], pp.Term]:
    """The parameters and the body of the same predicate for real variables."""
    changed = {T.key: BOREL, Us.key: Xs}
    given = [changed.get(each.key, each) for each in general.parameters]
    return tuple(each for each in given if each is not BOREL), general(*given)


def without_end(family: pp.Symbol) -> tuple[tuple[pp.Term, ...], pp.Term]:
    """The parameters and the body of the same predicate for a sequence."""
    return family.parameters[:-1], pp.for_all(last, family(*family.parameters))


independent_pair = define(
    "independent_pair",
    (Sigma, M, G, H),
    pp.all_of(
        is_subalgebra(Sigma, G),
        is_subalgebra(Sigma, H),
        pp.for_all(
            (A, B),
            pp.implies(G(A), H(B), Pr(A(omega) & B(omega)) == measure(M, A) * measure(M, B)),
        ),
    ),
    words="each event of the σ-algebra G is independent of each event of H",
    run=finite.independent_pair,
    spelled=r"$2 \perp $3",
    floats=BuiltIn("independent", 2, lambda np, Sigma, M, G, H: are_apart(G, H)),
)

independent_algebras = define(
    "independent_algebras",
    (Sigma, M, F, first, last),
    each(is_subalgebra(Sigma, F(i)))
    & pp.for_all(
        As,
        pp.implies(
            each(F(i, As(i))),
            Pr(each(As(i, omega)))
            == product_between(first, last, pp.function_of(i, measure(M, As(i)))),
        ),
    ),
    words="events of the σ-algebras F(first), …, F(last), one from each, have the product rule",
    run=finite.independent_algebras,
    floats=lambda np, Sigma, M, F, first, last: are_apart(*map(F, range(first, last + 1))),
)

_ARE_RANDOM = each(is_random_in(Sigma, T, Us(i)))

independent_in = define(
    "independent_in",
    (Sigma, M, T, Us, first, last),
    _ARE_RANDOM
    & independent_algebras(Sigma, M, pp.function_of(i, sigma_in(T, Us(i))), first, last),
    words="U(first), …, U(last) are independent random variables",
    run=finite.independent_in,
    spelled=("$3 are independent", "$3 are mutually independent"),
    floats=BuiltIn("independent", 3),
)
independent = define(
    "independent",
    *for_reals(independent_in),
    words="X(first), …, X(last) are independent real random variables",
    spelled=("$2 are independent", "$2 are mutually independent"),
    floats=BuiltIn("independent", 2),
)
independent_in_from = define(
    "independent_in_from",
    *without_end(independent_in),
    words="U(first), … are independent random variables",
    run=for_every_last(independent_in),
    spelled=("$3 are independent", "$3 are mutually independent"),
    floats=BuiltIn("independent", 3),
)
independent_from = define(
    "independent_from",
    *without_end(independent),
    words="X(first), … are independent real random variables",
    run=for_every_last(independent),
    spelled=("$2 are independent", "$2 are mutually independent"),
    floats=BuiltIn("independent", 2),
)

independent_events = define(
    "independent_events",
    (Sigma, M, As, first, last),
    independent(Sigma, M, pp.function_of((i, omega), indicator(As(i, omega))), first, last),
    words="A(first), …, A(last) are independent events",
    spelled=("$2 are independent", "$2 are mutually independent"),
    floats=BuiltIn("independent", 2),
)
independent_events_from = define(
    "independent_events_from",
    *without_end(independent_events),
    words="A(first), … are independent events",
    run=for_every_last(independent_events),
    spelled=("$2 are independent", "$2 are mutually independent"),
    floats=BuiltIn("independent", 2),
)

pairwise_independent_in = define(
    "pairwise_independent_in",
    (Sigma, M, T, Us, first, last),
    _ARE_RANDOM
    & each(
        each(
            pp.implies(i != j, independent_pair(Sigma, M, sigma_in(T, Us(i)), sigma_in(T, Us(j)))),
            index=j,
        )
    ),
    words="any two of the random variables U(first), …, U(last) are independent",
    spelled="$3 are pairwise independent",
    floats=BuiltIn("pairwise", 3),
)
pairwise_independent = define(
    "pairwise_independent",
    *for_reals(pairwise_independent_in),
    words="any two of the real variables X(first), …, X(last) are independent",
    spelled="$2 are pairwise independent",
    floats=BuiltIn("pairwise", 2),
)
pairwise_independent_events = define(
    "pairwise_independent_events",
    (Sigma, M, As, first, last),
    pairwise_independent(
        Sigma, M, pp.function_of((i, omega), indicator(As(i, omega))), first, last
    ),
    words="any two of the events A(first), …, A(last) are independent",
    spelled="$2 are pairwise independent",
    floats=BuiltIn("pairwise", 2),
)
pairwise_independent_from = define(
    "pairwise_independent_from",
    *without_end(pairwise_independent),
    words="any two of the real variables X(first), … are independent",
    run=for_every_last(pairwise_independent),
    spelled="$2 are pairwise independent",
    floats=BuiltIn("pairwise", 2),
)

identically_distributed_in = define(
    "identically_distributed_in",
    (M, T, Us, first, last),
    each(same_law_in(M, T, Us(i), Us(first))),
    words="U(first), …, U(last) have the same distribution",
    spelled="$2 are identically distributed",
    floats=BuiltIn("identical", 2),
)
identically_distributed = define(
    "identically_distributed",
    *for_reals(identically_distributed_in),
    words="X(first), …, X(last) have the same distribution",
    spelled="$1 are identically distributed",
    floats=BuiltIn("identical", 1),
)
identically_distributed_in_from = define(
    "identically_distributed_in_from",
    *without_end(identically_distributed_in),
    words="U(first), … have the same distribution",
    run=for_every_last(identically_distributed_in),
    spelled="$2 are identically distributed",
    floats=BuiltIn("identical", 2),
)
identically_distributed_from = define(
    "identically_distributed_from",
    *without_end(identically_distributed),
    words="X(first), … have the same distribution",
    run=for_every_last(identically_distributed),
    spelled="$1 are identically distributed",
    floats=BuiltIn("identical", 1),
)

is_rearrangement = pp.define(
    "is_rearrangement",
    (order, first, last),
    each(pp.between(first, order(i), last))
    & each(each(pp.implies(order(i) == order(j), i == j), index=j)),
    words="order is a permutation of the indices from first to last",
)

exchangeable_in = define(
    "exchangeable_in",
    (Sigma, M, T, Us, first, last),
    _ARE_RANDOM
    & pp.for_all(
        (order, Cs),
        pp.implies(
            is_rearrangement(order, first, last),
            each(T(Cs(i))),
            Pr(each(Cs(i, Us(order(i), omega)))) == Pr(each(Cs(i, Us(i, omega)))),
        ),
    ),
    words="the random variables U(first), …, U(last) have the same joint distribution in any order",
    run=finite.exchangeable_in,
    spelled="$3 are exchangeable",
    floats=BuiltIn("exchangeable", 3, always),
)
exchangeable = define(
    "exchangeable",
    *for_reals(exchangeable_in),
    words="X(first), …, X(last) have the same joint distribution in any order",
    spelled="$2 are exchangeable",
    floats=BuiltIn("exchangeable", 2),
)
