"""kl(q ‖ r) is the supremum, over two tilts, of a gain that is affine in q and in r.

The tilts may depend on the sample: the mean of exp(n·gain) stays within 2√n.
"""

import pacproof as pp
from pacproof.theorems.classics.information.peaks import binomial_term, peak, sum_of_peaks
from pacproof.theorems.classics.information.rounding import (
    binomial_mean,
    rounding_covers_exponentials,
)
from pacproof.theorems.classics.moments.averages import (
    average_between,
    average_of_first,
    on_samples,
)
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.foundations.probability import P, f, i, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial_nonnegative
from pacproof.theorems.library.boundedness import bounded_exponential
from pacproof.theorems.library.divergence import kl, kl_is_finite, kl_term
from pacproof.theorems.library.exponential import (
    exp_monotone,
    exp_of_equal_sum,
    exp_positive,
    opposite_exponents,
    power_between_line_and_exp,
    power_of_exp,
)
from pacproof.theorems.library.hoeffding import larger_factors
from pacproof.theorems.library.means import bounded_between, mean_between
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_in_unit_interval,
    power_monotone,
    power_of_product,
)
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.samples import sample_mean_monotone
from pacproof.theorems.library.sums import total_monotone

n, k = pp.nats("n k")
b, c, q, r, u, v = pp.variables("b c q r u v", pp.REAL)
U, V = pp.variables("U V", pp.function_sort(s.sort, pp.REAL))


def half_gain(tilt: pp.Term, left: pp.Term, right: pp.Term) -> pp.Term:
    return left * tilt + right * (1 - exp(tilt))


gain = pp.define(
    "gain",
    (u, v, q, r),
    half_gain(u, q, r) + half_gain(v, 1 - q, 1 - r),
    words="a lower bound on kl(q ‖ r), which the best tilts u and v attain",
)


@pp.lemma(
    pp.for_all(
        (q, r, b),
        pp.implies(
            q >= 0,
            r >= 0,
            ((r == 0) & (q > 0)) | (b < kl_term(q, r) - q + r),
            pp.exists(u, b < half_gain(u, q, r)),
        ),
    )
)
def half_gain_reaches(p: pp.Proof) -> None:
    given = p.intro()
    ratio = pp.if_else(q > 0, q / r, (r - b) / (2 * r))
    p.witness(pp.if_else(r > 0, log(ratio), (b + 1) / q))
    tilt = pp.if_else(r > 0, log(ratio), (b + 1) / q)
    same = pp.implies(r > 0, exp(tilt) == exp(log(ratio))) & pp.implies(
        q > 0, log(ratio) == log(q / r)
    )
    p.algebra(p.goal, *given, same, exp_of_log(ratio))


@pp.lemma(
    pp.for_all(
        (q, r, b),
        pp.implies(
            pp.between(0, q, 1),
            pp.between(0, r, 1),
            ~(kl_is_finite(q, r) & (kl(q, r) <= b)),
            pp.exists((u, v), b < gain(u, v, q, r)),
        ),
    )
)
def gain_reaches_kl(p: pp.Proof) -> None:
    given = p.intro()
    heads, tails = kl_term(q, r) - q + r, kl_term(1 - q, 1 - r) - (1 - q) + (1 - r)
    share = pp.if_else(
        (r == 0) & (q > 0),
        b - tails + 1,
        pp.if_else(kl_is_finite(q, r), (b + heads - tails) / 2, heads - 1),
    )
    sides = half_gain_reaches(q, r, share), half_gain_reaches(1 - q, 1 - r, b - share)
    ready = [p.algebra(side.statement.args[0], *given, pp.opening(kl(q, r))) for side in sides]
    found = [p.obtain(name, side, ready)[1] for name, side in zip("uv", sides, strict=True)]
    p.witness(u, v)
    p.algebra(p.goal, *found, pp.opening(gain(u, v, q, r)))


@pp.lemma(pp.for_all((r, u, c), pp.implies(r >= 0, within(c, u), within(r * c, r * u))))
def scaled_within(p: pp.Proof) -> None:
    p.algebra(within(r * c, r * u), *p.intro())


