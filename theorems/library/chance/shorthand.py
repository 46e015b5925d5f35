"""The letters and phrases in which the lemmas are stated. The law is always (Sigma, M)."""

from collections.abc import Sequence

import pacproof as pp
from pacproof.theorems.library.chance.definitions.independence import As, Us, Xs, Ys
from pacproof.theorems.library.chance.definitions.means import (
    E,
    cap,
    has_mean,
    integrable,
    mean_at_most,
    on,
)
from pacproof.theorems.library.chance.definitions.space import (
    LAW,
    VARIABLE,
    A,
    B,
    F,
    G,
    H,
    M,
    Omega,
    Pr,
    Sigma,
    X,
    Y,
    each,
    event,
    first,
    i,
    is_subalgebra,
    j,
    last,
    omega,
    rv,
    surely,
)
from pacproof.theorems.library.laws.definitions import is_mean, is_measurable, is_sigma_algebra
from pacproof.theorems.library.series import sum_between

__all__ = [
    "ALGEBRA",
    "LAW",
    "MEAN",
    "SUBALGEBRA",
    "A",
    "As",
    "B",
    "E",
    "F",
    "G",
    "H",
    "M",
    "Omega",
    "Pr",
    "Sigma",
    "Us",
    "V",
    "W",
    "X",
    "Xs",
    "Y",
    "Ys",
    "a",
    "at_most",
    "b",
    "c",
    "cap",
    "d",
    "each",
    "eta",
    "event",
    "everywhere",
    "first",
    "i",
    "integrable",
    "j",
    "k",
    "last",
    "mean_is",
    "measurable",
    "n",
    "omega",
    "on",
    "onwards",
    "plus",
    "rate",
    "rv",
    "summed",
    "surely",
    "t",
    "v",
    "w",
    "whenever",
    "x",
    "y",
]  # fmt: skip

V, W = pp.variables("V W", VARIABLE)
# The values of X, Y and W at ω.
x, y, w = X(omega), Y(omega), W(omega)
a, b, c, d, t, v, eta, rate = pp.variables("a b c d t v eta lambda", pp.REAL)
k, n = pp.variable("k", pp.INT), pp.nat("n")

MEAN, ALGEBRA, SUBALGEBRA = is_mean(M), is_sigma_algebra(G), is_subalgebra(Sigma, G)


def whenever(variables: Sequence[pp.Term], *formulas: pp.Term) -> pp.Term:
    """For all values of the variables, the last formula follows from the others."""
    return pp.for_all(variables, pp.implies(*formulas))


def everywhere(condition: pp.Operand) -> pp.Term:
    return pp.for_all(omega, condition)


def onwards(formula: pp.Term, low: pp.Operand = first, index: pp.Term = i) -> pp.Term:
    """The formula holds at every index from the first on."""
    return pp.for_all(index, pp.implies(index >= low, formula))


def plus(value: pp.Operand) -> pp.Term:
    """The positive part."""
    return pp.maximum(value, 0)


def mean_is(value: pp.Operand, mean: pp.Operand) -> pp.Term:
    return has_mean(M, rv(value), mean)


def at_most(value: pp.Operand, bound: pp.Operand) -> pp.Term:
    return mean_at_most(M, rv(value), bound)


def measurable(value: pp.Operand, algebra: pp.Term = G) -> pp.Term:
    return is_measurable(algebra, rv(value))


def summed(term: pp.Operand, high: pp.Operand = last, low: pp.Operand = first) -> pp.Term:
    """The sum over i."""
    return sum_between(low, high, pp.function_of(i, pp.lift(term, pp.REAL)))
