"""The subsets whose optimum lies in sets of little mass have little weight."""

import pacproof as pp
from pacproof.theorems.library.convexity.dependence import S, m, points
from pacproof.theorems.library.convexity.differences import g, rises, t, u, up_to
from pacproof.theorems.library.convexity.distances import a, apart, d, i, j, n, x
from pacproof.theorems.library.convexity.families import (
    CONVEX,
    K,
    common,
    intersections_are_listed,
    listing,
    sets,
)
from pacproof.theorems.library.convexity.nerves import (
    between,
    holders,
    layers_have_weight,
    touching,
    touching_needs_holders,
)
from pacproof.theorems.library.convexity.optima import (
    cost,
    is_optimum,
    is_preferred,
    rivals,
    rivals_are_convex,
    with_point,
)
from pacproof.theorems.library.convexity.sets import (
    NOTHING,
    D,
    both,
    is_body,
    is_convex,
    meet,
    member_is_a_vector,
    nothing_is_a_body,
)
from pacproof.theorems.library.convexity.subset_weights import (
    F,
    G,
    H,
    h,
    mass_of,
    masses,
    masses_of,
    nonnegative,
    same_weight,
    weight,
    weight_is_additive,
    weight_is_local,
    weight_of_nothing,
)
from pacproof.theorems.library.counting import count, count_in_range, count_zero
from pacproof.theorems.library.order_statistics import least_exists, one_more_is_counted
from pacproof.theorems.library.sums import total
from pacproof.theorems.library.vectors.definitions import convex_in, zero

SUBADDITIVE = pp.for_all(
    (F, G, H),
    pp.implies(
        pp.for_all(S, pp.implies(F(S), G(S) | H(S))), weight(h, F) <= weight(h, G) + weight(h, H)
    ),
)
_GIVEN = (
    CONVEX,
    is_convex(d, D),
    convex_in(d, cost),
    nonnegative(),
    rises(d, g, total(K, masses)),
    up_to(t, h(u) == g(u)),
    SUBADDITIVE,
)


def _wins(point: pp.Term, members: pp.Term, subset: pp.Term = S) -> pp.Term:
    return pp.all_of(
        mass_of(holders(point)) <= t, is_optimum(d, cost, both(members, common(subset)), point)
    )


def _won(members: pp.Term) -> pp.Term:
    return pp.set_of(S, pp.exists(i, pp.all_of(pp.below(i, n), _wins(points(i), members))))


def _candidates(members: pp.Term) -> pp.Term:
    return pp.set_of(i, pp.all_of(members(points(i)), mass_of(holders(points(i))) <= t))


@pp.lemma(
    pp.for_all(
        (d, cost, a, n, S, points),
        pp.implies(
            count(n, S) > 0,
            pp.exists(
                j,
                pp.all_of(
                    pp.below(j, n),
                    S(j),
                    pp.for_all(
                        i,
                        pp.implies(
                            pp.below(i, n), S(i), ~is_preferred(d, cost, a, points(j), points(i))
                        ),
                    ),
                ),
            ),
        ),
    )
)
def worst_exists(p: pp.Proof) -> None:
    p.intro()
    dearest, _ = p.obtain("dearest", least_exists(n, S, pp.function_of(i, -cost(points(i)))))
    tied = pp.set_of(i, S(i) & (cost(points(i)) == cost(points(dearest))))
    p.have(count(n, tied) > 0, count_zero(n, tied), count_in_range(n, tied))
    p.obtain("j", least_exists(n, tied, pp.function_of(i, -apart(points(i), a))))
    p.witness(j)
    p.qed(is_preferred)