def gain_limit(count: pp.Term, tilt: pp.Term) -> pp.Term:
    return count * (tilt + exp(tilt) + 1)


@pp.lemma(
    pp.for_all(
        (n, u, v, q, r, c),
        pp.implies(
            within(c, u),
            within(c, v),
            pp.between(0, q, 1),
            pp.between(0, r, 1),
            within(gain_limit(n, c), n * gain(u, v, q, r)),
        ),
    )
)
def gain_within(p: pp.Proof) -> None:
    p.intro()
    limit, parts = c + exp(c) + 1, []
    for tilt, left, right in ((u, q, r), (v, 1 - q, 1 - r)):
        parts.append(p.use(scaled_within(left, tilt, c)))
        parts.append(
            p.use(
                scaled_within(right, 1 - exp(tilt), exp(c) + 1),
                exp_positive(tilt),
                exp_monotone(tilt, c),
            )
        )
    small = p.algebra(within(limit, gain(u, v, q, r)), *parts, pp.opening(gain(u, v, q, r)))
    p.use(scaled_within(n, gain(u, v, q, r), limit), small)


@pp.lemma(
    pp.for_all(
        (n, k, q, r, u),
        pp.implies(
            n >= 1,
            n * q == k,
            r >= 0,
            pp.between(0, power(r, k) * exp(n * half_gain(u, q, r)), power(q, k) * exp(n * r - k)),
        ),
    )
)
def tilted_power(p: pp.Proof) -> None:
    given = p.intro()
    x, whole = r * exp(u), n * half_gain(u, q, r)
    ratio, spare = pp.if_else(k > 0, x / q, 0), k - n * x
    known = p.algebra(
        pp.all_of(
            ratio >= 0,
            q >= 0,
            whole == k * u + (n * r - n * x),
            k * (ratio - 1) + spare <= 0,
            (k == 0) | (q * ratio == x),
        ),
        *given,
        exp_positive(u),
        k >= 0,
    )
    same = p.have(
        power(x, k) == power(q * ratio, k),
        first_powers(x),
        first_powers(q * ratio),
        known,
        p.have(k >= 0),
        only=True,
    )
    rest = exp(n * r - n * x)
    left = p.algebra(
        power(r, k) * exp(whole) == power(q, k) * power(ratio, k) * rest,
        same,
        p.use(power_of_product(k, r, exp(u))),
        p.use(power_of_product(k, q, ratio)),
        p.use(power_of_exp(k, u)),
        p.use(exp_of_equal_sum(k * u, n * r - n * x, whole), known),
    )
    small = p.algebra(
        pp.between(0, power(ratio, k), exp(-spare)),
        p.use(power_between_line_and_exp(k, ratio)),
        p.use(power_monotone(k, ratio, ratio)),
        exp_monotone(k * (ratio - 1), -spare),
        k * (ratio - 1) + spare <= 0,
    )
    p.algebra(
        p.goal,
        left,
        small,
        exp_of_sum(-spare, n * r - n * x),
        exp_positive(n * r - n * x),
        p.use(power_monotone(k, q, q)),
    )


@pp.lemma(
    pp.for_all(
        (n, k, r, u, v),
        pp.implies(
            n >= 1,
            k <= n,
            pp.between(0, r, 1),
            (binomial_term(n, k, r) >= 0)
            & (peak(n, k) >= 0)
            & (binomial_term(n, k, r) * exp(n * gain(u, v, k / n, r)) <= peak(n, k)),
        ),
    )
)
def tilted_term_below_peak(p: pp.Proof) -> None:
    p.intro()
    share = k / n
    p.algebra(
        (n * share == k) & (n * (1 - share) == n - k) & pp.between(0, share, 1),
        n >= 1,
        k >= 0,
        k <= n,
    )
    heads, tails = (
        p.use(tilted_power(n, k, share, r, u)),
        p.use(tilted_power(n, n - k, 1 - share, 1 - r, v)),
    )
    first, second, whole = (
        n * half_gain(u, share, r),
        n * half_gain(v, 1 - share, 1 - r),
        n * gain(u, v, share, r),
    )
    split = p.use(
        exp_of_equal_sum(first, second, whole),
        p.algebra(whole == first + second, pp.opening(gain(u, v, share, r))),
    )
    cancel = p.algebra(
        exp(n * r - k) * exp(n * (1 - r) - (n - k)) == 1,
        opposite_exponents(n * r - k, n * (1 - r) - (n - k)),
    )
    (a, top), (other, other_top) = (each.statement.args[1].args for each in (heads, tails))
    product = p.use(larger_factors(a, other, top, other_top))
    ways = p.use(binomial_nonnegative(n, k))
    bare = p.algebra(
        power(r, k) * power(1 - r, n - k) * exp(whole) <= power(share, k) * power(1 - share, n - k),
        product,
        split,
        cancel,
    )
    signs = [
        p.use(power_in_unit_interval(*each))
        for bias in (r, share)
        for each in ((k, bias), (n - k, 1 - bias))
    ]
    p.algebra(p.goal, bare, ways, *signs)


