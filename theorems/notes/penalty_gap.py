"""The inequality between square roots that the penalized minimiser's bound rests on.

Costs and the confidence term L = log(1/δ) are counted in bits, so that log 2 becomes 1. With f the
rival and g the choice, x = c(f) + L and y = c(g) + L, it says

    √((y + 1)/2) + √((L + 1)/2) + √x ≤ √y + √(2(x + 1)).
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import (
    exp,
    exp_above_tangent,
    exp_of_log,
    exp_of_sum,
    log,
)
from pacproof.theorems.library.exponential import (
    log_monotone,
    log_of_one,
    log_of_quotient,
    log_sign,
)
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.notes.bounds import occam_bound

L, x, y, u, v, U, V, W = pp.variables("L x y u v U V W", pp.REAL)
rival, chosen = pp.variables("rival chosen", pp.REAL)
_bit = log(2)

_BITS_PER_NAT = Fraction(36, 25)
# The weight 2^(−rival) lies above its tangents at these costs.
_TANGENTS = range(1, 9)


def _are_roots(square: pp.Term, low: pp.Term, high: pp.Term) -> pp.Term:
    """`low` is √square and `high` is √((square + 1)/2)."""
    return pp.all_of(low >= 0, high >= 0, low * low == square, 2 * high * high == square + 1)


def _are_paired(low: pp.Term, high: pp.Term) -> pp.Term:
    return pp.all_of(low >= 0, high >= 0, 2 * high * high == low * low + 1)


def _not_both_cheap(rival: pp.Term, chosen: pp.Term) -> pp.Term:
    """What is used of 2^(−rival) + 2^(−chosen) ≤ 1."""
    return pp.all_of(*(2**k * chosen >= _BITS_PER_NAT + k - rival for k in _TANGENTS))


@pp.lemma((_bit > 0) & (_BITS_PER_NAT * _bit <= 1))
def size_of_a_bit(p: pp.Proof) -> None:
    p.auto(log_sign)


@pp.lemma(
    pp.for_all((x, y), pp.implies(exp(-x) + exp(-y) <= 1, _not_both_cheap(x / _bit, y / _bit)))
)
def kraft_in_bits(p: pp.Proof) -> None:
    (kraft,) = p.intro()
    tangents = []
    for k in _TANGENTS:
        doubled = p.have(exp(k * _bit - x) == exp(((k - 1) * _bit - x) + _bit), only=True)
        product = exp_of_sum((k - 1) * _bit - x, _bit)
        twice = exp(k * _bit - x) == 2 * exp((k - 1) * _bit - x)
        tangents += [
            p.algebra(twice, doubled, product, exp_of_log(2)),
            exp_above_tangent(k * _bit - x),
        ]
    in_nats = p.have(
        pp.all_of(*(2**k * y >= 1 + k * _bit - x for k in _TANGENTS)),
        tangents,
        exp_above_tangent(-y),
        kraft,
        only=True,
    )
    for part in p.split():
        part.algebra(part.goal, in_nats, size_of_a_bit)


@pp.lemma(
    pp.for_all(
        (u, U, v, V), pp.implies(_are_paired(u, U), _are_paired(v, V), v <= u, u - U >= v - V)
    )
)
def penalty_outgrows_deviation(p: pp.Proof) -> None:
    """√y − √((y + 1)/2) increases."""
    given = p.intro()
    p.algebra(p.goal, *given)


@pp.lemma(
    pp.for_all(
        (u, U, v, V),
        pp.implies(_are_paired(u, U), _are_paired(v, V), v <= u, v >= 1, 2 * U - u >= 2 * V - v),
    )
)
def bound_outgrows_penalty(p: pp.Proof) -> None:
    """√(2(x + 1)) − √x increases from x = 1."""
    given = p.intro()
    p.algebra(p.goal, *given)


_gap = V + W + u <= v + 2 * U
_roots = pp.all_of(
    _are_roots(rival + L, u, U), _are_roots(chosen + L, v, V), W >= 0, 2 * W * W == L + 1
)
_signs = pp.all_of(rival >= 0, chosen >= 0, L >= 0)


@pp.lemma(
    pp.for_all((rival, chosen, L, u, U, v, V, W), pp.implies(_signs, _roots, chosen + L >= 1, _gap))
)
def gap_for_a_costly_choice(p: pp.Proof) -> None:
    """This case holds whenever δ ≤ 1/2."""
    _, roots, _ = p.intro()
    at_u, at_v, *at_w = roots.parts()
    paired = [p.algebra(_are_paired(u, U), at_u), p.algebra(_are_paired(v, V), at_v)]
    with p.show(pp.implies(L >= 1, _gap)) as confident:
        confident.intro()
        low, root = sqrt(L), confident.use(sqrt_squared(L))
        base = confident.algebra(_are_paired(low, W) & (low >= 1), root, *at_w, L >= 1)
        order = [
            confident.algebra(low <= u, root, at_u, rival >= 0),
            confident.algebra(low <= v, root, at_v, chosen >= 0),
        ]
        steps = bound_outgrows_penalty(u, U, low, W), penalty_outgrows_deviation(v, V, low, W)
        confident.algebra(_gap, *(confident.use(step, *paired, base, *order) for step in steps))
    slack = [
        p.algebra(2 * U - u >= 1, paired[0]),
        p.algebra(V <= v, at_v, chosen + L >= 1),
        p.algebra(pp.implies(L <= 1, W <= 1), *at_w),
    ]
    p.algebra(_gap, confident, *slack)


# A line below √(2(x + 1)) − √x on [0, 8], and one above √((x + 1)/2).
_LOW_START, _LOW_SLOPE = Fraction(905, 1000), Fraction(635, 10000)
_HIGH_START, _HIGH_SLOPE = Fraction(70712, 100000), Fraction(3536, 10000)


@pp.lemma(
    pp.for_all(
        (rival, chosen, L, u, U, v, V, W),
        pp.implies(_signs, _roots, chosen + L <= 1, _not_both_cheap(rival, chosen), _gap),
    )
)
def gap_for_a_cheap_choice(p: pp.Proof) -> None:
    """The rival is then costly, which leaves just enough room."""
    _, roots, cheap, kraft = p.intro()
    at_u, at_v, *at_w = roots.parts()
    paired = [p.algebra(_are_paired(u, U), at_u), p.algebra(_are_paired(v, V), at_v)]
    small = p.algebra(pp.between(0, v, 1) & (chosen <= v * v), at_v, cheap, L >= 0)
    far = p.algebra(pp.implies(u * u >= 8, 2 * U - u >= 2 * V - v), *paired, v <= 1)
    near = p.algebra(
        pp.implies(u * u <= 8, 2 * U - u >= _LOW_START + _LOW_SLOPE * u * u), paired[0]
    )
    ceilings = [
        p.algebra(V <= _HIGH_START + _HIGH_SLOPE * (chosen + L), at_v),
        p.algebra(W <= _HIGH_START + _HIGH_SLOPE * L, *at_w),
        p.algebra(W <= V, at_v, *at_w, chosen >= 0),
    ]
    needed = 2 * _HIGH_START + _HIGH_SLOPE * (2 * v * v - chosen)
    room = p.algebra(needed <= _LOW_START + _LOW_SLOPE * rival + v, kraft, small, chosen >= 0)
    squares = p.algebra((u * u == rival + L) & (v * v == chosen + L), at_u, at_v)
    p.algebra(_gap, far, near, *ceilings, room, squares, L >= 0)


n, delta = pp.nat("n"), pp.variable("delta", pp.REAL)
_unit = sqrt(_bit / n)


def oracle_bound(cost: pp.Operand) -> pp.Term:
    return sqrt(2 * (cost + log(2 / delta)) / n)


def half_margin(cost: pp.Operand) -> pp.Term:
    """The deviation that has probability at most exp(−cost)·δ/2."""
    return sqrt((cost + log(2 / delta)) / 2 / n)


_in_units = sqrt(x / n) / _unit


@pp.lemma(
    pp.for_all(
        (n, x),
        pp.implies(
            n >= 1, x >= 0, (_unit > 0) & (_in_units >= 0) & (_in_units * _in_units == x / _bit)
        ),
    )
)
def root_in_units(p: pp.Proof) -> None:
    p.auto(log_sign, sqrt_squared)


@pp.lemma(
    pp.for_all(
        (n, delta, rival, chosen),
        pp.implies(
            n >= 1,
            pp.between(0, delta, 1, "(]"),
            rival >= 0,
            chosen >= 0,
            exp(-rival) + exp(-chosen) <= 1,
            half_margin(chosen) + half_margin(0) + occam_bound(rival, delta, n)
            <= occam_bound(chosen, delta, n) + oracle_bound(rival),
        ),
    )
)
def margins_fit(p: pp.Proof) -> None:
    p.intro()
    p.unfold(occam_bound)
    once, twice = log(1 / delta), log(2 / delta)
    logs = p.have(
        (once >= 0) & (twice == once + _bit),
        log_of_quotient(1, delta),
        log_of_quotient(2, delta),
        log_of_one,
        log_monotone(delta, 1),
    )
    squares = (
        rival + once,
        2 * (rival + twice),
        chosen + once,
        (chosen + twice) / 2,
        (0 + twice) / 2,
    )
    scaled = [p.use(root_in_units(n, square), size_of_a_bit) for square in squares]
    u, doubled, v, V, W = (sqrt(square / n) / _unit for square in squares)
    in_bits = [each / _bit for each in (rival, chosen, once)]
    signs = p.algebra(
        pp.all_of(*(each >= 0 for each in in_bits)), logs, size_of_a_bit, rival >= 0, chosen >= 0
    )
    x, y, L = in_bits
    expected = x + L, 2 * (x + L + 1), y + L, (y + L + 1) / 2, (L + 1) / 2
    converted = [
        p.algebra(square / _bit == each, logs, size_of_a_bit)
        for square, each in zip(squares, expected, strict=True)
    ]
    kraft = p.use(kraft_in_bits(rival, chosen))
    cases = [
        case(x, y, L, u, doubled / 2, v, V, W)
        for case in (gap_for_a_costly_choice, gap_for_a_cheap_choice)
    ]
    gap = p.algebra(V + W + u <= v + doubled, *cases, *scaled, *converted, signs, kraft)
    p.algebra(p.goal, gap, _unit > 0)
