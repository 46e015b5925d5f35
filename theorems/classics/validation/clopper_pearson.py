"""The test set bound of Clopper and Pearson."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.probability import E, P, Z, prob, s
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tail_bounds import prob_of_fewer, tail_falls
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.counting import count, count_in_range, count_zero
from pacproof.theorems.library.order_statistics import least_exists
from pacproof.theorems.library.probability import chance, prob_in_range, prob_of_nothing
from pacproof.theorems.library.samples import hits, hits_in_range, sample_prob_monotone
from pacproof.theorems.library.tuples import i

N, k = pp.nats("N k")
beta = pp.variable("beta", pp.REAL)
epsilon = pp.variable("epsilon", pp.function_sort(pp.INT, pp.REAL))
_ALLOWED = pp.for_all(
    k,
    pp.implies(
        k <= N, epsilon(k) < 1, (epsilon(k) >= 0) & (binomial_tail(N, k + 1, epsilon(k)) <= beta)
    ),
)
_misled = pp.exists(k, pp.all_of(k <= N, hits(s, E) <= k, prob(P, E) > epsilon(k)))

claim = pp.Claim(
    "classics.test-set",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (P, E, N, beta, epsilon),
        pp.implies(
            beta >= 0,
            _ALLOWED,
            chance(iid(P, N), s, prob(P, E) > epsilon(hits(s, E))) <= beta,
        ),
    ),
    remarks=(
        "E is where a fixed classifier errs, and ε(k) is the risk that is reported after k errors."
        " The least ε(k) allowed is the one at which the tail equals β, or 1 if k = N;"
        " `pacproof bound test-set` rounds it up.",
        "It is due to Clopper and Pearson (1934).",
        ATTRIBUTION,
    ),
)
claim.over(
    carriers={Z: range(2)},
    E=[{0}],
    N=range(4),
    beta=[Fraction(1, 4)],
    epsilon=[lambda k: Fraction(k + 2, 4)],
)


@pp.lemma(
    pp.for_all(
        (P, E, N, beta, epsilon),
        pp.implies(beta >= 0, _ALLOWED, chance(iid(P, N), s, _misled) <= beta),
    )
)
def at_most_so_many_errors(p: pp.Proof) -> None:
    """The number of errors may be overstated."""
    _, allowed = p.intro()
    misleading = pp.set_of(i, prob(P, E) > epsilon(i))
    misled = pp.set_of(s, _misled)
    with p.show(pp.implies(count(N + 1, misleading) > 0, p.goal)) as q:
        q.intro()
        most, largest = q.obtain(
            "j", least_exists(N + 1, misleading, pp.function_of(i, -i * Fraction(1)))
        )
        q.use(sample_prob_monotone(N, P, misled, pp.set_of(s, hits(s, E) < most + 1)), largest)
        q.use(
            tail_falls(N, most + 1, epsilon(most), prob(P, E)),
            allowed(most),
            largest,
            prob_in_range(P, E),
        )
        q.qed(prob_of_fewer(most + 1, N, P, E), allowed(most), largest, prob_in_range(P, E))
    p.qed(
        q,
        count_zero(N + 1, misleading),
        count_in_range(N + 1, misleading),
        prob_of_nothing(iid(P, N), misled),
    )


@claim.proof
def by_the_most_errors_that_mislead(p: pp.Proof) -> None:
    p.intro()
    p.use(at_most_so_many_errors(P, E, N, beta, epsilon))
    exactly = pp.set_of(s, prob(P, E) > epsilon(hits(s, E)))
    p.use(sample_prob_monotone(N, P, exactly, pp.set_of(s, _misled)), hits_in_range(E=E))


claim.well_defined(pp.Proof.qed)
