"""Classes whose members have costs with Σ exp(−c) ≤ 1, and the penalized minimiser."""

from collections.abc import Callable

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_sum
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.library.exponential import exp_monotone, exp_of_zero, exp_positive
from pacproof.theorems.library.probability import union_bound
from pacproof.theorems.library.samples import sample_prob_monotone
from pacproof.theorems.library.sums import sum_of, total, total_monotone, total_scaled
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
from pacproof.theorems.notes.finite_parts import finitely_many_are_cheap
from pacproof.theorems.notes.learners import Classifier, Counts, Learner, empirical_risk_of
from pacproof.theorems.notes.risks import empirical_risk_is_not_negative, risk_in_range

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
    """Each classifier gets the share exp(−c) of the probability exp(−a).

    No risk is above 1, so only the finitely many whose margin is below 1 can be flattered.
    """
    _, kraft, wide = p.intro()
    share = pp.function_of(f, exp(-a) * exp(-c(f)))
    with p.show(
        pp.for_all(f, pp.implies(F(f), prob(draws, flattered(f, margin(f))) <= share(f)))
    ) as each:
        each.intro()
        rare = each.use(deviation_is_rare(P, f, n, margin(f), c(f) + a), each.use(wide(f)))
        same = each.have(exp(-(c(f) + a)) == exp(-a + -c(f)), only=True)
        each.algebra(each.goal, rare, same, exp_of_sum(-a, -c(f)))
    most = 2 * n - a
    _, listed = p.obtain("t", finitely_many_are_cheap(F, c, most))
    size, events = pp.length(t), pp.function_of(i, flattered(t[i], margin(t[i])))
    some_listed = pp.set_of(s, pp.exists(i, pp.below(i, size) & events(i, s)))
    with p.show(
        pp.for_all(
            s, pp.implies(pp.length(s) == n, pp.implies(_some_is_flattered(s), some_listed(s)))
        )
    ) as cheap:
        cheap.intro()
        cheap.obtain("f", cheap.have(_some_is_flattered(s)))
        small = cheap.have(margin(f) < 1, risk_in_range(P, f), empirical_risk_is_not_negative(s, f))
        cheap.algebra(c(f) <= most, small, cheap.use(wide(f)), n >= 1)
        cheap.qed(listed)
    covered = p.use(sample_prob_monotone(n, P, _some_is_flattered, some_listed), cheap)
    union = p.use(union_bound(size, draws, some_listed, events))
    chances, shares = pp.function_of(i, prob(draws, events(i))), pp.function_of(i, share(t[i]))
    shared = p.use(total_monotone(size, chances, shares), each, listed)
    scaled = p.use(total_scaled(size, exp(-a), pp.function_of(i, exp(-c(t[i])))))
    weights = p.use(kraft.unfolded(meets_kraft)(t), listed)
    p.algebra(p.goal, covered, union, shared, scaled, weights, exp_positive(-a))
