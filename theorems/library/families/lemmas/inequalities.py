"""The standard inequalities between sums: Cauchy–Schwarz, the triangle, and Jensen's for exp."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent, log_below_every_tangent
from pacproof.theorems.library.exponential import log_of_one, log_of_quotient
from pacproof.theorems.library.families.lemmas.ranges import a, along, b, k
from pacproof.theorems.library.families.lemmas.sums import (
    combination_at_most,
    sum_of_constant,
    sum_of_sum,
    summed,
    weighted_sum_positive,
)
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.series import (
    each,
    empty_sum,
    last_term,
    sum_nonnegative,
    sum_scaled,
    termwise_at_most,
)

r, s, t, u, x, y = pp.variables("r s t u x y", pp.REAL)
f, g, h, w = pp.variables("f g h w", pp.function_sort(pp.INT, pp.REAL))


def _of_k(term: pp.Operand) -> pp.Term:
    return pp.function_of(k, pp.lift(term, pp.REAL))


def _within(middle: pp.Term, left: pp.Term, right: pp.Term) -> pp.Term:
    """The middle is at most the geometric mean of the other two, in size."""
    return pp.all_of(left >= 0, right >= 0, middle * middle <= left * right)


@pp.lemma(pp.for_all((r, s, t), pp.implies(_within(r, s, t), 2 * r <= s + t)))
def geometric_below_arithmetic(p: pp.Proof) -> None:
    p.algebra(2 * r <= s + t, *p.intro())


@pp.lemma(
    pp.for_all((r, s, t, u), pp.implies(pp.between(0, r, s), pp.between(0, t, u), r * t <= s * u))
)
def products_compare(p: pp.Proof) -> None:
    p.algebra(r * t <= s * u, *p.intro())


@pp.lemma(
    pp.for_all(
        (r, s, t, u, x, y),
        pp.implies(_within(r, s, t), _within(u, x, y), _within(r + u, s + x, t + y)),
    )
)
def geometric_means_add(p: pp.Proof) -> None:
    first, second = (given.parts() for given in p.intro())
    squares = p.algebra(r * r >= 0), p.algebra(u * u >= 0)
    both = p.algebra(
        (r * r) * (u * u) <= (s * t) * (x * y),
        products_compare(r * r, s * t, u * u, x * y),
        *squares,
        first[2],
        second[2],
    )
    signs = p.algebra(s * y >= 0, first[0], second[1]), p.algebra(t * x >= 0, first[1], second[0])
    square = p.algebra((r * u) * (r * u) <= (s * y) * (t * x), both)
    cross = p.use(geometric_below_arithmetic(r * u, s * y, t * x), signs, square)
    p.algebra((r + u) * (r + u) <= (s + x) * (t + y), cross, first[2], second[2])


_F, _G, _H = summed(f(k)), summed(g(k)), summed(h(k))


@pp.rule.about(_H, _F, _G, when=h(k) * h(k) == f(k) * g(k), delay=1)
@pp.lemma(
    pp.for_all((a, b, f, g, h), pp.implies(each(_within(h(k), f(k), g(k))), _H * _H <= _F * _G))
)
def cauchy_schwarz(p: pp.Proof) -> None:
    """In the form that asks only that h² ≤ f·g in each term."""
    (each_term,) = p.intro()

    def sums(last: pp.Term) -> list[pp.Term]:
        return [summed(term(k), a, last) for term in (h, f, g)]

    def start(q: pp.Proof, last: pp.Term) -> None:
        q.algebra(q.goal, *(q.use(empty_sum(a, last, term)) for term in (h, f, g)))

    def step(q: pp.Proof, before: pp.Fact) -> None:
        added = q.use(geometric_means_add(*sums(k - 1), h(k), f(k), g(k)), q.use(each_term(k)))
        longer = [q.use(last_term(a, k, term)) for term in (h, f, g)]
        q.algebra(q.goal, added, *longer)

    along(p, lambda n: _within(*sums(n)), start, step)


@pp.rule.about(_H, _F, when=h(k) * h(k) == f(k), delay=1)
@pp.lemma(
    pp.for_all(
        (a, b, f, h), pp.implies(a <= b + 1, each(h(k) * h(k) <= f(k)), _H * _H <= (b - a + 1) * _F)
    )
)
def square_of_sum(p: pp.Proof) -> None:
    _, squares = p.intro()
    one = pp.lift(1, pp.REAL)
    with p.show(each(_within(h(k), f(k), one))) as terms:
        terms.intro()
        terms.algebra(terms.goal, terms.use(squares(k)))
    bound = p.use(cauchy_schwarz(a, b, f, _of_k(1), h), terms)
    p.algebra(p.goal, bound, p.use(sum_of_constant(a, b, 1)))


@pp.rule.about(_F, _G, when=f(k) * g(k) == 1, delay=1)
@pp.lemma(
    pp.for_all(
        (a, b, f, g),
        pp.implies(
            a <= b + 1,
            each(_within(pp.lift(1, pp.REAL), f(k), g(k))),
            (b - a + 1) * (b - a + 1) <= _F * _G,
        ),
    )
)
def harmonic_below_arithmetic(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(cauchy_schwarz(a, b, f, g, _of_k(1))), p.use(sum_of_constant(a, b, 1)))


def _squares(term: pp.Term) -> pp.Term:
    return summed(term(k) * term(k))


def _length(term: pp.Term) -> pp.Term:
    return sqrt(_squares(term))


_products = summed(f(k) * g(k))


@pp.lemma(pp.for_all((a, b, f), (_length(f) >= 0) & (_length(f) * _length(f) == _squares(f))))
def length_squared(p: pp.Proof) -> None:
    p.intro()
    with p.show(each(f(k) * f(k) >= 0)) as signs:
        signs.intro()
        signs.algebra(signs.goal)
    p.use(sqrt_squared(_squares(f)), p.use(sum_nonnegative(a, b, _of_k(f(k) * f(k))), signs))


@pp.rule.about(_squares(f), _squares(g), delay=1, closed=True)
@pp.lemma(pp.for_all((a, b, f, g), _products * _products <= _squares(f) * _squares(g)))
def cauchy_schwarz_for_squares(p: pp.Proof) -> None:
    p.intro()
    terms = [_of_k(left(k) * right(k)) for left, right in ((f, f), (g, g), (f, g))]
    with p.show(each(_within(terms[2](k), terms[0](k), terms[1](k)))) as within:
        within.intro()
        within.algebra(within.goal)
    p.use(cauchy_schwarz(a, b, *terms), within)


@pp.lemma(
    pp.for_all(
        (r, s, t, x, y),
        pp.implies(
            r * r <= s * t,
            (x >= 0) & (x * x == s),
            (y >= 0) & (y * y == t),
            pp.between(-(x * y), r, x * y),
        ),
    )
)
def roots_of_a_bound(p: pp.Proof) -> None:
    p.algebra(pp.between(-(x * y), r, x * y), *p.intro())


_lengths = _length(f) * _length(g)


@pp.rule.about(_length(f), _length(g), delay=1, closed=True)
@pp.lemma(pp.for_all((a, b, f, g), pp.between(-_lengths, _products, _lengths)))
def cauchy_schwarz_for_lengths(p: pp.Proof) -> None:
    p.intro()
    law = roots_of_a_bound(_products, _squares(f), _squares(g), _length(f), _length(g))
    given = cauchy_schwarz_for_squares(a, b, f, g), length_squared(a, b, f), length_squared(a, b, g)
    p.use(law, given)


@pp.lemma(
    pp.for_all(
        (a, b, f, g, h, s),
        pp.implies(
            (s == 1) | (s == -1),
            each(h(k) * h(k) == (f(k) + s * g(k)) ** 2),
            _length(h) <= _length(f) + _length(g),
        ),
    )
)
def triangle_inequality(p: pp.Proof) -> None:
    """For the Euclidean length of h = ±f ± g."""
    is_sign, same = p.intro()
    squares = [_of_k(each(k) * each(k)) for each in (f, g, h)]
    both, cross = _of_k(squares[0](k) + squares[1](k)), _of_k(f(k) * g(k))
    law = combination_at_most(a, b, -2 * s, 1, cross, squares[2], both)
    with p.show(law.statement.args[0]) as terms:
        terms.intro()
        terms.algebra(terms.goal, terms.use(same(k)), is_sign)
    sums = p.use(law, terms), sum_of_sum(a, b, *squares[:2])
    bound = _squares(f) + _squares(g) + 2 * _lengths
    below = p.algebra(_squares(h) <= bound, *sums, is_sign, cauchy_schwarz_for_lengths(a, b, f, g))
    p.algebra(p.goal, below, *(length_squared(a, b, each) for each in (f, g, h)))


for sign in (1, -1):
    pp.rule.about(
        *map(_length, (h, f, g)),
        values={"s": sign},
        when=h(k) * h(k) == (f(k) + sign * g(k)) ** 2,
        delay=1,
    )(triangle_inequality)

_W = summed(w(k))
_weights = (each(w(k) >= 0), _W > 0)
_mean = summed(w(k) * f(k)) / _W


def _by_tangent(
    p: pp.Proof, weights: pp.Fact, line: tuple[pp.Term, pp.Term], term: pp.Term, *by: pp.Fact
) -> pp.Fact:
    """The facts put each term(k) above a line in f(k). This sums that, with the weights."""
    law = combination_at_most(a, b, *line, w, _of_k(w(k) * f(k)), _of_k(w(k) * term))
    with p.show(law.statement.args[0]) as terms:
        terms.intro()
        above = terms.algebra(line[0] + line[1] * f(k) <= term, *map(terms.use, by))
        terms.algebra(terms.goal, above, terms.use(weights(k)))
    return p.use(law, terms)


@pp.rule.about(summed(w(k) * exp(f(k))), delay=1, closed=True)
@pp.lemma(
    pp.for_all((a, b, w, f), pp.implies(*_weights, _W * exp(_mean) <= summed(w(k) * exp(f(k)))))
)
def jensen_for_exp(p: pp.Proof) -> None:
    weights, positive = p.intro()
    line = exp(_mean) * (1 - _mean), exp(_mean)
    below = _by_tangent(p, weights, line, exp(f(k)), exp_above_every_tangent(_mean, f(k)))
    p.algebra(p.goal, below, positive)


_logarithms = summed(w(k) * log(f(k)))


@pp.rule.about(_logarithms, delay=1, closed=True)
@pp.lemma(
    pp.for_all((a, b, w, f), pp.implies(each(f(k) > 0), *_weights, _logarithms <= _W * log(_mean)))
)
def jensen_for_log(p: pp.Proof) -> None:
    """With equal weights, the geometric mean is at most the arithmetic one."""
    inside, weights, positive = p.intro()
    above = p.algebra(_mean > 0, p.use(weighted_sum_positive(a, b, w, f)), positive)
    tangent = log_below_every_tangent(_mean, f(k))
    with p.show(each(-log(f(k)) >= 1 - log(_mean) + -1 / _mean * f(k))) as tangents:
        tangents.intro()
        tangents.algebra(tangents.goal, tangents.use(tangent, inside(k)), above)
    below = _by_tangent(p, weights, (1 - log(_mean), -1 / _mean), -log(f(k)), tangents(k))
    negated = _of_k(-1 * (w(k) * log(f(k))))
    with p.show(each(w(k) * -log(f(k)) <= negated(k))) as same:
        same.intro()
        same.algebra(same.goal)
    flipped = p.use(termwise_at_most(a, b, _of_k(w(k) * -log(f(k))), negated), same)
    scaled = sum_scaled(a, b, _logarithms.args[2], -1)
    cancels = p.algebra(-1 / _mean * summed(w(k) * f(k)) == -_W, above, positive)
    p.algebra(p.goal, below, flipped, scaled, cancels)


_inverse_mean = summed(w(k) * (1 / f(k))) / _W


@pp.rule.about(_logarithms, delay=1, closed=True)
@pp.lemma(
    pp.for_all(
        (a, b, w, f),
        pp.implies(each(f(k) > 0), *_weights, -(_W * log(_inverse_mean)) <= _logarithms),
    )
)
def log_sum_inequality(p: pp.Proof) -> None:
    """Gibbs's inequality and the bound on an entropy are cases of it."""
    inside, _, _ = p.intro()
    inverse = _of_k(1 / f(k))
    mirrored = _of_k(w(k) * log(inverse(k)))
    with p.show(
        each((inverse(k) > 0) & (-1 * mirrored(k) + 0 * w(k) <= w(k) * log(f(k))))
    ) as terms:
        terms.intro()
        positive = terms.use(inside(k))
        terms.algebra(terms.goal, positive, terms.use(log_of_quotient(1, f(k))), log_of_one)
    signs = p.have(each(inverse(k) > 0), terms, only=True)
    law = combination_at_most(a, b, -1, 0, mirrored, w, _logarithms.args[2])
    p.algebra(p.goal, p.use(jensen_for_log(a, b, w, inverse), signs), p.use(law, terms))
