"""Each binomial term at the bias that makes it largest: together they are at most 2√n."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.information.stirling import (
    log_below_a_fraction,
    stirling,
    stirling_excess,
)
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import i
from pacproof.theorems.library.binomials import binomial, binomial_edges, binomial_positive
from pacproof.theorems.library.exponential import (
    log_monotone,
    log_of_power,
    log_of_product,
    log_of_quotient,
)
from pacproof.theorems.library.factorials import (
    binomial_by_factorials,
    factorial,
    factorial_at_least,
)
from pacproof.theorems.library.powers import first_powers, power, power_of_one, power_positive
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_monotone,
    total_of_sum,
    total_scaled,
    total_split,
    total_step,
)

n, m, k = pp.nats("n m k")
values = pp.variable("values", pp.function_sort(pp.INT, pp.REAL))


def binomial_term(count: pp.Term, heads: pp.Term, bias: pp.Term) -> pp.Term:
    return binomial(count, heads) * power(bias, heads) * power(1 - bias, count - heads)


def peak(count: pp.Term, heads: pp.Term) -> pp.Term:
    """The binomial term at the bias that makes it largest."""
    return binomial_term(count, heads, heads / count)


@pp.lemma(log(Fraction(5, 2)) <= Fraction(11, 12))
def five_halves(p: pp.Proof) -> None:
    """By way of the fourth root of 5/2, which is below 503/400."""
    root = pp.lift(Fraction(503, 400), pp.REAL)
    square, fourth = root * root, root * root * (root * root)
    p.qed(
        log_below_a_fraction(root),
        log_of_product(root, root),
        log_of_product(square, square),
        log_monotone(Fraction(5, 2), fourth),
    )


@pp.lemma(
    pp.for_all(
        (n, k),
        pp.implies(
            1 <= k,
            k < n,
            (peak(n, k) > 0)
            & (
                log(peak(n, k))
                == stirling_excess(n)
                - stirling_excess(k)
                - stirling_excess(n - k)
                + (log(n) - log(k) - log(n - k)) / 2
            ),
        ),
    )
)
def log_of_peak(p: pp.Proof) -> None:
    p.intro()
    rest, ways, bias = n - k, binomial(n, k), k / n
    signs = p.algebra((bias > 0) & (1 - bias == rest / n) & (1 - bias > 0), 1 <= k, k < n)
    heads, tails = power(bias, k), power(1 - bias, rest)
    sizes = p.have(
        pp.all_of(
            *(each > 0 for each in (ways, heads, tails, factorial(k), factorial(rest), n, k, rest))
        ),
        binomial_positive(n, k),
        power_positive(k, bias),
        power_positive(rest, 1 - bias),
        factorial_at_least(k),
        factorial_at_least(rest),
    )
    reals = [pp.lift(each, pp.REAL) for each in (ways, factorial(k), factorial(rest))]
    products = ((ways, heads), (ways * heads, tails), reals[:2], (reals[0] * reals[1], reals[2]))
    whole = p.algebra(
        reals[0] * reals[1] * reals[2] == factorial(n), p.use(binomial_by_factorials(k, n))
    )
    same = p.have(
        (log(reals[0] * reals[1] * reals[2]) == log(factorial(n)))
        & (log(1 - bias) == log(rest / n)),
        whole,
        signs,
        only=True,
    )
    p.algebra(
        p.goal,
        sizes,
        signs,
        same,
        *(log_of_product(*each) for each in products),
        log_of_power(k, bias),
        log_of_power(rest, 1 - bias),
        log_of_quotient(k, n),
        log_of_quotient(rest, n),
    )


@pp.lemma(
    pp.for_all(
        (n, k),
        pp.implies(1 <= k, k < n, peak(n, k) <= Fraction(2, 5) * (1 / sqrt(k) + 1 / sqrt(n - k))),
    )
)
def inner_peak(p: pp.Proof) -> None:
    p.intro()
    rest, top, ratio = n - k, peak(n, k), Fraction(5, 2)
    sizes = p.have((k > 0) & (rest > 0) & (n > 0))
    logged = p.use(log_of_peak(n, k))
    scaled = ratio * top
    product = scaled * scaled * (pp.lift(k, pp.REAL) * rest)
    products = (
        (ratio, top),
        (scaled, scaled),
        (k, rest),
        (scaled * scaled, pp.lift(k, pp.REAL) * rest),
    )
    small = p.algebra(
        product <= n,
        logged,
        sizes,
        five_halves,
        p.use(stirling(n, k)),
        p.use(stirling(rest, rest)),
        *(log_of_product(*each) for each in products),
        log_monotone(product, n),
    )
    p.algebra(p.goal, small, sizes, p.use(sqrt_squared(k)), p.use(sqrt_squared(rest)))


@pp.lemma(pp.for_all(n, pp.implies(n >= 1, sum_of(n, i, 1 / sqrt(i + 1)) <= 2 * sqrt(n) - 1)))
def sum_of_inverse_roots(p: pp.Proof) -> None:
    _, step = p.induction()
    step.fix()
    fewer = step.assume()
    terms = pp.function_of(i, 1 / sqrt(i + 1))
    none = step.have((n >= 1) | ((n == 0) & (total(n, terms) == 0)), total)
    step.algebra(
        step.goal,
        fewer,
        none,
        step.use(total_step(n, terms)),
        step.use(sqrt_squared(n)),
        step.use(sqrt_squared(n + 1)),
    )


@pp.lemma(
    pp.for_all(
        (n, m, values),
        pp.implies(
            n <= m, sum_of(n, i, values(m - 1 - i)) == total(m, values) - total(m - n, values)
        ),
    )
)
def total_from_the_end(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(pp.opening(base.goal.args[0]))
    step.fix()
    fewer = step.assume()
    step.intro()
    step.qed(
        fewer(m, values), total_step(n, step.goal.args[0].args[1]), total_step(m - n - 1, values)
    )


@pp.lemma(pp.for_all(n, pp.implies(n >= 1, sum_of(n + 1, i, peak(n, i)) <= 2 * sqrt(n))))
def sum_of_peaks(p: pp.Proof) -> None:
    """The two ends are 1, and the rest is at most (8√(n − 1) − 4)/5."""
    p.intro()
    inner, peaks, roots = n - 1, pp.function_of(i, peak(n, i)), pp.function_of(i, 1 / sqrt(i + 1))
    mirrored, shifted = pp.function_of(i, roots(inner - 1 - i)), pp.function_of(i, peaks(1 + i))
    both = pp.function_of(i, roots(i) + mirrored(i))
    cover = pp.function_of(i, Fraction(2, 5) * both(i))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, inner), shifted(i) <= cover(i)))) as each:
        each.intro()
        each.algebra(each.goal, each.use(inner_peak(n, 1 + i)))
    zero = pp.lift(0, pp.INT)
    p.algebra((zero / n == 0) & (n / n == 1), n >= 1)
    units = p.have(
        pp.all_of(
            *(
                one == 1
                for end in (zero, n)
                for one in (binomial(n, end), power(end / n, end), power(1 - end / n, n - end))
            )
        ),
        binomial_edges(n),
        first_powers(0),
        power_of_one(n),
    )
    ends = p.algebra((peaks(0) == 1) & (peaks(n) == 1), units)
    parts = p.have(
        (total(n + 1, peaks) == peaks(0) + total(inner, shifted) + peaks(n))
        & (total(inner, mirrored) == total(inner, roots))
        & pp.implies(n == 1, total(inner, roots) == 0),
        total_step(n, peaks),
        total_split(inner, 1, peaks),
        total_step(0, peaks),
        total_from_the_end(inner, inner, roots),
        pp.opening(total(0, peaks)),
        pp.opening(total(0, roots)),
        p.have(n >= 1),
        only=True,
    )
    p.algebra(
        p.goal,
        ends,
        parts,
        p.use(total_monotone(inner, shifted, cover), each),
        p.use(total_scaled(inner, Fraction(2, 5), both)),
        p.use(total_of_sum(inner, roots, mirrored)),
        sum_of_inverse_roots(inner),
        p.use(sqrt_squared(n)),
        p.use(sqrt_squared(inner)),
        (n == 1) | (inner >= 1),
    )
