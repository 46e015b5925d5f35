"""A bound that holds for every discrete distribution holds for every law.

Draw K points from the law, and apply the bound to their empirical distribution. The n points
drawn again are mostly distinct, so they are a sample from the law, and the others show its risk.
"""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, empirical, mean, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.counting import count_congruent, count_of, indicator
from pacproof.theorems.library.empirical import prob_of_empirical
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import (
    SAMPLE,
    M,
    Sigma,
    V,
    c,
    front,
    i,
    is_event,
    is_measurable,
    jointly_measurable,
    k,
    measure,
    n,
)
from pacproof.theorems.library.laws.deviation import few_violations_are_rare, margin, violations
from pacproof.theorems.library.laws.events import (
    EVENTS,
    K,
    event_of_any_draw,
    event_of_front,
    events_form_algebra,
    of_length,
)
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    iterated_is_mean,
    sample_measure_monotone,
)
from pacproof.theorems.library.laws.means import (
    LAW,
    keeps_range,
    measure_in_range,
    measure_is_continuous,
    measure_subadditive,
    parts_of_law,
)
from pacproof.theorems.library.laws.measurable import count_is_measurable, excess_is_measurable
from pacproof.theorems.library.laws.products import product_is_law, risk_is_measurable
from pacproof.theorems.library.laws.reordering import (
    MANY,
    is_arrangement,
    measure_of_front,
    measure_of_picked,
    others,
)
from pacproof.theorems.library.laws.resampling import (
    arrangement_counts_no_more,
    arrangement_extends,
    on_arrangements,
    resampling,
)
from pacproof.theorems.library.probability import chance, prob_in_range
from pacproof.theorems.library.tuples import pick, pick_entries, positions, s, t

threshold = pp.variable("threshold", pp.function_sort(SAMPLE, pp.REAL))
beta = pp.variable("beta", pp.REAL)

_MEASURABLE = jointly_measurable(Sigma, n, V), is_measurable(EVENTS, threshold)
_DISCRETE_BOUND = pp.for_all(P, chance(iid(P, n), s, prob(P, V(s)) > threshold(s)) <= beta)
_RISK = pp.function_of(s, measure(M, V(s)))
# The K draws show a risk above the threshold for the decision on the first n of them.
_SHOWN = pp.set_of(s, violations(K) / K > threshold(front(s, n)))
_FAILS_ON_DRAWS = pp.function_of(s, pp.set_of(t, prob(empirical(s), V(t)) > threshold(t)))


def _fails_by(amount: pp.Operand) -> pp.Term:
    return pp.set_of(s, _RISK(s) > threshold(s) + amount)


