"""Jensen's inequality for finitely many points, and the chords of a convex function."""

from collections.abc import Callable
from typing import NamedTuple

import pacproof as pp
from pacproof.theorems.library.families.lemmas.ranges import a, along, b, k
from pacproof.theorems.library.families.lemmas.sums import summed
from pacproof.theorems.library.functions.properties import (
    concave_on,
    convex_on,
    lipschitz_on,
    nondecreasing_on,
    nonincreasing_on,
)
from pacproof.theorems.library.series import each, empty_sum, last_term

S = pp.variable("S", pp.set_sort(pp.REAL))
f = pp.variable("f", pp.function_sort(pp.REAL, pp.REAL))
g, w = pp.variables("g w", pp.function_sort(pp.INT, pp.REAL))
r, s, t, u, x, y, z = pp.variables("r s t u x y z", pp.REAL)


class Space(NamedTuple):
    """What Jensen's proof needs to know of the line, or of R^d."""

    points: pp.Term
    is_inside: Callable[[pp.Term], pp.Term]
    # A typical coordinate of a point, and that a formula holds of every coordinate.
    coordinate: Callable[[pp.Term], pp.Term]
    throughout: Callable[[pp.Term], pp.Term]
    # The point with this typical coordinate.
    built: Callable[[pp.Term], pp.Term]
    mixture: Callable[[pp.Term, pp.Term, pp.Term], pp.Term]
    opened: tuple[pp.Symbol, ...]


@pp.lemma(
    pp.for_all(
        (r, s, t, x, y, z),
        pp.implies(
            r > 0, s >= 0, t == r + s, z == x + s * y, z / t == (1 - s / t) * (x / r) + s / t * y
        ),
    )
)
def running_mean(p: pp.Proof) -> None:
    p.algebra(z / t == (1 - s / t) * (x / r) + s / t * y, *p.intro())


_chord = (1 - s / t) * x + s / t * y


@pp.lemma(
    pp.for_all(
        (r, s, t, u, x, y, z),
        pp.implies(r > 0, s >= 0, t == r + s, z <= _chord, x * r <= u, z * t <= u + s * y),
    )
)
def running_bound(p: pp.Proof) -> None:
    given = p.intro()
    whole = p.algebra(z * t <= r * x + s * y, *given[:4])
    p.algebra(p.goal, whole, given[4])


