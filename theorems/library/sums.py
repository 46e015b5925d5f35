"""Finite sums."""

import pacproof as pp
from pacproof.checks.core.exact import combinatorics
from pacproof.theorems.library.induction import by_recursion

n, m = pp.nats("n m")
i, j = pp.variables("i j", pp.INT)
c = pp.variable("c", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))
h = pp.variable("h", pp.function_sort(pp.INT, pp.INT, pp.REAL))

total = pp.define_recursive(
    "total",
    (n, f),
    pp.REAL,
    on=n,
    base=0,
    step=lambda total: total(n - 1, f) + f(n - 1),
    words="f(0) + … + f(n − 1)",
    notation="Σ[$v1 < $0] $(b1)",
    latex=r"\sum_{$v1 < $0} $(b1)",
    run=combinatorics.total,
)


def sum_of(count: pp.Operand, position: pp.Term, summand: pp.Operand) -> pp.Term:
    """The sum over the positions 0, …, count − 1."""
    return total(count, pp.function_of(position, summand))


@pp.lemma(pp.for_all((n, f), total(n + 1, f) == total(n, f) + f(n)))
def total_step(p: pp.Proof) -> None:
    p.qed(total)


@pp.rule.monotone
@pp.lemma(
    pp.for_all(
        (n, f, g),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), f(i) <= g(i))), total(n, f) <= total(n, g)
        ),
    )
)
def total_monotone(p: pp.Proof) -> None:
    by_recursion(p, total)


@pp.rule.congruent
@pp.lemma(
    pp.for_all(
        (n, f, g),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), f(i) == g(i))), total(n, f) == total(n, g)
        ),
    )
)
def total_congruent(p: pp.Proof) -> None:
    p.qed(total_monotone)


@pp.rule.linear
@pp.lemma(pp.for_all((n, c), sum_of(n, i, c) == n * c))
def total_of_constant(p: pp.Proof) -> None:
    by_recursion(p, total)


@pp.rule.linear
@pp.lemma(pp.for_all((n, f, g), sum_of(n, i, f(i) + g(i)) == total(n, f) + total(n, g)))
def total_of_sum(p: pp.Proof) -> None:
    by_recursion(p, total)


@pp.rule.linear
@pp.lemma(pp.for_all((n, c, f), sum_of(n, i, c * f(i)) == c * total(n, f)))
def total_scaled(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(total)
    (shorter,) = step.intro()
    steps = [step.use(total_step(n, each)) for each in (f, pp.function_of(i, c * f(i)))]
    step.algebra(step.goal, shorter(c, f), *steps)


@pp.lemma(
    pp.for_all(
        (n, f, c),
        pp.implies(pp.for_all(i, pp.implies(pp.below(i, n), f(i) <= c)), total(n, f) <= n * c),
    )
)
def total_at_most(p: pp.Proof) -> None:
    p.intro()
    p.qed(total_monotone(n, f, pp.function_of(i, c)), total_of_constant(n, c))


@pp.lemma(
    pp.for_all(
        (n, f, c),
        pp.implies(pp.for_all(i, pp.implies(pp.below(i, n), f(i) >= c)), total(n, f) >= n * c),
    )
)
def total_at_least(p: pp.Proof) -> None:
    p.intro()
    p.qed(total_monotone(n, pp.function_of(i, c), f), total_of_constant(n, c))


@pp.lemma(
    pp.for_all(
        (n, f, j),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), f(i) >= 0)),
            pp.below(j, n),
            f(j) <= total(n, f),
        ),
    )
)
def term_at_most_total(p: pp.Proof) -> None:
    _, step = p.induction()
    shorter, *_ = step.intro()
    step.qed(shorter(f, j), total_step(n, f), total_at_least(n, f, 0))


@pp.lemma(pp.for_all((n, m, f), total(m + n, f) == total(m, f) + sum_of(n, i, f(m + i))))
def total_split(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(total)
    step.qed(total_step)


@pp.lemma(
    pp.for_all((n, m, h), sum_of(n, i, total(m, h(i))) == sum_of(m, j, sum_of(n, i, h(i, j))))
)
def total_swap(p: pp.Proof) -> None:
    def columns(rows: pp.Operand) -> pp.Term:
        return pp.function_of(j, sum_of(rows, i, h(i, j)))

    base, step = p.induction()
    base.intro()
    empty = base.have(pp.for_all(j, columns(0)(j) == 0), total)
    base.qed(empty, total_at_most(m, columns(0), 0), total_at_least, pp.opening(base.goal.args[0]))
    step.intro()
    grown = step.have(pp.for_all(j, columns(n + 1)(j) == columns(n)(j) + h(n, j)), total_step)
    step.use(total_congruent(m, columns(n + 1), pp.function_of(j, columns(n)(j) + h(n, j))), grown)
    step.qed(total_of_sum(m, columns(n), h(n)), total_step(n, pp.function_of(i, total(m, h(i)))))


@pp.lemma(
    pp.for_all(
        (n, f, j),
        pp.implies(
            pp.for_all(i, pp.implies(i != j, f(i) == 0)),
            total(n, f) == pp.if_else(pp.below(j, n), f(j), 0),
        ),
    )
)
def total_of_one_term(p: pp.Proof) -> None:
    by_recursion(p, total)


pp.rule.found_in(total, __name__)
