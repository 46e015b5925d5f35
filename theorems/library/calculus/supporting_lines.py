"""A convex function has a supporting line at each inner point."""

import pacproof as pp
from pacproof.theorems.foundations.completeness import completeness
from pacproof.theorems.library.functions.properties import convex_on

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
