"""“Strictest” is consistent, and so it is PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.scenario import prop_10, strong_gives_scheme, thm_6
from pacproof.theorems.scenario.bounds import compression_bound
from pacproof.theorems.scenario.definitions import admits_scheme, consistent, pac
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.strictest import SET, includes, is_strictest, on_subsets, strictest

claim = pp.Claim(
    "scenario.strictest-pac",
    kind="corollary",
    source=PAPER.at("§3.1"),
    statement=consistent(strictest, includes) & pac(strictest, includes),
    errata=[
        pp.Erratum(
            kind="slip",
            grade="gap",
            place="§3.1",
            printed="The algorithm is said to be PAC because it has a strong compression map.",
            why="Theorem 6 also needs that the decision satisfies every sampled constraint.",
            repair="Add that the algorithm is consistent, which it is.",
            repaired_by="scenario.strictest-pac.general",
        )
    ],
)
claim.over(carriers={SET: [{0}, {1}, {0, 1}]})


@claim.instances(N=range(2, 9), epsilon=[Fraction(1, 5), Fraction(1, 2), Fraction(7, 10)])
def fails_within_the_compression_bound(N: int, epsilon: Fraction) -> bool:
    chance = pp.finite.failure_probability(
        on_subsets(2), N, epsilon, [5, 2, 2, 1], depends_on="set"
    )
    return bool(chance <= pp.evaluate(compression_bound(2, 1, epsilon, N)))


@claim.proof
def by_compression(p: pp.Proof) -> None:
    p.have(consistent(strictest, includes), strictest, is_strictest, includes, consistent)
    p.qed(prop_10.claim, strong_gives_scheme.claim, thm_6.claim, admits_scheme)
