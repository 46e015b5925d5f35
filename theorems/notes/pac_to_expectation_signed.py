"""A loss in [−1, 1] that exceeds ε with probability at most δ has a mean of at most δ + ε."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, mean, mean_monotone, prob, z
from pacproof.theorems.library.means import bounded_between, mean_affine
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.notes.paper import PAPER

loss = pp.variable("loss", pp.function_sort(Z, pp.REAL))
epsilon, delta = pp.variables("epsilon delta", pp.REAL)
_large = pp.set_of(z, loss(z) > epsilon)

claim = pp.Claim(
    "notes.pac-to-expectation.signed",
    source=PAPER.at("PAC bounds, definition"),
    kind="remark",
    statement=pp.for_all(
        (P, loss, epsilon, delta),
        pp.implies(
            pp.for_all(z, pp.between(-1, loss(z), 1)),
            epsilon >= 0,
            prob(P, _large) <= delta,
            mean(P, loss) <= delta + epsilon,
        ),
    ),
    remarks="In the notes, P is the distribution of the sample and the loss is the excess risk. "
    "That is negative where a learner does better than the whole class.",
)
_LEVELS = (0, Fraction(1, 4), 1)
claim.over(carriers={Z: range(2), pp.REAL: (-1, *_LEVELS)}, epsilon=_LEVELS[:2], delta=_LEVELS[:2])


@claim.proof
def split_at_epsilon(p: pp.Proof) -> None:
    p.intro()
    ceiling = pp.function_of(z, 1 * indicator_of(_large)(z) + epsilon)
    p.use(bounded_between(loss, -1, 1))
    p.use(bounded_between(ceiling, 0, 1 + epsilon))
    p.use(mean_monotone(P, loss, ceiling), note="The loss is at most ε, plus 1 where it exceeds ε.")
    p.use(mean_affine(P, 1, indicator_of(_large), epsilon), indicator_bounded(_large))
    p.qed(prob)


@claim.well_defined
def the_loss_is_bounded(p: pp.Proof) -> None:
    p.intro()
    p.use(bounded_between(loss, -1, 1))
