"""The algorithm “strictest” of §3.1. Decisions are sets of naturals, and U(a) asks for all of a."""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

from pacproof import (
    INT,
    NAT,
    TRUE,
    Proof,
    Undecided,
    below,
    define,
    exists,
    extensionality,
    for_all,
    implies,
    lemma,
    length,
    set_of,
    set_sort,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.algorithms import FiniteAlgorithm

SET = set_sort(NAT)
x, a = variables("x a", SET)
s = variable("s", tuple_sort(SET))
n = variable("n", NAT)
i, k = variables("i k", INT)

_everything = set_of(n, TRUE)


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
    raise Undecided("the members of a set cannot be listed")


def _strictest(s: tuple[Any, ...]) -> Any:
    return next((a for a in s if all(_includes(a, other) for other in s)), Naturals())


def on_subsets(count: int) -> FiniteAlgorithm[Any, Any]:
    """The algorithm on the constraints U(a), for the sets a of naturals below `count`."""
    return FiniteAlgorithm(subsets(count), _strictest, _includes)


includes = define(
    "includes",
    (x, a),
    for_all(n, implies(a(n), x(n))),
    words="the decision x satisfies the constraint U(a) = {x : a ⊆ x}, which is written a",
    notation="$0 ⊇ $1",
    latex=r"$0 \supseteq $1",
    run=_includes,
)

is_strictest = define(
    "is_strictest",
    (s, k),
    below(k, length(s)) & for_all(i, implies(below(i, length(s)), includes(s[k], s[i]))),
    words="the constraint at position k is the intersection of all the sampled constraints",
)

strictest = define(
    "strictest",
    (s,),
    set_of(n, for_all(k, implies(below(k, length(s)), is_strictest(s, k), s[k](n)))),
    words="§3.1: the least decision in the strictest sampled constraint, or ℕ if none is strictest",
    run=_strictest,
)


@lemma(for_all((s, k), implies(is_strictest(s, k), strictest(s) == s[k])))
def follows_the_strictest(p: Proof) -> None:
    p.intro()
    with p.show(for_all(n, strictest(s)(n) == s[k](n))) as same:
        same.intro()
        same.qed(strictest, is_strictest, includes)
    p.use(extensionality(strictest(s), s[k]), same)


@lemma(for_all(s, implies(~exists(k, is_strictest(s, k)), strictest(s) == _everything)))
def otherwise_plays_safe(p: Proof) -> None:
    p.intro()
    p.use(extensionality(strictest(s), _everything), strictest)
