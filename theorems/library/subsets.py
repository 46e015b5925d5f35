"""The subsets of {0, …, n − 1}, of which there are 2^n."""

from pacproof import (
    INT,
    TRUE,
    Proof,
    below,
    exists,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    nat,
    set_sort,
    variable,
    variables,
)
from pacproof.theorems.library.growth import two_to

n = nat("n")
i, j, b = variables("i j b", INT)
subset = variable("subset", function_sort(INT, set_sort(INT)))


@lemma(
    for_all(
        n,
        exists(
            subset,
            for_all(
                (i, j),
                implies(
                    below(i, j),
                    j < two_to(n),
                    exists(b, below(b, n) & (subset(i, b) != subset(j, b))),
                ),
            ),
        ),
    )
)
def many_subsets(p: Proof) -> None:
    """There are 2^n sets of which any two differ below n."""
    base, step = p.induction()
    base.witness(function_of((i, b), TRUE))
    base.intro()
    base.qed(two_to)

    step.fix()
    smaller, differ = step.obtain("smaller", step.assume())
    half = two_to(n)
    low_i, low_j = (if_else(each < half, each, each - half) for each in (i, j))
    step.witness(function_of((i, b), if_else(b == n, i >= half, smaller(low_i, b))))
    step.intro()
    step.have(two_to(n + 1) == 2 * half, two_to)
    with step.show(implies(i < half, j >= half, step.goal)) as across:
        across.assume()
        across.witness(n)
    with step.show(implies((j < half) | (i >= half), step.goal)) as within:
        within.assume()
        place, _ = within.obtain("place", differ(low_i, low_j))
        within.witness(place)
    step.qed(across, within, only=True)
