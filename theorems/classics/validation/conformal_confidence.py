"""With high probability over the calibration scores, a new one rarely exceeds the kth smallest."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.classics.validation.conformal_general import a_miss_is_an_event
from pacproof.theorems.foundations.probability import P, Z, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tail_bounds import prob_of_fewer, tail_at_one, tail_falls
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.counting import (
    count,
    count_congruent,
    count_in_range,
    count_of_complement,
    count_zero,
    indicator,
)
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    i,
    is_event,
    is_law,
    is_measurable,
    iterated,
    jointly_measurable,
    measure,
)
from pacproof.theorems.library.laws.events import events_form_algebra
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.iteration import sample_measure_congruent
from pacproof.theorems.library.laws.measurable import constant_is_measurable
from pacproof.theorems.library.laws.transfer import transfer
from pacproof.theorems.library.order_statistics import (
    kth_smallest,
    kth_smallest_at_most,
    least_exists,
    score,
)
from pacproof.theorems.library.probability import (
    prob_from_finite_parts,
    prob_in_range,
    prob_of_nothing,
)
from pacproof.theorems.library.samples import hits, sample_prob_monotone
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.small_algorithms import some_distribution

N, k = pp.nats("N k")
epsilon = pp.variable("epsilon", pp.REAL)
samples = pp.variable("samples", pp.tuple_sort(s.sort))
_threshold = pp.function_of(s, kth_smallest(s, score, k))
_exceeding = pp.function_of(s, pp.set_of(z, score(z) > _threshold(s)))
_GIVEN = pp.between(1, k, N), pp.between(0, epsilon, 1)
_bound = binomial_tail(N, N - k + 1, epsilon)
_too_low = pp.set_of(s, (pp.length(s) == N) & (measure(M, _exceeding(s)) > epsilon))

claim = pp.Claim(
    "classics.conformal.confidence",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (Sigma, M, score, N, k, epsilon),
        pp.implies(
            is_law(Sigma, M),
            is_measurable(Sigma, score),
            *_GIVEN,
            measure(iterated(M, N), _too_low) <= _bound,
        ),
    ),
    remarks=(
        "It is the bound of `test-set` for N − k errors. Scores may tie.",
        "It is due to Wilks (1941), and for conformal prediction to Vovk (2012).",
        ATTRIBUTION,
    ),
)
claim.over(
    carriers={Z: range(3), pp.REAL: [0]},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution.uniform(range(3)))],
    score=[{0: 0, 1: 1, 2: 2}, {0: 1, 1: 0, 2: 1}],
    N=[3],
    k=[1, 2, 3],
    epsilon=[Fraction(3, 10)],
)

_risky = pp.set_of(s, prob(P, _exceeding(s)) > epsilon)


@pp.lemma(
    pp.for_all((P, score, N, k, epsilon), pp.implies(*_GIVEN, prob(iid(P, N), _risky) <= _bound))
)
def for_discrete_distributions(p: pp.Proof) -> None:
    """Among finitely many risky samples, few scores of any are above the highest threshold."""
    p.intro()
    draws, size = iid(P, N), pp.length(samples)
    listed = pp.set_of(s, _risky(s) & occurs(s, samples))
    risky = pp.set_of(i, _risky(samples[i]))
    with p.show(pp.for_all(samples, prob(draws, listed) <= _bound)) as part:
        part.intro()
        with part.show(pp.implies(count(size, risky) > 0, part.goal)) as q:
            q.intro()
            top, found = q.obtain(
                "top", least_exists(size, risky, pp.function_of(i, -_threshold(samples[i])))
            )
            level, above = _threshold(samples[top]), _exceeding(samples[top])
            few = pp.set_of(s, hits(s, above) < N - k + 1)
            with q.show(pp.for_all(s, pp.implies(pp.length(s) == N, listed(s), few(s)))) as each:
                each.intro()
                each.have(_threshold(s) <= level, found, occurs)
                each.use(kth_smallest_at_most(s, score, k, level))
                low = pp.set_of(i, score(s[i]) <= level)
                each.use(count_congruent(N, pp.set_of(i, above(s[i])), pp.set_of(i, ~low(i))))
                each.qed(hits, count_of_complement(N, low))
            q.use(sample_prob_monotone(N, P, listed, few), each)
            q.use(tail_falls(N, N - k + 1, epsilon, prob(P, above)), prob_in_range(P, above))
            q.use(prob_of_fewer(N - k + 1, N, P, above))
        with part.show(pp.implies(count(size, risky) == 0, part.goal)) as none:
            none.intro()
            none.use(prob_of_nothing(draws, listed), count_zero(size, risky), occurs)
            none.use(tail_falls(N, N - k + 1, epsilon, 1))
            none.use(tail_at_one(N - k + 1, N))
        part.qed(q, none, count_in_range(size, risky))
    p.use(prob_from_finite_parts(draws, _risky, _bound), part)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    p.intro()
    with p.show(jointly_measurable(Sigma, N, _exceeding)) as q:
        q.unfold(jointly_measurable)
        q.use(a_miss_is_an_event(Sigma, score, N, k))
    p.use(constant_is_measurable(is_event(Sigma, N), epsilon), events_form_algebra(Sigma, N))
    found = p.use(
        transfer(Sigma, M, N, _exceeding, pp.function_of(s, epsilon), _bound),
        for_discrete_distributions(score=score, N=N, k=k, epsilon=epsilon),
    )
    p.use(sample_measure_congruent(N, M, _too_low, found.statement.args[0].args[1]))


@claim.example({Z: pp.BOOL})
def a_score_of_zero_or_one(p: pp.Proof) -> None:
    outcome = pp.variable("z", pp.BOOL)
    p.witness(
        laws.ALL_SETS,
        laws.SOME_MEAN,
        pp.function_of(outcome, indicator(outcome)),
        3,
        2,
        Fraction(1, 2),
    )
    p.qed(laws.some_law(some_distribution), is_measurable)


claim.well_defined(pp.Proof.qed)
