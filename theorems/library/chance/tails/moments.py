"""From exponential moments to tails, and the moments of sums of independent variables."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_sum
from pacproof.theorems.library.chance.conditioning.relations import (
    at_most_by_comparison,
    equal_is_at_most,
    given_at_most,
)
from pacproof.theorems.library.chance.definitions.time import history, is_filtration
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.limits import bound_by_mean, markov_bound
from pacproof.theorems.library.chance.expectation.linearity import mean_is_bound, mean_within_bound
from pacproof.theorems.library.chance.expectation.truncation import (
    bound_of_smaller,
    bound_scaled,
    larger_bound,
)
from pacproof.theorems.library.chance.independence.families import INDEPENDENT, mean_given_history
from pacproof.theorems.library.chance.martingales.exponential import exponential_mean
from pacproof.theorems.library.chance.ranges import sum_of_combination
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    A,
    E,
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
    first,
    i,
    integrable,
    last,
    mean_is,
    omega,
    rate,
    rv,
    summed,
    surely,
    t,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.routine import (
    algebra,
    have,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.chance.tails.pointwise import bennett_parabola, curvature
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent
from pacproof.theorems.library.exponential import exp_monotone, exp_of_zero, exp_positive

costs = pp.variable("psi", pp.function_sort(pp.INT, pp.REAL))
_term = Xs(i, omega)


def moment_within(exponent: pp.Operand, bound: pp.Operand) -> pp.Term:
    """log E exp(exponent) ≤ bound."""
    return at_most(exp(exponent), exp(bound))


@pp.lemma(
    whenever(
        (M, X, Y, c, a, d),
        MEAN,
        moment_within(y, c),
        surely(x <= y + a),
        c + a <= d,
        moment_within(x, d),
    )
)
def moment_shifted(p: pp.Proof) -> None:
    p.intro()
    split = at_each_outcome(exp_of_sum(a, y))
    use(p, bound_scaled(M, rv(exp(a + y)), rv(exp(y)), exp(c), exp(a)), split, exp_positive(a))
    use(
        p,
        bound_of_smaller(M, rv(exp(x)), rv(exp(a + y)), exp(a) * exp(c)),
        at_each_outcome(exp_monotone(x, a + y)),
    )
    use(
        p,
        larger_bound(M, rv(exp(x)), exp(a) * exp(c), exp(d)),
        exp_of_sum(a, c),
        exp_monotone(a + c, d),
    )


@pp.lemma(
    whenever((M, X, c), MEAN, moment_within(x, c), integrable(exp(x)) & (E(exp(x)) <= exp(c)))
)
def moment_is_finite(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_within_bound(M, rv(exp(x)), exp(c)), at_each_outcome(exp_positive(x)))


@pp.lemma(whenever((M, X, c), MEAN, integrable(exp(x)), E(exp(x)) <= c, at_most(exp(x), c)))
def moment_from_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_is_bound(M, rv(exp(x)), E(exp(x)), c), at_each_outcome(exp_positive(x)))


@pp.lemma(
    whenever(
        (M, X, A, c, t, d),
        MEAN,
        moment_within(x, c),
        surely(pp.implies(A(omega), x >= t)),
        c - t <= d,
        Pr(A(omega)) <= exp(d),
    )
)
def chernoff_bound(p: pp.Proof) -> None:
    p.intro()
    bound = use(
        p, markov_bound(M, rv(exp(x)), A, exp(t), exp(c)), at_each_outcome(exp_monotone(t, x))
    )
    larger = have(p, exp(c) <= exp(t + d), exp_monotone(c, t + d))
    algebra(p, p.goal, bound, larger, exp_of_sum(t, d), exp_positive(t))


@pp.lemma(whenever((M, X, c), MEAN, integrable(x), moment_within(x, c), E(x) <= c))
def mean_within_moment(p: pp.Proof) -> None:
    """By the tangent of exp at c."""
    p.intro()
    moment = use(p, moment_is_finite(M, X, c)).parts()[1]
    tangent = take_means(
        p, exp(c) * (1 + x - c) <= exp(x), at_each_outcome(exp_above_every_tangent(c, x))
    )
    algebra(p, p.goal, moment, tangent, exp_positive(c))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last, rate, costs),
        LAW,
        INDEPENDENT,
        each(moment_within(rate * _term, costs(i))),
        moment_within(rate * summed(_term), summed(costs(i))),
    )
)
def moments_add(p: pp.Proof) -> None:
    """The exponential supermartingale, for the filtration that the variables generate."""
    p.intro()
    steps, past = pp.function_of((i, omega), rate * _term - costs(i)), history(Xs, first)
    have(p, is_filtration(Sigma, past, first - 1, last))
    with p.show(each(given_at_most(exp(steps(i, omega)), 1, past(i - 1)))) as tame:
        tame.intro()
        factor = exp(steps(i, omega))
        use(tame, moment_shifted(M, steps(i), rv(rate * _term), costs(i), -costs(i), 0))
        use(tame, moment_is_finite(M, steps(i), 0))
        mean = use(tame, mean_given_history(Sigma, M, Xs, first, last, i, rv(factor), E(factor)))
        use(tame, equal_is_at_most(*mean.statement.args))
        use(tame, at_most_by_comparison(*tame.goal.args, rv(factor), rv(E(factor))), exp_of_zero)
    total = summed(steps(i, omega))
    use(p, exponential_mean(Sigma, M, past, steps, first, last, last))
    use(p, larger_bound(M, rv(exp(total)), 1, exp(0)), exp_of_zero)
    parts = pp.function_of(i, steps(i, omega)), rate, pp.function_of(i, _term), -1, costs
    split = at_each_outcome(use(p, sum_of_combination(first, last, *parts)))
    cost = summed(costs(i))
    use(p, moment_shifted(M, rv(rate * summed(_term)), rv(total), 0, cost, cost), split)


@pp.lemma(
    whenever(
        (M, X, b, rate),
        MEAN,
        mean_is(x, 0),
        squarable(x),
        surely(x <= b),
        b > 0,
        rate >= 0,
        moment_within(rate * x, curvature(rate) * E(x**2)),
    )
)
def bennett_moment(p: pp.Proof) -> None:
    p.intro()
    parabola, cost = 1 + rate * x + curvature(rate) * x**2, curvature(rate) * E(x**2)
    have(p, mean_is(parabola, 1 + cost))
    below = at_each_outcome(bennett_parabola(rate, b, x)), at_each_outcome(exp_positive(rate * x))
    use(
        p,
        bound_by_mean(M, rv(exp(rate * x)), rv(parabola), 1 + cost, exp(cost)),
        *below,
        exp_above_tangent(cost),
    )
