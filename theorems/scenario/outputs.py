"""Counting the classifiers that an algorithm outputs on the samples of one length."""

from itertools import product

import pacproof as pp
from pacproof.theorems.library.counting import all_different
from pacproof.theorems.library.powers_of_two import two_to
from pacproof.theorems.library.repeats import without_repeats
from pacproof.theorems.library.tuples import drawn_from
from pacproof.theorems.scenario.capacity import M, W, classifiers, f, j
from pacproof.theorems.scenario.definitions import A, Z, m, satisfies
from pacproof.theorems.scenario.readings import Decide, Sample, Satisfies, require_few_samples

k, i = pp.nat("k"), pp.variable("i", pp.INT)


def _count_between(
    A: Decide, satisfies: Satisfies, W: Sample, m: int, context: pp.Context
) -> tuple[int, int]:
    """Decisions that agree on the scope's constraints may yet differ on others."""
    source = without_repeats(W)
    require_few_samples(len(source), m)
    decisions = without_repeats(map(A, product(source, repeat=m)))
    constraints, is_complete = context.domain(Z)
    seen = len({tuple(map(bool, map(satisfies(x), constraints))) for x in decisions})
    return seen, seen if is_complete else len(decisions)


def _has_outputs(
    A: Decide, satisfies: Satisfies, W: Sample, m: int, M: int, *, context: pp.Context
) -> pp.Truth:
    least, most = _count_between(A, satisfies, W, m, context)
    return M <= least or (M <= most and pp.SEEMS_FALSE)


def _output_count(
    A: Decide, satisfies: Satisfies, W: Sample, m: int, *, context: pp.Context
) -> int:
    least, most = _count_between(A, satisfies, W, m, context)
    if least < most:
        raise pp.Undecided("the constraints of the scope do not tell the decisions apart")
    return least


has_outputs = pp.define(
    "has_outputs",
    (A, satisfies, W, m, M),
    pp.exists(
        f,
        pp.for_all(j, pp.implies(pp.below(j, M), (pp.length(f(j)) == m) & drawn_from(f(j), W)))
        & all_different(M, classifiers),
    ),
    domain=m >= 0,
    words="the samples of length m from W give at least M different classifiers",
    run=_has_outputs,
)

output_count = pp.define(
    "output_count",
    (A, satisfies, W, m),
    pp.some(M, has_outputs(A, satisfies, W, m, M) & ~has_outputs(A, satisfies, W, m, M + 1)),
    domain=m >= 0,
    words="how many different classifiers the samples of length m from W give",
    run=_output_count,
    well_defined=pp.Proof.qed,
)

powers_of_two = pp.define(
    "powers_of_two",
    (k,),
    pp.tuple_of(k, i, pp.natural(two_to(i))),
    domain=k >= 0,
    words="W: the k constraints N(1), N(2), N(4), …",
    run=lambda k: tuple(1 << i for i in range(k)),
    well_defined=pp.Proof.qed,
)