@pp.lemma(
    pp.for_all(
        (Sigma, n, V, threshold, K),
        pp.implies(*_MEASURABLE, n <= K, K >= 1, is_event(Sigma, K, _SHOWN)),
    )
)
def shown_is_event(p: pp.Proof) -> None:
    _, levels, *_ = p.intro()
    events = is_event(Sigma, K)
    p.use(events_form_algebra(Sigma, K))
    share, limit = pp.function_of(s, violations(K) / K), pp.function_of(s, threshold(front(s, n)))
    with p.show(is_measurable(events, share)) as q:
        q.unfold(is_measurable)
        q.fix()
        violated = pp.function_of(i, pp.set_of(s, V(front(s, n), s[i])))
        q.use(count_is_measurable(K, events, violated, c * K), event_of_any_draw(Sigma, n, K, V))
        many = pp.set_of(s, violations(K) > c * K)
        with q.show(pp.for_all(s, pp.iff(share(s) > c, many(s)))) as same:
            same.fix()
            same.algebra(same.goal, K >= 1)
        q.use(same_members(events, pp.set_of(s, share(s) > c), many), same)
    with p.show(is_measurable(events, limit)) as q:
        q.unfold(is_measurable)
        q.fix()
        above = pp.set_of(s, threshold(s) > c)
        q.use(event_of_front(Sigma, n, K, above), levels.unfolded(is_measurable)(c))
    p.use(excess_is_measurable(events, share, limit, 0))
    p.use(same_members(events, _SHOWN, pp.set_of(s, share(s) > limit(s) + 0)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, threshold, K, positions),
        pp.implies(
            LAW,
            *_MEASURABLE,
            n <= K,
            K >= 1,
            is_arrangement(positions, K),
            pp.length(positions) == n,
            measure(MANY, _SHOWN)
            <= measure(MANY, pp.set_of(s, _FAILS_ON_DRAWS(s, pick(s, positions)))),
        ),
    )
)
def any_positions_show_it(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    p.obtain("others", arrangement_extends(K - n, K, positions))
    p.use(shown_is_event(Sigma, n, V, threshold, K))
    p.use(measure_of_picked(Sigma, M, K, K, others, _SHOWN), note="reorder them to the front")
    moved, chosen = pick(s, others), pick(s, positions)
    shown, fails = pp.set_of(s, _SHOWN(moved)), pp.set_of(s, _FAILS_ON_DRAWS(s, chosen))
    with p.show(of_length(K, pp.implies(shown(s), fails(s)))) as each:
        _, large = each.intro()
        entries = pick_entries(s, others), pick_entries(s, positions)
        each.use(pp.extensionality(front(moved, n), chosen), entries)
        violated = pp.set_of(i, V(chosen, s[i]))
        each.use(arrangement_counts_no_more(K, K, others, violated))
        seen = pp.set_of(i, V(front(moved, n), moved[i]))
        each.use(count_congruent(K, seen, pp.set_of(i, violated(others[i]))), entries)
        each.algebra(
            each.goal,
            large,
            each.have(violations(K, moved) <= count_of(pp.length(s), i, violated(i))),
            each.have(threshold(front(moved, n)) == threshold(chosen)),
            each.use(prob_of_empirical(s, V(chosen))),
            pp.length(s) == K,
            K >= 1,
        )
    p.use(sample_measure_monotone(K, M, shown, fails), each)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, threshold, beta, K),
        pp.implies(
            LAW,
            *_MEASURABLE,
            _DISCRETE_BOUND,
            n <= K,
            K >= 1,
            measure(MANY, _SHOWN) <= beta + n * n / K,
        ),
    )
)
def rarely_shown(p: pp.Proof) -> None:
    _, _, _, bound, *_ = p.intro()
    p.use(parts_of_law(Sigma, M))
    p.use(iterated_is_mean(K, M))
    p.use(p.use(measure_in_range(MANY, _SHOWN)).parts()[0])
    score = pp.function_of((s, t), indicator(_FAILS_ON_DRAWS(s, t)))
    averaged = pp.function_of(s, mean(iid(empirical(s), n), score(s)))
    with p.show(pp.for_all(s, pp.between(0, averaged(s), beta))) as rare:
        rare.fix()
        again = iid(empirical(s), n), _FAILS_ON_DRAWS(s)
        rare.qed(bound(empirical(s)), prob_in_range(*again), pp.opening(prob(*again)), only=True)
    with p.show(on_arrangements(score, n, measure(MANY, _SHOWN))) as large:
        large.intro()
        large.use(any_positions_show_it(Sigma, M, n, V, threshold, K, positions))
        large.qed(pp.opening(measure(MANY, pp.set_of(s, _FAILS_ON_DRAWS(s, pick(s, positions))))))
    p.algebra(
        p.goal,
        p.use(resampling(n, M, K, score, measure(MANY, _SHOWN)), large),
        p.use(keeps_range(MANY, averaged, 0, beta), rare).parts()[1],
    )


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, threshold, margin),
        pp.implies(LAW, *_MEASURABLE, EVENTS(_fails_by(margin))),
    )
)
def failure_is_event(p: pp.Proof) -> None:
    p.intro()
    p.use(events_form_algebra(Sigma, n))
    p.use(risk_is_measurable(Sigma, M, n, V))
    p.use(excess_is_measurable(EVENTS, _RISK, threshold, margin))


_chance, _excess = pp.variables("chance excess", pp.REAL)


