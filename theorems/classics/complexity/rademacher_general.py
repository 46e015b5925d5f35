"""The Rademacher bound for losses in [0, 1], on i.i.d. data of any distribution."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.complexity.signs import tosses
from pacproof.theorems.classics.complexity.symmetrization import (
    H,
    best_fit,
    best_fit_in_range,
    complexity_under,
    covers,
    delta,
    in_unit_range,
    loss,
    margin_exists,
    n,
    reorders,
    signed_losses_bounded,
    uniform_bound,
)
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.probability import Z
from pacproof.theorems.library.laws.definitions import M, Sigma, is_measurable, measure
from pacproof.theorems.library.laws.discrete import (
    EVERY_SET_OF_INTEGERS,
    every_set_is_algebra,
    point_mass,
    point_mass_is_law,
    sets_of_integers_are_events,
)
from pacproof.theorems.library.laws.events import EVENTS
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.iteration import DRAWS
from pacproof.theorems.library.laws.means import LAW, parts_of_law
from pacproof.theorems.library.laws.reordering import mean_of_picked
from pacproof.theorems.library.tuples import i, j, positions

_complexity = complexity_under(loss, M, n)

claim = pp.Claim(
    "classics.rademacher.general",
    kind="theorem",
    source=PAPER.at("Complexity"),
    statement=pp.for_all(
        (Sigma, M, loss, n, delta),
        pp.implies(
            LAW,
            in_unit_range,
            n >= 1,
            pp.between(0, delta, 1, "(]"),
            pp.for_all(tosses, is_measurable(EVENTS, best_fit())),
            measure(DRAWS, covers(M, _complexity)) >= 1 - delta,
        ),
    ),
    remarks=(
        "H is the class of hypotheses, which may be infinite. The suprema are measurable if, for "
        "instance, H is countable and each loss is measurable.",
        ATTRIBUTION,
    ),
).over(
    carriers={Z: range(2), H: range(2), tosses.sort: [(True, False), (False, False)]},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution({0: Fraction(1, 8), 1: Fraction(7, 8)}))],
    loss=[lambda h: lambda z: h * z],
    n=[1, 2],
    delta=[Fraction(1, 2)],
)


@claim.proof
def measurable_suprema_reorder(p: pp.Proof) -> None:
    *_, measurable = p.intro()
    p.use(parts_of_law(Sigma, M))
    with p.show(pp.for_all(tosses, reorders(M, best_fit()))) as each:
        each.intro()
        limited = each.use(best_fit_in_range(n, loss, tosses))
        each.use(
            mean_of_picked(Sigma, M, n + n, n, positions, best_fit()), limited, measurable(tosses)
        )
    p.use(uniform_bound(M, loss, n, delta, _complexity), each)


@claim.well_defined
def losses_are_bounded(p: pp.Proof) -> None:
    p.intro()
    p.qed(signed_losses_bounded(n, loss, 1), margin_exists(n, delta))


@claim.example({Z: pp.INT, H: pp.INT})
def on_the_integers(p: pp.Proof) -> None:
    p.witness(EVERY_SET_OF_INTEGERS, point_mass(pp.lift(0)))
    p.witness(pp.function_of((i, j), pp.if_else(i == j, 1, Fraction(0))), 1, 1)
    p.use(point_mass_is_law(EVERY_SET_OF_INTEGERS, 0), every_set_is_algebra)
    p.qed(is_measurable, sets_of_integers_are_events(1))
