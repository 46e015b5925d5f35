"""Strengthens a bound on a sum by a bound on its tail, so that induction reaches it."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.coercion import lift
from pacproof.checks.logic.sorts import INT, REAL
from pacproof.checks.logic.substitution import substitute, subterms
from pacproof.checks.logic.terms import Term, number
from pacproof.checks.tactics.auto.analysis.inequalities import by_signs, working
from pacproof.checks.tactics.auto.analysis.regions import ORDERS, Region
from pacproof.checks.tactics.auto.analysis.samples import Ball, ball
from pacproof.checks.tactics.auto.analysis.steps import by_cases, by_schema, real
from pacproof.checks.tactics.auto.method import Search
from pacproof.checks.tactics.schemas import variables_in

# Where a strengthened bound may start, and how much further on it is sampled.
_STARTS = (1, 2, 3, 4, 6, 9, 14)
_AHEAD = (0, 1, 2, 3, 5, 10, 30, 100, 10**4, 10**6)
_FAR = 10**9
_GRAIN = 12


def _counters(goal: Term, search: Search) -> list[Term]:
    words = search.toolkit.vocabulary
    sums = [part for part in subterms(goal) if part.op == "call" and part.data is words.sum_between]
    return list(dict.fromkeys(each for call in sums for each in variables_in(call.args[1])))


def by_tail(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """Where each step uses up some of the gap, proves that the gap covers all that are to come."""
    counters = _counters(goal, search)
    if (
        goal.op not in ORDERS
        or len(counters) != 1
        or len(goal.free) != 1
        or counters[0].sort is not INT
    ):
        raise Rejected(f"`{goal}` is not a bound in one count")
    (n,), (low, high) = counters, (lift(side, REAL) for side in goal.args)
    with working(goal, facts, search) as work:
        start, tail = _tail(Region(work), high - low, n)

    def case(bound: Theorem) -> Theorem:
        known = [*facts, bound]
        if not bound.statement.same(n >= start):
            return search.by_induction(goal, known, n, by_signs)
        stronger = search.by_induction(low + tail <= high, known, n, by_signs)
        return search.prove(goal, [stronger, by_signs(tail > 0, known, search)], rounds=0)

    either = by_schema(lambda i: (i >= start) | (i <= start - 1), [n])
    return by_cases(either, goal, case)


def _tail(region: Region, gap: Term, n: Term) -> tuple[int, Term]:
    """A start, and a bound on what the gap loses from n on: its next loss times a line in n."""
    region.learn(rules.assume(n >= 1))
    field, sampler = region.field, region.work.sampler
    loss = region.form(gap - substitute(gap, [n], [n + 1])).ratio.reduced()
    count = lift(n, REAL)
    (x,) = field.variables(region.form(count).ratio.top)
    if {*field.variables(loss.top), *field.variables(loss.bottom)} != {x}:
        raise Rejected("what a step loses is not a function of the count alone")
    losses = sampler.quotient(loss)

    def lost(at: int) -> Ball:
        return losses({x: ball(at)})

    for start in _STARTS:
        left = sampler.quotient(region.form(substitute(gap, [n], [number(start)])).ratio)({})
        for slope, offset in _lines(lost, start):
            if not lost(start) * ball(slope * start + offset) > left:
                bound = field.quotient(loss) * (real(slope) * x.term + real(offset))
                return start, substitute(bound, [x.term], [count])
    raise Rejected("no bound on the tail was found")


def _lines(lost: Callable[[int], Ball], start: int) -> Iterator[tuple[Fraction, Fraction]]:
    """Lines L for which lost(k)·L(k) − lost(k + 1)·L(k + 1) ≥ lost(k) seems to hold from the start."""
    ratios = {k: lost(k + 1) / lost(k) for k in (*(start + each for each in _AHEAD), _FAR)}
    if not all(lost(k) > 0 and ratio < 1 for k, ratio in ratios.items()):
        return
    # Losses that fall as the power −p of k add up to about k/(p − 1) times the first.
    power = float(_FAR * (1 - ratios.pop(_FAR)))
    if power > 1 + 1 / _GRAIN:
        least = Fraction(1 / (power - 1)).limit_denominator(_GRAIN)
        for slope in dict.fromkeys((least, 2 * least)):
            needed = [(1 + ball(slope) * (q * (k + 1) - k)) / (1 - q) for k, q in ratios.items()]
            offset = Fraction(math.ceil(max(map(float, needed)) * _GRAIN - 1e-9), _GRAIN)
            yield slope, offset
