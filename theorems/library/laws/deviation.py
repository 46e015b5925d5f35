"""Among many draws, the share that the decision on the first n violates is close to its risk."""

import pacproof as pp
from pacproof.theorems.library.counting import (
    count_congruent,
    count_in_range,
    count_of,
    count_step,
    indicator,
)
from pacproof.theorems.library.laws.definitions import F, M, V, front, i, iterated, measure, n
from pacproof.theorems.library.laws.events import K, front_of_appended, of_length
from pacproof.theorems.library.laws.iteration import (
    averaged,
    averaged_is_bounded,
    ending,
    iterated_is_mean,
    iterated_monotone,
    iterated_step,
)
from pacproof.theorems.library.laws.means import (
    MEAN,
    keeps_affine,
    keeps_order,
    keeps_range,
    mean_of_two_values,
    measure_in_range,
)
from pacproof.theorems.library.laws.reordering import MANY
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.tuples import append, append_entries, s, z

margin = pp.variable("margin", pp.REAL)
RISK = measure(M, V(front(s, n)))


def violations(size: pp.Operand, sample: pp.Term = s) -> pp.Term:
    return count_of(size, i, V(front(sample, n), sample[i]))


_OFF = violations(K) - K * RISK

squared_deviation = pp.define(
    "squared_deviation",
    (M, V, n, K, s),
    _OFF * _OFF,
    words="the square of how far the number of violated draws among K is from K times the risk",
)


def _squared(size: pp.Operand) -> pp.Term:
    return squared_deviation(M, V, n, size)


@pp.lemma(
    pp.for_all((M, V, n, K), pp.implies(MEAN, pp.for_all(s, pp.between(0, _squared(K)(s), K * K))))
)
def deviation_in_range(p: pp.Proof) -> None:
    p.intro()
    p.algebra(
        p.goal,
        pp.opening(_squared(K)(s)),
        p.use(count_in_range(K, pp.set_of(i, V(front(s, n), s[i])))),
        p.use(measure_in_range(M, V(front(s, n)))).parts()[0],
    )


@pp.lemma(
    pp.for_all(
        (M, V, n, K),
        pp.implies(MEAN, n <= K, of_length(K, averaged(_squared(K + 1))(s) <= _squared(K)(s) + 1)),
    )
)
def deviation_grows_slowly(p: pp.Proof) -> None:
    p.intro()
    violated, longer = V(front(s, n)), append(s, z)
    hit, missed = (_OFF + 1 - RISK) * (_OFF + 1 - RISK), (_OFF - RISK) * (_OFF - RISK)
    with p.show(
        pp.for_all(z, _squared(K + 1)(longer) == pp.if_else(violated(z), hit, missed))
    ) as cases:
        cases.fix()
        cases.use(cases.use(front_of_appended(n, s, z)).parts()[0])
        seen = pp.set_of(i, V(front(longer, n), longer[i]))
        cases.use(count_congruent(K, seen, pp.set_of(i, violated(s[i]))), append_entries(s, z))
        counted = cases.have(
            violations(K + 1, longer) == violations(K) + pp.if_else(violated(z), 1, 0),
            count_step(K, seen),
            append_entries(s, z),
        )
        risk = cases.have(measure(M, V(front(longer, n))) == RISK)
        cases.algebra(cases.goal, counted, risk, pp.opening(_squared(K + 1)(longer)))
    p.algebra(
        p.goal,
        p.use(mean_of_two_values(M, ending(_squared(K + 1)), violated, hit, missed), cases),
        pp.opening(_squared(K)(s)),
    )


@pp.lemma(pp.for_all((K, M, V, n), pp.implies(MEAN, MANY(_squared(K)) <= n * n + K)))
def mean_squared_deviation(p: pp.Proof) -> None:
    def at_most_square(q: pp.Proof, size: pp.Term | int) -> pp.Fact:
        q.use(iterated_is_mean(size, M))
        ranges = q.use(deviation_in_range(M, V, n, size))
        square = size * size
        return q.use(keeps_range(iterated(M, size), _squared(size), 0, square), ranges).parts()[1]

    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, at_most_square(base, 0))
    step.fix()
    fewer = step.assume()
    step.intro()
    at_most_square(step, K)
    crude = at_most_square(step, K + 1)
    step.algebra(pp.implies(K + 1 <= n, step.goal), crude, K >= 0)
    step.contradiction()
    raised = pp.function_of(s, 1 * _squared(K)(s) + 1)
    step.use(keeps_affine(MANY, raised, 1, _squared(K), 1))
    step.use(averaged_is_bounded(M, _squared(K + 1)))
    slowly = step.use(deviation_grows_slowly(M, V, n, K))
    step.use(iterated_monotone(K, M, averaged(_squared(K + 1)), raised), slowly)
    step.qed(fewer(M, V, n), iterated_step(M, K, _squared(K + 1)))


@pp.lemma(
    pp.for_all(
        (M, V, n, K, F, margin),
        pp.implies(
            MEAN,
            margin > 0,
            pp.for_all(s, pp.implies(F(s), violations(K) <= K * (RISK - margin))),
            (K * margin) * (K * margin) * measure(MANY, F) <= n * n + K,
        ),
    )
)
def few_violations_are_rare(p: pp.Proof) -> None:
    """Chebyshev's inequality."""
    *_, few = p.intro()
    p.use(iterated_is_mean(K, M))
    level = (K * margin) * (K * margin)
    lower = pp.function_of(s, level * indicator(F(s)) + 0)
    with p.show(pp.for_all(s, lower(s) <= _squared(K)(s))) as below:
        below.fix()
        below.algebra(below.goal, few(s), pp.opening(_squared(K)(s)), margin > 0, K >= 0)
    p.use(bounded_between(_squared(K), 0, K * K), p.use(deviation_in_range(M, V, n, K)))
    p.unfold(measure)
    p.algebra(
        p.goal,
        p.use(keeps_affine(MANY, lower, level, indicator_of(F), 0), indicator_bounded(F)).parts()[
            1
        ],
        p.use(keeps_order(MANY, lower, _squared(K)), below),
        p.use(mean_squared_deviation(K, M, V, n)),
    )
