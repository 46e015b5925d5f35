"""The series of the sine and the cosine converge, and each is the other's derivative up to sign."""

import pacproof as pp
from pacproof.theorems.library.calculus.derivatives import (
    derivative_from_tangent,
    derivative_of_product,
    derivative_of_sum,
    has_derivative,
    of_y,
)
from pacproof.theorems.library.calculus.monotonicity import decreasing, increasing
from pacproof.theorems.library.families.lemmas.limits import (
    constant_sequence,
    limit_of_the_tail,
    limit_one_behind,
    limits_add,
    limits_are_unique,
    limits_keep_order,
    limits_multiply,
    onward,
    tends,
)
from pacproof.theorems.library.families.lemmas.series import (
    comparison_test,
    contractions_are_summable,
    partial_sums_at_most,
    partial_sums_converge,
)
from pacproof.theorems.library.families.limits import approaches, series, summable
from pacproof.theorems.library.series import empty_sum, last_term, sum_between
from pacproof.theorems.library.trigonometry import (
    cos,
    sin,
    taylor_term,
    wave,
    wave_limit,
    wave_sums,
)

m = pp.nat("m")
k, n, order, shift = pp.variables("k n order shift", pp.INT)
a, b, c, h, r, s, t, x, y = pp.variables("a b c h r s t x y", pp.REAL)
u, v, w = pp.variables("u v w", pp.function_sort(pp.INT, pp.REAL))


@pp.lemma(
    pp.for_all(
        (m, x),
        (taylor_term(0, x) == 1) & ((m + 1) * taylor_term(m + 1, x) == x * taylor_term(m, x)),
    )
)
def taylor_terms(p: pp.Proof) -> None:
    p.intro()
    openings = (pp.opening(taylor_term(at, x)) for at in (0, m + 1))
    p.algebra(p.goal, *openings, m >= 0)


@pp.lemma(pp.for_all((a, b, x, y), pp.implies(abs(a) <= x, abs(b) <= y, abs(a * b) <= x * y)))
def sizes_multiply(p: pp.Proof) -> None:
    p.algebra(abs(a * b) <= x * y, *p.intro())


