"""“Growing gap” is PAC: after N samples it violates at most 1 + √N constraints."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.counting import count_in_range
from pacproof.theorems.library.decay import exp_falls_quickly
from pacproof.theorems.library.exponential import exp_monotone, power_below_exp
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt, sqrt_monotone, sqrt_squared
from pacproof.theorems.library.tuples import entry_occurs, occurs
from pacproof.theorems.scenario import growing_gap_stable
from pacproof.theorems.scenario.definitions import N, beta, epsilon, failure, pac
from pacproof.theorems.scenario.few_violations import few_violations_bound, violates_few
from pacproof.theorems.scenario.growing_gap import (
    a,
    b,
    growing_gap,
    i,
    omits,
    rank,
    rank_increases,
    s,
    satisfied_constraints,
)
from pacproof.theorems.scenario.mex import mex, mex_at_most_length
from pacproof.theorems.scenario.paper import PAPER

P = pp.variable("P", pp.distribution_sort(pp.NAT))
R = 1 + sqrt(N)
_FAILURE = failure(growing_gap, omits, P, epsilon, N)
_BOUND = R / epsilon * power(1 - epsilon / R, N)

claim = pp.Claim(
    "scenario.growing-gap-pac",
    statement=pp.for_all(
        (P, epsilon, N), pp.implies(pp.between(0, epsilon, 1, "(]"), _FAILURE <= _BOUND)
    )
    & pac(growing_gap, omits),
    source=PAPER.at("Table 1"),
    kind="proposition",
    remarks="The algorithm is not in the paper. The proof is that of Proposition 12, with "
    "R = 1 + √N violated constraints in the place of one.",
)
claim.over(carriers={pp.NAT: range(2), pp.REAL: [Fraction(1, 2)]}, N=[0, 1, 4, 9])


@pp.lemma(pp.for_all(N, violates_few(growing_gap.as_term(), omits.as_term(), N, R)))
def few_are_violated(p: pp.Proof) -> None:
    """A violated constraint is fixed by its rank, which is at most √N."""
    p.intro()
    ranked = pp.tuple_of(pp.floor(R), i, pp.some(b, ~occurs(b, s) & (rank(s, b) == i)))
    p.use(sqrt_squared(N))
    p.have(sqrt(mex(s)) <= sqrt(N), sqrt_monotone(mex(s), N), mex_at_most_length(s))
    p.witness(ranked)
    _, listed = p.split()
    listed.intro(z="a")
    place = rank(s, a)
    in_range = ~occurs(a, s) & pp.between(0, place, pp.floor(R), "[)")
    listed.have(in_range, satisfied_constraints, count_in_range, rank)
    alike = pp.set_of(b, ~occurs(b, s) & (rank(s, b) == place))
    listed.qed(rank_increases, entry_occurs, pp.choice(alike)(a))


@pp.lemma(
    pp.for_all(
        (epsilon, N),
        pp.implies(pp.between(0, epsilon, 1, "(]"), N >= 1, _BOUND <= 32 / (epsilon**3 * sqrt(N))),
    )
)
def the_bound_vanishes(p: pp.Proof) -> None:
    level, _ = p.intro()
    root, tail = sqrt(N), power(1 - epsilon / R, N)
    exact, rate = -N * (epsilon / R), epsilon * root / 2
    squared = p.use(sqrt_squared(N))
    large = p.algebra(root >= 1, squared, N >= 1)
    fast = p.algebra(exact <= -rate, squared, large, level)
    in_range = p.algebra((rate > 0) & (epsilon / R <= 1), large, level)
    decays = p.use(power_below_exp(N, epsilon / R), in_range)
    small = p.have(tail <= exp(-rate), decays, fast, exp_monotone(exact, -rate), only=True)
    falls = p.use(exp_falls_quickly(rate), in_range)
    squeezed = p.algebra(tail * rate * rate <= 4, small, falls)
    p.algebra(p.goal, squeezed, large, level)


@claim.proof
def by_heavy_atoms(p: pp.Proof) -> None:
    bound, is_pac = p.split()
    bound.intro()
    bound.use(sqrt_squared(N))
    bound.use(
        few_violations_bound(growing_gap, omits, P, epsilon, N, R),
        growing_gap_stable.claim.parts()[0],
        bound.use(few_are_violated(N), note="at most R constraints are violated"),
    )

    is_pac.unfold(pac)
    levels = is_pac.intro()
    root = 32 / (epsilon**3 * beta)
    is_pac.algebra(root * root >= 0)
    is_pac.witness(pp.floor(root * root) + 1)
    is_pac.intro()
    enough = is_pac.algebra(root <= sqrt(N), is_pac.use(sqrt_squared(N)), root * root <= N)
    small = is_pac.algebra(32 / (epsilon**3 * sqrt(N)) <= beta, enough, *levels)
    is_pac.qed(bound(P, epsilon, N), the_bound_vanishes(epsilon, N), small)


@claim.well_defined
def the_divisors_are_positive(p: pp.Proof) -> None:
    p.intro()
    p.qed(sqrt_squared(N))
