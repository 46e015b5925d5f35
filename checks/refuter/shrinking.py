"""Makes a confirmed witness simpler by exact evaluation, which sees the ties that floats miss."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from typing import Any

from pacproof.checks.core.exact.distribution import Distribution, grid
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.evaluation.probes import Probes
from pacproof.checks.evaluation.values import Table

_STEPS_OF_A_VARIABLE = 120_000
_ROUNDINGS = 1, 2, 3, 4, 6, 10, 30, 100, 1000, 10**6
_SIMPLE_DENOMINATORS = range(2, 6)
_MOST_OUTCOMES = 4
# Floats leave a whole number at most this far above a tie.
_SLACK = 3

# Whether the statement still fails with these values changed. If so, they are kept.
Move = Callable[[Mapping[str, Any]], bool]


def shrink(probes: Probes, fixed: Collection[str]) -> None:
    spent: Counter[tuple[str, ...]] = Counter()

    def move(changed: Mapping[str, Any]) -> bool:
        if spent[tuple(changed)] > _STEPS_OF_A_VARIABLE:
            return False
        before = probes.steps
        found = probes.at({**probes.found.values, **changed}, probes.carriers_of_witness)
        spent[tuple(changed)] += probes.steps - before
        return found.witness is not None

    def free() -> dict[str, Any]:
        return {name: value for name, value in probes.found.values.items() if name not in fixed}

    for name, value in free().items():
        if type(value) in (int, Fraction):
            _bisect(name, value, move)
    for _ in range(2):
        for name, value in reversed(free().items()):
            _simplify(value, lambda changed, name=name: move({name: changed}))  # type: ignore[misc]
    # An equation may tie whole numbers, so that none can move alone.
    for _ in range(_SLACK):
        lower = {name: n - 1 for name, n in free().items() if type(n) is int and n > 9}
        if len(lower) < 2 or not move(lower):
            break


def _bisect(name: str, number: int | Fraction, move: Move) -> None:
    """Lower a whole number, or the denominator under a 1."""
    is_whole = number.denominator == 1
    low, high = -1 if is_whole else 0, max(abs(number.numerator), number.denominator)
    if 1 not in (abs(number.numerator), number.denominator) or not 9 < high < 10**16:
        return
    while high - low > 1:
        middle = (low + high) // 2
        size = middle if is_whole else Fraction(1, middle)
        low, high = (low, middle) if move({name: size if number > 0 else -size}) else (middle, high)


def _simplify(value: Any, is_kept: Callable[[Any], bool]) -> Any:
    """All its numbers at once if that will do, and then a table's rows one by one."""
    value = next(filter(is_kept, _plainer(value)), value)
    if type(value) is Table and _finest(value) > 10:
        rows = dict(value.entries)
        for key in rows:

            def with_row(row: Any, key: Any = key) -> bool:
                return is_kept(Table({**rows, key: row}, value.default, value.view))

            rows[key] = _simplify(rows[key], with_row)
        default = _simplify(value.default, lambda row: is_kept(Table(rows, row, value.view)))
        return Table(rows, default, value.view)
    return value


def _plainer(value: Any) -> Iterator[Any]:
    finest = _finest(value)
    if finest <= 10:
        return
    for denominator in _ROUNDINGS:
        if _finest(rounded := _rounded(value, denominator)) < finest:
            yield rounded
        if type(value) is Fraction and rounded == round(value) and denominator < finest:
            # A strict hypothesis may shut out the whole number that it is close to.
            yield simplest(rounded + Fraction(1 if value > rounded else -1, denominator))
    if type(value) is Distribution and len(value.support) <= _MOST_OUTCOMES:
        yield from (each for parts in _SIMPLE_DENOMINATORS for each in grid(value.support, parts))


def _finest(value: Any) -> int:
    """The largest denominator in it."""
    if type(value) is Table:
        return _finest((*value.entries.values(), value.default))
    if type(value) is Distribution:
        return _finest(tuple(weight for _, weight in value.items()))
    if type(value) is tuple:
        return max(map(_finest, value), default=1)
    return value.denominator if type(value) is Fraction else 1


def _rounded(value: Any, denominator: int) -> Any:
    if type(value) is Table:
        rows = {key: _rounded(row, denominator) for key, row in value.entries.items()}
        return Table(rows, _rounded(value.default, denominator), value.view)
    if type(value) is Distribution:
        # No outcome is dropped, since a hypothesis may need it to have mass.
        parts = {outcome: max(1, round(weight * denominator)) for outcome, weight in value.items()}
        return Distribution({each: Fraction(parts[each], sum(parts.values())) for each in parts})
    if type(value) is tuple:
        return tuple(_rounded(each, denominator) for each in value)
    return simplest(value.limit_denominator(denominator)) if type(value) is Fraction else value
