"""Helly's theorem in R^d, from Radon's: many points split into two parts whose hulls meet."""

import pacproof as pp
from pacproof.theorems.library.convexity.dependence import (
    S,
    count_less_one,
    is_dependence,
    m,
    many_points_are_dependent,
    points,
    weights,
)
from pacproof.theorems.library.convexity.distances import (
    d,
    entry_of,
    i,
    in_space,
    j,
    mix,
    n,
    total_of_combination,
    w,
    x,
    y,
)
from pacproof.theorems.library.convexity.families import (
    CONVEX,
    K,
    T,
    common,
    members_in_common,
    sets,
)
from pacproof.theorems.library.convexity.hulls import share_exists, shares_add_up
from pacproof.theorems.library.convexity.sets import (
    C,
    is_convex,
    member_is_a_vector,
    mixture_is_a_member,
)
from pacproof.theorems.library.counting import count, count_zero
from pacproof.theorems.library.sums import (
    sum_of,
    term_at_most_total,
    total,
    total_at_least,
    total_at_most,
    total_congruent,
    total_step,
)

label = pp.variable("label", pp.INT)


def _moment(values: pp.Term, size: pp.Operand) -> pp.Term:
    return sum_of(size, j, values(j) * points(j)[i])


def _is_centre(point: pp.Term, values: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.for_all(
        i, pp.implies(pp.below(i, d), total(size, values) * point[i] == _moment(values, size))
    )


@pp.lemma(
    pp.for_all(
        (n, d, C, weights, points, y),
        pp.implies(
            is_convex(d, C),
            C(y),
            pp.for_all(
                j,
                pp.implies(pp.below(j, n), (weights(j) >= 0) & ((weights(j) == 0) | C(points(j)))),
            ),
            pp.exists(x, C(x) & _is_centre(x, weights, n)),
        ),
    )
)
def centre_of_mass_is_inside(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(y)
    each = base.split()[1]
    each.intro()
    each.algebra(each.goal, each.have((total(0, weights) == 0) & (_moment(weights, 0) == 0), total))
    step.fix()
    fewer = step.assume()
    *_, given = step.intro()
    _, found = step.obtain("x", fewer(d, C, weights, points, y))
    mass, last = total(n, weights), weights(n)
    step.use(total_at_least(n, weights, 0), given)
    step.use(given(n))
    step.obtain("w", share_exists(mass, last))
    moved = pp.if_else(last == 0, x, mix(w, x, points(n)))
    step.witness(moved)
    inside, each = step.split()
    inside.qed(mixture_is_a_member(d, C, w, x, points(n)))
    each.intro()
    middle = mix(w, x, points(n))
    each.algebra(
        each.goal,
        each.use(
            shares_add_up(mass, last, w, x[i], points(n)[i], middle[i]), entry_of(each, middle)
        ),
        each.have(pp.if_else(last == 0, moved[i] == x[i], moved[i] == middle[i])),
        each.use(found.parts()[1](i)),
        each.use(total_step(n, weights)),
        each.use(total_step(n, _moment(weights, n).args[1])),
    )


def _part(sign: int) -> pp.Term:
    return pp.function_of(j, pp.if_else(sign * weights(j) > 0, sign * weights(j), 0))


def _holds_side(sign: int) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, K), sign * weights(j) > 0, C(points(j))))


