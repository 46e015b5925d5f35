"""Means that the law of a variable settles, and more variables that have a mean."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, log
from pacproof.theorems.library.chance.definitions.means import variance_of
from pacproof.theorems.library.chance.events.almost_sure import sure_events_happen
from pacproof.theorems.library.chance.expectation.integrable import (
    dominated_is_integrable,
    squarable,
)
from pacproof.theorems.library.chance.expectation.limits import vanishes_with_mean
from pacproof.theorems.library.chance.expectation.linearity import same_mean
from pacproof.theorems.library.chance.expectation.variance import variance_by_moments
from pacproof.theorems.library.chance.independence.families import INDEPENDENT, mean_of_long_product
from pacproof.theorems.library.chance.ranges import maximum_is_attained, product_of_exponentials
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    E,
    M,
    Omega,
    Pr,
    Sigma,
    X,
    Xs,
    Y,
    a,
    b,
    c,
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
    omega,
    on,
    rv,
    summed,
    surely,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, mean_as, qed, take_means, use
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.exponential import exp_against_log, exp_of_equal_sum, exp_positive
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.families.lemmas.extremes import max_bounds
from pacproof.theorems.library.functions.finite_sets import h, lists_all, members
from pacproof.theorems.library.functions.lemmas.finite_sets import value_at_most_sum_over
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.roots import sqrt, sqrt_squared

phi = pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL))
table = pp.variable("X", pp.function_sort(h.sort, X.sort))
chosen = pp.variable("U", pp.function_sort(Omega, h.sort))
_term, spread = Xs(i, omega), variance_of(M, X)


@pp.lemma(
    whenever(
        (M, X, phi, a, b),
        MEAN,
        surely((x == a) | (x == b)),
        mean_is(phi(x), phi(a) + (phi(b) - phi(a)) * Pr(x == b)),
    )
)
def mean_of_two_values(p: pp.Proof) -> None:
    p.intro()
    steps, value = phi(a) + on(x == b, phi(b) - phi(a)), p.goal.args[2]
    use(p, same_mean(M, rv(phi(x)), rv(steps), value, value))


@pp.lemma(
    whenever(
        (M, members, table, chosen),
        MEAN,
        lists_all(members),
        pp.for_all(h, integrable(table(h, omega))),
        integrable(table(chosen(omega), omega)),
    )
)
def chosen_is_integrable(p: pp.Proof) -> None:
    p.intro()
    sizes = pp.function_of(h, abs(table(h, omega)))
    total = summed(sizes(members[i - 1]), pp.length(members), 1)
    with p.show(everywhere(sizes(chosen(omega)) <= abs(total))) as below:
        below.fix()
        below.qed(use(below, value_at_most_sum_over(members, sizes))(chosen(omega)), only=True)
    use(p, dominated_is_integrable(M, rv(table(chosen(omega), omega)), rv(total)), below)


@pp.lemma(whenever((M, X, Y, c), MEAN, integrable(y), surely(x == c * y), integrable(x)))
def proportional_is_integrable(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, x, c * y)
    qed(p)


@pp.lemma(
    whenever((Sigma, M, X), LAW, measurable(x, Sigma), integrable(x), surely(x > 0), E(x) > 0)
)
def mean_is_positive(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.implies(E(x) <= 0, pp.FALSE)) as absurd:
        absurd.assume()
        use(absurd, vanishes_with_mean(Sigma, M, X, E(x)))
        absurd.qed(use(absurd, sure_events_happen(M, event((x > 0) & (x == 0)))), only=True)
    p.qed(absurd, only=True)


@pp.lemma(whenever((M, X), MEAN, squarable(x), E(x * x) == spread + E(x) ** 2))
def second_moment(p: pp.Proof) -> None:
    p.intro()
    algebra(p, everywhere(x * x == x**2))
    p.algebra(p.goal, take_means(p, x * x == x**2), use(p, variance_by_moments(M, X)))


@pp.lemma(
    whenever((M, X, Y), MEAN, integrable(x), integrable(y), surely(x >= exp(y)), exp(E(y)) <= E(x))
)
def exp_of_mean(p: pp.Proof) -> None:
    p.intro()
    line = exp(E(y)) * (1 + y - E(y))
    with p.show(everywhere(line <= exp(y))) as below:
        below.fix()
        product = use(below, exp_of_equal_sum(E(y), y - E(y), y))
        below.algebra(below.goal, product, exp_above_tangent(y - E(y)), exp_positive(E(y)))
    p.algebra(p.goal, take_means(p, line <= x, below))


@pp.lemma(
    whenever(
        (M, X, Y),
        MEAN,
        integrable(x),
        integrable(y),
        surely((y > 0) & (x <= log(y))),
        (E(y) > 0) & (E(x) <= log(E(y))),
    )
)
def mean_of_log(p: pp.Proof) -> None:
    p.intro()
    below = use(p, exp_of_mean(M, Y, X), at_each_outcome(exp_against_log(x, y)))
    p.qed(below, exp_positive(E(x)), exp_against_log(E(x), E(y)), only=True)


@pp.lemma(
    whenever((M, X, Y), MEAN, integrable(x), integrable(y), surely(x * x <= y), E(x) * E(x) <= E(y))
)
def square_of_mean(p: pp.Proof) -> None:
    p.intro()
    line = E(x) * (2 * x - E(x))
    algebra(p, everywhere(line <= x * x))
    p.algebra(p.goal, take_means(p, line <= y))


@pp.lemma(
    whenever(
        (M, X, Y),
        MEAN,
        integrable(x),
        integrable(y),
        surely((y > 0) & (x * y >= 1)),
        E(y) > 0,
        E(x) * E(y) >= 1,
    )
)
def mean_of_reciprocal(p: pp.Proof) -> None:
    positive = p.intro()[-1]
    algebra(p, everywhere(pp.implies(y > 0, x * y >= 1, 2 * E(y) - y <= E(y) ** 2 * x)))
    p.algebra(p.goal, take_means(p, 2 * E(y) - y <= E(y) ** 2 * x), positive)


_largest = max_between(first, last, pp.function_of(i, _term))


@pp.lemma(
    whenever(
        (M, Xs, first, last),
        MEAN,
        first <= last,
        each(integrable(_term)),
        max_between(first, last, pp.function_of(i, E(_term))) <= E(_largest),
    )
)
def maximum_of_means(p: pp.Proof) -> None:
    p.intro()
    best = use(p, maximum_is_attained(first, last, pp.function_of(i, E(_term)))).parts()[1]
    _, same = p.obtain("j", best)
    with p.show(everywhere(Xs(j, omega) <= _largest)) as below:
        below.fix()
        use(below, max_bounds(first, last, pp.function_of(i, _term), j))
    p.qed(same, take_means(p, Xs(j, omega) <= _largest, below), only=True)


@pp.lemma(whenever((M, X, Y), MEAN, integrable(y), surely(x == y), E(x) == E(y)))
def surely_same_mean(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, x, y)


@pp.lemma(whenever((M, X, Y), everywhere(x == y), spread == variance_of(M, Y)))
def same_variance(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(X, Y))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last),
        LAW,
        INDEPENDENT,
        each(integrable(exp(_term))),
        mean_is(exp(summed(_term)), product_between(first, last, pp.function_of(i, E(exp(_term))))),
    )
)
def moments_multiply(p: pp.Proof) -> None:
    p.intro()
    powers = pp.function_of((i, omega), exp(_term))
    _, product, mean = use(p, mean_of_long_product(Sigma, M, powers, first, last)).statement.args
    same = at_each_outcome(product_of_exponentials(first, last, pp.function_of(i, _term)))
    use(p, same_mean(M, rv(exp(summed(_term))), product, mean, mean), same)


@pp.lemma(
    whenever((M, X, Y), MEAN, integrable(x), integrable(y), surely(x * x <= y), E(x) <= sqrt(E(y)))
)
def mean_below_root(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, use(p, square_of_mean(M, X, Y)), sqrt_squared(E(y)))
