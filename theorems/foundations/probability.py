"""Discrete distributions, described by the means that they give to bounded functions."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any

import pacproof as pp
from pacproof.checks.claims.units import Axiom
from pacproof.checks.evaluation import bags
from pacproof.checks.evaluation.approximate import BuiltIn
from pacproof.checks.evaluation.values import Table
from pacproof.checks.prover.definitions import primitive
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.library.tuples import occurs

Z = pp.sort_variable("Z")
P = pp.variable("P", pp.distribution_sort(Z))
E = pp.variable("E", pp.set_sort(Z))
f, g = pp.variables("f g", pp.function_sort(Z, pp.REAL))
z, s, i = pp.variable("z", Z), pp.variable("s", pp.tuple_sort(Z)), pp.variable("i", pp.INT)
c, epsilon = pp.variables("c epsilon", pp.REAL)


def _bounded(f: Callable[[Any], Any], *, context: pp.Context) -> pp.Truth:
    if context.is_finite(Z) or (isinstance(f, Table) and f.has_default):
        return True
    context.remark("functions on an infinite set taken to be bounded")
    return pp.SEEMS_TRUE


bounded = pp.define(
    "bounded",
    (f,),
    pp.exists(c, pp.for_all(z, pp.between(-c, f(z), c))),
    words="the values of f stay within some interval",
    run=_bounded,
)

mean = primitive(
    "mean",
    (P, f),
    pp.REAL,
    domain=bounded(f),
    words="the expectation of f under the distribution P",
    notation="E[$v1 ~ $0]($b1)",
    latex=r"\mathbb{E}_{$v1 \sim $0}[$b1]",
    run=bags.mean,
    floats=lambda np, P, f, *, evaluator: evaluator.mean(P, f),
)


def _an_indicator_is_bounded(p: pp.Proof) -> None:
    p.intro()
    p.unfold(bounded)
    p.witness(1)


prob = pp.define(
    "prob",
    (P, E),
    mean(P, pp.function_of(z, pp.if_else(E(z), 1, 0))),
    words="the probability of the event E under P",
    notation="$0[$1]",
    latex="{$0}[$1]",
    run=bags.probability,
    floats=BuiltIn("probability", 1, lambda np, P, E, *, evaluator: evaluator.probability(P, E)),
    well_defined=_an_indicator_is_bounded,
)

empirical = primitive(
    "empirical",
    (s,),
    pp.distribution_sort(Z),
    domain=pp.length(s) >= 1,
    words="the distribution of an entry of s at a uniformly chosen position",
    run=lambda s: pp.Distribution.uniform(range(len(s))).map(s.__getitem__),
)

MODEL = {Z: range(2), pp.REAL: (0, 1, Fraction(-3, 2))}

mean_of_constant = Axiom(
    "foundations.mean-of-constant",
    pp.for_all((P, c), mean(P, pp.function_of(z, c)) == c),
    "A constant is its own mean.",
).over(carriers=MODEL)

mean_linear = Axiom(
    "foundations.mean-linear",
    pp.for_all(
        (P, f, g, c),
        pp.implies(
            bounded(f),
            bounded(g),
            mean(P, pp.function_of(z, c * f(z) + g(z))) == c * mean(P, f) + mean(P, g),
        ),
    ),
    "The mean is linear.",
).over(carriers=MODEL, c=[1, Fraction(-3, 2)])

mean_monotone = Axiom(
    "foundations.mean-monotone",
    pp.for_all(
        (P, f, g),
        pp.implies(bounded(f), bounded(g), pp.for_all(z, f(z) <= g(z)), mean(P, f) <= mean(P, g)),
    ),
    "The mean is monotone.",
).over(carriers=MODEL)

discrete = Axiom(
    "foundations.discrete",
    pp.for_all(
        (P, epsilon),
        pp.implies(epsilon > 0, pp.exists(s, prob(P, pp.set_of(z, occurs(z, s))) > 1 - epsilon)),
    ),
    "Finitely many points carry almost all of a distribution.",
).over(carriers={Z: range(3)}, epsilon=[Fraction(1, 100), Fraction(1, 2)])

empirical_mean = Axiom(
    "foundations.empirical-mean",
    pp.for_all(
        (s, f),
        pp.implies(
            pp.length(s) >= 1,
            mean(empirical(s), f) == sum_of(pp.length(s), i, f(s[i])) / pp.length(s),
        ),
    ),
    "A nonempty tuple carries a distribution, under which a mean is an average.",
).over(carriers=MODEL)

_LEMMAS = ("bounded_terms", "boundedness", "means", "probability", "samples")
for symbol in (bounded, mean):
    pp.rule.found_in(symbol, *(f"pacproof.theorems.library.{name}" for name in _LEMMAS))
