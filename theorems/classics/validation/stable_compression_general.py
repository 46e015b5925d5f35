"""The bound for stable compression holds for every distribution, given measurability."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import stable_bound
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation import stable_compression
from pacproof.theorems.classics.validation.support import UP_TO_LARGEST
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law
from pacproof.theorems.scenario import laws, transfer_general
from pacproof.theorems.scenario.definitions import A, N, Z, d, epsilon, m, satisfies
from pacproof.theorems.scenario.laws import law_failure, measurable
from pacproof.theorems.scenario.small_algorithms import membership

_bound = stable_bound(d, m, epsilon, N)

claim = pp.Claim(
    "classics.stable-compression.general",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, A, satisfies, d, M, epsilon, N, m),
        pp.implies(
            is_law(Sigma, M),
            measurable(Sigma, A, satisfies, N),
            *stable_compression.HYPOTHESES,
            law_failure(A, satisfies, M, epsilon, N) <= _bound,
        ),
    ),
)
claim.over(
    carriers={Z: range(2)},
    Sigma=laws.ALGEBRAS,
    A=[UP_TO_LARGEST],
    satisfies=[membership],
    d=[1],
    M=laws.MEANS,
    epsilon=[Fraction(2, 5)],
    N=[3],
    m=[2],
)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    p.intro()
    discrete = stable_compression.claim(A, satisfies, d, epsilon=epsilon, N=N, m=m)
    p.use(transfer_general.claim(Sigma, A, satisfies, M, epsilon, N, _bound), discrete)
