"""Limits of a function at a point, and continuity."""

import pacproof as pp

f, g = pp.variables("f g", pp.function_sort(pp.REAL, pp.REAL))
a, b, c, r, x, y, delta, epsilon = pp.variables("a b c r x y delta epsilon", pp.REAL)


def near(centre: pp.Term, radius: pp.Operand, condition: pp.Term) -> pp.Term:
    """The condition holds of every y within the radius, other than the centre."""
    return pp.for_all(y, pp.implies(y != centre, abs(y - centre) < radius, condition))


tends_to = pp.define(
    "tends_to",
    (f, x, a),
    pp.for_all(
        epsilon,
        pp.implies(
            epsilon > 0, pp.exists(delta, (delta > 0) & near(x, delta, abs(f(y) - a) < epsilon))
        ),
    ),
    words="f(y) tends to a as y tends to x",
)

continuous_at = pp.define(
    "continuous_at", (f, x), tends_to(f, x, f(x)), words="f is continuous at x"
)


def within(p: pp.Proof, name: str, limit: pp.Fact, error: pp.Operand) -> tuple[pp.Term, pp.Fact]:
    """Names a radius within which a function is closer to its limit than the error."""
    radius, found = p.obtain(name, limit.unfolded(continuous_at, tends_to)(error))
    positive, close = found.parts()
    p.have(positive.statement, positive)
    return radius, close


@pp.lemma(
    pp.for_all(
        (f, x, a, r, c),
        pp.implies(r > 0, c >= 0, near(x, r, abs(f(y) - a) <= c * abs(y - x)), tends_to(f, x, a)),
    )
)
def limit_by_squeezing(p: pp.Proof) -> None:
    *_, squeezed = p.intro()
    p.unfold(tends_to)
    p.intro()
    p.witness(pp.minimum(r, epsilon / (c + 1)))
    positive, close = p.split()
    positive.algebra(positive.goal, r > 0, c >= 0, epsilon > 0)
    given = close.intro()
    close.algebra(close.goal, squeezed(y), *given, c >= 0)


@pp.lemma(pp.for_all((c, x), tends_to(pp.function_of(y, c), x, c)))
def limit_of_constant(p: pp.Proof) -> None:
    p.intro()
    p.use(limit_by_squeezing(pp.function_of(y, c), x, c, 1, 0))


@pp.lemma(pp.for_all(x, tends_to(pp.function_of(y, y), x, x)))
def limit_of_identity(p: pp.Proof) -> None:
    p.intro()
    p.use(limit_by_squeezing(pp.function_of(y, y), x, x, 1, 1))


@pp.lemma(
    pp.for_all(
        (f, g, x, a, r),
        pp.implies(tends_to(f, x, a), r > 0, near(x, r, f(y) == g(y)), tends_to(g, x, a)),
    )
)
def limit_is_local(p: pp.Proof) -> None:
    limit, _, same = p.intro()
    p.unfold(tends_to)
    p.intro()
    radius, close = within(p, "radius", limit, epsilon)
    p.witness(pp.minimum(r, radius))
    p.qed(close, same)


def _of_both(value: pp.Term, limit: pp.Term) -> pp.Term:
    both = tends_to(f, x, a), tends_to(g, x, b)
    return pp.for_all(
        (f, g, x, a, b), pp.implies(*both, tends_to(pp.function_of(y, value), x, limit))
    )


def _both_within(p: pp.Proof, limits: list[pp.Fact], error: pp.Term) -> tuple[pp.Proof, pp.Fact]:
    """The proof that is left at a point y where f and g are within the error, and that fact."""
    left, f_close = within(p, "left", limits[0], error)
    right, g_close = within(p, "right", limits[1], error)
    p.witness(pp.minimum(left, right))
    _, rest = p.split()
    rest.intro()
    close = (abs(f(y) - a) < error) & (abs(g(y) - b) < error)
    return rest, rest.have(close, f_close(y), g_close(y))


@pp.lemma(_of_both(f(y) + g(y), a + b))
def limit_of_sum(p: pp.Proof) -> None:
    limits = p.intro()
    p.unfold(tends_to)
    p.intro()
    _both_within(p, limits, epsilon / 2)


@pp.lemma(
    pp.for_all(
        (a, b, x, y, r),
        pp.implies(
            abs(x - a) < r, abs(y - b) < r, r <= 1, abs(x * y - a * b) < r * (abs(a) + abs(b) + 1)
        ),
    )
)
def products_are_close(p: pp.Proof) -> None:
    p.intro()
    scaled = pp.for_all((c, delta), pp.implies(abs(delta) < r, abs(c * delta) <= r * abs(c)))
    with p.show(scaled) as by_factor:
        by_factor.algebra(abs(c * delta) <= r * abs(c), *by_factor.intro())
    u, v = x - a, y - b
    parts = p.use(by_factor(a, v)), p.use(by_factor(b, u))
    small = p.algebra(abs(u * v) < r, abs(u) < r, abs(v) < r, r <= 1)
    p.algebra(p.goal, *parts, small)


@pp.lemma(_of_both(f(y) * g(y), a * b))
def limit_of_product(p: pp.Proof) -> None:
    limits = p.intro()
    p.unfold(tends_to)
    p.intro()
    size = abs(a) + abs(b) + 1
    with p.show(pp.exists(r, pp.between(0, r, 1, "(]") & (r * size <= epsilon))) as small:
        small.witness(epsilon / (size + epsilon))
        small.algebra(small.goal, epsilon > 0)
    error, is_small = p.obtain("error", small)
    rest, close = _both_within(p, limits, error)
    rest.algebra(rest.goal, products_are_close(a, b, f(y), g(y), error), close, is_small)


@pp.lemma(
    pp.for_all(
        (f, g, x, a),
        pp.implies(
            tends_to(f, x, a), continuous_at(g, a), tends_to(pp.function_of(y, g(f(y))), x, g(a))
        ),
    )
)
def limit_of_composition(p: pp.Proof) -> None:
    inner, outer = p.intro()
    p.unfold(tends_to)
    p.intro()
    middle, g_close = within(p, "middle", outer, epsilon)
    radius, f_close = within(p, "radius", inner, middle)
    p.witness(radius)
    _, rest = p.split()
    rest.intro()
    rest.qed(f_close(y), g_close(f(y)))


@pp.lemma(
    pp.for_all(
        (f, x, a, c),
        pp.implies(tends_to(f, x, a), c < a, pp.exists(r, (r > 0) & near(x, r, c < f(y)))),
    )
)
def limit_stays_above(p: pp.Proof) -> None:
    limit, _ = p.intro()
    radius, close = within(p, "radius", limit, a - c)
    p.witness(radius)
    p.qed(close)


@pp.lemma(
    pp.for_all(
        (f, x),
        pp.implies(continuous_at(f, x), f(x) != 0, pp.exists(r, (r > 0) & near(x, r, f(y) != 0))),
    )
)
def stays_nonzero(p: pp.Proof) -> None:
    limit, _ = p.intro()
    radius, close = within(p, "radius", limit, abs(f(x)))
    p.witness(radius)
    p.qed(close)


@pp.lemma(pp.for_all((f, x, a, b), pp.implies(tends_to(f, x, a), tends_to(f, x, b), a == b)))
def limit_unique(p: pp.Proof) -> None:
    first, second = p.intro()
    p.contradiction()
    left, a_close = within(p, "left", first, abs(a - b) / 2)
    right, b_close = within(p, "right", second, abs(a - b) / 2)
    point = x + pp.minimum(left, right) / 2
    p.qed(a_close(point), b_close(point))
