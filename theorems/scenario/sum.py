"""The algorithm “sum” of §3.2, which decides one more than the sum of the sampled naturals."""

import pacproof as pp
from pacproof.theorems.library.tuples import append, append_entries

s, t = pp.variables("s t", pp.tuple_sort(pp.NAT))
a = pp.variable("a", pp.NAT)
n, i = pp.nat("n"), pp.variable("i", pp.INT)

partial_sum = pp.define_recursive(
    "partial_sum",
    (s, n),
    pp.INT,
    on=n,
    base=0,
    step=lambda partial_sum: partial_sum(s, n - 1) + s[n - 1],
    words="the sum of the first n entries of s",
)


def add_up(s: tuple[int, ...]) -> int:
    return 1 + sum(s)


one_plus_sum = pp.define(
    "one_plus_sum",
    (s,),
    pp.natural(1 + partial_sum(s, pp.length(s))),
    words="§3.2: one more than the sum of the sampled naturals",
    run=add_up,
)


@pp.lemma(
    pp.for_all(
        (n, s),
        (partial_sum(s, n) >= 0)
        & pp.for_all(i, pp.implies(pp.below(i, n), s[i] <= partial_sum(s, n))),
    )
)
def sum_covers_its_terms(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(partial_sum)
    step.qed(partial_sum)


@pp.lemma(
    pp.for_all(
        (n, s, t),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), s[i] == t[i])),
            partial_sum(s, n) == partial_sum(t, n),
        ),
    )
)
def sums_of_equal_terms(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(partial_sum)
    step.qed(partial_sum)


@pp.lemma(pp.for_all(s, one_plus_sum(s) == 1 + partial_sum(s, pp.length(s))))
def sum_value(p: pp.Proof) -> None:
    p.qed(sum_covers_its_terms, one_plus_sum)


@pp.lemma(pp.for_all((s, a), one_plus_sum(append(s, a)) == one_plus_sum(s) + a))
def sum_of_appended(p: pp.Proof) -> None:
    p.qed(append_entries, sums_of_equal_terms, sum_value, partial_sum)
