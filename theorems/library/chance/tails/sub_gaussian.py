"""Sub-Gaussian variables: which are, what is built from them, and their tails."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.library.chance.definitions.independence import independent_pair
from pacproof.theorems.library.chance.definitions.named import (
    is_centred_sub_gaussian,
    is_gaussian,
    is_sub_gaussian,
)
from pacproof.theorems.library.chance.expectation.integrable import (
    bounded_between,
    dominated_by_two,
    dominated_is_integrable,
    squarable,
    square_is_dominated,
)
from pacproof.theorems.library.chance.expectation.limits import bound_by_mean
from pacproof.theorems.library.chance.expectation.linearity import (
    mean_is_bound,
    mean_is_expectation,
    mean_within_bound,
    same_mean,
)
from pacproof.theorems.library.chance.independence.families import INDEPENDENT
from pacproof.theorems.library.chance.independence.products import means_multiply
from pacproof.theorems.library.chance.ranges import (
    maximum_is_attained,
    power_within,
    sum_of_constant,
    sum_of_multiples,
    term_within_sum,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    E,
    G,
    H,
    M,
    Pr,
    Sigma,
    X,
    Xs,
    Y,
    a,
    at_most,
    b,
    c,
    d,
    each,
    event,
    everywhere,
    first,
    i,
    integrable,
    j,
    last,
    mean_is,
    measurable,
    n,
    omega,
    rate,
    rv,
    summed,
    surely,
    t,
    v,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.routine import (
    algebra,
    have,
    mean_as,
    qed,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.chance.tails.moments import (
    chernoff_bound,
    mean_within_moment,
    moment_is_finite,
    moment_shifted,
    moment_within,
    moments_add,
)
from pacproof.theorems.library.chance.tails.pointwise import hoeffding_line
from pacproof.theorems.library.exp_bounds import exp_against_parabola
from pacproof.theorems.library.exponential import (
    exp_of_equal_sum,
    exp_of_zero,
    exp_positive,
    log_sign,
    power_of_exp,
)
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.laws.means import measure_subadditive
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.series import termwise_at_most

proxies = pp.variable("sigma2", pp.function_sort(pp.INT, pp.REAL))
_term, u = Xs(i, omega), pp.variable("u", pp.REAL)


def light(value: pp.Operand, proxy: pp.Operand) -> pp.Term:
    """Centred, and sub-Gaussian with this variance proxy."""
    return is_centred_sub_gaussian(M, rv(value), proxy)


def at_rate(fact: pp.Fact, chosen: pp.Operand) -> pp.Fact:
    return fact.unfolded(is_centred_sub_gaussian)(chosen)


def _for_each_rate(p: pp.Proof) -> tuple[pp.Term, pp.Term]:
    """Fixes λ. Returns the exponent of the goal, and that of its bound."""
    p.unfold(is_centred_sub_gaussian)
    p.fix()
    return rv(p.goal.args[1](omega).args[0]), p.goal.args[2].args[0]


@pp.lemma(
    whenever((M, X, Y, c, u, v), MEAN, light(y, u), surely(x == c * y), c**2 * u <= v, light(x, v))
)
def multiple_is_light(p: pp.Proof) -> None:
    known = p.intro()[1]
    exponent, bound = _for_each_rate(p)
    cost = (rate * c) ** 2 * u / 2
    algebra(p, everywhere(pp.implies(x == c * y, rate * x <= rate * c * y + 0)))
    algebra(p, cost + 0 <= bound, c**2 * u <= v)
    use(p, moment_shifted(M, exponent, rv(rate * c * y), cost, 0, bound), at_rate(known, rate * c))


@pp.lemma(whenever((M, X, v), MEAN, light(x, v), integrable(exp(abs(x)))))
def exponential_is_integrable(p: pp.Proof) -> None:
    known = p.intro()[1]
    for sign in (1, -1):
        use(
            p,
            moment_is_finite(M, rv(sign * x), pp.lift(sign, pp.REAL) ** 2 * v / 2),
            at_rate(known, sign),
        )
    use(p, dominated_by_two(M, rv(exp(abs(x))), rv(exp(1 * x)), rv(exp(-1 * x))))


@pp.lemma(whenever((n, M, X, v), MEAN, light(x, v), integrable(power(x, n))))
def powers_are_integrable(p: pp.Proof) -> None:
    p.intro()
    algebra(p, n**2 * v <= n**2 * v)
    use(p, multiple_is_light(M, rv(n * x), X, n, v, n**2 * v))
    use(p, exponential_is_integrable(M, rv(n * x), n**2 * v))
    with p.show(everywhere(abs(power(x, n)) <= exp(abs(n * x)))) as below:
        below.fix()
        algebra(below, abs(n * x) == n * abs(x), n >= 0)
        size = use(below, power_within(n, x, exp(abs(x))), exp_above_tangent(abs(x)))
        qed(below, size, use(below, power_of_exp(n, abs(x))))
    use(p, dominated_is_integrable(M, rv(power(x, n)), rv(exp(abs(n * x)))))


@pp.lemma(whenever((M, X, v), MEAN, light(x, v), squarable(x)))
def light_is_square_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, exponential_is_integrable(M, X, v))
    algebra(p, everywhere(abs(x**2) <= abs(2 * exp(abs(x)))), exp_against_parabola(abs(x)))
    use(p, dominated_is_integrable(M, rv(x**2), rv(2 * exp(abs(x)))))
    qed(p)


@pp.lemma(whenever((M, X, v), MEAN, light(x, v), mean_is(x, 0) & (v >= 0)))
def light_is_centred(p: pp.Proof) -> None:
    known = p.intro()[1]
    use(p, light_is_square_integrable(M, X, v))
    with p.show(pp.for_all(rate, rate * E(x) <= rate**2 * v / 2)) as rates:
        rates.fix()
        below = use(
            rates, mean_within_moment(M, rv(rate * x), rate**2 * v / 2), at_rate(known, rate)
        )
        qed(rates, below, mean_as(rates, rate * x))
    qed(p, algebra(p, (E(x) == 0) & (v >= 0), rates(1), rates(-1), rates(E(x) / (abs(v) + 1))))


@pp.lemma(
    whenever(
        (M, X, v), MEAN, is_sub_gaussian(M, X, v), integrable(x) & squarable(x) & light(x - E(x), v)
    )
)
def centred_is_light(p: pp.Proof) -> None:
    p.obtain("a", p.intro()[1].unfolded(is_sub_gaussian))
    use(p, mean_is_expectation(M, X, a))
    use(p, multiple_is_light(M, rv(x - E(x)), rv(x - a), 1, v, v))
    use(p, light_is_square_integrable(M, rv(x - a), v))
    use(p, square_is_dominated(M, X, rv(x - a), rv(a)))
    qed(p)


@pp.lemma(
    whenever((M, X, Y, a, v), MEAN, light(y, v), surely(x == y + a), is_sub_gaussian(M, X, v))
)
def shifted_is_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    use(p, light_is_centred(M, Y, v))
    use(p, same_mean(M, X, rv(y + a), 0 + a, a))
    use(p, multiple_is_light(M, rv(x - a), Y, 1, v, v))
    p.unfold(is_sub_gaussian)
    p.witness(a)
    qed(p)


@pp.lemma(
    whenever(
        (M, X, a, v),
        MEAN,
        is_gaussian(M, X, a, v),
        light(x - a, v) & mean_is(x, a) & is_sub_gaussian(M, X, v),
    )
)
def gaussian_is_light(p: pp.Proof) -> None:
    moments = p.intro()[1].unfolded(is_gaussian)
    with p.show(light(x - a, v)) as centred:
        exponent, bound = _for_each_rate(centred)
        cost = rate * a + rate**2 * v / 2
        use(
            centred,
            mean_is_bound(M, rv(exp(rate * x)), exp(cost), exp(cost)),
            moments(rate),
            at_each_outcome(exp_positive(rate * x)),
        )
        algebra(centred, everywhere(rate * (x - a) <= rate * x + -(rate * a)))
        use(centred, moment_shifted(M, exponent, rv(rate * x), cost, -(rate * a), bound))
    use(p, light_is_centred(M, rv(x - a), v))
    use(p, same_mean(M, X, rv(x - a + a), 0 + a, a))
    use(p, shifted_is_sub_gaussian(M, X, rv(x - a), a, v))
    qed(p)


@pp.lemma(
    whenever((M, X, a, b), MEAN, surely(pp.between(a, x, b)), light(x - E(x), (b - a) ** 2 / 4))
)
def bounded_is_light(p: pp.Proof) -> None:
    """Hoeffding's lemma."""
    p.intro()
    use(p, bounded_between(M, X, a, b))
    take_means(p, a <= x)
    take_means(p, x <= b)
    exponent, bound = _for_each_rate(p)
    _, line = p.obtain("d", hoeffding_line(rate, b - a))
    cost, start = rate**2 * (b - a) ** 2 / 8, a - E(x)
    above, reduced = 1 + d * exp(rate * start) * (x - E(x)), rate * (x - E(x)) - cost
    have(p, mean_is(x - E(x), 0))
    have(p, mean_is(above, 1))
    below = at_each_outcome(line(start, x - E(x))), at_each_outcome(exp_positive(reduced))
    use(p, bound_by_mean(M, rv(exp(reduced)), rv(above), 1, exp(0)), *below, exp_of_zero)
    algebra(p, 0 + cost <= bound)
    use(p, moment_shifted(M, exponent, rv(reduced), 0, cost, bound))


