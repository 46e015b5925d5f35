"""Each tail of an average of n i.i.d. values in [a, b] is at most exp(−2nε²/(b − a)²)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import hoeffding_bound
from pacproof.theorems.classics.concentration.bounded_range import log_moment_of_close_values
from pacproof.theorems.classics.concentration.exponential_moments import chernoff_for_averages
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.probability import P, Z, f, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.probability import chance

n = pp.nat("n")
a, b, epsilon = pp.variables("a b epsilon", pp.REAL)

_too_high = chance(iid(P, n), s, average(s, f) >= mean(P, f) + epsilon)
_too_low = chance(iid(P, n), s, average(s, f) <= mean(P, f) - epsilon)
_bound = hoeffding_bound(b - a, epsilon, n)

claim = pp.Claim(
    "classics.hoeffding",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=pp.for_all(
        (P, f, a, b, n, epsilon),
        pp.implies(
            a < b,
            pp.for_all(z, pp.between(a, f(z), b)),
            n >= 1,
            epsilon >= 0,
            (_too_high <= _bound) & (_too_low <= _bound),
        ),
    ),
    remarks=ATTRIBUTION,
)
claim.over(
    carriers={Z: range(2)},
    P=[pp.Distribution({0: Fraction(1, 3), 1: Fraction(2, 3)})],
    f=[{0: -1, 1: 2}],
    a=[-1],
    b=[2],
    n=[1, 3],
    epsilon=[1, 2],
)


@claim.proof
def by_chernoffs_method(p: pp.Proof) -> None:
    p.intro()
    p.unfold(hoeffding_bound)
    rate, exponent = 4 * epsilon / (b - a) ** 2, -2 * n * epsilon**2 / (b - a) ** 2
    for t, tail in ((rate, _too_high), (-rate, _too_low)):
        limit, far = t * mean(P, f) + t**2 * (b - a) ** 2 / 8, tail.args[1]
        p.use(log_moment_of_close_values(P, f, b - a, t), note="Hoeffding's lemma")
        with p.show(
            pp.for_all(s, pp.implies(far(s), n * (limit - t * average(s, f)) <= exponent))
        ) as rare:
            rare.algebra(
                n * (limit - t * average(s, f)) <= exponent,
                *rare.intro(),
                a < b,
                n >= 1,
                epsilon >= 0,
            )
        p.use(chernoff_for_averages(P, n, f, t, limit, far, exponent), rare)


@claim.well_defined
def values_are_bounded(p: pp.Proof) -> None:
    p.intro()
    known = p.use(bounded_between(f, a, b)), p.have((n >= 1) & (a < b))
    for tail in p.split():
        tail.qed(known, only=True)
