"""Binary digits: every finite set of naturals is the set of the ones of some number."""

import pacproof as pp
from pacproof.theorems.library.powers import power

n, k = pp.nats("n k")
i = pp.variable("i", pp.INT)
T = pp.variable("T", pp.set_sort(pp.INT))

has_digit = pp.define_recursive(
    "has_digit",
    (n, i),
    pp.BOOL,
    on=i,
    base=n % 2 == 1,
    step=lambda has_digit: has_digit(n // 2, i - 1),
    domain=i >= 0,
    words="the binary digit of n that is worth 2^i is 1",
    run=lambda n, i: n >> i & 1 == 1,
)


@pp.lemma(
    pp.for_all(
        (k, T),
        pp.exists(
            n,
            pp.all_of(
                n + 1 <= power(2, k),
                pp.for_all(i, pp.implies(pp.below(i, k), pp.iff(has_digit(n, i), T(i)))),
            ),
        ),
    )
)
def digits_can_be_chosen(p: pp.Proof) -> None:
    """Some number below 2^k has any given k binary digits."""
    base, step = p.induction()
    base.intro()
    base.witness(0)
    base.qed(power)

    step.fix()
    shorter = step.assume()
    step.intro()
    _, found = step.obtain("n", shorter(pp.set_of(i, T(i + 1))))
    _, higher = found.parts()
    number = 2 * n + pp.if_else(T(0), 1, 0)
    step.witness(number)
    small, digits = step.split()
    small.qed(pp.opening(power(2, k + 1)))
    digits.intro()
    digits.have((number // 2 == n) & pp.iff(number % 2 == 1, T(0)), only=True)
    digits.qed(pp.opening(has_digit(number, i)), higher(i - 1))
