"""The constraints of §3.2 and §3.5: decisions are naturals, and N(a) excludes the decision a."""

from collections.abc import Callable

from pacproof import (
    NAT,
    Proof,
    define,
    for_all,
    function_of,
    function_sort,
    implies,
    lemma,
    set_sort,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.scenario.few_violations import violates_at_most_one

x, y, a = variables("x y a", NAT)
A = variable("A", function_sort(tuple_sort(NAT), NAT))
satisfies = variable("satisfies", function_sort(NAT, set_sort(NAT)))


def differs(x: int) -> Callable[[int], bool]:
    return lambda a: x != a


avoids = define(
    "avoids",
    (x, a),
    x != a,
    words="the decision x satisfies the constraint N(a) = ℕ ∖ {a}, which is written a",
    run=lambda x, a: differs(x)(a),
)

_classifier = function_of((x, a), avoids(x, a))


@lemma(for_all(A, violates_at_most_one(A, _classifier)))
def only_one_is_violated(p: Proof) -> None:
    """The decision x violates N(x) alone."""
    p.intro()
    p.qed(avoids)


@lemma(for_all((x, y), implies(_classifier(x) == _classifier(y), x == y)))
def classifier_fixes_decision(p: Proof) -> None:
    (same,) = p.intro()
    p.have(_classifier(x)(x) == _classifier(y)(x), same)
    p.qed(avoids)