@pp.lemma(
    whenever((M, X, v, t), MEAN, light(x, v), v > 0, t >= 0, Pr(x >= t) <= exp(-(t**2) / (2 * v)))
)
def upper_tail(p: pp.Proof) -> None:
    _, known, *given = p.intro()
    best = t / v
    algebra(p, everywhere(pp.implies(x >= t, best * x >= best * t)), *given)
    algebra(p, best**2 * v / 2 - best * t <= -(t**2) / (2 * v), *given)
    use(
        p,
        chernoff_bound(
            M, rv(best * x), event(x >= t), best**2 * v / 2, best * t, -(t**2) / (2 * v)
        ),
        at_rate(known, best),
    )


@pp.lemma(
    whenever(
        (M, X, v, t),
        MEAN,
        light(x, v),
        v > 0,
        t >= 0,
        Pr(abs(x) >= t) <= 2 * exp(-(t**2) / (2 * v)),
    )
)
def both_tails(p: pp.Proof) -> None:
    p.intro()
    use(p, multiple_is_light(M, rv(-x), X, -1, v, v))
    tails = [use(p, upper_tail(M, side, v, t)) for side in (X, rv(-x))]
    qed(
        p, *tails, use(p, measure_subadditive(M, event(abs(x) >= t), event(x >= t), event(-x >= t)))
    )