@pp.lemma(
    pp.for_all(
        (n, margin, _excess),
        pp.implies(
            margin > 0,
            _excess > 0,
            pp.exists(
                K,
                (K > n)
                & pp.for_all(
                    _chance,
                    pp.implies(
                        (K * margin) * (K * margin) * _chance <= n * n + K,
                        n * n / K + _chance < _excess,
                    ),
                ),
            ),
        ),
    )
)
def enough_draws(p: pp.Proof) -> None:
    p.intro()
    needs = 2 * n * n / _excess, 2 * (n * n + 1) / (margin * margin * _excess)
    with p.show(pp.exists(K, pp.all_of(K > n, *(K > each for each in needs)))) as large:
        large.witness(pp.maximum(n, pp.maximum(*map(pp.floor, needs))) + 1)
    p.obtain("K", large)
    p.witness(K)
    _, small = p.split()
    (rare,) = small.intro()
    positive = margin > 0, _excess > 0, K >= 1, n >= 0
    repeats = small.algebra(n * n / K < _excess / 2, K > needs[0], *positive)
    strays = small.algebra(_chance < _excess / 2, rare, K > needs[1], *positive)
    small.algebra(small.goal, repeats, strays)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, threshold, beta, margin),
        pp.implies(
            LAW,
            *_MEASURABLE,
            _DISCRETE_BOUND,
            margin > 0,
            measure(DRAWS, _fails_by(margin)) <= beta,
        ),
    )
)
def transfer_with_margin(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    p.contradiction()
    fails = _fails_by(margin)
    _, found = p.obtain("K", enough_draws(n, margin, measure(DRAWS, fails) - beta))
    p.use(iterated_is_mean(K, M))
    early = pp.set_of(s, fails(front(s, n)))
    hidden = pp.set_of(s, early(s) & ~_SHOWN(s))
    few = violations(K) <= K * (_RISK(front(s, n)) - margin)
    with p.show(pp.for_all(s, pp.implies(hidden(s), few))) as strays:
        strays.fix()
        strays.algebra(strays.goal, K >= 1)
    p.use(failure_is_event(Sigma, M, n, V, threshold, margin))
    p.algebra(
        pp.FALSE,
        p.use(measure_of_front(Sigma, M, K, n, fails)),
        p.use(measure_subadditive(MANY, early, _SHOWN, hidden)),
        p.use(rarely_shown(Sigma, M, n, V, threshold, beta, K)),
        p.use(
            found.parts()[1](measure(MANY, hidden)),
            p.use(few_violations_are_rare(M, V, n, K, hidden, margin), strays),
        ),
    )


margins = pp.variable("margins", pp.function_sort(pp.INT, pp.REAL))


@pp.lemma(
    pp.exists(
        margins,
        pp.for_all(k, margins(k) > 0)
        & pp.for_all(k, margins(k + 1) <= margins(k))
        & pp.for_all(c, pp.implies(c > 0, pp.exists(k, margins(k) < c))),
    )
)
def margins_shrink(p: pp.Proof) -> None:
    p.witness(pp.function_of(i, 1 / (i + 1)))
    positive, falling, small = p.split()
    for part in (positive, falling):
        part.fix()
        part.algebra(part.goal, k >= 0)
    small.intro()
    small.algebra(1 / c > 0, c > 0)
    small.witness(pp.floor(1 / c))
    small.algebra(small.goal, pp.floor(1 / c) + 1 > 1 / c, c > 0)


_FAILS = pp.set_of(s, _RISK(s) > threshold(s))


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V, threshold, beta),
        pp.implies(LAW, *_MEASURABLE, _DISCRETE_BOUND, measure(DRAWS, _FAILS) <= beta),
    )
)
def transfer(p: pp.Proof) -> None:
    """V(s) is the set that the decision on s violates. The threshold and β do not change."""
    p.intro()
    positive, falling, small = p.obtain("margins", margins_shrink)[1].parts()
    failing = pp.function_of(i, _fails_by(margins(i)))
    with p.show(pp.for_all(k, EVENTS(failing(k)) & (measure(DRAWS, failing(k)) <= beta))) as each:
        each.fix()
        each.use(failure_is_event(Sigma, M, n, V, threshold, margins(k)))
        each.use(transfer_with_margin(Sigma, M, n, V, threshold, beta, margins(k)), positive(k))
    union = pp.set_of(s, pp.exists(k, failing(k, s)))
    with p.show(pp.for_all(s, pp.iff(_FAILS(s), union(s)))) as same:
        same.fix()
        same.qed(positive, small(_RISK(s) - threshold(s)), only=True)
    p.use(pp.extensionality(_FAILS, union), same)
    p.use(product_is_law(n, Sigma, M))
    continuous = p.use(measure_is_continuous(EVENTS, DRAWS, failing, beta), each, falling)
    p.have(measure(DRAWS, union) <= beta, continuous, each, only=True)
