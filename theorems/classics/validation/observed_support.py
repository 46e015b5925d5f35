"""The risk of a stable algorithm, by how few of the samples turn out to give its decision."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import observed_bound
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.classics.validation.support import (
    THINS,
    UP_TO_LARGEST,
    G,
    has_support,
    k,
    m,
    more_draws_must_fit,
    support_of_a_part,
    supported_samples_thin,
    thins,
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
        (m, N, P, G, k, level),
        pp.implies(
            THINS,
            level <= 1,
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
            q.use(more_draws_must_fit(N - m, m, P, G, k, level)),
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
        fewer(N, P, G, k, level),
        waiting_step(m, k, 1 - level),
        total_step(m, _chances),
        *signs,
    )
    step.algebra(step.goal, q, *map(step.use, facts))


events = pp.variable("events", pp.function_sort(pp.INT, G.sort))


def thins_or_is_null(events: pp.Term) -> pp.Term:
    """What `least_event_is_rare` asks of the samples whose first event is the k-th."""
    least = first_of(events, k)
    return (prob(iid(P, N), least) == 0) | pp.all_of(
        epsilon(k) < 1, observed_bound(k, epsilon(k), N) <= beta, thins(P, least, k, epsilon(k))
    )


@pp.lemma(
    pp.for_all(
        (P, N, beta, epsilon, events),
        pp.implies(
            beta >= 0,
            pp.for_all(k, pp.implies(k < N, thins_or_is_null(events))),
            prob(iid(P, N), any_of_the_first(events, N)) <= beta,
        ),
    )
)
def least_event_is_rare(p: pp.Proof) -> None:
    """At each smaller sample size the first events are disjoint, so they share one β."""
    _, given = p.intro()
    least = pp.function_of(k, first_of(events, k))
    misled = any_of_the_first(events, N)
    chances = pp.function_of((k, i), prob(iid(P, i), least(k)))
    now, earlier = pp.function_of(k, N * chances(k, N)), pp.function_of(k, total(N, chances(k)))
    with p.show(pp.for_all(k, pp.implies(k < N, now(k) <= beta * earlier(k)))) as each:
        each.intro()
        each.use(total_at_least(N, chances(k), 0), prob_in_range(E=least(k)))
        with each.show(pp.implies(chances(k, N) != 0, each.goal)) as q:
            q.intro()
            _, allowed, _ = q.have(thins_or_is_null(events).args[1], given(k)).parts()
            q.algebra(
                q.goal,
                q.use(summed_over_sizes(N, N, P, least(k), k, epsilon(k))),
                allowed.unfolded(observed_bound),
                q.have(
                    waiting_sum(k, N, 1 - epsilon(k)) >= 1,
                    waiting_sum_positive(N, k, 1 - epsilon(k)),
                ),
                earlier(k) >= 0,
                N >= 0,
            )
        each.algebra(each.goal, q, earlier(k) >= 0, beta >= 0)
    at_once = pp.function_of(i, sum_of(N, k, chances(k, i)))
    with p.show(pp.for_all(i, at_once(i) <= 1)) as disjoint:
        disjoint.intro()
        disjoint.qed(
            prob_by_first_event(N, iid(P, i), events),
            prob_in_range(iid(P, i), any_of_the_first(events, N)),
        )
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
                at_once(N) == prob(iid(P, N), misled),
                prob_by_first_event(N, iid(P, N), events),
            ),
            N >= 1,
            beta >= 0,
        )
    p.qed(q, prob_of_nothing(iid(P, N), misled))


@claim.proof
def by_the_least_support_that_misleads(p: pp.Proof) -> None:
    *_, allowed = p.intro()
    misleading = pp.function_of(k, pp.set_of(s, _misleads))
    least = first_of(misleading, k)
    with p.show(pp.for_all(k, thins_or_is_null(misleading))) as each:
        each.intro()
        possible = _observable & (epsilon(k) < 1)
        with each.show(pp.implies(~possible, each.goal)) as never:
            never.intro()
            never.use(prob_of_nothing(iid(P, N), least), risk, prob_in_range(P))
        with each.show(pp.implies(possible, each.goal)) as q:
            q.intro()
            q.use(
                supported_samples_thin(A, satisfies, P, least, k, epsilon(k)), support_of_a_part(A)
            )
            q.use(allowed(k))
        each.qed(never, q)
    p.use(least_event_is_rare(P, N, beta, epsilon, misleading), each)
    p.use(prob_congruent(iid(P, N), pp.set_of(s, _misled), any_of_the_first(misleading, N)))


claim.well_defined(pp.Proof.qed)
