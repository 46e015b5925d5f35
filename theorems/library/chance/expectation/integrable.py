"""Which variables are almost surely bounded, integrable or square-integrable, under any mean."""

import pacproof as pp
from pacproof.checks.claims.units import Lemma
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.means import (
    is_essentially_bounded,
    is_integrable,
    is_square_integrable,
)
from pacproof.theorems.library.chance.expectation import linearity
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    mean_is_expectation,
)
from pacproof.theorems.library.chance.expectation.truncation import bound_of_smaller
from pacproof.theorems.library.chance.ranges import maximum_is_attained, term_within_sum
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    A,
    E,
    M,
    W,
    X,
    Xs,
    Y,
    a,
    b,
    c,
    each,
    everywhere,
    first,
    i,
    integrable,
    j,
    k,
    last,
    mean_is,
    omega,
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
from pacproof.theorems.library.exponential import exp_monotone, exp_positive
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.series import empty_sum, last_term

_cases, _terms = pp.if_else(A(omega), x, y), pp.function_of(i, Xs(i, omega))


def limited(value: pp.Operand) -> pp.Term:
    return is_essentially_bounded(M, rv(value))


def squarable(value: pp.Operand) -> pp.Term:
    return is_square_integrable(M, rv(value))


@pp.lemma(whenever((M, X, a, b), MEAN, surely(pp.between(a, x, b)), limited(x)))
def bounded_between(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_essentially_bounded)
    p.witness(abs(a) + abs(b))
    qed(p)


def _within(p: pp.Proof, limit: pp.Term, *by: pp.Fact) -> None:
    """The hypotheses bound X by a and Y by b, and so the variable of the goal by the limit."""
    _, *given = p.intro()
    for name, fact in zip("ab", given, strict=False):
        p.obtain(name, fact.unfolded(is_essentially_bounded))
    value = p.goal.args[1](omega)
    sizes = (abs(x) <= a, abs(y) <= b)[: len(given)]
    algebra(p, everywhere(pp.implies(*sizes, abs(value) <= limit)), *by)
    p.unfold(is_essentially_bounded)
    p.witness(limit)
    qed(p)


@pp.lemma(whenever((M, c), MEAN, limited(c)))
def constant_is_bounded(p: pp.Proof) -> None:
    p.intro()
    use(p, bounded_between(M, rv(c), c, c))


@pp.lemma(whenever((M, X), MEAN, limited(x), limited(-x)))
def negative_is_bounded(p: pp.Proof) -> None:
    _within(p, a)


@pp.lemma(whenever((M, X, Y), MEAN, limited(x), limited(y), limited(x + y)))
def sum_is_bounded(p: pp.Proof) -> None:
    _within(p, a + b)


@pp.lemma(whenever((M, X, Y), MEAN, limited(x), limited(y), limited(x - y)))
def difference_is_bounded(p: pp.Proof) -> None:
    _within(p, a + b)


@pp.lemma(whenever((M, X, Y), MEAN, limited(x), limited(y), limited(x * y)))
def product_is_bounded(p: pp.Proof) -> None:
    _within(p, a * b)


@pp.lemma(whenever((M, A, X, Y), MEAN, limited(x), limited(y), limited(_cases)))
def cases_are_bounded(p: pp.Proof) -> None:
    _within(p, a + b)


@pp.lemma(whenever((M, X), MEAN, limited(x), limited(exp(x))))
def exp_is_bounded(p: pp.Proof) -> None:
    _within(p, exp(a), exp_monotone(x, a), exp_positive(x))


@pp.lemma(whenever((M, X, Y), MEAN, limited(y), surely(abs(x) <= abs(y)), limited(x)))
def smaller_is_bounded(p: pp.Proof) -> None:
    p.obtain("a", p.intro()[1].unfolded(is_essentially_bounded))
    use(p, bounded_between(M, X, -a, a))


@pp.lemma(whenever((M, X, Y), MEAN, integrable(y), surely(abs(x) <= abs(y)), integrable(x)))
def dominated_is_integrable(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(is_integrable))
    p.unfold(is_integrable)
    p.witness(c)
    use(p, bound_of_smaller(M, rv(abs(x)), rv(abs(y)), c))


def _by_mean(p: pp.Proof, lemma: pp.Fact, *operands: pp.Term) -> None:
    """Gives that a variable is integrable, from a lemma about its mean."""
    for operand in operands:
        use(p, expectation_is_mean(M, operand))
    use(p, mean_is_expectation(*use(p, lemma).statement.args))


