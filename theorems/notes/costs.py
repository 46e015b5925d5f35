"""Classes whose members have costs with Σ exp(−c) ≤ 1, and the penalized minimiser."""

from collections.abc import Callable

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_sum
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.library.exponential import exp_monotone, exp_of_zero, exp_positive
from pacproof.theorems.library.infinite_unions import weighted_union_bound
from pacproof.theorems.library.sums import sum_of, total, total_scaled
from pacproof.theorems.library.tuples import distinct
from pacproof.theorems.notes.bounds import occam_bound
from pacproof.theorems.notes.definitions import (
    CLASSIFIER,
    A,
    P,
    X,
    delta,
    empirical_risk,
    f,
    g,
    i,
    meets_kraft,
    n,
    on_every_sample,
    s,
)
from pacproof.theorems.notes.deviations import deviation_is_rare, draws, flattered
from pacproof.theorems.notes.learners import Classifier, Counts, Learner, empirical_risk_of

F = pp.variable("F", pp.set_sort(CLASSIFIER))
c, margin = pp.variables("c margin", pp.function_sort(CLASSIFIER, pp.REAL))
a, t = pp.variable("a", pp.REAL), pp.variable("t", pp.tuple_sort(CLASSIFIER))


def penalty(cost: pp.reals.Number, delta: pp.reals.Number, n: int) -> pp.reals.Number:
    return pp.reals.sqrt(pp.reals.divide(cost + pp.reals.log(pp.reals.divide(1, delta)), n))


def _is_penalized_erm(
    A: Learner,
    F: Callable[[Classifier], bool],
    c: Callable[[Classifier], pp.reals.Number],
    delta: pp.reals.Number,
    n: int,
    *,
    context: pp.Context,
) -> pp.Truth:
    classifiers, is_complete = context.domain(CLASSIFIER)
    if not is_complete:
        # A classifier is recognised below by its labels on the listed inputs.
        raise pp.Undecided("a penalized minimiser is recognised only if every classifier is listed")
    inputs = context.domain(X).values
    penalties = {g: penalty(c(g), delta, n) for g in classifiers if F(g)}

    def holds(counts: Counts, f: Classifier) -> bool:
        scores = {g: empirical_risk_of(counts, g) + extra for g, extra in penalties.items()}
        own = scores.pop(pp.values.FiniteSet(filter(f, inputs)), None)
        return own is not None and all(own <= other for other in scores.values())

    return on_every_sample(A, n, holds, context)


penalized_risk = pp.define(
    "penalized_risk",
    (s, c, delta, f),
    empirical_risk(s, f) + occam_bound(c(f), delta, pp.length(s)),
    words="the empirical risk of f plus the penalty for its cost",
)

is_penalized_erm = pp.define(
    "is_penalized_erm",
    (A, F, c, delta, n),
    pp.for_all(
        s,
        pp.implies(
            pp.length(s) == n,
            F(A(s))
            & pp.for_all(
                g,
                pp.implies(
                    F(g), penalized_risk(s, c, delta, A(s)) <= penalized_risk(s, c, delta, g)
                ),
            ),
        ),
    ),
    words="on samples of length n the learner A minimises the penalized risk over F, "
    "breaking ties in any way",
    run=_is_penalized_erm,
)


@pp.lemma(pp.for_all((F, c, f), pp.implies(meets_kraft(F, c), F(f), c(f) >= 0)))
def cost_is_not_negative(p: pp.Proof) -> None:
    kraft, _ = p.intro()
    alone = pp.tuple_of(1, i, f)
    p.use(kraft.unfolded(meets_kraft)(alone), distinct)
    p.have(exp(-c(f)) <= 1, p.have(sum_of(1, i, exp(-c(alone[i]))) <= 1), total)
    p.qed(exp_monotone(-c(f), 0), exp_of_zero)


@pp.lemma(
    pp.for_all(
        (F, c, f, g),
        pp.implies(meets_kraft(F, c), F(f), F(g), f != g, exp(-c(f)) + exp(-c(g)) <= 1),
    )
)
def two_weights_fit(p: pp.Proof) -> None:
    kraft, *_ = p.intro()
    both = pp.tuple_of(2, i, pp.if_else(i == 0, f, g))
    p.use(kraft.unfolded(meets_kraft)(both), distinct)
    p.qed(p.have(sum_of(2, i, exp(-c(both[i]))) <= 1), total)


_some_is_flattered = pp.set_of(s, pp.exists(f, F(f) & flattered(f, margin(f))(s)))


@pp.lemma(
    pp.for_all(
        (P, F, c, n, margin, a),
        pp.implies(
            n >= 1,
            meets_kraft(F, c),
            pp.for_all(
                f, pp.implies(F(f), (margin(f) >= 0) & (c(f) + a <= 2 * n * margin(f) * margin(f)))
            ),
            prob(draws, _some_is_flattered) <= exp(-a),
        ),
    )
)
def weighted_deviation(p: pp.Proof) -> None:
    """Each classifier gets the share exp(−c) of the probability exp(−a)."""
    _, kraft, wide = p.intro()
    share = pp.function_of(f, exp(-a) * exp(-c(f)))
    with p.show(
        pp.for_all(f, pp.implies(F(f), prob(draws, flattered(f, margin(f))) <= share(f)))
    ) as each:
        each.intro()
        rare = each.use(deviation_is_rare(P, f, n, margin(f), c(f) + a), each.use(wide(f)))
        same = each.have(exp(-(c(f) + a)) == exp(-a + -c(f)), only=True)
        each.algebra(each.goal, rare, same, exp_of_sum(-a, -c(f)))
    is_part = distinct(t) & pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), F(t[i])))
    with p.show(
        pp.for_all(t, pp.implies(is_part, sum_of(pp.length(t), i, share(t[i])) <= exp(-a)))
    ) as summed:
        summed.intro()
        scaled = summed.use(total_scaled(pp.length(t), exp(-a), pp.function_of(i, exp(-c(t[i])))))
        summed.algebra(
            summed.goal, scaled, summed.use(kraft.unfolded(meets_kraft)(t)), exp_positive(-a)
        )
    events = pp.function_of(f, flattered(f, margin(f)))
    p.use(weighted_union_bound(draws, F, events, share, exp(-a)), each, summed)
