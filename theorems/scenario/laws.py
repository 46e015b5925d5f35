"""The paper's definitions for any distribution, which is a law M on a σ-algebra Σ."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import pacproof as pp
from pacproof.theorems.foundations.probability import mean
from pacproof.theorems.library.laws.algebras import by_closure
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    is_event,
    is_law,
    iterated,
    jointly_measurable,
    measure,
)
from pacproof.theorems.library.laws.discrete import discrete_is_law, every_set_is_algebra
from pacproof.theorems.library.laws.events import events_form_algebra
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.scenario.definitions import A, N, beta, epsilon, m, s, satisfies, x, z
from pacproof.theorems.scenario.small_algorithms import always, constant, some_distribution

VIOLATED = pp.function_of(s, pp.set_of(z, ~satisfies(A(s), z)))

measurable = pp.define(
    "measurable",
    (Sigma, A, satisfies, N),
    jointly_measurable(Sigma, N, VIOLATED),
    domain=N >= 0,
    words="that the decision on N draws violates one more is an event of the product σ-algebra",
    well_defined=pp.Proof.qed,
)
ALWAYS_MEASURABLE = pp.for_all(N, measurable(Sigma, A, satisfies, N))

law_risk = pp.define(
    "law_risk",
    (satisfies, M, x),
    measure(M, pp.set_of(z, ~satisfies(x, z))),
    words="V: the probability that the decision x violates a constraint drawn from the law M",
)

law_failure = pp.define(
    "law_failure",
    (A, satisfies, M, epsilon, N),
    measure(iterated(M, N), pp.set_of(s, law_risk(satisfies, M, A(s)) > epsilon)),
    domain=N >= 0,
    words="the probability that the decision on N draws from the law M has risk above ε",
    well_defined=pp.Proof.qed,
)


pac_for_laws = pp.define(
    "pac_for_laws",
    (Sigma, A, satisfies),
    pp.for_all(
        (epsilon, beta),
        pp.implies(
            pp.between(0, epsilon, 1, "()"),
            pp.between(0, beta, 1, "()"),
            pp.exists(
                m,
                pp.for_all(
                    (M, N),
                    pp.implies(
                        is_law(Sigma, M), N >= m, law_failure(A, satisfies, M, epsilon, N) <= beta
                    ),
                ),
            ),
        ),
    ),
    words="Definition 2: for each ε and β, some sample size is enough for every law on Σ",
    well_defined=pp.Proof.qed,
)

# For the scopes, whose constraints include 0 and 1.
ALGEBRAS = [Unsplit(), Unsplit(((0, 1),))]
MEANS = [MeanOf(each) for each in pp.values.grid(range(2), 2)]


# The constant algorithm, with any distribution on all sets, shows that the hypotheses can hold.
ALL_SETS = pp.set_of(pp.variable("E", pp.set_sort(pp.BOOL)), pp.TRUE)
SOME_MEAN = mean(some_distribution)


@pp.lemma(pp.for_all(some_distribution, is_law(ALL_SETS, SOME_MEAN)))
def some_law(p: pp.Proof) -> None:
    p.intro()
    p.use(discrete_is_law(ALL_SETS, some_distribution), every_set_is_algebra)


@pp.lemma(pp.for_all(N, measurable(ALL_SETS, constant, always, N)))
def constant_is_measurable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measurable, jointly_measurable)
    p.use(events_form_algebra(ALL_SETS, N + 1))
    by_closure(p, is_event(ALL_SETS, N + 1), pp.variable("s", pp.tuple_sort(pp.BOOL)), ~pp.TRUE)


def about_the_constant() -> tuple[pp.Fact, pp.Fact]:
    return some_law(some_distribution), constant_is_measurable.fact


def exhibit(
    p: pp.Proof,
    outer: Sequence[pp.Operand],
    inner: Sequence[pp.Operand],
    *by: pp.Fact,
) -> None:
    """Values that meet the hypotheses of "PAC, and an explicit bound"."""
    plain, explicit = p.split()
    plain.witness(*outer)
    plain.qed(by)
    explicit.witness(*outer)
    *given, bound = explicit.split()
    for part in given:
        part.qed(by)
    bound.witness(*inner)
    bound.qed(by)


def on_one_law(claim: pp.Claim, constraint: pp.Sort, points: Sequence[Any]) -> None:
    """A scope with the uniform law on some constraints of an infinite sort."""
    means = pp.function_sort(pp.function_sort(constraint, pp.REAL), pp.REAL)
    uniform = MeanOf(pp.Distribution.uniform(points))
    claim.over(carriers={means: [uniform], pp.REAL: [Fraction(2, 5)]}, Sigma=[Unsplit()])
