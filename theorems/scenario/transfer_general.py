"""A failure bound for all discrete distributions holds for every law, given measurability."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.laws.definitions import M, Sigma, is_event, is_law
from pacproof.theorems.library.laws.events import events_form_algebra
from pacproof.theorems.library.laws.measurable import constant_is_measurable
from pacproof.theorems.library.laws.transfer import transfer
from pacproof.theorems.library.probability import prob_in_range
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    beta,
    epsilon,
    failure,
    m,
    pac,
    risk,
    s,
    satisfies,
)
from pacproof.theorems.scenario.laws import law_failure, law_risk, measurable, pac_for_laws
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    constant,
    membership,
    some_distribution,
)

claim = pp.Claim(
    "scenario.transfer.general",
    kind="theorem",
    source=PAPER.at("Theorem 4"),
    statement=pp.for_all(
        (Sigma, A, satisfies, M, epsilon, N, beta),
        pp.implies(
            is_law(Sigma, M),
            measurable(Sigma, A, satisfies, N),
            pp.for_all(P, failure(A, satisfies, P, epsilon, N) <= beta),
            law_failure(A, satisfies, M, epsilon, N) <= beta,
        ),
    ),
    remarks=(
        "This is not in the paper. It carries each bound here from discrete distributions to all, "
        "with the same ε, β and N.",
        "The bound is applied to the empirical distribution of many draws from the law.",
    ),
)
claim.over(
    carriers={Z: range(3)},
    Sigma=laws.ALGEBRAS,
    A=ALGORITHMS,
    satisfies=[membership],
    M=laws.MEANS,
    epsilon=[Fraction(2, 5)],
    N=[2],
    beta=[Fraction(1, 4), Fraction(1, 2)],
)


@claim.proof
def by_resampling(p: pp.Proof) -> None:
    _, joint, bound = p.intro()
    level = pp.function_of(s, epsilon)
    p.use(constant_is_measurable(is_event(Sigma, N), epsilon), events_form_algebra(Sigma, N))
    p.unfold(law_failure, law_risk)
    p.use(
        transfer(Sigma, M, N, laws.VIOLATED, level, beta),
        joint.unfolded(measurable),
        bound.unfolded(failure, risk),
    )


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.witness(laws.ALL_SETS, constant, always, laws.SOME_MEAN, 0, 1, 1)
    p.use(laws.some_law(some_distribution))
    p.use(laws.constant_is_measurable(1))
    *_, bound = p.split()
    bound.unfold(failure)
    bound.fix("Q")
    bound.qed(prob_in_range(*bound.goal.args[0].args))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies),
        pp.implies(pac(A, satisfies), laws.ALWAYS_MEASURABLE, pac_for_laws(Sigma, A, satisfies)),
    )
)
def pac_transfers(p: pp.Proof) -> None:
    """The same sample sizes are enough for every law."""
    is_pac, joint = p.intro()
    p.unfold(pac_for_laws)
    p.intro()
    _, enough = p.obtain("m", is_pac.unfolded(pac)(epsilon, beta))
    p.witness(m)
    p.intro()
    p.use(claim(Sigma, A, satisfies, M, epsilon, N, beta), joint(N), enough(N=N))
