"""Products over a range: signs, comparison, and the mean of the factors."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_log, log
from pacproof.theorems.library.exponential import exp_of_equal_sum, exp_of_zero
from pacproof.theorems.library.families.lemmas.inequalities import products_compare
from pacproof.theorems.library.families.lemmas.ranges import a, along, b, k
from pacproof.theorems.library.families.lemmas.sums import summed, term_at_most_sum
from pacproof.theorems.library.powers import first_powers, power, power_from_below, special_powers
from pacproof.theorems.library.products import empty_product, last_factor, product_between
from pacproof.theorems.library.series import each, empty_sum, last_term, sum_nonnegative

x = pp.variable("x", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))


def _product(factor: pp.Term, last: pp.Operand = b) -> pp.Term:
    return product_between(a, last, factor)


def _by_factors(p: pp.Proof, factors: list[pp.Term], given: pp.Fact) -> None:
    """The goal, by one factor at a time. It mentions b only as the products' last index."""
    claim = pp.function_of(b, p.goal)

    def step(q: pp.Proof, before: pp.Fact) -> None:
        longer = [q.use(last_factor(a, k, each)) for each in factors]
        q.algebra(q.goal, before, *longer, q.use(given(k)))

    along(p, claim, lambda q, n: q.qed([empty_product(a, n, each) for each in factors]), step)


pp.rule.rewrite(empty_product)


@pp.rule.congruent
@pp.lemma(pp.for_all((a, b, f, g), pp.implies(each(f(k) == g(k)), _product(f) == _product(g))))
def product_congruent(p: pp.Proof) -> None:
    _by_factors(p, [f, g], *p.intro())


@pp.rule.about(_product(f), _product(g), delay=1)
@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(each(pp.between(0, f(k), g(k))), pp.between(0, _product(f), _product(g))),
    )
)
def product_monotone(p: pp.Proof) -> None:
    _by_factors(p, [f, g], *p.intro())


@pp.rule.shape
@pp.lemma(pp.for_all((a, b, f), pp.implies(each(f(k) >= 0), _product(f) >= 0)))
def product_nonnegative(p: pp.Proof) -> None:
    _by_factors(p, [f], *p.intro())


@pp.rule.shape
@pp.lemma(pp.for_all((a, b, f), pp.implies(each(f(k) > 0), _product(f) > 0)))
def product_positive(p: pp.Proof) -> None:
    _by_factors(p, [f], *p.intro())


@pp.rule.about(_product(f))
@pp.lemma(
    pp.for_all((a, b, f), pp.implies(each(pp.between(0, f(k), 1)), pp.between(0, _product(f), 1)))
)
def product_at_most_one(p: pp.Proof) -> None:
    _by_factors(p, [f], *p.intro())


@pp.rule.rewrite
@pp.lemma(pp.for_all((a, b, f), pp.implies(each(f(k) > 0), _product(f) == exp(summed(log(f(k)))))))
def product_as_sum(p: pp.Proof) -> None:
    (positive,) = p.intro()
    logarithm = pp.function_of(k, log(f(k)))

    def step(q: pp.Proof, before: pp.Fact) -> None:
        sums = summed(log(f(k)), a, k - 1), log(f(k)), summed(log(f(k)), a, k)
        split = q.use(exp_of_equal_sum(*sums), last_term(a, k, logarithm))
        inverse = q.use(exp_of_log(f(k)), positive(k))
        q.algebra(q.goal, before, split, inverse, q.use(last_factor(a, k, f)))

    along(
        p,
        lambda n: _product(f, n) == exp(summed(log(f(k)), a, n)),
        lambda q, n: q.qed(empty_product(a, n, f), empty_sum(a, n, logarithm), exp_of_zero),
        step,
    )


def _tangent_bound(last: pp.Term) -> pp.Term:
    count = last - a + 1
    return power(x, count) * exp(summed(f(k), a, last) / x - count)


@pp.lemma(
    pp.for_all(
        (a, b, f, x),
        pp.implies(
            each(f(k) >= 0), x > 0, a <= b + 1, pp.between(0, _product(f), _tangent_bound(b))
        ),
    )
)
def product_below_tangents(p: pp.Proof) -> None:
    signs, positive, _ = p.intro()

    def start(q: pp.Proof, last: pp.Term) -> None:
        q.intro()
        exponent = _tangent_bound(last).args[1].args[0]
        zero = q.algebra(exponent == 0, q.use(empty_sum(a, last, f)), positive, last + 1 == a)
        ones = q.have(exp(exponent) == 1, zero, exp_of_zero, only=True)
        first = q.have(power(x, last - a + 1) == 1, first_powers(x))
        q.algebra(q.goal, ones, first, q.use(empty_product(a, last, f)))

    def step(q: pp.Proof, before: pp.Fact) -> None:
        q.intro()
        old, new = (_tangent_bound(last).args[1].args[0] for last in (k - 1, k))
        own = f(k) / x - 1
        grown = q.algebra(new == old + own, q.use(last_term(a, k, f)), positive)
        split = q.use(exp_of_equal_sum(old, own, new), grown)
        factor = q.algebra(f(k) <= x * exp(own), exp_above_tangent(own), positive)
        law = products_compare(_product(f, k - 1), _tangent_bound(k - 1), f(k), x * exp(own))
        earlier, sign = q.use(before), q.use(signs(k))
        compared = q.algebra(law.statement.args[1], law, earlier, factor, sign)
        raised = q.use(power_from_below(k - a + 1, x))
        same = q.algebra(_tangent_bound(k) == _tangent_bound(k - 1) * (x * exp(own)), split, raised)
        longer = q.use(last_factor(a, k, f))
        above = q.algebra(_product(f, k) >= 0, longer, earlier.parts()[0], sign)
        q.algebra(q.goal, compared, same, longer, above)

    def claim(last: pp.Term) -> pp.Term:
        return pp.implies(a <= last + 1, pp.between(0, _product(f, last), _tangent_bound(last)))

    p.use(along(p, claim, start, step))


_count = b - a + 1
_mean = summed(f(k)) / _count


@pp.rule.about(_product(f), delay=1, closed=True)
@pp.lemma(
    pp.for_all((a, b, f), pp.implies(a <= b, each(f(k) >= 0), _product(f) <= power(_mean, _count)))
)
def arithmetic_and_geometric_means(p: pp.Proof) -> None:
    _, signs = p.intro()
    with p.show(pp.implies(_mean > 0, p.goal)) as positive:
        positive.intro()
        bound = positive.use(product_below_tangents(a, b, f, _mean))
        exponent = summed(f(k)) / _mean - _count
        zero = positive.algebra(exponent == 0, _mean > 0, a <= b)
        one = positive.have(exp(exponent) == 1, zero, exp_of_zero, only=True)
        positive.algebra(positive.goal, bound, one)
    last = p.use(p.use(term_at_most_sum(a, b, f))(b)), p.use(signs(b))
    known = p.use(sum_nonnegative(a, b, f)), p.use(last_factor(a, b, f))
    p.algebra(p.goal, positive, *last, *known, p.use(special_powers(_count, _mean)), a <= b)
