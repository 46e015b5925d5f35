"""Means of bounded functions."""

import pacproof as pp
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    mean,
    mean_linear,
    mean_monotone,
    mean_of_constant,
    z,
)
from pacproof.theorems.library.sums import sum_of, total, total_step

n, i = pp.nat("n"), pp.variable("i", pp.INT)
a, b, c = pp.variables("a b c", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(Z, pp.REAL))
h = pp.variable("h", pp.function_sort(pp.INT, Z, pp.REAL))


def mean_of(distribution: pp.Term, outcome: pp.Term, value: pp.Operand) -> pp.Term:
    return mean(distribution, pp.function_of(outcome, value))


@pp.rule.shape
@pp.lemma(pp.for_all((f, a, b), pp.implies(pp.for_all(z, pp.between(a, f(z), b)), bounded(f))))
def bounded_between(p: pp.Proof) -> None:
    p.intro()
    p.unfold(bounded)
    p.witness(pp.maximum(-a, b))


@pp.rule.shape
@pp.lemma(pp.for_all(c, bounded(pp.function_of(z, c))))
def bounded_constant(p: pp.Proof) -> None:
    p.intro()
    p.use(bounded_between(pp.function_of(z, c), c, c))


@pp.rule.shape
@pp.lemma(
    pp.for_all((f, g), pp.implies(bounded(f), bounded(g), bounded(pp.function_of(z, f(z) + g(z)))))
)
def bounded_sum(p: pp.Proof) -> None:
    for name, hypothesis in zip("ab", p.intro(), strict=True):
        p.obtain(name, hypothesis.unfolded(bounded))
    p.use(bounded_between(pp.function_of(z, f(z) + g(z)), -a - b, a + b))


@pp.rule.shape
@pp.lemma(
    pp.for_all((f, g), pp.implies(bounded(f), bounded(g), bounded(pp.function_of(z, f(z) * g(z)))))
)
def bounded_product(p: pp.Proof) -> None:
    limits = [
        p.obtain(name, each.unfolded(bounded))[1]
        for name, each in zip("ab", p.intro(), strict=True)
    ]
    p.unfold(bounded)
    p.witness(a * b)
    p.intro()
    p.algebra(p.goal, *(limit(z) for limit in limits))


@pp.lemma(pp.for_all((c, f), pp.implies(bounded(f), bounded(pp.function_of(z, c * f(z))))))
def bounded_scaled(p: pp.Proof) -> None:
    p.intro()
    p.use(bounded_product(pp.function_of(z, c), f), bounded_constant(c))


@pp.rule.congruent
@pp.lemma(pp.for_all((P, f, g), pp.implies(pp.for_all(z, f(z) == g(z)), mean(P, f) == mean(P, g))))
def mean_congruent(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(f, g))


@pp.rule.linear
@pp.lemma(
    pp.for_all(
        (P, f, g),
        pp.implies(bounded(f), bounded(g), mean_of(P, z, f(z) + g(z)) == mean(P, f) + mean(P, g)),
    )
)
def mean_of_sum(p: pp.Proof) -> None:
    p.intro()
    same = mean_congruent(P, pp.function_of(z, f(z) + g(z)), pp.function_of(z, 1 * f(z) + g(z)))
    p.qed(p.use(same), mean_linear(P, f, g, 1))


@pp.rule.linear
@pp.lemma(pp.for_all((P, c, f), pp.implies(bounded(f), mean_of(P, z, c * f(z)) == c * mean(P, f))))
def mean_scaled(p: pp.Proof) -> None:
    p.intro()
    p.use(mean_congruent(P, pp.function_of(z, c * f(z)), pp.function_of(z, c * f(z) + 0)))
    p.qed(mean_linear(P, f, pp.function_of(z, 0), c), bounded_constant(0), mean_of_constant(P, 0))


@pp.lemma(
    pp.for_all(
        (P, a, f, b), pp.implies(bounded(f), mean_of(P, z, a * f(z) + b) == a * mean(P, f) + b)
    )
)
def mean_affine(p: pp.Proof) -> None:
    p.intro()
    p.qed(mean_linear(P, f, pp.function_of(z, b), a), bounded_constant(b), mean_of_constant(P, b))


@pp.lemma(
    pp.for_all(
        (P, f, a, b),
        pp.implies(pp.for_all(z, pp.between(a, f(z), b)), pp.between(a, mean(P, f), b)),
    )
)
def mean_between(p: pp.Proof) -> None:
    p.intro()
    p.use(bounded_between(f, a, b))
    p.use(mean_monotone(P, pp.function_of(z, a), f), bounded_constant(a))
    p.use(mean_monotone(P, f, pp.function_of(z, b)), bounded_constant(b))
    p.qed(mean_of_constant(P, a), mean_of_constant(P, b))


def _summed(count: pp.Operand) -> pp.Term:
    return pp.function_of(z, sum_of(count, i, h(i, z)))


@pp.lemma(
    pp.for_all(
        (n, P, h),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), bounded(h(i)))),
            bounded(_summed(n)) & (mean(P, _summed(n)) == sum_of(n, i, mean(P, h(i)))),
        ),
    )
)
def mean_of_total(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(bounded_between(_summed(0), 0, 0), mean_between(P, _summed(0), 0, 0), total)
    step.intro()
    grown = step.have(pp.for_all(z, _summed(n + 1)(z) == _summed(n)(z) + h(n, z)), total_step)
    step.use(pp.extensionality(_summed(n + 1), pp.function_of(z, _summed(n)(z) + h(n, z))), grown)
    step.qed(bounded_sum(_summed(n), h(n)), mean_of_sum(P, _summed(n), h(n)), total_step)


pp.rule.linear(mean_of_constant)
pp.rule.monotone(mean_monotone)
