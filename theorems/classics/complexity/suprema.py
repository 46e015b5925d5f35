"""The supremum of a function."""

from collections.abc import Callable
from typing import Any

import pacproof as pp
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.foundations.probability import Z, bounded, f, z
from pacproof.theorems.library.calculus.suprema import least_bound_exists

c, x = pp.variables("c x", pp.REAL)
w = pp.variable("w", Z)


def _at_most(limit: pp.Term) -> pp.Term:
    return pp.for_all(w, f(w) <= limit)


def _supremum(f: Callable[[Any], Any], *, context: pp.Context) -> Any:
    if not context.is_finite(Z):
        raise pp.Undecided("a supremum over an infinite set cannot be computed")
    return max(map(f, context.domain(Z).values))


_least = pp.set_of(x, _at_most(x) & pp.for_all(c, pp.implies(_at_most(c), x <= c)))

supremum = pp.define(
    "supremum",
    (f,),
    pp.some(x, _least(x)),
    domain=bounded(f),
    words="the least upper bound of the values of f",
    run=_supremum,
)


@pp.lemma(pp.for_all((f, c), pp.implies(_at_most(c), _at_most(supremum(f)) & (supremum(f) <= c))))
def supremum_is_least(p: pp.Proof) -> None:
    p.intro()
    values = pp.set_of(x, pp.exists(w, x == f(w)))
    least, found = p.obtain("least", least_bound_exists(values, f(z), c))
    above, below = found.parts()
    with p.show(_least(least)) as is_least:
        upper, lower = is_least.split()
        upper.intro()
        upper.qed(above(f(w)))
        lower.qed(below(lower.fix("limit")))
    p.unfold(supremum)
    upper_bound, smallest = p.use(pp.choice(_least)(least), is_least).parts()
    p.qed(upper_bound, smallest(c))


@pp.lemma(pp.for_all((f, c), pp.implies(pp.for_all(w, within(c, f(w))), within(c, supremum(f)))))
def supremum_within(p: pp.Proof) -> None:
    (limited,) = p.intro()
    above, below = p.use(supremum_is_least(f, c)).parts()
    p.qed(above(z), below, limited(z))