@pp.lemma(
    whenever(
        (Sigma, M, Xs, proxies, first, last, v),
        LAW,
        INDEPENDENT,
        each(light(_term, proxies(i))),
        summed(proxies(i)) <= v,
        light(summed(_term), v),
    )
)
def sum_is_light(p: pp.Proof) -> None:
    members = p.intro()[2].unfolded(is_centred_sub_gaussian)
    exponent, bound = _for_each_rate(p)
    costs = pp.function_of(i, rate**2 * proxies(i) / 2)
    with p.show(each(moment_within(rate * _term, costs(i)))) as moments:
        moments.intro()
        use(moments, members(i, rate))
    use(p, moments_add(Sigma, M, Xs, first, last, rate, costs))
    algebra(p, each(costs(i) == rate**2 / 2 * proxies(i)))
    total = use(p, sum_of_multiples(first, last, costs, rate**2 / 2, proxies))
    smaller = algebra(p, summed(costs(i)) + 0 <= bound, total, summed(proxies(i)) <= v)
    use(p, moment_shifted(M, exponent, exponent, summed(costs(i)), 0, bound), smaller)


@pp.lemma(
    whenever(
        (Sigma, M, G, H, X, Y, u, v),
        LAW,
        independent_pair(Sigma, M, G, H),
        measurable(x),
        measurable(y, H),
        light(x, u),
        light(y, v),
        light(x + y, u + v),
    )
)
def two_are_light(p: pp.Proof) -> None:
    *_, one, other = p.intro()
    exponent, bound = _for_each_rate(p)
    factors, costs = (exp(rate * x), exp(rate * y)), (rate**2 * u / 2, rate**2 * v / 2)
    facts = []
    for fact, factor, cost in zip((one, other), factors, costs, strict=True):
        facts.append(
            use(p, moment_is_finite(M, rv(factor.args[0]), cost), at_rate(fact, rate)).parts()[1]
        )
        facts.append(take_means(p, factor >= 0, at_each_outcome(exp_positive(factor.args[0]))))
    product = use(
        p, means_multiply(Sigma, M, G, H, *map(rv, factors), *map(E, factors))
    ).statement.args
    smaller = algebra(p, product[2] <= exp(bound), *facts, exp_of_equal_sum(*costs, bound))
    split = exp_of_equal_sum(rate * x, rate * y, exponent(omega)), exp_positive(exponent(omega))
    algebra(p, everywhere(pp.between(0, exp(exponent(omega)), product[1](omega))), *split)
    use(p, bound_by_mean(M, p.goal.args[1], *product[1:], exp(bound)), smaller)


