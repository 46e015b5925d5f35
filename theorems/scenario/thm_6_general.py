"""Theorem 6 for every distribution, given that violation is measurable."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law
from pacproof.theorems.library.tuples import is_selection
from pacproof.theorems.scenario import laws, strong_gives_scheme, thm_6, transfer_general
from pacproof.theorems.scenario.bounds import compression_bound
from pacproof.theorems.scenario.definitions import (
    A,
    I,
    N,
    Z,
    admits_scheme,
    consistent,
    d,
    epsilon,
    has_scheme,
    has_strong_compression,
    i,
    satisfies,
)
from pacproof.theorems.scenario.laws import law_failure, measurable, pac_for_laws
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    constant,
    membership,
)

_bound = compression_bound(d, I, epsilon, N)

claim = pp.Claim(
    "scenario.thm-6.general",
    kind="theorem",
    source=PAPER.at("Theorem 6"),
    statement=pp.for_all(
        (Sigma, A, satisfies),
        pp.implies(
            consistent(A, satisfies),
            admits_scheme(A, satisfies),
            laws.ALWAYS_MEASURABLE,
            pac_for_laws(Sigma, A, satisfies)
            & pp.for_all(
                (d, I, M, epsilon, N),
                pp.implies(
                    is_law(Sigma, M),
                    has_scheme(A, satisfies, d, I),
                    epsilon <= 1,
                    N >= d,
                    law_failure(A, satisfies, M, epsilon, N) <= _bound,
                ),
            ),
        ),
    ),
    remarks="The scheme itself need not be measurable.",
)
claim.over(
    carriers={Z: range(2), pp.REAL: [Fraction(2, 5)]},
    longest=2,
    Sigma=laws.ALGEBRAS,
    A=ALGORITHMS,
    satisfies=[membership],
    d=[1],
    I=[1],
    M=laws.MEANS,
)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    *_, joint = p.intro()
    is_pac, discrete = p.use(thm_6.claim(A, satisfies)).parts()
    everywhere, explicit = p.split()
    everywhere.use(transfer_general.pac_transfers(Sigma, A, satisfies), is_pac)
    explicit.intro()
    lifted = transfer_general.claim(Sigma, A, satisfies, M, epsilon, N, _bound)
    explicit.use(lifted, joint(N), discrete(d=d, I=I, epsilon=epsilon, N=N))


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.have(consistent(constant, always), consistent)
    with p.show(has_strong_compression(constant, 0)) as nothing_kept:
        nothing_kept.unfold(has_strong_compression)
        nothing_kept.intro()
        nothing_kept.witness(pp.tuple_of(0, i, 0))
        nothing_kept.qed(is_selection)
    p.use(strong_gives_scheme.claim(constant, always, 0))
    p.have(admits_scheme(constant, always), admits_scheme)
    laws.exhibit(
        p,
        (laws.ALL_SETS, constant, always),
        (0, 1, laws.SOME_MEAN, 1, 0),
        *laws.about_the_constant(),
    )


def by_two_samples(algorithm: pp.Term, relation: pp.Term, algebra: pp.Term) -> pp.Term:
    """What Theorem 6 says of an algorithm that two of its samples determine."""
    members = algebra.sort.args[0]
    law = pp.variable("M", pp.function_sort(pp.function_sort(members.args[0], pp.REAL), pp.REAL))
    fails = law_failure(algorithm, relation, law, epsilon, N)
    return pp.implies(
        pp.for_all(N, measurable(algebra, algorithm, relation, N)),
        pac_for_laws(algebra, algorithm, relation)
        & pp.for_all(
            (law, epsilon, N),
            pp.implies(
                is_law(algebra, law),
                epsilon <= 1,
                N >= 2,
                fails <= compression_bound(2, 1, epsilon, N),
            ),
        ),
    )


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies),
        pp.implies(
            consistent(A, satisfies),
            has_strong_compression(A, 2),
            by_two_samples(A, satisfies, Sigma),
        ),
    )
)
def two_samples_suffice(p: pp.Proof) -> None:
    p.intro()
    p.use(strong_gives_scheme.claim(A, satisfies, 2))
    with p.show(admits_scheme(A, satisfies)) as admits:
        admits.unfold(admits_scheme)
        admits.witness(2, 1)
    is_pac, bound = p.use(claim(Sigma, A, satisfies)).parts()
    everywhere, explicit = p.split()
    everywhere.qed(is_pac)
    explicit.intro()
    explicit.use(bound(2, 1, M, epsilon, N))
