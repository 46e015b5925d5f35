"""Looks for evidence that the rows are not independent draws from one distribution.

Such rows are equally likely in every order, whatever the distribution. So each test here uses ranks
or counts alone, and all of them together accuse about one sound table in 10,000 at most.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np

from pacproof.checks.tools.algorithms.definitions.labels import label
from pacproof.checks.tools.certify.copies import copied_rows
from pacproof.checks.tools.certify.rows import Column, Scenarios

FALSE_ALARMS = 1e-4
# The most that `_order_tests` yields for one column.
_TESTS = 11
_COMMON_VALUES = 8
_FEWEST = 8
_LONGEST_LAG = 60
_MATCHED = 32
_FINGERPRINT_BASE = np.uint64(0x9E3779B97F4A7C15)

# A `label` is a column of dates or names. Its order is no evidence unless the program uses it.
Cause = Literal["order", "copies", "counter", "label"]

_VOUCH = "If you know that the rows are independent draws, give --independent"
ADVICE: dict[Cause, str] = {
    "order": "A bound would not hold for new rows, and shuffling would only hide that. Certify on "
    "what is independent, such as changes from one row to the next or rows far apart, or leave "
    f"out a column that the program ignores with --columns. {_VOUCH}, as when they were sorted "
    "afterwards",
    "copies": f"A copy is no new draw, so keep each row once. {_VOUCH}",
    "counter": "Choose the other columns with --columns",
    "label": f"New rows will have other values there, so leave it out with --columns. {_VOUCH}",
}


@dataclass(frozen=True)
class Evidence:
    cause: Cause
    text: str
    # Its place in a row.
    column: int | None = None


def evidence_against(scenarios: Scenarios) -> list[Evidence]:
    """The plainest finding for each column, and any copies."""
    size, found = len(scenarios.rows), []
    if size < _FEWEST:
        return []
    level = FALSE_ALARMS / (len(scenarios.columns) * (_TESTS + 3))
    # Ties are broken at random, so that ranks have one law whatever the data. The seed is one that
    # nobody is likely to have made their data with.
    shuffled = np.random.default_rng(0x5CE7A210).permutation(size)
    for place, column in enumerate(scenarios.columns):
        if column.distinct == 1:
            continue
        if _counts_rows(column, level):
            found.append(Evidence("counter", f"{column} only counts the rows", place))
            continue
        tests = list(_order_tests(column, shuffled))
        if (least := min(tests)[0]) < level:
            # One fault sets off several tests, so the first that is nearly the strongest is named.
            text = next(text for chance, text in tests if chance <= min(level, least**0.5))
            is_name = column.kind == "text" and 2 * column.distinct > size
            cause: Cause = "label" if is_name or column.kind == "date" else "order"
            found.append(Evidence(cause, f"{column} {text}", place))
    if overlap := _overlap(scenarios, level):
        found.append(Evidence("order", overlap))
    if copies := copied_rows(scenarios, level):
        found.insert(0, Evidence("copies", copies))
    return found


def _overlap(scenarios: Scenarios, level: float) -> str | None:
    """Windows that slide over one series share their values, though each column looks sound."""
    numeric = [c for c in scenarios.columns if c.kind == "number" and c.distinct > 1]
    size = len(scenarios.rows)
    lags = min(_LONGEST_LAG, size // 4)
    # Columns are matched by fingerprints first, so that the work is not quadratic in their number.
    powers = np.full(size, _FINGERPRINT_BASE).cumprod()
    prints = [_fingerprints(column, powers, lags) for column in numeric]
    starting: dict[int, list[Column]] = {}
    for column, own in zip(numeric, prints, strict=True):
        starting.setdefault(int(own[0]), []).append(column)
    ties = cache(lambda place: _log_ties(numeric[place]))
    is_matched = np.isin(prints, np.array(list(starting), np.uint64))
    for lag, place in np.argwhere(is_matched.T).tolist():
        # The first rows leave a choice only among the rows that tie in the later column.
        orders = lag * math.log(size) + ties(place) - math.lgamma(size + 1)
        if not lag or orders + math.log(len(numeric) * lags) >= math.log(level):
            continue
        later = numeric[place]
        for earlier in starting[int(prints[place][lag])][:_MATCHED]:
            if earlier is not later and (later.values[lag:] == earlier.values[:-lag]).all():
                back = "the row before" if lag == 1 else f"{lag} rows before"
                return f"the rows overlap: {later} always repeats {earlier} of {back}"
    return None


def _fingerprints(column: Column, powers: np.ndarray, lags: int) -> np.ndarray:
    """A rolling hash of all but `lags` of the cells, from each start up to `lags`."""
    bits = (column.values + 0.0).view(np.uint64)
    # Whole numbers end in zero bits, which products modulo 2⁶⁴ would keep.
    sums = np.insert(((bits ^ (bits >> 32) ^ (bits >> 52)) * powers).cumsum(), 0, 0)
    found: np.ndarray = (sums[-lags - 1 :] - sums[: lags + 1]) * powers[lags::-1]
    return found


def _log_ties(column: Column) -> float:
    """Of the number of orders of the rows that leave the column as it is."""
    counts = column.tally[1]
    return sum(math.lgamma(count + 1) for count in counts[counts > 1].tolist())


def _counts_rows(column: Column, level: float) -> bool:
    """Whole numbers, in any order, that fill their range so well that draws would have repeated."""
    values, size = column.tally[0], len(column.cells)
    if column.kind != "number" or len(values) < size or (values % 1).any():
        return False
    if (np.diff(column.values) == 1).all():
        return True
    room = float(values[-1]) - float(values[0]) + 3
    return float(np.log1p(-np.arange(size) / room).sum()) < math.log(level / size)


def _order_tests(column: Column, shuffled: np.ndarray) -> Iterator[tuple[float, str]]:
    """For each test, how likely its outcome is for independent rows, and that outcome in words."""
    values, size = column.values, len(shuffled)
    if (values[1:] >= values[:-1]).all() or (values[1:] <= values[:-1]).all():
        yield 2 * math.exp(_log_ties(column) - math.lgamma(size + 1)), "is sorted"
    ranks = np.empty(size)
    ranks[shuffled[np.argsort(values[shuffled], kind="stable")]] = np.arange(size)
    levels, swings = _standard(ranks), _standard(np.abs(ranks - (size - 1) / 2))
    yield from _drift(levels, "drifts", "its level")
    yield from _echoes(levels, "its value")
    yield _runs(column)
    yield from _drift(swings, "changes its spread", "its distance from the median")
    yield from _echoes(swings, "its distance from the median")


def _standard(values: np.ndarray) -> np.ndarray:
    """With mean 0 and length 1, so that a product of two is their correlation."""
    centred: np.ndarray = values - values.mean()
    centred /= math.sqrt(np.square(centred).sum())
    return centred


def _normal_tails(deviations: float) -> float:
    return math.erfc(abs(deviations) / math.sqrt(2))


def _drift(scores: np.ndarray, verb: str, what: str) -> Iterator[tuple[float, str]]:
    size = len(scores)
    trend = float((scores * _standard(np.arange(size, dtype=float))).sum())
    yield (
        _normal_tails(trend * math.sqrt(size - 1)),
        f"{verb}: {what} has a rank correlation of {trend:.2f} with the row's number",
    )
    # The running sum is a Brownian bridge.
    bridge = np.abs(scores.cumsum())
    cut = int(bridge.argmax())
    side = "higher" if scores[: cut + 1].sum() < 0 else "lower"
    yield 2 * math.exp(-2 * bridge[cut] ** 2), f"{verb}: {what} is {side} after row {cut + 1}"


def _echoes(scores: np.ndarray, what: str) -> Iterator[tuple[float, str]]:
    size = len(scores)
    lags = np.arange(1, size // 2 + 1)
    length = 1 << (size + size // 2).bit_length()
    correlations = np.fft.irfft(np.abs(np.fft.rfft(scores, length)) ** 2)[lags]
    deviations = (correlations + (size - lags) / size**2) * size / np.sqrt(size - lags)
    yield (
        _normal_tails(deviations[0]),
        f"depends on its neighbours: {what} has a rank correlation of {correlations[0]:.2f} "
        "with that in the next row",
    )
    worst = int(np.abs(deviations).argmax())
    yield (
        _normal_tails(deviations[worst]) * len(lags),
        f"has a period: {what} has a rank correlation of {correlations[worst]:.2f} "
        f"with that {worst + 1} rows on",
    )


def _runs(column: Column) -> tuple[float, str]:
    """The exact test on the runs of one value, which ranks miss in labels and in rare events."""
    (distinct, counts), size = column.tally, len(column.cells)
    common = [i for i in np.argsort(-counts)[:_COMMON_VALUES] if counts[i] > 1]
    outcomes = [(1.0, "")]
    for i in common:
        is_it, count = column.values == distinct[i], int(counts[i])
        runs = int(is_it[0]) + int((is_it[1:] & ~is_it[:-1]).sum())
        usual = count * (size - count + 1) / size
        text = (
            f"depends on its neighbours: the {count:,} rows with "
            f"{label(column.cells[is_it.argmax()], 40)} form {runs:,} run{'s' * (runs > 1)}, "
            f"where about {usual:,.0f} are usual"
        )
        outcomes.append((2 * len(common) * _runs_tail(runs, count, size - count, usual), text))
    return min(outcomes)


def _runs_tail(runs: int, count: int, others: int, usual: float) -> float:
    """At least the chance of a number of runs this far out. Its terms fall geometrically."""

    def log_ways(n: int, k: int) -> float:
        return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)

    def log_chance(m: int) -> float:
        if not 1 <= m <= min(count, others + 1):
            return -math.inf
        return (
            log_ways(count - 1, m - 1) + log_ways(others + 1, m) - log_ways(count + others, count)
        )

    ratio = math.exp(log_chance(runs + (1 if runs > usual else -1)) - log_chance(runs))
    return math.exp(log_chance(runs)) / (1 - ratio) if ratio < 1 else 1.0
