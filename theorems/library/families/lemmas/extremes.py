"""A maximum over a range bounds each entry, and is one of them."""

import pacproof as pp
from pacproof.theorems.library.families.extremes import larger, largest_up_to, max_between
from pacproof.theorems.library.families.lemmas.ranges import a, b, k
from pacproof.theorems.library.series import each, sum_between, sum_scaled, termwise_at_most

n = pp.nat("n")
i, j = pp.variables("i j", pp.INT)
x = pp.variable("x", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))

_largest = max_between(a, b, f)
_shifted = pp.function_of(i, f(a + i))


@pp.lemma(pp.for_all((n, f, j), pp.implies(pp.between(0, j, n), f(j) <= largest_up_to(n, f))))
def largest_bounds(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(largest_up_to)
    step.fix()
    before = step.assume()
    step.intro()
    step.qed(before(f, j), pp.opening(largest_up_to(n + 1, f)), larger)


@pp.lemma(pp.for_all((n, f), pp.exists(j, pp.between(0, j, n) & (f(j) == largest_up_to(n, f)))))
def largest_is_attained(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(0)
    base.qed(largest_up_to)
    step.fix()
    before = step.assume()
    step.intro()
    earlier, _ = step.obtain("earlier", before(f))
    step.witness(pp.if_else(f(earlier) <= f(n + 1), n + 1, earlier))
    step.qed(pp.opening(largest_up_to(n + 1, f)), larger)


@pp.rule.about(_largest)
@pp.lemma(pp.for_all((a, b, f), each(f(k) <= _largest)))
def max_bounds(p: pp.Proof) -> None:
    p.intro()
    p.qed(largest_bounds(b - a, _shifted, k - a), max_between)


@pp.rule.about(_largest)
@pp.lemma(
    pp.for_all(
        (a, b, f), pp.implies(a <= b, pp.exists(j, pp.between(a, j, b) & (_largest == f(j))))
    )
)
def max_is_attained(p: pp.Proof) -> None:
    p.intro()
    offset, _ = p.obtain("offset", largest_is_attained(b - a, _shifted))
    p.witness(a + offset)
    p.qed(max_between)


@pp.rule.backward
@pp.lemma(pp.for_all((a, b, f, x), pp.implies(a <= b, each(f(k) <= x), _largest <= x)))
def max_at_most(p: pp.Proof) -> None:
    _, bounded = p.intro()
    best, _ = p.obtain("best", max_is_attained(a, b, f))
    p.qed(bounded(best))


@pp.rule.congruent
@pp.lemma(
    pp.for_all(
        (a, b, f, g), pp.implies(each(f(k) == g(k)), a <= b, _largest == max_between(a, b, g))
    )
)
def max_congruent(p: pp.Proof) -> None:
    same, _ = p.intro()
    one, _ = p.obtain("one", max_is_attained(a, b, f))
    other, _ = p.obtain("other", max_is_attained(a, b, g))
    p.qed(same(one), same(other), max_bounds(a, b, f, other), max_bounds(a, b, g, one))


@pp.rule.shape
@pp.lemma(pp.for_all((a, b, f), pp.implies(a <= b, each(f(k) >= 0), _largest >= 0)))
def max_nonnegative(p: pp.Proof) -> None:
    *_, signs = p.intro()
    p.qed(signs(a), max_bounds(a, b, f, a))


def _sizes(family: pp.Term) -> pp.Term:
    return pp.function_of(k, abs(family(k)))


_sum_of_sizes, _largest_size = sum_between(a, b, _sizes(g)), max_between(a, b, _sizes(f))
_products = sum_between(a, b, pp.function_of(k, g(k) * f(k)))
_most = _sum_of_sizes * _largest_size


@pp.rule.about(_largest_size, _sum_of_sizes, delay=1, closed=True)
@pp.lemma(pp.for_all((a, b, f, g), pp.implies(a <= b, pp.between(-_most, _products, _most))))
def holder_for_extremes(p: pp.Proof) -> None:
    """Hölder's inequality for the exponents 1 and ∞."""
    p.intro()
    terms, known = _products.args[2], []
    for sign in (1, -1):
        low = pp.function_of(k, sign * terms(k))
        law = termwise_at_most(a, b, low, pp.function_of(k, _largest_size * abs(g(k))))
        with p.show(law.statement.args[0]) as within:
            at = within.fix()
            within.assume()
            within.algebra(within.goal, within.use(max_bounds(a, b, _sizes(f), at)))
        known += [p.use(law, within), sum_scaled(a, b, terms, sign)]
    p.algebra(p.goal, *known, sum_scaled(a, b, _sizes(g), _largest_size))