@pp.lemma(
    pp.for_all(
        (d, K, weights, points),
        pp.implies(
            is_dependence(weights, K, points),
            pp.exists(
                x,
                pp.for_all(C, pp.implies(is_convex(d, C), _holds_side(1) | _holds_side(-1), C(x))),
            ),
        ),
    )
)
def radon(p: pp.Proof) -> None:
    """The points of positive weight and those of negative weight have the same centre of mass."""
    nonzero, _, vanish = p.intro()
    up, down = _part(1), _part(-1)
    mass = total(K, up)
    p.use(total_of_combination(K, 1, weights, down))
    p.use(total_congruent(K, up, pp.function_of(j, weights(j) + 1 * down(j))))
    p.obtain("label", nonzero)
    positive = p.have(
        (mass > 0) & (total(K, down) == mass),
        [term_at_most_total(K, it, label) for it in (up, down)],
    )
    with p.show(
        pp.for_all(i, pp.implies(pp.below(i, d), _moment(down, K) == _moment(up, K)))
    ) as balance:
        balance.intro()
        plain, rising, falling = (_moment(it, K).args[1] for it in (weights, up, down))
        summed = pp.function_of(j, plain(j) + 1 * falling(j))
        with balance.show(pp.for_all(j, rising(j) == summed(j))) as same:
            same.intro()
            same.algebra(same.goal)
        balance.use(total_congruent(K, rising, summed), same)
        balance.qed(total_of_combination(K, 1, plain, falling), vanish(i))
    centre = pp.tuple_of(d, i, _moment(up, K) / mass)
    p.witness(centre)
    p.intro()
    sides = []
    for sign, part in (1, up), (-1, down):
        with p.show(pp.implies(_holds_side(sign), p.goal)) as q:
            holds = q.assume()
            some = q.have(
                pp.exists(j, pp.below(j, K) & (sign * weights(j) > 0)), total_at_most(K, part, 0)
            )
            member, _ = q.obtain("member", some)
            _, found = q.obtain(
                "x", centre_of_mass_is_inside(K, d, C, part, points, points(member)), holds
            )
            with q.show(pp.for_all(i, pp.implies(pp.below(i, d), x[i] == centre[i]))) as each:
                each.intro()
                known = each.use(found.parts()[1](i)), each.use(balance(i)), positive
                each.algebra(each.goal, *known, centre[i] == _moment(up, K) / mass)
            q.use(pp.extensionality(x, centre), each, member_is_a_vector(d, C, x))
        sides.append(q)
    p.qed(*sides)


def have_a_point(chosen: pp.Term) -> pp.Term:
    return pp.exists(x, common(chosen)(x))


FEW_MEET = pp.for_all(S, pp.implies(count(K, S) <= d + 1, have_a_point(S)))


@pp.lemma(
    pp.for_all((m, d, K, sets, T), pp.implies(CONVEX, FEW_MEET, count(K, T) <= m, have_a_point(T)))
)
def helly(p: pp.Proof) -> None:
    """If every d + 1 of some convex sets have a common point, so have any m of them."""
    base, step = p.induction()
    base.use(base.intro()[1](T))
    step.fix()
    fewer = step.assume()
    convex, few, _ = step.intro()
    with step.show(pp.implies(count(K, T) > d + 1, step.goal)) as q:
        q.intro()
        others = pp.set_of(j, pp.all_of(T(j), j != label))
        chosen = pp.for_all(
            label, pp.implies(pp.below(label, K), T(label), common(others)(points(label)))
        )
        with q.show(pp.exists(points, chosen)) as built:
            built.witness(pp.function_of(label, pp.some(x, common(others)(x))))
            built.intro()
            built.obtain("x", fewer(d, K, sets, others), count_less_one(K, T, label))
            built.use(pp.choice(pp.set_of(x, common(others)(x)))(x))
        _, inside = q.obtain("points", built)
        _, found = q.obtain("weights", many_points_are_dependent(d, K, points, T))
        _, central = q.obtain("x", radon(d, K, weights, points))
        with q.show(
            pp.for_all(i, pp.implies(pp.below(i, K), T(i), sets(i, x) & in_space(x)))
        ) as each:
            each.intro()
            with each.show(
                pp.for_all(
                    label,
                    pp.implies(
                        pp.below(label, K), weights(label) != 0, label != i, sets(i, points(label))
                    ),
                )
            ) as held:
                held.intro()
                held.qed(
                    found.parts()[1](label),
                    inside(label),
                    members_in_common(d, K, sets, others, points(label)),
                )
            each.use(convex(i))
            each.use(central(sets(i)), held)
            each.use(member_is_a_vector(d, sets(i), x))
        q.witness(x)
        q.qed(each, members_in_common(d, K, sets, T, x), count_zero(K, T))
    step.qed(q, few(T))
