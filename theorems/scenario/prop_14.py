"""The range of “disc” has infinite VC dimension, for one choice of the map τ."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.digits import digits_can_be_chosen
from pacproof.theorems.library.inscribed import (
    arc_coordinates,
    arc_on_circle,
    corner_inside,
    corner_is_extreme,
)
from pacproof.theorems.library.plane import RIGHT, dot_right, in_disc, maximises
from pacproof.theorems.library.tuples import distinct, occurs
from pacproof.theorems.scenario import disc_geometry as geometry
from pacproof.theorems.scenario import disc_optimum
from pacproof.theorems.scenario.definitions import finite_vc, range_shatters, vc_at_most
from pacproof.theorems.scenario.disc import (
    CODE,
    ENCODING,
    disc,
    feasible,
    hull_is_inscribed,
    i,
    in_feasible,
    in_rho,
    in_strip,
    m,
    meets,
    n,
    place,
    place_in_range,
    place_increases,
    places,
    region,
    sigma,
    strip,
    tau,
    x,
)
from pacproof.theorems.scenario.paper import PAPER

d, j = pp.nat("d"), pp.variable("j", pp.INT)
T = pp.variable("T", pp.set_sort(CODE))

claim = pp.Claim(
    "scenario.prop-14",
    kind="proposition",
    source=PAPER.at("Proposition 14"),
    statement=~finite_vc(disc, meets),
    remarks=(
        "The paper allows any one-to-one τ. This is proved for the one τ that is described below.",
        *ENCODING,
    ),
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="Proposition 14, proof",
            printed="The last step seeks z⋆ in X* and concludes from ρ(t⋆) = A(τ₂(t⋆)).",
            repair="z⋆ is a constraint in Z, the strip X ∩ (ℝ × [τ₂(t⋆), 1]), and the equation is "
            "τ(t⋆) = A(z⋆).",
        ),
    ],
)
claim.over(
    carriers={
        CODE: [
            *(geometry.hull(2, i) for i in (1, 2)),
            *(geometry.strip(geometry.tau(t)[1]) for t in ([1], [2], [1, 2])),
        ]
    },
    largest=1,
    longest=1,
)


@claim.instances(
    k=range(1, 6),
    n=pp.Described("the number of each t ⊆ {1, …, k}", lambda k: range(0, 2 << k, 2)),
)
def one_strip_gives_each_pattern(k: int, n: int) -> bool:
    x = geometry.decision([geometry.strip(geometry.tau_of_number(n)[1])])
    return (
        geometry.number_of(i for i in range(1, k + 1) if geometry.meets(x, geometry.hull(k, i)))
        == n
    )


def _code(m: pp.Operand, i: pp.Operand, height: pp.Operand = Fraction(0)) -> pp.Term:
    return pp.pair(pp.pair(m, i), height)


def _strip_through(n: pp.Term) -> pp.Term:
    """The sample whose one constraint is the strip at the height of τ(n)."""
    return pp.tuple_of(1, j, _code(0, 1, pp.second(tau(n))))


@pp.lemma(
    pp.for_all(
        n,
        pp.all_of(
            pp.first(tau(n)) ** 2 + pp.second(tau(n)) ** 2 == 1,
            pp.first(tau(n)) >= 0,
            pp.between(0, pp.second(tau(n)), 1),
        ),
    )
)
def tau_in_quarter(p: pp.Proof) -> None:
    p.intro()
    p.unfold(tau)
    p.algebra(p.goal, p.use(place_in_range(n)), arc_coordinates(place(n)), arc_on_circle(place(n)))


@pp.lemma(pp.for_all(n, disc(_strip_through(n)) == tau(n)))
def strip_selects_its_corner(p: pp.Proof) -> None:
    p.intro()
    sample, point = _strip_through(n), tau(n)
    height = pp.second(point)
    located = p.use(tau_in_quarter(n))
    with p.show(pp.for_all(x, pp.iff(feasible(sample)(x), strip(height)(x)))) as members:
        members.qed(in_feasible, in_strip, region, occurs)
    p.suffices(maximises(point, RIGHT, feasible(sample)), disc_optimum.claim(sample, point))
    p.unfold(maximises)
    inside, furthest = p.split()
    inside.algebra(inside.goal, members(point), in_strip(height, point), in_disc(point), located)
    rival = furthest.fix()
    given = furthest.assume()
    inside_strip = members(rival), in_strip(height, rival), in_disc(rival)
    furthest.algebra(pp.first(rival) <= pp.first(point), given, *inside_strip, located)
    furthest.qed(dot_right(rival), dot_right(point))


@pp.lemma(pp.for_all((m, i, n), pp.iff(sigma(m, i)(tau(n)), in_rho(m, i, n))))
def corners_of_hull(p: pp.Proof) -> None:
    """A hull holds no point τ(t) but its own corners."""
    p.intro()
    corners = places(m, i)
    p.have(pp.iff(corners(place(n)), in_rho(m, i, n)), place_in_range, place_increases, places)
    p.qed(hull_is_inscribed, corner_inside, corner_is_extreme, tau)


@claim.proof
def by_hulls_and_strips(p: pp.Proof) -> None:
    p.obtain("d", p.assume().unfolded(finite_vc))
    k = d + 1
    S = pp.tuple_of(k, j, _code(k, j + 1))
    p.have(distinct(S), distinct)
    with p.show(range_shatters(disc, meets, S), note="σ(k, 1), …, σ(k, k), for k = d + 1") as q:
        q.unfold(range_shatters, meets)
        q.fix()
        wanted = pp.set_of(i, (i >= 1) & T(_code(k, i)))
        _, digits = q.obtain("n", digits_can_be_chosen(k + 1, wanted))[1].parts()
        q.use(strip_selects_its_corner(n), note="The strip at the height of τ(t⋆) selects τ(t⋆).")
        q.witness(_strip_through(n))
        q.qed(corners_of_hull, region, in_rho, digits)
    p.qed(vc_at_most)
