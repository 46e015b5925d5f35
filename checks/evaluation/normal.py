"""Exact means of formulas about one normal variable, which may be a sum of normal draws.

Between the points at which a comparison changes, such a formula is a sum of polynomials times
exponentials, and the integral of each of those is written with erfc.
"""

from __future__ import annotations

from fractions import Fraction
from itertools import zip_longest
from typing import Any

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.reals import Number
from pacproof.checks.evaluation.spaces import Normal, require_distinct
from pacproof.checks.evaluation.unknowns import Unknown, nodes_under

# A constant, and the multiple of each centred draw.
Linear = tuple[Number, dict[Any, Number]]
# The a and b of exp(a·w + b·w²).
Rates = tuple[Number, Number]
# Each term is such an exponential times a polynomial in w, the lowest power first.
Terms = list[tuple[Rates, list[Number]]]
_PLAIN = 0, 0

_erfc = reals.certified("erfc")
_HALF = Fraction(1, 2)
_HIGHEST_POWER = 16
_BEYOND = "a formula about normal variables has no closed form here"


def _linear_forms(root: Any) -> dict[int, Linear]:
    forms: dict[int, Linear] = {}

    def combined(*parts: tuple[Number, Any]) -> Linear:
        constant: Number = 0
        multiples: dict[Any, Number] = {}
        for factor, part in parts:
            own, others = forms[part.serial] if type(part) is Unknown else (part, {})
            constant += factor * own
            for draw, multiple in others.items():
                multiples[draw] = multiples.get(draw, 0) + factor * multiple
        return constant, {draw: multiple for draw, multiple in multiples.items() if multiple}

    nodes = nodes_under(root)
    require_distinct(node.data for node in nodes if node.op == "draw")
    for node in nodes:
        operands: list[Any] = [*node.args, None, None]
        x, y, *_ = operands
        if node.op == "draw" and type(node.data.law) is Normal:
            forms[node.serial] = node.data.law.mean, {node.data: 1}
        elif any(type(arg) is Unknown and arg.serial not in forms for arg in node.args):
            continue
        elif node.op in ("add", "sub"):
            forms[node.serial] = combined((1, x), (1 if node.op == "add" else -1, y))
        elif node.op == "neg":
            forms[node.serial] = combined((-1, x))
        elif node.op == "mul" and (type(x) is not Unknown or type(y) is not Unknown):
            forms[node.serial] = combined((y, x) if type(x) is Unknown else (x, y))
        elif node.op == "div" and type(y) is not Unknown and y:
            forms[node.serial] = combined((reals.divide(1, y), x))
    return forms


def _variance(multiples: dict[Any, Number]) -> Number:
    return sum(multiple * multiple * draw.law.variance for draw, multiple in multiples.items())


def law(root: Any) -> Normal | None:
    form = _linear_forms(root).get(root.serial) if type(root) is Unknown else None
    return Normal(form[0], _variance(form[1])) if form and form[1] else None


class _Split(Exception):
    def __init__(self, at: Number) -> None:
        self.at = at


def mean(root: Unknown) -> Number:
    forms = _linear_forms(root)
    if root.serial in forms:
        return forms[root.serial][0]
    others = (node for node in nodes_under(root) if node.serial not in forms)
    used = [
        a.serial for node in others for a in node.args if type(a) is Unknown and a.serial in forms
    ]
    # All must be multiples of one sum, w.
    base = next((forms[serial][1] for serial in used if forms[serial][1]), None)
    if base is None:
        raise Undecided(_BEYOND)
    first, lines = next(iter(base)), dict[int, Terms]()
    for serial in used:
        constant, multiples = forms[serial]
        slope = reals.divide(multiples.get(first, 0), base[first])
        if any(multiples.get(d, 0) != slope * base.get(d, 0) for d in (*base, *multiples)):
            raise Undecided(_BEYOND)
        lines[serial] = [(_PLAIN, [constant, slope])]
    total: Number = 0
    waiting: list[tuple[Number | None, Number | None]] = [(None, None)]
    while waiting:
        low, high = waiting.pop()
        try:
            terms = _Piece(low, high, lines).of(root)
        except _Split as split:
            waiting += [(low, split.at), (split.at, high)]
        else:
            total += sum(_integral(rate, poly, low, high, _variance(base)) for rate, poly in terms)
    return total


