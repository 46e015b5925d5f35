"""Without consistency, a finite dVC dimension does not make an algorithm PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical
from pacproof.theorems.library.empirical import entries_carry_everything
from pacproof.theorems.library.probability import prob_monotone, prob_of_everything
from pacproof.theorems.library.tuples import entry_occurs, occurs
from pacproof.theorems.scenario.definitions import (
    dvc_at_most,
    failure,
    finite_dvc,
    pac,
    risk,
    shatters,
)
from pacproof.theorems.scenario.exclusions import A, a, avoids, satisfies
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import seems_true

s, i = pp.variable("s", pp.tuple_sort(pp.NAT)), pp.variable("i", pp.INT)

always_zero = pp.define(
    "always_zero", (s,), pp.natural(0), words="the algorithm that ignores its sample and decides 0"
)


def _separates(A: pp.Operand, satisfies: pp.Operand) -> pp.Term:
    return finite_dvc(A, satisfies) & ~pac(A, satisfies)


claim = pp.Claim(
    "scenario.remark-19",
    kind="remark",
    source=PAPER.at("Remark 19"),
    statement=pp.exists((A, satisfies), _separates(A, satisfies)),
    remarks="The paper gives no example. Here the decision is always 0, even after N(0) is seen.",
)


@claim.instances(constraints=[1, 2, 3])
def always_zero_is_such_an_algorithm(constraints: int) -> bool:
    return seems_true(_separates(always_zero, avoids), {pp.NAT: range(constraints)}, largest=1)


@claim.proof
def by_ignoring_the_sample(p: pp.Proof) -> None:
    p.witness(always_zero, avoids)
    small, unreliable = p.split()
    small.unfold(finite_dvc, dvc_at_most)
    small.witness(0)
    S = small.fix()
    _, shattered = small.intro()
    small.contradiction()
    exact = shattered.unfolded(shatters)
    none = pp.tuple_of(0, i, pp.natural(0))
    small.have(~occurs(S[0], none), occurs)
    small.qed(
        entry_occurs,
        small.use(exact(none))(S[0]),
        small.use(exact(S), entry_occurs(S))(S[0]),
        always_zero,
        note="sampling a shattered constraint would have to change the decision",
    )

    half, zero = Fraction(1, 2), pp.tuple_of(1, i, pp.natural(0))
    _, enough = unreliable.obtain("m", unreliable.assume().unfolded(pac)(half, half))
    P = empirical(zero)
    unreliable.use(entries_carry_everything(zero))
    drawn, violated = pp.set_of(a, occurs(a, zero)), pp.set_of(a, ~avoids(pp.natural(0), a))
    unreliable.use(prob_monotone(P, drawn, violated), occurs, avoids)
    unreliable.have(risk(avoids, P, pp.natural(0)) >= 1, risk, note="P gives N(0) all its mass")
    unreliable.qed(prob_of_everything, always_zero, failure, enough)
