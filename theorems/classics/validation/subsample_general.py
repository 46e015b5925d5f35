"""The bound for any subsample holds for every distribution, given measurability."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import subsample_bound
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation.measurability import (
    exceeds,
    measures_obey_the_union_bound,
    no_violation_is_an_event,
    picked_decision_is_measurable,
    transfer_by_levels,
)
from pacproof.theorems.classics.validation.subsample import (
    DECISION,
    k,
    misleads,
    one_subsample_rarely_misleads,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.held_out import others_in
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    is_law,
    iterated,
    measure,
)
from pacproof.theorems.library.laws.events import same_event
from pacproof.theorems.library.laws.iteration import iterated_is_mean
from pacproof.theorems.library.laws.means import measure_monotone, parts_of_law
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.library.subsamples import some_selection, union_over_subsamples
from pacproof.theorems.library.tuples import i, is_selection, j, occurs, pick
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import A, N, P, Z, beta, kept, risk, s, satisfies
from pacproof.theorems.scenario.laws import VIOLATED, law_risk, measurable
from pacproof.theorems.scenario.small_algorithms import membership, up_to_largest

_misleads = misleads(law_risk(satisfies, M, DECISION))
_misled = pp.set_of(s, some_selection(N, pp.set_of(kept, _misleads)))
_share = beta / (N * binomial(N, pp.length(kept)))

claim = pp.Claim(
    "classics.subsample.general",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, A, satisfies, M, N, beta),
        pp.implies(
            is_law(Sigma, M),
            pp.for_all(k, pp.implies(k < N, measurable(Sigma, A, satisfies, k))),
            beta > 0,
            measure(iterated(M, N), _misled) <= beta,
        ),
    ),
)
claim.over(
    carriers={Z: range(2)},
    Sigma=laws.ALGEBRAS,
    A=[up_to_largest],
    satisfies=[membership],
    M=laws.MEANS,
    N=[2],
    beta=[Fraction(9, 10)],
)


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, M, N, beta, kept),
        pp.implies(
            is_law(Sigma, M),
            measurable(Sigma, A, satisfies, pp.length(kept)),
            beta > 0,
            pp.length(kept) < N,
            is_selection(kept, N),
            measure(iterated(M, N), pp.set_of(s, _misleads)) <= _share,
        ),
    )
)
def one_subsample_under_a_law(p: pp.Proof) -> None:
    _, joint, *_, selects = p.intro()
    given = joint.unfolded(measurable), selects.unfolded(is_selection)
    violated = pp.function_of(s, VIOLATED(pick(s, kept)))
    p.use(picked_decision_is_measurable(Sigma, N, VIOLATED, kept), *given)

    fits = pp.set_of(s, others_in(s, kept, satisfies(DECISION)))
    others = pp.for_all(j, pp.implies(pp.below(j, N) & ~occurs(j, kept), ~violated(s, s[j])))
    p.use(
        no_violation_is_an_event(Sigma, N, VIOLATED, kept, pp.set_of(j, ~occurs(j, kept))), *given
    )
    p.use(same_event(Sigma, N, fits, pp.set_of(s, others)), others_in)

    gates, levels = (
        pp.function_of(i, fits),
        pp.function_of(i, subsample_bound(pp.length(kept), beta, N)),
    )
    discrete = pp.set_of(s, exceeds(prob(P, violated(s)), 1, gates, levels))
    with p.show(pp.for_all(P, prob(iid(P, N), discrete) <= _share)) as each:
        each.intro()
        each.use(
            prob_monotone(
                iid(P, N), discrete, pp.set_of(s, misleads(risk(satisfies, P, DECISION)))
            ),
            risk,
        )
        each.use(one_subsample_rarely_misleads(A, satisfies, P, N, beta, kept))
    p.use(transfer_by_levels(Sigma, M, N, violated, 1, gates, levels, _share), each)
    general = pp.set_of(s, exceeds(measure(M, violated(s)), 1, gates, levels))
    with p.show(pp.for_all(s, pp.implies(_misleads, general(s)))) as inside:
        inside.intro()
        inside.witness(0)
        inside.qed(law_risk)
    p.use(
        measure_monotone(iterated(M, N), pp.set_of(s, _misleads), general),
        inside,
        iterated_is_mean(N, M),
        parts_of_law(Sigma, M),
    )


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    _, joint, _ = p.intro()
    p.use(
        measures_obey_the_union_bound(iterated(M, N)),
        iterated_is_mean(N, M),
        parts_of_law(Sigma, M),
    )
    p.use(
        union_over_subsamples(
            N, measure(iterated(M, N)), _misled, pp.function_of(kept, pp.set_of(s, _misleads)), beta
        ),
        some_selection,
        joint,
        one_subsample_under_a_law(Sigma, A, satisfies, M, N, beta),
    )


claim.well_defined(pp.Proof.qed)
