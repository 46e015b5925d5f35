"""Cites a claim that has since been given a weaker hypothesis."""

from pacproof import (
    REAL,
    Claim,
    between,
    for_all,
    function_sort,
    implies,
    set_of,
    variable,
    variables,
)
from pacproof.theorems.foundations.probability import P, Z, mean, prob, z
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.notes.pac_to_expectation import claim as step

loss = variable("loss", function_sort(Z, REAL))
epsilon, delta = variables("epsilon delta", REAL)
statement = for_all(
    (P, loss, epsilon, delta),
    implies(
        for_all(z, between(0, loss(z), 1)),
        epsilon >= 0,
        prob(P, set_of(z, loss(z) > epsilon)) <= delta,
        mean(P, loss) <= delta + epsilon,
    ),
)


def defined(p):
    p.intro()
    p.use(bounded_between(loss, 0, 1))


def whole(p):
    p.qed(step)


def instance(p):
    p.intro()
    p.qed(step(P, loss, epsilon, delta))


def used(p):
    p.intro()
    p.algebra(p.goal, p.use(step(P, loss, epsilon, delta)))


for script in (whole, instance, used):
    claim = Claim(f"citing.{script.__name__}", statement=statement)
    claim.over(carriers={Z: range(2), REAL: [0, 1]})
    claim.proof(script)
    claim.well_defined(defined)
