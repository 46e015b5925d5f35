"""C(k, d)·I < C(k, d + 1) exactly when k ≥ (d + 1)(I + 1)."""

from pacproof import Claim, Proof, for_all, iff, nats
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_outside,
    binomial_positive,
    binomial_ratio,
)
from pacproof.theorems.scenario.paper import PAPER

k, d, I = nats("k d I")

claim = Claim(
    "scenario.binomial-gap",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=for_all(
        (k, d, I), iff(binomial(k, d) * I < binomial(k, d + 1), k >= (d + 1) * (I + 1))
    ),
    remarks="The paper needs k ≥ d and I ≥ 1 only. The equivalence holds without them.",
)
claim.over(k=range(22), d=range(4), I=range(5))


@claim.proof
def by_the_ratio(p: Proof) -> None:
    p.intro()
    here, beyond = binomial(k, d), binomial(k, d + 1)
    ratio = p.use(binomial_ratio(k, d))
    sizes = p.have(
        ((k >= d) & (here >= 1)) | ((k < d) & (here == 0)),
        binomial_positive(k, d),
        binomial_outside(k, d),
    )
    p.algebra(iff(here * I < beyond, (d + 1) * I < k - d), ratio, sizes, d >= 0, I >= 0)
