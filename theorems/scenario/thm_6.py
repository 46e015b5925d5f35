"""A consistent algorithm with a compression scheme is PAC."""

from fractions import Fraction

from pacproof import (
    BOOL,
    REAL,
    TRUE,
    Claim,
    Proof,
    for_all,
    function_of,
    implies,
    tuple_of,
    tuple_sort,
    variable,
)
from pacproof.theorems.library.tuples import is_selection
from pacproof.theorems.scenario.bounds import compression_bound
from pacproof.theorems.scenario.definitions import (
    A,
    I,
    N,
    P,
    Z,
    admits_scheme,
    consistent,
    d,
    epsilon,
    failure,
    has_scheme,
    i,
    pac,
    satisfies,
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
    (d, I, P, epsilon, N),
    implies(
        has_scheme(A, satisfies, d, I),
        epsilon <= 1,
        N >= d,
        failure(A, satisfies, P, epsilon, N) <= compression_bound(d, I, epsilon, N),
    ),
)

claim = Claim(
    "scenario.thm-6",
    kind="theorem",
    source=PAPER.at("Theorem 6"),
    statement=for_all(
        (A, satisfies),
        implies(
            consistent(A, satisfies),
            admits_scheme(A, satisfies),
            pac(A, satisfies) & explicit_bound,
        ),
    ),
    cited="Littlestone and Warmuth (1986)",
    expect="cited",
)
claim.over(carriers={Z: range(2), REAL: [Fraction(1, 2)]}, A=ALGORITHMS, satisfies=[membership])


@claim.example(SORTS)
def a_constant_algorithm(p: Proof) -> None:
    p.have(consistent(constant, always), consistent)
    with p.show(has_scheme(constant, always, 0, 1)) as scheme:
        scheme.unfold(has_scheme)
        scheme.witness(function_of((variable("s", tuple_sort(BOOL)), i), always(TRUE)))
        scheme.intro()
        scheme.witness(tuple_of(0, i, 0), 0)
        scheme.qed(is_selection)
    p.have(admits_scheme(constant, always), admits_scheme)
    plain, explicit = p.split()
    plain.witness(constant, always)
    explicit.witness(constant, always)
    explicit.split()[-1].witness(0, 1, some_distribution, 1, 0)
