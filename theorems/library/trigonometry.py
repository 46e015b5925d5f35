"""The sine and the cosine, as the sums of their Taylor series."""

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.theorems.library.families.limits import approaches
from pacproof.theorems.library.series import sum_between

n = pp.nat("n")
k, last = pp.variables("k last", pp.INT)
a, x = pp.variables("a x", pp.REAL)

taylor_term = pp.define_recursive(
    "taylor_term",
    (n, x),
    pp.REAL,
    on=n,
    base=1,
    step=lambda term: term(n - 1, x) * x / n,
    words="x^n/n!",
    well_defined=pp.Proof.qed,
)

wave = pp.define(
    "wave",
    (k,),
    pp.lift(pp.if_else(k % 4 == 1, 1, pp.if_else(k % 4 == 3, -1, 0)), pp.REAL),
    words="0, 1, 0, −1, and so on round",
)


def wave_sums(shift: pp.Operand, point: pp.Term) -> pp.Term:
    """The Taylor polynomials of the sine's derivative of this order."""
    return pp.function_of(
        last, sum_between(0, last, pp.function_of(k, wave(k + shift) * taylor_term(k, point)))
    )


def wave_limit(shift: pp.Operand, point: pp.Term) -> pp.Term:
    return pp.some(a, approaches(0, wave_sums(shift, point), a))


sin = pp.define(
    "sin",
    (x,),
    wave_limit(0, x),
    words="the sine: x − x³/3! + x⁵/5! − …",
    notation="sin($0)",
    latex=r"\sin($0)",
    spelled="sin $0",
    run=reals.sin,
    floats=lambda np, x: np.sin(x),
)

cos = pp.define(
    "cos",
    (x,),
    wave_limit(1, x),
    words="the cosine: 1 − x²/2! + x⁴/4! − …",
    notation="cos($0)",
    latex=r"\cos($0)",
    spelled="cos $0",
    run=reals.cos,
    floats=lambda np, x: np.cos(x),
)

for symbol in (sin, cos):
    pp.rule.found_in(symbol, f"{__package__}.calculus.waves")
