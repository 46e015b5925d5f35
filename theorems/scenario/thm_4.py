"""A consistent algorithm whose range has finite VC dimension is PAC."""

from fractions import Fraction

from pacproof import (
    BOOL,
    FALSE,
    REAL,
    Claim,
    Proof,
    for_all,
    implies,
    set_of,
    variable,
)
from pacproof.theorems.scenario.bounds import vc_bound
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    consistent,
    d,
    epsilon,
    failure,
    finite_vc,
    pac,
    range_shatters,
    satisfies,
    vc_at_most,
)
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    constant,
    membership,
    some_distribution,
)

explicit_bound = for_all(
    (d, P, epsilon, N),
    implies(
        vc_at_most(A, satisfies, d),
        d >= 1,
        epsilon > 0,
        N >= 8 / epsilon,
        N >= d,
        failure(A, satisfies, P, epsilon, N) <= vc_bound(d, epsilon, N),
    ),
)

claim = Claim(
    "scenario.thm-4",
    kind="theorem",
    source=PAPER.at("Theorem 4"),
    statement=for_all(
        (A, satisfies),
        implies(
            consistent(A, satisfies), finite_vc(A, satisfies), pac(A, satisfies) & explicit_bound
        ),
    ),
    cited="Blumer et al. (1989)",
    expect="cited",
)
claim.over(carriers={Z: range(2), REAL: [Fraction(1, 2)]}, A=ALGORITHMS, satisfies=[membership])


@claim.example(SORTS)
def a_constant_algorithm(p: Proof) -> None:
    p.have(consistent(constant, always), consistent)
    with p.show(vc_at_most(constant, always, 1)) as small:
        small.unfold(vc_at_most, range_shatters)
        _, shattered = small.intro()
        small.qed(shattered(set_of(variable("z", BOOL), FALSE)))
    p.have(finite_vc(constant, always), finite_vc)
    plain, explicit = p.split()
    plain.witness(constant, always)
    explicit.witness(constant, always)
    explicit.split()[-1].witness(1, some_distribution, 1, 8)
