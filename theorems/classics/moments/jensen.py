"""For a bounded f with its mean inside the domain of a convex φ, φ(mean f) ≤ mean φ(f)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.moments.linearity import bounded_affine
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.foundations.completeness import completeness
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    f,
    mean,
    mean_monotone,
    mean_of_constant,
    z,
)
from pacproof.theorems.library.calculus.convexity import convex_on
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.means import bounded_between, mean_affine

S, phi = (
    pp.variable("S", pp.set_sort(pp.REAL)),
    pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL)),
)
a, b, d, m, x, y = pp.variables("a b d m x y", pp.REAL)


def _slope(end: pp.Term) -> pp.Term:
    return (phi(end) - phi(m)) / (end - m)


@pp.lemma(
    pp.for_all(
        (phi, S, x, m, y),
        pp.implies(convex_on(phi, S), S(x), S(y), x < m, m < y, _slope(x) <= _slope(y)),
    )
)
def slopes_rise(p: pp.Proof) -> None:
    convex, *_ = p.intro()
    w = (m - x) / (y - x)
    p.algebra(pp.between(0, w, 1) & ((1 - w) * x + w * y == m), x < m, m < y)
    p.use(convex.unfolded(convex_on)(x, y, w))
    p.algebra(p.goal, phi(m) <= (1 - w) * phi(x) + w * phi(y), x < m, m < y)


@pp.lemma(
    pp.for_all(
        (phi, S, a, m, b),
        pp.implies(
            convex_on(phi, S),
            S(a),
            S(b),
            a < m,
            m < b,
            pp.exists(d, pp.for_all(x, pp.implies(S(x), phi(m) + d * (x - m) <= phi(x)))),
        ),
    )
)
def supporting_line(p: pp.Proof) -> None:
    """Some slope lies between those of the chords to the left of m and those to the right."""
    p.intro()
    left, right = (
        pp.set_of(d, pp.exists(x, S(x) & side & (d == _slope(x)))) for side in (x < m, m < x)
    )
    cut = completeness(left, right)
    with p.show(cut.statement.args[0]) as is_cut:
        lower, upper, ordered = is_cut.split()
        lower.witness(_slope(a), a)
        upper.witness(_slope(b), b)
        for name, chord in zip("xy", ordered.intro(a="u", b="v"), strict=True):
            ordered.obtain(name, chord)
        ordered.use(slopes_rise(phi, S, x, m, y))
    _, separates = p.obtain("d", cut, is_cut)
    p.witness(d)
    p.intro()
    sides = pp.implies(x < m, _slope(x) <= d) & pp.implies(m < x, d <= _slope(x))
    between = p.have(sides, [side(_slope(x)) for side in separates.parts()])
    p.algebra(p.goal, between, pp.implies(x == m, phi(x) == phi(m)))


_mean, _composed = mean(P, f), pp.function_of(z, phi(f(z)))

claim = pp.Claim(
    "classics.jensen",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=pp.for_all(
        (P, f, phi, S, a, b),
        pp.implies(
            convex_on(phi, S),
            pp.for_all(z, S(f(z))),
            bounded(f),
            bounded(_composed),
            S(a),
            S(b),
            pp.between(a, _mean, b, "()"),
            phi(_mean) <= mean(P, _composed),
        ),
    ),
    remarks="a and b say that the mean is not an end of S, where a convex function may jump.",
).over(
    carriers={Z: range(2), pp.REAL: (0, Fraction(1, 2), 1)},
    f=[{0: -1, 1: 2}],
    phi=[abs],
    S=[{-2, -1, 2, 3}],
    a=[-2],
    b=[3],
)


@claim.proof
def above_a_supporting_line(p: pp.Proof) -> None:
    _, inside, *_ = p.intro()
    _, supports = p.obtain("d", supporting_line(phi, S, a, _mean, b))
    offset = phi(_mean) - d * _mean
    line = pp.function_of(z, d * f(z) + offset)
    with p.show(pp.for_all(z, line(z) <= phi(f(z)))) as below:
        below.intro()
        below.algebra(below.goal, supports(f(z)), inside(z))
    averaged = p.use(mean_affine(P, d, f, offset))
    p.algebra(
        p.goal,
        averaged,
        p.use(mean_monotone(P, line, _composed), below, bounded_affine(d, f, offset)),
    )


@claim.example({Z: pp.BOOL})
def constants(p: pp.Proof) -> None:
    toss = pp.variable("toss", pp.BOOL)
    zero = pp.function_of(toss, pp.lift(0, pp.REAL))
    p.witness(COIN, zero, pp.function_of(x, pp.lift(0, pp.REAL)), pp.set_of(x, pp.TRUE), -1, 1)
    p.qed(convex_on, bounded_between(zero, 0, 0), mean_of_constant(COIN, 0))
