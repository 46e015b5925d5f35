"""Leibniz's series 4·(1 − 1/3 + 1/5 − …) converges, and its sum has the digits that `pi` states."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.calculus.sequences import (
    converges_at_a_rate,
    converges_to,
    zigzag_encloses,
    zigzag_stays_between,
    zigzags,
)
from pacproof.theorems.library.constants import PI_ABOVE, PI_BELOW, pi
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.sums import total, total_step

n, i = pp.nats("n i")
r, s, x, y, z = pp.variables("r s x y z", pp.REAL)
c = pp.variable("c", pp.function_sort(pp.INT, pp.REAL))

_terms = pp.function_of(i, power(-1, i) / (2 * i + 1))
_sums = pp.function_of(n, 4 * total(n, _terms))
_is_sum = pp.for_all(n, abs(r - _sums(n)) <= Fraction(4) / (2 * n + 1))


def _is_sign(value: pp.Term) -> pp.Term:
    return (value == 1) | (value == -1)


@pp.lemma(pp.for_all(n, _is_sign(power(-1, n))))
def signs_alternate(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(first_powers(-1))
    step.intro()
    step.qed(power_step(n, -1))


_corrected = pp.function_of(n, _sums(n) + 4 * power(-1, n) * c(n))


def _step(at: pp.Term, correction: pp.Term = c) -> pp.Term:
    return 1 / (2 * at + 1) - correction(at) - correction(at + 1)


@pp.lemma(pp.for_all((n, c), _corrected(n + 1) == _corrected(n) + 4 * power(-1, n) * _step(n)))
def corrected_step(p: pp.Proof) -> None:
    p.intro()
    term = p.algebra(_terms(n) == power(-1, n) * (1 / (2 * n + 1)), n >= 0)
    p.algebra(p.goal, p.use(total_step(n, _terms)), p.use(power_step(n, -1)), term)


def _steps_shrink(correction: pp.Term) -> pp.Term:
    return pp.for_all(n, pp.between(0, _step(n + 1, correction), _step(n, correction)))


@pp.lemma(pp.for_all(c, pp.implies(_steps_shrink(c), zigzags(_corrected, 0))))
def corrected_sums_zigzag(p: pp.Proof) -> None:
    shrink, _ = p.intro()
    u, v, w = pp.variables("u v w", pp.REAL)
    given = _is_sign(s), r == -s, pp.between(0, y, x), v == u + 4 * s * x, w == v + 4 * r * y
    inside = pp.between(pp.minimum(u, v), w, pp.maximum(u, v))
    with p.show(pp.for_all((s, r, x, y, u, v, w), pp.implies(*given, inside))) as turns:
        turns.algebra(inside, *turns.intro())
    values = [_corrected(at) for at in (n, n + 1, n + 1 + 1)]
    turned = turns(power(-1, n), power(-1, n + 1), _step(n), _step(n + 1), *values)
    steps = [p.use(corrected_step(at, c)) for at in (n, n + 1)]
    flips = p.algebra(power(-1, n + 1) == -power(-1, n), p.use(power_step(n, -1)))
    signs = p.use(signs_alternate(n)), flips
    p.qed(p.use(turned, steps, signs, p.use(shrink(n))), only=True)


@pp.lemma(pp.exists(r, _is_sum))
def leibniz_sum_exists(p: pp.Proof) -> None:
    none = pp.function_of(i, Fraction(0))
    with p.show(_steps_shrink(none)) as shrink:
        shrink.intro()
        shrink.algebra(shrink.goal, n >= 0)
    turns = p.use(corrected_sums_zigzag(none), shrink)
    sums = pp.function_of(n, _sums(n) + 4 * power(-1, n) * none(n))
    limit, inside = p.obtain("limit", zigzag_encloses(sums), turns)
    p.witness(limit)
    p.intro()
    size = 1 / (2 * n + 1)
    same = p.algebra((size > 0) & (Fraction(4) / (2 * n + 1) == 4 * size), n >= 0)
    facts = inside(n), corrected_step(n, none), signs_alternate(n)
    p.algebra(p.goal, *map(p.use, facts), same)


# What is left of 1 − 1/3 + … after n terms is about ±1/(4n + 4·1²/(4n + 4·2²/(4n + …))). Cut off
# after 4·5², that is _top/_bottom, and a step then moves the corrected sum by 720²/_spread only.
def _top(at: pp.Term) -> pp.Term:
    return at * (16 * at**4 + 216 * at**2 + 389)


def _bottom(at: pp.Term) -> pp.Term:
    return 64 * at**6 + 880 * at**4 + 1756 * at**2 + 225


def _spread(at: pp.Term) -> pp.Term:
    return pp.lift((2 * at + 1) * _bottom(at) * _bottom(at + 1), pp.REAL)


_tail = pp.function_of(n, _top(n) / _bottom(n))
_RESIDUE = 720**2
# So many corrected terms give the digits; by the far term the plain sum has them too.
_TERMS, _FAR = 24, 10**18


@pp.lemma(pp.for_all(n, (_spread(n) > 0) & (_step(n, _tail) == _RESIDUE / _spread(n))))
def small_steps(p: pp.Proof) -> None:
    p.intro()
    given = x > 0, y > 0, z > 0, y * z - x * (r * z + s * y) == _RESIDUE
    whole = (x * y * z > 0) & (1 / x - r / y - s / z == _RESIDUE / (x * y * z))
    with p.show(pp.for_all((x, y, z, r, s), pp.implies(*given, whole))) as common:
        common.algebra(whole, *common.intro())
    instance = common(2 * n + 1, _bottom(n), _bottom(n + 1), _top(n), _top(n + 1))
    p.use(instance, [p.algebra(each, n >= 0) for each in instance.statement.args[0].args])


@pp.lemma(_steps_shrink(_tail))
def small_steps_shrink(p: pp.Proof) -> None:
    p.intro()
    given = x > 0, x <= y, r == _RESIDUE / x, s == _RESIDUE / y
    with p.show(pp.for_all((x, y, r, s), pp.implies(*given, pp.between(0, s, r)))) as reversing:
        reversing.algebra(pp.between(0, s, r), *reversing.intro())
    positive, here = p.use(small_steps(n)).parts()
    _, later = p.use(small_steps(n + 1)).parts()
    grows = p.algebra(_spread(n) <= _spread(n + 1), n >= 0)
    instance = reversing(_spread(n), _spread(n + 1), _step(n, _tail), _step(n + 1, _tail))
    p.use(instance, positive, grows, here, later)


@pp.lemma(pp.for_all(r, pp.implies(_is_sum, pp.between(PI_BELOW, r, PI_ABOVE))))
def leibniz_digits(p: pp.Proof) -> None:
    (close,) = p.intro()
    sums = pp.function_of(n, _sums(n) + 4 * power(-1, n) * _tail(n))
    turns = p.use(corrected_sums_zigzag(_tail), small_steps_shrink)
    enclosed = p.use(zigzag_stays_between(_TERMS, _FAR, sums), turns)
    first = [(total_step(at, _terms), power_step(at, -1)) for at in range(_TERMS + 1)]
    start = pp.opening(total(0, _terms)), first_powers(-1)
    p.qed(enclosed, first, start, close(_FAR), signs_alternate(_FAR), only=True)


@pp.lemma(converges_to(_sums, pi()))
def pi_by_leibniz(p: pp.Proof) -> None:
    """π is the sum of Leibniz's series: holding it between its digits does not move it."""
    limit, is_sum = p.obtain("limit", leibniz_sum_exists)
    chosen = pp.some(r, _is_sum)
    close = p.use(pp.choice(pp.set_of(r, _is_sum))(limit), is_sum)
    same = p.algebra(pi() == chosen, pp.opening(pi()), p.use(leibniz_digits(chosen), close))
    with p.show(pp.for_all(n, abs(_sums(n) - pi()) <= Fraction(4) / (n + 1))) as rate:
        rate.intro()
        rate.algebra(rate.goal, rate.use(close(n)), same, n >= 0)
    p.use(converges_at_a_rate(_sums, pi(), 4), rate)