@pp.lemma(whenever((M, X), MEAN, limited(x), integrable(x)))
def bounded_is_integrable(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(is_essentially_bounded))
    _by_mean(p, linearity.mean_of_constant(M, c))
    use(p, dominated_is_integrable(M, X, rv(c)))


@pp.lemma(whenever((M, X), MEAN, integrable(x), integrable(-x)))
def negative_is_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, dominated_is_integrable(M, rv(-x), X))


@pp.lemma(whenever((M, X, Y), MEAN, integrable(x), integrable(y), integrable(x + y)))
def sum_is_integrable(p: pp.Proof) -> None:
    p.intro()
    _by_mean(p, linearity.mean_of_sum(M, X, Y, E(x), E(y)), X, Y)


@pp.lemma(whenever((M, X, Y), MEAN, integrable(x), integrable(y), integrable(x - y)))
def difference_is_integrable(p: pp.Proof) -> None:
    p.intro()
    _by_mean(p, linearity.mean_of_difference(M, X, Y, E(x), E(y)), X, Y)


@pp.lemma(
    whenever(
        (M, W, X, Y),
        MEAN,
        integrable(x),
        integrable(y),
        surely(abs(w) <= abs(x) + abs(y)),
        integrable(w),
    )
)
def dominated_by_two(p: pp.Proof) -> None:
    p.intro()
    for each_one in (X, Y):
        use(p, dominated_is_integrable(M, rv(abs(each_one(omega))), each_one))
    use(p, sum_is_integrable(M, rv(abs(x)), rv(abs(y))))
    use(p, dominated_is_integrable(M, W, rv(abs(x) + abs(y))))


@pp.lemma(whenever((M, A, X, Y), MEAN, integrable(x), integrable(y), integrable(_cases)))
def cases_are_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, dominated_by_two(M, rv(_cases), X, Y))


@pp.lemma(
    whenever((M, X, Y), MEAN, limited(x), integrable(y), integrable(x * y) & integrable(y * x))
)
def multiple_is_integrable(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(is_essentially_bounded))
    _by_mean(p, linearity.mean_scaled(M, Y, E(y), c), Y)
    algebra(p, everywhere(pp.implies(abs(x) <= c, abs(x * y) <= abs(c * y))))
    use(p, dominated_is_integrable(M, rv(x * y), rv(c * y)))
    use(p, dominated_is_integrable(M, rv(y * x), rv(x * y)))
    qed(p)


@pp.lemma(whenever((M, X, c), MEAN, integrable(x), c != 0, integrable(x / c)))
def quotient_is_integrable(p: pp.Proof) -> None:
    p.intro()
    _by_mean(p, linearity.mean_of_quotient(M, X, E(x), c), X)


@pp.lemma(
    whenever((M, Xs, first, last), MEAN, each(integrable(_terms(i))), integrable(summed(_terms(i))))
)
def total_is_integrable(p: pp.Proof) -> None:
    _, members = p.intro()
    with p.show(each(mean_is(_terms(i), E(_terms(i))))) as means:
        means.intro()
        use(means, expectation_is_mean(M, Xs(i)), use(means, members(i)))
    _by_mean(p, linearity.mean_of_total(M, Xs, pp.function_of(i, E(_terms(i))), first, last))


@pp.lemma(
    whenever(
        (M, Xs, first, last),
        MEAN,
        each(integrable(_terms(i))),
        first <= last,
        integrable(max_between(first, last, _terms)),
    )
)
def maximum_is_integrable(p: pp.Proof) -> None:
    _, members, _ = p.intro()
    sizes, top = pp.function_of(i, abs(_terms(i))), max_between(first, last, _terms)
    with p.show(each(integrable(sizes(i)))) as each_size:
        each_size.intro()
        use(each_size, dominated_is_integrable(M, rv(sizes(i)), Xs(i)), use(each_size, members(i)))
    use(p, total_is_integrable(M, pp.function_of((i, omega), sizes(i)), first, last))
    with p.show(everywhere(abs(top) <= summed(sizes(i)))) as below:
        below.fix()
        below.obtain("j", use(below, maximum_is_attained(first, last, _terms)).parts()[1])
        qed(below, use(below, term_within_sum(first, last, sizes, j)))
    use(p, dominated_is_integrable(M, rv(top), rv(summed(sizes(i)))))


def _by_squares(p: pp.Proof, value: pp.Term, factor: int) -> None:
    """The value is at most the factor times X² + Y², in size."""
    use(p, sum_is_integrable(M, rv(x**2), rv(y**2)))
    use(p, constant_is_bounded(M, factor))
    use(p, multiple_is_integrable(M, rv(factor), rv(x**2 + y**2)))
    algebra(p, everywhere(abs(value) <= abs(factor * (x**2 + y**2))))
    use(p, dominated_is_integrable(M, rv(value), rv(factor * (x**2 + y**2))))


