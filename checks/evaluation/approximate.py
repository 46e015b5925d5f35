"""Readings in floats, for the `floats=` of a symbol. They only choose where the search looks.

Each takes NumPy first, so that declaring a symbol does not load it, and then the symbol's
arguments, of which any number may be an array. One with a keyword-only parameter `evaluator` also
gets the search's evaluator, and with `sorts` what the symbol's sort variables stand for.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

from pacproof.checks.core.exact import combinatorics

Function = Callable[..., Any]

_LISTED = 4096
_LONGEST_FOLD = 300
_HEAD = 16
_NODES = 64
_STIRLING = math.log(2 * math.pi) / 2


@dataclass(frozen=True)
class Large:
    """A value that may overflow where a product of several does not.

    `logarithm` gives its sign and the logarithm of its size.
    """

    value: Function
    logarithm: Function

    def __call__(self, np: Any, *values: Any) -> Any:
        return self.value(np, *values)


@dataclass(frozen=True)
class BuiltIn:
    """A notion that the search builds into its drafts, since it would never hold by chance.

    `kind` names the construction, and `subject` is the position of the argument that it shapes.
    Without a `reading`, it is taken to hold in a hypothesis, and read by its body elsewhere.
    """

    kind: str
    subject: int = 0
    reading: Function | None = None
    # Whether it is about all reals, so that a conclusion is searched through its definition.
    is_opened: bool = False


@dataclass(frozen=True)
class Known:
    """A σ-algebra of a drafted space: that of some of its coordinates, or of all."""

    scope: frozenset[int] | None = None

    def __call__(self, event: Any) -> bool:
        return True


def known_from(*variables: Any) -> Known:
    """What some random variables or σ-algebras tell, or a little more."""
    scopes = [getattr(each, "scope", None) for each in variables]
    return Known(
        None if None in scopes else frozenset(at for scope in scopes for at in scope or ())
    )


def are_apart(*algebras: Known) -> bool:
    whole = known_from(*algebras).scope
    return whole is not None and len(whole) == sum(len(each.scope or ()) for each in algebras)


def always(np: Any, *values: Any) -> bool:
    """For what holds of everything that the search drafts, such as having a mean."""
    return True


def alike(run: Function) -> Function:
    """For an exact reading that only adds and multiplies, and so takes arrays as it is."""
    return lambda np, *values: run(*values)


@cache
def _log_factorials(np: Any) -> Any:
    return np.array([math.lgamma(k + 1) for k in range(_LISTED)])


def _listed(np: Any, n: Any) -> Any:
    return _log_factorials(np).take(np.asarray(n).astype(np.intp), mode="clip")


def log_factorial(np: Any, n: Any) -> Any:
    if np.all(n < _LISTED):
        return _listed(np, n)
    stirling = (n + 0.5) * np.log(n) - n + _STIRLING + 1 / (12 * n)
    return np.where(n < _LISTED, _listed(np, n), stirling)


def _log_binomial(np: Any, n: Any, k: Any) -> Any:
    k = np.minimum(k * 1.0, n - k)
    rest = n - k
    # Stirling's formula for n!/rest!, written so that nothing cancels.
    falling = k * (np.log(n * 1.0) - 1) - (rest + 0.5) * np.log1p(-k / n) - k / (12 * n * rest)
    size = np.where(n < _LISTED, _listed(np, n) - _listed(np, rest), falling)
    return np.where(k >= 0, size - log_factorial(np, k), -np.inf)


def _counting(exact: Function, logarithm: Function) -> Large:
    def count(np: Any, *numbers: Any) -> Any:
        # Small shared integers stay integers, since they may count or index something.
        if all(type(each) is int and 0 <= each < 60 for each in numbers):
            return exact(*numbers)
        size = np.exp(logarithm(np, *[np.asarray(each, float) for each in numbers]))
        return np.asarray(np.where(size < 1e9, np.rint(size), size))[()]

    return Large(count, lambda np, *numbers: (1, logarithm(np, *[n * 1.0 for n in numbers])))


def _log_power(np: Any, base: Any, exponent: Any) -> tuple[Any, Any]:
    size = np.where(exponent == 0, 0.0, exponent * np.log(np.abs(base * 1.0)))
    return (1 if np.all(base >= 0) else np.power(np.sign(base * 1.0), exponent)), size


def _folded(name: str) -> Function:
    def fold(np: Any, first: Any, last: Any, term: Function) -> Any:
        empty, combine = (
            {"multiply": 1.0, "maximum": -np.inf, "minimum": np.inf}[name],
            getattr(np, name),
        )
        if not np.ndim(first) and not np.ndim(last):
            return reduce(combine, (term(at) * 1.0 for at in range(first, last + 1)), empty)
        count = np.nan_to_num(last - first + 1)
        longest = int(min(np.quantile(count, 0.95 if count.ndim == 1 else 1), _LONGEST_FOLD))
        parts = (np.where(step < count, term(first + step), empty) for step in range(longest))
        return reduce(combine, parts, np.where(count <= longest, empty, np.nan))

    return fold


def kth_smallest(np: Any, first: int, last: int, term: Function, rank: Any) -> Any:
    *values, rank = np.broadcast_arrays(*[term(at) * 1.0 for at in range(first, last + 1)], rank)
    places = np.clip(np.nan_to_num(rank).astype(int) - 1, 0, len(values) - 1)
    found = np.take_along_axis(np.sort(values, axis=0), places[None], axis=0)[0]
    return np.where(places == rank - 1, found, np.nan)[()]


def _far_out(np: Any, function: Function, indices: Any, evaluator: Any) -> Any:
    """Its values there, along the first axis."""
    with evaluator.side_by_side(len(indices)) as laid:
        indices = laid(indices)
        return function(indices) + 0 * indices


def limit(np: Any, first: int, term: Function, *, evaluator: Any) -> Any:
    return _far_out(np, term, np.array([1e8]), evaluator)[0]


def converges(np: Any, first: int, term: Function, *, evaluator: Any) -> Any:
    near, far, farther = _far_out(np, term, np.array([1e4, 1e6, 1e8]), evaluator)
    is_settling = np.abs(farther - far) <= 0.9 * np.abs(far - near) + 1e-6 * np.abs(far)
    return np.where(is_settling & np.isfinite(farther), 1.0, -1.0)


def tends_to(np: Any, first: int, term: Function, value: Any, *, evaluator: Any) -> Any:
    return np.tanh(1e-3 - np.abs(limit(np, first, term, evaluator=evaluator) - value))


def series(np: Any, first: int, term: Function, *, evaluator: Any) -> Any:
    """The first terms one by one, and the others as an integral over the logarithm of the index."""
    start, step = max(first, 0) + _HEAD, 0.25
    middles = (start - 0.5) * np.exp(step * (np.arange(_NODES) + 0.5))
    values = _far_out(np, term, np.array([*range(first, start), *middles]), evaluator)
    return np.tensordot([*[1] * (start - first), *(middles * step)], np.nan_to_num(values), 1)


def summable(np: Any, first: int, term: Function, *, evaluator: Any) -> Any:
    near, far = np.abs(_far_out(np, term, np.array([1e5, 1e9]), evaluator))
    return np.where((far * 1e9 <= 0.4 * near * 1e5) & np.isfinite(far), 1.0, -1.0)


product, largest, smallest = map(_folded, ("multiply", "maximum", "minimum"))
power = Large(lambda np, base, exponent: np.power(base * 1.0, exponent * 1.0), _log_power)
factorial = _counting(combinatorics.factorial, log_factorial)
binomial = _counting(combinatorics.binomial, _log_binomial)
