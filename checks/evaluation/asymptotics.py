"""Certain limits and sums of series, from how a term behaves at every index past a start.

From the start K on, a term is written as a sum of c(k)·exp(r·k)·k^p·log(k)^q. Each c is an exact
number, or a ball that holds c(k) for every k ≥ K. What cannot be written so is `Undecided`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cmp_to_key
from typing import Any, NamedTuple

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact import combinatorics, reals
from pacproof.checks.core.exact.reals import Number
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.evaluation.truth import UNDECIDED, Truth
from pacproof.checks.evaluation.unknowns import Residuals, Unknown
from pacproof.checks.evaluation.values import Closure

_STARTS = 32, 256, 2048
_FAR = 2**80
_MOST_TERMS = 4
_GOOD_BITS = 16


class Scale(NamedTuple):
    """exp(rate·k)·k^power·log(k)^logs. In the order of tuples, a larger one grows faster."""

    rate: Number = 0
    power: Number = 0
    logs: Number = 0

    def times(self, other: Scale, exponent: Number = 1) -> Scale:
        return Scale(*(a + exponent * b for a, b in zip(self, other, strict=True)))


_ONE = Scale()
Form = list[tuple[Scale, Any]]


def _ball(value: Any) -> Any:
    if isinstance(value, reals.Real):
        return value.ball()
    return reals.rational_ball(value) if isinstance(value, int | Fraction) else value


def _is_exact(value: Any) -> bool:
    return isinstance(value, Number)


def _both(left: Any, right: Any) -> tuple[Any, Any]:
    return (left, right) if _is_exact(left) and _is_exact(right) else (_ball(left), _ball(right))


def _product(left: Any, right: Any) -> Any:
    left, right = _both(left, right)
    return left * right


def _order(left: tuple[Scale, Any], right: tuple[Scale, Any]) -> int:
    return (left[0] < right[0]) - (left[0] > right[0])


class Tail:
    """The forms of terms, for all indices from `start` on, or for those of one `parity`."""

    def __init__(self, start: int, parity: int | None = None) -> None:
        self.start, self._k, self._parity = start, _ball(start), parity
        # Whether each c(k) has a limit, as it does unless something oscillates.
        self.is_steady = True

    def form_of(self, function: Any) -> Form:
        if type(function) is not Closure or function.source is None:
            raise Undecided("a sequence is not given by a formula")
        residuals = Residuals(function.source.evaluator)
        index = residuals.fresh(INT)
        index.at_least = self.start
        root = residuals.at(function, index)
        forms: dict[int, Any] = {}

        def form(value: Any) -> Any:
            if type(value) is not Unknown:
                return value if type(value) is bool else self._tidy([(_ONE, value)])
            if value.serial not in forms:
                forms[value.serial] = self._of(value, form)
            return forms[value.serial]

        return list(form(root))

    def _of(self, node: Unknown, form: Callable[[Any], Any]) -> Any:
        if node.op in ("and", "ite", "provided"):
            if form(node.args[0]):
                return form(node.args[1])
            if node.op != "provided":
                return node.op == "ite" and form(node.args[2])
        forms: list[Any] = [*map(form, node.args), None, None]
        x, y, *_ = forms
        match node.op:
            case "var":
                return [(Scale(power=1), 1)]
            case "add":
                return self._tidy(x + y)
            case "sub" | "neg":
                return self._less(*([x, y] if node.op == "sub" else [[], x]))
            case "mul":
                return self._times(x, y)
            case "div":
                return self._times(x, self._power(y, -1))
            case "pow" | "sqrt":
                return self._power(x, node.args[1] if node.op == "pow" else Fraction(1, 2))
            case "power" if type(node.args[1]) is not Unknown:
                return self._power(x, node.args[1])
            case "power":
                return self._exponential(node.args[0], x, y)
            case "exp":
                return self._exp(x)
            case "log":
                return self._log(x)
            case "le" | "lt" | "eq":
                sign = self._sign(self._less(y, x))
                return {"le": sign >= 0, "lt": sign > 0, "eq": sign == 0}[node.op]
            case "not":
                return not x
            case "max" | "min":
                return x if (self._sign(self._less(x, y)) > 0) == (node.op == "max") else y
        raise Undecided("the tail of a sequence could not be estimated")

    def _size(self, scale: Scale) -> Any:
        rate, power, logs = map(_ball, scale)
        return (rate * self._k + power * self._k.log() + logs * self._k.log().log()).exp()

    def _growth(self, scale: Scale) -> tuple[Any, Any]:
        """Bounds on the slope of its logarithm against log k, without the rate, and against k."""
        rate, power, logs = map(_ball, scale)
        against_log = power + logs.max(0) / self._k.log()
        return against_log, rate + against_log.max(0) / self._k

    def _range(self, scale: Scale) -> Any:
        """Of a scale that does not grow."""
        if scale == _ONE:
            return 1
        against_log, against_k = self._growth(scale)
        if not (against_k <= 0 if scale.rate else against_log <= 0):
            raise Undecided("a term is not yet falling")
        return self._size(scale).union(0)

    def _collapsed(self, form: Form, scale: Scale) -> Any:
        """The coefficient of the whole, at a scale that none of its terms outgrows."""
        parts = [_product(c, self._range(own.times(scale, -1))) for own, c in form]
        return sum(parts if all(map(_is_exact, parts)) else map(_ball, parts))

    def _tidy(self, terms: Form) -> Form:
        merged: Form = []
        for scale, c in sorted(terms, key=cmp_to_key(_order)):
            if merged and merged[-1][0] == scale:
                c = sum(_both(merged.pop()[1], c))
            if not _is_exact(c) or c != 0:
                merged.append((scale, c))
        kept, rest = merged[: _MOST_TERMS - 1], merged[_MOST_TERMS - 1 :]
        return [*kept, (rest[0][0], self._collapsed(rest, rest[0][0]))] if rest[1:] else merged

    def _times(self, x: Form, y: Form) -> Form:
        return self._tidy([(a.times(b), _product(c, d)) for a, c in x for b, d in y])

    def _less(self, x: Form, y: Form) -> Form:
        return self._tidy([*x, *((scale, -c) for scale, c in y)])

    def _sign(self, form: Form) -> int:
        size = self._collapsed(form, form[0][0]) if form else 0
        if form and not (size > 0 or size < 0):
            raise Undecided("the sign of a term is not settled")
        return bool(size > 0) - bool(size < 0)

    def _split(self, x: Form) -> tuple[Scale, Any, Form, Any]:
        """x as c·scale·(1 + u), where u tends to 0, with a ball that holds 1 and every 1 + u."""
        if not x or not (x[0][1] > 0 or x[0][1] < 0):
            raise Undecided("a term may be zero")
        scale, c = x[0]
        inverse = reals.divide(1, c) if _is_exact(c) else 1 / c
        u = self._times(x[1:], [(_ONE.times(scale, -1), inverse)])
        around = (1 + _ball(self._collapsed(u, _ONE))).union(1)
        if not around > 0:
            raise Undecided("a term may be zero")
        return scale, c, u, around

    def _power(self, x: Form, exponent: Number) -> Form:
        if type(exponent) is int and 0 <= exponent <= 8:
            return self._times(x, self._power(x, exponent - 1)) if exponent else [(_ONE, 1)]
        if not x and exponent > 0:
            return []
        scale, c, u, around = self._split(x)
        if type(exponent) is not int and not c > 0:
            raise Undecided("a base may be negative")
        if _is_exact(c):
            size = reals.power(c, exponent)
        else:
            size = c ** (exponent if type(exponent) is int else _ball(exponent))
        # The mean value theorem, here and below.
        slope = _ball(exponent) * around ** _ball(exponent - 1)
        factor = [(_ONE, 1), *self._times(u, [(_ONE, slope)])]
        return self._times([(_ONE.times(scale, exponent), size)], factor)

    def _log(self, x: Form) -> Form:
        scale, c, u, around = self._split(x)
        if scale.logs or not c > 0:
            raise Undecided("a logarithm could not be estimated")
        leading = [(Scale(power=1), scale.rate), (Scale(logs=1), scale.power)]
        constant = reals.log(c) if _is_exact(c) else c.log()
        return self._tidy([*leading, (_ONE, constant), *self._times(u, [(_ONE, 1 / around)])])

    def _exponential(self, given: Any, base: Form, exponent: Form) -> Form:
        if type(given) is not Unknown and given < 0:
            sign = [(_ONE, self._alternation(exponent))]
            return self._times(sign, self._exponential(-given, self._less([], base), exponent))
        if not base and self._sign(exponent) > 0:
            return []
        return self._exp(self._times(exponent, self._log(base)))

    def _alternation(self, exponent: Form) -> Any:
        """−1 to this power."""
        is_whole = all(
            type(c) is int and scale in (_ONE, Scale(power=1), Scale(power=2))
            for scale, c in exponent
        )
        if self._parity is None or not is_whole:
            self.is_steady = False
            return _ball(1).union(-1)
        return (-1) ** (sum(c for scale, c in exponent if self._parity or scale == _ONE) % 2)

    def _exp(self, x: Form) -> Form:
        rate: Number = 0
        power: Number = 0
        factor: Any = 1
        for scale, c in x:
            if scale == Scale(power=1) and _is_exact(c):
                rate = c
            elif scale == Scale(logs=1) and _is_exact(c):
                power = c
            elif scale == _ONE:
                factor = reals.exp(c) if _is_exact(c) else c.exp()
            elif scale > _ONE:
                return self._vanishing(x)
        u = [term for term in x if term[0] < _ONE]
        slope = _ball(self._collapsed(u, _ONE)).union(0).exp()
        rest = [(_ONE, 1), *self._times(u, [(_ONE, slope)])]
        return self._times([(Scale(rate, power), factor)], rest)

    def _vanishing(self, x: Form) -> Form:
        """exp(x), where x ≤ −c·k^p, as at most a falling multiple of a power of k."""
        scale = x[0][0]
        size = -_ball(self._collapsed(x, scale)).upper()
        if scale.rate < 0 or not scale.power > 0 or scale.logs < 0 or not size > 0:
            raise Undecided("an exponential could not be estimated")
        at_start = size * self._k ** _ball(scale.power)
        degree = next((m for m in (16, 4, 2) if at_start * _ball(scale.power) > m), None)
        if degree is None:
            raise Undecided("a term is not yet falling")
        return [(Scale(power=-degree), ((-at_start).exp() * self._k**degree).union(0))]

    def limit(self, form: Form) -> Any:
        """None if there is none."""
        if form and form[0][0] > _ONE and self._sign(form):
            return None
        if form and form[0][0] == _ONE and not self.is_steady and not _is_exact(form[0][1]):
            raise Undecided("a sequence may oscillate")
        return form[0][1] if form and form[0][0] == _ONE else 0

    def sum(self, form: Form) -> Any:
        """Of the terms from the start on, or None if that diverges."""
        if form and form[0][0] >= Scale(0, -1, -1) and self._sign(form):
            return None
        parts = [_product(c, self._sum_of(scale)) for scale, c in form]
        return sum(parts if all(map(_is_exact, parts)) else map(_ball, parts))

    def _sum_of(self, scale: Scale) -> Any:
        rate, power, logs = scale
        if rate and not power and not logs:
            return reals.divide(reals.exp(rate * self.start), 1 - reals.exp(rate))
        first, k = _ball(self._range(scale)).upper(), self._k
        against_log, against_k = self._growth(scale)
        if rate and against_k < 0:
            return (first / (1 - against_k.exp())).union(0)
        if not rate and power == -1:
            return k.log() ** _ball(logs + 1) / _ball(-logs - 1) + first.union(0)
        if rate or not against_log < -1:
            raise Undecided("a term is not yet falling")
        # A falling term sums to its integral, and at most its first value more.
        integral = self._size(scale) * k / (-1 - against_log)
        return (integral.union(0) if logs else integral) + first.union(0)


def _estimates(
    first: int, estimate: Callable[[Tail], Any], parity: int | None = None
) -> Iterator[Any]:
    for start in _STARTS:
        with suppress(Undecided):
            yield estimate(Tail(max(first, 0) + start, parity))


def _as_number(name: str, value: Any) -> Number:
    return value if _is_exact(value) else reals.enclosed(name, value)


def _limit(first: int, function: Any) -> Number | None:
    """Only the tail is read, so an early term that has no value does not make it undefined."""
    with suppress(Undecided):
        return _limit_along(first, function, None)
    even, odd = (_limit_along(first, function, parity) for parity in (0, 1))
    return even if even is not None and odd is not None and even == odd else None


def _limit_along(first: int, function: Any, parity: int | None) -> Number | None:
    for found in _estimates(first, lambda tail: tail.limit(tail.form_of(function)), parity):
        if found is not None and not _is_exact(found):
            with suppress(Undecided):
                far = Tail(max(first, 0) + _FAR, parity)
                found = far.limit(far.form_of(function))
        return None if found is None else _as_number("limit", found)
    raise Undecided("it could not be told whether a sequence converges")


def _series(first: int, function: Any) -> Number | None:
    def estimate(tail: Tail) -> Number | None:
        rest = tail.sum(tail.form_of(function))
        head = combinatorics.series(first, tail.start - 1, function)
        return None if rest is None else head + _as_number("remainder", rest)

    best: Number | None = None
    estimates: Iterator[Number | None] = _estimates(first, estimate)
    for best in estimates:
        if best is None or _ball(best).is_zero() or _ball(best).rel_accuracy_bits() > _GOOD_BITS:
            return best
    if best is None:
        raise Undecided("it could not be told whether a series converges")
    return best


def _readings(find: Callable[[int, Any], Number | None]) -> tuple[Any, Any]:
    def exists(first: int, function: Any) -> Truth:
        try:
            return find(first, function) is not None
        except Undecided:
            return UNDECIDED

    def value(first: int, function: Any) -> Number:
        if (found := find(first, function)) is None:
            raise Undecided("what diverges has no value")
        return found

    return exists, value


converges, limit = _readings(_limit)
summable, series = _readings(_series)
converges.why_not = lambda *_: "the conclusion claims a finite limit, and there is none"
summable.why_not = lambda *_: "the conclusion claims that a series converges, and it does not"


def tends_to(first: int, function: Any, value: Number) -> Truth:
    try:
        found = _limit(first, function)
        return found is not None and found == value
    except Undecided:
        return UNDECIDED
