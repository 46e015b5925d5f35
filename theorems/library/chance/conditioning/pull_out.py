"""A factor that G determines comes out of a mean given G."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.relations import (
    at_most_by_comparison,
    at_most_in_mean,
    at_most_on_event,
    bounds_given_add,
    equal_from_both_sides,
    equal_is_at_most,
    given_at_most,
    given_is,
    mean_given_negated,
    on_each_event,
    within,
)
from pacproof.theorems.library.chance.expectation.integrable import (
    bounded_between,
    dominated_is_integrable,
)
from pacproof.theorems.library.chance.expectation.limits import (
    bound_along_events,
    bound_by_mean,
    mean_along_events,
    mean_below_bound,
)
from pacproof.theorems.library.chance.expectation.truncation import bound_of_smaller
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    LAW,
    MEAN,
    SUBALGEBRA,
    A,
    E,
    G,
    M,
    Sigma,
    W,
    X,
    Y,
    at_most,
    b,
    c,
    d,
    event,
    everywhere,
    i,
    integrable,
    k,
    measurable,
    n,
    omega,
    on,
    plus,
    rv,
    surely,
    w,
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
from pacproof.theorems.library.chance.tactics.steps import let

_NO_GAIN = integrable(x), whenever((A,), G(A), E(within(x)) <= 0)


@pp.lemma(
    whenever(
        (n, M, G, X, W),
        MEAN,
        ALGEBRA,
        *_NO_GAIN,
        measurable(w),
        everywhere(pp.between(0, w, n + 1)),
        E(w * x) <= E(abs(x)),
    )
)
def staircase(p: pp.Proof) -> None:
    """A weight is a sum of indicators of events of G, and a rest of at most 1."""
    base, step = p.induction()
    algebra(base, everywhere(w * x <= abs(x)), base.intro()[-1])
    take_means(base, w * x <= abs(x))
    fewer, *_, no_gain, _, _ = step.intro()
    lower = pp.if_else(w > 1, w - 1, w)
    use(step, bounded_between(M, rv(lower), 0, n + 1))
    use(step, fewer(M, G, X, rv(lower)))
    use(step, no_gain(event(w > 1)))
    algebra(step, everywhere(w * x == lower * x + on(w > 1, x)))
    qed(step, take_means(step, w * x == lower * x + on(w > 1, x)))


@pp.lemma(
    whenever(
        (M, G, X, W, b),
        MEAN,
        ALGEBRA,
        *_NO_GAIN,
        measurable(w),
        everywhere(pp.between(0, w, b)),
        E(w * x) <= 0,
    )
)
def bounded_weight(p: pp.Proof) -> None:
    """Otherwise a large multiple of the weight would break the staircase's bound."""
    *_, limits = p.intro()
    gain, size = E(w * x), E(abs(x))
    with p.show(pp.implies(gain > 0, pp.FALSE)) as absurd:
        absurd.intro()
        let(absurd, d, (abs(size) + 1) / gain)
        algebra(absurd, (d > 0) & (d * gain > size), d == (abs(size) + 1) / gain, gain > 0)
        let(absurd, k, pp.floor(abs(d * b)))
        algebra(absurd, everywhere(pp.between(0, d * w, k + 1)), limits, d > 0, d * b <= k + 1)
        use(absurd, staircase(k, M, G, X, rv(d * w)))
        algebra(absurd, everywhere(d * w * x == d * (w * x)))
        qed(absurd, take_means(absurd, d * w * x == d * (w * x)))
    qed(p, absurd)


def weight_levels(p: pp.Proof, weight: pp.Term = w) -> tuple[pp.Term, pp.Fact]:
    """The events on which the weight is between 0 and n, and that they cover where it is ≥ 0."""
    low = pp.function_of((i, omega), pp.between(0, weight, i))
    with p.show(everywhere(pp.implies(weight >= 0, pp.exists(n, low(n, omega))))) as covers:
        covers.intro()
        covers.witness(pp.floor(weight) + 1)
    return low, covers.fact


_WEIGHT = LAW, SUBALGEBRA, measurable(w), surely(w >= 0)