_SQUARES = MEAN, squarable(x), squarable(y)


@pp.lemma(whenever((M, X, Y), *_SQUARES, integrable(x * y)))
def product_is_integrable(p: pp.Proof) -> None:
    p.unfold(is_square_integrable)
    p.intro()
    _by_squares(p, x * y, 1)


@pp.lemma(whenever((M, X), MEAN, limited(x), squarable(x)))
def bounded_is_square_integrable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_square_integrable)
    use(p, product_is_bounded(M, X, X))
    use(p, bounded_is_integrable(M, rv(x * x)))
    use(p, dominated_is_integrable(M, rv(x**2), rv(x * x)))


@pp.lemma(whenever((M, X), MEAN, squarable(x), integrable(x)))
def square_integrable_is_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, constant_is_bounded(M, 1))
    use(p, bounded_is_square_integrable(M, rv(1)))
    use(p, product_is_integrable(M, X, rv(1)))
    use(p, dominated_is_integrable(M, X, rv(x * 1)))


@pp.lemma(whenever((M, W, X, Y), *_SQUARES, surely(abs(w) <= abs(x) + abs(y)), squarable(w)))
def square_is_dominated(p: pp.Proof) -> None:
    p.unfold(is_square_integrable)
    p.intro()
    size = (abs(x) + abs(y)) ** 2
    _by_squares(p, size, 2)
    algebra(p, everywhere(pp.implies(abs(w) <= abs(x) + abs(y), abs(w**2) <= abs(size))))
    use(p, dominated_is_integrable(M, rv(w**2), rv(size)))


@pp.lemma(whenever((M, X, Y), *_SQUARES, squarable(x + y)))
def sum_is_square_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, square_is_dominated(M, rv(x + y), X, Y))


@pp.lemma(whenever((M, X, Y), *_SQUARES, squarable(x - y)))
def difference_is_square_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, square_is_dominated(M, rv(x - y), X, Y))


@pp.lemma(whenever((M, X), MEAN, squarable(x), squarable(-x)))
def negative_is_square_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, square_is_dominated(M, rv(-x), X, X))


@pp.lemma(whenever((M, A, X, Y), *_SQUARES, squarable(_cases)))
def cases_are_square_integrable(p: pp.Proof) -> None:
    p.intro()
    use(p, square_is_dominated(M, rv(_cases), X, Y))


@pp.lemma(whenever((M, X, Y), MEAN, limited(x), squarable(y), squarable(x * y) & squarable(y * x)))
def multiple_is_square_integrable(p: pp.Proof) -> None:
    p.unfold(is_square_integrable)
    p.intro()
    use(p, product_is_bounded(M, X, X))
    use(p, multiple_is_integrable(M, rv(x * x), rv(y**2)))
    for part in p.split():
        value = part.goal.args[1]
        algebra(part, everywhere(value(omega) == x * x * y**2))
        use(part, dominated_is_integrable(M, value, rv(x * x * y**2)))


def _of_total(p: pp.Proof, shape: pp.Symbol, of_sum: Lemma, of_same: Lemma) -> None:
    _, members = p.intro()
    whole = rv(summed(_terms(i), k))
    with over_members(p, lambda k: shape(M, rv(summed(_terms(i), k)))) as (base, step):
        use(base, constant_is_bounded(M, 0))
        use(base, smaller_is_bounded(M, whole, rv(0)), at_each_outcome(empty_sum(first, k, _terms)))
        if shape is is_square_integrable:
            use(base, bounded_is_square_integrable(M, whole))
        use(step, members(k))
        both = use(step, of_sum(M, rv(summed(_terms(i), k - 1)), Xs(k))).statement.args[1]
        copies = (both, both) if shape is is_square_integrable else (both,)
        use(step, of_same(M, whole, *copies), at_each_outcome(last_term(first, k, _terms)))


@pp.lemma(
    whenever((M, Xs, first, last), MEAN, each(limited(_terms(i))), limited(summed(_terms(i))))
)
def total_is_bounded(p: pp.Proof) -> None:
    _of_total(p, is_essentially_bounded, sum_is_bounded, smaller_is_bounded)


@pp.lemma(
    whenever((M, Xs, first, last), MEAN, each(squarable(_terms(i))), squarable(summed(_terms(i))))
)
def total_is_square_integrable(p: pp.Proof) -> None:
    _of_total(p, is_square_integrable, sum_is_square_integrable, square_is_dominated)
