"""Turns one lane of a draft into exact values, as simple as will do."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.exact.numbers import Rational, simplest
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import Closure, Table, show
from pacproof.checks.refuter.balances import adjusted, balancing_amount
from pacproof.checks.refuter.drafts import Balanced, Draft, Lazy, Path
from pacproof.checks.refuter.edges import EXACT
from pacproof.checks.refuter.floats import Weighted, is_lanes
from pacproof.checks.refuter.points import size, values_up_to

CANDIDATES = 128
_SIMPLE = values_up_to("real", 5)


def near(value: float, tolerance: float) -> Rational:
    """A fraction of few digits within this share of the value."""
    exact = Fraction(value)
    if not 1e-3 <= abs(value) <= 1e6:
        return _digits(value, round(-math.log10(tolerance)) + 1)
    for digits in range(60):
        found = exact.limit_denominator(2**digits)
        if abs(found - exact) <= tolerance * abs(exact):
            break
    return simplest(found)


def _digits(value: float, digits: int, step: int = 0) -> Rational:
    if not value:
        return 0
    unit = Fraction(10) ** (math.floor(math.log10(abs(value))) + 1 - digits)
    return simplest((round(Fraction(value) / unit) + step) * unit)


def _alternatives(value: float, is_whole: bool) -> list[Rational]:
    """The simplest first."""
    found = [_digits(value, digits, step) for digits in range(1, 13) for step in (0, 1, -1)]
    if is_whole:
        lower = np.geomspace(1, max(abs(value), 1), CANDIDATES - 50) * np.sign(value)
        found = [*map(round, found), *range(-6, 13), *map(round, lower.tolist())]
    else:
        scale = math.floor(math.log10(abs(value))) if value else 0
        found += [
            Fraction(10) ** round(scale * share / 8) * (-1) ** (value < 0) for share in range(9)
        ]
        found += [*_SIMPLE, *(near(value, 3.0**-power) for power in range(1, 24))]
    ordered = sorted(set(map(simplest, found)), key=lambda each: (size(each), each < 0, each))
    return ordered[: CANDIDATES - 1] if is_whole else ordered[:CANDIDATES]


def pin(draft: Draft, lane: int, is_kept: Callable[[], Any]) -> dict[Path, Rational]:
    """Set each number in turn to the simplest value at which `is_kept` still marks its lane.

    Numbers that hypotheses tie to it move along.
    """
    draft.genes.keep(lane, CANDIDATES)
    is_kept()
    chosen: dict[Path, Rational] = {}
    for _ in range(2):
        for path in list(draft.numbers):
            number = draft.numbers.get(path)
            if number is None or not np.isfinite(value := float(number.lanes[-1])):
                continue
            if path in chosen and size(chosen[path]) <= 1:
                continue
            options = _alternatives(value, number.is_whole)
            options = [each for each in options if each >= 0 or not number.is_a_share][
                : CANDIDATES - 1
            ]
            before = draft.pinned.get(path)
            draft.pinned[path] = np.array(
                [*map(float, options), *[value] * (CANDIDATES - len(options))]
            )
            kept = np.flatnonzero(is_kept()[: len(options)])
            is_tied = number.edge is not None
            if len(kept) and not (is_tied and size(options[kept[0]]) > 10**4):
                chosen[path] = options[kept[0]]
                draft.pinned[path] = float(chosen[path])
            elif before is None:
                del draft.pinned[path]
            else:
                draft.pinned[path] = before
            is_kept()
    return chosen


def exact_values(draft: Draft, chosen: dict[Path, Rational], tolerance: float) -> dict[str, Any]:
    """Numbers that were not chosen are solved for exactly, if an equation fixes them."""
    by_lanes = {id(number.lanes): path for path, number in draft.numbers.items()}
    evaluator = Evaluator(Universe(draft.carriers), most_steps=20_000)

    def number(path: Path) -> Any:
        found = draft.numbers[path]
        if found.edge is not None and not found.is_whole and not found.edge.atom.binders:
            with suppress(Undecided, Undefined, KeyError):
                solved = found.edge.solved(evaluator.value, EXACT)[0]
                return chosen[path] if path in chosen and solved == chosen[path] else solved
        if path in chosen:
            return chosen[path]
        value = float(found.lanes[-1])
        return round(value) if found.is_whole else near(value, tolerance)

    def exact(value: Any) -> Any:
        if is_lanes(value):
            path = by_lanes.get(id(value))
            return near(float(value[-1]), tolerance) if path is None else number(path)
        if type(value) is np.float64:
            return near(float(value), 1e-10)
        if type(value) is tuple:
            return tuple(map(exact, value))
        if isinstance(value, Weighted):
            shares: Counter[Any] = Counter()
            for outcome, share in zip(value.outcomes, value.shares, strict=True):
                shares[exact(outcome)] += exact(share)
            whole = sum(shares.values())
            return Distribution({outcome: Fraction(w) / whole for outcome, w in shares.items()})
        if type(value) is not Lazy:
            return value
        table = _table(value, exact)
        return balanced(table, value.balanced) if value.balanced else table

    def balanced(table: Table, how: Balanced) -> Table:
        def excess(values: Closure) -> Any:
            evaluator.values |= {key: exact(value) for key, value in how.bound.items()}
            evaluator.values[how.balance.table.key] = values
            return evaluator.value(how.balance.excess)

        amount = balancing_amount(table, how.scales, excess, EXACT.divide)
        entries = {key: adjusted(value, amount, how.scales) for key, value in table.entries.items()}
        return Table(entries, adjusted(table.default, amount, how.scales), table.view)

    values = {}
    for each in draft.plan.order:
        listed = draft.listed.get(each)
        values[each.data] = exact(draft.floats.values[each.key]) if listed is None else listed
        evaluator.values[each.key] = evaluator.universe.admit(each.sort, values[each.data])
    return values


def _table(lazy: Lazy, exact: Callable[[Any], Any]) -> Table:
    """Its commonest value is the default, which so meets whatever all its values must."""
    if not lazy.rows:
        lazy.fill()
    rows = {exact(key): exact(value) for key, value in reversed(lazy.rows.values())}
    shown = {key: show(value) for key, value in reversed(rows.items())}
    commonest = Counter(shown.values()).most_common(1)[0][0]
    default = next(rows[key] for key in shown if shown[key] == commonest)
    return Table({key: rows[key] for key in shown if shown[key] != commonest}, default, lazy.view)
