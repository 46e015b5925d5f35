"""The risk of a stable algorithm, by how few of the samples turn out to give its decision."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import observed_bound
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.classics.validation.support import (
    HYPOTHESES,
    UP_TO_LARGEST,
    G,
    has_support,
    k,
    m,
    more_draws_must_fit,
    support_of_a_part,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tail_bounds import waiting_step, waiting_sum_positive
from pacproof.theorems.library.binomial_tails import waiting_sum
from pacproof.theorems.library.binomials import binomial, binomial_nonnegative
from pacproof.theorems.library.first_events import any_of_the_first, first_of, prob_by_first_event
from pacproof.theorems.library.powers import power, power_monotone, power_of_sum
from pacproof.theorems.library.probability import (
    chance,
    prob_congruent,
    prob_in_range,
    prob_of_nothing,
)
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_at_least,
    total_at_most,
    total_monotone,
    total_scaled,
    total_step,
    total_swap,
)
from pacproof.theorems.library.tuples import i
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    beta,
    consistent,
    risk,
    s,
    satisfies,
    stable,
)
from pacproof.theorems.scenario.definitions import epsilon as level
from pacproof.theorems.scenario.small_algorithms import membership

epsilon = pp.variable("epsilon", pp.function_sort(pp.INT, pp.REAL))
_observable = pp.between(1, k, N, "[)")
ALLOWED = pp.for_all(
    k, pp.implies(_observable, epsilon(k) < 1, observed_bound(k, epsilon(k), N) <= beta)
)


def misleads(risk: pp.Term) -> pp.Term:
    """k of the samples give the decision, and yet its risk exceeds ε(k)."""
    return pp.all_of(_observable, risk > epsilon(k), has_support(A, s, k))


_misleads = misleads(risk(satisfies, P, A(s)))
_misled = pp.exists(k, _misleads)

claim = pp.Claim(
    "classics.observed-support",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (A, satisfies, P, N, beta, epsilon),
        pp.implies(
            consistent(A, satisfies),
            stable(A, satisfies),
            beta >= 0,
            ALLOWED,
            chance(iid(P, N), s, _misled) <= beta,
        ),
    ),
    remarks=(
        "ε(k) is the risk that is reported when k samples give the decision. The least ε(k)"
        " allowed is the one at which the bound equals β; `pacproof bound observed` rounds it up.",
        "The k samples need not be the fewest that do. Neither convexity nor non-degeneracy is"
        " needed.",
        "It is due to Campi and Garatti (2023).",
        ATTRIBUTION,
    ),
)
claim.over(
    carriers={Z: range(2)},
    A=[UP_TO_LARGEST],
    satisfies=[membership],
    P=[pp.Distribution({0: Fraction(1, 4), 1: Fraction(3, 4)})],
    N=[4],
    beta=[Fraction(9, 10)],
    epsilon=[lambda k: Fraction(k + 2, 5)],
)


def _chance(draws: pp.Operand) -> pp.Term:
    return prob(iid(P, draws), G)


_chances = pp.function_of(i, _chance(i))
_all_fit = binomial(N, k) * power(1 - level, N - k)


@pp.lemma(
    pp.for_all(
        (m, N, A, satisfies, P, G, k, level),
        pp.implies(
            *HYPOTHESES,
            k <= N,
            m <= N,
            waiting_sum(k, m, 1 - level) * _chance(N) <= _all_fit * total(m, _chances),
        ),
    )
)
def summed_over_sizes(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(
        base.goal,
        base.have(waiting_sum(k, 0, 1 - level) == 0, waiting_sum_positive(0, k, 1 - level)),
        base.have(total(0, _chances) == 0, total),
    )
    step.fix()
    fewer = step.assume()
    step.intro()
    weight, whole = pp.if_else(k <= m, binomial(m, k) * power(1 - level, m - k), 0), m + (N - m)
    signs = (
        binomial_nonnegative(N, k),
        power_monotone(N - k, 0, 1 - level),
        prob_in_range(iid(P, m), G),
    )
    step.algebra(_all_fit * _chance(m) >= 0, *map(step.use, signs))
    with step.show(pp.implies(k <= m, weight * _chance(N) <= _all_fit * _chance(m))) as q:
        (large,) = q.intro()
        q.algebra(
            q.goal,
            large,
            q.use(more_draws_must_fit(N - m, m, A, satisfies, P, G, k, level)),
            q.use(power_monotone(m - k, 0, 1 - level)),
            q.have(
                power(1 - level, N - k) == power(1 - level, N - m) * power(1 - level, m - k),
                power_of_sum(m - k, N - m, 1 - level),
            ),
            q.have(
                (_chance(whole) == _chance(N)) & (binomial(whole, k) == binomial(N, k)), only=True
            ),
        )
    facts = (
        fewer(N, A, satisfies, P, G, k, level),
        waiting_step(m, k, 1 - level),
        total_step(m, _chances),
        *signs,
    )
    step.algebra(step.goal, q, *map(step.use, facts))


@claim.proof
def by_the_least_support_that_misleads(p: pp.Proof) -> None:
    *_, allowed = p.intro()
    events = pp.function_of(k, pp.set_of(s, _misleads))
    least = pp.function_of(k, first_of(events, k))
    chances = pp.function_of((k, i), prob(iid(P, i), least(k)))
    now, earlier = pp.function_of(k, N * chances(k, N)), pp.function_of(k, total(N, chances(k)))
    with p.show(pp.for_all(k, now(k) <= beta * earlier(k))) as each:
        each.intro()
        each.use(total_at_least(N, chances(k), 0), prob_in_range(E=least(k)))
        possible = _observable & (epsilon(k) < 1)
        with each.show(pp.implies(~possible, each.goal)) as never:
            never.intro()
            never.algebra(
                never.goal,
                never.use(prob_of_nothing(iid(P, N), least(k)), risk, prob_in_range(P)),
                earlier(k) >= 0,
                beta >= 0,
            )
        with each.show(pp.implies(possible, each.goal)) as q:
            q.intro()
            q.algebra(
                q.goal,
                q.use(
                    summed_over_sizes(N, N, A, satisfies, P, least(k), k, epsilon(k)),
                    support_of_a_part(A),
                ),
                q.use(allowed(k)).unfolded(observed_bound),
                q.have(
                    waiting_sum(k, N, 1 - epsilon(k)) >= 1,
                    waiting_sum_positive(N, k, 1 - epsilon(k)),
                ),
                earlier(k) >= 0,
                N >= 0,
            )
        each.qed(never, q)
    at_once = pp.function_of(i, sum_of(N, k, chances(k, i)))
    with p.show(pp.for_all(i, at_once(i) <= 1)) as disjoint:
        disjoint.intro()
        disjoint.qed(
            prob_by_first_event(N, iid(P, i), events),
            prob_in_range(iid(P, i), any_of_the_first(events, N)),
        )
    p.use(prob_congruent(iid(P, N), pp.set_of(s, _misled), any_of_the_first(events, N)))
    with p.show(pp.implies(N >= 1, p.goal)) as q:
        q.intro()
        q.use(total_at_most(N, at_once, 1), disjoint)
        q.algebra(
            q.goal,
            q.use(total_monotone(N, now, pp.function_of(k, beta * earlier(k))), each),
            q.use(total_scaled(N, N, pp.function_of(k, chances(k, N)))),
            q.use(total_scaled(N, beta, earlier)),
            q.have(total(N, earlier) <= N, total_swap(N, N, chances)),
            q.have(
                at_once(N) == chance(iid(P, N), s, _misled),
                prob_by_first_event(N, iid(P, N), events),
            ),
            N >= 1,
            beta >= 0,
        )
    p.qed(q, prob_of_nothing(iid(P, N), pp.set_of(s, _misled)))


claim.well_defined(pp.Proof.qed)
