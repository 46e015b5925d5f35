"""Discrete distributions, described by the means that they give to bounded functions."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

from pacproof import (
    INT,
    REAL,
    SEEMS_TRUE,
    Context,
    Distribution,
    Truth,
    between,
    define,
    distribution_sort,
    exists,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    length,
    set_of,
    set_sort,
    sort_variable,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.claims.units import Axiom
from pacproof.checks.tactics.definitions import primitive
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.library.tuples import occurs

Z = sort_variable("Z")
P = variable("P", distribution_sort(Z))
E = variable("E", set_sort(Z))
f, g = variables("f g", function_sort(Z, REAL))
z, s, i = variable("z", Z), variable("s", tuple_sort(Z)), variable("i", INT)
c, epsilon = variables("c epsilon", REAL)


def _bounded(f: Callable[[Any], Any], *, context: Context) -> Truth:
    if context.is_finite(Z):
        return True
    context.remark("functions on an infinite set taken to be bounded")
    return SEEMS_TRUE


bounded = define(
    "bounded",
    (f,),
    exists(c, for_all(z, between(-c, f(z), c))),
    words="the values of f stay within some interval",
    run=_bounded,
)

mean = primitive(
    "mean",
    (P, f),
    REAL,
    domain=bounded(f),
    words="the expectation of f under the discrete distribution P",
    notation="E[$v1 ~ $0]($b1)",
    latex=r"\mathbb{E}_{$v1 \sim $0}[$b1]",
    run=Distribution.mean,
)

prob = define(
    "prob",
    (P, E),
    mean(P, function_of(z, if_else(E(z), 1, 0))),
    words="the probability of the event E under P",
    notation="$0[$1]",
    latex="{$0}[$1]",
    run=Distribution.probability,
)

empirical = primitive(
    "empirical",
    (s,),
    distribution_sort(Z),
    domain=length(s) >= 1,
    words="the distribution of an entry of s at a uniformly chosen position",
    run=lambda s: Distribution.uniform(range(len(s))).map(s.__getitem__),
)

MODEL = {Z: range(2), REAL: (0, 1, Fraction(-3, 2))}

mean_of_constant = Axiom(
    "foundations.mean-of-constant",
    for_all((P, c), mean(P, function_of(z, c)) == c),
    "A constant is its own mean.",
).over(carriers=MODEL)

mean_linear = Axiom(
    "foundations.mean-linear",
    for_all(
        (P, f, g, c),
        implies(
            bounded(f),
            bounded(g),
            mean(P, function_of(z, c * f(z) + g(z))) == c * mean(P, f) + mean(P, g),
        ),
    ),
    "The mean is linear.",
).over(carriers=MODEL, c=[1, Fraction(-3, 2)])

mean_monotone = Axiom(
    "foundations.mean-monotone",
    for_all(
        (P, f, g),
        implies(bounded(f), bounded(g), for_all(z, f(z) <= g(z)), mean(P, f) <= mean(P, g)),
    ),
    "The mean is monotone.",
).over(carriers=MODEL)

discrete = Axiom(
    "foundations.discrete",
    for_all(
        (P, epsilon),
        implies(epsilon > 0, exists(s, prob(P, set_of(z, occurs(z, s))) > 1 - epsilon)),
    ),
    "Finitely many points carry almost all of a distribution.",
).over(carriers={Z: range(3)}, epsilon=[Fraction(1, 100), Fraction(1, 2)])

empirical_mean = Axiom(
    "foundations.empirical-mean",
    for_all(
        (s, f),
        implies(
            length(s) >= 1,
            mean(empirical(s), f) == sum_of(length(s), i, f(s[i])) / length(s),
        ),
    ),
    "A nonempty tuple carries a distribution, under which a mean is an average.",
).over(carriers=MODEL)
