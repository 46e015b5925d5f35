"""Strengthens a bound on a sum by a bound on its tail, so that induction reaches it."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from importlib import import_module
from operator import sub

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import substitute, subterms
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.prover.auto.analysis.field import Atom, Ratio, constant, fraction
from pacproof.checks.prover.auto.analysis.inequalities import by_signs, working
from pacproof.checks.prover.auto.analysis.regions import ORDERS, Region
from pacproof.checks.prover.auto.analysis.samples import Ball, ball
from pacproof.checks.prover.auto.analysis.steps import by_cases, by_schema
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.schemas import variables_in

# Where a strengthened bound may start, and how much further on it is sampled.
_STARTS = (1, 2, 3, 4, 6, 9, 14)
_AHEAD = (0, 1, 2, 3, 5, 10, 30, 100, 10**4, 10**6)
_FAR = 10**9
_GRAIN = 12
_STEEPER = (1, Fraction(5, 4), 2)


def _counters(goal: Term, search: Search) -> list[Term]:
    sums = [part for part in subterms(goal) if part.op == "call" and part.data is roles.sum_between]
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
    """A start, and a bound on what the gap loses from n on, as a multiple of its next loss."""
    region.learn(rules.assume(n >= 1))
    field, sampler = region.field, region.work.sampler

    def loss_at(count: Term) -> Ratio:
        ends = (substitute(gap, [n], [each]) for each in (count, count + 1))
        return region.form(sub(*ends)).ratio.reduced()

    (x,) = field.variables(region.form(lift(n, REAL)).ratio.top)
    if (loss := loss_at(n)).top.is_zero():
        raise Rejected("a step loses nothing")
    decay = loss_at(n + 1).times(loss.inverse()).reduced()
    if not {*field.variables(decay.top), *field.variables(decay.bottom)} <= {x}:
        raise Rejected("what a step loses is not a function of the count alone")
    ratio = sampler.quotient(decay)

    def candidates() -> Iterator[tuple[int, Ratio]]:
        for start in _STARTS:
            for slope, offset in _lines(lambda k: ratio({x: ball(k)}), start):
                yield start, Ratio(constant(slope) * x.poly + constant(offset))
        if field.reach(*decay) <= {x}:
            yield from ((_STARTS[0], each) for each in _exact_multiple(decay, x))

    # By the count, the gap and what the next step loses.
    first = region.form(substitute(gap, [n], [number(1)])).ratio, loss_at(number(1))
    course = {1: tuple(sampler.quotient(each)({}) for each in first)}
    for k in range(1, _STARTS[-1]):
        left, lost = course[k]
        course[k + 1] = left - lost, lost * ratio({x: ball(k)})
    for start, multiple in candidates():
        left, lost = course[start]
        needed = lost * sampler.quotient(multiple)({x: ball(start)})
        if needed > 0 and not left < needed:
            bound = field.quotient(loss.times(multiple).reduced())
            stand_ins = region.work.stand_ins
            return start, substitute(bound, list(stand_ins.values()), list(stand_ins))
    raise Rejected("no bound on the tail was found")


def _lines(decay: Callable[[int], Ball], start: int) -> Iterator[tuple[Fraction, Fraction]]:
    """Lines L for which L(k) − decay(k)·L(k + 1) ≥ 1 seems to hold from the start on."""
    ratios = {k: decay(k) for k in (*(start + each for each in _AHEAD), _FAR)}
    if not all(0 < ratio < 1 for ratio in ratios.values()):
        return
    # Losses that fall as the power −p of k add up to about k/(p − 1) times the first.
    power = float(_FAR * (1 - ratios.pop(_FAR)))
    if power > 1 + 1 / _GRAIN:
        least = Fraction(1 / (power - 1)).limit_denominator(_GRAIN)
        for slope in dict.fromkeys(least * each for each in _STEEPER):
            needed = [(1 + ball(slope) * (q * (k + 1) - k)) / (1 - q) for k, q in ratios.items()]
            yield slope, Fraction(math.ceil(max(map(float, needed)) * _GRAIN - 1e-9), _GRAIN)


def _exact_multiple(decay: Ratio, x: Atom) -> Iterator[Ratio]:
    """A rational R with R(k) − decay(k)·R(k + 1) = 1, for a bound that the sum tends to."""
    sympy = import_module("sympy")
    k = sympy.Symbol("k")
    top, bottom = (
        sum(fraction(factor) * k ** int(powers[x.index]) for powers, factor in part.terms())
        for part in decay
    )
    solution = sympy.rsolve_ratio([bottom, -top], bottom, k)
    if solution is not None:
        simplest = sympy.cancel(solution.subs(dict.fromkeys(solution.free_symbols - {k}, 0)))
        yield Ratio(
            *(
                sum(
                    constant(fraction(c)) * x.poly**power for (power,), c in part.as_poly(k).terms()
                )
                for part in simplest.as_numer_denom()
            )
        )
