"""Sums over the rounds 1, …, n, and a potential that pays for each round."""

import pacproof as pp
from pacproof.theorems.library.series import (
    empty_sum,
    last_term,
    sum_between,
    termwise_at_most,
)

n, t = pp.nat("n"), pp.variable("t", pp.INT)
j = pp.variable("j", pp.INT)
a, b, c = pp.variables("a b c", pp.REAL)
e, f, g, h, potential = pp.variables("e f g h potential", pp.function_sort(pp.INT, pp.REAL))


def summed(count: pp.Operand, value: pp.Operand, index: pp.Term = t) -> pp.Term:
    return sum_between(1, count, pp.function_of(index, pp.lift(value, pp.REAL)))


def throughout(count: pp.Operand, formula: pp.Term, index: pp.Term = t) -> pp.Term:
    return pp.for_all(index, pp.implies(pp.between(1, index, count), formula))


@pp.lemma(
    pp.for_all(
        (n, f),
        (summed(0, f(t)) == 0) & (summed(n + 1, f(t)) == summed(n, f(t)) + f(n + 1)),
    )
)
def one_more_round(p: pp.Proof) -> None:
    p.intro()
    p.qed(empty_sum(1, 0, f), last_term(1, n + 1, f))


@pp.lemma(
    pp.for_all(
        (n, e, a, f, b, g, c, h),
        pp.implies(
            throughout(n, e(t) == a * f(t) + b * g(t) + c * h(t)),
            summed(n, e(t)) == a * summed(n, f(t)) + b * summed(n, g(t)) + c * summed(n, h(t)),
        ),
    )
)
def sum_of_combination(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, *(base.use(empty_sum(1, 0, each)) for each in (e, f, g, h)))
    fewer, termwise = step.intro()
    with step.show(throughout(n, e(t) == a * f(t) + b * g(t) + c * h(t))) as earlier:
        earlier.intro()
        earlier.use(termwise(t))
    step.algebra(
        step.goal,
        step.use(fewer(e, a, f, b, g, c, h), earlier),
        step.use(termwise(n + 1)),
        *(step.use(one_more_round(n, each)) for each in (e, f, g, h)),
    )


@pp.lemma(
    pp.for_all(
        (n, a, f, potential, c),
        pp.implies(
            throughout(n, a * f(t) <= potential(t) - potential(t + 1) + c),
            a * summed(n, f(t)) <= potential(1) - potential(n + 1) + n * c,
        ),
    )
)
def paid_by_potential(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(base.goal, base.use(empty_sum(1, 0, f)))
    fewer, each = step.intro()
    with step.show(throughout(n, a * f(t) <= potential(t) - potential(t + 1) + c)) as earlier:
        earlier.intro()
        earlier.use(each(t))
    step.algebra(
        step.goal,
        step.use(fewer(a, f, potential, c), earlier),
        step.use(each(n + 1)),
        step.use(one_more_round(n, f)),
    )


@pp.lemma(pp.for_all((n, f, c), pp.implies(throughout(n, f(t) == c), summed(n, f(t)) == n * c)))
def sum_of_equal_terms(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(empty_sum(1, 0, f))
    fewer, each = step.intro()
    step.algebra(
        step.goal, step.use(fewer(f, c)), step.use(each(n + 1)), step.use(one_more_round(n, f))
    )


def compare_sums(
    p: pp.Proof, count: pp.Term, smaller: pp.Term, *parts: tuple[pp.Operand, pp.Term], by: pp.Proof
) -> pp.Fact:
    """Sums `by`, which bounds each term of `smaller` by a combination of two functions."""
    (a, f), (b, g) = parts
    larger = pp.function_of(t, a * f(t) + b * g(t) + 0 * g(t))
    return p.algebra(
        summed(count, smaller(t)) <= a * summed(count, f(t)) + b * summed(count, g(t)),
        p.use(termwise_at_most(1, count, smaller, larger), by),
        p.use(sum_of_combination(count, larger, a, f, b, g, 0, g)),
    )
