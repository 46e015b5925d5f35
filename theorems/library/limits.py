"""What holds of all large enough naturals."""

import pacproof as pp

n, start, size = pp.nats("n start size")
i, holds = (
    pp.variable("i", pp.INT),
    pp.variable("holds", pp.function_sort(pp.INT, pp.set_sort(pp.INT))),
)
f = pp.variable("f", pp.function_sort(pp.INT, pp.INT))


def eventually(condition: pp.Operand) -> pp.Term:
    """The condition, which is about n, holds for every n from some start on."""
    return pp.exists(start, pp.for_all(n, pp.implies(n >= start, condition)))


@pp.lemma(
    pp.for_all(
        (size, holds),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, size), eventually(holds(i, n)))),
            eventually(pp.for_all(i, pp.implies(pp.below(i, size), holds(i, n)))),
        ),
    )
)
def eventually_all(p: pp.Proof) -> None:
    """Finitely many things that each hold eventually, eventually hold together."""
    base, step = p.induction()
    base.intro()
    base.witness(0)
    step.fix()
    fewer = step.assume()
    (each,) = step.intro()
    earlier, others = step.obtain("earlier", fewer(holds))
    latest, last = step.obtain("latest", each(size))
    step.witness(pp.maximum(earlier, latest))
    step.intro()
    step.qed(others(n), last(n))


@pp.lemma(
    pp.for_all((size, f), pp.exists(n, pp.for_all(i, pp.implies(pp.below(i, size), f(i) < n))))
)
def finitely_many_are_bounded(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(0)
    step.fix()
    fewer = step.assume()
    step.intro()
    bound, _ = step.obtain("bound", fewer(f))
    step.witness(pp.maximum(bound, f(size) + 1))
