"""*Sum* has exactly C(k, m) outputs on the samples of length m from k powers of two."""

from pacproof import NAT, Claim, Erratum, between, for_all, implies, nats
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.scenario.exclusions import avoids
from pacproof.theorems.scenario.outputs import output_count, powers_of_two
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.sum import one_plus_sum

k, m = nats("k m")

claim = Claim(
    "scenario.prop-11.outputs.as-printed",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=for_all(
        (k, m),
        implies(
            between(1, m, k),
            output_count(one_plus_sum, avoids, powers_of_two(k), m) == binomial(k, m),
        ),
    ),
    expect="refuted",
    errata=[
        Erratum(
            kind="mistake",
            place="Proposition 11, proof, the count of outputs",
            printed="The algorithm outputs exactly C(k, m) classifiers on W^m.",
            repair="A sample may repeat a constraint, which gives further sums. There are at least "
            "C(k, m) outputs, and the proof needs no more.",
            repaired_by="scenario.prop-11",
        )
    ],
)
claim.over(carriers={NAT: range(14)}, k=range(4), m=range(4))
