"""Under the uniform distribution on 2N or more shattered constraints, N samples leave risk ½."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.library.atoms import light_points_weigh_little
from pacproof.theorems.library.empirical import entries_carry_everything, uniform_mass
from pacproof.theorems.library.probability import prob_subadditive
from pacproof.theorems.library.tuples import distinct, drawn_from, occurs
from pacproof.theorems.scenario.definitions import A, S, X, Z, i, risk, s, satisfies, shatters, z
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import membership, only_the_sampled, up_to_largest

claim = pp.Claim(
    "scenario.no-free-lunch",
    kind="step",
    source=PAPER.at("Theorem 17, proof"),
    statement=pp.for_all(
        (A, satisfies, S, s),
        pp.implies(
            distinct(S),
            pp.length(S) >= 1,
            shatters(A, satisfies, S),
            drawn_from(s, S),
            2 * pp.length(s) <= pp.length(S),
            risk(satisfies, empirical(S), A(s)) >= Fraction(1, 2),
        ),
    ),
    remarks="N is the length of the sample s. S lists the shattered set without repeats, so "
    "empirical(S) is the uniform distribution on it.",
)
claim.over(
    carriers={Z: range(4)},
    A=[only_the_sampled, up_to_largest],
    satisfies=[membership],
    S=[tuple(range(size)) for size in range(1, 5)],
    longest=2,
)


@claim.instances(N=range(5), spare=range(2))
def failure_is_certain(N: int, spare: int) -> bool | None:
    if not (size := 2 * N + spare):
        return None
    algorithm = pp.finite.FiniteAlgorithm(range(size), only_the_sampled, frozenset.__contains__)
    return pp.finite.failure_probability(algorithm, N, Fraction(49, 100), depends_on="set") == 1


@claim.proof
def by_the_unsampled_half(p: pp.Proof) -> None:
    _, _, shattered, _, _ = p.intro()
    uniform, each = empirical(S), 1 / pp.length(S)
    sampled, violated = pp.set_of(z, occurs(z, s)), pp.set_of(z, ~satisfies(A(s), z))
    p.use(light_points_weigh_little(uniform, sampled, s, each), uniform_mass(S))
    exact = p.use(shattered.unfolded(shatters)(s))
    p.use(
        prob_subadditive(uniform, pp.set_of(z, occurs(z, S)), sampled, violated),
        exact,
        note="each constraint of S that was not sampled is violated",
    )
    p.qed(entries_carry_everything(S), risk)


@claim.example({Z: pp.NAT, X: pp.tuple_sort(pp.NAT)})
def remembering_the_sample(p: pp.Proof) -> None:
    sample, a = pp.variable("s", pp.tuple_sort(pp.NAT)), pp.variable("a", pp.NAT)
    remembered = pp.function_of((sample, a), occurs(a, sample))
    p.witness(
        pp.function_of(sample, sample),
        remembered,
        pp.tuple_of(2, i, pp.natural(i)),
        pp.tuple_of(0, i, pp.natural(i)),
    )
    p.qed(distinct, shatters)
