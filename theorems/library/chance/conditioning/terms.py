"""The rules for E[X | G] as a term. Each holds almost surely."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.pull_out import pull_out, weight_levels
from pacproof.theorems.library.chance.conditioning.relations import (
    at_most_by_comparison,
    equal_by_comparison,
    equal_in_mean,
    equal_is_at_most,
    given_at_most,
    given_is,
    known_is_own_mean,
    mean_given_is_unique,
    mean_given_scaled,
    mean_given_within_bound,
    means_given_add,
    tower,
)
from pacproof.theorems.library.chance.definitions.means import (
    conditional_mean,
    is_conditional_mean,
    variance_of,
)
from pacproof.theorems.library.chance.definitions.space import is_subalgebra
from pacproof.theorems.library.chance.definitions.time import (
    are_differences,
    is_adapted,
    is_filtration,
    is_martingale,
)
from pacproof.theorems.library.chance.expectation.integrable import (
    bounded_between,
    dominated_is_integrable,
    squarable,
)
from pacproof.theorems.library.chance.expectation.limits import bound_along_events, bound_by_mean
from pacproof.theorems.library.chance.expectation.linearity import mean_within_bound, same_mean
from pacproof.theorems.library.chance.expectation.variance import variance_of_uncorrelated
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    SUBALGEBRA,
    E,
    F,
    G,
    H,
    M,
    Sigma,
    W,
    X,
    Xs,
    Y,
    a,
    at_most,
    b,
    c,
    each,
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
    on,
    rv,
    summed,
    surely,
    w,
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


def given(value: pp.Operand, algebra: pp.Term = G) -> pp.Term:
    """E[value | G] at ω."""
    return conditional_mean(Sigma, M, algebra, rv(value))(omega)


_ONE = LAW, SUBALGEBRA, integrable(x)


@pp.lemma(whenever((Sigma, M, G, X, Y), LAW, SUBALGEBRA, given_is(x, y), surely(given(x) == y)))
def relation_as_term(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_given_is_unique(Sigma, M, G, X, rv(given(x)), Y))


@pp.lemma(
    whenever((Sigma, M, G, X, Y), LAW, SUBALGEBRA, given_at_most(x, y), surely(given(x) <= y))
)
def bound_as_term(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_given_within_bound(Sigma, M, G, X, rv(given(x)), Y))


@pp.lemma(
    whenever((Sigma, M, G, X, Y), *_ONE, measurable(y), surely(given(x) == y), given_is(x, y))
)
def term_as_relation(p: pp.Proof) -> None:
    p.intro()
    use(p, dominated_is_integrable(M, Y, rv(given(x))))
    use(p, equal_by_comparison(M, G, X, Y, X, rv(given(x))))


@pp.lemma(
    whenever(
        (Sigma, M, G, X, Y),
        *_ONE,
        measurable(y),
        integrable(y),
        surely(given(x) <= y),
        given_at_most(x, y),
    )
)
def term_as_bound(p: pp.Proof) -> None:
    p.intro()
    use(p, equal_is_at_most(M, G, X, rv(given(x))))
    use(p, at_most_by_comparison(M, G, X, Y, X, rv(given(x))))


@pp.rule.rewrite
@pp.lemma(whenever((Sigma, M, G, X), *_ONE, E(given(x)) == E(x)))
def total_expectation(p: pp.Proof) -> None:
    p.intro()
    qed(p, use(p, equal_in_mean(M, G, X, rv(given(x)))))


def _by_relation(p: pp.Proof, relation: pp.Fact) -> None:
    _, algebra, value, mean = use(p, relation).statement.args
    use(p, relation_as_term(Sigma, M, algebra, value, mean))


@pp.lemma(whenever((Sigma, M, G, X), *_ONE, measurable(x), surely(given(x) == x)))
def given_known(p: pp.Proof) -> None:
    p.intro()
    _by_relation(p, known_is_own_mean(M, G, X))


@pp.lemma(
    whenever((Sigma, M, G, X, Y), *_ONE, integrable(y), surely(given(x + y) == given(x) + given(y)))
)
def given_sum(p: pp.Proof) -> None:
    p.intro()
    _by_relation(p, means_given_add(M, G, X, rv(given(x)), Y, rv(given(y))))


@pp.lemma(whenever((Sigma, M, G, X, c), *_ONE, surely(given(c * x) == c * given(x))))
def given_multiple(p: pp.Proof) -> None:
    p.intro()
    _by_relation(p, mean_given_scaled(M, G, X, rv(given(x)), c))


@pp.lemma(
    whenever(
        (Sigma, M, G, X, Y), *_ONE, integrable(y), surely(x <= y), surely(given(x) <= given(y))
    )
)
def given_monotone(p: pp.Proof) -> None:
    p.intro()
    use(p, equal_is_at_most(M, G, Y, rv(given(y))))
    use(p, at_most_by_comparison(M, G, X, rv(given(y)), Y, rv(given(y))))
    use(p, bound_as_term(Sigma, M, G, X, rv(given(y))))


@pp.lemma(
    whenever(
        (Sigma, M, G, H, X), *_ONE, is_subalgebra(G, H), surely(given(given(x), H) == given(x, H))
    )
)
def given_twice(p: pp.Proof) -> None:
    p.intro()
    twice = rv(given(given(x), H))
    have(p, is_subalgebra(Sigma, H))
    use(p, tower(M, G, H, X, rv(given(x)), twice))
    use(p, mean_given_is_unique(Sigma, M, H, X, twice, rv(given(x, H))))


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X),
        *_ONE,
        measurable(w),
        integrable(w * x),
        integrable(w * given(x)) & surely(given(w * x) == w * given(x)),
    )
)
def given_known_factor(p: pp.Proof) -> None:
    """|E[X | G]| is at most E[|X| | G], whose product with |W| has the mean of |W·X|."""
    p.intro()
    size, limit = given(abs(x)), E(abs(w * x))
    use(p, given_monotone(Sigma, M, G, X, rv(abs(x))))
    use(p, given_monotone(Sigma, M, G, rv(-1 * x), rv(abs(x))))
    use(p, given_multiple(Sigma, M, G, X, -1))
    within_size = have(p, surely(abs(given(x)) <= size))
    with p.show(at_most(abs(w) * size, limit)) as finite:
        low, covers = weight_levels(finite, abs(w))
        with finite.show(pp.for_all(n, at_most(on(low(n, omega), abs(w) * size), limit))) as parts:
            parts.fix()
            weight = on(low(n, omega), abs(w))
            use(parts, bounded_between(M, rv(weight), 0, n))
            use(parts, pull_out(Sigma, M, G, rv(weight), rv(abs(x)), rv(size)))
            same = use(parts, equal_in_mean(M, G, rv(weight * abs(x)), rv(weight * size)))
            algebra(parts, everywhere(weight * abs(x) <= abs(w * x)))
            smaller = take_means(parts, weight * abs(x) <= abs(w * x))
            algebra(
                parts,
                everywhere(
                    pp.implies(
                        size >= 0, pp.between(0, on(low(n, omega), abs(w) * size), weight * size)
                    )
                ),
            )
            use(
                parts,
                bound_by_mean(*parts.goal.args[:2], rv(weight * size), E(weight * size), limit),
                same,
                smaller,
                within_size,
            )
        use(finite, bound_along_events(Sigma, M, low, rv(abs(w) * size), limit), covers)
    algebra(p, everywhere(pp.implies(abs(given(x)) <= size, abs(w * given(x)) <= abs(w) * size)))
    use(p, mean_within_bound(M, rv(abs(w) * size), limit), within_size)
    use(p, dominated_is_integrable(M, rv(w * given(x)), rv(abs(w) * size)), within_size)
    _by_relation(p, pull_out(Sigma, M, G, W, X, rv(given(x))))
    qed(p)


@pp.lemma(
    whenever(
        (Sigma, M, G, X, Y),
        LAW,
        SUBALGEBRA,
        given_is(x, y),
        squarable(x),
        squarable(y) & (E(y**2) <= E(x**2)),
    )
)
def mean_given_is_smaller(p: pp.Proof) -> None:
    """Where Y is bounded, the mean of Y² is that of X·Y."""
    p.intro()
    low, covers = weight_levels(p, abs(y))
    algebra(p, everywhere(y**2 >= 0))
    with p.show(pp.for_all(n, at_most(on(low(n, omega), y**2), E(x**2)))) as parts:
        parts.fix()
        weight = on(low(n, omega), y)
        use(parts, bounded_between(M, rv(weight), -n, n))
        use(parts, pull_out(Sigma, M, G, rv(weight), X, Y))
        same = use(parts, equal_in_mean(M, G, rv(weight * x), rv(weight * y)))
        algebra(parts, everywhere(2 * (weight * x) <= weight * y + x**2))
        square = take_means(parts, 2 * (weight * x) <= weight * y + x**2)
        algebra(parts, everywhere(pp.between(0, on(low(n, omega), y**2), weight * y)))
        use(
            parts,
            bound_by_mean(*parts.goal.args[:2], rv(weight * y), E(weight * y), E(x**2)),
            same,
            square,
        )
    use(p, bound_along_events(Sigma, M, low, rv(y**2), E(x**2)), covers)
    qed(p, use(p, mean_within_bound(M, rv(y**2), E(x**2))))


@pp.lemma(
    whenever(
        (Sigma, M, G, X),
        LAW,
        SUBALGEBRA,
        squarable(x),
        squarable(given(x)) & (E(given(x) ** 2) <= E(x**2)),
    )
)
def given_is_smaller(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_given_is_smaller(Sigma, M, G, X, rv(given(x))))


_term = Xs(i, omega)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        LAW,
        is_filtration(Sigma, F, first - 1, last),
        is_adapted(F, Xs, first, last),
        each(integrable(_term)),
        each(surely(given(_term, F(i - 1)) == 0)),
        are_differences(Sigma, M, F, Xs, first, last),
    )
)
def differences_by_terms(p: pp.Proof) -> None:
    *_, centred = p.intro()
    p.unfold(are_differences)
    with p.show(p.goal.args[-1]) as steps:
        steps.intro()
        use(steps, term_as_relation(Sigma, M, F(i - 1), Xs(i), rv(0)), use(steps, centred(i)))
    qed(p)


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X, Y, a, b),
        LAW,
        SUBALGEBRA,
        integrable(x),
        integrable(y),
        surely(w == a * x + b * y),
        surely(given(w) == a * given(x) + b * given(y)),
    )
)
def given_combination(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_given_scaled(M, G, X, rv(given(x)), a))
    use(p, mean_given_scaled(M, G, Y, rv(given(y)), b))
    both, whole = rv(a * given(x) + b * given(y)), rv(a * x + b * y)
    use(p, means_given_add(M, G, rv(a * x), rv(a * given(x)), rv(b * y), rv(b * given(y))))
    use(p, dominated_is_integrable(M, W, whole))
    use(p, equal_by_comparison(M, G, W, both, whole, both))
    use(p, relation_as_term(Sigma, M, G, W, both))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last, j),
        LAW,
        is_martingale(Sigma, M, F, Xs, first, last),
        first < j,
        j <= last,
        is_conditional_mean(M, F(j - 1), Xs(j), Xs(j - 1)),
    )
)
def martingale_step(p: pp.Proof) -> None:
    steps = p.intro()[1].unfolded(is_martingale).parts()[-1]
    p.qed(use(p, steps(j - 1)), only=True)


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X),
        LAW,
        SUBALGEBRA,
        integrable(x),
        measurable(w),
        integrable(w * x),
        mean_is(w * given(x), E(w * x)),
    )
)
def mean_with_known_factor(p: pp.Proof) -> None:
    p.intro()
    use(p, given_known_factor(Sigma, M, G, W, X))
    total = use(p, total_expectation(Sigma, M, G, rv(w * x)))
    have(p, mean_is(given(w * x), E(w * x)), total)
    use(p, same_mean(M, rv(w * given(x)), rv(given(w * x)), E(w * x), E(w * x)))


_step = Xs(i, omega)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        LAW,
        are_differences(Sigma, M, F, Xs, first, last),
        each(squarable(_step)),
        variance_of(M, rv(summed(_step))) == summed(variance_of(M, Xs(i))),
    )
)
def variances_of_differences(p: pp.Proof) -> None:
    p.intro()
    general = variance_of_uncorrelated(M, Xs, first, last)
    with p.show(general.statement.args[0].args[-1]) as pairs:
        pairs.fix("j")
        pairs.assume()
        pairs.fix("i")
        pairs.assume()
        past, later = F(j - 1), Xs(j, omega)
        use(pairs, pull_out(Sigma, M, past, Xs(i), Xs(j), rv(0)))
        product = use(pairs, equal_in_mean(M, past, rv(_step * later), rv(_step * 0)))
        centred = use(pairs, equal_in_mean(M, past, Xs(j), rv(0)))
        pairs.algebra(
            pairs.goal,
            product,
            centred,
            mean_as(pairs, _step * 0),
            mean_as(pairs, pp.lift(0, pp.REAL)),
        )
    use(p, general, pairs)
