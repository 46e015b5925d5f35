"""Means of bounded functions."""

from pacproof import (
    INT,
    REAL,
    Operand,
    Proof,
    Term,
    below,
    between,
    extensionality,
    for_all,
    function_of,
    function_sort,
    implies,
    lemma,
    maximum,
    nat,
    variable,
    variables,
)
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

n, i = nat("n"), variable("i", INT)
a, b, c = variables("a b c", REAL)
f, g = variables("f g", function_sort(Z, REAL))
h = variable("h", function_sort(INT, Z, REAL))


def mean_of(distribution: Term, outcome: Term, value: Operand) -> Term:
    return mean(distribution, function_of(outcome, value))


@lemma(for_all((f, a, b), implies(for_all(z, between(a, f(z), b)), bounded(f))))
def bounded_between(p: Proof) -> None:
    p.intro()
    p.unfold(bounded)
    p.witness(maximum(-a, b))


@lemma(for_all(c, bounded(function_of(z, c))))
def bounded_constant(p: Proof) -> None:
    p.intro()
    p.use(bounded_between(function_of(z, c), c, c))


@lemma(for_all((f, g), implies(bounded(f), bounded(g), bounded(function_of(z, f(z) + g(z))))))
def bounded_sum(p: Proof) -> None:
    for name, hypothesis in zip("ab", p.intro(), strict=True):
        p.obtain(name, hypothesis.unfolded(bounded))
    p.use(bounded_between(function_of(z, f(z) + g(z)), -a - b, a + b))


@lemma(for_all((f, g), implies(bounded(f), bounded(g), bounded(function_of(z, f(z) * g(z))))))
def bounded_product(p: Proof) -> None:
    limits = [
        p.obtain(name, each.unfolded(bounded))[1]
        for name, each in zip("ab", p.intro(), strict=True)
    ]
    p.unfold(bounded)
    p.witness(a * b)
    p.intro()
    p.algebra(p.goal, *(limit(z) for limit in limits))


@lemma(for_all((c, f), implies(bounded(f), bounded(function_of(z, c * f(z))))))
def bounded_scaled(p: Proof) -> None:
    p.intro()
    p.use(bounded_product(function_of(z, c), f), bounded_constant(c))


@lemma(for_all((P, f, g), implies(for_all(z, f(z) == g(z)), mean(P, f) == mean(P, g))))
def mean_congruent(p: Proof) -> None:
    p.intro()
    p.qed(extensionality(f, g))


@lemma(
    for_all(
        (P, f, g),
        implies(bounded(f), bounded(g), mean_of(P, z, f(z) + g(z)) == mean(P, f) + mean(P, g)),
    )
)
def mean_of_sum(p: Proof) -> None:
    p.intro()
    same = mean_congruent(P, function_of(z, f(z) + g(z)), function_of(z, 1 * f(z) + g(z)))
    p.qed(p.use(same), mean_linear(P, f, g, 1))


@lemma(for_all((P, c, f), implies(bounded(f), mean_of(P, z, c * f(z)) == c * mean(P, f))))
def mean_scaled(p: Proof) -> None:
    p.intro()
    p.use(mean_congruent(P, function_of(z, c * f(z)), function_of(z, c * f(z) + 0)))
    p.qed(mean_linear(P, f, function_of(z, 0), c), bounded_constant(0), mean_of_constant(P, 0))


@lemma(
    for_all((P, a, f, b), implies(bounded(f), mean_of(P, z, a * f(z) + b) == a * mean(P, f) + b))
)
def mean_affine(p: Proof) -> None:
    p.intro()
    p.qed(mean_linear(P, f, function_of(z, b), a), bounded_constant(b), mean_of_constant(P, b))


@lemma(for_all((P, f, a, b), implies(for_all(z, between(a, f(z), b)), between(a, mean(P, f), b))))
def mean_between(p: Proof) -> None:
    p.intro()
    p.use(bounded_between(f, a, b))
    p.use(mean_monotone(P, function_of(z, a), f), bounded_constant(a))
    p.use(mean_monotone(P, f, function_of(z, b)), bounded_constant(b))
    p.qed(mean_of_constant(P, a), mean_of_constant(P, b))


def _summed(count: Operand) -> Term:
    return function_of(z, sum_of(count, i, h(i, z)))


@lemma(
    for_all(
        (n, P, h),
        implies(
            for_all(i, implies(below(i, n), bounded(h(i)))),
            bounded(_summed(n)) & (mean(P, _summed(n)) == sum_of(n, i, mean(P, h(i)))),
        ),
    )
)
def mean_of_total(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    zero = base.have(for_all(z, _summed(0)(z) == 0), total)
    base.qed(zero, bounded_between(_summed(0), 0, 0), mean_between(P, _summed(0), 0, 0), total)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.use(shorter(P, h))
    with step.show(for_all(z, _summed(n + 1)(z) == _summed(n)(z) + h(n, z))) as grown:
        grown.intro()
        grown.qed(total_step(n, function_of(i, h(i, z))))
    step.use(extensionality(_summed(n + 1), function_of(z, _summed(n)(z) + h(n, z))), grown)
    step.qed(
        bounded_sum(_summed(n), h(n)),
        mean_of_sum(P, _summed(n), h(n)),
        total_step(n, function_of(i, mean(P, h(i)))),
    )
