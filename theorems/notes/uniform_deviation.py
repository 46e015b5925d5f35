"""If every empirical risk is within ε of its risk, a minimiser is within 2ε of the best."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes.definitions import (
    F,
    P,
    empirical_risk,
    epsilon,
    excess_risk,
    f,
    g,
    minimises,
    risk,
    s,
)
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.risks import best_risk_is_attained
from pacproof.theorems.notes.scopes import COINS, CONSTANTS, ONE_INPUT

claim = pp.Claim(
    "notes.uniform-deviation",
    source=PAPER.at("General PAC bounds"),
    kind="lemma",
    statement=pp.for_all(
        (P, F, s, f, epsilon),
        pp.implies(
            pp.length(s) >= 1,
            minimises(F, s, f),
            pp.for_all(
                g, pp.implies(occurs(g, F), abs(empirical_risk(s, g) - risk(P, g)) <= epsilon)
            ),
            excess_risk(P, F, f) <= 2 * epsilon,
        ),
    ),
)
claim.over(
    carriers=ONE_INPUT,
    P=COINS,
    F=[CONSTANTS],
    s=pp.Described(
        "2 or 3 examples, with each number of true labels",
        lambda: [
            [(0, at < true) for at in range(size)] for size in (2, 3) for true in range(size + 1)
        ],
    ),
    epsilon=[Fraction(1, 6), Fraction(1, 3), Fraction(1, 2)],
)


@claim.proof
def pass_through_the_empirical_risks(p: pp.Proof) -> None:
    _, minimiser, close = p.intro()
    least = minimiser.unfolded(minimises).parts()[-1]
    p.have(occurs(f, F), minimises)
    best, _ = p.obtain("best", best_risk_is_attained(P, F), occurs)
    p.have(risk(P, f) <= empirical_risk(s, f) + epsilon, close(f))
    p.use(least(best))
    p.have(empirical_risk(s, best) <= risk(P, best) + epsilon, close(best))
    p.qed(excess_risk)
