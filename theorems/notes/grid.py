"""The usual grid on [0, 1]^d, with k slots along each side and so k^d cells."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import BOREL
from pacproof.theorems.library.chance.events.generated import identity_is_borel
from pacproof.theorems.library.chance.tactics.measurability import have
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import is_event, is_measurable, is_sigma_algebra
from pacproof.theorems.library.laws.events import events_form_algebra, one_draw_is_event
from pacproof.theorems.library.powers import power, power_step
from pacproof.theorems.library.rounding import floor_bounds
from pacproof.theorems.library.vectors.definitions import VECTOR
from pacproof.theorems.notes.histograms import is_histogram

d, sides = pp.nats("d sides")
i, j, k = pp.variables("i j k", pp.INT)
c, u = pp.variables("c u", pp.REAL)
x, y = pp.variables("x y", VECTOR)
f = pp.variable("f", pp.set_sort(VECTOR))

BOREL_SETS = is_event(BOREL, d)

in_cube = pp.define(
    "in_cube",
    (d, x),
    (pp.length(x) == d) & pp.for_all(i, pp.implies(pp.below(i, d), pp.between(0, x[i], 1))),
    words="x is a point of [0, 1]^d",
)

slot = pp.define(
    "slot",
    (k, u),
    pp.maximum(0, pp.minimum(k - 1, pp.floor(k * u))),
    words="which of the k equal parts of [0, 1] holds u, counting from 0; the last is closed",
)

grid = pp.define_recursive(
    "grid",
    (k, d, x),
    pp.INT,
    on=d,
    base=0,
    step=lambda grid: k * grid(k, d - 1, x) + slot(k, x[d - 1]),
    words="the number of the cell that holds x, when each side of [0, 1]^d is cut in k equal parts",
)


def _last_side(p: pp.Proof, point: pp.Term, count: pp.Term = d) -> pp.Fact:
    whole, rest, last = grid(k, count + 1, point), grid(k, count, point), slot(k, point[count])
    opened = p.have(whole == k * rest + last, pp.opening(whole), p.have(count >= 0), only=True)
    return p.have(opened.statement & pp.between(0, last, k - 1), opened, slot)


@pp.lemma(pp.for_all((d, k, x), pp.implies(k >= 1, pp.between(0, grid(k, d, x), power(k, d) - 1))))
def cells_are_numbered(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(grid, power)
    fewer, _ = step.intro()
    known = step.use(fewer(k, x)), _last_side(step, x), step.use(power_step(d, k))
    step.algebra(step.goal, *known, k >= 1)


@pp.lemma(
    pp.for_all(
        (d, k, x, y, i),
        pp.implies(
            k >= 1, grid(k, d, x) == grid(k, d, y), pp.below(i, d), slot(k, x[i]) == slot(k, y[i])
        ),
    )
)
def a_cell_fixes_each_slot(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    fewer, _, same, *_ = step.intro()
    one, other = grid(k, d, x), grid(k, d, y)
    parts = step.algebra(
        (one == other) & (slot(k, x[d]) == slot(k, y[d])),
        *(_last_side(step, point) for point in (x, y)),
        same,
        pp.any_of(one + 1 <= other, one == other, other + 1 <= one),
        k >= 1,
    )
    step.qed(fewer(k, x, y, i), parts, step.have((k >= 1) & pp.below(i, d + 1)), only=True)


@pp.lemma(
    pp.for_all(
        (d, k, x, y, i),
        pp.implies(
            k >= 1,
            in_cube(d, x),
            in_cube(d, y),
            grid(k, d, x) == grid(k, d, y),
            pp.below(i, d),
            k * (y[i] - x[i]) <= 1,
        ),
    )
)
def cells_are_small(p: pp.Proof) -> None:
    inside = p.intro()[1:3]
    ends = []
    for point, member in zip((x, y), inside, strict=True):
        place = slot(k, point[i])
        ends.append(
            p.algebra(
                pp.between(place, k * point[i], place + 1),
                pp.opening(place),
                floor_bounds(k * point[i]),
                p.use(member.unfolded(in_cube).parts()[1](i)),
                k >= 1,
            )
        )
    p.algebra(p.goal, *ends, p.use(a_cell_fixes_each_slot(d, k, x, y, i)))


@pp.lemma(
    pp.for_all(
        (d, i), pp.implies(pp.below(i, d), is_measurable(BOREL_SETS, pp.function_of(x, x[i])))
    )
)
def coordinates_are_measurable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_measurable)
    p.fix()
    half_line = identity_is_borel.unfolded(is_measurable)(c)
    p.use(one_draw_is_event(BOREL, d, i, pp.set_of(u, u > c)), half_line)


_number = pp.function_of(x, pp.lift(grid(k, sides, x), pp.REAL))


T = pp.variable("T", BOREL_SETS.sort)
_COORDINATES = pp.for_all(
    i, pp.implies(pp.below(i, sides), is_measurable(T, pp.function_of(x, x[i])))
)


@pp.lemma(
    pp.for_all(
        (sides, T, k), pp.implies(is_sigma_algebra(T), _COORDINATES, is_measurable(T, _number))
    )
)
def grid_is_measurable(p: pp.Proof) -> None:
    base, step = p.induction()
    fewer, _, coordinates = step.intro()
    base.intro()
    step.use(fewer(T, k))
    step.use(coordinates(sides))
    grown = k * grid(k, sides, x) + pp.opening(slot(k, x[sides])).statement.args[1]
    for q, value in ((base, pp.lift(0)), (step, grown)):
        plain, wanted = pp.function_of(x, pp.lift(value, pp.REAL)), q.goal.args[1]
        have(q, is_measurable(T, plain))
        with q.show(pp.for_all(x, wanted(x) == plain(x))) as same:
            same.fix()
            opened = pp.opening(wanted(x).args[0])
            same.qed(opened, slot, same.have(sides >= 0) if q is step else (), only=True)
        q.use(pp.extensionality(wanted, plain), same)


@pp.lemma(
    pp.for_all(
        (sides, T, k, f),
        pp.implies(is_sigma_algebra(T), _COORDINATES, is_histogram(grid(k, sides), f), T(f)),
    )
)
def histograms_are_measurable(p: pp.Proof) -> None:
    *_, constant = p.intro()
    p.use(grid_is_measurable(sides, T, k))
    labelled = pp.exists(y, f(y) & (grid(k, sides, y) == j))
    by_cells = pp.set_of(x, pp.exists(j, pp.all_of(labelled, grid(k, sides, x) == j)))
    have(p, T(by_cells))
    p.use(same_members(T, f, by_cells), constant.unfolded(is_histogram))


@pp.lemma(pp.for_all((d, k, f), pp.implies(is_histogram(grid(k, d), f), BOREL_SETS(f))))
def histograms_are_borel(p: pp.Proof) -> None:
    p.intro()
    p.use(events_form_algebra(BOREL, d))
    p.use(histograms_are_measurable(d, BOREL_SETS, k, f), coordinates_are_measurable(d))