_risk = mean(P, f)
_gained = pp.function_of(s, exp(n * gain(U(s), V(s), average_of_first(n, s, f), _risk)))


@pp.lemma(
    pp.for_all(
        (P, f, n, U, V, c),
        pp.implies(
            pp.for_all(z, pp.between(0, f(z), 1)),
            n >= 1,
            pp.for_all(s, within(c, U(s)) & within(c, V(s))),
            mean(iid(P, n), _gained) <= 2 * sqrt(n),
        ),
    )
)
def moment_of_gain(p: pp.Proof) -> None:
    """Maurer's lemma. After rounding, each number of heads adds at most the peak of its term."""
    _, _, limited = p.intro()
    p.use(mean_between(P, f, 0, 1))
    term, most = binomial_term(n, i, _risk), gain_limit(n, c)
    ceiling = pp.function_of(i, pp.if_else(term > 0, peak(n, i) / term, exp(most)))
    cover, found = p.obtain("cover", rounding_covers_exponentials(n, P, f, ceiling))
    _, averaged, covers = found.parts()
    share, u, v = average_of_first(n, s, f), U(s), V(s)
    exponent = pp.function_of(s, n * gain(u, v, share, _risk))
    with p.show(pp.for_all(s, within(most, exponent(s)))) as small:
        small.intro()
        small.use(gain_within(n, u, v, share, _risk, c), limited(s), average_between(n, s, f, 0, 1))
    with p.show(on_samples(n, _gained(s) <= cover(s))) as covered:
        covered.intro()
        start, slope = n * gain(u, v, 0, _risk), u - v
        opened = pp.opening(gain(u, v, 0, _risk))
        with covered.show(
            pp.for_all(i, pp.implies(pp.between(0, i, n), exp(start + slope * i) <= ceiling(i)))
        ) as each:
            each.intro()
            at = n * gain(u, v, i / n, _risk)
            each.algebra(
                (start + slope * i == at) & pp.between(0, i / n, 1),
                opened,
                pp.opening(at.args[1]),
                n >= 1,
                pp.between(0, i, n),
            )
            each.use(gain_within(n, u, v, i / n, _risk, c), limited(s))
            each.algebra(
                each.goal,
                each.use(tilted_term_below_peak(n, i, _risk, u, v)),
                exp(start + slope * i) == exp(at),
                each.have(exp(at) <= exp(most), exp_monotone(at, most)),
            )
        covered.algebra(
            start + slope * share.args[0] == exponent(s),
            opened,
            pp.opening(exponent(s).args[1]),
            n >= 1,
        )
        covered.use(covers(s, start, slope), each)
    weighted, peaks = binomial_mean(n, _risk, ceiling).args[1], pp.function_of(i, peak(n, i))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, n + 1), weighted(i) <= peaks(i)))) as termwise:
        termwise.intro()
        termwise.algebra(
            termwise.goal, *termwise.use(tilted_term_below_peak(n, i, _risk, 0, 0)).parts()[:2]
        )
    p.use(bounded_exponential(exponent), bounded_between(exponent, -most, most), small)
    p.algebra(
        p.goal,
        averaged,
        p.use(sample_mean_monotone(n, P, _gained, cover), covered),
        p.use(total_monotone(n + 1, weighted, peaks), termwise),
        p.use(sum_of_peaks(n)),
    )
