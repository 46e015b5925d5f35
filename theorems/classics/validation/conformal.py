"""Conformal prediction: a new i.i.d. score exceeds the threshold with probability at most α."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation import conformal_general
from pacproof.theorems.classics.validation.conformal_general import missed
from pacproof.theorems.classics.validation.ranks import (
    EXCEEDING,
    LEVEL,
    RANK,
    alpha,
    n,
    rank_is_in_range,
)
from pacproof.theorems.foundations.probability import P, Z, mean, prob, s
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.boundedness import bounded_probability
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.discrete import (
    EVERY_SET,
    discrete_is_law,
    every_set_is_algebra,
    last_draw_is_new,
    measure_of_discrete_draws,
)
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.order_statistics import (
    score,
)

claim = pp.Claim(
    "classics.conformal",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (P, score, n, alpha),
        pp.implies(LEVEL, mean_of(iid(P, n), s, prob(P, EXCEEDING(s))) <= alpha),
    ),
    remarks="The probability is over the n calibration draws and the new one. Scores may tie.",
)
claim.over(
    carriers={Z: range(3)},
    P=[pp.Distribution.uniform(range(3))],
    score=[{0: 0, 1: 1, 2: 2}, {0: 1, 1: 0, 2: 1}],
    n=range(1, 4),
    alpha=[Fraction(1, 4), Fraction(1, 2), Fraction(3, 4)],
)


@claim.well_defined
def the_threshold_exists(p: pp.Proof) -> None:
    p.intro()
    defined = p.split()[-1]
    defined.intro()
    rounded = defined.use(rank_is_in_range(n, alpha))
    _, ranked, bounded = defined.split()
    ranked.intro()
    ranked.qed(rounded, ranked.have(pp.length(s) == n), only=True)
    bounded.use(bounded_probability(pp.function_of(s, P), EXCEEDING))


@claim.proof
def as_for_every_law(p: pp.Proof) -> None:
    p.intro()
    p.use(discrete_is_law(EVERY_SET, P), every_set_is_algebra)
    p.use(conformal_general.claim(EVERY_SET, mean(P), score, n, alpha), is_measurable)
    p.use(measure_of_discrete_draws(n + 1, P, missed(RANK)))
    p.use(last_draw_is_new(n, P, EXCEEDING))
