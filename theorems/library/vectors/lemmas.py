"""Coordinates of the tuples that the vector operations build, and Jensen's inequality in R^d."""

import pacproof as pp
from pacproof.theorems.library.families.lemmas.inequalities import (
    length_squared,
    triangle_inequality,
)
from pacproof.theorems.library.families.lemmas.ranges import a, along, b, k
from pacproof.theorems.library.families.lemmas.sums import summed
from pacproof.theorems.library.functions.lemmas.convexity import Space, by_running_means
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.series import (
    each,
    empty_sum,
    last_term,
    sum_between,
    sum_scaled,
    termwise_at_most,
)
from pacproof.theorems.library.vectors.definitions import (
    VECTOR,
    concave_in,
    convex_in,
    lipschitz_in,
    plus,
    scaled,
    vector_sum,
)

d, i = pp.variables("d i", pp.INT)
t = pp.variable("t", pp.REAL)
x, y = pp.variables("x y", VECTOR)
g, h, w = pp.variables("g h w", pp.function_sort(pp.INT, pp.REAL))
v = pp.variable("v", pp.function_sort(pp.INT, VECTOR))
f = pp.variable("f", pp.function_sort(VECTOR, pp.REAL))


def _built(entries: pp.Term) -> pp.Term:
    return pp.tuple_of(d, i, entries(i))


def _throughout(condition: pp.Term) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, d), condition))


@pp.rule.rewrite
@pp.lemma(pp.for_all((d, g, k), pp.implies(pp.below(k, d), _built(g)[k] == g(k))))
def coordinate_of_built(p: pp.Proof) -> None:
    p.intro()


@pp.rule.rewrite
@pp.lemma(pp.for_all((d, g), pp.implies(d >= 0, pp.length(_built(g)) == d)))
def length_of_built(p: pp.Proof) -> None:
    p.intro()


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (x, y),
        pp.implies(
            pp.length(x) == pp.length(y),
            pp.for_all(i, pp.implies(pp.below(i, pp.length(x)), x[i] == y[i])),
            x == y,
        ),
    )
)
def equal_by_coordinates(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(x, y))


@pp.rule.congruent
@pp.lemma(
    pp.for_all((d, g, h), pp.implies(_throughout(g(i) == h(i)), d >= 0, _built(g) == _built(h)))
)
def built_congruent(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(_built(g), _built(h)))


@pp.rule.rewrite
@pp.lemma(pp.for_all((d, x), pp.implies(pp.length(x) == d, pp.tuple_of(d, i, x[i]) == x)))
def built_from_its_coordinates(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(pp.tuple_of(d, i, x[i]), x))


def _norm(entry: pp.Term) -> pp.Term:
    """Of the vector whose coordinate i, counting from 1, is the term."""
    return sqrt(sum_between(1, d, pp.function_of(i, entry * entry)))


def _entry(last: pp.Term) -> pp.Term:
    return summed(v(k)[i - 1], a, last)


_norms = pp.function_of(k, _norm(v(k)[i - 1]))


@pp.rule.about(vector_sum(d, a, b, v), delay=2)
@pp.lemma(pp.for_all((d, a, b, v), _norm(_entry(b)) <= sum_between(a, b, _norms)))
def norm_of_a_sum(p: pp.Proof) -> None:
    p.intro()
    column = _entry(b).args[2]

    def start(q: pp.Proof, last: pp.Term) -> None:
        entries = pp.function_of(i, _entry(last))
        squares = pp.function_of(i, entries(i) * entries(i))
        law = termwise_at_most(1, d, squares, pp.function_of(i, 0 * squares(i)))
        with q.show(law.statement.args[0]) as zeros:
            zeros.fix("i")
            zeros.assume()
            zeros.algebra(zeros.goal, zeros.use(empty_sum(a, last, column)))
        known = q.use(law, zeros), sum_scaled(1, d, squares, 0), length_squared(1, d, entries)
        q.algebra(q.goal, *known, q.use(empty_sum(a, last, _norms)))

    def step(q: pp.Proof, before: pp.Fact) -> None:
        sides = (pp.function_of(i, each) for each in (_entry(k - 1), v(k)[i - 1], _entry(k)))
        law = triangle_inequality(1, d, *sides, 1)
        with q.show(law.statement.args[0].args[1]) as added:
            added.fix("i")
            added.assume()
            added.algebra(added.goal, added.use(last_term(a, k, column)))
        q.algebra(q.goal, before, q.use(law, added), q.use(last_term(a, k, _norms)))

    along(p, lambda last: _norm(_entry(last)) <= sum_between(a, last, _norms), start, step)


_W = summed(w(k))
_values = summed(w(k) * f(v(k)))
_given = (
    each(w(k) >= 0),
    each(pp.length(v(k)) == d),
    _W > 0,
    pp.length(y) == d,
    _throughout(y[i] * _W == summed(w(k) * v(k)[i])),
)
_SPACE = Space(
    points=v,
    is_inside=lambda point: pp.length(point) == d,
    coordinate=lambda point: point[i],
    throughout=_throughout,
    built=lambda entry: pp.tuple_of(d, i, entry),
    mixture=lambda share, old, new: plus(d, scaled(d, 1 - share, old), scaled(d, share, new)),
    opened=(plus, scaled),
)
_evenly = {"w": pp.function_of(k, pp.lift(1, pp.REAL))}


@pp.lemma(
    pp.for_all((a, b, d, f, w, v, y), pp.implies(convex_in(d, f), *_given, f(y) * _W <= _values))
)
def jensen_for_vectors(p: pp.Proof) -> None:
    by_running_means(p, _SPACE, f, y, convex_in, 1)


@pp.lemma(
    pp.for_all((a, b, d, f, w, v, y), pp.implies(concave_in(d, f), *_given, _values <= f(y) * _W))
)
def concave_jensen_for_vectors(p: pp.Proof) -> None:
    by_running_means(p, _SPACE, f, y, concave_in, -1)


for shape, law in ((convex_in, jensen_for_vectors), (concave_in, concave_jensen_for_vectors)):
    pp.rule.about(shape(d, f), f(y), vector_sum(d, a, b, v), values=_evenly, delay=1)(law)
    weighted = vector_sum(d, a, b, pp.function_of(k, pp.tuple_of(d, i, w(k) * v(k)[i])))
    pp.rule.about(shape(d, f), f(y), weighted, delay=1)(law)
    pp.rule.about(shape(d, f))(shape)
pp.rule.about(lipschitz_in(d, f, t))(lipschitz_in)
pp.rule.rewrite(vector_sum)
