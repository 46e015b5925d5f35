"""Averages of pairwise independent copies tend to their mean, by Etemadi's argument."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.independence import (
    identically_distributed,
    identically_distributed_from,
    pairwise_independent,
    pairwise_independent_from,
)
from pacproof.theorems.library.chance.definitions.space import BOREL
from pacproof.theorems.library.chance.events.almost_sure import (
    surely_both,
    surely_monotone,
    union_bound,
)
from pacproof.theorems.library.chance.events.limits import finitely_many_occur, surely_onwards
from pacproof.theorems.library.chance.expectation.inequalities import chebyshev
from pacproof.theorems.library.chance.expectation.integrable import bounded_between, squarable
from pacproof.theorems.library.chance.expectation.limits import mean_along_events
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    mean_is_expectation,
)
from pacproof.theorems.library.chance.expectation.same_law import mean_of_copy
from pacproof.theorems.library.chance.expectation.variance import Var, variance_by_moments
from pacproof.theorems.library.chance.independence.families import variances_add
from pacproof.theorems.library.chance.independence.sparse_times import (
    SMALL,
    all_times_are_near,
    clipped_square,
    clipped_squares_are_summable,
    epsilon,
    sparse_times_exist,
    times,
)
from pacproof.theorems.library.chance.ranges import (
    sum_of_combination,
    sum_of_constant,
    sum_of_multiples,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    E,
    M,
    Pr,
    Sigma,
    X,
    Xs,
    a,
    b,
    d,
    each,
    eta,
    event,
    everywhere,
    first,
    i,
    integrable,
    j,
    k,
    last,
    mean_is,
    measurable,
    n,
    omega,
    on,
    onwards,
    plus,
    rv,
    summed,
    surely,
    whenever,
    x,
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
from pacproof.theorems.library.families.limits import approaches
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.means import measure_subadditive
from pacproof.theorems.library.series import sum_scaled, termwise_at_most

phi, r = pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL)), pp.variable("r", pp.REAL)
COPIES = LAW, pairwise_independent_from(Sigma, M, Xs, 1), identically_distributed_from(M, Xs, 1)
# The copies are seen through a Borel function that is never negative.
_THROUGH = *COPIES, is_measurable(BOREL, phi), pp.for_all(r, phi(r) >= 0)
_term, _model = phi(Xs(i, omega)), phi(Xs(1, omega))


def _clipped_mean(time: pp.Term) -> pp.Term:
    return E(pp.minimum(_model, time))


def _strays(time: pp.Term) -> pp.Term:
    return abs(summed(_term, time, 1) - time * _clipped_mean(time)) >= time * epsilon


def _is_positive(p: pp.Proof, signs: pp.Fact, index: pp.Operand) -> pp.Fact:
    return have(p, everywhere(phi(Xs(index, omega)) >= 0), at_each_outcome(signs(Xs(index, omega))))


def _is_clipped(p: pp.Proof, signs: pp.Fact, index: pp.Operand, time: pp.Term) -> None:
    _is_positive(p, signs, index)
    use(p, bounded_between(M, rv(pp.minimum(phi(Xs(index, omega)), time)), 0, time))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, phi, epsilon, k),
        *_THROUGH,
        epsilon > 0,
        k >= 1,
        Pr(_strays(k)) <= (1 + 1 / epsilon**2) * E(clipped_square(_model, k)),
    )
)
def one_time_seldom_strays(p: pp.Proof) -> None:
    """Clipped at k, the terms seldom change, and their sum has a small variance."""
    _, pairwise, same, _, signs, *_ = p.intro()
    p.have(
        pairwise_independent(Sigma, M, Xs, 1, k), pairwise.unfolded(pairwise_independent_from)(k)
    )
    p.have(identically_distributed(M, Xs, 1, k), same.unfolded(identically_distributed_from)(k))
    _is_clipped(p, signs, 1, k)
    cut, first_cut = pp.minimum(_term, k), pp.minimum(_model, k)
    mean, square = E(first_cut), E(first_cut**2)
    with p.show(
        each(
            pp.all_of(
                squarable(cut), E(cut) == mean, Var(cut) <= square, Pr(_term > k) <= square / k**2
            ),
            1,
            k,
        )
    ) as members:
        members.intro()
        _is_clipped(members, signs, i, k)
        moments = []
        for shape in (pp.minimum(phi(r), k), pp.minimum(phi(r), k) ** 2):
            copy = use(members, mean_of_copy(M, Xs, 1, k, i, pp.function_of(r, shape)))
            moments.append(use(members, mean_is_expectation(*copy.statement.args)).parts()[1])
        algebra(
            members, Var(cut) <= square, *moments, use(members, variance_by_moments(M, rv(cut)))
        )
        algebra(members, everywhere(on(_term > k, k**2) <= cut**2))
        algebra(
            members,
            Pr(_term > k) <= square / k**2,
            take_means(members, on(_term > k, k**2) <= cut**2),
            k >= 1,
        )
        qed(members)

    def at_most_each(term: pp.Term, bound: pp.Term) -> pp.Fact:
        limits = use(p, termwise_at_most(1, k, pp.function_of(i, term), pp.function_of(i, bound)))
        return algebra(
            p, summed(term, k, 1) <= k * bound, limits, use(p, sum_of_constant(1, k, bound))
        )

    total, cuts = summed(cut, k, 1), pp.function_of((i, omega), cut)
    use(p, sum_of_multiples(1, k, pp.function_of(i, E(cut)), 1, pp.function_of(i, mean)))
    centre = algebra(
        p,
        E(total) == k * mean,
        mean_as(p, total),
        summed(E(cut), k, 1) == 1 * summed(mean, k, 1),
        use(p, sum_of_constant(1, k, mean)),
    )
    spread = have(
        p,
        Var(total) <= k * square,
        use(p, variances_add(Sigma, M, cuts, 1, k)),
        at_most_each(Var(cut), square),
    )
    algebra(p, k * epsilon > 0, k >= 1, epsilon > 0)
    far = use(p, chebyshev(M, rv(total), k * square, k * epsilon), spread)
    changed = use(p, union_bound(M, pp.function_of((i, omega), _term > k), 1, k))
    events = (fact.statement.args[0].args[1] for fact in (far, changed))
    instance = measure_subadditive(M, event(_strays(k)), *events)
    with p.show(instance.statement.args[0].args[1]) as covered:
        covered.fix("omega")
        unchanged = sum_of_multiples(1, k, pp.function_of(i, _term), 1, pp.function_of(i, cut))
        covered.qed(unchanged, centre, only=True)
    scaled = mean_as(p, clipped_square(_model, k))
    rare = at_most_each(Pr(_term > k), square / k**2)
    both = have(
        p,
        Pr(_strays(k)) <= k * square / (k * epsilon) ** 2 + k * (square / k**2),
        use(p, instance),
        far,
        changed,
        rare,
    )
    share = let(p, d, square / k)
    parts = (
        algebra(
            p,
            k * square / (k * epsilon) ** 2 == 1 / epsilon**2 * d,
            algebra(p, square == k * d, share, k >= 1),
            k >= 1,
            epsilon > 0,
        ),
        algebra(p, k * (square / k**2) == d, share, k >= 1),
    )
    qed(
        p,
        both,
        *parts,
        algebra(
            p, p.goal.args[1] == d + 1 / epsilon**2 * d, have(p, scaled.statement.args[0] == d)
        ),
    )


_mu = E(_model)
_FINITE = *_THROUGH, integrable(_model)


@pp.lemma(
    whenever(
        (Sigma, M, X, epsilon),
        LAW,
        measurable(x, Sigma),
        integrable(x),
        surely(x >= 0),
        epsilon > 0,
        pp.exists(n, E(on(x <= n, x)) > E(x) - epsilon),
    )
)
def large_values_matter_little(p: pp.Proof) -> None:
    p.intro()
    low = pp.function_of((i, omega), x <= i)
    with p.show(everywhere(pp.exists(n, low(n, omega)))) as covers:
        covers.fix()
        covers.witness(pp.floor(abs(x)) + 1)
    never = p.contradiction()
    qed(p, use(p, mean_along_events(Sigma, M, low, X, E(x) - epsilon), never, covers))


@pp.lemma(
    whenever(
        (M, X, a, b),
        MEAN,
        integrable(x),
        surely(x >= 0),
        pp.between(0, a, b),
        pp.between(E(on(x <= a, x)), E(pp.minimum(x, b)), E(x)),
    )
)
def clipped_mean_between(p: pp.Proof) -> None:
    p.intro()
    qed(p, take_means(p, on(x <= a, x) <= pp.minimum(x, b)), take_means(p, pp.minimum(x, b) <= x))


def _settles(term: pp.Term, mean: pp.Term, margin: pp.Operand) -> pp.Term:
    """From some time on, the average is within the margin of the mean."""
    return pp.exists(
        j, onwards(pp.implies(k >= 1, abs(summed(term, k, 1) - k * mean) <= k * margin), j, k)
    )


@pp.lemma(
    whenever(
        (Sigma, M, Xs, phi, epsilon),
        *_FINITE,
        SMALL,
        surely(_settles(_term, _mu, epsilon * (2 * _mu + 6))),
    )
)
def positive_averages_settle(p: pp.Proof) -> None:
    *_, signs, _, _ = p.intro()
    _is_positive(p, signs, 1)
    take_means(p, _model >= 0)
    p.obtain("n", use(p, large_values_matter_little(Sigma, M, rv(_model), epsilon)))
    let(p, first, pp.maximum(n, pp.floor(1 / epsilon)) + 1)
    algebra(p, epsilon * first >= 1, first >= 1 / epsilon, epsilon > 0)
    _, sparse = p.obtain("times", use(p, sparse_times_exist(epsilon, first)))
    bad, factor = pp.function_of((last, omega), _strays(times(last))), 1 + 1 / epsilon**2
    chances = pp.function_of(i, Pr(bad(i, omega)))
    squares = pp.function_of(i, clipped_square(_model, times(i)))
    limit = factor * (8 / epsilon * _mu)
    with p.show(pp.for_all(last, summed(chances(i), low=0) <= limit)) as summable:
        summable.fix()
        means, scaled = pp.function_of(i, E(squares(i))), pp.function_of(i, factor * E(squares(i)))
        with summable.show(
            each(mean_is(squares(i), means(i)) & (chances(i) <= scaled(i)), 0)
        ) as members:
            members.intro(i="j")
            members.have(times(j) >= 1, sparse(j))
            _is_clipped(members, signs, 1, times(j))
            use(members, expectation_is_mean(M, rv(squares(j))))
            qed(members, use(members, one_time_seldom_strays(Sigma, M, Xs, phi, epsilon, times(j))))
        with summable.show(
            everywhere(summed(squares(i), low=0) <= 8 / epsilon * _model)
        ) as pointwise:
            pointwise.fix()
            use(pointwise, clipped_squares_are_summable(epsilon, first, times, _model, last))
        total = take_means(summable, summed(squares(i), low=0) <= 8 / epsilon * _model)
        larger = (
            use(summable, termwise_at_most(0, last, chances, scaled)),
            use(summable, sum_scaled(0, last, means, factor)),
        )
        algebra(
            summable, summable.goal, total, *larger, algebra(summable, factor >= 0, epsilon > 0)
        )
    rare = use(p, finitely_many_occur(Sigma, M, bad, 0, limit)).statement.args[1]
    with p.show(everywhere(pp.implies(rare(omega), p.goal.args[1](omega)))) as follows:
        _, quiet = follows.obtain("j", follows.intro()[0])
        start, terms = pp.maximum(j, 0), pp.function_of(i, _term)
        instance = all_times_are_near(epsilon, first, times, terms, _mu, start, k)
        with follows.show(instance.statement.args[0].args[-2]) as near:
            near.intro()
            time = times(last)
            near.have((time >= n) & (time >= 1), sparse(last))
            clipped = use(near, clipped_mean_between(M, rv(_model), n, time))
            algebra(
                near,
                near.goal,
                clipped,
                use(near, quiet(last)),
                E(on(_model <= n, _model)) > _mu - epsilon,
                time >= 1,
            )
        follows.witness(times(start))
        follows.intro()
        use(follows, instance, signs)
    use(p, surely_monotone(M, rare, p.goal.args[1]))


_plain, _mean = Xs(i, omega), E(Xs(1, omega))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, eta),
        *COPIES,
        integrable(Xs(1, omega)),
        eta > 0,
        surely(_settles(_plain, _mean, eta)),
    )
)
def averages_settle(p: pp.Proof) -> None:
    """Those of the positive and of the negative parts do."""
    p.intro()
    parts = [pp.function_of(r, plus(r)), pp.function_of(r, plus(-r))]
    means = [E(part(Xs(1, omega))) for part in parts]
    signs = [take_means(p, part(Xs(1, omega)) >= 0) for part in parts]
    width = 2 * means[0] + 2 * means[1] + 12
    chosen = let(p, epsilon, pp.minimum(1, eta / width))
    small = algebra(p, SMALL & (epsilon * width <= eta), chosen, *signs, eta > 0)
    sure = [
        use(p, positive_averages_settle(Sigma, M, Xs, part, epsilon)).statement.args[1]
        for part in parts
    ]
    both = use(p, surely_both(M, *sure)).statement.args[1]
    whole = take_means(p, Xs(1, omega) == parts[0](Xs(1, omega)) - parts[1](Xs(1, omega)))
    with p.show(everywhere(pp.implies(both(omega), p.goal.args[1](omega)))) as follows:
        named = [
            follows.obtain(name, fact)
            for name, fact in zip(("above", "below"), follows.intro(), strict=True)
        ]
        follows.witness(pp.maximum(named[0][0], named[1][0]))
        follows.intro()
        terms = [pp.function_of(i, part(_plain)) for part in parts]
        split = use(
            follows, sum_of_combination(1, k, pp.function_of(i, _plain), 1, terms[0], -1, terms[1])
        )
        room = algebra(follows, k * (epsilon * width) <= k * eta, small, k >= 1)
        algebra(
            follows, follows.goal, split, whole, room, *(use(follows, near(k)) for _, near in named)
        )
    use(p, surely_monotone(M, both, p.goal.args[1]))


AVERAGES_CONVERGE = approaches(1, pp.function_of(k, summed(_plain, k, 1) / k), _mean)


@pp.lemma(whenever((Sigma, M, Xs), *COPIES, integrable(Xs(1, omega)), surely(AVERAGES_CONVERGE)))
def averages_converge(p: pp.Proof) -> None:
    p.intro()
    within = pp.function_of((last, omega), _settles(_plain, _mean, 1 / last))
    with p.show(onwards(surely(within(last, omega)), 1, last)) as margins:
        margins.intro()
        algebra(margins, 1 / last > 0, last >= 1)
        use(margins, averages_settle(Sigma, M, Xs, 1 / last))
    every = use(p, surely_onwards(Sigma, M, within, 1)).statement.args[1]
    with p.show(everywhere(pp.implies(every(omega), AVERAGES_CONVERGE))) as follows:
        (settled,) = follows.intro()
        follows.unfold(approaches)
        follows.intro()
        let(follows, last, pp.maximum(0, pp.floor(1 / epsilon)) + 1)
        _, near = follows.obtain("j", settled(last))
        follows.witness(j)
        follows.intro(n="k")
        smaller = algebra(follows, 1 / last < epsilon, last > 1 / epsilon, epsilon > 0)
        algebra(follows, follows.goal, use(follows, near(k)), smaller, k >= 1)
    use(p, surely_monotone(M, every, event(AVERAGES_CONVERGE)))
