"""Bounds on the sums of 1/k, 1/√k, 1/k² and 1/k^y."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp_of_log, log
from pacproof.theorems.library.exp_bounds import log_below_every_tangent
from pacproof.theorems.library.exponential import (
    exp_of_equal_sum,
    exp_positive,
    log_of_one,
    opposite_exponents,
)
from pacproof.theorems.library.families.lemmas.ranges import k
from pacproof.theorems.library.families.lemmas.sums import sum_congruent, summed
from pacproof.theorems.library.real_powers import real_power, real_power_as_exp, real_power_of_zero
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.series import empty_sum, last_term
from pacproof.theorems.library.young import weighted_means

n = pp.nat("n")
x, y = pp.variables("x y", pp.REAL)

_harmonic, _roots, _squares = (summed(term, 1, n) for term in (1 / k, 1 / sqrt(k), (1 / k) ** 2))


def _by_terms(p: pp.Proof, whole: pp.Term, first: list[pp.Fact], later: list[pp.Fact]) -> None:
    """`first` has the facts for n = 0, and `later` those for the step from n."""
    term = whole.args[2]
    base, step = p.induction()
    base.algebra(base.goal, base.use(empty_sum(1, 0, term)), *map(base.use, first))
    step.fix()
    before = step.assume()
    start = step.have(pp.implies(n == 0, whole == 0), empty_sum(1, n, term))
    known = before, step.use(last_term(1, n + 1, term)), start, *later
    step.algebra(step.goal, *known, (n == 0) | (n >= 1))


@pp.rule.about(_harmonic, delay=1)
@pp.lemma(pp.for_all(n, log(n + 1) <= _harmonic))
def harmonic_at_least(p: pp.Proof) -> None:
    _by_terms(p, _harmonic, [log_of_one.fact], [log_below_every_tangent(n + 1, n + 1 + 1)])


@pp.rule.about(_harmonic, delay=1)
@pp.lemma(pp.for_all(n, pp.implies(n >= 1, _harmonic <= 1 + log(n))))
def harmonic_at_most(p: pp.Proof) -> None:
    tangents = [log_below_every_tangent(n + 1, n), log_below_every_tangent(n + 1, 1)]
    _by_terms(p, _harmonic, [], [*tangents, log_of_one.fact])


@pp.rule.about(_roots, delay=1)
@pp.lemma(pp.for_all(n, pp.implies(n >= 1, _roots <= 2 * sqrt(n) - 1)))
def inverse_roots_at_most(p: pp.Proof) -> None:
    _by_terms(p, _roots, [], [sqrt_squared(n), sqrt_squared(n + 1)])


@pp.rule.about(_squares, delay=1)
@pp.lemma(pp.for_all(n, pp.implies(n >= 1, _squares <= 2 - 1 / n)))
def inverse_squares_at_most(p: pp.Proof) -> None:
    _by_terms(p, _squares, [], [])


@pp.lemma(
    pp.for_all(
        (x, y),
        pp.implies(
            x >= 0,
            pp.between(-1, y, 0, "()"),
            real_power(x, y + 1) + (y + 1) * real_power(x + 1, y) <= real_power(x + 1, y + 1),
        ),
    )
)
def power_gains_its_slope(p: pp.Proof) -> None:
    p.intro()
    means = p.use(weighted_means(x, x + 1, y + 1, -y))
    logarithm, exponents = log(x + 1), (y, -y, y + 1)
    as_exp = [p.use(real_power_as_exp(x + 1, each)) for each in exponents]
    falling, rising, next_one = (real_power(x + 1, each) for each in exponents)
    opposite = p.use(opposite_exponents(y * logarithm, -y * logarithm))
    inverse = p.algebra(
        (falling * rising == 1) & (falling > 0), *as_exp, opposite, exp_positive(y * logarithm)
    )
    split = p.use(exp_of_equal_sum(y * logarithm, logarithm, (y + 1) * logarithm))
    raised = p.algebra(next_one == falling * (x + 1), *as_exp, split, p.use(exp_of_log(x + 1)))
    p.algebra(p.goal, means, inverse, raised)


_powers = summed(real_power(k, y), 1, n)


@pp.rule.about(_powers, delay=1)
@pp.lemma(
    pp.for_all(
        (n, y), pp.implies(pp.between(-1, y, 0, "()"), (y + 1) * _powers <= real_power(n, y + 1))
    )
)
def powers_at_most(p: pp.Proof) -> None:
    term = _powers.args[2]
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, base.use(empty_sum(1, 0, term)), base.use(real_power_of_zero(0, y + 1)))
    step.fix()
    before = step.assume()
    step.intro()
    known = before(y), last_term(1, n + 1, term), power_gains_its_slope(n, y)
    step.algebra(step.goal, *map(step.use, known))


_inverse_powers = summed(1 / real_power(k, y), 1, n)


@pp.rule.about(_inverse_powers, delay=1)
@pp.lemma(
    pp.for_all(
        (n, y),
        pp.implies(pp.between(0, y, 1, "()"), (1 - y) * _inverse_powers <= real_power(n, 1 - y)),
    )
)
def inverse_powers_at_most(p: pp.Proof) -> None:
    p.intro()
    law = sum_congruent(1, n, _inverse_powers.args[2], pp.function_of(k, real_power(k, -y)))
    with p.show(law.statement.args[0]) as same:
        same.intro()
        laws = (
            real_power_as_exp(k, y),
            real_power_as_exp(k, -y),
            opposite_exponents(y * log(k), -y * log(k)),
        )
        same.algebra(same.goal, *map(same.use, laws))
    p.algebra(p.goal, p.use(law, same), p.use(powers_at_most(n, -y)))
