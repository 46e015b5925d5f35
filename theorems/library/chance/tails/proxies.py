"""The variance proxy of a variable from those of its parts, for both tails or the right one."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, log
from pacproof.theorems.library.chance.definitions.independence import independent_pair
from pacproof.theorems.library.chance.definitions.means import variance_of
from pacproof.theorems.library.chance.definitions.named import (
    is_centred_sub_gaussian,
    is_sub_gaussian,
)
from pacproof.theorems.library.chance.definitions.space import define
from pacproof.theorems.library.chance.events.almost_sure import probability_in_range
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.limits import bound_by_mean
from pacproof.theorems.library.chance.expectation.variance import (
    variance_as_mean,
    variance_is_nonnegative,
)
from pacproof.theorems.library.chance.independence.families import INDEPENDENT
from pacproof.theorems.library.chance.ranges import (
    maximum_is_attained,
    sum_of_combination,
    sum_of_multiples,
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
    last,
    mean_is,
    measurable,
    omega,
    on,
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
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome, let
from pacproof.theorems.library.chance.tails.moments import (
    chernoff_bound,
    moment_from_mean,
    moment_is_finite,
    moment_shifted,
    moments_add,
)
from pacproof.theorems.library.chance.tails.sub_gaussian import (
    at_rate,
    bounded_is_light,
    centred_is_light,
    light,
    light_is_centred,
    mean_of_maximum,
    multiple_is_light,
    proxies,
    shifted_is_sub_gaussian,
    sum_is_light,
    two_are_light,
)
from pacproof.theorems.library.exp_bounds import exp_against_its_reciprocal, exp_against_parabola
from pacproof.theorems.library.exponential import (
    exp_monotone,
    exp_of_equal_sum,
    exp_of_negative,
    exp_positive,
)
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.roots import sqrt, sqrt_squared

u = pp.variable("u", pp.REAL)
_term = Xs(i, omega)

is_light_above = define(
    "is_light_above",
    (M, X, v),
    whenever((rate,), rate > 0, at_most(exp(rate * x), exp(rate**2 * v / 2))),
    words="E exp(λX) ≤ exp(λ²v/2) for every positive λ",
)


def sub_gaussian(value: pp.Operand, proxy: pp.Operand) -> pp.Term:
    return is_sub_gaussian(M, rv(value), proxy)


def light_above(value: pp.Operand, proxy: pp.Operand) -> pp.Term:
    return is_light_above(M, rv(value), proxy)


def _for_each_rate(p: pp.Proof) -> tuple[pp.Term, pp.Term]:
    """Fixes λ > 0. Returns the exponent of the goal, and that of its bound."""
    p.unfold(is_light_above)
    p.intro()
    return rv(p.goal.args[1](omega).args[0]), p.goal.args[2].args[0]


@pp.lemma(whenever((M, X, v), MEAN, light(x, v), sub_gaussian(x, v)))
def light_is_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    use(p, shifted_is_sub_gaussian(M, X, X, 0, v))


@pp.lemma(whenever((M, X, u, v), MEAN, sub_gaussian(x, u), E(x) == 0, u <= v, light(x, v)))
def without_mean_is_light(p: pp.Proof) -> None:
    p.intro()
    use(p, centred_is_light(M, X, u))
    use(p, multiple_is_light(M, X, rv(x - E(x)), 1, u, v))


@pp.lemma(
    whenever(
        (M, X, Y, c, a, u, v),
        MEAN,
        sub_gaussian(y, u),
        surely(x == c * y + a),
        c**2 * u <= v,
        sub_gaussian(x, v),
    )
)
def affine_is_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    centred = rv(c * (y - E(y)))
    use(p, centred_is_light(M, Y, u))
    use(p, multiple_is_light(M, centred, rv(y - E(y)), c, u, v))
    algebra(p, everywhere(c * y + a == centred(omega) + (c * E(y) + a)))
    use(p, shifted_is_sub_gaussian(M, X, centred, c * E(y) + a, v))


@pp.lemma(
    whenever((M, X, a, b), MEAN, surely(pp.between(a, x, b)), sub_gaussian(x, (b - a) ** 2 / 4))
)
def bounded_is_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    use(p, bounded_is_light(M, X, a, b))
    use(p, shifted_is_sub_gaussian(M, X, rv(x - E(x)), E(x), (b - a) ** 2 / 4))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, proxies, first, last),
        LAW,
        INDEPENDENT,
        each(sub_gaussian(_term, proxies(i))),
        sub_gaussian(summed(_term), summed(proxies(i))),
    )
)
def total_is_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    centred, proxy = _term - E(_term), summed(proxies(i))
    with p.show(each(light(centred, proxies(i)))) as members:
        members.intro()
        qed(members, use(members, centred_is_light(M, Xs(i), proxies(i))))
    use(p, sum_is_light(Sigma, M, pp.function_of((i, omega), centred), proxies, first, last, proxy))
    parts = (pp.function_of(i, part) for part in (_term, centred, E(_term)))
    with p.show(everywhere(summed(_term) == summed(centred) + summed(E(_term)))) as split:
        split.fix()
        whole, one, other = parts
        split.qed(use(split, sum_of_combination(first, last, whole, 1, one, 1, other)), only=True)
    use(
        p,
        shifted_is_sub_gaussian(M, rv(summed(_term)), rv(summed(centred)), summed(E(_term)), proxy),
        split,
    )


@pp.lemma(
    whenever(
        (Sigma, M, G, H, X, Y, u, v),
        LAW,
        independent_pair(Sigma, M, G, H),
        measurable(x),
        measurable(y, H),
        sub_gaussian(x, u),
        sub_gaussian(y, v),
        sub_gaussian(x + y, u + v),
    )
)
def two_are_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    use(p, centred_is_light(M, X, u))
    use(p, centred_is_light(M, Y, v))
    one, other = x - E(x), y - E(y)
    use(p, two_are_light(Sigma, M, G, H, rv(one), rv(other), u, v))
    use(p, shifted_is_sub_gaussian(M, rv(x + y), rv(one + other), E(x) + E(y), u + v))


@pp.lemma(
    whenever(
        (a, b, c), pp.between(0, c, 1), exp(c * a + (1 - c) * b) <= c * exp(a) + (1 - c) * exp(b)
    )
)
def exp_below_chord(p: pp.Proof) -> None:
    given = p.intro()
    middle = c * a + (1 - c) * b
    tangents = [p.use(exp_above_tangent(end - middle)) for end in (a, b)]
    products = [use(p, exp_of_equal_sum(middle, end - middle, end)) for end in (a, b)]
    lines = [
        p.algebra(
            exp(end) >= exp(middle) * (1 + end - middle), tangent, product, exp_positive(middle)
        )
        for end, tangent, product in zip((a, b), tangents, products, strict=True)
    ]
    p.algebra(p.goal, *given, *lines)


@pp.lemma(
    whenever(
        (M, X, Y, a, b),
        MEAN,
        light(x, a**2),
        light(y, b**2),
        a > 0,
        b > 0,
        light(x + y, (a + b) ** 2),
    )
)
def dependent_are_light(p: pp.Proof) -> None:
    _, one, other, *signs = p.intro()
    p.unfold(is_centred_sub_gaussian)
    p.fix()
    share, cost = a / (a + b), rate**2 * (a + b) ** 2 / 2
    exponents = []
    for fact, value, own in ((one, x, a), (other, y, b)):
        faster = rate * (a + b) / own
        exponents.append(faster * value)
        same = algebra(p, faster**2 * own**2 / 2 == cost, *signs)
        bound = p.have(
            at_most(exp(faster * value), exp(cost)), at_rate(fact, faster), same, only=True
        )
        use(p, moment_is_finite(M, rv(faster * value), cost), bound)
    weights = algebra(p, pp.between(0, share, 1), *signs)
    mixture = share * exp(exponents[0]) + (1 - share) * exp(exponents[1])
    with p.show(everywhere(pp.between(0, exp(rate * (x + y)), mixture))) as below:
        below.fix()
        mixed = share * exponents[0] + (1 - share) * exponents[1]
        same = below.algebra(rate * (x + y) == mixed, *signs)
        chord = use(below, exp_below_chord(*exponents, share), weights)
        below.qed(same, chord, exp_positive(rate * (x + y)), only=True)
    means = [E(exp(exponent)) for exponent in exponents]
    mean = share * means[0] + (1 - share) * means[1]
    have(p, mean_is(mixture, mean))
    algebra(p, mean <= exp(cost), weights, means[0] <= exp(cost), means[1] <= exp(cost))
    use(p, bound_by_mean(M, rv(exp(rate * (x + y))), rv(mixture), mean, exp(cost)), below)


@pp.lemma(
    whenever(
        (M, X, Y, u, v),
        MEAN,
        sub_gaussian(x, u),
        sub_gaussian(y, v),
        u > 0,
        v > 0,
        sub_gaussian(x + y, (sqrt(u) + sqrt(v)) ** 2),
    )
)
def dependent_are_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    one, other = x - E(x), y - E(y)
    for value, proxy in ((x, u), (y, v)):
        root = use(p, sqrt_squared(proxy))
        algebra(p, (sqrt(proxy) > 0) & (1 * proxy <= sqrt(proxy) ** 2), root, proxy > 0)
        centred = rv(value - E(value))
        use(p, centred_is_light(M, rv(value), proxy))
        use(p, multiple_is_light(M, centred, centred, 1, proxy, sqrt(proxy) ** 2))
    use(p, dependent_are_light(M, rv(one), rv(other), sqrt(u), sqrt(v)))
    use(
        p,
        shifted_is_sub_gaussian(
            M, rv(x + y), rv(one + other), E(x) + E(y), (sqrt(u) + sqrt(v)) ** 2
        ),
    )


@pp.lemma(
    whenever(
        (M, X, Y, c),
        MEAN,
        integrable(exp(y)),
        E(exp(y)) <= exp(c),
        surely(x <= y),
        at_most(exp(x), exp(c)),
    )
)
def moment_of_smaller(p: pp.Proof) -> None:
    p.intro()
    use(p, moment_from_mean(M, Y, exp(c)))
    use(p, moment_shifted(M, X, Y, c, 0, c))


@pp.lemma(whenever((M, X, v), MEAN, sub_gaussian(x, v), light_above(x - E(x), v)))
def sub_gaussian_is_light_above(p: pp.Proof) -> None:
    p.intro()
    centred = use(p, centred_is_light(M, X, v)).parts()[2]
    _for_each_rate(p)
    p.qed(at_rate(centred, rate), only=True)


@pp.lemma(
    whenever(
        (M, X, Y, c, u, v),
        MEAN,
        light_above(y, u),
        c > 0,
        surely(x <= c * y),
        c**2 * u <= v,
        light_above(x, v),
    )
)
def smaller_is_light_above(p: pp.Proof) -> None:
    known = p.intro()[1].unfolded(is_light_above)
    exponent, bound = _for_each_rate(p)
    algebra(p, rate * c > 0, rate > 0, c > 0)
    moment, cost = use(p, known(rate * c)), (rate * c) ** 2 * u / 2
    algebra(p, everywhere(pp.implies(x <= c * y, rate * x <= rate * c * y + 0)), rate > 0)
    algebra(p, cost + 0 <= bound, c**2 * u <= v)
    use(p, moment_shifted(M, exponent, rv(rate * c * y), cost, 0, bound), moment)


@pp.lemma(
    whenever(
        (Sigma, M, Xs, proxies, first, last),
        LAW,
        INDEPENDENT,
        each(light_above(_term, proxies(i))),
        light_above(summed(_term), summed(proxies(i))),
    )
)
def total_is_light_above(p: pp.Proof) -> None:
    members = p.intro()[2].unfolded(is_light_above)
    exponent, bound = _for_each_rate(p)
    costs = pp.function_of(i, rate**2 * proxies(i) / 2)
    with p.show(each(at_most(exp(rate * _term), exp(costs(i))))) as moments:
        moments.intro()
        use(moments, use(moments, members(i))(rate))
    use(p, moments_add(Sigma, M, Xs, first, last, rate, costs))
    algebra(p, each(costs(i) == rate**2 / 2 * proxies(i)))
    total = use(p, sum_of_multiples(first, last, costs, rate**2 / 2, proxies))
    smaller = algebra(p, summed(costs(i)) + 0 <= bound, total)
    use(p, moment_shifted(M, exponent, exponent, summed(costs(i)), 0, bound), smaller)


@pp.lemma(
    whenever((M, X, v), MEAN, squarable(x), surely(x >= 0), E(x**2) <= v, light_above(E(x) - x, v))
)
def nonnegative_is_light_below(p: pp.Proof) -> None:
    p.intro()
    exponent, bound = _for_each_rate(p)
    parabola, cost = 1 - rate * x + rate**2 / 2 * x**2, rate**2 * v / 2 - rate * E(x)
    with p.show(everywhere(pp.implies(x >= 0, pp.between(0, exp(-(rate * x)), parabola)))) as below:
        (sign,) = below.intro()
        positive = algebra(below, rate > 0, rate > 0)
        below.algebra(
            below.goal, sign, positive, exp_against_parabola(-(rate * x)), exp_positive(-(rate * x))
        )
    mean = 1 - rate * E(x) + rate**2 / 2 * E(x**2)
    have(p, mean_is(parabola, mean))
    algebra(p, mean <= exp(cost), exp_above_tangent(cost), E(x**2) <= v)
    use(p, bound_by_mean(M, rv(exp(-(rate * x))), rv(parabola), mean, exp(cost)), below)
    algebra(p, everywhere(rate * (E(x) - x) <= -(rate * x) + rate * E(x)))
    use(p, moment_shifted(M, exponent, rv(-(rate * x)), cost, rate * E(x), bound))


@pp.lemma(
    whenever(
        (M, X, v, t), MEAN, light_above(x, v), v > 0, t >= 0, Pr(x >= t) <= exp(-(t**2) / (2 * v))
    )
)
def light_tail(p: pp.Proof) -> None:
    _, known, *given = p.intro()
    best, wanted = t / v, -(t**2) / (2 * v)
    with p.show(pp.implies(t > 0, p.goal)) as positive:
        positive.assume()
        algebra(positive, best > 0, t > 0, *given)
        algebra(positive, everywhere(pp.implies(x >= t, best * x >= best * t)), *given)
        algebra(positive, best**2 * v / 2 - best * t <= wanted, *given)
        moment = use(positive, known.unfolded(is_light_above)(best))
        use(
            positive,
            chernoff_bound(M, rv(best * x), event(x >= t), best**2 * v / 2, best * t, wanted),
            moment,
        )
    at_most_one = use(p, probability_in_range(M, event(x >= t)))
    p.algebra(p.goal, positive, at_most_one, exp_above_tangent(wanted), *given)


@pp.lemma(
    whenever(
        (M, X, Y, a, v),
        MEAN,
        light_above(y, v),
        surely(x <= y + a),
        integrable(exp(x)) & (E(exp(x)) <= exp(a + v / 2)),
    )
)
def moment_of_light(p: pp.Proof) -> None:
    known = p.intro()[1].unfolded(is_light_above)
    moment = use(p, known(1))
    use(p, moment_shifted(M, X, rv(1 * y), moment.statement.args[2].args[0], a, a + v / 2), moment)
    use(p, moment_is_finite(M, X, a + v / 2))


_largest = max_between(first, last, pp.function_of(i, _term))


@pp.lemma(
    whenever(
        (M, Xs, first, last, a, v),
        MEAN,
        first <= last,
        v > 0,
        integrable(_largest),
        each(light_above(_term - a, v)),
        E(_largest) <= a + sqrt(2 * v * log(pp.lift(last - first + 1, pp.REAL))),
    )
)
def mean_of_light_maximum(p: pp.Proof) -> None:
    members = p.intro()[4].unfolded(is_light_above)
    shifted = pp.function_of((i, omega), _term - a)
    general = mean_of_maximum(M, shifted, first, last, 1, v)
    with p.show(general.statement.args[0].args[-1]) as moments:
        moments.intro()
        moments.qed(use(moments, use(moments, members(i))(rate)), only=True)
    terms = (pp.function_of(i, each_term) for each_term in (_term, _term - a))
    less = max_between(first, last, pp.function_of(i, _term - a))
    with p.show(everywhere(less == _largest - a)) as pointwise:
        pointwise.fix()
        pointwise.qed(
            *(use(pointwise, maximum_is_attained(first, last, f)) for f in terms), only=True
        )
    same = mean_as(p, less, _largest - a, pointwise)
    p.qed(use(p, general, moments), same, only=True)


@pp.lemma(pp.for_all(a, exp(a) + exp(-a) >= 2 + a**2))
def exp_and_reciprocal(p: pp.Proof) -> None:
    """It is the square of |sinh(a/2)| ≥ |a/2|."""
    p.intro()
    half = a / 2
    square = p.use(exp_of_equal_sum(half, half, a))
    p.algebra(
        p.goal, exp_against_its_reciprocal(half), square, exp_of_negative(a), exp_positive(half)
    )


@pp.lemma(
    whenever(
        (M, X, v), MEAN, sub_gaussian(x, v), squarable(x) & pp.between(0, variance_of(M, X), v)
    )
)
def variance_within_proxy(p: pp.Proof) -> None:
    """Otherwise the moment at a small rate, on one side or the other, would be too large."""
    p.intro()
    centred = use(p, centred_is_light(M, X, v)).parts()[2]
    gap, spread = x - E(x), variance_of(M, X)
    signs = use(p, light_is_centred(M, rv(gap), v)).parts()[1]
    as_mean = use(p, variance_as_mean(M, X))
    with p.show(whenever((c,), c > 0, 1 + c * spread <= exp(c * v))) as rates:
        rates.intro()
        root = use(rates, sqrt_squared(2 * c))
        chosen = rates.algebra(d * d == 2 * c, root, let(rates, d, sqrt(2 * c)))
        sides = []
        for own in (d, -d):
            same = algebra(rates, own**2 * v / 2 == c * v, chosen)
            bound = rates.have(
                at_most(exp(own * gap), exp(c * v)), at_rate(centred, own), same, only=True
            )
            sides.append(use(rates, moment_is_finite(M, rv(own * gap), c * v), bound).parts()[1])
        above = 2 + 2 * c * gap**2 <= exp(d * gap) + exp(-d * gap)
        with rates.show(everywhere(above)) as pointwise:
            pointwise.fix()
            pointwise.algebra(above, exp_and_reciprocal(d * gap), chosen)
        rates.algebra(rates.goal, take_means(rates, above, pointwise), *sides, as_mean)
    small = (spread - v) / (spread * (spread + v))
    with p.show(pp.implies(spread > v, pp.FALSE)) as absurd:
        (larger,) = absurd.intro()
        sizes = algebra(
            absurd, (small > 0) & (small * v < 1) & (small * spread * v < spread - v), larger, signs
        )
        line = use(absurd, rates(small))
        reciprocal = (
            exp_of_negative(small * v),
            exp_above_tangent(-(small * v)),
            exp_positive(small * v),
        )
        below = absurd.algebra(exp(small * v) * (1 - small * v) <= 1, *reciprocal)
        absurd.algebra(pp.FALSE, sizes, line, below, larger, signs)
    qed(p, absurd, use(p, variance_is_nonnegative(M, X)))


@pp.lemma(whenever((M, X, t), MEAN, integrable(exp(x)), Pr(x >= t) <= E(exp(x)) / exp(t)))
def markov_for_exponentials(p: pp.Proof) -> None:
    p.intro()
    rising = at_each_outcome(exp_monotone(t, x)), at_each_outcome(exp_positive(x))
    p.algebra(p.goal, take_means(p, on(x >= t, exp(t)) <= exp(x), *rising), exp_positive(t))


_chord = ((b - E(x)) * exp(rate * a) + (E(x) - a) * exp(rate * b)) / (b - a)


@pp.lemma(
    whenever(
        (M, X, a, b, rate), MEAN, a < b, surely(pp.between(a, x, b)), E(exp(rate * x)) <= _chord
    )
)
def moment_below_chord(p: pp.Proof) -> None:
    apart = p.intro()[1]
    share = (b - x) / (b - a)
    line = ((b - x) * exp(rate * a) + (x - a) * exp(rate * b)) / (b - a)
    with p.show(everywhere(pp.implies(pp.between(a, x, b), exp(rate * x) <= line))) as below:
        given = below.intro()
        inside = below.algebra(pp.between(0, share, 1), apart, *given)
        same = below.algebra(rate * x == share * (rate * a) + (1 - share) * (rate * b), apart)
        chord = use(below, exp_below_chord(rate * a, rate * b, share), inside)
        mixed = below.have(exp(rate * x) <= chord.statement.args[1], chord, same, only=True)
        below.algebra(below.goal, mixed, apart)
    p.qed(take_means(p, exp(rate * x) <= line, below), only=True)
