"""The laws of a row of binomial coefficients, in the forms and with the marks for the prover."""

from functools import partial

import pacproof as pp
from pacproof.checks.claims.units import Lemma
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.binomial_sums import (
    binomial_moments,
    lower_part_tilted,
    upper_part_tilted,
)
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_edges,
    binomial_nonnegative,
    binomial_outside,
    binomial_positive,
)
from pacproof.theorems.library.exponential import power_between_line_and_exp
from pacproof.theorems.library.factorials import binomial_at_most_power
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_monotone,
    power_positive,
    power_step,
)
from pacproof.theorems.library.real_powers import integer_power, integer_power_as_exp
from pacproof.theorems.library.series import binomial_sum, each, sum_between, sum_grows_slower

n, m = pp.nats("n m")
a, b, i, j, k = pp.variables("a b i j k", pp.INT)
t, x, y, z = pp.variables("t x y z", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))

_sum = sum_between(a, b, f)
_coefficient = pp.lift(binomial(n, k), pp.REAL)

pp.rule.rewrite(binomial_outside)


@pp.rule.shape
@pp.lemma(pp.for_all((n, k), _coefficient >= 0))
def coefficient_nonnegative(p: pp.Proof) -> None:
    p.qed(binomial_nonnegative)


@pp.rule.shape
@pp.lemma(pp.for_all((n, k), pp.implies(pp.between(0, k, n), _coefficient > 0)))
def coefficient_positive(p: pp.Proof) -> None:
    p.qed(binomial_positive)


@pp.rule.shape
@pp.lemma(pp.for_all((k, x), pp.implies(x > 0, integer_power(x, k) > 0)))
def integer_power_positive(p: pp.Proof) -> None:
    p.intro()
    p.qed(integer_power_as_exp(k, x))


@pp.rule.about(sum_between(a, m, f), restates=True, inside=[binomial(n, k)])
@pp.lemma(
    pp.for_all(
        (n, m, a, f),
        pp.implies(
            each(f(k) == binomial(n, k), a, m),
            pp.implies(a == 0, sum_between(a, m, f) <= power(n + 1, m)),
        ),
    )
)
def polynomial_bound(p: pp.Proof) -> None:
    """The first m + 1 binomial coefficients of a row add up to at most (n + 1)^m."""
    terms, _ = p.intro()
    bound = pp.function_of(k, power(n + 1, k))
    with p.show(each(f(k + 1) <= bound(k + 1) - bound(k), a, m - 1)) as gains:
        gains.intro()
        known = terms(k + 1), binomial_at_most_power(k + 1, n), power_monotone(k, n, n + 1)
        steps = power_step(k, n), power_step(k, n + 1)
        gains.algebra(gains.goal, *map(gains.use, (*known, *steps)), n >= 0)
    first = p.have(f(a) <= bound(a), terms(a), binomial_edges(n), first_powers(n + 1))
    p.qed(sum_grows_slower(a, m, f, bound), first, gains)


_term = binomial(n, k) * power(x, k) * power(y, n - k)
_base = x * t + y


def _chernoff(edge: pp.Term, whole: pp.Term, *conditions: pp.Term) -> pp.Term:
    """f is given apart beyond the row, where its power may have a negative exponent."""
    terms = each(pp.implies(k <= n, f(k) == _term) & pp.implies(k > n, f(k) == 0))
    signs = a >= 0, b >= 0, x >= 0, y >= 0
    bound = pp.implies(*signs, *conditions, _sum <= whole / power(t, edge))
    return pp.for_all((n, a, b, f, x, y, t), pp.implies(terms, bound))


def _by_tilting(p: pp.Proof, law: Lemma, edge: pp.Term) -> None:
    terms, *_ = p.intro()
    with p.show(each(f(k) == 1 * _term)) as alike:
        alike.intro()
        alike.algebra(alike.goal, alike.use(terms(k)), binomial_outside(n, k), n >= 0)
    tilted = p.use(law(n, a, b, f, x, y, 1, t), alike)
    sign = p.algebra(_base >= 0, x >= 0, y >= 0, t > 0)
    below_exp = p.use(power_between_line_and_exp(n, _base), sign).parts()[1]
    p.algebra(p.goal, tilted, below_exp, p.use(power_positive(edge, t)))


@pp.lemma(_chernoff(b, power(_base, n), t > 0, t <= 1))
def lower_tail(p: pp.Proof) -> None:
    _by_tilting(p, lower_part_tilted, b)


@pp.lemma(_chernoff(a, power(_base, n), t >= 1))
def upper_tail(p: pp.Proof) -> None:
    _by_tilting(p, upper_part_tilted, a)


@pp.lemma(_chernoff(b, exp(n * (_base - 1)), t > 0, t <= 1))
def lower_tail_as_poisson(p: pp.Proof) -> None:
    _by_tilting(p, lower_part_tilted, b)


@pp.lemma(_chernoff(a, exp(n * (_base - 1)), t >= 1))
def upper_tail_as_poisson(p: pp.Proof) -> None:
    _by_tilting(p, upper_part_tilted, a)


def _mark(left: pp.Operand, right: pp.Operand, *powers: pp.Term) -> None:
    """For a row with these two bases, whose term has these powers."""
    about = partial(pp.rule.about, inside=[binomial(n, i), *powers])
    bases = {"x": left, "y": right}
    about(_sum, values=bases, delay=1)(binomial_sum)
    # Of a quadratic weight, the normal form of a sum leaves only k and k².
    for square in (0, 1):
        about(_sum, values={**bases, "u": 0, "v": 1, "w": square}, delay=1)(binomial_moments)
    for exactly, as_poisson, edge in (
        (lower_tail, lower_tail_as_poisson, b),
        (upper_tail, upper_tail_as_poisson, a),
    ):
        usual = (pp.lift(2, pp.REAL), exp(1), z)
        two, e, given = (tilt if edge is a else 1 / tilt for tilt in usual)
        # For each law, the last tilt is its best.
        for law, tilts in (
            (as_poisson, (two, e, edge / (n * left))),
            (exactly, (given, two, edge * right / ((n - edge) * left))),
        ):
            for tilt in tilts:
                beside = [power(z, j)] if tilt is given else []
                about(_sum, *beside, values={**bases, "t": tilt}, delay=2)(law)


_mark(x, y, power(x, i), power(y, n - i))
_mark(x, y, power(x, i), integer_power(y, n - i))
_mark(x, 1, power(x, i))
_mark(1, y, power(y, n - i))
_mark(1, 1)
