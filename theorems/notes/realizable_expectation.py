"""With a perfect member, a minimiser's mean risk is at most (1 + log|F| + log n)/n."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import log_of_one, log_of_quotient, log_sign
from pacproof.theorems.notes import pac_to_expectation, realizable
from pacproof.theorems.notes.definitions import (
    A,
    F,
    P,
    best_risk,
    expected_risk,
    failure,
    is_erm,
    n,
    risk,
    s,
)
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.realizable_sample_size import bound_is_small_enough
from pacproof.theorems.notes.risks import risk_in_range
from pacproof.theorems.notes.scopes import (
    ALL_FOUR,
    CONSTANTS,
    NOISELESS,
    TWO_INPUTS,
    WORST_MINIMISER,
)

claim = pp.Claim(
    "notes.realizable.expectation",
    source=PAPER.at("PAC bounds, corollary"),
    kind="corollary",
    statement=pp.for_all(
        (P, F, A, n),
        pp.implies(
            n >= 1,
            pp.length(F) >= 1,
            best_risk(P, F) == 0,
            is_erm(A, F, n),
            expected_risk(P, n, A) <= (1 + log(pp.length(F)) + log(n)) / n,
        ),
    ),
)
claim.over(carriers=TWO_INPUTS, P=NOISELESS, F=[CONSTANTS, ALL_FOUR], A=WORST_MINIMISER, n=[1, 5])


@claim.proof
def balance_delta_against_epsilon(p: pp.Proof) -> None:
    p.intro()
    size = pp.length(F)
    epsilon, delta = (log(size) + log(n)) / n, 1 / n
    logs = [p.have(log(each) >= 0, log_sign(each)) for each in (size, n)]
    p.algebra((epsilon >= 0) & (delta > 0), *logs, n >= 1)
    inverses = p.use(log_of_quotient(1, delta)), p.use(log_of_quotient(1, n)), log_of_one
    p.algebra(n * epsilon >= log(size) + log(1 / delta), *inverses, n >= 1)
    small = p.use(
        bound_is_small_enough(size, delta, n, epsilon),
        note="Take ε = (log|F| + log n)/n, so that δ = 1/n.",
    )
    rare = p.algebra(
        failure(P, n, A, epsilon) <= delta, small, p.use(realizable.claim(P, F, A, n, epsilon))
    )
    loss = pp.function_of(s, risk(P, A(s)))
    averaged = p.use(
        pac_to_expectation.claim(iid(P, n), loss, epsilon, delta),
        rare.unfolded(failure),
        risk_in_range(P),
    )
    p.unfold(expected_risk)
    p.algebra(p.goal, averaged, n >= 1)