class _Piece:
    """The nodes as functions of w on an open interval, where None is no end."""

    def __init__(self, low: Number | None, high: Number | None, known: dict[int, Terms]) -> None:
        self._low, self._high, self._known = low, high, dict[int, Any](known)

    def of(self, value: Any) -> Any:
        if type(value) is not Unknown:
            return value if type(value) is bool else [(_PLAIN, [value])]
        if value.serial not in self._known:
            self._known[value.serial] = self._computed(value.op, *value.args)
        return self._known[value.serial]

    def _computed(self, op: str, x: Any = None, y: Any = None, z: Any = None) -> Any:
        match op:
            case "add":
                return self.of(x) + self.of(y)
            case "sub":
                return self.of(x) + _times(self.of(y), [(_PLAIN, [-1])])
            case "neg":
                return self._computed("sub", 0, x)
            case "mul":
                return _times(self.of(x), self.of(y))
            case "div" if type(y) is not Unknown and y:
                return self._computed("mul", x, reals.divide(1, y))
            case "pow" | "power" if type(y) is int and 0 <= y <= _HIGHEST_POWER:
                return _times(self.of(x), self._computed(op, x, y - 1)) if y else [(_PLAIN, [1])]
            case "exp" if len(exponent := _polynomial(self.of(x))) <= 3:
                constant, slope, bend, *_ = (*exponent, 0, 0, 0)
                return [((slope, bend), [reals.exp(constant)])]
            case "le" | "lt" | "eq":
                terms = [each for each in self._computed("sub", y, x) if any(each[1])]
                # One exponential is a positive factor.
                sign = self._sign(
                    _polynomial(terms if terms[1:] else [(_PLAIN, p) for _, p in terms])
                )
                return {"le": sign >= 0, "lt": sign > 0, "eq": sign == 0}[op]
            case "max" | "min":
                return self.of(y if self._computed("le", x, y) == (op == "max") else x)
            case "not":
                return not self.of(x)
            case "and":
                return self.of(x) and self.of(y)
            case "ite":
                return self.of(y if self.of(x) else z)
            case "provided" if self.of(x):
                return self.of(y)
        raise Undecided(_BEYOND)

    def _sign(self, polynomial: list[Number]) -> int:
        """Except at single points, which have no mass."""
        low, high = self._low, self._high
        if len(polynomial) > 3:
            raise Undecided(_BEYOND)
        c, b, a, *_ = (*polynomial, 0, 0, 0)
        roots = [reals.divide(-c, b)] if b and not a else []
        if a and (spread := b * b - 4 * a * c) > 0:
            roots = [reals.divide(sign * reals.sqrt(spread) - b, 2 * a) for sign in (1, -1)]
        for root in roots:
            if (low is None or low < root) and (high is None or root < high):
                raise _Split(root)
        if not polynomial:
            return 0
        changes = sum(high is not None and root >= high for root in roots)
        return (1 if polynomial[-1] > 0 else -1) * (-1) ** changes  # type: ignore[no-any-return]


def _times(left: Terms, right: Terms) -> Terms:
    found: Terms = []
    for rate, mine in left:
        for other, theirs in right:
            product: list[Number] = [0] * (len(mine) + len(theirs) - 1)
            for i, a in enumerate(mine):
                for j, b in enumerate(theirs):
                    product[i + j] += a * b
            both = rate[0] + other[0], rate[1] + other[1]
            same = next((at for at, term in enumerate(found) if term[0] == both), None)
            before = [] if same is None else found.pop(same)[1]
            found.append((both, [a + b for a, b in zip_longest(before, product, fillvalue=0)]))
    return found


def _polynomial(terms: Terms) -> list[Number]:
    if any(any(rates) for rates, _ in terms):
        raise Undecided(_BEYOND)
    found = [sum(column) for column in zip_longest(*(each for _, each in terms), fillvalue=0)]
    while found and not found[-1]:
        found.pop()
    return found


def _integral(
    rates: Rates,
    polynomial: list[Number],
    low: Number | None,
    high: Number | None,
    variance: Number,
) -> Number:
    """The exponential moves and widens the density, and the powers follow by parts."""
    rate, narrowing = rates[0], 1 - 2 * rates[1] * variance
    if narrowing <= 0:
        raise Undecided("the mean of a formula about normal variables may be infinite")
    variance = reals.divide(variance, narrowing)
    centre, width = rate * variance, reals.sqrt(2 * variance)

    def above(end: Number | None, otherwise: int) -> Number:
        return otherwise if end is None else _erfc(reals.divide(end - centre, width)) * _HALF

    def at(end: Number | None, power: int) -> Number:
        if end is None:
            return 0
        height = reals.exp(reals.divide(-(end - centre) * (end - centre), 2 * variance))
        return reals.divide(reals.power(end, power) * height, width * reals.sqrt(reals.PI))

    moments: list[Number] = [0, above(low, 1) - above(high, 0)]
    for k in range(1, len(polynomial)):
        ends = at(low, k - 1) - at(high, k - 1)
        moments.append(centre * moments[-1] + variance * ((k - 1) * moments[-2] + ends))
    total = sum(c * moment for c, moment in zip(polynomial, moments[1:], strict=True))
    return reals.divide(reals.exp(rate * centre * _HALF) * total, reals.sqrt(narrowing))
