"""Makes a confirmed witness simpler by exact evaluation, which sees the ties that floats miss."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from fractions import Fraction
from operator import is_not
from typing import Any

from pacproof.checks.core.exact.distribution import Distribution, grid
from pacproof.checks.core.exact.numbers import simplest
from pacproof.checks.evaluation.probes import Probes
from pacproof.checks.evaluation.spaces import Draw, Draws
from pacproof.checks.evaluation.values import Continued, Explicit, Family, Table, family

_STEPS_OF_A_VARIABLE = 120_000
_ROUNDINGS = 1, 2, 3, 4, 6, 10, 30, 100, 1000, 10**6
# A fraction with a finer denominator than this is also tried with its last digits cut.
_LEGIBLE = 10**4
_SIMPLE_DENOMINATORS = range(2, 6)
_MOST_OUTCOMES = 4
_MOST_ROWS = 40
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
        if type(value) is int and any(map(_has_entries, free().values())):
            _lower_size(name, free, move)
        elif type(value) in (int, Fraction):
            _bisect(name, value, move)
    for name, value in free().items():
        while (shorter := _shorter(value)) is not None and move({name: shorter}):
            value = shorter
    for _ in range(2):
        for name, value in reversed(free().items()):
            _simplify(value, lambda changed, name=name: move({name: changed}))  # type: ignore[misc]
    for name, value in free().items():
        any(move({name: flat}) for flat in _flatter(value))
    for name, value in free().items():
        if type(value) is int and any(map(_has_entries, free().values())):
            _lower_size(name, free, move)
    # An equation may tie whole numbers, so that none can move alone.
    for _ in range(_SLACK):
        lower = {name: n - 1 for name, n in free().items() if type(n) is int and n > 9}
        if len(lower) < 2 or not move(lower):
            break


def _has_entries(value: Any) -> bool:
    return type(value) in (tuple, Family)


def _lower_size(name: str, free: Callable[[], Mapping[str, Any]], move: Move) -> None:
    """Lower a whole number, and cut short the families or the vectors that it is the size of."""

    def is_kept(wanted: int) -> bool:
        values = free()
        size, ways = values[name], []
        for of_vectors in (False, True):
            cut = {key: _cut(each, size, wanted, of_vectors) for key, each in values.items()}
            ways.append({key: each for key, each in cut.items() if each is not values[key]})
        return any(move({name: wanted, **way}) for way in (*filter(None, ways), {}))

    low = 0
    while (high := free()[name]) - low > 1:
        if not is_kept(middle := min((low + high) // 2, (low + 1) ** 2)):
            low = middle


def _cut(value: Any, size: int, wanted: int, of_vectors: bool) -> Any:
    if type(value) is tuple and of_vectors and len(value) == size:
        return value[:wanted]
    if type(value) is not Family or value.is_endless:
        return value
    terms = list(value.entries.values())
    if of_vectors:
        kept = [_cut(each, size, wanted, True) for each in terms]
    else:
        kept = terms[: len(terms) - size + wanted] if -1 <= len(terms) - size <= 2 else terms
    is_changed = len(kept) < len(terms) or any(map(is_not, kept, terms))
    return family(kept, first=value.first) if kept and is_changed else value


def _flatter(value: Any) -> Iterator[Any]:
    """With all its numbers the same."""
    is_a_family = type(value) is Family and not value.is_endless
    terms = list(value.entries.values()) if is_a_family else value if type(value) is tuple else ()
    if all(type(each) in (int, Fraction) for each in terms) and len(set(terms)) > 1:
        for each in dict.fromkeys([0, 1, max(terms)]):
            yield (
                family([each] * len(terms), first=value.first)
                if is_a_family
                else (each,) * len(terms)
            )


def _shorter(value: Any) -> Table | None:
    """A sequence with one listed term fewer."""
    is_a_sequence = isinstance(value, Continued) or (type(value) is Family and value.is_endless)
    if not is_a_sequence or not value.entries:
        return None
    return value.like(dict(sorted(value.entries.items())[:-1]), value.default)  # type: ignore[no-any-return]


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
    if isinstance(value, Table) and _finest(value) > 10 and len(value.entries) <= _MOST_ROWS:
        rows = dict(value.entries)
        for key in rows:

            def with_row(row: Any, key: Any = key) -> bool:
                return is_kept(value.like({**rows, key: row}, value.default))

            rows[key] = _simplify(rows[key], with_row)
        default = _simplify(value.default, lambda row: is_kept(value.like(rows, row)))
        return value.like(rows, default)
    return value


def _plainer(value: Any) -> Iterator[Any]:
    finest = _finest(value)
    if finest <= 10:
        return
    for denominator in _ROUNDINGS:
        if (
            isinstance(value, Draw | Draws)
            and _finest(moved := _with_rounded_values(value, denominator)) < finest
        ):
            yield moved
        if _finest(rounded := _rounded(value, denominator)) < finest:
            yield rounded
        if type(value) is Fraction and rounded == round(value) and denominator < finest:
            # A strict hypothesis may shut out the whole number that it is close to.
            yield simplest(rounded + Fraction(1 if value > rounded else -1, denominator))
    if type(value) is Fraction and finest > _LEGIBLE:
        # Just short of a tie, every rounding lands on the tie.
        scales = (10**digits for digits in range(1, len(str(_LEGIBLE))))
        yield from (simplest(Fraction(int(value * scale), scale)) for scale in scales)
    if type(value) is Distribution and len(value.support) <= _MOST_OUTCOMES:
        yield from (each for parts in _SIMPLE_DENOMINATORS for each in grid(value.support, parts))


def _with_rounded_values(draw: Explicit, denominator: int) -> Any:
    return draw.mapped(lambda law: law.map(lambda outcome: _rounded(outcome, denominator)))


def _finest(value: Any) -> int:
    """The largest denominator in it."""
    if isinstance(value, Explicit):
        parts: list[Any] = []
        value.mapped(parts.append)
        return _finest(tuple(parts))
    if isinstance(value, Table):
        return _finest((*value.entries.values(), value.default))
    if type(value) is Distribution:
        return _finest(tuple(value.items()))
    if type(value) is tuple:
        return max(map(_finest, value), default=1)
    return value.denominator if type(value) is Fraction else 1


def _rounded(value: Any, denominator: int) -> Any:
    if isinstance(value, Explicit):
        return value.mapped(lambda part: _rounded(part, denominator))
    if isinstance(value, Table):
        rows = {key: _rounded(row, denominator) for key, row in value.entries.items()}
        return value.like(rows, _rounded(value.default, denominator))
    if type(value) is Distribution:
        # No outcome is dropped, since a hypothesis may need it to have mass.
        parts = {outcome: max(1, round(weight * denominator)) for outcome, weight in value.items()}
        found = Distribution({each: Fraction(parts[each], sum(parts.values())) for each in parts})
        return found.map(lambda outcome: _rounded(outcome, denominator))
    if type(value) is tuple:
        return tuple(_rounded(each, denominator) for each in value)
    return simplest(value.limit_denominator(denominator)) if type(value) is Fraction else value
