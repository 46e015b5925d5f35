"""The binomial law: the chance that exactly k of n independent draws fall in a set."""

import pacproof as pp
from pacproof.theorems.foundations.probability import E, P, prob
from pacproof.theorems.foundations.sampling import iid, no_draws
from pacproof.theorems.library.binomials import binomial, binomial_outside, pascal
from pacproof.theorems.library.conditioning import prob_by_last_draw
from pacproof.theorems.library.fubini import joint_additive, joint_of_rectangle
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import indicator_of, prob_of_complement
from pacproof.theorems.library.samples import EMPTY, hits, hits_in_range, hits_of_append
from pacproof.theorems.library.tuples import append, s, z

n, k = pp.nat("n"), pp.variable("k", pp.INT)
_hit, _miss = prob(P, E), 1 - prob(P, E)


def _with_hits(count: pp.Operand) -> pp.Term:
    return pp.set_of(s, hits(s, E) == count)


def _exactly(count: pp.Operand, draws: pp.Operand) -> pp.Term:
    return prob(iid(P, draws), _with_hits(count))


@pp.lemma(
    pp.for_all(
        (n, P, E, k), _exactly(k, n + 1) == _hit * _exactly(k - 1, n) + _miss * _exactly(k, n)
    )
)
def hits_by_last_draw(p: pp.Proof) -> None:
    """The last draw is either the kth hit or a miss after k hits."""
    p.intro()
    earlier, outside = iid(P, n), pp.set_of(z, ~E(z))
    cases = (_with_hits(k - 1), E), (_with_hits(k), outside)
    parts = [pp.function_of(s, pp.set_of(z, before(s) & last(z))) for before, last in cases]
    whole = pp.function_of(s, pp.set_of(z, hits(append(s, z), E) == k))
    p.use(prob_by_last_draw(P, n, _with_hits(k)))
    p.use(joint_additive(earlier, P, whole, *parts), hits_of_append)
    for part, case in zip(parts, cases, strict=True):
        p.use(joint_of_rectangle(earlier, P, part, *case))
    p.use(prob_of_complement(P, E, outside))


@pp.lemma(
    pp.for_all(
        (n, P, E, k), _exactly(k, n) == binomial(n, k) * power(_hit, k) * power(_miss, n - k)
    )
)
def prob_of_exactly(p: pp.Proof) -> None:
    """Exactly k of n draws hit E with the chance C(n, k)·p^k·(1 − p)^(n − k)."""
    base, step = p.induction()
    base.intro()
    none = no_draws(P, indicator_of(_with_hits(k)), EMPTY)
    base.qed(none, hits_in_range(EMPTY, E), prob, binomial, power)

    (fewer,) = step.intro()
    # Where a power has no factor to give up, its coefficient is 0.
    hit = power(_hit, k) == _hit * power(_hit, k - 1)
    miss = power(_miss, n + 1 - k) == _miss * power(_miss, n - k)
    steps = [
        step.have((binomial(n, k - 1) == 0) | hit, power, binomial_outside(n, k - 1)),
        step.have((binomial(n, k) == 0) | miss, power, binomial_outside(n, k)),
    ]
    last_draw = hits_by_last_draw(n, P, E, k), fewer(P, E, k - 1), fewer(P, E, k)
    step.algebra(step.goal, *steps, *last_draw, pascal(n, k), n >= 0)
