"""The constraints of §3.2 and §3.5: decisions are naturals, and N(a) excludes the decision a."""

from collections.abc import Callable

import pacproof as pp
from pacproof.theorems.scenario.few_violations import violates_at_most_one

x, y, a = pp.variables("x y a", pp.NAT)
A = pp.variable("A", pp.function_sort(pp.tuple_sort(pp.NAT), pp.NAT))
satisfies = pp.variable("satisfies", pp.function_sort(pp.NAT, pp.set_sort(pp.NAT)))


def differs(x: int) -> Callable[[int], bool]:
    return lambda a: x != a


avoids = pp.define(
    "avoids",
    (x, a),
    x != a,
    words="the decision x satisfies the constraint N(a) = ℕ ∖ {a}, which is written a",
    run=lambda x, a: differs(x)(a),
)

_classifier = pp.function_of((x, a), avoids(x, a))


@pp.lemma(pp.for_all(A, violates_at_most_one(A, _classifier)))
def only_one_is_violated(p: pp.Proof) -> None:
    """The decision x violates N(x) alone."""
    p.qed(avoids)


@pp.lemma(pp.for_all((x, y), pp.implies(_classifier(x) == _classifier(y), x == y)))
def classifier_fixes_decision(p: pp.Proof) -> None:
    p.qed(avoids)
