"""A PAC algorithm has finite dVC dimension."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.library.empirical import entries_carry_everything
from pacproof.theorems.library.powers import power_of_one
from pacproof.theorems.library.probability import prob_in_range
from pacproof.theorems.library.samples import all_in, prob_all_in, sample_prob_monotone
from pacproof.theorems.library.tuples import distinct, occurs
from pacproof.theorems.scenario import mex_pac, no_free_lunch
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    S,
    X,
    Z,
    dvc_at_most,
    epsilon,
    failure,
    finite_dvc,
    pac,
    risk,
    s,
    satisfies,
    shatters,
    z,
)
from pacproof.theorems.scenario.exclusions import avoids
from pacproof.theorems.scenario.mex import mex
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import Decide
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    membership,
    only_the_sampled,
    up_to_largest,
)

claim = pp.Claim(
    "scenario.thm-17",
    kind="theorem",
    source=PAPER.at("Theorem 17"),
    statement=pp.for_all((A, satisfies), pp.implies(pac(A, satisfies), finite_dvc(A, satisfies))),
    remarks="On finitely many constraints the conclusion is trivial, so the bounded check tests "
    "what the proof shows: N samples fail for certain on a shattered set of 2N.",
)
claim.over(carriers={Z: range(2), pp.REAL: [Fraction(1, 2)]}, A=ALGORITHMS, satisfies=[membership])


def sampled_or_odd(s: tuple[int, ...]) -> frozenset[int]:
    return frozenset((*s, 1, 3, 5))


@claim.instances(A=[only_the_sampled, sampled_or_odd, up_to_largest], k=range(2, 6), N=[1, 2])
def a_shattered_set_defeats_half_as_many_samples(A: Decide, k: int, N: int) -> bool | None:
    algorithm = pp.finite.FiniteAlgorithm(range(k), A, frozenset.__contains__)
    shattered = pp.finite.dvc_witness(algorithm, 4)
    if len(shattered) < 2 * N:
        return None
    uniform = [int(each in shattered) for each in range(k)]
    return pp.finite.failure_probability(algorithm, N, Fraction(1, 4), uniform) == 1


@pp.lemma(
    pp.for_all(
        (A, satisfies, S, epsilon, N),
        pp.implies(
            distinct(S),
            pp.length(S) >= 1,
            shatters(A, satisfies, S),
            2 * N <= pp.length(S),
            epsilon < Fraction(1, 2),
            failure(A, satisfies, empirical(S), epsilon, N) == 1,
        ),
    )
)
def certain_failure(p: pp.Proof) -> None:
    p.intro()
    uniform, members = empirical(S), pp.set_of(z, occurs(z, S))
    inside = pp.set_of(s, all_in(s, members))
    fails = pp.set_of(s, risk(satisfies, uniform, A(s)) > epsilon)
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == N, pp.implies(inside(s), fails(s))))
    ) as always:
        always.qed(no_free_lunch.claim, all_in)
    p.use(sample_prob_monotone(N, uniform, inside, fails), always)
    p.qed(entries_carry_everything, prob_all_in, power_of_one, prob_in_range, failure)


@claim.proof
def by_no_free_lunch(p: pp.Proof) -> None:
    (is_pac,) = p.intro()
    quarter = Fraction(1, 4)
    m, _ = p.obtain("m", is_pac.unfolded(pac)(quarter, quarter))
    p.unfold(finite_dvc, dvc_at_most)
    p.witness(2 * m)
    p.intro()
    p.contradiction()
    p.use(
        certain_failure(A, satisfies, S, quarter, m),
        note="m samples cannot learn more than 2m shattered constraints",
    )


@claim.example({Z: pp.NAT, X: pp.NAT})
def mex_is_pac(p: pp.Proof) -> None:
    p.witness(mex, avoids)
    p.qed(mex_pac.claim)
