"""Our own remark: on samples of hulls with m ≤ 5, “disc” shatters no four such hulls."""

from functools import cache
from itertools import chain, combinations

import pacproof as pp
from pacproof.theorems.library.plane import RIGHT
from pacproof.theorems.library.regions import Point
from pacproof.theorems.library.repeats import without_repeats
from pacproof.theorems.library.tuples import distinct
from pacproof.theorems.scenario import disc_geometry as geometry
from pacproof.theorems.scenario.definitions import range_shatters
from pacproof.theorems.scenario.disc import CODE, ENCODING, disc, i, is_hull, m, meets, s
from pacproof.theorems.scenario.disc_geometry import Code
from pacproof.theorems.scenario.paper import PAPER

_LARGEST = 5

S = pp.variable("S", pp.tuple_sort(CODE))


@cache
def decisions_on_hulls(largest: int) -> tuple[Point, ...]:
    """The whole range, since two constraints of a sample give its decision."""
    hulls = geometry.hulls_up_to(largest)
    samples = chain.from_iterable(combinations(hulls, size) for size in range(3))
    return tuple(dict.fromkeys(map(geometry.decision, samples)))


def _satisfying(largest: int, z: Code) -> int:
    """One bit for each decision of the range."""
    return sum(geometry.meets(x, z) << at for at, x in enumerate(decisions_on_hulls(largest)))


@cache
def _satisfying_hull(largest: int, m: int, i: int) -> int:
    return _satisfying(largest, geometry.hull(m, i))


def is_shattered_by_hulls(largest: int, S: tuple[Code, ...]) -> bool:
    cells = [(1 << len(decisions_on_hulls(largest))) - 1]
    for z in without_repeats(S):
        inside = (
            _satisfying_hull(largest, *z[0]) if geometry.is_hull(z) else _satisfying(largest, z)
        )
        cells = [half for cell in cells for half in (cell & inside, cell & ~inside)]
    return all(cells)


only_hulls = pp.define(
    "only_hulls",
    (m, s),
    pp.for_all(
        i, pp.implies(pp.below(i, pp.length(s)), is_hull(s[i]) & (pp.first(pp.first(s[i])) <= m))
    ),
    words="every constraint in s is a hull whose first index is at most m",
    run=lambda m, s: all(geometry.is_hull(z) and z[0][0] <= m for z in s),
)

hulls_shatter = pp.define(
    "hulls_shatter",
    (m, S),
    range_shatters(pp.function_of(s, pp.if_else(only_hulls(m, s), disc(s), RIGHT)), meets, S),
    domain=m >= 0,
    words="the decisions of disc on the samples of such hulls shatter S",
    run=is_shattered_by_hulls,
)

claim = pp.Claim(
    "scenario.prop-14.needs-strips",
    kind="remark",
    source=PAPER.at("§3.4"),
    statement=pp.for_all(
        S,
        pp.implies(
            pp.length(S) == 4, distinct(S), only_hulls(_LARGEST, S), ~hulls_shatter(_LARGEST, S)
        ),
    ),
    expect="bounded",
    missing="The scope holds every case, but the kernel does not replay the computation.",
    remarks=(
        "This is not in the paper. It suggests why Proposition 14 needs the strips.",
        "A sample with any other constraint is sent to (1, 0), the decision on the empty sample, "
        "so it adds nothing to the range.",
        "The check computes the range from the samples of at most two hulls. Those give every "
        "decision, by scenario.convex-support and scenario.disc-optimum.",
        *ENCODING,
    ),
)
claim.over(
    S=pp.Described(
        f"every four of the hulls with m ≤ {_LARGEST}",
        lambda: combinations(geometry.hulls_up_to(_LARGEST), 4),
    )
)