@pp.lemma(
    pp.for_all((m, x, r), pp.implies(abs(x) <= r, abs(taylor_term(m, x)) <= taylor_term(m, r)))
)
def taylor_terms_grow(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(taylor_terms(0, x), taylor_terms(0, r))
    step.fix()
    before = step.assume()
    step.intro()
    product = step.use(sizes_multiply(x, taylor_term(m, x), r, taylor_term(m, r)), before(x, r))
    steps = [step.use(taylor_terms(m, each)).parts()[1] for each in (x, r)]
    scaled = step.algebra(
        abs(steps[0].statement.args[0]) <= steps[1].statement.args[0], product, *steps
    )
    step.algebra(step.goal, scaled, m >= 0)


def _error(count: pp.Term | int) -> pp.Term:
    """What the tangent at x misses of the next term at y."""
    return taylor_term(count + 1, y) - taylor_term(count + 1, x) - taylor_term(count, x) * (y - x)


_within = (abs(x) <= r - 1, abs(y) <= r - 1)
_square = (y - x) ** 2


@pp.lemma(
    pp.for_all(
        (a, b, c, r, s, t, x, y),
        pp.implies(
            t >= 0,
            (t + 2) * c == a + b,
            abs(a) <= (r - 1) * s,
            abs(b) <= s,
            (t + 1) * x == r * s,
            x >= 0,
            abs(c) <= x,
        ),
    )
)
def error_passes_on(p: pp.Proof) -> None:
    given = p.intro()
    whole = p.algebra(abs((t + 2) * c) <= (t + 1) * x, *given[1:5])
    p.algebra(p.goal, whole, given[0], given[5])


@pp.lemma(
    pp.for_all((m, x, y, r), pp.implies(*_within, abs(_error(m)) <= taylor_term(m, r) * _square))
)
def terms_follow_their_tangents(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, *(base.use(taylor_terms(0, each)) for each in (x, y, r)))
    step.fix()
    before = step.assume()
    step.intro()
    size, own = taylor_term(m, r) * _square, taylor_term(m, x) * _square
    square = step.algebra(abs(_square) <= _square)
    grown = [
        step.use(taylor_terms(at, z)).parts()[1]
        for at, z in ((m + 1, y), (m + 1, x), (m, x), (m, r))
    ]
    next_size = taylor_term(m + 1, r) * _square
    sign = step.use(taylor_terms_grow(m + 1, x, r))
    left, right = grown[2].statement.args
    scaled = step.algebra(left * (y - x) == right * (y - x), grown[2])
    facts = [
        step.algebra((m + 2) * _error(m + 1) == y * _error(m) + own, *grown[:2], scaled),
        step.use(sizes_multiply(y, _error(m), r - 1, size), before(x, y, r)),
        step.use(sizes_multiply(*own.args, *size.args), taylor_terms_grow(m, x, r), square),
        step.algebra((m + 1) * next_size == r * size, grown[3]),
        step.algebra(next_size >= 0, sign),
    ]
    law = error_passes_on(y * _error(m), own, _error(m + 1), r, size, m, next_size, 0)
    step.algebra(step.goal, law, *facts, m >= 0)


def _majorant(radius: pp.Term) -> pp.Term:
    return pp.function_of(k, abs(taylor_term(k, radius)))


@pp.lemma(pp.for_all(r, summable(0, _majorant(r))))
def taylor_terms_are_summable(p: pp.Proof) -> None:
    p.intro()
    half = pp.lift(1, pp.REAL) / 2
    law = contractions_are_summable(
        0, pp.floor(2 * abs(r)), pp.function_of(k, taylor_term(k, r)), half
    )
    with p.show(law.statement.args[0].args[1]) as halves:
        halves.intro()
        step = halves.use(taylor_terms(n, r)).parts()[1]
        halves.algebra(halves.goal, step, n + 1 > 2 * abs(r))
    p.use(law, halves)


def _terms(offset: pp.Operand, point: pp.Term) -> pp.Term:
    return pp.function_of(k, wave(k + offset) * taylor_term(k, point))


@pp.lemma(pp.for_all(k, (abs(wave(k)) <= 1) & (wave(k + 2) == -wave(k))))
def waves_alternate(p: pp.Proof) -> None:
    p.intro()
    p.unfold(wave)


@pp.lemma(pp.for_all((shift, x), approaches(0, wave_sums(shift, x), wave_limit(shift, x))))
def waves_converge(p: pp.Proof) -> None:
    p.intro()
    law = comparison_test(0, _terms(shift, x), _majorant(x))
    with p.show(law.statement.args[0].args[1]) as smaller:
        smaller.intro()
        smaller.algebra(smaller.goal, waves_alternate(n + shift).parts()[0])
    p.use(law, smaller, taylor_terms_are_summable(x))
    p.qed(p.use(partial_sums_converge(0, _terms(shift, x))).unfolded(series))


_missed = wave_sums(shift, y)(m) - wave_sums(shift, x)(m) - wave_sums(shift + 1, x)(m - 1) * (y - x)


@pp.lemma(
    pp.for_all(
        (m, shift, x, y, r),
        pp.implies(*_within, abs(_missed) <= sum_between(0, m - 1, _majorant(r)) * _square),
    )
)
def sums_follow_their_tangents(p: pp.Proof) -> None:
    own, later = [_terms(shift, y), _terms(shift, x)], [_terms(shift + 1, x), _majorant(r)]
    base, step = p.induction()
    base.intro()
    empty = [base.use(empty_sum(0, pp.lift(0) - 1, each)) for each in (*own, *later)]
    single = [base.use(last_term(0, 0, each)) for each in own]
    ones = [base.use(taylor_terms(0, each)).parts()[0] for each in (x, y)]
    base.algebra(base.goal, *empty, *single, *ones)
    step.fix()
    before = step.assume()
    step.intro()
    longer = [step.use(last_term(0, m + 1, each)) for each in own]
    longer += [step.use(last_term(0, m, each)) for each in later]
    old, new = (
        fact.args[0].args[2] for fact in (before(shift, x, y, r).statement.args[1], step.goal)
    )
    weight = wave(m + 1 + shift)
    grows = step.algebra(new == old + weight * _error(m), *longer[:3])
    size = taylor_term(m, r) * _square
    close = terms_follow_their_tangents(m, x, y, r), waves_alternate(m + 1 + shift)
    added = step.use(sizes_multiply(weight, _error(m), 1, size), close)
    bounds = [sum_between(0, at, _majorant(r)) * _square for at in (m - 1, m + 1 - 1)]
    room = step.algebra(bounds[0] + size <= bounds[1], longer[3])
    step.qed(grows, added, room, step.use(before(shift, x, y, r)), only=True)


@pp.lemma(
    pp.for_all(
        (u, v, w, a, b, c, h, s),
        pp.implies(
            *(tends(each(n), value, 0) for each, value in ((u, a), (v, b), (w, c))),
            onward(abs(u(n) - v(n) - w(n - 1) * h) <= s, 0),
            abs(a - b - c * h) <= s,
        ),
    )
)
def tangents_pass_to_the_limit(p: pp.Proof) -> None:
    *_, close = p.intro()
    p.use(limit_one_behind(0, w, c))
    term, value = u(n), a
    for factor, each, reached in ((pp.lift(-1, pp.REAL), v(n), b), (-h, w(n - 1), c)):
        parts = pp.function_of(n, factor), pp.function_of(n, each)
        p.use(limits_multiply(0, *parts, factor, reached), constant_sequence(0, factor))
        parts = pp.function_of(n, term), pp.function_of(n, factor * each)
        p.use(limits_add(0, *parts, value, factor * reached))
        term, value = term + factor * each, value + factor * reached
    bounds = []
    for low, high in (((term, value), (s, s)), ((-s, -s), (term, value))):
        with p.show(onward(low[0] <= high[0], 0)) as ordered:
            ordered.intro()
            ordered.algebra(ordered.goal, ordered.use(close(n)))
        sequences = (pp.function_of(n, each[0]) for each in (low, high))
        law = limits_keep_order(0, 0, *sequences, low[1], high[1])
        bounds.append(p.use(law, ordered, constant_sequence(0, s), constant_sequence(0, -s)))
    p.algebra(p.goal, *bounds)


@pp.lemma(
    pp.for_all((shift, x), has_derivative(of_y(wave_limit(shift, y)), x, wave_limit(shift + 1, x)))
)
def derivative_of_a_wave(p: pp.Proof) -> None:
    p.intro()
    radius = abs(x) + 2
    whole = series(0, _majorant(radius))
    sign, below = p.use(
        partial_sums_at_most(0, _majorant(radius)), taylor_terms_are_summable(radius)
    ).parts()
    law = derivative_from_tangent(*p.goal.args, 1, whole)
    with p.show(law.statement.args[0].args[2]) as close:
        close.intro()
        waves = (shift, y), (shift, x), (shift + 1, x)
        values = *(wave_sums(*each) for each in waves), *(wave_limit(*each) for each in waves)
        passed = tangents_pass_to_the_limit(*values, y - x, whole * _square)
        with close.show(passed.statement.args[0].args[3]) as sums:
            sums.intro()
            near = sums.use(sums_follow_their_tangents(n, shift, x, y, radius))
            room = sums.algebra(near.statement.args[1] <= whole * _square, below(n - 1))
            sums.qed(near, room, only=True)
        close.use(
            passed,
            sums,
            [waves_converge(*each) for each in waves],
        )
    p.use(law, close, sign)


@pp.lemma(
    pp.for_all(
        (order, shift, x, s),
        pp.implies(
            pp.for_all(n, wave(n + order) == s * wave(n + shift)),
            wave_limit(order, x) == s * wave_limit(shift, x),
        ),
    )
)
def waves_scale(p: pp.Proof) -> None:
    (same,) = p.intro()
    mine, other = wave_sums(order, x), wave_sums(shift, x)
    with p.show(pp.for_all(m, mine(m - 1) == s * other(m - 1))) as alike:
        base, step = alike.induction()
        terms = _terms(order, x), _terms(shift, x)
        base.algebra(base.goal, *(base.use(empty_sum(0, -1, each)) for each in terms))
        (before,) = step.intro()
        step.algebra(
            step.goal, before, same(m), *(step.use(last_term(0, m, each)) for each in terms)
        )
    value = s * wave_limit(shift, x)
    scaled = limits_multiply(0, pp.function_of(n, s), other, *value.args)
    p.use(scaled, constant_sequence(0, s), waves_converge(shift, x))
    with p.show(onward(mine(n) == s * other(n), 0)) as onwards:
        onwards.intro()
        onwards.algebra(onwards.goal, onwards.use(alike(n + 1)))
    p.use(limit_of_the_tail(0, 0, mine, pp.function_of(n, s * other(n)), value), onwards)
    p.use(limits_are_unique(0, mine, wave_limit(order, x), value), waves_converge(order, x))


def _by_the_next_wave(p: pp.Proof, own: int, slope: int, sign: int) -> None:
    p.intro()
    p.unfold(sin, cos)
    following = pp.lift(own) + 1
    with p.show(pp.for_all(n, wave(n + following) == sign * wave(n + slope))) as same:
        same.intro()
        same.unfold(wave)
    p.qed(
        derivative_of_a_wave(own, x),
        p.use(waves_scale(following, slope, x, sign), same),
        only=True,
    )


@pp.rule.derivative
@pp.lemma(pp.for_all(x, has_derivative(of_y(sin(y)), x, cos(x))))
def derivative_of_sin(p: pp.Proof) -> None:
    _by_the_next_wave(p, 0, 1, 1)


@pp.rule.derivative
@pp.lemma(pp.for_all(x, has_derivative(of_y(cos(y)), x, -sin(x))))
def derivative_of_cos(p: pp.Proof) -> None:
    _by_the_next_wave(p, 1, 0, -1)


_ZERO = pp.lift(0, pp.REAL)


@pp.lemma(pp.for_all(shift, wave_limit(shift, _ZERO) == wave(0 + shift)))
def waves_at_zero(p: pp.Proof) -> None:
    p.intro()
    sums, value, terms = wave_sums(shift, _ZERO), wave(0 + shift), _terms(shift, _ZERO)
    with p.show(pp.for_all(m, sums(m) == value)) as constant:
        base, step = constant.induction()
        known = last_term(0, 0, terms), empty_sum(0, -1, terms), taylor_terms(0, 0)
        base.algebra(base.goal, *map(base.use, known))
        (before,) = step.intro()
        later = last_term(0, m + 1, terms), taylor_terms(m, 0)
        step.algebra(step.goal, before, *map(step.use, later), m >= 0)
    law = limit_of_the_tail(0, 0, sums, pp.function_of(n, value), value)
    p.use(law, constant, constant_sequence(0, value))
    p.use(limits_are_unique(0, sums, wave_limit(shift, _ZERO), value), waves_converge(shift, 0))


@pp.rule.about(sin(x))
@pp.rule.rewrite
@pp.lemma(sin(0) == 0)
def sin_of_zero(p: pp.Proof) -> None:
    p.unfold(sin)
    p.qed(waves_at_zero(0), wave)


@pp.rule.about(cos(x))
@pp.rule.rewrite
@pp.lemma(cos(0) == 1)
def cos_of_zero(p: pp.Proof) -> None:
    p.unfold(cos)
    p.qed(waves_at_zero(1), wave)


_circle = of_y(sin(y) * sin(y) + cos(y) * cos(y))


@pp.rule.about(sin(x), restates=True)
@pp.rule.about(cos(x), restates=True)
@pp.lemma(pp.for_all(x, _circle(x) == 1))
def sin_and_cos_on_the_circle(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(t, has_derivative(_circle, t, 0))) as flat:
        flat.intro()
        squares = [
            flat.use(derivative_of_product(curve, curve, t, slope, slope), law(t))
            for curve, slope, law in (
                (of_y(sin(y)), cos(t), derivative_of_sin),
                (of_y(cos(y)), -sin(t), derivative_of_cos),
            )
        ]
        (f, _, d), (g, _, e) = (each.statement.args for each in squares)
        both = flat.use(derivative_of_sum(f, g, t, d, e))
        flat.qed(both, flat.algebra(d + e == 0), only=True)
    ends = pp.minimum(x, 0), pp.maximum(x, 0)
    level = [p.use(law(_circle, of_y(_ZERO), *ends), flat) for law in (increasing, decreasing)]
    p.qed(level, p.algebra(_circle(0) == 1, sin_of_zero, cos_of_zero), only=True)


@pp.rule.about(sin(x), sin(y))
@pp.rule.about(cos(x), cos(y))
@pp.lemma(pp.for_all((x, y), pp.implies(x == y, (sin(x) == sin(y)) & (cos(x) == cos(y)))))
def equal_angles(p: pp.Proof) -> None:
    p.intro()
