"""Linear combinations of bounded functions, and their means."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, bounded, f, g, mean, mean_linear, z
from pacproof.theorems.library.means import (
    bounded_constant,
    bounded_scaled,
    bounded_sum,
    mean_affine,
)

a, b, c = pp.variables("a b c", pp.REAL)
h = pp.variable("h", f.sort)


def within(limit: pp.Operand, value: pp.Term) -> pp.Term:
    return pp.between(-pp.lift(limit), value, limit)


@pp.lemma(pp.for_all((a, f, b), pp.implies(bounded(f), bounded(pp.function_of(z, a * f(z) + b)))))
def bounded_affine(p: pp.Proof) -> None:
    p.intro()
    p.use(
        bounded_sum(pp.function_of(z, a * f(z)), pp.function_of(z, b)),
        bounded_scaled(a, f),
        bounded_constant(b),
    )


@pp.lemma(
    pp.for_all(
        (P, h, a, f, b, g, c),
        pp.implies(
            bounded(f),
            bounded(g),
            pp.for_all(z, h(z) == a * f(z) + b * g(z) + c),
            bounded(h) & (mean(P, h) == a * mean(P, f) + b * mean(P, g) + c),
        ),
    )
)
def mean_of_combination(p: pp.Proof) -> None:
    p.intro()
    rest = pp.function_of(z, b * g(z) + c)
    p.use(pp.extensionality(h, pp.function_of(z, a * f(z) + rest(z))))
    p.use(bounded_affine(b, g, c))
    p.use(bounded_sum(pp.function_of(z, a * f(z)), rest), bounded_scaled(a, f))
    p.qed(mean_linear(P, f, rest, a), mean_affine(P, b, g, c))