def by_running_means(
    p: pp.Proof, space: Space, function: pp.Term, point: pp.Term, shape: pp.Symbol, sign: int
) -> None:
    """Each mean of the first k points is a mixture of the mean before it and point k."""
    is_shaped, *given = p.intro()
    weights, inside, _, point_inside, is_mean = given[-5:]
    new = space.points(k)
    weighted = pp.function_of(k, w(k) * space.coordinate(new))
    valued = pp.function_of(k, w(k) * function(new))

    def total(term: pp.Term, last: pp.Term) -> pp.Term:
        return summed(term(k), a, last)

    def mean(last: pp.Term) -> pp.Term:
        return space.built(total(weighted, last) / total(w, last))

    def claim(last: pp.Term) -> pp.Term:
        weight, values = total(w, last), total(valued, last)
        nothing = (values == 0) & space.throughout(total(weighted, last) == 0)
        bound = sign * function(mean(last)) * weight <= sign * values
        holds = space.is_inside(mean(last)) & bound
        return pp.all_of(
            weight >= 0, pp.implies(weight == 0, nothing), pp.implies(weight > 0, holds)
        )

    def same(
        q: pp.Proof, left: pp.Term, right: pp.Term, prove: Callable[[pp.Proof], object]
    ) -> pp.Fact:
        with q.show(space.throughout(space.coordinate(left) == space.coordinate(right))) as alike:
            alike.intro()
            prove(alike)
            alike.qed(*space.opened)
        laws = [pp.extensionality(left, right)] if space.opened else []
        return q.have(left == right, alike, laws, *space.opened)

    def at_coordinate(q: pp.Proof, fact: pp.Fact) -> pp.Fact:
        is_general = fact.statement.op == "forall"
        return q.use(fact(pp.variable("i", pp.INT))) if is_general else fact

    def start(q: pp.Proof, last: pp.Term) -> None:
        with q.show(space.throughout(total(weighted, last) == 0)) as empty:
            empty.intro()
            empty.use(empty_sum(a, last, weighted))
        zeros = [q.use(empty_sum(a, last, term)) for term in (w, valued)]
        q.algebra(q.goal, empty, *zeros)

    def step(q: pp.Proof, before: pp.Fact) -> None:
        signed, if_nothing, if_something = before.parts()
        old, now = total(w, k - 1), total(w, k)
        weight, _ = q.use(weights(k)), q.use(inside(k))
        grown, more = (q.use(last_term(a, k, term)) for term in (w, valued))
        with q.show(pp.implies(old == 0, claim(k))) as first:
            no_weight = first.assume()
            no_value, no_point = first.use(if_nothing).parts()

            def known(c: pp.Proof) -> list[pp.Fact]:
                longer = c.use(last_term(a, k, weighted))
                return [longer, at_coordinate(c, no_point), grown, no_weight]

            _, still_nothing, something = first.split()
            empty = still_nothing.assume()
            values, points = still_nothing.split()
            values.algebra(values.goal, empty, no_value, more, grown, no_weight)
            points.intro()
            points.algebra(points.goal, empty, *known(points))
            positive = something.assume()
            quotient = total(weighted, k) / now == space.coordinate(new)
            moved = same(
                something, mean(k), new, lambda c: c.algebra(quotient, positive, *known(c))
            )
            value = something.have(function(mean(k)) == function(new), moved, only=True)
            something.algebra(something.goal.args[1], value, no_value, more, grown, no_weight)
        with q.show(pp.implies(old > 0, claim(k))) as later:
            positive = later.assume()
            _, bound = later.use(if_something).parts()
            share = w(k) / now
            later.algebra(pp.between(0, share, 1), positive, weight, grown)
            mixed = space.mixture(share, mean(k - 1), new)
            sums = total(weighted, k - 1), space.coordinate(new), total(weighted, k)
            law = running_mean(old, w(k), now, *sums)
            moved = same(later, mean(k), mixed, lambda c: c.use(law, last_term(a, k, weighted)))
            chord = later.use(is_shaped.unfolded(shape)(mean(k - 1), new, share))
            value = later.have(function(mean(k)) == function(mixed), moved, only=True)
            heights = [sign * function(each) for each in (mean(k - 1), new, mean(k))]
            law = running_bound(old, w(k), now, sign * total(valued, k - 1), *heights)
            below = later.algebra(law.statement.args[0].args[3], chord, value)
            reached = later.algebra(
                claim(k).args[2].args[1].args[1], later.use(law, below, bound), more
            )
            closed = [each(mean(k - 1), new, share) for each in given[:-5]]
            within = later.have(space.is_inside(mean(k)), closed, *space.opened)
            later.algebra(later.goal, reached, within, positive, weight, grown)
        q.algebra(q.goal, first, later, signed)

    _, bound = p.use(along(p, claim, start, step).parts()[2]).parts()
    quotient = total(weighted, b) / total(w, b) == space.coordinate(point)
    moved = same(
        p, mean(b), point, lambda c: c.algebra(quotient, at_coordinate(c, is_mean), total(w, b) > 0)
    )
    p.algebra(p.goal, bound, p.have(function(mean(b)) == function(point), moved, point_inside))


_LINE = Space(
    points=g,
    is_inside=S,
    coordinate=lambda point: point,
    throughout=lambda formula: formula,
    built=lambda entry: entry,
    mixture=lambda share, old, new: (1 - share) * old + share * new,
    opened=(),
)
_W = summed(w(k))
_values = summed(w(k) * f(g(k)))
_given = (
    pp.for_all((x, z, t), pp.implies(S(x), S(z), pp.between(0, t, 1), S((1 - t) * x + t * z))),
    each(w(k) >= 0),
    each(S(g(k))),
    _W > 0,
    pp.TRUE,
    y * _W == summed(w(k) * g(k)),
)