@pp.lemma(whenever((Sigma, M, G, X, W), *_WEIGHT, *_NO_GAIN, integrable(w * x), E(w * x) <= 0))
def any_weight(p: pp.Proof) -> None:
    p.intro()
    (low, covers), kept = weight_levels(p), on(w >= 0, w * x)
    with p.show(pp.for_all(n, E(on(low(n, omega), kept)) <= 0)) as parts:
        parts.fix()
        weight = on(low(n, omega), w)
        use(parts, bounded_between(M, rv(weight), 0, n))
        use(parts, bounded_weight(M, G, X, rv(weight), n))
        algebra(parts, everywhere(on(low(n, omega), kept) == weight * x))
        qed(parts, take_means(parts, on(low(n, omega), kept) == weight * x))
    use(p, mean_along_events(Sigma, M, low, rv(kept), 0), covers)
    qed(p, take_means(p, kept == w * x))


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X, Y),
        *_WEIGHT,
        given_at_most(x, y),
        integrable(w * x),
        integrable(w * y),
        given_at_most(w * x, w * y),
    )
)
def pull_out_at_most(p: pp.Proof) -> None:
    p.intro()
    with p.show(whenever((A,), G(A), E(within(x - y)) <= 0)) as no_gain:
        no_gain.intro()
        use(no_gain, at_most_on_event(M, G, X, Y, A))
        qed(no_gain, take_means(no_gain, within(x - y) == within(x) - within(y)))
    with on_each_event(p) as q:
        weighted, parts = within(w) * (x - y), within(w * x) - within(w * y)
        algebra(q, everywhere(weighted == parts))
        mean = mean_as(q, weighted, parts)
        qed(q, mean, use(q, any_weight(Sigma, M, G, rv(x - y), rv(within(w)))))


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X, Y, c),
        *_WEIGHT,
        given_at_most(x, y),
        surely(x >= 0),
        at_most(w * y, c),
        at_most(w * x, c),
    )
)
def pull_out_bound(p: pp.Proof) -> None:
    """The same, where the product is not yet known to be integrable."""
    p.intro()
    (low, covers), kept = weight_levels(p), on(w >= 0, w * x)
    with p.show(pp.for_all(n, at_most(on(low(n, omega), kept), c))) as parts:
        parts.fix()
        weight = on(low(n, omega), w)
        use(parts, bounded_between(M, rv(weight), 0, n))
        use(parts, pull_out_at_most(Sigma, M, G, rv(weight), X, Y))
        use(parts, at_most_in_mean(M, G, rv(weight * x), rv(weight * y)))
        algebra(parts, everywhere(weight * y <= plus(w * y)))
        use(parts, bound_of_smaller(M, rv(weight * y), rv(w * y), c))
        use(parts, mean_below_bound(M, rv(weight * y), E(weight * y), c))
        algebra(
            parts,
            everywhere(pp.implies(x >= 0, pp.between(0, on(low(n, omega), kept), weight * x))),
        )
        use(parts, bound_by_mean(M, rv(on(low(n, omega), kept)), rv(weight * x), E(weight * x), c))
    use(p, bound_along_events(Sigma, M, low, rv(kept), c), covers)
    use(p, bound_of_smaller(M, rv(w * x), rv(kept), c))


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X, Y),
        LAW,
        SUBALGEBRA,
        measurable(w),
        given_is(x, y),
        integrable(w * x),
        integrable(w * y),
        given_is(w * x, w * y),
    )
)
def pull_out(p: pp.Proof) -> None:
    """For a factor of either sign."""
    p.intro()
    use(p, mean_given_negated(M, G, X, Y))
    for sign in (1, -1):
        with p.show(given_at_most(*((w * x, w * y) if sign > 0 else (-(w * x), -(w * y))))) as side:
            terms: list[pp.Term] = []
            for weight, turned in ((plus(w), sign < 0), (plus(-w), sign > 0)):
                pair = (-x, -y) if turned else (x, y)
                for u, plain in zip(pair, (x, y), strict=True):
                    algebra(side, everywhere(abs(weight * u) <= abs(w * plain)))
                    use(side, dominated_is_integrable(M, rv(weight * u), rv(w * plain)))
                use(side, equal_is_at_most(M, G, *map(rv, pair)))
                terms += use(
                    side, pull_out_at_most(Sigma, M, G, rv(weight), *map(rv, pair))
                ).statement.args[2:]
            sums = use(side, bounds_given_add(M, G, *terms)).statement.args[2:]
            wanted = side.goal.args[2:]
            algebra(
                side,
                everywhere(wanted[0](omega) - wanted[1](omega) == sums[0](omega) - sums[1](omega)),
            )
            use(side, at_most_by_comparison(M, G, *wanted, *sums))
    use(p, equal_from_both_sides(M, G, rv(w * x), rv(w * y)))
