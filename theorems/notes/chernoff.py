"""The share of heads in n tosses is ε too high, or ε too low, with chance ≤ exp(−2nε²) each."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import P, Z, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.counting import count_of_complement
from pacproof.theorems.library.hoeffding import upper_tail
from pacproof.theorems.library.probability import chance, prob_of_complement
from pacproof.theorems.library.samples import E, frequency, hits, sample_prob_monotone
from pacproof.theorems.library.tuples import i, s, z
from pacproof.theorems.notes.paper import PAPER

n, epsilon = pp.nat("n"), pp.variable("epsilon", pp.REAL)
_too_high = frequency(s, E) >= prob(P, E) + epsilon
_too_low = frequency(s, E) <= prob(P, E) - epsilon
bound = exp(-2 * n * epsilon**2)

claim = pp.Claim(
    "notes.chernoff",
    kind="theorem",
    source=PAPER.at("Chernoff bound"),
    statement=pp.for_all(
        (P, E, n, epsilon),
        pp.implies(
            n >= 1,
            epsilon > 0,
            (chance(iid(P, n), s, _too_high) <= bound) & (chance(iid(P, n), s, _too_low) <= bound),
        ),
    ),
    remarks="The Bernoulli variables say whether each draw falls in the event E, so p = P[E].",
)
claim.over(
    carriers={Z: range(2)},
    E=[{1}],
    n=range(1, 6),
    epsilon=[Fraction(1, 4), Fraction(1, 2), Fraction(3, 4)],
)


@claim.proof
def lower_tail_is_an_upper_tail(p: pp.Proof) -> None:
    p.intro()
    p.use(upper_tail(P, E, n, epsilon), note="Markov's inequality and Hoeffding's lemma")
    outside = pp.set_of(z, ~E(z))
    p.use(upper_tail(P, outside, n, epsilon))
    opposite = p.use(prob_of_complement(P, E, outside))
    often_outside = frequency(s, outside) >= prob(P, outside) + epsilon
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == n, pp.implies(_too_low, often_outside)))
    ) as mirrored:
        mirrored.fix()
        size = mirrored.assume()
        counts = mirrored.have(
            hits(s, E) + hits(s, outside) == n, hits, count_of_complement(n, pp.set_of(i, E(s[i])))
        )
        shares = [pp.opening(frequency(s, each)) for each in (E, outside)]
        mirrored.algebra(mirrored.goal, size, counts, opposite, *shares, n >= 1)
    p.use(sample_prob_monotone(n, P, pp.set_of(s, _too_low), pp.set_of(s, often_outside)), mirrored)
