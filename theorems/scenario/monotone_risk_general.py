"""If measurable, a consistent, stable, monotone algorithm of finite dVC dimension is PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law
from pacproof.theorems.library.probability import markov
from pacproof.theorems.scenario import laws, monotone_risk, transfer_general
from pacproof.theorems.scenario.closure import HYPOTHESES, constant_is_monotone
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    d,
    epsilon,
    failure,
    risk,
    s,
    satisfies,
)
from pacproof.theorems.scenario.laws import law_failure, pac_for_laws
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    constant,
    membership,
)

_bound = d / (N + 1) / epsilon

claim = pp.Claim(
    "scenario.monotone-risk.general",
    kind="theorem",
    source=PAPER.at("after Conjecture 18"),
    statement=pp.for_all(
        (Sigma, A, satisfies, d),
        pp.implies(
            *HYPOTHESES,
            laws.ALWAYS_MEASURABLE,
            pac_for_laws(Sigma, A, satisfies)
            & pp.for_all(
                (M, epsilon, N),
                pp.implies(
                    is_law(Sigma, M),
                    epsilon > 0,
                    N >= 1,
                    law_failure(A, satisfies, M, epsilon, N) <= _bound,
                ),
            ),
        ),
    ),
    remarks="This is not in the paper. The explicit bound is Markov's inequality for the expected "
    "risk d/(N + 1), which is itself proved for discrete distributions only.",
)
claim.over(
    carriers={Z: range(2), pp.REAL: [Fraction(2, 5)]},
    longest=2,
    Sigma=laws.ALGEBRAS,
    A=ALGORITHMS,
    satisfies=[membership],
    d=[1],
    M=laws.MEANS,
)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    *_, joint = p.intro()
    expected, is_pac = p.use(monotone_risk.claim(A, satisfies, d)).parts()
    everywhere, explicit = p.split()
    everywhere.use(transfer_general.pac_transfers(Sigma, A, satisfies), is_pac)
    explicit.intro()
    with explicit.show(pp.for_all(P, failure(A, satisfies, P, epsilon, N) <= _bound)) as discrete:
        discrete.fix()
        discrete.unfold(failure)
        risks = pp.function_of(s, risk(satisfies, P, A(s)))
        tail = discrete.use(
            markov(iid(P, N), pp.set_of(s, risks(s) > epsilon), risks, epsilon),
            monotone_risk.risk_is_bounded(A, satisfies, P),
        )
        discrete.algebra(discrete.goal, tail, discrete.use(expected(P, N)), epsilon > 0, N >= 1)
    lifted = transfer_general.claim(Sigma, A, satisfies, M, epsilon, N, _bound)
    explicit.use(lifted, joint(N), discrete)


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.use(constant_is_monotone)
    laws.exhibit(
        p, (laws.ALL_SETS, constant, always, 0), (laws.SOME_MEAN, 1, 1), *laws.about_the_constant()
    )
