"""The excess over the Bayes risk is an estimation error plus an approximation error."""

import pacproof as pp
from pacproof.theorems.notes.bayes import bayes_risk_is_least
from pacproof.theorems.notes.definitions import A, F, P, bayes_risk, best_risk, expected_risk, n
from pacproof.theorems.notes.paper import PAPER, RISK_SLIP
from pacproof.theorems.notes.risks import best_risk_is_attained
from pacproof.theorems.notes.scopes import ALL_FOUR, CONSTANTS, THIRDS, TWO_INPUTS, WORST_MINIMISER

_estimation = expected_risk(P, n, A) - best_risk(P, F)
_approximation = best_risk(P, F) - bayes_risk(P)

claim = pp.Claim(
    "notes.decomposition",
    source=PAPER.at("Introduction"),
    kind="identity",
    statement=pp.for_all(
        (P, F, A, n),
        pp.implies(
            pp.length(F) >= 1,
            (expected_risk(P, n, A) - bayes_risk(P) == _estimation + _approximation)
            & (_approximation >= 0),
        ),
    ),
    remarks=(
        "The identity is arithmetic. The sign of the approximation error is added: it holds "
        "because no classifier has a risk below the Bayes risk, as that is defined here."
    ),
    errata=[RISK_SLIP],
)
claim.over(carriers=TWO_INPUTS, P=THIRDS, F=[CONSTANTS, ALL_FOUR], A=WORST_MINIMISER, n=[2])


@claim.proof
def add_and_subtract_the_best_risk(p: pp.Proof) -> None:
    p.intro()
    best, _ = p.obtain("g", best_risk_is_attained(P, F))
    p.qed(bayes_risk_is_least(P, best))
