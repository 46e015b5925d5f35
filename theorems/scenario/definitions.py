"""The paper's definitions, shared by all its claims.

An algorithm (Definition 1) is a function `A` from tuples of constraints to decisions, and
`satisfies(x)` is the set of the constraints that the decision x meets.
"""

import pacproof as pp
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

Z, X = pp.sort_variable("Z"), pp.sort_variable("X")
A = pp.variable("A", pp.function_sort(pp.tuple_sort(Z), X))
satisfies = pp.variable("satisfies", pp.function_sort(X, pp.set_sort(Z)))
P = pp.variable("P", pp.distribution_sort(Z))
x, T = pp.variable("x", X), pp.variable("T", pp.set_sort(Z))
z, w = pp.variables("z w", Z)
s, S = pp.variables("s S", pp.tuple_sort(Z))
epsilon, beta = pp.variables("epsilon beta", pp.REAL)
d, m, N, I = pp.nats("d m N I")
i, info = pp.variables("i info", pp.INT)
kept, order = pp.variables("kept order", pp.tuple_sort(pp.INT))
R = pp.variable("R", pp.function_sort(pp.tuple_sort(Z), pp.INT, pp.set_sort(Z)))

risk = pp.define(
    "risk",
    (satisfies, P, x),
    prob(P, pp.set_of(z, ~satisfies(x, z))),
    words="V: the probability that the decision x violates a constraint drawn from P",
    run=readings.risk,
)

failure = pp.define(
    "failure",
    (A, satisfies, P, epsilon, N),
    prob(iid(P, N), pp.set_of(s, risk(satisfies, P, A(s)) > epsilon)),
    domain=N >= 0,
    words="the probability that the decision on N draws has risk above ε",
    run=readings.failure,
    well_defined=pp.Proof.qed,
)

pac = pp.define(
    "pac",
    (A, satisfies),
    pp.for_all(
        (epsilon, beta),
        pp.implies(
            pp.between(0, epsilon, 1, "()"),
            pp.between(0, beta, 1, "()"),
            pp.exists(
                m,
                pp.for_all(
                    (P, N), pp.implies(N >= m, failure(A, satisfies, P, epsilon, N) <= beta)
                ),
            ),
        ),
    ),
    words="Definition 2: for each ε and β, some sample size is enough for every distribution",
    run=readings.pac,
    well_defined=pp.Proof.qed,
)

consistent = pp.define(
    "consistent",
    (A, satisfies),
    pp.for_all((s, i), pp.implies(pp.below(i, pp.length(s)), satisfies(A(s), s[i]))),
    words="the decision satisfies every sampled constraint",
    run=readings.consistent,
)

range_shatters = pp.define(
    "range_shatters",
    (A, satisfies, S),
    pp.for_all(
        T,
        pp.exists(
            s,
            pp.for_all(
                i, pp.implies(pp.below(i, pp.length(S)), pp.iff(satisfies(A(s), S[i]), T(S[i])))
            ),
        ),
    ),
    words="Definition 3: for each part of S, some output satisfies that part and no more of S",
    run=readings.range_shatters,
)

vc_at_most = pp.define(
    "vc_at_most",
    (A, satisfies, d),
    pp.for_all(S, pp.implies(distinct(S), range_shatters(A, satisfies, S), pp.length(S) <= d)),
    words="Definition 3: the range of A has VC dimension at most d",
    run=readings.vc_at_most,
)

finite_vc = pp.define(
    "finite_vc",
    (A, satisfies),
    pp.exists(d, vc_at_most(A, satisfies, d)),
    words="the range of A has finite VC dimension",
    run=readings.finite_vc,
)

has_scheme = pp.define(
    "has_scheme",
    (A, satisfies, d, I),
    pp.exists(
        R,
        pp.for_all(
            s,
            pp.implies(
                pp.length(s) >= d,
                pp.exists(
                    (kept, info),
                    (pp.length(kept) == d)
                    & is_selection(kept, pp.length(s))
                    & pp.below(info, I)
                    & (R(pick(s, kept), info) == satisfies(A(s))),
                ),
            ),
        ),
    ),
    words="Definition 5: d of the samples and one of I messages give the decision's classifier",
    run=readings.has_scheme,
)

admits_scheme = pp.define(
    "admits_scheme",
    (A, satisfies),
    pp.exists((d, I), has_scheme(A, satisfies, d, I)),
    words="A has a compression scheme of some size",
    run=readings.admits_scheme,
)

has_strong_compression = pp.define(
    "has_strong_compression",
    (A, d),
    pp.for_all(
        s,
        pp.implies(
            pp.length(s) >= d,
            pp.exists(
                kept,
                (pp.length(kept) == d)
                & is_selection(kept, pp.length(s))
                & (A(pick(s, kept)) == A(s)),
            ),
        ),
    ),
    words="Definition 7: exactly d of the samples, in their order, give the same decision",
    run=readings.has_strong_compression,
)

stable = pp.define(
    "stable",
    (A, satisfies),
    pp.for_all(
        (s, order), pp.implies(is_permutation(order, pp.length(s)), A(pick(s, order)) == A(s))
    )
    & pp.for_all(
        (s, z), pp.implies(pp.length(s) >= 1, pp.iff(A(append(s, z)) == A(s), satisfies(A(s), z)))
    ),
    words="Definition 13: order is irrelevant, and only a violated constraint changes the decision",
    run=readings.stable,
)

shatters = pp.define(
    "shatters",
    (A, satisfies, S),
    pp.for_all(
        s,
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), occurs(s[i], S))),
            pp.for_all(z, pp.implies(occurs(z, S), pp.iff(satisfies(A(s), z), occurs(z, s)))),
        ),
    ),
    words="Definition 16: on samples from S, the decision satisfies just the sampled part of S",
    run=readings.shatters,
)

dvc_at_most = pp.define(
    "dvc_at_most",
    (A, satisfies, d),
    pp.for_all(S, pp.implies(distinct(S), shatters(A, satisfies, S), pp.length(S) <= d)),
    words="Definition 16: A has dVC dimension at most d",
    run=readings.dvc_at_most,
)

finite_dvc = pp.define(
    "finite_dvc",
    (A, satisfies),
    pp.exists(d, dvc_at_most(A, satisfies, d)),
    words="A has finite dVC dimension",
    run=readings.finite_dvc,
)

monotone = pp.define(
    "monotone",
    (A, satisfies),
    pp.for_all((s, z, w), pp.implies(satisfies(A(s), w), satisfies(A(append(s, z)), w))),
    words="adding a constraint to a sample, even the empty one, never shrinks the satisfied set",
    run=readings.monotone,
)
