"""Linearity and order as equations between means, in the forms that the prover reads."""

import pacproof as pp
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    A,
    E,
    M,
    Pr,
    X,
    Xs,
    Y,
    c,
    each,
    everywhere,
    first,
    i,
    integrable,
    last,
    omega,
    on,
    summed,
    surely,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import mean_as, take_means

_ONE, _BOTH = (MEAN, integrable(x)), (MEAN, integrable(x), integrable(y))
_term = Xs(i, omega)


@pp.rule.linear
@pp.lemma(whenever((M, X, Y), *_BOTH, E(x + y) == E(x) + E(y)))
def expectation_of_sum(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, x + y)


@pp.rule.linear
@pp.lemma(whenever((M, c, X), *_ONE, E(c * x) == c * E(x)))
def expectation_scaled(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, c * x)


@pp.rule.linear
@pp.lemma(whenever((M, c), MEAN, E(c) == c))
def expectation_of_constant(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, c)


@pp.rule.congruent
@pp.lemma(whenever((M, X, Y), everywhere(x == y), E(x) == E(y)))
def expectation_congruent(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(X, Y))


@pp.lemma(whenever((M, X, Y), *_BOTH, surely(x <= y), E(x) <= E(y)))
def expectation_monotone(p: pp.Proof) -> None:
    p.intro()
    take_means(p, x <= y)


@pp.lemma(
    whenever(
        (M, Xs, first, last), MEAN, each(integrable(_term)), E(summed(_term)) == summed(E(_term))
    )
)
def expectation_of_total(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, summed(_term))


@pp.rule.rewrite
@pp.lemma(whenever((M, A), MEAN, E(on(A(omega), 1)) == Pr(A(omega))))
def expectation_of_indicator(p: pp.Proof) -> None:
    p.intro()
    mean_as(p, on(A(omega), 1))


@pp.rule.shape
@pp.lemma(whenever((M, X), *_ONE, surely(x >= 0), E(x) >= 0))
def expectation_is_nonnegative(p: pp.Proof) -> None:
    p.intro()
    take_means(p, x >= 0)
