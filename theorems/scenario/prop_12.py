"""“Sum” is consistent and PAC, and fails with probability at most (1 − ε)^N/ε."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.scenario.bounds import heavy_atoms_bound
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    X,
    Z,
    consistent,
    epsilon,
    failure,
    pac,
    satisfies,
)
from pacproof.theorems.scenario.exclusions import avoids, differs, only_one_is_violated
from pacproof.theorems.scenario.few_violations import (
    one_violation_bound,
    one_violation_is_pac,
    violates_at_most_one,
)
from pacproof.theorems.scenario.mex import least_missing
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.sum import i, one_plus_sum, sum_covers_its_terms, sum_value


def _fails_rarely(A: pp.Operand, satisfies: pp.Operand, constraints: pp.Sort) -> pp.Term:
    P = pp.variable("P", pp.distribution_sort(constraints))
    bound = failure(A, satisfies, P, epsilon, N) <= heavy_atoms_bound(epsilon, N)
    return pp.for_all((P, epsilon, N), pp.implies(pp.between(0, epsilon, 1, "(]"), bound))


claim = pp.Claim(
    "scenario.prop-12",
    kind="proposition",
    source=PAPER.at("Proposition 12"),
    statement=pp.all_of(
        consistent(one_plus_sum, avoids),
        pac(one_plus_sum, avoids),
        _fails_rarely(one_plus_sum, avoids, pp.NAT),
        pp.for_all(
            (A, satisfies),
            pp.implies(
                consistent(A, satisfies),
                violates_at_most_one(A, satisfies),
                _fails_rarely(A, satisfies, Z),
            ),
        ),
    ),
    remarks="The last part is what the paper's argument shows of any algorithm that never "
    "violates two constraints with one decision.",
)
claim.over(
    carriers={pp.NAT: range(3), Z: range(2)},
    A=[least_missing],
    satisfies=[differs],
    epsilon=[Fraction(1, 5), Fraction(9, 20), Fraction(7, 10)],
    N=range(5),
)


@pp.lemma(consistent(one_plus_sum, avoids))
def sum_is_consistent(p: pp.Proof) -> None:
    p.unfold(consistent, avoids)
    p.qed(sum_value, sum_covers_its_terms, note="it exceeds every sampled natural")


@claim.proof
def by_heavy_atoms(p: pp.Proof) -> None:
    p.qed(only_one_is_violated, sum_is_consistent, one_violation_is_pac, one_violation_bound)


@claim.example({Z: pp.NAT, X: pp.NAT})
def sum_is_an_example(p: pp.Proof) -> None:
    of_sum, of_any = p.split()
    certain = empirical(pp.tuple_of(1, i, pp.natural(0)))
    of_sum.witness(certain, 1, 0)
    of_any.witness(one_plus_sum, avoids)
    *_, somewhere = parts = of_any.split()
    for part in parts[:-1]:
        part.qed(sum_is_consistent, only_one_is_violated(one_plus_sum))
    somewhere.witness(certain, 1, 0)
