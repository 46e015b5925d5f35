"""What holds of all large enough naturals."""

from pacproof import (
    INT,
    Operand,
    Proof,
    Term,
    below,
    exists,
    for_all,
    function_sort,
    implies,
    lemma,
    maximum,
    nats,
    set_sort,
    variable,
)

n, start, size = nats("n start size")
i, holds = variable("i", INT), variable("holds", function_sort(INT, set_sort(INT)))
f = variable("f", function_sort(INT, INT))


def eventually(condition: Operand) -> Term:
    """The condition, which is about n, holds for every n from some start on."""
    return exists(start, for_all(n, implies(n >= start, condition)))


@lemma(
    for_all(
        (size, holds),
        implies(
            for_all(i, implies(below(i, size), eventually(holds(i, n)))),
            eventually(for_all(i, implies(below(i, size), holds(i, n)))),
        ),
    )
)
def eventually_all(p: Proof) -> None:
    """Finitely many things that each hold eventually, eventually hold together."""
    base, step = p.induction()
    base.intro()
    base.witness(0)
    step.fix()
    fewer = step.assume()
    (each,) = step.intro()
    earlier, others = step.obtain("earlier", fewer(holds))
    latest, last = step.obtain("latest", each(size))
    step.witness(maximum(earlier, latest))
    step.intro()
    step.qed(others(n), last(n))


@lemma(for_all((size, f), exists(n, for_all(i, implies(below(i, size), f(i) < n)))))
def finitely_many_are_bounded(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(0)
    step.fix()
    fewer = step.assume()
    step.intro()
    bound, _ = step.obtain("bound", fewer(f))
    step.witness(maximum(bound, f(size) + 1))
