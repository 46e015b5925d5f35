"""Filtrations as sequences of partitions."""

from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import Any

import pacproof as pp
from pacproof.checks.evaluation.spaces import Draws, History
from pacproof.theorems.library.chance.finite.algebras import (
    Settling,
    holds_every_value,
    horizon_of,
    is_subalgebra,
    joined,
    sigma_in,
)


def is_filtration(Sigma: Any, F: Any, first: int, last: int, *, context: pp.Context) -> bool:
    chain = [Sigma, *(F(i) for i in range(last, first - 1, -1))]
    return all(is_subalgebra(finer, coarser, context=context) for finer, coarser in pairwise(chain))


def history_in(T: Any, U: Any, first: int, *, context: pp.Context) -> Callable[[int], Any]:
    if type(U) is Draws and holds_every_value(T):
        return History(U, first)

    @cache
    def until(last: int) -> Any:
        return joined(lambda i: sigma_in(T, U(i), context=context), first, last, context=context)

    horizon = horizon_of(U)
    return (lambda last: until(last)) if horizon is None else Settling(until, max(horizon, first))
