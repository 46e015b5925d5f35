"""Sums between two limits, and the binomial theorem."""

from collections.abc import Callable

import pacproof as pp
from pacproof.checks.core.exact import combinatorics
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.prover.algebra import arithmetic
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_nonnegative,
    binomial_outside,
    pascal,
)
from pacproof.theorems.library.exponential import power_between_line_and_exp, power_of_exp
from pacproof.theorems.library.powers import (
    power,
    power_from_below,
    power_monotone,
    power_of_one,
    power_of_product,
    power_positive,
    power_step,
    powers_shrink,
)
from pacproof.theorems.library.real_powers import integer_power
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_at_least,
    total_monotone,
    total_scaled,
)

n, m = pp.nats("n m")
a, b, c, d, i, k = pp.variables("a b c d i k", pp.INT)
x, y = pp.variables("x y", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))

sum_between = pp.define(
    "sum_between",
    (a, b, f),
    sum_of(b - a + 1, i, f(a + i)),
    words="f(a) + … + f(b), which is 0 if b < a",
    notation="Σ[$v2 = $0 … $1] $(b2)",
    latex=r"\sum_{$v2 = $0}^{$1} $(b2)",
    run=combinatorics.series,
    spelled=r"\sum_{i=$0}^{$1} $2",
)


def each(condition: pp.Term, first: pp.Operand = a, last: pp.Operand = b) -> pp.Term:
    """The condition, which is about k, holds from first to last."""
    return pp.for_all(k, pp.implies(pp.between(first, k, last), condition))


@pp.rule.role
@pp.rule.about(sum_between(a, b, f), restates=True)
@pp.lemma(pp.for_all((a, b, f), pp.implies(b < a, sum_between(a, b, f) == 0)))
def empty_sum(p: pp.Proof) -> None:
    p.qed(sum_between, total)


@pp.rule.role
@pp.rule.about(sum_between(a, b, f), unrolls=True)
@pp.lemma(
    pp.for_all(
        (a, b, f), pp.implies(a <= b, sum_between(a, b, f) == sum_between(a, b - 1, f) + f(b))
    )
)
def last_term(p: pp.Proof) -> None:
    p.intro()
    p.qed(sum_between, pp.opening(sum_of(b - a + 1, i, f(a + i))))


@pp.rule.about(sum_between(a, b, f), sum_between(c, d, f), restates=True)
@pp.lemma(
    pp.for_all(
        (a, b, c, d, f), pp.implies(a == c, b == d, sum_between(a, b, f) == sum_between(c, d, f))
    )
)
def equal_limits(p: pp.Proof) -> None:
    p.intro()


@pp.rule.about(sum_between(a, b, f), sum_between(a, c, f), restates=True)
@pp.rule.about(sum_between(a, b, f), sum_between(d, b, f), values={"c": d - 1}, restates=True)
@pp.lemma(
    pp.for_all(
        (a, b, c, f),
        pp.implies(
            pp.between(a - 1, c, b),
            sum_between(a, b, f) == sum_between(a, c, f) + sum_between(c + 1, b, f),
        ),
    )
)
def sum_in_two_parts(p: pp.Proof) -> None:
    p.intro()
    parts = sum_between(a, c + n, f) == sum_between(a, c, f) + sum_between(c + 1, c + n, f)
    with p.show(pp.for_all(n, parts)) as longer:
        base, step = longer.induction()
        base.qed(empty_sum(c + 1, c, f))
        step.qed(last_term)
    p.qed(longer(b - c))


@pp.rule.about(sum_between(a, b, f), sum_between(a, b, g), restates=True)
@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(each(f(k) <= g(k)), sum_between(a, b, f) <= sum_between(a, b, g)),
    )
)
def termwise_at_most(p: pp.Proof) -> None:
    p.qed(total_monotone, empty_sum, sum_between)


@pp.rule.about(sum_between(a, b, f), restates=True)
@pp.lemma(pp.for_all((a, b, f), pp.implies(each(f(k) >= 0), sum_between(a, b, f) >= 0)))
def sum_nonnegative(p: pp.Proof) -> None:
    p.qed(total_at_least, empty_sum, sum_between)


