"""Small claims that have to be shown defined: sums, means, and a definition with a domain."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded, mean
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.sums import sum_of

n, i, x = pp.nat("n"), pp.variable("i", pp.INT), pp.variable("x", pp.REAL)
P = pp.variable("P", pp.distribution_sort(pp.REAL))
halving = pp.define("halving", (n,), power(2, n) / 2)


def reflexive(name, bound, term):
    claim = pp.Claim(f"stored.{name}", statement=pp.for_all(bound, term == term))
    claim.proof(lambda p: p.qed())
    return claim


reflexive("sum", n, sum_of(n, i, 1 / (i * i + 1))).over()
average = reflexive("mean", P, mean(P, pp.function_of(x, 1))).over()
reflexive("inherited", n, halving(n + 1)).over()
ratio = reflexive("ratio", x, x / (x * x + 1)).over()


@ratio.well_defined
def the_divisor_is_positive(p):
    p.intro()
    p.qed(p.have(x * x + 1 > 0))


@average.well_defined
def a_constant_is_bounded(p):
    p.intro()
    constant = p.show(bounded(pp.function_of(x, Fraction(1))))
    constant.unfold(bounded)
    constant.witness(1)
    constant.qed()
