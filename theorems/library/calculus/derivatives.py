"""Derivatives and their rules, which follow from Carathéodory's slope function."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.calculus.continuity import (
    continuous_at,
    limit_by_squeezing,
    limit_is_local,
    limit_of_composition,
    limit_of_constant,
    limit_of_identity,
    limit_of_product,
    limit_of_sum,
    limit_unique,
    near,
    tends_to,
)

f, g, s = pp.variables("f g s", pp.function_sort(pp.REAL, pp.REAL))
c, d, e, r, x, y = pp.variables("c d e r x y", pp.REAL)


def of_y(value: pp.Operand) -> pp.Term:
    return pp.function_of(y, value)


_quotient = of_y((f(y) - f(x)) / (y - x))

has_derivative = pp.define(
    "has_derivative",
    (f, x, d),
    tends_to(_quotient, x, d),
    words="f has the derivative d at x",
    well_defined=pp.Proof.qed,
)

_is_slope = pp.for_all(y, f(y) - f(x) == s(y) * (y - x))


@pp.lemma(
    pp.for_all((f, s, x, d), pp.implies(tends_to(s, x, d), _is_slope, has_derivative(f, x, d)))
)
def derivative_from_slope(p: pp.Proof) -> None:
    _, slope = p.intro()
    with p.show(pp.for_all(y, pp.implies(y != x, s(y) == _quotient(y)))) as same:
        given = same.intro()
        same.algebra(same.goal, slope(y), *given)
    p.unfold(has_derivative)
    p.use(limit_is_local(s, _quotient, x, d, 1), same)


@pp.lemma(
    pp.for_all(
        (f, x, d),
        pp.implies(
            has_derivative(f, x, d),
            pp.exists(s, pp.all_of(tends_to(s, x, d), s(x) == d, _is_slope)),
        ),
    )
)
def slope_exists(p: pp.Proof) -> None:
    (derivative,) = p.intro()
    slope = of_y(pp.if_else(y == x, d, _quotient(y)))
    p.witness(slope)
    limit, _, equation = p.split()
    with limit.show(pp.for_all(y, pp.implies(y != x, _quotient(y) == slope(y)))) as same:
        same.algebra(_quotient(y) == slope(y), *same.intro())
    limit.use(limit_is_local(_quotient, slope, x, d, 1), derivative.unfolded(has_derivative), same)
    equation.intro()
    equation.algebra(equation.goal, pp.implies(y == x, f(y) == f(x)))


def slope_of(p: pp.Proof, name: str, derivative: pp.Fact) -> tuple[pp.Term, pp.Fact]:
    """Names the slope function of a derivative, and gives its equation."""
    slope, found = p.obtain(name, slope_exists(*derivative.statement.args), derivative)
    *plain, equation = found.parts()
    for fact in plain:
        p.have(fact.statement, fact)
    return slope, equation


def _by_slope(p: pp.Proof, slope: pp.Term, *equations: pp.Fact) -> None:
    """Closes a goal about a derivative, given a slope whose limit is known and facts about y."""
    function, point, value = p.goal.args
    with p.show(pp.for_all(y, function(y) - function(point) == slope(y) * (y - point))) as equal:
        equal.intro()
        equal.algebra(equal.goal, *equations)
    p.use(derivative_from_slope(function, slope, point, value), equal)


@pp.lemma(pp.for_all((f, x, d), pp.implies(has_derivative(f, x, d), continuous_at(f, x))))
def differentiable_is_continuous(p: pp.Proof) -> None:
    slope, equation = slope_of(p, "slope", *p.intro())
    step = of_y(y + -x)
    p.use(limit_of_sum(of_y(y), of_y(-x), x, x, -x), limit_of_identity(x), limit_of_constant(-x, x))
    p.use(limit_of_product(slope, step, x, d, x + -x))
    change, limit = of_y(slope(y) * step(y)), d * (x + -x)
    p.use(limit_of_sum(change, of_y(f(x)), x, limit, f(x)), limit_of_constant(f(x), x))
    with p.show(pp.for_all(y, pp.implies(y != x, change(y) + f(x) == f(y)))) as same:
        same.intro()
        same.algebra(same.goal, equation(y))
    p.use(limit_is_local(of_y(change(y) + f(x)), f, x, limit + f(x), 1), same)
    p.algebra(limit + f(x) == f(x))
    p.unfold(continuous_at)


@pp.lemma(
    pp.for_all((f, x, d, e), pp.implies(has_derivative(f, x, d), has_derivative(f, x, e), d == e))
)
def derivative_unique(p: pp.Proof) -> None:
    both = [each.unfolded(has_derivative) for each in p.intro()]
    p.use(limit_unique(_quotient, x, d, e), both)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (f, g, x, d, e),
        pp.implies(
            has_derivative(f, x, d), pp.for_all(y, f(y) == g(y)), d == e, has_derivative(g, x, e)
        ),
    )
)
def derivative_congruent(p: pp.Proof) -> None:
    _, same, _ = p.intro()
    p.use(pp.extensionality(f, g), same)


@pp.lemma(
    pp.for_all(
        (f, g, x, d, r),
        pp.implies(
            has_derivative(f, x, d),
            r > 0,
            f(x) == g(x),
            near(x, r, f(y) == g(y)),
            has_derivative(g, x, d),
        ),
    )
)
def derivative_is_local(p: pp.Proof) -> None:
    derivative, _, here, nearby = p.intro()
    other = of_y((g(y) - g(x)) / (y - x))
    with p.show(near(x, r, _quotient(y) == other(y))) as same:
        given = same.intro()
        same.algebra(same.goal, same.use(nearby(y)), here, given[0])
    p.unfold(has_derivative)
    p.use(limit_is_local(_quotient, other, x, d, r), derivative.unfolded(has_derivative), same)


@pp.lemma(
    pp.for_all(
        (f, x, d, r, c),
        pp.implies(
            r > 0,
            c >= 0,
            near(x, r, abs(f(y) - f(x) - d * (y - x)) <= c * (y - x) ** 2),
            has_derivative(f, x, d),
        ),
    )
)
def derivative_from_tangent(p: pp.Proof) -> None:
    """A line that is within a multiple of the squared distance is the tangent."""
    *_, close = p.intro()
    with p.show(near(x, r, abs(_quotient(y) - d) <= c * abs(y - x))) as squeezed:
        given = squeezed.intro()
        squeezed.algebra(squeezed.goal, squeezed.use(close(y)), given[0])
    p.unfold(has_derivative)
    p.use(limit_by_squeezing(_quotient, x, d, r, c), squeezed)


@pp.rule.role
@pp.lemma(pp.for_all((c, x), has_derivative(of_y(c), x, 0)))
def derivative_of_constant(p: pp.Proof) -> None:
    p.intro()
    p.use(limit_of_constant(0, x))
    _by_slope(p, of_y(Fraction(0)))


@pp.rule.role
@pp.lemma(pp.for_all(x, has_derivative(of_y(y), x, 1)))
def derivative_of_identity(p: pp.Proof) -> None:
    p.intro()
    p.use(limit_of_constant(1, x))
    _by_slope(p, of_y(Fraction(1)))


def _of_both(value: pp.Term, derivative: pp.Term, *more: pp.Term) -> pp.Term:
    both = has_derivative(f, x, d), has_derivative(g, x, e)
    return pp.for_all(
        (f, g, x, d, e), pp.implies(*both, *more, has_derivative(of_y(value), x, derivative))
    )


@pp.rule.derivative
@pp.lemma(_of_both(f(y) + g(y), d + e))
def derivative_of_sum(p: pp.Proof) -> None:
    first, second = p.intro()
    (u, of_f), (v, of_g) = slope_of(p, "u", first), slope_of(p, "v", second)
    p.use(limit_of_sum(u, v, x, d, e))
    _by_slope(p, of_y(u(y) + v(y)), of_f(y), of_g(y))


@pp.rule.derivative
@pp.lemma(_of_both(f(y) * g(y), d * g(x) + f(x) * e))
def derivative_of_product(p: pp.Proof) -> None:
    first, second = p.intro()
    (u, of_f), (v, of_g) = slope_of(p, "u", first), slope_of(p, "v", second)
    continuous = p.use(differentiable_is_continuous(g, x, e)).unfolded(continuous_at)
    p.use(limit_of_product(u, g, x, d, g(x)), continuous)
    p.use(limit_of_product(of_y(f(x)), v, x, f(x), e), limit_of_constant(f(x), x))
    left, right = u(y) * g(y), f(x) * v(y)
    p.use(limit_of_sum(of_y(left), of_y(right), x, d * g(x), f(x) * e))
    _by_slope(p, of_y(left + right), of_f(y), of_g(y))


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (f, g, x, d, e),
        pp.implies(
            has_derivative(f, x, d),
            has_derivative(g, f(x), e),
            has_derivative(of_y(g(f(y))), x, e * d),
        ),
    )
)
def chain_rule(p: pp.Proof) -> None:
    inner, outer = p.intro()
    (u, of_f), (v, of_g) = slope_of(p, "u", inner), slope_of(p, "v", outer)
    continuous = p.use(differentiable_is_continuous(f, x, d)).unfolded(continuous_at)
    p.have(continuous_at(v, f(x)), continuous_at)
    p.use(limit_of_composition(f, v, x, f(x)), continuous)
    p.use(limit_of_product(of_y(v(f(y))), u, x, e, d))
    _by_slope(p, of_y(v(f(y)) * u(y)), of_f(y), of_g(f(y)))


def restated(p: pp.Proof, derivative: pp.Fact, *by: pp.Fact | pp.Term) -> None:
    """Closes a goal about a derivative that differs from a known one by algebra, at each y."""
    (known, point, value), (wanted, _, claimed) = derivative.statement.args, p.goal.args
    with p.show(pp.for_all(y, known(y) == wanted(y))) as same:
        same.intro()
        same.algebra(same.goal, *by)
    equal = p.algebra(value == claimed, *by)
    p.use(derivative_congruent(known, wanted, point, value, claimed), derivative, same, equal)


@pp.lemma(
    pp.for_all(
        (f, c, x, d), pp.implies(has_derivative(f, x, d), has_derivative(of_y(c * f(y)), x, c * d))
    )
)
def derivative_scaled(p: pp.Proof) -> None:
    p.intro()
    restated(p, p.use(derivative_of_product(of_y(c), f, x, 0, d), derivative_of_constant(c, x)))


@pp.rule.derivative
@pp.lemma(
    pp.for_all((f, x, d), pp.implies(has_derivative(f, x, d), has_derivative(of_y(-f(y)), x, -d)))
)
def derivative_of_negative(p: pp.Proof) -> None:
    p.intro()
    restated(p, p.use(derivative_scaled(f, -1, x, d)))


@pp.rule.derivative
@pp.lemma(_of_both(f(y) - g(y), d - e))
def derivative_of_difference(p: pp.Proof) -> None:
    p.intro()
    p.use(derivative_of_negative(g, x, e))
    restated(p, p.use(derivative_of_sum(f, of_y(-g(y)), x, d, -e)))


pp.rule.role(has_derivative)