@pp.lemma(
    pp.for_all(
        (a, b, c, f),
        pp.implies(
            each(f(k) >= 0, 0, c),
            pp.implies(a >= 0, b <= c, sum_between(a, b, f) <= sum_between(0, c, f)),
        ),
    )
)
def part_of_sum(p: pp.Proof) -> None:
    p.intro()
    p.qed(
        [sum_nonnegative(*limits, f) for limits in ((0, a - 1), (b + 1, c), (0, c))],
        [sum_in_two_parts(*limits, f) for limits in ((0, c, b), (0, b, a - 1))],
        empty_sum(a, b, f),
    )


@pp.lemma(
    pp.for_all(
        (a, b, f, x),
        pp.implies(
            each(f(k + 1) == x * f(k)),
            pp.implies(a <= b + 1, (1 - x) * sum_between(a, b, f) == f(a) - f(b + 1)),
        ),
    )
)
def geometric_sum(p: pp.Proof) -> None:
    def closed_form(last: pp.Term) -> pp.Term:
        return (1 - x) * sum_between(a, last, f) == f(a) - f(last + 1)

    _by_last_term(p, closed_form)


@pp.rule.about(sum_between(a, b, f), restates=True)
@pp.lemma(
    pp.for_all(
        (a, b, f),
        pp.implies(
            each(f(k) == f(a) + (k - a) * (f(a + 1) - f(a))),
            pp.implies(
                a <= b + 1,
                2 * sum_between(a, b, f) == (b - a + 1) * (2 * f(a) + (b - a) * (f(a + 1) - f(a))),
            ),
        ),
    )
)
def arithmetic_sum(p: pp.Proof) -> None:
    def closed_form(last: pp.Term) -> pp.Term:
        ends = 2 * f(a) + (last - a) * (f(a + 1) - f(a))
        return 2 * sum_between(a, last, f) == (last - a + 1) * ends

    _by_last_term(p, closed_form)


def _by_last_term(p: pp.Proof, closed_form: Callable[[pp.Term], pp.Term]) -> None:
    """Prove a closed form from what is assumed of each term, one term after another."""
    _, ordered = p.intro()
    with p.show(pp.for_all(n, pp.implies(a + n - 1 <= b, closed_form(a + n - 1)))) as shorter:
        base, step = shorter.induction()
        base.qed(arithmetic(base.goal, empty_sum(a, a + 0 - 1, f)))
        step.fix()
        step.qed(last_term)
    p.qed(arithmetic(p.goal, shorter(b - a + 1), ordered))


def _term(top: pp.Term, at: pp.Term) -> pp.Term:
    return binomial(top, at) * power(x, at) * power(y, top - at)


def _row(top: pp.Term, last: pp.Operand) -> pp.Term:
    return sum_between(0, last, pp.function_of(k, _term(top, k)))


@pp.lemma(pp.for_all((n, m, x, y), _term(n + 1, m) == x * _term(n, m - 1) + y * _term(n, m)))
def pascal_for_terms(p: pp.Proof) -> None:
    p.intro()
    left = p.have(
        (binomial(n, m - 1) == 0) | (power(x, m) == x * power(x, m - 1)),
        binomial_outside(n, m - 1),
        power_from_below(m, x),
    )
    right = p.have(
        (binomial(n, m) == 0) | (power(y, n + 1 - m) == y * power(y, n - m)),
        binomial_outside(n, m),
        power_from_below(n + 1 - m, y),
    )
    same = p.have(power(y, n - (m - 1)) == power(y, n + 1 - m), only=True)
    p.algebra(p.goal, left, right, same, p.use(pascal(n, m)))


