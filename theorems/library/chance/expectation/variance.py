"""Variances and covariances, under any mean."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.means import covariance, variance_of
from pacproof.theorems.library.chance.expectation.integrable import squarable, square_is_dominated
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    mean_is_expectation,
    means_agree,
)
from pacproof.theorems.library.chance.ranges import sum_of_multiples
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    M,
    X,
    Xs,
    Y,
    a,
    b,
    each,
    everywhere,
    first,
    i,
    j,
    k,
    last,
    omega,
    rv,
    summed,
    surely,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import (
    algebra,
    mean_as,
    qed,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.series import empty_sum, last_term

_ONE, _BOTH = (MEAN, squarable(x)), (MEAN, squarable(x), squarable(y))


def Var(value: pp.Operand) -> pp.Term:
    return variance_of(M, rv(value))


def Cov(one: pp.Operand, other: pp.Operand) -> pp.Term:
    return covariance(M, rv(one), rv(other))


def _chosen(p: pp.Proof, symbol: pp.Symbol, product: pp.Term, *factors: pp.Term) -> None:
    """The goal says that the mean which a definition chooses is that of the product."""
    p.intro()
    p.unfold(symbol)
    chosen, mean = p.goal.args
    candidates = chosen.args[0]
    with p.show(candidates(mean)) as found:
        found.witness(*map(E, factors))
        qed(found)
    fact = p.use(pp.choice(candidates)(mean), found)
    for name in "ab"[: len(factors)]:
        _, fact = p.obtain(name, fact)
    for centre, factor in zip((a, b), factors, strict=False):
        use(p, mean_is_expectation(M, rv(factor), centre))
    other = fact.parts()[-1].statement.args[1]
    use(p, expectation_is_mean(M, rv(product)))
    centres = [E(factor) == centre for centre, factor in zip((a, b), factors, strict=False)]
    algebra(p, everywhere(other(omega) == product), *centres)
    use(p, means_agree(M, other, rv(product), chosen, mean))


@pp.lemma(whenever((M, X), *_ONE, Var(x) == E((x - E(x)) ** 2)))
def variance_as_mean(p: pp.Proof) -> None:
    _chosen(p, variance_of, (x - E(x)) ** 2, x)


@pp.lemma(whenever((M, X, Y), *_BOTH, Cov(x, y) == E((x - E(x)) * (y - E(y)))))
def covariance_as_mean(p: pp.Proof) -> None:
    _chosen(p, covariance, (x - E(x)) * (y - E(y)), x, y)


@pp.lemma(whenever((M, X, a), *_ONE, E((x - a) ** 2) == Var(x) + (E(x) - a) ** 2))
def squared_distance(p: pp.Proof) -> None:
    p.intro()
    m = E(x)
    expanded = (x - m) ** 2 + 2 * (m - a) * x + (a**2 - m**2)
    algebra(p, everywhere((x - a) ** 2 == expanded))
    algebra(p, p.goal, take_means(p, (x - a) ** 2 == expanded), use(p, variance_as_mean(M, X)))


@pp.rule.rewrite
@pp.lemma(whenever((M, X), *_ONE, Var(x) == E(x**2) - E(x) ** 2))
def variance_by_moments(p: pp.Proof) -> None:
    p.intro()
    algebra(p, p.goal, take_means(p, (x - 0) ** 2 == x**2), use(p, squared_distance(M, X, 0)))


@pp.rule.rewrite
@pp.lemma(whenever((M, X, Y), *_BOTH, Cov(x, y) == E(x * y) - E(x) * E(y)))
def covariance_by_moments(p: pp.Proof) -> None:
    p.intro()
    same = (x - E(x)) * (y - E(y)) == x * y - E(y) * x - E(x) * y + E(x) * E(y)
    algebra(p, everywhere(same))
    algebra(p, p.goal, take_means(p, same), use(p, covariance_as_mean(M, X, Y)))


@pp.lemma(whenever((M, X), *_ONE, Var(x) >= 0))
def variance_is_nonnegative(p: pp.Proof) -> None:
    p.intro()
    algebra(p, everywhere((x - E(x)) ** 2 >= 0))
    qed(p, take_means(p, (x - E(x)) ** 2 >= 0), use(p, variance_as_mean(M, X)))


@pp.lemma(
    whenever(
        (M, Y, X, a, b), *_ONE, surely(y == a * x + b), squarable(y) & (Var(y) == a**2 * Var(x))
    )
)
def variance_of_affine(p: pp.Proof) -> None:
    p.intro()
    finite = use(p, square_is_dominated(M, Y, rv(a * x), rv(b)))
    expanded = a**2 * x**2 + 2 * a * b * x + b**2
    algebra(p, everywhere(pp.implies(y == a * x + b, y**2 == expanded)))
    means = take_means(p, y == a * x + b), take_means(p, y**2 == expanded)
    algebra(p, p.goal, finite, *means, *(use(p, variance_by_moments(M, one)) for one in (X, Y)))


@pp.lemma(whenever((M, X, Y), *_BOTH, Var(x + y) == Var(x) + Var(y) + 2 * Cov(x, y)))
def variance_of_sum(p: pp.Proof) -> None:
    p.intro()
    same = (x + y) ** 2 == x**2 + y**2 + 2 * (x * y)
    algebra(p, everywhere(same))
    moments = [use(p, variance_by_moments(M, one)) for one in (X, Y, rv(x + y))]
    means = take_means(p, same), mean_as(p, x + y), use(p, covariance_by_moments(M, X, Y))
    algebra(p, p.goal, *moments, *means)


@pp.lemma(whenever((M, X, Y), *_BOTH, E(x * y) ** 2 <= E(x**2) * E(y**2)))
def cauchy_schwarz(p: pp.Proof) -> None:
    """The mean of (aX − bY)² is never negative."""
    p.intro()
    xx, yy, xy = E(x**2), E(y**2), E(x * y)
    with p.show(pp.for_all((a, b), 2 * a * b * xy <= a**2 * xx + b**2 * yy)) as squares:
        squares.intro()
        square = 2 * a * b * (x * y) <= a**2 * x**2 + b**2 * y**2
        algebra(squares, everywhere(square))
        take_means(squares, square)
    algebra(p, p.goal, squares(xy, xx), squares(1, 0), squares(0, 1), squares(yy + 1, xy))


_term, _other = Xs(i, omega), Xs(j, omega)


@pp.lemma(
    whenever(
        (M, Xs, first, last),
        MEAN,
        each(squarable(_term)),
        each(each(E(_term * _other) == E(_term) * E(_other), high=j - 1), index=j),
        Var(summed(_term)) == summed(Var(_term)),
    )
)
def variance_of_uncorrelated(p: pp.Proof) -> None:
    _, _, products = p.intro()
    terms, variances = pp.function_of(i, _term), pp.function_of(i, Var(_term))
    whole, earlier, new = summed(_term, k), summed(_term, k - 1), Xs(k, omega)
    with over_members(p, lambda k: Var(summed(_term, k)) == summed(variances(i), k)) as (
        base,
        step,
    ):
        none = at_each_outcome(empty_sum(first, k, terms))
        qed(
            base,
            use(base, variance_of_affine(M, rv(whole), rv(0), 0, 0), none),
            empty_sum(first, k, variances),
        )
        grown = at_each_outcome(last_term(first, k, terms))
        same = use(step, variance_of_affine(M, rv(whole), rv(earlier + new), 1, 0), grown)
        crossed = pp.function_of(i, _term * new)
        spread = at_each_outcome(use(step, sum_of_multiples(first, k - 1, crossed, new, terms)))
        means = pp.function_of(i, E(crossed(i))), E(new), pp.function_of(i, E(_term))
        facts = (
            take_means(step, earlier * new == summed(crossed(i), k - 1), spread),
            use(step, sum_of_multiples(first, k - 1, *means), use(step, products(k))),
            mean_as(step, earlier),
            use(step, covariance_by_moments(M, rv(earlier), Xs(k))),
            use(step, variance_of_sum(M, rv(earlier), Xs(k))),
            use(step, last_term(first, k, variances)),
        )
        algebra(step, step.goal, same, *facts, Var(earlier) == summed(variances(i), k - 1))
