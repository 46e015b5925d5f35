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

claim = pp.Claim(
    "classics.test-set",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (P, E, N, beta, epsilon),
        pp.implies(
            beta >= 0,
            pp.for_all(
                k,
                pp.implies(
                    k <= N,
                    epsilon(k) < 1,
                    (epsilon(k) >= 0) & (binomial_tail(N, k + 1, epsilon(k)) <= beta),
                ),
            ),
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


@claim.proof
def by_the_most_errors_that_mislead(p: pp.Proof) -> None:
    _, allowed = p.intro()
    misleading = pp.set_of(i, prob(P, E) > epsilon(i))
    misled = pp.set_of(s, misleading(hits(s, E)))
    with p.show(pp.implies(count(N + 1, misleading) > 0, p.goal)) as q:
        q.intro()
        most, largest = q.obtain(
            "j", least_exists(N + 1, misleading, pp.function_of(i, -i * Fraction(1)))
        )
        q.use(
            sample_prob_monotone(N, P, misled, pp.set_of(s, hits(s, E) < most + 1)),
            largest,
            hits_in_range(E=E),
        )
        q.use(
            tail_falls(N, most + 1, epsilon(most), prob(P, E)),
            allowed(most),
            largest,
            prob_in_range(P, E),
        )
        q.qed(prob_of_fewer(most + 1, N, P, E), allowed(most), largest, prob_in_range(P, E))
    never = pp.set_of(s, pp.FALSE)
    p.use(prob_of_nothing(iid(P, N), never))
    p.qed(
        q,
        count_zero(N + 1, misleading),
        count_in_range(N + 1, misleading),
        sample_prob_monotone(N, P, misled, never),
        hits_in_range(E=E),
    )


claim.well_defined(pp.Proof.qed)
