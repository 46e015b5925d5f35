"""Classes whose members have costs with Σ exp(−c) ≤ 1, and the penalized minimiser."""

from collections.abc import Callable

from pacproof import (
    REAL,
    Context,
    Proof,
    Truth,
    Undecided,
    below,
    define,
    exists,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    length,
    set_of,
    set_sort,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.evaluation.values import FiniteSet
from pacproof.checks.exact import reals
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

F = variable("F", set_sort(CLASSIFIER))
c, margin = variables("c margin", function_sort(CLASSIFIER, REAL))
a, t = variable("a", REAL), variable("t", tuple_sort(CLASSIFIER))


def penalty(cost: reals.Number, delta: reals.Number, n: int) -> reals.Number:
    return reals.sqrt(reals.divide(cost + reals.log(reals.divide(1, delta)), n))


def _is_penalized_erm(
    A: Learner,
    F: Callable[[Classifier], bool],
    c: Callable[[Classifier], reals.Number],
    delta: reals.Number,
    n: int,
    *,
    context: Context,
) -> Truth:
    classifiers, is_complete = context.domain(CLASSIFIER)
    if not is_complete:
        # A classifier is recognised below by its labels on the listed inputs.
        raise Undecided("a penalized minimiser is recognised only if every classifier is listed")
    inputs = context.domain(X).values
    penalties = {g: penalty(c(g), delta, n) for g in classifiers if F(g)}

    def holds(counts: Counts, f: Classifier) -> bool:
        scores = {g: empirical_risk_of(counts, g) + extra for g, extra in penalties.items()}
        own = scores.pop(FiniteSet(filter(f, inputs)), None)
        return own is not None and all(own <= other for other in scores.values())

    return on_every_sample(A, n, holds, context)


penalized_risk = define(
    "penalized_risk",
    (s, c, delta, f),
    empirical_risk(s, f) + occam_bound(c(f), delta, length(s)),
    words="the empirical risk of f plus the penalty for its cost",
)

is_penalized_erm = define(
    "is_penalized_erm",
    (A, F, c, delta, n),
    for_all(
        s,
        implies(
            length(s) == n,
            F(A(s))
            & for_all(
                g,
                implies(F(g), penalized_risk(s, c, delta, A(s)) <= penalized_risk(s, c, delta, g)),
            ),
        ),
    ),
    words="on samples of length n the learner A minimises the penalized risk over F, "
    "breaking ties in any way",
    run=_is_penalized_erm,
)


@lemma(for_all((F, c, f), implies(meets_kraft(F, c), F(f), c(f) >= 0)))
def cost_is_not_negative(p: Proof) -> None:
    kraft, _ = p.intro()
    alone = tuple_of(1, i, f)
    p.use(kraft.unfolded(meets_kraft)(alone), distinct)
    p.have(exp(-c(f)) <= 1, p.have(sum_of(1, i, exp(-c(alone[i]))) <= 1), total)
    p.qed(exp_monotone(-c(f), 0), exp_of_zero)


@lemma(
    for_all(
        (F, c, f, g), implies(meets_kraft(F, c), F(f), F(g), f != g, exp(-c(f)) + exp(-c(g)) <= 1)
    )
)
def two_weights_fit(p: Proof) -> None:
    kraft, *_ = p.intro()
    both = tuple_of(2, i, if_else(i == 0, f, g))
    p.use(kraft.unfolded(meets_kraft)(both), distinct)
    p.qed(p.have(sum_of(2, i, exp(-c(both[i]))) <= 1), total)


_some_is_flattered = set_of(s, exists(f, F(f) & flattered(f, margin(f))(s)))


@lemma(
    for_all(
        (P, F, c, n, margin, a),
        implies(
            n >= 1,
            meets_kraft(F, c),
            for_all(
                f, implies(F(f), (margin(f) >= 0) & (c(f) + a <= 2 * n * margin(f) * margin(f)))
            ),
            prob(draws, _some_is_flattered) <= exp(-a),
        ),
    )
)
def weighted_deviation(p: Proof) -> None:
    """Each classifier gets the share exp(−c) of the probability exp(−a)."""
    _, kraft, wide = p.intro()
    share = function_of(f, exp(-a) * exp(-c(f)))
    with p.show(
        for_all(f, implies(F(f), prob(draws, flattered(f, margin(f))) <= share(f)))
    ) as each:
        each.intro()
        rare = each.use(deviation_is_rare(P, f, n, margin(f), c(f) + a), each.use(wide(f)))
        same = each.have(exp(-(c(f) + a)) == exp(-a + -c(f)), only=True)
        each.algebra(each.goal, rare, same, exp_of_sum(-a, -c(f)))
    is_part = distinct(t) & for_all(i, implies(below(i, length(t)), F(t[i])))
    with p.show(
        for_all(t, implies(is_part, sum_of(length(t), i, share(t[i])) <= exp(-a)))
    ) as summed:
        summed.intro()
        scaled = summed.use(total_scaled(length(t), exp(-a), function_of(i, exp(-c(t[i])))))
        summed.algebra(
            summed.goal, scaled, summed.use(kraft.unfolded(meets_kraft)(t)), exp_positive(-a)
        )
    events = function_of(f, flattered(f, margin(f)))
    p.use(weighted_union_bound(draws, F, events, share, exp(-a)), each, summed)
