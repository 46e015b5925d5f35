"""More unknowns than equations leave a solution, so many points of R^d are affinely dependent."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.convexity.distances import (
    a,
    c,
    d,
    dot,
    i,
    j,
    n,
    total_of_combination,
    x,
    y,
)
from pacproof.theorems.library.convexity.sets import D, E, part_of
from pacproof.theorems.library.counting import (
    count,
    count_congruent,
    count_of_interval,
    count_of_union,
    count_zero,
    indicator,
)
from pacproof.theorems.library.sums import (
    f,
    sum_of,
    total,
    total_congruent,
    total_of_constant,
    total_scaled,
    total_step,
    total_swap,
)

m, r = pp.nats("m r")
S = pp.variable("S", pp.set_sort(pp.INT))
rows = pp.variable("rows", pp.function_sort(pp.INT, pp.INT, pp.REAL))
points = pp.variable("points", pp.function_sort(pp.INT, x.sort))
weights, others = pp.variables("weights others", f.sort)
pivot = pp.variable("pivot", pp.INT)


def is_nonzero(values: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.exists(j, pp.all_of(pp.below(j, size), values(j) != 0))


def _left_side(row: pp.Operand, values: pp.Term) -> pp.Term:
    return sum_of(m, j, values(j) * rows(row, j))


def _solves(values: pp.Term) -> pp.Term:
    return pp.all_of(
        is_nonzero(values, m),
        pp.for_all(j, S(j) | (values(j) == 0)),
        pp.for_all(i, pp.implies(pp.below(i, n), _left_side(i, values) == 0)),
    )


@pp.lemma(
    pp.for_all(
        (m, S, pivot),
        pp.implies(
            pp.below(pivot, m),
            S(pivot),
            count(m, pp.set_of(j, pp.all_of(S(j), j != pivot))) == count(m, S) - 1,
        ),
    )
)
def count_less_one(p: pp.Proof) -> None:
    p.intro()
    rest, single = (
        pp.set_of(j, pp.all_of(S(j), j != pivot)),
        pp.set_of(j, pp.between(pivot, j, pivot + 1, "[)")),
    )
    p.use(count_congruent(m, S, pp.set_of(j, pp.any_of(rest(j), single(j)))))
    p.qed(
        count_of_union(m, rest, single),
        count_of_interval(m, pivot, pivot + 1),
        count_zero(m, pp.set_of(j, pp.all_of(rest(j), single(j)))),
    )


@pp.lemma(
    pp.for_all((n, m, rows, S), pp.implies(count(m, S) > n, pp.exists(weights, _solves(weights))))
)
def equations_have_a_solution(p: pp.Proof) -> None:
    """Two independent solutions of the earlier equations combine to solve one more."""
    base, step = p.induction()
    base.intro()
    base.obtain(
        "pivot", base.have(pp.exists(pivot, pp.below(pivot, m) & S(pivot)), count_zero(m, S))
    )
    base.witness(pp.function_of(j, indicator(j == pivot)))
    base.split()[0].witness(pivot)

    step.fix()
    fewer = step.assume()
    step.intro()
    _, one = step.obtain("weights", fewer(m, rows, S))
    step.obtain("pivot", one.parts()[0])
    step.use(count_less_one(m, S, pivot), one.parts()[1](pivot))
    _, other = step.obtain("others", fewer(m, rows, pp.set_of(j, pp.all_of(S(j), j != pivot))))
    with step.show(
        pp.exists(
            c,
            (_left_side(n, weights) + c * _left_side(n, others) == 0)
            | (_left_side(n, others) == 0),
        )
    ) as solved:
        solved.witness(-_left_side(n, weights) / _left_side(n, others))
        solved.algebra(solved.goal)
    step.obtain("c", solved)
    with step.show(pp.implies(_left_side(n, others) == 0, step.goal)) as q:
        q.intro()
        q.witness(others)
    with step.show(pp.implies(_left_side(n, others) != 0, step.goal)) as combined:
        combined.intro()
        mixed = pp.function_of(j, weights(j) + c * others(j))
        combined.witness(mixed)
        nonzero, within, solves = combined.split()
        nonzero.witness(pivot)
        nonzero.algebra(
            mixed(pivot) == weights(pivot),
            nonzero.have(others(pivot) == 0, other.parts()[1](pivot)),
        )
        within.intro()
        within.algebra(within.goal, *(each.parts()[1](j) for each in (one, other)))
        solves.intro()
        mine, theirs = (_left_side(i, each).args[1] for each in (weights, others))
        summed = pp.function_of(j, mine(j) + c * theirs(j))
        whole = _left_side(i, mixed).args[1]
        with solves.show(pp.for_all(j, whole(j) == summed(j))) as same:
            same.intro()
            same.algebra(same.goal)
        value = _left_side(i, weights) + c * _left_side(i, others)
        solves.use(total_congruent(m, whole, summed), same)
        solves.use(total_of_combination(m, c, mine, theirs))
        solves.algebra(
            pp.implies(i < n, value == 0), *(each.parts()[2](i) for each in (one, other)), i >= 0
        )
    step.qed(q, combined)


def is_dependence(values: pp.Term, size: pp.Operand, points: pp.Term) -> pp.Term:
    return pp.all_of(
        is_nonzero(values, size),
        total(size, values) == 0,
        pp.for_all(i, pp.implies(pp.below(i, d), sum_of(size, j, values(j) * points(j)[i]) == 0)),
    )


@pp.lemma(
    pp.for_all(
        (d, m, points, S),
        pp.implies(
            count(m, S) > d + 1,
            pp.exists(
                weights,
                pp.all_of(
                    is_dependence(weights, m, points), pp.for_all(j, S(j) | (weights(j) == 0))
                ),
            ),
        ),
    )
)
def many_points_are_dependent(p: pp.Proof) -> None:
    p.intro()
    table = pp.function_of((i, j), pp.if_else(i < d, points(j)[i], 1))
    _, found = p.obtain("weights", equations_have_a_solution(d + 1, m, table, S))
    solves = found.parts()[2]
    p.witness(weights)
    _, ones, coordinates = p.split()[0].split()
    coordinates.intro()
    for q, row in (ones, d), (coordinates, i):
        known = q.use(solves(row)).statement.args[0].args[1]
        wanted = q.goal.args[0].args[1]
        with q.show(pp.for_all(j, known(j) == wanted(j))) as same:
            same.intro()
            same.algebra(same.goal, (row < d) == (q is coordinates))
        q.use(total_congruent(m, known, wanted), same)


rank_at_most = pp.define(
    "rank_at_most",
    (d, D, r),
    pp.for_all(
        points,
        pp.implies(
            pp.for_all(j, pp.implies(pp.below(j, r + 1), D(points(j)))),
            pp.exists(weights, is_dependence(weights, r + 1, points)),
        ),
    ),
    words="any r + 1 points of D are affinely dependent, so D has a dimension below r",
)


@pp.lemma(pp.for_all((d, D), rank_at_most(d, D, d + 1)))
def rank_of_the_space(p: pp.Proof) -> None:
    p.intro()
    p.unfold(rank_at_most)
    p.intro()
    size, every = d + 1 + 1, pp.set_of(j, pp.between(0, j, d + 2, "[)"))
    p.obtain(
        "weights",
        many_points_are_dependent(d, size, points, every),
        count_of_interval(size, 0, d + 2),
    )
    p.witness(weights)


@pp.lemma(
    pp.for_all(
        (d, D, E, r), pp.implies(rank_at_most(d, D, r), part_of(E, D), rank_at_most(d, E, r))
    )
)
def rank_of_a_part(p: pp.Proof) -> None:
    flat, _ = p.intro()
    p.unfold(rank_at_most)
    p.intro()
    p.use(flat.unfolded(rank_at_most)(points))


@pp.lemma(pp.for_all((d, D, x), pp.implies(rank_at_most(d, D, 0), ~D(x))))
def rank_zero_is_empty(p: pp.Proof) -> None:
    (flat,) = p.intro()
    p.assume()
    p.obtain("weights", flat.unfolded(rank_at_most)(pp.function_of(j, x)))
    p.qed(total_step(0, weights), total)


@pp.lemma(
    pp.for_all(
        (d, m, weights, points, a),
        pp.implies(
            is_dependence(weights, m, points), sum_of(m, j, weights(j) * dot(a, points(j))) == 0
        ),
    )
)
def dependence_of_linear_values(p: pp.Proof) -> None:
    vanish = p.intro()[2]
    terms = pp.function_of((j, i), weights(j) * (a[i] * points(j)[i]))
    by_point, by_coordinate = (
        pp.function_of(j, total(d, terms(j))),
        pp.function_of(i, sum_of(m, j, terms(j, i))),
    )
    with p.show(pp.for_all(j, weights(j) * dot(a, points(j)) == by_point(j))) as same:
        same.intro()
        same.use(total_scaled(d, weights(j), dot(a, points(j)).args[1]))
    p.use(total_congruent(m, p.goal.args[0].args[1], by_point), same)
    with p.show(pp.for_all(i, pp.implies(pp.below(i, d), by_coordinate(i) == 0))) as each:
        each.intro()
        column = pp.function_of(j, weights(j) * points(j)[i])
        with each.show(pp.for_all(j, terms(j, i) == a[i] * column(j))) as same:
            same.intro()
            same.algebra(same.goal)
        each.algebra(
            each.goal,
            each.use(
                total_congruent(m, by_coordinate(i).args[1], pp.function_of(j, a[i] * column(j))),
                same,
            ),
            each.use(total_scaled(m, a[i], column)),
            each.use(vanish(i)),
        )
    p.use(total_congruent(d, by_coordinate, pp.function_of(i, Fraction(0))), each)
    p.qed(total_swap(m, d, terms), total_of_constant(d, 0))


@pp.lemma(
    pp.for_all(
        (d, D, E, r, x, a),
        pp.implies(
            rank_at_most(d, D, r + 1),
            D(x),
            part_of(E, D),
            part_of(E, pp.set_of(y, dot(a, y) == dot(a, x) + 1)),
            rank_at_most(d, E, r),
        ),
    )
)
def rank_of_a_slice(p: pp.Proof) -> None:
    """A dependence between x and points of a hyperplane that misses x gives x the weight 0."""
    flat, _, _, level = p.intro()
    p.unfold(rank_at_most)
    (inside,) = p.intro()
    more, size = pp.function_of(j, pp.if_else(j <= r, points(j), x)), r + 1
    _, found = p.obtain("weights", flat.unfolded(rank_at_most)(more))
    nonzero, _, vanish = found.parts()
    values = pp.function_of(j, weights(j) * dot(a, more(j)))
    alike = pp.function_of(j, (dot(a, x) + 1) * weights(j))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, size), values(j) == alike(j)))) as same:
        same.intro()
        same.have(more(j) == points(j))
        same.algebra(
            same.goal, same.have(dot(a, more(j)) == dot(a, x) + 1, inside(j), level(points(j)))
        )
    none = p.algebra(
        (weights(size) == 0) & (total(size, weights) == 0),
        p.use(dependence_of_linear_values(d, size + 1, weights, more, a)),
        p.use(total_step(size, values)),
        p.use(total_step(size, weights)),
        p.use(total_congruent(size, values, alike), same),
        p.use(total_scaled(size, dot(a, x) + 1, weights)),
        found.parts()[1],
        p.have(dot(a, more(size)) == dot(a, x)),
    )
    p.witness(weights)
    some, _, each = p.split()
    some.qed(nonzero)
    each.intro()
    longer, shorter = (pp.function_of(j, weights(j) * it(j)[i]) for it in (more, points))
    each.algebra(
        each.goal,
        none,
        each.use(vanish(i)),
        each.use(total_step(size, longer)),
        each.use(total_congruent(size, longer, shorter)),
    )
