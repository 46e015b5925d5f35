"""Finite sums."""

from pacproof import (
    INT,
    REAL,
    Operand,
    Proof,
    Term,
    below,
    define_recursive,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    nats,
    opening,
    variable,
    variables,
)
from pacproof.theorems.library.induction import by_recursion

n, m = nats("n m")
i, j = variables("i j", INT)
c = variable("c", REAL)
f, g = variables("f g", function_sort(INT, REAL))
h = variable("h", function_sort(INT, INT, REAL))

total = define_recursive(
    "total",
    (n, f),
    REAL,
    on=n,
    base=0,
    step=lambda total: total(n - 1, f) + f(n - 1),
    words="f(0) + … + f(n − 1)",
    notation="Σ[$v1 < $0] $(b1)",
    latex=r"\sum_{$v1 < $0} $(b1)",
    run=lambda n, f: sum(map(f, range(n))),
)


def sum_of(count: Operand, position: Term, summand: Operand) -> Term:
    """The sum over the positions 0, …, count − 1."""
    return total(count, function_of(position, summand))


@lemma(for_all((n, f), total(n + 1, f) == total(n, f) + f(n)))
def total_step(p: Proof) -> None:
    p.intro()
    p.qed(total)


@lemma(
    for_all(
        (n, f, g),
        implies(for_all(i, implies(below(i, n), f(i) <= g(i))), total(n, f) <= total(n, g)),
    )
)
def total_monotone(p: Proof) -> None:
    by_recursion(p, total)


@lemma(
    for_all(
        (n, f, g),
        implies(for_all(i, implies(below(i, n), f(i) == g(i))), total(n, f) == total(n, g)),
    )
)
def total_congruent(p: Proof) -> None:
    p.intro()
    p.qed(total_monotone(n, f, g), total_monotone(n, g, f))


@lemma(for_all((n, c), sum_of(n, i, c) == n * c))
def total_of_constant(p: Proof) -> None:
    by_recursion(p, total)


@lemma(for_all((n, f, g), sum_of(n, i, f(i) + g(i)) == total(n, f) + total(n, g)))
def total_of_sum(p: Proof) -> None:
    by_recursion(p, total)


@lemma(for_all((n, c, f), sum_of(n, i, c * f(i)) == c * total(n, f)))
def total_scaled(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(total)
    step.fix()
    shorter = step.assume()
    step.intro()
    steps = [step.use(total_step(n, each)) for each in (f, function_of(i, c * f(i)))]
    step.algebra(step.goal, shorter(c, f), *steps)


@lemma(
    for_all((n, f, c), implies(for_all(i, implies(below(i, n), f(i) <= c)), total(n, f) <= n * c))
)
def total_at_most(p: Proof) -> None:
    p.intro()
    p.qed(total_monotone(n, f, function_of(i, c)), total_of_constant(n, c))


@lemma(
    for_all((n, f, c), implies(for_all(i, implies(below(i, n), f(i) >= c)), total(n, f) >= n * c))
)
def total_at_least(p: Proof) -> None:
    p.intro()
    p.qed(total_monotone(n, function_of(i, c), f), total_of_constant(n, c))


@lemma(
    for_all(
        (n, f, j),
        implies(for_all(i, implies(below(i, n), f(i) >= 0)), below(j, n), f(j) <= total(n, f)),
    )
)
def term_at_most_total(p: Proof) -> None:
    _, step = p.induction()
    step.fix()
    shorter = step.assume()
    step.intro()
    step.qed(shorter(f, j), total_step(n, f), total_at_least(n, f, 0))


@lemma(for_all((n, m, f), total(m + n, f) == total(m, f) + sum_of(n, i, f(m + i))))
def total_split(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(total)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.qed(shorter(m, f), total_step(m + n, f), total_step(n, function_of(i, f(m + i))))


@lemma(for_all((n, m, h), sum_of(n, i, total(m, h(i))) == sum_of(m, j, sum_of(n, i, h(i, j)))))
def total_swap(p: Proof) -> None:
    def columns(rows: Operand) -> Term:
        return function_of(j, sum_of(rows, i, h(i, j)))

    base, step = p.induction()
    base.intro()
    empty = base.have(for_all(j, columns(0)(j) == 0), total)
    base.qed(
        empty,
        total_at_most(m, columns(0), 0),
        total_at_least(m, columns(0), 0),
        opening(base.goal.args[0]),
    )
    step.fix()
    shorter = step.assume()
    step.intro()
    with step.show(for_all(j, columns(n + 1)(j) == columns(n)(j) + h(n, j))) as grown:
        grown.intro()
        grown.qed(total_step(n, function_of(i, h(i, j))))
    step.use(total_congruent(m, columns(n + 1), function_of(j, columns(n)(j) + h(n, j))), grown)
    step.qed(
        shorter(m, h),
        total_of_sum(m, columns(n), h(n)),
        total_step(n, function_of(i, total(m, h(i)))),
    )


@lemma(
    for_all(
        (n, f, j),
        implies(
            for_all(i, implies(i != j, f(i) == 0)),
            total(n, f) == if_else(below(j, n), f(j), 0),
        ),
    )
)
def total_of_one_term(p: Proof) -> None:
    by_recursion(p, total)
