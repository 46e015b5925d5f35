"""The mean of a positive part, as the least bound on the means of its truncations.

This holds of any mean, and asks for no measurability.
"""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.calculus.suprema import least_bound_exists
from pacproof.theorems.library.chance.definitions.means import has_positive_mean, mean_at_most
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    M,
    W,
    X,
    Y,
    a,
    at_most,
    b,
    c,
    cap,
    d,
    event,
    everywhere,
    omega,
    plus,
    rv,
    surely,
    w,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.almost_sure import algebra, qed, use
from pacproof.theorems.library.laws.means import (
    keeps_affine,
    keeps_combinations,
    keeps_order,
    keeps_range,
    mean_of_two_values,
    same_values,
)

K, L = pp.variables("K L", pp.REAL)


def capped(value: pp.Operand, limit: pp.Operand = L) -> pp.Term:
    return rv(cap(value, limit))


def upper_mean_is(value: pp.Operand, mean: pp.Operand) -> pp.Term:
    return has_positive_mean(M, rv(value), mean)


@pp.lemma(whenever((M, X, L), MEAN, bounded(capped(x)) & (M(capped(x)) >= 0)))
def truncation_is_bounded(p: pp.Proof) -> None:
    p.intro()
    use(p, keeps_range(M, capped(x), 0, abs(L)))
    qed(p)


def _sum_of_truncations(p: pp.Proof, one: pp.Term, other: pp.Term) -> pp.Term:
    """Gives that the sum of two truncations is bounded, and has the sum of their means."""
    both = rv(one(omega) + other(omega))
    use(p, keeps_combinations(M, both, 1, one, other))
    return both


@pp.lemma(whenever((M, X, c), MEAN, at_most(x, c), c >= 0))
def bound_is_nonnegative(p: pp.Proof) -> None:
    _, bound = p.intro()
    qed(p, bound.unfolded(mean_at_most)(0), use(p, truncation_is_bounded(M, X, 0)))


@pp.lemma(whenever((M, X, c, d), at_most(x, c), c <= d, at_most(x, d)))
def larger_bound(p: pp.Proof) -> None:
    bound, _ = p.intro()
    p.unfold(mean_at_most)
    qed(p, bound.unfolded(mean_at_most))


@pp.lemma(whenever((M, X, c), at_most(x, c), pp.exists(a, upper_mean_is(x, a))))
def upper_mean_exists(p: pp.Proof) -> None:
    (bound,) = p.intro()
    means = pp.set_of(b, pp.exists(L, b == M(capped(x))))
    least = least_bound_exists(means, M(capped(x, 0)), c)
    with p.show(least.statement.args[0]) as is_bounded:
        member, above = is_bounded.split()
        member.witness(0)
        above.qed(bound.unfolded(mean_at_most), only=True)
    above_all, below_bounds = p.obtain("a", least, is_bounded)[1].parts()
    p.witness(a)
    p.unfold(has_positive_mean, mean_at_most)
    p.fix("d")
    forth, back = p.split()
    forth.qed(forth.assume(), below_bounds(d), only=True)
    enough = back.assume()
    back.fix()
    back.qed(above_all(M(capped(x))), enough, only=True)


@pp.lemma(whenever((M, X, a), upper_mean_is(x, a), at_most(x, a)))
def upper_mean_is_bound(p: pp.Proof) -> None:
    p.qed(p.intro()[0].unfolded(has_positive_mean)(a))


@pp.lemma(whenever((M, X, a, c), upper_mean_is(x, a), at_most(x, c), a <= c))
def upper_mean_is_least(p: pp.Proof) -> None:
    p.qed(p.intro()[0].unfolded(has_positive_mean)(c))


@pp.lemma(
    whenever((M, X, a), at_most(x, a), whenever((c,), at_most(x, c), a <= c), upper_mean_is(x, a))
)
def least_bound_is_upper_mean(p: pp.Proof) -> None:
    _, least = p.intro()
    p.unfold(has_positive_mean)
    p.fix()
    p.qed(least(c), larger_bound(M, X, a, c))


@pp.lemma(
    whenever(
        (M, W, X, Y, a, b),
        MEAN,
        at_most(x, a),
        at_most(y, b),
        everywhere(w <= plus(x) + plus(y)),
        at_most(w, a + b),
    )
)
def bounds_add(p: pp.Proof) -> None:
    _, *bounds, _ = p.intro()
    p.unfold(mean_at_most)
    p.fix()
    for each in (W, X, Y):
        use(p, truncation_is_bounded(M, each, L))
    use(p, keeps_order(M, capped(w), _sum_of_truncations(p, capped(x), capped(y))))
    qed(p, *(bound.unfolded(mean_at_most)(L) for bound in bounds))


@pp.lemma(
    whenever(
        (M, W, X, Y, a, b, c),
        MEAN,
        upper_mean_is(x, a),
        upper_mean_is(y, b),
        at_most(w, c),
        everywhere(plus(x) + plus(y) <= w),
        a + b <= c,
    )
)
def upper_means_fit(p: pp.Proof) -> None:
    *_, bound, _ = p.intro()
    with p.show(at_most(y, c - a)) as second:
        second.unfold(mean_at_most)
        second.fix("K")
        rest = c - M(capped(y, K))
        with second.show(at_most(x, rest)) as first:
            first.unfold(mean_at_most)
            first.fix()
            wide = abs(K) + abs(L)
            for each, limit in ((W, wide), (X, L), (Y, K)):
                use(first, truncation_is_bounded(M, each, limit))
            both = _sum_of_truncations(first, capped(x), capped(y, K))
            use(first, keeps_order(M, both, capped(w, wide)))
            qed(first, bound.unfolded(mean_at_most)(wide))
        qed(second, use(second, upper_mean_is_least(M, X, a, rest)))
    qed(p, use(p, upper_mean_is_least(M, Y, b, c - a)))