@pp.lemma(
    pp.for_all(
        (m, D, d, cost, K, sets, masses, g, h, t, n, points),
        pp.implies(
            *_GIVEN,
            count(n, _candidates(D)) < m,
            weight(h, _won(D)) <= weight(g, between(D, NOTHING)),
        ),
    )
)
def candidates_are_peeled(p: pp.Proof) -> None:
    """Where the worst candidate wins, h and g weigh alike. The layer beyond it only adds to g."""
    base, step = p.induction()
    base.intro()
    base.qed(count_in_range(n, _candidates(D)))
    step.fix()
    fewer = step.assume()
    *_, signs, _, same, subadditive, _ = step.intro()
    with step.show(pp.implies(count(n, _candidates(D)) <= 0, step.goal)) as none:
        none.intro()
        none.use(count_in_range(n, _candidates(D)))
        none.use(
            weight_of_nothing(K, masses, h, _won(D)), count_zero(n, _candidates(D)), is_optimum
        )
        none.use(
            layers_have_weight(d, K, sets, D, NOTHING, masses, g), nothing_is_a_body(d), is_body
        )
    with step.show(pp.implies(count(n, _candidates(D)) > 0, step.goal)) as q:
        q.intro()
        worst, found = q.obtain("worst", worst_exists(d, cost, zero(d), n, _candidates(D), points))
        point = points(worst)
        rest = rivals(D, point, cost, zero(d))
        closed, fibre = with_point(rest, point), touching(point, rest)
        q.use(member_is_a_vector(d, D, point))
        q.use(rivals_are_convex(d, cost, zero(d), D, point))
        q.use(one_more_is_counted(n, _candidates(rest), _candidates(D), worst))
        q.use(fewer(rest, d, cost, K, sets, masses, g, h, t, n, points))
        with q.show(pp.for_all(S, pp.implies(_won(D)(S), fibre(S) | _won(rest)(S)))) as cases:
            cases.fix()
            _, wins = cases.obtain("i", cases.assume())
            own, best = wins.parts()[1].parts()[1].unfolded(is_optimum).parts()
            cases.have(pp.implies(points(i) == point, fibre(S)), own, best, meet)
            with cases.show(pp.implies(points(i) != point, _won(rest)(S))) as other:
                other.intro()
                other.witness(i)
                other.unfold(is_optimum)
                other.qed(own, best, found.parts()[2](i))
            cases.qed(other)
        q.use(subadditive(_won(D), fibre, _won(rest)), cases)
        for function in g, h:
            q.use(touching_needs_holders(d, K, sets, masses, function, point, rest))
        q.use(weight_is_local(K, masses_of(holders(point)), h, g, fibre), signs, same)
        q.use(layers_have_weight(d, K, sets, D, closed, masses, g))
        for outer, inner, layer in (D, closed, between(D, closed)), (closed, rest, fibre):
            whole, core = between(outer, NOTHING), between(inner, NOTHING)
            with q.show(
                pp.for_all(S, pp.iff(whole(S), layer(S) | core(S)) & ~pp.all_of(layer(S), core(S)))
            ) as split:
                split.intro()
                split.qed(meet)
            q.use(weight_is_additive(K, masses, g, whole, layer, core), split)
    step.qed(none, q)


SMALL = pp.set_of(S, pp.exists(x, _wins(x, D)))


@pp.lemma(
    pp.for_all(
        (D, d, cost, K, sets, masses, g, h, t),
        pp.implies(*_GIVEN, weight(h, SMALL) <= weight(g, between(D, NOTHING))),
    )
)
def small_optima_are_light(p: pp.Proof) -> None:
    """There are finitely many optima, one at most for each subset."""
    p.intro()
    _, rest = p.obtain("n", intersections_are_listed(d, K, sets))
    _, listed = p.obtain("listing", rest)
    winners = pp.set_of(x, _wins(x, D, listing(i)))
    with p.show(
        pp.exists(points, pp.for_all((i, x), pp.implies(winners(x), winners(points(i)))))
    ) as chosen:
        chosen.witness(pp.function_of(i, pp.some(x, winners(x))))
        chosen.intro()
        chosen.use(pp.choice(winners)(x))
    _, wins = p.obtain("points", chosen)
    with p.show(pp.for_all(S, pp.iff(SMALL(S), _won(D)(S)))) as same:
        same.intro()
        there, back = same.split()
        there.obtain("x", there.assume())
        there.obtain("i", listed(S))
        there.witness(i)
        there.use(wins(i, x))
        back.obtain("i", back.assume())
        back.witness(points(i))
    p.use(same_weight(K, masses, h, SMALL, _won(D)), same)
    p.use(
        candidates_are_peeled(n + 1, D, d, cost, K, sets, masses, g, h, t, n, points),
        count_in_range(n, _candidates(D)),
    )
