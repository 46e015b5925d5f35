"""How far an empirical risk can stray from its risk, by the Chernoff bound."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import exp_monotone, exp_of_zero
from pacproof.theorems.library.probability import (
    prob_in_range,
    prob_monotone,
    prob_subadditive,
    uniform_union_bound,
)
from pacproof.theorems.library.samples import frequency, sample_prob_monotone
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes import chernoff, uniform_deviation
from pacproof.theorems.notes.definitions import (
    A,
    F,
    P,
    best_risk,
    empirical_risk,
    excess_risk,
    f,
    failure,
    i,
    is_erm,
    mistakes,
    n,
    risk,
    s,
)

a, t = pp.variables("a t", pp.REAL)
draws = iid(P, n)


def flattered(classifier: pp.Term, margin: pp.Operand) -> pp.Term:
    """The samples on which the empirical risk is too low by more than the margin."""
    return pp.set_of(s, risk(P, classifier) > empirical_risk(s, classifier) + margin)


def maligned(classifier: pp.Term, margin: pp.Operand) -> pp.Term:
    """The samples on which the empirical risk is too high by more than the margin."""
    return pp.set_of(s, empirical_risk(s, classifier) > risk(P, classifier) + margin)


@pp.lemma(
    pp.for_all(
        (P, f, n, t, a),
        pp.implies(
            n >= 1,
            t >= 0,
            a <= 2 * n * t * t,
            (prob(draws, flattered(f, t)) <= exp(-a)) & (prob(draws, maligned(f, t)) <= exp(-a)),
        ),
    )
)
def deviation_is_rare(p: pp.Proof) -> None:
    *_, exponent = p.intro()
    wrong, tail = mistakes(f), exp(-2 * n * t**2)
    too_high = pp.set_of(s, frequency(s, wrong) >= prob(P, wrong) + t)
    too_low = pp.set_of(s, frequency(s, wrong) <= prob(P, wrong) - t)
    within = [
        p.use(prob_monotone(draws, event, wider), risk, empirical_risk)
        for event, wider in ((flattered(f, t), too_low), (maligned(f, t), too_high))
    ]
    # At t = 0 the bound is at least 1.
    certain = [prob_in_range(draws, event) for event in (too_low, too_high)]
    tails = p.have(
        pp.implies(t > 0, (prob(draws, too_low) <= tail) & (prob(draws, too_high) <= tail)),
        chernoff.claim(P, wrong, n, t),
    )
    p.algebra(
        p.goal,
        *within,
        *certain,
        tails,
        exponent,
        t >= 0,
        exp_monotone(-2 * n * t**2, -a),
        exp_monotone(0, -a),
        exp_of_zero,
    )


@pp.lemma(
    pp.for_all(
        (P, F, A, n, t, a),
        pp.implies(
            n >= 1,
            t >= 0,
            a <= 2 * n * t * t,
            is_erm(A, F, n),
            failure(P, n, A, best_risk(P, F) + 2 * t) <= 2 * pp.length(F) * exp(-a),
        ),
    )
)
def minimiser_is_near_the_best(p: pp.Proof) -> None:
    *_, learner = p.intro()
    p.unfold(failure)
    strays = pp.set_of(s, flattered(f, t)(s) | maligned(f, t)(s))
    events = pp.function_of(i, pp.function_of(f, strays)(F[i]))
    with p.show(pp.for_all(f, prob(draws, strays) <= 2 * exp(-a))) as each:
        each.intro()
        each.use(deviation_is_rare(P, f, n, t, a))
        each.use(prob_subadditive(draws, strays, flattered(f, t), maligned(f, t)))
    fails = pp.set_of(s, risk(P, A(s)) > best_risk(P, F) + 2 * t)
    some_strays = pp.set_of(s, pp.exists(i, pp.below(i, pp.length(F)) & events(i, s)))
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == n, pp.implies(fails(s), some_strays(s))))
    ) as covered:
        covered.intro()
        covered.use(learner.unfolded(is_erm)(s))
        covered.contradiction()
        covered.use(uniform_deviation.claim(P, F, s, A(s), t).unfolded(occurs, excess_risk))
    within = p.use(sample_prob_monotone(n, P, fails, some_strays), covered)
    union = p.use(uniform_union_bound(pp.length(F), draws, some_strays, events, 2 * exp(-a)), each)
    p.algebra(p.goal, within, union)
