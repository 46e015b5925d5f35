"""The Gamma function, as Gauss's limit. The search evaluates it; the prover has no rules for it."""

import math
from typing import Any

import pacproof as pp
from pacproof.checks.evaluation.approximate import Large
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.families.limits import approaches
from pacproof.theorems.library.products import product_between

k, n = pp.variables("k n", pp.INT)
a, x = pp.variables("a x", pp.REAL)

_on_balls = pp.reals.certified("gamma")
# Beyond this a factorial is too long to be worth writing out.
_LARGEST_EXACT = 1000


def _exactly(x: pp.reals.Number) -> pp.reals.Number:
    """Down to (0, 1] by Γ(x + 1) = x Γ(x), so that the two sides of an identity can tie."""
    steps = pp.reals.ceil(x) - 1
    if steps < 0 and x == steps + 1:
        raise pp.Undefined(f"the Gamma function is undefined at {x}")
    if abs(steps) > _LARGEST_EXACT:
        return _on_balls(x)
    rest = x - steps
    value = 1 if rest == 1 else pp.reals.sqrt(pp.reals.PI) if 2 * rest == 1 else _on_balls(rest)
    if steps < 0:
        return pp.reals.divide(value, math.prod(x + at for at in range(-steps)))
    return value * math.prod(rest + at for at in range(steps))


def _log_size(x: float) -> float:
    try:
        return math.lgamma(x)
    except (ValueError, OverflowError):
        return math.nan


def _sign_and_log(np: Any, x: Any) -> tuple[Any, Any]:
    sign = np.where((x < 0) & (np.floor(x * 1.0) % 2 == 1), -1.0, 1.0)
    return sign, np.vectorize(_log_size, otypes=[float])(x)


def _in_floats(np: Any, x: Any) -> Any:
    sign, size = _sign_and_log(np, x)
    return sign * np.exp(size)


_has_no_pole = (x > 0) | (x != pp.floor(x))


@pp.lemma(pp.for_all((x, k), pp.implies(_has_no_pole, k >= 0, x + k != 0)))
def off_the_poles(p: pp.Proof) -> None:
    p.intro()


def _no_divisor_vanishes(p: pp.Proof) -> None:
    p.intro()
    *outer, factors = p.split()
    for each in outer:
        each.qed(off_the_poles(x, 0))
    factors.intro()
    factors.qed(off_the_poles(x, pp.maximum(1 + k, 1)))


gauss_term = pp.define(
    "gauss_term",
    (x, n),
    exp(x * log(pp.maximum(n, 1)))
    / x
    * product_between(1, n, pp.function_of(k, k / (x + pp.maximum(k, 1)))),
    domain=_has_no_pole,
    words="n^x·n!/(x·(x + 1)·…·(x + n))",
    well_defined=_no_divisor_vanishes,
)

gamma = pp.define(
    "gamma",
    (x,),
    pp.some(a, approaches(1, pp.function_of(n, gauss_term(x, n)), a)),
    domain=_has_no_pole,
    words="the Gamma function: the limit of n^x·n!/(x·(x + 1)·…·(x + n))",
    notation="Γ($0)",
    latex=r"\Gamma($0)",
    spelled="Gamma($0)",
    run=_exactly,
    floats=Large(_in_floats, _sign_and_log),
    well_defined=pp.Proof.qed,
)
