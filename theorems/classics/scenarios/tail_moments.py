"""If a variable's tail is below a binomial tail, its powers have small means on that tail."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.validation.support import one_more_to_choose_from
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.binomial_tail_bounds import tail_at_one, tail_falls, tail_step
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.binomials import (
    absorption,
    binomial,
    binomial_edges,
    binomial_nonnegative,
)
from pacproof.theorems.library.calculus.derivatives import (
    chain_rule,
    derivative_of_constant,
    derivative_of_difference,
    derivative_of_identity,
    derivative_of_product,
    derivative_of_sum,
    derivative_scaled,
    has_derivative,
)
from pacproof.theorems.library.calculus.elementary import derivative_of_power
from pacproof.theorems.library.calculus.monotonicity import decreasing
from pacproof.theorems.library.convexity.capped_powers import same_function, x
from pacproof.theorems.library.convexity.differences import restated
from pacproof.theorems.library.laws.definitions import M, is_mean, measure
from pacproof.theorems.library.laws.means import (
    keeps_affine,
    keeps_combinations,
    keeps_order,
    keeps_range,
)
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_in_unit_interval,
    power_monotone,
    power_of_sum,
    power_step,
)
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.tuples import Z, z

k, m, n, j = pp.nats("k m n j")
a, b, eta, L = pp.variables("a b eta L", pp.REAL)
f, tail, bound = pp.variables("f tail bound", pp.function_sort(pp.REAL, pp.REAL))
value = pp.variable("value", pp.function_sort(Z, pp.REAL))


def _above(level: pp.Operand) -> pp.Term:
    return pp.set_of(z, value(z) > level)


def _excess(level: pp.Operand) -> pp.Term:
    return pp.function_of(z, pp.if_else(value(z) > level, f(value(z)) - f(level), 0))


def on_the_tail(function: pp.Term, level: pp.Operand) -> pp.Term:
    return pp.function_of(z, pp.if_else(value(z) > level, function(value(z)), 0))


def _dominated(tail: pp.Term) -> tuple[pp.Term, ...]:
    return (
        is_mean(M),
        pp.for_all(z, pp.between(0, value(z), 1)),
        pp.for_all(a, pp.implies(pp.between(0, a, 1), measure(M, _above(a)) <= tail(a))),
    )


def _steps(f: pp.Term, tail: pp.Term, bound: pp.Term, rate: pp.Operand) -> pp.Term:
    gain = pp.all_of(
        pp.between(0, f(a), f(b)),
        f(b) - f(a) <= rate * (b - a),
        tail(b) <= tail(a),
        f(a) * (tail(a) - tail(b)) <= bound(a) - bound(b),
    )
    return pp.for_all((a, b), pp.implies(pp.between(0, a, b), b <= 1, gain))


_GIVEN = (*_dominated(tail), _steps(f, tail, bound, L), tail(1) == 0, bound(1) == 0)


@pp.lemma(
    pp.for_all(
        (M, value, f, tail, bound, L, a),
        pp.implies(*_GIVEN, pp.between(0, a, 1), bounded(_excess(a))),
    )
)
def excess_is_bounded(p: pp.Proof) -> None:
    _, in_range, _, steps, *_ = p.intro()
    with p.show(pp.for_all(z, pp.between(0, _excess(a)(z), f(1)))) as each:
        each.intro()
        each.qed(in_range(z), steps(a, value(z)), steps(value(z), 1), steps(a, 1))
    p.use(bounded_between(_excess(a), 0, f(1)), each)


@pp.lemma(
    pp.for_all(
        (m, M, value, f, tail, bound, L, a, eta),
        pp.implies(
            *_GIVEN,
            a >= 0,
            eta >= 0,
            a + m * eta == 1,
            M(_excess(a)) <= bound(a) - f(a) * tail(a) + L * eta * tail(a),
        ),
    )
)
def excess_by_layers(p: pp.Proof) -> None:
    base, step = p.induction()
    in_range = base.intro()[1]
    base.algebra(
        base.goal, base.use(keeps_range(M, _excess(a), 0, 0), in_range), tail(a) == 0, bound(a) == 0
    )
    step.fix()
    fewer = step.assume()
    _, in_range, dominated, steps, *_, reaches = step.intro()
    higher = a + eta
    step.algebra((higher <= 1) & (higher + m * eta == 1), reaches, m >= 0, eta >= 0)
    rest = step.use(fewer(M, value, f, tail, bound, L, higher, eta))
    for level in a, higher:
        step.use(excess_is_bounded(M, value, f, tail, bound, L, level))
    rise, passed = f(higher) - f(a), indicator_of(_above(a))
    layered = pp.function_of(z, rise * passed(z) + _excess(higher)(z))
    step.use(indicator_bounded(_above(a)))
    summed = step.use(keeps_combinations(M, layered, rise, passed, _excess(higher)))
    with step.show(pp.for_all(z, _excess(a)(z) <= layered(z))) as each:
        each.intro()
        each.algebra(
            each.goal,
            each.have(
                pp.implies(value(z) <= higher, f(value(z)) <= f(higher)),
                steps(value(z), higher),
                in_range(z),
            ),
            eta >= 0,
        )
    order = step.use(keeps_order(M, _excess(a), layered), each)
    grows, slowly, falls, gain = step.use(steps(a, higher)).parts()
    layer = step.algebra(
        rise * M(passed) <= rise * tail(a),
        grows,
        step.use(dominated(a)),
        pp.opening(measure(M, _above(a))),
    )
    drop = tail(a) - tail(higher)
    error = step.algebra(rise * drop <= L * eta * drop, slowly, falls)
    step.algebra(step.goal, rest, summed.parts()[1], order, layer, error, gain)


@pp.lemma(
    pp.for_all(
        (a, L, b),
        pp.implies(
            a >= 0, b > 0, pp.exists((m, eta), pp.all_of(eta >= 0, m * eta == a, L * eta < b))
        ),
    )
)
def thin_layers_exist(p: pp.Proof) -> None:
    p.intro()
    needed = L * a / b
    with p.show(pp.exists(m, (m >= 1) & (m > needed))) as large:
        large.witness(abs(pp.floor(needed)) + 1)
    _, found = p.obtain("m", large)
    p.witness(m, a / m)
    p.algebra(p.goal, found, a >= 0, b > 0)


@pp.lemma(
    pp.for_all(
        (M, value, f, tail, bound, L, a),
        pp.implies(*_GIVEN, pp.between(0, a, 1), M(on_the_tail(f, a)) <= bound(a)),
    )
)
def mean_on_the_tail(p: pp.Proof) -> None:
    """An integration by parts, with ever thinner layers."""
    _, _, dominated, steps, *_ = p.intro()
    p.contradiction()
    passed, whole = indicator_of(_above(a)), on_the_tail(f, a)
    p.use(excess_is_bounded(M, value, f, tail, bound, L, a))
    p.use(indicator_bounded(_above(a)))
    with p.show(pp.for_all(z, whole(z) == f(a) * passed(z) + _excess(a)(z))) as each:
        each.intro()
        each.algebra(each.goal)
    summed = p.use(keeps_combinations(M, whole, f(a), passed, _excess(a)), each)
    lowest = p.algebra(
        f(a) * M(passed) <= f(a) * tail(a),
        p.have(f(a) >= 0, steps(a, a)),
        p.use(dominated(a)),
        pp.opening(measure(M, _above(a))),
    )
    gap, cost = M(whole) - bound(a), L * tail(a)
    _, rest = p.obtain("m", thin_layers_exist(1 - a, cost, gap))
    _, thin = p.obtain("eta", rest)
    layers = p.use(excess_by_layers(m, M, value, f, tail, bound, L, a, eta))
    p.algebra(pp.FALSE, layers, summed.parts()[1], lowest, thin.parts()[-1])


@pp.lemma(
    pp.for_all(
        (k, a, b), pp.implies(pp.between(0, a, b), b <= 1, power(b, k) - power(a, k) <= k * (b - a))
    )
)
def powers_are_lipschitz(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(first_powers(a), first_powers(b))
    step.fix()
    fewer = step.assume()
    given = step.intro()
    gap = power(b, k) - power(a, k)
    first = step.algebra(b * gap <= gap, step.use(power_monotone(k, a, b)), *given)
    second = step.algebra(
        (b - a) * power(a, k) <= b - a, step.use(power_in_unit_interval(k, a)), *given
    )
    steps = map(step.use, (fewer(a, b), power_step(k, a), power_step(k, b)))
    step.algebra(step.goal, first, second, *steps)


@pp.lemma(pp.for_all((a, b, L), pp.implies(a == b, a * L == b * L)))
def equal_multiples(p: pp.Proof) -> None:
    p.qed()


def times(p: pp.Proof, equation: pp.Fact, factor: pp.Term) -> pp.Fact:
    """Both sides multiplied by a factor, which solvers find hard among other products."""
    left, right = equation.statement.args
    return p.use(
        equal_multiples(left, right, factor),
        p.algebra(pp.lift(left, pp.REAL) == pp.lift(right, pp.REAL), equation),
    )


def _tail(draws: pp.Operand, below: pp.Operand) -> pp.Term:
    return pp.function_of(x, binomial_tail(draws, below, x))


def _density(draws: pp.Term, hits: pp.Term, at: pp.Term) -> pp.Term:
    return (draws + 1) * binomial(draws, hits) * power(at, hits) * power(1 - at, draws - hits)


@pp.lemma(
    pp.for_all(
        (m, a),
        has_derivative(pp.function_of(x, power(1 - x, m + 1)), a, -(m + 1) * power(1 - a, m)),
    )
)
def derivative_of_falling_power(p: pp.Proof) -> None:
    p.intro()
    rest = p.use(
        derivative_of_difference(pp.function_of(x, Fraction(1)), pp.function_of(x, x), a, 0, 1),
        derivative_of_identity(a),
        derivative_of_constant(1, a),
    ).statement
    outer = p.use(derivative_of_power(m, 1 - a)).statement
    restated(p, p.use(chain_rule(rest.args[0], outer.args[0], a, rest.args[2], outer.args[2])))


@pp.lemma(
    pp.for_all(
        (j, n, a), pp.implies(j <= n, has_derivative(_tail(n + 1, j + 1), a, -_density(n, j, a)))
    )
)
def derivative_of_tail(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    found = base.use(derivative_of_falling_power(n, a))
    found = same_function(
        base, found, tail_step(n + 1, 0, x), binomial_edges(n + 1), first_powers(x)
    )
    restated(base, found, base.use(binomial_edges(n)), base.use(first_powers(a)))
    step.fix()
    fewer = step.assume()
    step.intro()
    earlier = step.use(fewer(n, a)).statement
    up = step.use(derivative_of_power(j, a)).statement
    down = step.use(derivative_of_falling_power(n - j - 1, a)).statement
    both = step.use(
        derivative_of_product(up.args[0], down.args[0], a, up.args[2], down.args[2])
    ).statement
    ways = binomial(n + 1, j + 1)
    last = step.use(derivative_scaled(both.args[0], ways, a, both.args[2])).statement
    found = step.use(
        derivative_of_sum(earlier.args[0], last.args[0], a, earlier.args[2], last.args[2])
    )
    found = same_function(step, found, tail_step(n + 1, j + 1, x))
    early, late = power(a, j) * power(1 - a, n - j), power(a, j + 1) * power(1 - a, n - j - 1)
    gained = times(step, step.use(absorption(n, j)), early)
    lost = times(step, step.use(one_more_to_choose_from(n, j + 1)), late)
    change = (j + 1) * ways * early - (n - j) * ways * late
    whole = step.algebra(found.statement.args[2] == earlier.args[2] + change)
    restated(step, found, gained, lost, whole)


_new, _newer, _old, _older = pp.variables("new newer old older", pp.REAL)


@pp.lemma(
    pp.for_all(
        (a, b, _new, _newer, _old, _older),
        pp.implies(
            a > 0, a * _new == b * _old, a * _newer == b * _older, _old == _older, _new == _newer
        ),
    )
)
def cancelled(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


@pp.lemma(pp.for_all((a, b), pp.implies(a <= 0, b >= 0, a * b <= 0)))
def opposite_signs(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


def _slopes(extra: pp.Operand) -> pp.Term:
    return binomial(extra + j, extra) * ((n + extra + 1) * binomial(n + extra, extra + j))


@pp.lemma(pp.for_all((k, n, j), _slopes(k) == binomial(n + 1 + k, k) * ((n + 1) * binomial(n, j))))
def slopes_match(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, base.use(binomial_edges(j)), base.use(binomial_edges(n + 1)))
    step.fix()
    fewer = step.assume()
    step.intro()
    first, second = binomial(k + j, k), binomial(n + k + 1, k + j + 1)
    left = step.algebra(
        (k + 1) * _slopes(k + 1) == (n + k + 2) * first * ((k + j + 1) * second),
        step.use(absorption(k + j, k)),
    )
    middle = step.algebra(
        (k + 1) * _slopes(k + 1) == (n + k + 2) * _slopes(k),
        left,
        step.use(absorption(n + k, k + j)),
    )
    rest = (n + 1) * binomial(n, j)
    right = step.algebra(
        (k + 1) * (binomial(n + 1 + (k + 1), k + 1) * rest)
        == (n + k + 2) * (binomial(n + 1 + k, k) * rest),
        step.use(absorption(n + 1 + k, k)),
    )
    old = step.use(fewer(n, j))
    same = cancelled(k + 1, n + k + 2, *step.goal.args, *old.statement.args)
    step.algebra(step.goal, same, middle, right, old, k >= 0)


_ways, _more = binomial(n + 1 + k, k), binomial(k + j, k)
_plain = _tail(n + 1, j + 1)
_weighted = pp.function_of(x, _more * binomial_tail(n + k + 1, k + j + 1, x))
_scaled = pp.function_of(x, _ways * power(x, k))


@pp.lemma(
    pp.for_all(
        (k, n, j, a, b),
        pp.implies(
            j <= n,
            pp.between(0, a, b),
            b <= 1,
            _scaled(a) * (_plain(a) - _plain(b)) <= _weighted(a) - _weighted(b),
        ),
    )
)
def weighted_tail_falls_faster(p: pp.Proof) -> None:
    """Its slope at x is that of the plain tail, times the scaled power of x."""
    p.intro()
    gap = pp.function_of(x, _weighted(x) - _scaled(a) * _plain(x))
    slope = pp.function_of(x, (_scaled(a) - _scaled(x)) * _density(n, j, x))
    with p.show(pp.for_all(x, has_derivative(gap, x, slope(x)))) as derivative:
        derivative.intro()
        parts = []
        for factor, draws, hits in (_more, n + k, k + j), (_scaled(a), n, j):
            known = derivative.use(derivative_of_tail(hits, draws, x)).statement
            parts.append(
                derivative.use(
                    derivative_scaled(known.args[0], factor, x, known.args[2])
                ).statement.args
            )
        (one, _, first), (other, _, second) = parts
        found = derivative.use(derivative_of_difference(one, other, x, first, second))
        same = derivative.algebra(
            _more * _density(n + k, k + j, x)
            == _slopes(k) * (power(x, k) * power(x, j) * power(1 - x, n - j)),
            derivative.use(power_of_sum(j, k, x)),
        )
        rest = power(x, k) * power(x, j) * power(1 - x, n - j)
        matched = derivative.algebra(
            _more * _density(n + k, k + j, x) == _scaled(x) * _density(n, j, x),
            same,
            times(derivative, derivative.use(slopes_match(k, n, j)), rest),
        )
        restated(derivative, found, matched)
    with p.show(pp.for_all(x, pp.implies(pp.between(a, x, b), slope(x) <= 0))) as sign:
        sign.intro()
        signs = binomial_nonnegative(n, j), power_monotone(j, 0, x), power_monotone(n - j, 0, 1 - x)
        dense = sign.algebra(_density(n, j, x) >= 0, *map(sign.use, signs), n >= 0)
        order = sign.algebra(
            _scaled(a) <= _scaled(x),
            sign.use(binomial_nonnegative(n + 1 + k, k)),
            sign.use(power_monotone(k, a, x)),
        )
        sign.use(opposite_signs(_scaled(a) - _scaled(x), _density(n, j, x)), dense, order)
    p.algebra(p.goal, p.use(decreasing(gap, slope, a, b), derivative, sign))


@pp.lemma(
    pp.for_all(
        (M, value, k, n, j, a),
        pp.implies(
            *_dominated(_plain),
            j <= n,
            pp.between(0, a, 1),
            _ways * M(on_the_tail(pp.function_of(x, power(x, k)), a)) <= _weighted(a),
        ),
    )
)
def moment_on_the_tail(p: pp.Proof) -> None:
    in_range = p.intro()[1]
    ways = p.use(binomial_nonnegative(n + 1 + k, k))
    with p.show(_steps(_scaled, _plain, _weighted, _ways * k)) as steps:
        low, high = steps.fix("low"), steps.fix("high")
        steps.intro()
        grows, slowly, falls, gain = steps.split()
        grows.algebra(grows.goal, ways, grows.use(power_monotone(k, low, high)))
        slowly.algebra(slowly.goal, ways, slowly.use(powers_are_lipschitz(k, low, high)))
        falls.use(tail_falls(n + 1, j + 1, low, high))
        gain.use(weighted_tail_falls_faster(k, n, j, low, high))
    p.use(tail_at_one(j + 1, n + 1))
    p.algebra(_weighted(1) == 0, p.use(tail_at_one(k + j + 1, n + k + 1)))
    whole = p.use(mean_on_the_tail(M, value, _scaled, _plain, _weighted, _ways * k, a), steps)
    plain, scaled = on_the_tail(pp.function_of(x, power(x, k)), a), on_the_tail(_scaled, a)
    with p.show(
        pp.for_all(z, pp.between(0, plain(z), 1) & (scaled(z) == _ways * plain(z) + 0))
    ) as each:
        each.intro()
        each.algebra(each.goal, each.use(power_in_unit_interval(k, value(z)), in_range(z)))
    p.use(bounded_between(plain, 0, 1), each)
    p.algebra(p.goal, whole, p.use(keeps_affine(M, scaled, _ways, plain, 0), each))