@pp.lemma(
    pp.for_all((a, b, S, f, w, g, y), pp.implies(convex_on(f, S), *_given, f(y) * _W <= _values))
)
def finite_jensen(p: pp.Proof) -> None:
    by_running_means(p, _LINE, f, y, convex_on, 1)


@pp.lemma(
    pp.for_all((a, b, S, f, w, g, y), pp.implies(concave_on(f, S), *_given, _values <= f(y) * _W))
)
def concave_finite_jensen(p: pp.Proof) -> None:
    by_running_means(p, _LINE, f, y, concave_on, -1)


def _chords(sign: int) -> pp.Term:
    below = sign * ((z - y) * f(x) + (y - x) * f(z) - (z - x) * f(y)) >= 0
    return pp.for_all((x, y, z), pp.implies(S(x), S(z), pp.between(x, y, z), below))


@pp.lemma(
    pp.for_all(
        (t, r, s, u, x, y, z),
        pp.implies(
            x < z,
            t * (z - x) == y - x,
            s <= (1 - t) * r + t * u,
            (z - x) * s <= (z - y) * r + (y - x) * u,
        ),
    )
)
def chord_by_its_share(p: pp.Proof) -> None:
    ordered, share, below = p.intro()
    chord = (1 - t) * r + t * u
    room = p.algebra(chord - s >= 0, below), p.algebra(z - x > 0, ordered)
    scaled = p.algebra((z - x) * (chord - s) >= 0, *room)
    p.algebra(p.goal, scaled, p.algebra((z - x) * chord == (z - y) * r + (y - x) * u, share))


def _by_its_share(p: pp.Proof, shape: pp.Symbol, sign: int) -> None:
    is_shaped, *_ = p.intro()
    share = (y - x) / (z - x)
    with p.show(pp.implies(x < z, p.goal)) as apart:
        ordered = apart.assume()
        mixed = (1 - share) * x + share * z
        apart.algebra(pp.between(0, share, 1), ordered, pp.between(x, y, z))
        value = apart.have(f(mixed) == f(y), apart.algebra(mixed == y, ordered), only=True)
        chord = apart.use(is_shaped.unfolded(shape)(x, z, share))
        law = chord_by_its_share(share, *(sign * f(each) for each in (x, y, z)), x, y, z)
        scaled = apart.algebra(share * (z - x) == y - x, ordered)
        below = apart.algebra(law.statement.args[0].args[2], chord, value)
        apart.algebra(apart.goal, apart.use(law, scaled, below))
    p.algebra(p.goal, apart, pp.between(x, y, z))


@pp.rule.about(convex_on(f, S), delay=1)
@pp.lemma(pp.for_all((f, S), pp.implies(convex_on(f, S), _chords(1))))
def below_its_chords(p: pp.Proof) -> None:
    _by_its_share(p, convex_on, 1)


@pp.rule.about(concave_on(f, S), delay=1)
@pp.lemma(pp.for_all((f, S), pp.implies(concave_on(f, S), _chords(-1))))
def above_its_chords(p: pp.Proof) -> None:
    _by_its_share(p, concave_on, -1)


for shape, law in ((convex_on, finite_jensen), (concave_on, concave_finite_jensen)):
    pp.rule.about(shape(f, S), f(y), _values, delay=1)(law)
    pp.rule.about(shape(f, S), f(y), summed(w(k) * g(k)), delay=2)(law)
for shape in (convex_on, concave_on, nondecreasing_on, nonincreasing_on):
    pp.rule.about(shape(f, S))(shape)
pp.rule.about(lipschitz_on(f, S, t))(lipschitz_on)
