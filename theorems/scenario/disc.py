"""The algorithm of §3.4, “disc”: the rightmost point of the unit disc within hulls and strips."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.digits import has_digit
from pacproof.theorems.library.inscribed import (
    arc,
    arc_coordinates,
    corner_inside,
    in_quarter,
    inscribed,
    inscribed_convex,
    trace_further,
    traced,
    traced_keeps_tame,
)
from pacproof.theorems.library.plane import (
    POINT,
    RIGHT,
    common,
    convex,
    convex_hull,
    disc_convex,
    half_plane,
    in_disc,
    in_half_plane,
    linear_sets_convex,
    maximises,
    overlap,
    overlap_convex,
    parts_of_pair,
    unit_disc,
)
from pacproof.theorems.library.powers import power, power_positive
from pacproof.theorems.library.rightmost import (
    half_plane_keeps_tame,
    keeps_tame,
    no_cut_keeps_tame,
    overlap_keeps_tame,
)
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.scenario import disc_geometry as geometry

CODE = pp.pair_sort(pp.pair_sort(pp.INT, pp.INT), pp.REAL)
TOP = pp.pair(Fraction(0), Fraction(1))
_DOWN = pp.pair(Fraction(0), Fraction(-1))

ENCODING = (
    "A constraint is a code ((m, i), y): the hull σ(m, i) if 0 ≤ i ≤ m, and otherwise the strip "
    "at the height min(y, 1). So every code denotes a constraint, and every constraint has a code.",
    "A finite set t is its number n(t) of footnote 5. τ(t) is the rational point of the circle "
    "with parameter n(t)/(1 + n(t)), in the same order as the footnote's points.",
)
# Hulls with one, two and more corners, and strips that meet the circle at an irrational point,
# at a corner of a hull, and nowhere to the right.
SOME_CONSTRAINTS = (
    geometry.hull(1, 1),
    geometry.hull(2, 2),
    geometry.hull(3, 2),
    geometry.strip(Fraction(1, 2)),
    geometry.strip(geometry.tau({1, 2})[1]),
    geometry.strip(2),
)

m, i, j = pp.variables("m i j", pp.INT)
n, k = pp.nat("n"), pp.nat("k")
x = pp.variable("x", POINT)
y, u = pp.variables("y u", pp.REAL)
z, s = pp.variable("z", CODE), pp.variable("s", pp.tuple_sort(CODE))

place = pp.define(
    "place",
    (n,),
    n / (1 + n),
    domain=n >= 0,
    words="how far along the arc the set numbered n lies",
    well_defined=pp.Proof.qed,
)

tau = pp.define(
    "tau",
    (n,),
    arc(place(n)),
    domain=n >= 0,
    words="the point of the arc for the finite set whose members are the binary ones of n",
    notation="τ($0)",
    latex=r"\tau($0)",
    run=geometry.tau_of_number,
    well_defined=pp.Proof.qed,
)

in_rho = pp.define(
    "in_rho",
    (m, i, n),
    pp.all_of(n + 1 <= power(2, m + 1), ~has_digit(n, 0), has_digit(n, i)),
    domain=pp.between(0, i, m),
    words="the set numbered n is a subset of {1, …, m} that contains i",
    well_defined=pp.Proof.qed,
)

sigma = pp.define(
    "sigma",
    (m, i),
    convex_hull(pp.set_of(x, (x == TOP) | pp.exists(n, in_rho(m, i, n) & (x == tau(n))))),
    domain=pp.between(0, i, m),
    words="the convex hull of (0, 1) and the points τ(t), for the t ⊆ {1, …, m} that contain i",
    notation="σ($0, $1)",
    latex=r"\sigma($0, $1)",
    run=geometry.hull_region,
    well_defined=pp.Proof.qed,
)

strip = pp.define(
    "strip",
    (y,),
    overlap(unit_disc(), half_plane(_DOWN, -y)),
    words="the part of the disc at the height y or above",
    run=geometry.strip_region,
)


def is_hull(z: pp.Term) -> pp.Term:
    return pp.between(0, pp.second(pp.first(z)), pp.first(pp.first(z)))


region = pp.define(
    "region",
    (z,),
    pp.if_else(
        is_hull(z),
        sigma(pp.first(pp.first(z)), pp.second(pp.first(z))),
        strip(pp.minimum(pp.second(z), 1)),
    ),
    words="the hull or the strip that the code z denotes",
    run=geometry.region,
    well_defined=pp.Proof.qed,
)

meets = pp.define(
    "meets", (x, z), region(z)(x), words="x satisfies the constraint z", run=geometry.meets
)

regions = pp.define(
    "regions",
    (s,),
    pp.tuple_of(pp.length(s), i, region(s[i])),
    words="the sets that the sampled constraints denote",
)

feasible = pp.define(
    "feasible",
    (s,),
    overlap(unit_disc(), common(regions(s))),
    words="the points of the disc that satisfy every constraint in s",
)

disc = pp.define(
    "disc",
    (s,),
    pp.some(x, maximises(x, RIGHT, feasible(s))),
    words="a feasible point with the largest first coordinate",
    run=geometry.decision,
)

places = pp.define(
    "places",
    (m, i),
    pp.set_of(u, (u == 1) | pp.exists(n, in_rho(m, i, n) & (u == place(n)))),
    domain=pp.between(0, i, m),
    words="where the corners of σ(m, i) lie along the arc",
    well_defined=pp.Proof.qed,
)


@pp.lemma(pp.for_all(n, pp.between(0, place(n), 1, "[)")))
def place_in_range(p: pp.Proof) -> None:
    p.qed(place)


@pp.lemma(pp.for_all((n, k), pp.iff(place(n) < place(k), n < k)))
def place_increases(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, pp.opening(place(n)), pp.opening(place(k)), n >= 0, k >= 0)


@pp.lemma(arc(1) == TOP)
def top_of_arc(p: pp.Proof) -> None:
    p.qed(arc_coordinates(1))


@pp.lemma(pp.for_all((m, i), sigma(m, i) == inscribed(places(m, i))))
def hull_is_inscribed(p: pp.Proof) -> None:
    p.intro()
    p.unfold(sigma, inscribed)
    corners, on_arc = (side.args[0] for side in p.goal.args)
    agree = p.have(pp.for_all(x, pp.iff(corners(x), on_arc(x))), top_of_arc, places, tau)
    p.qed(p.use(pp.extensionality(corners, on_arc), agree))


@pp.lemma(pp.for_all((m, i), in_quarter(places(m, i))))
def places_in_quarter(p: pp.Proof) -> None:
    p.qed(place_in_range, in_quarter, places)


@pp.lemma(pp.for_all((k, m, i), traced(places(m, i), place(k))))
def traced_to_each_place(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(places_in_quarter, place, traced, in_quarter)

    step.qed(place_in_range, place_increases, trace_further, places_in_quarter, places)


@pp.lemma(pp.for_all((m, i), pp.implies(m >= 0, keeps_tame(sigma(m, i)))))
def hull_keeps_tame(p: pp.Proof) -> None:
    """Within the disc, a hull is an intersection of finitely many half-planes, none vertical."""
    p.intro()
    corners, last = places(m, i), pp.floor(power(2, m + 1))
    p.have(last >= 0, power_positive(m + 1, 2))
    with p.show(pp.for_all(u, pp.implies(corners(u), (u <= place(last)) | (u >= 1)))) as none_later:
        none_later.qed(place_increases, places, in_rho)
    p.use(places_in_quarter(m, i))
    p.use(trace_further(corners, place(last), 1), traced_to_each_place, place_in_range, none_later)
    p.qed(traced_keeps_tame(corners), hull_is_inscribed(m, i))


@pp.lemma(pp.for_all((y, x), pp.iff(strip(y)(x), unit_disc()(x) & (pp.second(x) >= y))))
def in_strip(p: pp.Proof) -> None:
    p.qed(in_half_plane, strip, overlap)


@pp.lemma(pp.for_all(y, convex(strip(y)) & keeps_tame(strip(y))))
def strip_is_regular(p: pp.Proof) -> None:
    p.intro()
    p.unfold(strip)
    p.use(half_plane_keeps_tame(_DOWN, -y))
    p.use(no_cut_keeps_tame(unit_disc()))
    p.qed(overlap_keeps_tame, disc_convex, overlap_convex, linear_sets_convex)


@pp.lemma(unit_disc()(TOP) & (pp.second(TOP) == 1))
def top_in_disc(p: pp.Proof) -> None:
    p.algebra(p.goal, in_disc(TOP), parts_of_pair(0, 1))


@pp.lemma(pp.for_all(z, pp.all_of(convex(region(z)), keeps_tame(region(z)), region(z)(TOP))))
def constraint_is_regular(p: pp.Proof) -> None:
    """Every constraint is convex, is cut out by half-planes and contains (0, 1)."""
    p.intro()
    indices = pp.first(pp.first(z)), pp.second(pp.first(z))
    of_hulls = hull_is_inscribed(*indices), hull_keeps_tame(*indices), inscribed_convex
    has_top = corner_inside(places(*indices), 1), places, top_of_arc
    p.qed(region, of_hulls, has_top, strip_is_regular, in_strip, top_in_disc)


@pp.lemma(
    pp.for_all(
        s,
        (pp.length(regions(s)) == pp.length(s))
        & pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), regions(s)[i] == region(s[i]))),
    )
)
def regions_entries(p: pp.Proof) -> None:
    p.qed(regions)


@pp.lemma(
    pp.for_all(
        (s, x),
        pp.iff(
            feasible(s)(x), unit_disc()(x) & pp.for_all(z, pp.implies(occurs(z, s), region(z)(x)))
        ),
    )
)
def in_feasible(p: pp.Proof) -> None:
    p.qed(regions_entries, feasible, overlap, common, occurs)
