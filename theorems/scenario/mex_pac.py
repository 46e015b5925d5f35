"""“Mex” is PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.scenario import mex_stable, readings
from pacproof.theorems.scenario.bounds import heavy_atoms_bound
from pacproof.theorems.scenario.definitions import pac
from pacproof.theorems.scenario.exclusions import avoids, differs, only_one_is_violated
from pacproof.theorems.scenario.few_violations import one_violation_is_pac
from pacproof.theorems.scenario.mex import least_missing, mex
from pacproof.theorems.scenario.paper import PAPER

claim = pp.Claim(
    "scenario.mex-pac", kind="remark", source=PAPER.at("§3.5"), statement=pac(mex, avoids)
)
claim.over(carriers={pp.NAT: range(3)})


@claim.instances(k=[2, 3], N=range(6))
def fails_within_the_bound_on_uniform_constraints(k: int, N: int) -> bool:
    epsilon = Fraction(1, k) - Fraction(1, 100)
    chance = readings.failure(least_missing, differs, pp.Distribution.uniform(range(k)), epsilon, N)
    return bool(chance <= pp.evaluate(heavy_atoms_bound(epsilon, N)))


@claim.proof
def as_for_sum(p: pp.Proof) -> None:
    p.use(
        one_violation_is_pac(mex, avoids),
        mex_stable.claim,
        only_one_is_violated(mex),
        note="the argument of Proposition 12",
    )
