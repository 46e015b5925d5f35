"""A maximiser of a convex program in the plane stays one under some two of its constraints."""

from itertools import combinations, product

from pacproof import (
    INT,
    Claim,
    Described,
    Proof,
    all_of,
    below,
    exists,
    for_all,
    function_of,
    if_else,
    implies,
    length,
    maximum,
    minimum,
    set_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library import regions
from pacproof.theorems.library.helly import helly
from pacproof.theorems.library.plane import (
    POINT,
    SHAPE,
    common,
    convex,
    dot,
    linear_sets_convex,
    maximises,
    overlap,
    overlap_convex,
)
from pacproof.theorems.scenario.paper import PAPER

X, F = variable("X", SHAPE), variable("F", tuple_sort(SHAPE))
c, x, y = variables("c x y", POINT)
i, j = variables("i j", INT)

claim = Claim(
    "scenario.convex-support",
    kind="theorem",
    source=PAPER.at("§3.4"),
    statement=for_all(
        (X, F, c, x),
        implies(
            length(F) >= 2,
            convex(X),
            for_all(i, implies(below(i, length(F)), convex(F[i]))),
            maximises(x, c, overlap(X, common(F))),
            exists(
                (i, j),
                all_of(
                    below(i, j), j < length(F), maximises(x, c, overlap(X, overlap(F[i], F[j])))
                ),
            ),
        ),
    ),
    remarks=(
        "The domain X and the constraints are any convex sets, closed or not. The paper relies on "
        "this through the results on convex scenario programs that it cites.",
        "Where the program with the two constraints has only one maximiser, it is therefore x. "
        "That the whole program has only one is not enough: x₁ ≤ 0, x₂ ≤ 0 and x₂ ≥ 0 leave one "
        "maximiser of x₁, and no two of them do.",
    ),
)


def programs() -> list[tuple[regions.Region, ...]]:
    sides = [((1, 1), 1), ((1, -1), 1), ((1, 0), 1), ((0, 1), 0), ((-1, -2), -1)]
    constraints = [regions.half_plane(*side) for side in sides]
    return [each for size in (2, 3, 4) for each in combinations(constraints, size)]


claim.over(
    X=[regions.Region(), regions.Region(in_disc=True)],
    F=Described("two to four of five half-planes", programs),
    c=[(1, 0), (1, 2)],
    x=Described("{0, 1}²", lambda: product((0, 1), repeat=2)),
)


@claim.proof
def by_helly(p: Proof) -> None:
    _, _, all_convex, optimal = p.intro()
    is_feasible, unbeaten = optimal.unfolded(maximises, overlap, common).parts()
    in_domain, in_all = is_feasible.parts()
    n, gains = length(F), set_of(y, dot(c, y) > dot(c, x))
    better = overlap(X, gains)
    no_pair = p.contradiction()
    p.use(overlap_convex(X, gains), linear_sets_convex(c, dot(c, x)).parts()[3])

    pairs_allow = for_all(
        (i, j), implies(below(i, n), below(j, n), exists(y, all_of(better(y), F[i](y), F[j](y))))
    )
    with p.show(pairs_allow, note="Otherwise any two constraints allow a better point.") as q:
        q.intro()
        low, high = if_else(i == j, 0, minimum(i, j)), maximum(maximum(i, j), 1)
        both = overlap(X, overlap(F[low], F[high]))
        beaten = q.have(~maximises(x, c, both), no_pair)
        q.unfold(overlap)
        q.qed(beaten.unfolded(maximises, overlap), in_domain, in_all(low), in_all(high))
    nonempty = p.have(exists(y, better(y)), q(0, 0))

    instance = helly(n, function_of(i, F[i]), better)
    with p.show(instance.statement.args[1].args[0].args[-1]) as triples:
        triples.intro()
        triples.witness(x)
        triples.qed(in_all)
    point, found = p.obtain("y", instance, all_convex, nonempty, q, triples)
    p.qed(
        found.unfolded(overlap),
        unbeaten(point),
        only=True,
        note="By Helly's theorem, one better point satisfies them all.",
    )
