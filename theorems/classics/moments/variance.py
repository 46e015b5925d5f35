"""The variance of a bounded function."""

import pacproof as pp
from pacproof.theorems.classics.moments.linearity import mean_of_combination
from pacproof.theorems.foundations.probability import P, bounded, f, mean, z
from pacproof.theorems.library.means import bounded_product, mean_of
from pacproof.theorems.library.probability import markov


def _is_defined(p: pp.Proof) -> None:
    p.auto(deviation_moments)


variance = pp.define(
    "variance",
    (P, f),
    mean_of(P, z, (f(z) - mean(P, f)) ** 2),
    domain=bounded(f),
    words="the mean squared distance of f from its mean",
    well_defined=_is_defined,
)


_deviation = pp.function_of(z, f(z) - mean(P, f))
_square = pp.function_of(z, _deviation(z) ** 2)


@pp.lemma(pp.for_all(f, pp.implies(bounded(f), bounded(pp.function_of(z, f(z) ** 2)))))
def bounded_square(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(p.goal.args[0], pp.function_of(z, f(z) * f(z))))
    p.use(bounded_product(f, f))


@pp.lemma(
    pp.for_all(
        (P, f),
        pp.implies(bounded(f), bounded(_deviation) & bounded(_square) & (mean(P, _deviation) == 0)),
    )
)
def deviation_moments(p: pp.Proof) -> None:
    p.intro()
    p.use(mean_of_combination(P, _deviation, 1, f, 0, f, -mean(P, f)))
    p.use(bounded_square(_deviation))


@pp.lemma(pp.for_all((P, f), pp.implies(bounded(f), variance(P, f) >= 0)))
def variance_nonnegative(p: pp.Proof) -> None:
    p.intro()
    p.unfold(variance)
    with p.show(pp.for_all(z, _square(z) >= 0)) as positive:
        positive.intro()
        positive.algebra(positive.goal)
    p.use(markov(P, pp.set_of(z, pp.FALSE), _square, 0), positive, deviation_moments(P, f))


@pp.lemma(
    pp.for_all(
        (P, f), pp.implies(bounded(f), variance(P, f) == mean_of(P, z, f(z) ** 2) - mean(P, f) ** 2)
    )
)
def variance_by_moments(p: pp.Proof) -> None:
    p.intro()
    p.unfold(variance)
    centre, plain = mean(P, f), pp.function_of(z, f(z) ** 2)
    with p.show(
        pp.for_all(z, _square(z) == 1 * plain(z) + -2 * centre * f(z) + centre**2)
    ) as expanded:
        expanded.intro()
        expanded.algebra(expanded.goal)
    p.algebra(
        p.goal,
        p.use(
            mean_of_combination(P, _square, 1, plain, -2 * centre, f, centre**2),
            expanded,
            bounded_square(f),
        ),
    )
