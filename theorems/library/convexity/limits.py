"""Bolzano and Weierstrass: a bounded family that shrinks with η can be made to converge."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.calculus.suprema import least_bound_exists
from pacproof.theorems.library.convexity.distances import apart, d, i, in_space, squared_distance, x
from pacproof.theorems.library.convexity.sets import (
    C,
    adheres,
    eta,
    is_body,
    is_closed,
    parts_of_body,
    rho,
    within_box,
)
from pacproof.theorems.library.sums import total, total_congruent, total_step
from pacproof.theorems.library.tuples import Z, append, append_entries, z

F = pp.variable("F", pp.function_sort(pp.REAL, pp.set_sort(Z)))
value = pp.variable("value", pp.function_sort(Z, pp.REAL))
place = pp.variable("place", pp.function_sort(Z, x.sort))
delta, level, limit = pp.variables("delta level limit", pp.REAL)

shrinks = pp.define(
    "shrinks",
    (F,),
    pp.for_all(eta, pp.implies(eta > 0, pp.exists(z, F(eta, z))))
    & pp.for_all((delta, eta, z), pp.implies(delta > 0, delta <= eta, F(delta, z), F(eta, z))),
    words="the set F(η) shrinks as η falls to 0, and is never empty",
)


def narrowed(family: pp.Term, error: pp.Term) -> pp.Term:
    """The members of each set at which the error is below η."""
    member = pp.variable("member", error.sort.args[0])
    return pp.function_of((eta, member), pp.all_of(family(eta, member), error(member) < eta))


@pp.lemma(
    pp.for_all(
        (F, value),
        pp.implies(
            shrinks(F),
            pp.for_all(
                eta, pp.implies(eta > 0, pp.exists(z, pp.all_of(F(eta, z), value(z) < eta)))
            ),
            shrinks(narrowed(F, value)),
        ),
    )
)
def narrowing_shrinks(p: pp.Proof) -> None:
    family, found = p.intro()
    p.unfold(shrinks)
    some, nested = p.split()
    some.qed(found)
    nested.intro()
    nested.qed(family.unfolded(shrinks).parts()[1](delta, eta, z))


def _error(centre: pp.Term) -> pp.Term:
    return pp.function_of(z, abs(value(z) - centre))


@pp.lemma(
    pp.for_all(
        (F, value, rho),
        pp.implies(
            shrinks(F),
            pp.for_all((eta, z), pp.implies(F(eta, z), pp.between(-rho, value(z), rho))),
            pp.exists(limit, shrinks(narrowed(F, _error(limit)))),
        ),
    )
)
def numbers_cluster(p: pp.Proof) -> None:
    """The limit is the highest level that is reached for every η."""
    family, small = p.intro()
    some, nested = family.unfolded(shrinks).parts()
    reaches = pp.exists(z, F(delta, z) & (value(z) >= level))
    reached = pp.set_of(level, pp.for_all(delta, pp.implies(delta > 0, reaches)))
    with p.show(reached(-rho)) as lowest:
        lowest.intro()
        lowest.qed(some(delta), small)
    with p.show(pp.for_all(level, pp.implies(reached(level), level <= rho))) as highest:
        highest.fix()
        highest.qed(highest.assume()(1), small)
    _, found = p.obtain("limit", least_bound_exists(reached, -rho, rho), lowest, highest)
    above, least = found.parts()
    p.witness(limit)
    goal = pp.for_all(
        eta, pp.implies(eta > 0, pp.exists(z, pp.all_of(F(eta, z), _error(limit)(z) < eta)))
    )
    with p.show(goal) as near:
        near.intro()
        under = pp.for_all(z, pp.implies(F(delta, z), value(z) < limit + eta))
        stays = near.have(pp.exists(delta, (delta > 0) & under), above(limit + eta))
        late, found = near.obtain("late", stays)
        high = near.have(
            pp.exists(level, pp.all_of(level > limit - eta, reached(level))), least(limit - eta)
        )
        _, reaching = near.obtain("level", high)
        least_of_both = pp.minimum(late, eta)
        near.obtain("z", reaching.parts()[1](least_of_both))
        near.witness(z)
        near.qed(nested(least_of_both, eta, z), nested(least_of_both, late, z), found.parts()[1](z))
    p.use(narrowing_shrinks(F, _error(limit)), near)


def distance_to(point: pp.Term, place: pp.Term, size: pp.Operand = d) -> pp.Term:
    member = pp.variable("member", place.sort.args[0])
    return pp.function_of(member, squared_distance(size, place(member), point))


@pp.lemma(
    pp.for_all(
        (d, F, place, rho),
        pp.implies(
            shrinks(F),
            pp.for_all((eta, z), pp.implies(F(eta, z), within_box(d, place(z), rho))),
            pp.exists(x, in_space(x) & shrinks(narrowed(F, distance_to(x, place)))),
        ),
    )
)
def vectors_cluster(p: pp.Proof) -> None:
    base, step = p.induction()
    family, _ = base.intro()
    none = pp.tuple_of(0, i, Fraction(0))
    base.witness(none)
    error = distance_to(none, place, 0)
    nothing = base.have(pp.for_all(z, error(z) == 0), squared_distance, total)
    base.use(narrowing_shrinks(F, error), family.unfolded(shrinks).parts()[0], nothing)

    step.fix()
    fewer = step.assume()
    _, small = step.intro()
    step.obtain("x", fewer(F, place, rho), small, within_box)
    closer, last = narrowed(F, distance_to(x, place)), pp.function_of(z, place(z)[d])
    _, closest = step.obtain("limit", numbers_cluster(closer, last, rho), small, within_box)
    longer = append(x, limit)
    entries = step.use(append_entries(x, limit))
    step.witness(longer)
    error = distance_to(longer, place, d + 1)
    goal = pp.for_all(eta, pp.implies(eta > 0, pp.exists(z, pp.all_of(F(eta, z), error(z) < eta))))
    with step.show(goal) as near:
        near.intro()
        half = pp.minimum(eta / 2, 1)
        _, found = near.obtain("z", closest.unfolded(shrinks).parts()[0](half))
        near.witness(z)
        before, after = (pp.opening(each) for each in (apart(place(z), x), error(z)))
        old, new = (each.statement.args[1].args[1] for each in (before, after))
        near.algebra(
            error(z) < eta,
            found,
            before,
            after,
            near.use(total_congruent(d, old, new), entries),
            near.use(total_step(d, new)),
            near.have(longer[d] == limit, entries),
        )
        near.qed(near.have(shrinks(F)).unfolded(shrinks).parts()[1](half, eta, z))
    step.use(narrowing_shrinks(F, error), near)
    step.qed(entries.parts()[0])


@pp.lemma(
    pp.for_all(
        (d, F, place, C),
        pp.implies(
            shrinks(F),
            is_body(d, C),
            pp.for_all((eta, z), pp.implies(F(eta, z), C(place(z)))),
            pp.exists(x, C(x) & shrinks(narrowed(F, distance_to(x, place)))),
        ),
    )
)
def body_is_compact(p: pp.Proof) -> None:
    _, body, inside = p.intro()
    _, closed, bounded = parts_of_body(p, body)
    p.obtain("rho", bounded)
    _, found = p.obtain("x", vectors_cluster(d, F, place, rho), inside)
    p.witness(x)
    with p.show(adheres(x, C)) as near:
        near.intro()
        near.obtain("z", found.parts()[1].unfolded(shrinks).parts()[0](eta))
        near.witness(place(z))
        near.qed(inside(eta, z))
    p.use(closed.unfolded(is_closed)(x), near)
