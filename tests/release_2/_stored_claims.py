"""Written against release 2, which exported the certificate beside this file. Never edited."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import E, P, Z, prob
from pacproof.theorems.library.exponential import log_sign
from pacproof.theorems.library.roots import sqrt

n = pp.nat("n")
x, y = pp.variables("x y", pp.REAL)

share = pp.define("share", (x,), x / (1 + x * x))
bits = pp.define("bits", (x,), log(x) / log(2))
inverse = pp.define("inverse", (x,), 1 / x)

# Its script fits the two conditions that the statement shows, and the definition adds a third.
_sum = sqrt(x) + log(y) + share(x)
split = pp.Claim(
    "stored.split", statement=pp.for_all((x, y), pp.implies(x >= 1, y >= 1, _sum <= _sum + 1))
).over(x=[1, 4], y=[1])
split.proof(lambda p: p.qed())


@split.well_defined
def one_by_one(p):
    p.intro()
    first, second = p.split()[0].split()
    first.qed()
    second.qed()


hinted = pp.Claim(
    "stored.hinted", statement=pp.for_all(x, pp.implies(x >= 2, bits(x) + 1 / log(x) > bits(x)))
).over(x=[2])


@hinted.proof
def by_the_sign(p):
    p.intro()
    p.algebra(p.goal, log_sign(x), x >= 2)


@hinted.well_defined
def the_logarithm_is_positive(p):
    p.intro()
    p.qed(log_sign(x))


chance = pp.Claim("stored.chance", statement=pp.for_all((P, E), prob(P, E) < prob(P, E) + 1))
chance.over(carriers={Z: range(2)}).proof(lambda p: p.qed())

ratio = pp.Claim("stored.ratio", statement=pp.for_all(n, (n + 1) / (n + 1) == 1)).over(n=range(3))
ratio.proof(lambda p: p.qed())

small = pp.Claim("stored.small", statement=pp.for_all(n, n < 9), expect="bounded").over(n=range(9))

edge = pp.Claim("stored.edge", statement=pp.for_all(n, 1 / n <= 1 / n), expect="refuted")
edge.over(n=range(3)).proof(lambda p: p.qed())

# Release 2 proved this, though it has no value at 0.
hidden = pp.Claim("stored.hidden", statement=pp.for_all(x, inverse(x) <= inverse(x))).over(x=[1])
hidden.proof(lambda p: p.qed())
