"""Which intersections of convex sets meet a convex set: a quantitative form of Helly's theorem.

In a set of rank r, the subsets whose intersection misses it have a nonnegative weight under each
function that rises to the order r. So do those that meet a set of rank r + 1 but miss a convex part
of it. The two statements prove each other, by induction on r: peeling the larger set off one
extreme point at a time leaves subsets that touch it in that point alone, and those miss a slice of
a lower rank. No general position is needed, so this covers degenerate programs.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.convexity.dependence import (
    S,
    r,
    rank_at_most,
    rank_of_a_part,
    rank_of_a_slice,
    rank_of_the_space,
    rank_zero_is_empty,
)
from pacproof.theorems.library.convexity.differences import (
    difference_rises,
    g,
    rises,
    rising_is_nonnegative,
    shifted_rises,
)
from pacproof.theorems.library.convexity.distances import (
    a,
    apart,
    d,
    dot,
    dot_of_mixture,
    i,
    in_space,
    j,
    mix,
    n,
    u,
    w,
    x,
    y,
)
from pacproof.theorems.library.convexity.families import (
    BODIES,
    CONVEX,
    LISTED,
    K,
    T,
    bodies,
    bodies_meet_alike,
    body_is_met_alike,
    common,
    intersection,
    intersection_is_a_body,
    intersection_is_convex,
    intersections_are_listed,
    listing,
    members_in_common,
    sets,
)
from pacproof.theorems.library.convexity.optima import (
    is_preferred,
    mixture_beats,
    rivals,
    rivals_are_convex,
    segment_stays_inside,
    with_point,
)
from pacproof.theorems.library.convexity.separation import (
    ball_separates,
    bodies_are_separated,
    is_nearest,
    nearest_point_exists,
)
from pacproof.theorems.library.convexity.sets import (
    NOTHING,
    C,
    D,
    E,
    Q,
    both,
    is_body,
    is_convex,
    meet,
    member_is_a_vector,
    mixture_is_a_member,
    nothing_is_a_body,
    only,
    overlap_is_convex,
    part_of,
    parts_of_body,
    point_is_a_body,
    slice_is_convex,
)
from pacproof.theorems.library.convexity.subset_weights import (
    holding,
    lacking,
    mass_of,
    masses,
    masses_of,
    nonnegative,
    same_weight,
    stepped,
    subset_weight,
    weight,
    weight_is_additive,
    weight_is_linear,
    weight_of_everything,
    weight_of_nothing,
    weight_step,
    weight_within_labels,
    with_label,
    within,
    without_label,
)
from pacproof.theorems.library.counting import count, count_in_range, count_zero
from pacproof.theorems.library.order_statistics import least_exists, one_more_is_counted
from pacproof.theorems.library.sums import total, total_at_least, total_monotone, total_step
from pacproof.theorems.library.vectors.definitions import convex_in

m = pp.nat("m")
_subset = pp.variable("chosen", S.sort)


def meets(subset: pp.Term, members: pp.Term) -> pp.Term:
    return meet(common(subset), members)


def missing(members: pp.Term, size: pp.Operand = K) -> pp.Term:
    return pp.set_of(_subset, ~meet(common(_subset, size=size), members))


def between(outer: pp.Term, inner: pp.Term, sets: pp.Term = sets) -> pp.Term:
    """The subsets whose intersection meets the outer set and misses the inner one."""
    cell = common(_subset, sets)
    return pp.set_of(_subset, pp.all_of(meet(cell, outer), ~meet(cell, inner)))


def touching(point: pp.Term, members: pp.Term) -> pp.Term:
    """The subsets whose intersection holds the point and misses the set."""
    return pp.set_of(_subset, pp.all_of(common(_subset)(point), ~meets(_subset, members)))


def holders(point: pp.Term) -> pp.Term:
    return pp.set_of(j, sets(j, point))


def _weighing(order: pp.Operand) -> tuple[pp.Term, pp.Term]:
    return nonnegative(), rises(order, g, total(K, masses))


misses_count = pp.define(
    "misses_count",
    (d, r),
    pp.for_all(
        (K, sets, D, masses, g),
        pp.implies(
            CONVEX,
            is_convex(d, D),
            rank_at_most(d, D, r),
            *_weighing(r),
            weight(g, missing(D)) >= 0,
        ),
    ),
    words="the subsets that miss a convex set of rank r have a nonnegative weight of the order r",
)


@pp.lemma(
    pp.for_all(
        (d, K, sets, masses, g, x, E),
        pp.implies(
            in_space(x),
            weight(g, touching(x, E)) == subset_weight(K, masses_of(holders(x)), g, touching(x, E)),
        ),
    )
)
def touching_needs_holders(p: pp.Proof) -> None:
    p.intro()
    family = touching(x, E)
    p.use(
        weight_within_labels(K, masses, g, family, family, holders(x)),
        members_in_common(d, K, sets, x=x),
    )


@pp.lemma(
    pp.for_all(
        (d, K, sets, E, x),
        pp.implies(
            CONVEX,
            is_convex(d, E),
            is_convex(d, with_point(E, x)),
            ~E(x),
            pp.exists(
                a,
                pp.for_all(
                    S,
                    pp.implies(
                        common(S)(x),
                        meets(S, E),
                        meets(S, both(E, pp.set_of(y, dot(a, y) == dot(a, x) + 1))),
                    ),
                ),
            ),
        ),
    )
)
def slice_is_met(p: pp.Proof) -> None:
    """A hyperplane between x and the witnesses in E cuts each segment from x to one of them."""
    p.intro()
    p.use(member_is_a_vector(d, with_point(E, x), x))
    p.use(nothing_is_a_body(d))
    p.use(point_is_a_body(d, x))
    _, found = p.obtain("Q", body_is_met_alike(d, K, sets, E, NOTHING))
    _, _, inside, alike = found.parts()
    _, separated = p.obtain("a", bodies_are_separated(d, Q, only(x), 1), meet)
    p.witness(a)
    p.intro()
    p.obtain("y", p.have(meets(S, Q), alike(S)).unfolded(meet))
    rise = dot(a, y) - dot(a, x)
    far = p.have(rise >= 1, separated(y, x))
    with p.show(pp.exists(w, pp.between(0, w, 1, "(]") & (w * rise == 1))) as solved:
        solved.witness(1 / rise)
        solved.algebra(solved.goal, far)
    _, share = p.obtain("w", solved)
    middle = mix(w, x, y)
    p.algebra(dot(a, middle) == dot(a, x) + 1, share, p.use(dot_of_mixture(d, w, x, y, a)))
    p.use(segment_stays_inside(d, E, x, w, y), inside(y))
    p.use(intersection_is_convex(d, K, sets, S))
    p.use(mixture_is_a_member(d, common(S), w, x, y))
    p.unfold(meet)
    p.witness(middle)


@pp.lemma(
    pp.for_all(
        (d, r, K, sets, D, E, x, masses, g),
        pp.implies(
            misses_count(d, r),
            CONVEX,
            is_convex(d, E),
            is_convex(d, with_point(E, x)),
            ~E(x),
            D(x),
            part_of(E, D),
            rank_at_most(d, D, r + 1),
            *_weighing(r),
            weight(g, touching(x, E)) >= 0,
        ),
    )
)
def touching_counts(p: pp.Proof) -> None:
    counts, *_, signs, _ = p.intro()
    p.use(member_is_a_vector(d, with_point(E, x), x))
    _, cut = p.obtain("a", slice_is_met(d, K, sets, E, x))
    level = dot(a, x) + 1
    section = both(E, pp.set_of(y, dot(a, y) == level))
    p.use(rank_of_a_slice(d, D, section, r, x, a))
    with p.show(is_convex(d, section)) as convex:
        convex.use(slice_is_convex(d, E, a, level))
    held = holders(x)
    meaning = pp.iff(touching(x, E)(S), pp.all_of(missing(section)(S), within(S, held)))
    with p.show(pp.for_all(S, meaning)) as same:
        same.intro()
        same.have(pp.implies(meets(S, section), meets(S, E)), meet)
        same.qed(cut(S), members_in_common(d, K, sets, S, x))
    p.use(weight_within_labels(K, masses, g, touching(x, E), missing(section), held), same)
    p.use(total_monotone(K, masses_of(held), masses), signs)
    p.use(shifted_rises(r, g, g, total(K, masses), mass_of(held), 0))
    p.use(counts.unfolded(misses_count)(K, sets, section, masses_of(held), g))


_FREE = pp.function_of(y, Fraction(0))


@pp.lemma(pp.for_all(d, convex_in(d, _FREE)))
def no_cost_is_convex(p: pp.Proof) -> None:
    p.intro()
    p.unfold(convex_in)
    p.intro()
    p.algebra(p.goal)


def _is_peeled(rest: pp.Term, point: pp.Term) -> pp.Term:
    """Without the point and what lies beyond it, fewer subsets meet D, and C is still there."""
    return pp.all_of(
        is_convex(d, rest),
        is_convex(d, with_point(rest, point)),
        ~rest(point),
        D(point),
        part_of(rest, D),
        part_of(C, rest),
        pp.for_all(S, pp.implies(meets(S, D), common(S)(point) | meets(S, rest))),
        pp.exists(S, touching(point, rest)(S)),
    )


@pp.lemma(
    pp.for_all(
        (d, K, sets, D, C, T),
        pp.implies(
            BODIES,
            is_body(d, D),
            is_body(d, C),
            part_of(C, D),
            between(D, C)(T),
            pp.exists((x, E), _is_peeled(E, x)),
        ),
    )
)
def extreme_point_is_peeled(p: pp.Proof) -> None:
    """Each intersection has a point nearest to a centre that prefers C. Take the furthest such."""
    _, body, *_ = p.intro()
    parts_of_body(p, body)
    p.use(intersection_is_a_body(d, K, sets, T, D))
    _, separates = p.obtain("a", ball_separates(d, both(D, common(T)), C), meet)
    _, rest = p.obtain("n", intersections_are_listed(d, K, sets))
    _, listed = p.obtain("listing", rest)
    cell = both(D, common(listing(i)))
    nearest = pp.variable("nearest", pp.function_sort(pp.INT, x.sort))
    with p.show(
        pp.exists(
            nearest,
            pp.for_all(i, pp.implies(meets(listing(i), D), is_nearest(nearest(i), cell, a))),
        )
    ) as chosen:
        closest = pp.set_of(x, is_nearest(x, cell, a))
        chosen.witness(pp.function_of(i, pp.some(x, closest(x))))
        (is_met,) = chosen.intro()
        chosen.obtain("u", is_met.unfolded(meet))
        chosen.use(intersection_is_a_body(d, K, sets, listing(i), D))
        chosen.obtain("x", nearest_point_exists(d, cell, a, u))
        chosen.use(pp.choice(closest)(x))
    _, is_near = p.obtain("nearest", chosen)
    given, _ = p.obtain("given", listed(T))
    met = pp.set_of(i, meets(listing(i), D))
    p.have(count(n, met) > 0, count_zero(n, met), count_in_range(n, met))
    worst, found = p.obtain("worst", least_exists(n, met, pp.function_of(i, -apart(nearest(i), a))))
    furthest, point = found.parts()[-1], nearest(worst)
    own, best = p.use(is_near(worst)).parts()
    p.have(own.statement, own)
    others = rivals(D, point, _FREE)
    p.use(rivals_are_convex(d, _FREE, a, D, point), no_cost_is_convex(d))
    p.witness(point, others)
    *_, holds, covers, lost = p.split()

    holds.intro(member="y")
    holds.qed(
        is_near(given), furthest(given), separates.parts()[1](nearest(given), y), is_preferred
    )

    covers.intro()
    covers.obtain("i", listed(S))
    covers.have(
        cell(nearest(i)) & (apart(nearest(i), a) <= apart(point, a)), is_near(i), furthest(i)
    )
    covers.have((nearest(i) == point) | others(nearest(i)), is_preferred)
    covers.qed(meet)

    lost.witness(listing(worst))
    alone = lost.split()[1]
    alone.obtain("y", alone.assume().unfolded(meet))
    touched, middle = both(D, common(listing(worst))), mix(Fraction(1, 2), point, y)
    parts_of_body(alone, alone.use(intersection_is_a_body(d, K, sets, listing(worst), D)))
    alone.use(mixture_is_a_member(d, touched, Fraction(1, 2), point, y))
    vectors = [member_is_a_vector(d, D, each) for each in (point, y)]
    alone.use(
        mixture_beats(d, _FREE, a, point, Fraction(1, 2), point, y),
        no_cost_is_convex(d),
        *vectors,
        is_preferred,
    )
    alone.qed(best(middle), is_preferred)


def _met_count(members: pp.Term) -> pp.Term:
    return count(n, pp.set_of(i, meets(listing(i), members)))


_NESTED = is_convex(d, D), is_convex(d, C), part_of(C, D), rank_at_most(d, D, r + 1)


@pp.lemma(
    pp.for_all(
        (m, D, C, d, r, K, sets, masses, g, n, listing),
        pp.implies(
            misses_count(d, r),
            BODIES,
            LISTED,
            *_NESTED,
            *_weighing(r),
            _met_count(D) < m,
            weight(g, between(D, C)) >= 0,
        ),
    )
)
def layers_of_bodies_count(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(count_in_range(n, _met_count(D).args[1]))
    step.fix()
    fewer = step.assume()
    _, each_body, listed, *_ = step.intro()
    with step.show(pp.implies(pp.exists(T, between(D, C)(T)), step.goal)) as q:
        q.obtain("T", q.assume())
        q.have(CONVEX, each_body.unfolded(is_body))
        q.use(nothing_is_a_body(d))
        core, of_core = q.obtain("core", body_is_met_alike(d, K, sets, C, NOTHING))
        shell, of_shell = q.obtain("shell", body_is_met_alike(d, K, sets, D, core))
        alike = of_core.parts()[3], of_shell.parts()[3]
        parts_of_body(q, of_core.parts()[0])
        _, rest = q.obtain(
            "x", extreme_point_is_peeled(d, K, sets, shell, core, T), [it(T) for it in alike]
        )
        _, peeled = q.obtain("E", rest)
        *_, covers, lost = peeled.parts()
        q.use(touching_counts(d, r, K, sets, D, E, x, masses, g), each_body.unfolded(is_body))
        with q.show(pp.for_all(S, pp.implies(meets(S, E) | common(S)(x), meets(S, D)))) as inside:
            inside.intro()
            inside.qed(meet)
        gone, _ = q.obtain("gone", lost)
        place, _ = q.obtain("place", listed(gone))
        sets_met = (_met_count(each).args[1] for each in (E, D))
        q.use(one_more_is_counted(n, *sets_met, place), inside)
        q.use(inside(gone))
        q.use(rank_of_a_part(d, D, E, r + 1))
        q.use(fewer(E, core, d, r, K, sets, masses, g, n, listing))
        whole, parts = between(D, C), (between(E, core), touching(x, E))
        with q.show(
            pp.for_all(
                S,
                pp.iff(whole(S), pp.any_of(*(it(S) for it in parts)))
                & ~pp.all_of(*(it(S) for it in parts)),
            )
        ) as split:
            split.intro()
            split.have(pp.implies(meets(S, core), meets(S, E)), meet)
            split.qed([it(S) for it in (*alike, covers, inside)])
        q.use(weight_is_additive(K, masses, g, whole, *parts), split)
    step.qed(q, weight_of_nothing(K, masses, g, between(D, C)))


@pp.lemma(
    pp.for_all(
        (d, r, K, sets, D, C, masses, g),
        pp.implies(
            misses_count(d, r), CONVEX, *_NESTED, *_weighing(r), weight(g, between(D, C)) >= 0
        ),
    )
)
def layers_count(p: pp.Proof) -> None:
    p.intro()
    _, found = p.obtain("bodies", bodies_meet_alike(d, K, sets, D, C))
    _, rest = p.obtain("n", intersections_are_listed(d, K, bodies))
    p.obtain("listing", rest)
    met = pp.set_of(i, meet(common(listing(i), bodies), D))
    p.use(
        layers_of_bodies_count(n + 1, D, C, d, r, K, bodies, masses, g, n, listing),
        count_in_range(n, met),
    )
    p.use(same_weight(K, masses, g, between(D, C), between(D, C, bodies)), found)


@pp.lemma(
    pp.for_all(
        (d, K, sets, D, S),
        pp.iff(meet(common(without_label(S, K), size=K + 1), D), meets(S, D))
        & pp.iff(meet(common(with_label(S, K), size=K + 1), D), meets(S, both(D, sets(K)))),
    )
)
def one_more_set(p: pp.Proof) -> None:
    p.intro()
    p.unfold(meet, intersection)
    for part in p.split():
        for direction in part.split():
            direction.obtain("x", direction.assume())
            direction.witness(x)


@pp.lemma(pp.for_all((r, d), misses_count(d, r)))
def misses_always_count(p: pp.Proof) -> None:
    base, higher = p.induction()
    base.intro()
    base.unfold(misses_count)
    *_, signs, _ = base.intro()
    base.use(weight_of_everything(K, masses, g, missing(D)), meet, rank_zero_is_empty(d, D))
    base.use(total_at_least(K, masses, 0), signs)
    base.use(rising_is_nonnegative(0, g, total(K, masses), total(K, masses)))

    higher.fix()
    lower = higher.assume()
    higher.intro()
    higher.use(lower(d))
    higher.unfold(misses_count)
    none, step = higher.induction()
    none.intro()
    none.qed(subset_weight, total, rising_is_nonnegative(r + 1, g, total(0, masses), 0))
    step.fix()
    fewer = step.assume()
    convex, *_, signs, _ = step.intro()
    mass, last, top = total(K, masses), masses(K), total(K + 1, masses)
    for fact in total_step(K, masses), signs(K), convex(K), overlap_is_convex(d, D, sets(K)):
        step.use(fact)
    shifted, cut = pp.function_of(w, g(w + last)), both(D, sets(K))
    step.use(shifted_rises(r + 1, shifted, g, top, mass, last))
    step.use(fewer(sets, D, masses, shifted))
    step.use(difference_rises(r, g, top, last))
    step.use(layers_count(d, r, K, sets, D, cut, masses, stepped(g)))
    step.use(weight_is_linear(K, masses, shifted, g, stepped(g), missing(D)))
    whole, meaning = missing(D, K + 1), one_more_set(d, K, sets, D)
    step.use(same_weight(K, masses, g, lacking(whole, K), missing(D)), meaning)
    smaller = step.have(pp.for_all(S, pp.implies(meets(S, cut), meets(S, D))), meet)
    step.use(
        weight_is_additive(K, masses, stepped(g), holding(whole, K), missing(D), between(D, cut)),
        meaning,
        smaller,
    )
    step.qed(weight_step(K, masses, g, whole))


@pp.lemma(
    pp.for_all(
        (d, K, sets, D, C, masses, g),
        pp.implies(CONVEX, *_NESTED[:3], *_weighing(d), weight(g, between(D, C)) >= 0),
    )
)
def layers_have_weight(p: pp.Proof) -> None:
    """In R^d, the subsets that meet a convex set and miss a convex part weigh at least 0."""
    p.intro()
    p.use(
        layers_count(d, d, K, sets, D, C, masses, g),
        misses_always_count(d, d),
        rank_of_the_space(d, D),
    )
