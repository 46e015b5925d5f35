"""A sum of independent variables, each within its own interval, has a Gaussian tail."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.concentration import sub_gaussian
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SIGNS, SPACE, sequence
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.named import is_sub_gaussian
from pacproof.theorems.library.chance.independence.families import INDEPENDENT
from pacproof.theorems.library.chance.ranges import sum_of_multiples
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Pr,
    Sigma,
    Xs,
    each,
    first,
    i,
    last,
    omega,
    rv,
    summed,
    surely,
    t,
    v,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, qed, use
from pacproof.theorems.library.chance.tails.sub_gaussian import (
    bounded_is_light,
    shifted_is_sub_gaussian,
)

low, high = (pp.variable(name, pp.function_sort(pp.INT, pp.REAL)) for name in "ab")
_term, _widths = Xs(i, omega), pp.function_of(i, (high(i) - low(i)) ** 2)
_sum = summed(_term)

claim = pp.Claim(
    "classics.hoeffding.independent",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(
        (Sigma, M, Xs, low, high, first, last, v, t),
        LAW,
        INDEPENDENT,
        each(surely(pp.between(low(i), _term, high(i)))),
        summed(_widths(i)) <= v,
        v > 0,
        t >= 0,
        Pr(_sum - E(_sum) >= t) <= exp(-2 * t**2 / v),
    ),
).over(
    **SPACE,
    X=[SIGNS],
    a=[sequence(1, then=-1)],
    b=[sequence(1, then=1)],
    first=[1],
    last=[1, 2],
    v=[4, 8],
    t=[0, 1, 2],
)
claim.well_defined(qed)


@claim.proof
def bounded_variables_are_sub_gaussian(p: pp.Proof) -> None:
    p.intro()
    proxies = pp.function_of(i, _widths(i) / 4)
    with p.show(each(is_sub_gaussian(M, Xs(i), proxies(i)))) as members:
        members.intro()
        use(members, bounded_is_light(M, Xs(i), low(i), high(i)))
        use(members, shifted_is_sub_gaussian(M, Xs(i), rv(_term - E(_term)), E(_term), proxies(i)))
    use(p, sum_of_multiples(first, last, proxies, Fraction(1, 4), _widths))
    bound = use(p, sub_gaussian.tail(Sigma, M, Xs, proxies, first, last, v / 4, t)).parts()[1]
    p.qed(bound, algebra(p, -(t**2) / (2 * (v / 4)) == -2 * t**2 / v, v > 0), only=True)
