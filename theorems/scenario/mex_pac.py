"""“Mex” is PAC."""

from fractions import Fraction

from pacproof import NAT, Claim, Distribution, Proof, evaluate
from pacproof.theorems.scenario import mex_stable, readings
from pacproof.theorems.scenario.bounds import heavy_atoms_bound
from pacproof.theorems.scenario.definitions import pac
from pacproof.theorems.scenario.exclusions import avoids, differs, only_one_is_violated
from pacproof.theorems.scenario.few_violations import one_violation_is_pac
from pacproof.theorems.scenario.mex import least_missing, mex
from pacproof.theorems.scenario.paper import PAPER

claim = Claim(
    "scenario.mex-pac", kind="remark", source=PAPER.at("§3.5"), statement=pac(mex, avoids)
)
claim.over(carriers={NAT: range(3)})


@claim.instances(k=[2, 3], N=range(6))
def fails_within_the_bound_on_uniform_constraints(k: int, N: int) -> bool:
    epsilon = Fraction(1, k) - Fraction(1, 100)
    chance = readings.failure(least_missing, differs, Distribution.uniform(range(k)), epsilon, N)
    return bool(chance <= evaluate(heavy_atoms_bound(epsilon, N)))


@claim.proof
def as_for_sum(p: Proof) -> None:
    p.use(
        one_violation_is_pac(mex, avoids),
        mex_stable.claim,
        only_one_is_violated(mex),
        note="the argument of Proposition 12",
    )
