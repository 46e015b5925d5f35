"""Some probability space carries any normal variable, and independent copies of any variable."""

from typing import Any

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SPACE, ZERO, sequence
from pacproof.theorems.library.chance.definitions.independence import (
    identically_distributed_from,
    independent_from,
)
from pacproof.theorems.library.chance.definitions.named import is_gaussian
from pacproof.theorems.library.chance.definitions.space import BOREL
from pacproof.theorems.library.chance.finite.algebras import distribution
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    M,
    Pr,
    Sigma,
    X,
    measurable,
    t,
    v,
    whenever,
    x,
)
from pacproof.theorems.library.laws.definitions import is_law, is_measurable, measure
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit

# The new space has the real numbers as its outcomes, and the law (T, Q).
_REAL_VARIABLE = pp.function_sort(pp.REAL, pp.REAL)
T, Q = pp.variable("T", BOREL.sort), pp.variable("Q", pp.function_sort(_REAL_VARIABLE, pp.REAL))
normal, copy = pp.variables("G Y", _REAL_VARIABLE)
copies = pp.variable("Y", pp.function_sort(pp.INT, _REAL_VARIABLE))
mu, r = pp.variables("mu r", pp.REAL)


def _is_copy(Q: Any, Y: Any, M: Any, X: Any) -> bool:
    return distribution(Q).map(Y) == distribution(M).map(X)


is_copy = pp.define(
    "is_copy",
    (Q, copy, M, X),
    pp.for_all(t, measure(Q, pp.set_of(r, copy(r) > t)) == Pr(x > t)),
    words="Y has under Q the distribution that X has under M",
    run=_is_copy,
)

_carries = pp.all_of(
    is_law(T, Q),
    pp.exists(normal, is_measurable(T, normal) & is_gaussian(Q, normal, mu, v)),
    pp.exists(
        copies,
        pp.all_of(
            independent_from(T, Q, copies, 1),
            identically_distributed_from(Q, copies, 1),
            is_copy(Q, copies(1), M, X),
        ),
    ),
)
_NOTHING = pp.values.tabulated({}, otherwise=0)

claim = pp.Claim(
    "classics.models-exist",
    kind="theorem",
    expect="cited",
    source=PAPER.at("Limits"),
    statement=whenever(
        (Sigma, M, X, mu, v), LAW, measurable(x, Sigma), v >= 0, pp.exists((T, Q), _carries)
    ),
    cited="textbook, and no source was consulted: the binary digits of a uniform point of [0, 1] "
    "give independent uniform variables, and quantile functions give any distribution",
    missing="Lebesgue measure, and its extension to all bounded functions by Hahn–Banach.",
    remarks="No proof rests on it. It shows that hypotheses can hold which no finite space meets. "
    "For the same reason, its one instance has constant variables.",
).over(
    **SPACE
    | {
        "carriers": SPACE["carriers"]
        | {
            T.sort: [Unsplit()],
            Q.sort: [MeanOf(pp.Distribution({0: 1}))],
            normal.sort: [_NOTHING],
            copies.sort: [sequence(1, then=_NOTHING)],
        }
    },
    X=[ZERO],
    mu=[0],
    v=[0],
)
