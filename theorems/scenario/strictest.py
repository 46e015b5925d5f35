"""The algorithm “strictest” of §3.1. Decisions are sets of naturals, and U(a) asks for all of a."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import pacproof as pp

SET = pp.set_sort(pp.NAT)
x, a = pp.variables("x a", SET)
s = pp.variable("s", pp.tuple_sort(SET))
n = pp.variable("n", pp.NAT)
i, k = pp.variables("i k", pp.INT)

_everything = pp.set_of(n, pp.TRUE)


@dataclass(frozen=True)
class Naturals:
    """The one infinite set that the executable reading needs."""

    def __call__(self, element: int) -> bool:
        return True

    def __str__(self) -> str:
        return "ℕ"


def subsets(count: int) -> list[frozenset[int]]:
    """The subsets of the naturals below `count`."""
    sizes = range(count + 1)
    return [frozenset(each) for size in sizes for each in combinations(range(count), size)]


def _includes(x: Any, a: Any) -> bool:
    if isinstance(a, frozenset):
        return a <= x if isinstance(x, frozenset) else all(map(x, a))
    if isinstance(x, Naturals) or (isinstance(a, Naturals) and isinstance(x, frozenset)):
        return isinstance(x, Naturals)
    raise pp.Undecided("the members of a set cannot be listed")


def _strictest(s: tuple[Any, ...]) -> Any:
    return next((a for a in s if all(_includes(a, other) for other in s)), Naturals())


def on_subsets(count: int) -> pp.finite.FiniteAlgorithm[Any, Any]:
    """The algorithm on the constraints U(a), for the sets a of naturals below `count`."""
    return pp.finite.FiniteAlgorithm(subsets(count), _strictest, _includes)


includes = pp.define(
    "includes",
    (x, a),
    pp.for_all(n, pp.implies(a(n), x(n))),
    words="the decision x satisfies the constraint U(a) = {x : a ⊆ x}, which is written a",
    notation="$0 ⊇ $1",
    latex=r"$0 \supseteq $1",
    run=_includes,
)

is_strictest = pp.define(
    "is_strictest",
    (s, k),
    pp.below(k, pp.length(s))
    & pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), includes(s[k], s[i]))),
    words="the constraint at position k is the intersection of all the sampled constraints",
)

strictest = pp.define(
    "strictest",
    (s,),
    pp.set_of(n, pp.for_all(k, pp.implies(pp.below(k, pp.length(s)), is_strictest(s, k), s[k](n)))),
    words="§3.1: the least decision in the strictest sampled constraint, or ℕ if none is strictest",
    run=_strictest,
)


@pp.lemma(pp.for_all((s, k), pp.implies(is_strictest(s, k), strictest(s) == s[k])))
def follows_the_strictest(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(strictest(s), s[k]), strictest, is_strictest, includes)


@pp.lemma(pp.for_all(s, pp.implies(~pp.exists(k, is_strictest(s, k)), strictest(s) == _everything)))
def otherwise_plays_safe(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(strictest(s), _everything), strictest)
