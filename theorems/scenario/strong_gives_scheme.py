"""Strong compression is a special case of compression."""

import pacproof as pp
from pacproof.theorems.scenario.definitions import (
    A,
    X,
    Z,
    d,
    has_scheme,
    has_strong_compression,
    s,
    satisfies,
)
from pacproof.theorems.scenario.exclusions import differs
from pacproof.theorems.scenario.mex import least_missing
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import OnPrefix

claim = pp.Claim(
    "scenario.strong-gives-scheme",
    kind="remark",
    source=PAPER.at("after Definition 7"),
    statement=pp.for_all(
        (A, satisfies, d), pp.implies(has_strong_compression(A, d), has_scheme(A, satisfies, d, 1))
    ),
    remarks="The scheme has the same size as the map, and a single message.",
)


def largest(s: tuple[int, ...]) -> int:
    return max(s, default=0)


claim.over(
    carriers={Z: range(3), X: range(4)},
    A=[largest, least_missing, OnPrefix(1, largest, "the first sample")],
    satisfies=[differs],
    d=range(3),
)


@claim.proof
def by_rerunning(p: pp.Proof) -> None:
    (compresses,) = p.intro()
    p.unfold(has_scheme)
    p.witness(pp.function_of((s, pp.variable("info", pp.INT)), satisfies(A(s))))
    p.intro()
    kept, _ = p.obtain("kept", compresses.unfolded(has_strong_compression)(s))
    p.witness(kept, 0)
    p.qed(note="A itself rebuilds the decision from the kept samples")
