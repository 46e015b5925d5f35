"""Independent samples."""

from fractions import Fraction
from itertools import pairwise, permutations
from typing import Any

import pacproof as pp
from pacproof.checks.claims.units import Axiom
from pacproof.checks.evaluation import bags
from pacproof.checks.prover.definitions import primitive
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, s, z
from pacproof.theorems.library.tuples import append, is_permutation, pick

n = pp.nat("n")
f = pp.variable("f", pp.function_sort(pp.tuple_sort(Z), pp.REAL))
order = pp.variable("order", pp.tuple_sort(pp.INT))

iid = primitive(
    "iid",
    (P, n),
    pp.distribution_sort(pp.tuple_sort(Z)),
    domain=n >= 0,
    words="the distribution of a tuple of n independent draws from P",
    notation="$(0)^$(1)",
    latex="{$(0)}^{$1}",
    run=bags.independent,
    floats=lambda np, P, n, *, evaluator: evaluator.independent(P, n),
)


def ternary_value(sample: tuple[Any, ...]) -> Fraction:
    """It tells apart any two samples, whatever their order or length."""
    return sum((Fraction(entry + 1, 3**at) for at, entry in enumerate(sample, 1)), Fraction(0))


def has_a_rise(sample: tuple[Any, ...]) -> int:
    """Its mean depends on how the draws vary together, which that of a sum does not."""
    return int(any(earlier < later for earlier, later in pairwise(sample)))


PROBES = [ternary_value, has_a_rise]

no_draws = Axiom(
    "foundations.no-draws",
    pp.for_all((P, f, s), pp.implies(pp.length(s) == 0, mean(iid(P, 0), f) == f(s))),
    "A sample of size 0 is the empty tuple.",
).over(carriers={Z: range(2)}, f=PROBES)

one_more_draw = Axiom(
    "foundations.one-more-draw",
    pp.for_all(
        (P, n, f),
        pp.implies(
            bounded(f),
            mean(iid(P, n + 1), f)
            == mean(iid(P, n), pp.function_of(s, mean(P, pp.function_of(z, f(append(s, z)))))),
        ),
    ),
    "A mean over independent draws can be taken one draw at a time.",
).over(carriers={Z: range(2)}, n=range(4), f=PROBES)

exchangeable = Axiom(
    "foundations.exchangeable",
    pp.for_all(
        (P, n, f, order),
        pp.implies(
            bounded(f),
            is_permutation(order, n),
            mean(iid(P, n), pp.function_of(s, f(pick(s, order)))) == mean(iid(P, n), f),
        ),
    ),
    "The order of independent draws does not matter.",
).over(
    carriers={Z: range(2)},
    n=range(4),
    f=PROBES,
    order=pp.Described("every permutation", lambda n: permutations(range(n))),
)
