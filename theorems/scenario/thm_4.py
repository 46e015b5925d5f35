"""A consistent algorithm whose range has finite VC dimension is PAC."""

from fractions import Fraction
from functools import cache
from typing import Any

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.decay import decay_beats_powers
from pacproof.theorems.library.epsilon_nets import epsilon_net
from pacproof.theorems.library.exponential import log_sign
from pacproof.theorems.library.powers import power, power_of_product
from pacproof.theorems.library.probability import chance
from pacproof.theorems.library.samples import all_in
from pacproof.theorems.library.sauer_shelah import h, is_shattered, vc_dimension_at_most
from pacproof.theorems.scenario.bounds import vc_bound
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    beta,
    consistent,
    d,
    epsilon,
    failure,
    finite_vc,
    m,
    pac,
    range_shatters,
    risk,
    s,
    satisfies,
    vc_at_most,
    z,
)
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import OnSet
from pacproof.theorems.scenario.small_algorithms import (
    DIMENSION,
    SORTS,
    Algorithm,
    always,
    constant,
    exact_failure,
    membership,
    only_the_first,
    only_the_sampled,
    some_distribution,
    up_to_largest,
)

_fails, _bound = failure(A, satisfies, P, epsilon, N), vc_bound(d, epsilon, N)


@cache
def _bound_at(*values: Fraction | int) -> Any:
    return pp.evaluate(_bound, dict(zip((d, epsilon, N), values, strict=True)))


claim = pp.Claim(
    "scenario.thm-4",
    kind="theorem",
    source=PAPER.at("Theorem 4"),
    statement=pp.for_all(
        (A, satisfies),
        pp.implies(
            consistent(A, satisfies),
            finite_vc(A, satisfies),
            pac(A, satisfies)
            & pp.for_all(
                (d, P, epsilon, N),
                pp.implies(
                    vc_at_most(A, satisfies, d),
                    d >= 1,
                    epsilon > 0,
                    N >= 8 / epsilon,
                    N >= d,
                    _fails <= _bound,
                ),
            ),
        ),
    ),
    remarks=(
        "The paper concludes that A is PAC. The second conclusion adds the explicit bound"
        " 2·(2eN/d)^d·2^(−εN/2), with which `pacproof bound vc` computes."
    ),
)


def _barely_heavy(epsilon: Fraction, atoms: int) -> pp.Distribution[int]:
    """The last `atoms` naturals of its support weigh just over ε, which is the hardest case."""
    weight = epsilon + Fraction(1, 1000)
    return pp.Distribution({0: 1 - atoms * weight} | dict.fromkeys(range(1, atoms + 1), weight))


# The bound starts to apply at N = 80, where it is closest to the truth, and is below 1 at 240.
claim.over(
    carriers={Z: range(2), pp.REAL: [Fraction(1, 4)]},
    A=[OnSet(up_to_largest), OnSet(only_the_sampled), only_the_first],
    satisfies=[membership],
    d=[1, 2],
    P=[_barely_heavy(Fraction(1, 10), 1)],
    epsilon=[Fraction(1, 10)],
    N=[79, 80, 240],
)


@claim.instances(
    A=DIMENSION,
    epsilon=[Fraction(1, 5), Fraction(1, 10)],
    atoms=[1, 2],
    N=pp.Described("8/ε and 24/ε", lambda epsilon: [8 // epsilon, 24 // epsilon]),
)
def exact_failure_is_within_the_bound(A: Algorithm, epsilon: Fraction, atoms: int, N: int) -> bool:
    chance = exact_failure(A, _barely_heavy(epsilon, atoms), epsilon, N)
    return bool(0 < chance <= _bound_at(DIMENSION[A], epsilon, N))


_range = pp.set_of(h, pp.exists(s, h == satisfies(A(s))))


@pp.lemma(
    pp.for_all(
        (A, satisfies, d), pp.implies(vc_at_most(A, satisfies, d), vc_dimension_at_most(_range, d))
    )
)
def range_has_that_dimension(p: pp.Proof) -> None:
    (small,) = p.intro()
    p.unfold(vc_dimension_at_most)
    p.qed(range_shatters, is_shattered, vc_at_most, small)


@pp.lemma(
    pp.for_all(
        (d, epsilon, beta),
        pp.implies(
            d >= 1,
            epsilon > 0,
            beta > 0,
            pp.exists(m, pp.for_all(N, pp.implies(N >= m, _bound <= beta))),
        ),
    )
)
def bound_vanishes(p: pp.Proof) -> None:
    p.intro()
    base, rate = 2 * exp(1) / d, epsilon * log(2) / 2
    p.algebra(rate > 0, p.have(log(2) > 0, log_sign(2)), epsilon > 0)
    _, small = p.obtain("m", decay_beats_powers(d, 2 * power(base, d), rate, beta))
    p.witness(m)
    p.intro()
    p.algebra(
        p.goal,
        p.have(
            power(2 * exp(1) * N / d, d) == power(base * N, d),
            p.algebra(2 * exp(1) * N / d == base * N, d >= 1),
            only=True,
        ),
        p.use(power_of_product(d, base, N)),
        p.use(small(N)),
        pp.opening(_bound),
    )


@claim.proof
def by_a_second_sample(p: pp.Proof) -> None:
    fits, finite = p.intro()
    with p.show(p.goal.args[1]) as explicit:
        explicit.intro()
        failing = pp.set_of(s, risk(satisfies, P, A(s)) > epsilon)
        explicit.use(range_has_that_dimension(A, satisfies, d))
        explicit.algebra(epsilon * N >= 8, N >= 8 / epsilon, epsilon > 0)
        missed = pp.exists(h, _range(h) & all_in(s, h) & (chance(P, z, ~h(z)) >= epsilon))
        with explicit.show(
            pp.for_all(s, pp.implies(failing(s), missed)),
            note="a failing decision satisfies every draw, and violates constraints of mass ε",
        ) as escapes:
            escapes.intro()
            escapes.witness(satisfies(A(s)))
            escapes.qed(risk, all_in, fits.unfolded(consistent)(s))
        explicit.use(
            epsilon_net(P, N, _range, d, failing, epsilon),
            escapes,
            note="a second sample, random swaps between the two, and the Sauer–Shelah lemma",
        )
        explicit.qed(failure, pp.opening(_bound))
    with p.show(pac(A, satisfies)) as q:
        q.unfold(pac)
        q.intro()
        q.obtain("d", finite.unfolded(finite_vc))
        q.have(vc_at_most(A, satisfies, d + 1), vc_at_most, note="the bound needs a dimension ≥ 1")
        _, small = q.obtain("m", bound_vanishes(d + 1, epsilon, beta))
        q.witness(pp.maximum(m, pp.maximum(d, pp.floor(8 / epsilon)) + 1))
        q.intro()
        q.qed(q.use(explicit(d + 1, P, epsilon, N)), small(N), note="the bound tends to 0")
    p.qed(q, explicit)


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.have(consistent(constant, always), consistent)
    p.have(vc_at_most(constant, always, 1), vc_at_most, range_shatters)
    p.have(finite_vc(constant, always), finite_vc)
    plain, explicit = p.split()
    plain.witness(constant, always)
    explicit.witness(constant, always)
    explicit.split()[-1].witness(1, some_distribution, 1, 8)