@pp.lemma(
    whenever(
        (M, W, X, Y, a, b),
        MEAN,
        upper_mean_is(x, a),
        upper_mean_is(y, b),
        everywhere(w == plus(x) + plus(y)),
        upper_mean_is(w, a + b),
    )
)
def upper_means_add(p: pp.Proof) -> None:
    p.intro()
    use(p, upper_mean_is_bound(M, X, a))
    use(p, upper_mean_is_bound(M, Y, b))
    use(p, bounds_add(M, W, X, Y, a, b))
    with p.show(whenever((c,), at_most(w, c), a + b <= c)) as least:
        least.intro()
        use(least, upper_means_fit(M, W, X, Y, a, b, c))
    use(p, least_bound_is_upper_mean(M, W, a + b))


@pp.lemma(whenever((M, X), MEAN, surely(x <= 0), at_most(x, 0)))
def null_has_no_mean(p: pp.Proof) -> None:
    _, null = p.intro()
    p.unfold(mean_at_most)
    p.fix()
    limit = rv(pp.if_else(~(x <= 0), abs(L), 0))
    use(p, truncation_is_bounded(M, X, L))
    use(p, keeps_range(M, limit, 0, abs(L)))
    below = use(p, keeps_order(M, capped(x), limit))
    values = use(p, mean_of_two_values(M, limit, event(~(x <= 0)), abs(L), 0))
    p.algebra(p.goal, below, values, null.unfolded(almost_surely))


@pp.lemma(whenever((M, X, Y, c), MEAN, at_most(y, c), surely(x <= plus(y)), at_most(x, c)))
def bound_of_smaller(p: pp.Proof) -> None:
    p.intro()
    use(p, null_has_no_mean(M, rv(x - plus(y))))
    use(p, bounds_add(M, X, Y, rv(x - plus(y)), c, 0))
    use(p, larger_bound(M, X, c + 0, c))


@pp.lemma(
    whenever(
        (M, X, Y, a), MEAN, upper_mean_is(y, a), surely(plus(x) == plus(y)), upper_mean_is(x, a)
    )
)
def same_upper_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, upper_mean_is_bound(M, Y, a))
    use(p, bound_of_smaller(M, X, Y, a))
    with p.show(whenever((c,), at_most(x, c), a <= c)) as least:
        least.intro()
        use(least, bound_of_smaller(M, Y, X, c))
        use(least, upper_mean_is_least(M, Y, a, c))
    use(p, least_bound_is_upper_mean(M, X, a))


@pp.lemma(
    whenever((M, X, Y, c, d), MEAN, at_most(y, c), d > 0, everywhere(x == d * y), at_most(x, d * c))
)
def bound_scaled(p: pp.Proof) -> None:
    _, bound, _, scaled = p.intro()
    p.unfold(mean_at_most)
    p.fix()
    use(p, truncation_is_bounded(M, Y, L / d))
    same = algebra(p, everywhere(cap(x, L) == d * cap(y, L / d) + 0), scaled, d > 0)
    means = use(p, keeps_affine(M, capped(x), d, capped(y, L / d), 0), same).parts()[1]
    p.algebra(p.goal, means, bound.unfolded(mean_at_most)(L / d), d > 0)


@pp.lemma(
    whenever(
        (M, X, Y, a, d),
        MEAN,
        upper_mean_is(y, a),
        d > 0,
        everywhere(x == d * y),
        upper_mean_is(x, d * a),
    )
)
def upper_mean_scaled(p: pp.Proof) -> None:
    *_, scaled = p.intro()
    use(p, upper_mean_is_bound(M, Y, a))
    use(p, bound_scaled(M, X, Y, a, d))
    with p.show(whenever((c,), at_most(x, c), d * a <= c)) as least:
        least.intro()
        algebra(least, 1 / d > 0, d > 0)
        algebra(least, everywhere(y == 1 / d * x), scaled, d > 0)
        use(least, bound_scaled(M, Y, X, c, 1 / d))
        least.algebra(least.goal, use(least, upper_mean_is_least(M, Y, a, 1 / d * c)), d > 0)
    use(p, least_bound_is_upper_mean(M, X, d * a))


@pp.lemma(whenever((M, X, b), MEAN, everywhere(pp.between(0, x, b)), upper_mean_is(x, M(X))))
def upper_mean_of_bounded(p: pp.Proof) -> None:
    p.intro()
    use(p, keeps_range(M, X, 0, b))
    with p.show(at_most(x, M(X))) as bound:
        bound.unfold(mean_at_most)
        bound.fix()
        use(bound, truncation_is_bounded(M, X, L))
        use(bound, keeps_order(M, capped(x), X))
    with p.show(whenever((c,), at_most(x, c), M(X) <= c)) as least:
        (other,) = least.intro()
        qed(least, use(least, same_values(M, X, capped(x, b))), other.unfolded(mean_at_most)(b))
    use(p, least_bound_is_upper_mean(M, X, M(X)))
