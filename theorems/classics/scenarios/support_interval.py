"""Why `support_bound` gives an interval: it exceeds β at k/N, and its reciprocal is convex."""

import pacproof as pp
from pacproof.theorems.classics.bounds import support_bound
from pacproof.theorems.classics.validation.support import one_more_to_choose_from
from pacproof.theorems.library.binomial_tail_bounds import waiting_step
from pacproof.theorems.library.binomial_tails import waiting_sum
from pacproof.theorems.library.binomials import binomial, binomial_positive
from pacproof.theorems.library.powers import (
    bernoulli_inequality,
    first_powers,
    power,
    power_monotone,
    power_of_product,
    power_positive,
    power_step,
)
from pacproof.theorems.library.sums import (
    sum_of,
    term_at_most_total,
    total,
    total_congruent,
    total_monotone,
    total_of_constant,
    total_of_sum,
    total_scaled,
    total_step,
)

k, m, n, N = pp.nats("k m n N")
i = pp.variable("i", pp.INT)
t, u, r, beta, epsilon = pp.variables("t u r beta epsilon", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))

fit = pp.define(
    "fit",
    (k, t, m),
    pp.if_else(k <= m, binomial(m, k) * power(t, m - k), 0),
    words="C(m, k)·t^(m − k), or 0 if m < k",
)

size_weight = pp.define(
    "size_weight",
    (N, i),
    pp.if_else(i < N, 1 / (2 * N), pp.if_else(i == N, 0, 1 / (6 * N))),
    domain=N >= 1,
    words="the share of β that the sample size i gets",
)
SIZES = 4 * N + 1


def mixed(values: pp.Term) -> pp.Term:
    return sum_of(SIZES, i, size_weight(N, i) * values(i))


def _fits(base: pp.Operand) -> pp.Term:
    return pp.function_of(i, fit(k, base, i))


def is_outside(k: pp.Operand, base: pp.Operand) -> pp.Term:
    return fit(k, base, N) <= beta * mixed(pp.function_of(i, fit(k, base, i)))


@pp.lemma(pp.for_all((N, i), pp.implies(N >= 1, size_weight(N, i) >= 0)))
def weights_are_nonnegative(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, pp.opening(size_weight(N, i)), N >= 1)


def _in_two_parts(size: pp.Term, before: pp.Term, after: pp.Term) -> pp.Term:
    early = pp.if_else(size <= N, total(size, f), total(N, f))
    return before * early + pp.if_else(size <= N, 0, after * (total(size, f) - total(N + 1, f)))


_weighted = pp.function_of(i, pp.if_else(i < N, t, pp.if_else(i == N, 0, u)) * f(i))