_top = max_between(first, last, pp.function_of(i, _term))


@pp.lemma(
    whenever(
        (M, Xs, first, last, c, v),
        MEAN,
        first <= last,
        c >= 1,
        v > 0,
        integrable(_top),
        each(whenever((rate,), rate > 0, at_most(exp(rate * _term), c * exp(rate**2 * v / 2)))),
        E(_top) <= sqrt(2 * v * log(c * (last - first + 1))),
    )
)
def mean_of_maximum(p: pp.Proof) -> None:
    """The exponential of a maximum is at most the sum of the exponentials."""
    *_, moments = p.intro()
    count = c * (last - first + 1)
    algebra(p, count >= 1, c >= 1, first <= last)
    have(p, log(count) >= 0, log_sign(count))
    with p.show(
        whenever((rate,), rate > 0, rate * E(_top) <= log(count) + rate**2 * v / 2)
    ) as rates:
        rates.intro()
        cost, powers = rate**2 * v / 2, pp.function_of(i, exp(rate * _term))
        with rates.show(each(integrable(powers(i)) & (E(powers(i)) <= c * exp(cost)))) as members:
            members.intro()
            positive = at_each_outcome(exp_positive(rate * _term))
            use(
                members,
                mean_within_bound(M, rv(powers(i)), c * exp(cost)),
                use(members, moments(i, rate)),
                positive,
            )
        means, limit = pp.function_of(i, E(powers(i))), pp.function_of(i, c * exp(cost))
        total = (
            use(rates, termwise_at_most(first, last, means, limit)),
            use(rates, sum_of_constant(first, last, limit(i))),
        )
        split = exp_of_sum(log(count), cost), use(rates, exp_of_log(count))
        enough = algebra(rates, summed(means(i)) <= exp(log(count) + cost), *total, *split)
        with rates.show(everywhere(pp.between(0, exp(rate * _top), summed(powers(i))))) as below:
            below.fix()
            below.obtain(
                "j",
                use(below, maximum_is_attained(first, last, pp.function_of(i, _term))).parts()[1],
            )
            with below.show(each(powers(i) >= 0)) as signs:
                signs.intro()
                qed(signs, exp_positive(rate * _term))
            same = algebra(below, rate * _top == rate * Xs(j, omega), Xs(j, omega) == _top)
            qed(
                below,
                use(below, term_within_sum(first, last, powers, j)),
                same,
                exp_positive(rate * _top),
            )
        use(
            rates,
            bound_by_mean(
                M,
                rv(exp(rate * _top)),
                rv(summed(powers(i))),
                summed(means(i)),
                exp(log(count) + cost),
            ),
            enough,
        )
        qed(
            rates,
            use(rates, mean_within_moment(M, rv(rate * _top), log(count) + cost)),
            mean_as(rates, rate * _top),
        )
    algebra(p, 2 * v * log(count) >= 0, v > 0, log(count) >= 0)
    algebra(p, p.goal, rates(E(_top) / v), use(p, sqrt_squared(2 * v * log(count))), v > 0)
