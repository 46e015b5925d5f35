"""The number of support constraints of a non-degenerate program gives an interval for its risk."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import support_bound
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.classics.scenarios.support_constraints import (
    is_degenerate,
    is_support,
    support_size,
)
from pacproof.theorems.classics.scenarios.support_interval import (
    SIZES,
    beyond_an_end_is_outside,
    denominator_is_a_mixture,
    fit,
    is_outside,
    mixed,
    mixture_at_most,
    size_weight,
)
from pacproof.theorems.classics.scenarios.support_sizes import (
    chance_of_a_support_size,
    own_support,
    same_measure,
    weighed,
    with_support,
)
from pacproof.theorems.classics.validation import tally
from pacproof.theorems.classics.validation.ignored_samples import (
    HEEDS,
    IGNORES,
    kept_samples_decide,
    spare_just_if_satisfied,
)
from pacproof.theorems.classics.validation.tally import tally_is_stable
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.binomials import binomial, binomial_outside
from pacproof.theorems.library.counting import count_in_range, indicator
from pacproof.theorems.library.held_out import others_in
from pacproof.theorems.library.laws.algebras import by_closure, same_members
from pacproof.theorems.library.laws.definitions import (
    E,
    F,
    M,
    Sigma,
    is_event,
    is_law,
    is_mean,
    is_measurable,
    iterated,
    measure,
)
from pacproof.theorems.library.laws.events import events_form_algebra
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.iteration import iterated_is_mean, sample_measure_congruent
from pacproof.theorems.library.laws.means import (
    keeps_affine,
    keeps_order,
    keeps_totals,
    mean_of_two_values,
    measure_in_range,
    measure_of_difference,
    parts_of_law,
)
from pacproof.theorems.library.laws.measurable import constant_is_measurable, excess_is_measurable
from pacproof.theorems.library.laws.products import risk_is_measurable
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.powers import power, power_in_unit_interval
from pacproof.theorems.library.probability import indicator_of
from pacproof.theorems.library.subsamples import some_selection
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_congruent,
    total_monotone,
    total_scaled,
    total_step,
    total_swap,
)
from pacproof.theorems.library.tuples import i, j
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import A, N, X, Z, beta, kept, s, satisfies, x, z
from pacproof.theorems.scenario.laws import VIOLATED, law_risk, measurable
from pacproof.theorems.scenario.small_algorithms import some_distribution

k, m, n = pp.nats("k m n")
low, high = pp.variables("low high", pp.function_sort(pp.INT, pp.REAL))
level = pp.variable("level", pp.function_sort(Z, pp.INT))


def _misleading(size: pp.Operand) -> pp.Term:
    risk = law_risk(satisfies, M, x)
    return pp.set_of(x, (risk < low(size)) | (risk > high(size)))


_MEASURABLE = pp.for_all(m, pp.implies(m <= N, measurable(Sigma, A, satisfies, m)))
_REGULAR = pp.for_all(
    m, pp.implies(m <= 4 * N, measure(iterated(M, m), pp.set_of(s, is_degenerate(A, s))) == 0)
)
_ALLOWED = pp.for_all(
    k,
    pp.implies(
        k <= N,
        pp.implies(low(k) > 0, (low(k) < k / N) & (support_bound(k, low(k), N) <= beta))
        & pp.implies(high(k) < 1, (high(k) > k / N) & (support_bound(k, high(k), N) <= beta)),
    ),
)
_NUMBERS = N >= 1, pp.between(0, beta, 1, "[)"), _ALLOWED
_misled = pp.set_of(s, _misleading(support_size(A, s))(A(s)))

claim = pp.Claim(
    "classics.risk-and-complexity",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, A, satisfies, M, N, beta, low, high),
        pp.implies(
            is_law(Sigma, M),
            _MEASURABLE,
            IGNORES,
            HEEDS,
            _REGULAR,
            *_NUMBERS,
            measure(iterated(M, N), _misled) <= beta,
        ),
    ),
    remarks=(
        "After k support constraints the risk is reported to lie from low(k) to high(k). The"
        " narrowest interval allowed ends where the bound equals β; `pacproof bound support`"
        " rounds it outwards.",
        "The algorithm need not be consistent. Two copies of a constraint are usually both spare,"
        " so a distribution with atoms seldom meets the hypothesis on degenerate samples.",
        "It is due to Garatti and Campi (2022).",
        ATTRIBUTION,
    ),
)
claim.over(
    carriers={Z: range(2), X: range(9)},
    Sigma=[Unsplit()],
    A=[sum],
    satisfies=[tally.only_zero],
    M=[
        MeanOf(pp.Distribution({0: Fraction(ones, 20), 1: 1 - Fraction(ones, 20)}))
        for ones in (1, 10, 19)
    ],
    N=[1],
    beta=[Fraction(9, 10)],
    low=[lambda k: Fraction(k, 10)],
    high=[lambda k: Fraction(9 + k, 10)],
)


def _below(size: pp.Operand) -> pp.Term:
    return pp.set_of(z, E(z) & pp.below(level(z), size))


_at_level = pp.function_of(i, measure(M, pp.set_of(z, E(z) & (level(z) == i))))


@pp.lemma(
    pp.for_all(
        (n, M, E, level), pp.implies(is_mean(M), measure(M, _below(n)) == total(n, _at_level))
    )
)
def measure_by_levels(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(total, measure_in_range(M, _below(0)))
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(measure_of_difference(M, _below(n + 1), _below(n)))
    added = pp.set_of(z, pp.all_of(_below(n + 1)(z), ~_below(n)(z)))
    same_measure(step, M, added, _at_level(n).args[1])
    step.qed(fewer(M, E, level), total_step(n, _at_level))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, M, k, low, high),
        pp.implies(
            is_law(Sigma, M),
            measurable(Sigma, A, satisfies, k),
            is_event(Sigma, k, pp.set_of(s, _misleading(k)(A(s)))),
        ),
    )
)
def misleading_is_an_event(p: pp.Proof) -> None:
    _, joint = p.intro()
    events, risk = is_event(Sigma, k), measure(M, VIOLATED(s))
    p.use(events_form_algebra(Sigma, k))
    above = p.use(risk_is_measurable(Sigma, M, k, VIOLATED), joint.unfolded(measurable))
    p.use(above.unfolded(is_measurable)(high(k)))
    p.use(constant_is_measurable(events, low(k)))
    p.use(excess_is_measurable(events, pp.function_of(s, low(k)), pp.function_of(s, risk), 0))
    either = (low(k) > risk + 0) | (risk > high(k))
    by_closure(p, events, s, either)
    p.use(same_members(events, pp.set_of(s, _misleading(k)(A(s))), pp.set_of(s, either)), law_risk)


_allows = measure(M, satisfies(A(s)))


def _fitted(members: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.function_of(s, indicator(members(s)) * fit(k, _allows, size))


@pp.lemma(
    pp.for_all(
        (A, satisfies, M, F, k, m),
        pp.implies(
            is_mean(M),
            bounded(_fitted(F, m))
            & (iterated(M, k, _fitted(F, m)) == binomial(m, k) * iterated(M, k, weighed(F, m - k))),
        ),
    )
)
def mean_of_fit(p: pp.Proof) -> None:
    p.intro()
    p.use(iterated_is_mean(k, M))
    plain, ways = weighed(F, m - k), binomial(m, k)
    with p.show(
        pp.for_all(s, pp.between(0, plain(s), 1) & (_fitted(F, m)(s) == ways * plain(s) + 0))
    ) as each:
        each.intro()
        rise = power(_allows, m - k)
        each.have(pp.between(0, _allows, 1), measure_in_range(M, satisfies(A(s))))
        each.algebra(
            each.goal,
            each.have(pp.between(0, rise, 1), power_in_unit_interval(m - k, _allows), power),
            each.have((k <= m) | (ways == 0), binomial_outside(m, k)),
            pp.opening(fit(k, _allows, m)),
        )
    p.use(bounded_between(plain, 0, 1), each)
    p.algebra(p.goal, p.use(keeps_affine(iterated(M, k), _fitted(F, m), ways, plain, 0), each))


_own = own_support(_misleading(k))


@pp.lemma(
    pp.for_all(
        (A, satisfies, M, N, beta, low, high, k),
        pp.implies(
            is_mean(M),
            *_NUMBERS,
            k <= N,
            iterated(M, k, _fitted(_own, N))
            <= beta * mixed(pp.function_of(i, iterated(M, k, _fitted(_own, abs(i))))),
        ),
    )
)
def other_sizes_pay(p: pp.Proof) -> None:
    """It is the mean of an inequality that holds of every risk outside the interval."""
    *_, allowed, _ = p.intro()
    mean = iterated(M, k)
    p.use(iterated_is_mean(k, M))
    fitted = pp.function_of(i, _fitted(_own, abs(i)))
    terms = pp.function_of((i, s), size_weight(N, i) * fitted(i, s))
    with p.show(
        pp.for_all(i, bounded(terms(i)) & (mean(terms(i)) == size_weight(N, i) * mean(fitted(i))))
    ) as each:
        each.intro()
        each.use(mean_of_fit(A, satisfies, M, _own, k, abs(i)))
        each.use(keeps_affine(mean, terms(i), size_weight(N, i), fitted(i), 0))
    summed = pp.function_of(s, sum_of(SIZES, i, terms(i, s)))
    limit = pp.function_of(s, beta * summed(s))
    totals = p.use(keeps_totals(SIZES, mean, terms), each)
    scaled = p.use(keeps_affine(mean, limit, beta, summed, 0))
    with p.show(pp.for_all(s, _fitted(_own, N)(s) <= limit(s))) as pointwise:
        pointwise.intro()
        risk, inside = law_risk(satisfies, M, A(s)), indicator(_own(s))
        pointwise.have(pp.between(0, _allows, 1), measure_in_range(M, satisfies(A(s))))
        pointwise.use(mean_of_two_values(M, indicator_of(VIOLATED(s)), satisfies(A(s)), 0, 1))
        pointwise.have(risk == 1 - _allows, law_risk, pp.opening(measure(M, VIOLATED(s))))
        pointwise.algebra(pp.between(0, k / N, 1), N >= 1, k >= 0, k <= N)
        outside = pointwise.have(
            pp.implies(_misleading(k)(A(s)), is_outside(k, _allows)),
            allowed(k),
            *(beyond_an_end_is_outside(k, N, beta, end(k), _allows) for end in (low, high)),
        )
        plain = mixed(pp.function_of(i, fit(k, _allows, i))).args[1]
        with pointwise.show(
            pp.for_all(i, pp.implies(i >= 0, terms(i, s) == inside * plain(i)))
        ) as same:
            same.intro()
            same.algebra(same.goal, fit(k, _allows, abs(i)) == fit(k, _allows, i))
        pointwise.algebra(
            pointwise.goal,
            outside,
            pointwise.use(
                total_congruent(SIZES, summed(s).args[1], pp.function_of(i, inside * plain(i))),
                same,
            ),
            pointwise.use(total_scaled(SIZES, inside, plain)),
        )
    p.use(mean_of_fit(A, satisfies, M, _own, k, N))
    means = mixed(pp.function_of(i, mean(fitted(i)))).args[1]
    p.algebra(
        p.goal,
        totals,
        scaled,
        p.use(keeps_order(mean, _fitted(_own, N), limit), pointwise),
        p.use(total_congruent(SIZES, pp.function_of(i, mean(terms(i))), means), each),
    )


@claim.proof
def by_the_other_sample_sizes(p: pp.Proof) -> None:
    """At each sample size the chances of the support sizes add up to at most 1."""
    _, joint, _, _, regular, *_ = p.intro()
    p.use(parts_of_law(Sigma, M))
    sizes = pp.function_of(s, support_size(A, s))
    chance = pp.function_of(
        (i, j), measure(iterated(M, i), pp.set_of(s, _misled(s) & (sizes(s) == j)))
    )
    with p.show(
        pp.for_all(
            (k, m), pp.implies(k <= N, m <= 4 * N, chance(m, k) == iterated(M, k, _fitted(_own, m)))
        )
    ) as exact:
        exact.intro()
        exact.use(misleading_is_an_event(Sigma, A, satisfies, M, k, low, high), joint(k))
        exact.use(
            chance_of_a_support_size(Sigma, A, satisfies, M, m, k, _misleading(k)),
            joint,
            regular(m),
        )
        exact.use(mean_of_fit(A, satisfies, M, _own, k, m))
        exact.use(
            sample_measure_congruent(m, M, chance(m, k).args[1], with_support(k, _misleading(k)))
        )
    weighted = pp.function_of((j, i), size_weight(N, i) * chance(i, j))
    others = pp.function_of(j, total(SIZES, weighted(j)))
    with p.show(pp.for_all(k, pp.implies(k <= N, chance(N, k) <= beta * others(k)))) as each:
        each.intro()
        paid = each.use(other_sizes_pay(A, satisfies, M, N, beta, low, high, k))
        theirs = paid.statement.args[1].args[1].args[1]
        with each.show(
            pp.for_all(i, pp.implies(pp.below(i, SIZES), weighted(k, i) == theirs(i)))
        ) as same:
            same.intro()
            known = same.have(chance(i, k) == theirs(i).args[1], exact(k, i))
            same.algebra(same.goal, known)
        each.algebra(
            each.goal,
            paid,
            each.use(exact(k, N)),
            each.use(total_congruent(SIZES, weighted(k), theirs), same),
        )
    at_once = pp.function_of(i, total(N + 1, chance(i)))
    few = pp.set_of(s, _misled(s) & pp.below(sizes(s), N + 1))
    with p.show(pp.for_all(m, at_once(m) == measure(iterated(M, m), few))) as summed:
        summed.intro()
        summed.use(measure_by_levels(N + 1, iterated(M, m), _misled, sizes), iterated_is_mean(m, M))
    with p.show(pp.for_all(m, at_once(m) <= 1)) as disjoint:
        disjoint.intro()
        disjoint.qed(summed(m), measure_in_range(iterated(M, m), few), iterated_is_mean(m, M))
    p.use(sample_measure_congruent(N, M, _misled, few), support_size, count_in_range(N))
    by_size = pp.function_of(i, sum_of(N + 1, j, weighted(j, i)))
    with p.show(pp.for_all(i, by_size(i) == size_weight(N, i) * at_once(i))) as same:
        same.intro()
        same.use(total_scaled(N + 1, size_weight(N, i), chance(i)))
    p.algebra(
        p.goal,
        p.have(measure(iterated(M, N), _misled) == at_once(N), summed(N)),
        p.use(total_monotone(N + 1, chance(N), pp.function_of(j, beta * others(j))), each),
        p.use(total_scaled(N + 1, beta, others)),
        p.use(total_swap(N + 1, SIZES, weighted)),
        p.use(total_congruent(SIZES, by_size, mixed(at_once).args[1]), same),
        p.use(mixture_at_most(N, at_once, 1), disjoint),
        beta >= 0,
    )


_degenerate_tally = pp.set_of(tally.s, is_degenerate(tally.TALLY, tally.s))


@pp.lemma(pp.for_all(tally.s, ~is_degenerate(tally.TALLY, tally.s)))
def tally_is_never_degenerate(p: pp.Proof) -> None:
    """Its support constraints are the ones, and their decision satisfies the zeros."""
    p.intro()
    p.obtain("kept", p.assume().unfolded(is_degenerate, some_selection))
    values = tally.TALLY, tally.SATISFIED, tally.s
    p.use(tally_is_stable)
    with p.show(others_in(tally.s, kept, tally.SATISFIED(0))) as q:
        q.unfold(others_in)
        q.intro()
        q.qed(is_support, spare_just_if_satisfied(*values, i))
    p.qed(kept_samples_decide(*values, kept))


@claim.example(tally.SORTS)
def a_tally(p: pp.Proof) -> None:
    mean = iterated(laws.SOME_MEAN, m)
    with p.show(pp.for_all(m, measure(mean, _degenerate_tally) == 0)) as regular:
        regular.intro()
        regular.use(parts_of_law(laws.ALL_SETS, laws.SOME_MEAN), laws.some_law(some_distribution))
        regular.use(iterated_is_mean(m, laws.SOME_MEAN))
        regular.qed(measure_in_range(mean, _degenerate_tally), tally_is_never_degenerate)
    ends = (pp.function_of(i, Fraction(end)) for end in (0, 1))
    tally.exhibit(p, 1, Fraction(1, 2), *ends, by=(regular.fact,))


@claim.well_defined
def ends_are_in_range(p: pp.Proof) -> None:
    for _ in range(8):
        p.fix()
    with p.show(pp.for_all(k, pp.implies(N >= 1, k <= N, k / N <= 1))) as share:
        given = share.intro()
        share.algebra(share.goal, *given)
    ends = []
    for end in low, high:
        positive = denominator_is_a_mixture(k, end(k), N).statement
        while positive.op == "implies":
            positive = positive.args[1]
        with p.show(pp.for_all(k, pp.implies(N >= 1, k <= N, end(k) < 1, positive.args[1]))) as q:
            q.intro()
            q.use(denominator_is_a_mixture(k, end(k), N))
        ends.append(q)
    p.qed(share, *ends)
