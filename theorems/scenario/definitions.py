"""The paper's definitions, shared by all its claims.

An algorithm (Definition 1) is a function `A` from tuples of constraints to decisions, and
`satisfies(x)` is the set of the constraints that the decision x meets.
"""

from pacproof import (
    INT,
    REAL,
    below,
    between,
    define,
    distribution_sort,
    exists,
    for_all,
    function_sort,
    iff,
    implies,
    length,
    nats,
    set_of,
    set_sort,
    sort_variable,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.tuples import (
    append,
    distinct,
    is_permutation,
    is_selection,
    occurs,
    pick,
)
from pacproof.theorems.scenario import readings

Z, X = sort_variable("Z"), sort_variable("X")
A = variable("A", function_sort(tuple_sort(Z), X))
satisfies = variable("satisfies", function_sort(X, set_sort(Z)))
P = variable("P", distribution_sort(Z))
x, T = variable("x", X), variable("T", set_sort(Z))
z, w = variables("z w", Z)
s, S = variables("s S", tuple_sort(Z))
epsilon, beta = variables("epsilon beta", REAL)
d, m, N, I = nats("d m N I")
i, info = variables("i info", INT)
kept, order = variables("kept order", tuple_sort(INT))
R = variable("R", function_sort(tuple_sort(Z), INT, set_sort(Z)))

risk = define(
    "risk",
    (satisfies, P, x),
    prob(P, set_of(z, ~satisfies(x, z))),
    words="V: the probability that the decision x violates a constraint drawn from P",
    run=readings.risk,
)

failure = define(
    "failure",
    (A, satisfies, P, epsilon, N),
    prob(iid(P, N), set_of(s, risk(satisfies, P, A(s)) > epsilon)),
    domain=N >= 0,
    words="the probability that the decision on N draws has risk above ε",
    run=readings.failure,
)

pac = define(
    "pac",
    (A, satisfies),
    for_all(
        (epsilon, beta),
        implies(
            between(0, epsilon, 1, "()"),
            between(0, beta, 1, "()"),
            exists(
                m, for_all((P, N), implies(N >= m, failure(A, satisfies, P, epsilon, N) <= beta))
            ),
        ),
    ),
    words="Definition 2: for each ε and β, some sample size is enough for every distribution",
    run=readings.pac,
)

consistent = define(
    "consistent",
    (A, satisfies),
    for_all((s, i), implies(below(i, length(s)), satisfies(A(s), s[i]))),
    words="the decision satisfies every sampled constraint",
    run=readings.consistent,
)

range_shatters = define(
    "range_shatters",
    (A, satisfies, S),
    for_all(
        T,
        exists(s, for_all(i, implies(below(i, length(S)), iff(satisfies(A(s), S[i]), T(S[i]))))),
    ),
    words="Definition 3: for each part of S, some output satisfies that part and no more of S",
    run=readings.range_shatters,
)

vc_at_most = define(
    "vc_at_most",
    (A, satisfies, d),
    for_all(S, implies(distinct(S), range_shatters(A, satisfies, S), length(S) <= d)),
    words="Definition 3: the range of A has VC dimension at most d",
    run=readings.vc_at_most,
)

finite_vc = define(
    "finite_vc",
    (A, satisfies),
    exists(d, vc_at_most(A, satisfies, d)),
    words="the range of A has finite VC dimension",
    run=readings.finite_vc,
)

has_scheme = define(
    "has_scheme",
    (A, satisfies, d, I),
    exists(
        R,
        for_all(
            s,
            implies(
                length(s) >= d,
                exists(
                    (kept, info),
                    (length(kept) == d)
                    & is_selection(kept, length(s))
                    & below(info, I)
                    & (R(pick(s, kept), info) == satisfies(A(s))),
                ),
            ),
        ),
    ),
    words="Definition 5: d of the samples and one of I messages give the decision's classifier",
    run=readings.has_scheme,
)

admits_scheme = define(
    "admits_scheme",
    (A, satisfies),
    exists((d, I), has_scheme(A, satisfies, d, I)),
    words="A has a compression scheme of some size",
    run=readings.admits_scheme,
)

has_strong_compression = define(
    "has_strong_compression",
    (A, d),
    for_all(
        s,
        implies(
            length(s) >= d,
            exists(
                kept,
                (length(kept) == d) & is_selection(kept, length(s)) & (A(pick(s, kept)) == A(s)),
            ),
        ),
    ),
    words="Definition 7: exactly d of the samples, in their order, give the same decision",
    run=readings.has_strong_compression,
)

stable = define(
    "stable",
    (A, satisfies),
    for_all((s, order), implies(is_permutation(order, length(s)), A(pick(s, order)) == A(s)))
    & for_all((s, z), implies(length(s) >= 1, iff(A(append(s, z)) == A(s), satisfies(A(s), z)))),
    words="Definition 13: order is irrelevant, and only a violated constraint changes the decision",
    run=readings.stable,
)

shatters = define(
    "shatters",
    (A, satisfies, S),
    for_all(
        s,
        implies(
            for_all(i, implies(below(i, length(s)), occurs(s[i], S))),
            for_all(z, implies(occurs(z, S), iff(satisfies(A(s), z), occurs(z, s)))),
        ),
    ),
    words="Definition 16: on samples from S, the decision satisfies just the sampled part of S",
    run=readings.shatters,
)

dvc_at_most = define(
    "dvc_at_most",
    (A, satisfies, d),
    for_all(S, implies(distinct(S), shatters(A, satisfies, S), length(S) <= d)),
    words="Definition 16: A has dVC dimension at most d",
    run=readings.dvc_at_most,
)

finite_dvc = define(
    "finite_dvc",
    (A, satisfies),
    exists(d, dvc_at_most(A, satisfies, d)),
    words="A has finite dVC dimension",
    run=readings.finite_dvc,
)

monotone = define(
    "monotone",
    (A, satisfies),
    for_all((s, z, w), implies(satisfies(A(s), w), satisfies(A(append(s, z)), w))),
    words="adding a constraint to a sample, even the empty one, never shrinks the satisfied set",
    run=readings.monotone,
)
