"""The claim module that `pacproof new` writes."""

from string import Template

_MODULE = Template('''\
"""One of n trials succeeds with probability at most n times that of each."""

# Check this file with:  pacproof check $file
# It is `bounded`: true on every instance of the scope below, and nothing is said beyond that.
# Put in your own statement and scope, and make the line above its title.

from fractions import Fraction

import pacproof as pp

# The definitions, lemmas and theorems of the papers are in `pacproof.theorems`.
# Your other modules in this folder can be imported by name.
from pacproof.theorems.library.powers import power

n = pp.nat("n")
epsilon = pp.variable("epsilon", pp.REAL)

claim = pp.Claim(
    "$id",
    statement=pp.for_all(
        (n, epsilon),
        pp.implies(pp.between(0, epsilon, 1), 1 - power(1 - epsilon, n) <= n * epsilon),
    ),
    expect="bounded",
)

# The scope. The statement is evaluated exactly on each combination.
claim.over(n=range(8), epsilon=[0, Fraction(1, 10), Fraction(1, 2), 1])

# A routine claim needs no scope and no proof: delete the scope, and pacproof looks for a
# counterexample and for a proof by itself.

# From `bounded` to `proved`, by hand:
#   1. Remove the "# " from the start of each line below these steps.
#   2. Change expect="bounded" to expect="proved", so that a broken proof is a failure.
#   3. Check the file again. A step that does not follow is reported with its line.

# @claim.proof
# def by_induction(p):
#     base, step = p.induction()  # on the first variable, n
#     base.intro()  # fixes epsilon and assumes the hypotheses
#     base.qed(power)  # one solver call, which may open the definition of power
#
#     step.fix()
#     fewer = step.assume()  # the claim for n
#     in_range = step.intro()
#     miss = 1 - epsilon
#     one_more = step.have(power(miss, n + 1) == miss * power(miss, n), power)
#     # A product of unknowns goes through `algebra`, with every fact that it needs.
#     step.algebra(step.goal, one_more, step.use(fewer(epsilon)), *in_range, n >= 0)
''')


def module_text(identifier: str, file_name: str) -> str:
    return _MODULE.substitute(id=identifier, file=file_name)
