"""Limits of sequences: their algebra, squeezing, the ratio test and monotone convergence."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.calculus import continuity, sequences
from pacproof.theorems.library.calculus.derivatives import (
    differentiable_is_continuous,
    has_derivative,
)
from pacproof.theorems.library.calculus.elementary import derivative_of_exp
from pacproof.theorems.library.exp_bounds import log_between_curves
from pacproof.theorems.library.exponential import log_below_tangent, power_as_exp
from pacproof.theorems.library.families.limits import approaches, converges, limit
from pacproof.theorems.library.powers import first_powers, power, power_step, powers_vanish
from pacproof.theorems.library.roots import sqrt, sqrt_squared

m = pp.nat("m")
first, later, n = pp.variables("first later n", pp.INT)
a, b, c, d, r, x, epsilon = pp.variables("a b c d r x epsilon", pp.REAL)
u, v, w = pp.variables("u v w", pp.function_sort(pp.INT, pp.REAL))
g = pp.variable("g", pp.function_sort(pp.REAL, pp.REAL))


def tends(term: pp.Operand, value: pp.Operand, start: pp.Operand = first) -> pp.Term:
    """For a term in n."""
    return approaches(start, pp.function_of(n, pp.lift(term, pp.REAL)), value)


def onward(condition: pp.Term, start: pp.Operand = first) -> pp.Term:
    return pp.for_all(n, pp.implies(n >= start, condition))


def _near(p: pp.Proof, name: str, fact: pp.Fact, radius: pp.Term) -> tuple[pp.Term, pp.Fact]:
    """An index from which the sequence is within the radius of its limit."""
    return p.obtain(name, fact.unfolded(approaches)(radius))


def _approach(p: pp.Proof) -> None:
    p.unfold(approaches)
    p.fix()
    p.assume()


def _from(p: pp.Proof, *starts: pp.Operand) -> None:
    latest = pp.lift(starts[0])
    for each in starts[1:]:
        latest = pp.maximum(latest, each)
    p.witness(latest)
    p.intro()


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, later, u, v, a),
        pp.implies(tends(v(n), a, later), onward(u(n) == v(n), later), tends(u(n), a)),
    )
)
def limit_of_the_tail(p: pp.Proof) -> None:
    given, same = p.intro()
    _approach(p)
    start, near = _near(p, "start", given, epsilon)
    _from(p, start, later)
    p.qed(near(n), same(n))


@pp.lemma(pp.for_all((first, u, a), pp.implies(tends(u(n), a), tends(u(n - 1), a))))
def limit_one_behind(p: pp.Proof) -> None:
    (given,) = p.intro()
    _approach(p)
    start, near = _near(p, "start", given, epsilon)
    _from(p, start + 1, first + 1)
    p.qed(near(n - 1))


@pp.lemma(
    pp.for_all(
        (first, later, u, v, a, b),
        pp.implies(tends(u(n), a), tends(v(n), b), onward(u(n) <= v(n), later), a <= b),
    )
)
def limits_keep_order(p: pp.Proof) -> None:
    one, other, ordered = p.intro()
    p.contradiction()
    left, near_a = _near(p, "left", one, (a - b) / 2)
    right, near_b = _near(p, "right", other, (a - b) / 2)
    far = pp.maximum(pp.maximum(left, right), pp.maximum(first, later))
    p.qed(near_a(far), near_b(far), ordered(far))


@pp.lemma(pp.for_all((first, u, a, b), pp.implies(tends(u(n), a), tends(u(n), b), a == b)))
def limits_are_unique(p: pp.Proof) -> None:
    p.intro()
    p.qed(limits_keep_order(first, first, u, u, a, b), limits_keep_order(first, first, u, u, b, a))


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, u, a), pp.implies(tends(u(n), a), converges(first, u) & (limit(first, u) == a))
    )
)
def limit_is_its_value(p: pp.Proof) -> None:
    p.intro()
    p.unfold(converges, limit)
    exists, is_equal = p.split()
    exists.witness(a)
    chosen = pp.some(b, tends(u(n), b))
    is_equal.use(limits_are_unique(first, u, chosen, a), pp.choice(pp.set_of(b, tends(u(n), b)))(a))


@pp.rule.role
@pp.lemma(pp.for_all((first, u), pp.implies(converges(first, u), tends(u(n), limit(first, u)))))
def tends_to_its_limit(p: pp.Proof) -> None:
    (given,) = p.intro()
    value, _ = p.obtain("value", given.unfolded(converges))
    p.qed(limit_is_its_value(first, u, value))


@pp.rule.limit
@pp.lemma(pp.for_all((first, c), tends(c, c)))
def constant_sequence(p: pp.Proof) -> None:
    p.intro()
    _approach(p)
    _from(p, first)


@pp.rule.limit
@pp.lemma(
    pp.for_all(
        (first, u, v, a, b), pp.implies(tends(u(n), a), tends(v(n), b), tends(u(n) + v(n), a + b))
    )
)
def limits_add(p: pp.Proof) -> None:
    one, other = p.intro()
    _approach(p)
    left, near_a = _near(p, "left", one, epsilon / 2)
    right, near_b = _near(p, "right", other, epsilon / 2)
    _from(p, left, right)
    p.qed(near_a(n), near_b(n))


@pp.rule.limit
@pp.lemma(
    pp.for_all(
        (first, u, v, a, b), pp.implies(tends(u(n), a), tends(v(n), b), tends(u(n) * v(n), a * b))
    )
)
def limits_multiply(p: pp.Proof) -> None:
    one, other = p.intro()
    _approach(p)
    size = abs(a) + abs(b) + 1
    radius = pp.minimum(1, epsilon / size)
    small = p.algebra((radius > 0) & (radius <= 1) & (radius * size <= epsilon), epsilon > 0)
    left, near_a = _near(p, "left", one, radius)
    right, near_b = _near(p, "right", other, radius)
    _from(p, left, right)
    close = p.use(continuity.products_are_close(a, b, u(n), v(n), radius), near_a(n), near_b(n))
    p.qed(close, small, only=True)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, g, u, a, d),
        pp.implies(has_derivative(g, a, d), tends(u(n), a), tends(g(u(n)), g(a))),
    )
)
def limit_through_a_function(p: pp.Proof) -> None:
    _, given = p.intro()
    _approach(p)
    continuous = p.use(differentiable_is_continuous(g, a, d))
    opened = continuous.unfolded(continuity.continuous_at, continuity.tends_to)
    radius, close = p.obtain("radius", opened(epsilon))
    start, near = _near(p, "start", given, radius)
    _from(p, start)
    p.qed(near(n), close.parts()[1](u(n)))


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, u, a, c),
        pp.implies(first >= 1, onward(pp.between(-c, (u(n) - a) * sqrt(n), c)), tends(u(n), a)),
    )
)
def limit_at_a_rate(p: pp.Proof) -> None:
    _, close = p.intro()
    _approach(p)
    ratio = c / epsilon
    _from(p, pp.floor(ratio * ratio) + 1)
    root = p.algebra(sqrt(n) > ratio, sqrt_squared(n), n > ratio * ratio)
    large = p.algebra(epsilon * sqrt(n) > c, root, epsilon > 0)
    p.algebra(p.goal, p.use(close(n)), large, p.use(sqrt_squared(n)).parts()[0])


@pp.lemma(
    pp.for_all(
        (first, later, u, r),
        pp.implies(
            pp.between(0, r, 1, "[)"), onward(abs(u(n + 1)) <= r * abs(u(n)), later), tends(u(n), 0)
        ),
    )
)
def contractions_vanish(p: pp.Proof) -> None:
    ratio, shrinks = p.intro()
    size = abs(u(later))
    with p.show(pp.for_all(m, abs(u(later + m)) <= power(r, m) * size)) as bounded:
        base, step = bounded.induction()
        base.algebra(base.goal, first_powers(r), base.have(u(later + 0) == u(later)))
        (before,) = step.intro()
        known = step.use(shrinks(later + m)), step.use(power_step(m, r))
        step.algebra(step.goal, before, *known, r >= 0)
    _approach(p)
    share = epsilon / (size + 1)
    p.algebra(share > 0, epsilon > 0)
    count, small = p.obtain("count", powers_vanish(r, share), ratio)
    _from(p, later + count)
    known = p.use(bounded(n - later)), p.use(small(n - later))
    p.algebra(p.goal, *known, epsilon > 0)


@pp.lemma(
    pp.for_all(
        (first, w, r),
        pp.implies(
            tends(w(n), r),
            r < 1,
            pp.exists(later, onward(w(n) <= (1 + pp.maximum(r, 0)) / 2, later)),
        ),
    )
)
def ratios_stay_small(p: pp.Proof) -> None:
    given, _ = p.intro()
    start, near = _near(p, "start", given, (1 - r) / 2)
    _from(p, start, first)
    p.qed(near(n))


def by_ratios(p: pp.Proof, law: pp.Fact) -> None:
    """The law is about a fixed ratio from some index on."""
    _, _, shrinks = p.intro()
    start, small = p.obtain("start", ratios_stay_small(first, w, r))
    ratio, beyond = (1 + pp.maximum(r, 0)) / 2, pp.maximum(start, first)
    with p.show(onward(abs(u(n + 1)) <= ratio * abs(u(n)), beyond)) as contracts:
        contracts.intro()
        contracts.algebra(contracts.goal, contracts.use(shrinks(n)), contracts.use(small(n)))
    p.use(law(first, beyond, u, ratio), contracts)


has_small_ratios = (tends(w(n), r), r < 1, onward(abs(u(n + 1)) <= w(n) * abs(u(n))))


@pp.rule.role
@pp.lemma(pp.for_all((first, u, w, r), pp.implies(*has_small_ratios, tends(u(n), 0))))
def ratio_test(p: pp.Proof) -> None:
    by_ratios(p, contractions_vanish.fact)


@pp.rule.limit
@pp.lemma(pp.for_all((first, x), pp.implies(abs(x) < 1, tends(power(x, n), 0))))
def small_powers_vanish(p: pp.Proof) -> None:
    p.intro()
    law = contractions_vanish(first, 0, pp.function_of(n, power(x, n)), abs(x))
    with p.show(law.statement.args[0].args[1]) as shrinks:
        shrinks.intro()
        shrinks.algebra(shrinks.goal, shrinks.use(power_step(n, x)))
    p.use(law, shrinks)


@pp.lemma(
    pp.for_all(
        (first, u, b), pp.implies(onward(pp.between(u(n), u(n + 1), b)), converges(first, u))
    )
)
def rising_sequences_converge(p: pp.Proof) -> None:
    (rises,) = p.intro()
    law = sequences.monotone_convergence(pp.function_of(n, u(first + n)), b)
    with p.show(law.statement.args[0]) as shifted:
        shifted.qed(rises(first + shifted.fix()))
    value, reached = p.obtain("value", law, shifted)
    p.unfold(converges)
    p.witness(value)
    _approach(p)
    start, near = p.obtain("start", reached.unfolded(sequences.converges_to)(epsilon))
    _from(p, first + start)
    p.qed(near(n - first))


def _bounds_the_limit(p: pp.Proof, order: int) -> None:
    p.intro()
    sides = [(u, limit(first, u)), (pp.function_of(n, c), c)][::order]
    law = limits_keep_order(first, first, *(side[at] for at in (0, 1) for side in sides))
    p.use(law, tends_to_its_limit(first, u), constant_sequence(first, c))


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, u, c), pp.implies(converges(first, u), onward(u(n) <= c), limit(first, u) <= c)
    )
)
def limit_at_most(p: pp.Proof) -> None:
    _bounds_the_limit(p, 1)


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, u, c), pp.implies(converges(first, u), onward(c <= u(n)), c <= limit(first, u))
    )
)
def limit_at_least(p: pp.Proof) -> None:
    _bounds_the_limit(p, -1)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, u, a), pp.implies(tends(u(n), a), a > 0, pp.exists(later, onward(u(n) > 0, later)))
    )
)
def eventually_positive(p: pp.Proof) -> None:
    given, _ = p.intro()
    start, near = _near(p, "start", given, a)
    _from(p, start, first)
    p.qed(near(n))


@pp.lemma(
    pp.for_all(
        (x, a, c), pp.implies(x >= 0, a >= 0, c > 0, abs(x - a) < c * c, abs(sqrt(x) - sqrt(a)) < c)
    )
)
def roots_are_close(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given, sqrt_squared(x), sqrt_squared(a))


@pp.rule.limit
@pp.lemma(
    pp.for_all(
        (first, u, a), pp.implies(tends(u(n), a), onward(u(n) >= 0), tends(sqrt(u(n)), sqrt(a)))
    )
)
def limit_of_a_root(p: pp.Proof) -> None:
    given, signs = p.intro()
    zero = pp.function_of(n, pp.lift(0, pp.REAL))
    p.use(limits_keep_order(first, first, zero, u, 0, a), constant_sequence(first, 0))
    _approach(p)
    p.algebra(epsilon * epsilon > 0, epsilon > 0)
    start, near = _near(p, "start", given, epsilon * epsilon)
    _from(p, start)
    p.use(roots_are_close(u(n), a, epsilon), p.use(near(n)), p.use(signs(n)))


@pp.lemma(
    pp.for_all(
        (x, d, b, c),
        pp.implies(
            c > 0,
            d >= 2 * b + 1,
            d * c >= 2 * b * b,
            abs(d * (x - 1)) <= b,
            (x > 0) & pp.between(d * (x - 1) - c, d * log(x), d * (x - 1)),
        ),
    )
)
def scaled_logarithm(p: pp.Proof) -> None:
    small, large, larger, bounded = p.intro()
    positive = p.algebra(d > 0, large, bounded)
    half = p.algebra(2 * x >= 1, large, bounded)
    square = p.algebra((d * (x - 1)) * (d * (x - 1)) <= b * b, bounded)
    excess = p.algebra(2 * d * (x - 1) * (x - 1) <= c, square, larger, positive)
    curves = p.use(log_between_curves(x)).parts()[0]
    below = p.algebra(x - 1 - 2 * (x - 1) * (x - 1) <= log(x), curves, half)
    lower = p.algebra(d * (x - 1) - c <= d * log(x), below, excess, positive)
    upper = p.algebra(d * log(x) <= d * (x - 1), p.use(log_below_tangent(x)), positive)
    p.qed(small, half, lower, upper, only=True)


@pp.rule.limit
@pp.lemma(
    pp.for_all((first, u, a), pp.implies(tends(n * (u(n) - 1), a), tends(power(u(n), n), exp(a))))
)
def compound_interest(p: pp.Proof) -> None:
    """Such as that (1 + a/n)^n tends to exp(a)."""
    (given,) = p.intro()
    bound, logarithms = abs(a) + 1, pp.function_of(n, n * log(u(n)))
    start, bounded = _near(p, "start", given, pp.lift(1, pp.REAL))

    def beyond(error: pp.Operand) -> pp.Term:
        large = pp.maximum(2 * bound + 1, 2 * bound * bound / error)
        return pp.maximum(pp.maximum(start, first), pp.floor(large) + 1)

    def estimate(q: pp.Proof, error: pp.Term) -> pp.Fact:
        large = q.algebra(n * error >= 2 * bound * bound, n >= 2 * bound * bound / error, error > 0)
        return q.use(scaled_logarithm(u(n), n, bound, error), large, q.use(bounded(n)))

    with p.show(approaches(first, logarithms, a)) as exponents:
        _approach(exponents)
        nearer, near = _near(exponents, "nearer", given, epsilon / 2)
        _from(exponents, nearer, beyond(epsilon / 2))
        close = estimate(exponents, epsilon / 2), exponents.use(near(n))
        exponents.algebra(exponents.goal, *close)
    curve, one = pp.function_of(x, exp(x)), pp.lift(1, pp.REAL)
    slope = p.have(has_derivative(curve, a, exp(a)), derivative_of_exp(a))
    raised = p.use(limit_through_a_function(first, curve, logarithms, a, exp(a)), slope, exponents)
    sides = pp.function_of(n, power(u(n), n)), pp.function_of(n, exp(logarithms(n)))
    with p.show(onward(sides[0](n) == sides[1](n), beyond(one))) as same:
        same.intro()
        same.use(power_as_exp(n, u(n)), estimate(same, one).parts()[0])
    _approach(p)
    latest, near = _near(p, "latest", raised, epsilon)
    _from(p, latest, beyond(one))
    p.qed(p.use(near(n)), p.use(same(n)), only=True)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, u, a, r),
        pp.implies(
            pp.between(0, r, 1, "[)"),
            onward(abs(u(n + 1) - a) <= r * abs(u(n) - a)),
            tends(u(n), a),
        ),
    )
)
def contractions_converge(p: pp.Proof) -> None:
    p.intro()
    errors = p.use(contractions_vanish(first, first, pp.function_of(n, u(n) - a), r))
    _approach(p)
    start, near = _near(p, "start", errors, epsilon)
    _from(p, start)
    p.qed(near(n))
