"""The inequalities of Markov, Chebyshev and Jensen, under any mean."""

import pacproof as pp
from pacproof.theorems.library.calculus.supporting_lines import supporting_line
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.expectation.variance import Var, variance_as_mean
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    M,
    Pr,
    X,
    a,
    b,
    d,
    everywhere,
    integrable,
    on,
    surely,
    t,
    v,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import (
    algebra,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.functions.properties import convex_on

phi, S = (
    pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL)),
    pp.variable("S", pp.set_sort(pp.REAL)),
)


@pp.lemma(whenever((M, X, t), MEAN, integrable(x), surely(x >= 0), t > 0, Pr(x >= t) <= E(x) / t))
def markov(p: pp.Proof) -> None:
    p.intro()
    algebra(p, p.goal, take_means(p, on(x >= t, t) <= x), t > 0)


@pp.lemma(
    whenever(
        (M, X, v, t), MEAN, squarable(x), Var(x) <= v, t > 0, Pr(abs(x - E(x)) >= t) <= v / t**2
    )
)
def chebyshev(p: pp.Proof) -> None:
    p.intro()
    below = on(abs(x - E(x)) >= t, t**2) <= (x - E(x)) ** 2
    algebra(p, everywhere(below), t > 0)
    algebra(p, p.goal, take_means(p, below), use(p, variance_as_mean(M, X)), Var(x) <= v, t > 0)


CONVEX = convex_on(phi, S), surely(S(x)), integrable(x), integrable(phi(x))


@pp.lemma(
    whenever(
        (M, X, phi, S, a, b),
        MEAN,
        *CONVEX,
        S(a),
        S(b),
        pp.between(a, E(x), b, "()"),
        phi(E(x)) <= E(phi(x)),
    )
)
def jensen_inside(p: pp.Proof) -> None:
    p.intro()
    _, line = p.obtain("d", use(p, supporting_line(phi, S, a, E(x), b)))
    algebra(
        p, p.goal, take_means(p, phi(E(x)) + d * (x - E(x)) <= phi(x), at_each_outcome(line(x)))
    )
