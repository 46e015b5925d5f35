"""The algorithm “sum” of §3.2, which decides one more than the sum of the sampled naturals."""

from pacproof import (
    INT,
    NAT,
    Proof,
    below,
    define,
    define_recursive,
    for_all,
    implies,
    lemma,
    length,
    nat,
    natural,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library.tuples import append, append_entries

s, t = variables("s t", tuple_sort(NAT))
a = variable("a", NAT)
n, i = nat("n"), variable("i", INT)

partial_sum = define_recursive(
    "partial_sum",
    (s, n),
    INT,
    on=n,
    base=0,
    step=lambda partial_sum: partial_sum(s, n - 1) + s[n - 1],
    words="the sum of the first n entries of s",
)


def add_up(s: tuple[int, ...]) -> int:
    return 1 + sum(s)


one_plus_sum = define(
    "one_plus_sum",
    (s,),
    natural(1 + partial_sum(s, length(s))),
    words="§3.2: one more than the sum of the sampled naturals",
    run=add_up,
)


@lemma(
    for_all(
        (n, s),
        (partial_sum(s, n) >= 0) & for_all(i, implies(below(i, n), s[i] <= partial_sum(s, n))),
    )
)
def sum_covers_its_terms(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(partial_sum)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.have(partial_sum(s, n + 1) == partial_sum(s, n) + s[n], partial_sum)
    step.qed(shorter(s))


@lemma(
    for_all(
        (n, s, t),
        implies(
            for_all(i, implies(below(i, n), s[i] == t[i])), partial_sum(s, n) == partial_sum(t, n)
        ),
    )
)
def sums_of_equal_terms(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(partial_sum)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.use(shorter(s, t))
    step.qed(partial_sum)


@lemma(for_all(s, one_plus_sum(s) == 1 + partial_sum(s, length(s))))
def sum_value(p: Proof) -> None:
    p.intro()
    p.qed(one_plus_sum, p.use(sum_covers_its_terms(length(s), s)).parts()[0])


@lemma(for_all((s, a), one_plus_sum(append(s, a)) == one_plus_sum(s) + a))
def sum_of_appended(p: Proof) -> None:
    p.intro()
    longer, entries = append(s, a), append_entries(s, a)
    p.use(sums_of_equal_terms(length(s), longer, s), entries)
    p.have(
        partial_sum(longer, length(s) + 1) == partial_sum(longer, length(s)) + a,
        partial_sum,
        entries,
    )
    p.qed(sum_value(s), sum_value(longer), entries)
