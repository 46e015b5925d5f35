"""Theorem 4 for every distribution, given that violation is measurable."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law
from pacproof.theorems.scenario import laws, thm_4, transfer_general
from pacproof.theorems.scenario.bounds import vc_bound
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    Z,
    consistent,
    d,
    epsilon,
    finite_vc,
    range_shatters,
    satisfies,
    vc_at_most,
)
from pacproof.theorems.scenario.laws import law_failure, pac_for_laws
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    constant,
    membership,
)

_bound = vc_bound(d, epsilon, N)

claim = pp.Claim(
    "scenario.thm-4.general",
    kind="theorem",
    source=PAPER.at("Theorem 4"),
    statement=pp.for_all(
        (Sigma, A, satisfies),
        pp.implies(
            consistent(A, satisfies),
            finite_vc(A, satisfies),
            laws.ALWAYS_MEASURABLE,
            pac_for_laws(Sigma, A, satisfies)
            & pp.for_all(
                (d, M, epsilon, N),
                pp.implies(
                    is_law(Sigma, M),
                    vc_at_most(A, satisfies, d),
                    d >= 1,
                    epsilon > 0,
                    N >= 8 / epsilon,
                    N >= d,
                    law_failure(A, satisfies, M, epsilon, N) <= _bound,
                ),
            ),
        ),
    ),
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="hypothesis",
            machine_checked=False,
            place="Theorems 4 and 6",
            printed="Both are quoted from earlier work, for every distribution. Measurability is "
            "left tacit, as it often is.",
            why="It is not enough that every risk and the chance of failure are defined: an "
            "algorithm can then be consistent, stable and monotone, have VC dimension and "
            "compression size 1, and never learn. The example is said to go back to Durst and "
            "Dudley.",
            counterexample={
                "the constraints": "the countable ordinals",
                "the distribution": "0 on the countable sets, and 1 on their complements",
                "the algorithm": "it satisfies everything up to the largest sample",
                "the risk": "always 1, since only countably many constraints are satisfied",
            },
            repair="Assume that violation is jointly measurable in the sample and the constraint. "
            "Theorem 6 is repaired in scenario.thm-6.general.",
            repaired_by="scenario.thm-4.general",
        )
    ],
)
claim.over(
    carriers={Z: range(2), pp.REAL: [Fraction(1, 4)]},
    longest=2,
    Sigma=laws.ALGEBRAS,
    A=ALGORITHMS,
    satisfies=[membership],
    d=[1],
    M=laws.MEANS,
    epsilon=[1],
    N=[8],
)


@claim.proof
def by_transfer(p: pp.Proof) -> None:
    *_, joint = p.intro()
    is_pac, discrete = p.use(thm_4.claim(A, satisfies)).parts()
    everywhere, explicit = p.split()
    everywhere.use(transfer_general.pac_transfers(Sigma, A, satisfies), is_pac)
    explicit.intro()
    lifted = transfer_general.claim(Sigma, A, satisfies, M, epsilon, N, _bound)
    explicit.use(lifted, joint(N), discrete(d=d, epsilon=epsilon, N=N))


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    p.have(consistent(constant, always), consistent)
    with p.show(vc_at_most(constant, always, 1)) as small:
        small.unfold(vc_at_most, range_shatters)
        small.qed(small.intro()[1](pp.set_of(pp.variable("z", pp.BOOL), pp.FALSE)))
    p.have(finite_vc(constant, always), finite_vc)
    laws.exhibit(
        p, (laws.ALL_SETS, constant, always), (1, laws.SOME_MEAN, 1, 8), *laws.about_the_constant()
    )
