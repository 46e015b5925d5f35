"""Independent families: functions of their members, their pairs, and their history."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.relations import given_is
from pacproof.theorems.library.chance.definitions.independence import (
    independent,
    independent_algebras,
    independent_events,
    independent_in,
    independent_pair,
    pairwise_independent,
    pairwise_independent_in,
)
from pacproof.theorems.library.chance.definitions.space import BOREL, T, sigma_in, sigma_of
from pacproof.theorems.library.chance.definitions.time import history, history_in
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.linearity import mean_is_expectation, same_mean
from pacproof.theorems.library.chance.expectation.variance import Var, variance_of_uncorrelated
from pacproof.theorems.library.chance.independence.grouping import (
    independent_are_within,
    independent_of_past,
    smaller_are_independent,
    subrange_is_independent,
)
from pacproof.theorems.library.chance.independence.products import (
    independent_mean_given,
    means_multiply,
    pair_is_symmetric,
    pair_is_within,
    smaller_pair,
)
from pacproof.theorems.library.chance.martingales.filtrations import known_to_history
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    As,
    E,
    F,
    M,
    Pr,
    Sigma,
    Us,
    Xs,
    Y,
    Ys,
    c,
    each,
    event,
    first,
    i,
    integrable,
    j,
    k,
    last,
    mean_is,
    measurable,
    omega,
    on,
    rv,
    summed,
    whenever,
    y,
)
from pacproof.theorems.library.chance.tactics.means import have, qed, use
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import is_sigma_algebra
from pacproof.theorems.library.products import empty_product, last_factor, product_between

INDEPENDENT = independent(Sigma, M, Xs, first, last)
INDEPENDENT_IN = independent_in(Sigma, M, T, Us, first, last)
PAIRWISE = pairwise_independent(Sigma, M, Xs, first, last)
_own = pp.function_of(i, sigma_in(T, Us(i)))
_term, _other = Xs(i, omega), Xs(j, omega)
_pair = independent_pair(Sigma, M, sigma_of(Xs(i)), sigma_of(Xs(j)))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        independent_algebras(Sigma, M, F, first, last),
        is_sigma_algebra(Sigma),
        each(measurable(_term, F(i))),
        INDEPENDENT,
    )
)
def independent_by_algebras(p: pp.Proof) -> None:
    p.intro()
    use(p, independent_are_within(Sigma, M, F, first, last))
    p.unfold(independent, independent_in)
    random, algebras = p.split()
    qed(random)
    use(algebras, smaller_are_independent(Sigma, M, F, algebras.goal.args[2], first, last))


@pp.lemma(
    whenever(
        (Sigma, M, T, Us, Xs, first, last),
        INDEPENDENT_IN,
        is_sigma_algebra(Sigma),
        each(measurable(_term, _own(i))),
        INDEPENDENT,
    )
)
def functions_are_independent_in(p: pp.Proof) -> None:
    """Each X(i) is a measurable function of U(i)."""
    use(
        p,
        independent_by_algebras(Sigma, M, _own, Xs, first, last),
        p.intro()[0].unfolded(independent_in),
    )


@pp.lemma(
    whenever(
        (Sigma, M, Ys, Xs, first, last),
        independent(Sigma, M, Ys, first, last),
        is_sigma_algebra(Sigma),
        each(measurable(_term, sigma_of(Ys(i)))),
        INDEPENDENT,
    )
)
def functions_are_independent(p: pp.Proof) -> None:
    """Each X(i) is a measurable function of Y(i)."""
    independence, _, functions = p.intro()
    given = independence.unfolded(independent), functions.unfolded(sigma_of)
    use(p, functions_are_independent_in(Sigma, M, BOREL, Ys, Xs, first, last), *given)


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last, i, j),
        MEAN,
        INDEPENDENT,
        first <= i,
        j <= last,
        independent(Sigma, M, Xs, i, j),
    )
)
def part_is_independent(p: pp.Proof) -> None:
    p.unfold(independent, independent_in)
    p.intro()
    random, algebras = p.split()
    qed(random)
    use(algebras, subrange_is_independent(Sigma, M, algebras.goal.args[2], first, last, i, j))


@pp.lemma(
    whenever(
        (Sigma, M, T, Us, first, last, j),
        LAW,
        INDEPENDENT_IN,
        pp.between(first, j, last),
        independent_pair(Sigma, M, history_in(T, Us, first)(j - 1), sigma_in(T, Us(j))),
    )
)
def independent_of_history_in(p: pp.Proof) -> None:
    p.unfold(independent_in, history_in)
    p.intro()
    use(p, independent_of_past(Sigma, M, _own, first, last, j))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last, j),
        LAW,
        INDEPENDENT,
        pp.between(first, j, last),
        independent_pair(Sigma, M, history(Xs, first)(j - 1), sigma_of(Xs(j))),
    )
)
def independent_of_history(p: pp.Proof) -> None:
    p.unfold(independent, history, sigma_of)
    p.intro()
    use(p, independent_of_history_in(Sigma, M, BOREL, Xs, first, last, j))


@pp.lemma(whenever((Sigma, M, Xs, first, last), LAW, INDEPENDENT, PAIRWISE))
def independent_are_pairwise(p: pp.Proof) -> None:
    _, independence = p.intro()
    with p.show(whenever((i, j), first <= i, i < j, j <= last, _pair)) as ordered:
        ordered.intro()
        past = history(Xs, first)(j - 1)
        use(
            ordered,
            pair_is_within(
                *use(ordered, independent_of_history(Sigma, M, Xs, first, last, j)).statement.args
            ),
        )
        use(ordered, known_to_history(Xs, first, i, j - 1))
        use(
            ordered, smaller_pair(Sigma, M, past, sigma_of(Xs(j)), sigma_of(Xs(i)), sigma_of(Xs(j)))
        )
    p.unfold(pairwise_independent, pairwise_independent_in)
    random, pairs = p.split()
    random.qed(independence.unfolded(independent, independent_in).parts()[0])
    pairs.intro()
    turned = pair_is_symmetric(Sigma, M, sigma_of(Xs(j)), sigma_of(Xs(i)))
    have(pairs, MEAN)
    pairs.qed(*(fact.unfolded(sigma_of) for fact in (ordered(i, j), ordered(j, i), turned)))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last, i, j),
        PAIRWISE,
        pp.between(first, i, last),
        pp.between(first, j, last),
        i != j,
        _pair,
    )
)
def two_are_independent(p: pp.Proof) -> None:
    p.unfold(pairwise_independent, pairwise_independent_in, sigma_of)
    use(p, p.intro()[0].parts()[1](i, j))


@pp.lemma(
    whenever(
        (Sigma, M, Ys, Xs, first, last),
        pairwise_independent(Sigma, M, Ys, first, last),
        is_sigma_algebra(Sigma),
        each(measurable(_term, sigma_of(Ys(i)))),
        PAIRWISE,
    )
)
def functions_are_pairwise_independent(p: pp.Proof) -> None:
    given = p.intro()[0].unfolded(pairwise_independent, pairwise_independent_in)
    p.unfold(pairwise_independent, pairwise_independent_in)
    random, pairs = p.split()
    qed(random, given)
    pairs.intro()
    larger = use(pairs, two_are_independent(Sigma, M, Ys, first, last, i, j)).statement.args[2:]
    use(pairs, smaller_pair(Sigma, M, *larger, *pairs.goal.args[2:]))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last),
        LAW,
        PAIRWISE,
        each(squarable(_term)),
        Var(summed(_term)) == summed(Var(_term)),
    )
)
def variances_add(p: pp.Proof) -> None:
    p.intro()
    with p.show(
        each(each(E(_term * _other) == E(_term) * E(_other), high=j - 1), index=j)
    ) as products:
        products.intro()
        algebras = use(
            products, two_are_independent(Sigma, M, Xs, first, last, i, j)
        ).statement.args[2:]
        use(products, means_multiply(Sigma, M, *algebras, Xs(i), Xs(j), E(_term), E(_other)))
        use(products, mean_is_expectation(M, rv(_term * _other), E(_term) * E(_other)))
    use(p, variance_of_uncorrelated(M, Xs, first, last))


_terms, _means = pp.function_of(i, _term), pp.function_of(i, E(_term))


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last),
        LAW,
        INDEPENDENT,
        each(integrable(_term)),
        mean_is(product_between(first, last, _terms), product_between(first, last, _means)),
    )
)
def mean_of_long_product(p: pp.Proof) -> None:
    p.intro()

    def claim(high: pp.Term) -> pp.Term:
        return mean_is(product_between(first, high, _terms), product_between(first, high, _means))

    with over_members(p, claim) as (base, step):
        _, whole, mean = claim(k).args
        none = at_each_outcome(empty_product(first, k, _terms)), empty_product(first, k, _means)
        use(base, same_mean(M, whole, rv(1), 1, mean), *none)
        pair = use(step, independent_of_history(Sigma, M, Xs, first, last, k)).statement
        use(step, pair_is_within(*pair.args))
        with step.show(each(measurable(_term, pair.args[2]), high=k - 1)) as known:
            known.intro()
            use(known, known_to_history(Xs, first, i, k - 1))
        _, earlier, earlier_mean = claim(k - 1).args
        both = use(
            step, means_multiply(*pair.args, earlier, Xs(k), earlier_mean, _means(k))
        ).statement.args
        grown = at_each_outcome(last_factor(first, k, _terms)), last_factor(first, k, _means)
        use(step, same_mean(M, whole, both[1], both[2], mean), *grown)


_indicators = pp.function_of((i, omega), on(As(i, omega), 1))


@pp.lemma(
    whenever(
        (Sigma, M, As, first, last),
        independent_events(Sigma, M, As, first, last),
        MEAN,
        Pr(each(As(i, omega))) == product_between(first, last, pp.function_of(i, Pr(As(i, omega)))),
    )
)
def all_independent_events(p: pp.Proof) -> None:
    definitions = independent_events, independent, independent_in, independent_algebras
    rule = p.intro()[0].unfolded(*definitions).parts()[1].parts()[1](As)
    with p.show(rule.statement.args[0]) as members:
        members.intro()
        own = sigma_in(BOREL, _indicators(i))
        use(members, same_members(own, As(i), event(_indicators(i, omega) > 0)))
    use(p, rule)


@pp.lemma(
    whenever(
        (Sigma, M, Xs, first, last, j, Y, c),
        LAW,
        INDEPENDENT,
        pp.between(first, j, last),
        measurable(y, sigma_of(Xs(j))),
        mean_is(y, c),
        given_is(y, c, history(Xs, first)(j - 1)),
    )
)
def mean_given_history(p: pp.Proof) -> None:
    p.intro()
    pair = use(p, independent_of_history(Sigma, M, Xs, first, last, j))
    use(p, independent_mean_given(*pair.statement.args, Y, c))