@pp.lemma(pp.for_all((m, N, f, t, u), total(m, _weighted) == _in_two_parts(m, t, u)))
def sum_with_two_weights(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(
        base.goal, base.have((total(0, f) == 0) & (total(0, _weighted) == 0), total), N >= 0
    )
    step.fix()
    fewer = step.assume()
    step.intro()
    step.algebra(
        step.goal,
        *map(step.use, (fewer(N, f, t, u), total_step(m, f), total_step(m, _weighted))),
        (m + 1 <= N) | (m == N) | (m > N),
        pp.implies(m == N, (total(m, f) == total(N, f)) & (total(m + 1, f) == total(N + 1, f))),
    )


@pp.lemma(
    pp.for_all(
        (N, f),
        pp.implies(
            N >= 1,
            mixed(f) == total(N, f) / (2 * N) + (total(SIZES, f) - total(N + 1, f)) / (6 * N),
        ),
    )
)
def mixture_in_two_parts(p: pp.Proof) -> None:
    p.intro()
    parts = p.use(sum_with_two_weights(SIZES, N, f, 1 / (2 * N), 1 / (6 * N)))
    plain = parts.statement.args[0].args[1]
    with p.show(pp.for_all(i, size_weight(N, i) * f(i) == plain(i))) as same:
        same.intro()
        same.algebra(same.goal, pp.opening(size_weight(N, i)))
    summed = p.use(total_congruent(SIZES, mixed(f).args[1], plain), same)
    early, late = total(N, f), total(SIZES, f) - total(N + 1, f)
    p.algebra((1 / (2 * N) * early == early / (2 * N)), N >= 1)
    p.algebra((1 / (6 * N) * late == late / (6 * N)), N >= 1)
    p.algebra(mixed(f) == 1 / (2 * N) * early + 1 / (6 * N) * late, parts, summed, SIZES > N)


@pp.lemma(
    pp.for_all(
        (N, f, u),
        pp.implies(N >= 1, pp.for_all(m, pp.implies(m < SIZES, f(m) <= u)), mixed(f) <= u),
    )
)
def mixture_at_most(p: pp.Proof) -> None:
    """The weights add up to 1."""
    _, small = p.intro()
    level = pp.function_of(i, u)
    mine, most = mixed(f).args[1], mixed(level).args[1]
    with p.show(pp.for_all(i, pp.implies(pp.below(i, SIZES), mine(i) <= most(i)))) as each:
        each.intro()
        each.algebra(each.goal, each.use(small(i)), each.use(weights_are_nonnegative(N, i)))
    p.algebra(
        p.goal,
        p.use(total_monotone(SIZES, mine, most), each),
        p.use(mixture_in_two_parts(N, level)),
        *(p.use(total_of_constant(size, u)) for size in (N, N + 1, SIZES)),
        N >= 1,
    )


@pp.lemma(pp.for_all((m, k, t), waiting_sum(k, m, t) == total(m, _fits(t))))
def waiting_sum_of_fits(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(waiting_sum, total)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.qed(fewer(k, t), waiting_step(m, k, t), total_step(m, _fits(t)), pp.opening(fit(k, t, m)))


@pp.lemma(
    pp.for_all(
        (k, t, m),
        pp.implies(
            t >= 0, (fit(k, t, m) >= 0) & pp.implies(k <= m, (t > 0) | (k == m), fit(k, t, m) > 0)
        ),
    )
)
def sign_of_fit(p: pp.Proof) -> None:
    given = p.intro()
    rise = power(t, m - k)
    signs = p.have(
        pp.implies(
            k <= m,
            pp.all_of(binomial(m, k) >= 1, rise >= 0, pp.implies((t > 0) | (k == m), rise > 0)),
        ),
        binomial_positive(m, k),
        power_monotone(m - k, 0, t),
        power_positive(m - k, t),
        first_powers(t),
    )
    p.algebra(p.goal, signs, pp.opening(fit(k, t, m)), *given)


_numerator, _denominator = pp.opening(support_bound(k, epsilon, N)).statement.args[1].args


@pp.lemma(
    pp.for_all(
        (k, epsilon, N),
        pp.implies(
            N >= 1,
            k <= N,
            epsilon < 1,
            (_denominator == mixed(_fits(1 - epsilon))) & (_denominator > 0),
        ),
    )
)
def denominator_is_a_mixture(p: pp.Proof) -> None:
    p.intro()
    base = 1 - epsilon
    terms = mixed(_fits(base)).args[1]
    with p.show(pp.for_all(i, pp.implies(i >= 0, terms(i) >= 0))) as each:
        each.intro()
        each.algebra(
            each.goal, each.use(sign_of_fit(k, base, i)), each.use(weights_are_nonnegative(N, i))
        )
    last = p.use(term_at_most_total(SIZES, terms, 4 * N), each)
    p.algebra(
        mixed(_fits(base)) > 0,
        last,
        p.have(fit(k, base, 4 * N) > 0, sign_of_fit(k, base, 4 * N)),
        pp.opening(size_weight(N, 4 * N)),
        N >= 1,
    )
    p.algebra(
        _denominator == mixed(_fits(base)),
        p.use(mixture_in_two_parts(N, _fits(base))),
        *(p.use(waiting_sum_of_fits(size, k, base)) for size in (N, N + 1, SIZES)),
    )


@pp.lemma(
    pp.for_all(
        (k, epsilon, N, beta),
        pp.implies(
            N >= 1,
            k <= N,
            epsilon < 1,
            support_bound(k, epsilon, N) <= beta,
            is_outside(k, 1 - epsilon),
        ),
    )
)
def bound_means_outside(p: pp.Proof) -> None:
    *_, bound = p.intro()
    base = 1 - epsilon
    mixture = p.use(denominator_is_a_mixture(k, epsilon, N))
    top = p.algebra(fit(k, base, N) == _numerator, pp.opening(fit(k, base, N)), k <= N)
    a, b, c, e = pp.variables("a b c e", pp.REAL)
    with p.show(
        pp.for_all((a, b, c, e), pp.implies(a / b <= beta, c == a, b == e, e > 0, c <= beta * e))
    ) as cleared:
        cleared.intro()
        cleared.algebra(cleared.goal, a / b <= beta, c == a, b == e, e > 0)
    p.use(
        cleared(_numerator, _denominator, fit(k, base, N), mixed(_fits(base))),
        bound.unfolded(support_bound),
        top,
        mixture,
    )


_AT_SHARE = N >= 1, t >= 0, N * t == N - k


@pp.lemma(
    pp.for_all(
        (m, k, N, t),
        pp.implies(
            *_AT_SHARE,
            pp.if_else(m < N, fit(k, t, m) <= fit(k, t, m + 1), fit(k, t, m + 1) <= fit(k, t, m)),
        ),
    )
)
def fits_rise_and_fall(p: pp.Proof) -> None:
    given = p.intro()
    now, later = fit(k, t, m), fit(k, t, m + 1)
    signs = [p.have(fit(k, t, size) >= 0, sign_of_fit(k, t, size)) for size in (m, m + 1)]
    within = p.algebra(k <= N, *given)
    with p.show(pp.implies(k <= m, p.goal)) as q:
        (large,) = q.intro()
        ratio = q.algebra(
            (m + 1 - k) * later == (m + 1) * t * now,
            large,
            pp.opening(now),
            pp.opening(later),
            q.use(one_more_to_choose_from(m, k)),
            q.use(power_step(m - k, t)),
        )
        rate = q.algebra(
            pp.if_else(m < N, (m + 1) * t >= m + 1 - k, (m + 1) * t <= m + 1 - k),
            *given,
            k >= 0,
            (m + 1 <= N) | (m >= N),
        )
        q.algebra(q.goal, ratio, rate, large, *signs)
    p.qed(q, within, p.have(pp.implies(m < k, now == 0), fit))


@pp.lemma(
    pp.for_all(
        (n, k, N, t),
        pp.implies(
            *_AT_SHARE,
            (fit(k, t, N + n) <= fit(k, t, N))
            & pp.implies(n <= N, fit(k, t, N - n) <= fit(k, t, N)),
        ),
    )
)
def fits_peak_at_the_sample_size(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed()
    step.fix()
    nearer = step.assume()
    step.intro()
    step.qed(
        nearer(k, N, t), fits_rise_and_fall(N + n, k, N, t), fits_rise_and_fall(N - n - 1, k, N, t)
    )


@pp.lemma(
    pp.for_all((n, m, r), pp.implies(r >= 0, power(r, m) >= power(r, n) * (1 + (m - n) * (r - 1))))
)
def power_above_tangent(p: pp.Proof) -> None:
    """Bernoulli's inequality for the exponent m − n, which may be negative."""
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, first_powers(r), base.use(bernoulli_inequality(m, r - 1)))
    step.fix()
    fewer = step.assume()
    step.intro()
    rise, lower = power(r, n), step.use(power_step(n, r))
    with step.show(pp.implies(m >= 1, step.goal)) as q:
        q.intro()
        q.algebra(q.goal, q.use(fewer(m - 1, r)), q.use(power_step(m - 1, r)), lower, r >= 0)
    loss = step.algebra(
        (n + 1) * rise * (r - 1) * (r - 1) >= 0, step.use(power_monotone(n, 0, r)), n >= 0
    )
    none = step.algebra(pp.implies(m == 0, step.goal), step.use(fewer(m, r)), loss, lower)
    step.algebra(step.goal, q, none, (m == 0) | (m >= 1))


@pp.lemma(
    pp.for_all(
        (k, N, t, r),
        pp.implies(
            N >= 1,
            k <= N,
            t >= 0,
            r >= 0,
            (fit(k, r * t, N) == power(r, N - k) * fit(k, t, N))
            & (
                mixed(_fits(r * t))
                >= power(r, N - k)
                * (mixed(_fits(t)) + (r - 1) * mixed(pp.function_of(i, (i - N) * fit(k, t, i))))
            ),
        ),
    )
)
def mixture_above_tangent(p: pp.Proof) -> None:
    p.intro()
    rise = power(r, N - k)

    def scales(q: pp.Proof, size: pp.Term) -> pp.Fact:
        return q.algebra(
            fit(k, r * t, size) == power(r, size - k) * fit(k, t, size),
            pp.opening(fit(k, r * t, size)),
            pp.opening(fit(k, t, size)),
            power_of_product(size - k, r, t),
        )

    scales(p, N)
    level, slope = mixed(_fits(t)).args[1], mixed(pp.function_of(i, (i - N) * fit(k, t, i))).args[1]
    moved = mixed(_fits(r * t)).args[1]
    tilted = pp.function_of(i, (r - 1) * slope(i))
    tangent = pp.function_of(i, level(i) + tilted(i))
    below = pp.function_of(i, rise * tangent(i))
    with p.show(pp.for_all(i, pp.implies(i >= 0, below(i) <= moved(i)))) as each:
        each.intro()
        factor = rise * (1 + (i - N) * (r - 1))
        term = each.algebra(
            factor * fit(k, t, i) <= fit(k, r * t, i),
            scales(each, i),
            each.algebra(
                pp.implies(k <= i, factor <= power(r, i - k)),
                power_above_tangent(N - k, i - k, r),
                r >= 0,
                k <= N,
            ),
            each.have(
                pp.if_else(k <= i, fit(k, t, i) >= 0, fit(k, t, i) == 0), sign_of_fit(k, t, i), fit
            ),
        )
        each.algebra(each.goal, term, each.use(weights_are_nonnegative(N, i)))
    p.algebra(
        p.goal.args[1],
        p.use(total_monotone(SIZES, below, moved), each),
        p.use(total_scaled(SIZES, rise, tangent)),
        p.use(total_of_sum(SIZES, level, tilted)),
        p.use(total_scaled(SIZES, r - 1, slope)),
    )


@pp.lemma(
    pp.for_all((k, N, beta, t, u), pp.implies(t == u, pp.iff(is_outside(k, t), is_outside(k, u))))
)
def same_side(p: pp.Proof) -> None:
    p.qed()


_share = k / N


@pp.lemma(
    pp.for_all(
        (k, N, beta, epsilon, u),
        pp.implies(
            N >= 1,
            k <= N,
            pp.between(0, beta, 1, "[)"),
            epsilon < 1,
            support_bound(k, epsilon, N) <= beta,
            u >= 0,
            ((_share < epsilon) & (epsilon < 1 - u)) | ((1 - u < epsilon) & (epsilon < _share)),
            is_outside(k, u),
        ),
    )
)
def beyond_an_end_is_outside(p: pp.Proof) -> None:
    """If ε is outside the interval, so is a risk 1 − u that is further from k/N."""
    *_, beyond = p.intro()
    end, centre = 1 - epsilon, 1 - _share
    outside = p.use(bound_means_outside(k, epsilon, N, beta))
    p.algebra(pp.all_of(centre >= 0, N * centre == N - k, (centre > 0) | (k == N)), N >= 1, k <= N)
    with p.show(pp.for_all(m, fit(k, centre, m) <= fit(k, centre, N))) as peak:
        peak.intro()
        peak.use(fits_peak_at_the_sample_size(abs(m - N), k, N, centre))
    within = p.algebra(
        ~is_outside(k, centre),
        p.use(mixture_at_most(N, _fits(centre), fit(k, centre, N)), peak),
        p.have(fit(k, centre, N) > 0, sign_of_fit(k, centre, N)),
        pp.between(0, beta, 1, "[)"),
    )
    near, far = centre / end, u / end
    p.algebra(
        pp.all_of(near >= 0, far >= 0, near * end == centre, far * end == u),
        centre >= 0,
        u >= 0,
        epsilon < 1,
    )
    apart = p.algebra((near - 1) * (far - 1) < 0, beyond, epsilon < 1)
    level, slope = mixed(_fits(end)), mixed(pp.function_of(i, (i - N) * fit(k, end, i)))

    def gap(ratio: pp.Term, point: pp.Term) -> tuple[pp.Fact, pp.Proof]:
        tangent = p.use(mixture_above_tangent(k, N, end, ratio))
        with p.show(pp.implies(beta * (ratio - 1) * slope >= 0, is_outside(k, ratio * end))) as q:
            (rises,) = q.intro()
            scaled, above = tangent.parts()
            line = level + (ratio - 1) * slope
            low = q.algebra(fit(k, end, N) <= beta * line, outside, rises)
            q.algebra(q.goal, scaled, above, low, q.use(power_monotone(N - k, 0, ratio)), beta >= 0)
        return p.use(same_side(k, N, beta, ratio * end, point)), q

    p.algebra(p.goal, *gap(near, centre), *gap(far, u), within, apart)
