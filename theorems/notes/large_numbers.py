"""The empirical risk of a fixed classifier converges to its risk, in probability."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.limits import eventually
from pacproof.theorems.library.probability import chance, prob_subadditive
from pacproof.theorems.library.rounding import floor_bounds
from pacproof.theorems.notes.definitions import P, delta, empirical_risk, epsilon, f, n, risk, s
from pacproof.theorems.notes.deviations import deviation_is_rare, draws, flattered, maligned
from pacproof.theorems.notes.learners import Counts, Example, empirical_risk_of, risk_of
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.scopes import COINS, CONSTANTS, ONE_INPUT

_strays = abs(empirical_risk(s, f) - risk(P, f)) > epsilon

claim = pp.Claim(
    "notes.large-numbers",
    source=PAPER.at("Law of large numbers"),
    kind="theorem",
    statement=pp.for_all(
        (P, f, epsilon, delta),
        pp.implies(
            epsilon > 0,
            pp.between(0, delta, 1, "(]"),
            eventually((n >= 1) & (chance(draws, s, _strays) <= delta)),
        ),
    ),
    remarks="The notes do not say in what sense it converges. This is the weak law; for the "
    "strong one, see classics.strong-law.",
)
claim.over(
    carriers=ONE_INPUT,
    P=COINS,
    f=CONSTANTS[:1],
    epsilon=[Fraction(1, 3)],
    delta=[Fraction(1, 2)],
    largest=2,
)


@claim.instances(P=COINS, n=[185])
def the_start_in_the_proof_is_late_enough(P: pp.Distribution[Example], n: int) -> bool:
    """At ε = 1/10 and δ = 1/20 it is 185."""
    never = CONSTANTS[0]
    true_risk = risk_of(P, never)

    def strays(counts: Counts) -> bool:
        return abs(empirical_risk_of(counts, never) - true_risk) > Fraction(1, 10)

    return P.of_counts(n, strays).weight(True) <= Fraction(1, 20)


@claim.proof
def by_the_chernoff_bound(p: pp.Proof) -> None:
    p.intro()
    confidence = log(2 / delta)
    enough = confidence / (2 * epsilon * epsilon)
    sign, _ = p.use(confidence_term(2, delta)).parts()
    p.algebra(enough >= 0, sign, epsilon > 0)
    p.witness(pp.floor(enough) + 1)
    p.intro()
    large = p.have(n >= enough, floor_bounds(enough))
    p.algebra(confidence <= 2 * n * epsilon * epsilon, large, epsilon > 0)
    p.use(deviation_is_rare(P, f, n, epsilon, confidence))
    p.use(
        prob_subadditive(draws, pp.set_of(s, _strays), flattered(f, epsilon), maligned(f, epsilon))
    )