@pp.lemma(
    pp.for_all((m, n, x, y), _row(n + 1, m - 1) == x * _row(n, m - 1 - 1) + y * _row(n, m - 1))
)
def pascal_for_rows(p: pp.Proof) -> None:
    def row_terms(top: pp.Term) -> pp.Term:
        return pp.function_of(k, _term(top, k))

    base, step = p.induction()
    base.qed(empty_sum)
    (shorter,) = step.intro()
    rows = (n + 1, m), (n, m - 1), (n, m)
    same = [
        step.have(_row(top, last) == _row(top, later), only=True)
        for (top, last), later in zip(rows, (m + 1 - 1, m + 1 - 1 - 1, m + 1 - 1), strict=True)
    ]
    empty = [empty_sum(0, last, row_terms(n)) for last in (m - 1, m - 1 - 1)]
    middle = step.algebra(
        _row(n, m - 1) == _row(n, m - 1 - 1) + _term(n, m - 1),
        last_term(0, m - 1, row_terms(n)),
        *empty,
        binomial_outside(n, m - 1),
        n >= 0,
    )
    outer = [step.use(last_term(0, m, row_terms(top))) for top in (n + 1, n)]
    known = step.use(shorter(n, x, y)), step.use(pascal_for_terms(n, m, x, y))
    step.algebra(step.goal, *same, middle, *outer, *known)


@pp.lemma(pp.for_all((n, x, y), _row(n, n) == power(x + y, n)))
def binomial_theorem(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(last_term, empty_sum, power, binomial)
    (smaller,) = step.intro()
    rows = step.have(
        _row(n + 1, n + 1) == x * _row(n, n) + y * _row(n, n + 1),
        step.use(pascal_for_rows(n + 2, n, x, y)),
        only=True,
    )
    longer = step.use(last_term(0, n + 1, pp.function_of(k, _term(n, k))))
    outside = step.use(binomial_outside(n, n + 1))
    step.algebra(step.goal, rows, longer, outside, smaller(x, y), step.use(power_step(n, x + y)))


@pp.lemma(
    pp.for_all(
        (n, a, b, f, x, y),
        pp.implies(
            each(f(k) == _term(n, k), 0, n),
            pp.implies(a == 0, b == n, sum_between(a, b, f) == power(x + y, n)),
        ),
    )
)
def binomial_sum(p: pp.Proof) -> None:
    p.intro()
    terms = pp.function_of(k, _term(n, k))
    p.use(termwise_at_most(0, n, f, terms))
    p.qed(binomial_theorem(n, x, y), termwise_at_most(0, n, terms, f))


@pp.lemma(
    pp.for_all(
        (n, a, b, f, x, y),
        pp.implies(
            each(pp.implies(pp.between(0, k, n), f(k) == _term(n, k))),
            pp.implies(a >= 0, b <= n, x >= 0, y >= 0, sum_between(a, b, f) <= power(x + y, n)),
        ),
    )
)
def partial_binomial_sum(p: pp.Proof) -> None:
    p.intro()
    terms = pp.function_of(k, _term(n, k))
    signs = p.have(each(terms(k) >= 0, 0, n), power_monotone, binomial_nonnegative)
    within = p.use(part_of_sum(a, b, n, terms), signs)
    p.qed(p.use(termwise_at_most(a, b, f, terms)), within, binomial_theorem(n, x, y))


@pp.lemma(
    pp.for_all(
        (a, b, f, x), sum_between(a, b, pp.function_of(k, x * f(k))) == x * sum_between(a, b, f)
    )
)
def sum_scaled(p: pp.Proof) -> None:
    p.intro()
    scaled = pp.function_of(k, x * f(k))
    opened = [pp.opening(sum_between(a, b, term)) for term in (f, scaled)]
    empty = [empty_sum(a, b, term) for term in (f, scaled)]
    p.qed(
        arithmetic(p.goal, total_scaled(b - a + 1, x, pp.function_of(i, f(a + i))), *opened, *empty)
    )


@pp.rule.about(sum_between(a, m, f), restates=True, inside=[binomial(n, k)])
@pp.lemma(
    pp.for_all(
        (n, m, a, f),
        pp.implies(
            each(f(k) == binomial(n, k), a, m),
            pp.implies(
                a >= 0, pp.between(1, m, n), sum_between(a, m, f) <= power(exp(1) * n / m, m)
            ),
        ),
    )
)
def sauer_bound(p: pp.Proof) -> None:
    """The first m + 1 binomial coefficients of a row add up to at most (e·n/m)^m."""
    p.intro()
    share, bound = m / n, exp(1) * n / m
    small = p.algebra((share > 0) & (share <= 1) & (n * share == m), pp.between(1, m, n))
    cancels = p.algebra(bound * share == exp(1), pp.between(1, m, n))
    weight = power(share, m)
    weighted = pp.function_of(k, weight * f(k))
    terms = pp.function_of(k, binomial(n, k) * power(share, k) * power(1, n - k))
    termwise = p.have(
        each(weighted(k) <= terms(k), a, m), powers_shrink, power_of_one, binomial_nonnegative
    )
    below_terms = p.use(termwise_at_most(a, m, weighted, terms), termwise)
    below_row = p.use(partial_binomial_sum(n, a, m, terms, share, 1))
    below_exp = p.use(power_between_line_and_exp(n, share + 1)).parts()[1]
    as_power = p.have(
        exp(n * (share + 1 - 1)) == power(bound * share, m),
        p.use(power_of_exp(m, 1)),
        p.algebra(n * (share + 1 - 1) == m * lift(1, pp.REAL), small),
        cancels,
        only=True,
    )
    parts = p.use(power_of_product(m, bound, share)), p.use(power_positive(m, share))
    chain = sum_scaled(a, m, f, weight), below_terms, below_row, below_exp, as_power
    p.qed(arithmetic(p.goal, *chain, *parts))


@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(
            a <= b,
            f(a) <= g(a),
            each(f(k + 1) <= g(k + 1) - g(k), a, b - 1),
            sum_between(a, b, f) <= g(b),
        ),
    )
)
def sum_grows_slower(p: pp.Proof) -> None:
    *_, gains = p.intro()
    reached = pp.implies(a + n <= b, sum_between(a, a + n, f) <= g(a + n))
    with p.show(pp.for_all(n, reached)) as onward:
        base, step = onward.induction()
        base.qed(last_term(a, a, f), empty_sum(a, a - 1, f))
        step.intro()
        step.qed(gains(a + n), last_term(a, a + n + 1, f))
    p.qed(onward(b - a))


