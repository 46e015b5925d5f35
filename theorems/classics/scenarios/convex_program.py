"""The optimum of a convex program in d variables is risky no more often than B(N, d)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import convex_bound
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.classics.validation.measurability import exceeds, transfer_by_levels
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.convexity.linear_programs import LEVELS, LINES, as_choices
from pacproof.theorems.library.convexity.optima import cost
from pacproof.theorems.library.convexity.programs import (
    PROGRAM,
    RISKY,
    A,
    optimum_is_rarely_risky,
    satisfies,
    solves,
)
from pacproof.theorems.library.convexity.sets import D
from pacproof.theorems.library.laws.definitions import M, Sigma, is_event, is_law, iterated, measure
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.iteration import sample_measure_monotone
from pacproof.theorems.library.laws.means import parts_of_law
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.scenario.definitions import N, P, d, epsilon, i, s, z
from pacproof.theorems.scenario.laws import law_risk, measurable

SOLVED = pp.set_of(s, solves(d, D, cost, satisfies, s, A(s)))
VIOLATED = pp.function_of(s, pp.set_of(z, ~satisfies(A(s), z)))


def is_risky(sample: pp.Term, level: pp.Operand = epsilon) -> pp.Term:
    return pp.all_of(SOLVED(sample), law_risk(satisfies, M, A(sample)) > level)


def hypotheses(draws: pp.Operand) -> tuple[pp.Term, ...]:
    return (
        is_law(Sigma, M),
        PROGRAM,
        pp.between(1, d, draws),
        measurable(Sigma, A, satisfies, draws),
        is_event(Sigma, draws, SOLVED),
        pp.between(0, epsilon, 1),
    )


claim = pp.Claim(
    "classics.convex-program",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, d, D, cost, satisfies, A, M, N, epsilon),
        pp.implies(
            *hypotheses(N),
            measure(iterated(M, N), pp.set_of(s, is_risky(s))) <= convex_bound(d, epsilon, N),
        ),
    ),
    remarks=(
        "The program may be degenerate, and no set need be closed or bounded. Nothing is asked of"
        " smaller samples, which may have no optimum or many. If A always solves the program, the"
        " event is just that the risk exceeds ε.",
        "It is due to Campi and Garatti (2008). The proof here is another: it weighs the subsets"
        " of finitely many constraints, by induction on the dimension.",
        ATTRIBUTION,
    ),
)
SOME_LAWS = [
    MeanOf(pp.Distribution.uniform(range(3))),
    MeanOf(pp.Distribution({0: Fraction(1, 5), 2: Fraction(4, 5)})),
]
for _program in LEVELS, LINES:
    claim.over(
        **as_choices(_program),
        Sigma=[Unsplit()],
        M=SOME_LAWS,
        N=[2, 3],
        epsilon=[Fraction(3, 10)],
    )


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    joint = p.intro()[3]
    bound = binomial_tail(N, d, epsilon)
    gates, levels = pp.function_of(i, SOLVED), pp.function_of(i, epsilon)
    discrete = pp.set_of(s, exceeds(prob(P, VIOLATED(s)), 1, gates, levels))
    with p.show(pp.for_all(P, prob(iid(P, N), discrete) <= bound)) as each:
        each.intro()
        each.use(optimum_is_rarely_risky(d, D, cost, satisfies, P, N, epsilon))
        each.use(prob_monotone(iid(P, N), discrete, RISKY))
    p.use(
        transfer_by_levels(Sigma, M, N, VIOLATED, 1, gates, levels, bound),
        joint.unfolded(measurable),
        each,
    )
    general = pp.set_of(s, exceeds(measure(M, VIOLATED(s)), 1, gates, levels))
    with p.show(pp.for_all(s, pp.implies(is_risky(s), general(s)))) as inside:
        inside.intro()
        inside.witness(0)
        inside.qed(law_risk)
    p.use(
        sample_measure_monotone(N, M, pp.set_of(s, is_risky(s)), general),
        inside,
        parts_of_law(Sigma, M),
    )
    p.qed(convex_bound)


claim.well_defined(pp.Proof.qed)
