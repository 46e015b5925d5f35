"""Weighted sums along a row of binomial coefficients: moments, and Chernoff's bounds on a part."""

import pacproof as pp
from pacproof.checks.prover.algebra import arithmetic
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_nonnegative,
    binomial_outside,
    binomial_ratio,
)
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.powers import (
    power,
    power_from_below,
    power_monotone,
    power_of_product,
    power_positive,
    power_step,
    powers_grow,
    powers_shrink,
)
from pacproof.theorems.library.series import (
    binomial_theorem,
    each,
    empty_sum,
    last_term,
    part_of_sum,
    sum_between,
    sum_scaled,
    termwise_at_most,
)

n, m = pp.nats("n m")
a, b, k = pp.variables("a b k", pp.INT)
c, t, u, v, w, x, y = pp.variables("c t u v w x y", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))


def _term(at: pp.Operand, base: pp.Term = x) -> pp.Term:
    return binomial(n, at) * power(base, at) * power(y, n - at)


@pp.lemma(pp.for_all((c, u, v), pp.implies(u == v, c * u == c * v)))
def equation_scaled(p: pp.Proof) -> None:
    p.intro()


def _times(p: pp.Proof, factor: pp.Operand, equation: pp.Fact) -> pp.Fact:
    """Both sides multiplied, so that the step that cites it is linear in the products."""
    sides = [pp.lift(side, pp.REAL) for side in equation.statement.args]
    known = p.algebra(sides[0] == sides[1], equation)
    return p.use(equation_scaled(factor, *sides), known)


@pp.lemma(pp.for_all((n, m, x, y), (m + 1) * y * _term(m + 1) == (n - m) * x * _term(m)))
def neighbouring_terms(p: pp.Proof) -> None:
    p.intro()
    ratio = p.use(binomial_ratio(n, m))
    lower, upper = binomial(n, m + 1) * power(y, n - (m + 1)), binomial(n, m + 1) * power(y, n - m)
    right = p.have(y * lower == upper, binomial_outside(n, m + 1), power_from_below(n - m, y))
    p.algebra(
        p.goal,
        _times(p, (m + 1) * power(x, m + 1), right),
        _times(p, power(x, m + 1) * power(y, n - m), ratio),
        _times(p, (n - m) * binomial(n, m) * power(y, n - m), p.use(power_step(m, x))),
    )


_row = pp.function_of(k, _term(k))
_first_moment = v * (x + y) + w * (n - 1) * x
_mean = u * (x + y) ** 2 + _first_moment * n * x


@pp.lemma(
    pp.for_all(
        (n, a, b, f, x, y, u, v, w),
        pp.implies(
            each(f(k) == (u + v * k + w * k * (k - 1)) * _term(k), 0, n),
            pp.implies(
                a == 0, b == n, (x + y) ** 2 * sum_between(a, b, f) == _mean * power(x + y, n)
            ),
        ),
    )
)
def binomial_moments(p: pp.Proof) -> None:
    """With a quadratic weight, the partial sums differ from a multiple of the row's by one term."""
    terms, *_ = p.intro()

    def excess(count: pp.Term) -> pp.Term:
        return (x + y) ** 2 * sum_between(0, count - 1, f) - _mean * sum_between(0, count - 1, _row)

    def boundary(count: pp.Term) -> pp.Term:
        return -(_first_moment + w * (x + y) * (count - 1)) * (count * y * _term(count))

    with p.show(pp.for_all(m, pp.implies(m <= n + 1, excess(m) == boundary(m)))) as partial:
        base, step = partial.induction()
        base.qed(arithmetic(base.goal, *(empty_sum(0, pp.lift(0) - 1, g) for g in (f, _row))))
        shorter, *_ = step.intro()
        of_f, of_row = (step.use(last_term(0, m, g)) for g in (f, _row))
        neighbours = step.use(neighbouring_terms(n, m, x, y))
        known = (
            step.use(shorter),
            _times(step, (x + y) ** 2, of_f),
            _times(step, (x + y) ** 2, step.use(terms(m))),
            _times(step, _mean, of_row),
            _times(step, _first_moment + w * (x + y) * m, neighbours),
        )
        step.qed(arithmetic(step.goal, *known))
    ends = partial(n + 1), binomial_outside(n, n + 1), binomial_theorem(n, x, y)
    same = p.have(sum_between(a, b, f) == sum_between(0, n, f))
    p.qed(arithmetic(p.goal, *map(p.use, ends), same))