pp.rule.role(sum_between)

for ratio in (x, 1 / x):
    for raised in (power(x, k), integer_power(x, k)):
        pp.rule.about(sum_between(a, b, f), values={"x": ratio}, restates=True, inside=[raised])(
            geometric_sum
        )
pp.rule.about(sum_between(a, b, f), values={"x": f(1)}, restates=True, inside=[exp(y)])(
    geometric_sum
)
# Each of these needs a proof about every term, so the likeliest come first.
for left, right, powers in (
    (x, y, [integer_power(x, i), integer_power(y, n - i)]),
    (x, y, [power(x, i), integer_power(y, n - i)]),
    (x, 1, [power(x, i)]),
    (1, 1, []),
):
    for row in (binomial_sum, partial_binomial_sum):
        pp.rule.about(
            sum_between(a, b, f),
            values={"x": left, "y": right},
            restates=True,
            inside=[binomial(n, i), *powers],
        )(row)


@pp.rule.about(binomial(n, m), power(x, m), restates=True)
@pp.lemma(
    pp.for_all((n, m), pp.implies(pp.between(1, m, n), binomial(n, m) <= power(exp(1) * n / m, m)))
)
def binomial_at_most(p: pp.Proof) -> None:
    p.intro()
    row = pp.function_of(k, lift(binomial(n, k), pp.REAL))
    p.qed(p.use(sauer_bound(n, m, m, row)), last_term(m, m, row), empty_sum(m, m - 1, row))


_LEMMAS = ("harmonic", "inequalities", "sums")
pp.rule.found_in(sum_between, __name__, *(f"{__package__}.families.lemmas.{m}" for m in _LEMMAS))
