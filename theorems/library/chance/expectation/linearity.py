"""The mean is linear and monotone, and extends M. None of this needs measurability."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.chance.definitions.means import expectation, has_mean, is_integrable
from pacproof.theorems.library.chance.expectation.truncation import (
    bound_is_nonnegative,
    bound_of_smaller,
    bounds_add,
    larger_bound,
    null_has_no_mean,
    same_upper_mean,
    upper_mean_exists,
    upper_mean_is,
    upper_mean_is_bound,
    upper_mean_is_least,
    upper_mean_of_bounded,
    upper_mean_scaled,
    upper_means_add,
)
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    A,
    E,
    M,
    Pr,
    W,
    X,
    Xs,
    Y,
    a,
    at_most,
    b,
    c,
    d,
    each,
    everywhere,
    first,
    i,
    integrable,
    k,
    last,
    mean_is,
    omega,
    on,
    plus,
    rv,
    summed,
    surely,
    w,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.almost_sure import algebra, qed, use
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.laws.means import keeps_affine, keeps_range, mean_of_two_values
from pacproof.theorems.library.series import empty_sum, last_term

means = pp.variable("m", pp.function_sort(pp.INT, pp.REAL))


def parts_of(p: pp.Proof, fact: pp.Fact, name: str) -> tuple[pp.Term, pp.Term]:
    """Names the means of the positive and the negative part of a variable that has a mean."""
    above, rest = p.obtain(f"{name}_above", fact.unfolded(has_mean))
    below, _ = p.obtain(f"{name}_below", rest)
    return above, below


def _with_parts(p: pp.Proof, above: pp.Operand, below: pp.Operand, *by: pp.Fact) -> None:
    p.unfold(has_mean)
    p.witness(above, below)
    qed(p, *by)


@pp.lemma(whenever((M, X, Y, c, d), MEAN, mean_is(y, c), surely(x == y), c == d, mean_is(x, d)))
def same_mean(p: pp.Proof) -> None:
    above, below = parts_of(p, p.intro()[1], "y")
    use(p, same_upper_mean(M, X, Y, above))
    use(p, same_upper_mean(M, rv(-x), rv(-y), below))
    _with_parts(p, above, below)


@pp.lemma(whenever((M, X, Y, a, b), MEAN, mean_is(x, a), mean_is(y, b), surely(x <= y), a <= b))
def means_in_order(p: pp.Proof) -> None:
    _, smaller, larger, _ = p.intro()
    (x_above, x_below), (y_above, y_below) = parts_of(p, smaller, "x"), parts_of(p, larger, "y")
    for low, high, mean, bound in ((X, Y, x_above, y_above), (rv(-y), rv(-x), y_below, x_below)):
        use(p, upper_mean_is_bound(M, high, bound))
        use(p, bound_of_smaller(M, low, high, bound))
        use(p, upper_mean_is_least(M, low, mean, bound))
    qed(p)


@pp.lemma(whenever((M, X, Y, a, b), MEAN, mean_is(x, a), mean_is(y, b), surely(x == y), a == b))
def means_agree(p: pp.Proof) -> None:
    p.intro()
    qed(p, use(p, means_in_order(M, X, Y, a, b)), use(p, means_in_order(M, Y, X, b, a)))


@pp.lemma(whenever((M, X, c), MEAN, mean_is(x, c), integrable(x) & (E(x) == c)))
def mean_is_expectation(p: pp.Proof) -> None:
    _, mean = p.intro()
    above, below = parts_of(p, mean, "x")
    finite, value = p.split()
    use(finite, upper_mean_is_bound(M, X, above))
    use(finite, upper_mean_is_bound(M, rv(-x), below))
    finite.unfold(is_integrable)
    finite.witness(above + below)
    use(finite, bounds_add(M, rv(abs(x)), X, rv(-x), above, below))
    value.unfold(expectation)
    chosen = use(value, pp.choice(has_mean(M, X))(c)).statement.args[2]
    use(value, means_agree(M, X, X, chosen, c))


@pp.lemma(whenever((M, X), MEAN, integrable(x), mean_is(x, E(x))))
def expectation_is_mean(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(is_integrable))
    for name, part in (("a", X), ("b", rv(-x))):
        use(p, bound_of_smaller(M, part, rv(abs(x)), c))
        p.obtain(name, upper_mean_exists(M, part, c))
    with p.show(mean_is(x, a - b)) as found:
        _with_parts(found, a, b)
    p.unfold(expectation)
    use(p, pp.choice(has_mean(M, X))(a - b))


@pp.lemma(
    whenever(
        (M, W, X, Y, a, b),
        MEAN,
        upper_mean_is(x, a),
        upper_mean_is(y, b),
        everywhere(w == plus(x) - plus(y)),
        mean_is(w, a - b),
    )
)
def difference_of_parts(p: pp.Proof) -> None:
    """W⁺ + Y⁺ = W⁻ + X⁺, and upper means add."""
    p.intro()
    for name, part, larger, bound in (("c", W, X, a), ("d", rv(-w), Y, b)):
        use(p, upper_mean_is_bound(M, larger, bound))
        use(p, bound_of_smaller(M, part, larger, bound))
        p.obtain(name, upper_mean_exists(M, part, bound))
    whole = rv(plus(w) + plus(y))
    use(p, upper_means_add(M, whole, W, Y, c, b))
    use(p, upper_means_add(M, whole, rv(-w), X, d, a))
    for one, other in ((c + b, d + a), (d + a, c + b)):
        use(p, upper_mean_is_bound(M, whole, other))
        use(p, upper_mean_is_least(M, whole, one, other))
    _with_parts(p, c, d)


@pp.lemma(whenever((M, X, Y, a, b), MEAN, mean_is(x, a), mean_is(y, b), mean_is(x + y, a + b)))
def mean_of_sum(p: pp.Proof) -> None:
    _, one, other = p.intro()
    (x_above, x_below), (y_above, y_below) = parts_of(p, one, "x"), parts_of(p, other, "y")
    gains, losses = rv(plus(x) + plus(y)), rv(plus(-x) + plus(-y))
    use(p, upper_means_add(M, gains, X, Y, x_above, y_above))
    use(p, upper_means_add(M, losses, rv(-x), rv(-y), x_below, y_below))
    totals = x_above + y_above, x_below + y_below
    use(p, difference_of_parts(M, rv(x + y), gains, losses, *totals))
    use(p, same_mean(M, rv(x + y), rv(x + y), totals[0] - totals[1], a + b))


@pp.lemma(whenever((M, X, a), MEAN, mean_is(x, a), mean_is(-x, -a)))
def mean_of_negative(p: pp.Proof) -> None:
    above, below = parts_of(p, p.intro()[1], "x")
    use(p, same_upper_mean(M, rv(--x), X, above))  # noqa: B002
    _with_parts(p, below, above)


@pp.lemma(whenever((M, X, Y, a, b), MEAN, mean_is(x, a), mean_is(y, b), mean_is(x - y, a - b)))
def mean_of_difference(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_of_negative(M, Y, b))
    use(p, mean_of_sum(M, X, rv(-y), a, -b))
    use(p, same_mean(M, rv(x - y), rv(x + -y), a + -b, a - b))


@pp.lemma(whenever((M, X), MEAN, bounded(X), mean_is(x, M(X))))
def mean_of_bounded(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(bounded))
    raised, level = rv(x + abs(c)), rv(abs(c))
    use(p, upper_mean_of_bounded(M, raised, 2 * abs(c)))
    use(p, upper_mean_of_bounded(M, level, abs(c)))
    use(p, difference_of_parts(M, X, raised, level, M(raised), M(level)))
    use(p, keeps_affine(M, raised, 1, X, abs(c)))
    use(p, keeps_range(M, level, abs(c), abs(c)))
    use(p, same_mean(M, X, X, M(raised) - M(level), M(X)))


@pp.lemma(whenever((M, c), MEAN, mean_is(c, c)))
def mean_of_constant(p: pp.Proof) -> None:
    p.intro()
    constant = rv(c)
    use(p, keeps_range(M, constant, c, c))
    use(p, mean_of_bounded(M, constant))
    use(p, same_mean(M, constant, constant, M(constant), c))


@pp.lemma(whenever((M, A, c), MEAN, mean_is(on(A(omega), c), c * Pr(A(omega)))))
def mean_on_event(p: pp.Proof) -> None:
    p.intro()
    step = rv(on(A(omega), c))
    use(p, keeps_range(M, step, -abs(c), abs(c)))
    use(p, mean_of_bounded(M, step))
    algebra(p, M(step) == c * Pr(A(omega)), use(p, mean_of_two_values(M, step, A, c, 0)))
    use(p, same_mean(M, step, step, M(step), c * Pr(A(omega))))


@pp.lemma(whenever((M, A), MEAN, mean_is(on(A(omega), 1), Pr(A(omega)))))
def mean_of_indicator(p: pp.Proof) -> None:
    p.intro()
    step, mean = use(p, mean_on_event(M, A, 1)).statement.args[1:]
    use(p, same_mean(M, step, step, mean, Pr(A(omega))))


@pp.lemma(whenever((M, X, a, c), MEAN, mean_is(x, a), mean_is(c * x, c * a)))
def mean_scaled(p: pp.Proof) -> None:
    """The factor is the difference of two positive ones."""
    above, below = parts_of(p, p.intro()[1], "x")
    with p.show(whenever((d,), d > 0, mean_is(d * x, d * a))) as positive:
        positive.intro()
        use(positive, upper_mean_scaled(M, rv(d * x), X, above, d))
        algebra(positive, everywhere(-(d * x) == d * -x))
        use(positive, upper_mean_scaled(M, rv(-(d * x)), rv(-x), below, d))
        algebra(positive, d * a == d * above - d * below, a == above - below)
        _with_parts(positive, d * above, d * below)
    p.obtain("b", p.have(pp.exists(b, (b > 0) & (b + c > 0)), only=True))
    use(p, positive(b + c))
    use(p, positive(b))
    use(p, mean_of_difference(M, rv((b + c) * x), rv(b * x), (b + c) * a, b * a))
    algebra(p, everywhere(c * x == (b + c) * x - b * x))
    algebra(p, (b + c) * a - b * a == c * a)
    use(p, same_mean(M, rv(c * x), rv((b + c) * x - b * x), (b + c) * a - b * a, c * a))


@pp.lemma(whenever((M, X, a, c), MEAN, mean_is(x, a), mean_is(x * c, a * c)))
def mean_times_constant(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_scaled(M, X, a, c))
    use(p, same_mean(M, rv(x * c), rv(c * x), c * a, a * c))


@pp.lemma(whenever((M, X, a, c), MEAN, mean_is(x, a), c != 0, mean_is(x / c, a / c)))
def mean_of_quotient(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_scaled(M, X, a, 1 / c))
    algebra(p, everywhere(x / c == 1 / c * x), c != 0)
    algebra(p, 1 / c * a == a / c, c != 0)
    use(p, same_mean(M, rv(x / c), rv(1 / c * x), 1 / c * a, a / c))


@pp.lemma(
    whenever(
        (M, Xs, means, first, last),
        MEAN,
        each(mean_is(Xs(i, omega), means(i))),
        mean_is(summed(Xs(i, omega)), summed(means(i))),
    )
)
def mean_of_total(p: pp.Proof) -> None:
    _, members = p.intro()
    terms = pp.function_of(i, Xs(i, omega))
    total, mean = summed(terms(i), k), summed(means(i), k)
    with over_members(p, lambda k: mean_is(summed(terms(i), k), summed(means(i), k))) as (
        base,
        step,
    ):
        use(base, mean_of_constant(M, 0))
        none = empty_sum(first, k, means)
        use(
            base,
            same_mean(M, rv(total), rv(0), 0, mean),
            none,
            at_each_outcome(empty_sum(first, k, terms)),
        )
        use(step, members(k))
        earlier = rv(summed(terms(i), k - 1)), Xs(k), summed(means(i), k - 1), means(k)
        both = use(step, mean_of_sum(M, *earlier)).statement.args
        grown = last_term(first, k, means), at_each_outcome(last_term(first, k, terms))
        use(step, same_mean(M, rv(total), both[1], both[2], mean), *grown)


@pp.lemma(whenever((M, X, c), MEAN, at_most(x, c), surely(x >= 0), integrable(x) & (E(x) <= c)))
def mean_within_bound(p: pp.Proof) -> None:
    p.intro()
    with p.show(integrable(x)) as finite:
        finite.unfold(is_integrable)
        finite.witness(c)
        use(finite, bound_of_smaller(M, rv(abs(x)), X, c))
    above, below = parts_of(p, use(p, expectation_is_mean(M, X)), "x")
    use(p, upper_mean_is_least(M, X, above, c))
    use(p, upper_mean_is_bound(M, rv(-x), below))
    use(p, bound_is_nonnegative(M, rv(-x), below))
    qed(p)


@pp.lemma(whenever((M, X, a, c), MEAN, mean_is(x, a), surely(x >= 0), a <= c, at_most(x, c)))
def mean_is_bound(p: pp.Proof) -> None:
    above, below = parts_of(p, p.intro()[1], "x")
    use(p, null_has_no_mean(M, rv(-x)))
    use(p, upper_mean_is_least(M, rv(-x), below, 0))
    use(p, upper_mean_is_bound(M, X, above))
    use(p, larger_bound(M, X, above, c))