@pp.lemma(
    pp.for_all(
        (n, a, b, x, y),
        pp.implies(a >= 0, x >= 0, y >= 0, sum_between(a, b, _row) <= power(x + y, n)),
    )
)
def part_of_row(p: pp.Proof) -> None:
    """Terms beyond the end of the row are 0."""
    p.intro()
    with p.show(pp.for_all(k, pp.implies(k >= 0, _term(k) >= 0))) as signs:
        signs.qed(power_monotone, binomial_nonnegative, binomial_outside)
    with p.show(pp.for_all(m, sum_between(0, n + m, _row) == power(x + y, n))) as beyond:
        by_recursion(beyond, binomial_theorem, last_term, binomial_outside)
    more = pp.maximum(b, 0)
    p.qed(p.use(part_of_sum(a, b, n + more, _row), signs), p.use(beyond(more)), only=True)


def _tilted(edge: pp.Term, *conditions: pp.Term) -> pp.Term:
    bound = sum_between(a, b, f) <= c * power(x * t + y, n) / power(t, edge)
    signs = a >= 0, b >= 0, c >= 0, x >= 0, y >= 0
    return pp.for_all(
        (n, a, b, f, x, y, c, t),
        pp.implies(each(f(k) == c * _term(k)), pp.implies(*signs, *conditions, bound)),
    )


def _by_tilting(p: pp.Proof, edge: pp.Term, ordered: pp.Fact) -> None:
    """`ordered` says that t^edge ≤ t^k between the limits."""
    terms, *_ = p.intro()
    least, row = power(t, edge), pp.function_of(k, _term(k, x * t))
    positive = p.use(power_positive(edge, t))
    left, right = pp.function_of(k, least * f(k)), pp.function_of(k, c * row(k))
    with p.show(each(left(k) <= right(k))) as termwise:
        termwise.intro()
        facts = power_monotone(k, x, x), power_monotone(n - k, y, y), binomial_nonnegative(n, k)
        given = binomial_outside(n, k), k >= 0, n >= 0, x >= 0, y >= 0
        termwise.algebra(_term(k) >= 0, *facts, *given)
        weight = termwise.algebra(c * _term(k) >= 0, _term(k) >= 0, c >= 0)
        larger = termwise.algebra(
            least * f(k) <= power(t, k) * f(k), weight, *map(termwise.use, (terms(k), ordered))
        )
        parts = termwise.use(power_of_product(k, x, t)), termwise.use(terms(k))
        equal = termwise.algebra(power(t, k) * f(k) == right(k), *parts)
        termwise.qed(larger, equal, only=True)
    compared = p.use(termwise_at_most(a, b, left, right), termwise)
    whole = p.use(part_of_row(n, a, b, x * t, y), p.algebra(x * t >= 0, x >= 0, t > 0))
    scaled = sum_scaled(a, b, f, least), sum_scaled(a, b, row, c)
    p.algebra(p.goal, compared, whole, *scaled, positive, c >= 0)


@pp.lemma(_tilted(b, t > 0, t <= 1))
def lower_part_tilted(p: pp.Proof) -> None:
    _by_tilting(p, b, powers_shrink(k, b, t))


@pp.lemma(_tilted(a, t >= 1))
def upper_part_tilted(p: pp.Proof) -> None:
    _by_tilting(p, a, powers_grow(a, k, t))
