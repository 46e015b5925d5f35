"""A consistent algorithm with a compression scheme is PAC."""

from fractions import Fraction
from functools import cache
from typing import Any

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_sum
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial, binomial_nonnegative
from pacproof.theorems.library.compression import compression_lemma
from pacproof.theorems.library.decay import decay_beats_powers
from pacproof.theorems.library.exponential import power_below_exp
from pacproof.theorems.library.factorials import binomial_at_most_power
from pacproof.theorems.library.powers import power, power_in_unit_interval
from pacproof.theorems.library.probability import prob_of_complement, uniform_union_bound
from pacproof.theorems.library.samples import all_in, sample_prob_monotone
from pacproof.theorems.library.tuples import is_selection, pick, t
from pacproof.theorems.scenario.bounds import compression_bound
from pacproof.theorems.scenario.definitions import (
    A,
    I,
    N,
    P,
    R,
    Z,
    admits_scheme,
    beta,
    consistent,
    d,
    epsilon,
    failure,
    has_scheme,
    i,
    info,
    kept,
    m,
    pac,
    risk,
    s,
    satisfies,
)
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    DIMENSION,
    QUARTERS,
    SORTS,
    Algorithm,
    always,
    constant,
    exact_failure,
    membership,
    some_distribution,
)

_fails, _bound = failure(A, satisfies, P, epsilon, N), compression_bound(d, I, epsilon, N)


@cache
def _bound_at(*values: Fraction | int) -> Any:
    return pp.evaluate(_bound, dict(zip((d, I, epsilon, N), values, strict=True)))


claim = pp.Claim(
    "scenario.thm-6",
    kind="theorem",
    source=PAPER.at("Theorem 6"),
    statement=pp.for_all(
        (A, satisfies),
        pp.implies(
            consistent(A, satisfies),
            admits_scheme(A, satisfies),
            pac(A, satisfies)
            & pp.for_all(
                (d, I, P, epsilon, N),
                pp.implies(has_scheme(A, satisfies, d, I), epsilon <= 1, N >= d, _fails <= _bound),
            ),
        ),
    ),
    remarks=(
        "The paper concludes that A is PAC. The second conclusion adds the explicit bound"
        " I·C(N, d)·(1 − ε)^(N − d), with which `pacproof bound compression` computes."
    ),
)
claim.over(
    carriers={Z: range(2), pp.REAL: [Fraction(1, 4)]},
    A=ALGORITHMS,
    satisfies=[membership],
    d=range(3),
    I=[1, 2],
)


@claim.instances(A=DIMENSION, P=QUARTERS, epsilon=[Fraction(1, 5)], N=[2, 5, 20])
def exact_failure_is_within_the_bound(
    A: Algorithm, P: pp.Distribution[int], epsilon: Fraction, N: int
) -> bool:
    return bool(exact_failure(A, P, epsilon, N) <= _bound_at(DIMENSION[A], 1, epsilon, N))


@pp.lemma(
    pp.for_all(
        (d, I, epsilon, beta),
        pp.implies(
            pp.between(0, epsilon, 1, "(]"),
            beta > 0,
            pp.exists(m, pp.for_all(N, pp.implies(N >= m, N >= d, _bound <= beta))),
        ),
    )
)
def bound_vanishes(p: pp.Proof) -> None:
    p.intro()
    head_start, decay = exp(d * epsilon), exp(-N * epsilon)
    _, small = p.obtain("m", decay_beats_powers(d, I * head_start, epsilon, beta))
    p.witness(m)
    p.intro()
    spare = power(1 - epsilon, N - d)
    p.use(power_below_exp(N - d, epsilon))
    tail = p.have(spare <= head_start * decay, exp_of_sum(d * epsilon, -N * epsilon))
    facts = (
        binomial_at_most_power(d, N),
        binomial_nonnegative(N, d),
        power_in_unit_interval(N - d, 1 - epsilon),
    )
    each = p.algebra(
        binomial(N, d) * spare <= power(N, d) * head_start * decay, tail, *map(p.use, facts)
    )
    p.algebra(p.goal, each, p.use(small(N)), pp.opening(_bound), I >= 0)


@claim.proof
def by_a_union_over_the_compressed_forms(p: pp.Proof) -> None:
    _, admits = p.intro()
    with p.show(p.goal.args[1]) as explicit:
        explicit.obtain("R", explicit.intro()[0].unfolded(has_scheme))
        _failure_is_unlikely(explicit)
    with p.show(pac(A, satisfies)) as q:
        q.unfold(pac)
        q.intro()
        _, sizes = q.obtain("d", admits.unfolded(admits_scheme))
        q.obtain("I", sizes)
        _, small = q.obtain("m", bound_vanishes(d, I, epsilon, beta))
        q.witness(pp.maximum(m, d))
        q.intro()
        q.qed(explicit(d, I, P, epsilon, N), small(N), note="the bound tends to 0")
    p.qed(q, explicit)


def _failure_is_unlikely(p: pp.Proof) -> None:
    draws, rebuilt = iid(P, N), R(pick(s, kept), info)
    misled = pp.function_of(
        info,
        pp.set_of(
            s,
            (pp.length(s) == N)
            & pp.exists(
                kept,
                (pp.length(kept) == d)
                & is_selection(kept, N)
                & all_in(s, rebuilt)
                & (prob(P, rebuilt) <= 1 - epsilon),
            ),
        ),
    )
    risky = risk(satisfies, P, A(s)) > epsilon
    failing = pp.set_of(s, risky & (pp.length(s) == N))
    covered = p.have(
        pp.for_all(s, pp.implies(failing(s), pp.exists(info, pp.below(info, I) & misled(info, s)))),
        prob_of_complement,
        all_in,
        consistent,
        risk,
        note="on a failing sample, d draws and a message give a small set that holds every draw",
    )
    each = binomial(N, d) * power(1 - epsilon, N - d)
    with p.show(pp.for_all(info, prob(draws, misled(info)) <= each)) as rare:
        rare.intro()
        rare.use(
            compression_lemma(N, d, P, misled(info), pp.function_of(t, R(t, info)), 1 - epsilon),
            note="for each choice of d positions, the other N − d draws are independent of the set",
        )
    p.use(uniform_union_bound(I, draws, failing, misled, each), covered, rare)
    p.use(sample_prob_monotone(N, P, pp.set_of(s, risky), failing))
    p.qed(failure, compression_bound)


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.have(consistent(constant, always), consistent)
    with p.show(has_scheme(constant, always, 0, 1)) as scheme:
        scheme.unfold(has_scheme)
        scheme.witness(
            pp.function_of((pp.variable("s", pp.tuple_sort(pp.BOOL)), i), always(pp.TRUE))
        )
        scheme.intro()
        scheme.witness(pp.tuple_of(0, i, 0), 0)
        scheme.qed(is_selection)
    p.have(admits_scheme(constant, always), admits_scheme)
    plain, explicit = p.split()
    plain.witness(constant, always)
    explicit.witness(constant, always)
    explicit.split()[-1].witness(0, 1, some_distribution, 1, 0)
