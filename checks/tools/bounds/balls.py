"""Certified comparison of two positive quantities that are too large or small for fractions."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from flint import arb, ctx, fmpz

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.exact.reals import rational_ball
from pacproof.checks.tools.bounds.kinds import Margin

# Doublings of the precision before a comparison is given up.
_DOUBLINGS = 8


class TooClose(Undecided):
    """Two sides agree to thousands of bits, and fractions cannot hold them."""


def ball(value: int | Fraction | Decimal) -> arb:
    if not isinstance(value, Decimal):
        return rational_ball(value)
    _, digits, exponent = value.as_tuple()
    return arb(int("".join(map(str, digits)))) * arb(10) ** int(exponent)


def log_binomial(n: int, k: int) -> arb:
    """log C(n, k), for 0 ≤ k ≤ n."""
    k = min(k, n - k)
    if k <= 64:
        return arb(math.comb(n, k)).log()
    return arb(fmpz(n + 1)).lgamma() - arb(k + 1).lgamma() - arb(n - k + 1).lgamma()


def at_most(ratio: Callable[[], arb], exactly: Callable[[], bool], samples: int) -> Margin:
    """Decide whether `ratio()` is at most 1. No ball settles a tie, so `exactly` is asked too."""
    # A power with exponent N loses log N bits, and telling N from N − 1 takes as many again.
    precision = 64 + 2 * samples.bit_length()
    before = ctx.prec
    try:
        for doublings in range(_DOUBLINGS + 1):
            ctx.prec = precision << doublings
            value = ratio()
            if value <= 1 or value > 1:
                return Margin(bool(value <= 1), float(value.log()))
            if doublings == 2:
                with suppress(Undecided):
                    return Margin(exactly(), 0.0)
    finally:
        ctx.prec = before
    if value.rel_accuracy_bits() < precision:
        raise Undecided(f"the bound cannot be evaluated with {precision << _DOUBLINGS:,} bits")
    raise TooClose(
        f"the two sides of the bound agree to {precision << _DOUBLINGS:,} bits and are too large "
        "to compare exactly; change ε or β slightly"
    )
