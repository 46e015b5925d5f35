"""A loss in [0, 1] that exceeds ε with probability at most δ has a mean of at most δ + ε."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, mean, prob, z
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.notes import pac_to_expectation_signed as signed
from pacproof.theorems.notes.paper import PAC_SLIP, PAPER

loss = pp.variable("loss", pp.function_sort(Z, pp.REAL))
epsilon, delta = pp.variables("epsilon delta", pp.REAL)
_large = pp.set_of(z, loss(z) > epsilon)

claim = pp.Claim(
    "notes.pac-to-expectation",
    source=PAPER.at("PAC bounds, definition"),
    kind="remark",
    statement=pp.for_all(
        (P, loss, epsilon, delta),
        pp.implies(
            pp.for_all(z, pp.between(0, loss(z), 1)),
            epsilon >= 0,
            prob(P, _large) <= delta,
            mean(P, loss) <= delta + epsilon,
        ),
    ),
    remarks="An excess risk can be negative, and notes.pac-to-expectation.signed allows that.",
    errata=[
        PAC_SLIP,
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="PAC Bounds, the step to δ + ε",
            printed="The mean is split into the cases A > ε and A < ε.",
            repair="Read A ≤ ε in the second case, so that A = ε is counted.",
            repaired_by="notes.pac-to-expectation.signed",
        ),
    ],
)
_LEVELS = (0, Fraction(1, 4), 1)
claim.over(carriers={Z: range(2), pp.REAL: _LEVELS}, epsilon=_LEVELS[:2], delta=_LEVELS[:2])


@claim.proof
def as_a_special_case(p: pp.Proof) -> None:
    p.qed(signed.claim)


@claim.well_defined
def the_loss_is_bounded(p: pp.Proof) -> None:
    p.intro()
    p.use(bounded_between(loss, 0, 1))
