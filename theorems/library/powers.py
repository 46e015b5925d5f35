"""Powers with a natural exponent."""

from pacproof import (
    REAL,
    Proof,
    between,
    define_recursive,
    for_all,
    implies,
    lemma,
    nats,
    variables,
)
from pacproof.checks.exact import reals

n, m = nats("n m")
x, y = variables("x y", REAL)

power = define_recursive(
    "power",
    (x, n),
    REAL,
    on=n,
    base=1,
    step=lambda power: x * power(x, n - 1),
    domain=n >= 0,
    words="x multiplied by itself n times",
    notation="$(0)^$(1)",
    latex="{$(0)}^{$1}",
    run=reals.power,
)


@lemma(for_all((n, x), power(x, n + 1) == x * power(x, n)))
def power_step(p: Proof) -> None:
    p.intro()
    p.qed(power)


@lemma(for_all((n, x), implies(x > 0, power(x, n) > 0)))
def power_positive(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    step.intro()
    step.algebra(power(x, n + 1) > 0, step.use(power_step(n, x)), step.use(smaller(x)), x > 0)


@lemma(for_all((n, x, y), implies(between(0, x, y), between(0, power(x, n), power(y, n)))))
def power_monotone(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(power)
    step.fix()
    smaller = step.assume()
    ordered = step.intro()
    steps = [step.use(power_step(n, each)) for each in (x, y)]
    step.algebra(step.goal, *steps, *ordered, step.use(smaller(x, y)))
