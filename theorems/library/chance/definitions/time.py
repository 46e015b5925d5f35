"""Filtrations, martingales and stopping times, from a first index to a last or without end."""

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn, always, known_from
from pacproof.theorems.library.chance.definitions.independence import Us, Xs, without_end
from pacproof.theorems.library.chance.definitions.means import (
    conditional_at_most,
    is_conditional_mean,
    is_integrable,
)
from pacproof.theorems.library.chance.definitions.space import (
    BOREL,
    A,
    F,
    M,
    Omega,
    Sigma,
    T,
    define,
    each,
    event,
    first,
    i,
    is_subalgebra,
    j,
    joined,
    last,
    omega,
    rv,
    sigma_in,
)
from pacproof.theorems.library.chance.finite import time as finite
from pacproof.theorems.library.chance.finite.algebras import for_every_last
from pacproof.theorems.library.laws.definitions import is_measurable

N = pp.variable("N", pp.function_sort(Omega, pp.INT))

is_filtration = define(
    "is_filtration",
    (Sigma, F, first, last),
    each(is_subalgebra(Sigma, F(i)))
    & each(each(pp.for_all(A, pp.implies(F(i, A), F(j, A))), low=i, index=j)),
    words="F(first), …, F(last) are σ-algebras within Sigma, each within the later ones",
    run=finite.is_filtration,
    spelled="$1 is a filtration",
    floats=BuiltIn("filtration", 1, always),
)
is_filtration_from = define(
    "is_filtration_from",
    *without_end(is_filtration),
    words="F(first), … is a growing sequence of σ-algebras",
    run=for_every_last(is_filtration),
    spelled="$1 is a filtration",
    floats=BuiltIn("filtration", 1, always),
)

history_in = pp.define(
    "history_in",
    (T, Us, first),
    pp.function_of(last, joined(pp.function_of(i, sigma_in(T, Us(i))), first, last)),
    words="the filtration that U(first), … generate; it is trivial before first",
    run=finite.history_in,
    spelled="the history of $1",
    floats=lambda np, T, U, first: lambda last: known_from(*map(U, range(first, last + 1))),
)

history = pp.define(
    "history",
    (Xs, first),
    history_in(BOREL, Xs, first),
    words="the filtration that the real variables X(first), … generate; it is trivial before first",
    spelled="the history of $0",
)

is_adapted = pp.define(
    "is_adapted",
    (F, Xs, first, last),
    each(is_measurable(F(i), Xs(i))),
    words="F(i) determines X(i), for each i from first to last",
    spelled="$1 is adapted",
    floats=BuiltIn("adapted", 1),
)
is_adapted_from = define(
    "is_adapted_from",
    *without_end(is_adapted),
    words="F(i) determines X(i), for each i from first on",
    run=for_every_last(is_adapted),
    spelled="$1 is adapted",
    floats=BuiltIn("adapted", 1),
)


def _process(step: pp.Term) -> tuple[tuple[pp.Term, ...], pp.Term]:
    return (Sigma, M, F, Xs, first, last), pp.all_of(
        is_filtration(Sigma, F, first, last),
        is_adapted(F, Xs, first, last),
        each(is_integrable(M, Xs(i))),
        each(step, high=last - 1),
    )


is_supermartingale = define(
    "is_supermartingale",
    *_process(conditional_at_most(M, F(i), Xs(i + 1), Xs(i))),
    words="X is adapted to the filtration F, and its next mean given F(i) is at most X(i)",
    spelled="$3 is a supermartingale",
    floats=BuiltIn("supermartingale", 3),
)
is_supermartingale_from = define(
    "is_supermartingale_from",
    *without_end(is_supermartingale),
    words="X(first), … is a supermartingale",
    run=for_every_last(is_supermartingale),
    spelled="$3 is a supermartingale",
    floats=BuiltIn("supermartingale", 3),
)

is_submartingale = define(
    "is_submartingale",
    *_process(conditional_at_most(M, F(i), rv(-Xs(i + 1, omega)), rv(-Xs(i, omega)))),
    words="X is adapted to the filtration F, and its next mean given F(i) is at least X(i)",
    spelled="$3 is a submartingale",
    floats=BuiltIn("submartingale", 3),
)
is_submartingale_from = define(
    "is_submartingale_from",
    *without_end(is_submartingale),
    words="X(first), … is a submartingale",
    run=for_every_last(is_submartingale),
    spelled="$3 is a submartingale",
    floats=BuiltIn("submartingale", 3),
)

is_martingale = define(
    "is_martingale",
    *_process(is_conditional_mean(M, F(i), Xs(i + 1), Xs(i))),
    words="X is adapted to the filtration F, and its next mean given F(i) is X(i)",
    spelled="$3 is a martingale",
    floats=BuiltIn("martingale", 3),
)
is_martingale_from = define(
    "is_martingale_from",
    *without_end(is_martingale),
    words="X(first), … is a martingale",
    run=for_every_last(is_martingale),
    spelled="$3 is a martingale",
    floats=BuiltIn("martingale", 3),
)

are_differences = define(
    "are_differences",
    (Sigma, M, F, Xs, first, last),
    pp.all_of(
        is_filtration(Sigma, F, first - 1, last),
        is_adapted(F, Xs, first, last),
        each(is_conditional_mean(M, F(i - 1), Xs(i), rv(0))),
    ),
    words="martingale differences: X is adapted to the filtration F, and each X(i) has mean 0 "
    "given F(i − 1)",
    spelled=("$3 is a martingale difference sequence", "$3 is a martingale difference"),
    floats=BuiltIn("differences", 3),
)
are_differences_from = define(
    "are_differences_from",
    *without_end(are_differences),
    words="X(first), … are martingale differences",
    run=for_every_last(are_differences),
    spelled=("$3 is a martingale difference sequence", "$3 is a martingale difference"),
    floats=BuiltIn("differences", 3),
)

is_stopping_time = pp.define(
    "is_stopping_time",
    (F, N, first, last),
    each(F(i, event(N(omega) <= i))),
    words="F(i) tells whether N ≤ i, for each i from first to last",
    spelled="$1 is a stopping time",
    floats=BuiltIn("stopping time", 1),
)
is_stopping_time_from = define(
    "is_stopping_time_from",
    *without_end(is_stopping_time),
    words="F(i) tells whether N ≤ i, for each i from first on",
    run=for_every_last(is_stopping_time),
    spelled="$1 is a stopping time",
    floats=BuiltIn("stopping time", 1),
)
