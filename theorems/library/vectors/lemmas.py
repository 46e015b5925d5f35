"""Coordinates of the tuples that the vector operations build, and Jensen's inequality in R^d."""

import pacproof as pp
from pacproof.theorems.library.families.lemmas.ranges import a, b, each, k
from pacproof.theorems.library.families.lemmas.sums import summed
from pacproof.theorems.library.functions.lemmas.convexity import Space, by_running_means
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
