"""With a perfect member, (log|F| + log(1/δ))/ε examples are enough."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_log, log
from pacproof.theorems.library.exponential import exp_monotone, log_of_one, log_of_quotient
from pacproof.theorems.notes import realizable
from pacproof.theorems.notes.bounds import realizable_bound
from pacproof.theorems.notes.definitions import (
    A,
    F,
    P,
    best_risk,
    delta,
    epsilon,
    failure,
    is_erm,
    n,
)
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.scopes import CONSTANTS, NOISELESS, TWO_INPUTS, WORST_MINIMISER

claim = pp.Claim(
    "notes.realizable.sample-size",
    source=PAPER.at("PAC bounds, sample size"),
    kind="corollary",
    statement=pp.for_all(
        (P, F, A, n, epsilon, delta),
        pp.implies(
            n >= 1,
            pp.length(F) >= 1,
            epsilon > 0,
            delta > 0,
            n >= (log(pp.length(F)) + log(1 / delta)) / epsilon,
            best_risk(P, F) == 0,
            is_erm(A, F, n),
            failure(P, n, A, epsilon) <= delta,
        ),
    ),
    remarks="The notes write n = …; any n at least that large will do.",
)
claim.over(
    carriers=TWO_INPUTS,
    P=NOISELESS,
    F=[CONSTANTS],
    A=WORST_MINIMISER,
    n=[3, 5, 7],
    epsilon=[Fraction(3, 10), Fraction(49, 100)],
    delta=[Fraction(1, 2), Fraction(1, 4)],
)

size = pp.nat("size")


@pp.lemma(
    pp.for_all(
        (size, delta, n, epsilon),
        pp.implies(
            size >= 1,
            delta > 0,
            n * epsilon >= log(size) + log(1 / delta),
            realizable_bound(size, epsilon, n) <= delta,
        ),
    )
)
def bound_is_small_enough(p: pp.Proof) -> None:
    *_, enough = p.intro()
    p.unfold(realizable_bound)
    share = delta / size
    p.algebra(share > 0, delta > 0, size >= 1)
    logs = p.use(log_of_quotient(delta, size)), p.use(log_of_quotient(1, delta)), log_of_one
    p.algebra(-n * epsilon <= log(share), enough, *logs)
    each = p.algebra(
        exp(-n * epsilon) <= share,
        -n * epsilon <= log(share),
        exp_monotone(-n * epsilon, log(share)),
        p.use(exp_of_log(share)),
    )
    p.algebra(p.goal, each, size >= 1)


@claim.proof
def solve_the_bound_for_n(p: pp.Proof) -> None:
    enough = p.intro()[4]
    p.algebra(n * epsilon >= log(pp.length(F)) + log(1 / delta), enough, epsilon > 0)
    p.use(bound_is_small_enough(pp.length(F), delta, n, epsilon))
    p.use(realizable.claim(P, F, A, n, epsilon))
