"""Estimates a long sum from a few of its terms: all those at its two ends, and fewer between."""

from typing import Any

import numpy as np

_AT_AN_END = 32
_BETWEEN = 32
NODES = 2 * (_AT_AN_END + _BETWEEN) + 1


def nodes_among(counts: Any) -> Any:
    """For each length of a sum, a row of positions in it."""
    last = counts[:, None] - 1
    growth = (last / 2 / _AT_AN_END) ** (np.arange(_BETWEEN + 1) / _BETWEEN)
    start = np.broadcast_to(np.arange(_AT_AN_END), (len(counts), _AT_AN_END))
    half = np.hstack([start, np.rint(_AT_AN_END * growth)])
    return np.hstack([half, last - half[:, -2::-1]])


def estimated(nodes: Any, terms: Any) -> tuple[Any, Any]:
    """The sums, and how far off each may be. One that its terms do not pin down is NaN."""

    def trapezoids(kept: Any) -> Any:
        x, y = nodes[:, kept], terms[:, kept]
        return ((y[:, 1:] + y[:, :-1]) * np.diff(x)).sum(axis=1) / 2 + (y[:, 0] + y[:, -1]) / 2

    places = np.arange(NODES)
    is_at_an_end = np.minimum(places, NODES - 1 - places) < _AT_AN_END
    fine, coarse = trapezoids(places), trapezoids(is_at_an_end | (places % 2 == 0))
    # Halving the steps takes away three quarters of the error.
    correction = (fine - coarse) / 3
    rises, gaps = np.abs(np.diff(terms)), np.diff(nodes)
    is_gentle = (rises <= np.abs(terms[:, 1:])) & (rises <= np.abs(terms[:, :-1]))
    is_negligible = rises * (gaps - 1) <= 1e-12 * np.abs(fine)[:, None]
    is_smooth = (is_gentle | is_negligible).all(axis=1) & (np.abs(correction) <= np.abs(fine) / 100)
    return np.where(is_smooth, fine + correction, np.nan), np.abs(correction) / 50
