"""Binary digits: every finite set of naturals is the set of the ones of some number."""

from pacproof import (
    BOOL,
    INT,
    Proof,
    all_of,
    below,
    define_recursive,
    exists,
    for_all,
    if_else,
    iff,
    implies,
    lemma,
    nats,
    opening,
    set_of,
    set_sort,
    variable,
)
from pacproof.theorems.library.powers import power

n, k = nats("n k")
i = variable("i", INT)
T = variable("T", set_sort(INT))

has_digit = define_recursive(
    "has_digit",
    (n, i),
    BOOL,
    on=i,
    base=n % 2 == 1,
    step=lambda has_digit: has_digit(n // 2, i - 1),
    domain=i >= 0,
    words="the binary digit of n that is worth 2^i is 1",
    run=lambda n, i: n >> i & 1 == 1,
)


@lemma(
    for_all(
        (k, T),
        exists(
            n,
            all_of(
                n + 1 <= power(2, k), for_all(i, implies(below(i, k), iff(has_digit(n, i), T(i))))
            ),
        ),
    )
)
def digits_can_be_chosen(p: Proof) -> None:
    """Some number below 2^k has any given k binary digits."""
    base, step = p.induction()
    base.intro()
    base.witness(0)
    base.qed(power)

    step.fix()
    shorter = step.assume()
    step.intro()
    _, found = step.obtain("n", shorter(set_of(i, T(i + 1))))
    _, higher = found.parts()
    number = 2 * n + if_else(T(0), 1, 0)
    step.witness(number)
    small, digits = step.split()
    small.qed(opening(power(2, k + 1)))
    digits.intro()
    digits.have((number // 2 == n) & iff(number % 2 == 1, T(0)), only=True)
    digits.qed(opening(has_digit(number, i)), higher(i - 1))
