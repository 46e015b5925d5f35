"""Binary codes in which no word starts another, and Kraft's inequality for finitely many words."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.limits import finitely_many_are_bounded
from pacproof.theorems.library.powers import power, power_positive, power_step
from pacproof.theorems.library.sums import (
    total,
    total_at_most,
    total_monotone,
    total_of_one_term,
    total_of_sum,
)

T, WORD = pp.sort_variable("T"), pp.tuple_sort(pp.BOOL)
_HALF = Fraction(1, 2)

F, code = pp.variable("F", pp.set_sort(T)), pp.variable("code", pp.function_sort(T, WORD))
f, g = pp.variables("f g", T)
u, v = pp.variables("u v", WORD)
n, d, k = pp.nats("n d k")
i, j, b = pp.variables("i j b", pp.INT)
S, word = pp.variable("S", pp.set_sort(pp.INT)), pp.variable("word", pp.function_sort(pp.INT, WORD))
term = pp.variable("term", pp.function_sort(pp.INT, pp.REAL))

is_prefix = pp.define(
    "is_prefix",
    (u, v),
    (pp.length(u) <= pp.length(v))
    & pp.for_all(b, pp.implies(pp.below(b, pp.length(u)), u[b] == v[b])),
    words="the word v starts with the word u, or equals it",
    run=lambda u, v: v[: len(u)] == u,
)

prefix_free = pp.define(
    "prefix_free",
    (F, code),
    pp.for_all((f, g), pp.implies(F(f), F(g), f != g, ~is_prefix(code(f), code(g)))),
    words="the code word of one member of F never starts that of another",
)


def share(bits: pp.Term) -> pp.Term:
    """2^(−length): the share of long words that start with these bits."""
    return power(_HALF, pp.length(bits))


def _shares(chosen: pp.Term) -> pp.Term:
    return pp.function_of(i, pp.if_else(chosen(i), share(word(i)), 0))


def _differ_from(start: pp.Operand) -> pp.Term:
    in_both = (start <= b) & (b < pp.length(word(i))) & (b < pp.length(word(j)))
    return pp.exists(b, in_both & (word(i)[b] != word(j)[b]))


@pp.lemma(
    pp.for_all(
        (d, k, S, n, word),
        pp.implies(
            pp.for_all(i, pp.implies(S(i), pp.between(k, pp.length(word(i)), k + d, "[)"))),
            pp.for_all((i, j), pp.implies(S(i), S(j), i != j, _differ_from(k))),
            total(n, _shares(S)) <= power(_HALF, k),
        ),
    )
)
def shares_in_a_subtree(p: pp.Proof) -> None:
    """Words that differ only after k bits share at most 2^(−k)."""
    base, step = p.induction()
    base.intro()
    base.qed(power_positive(k, _HALF), total_at_most(n, _shares(S), 0))

    shallower, *_ = step.intro()
    has_leaf = pp.exists(j, S(j) & (pp.length(word(j)) == k))
    with step.show(pp.implies(has_leaf, step.goal), note="A word of k bits is alone.") as leaf:
        leaf.qed(total_of_one_term, power_positive)
    with step.show(pp.implies(~has_leaf, step.goal), note="Split by the next bit.") as fork:
        fork.assume()
        sides = [pp.set_of(i, S(i) & bit) for bit in (word(i)[k], ~word(i)[k])]
        halves = [fork.use(shallower(k + 1, side, n, word)) for side in sides]
        left, right = map(_shares, sides)
        both = fork.use(total_monotone(n, _shares(S), pp.function_of(i, left(i) + right(i))))
        added = fork.use(total_of_sum(n, left, right))
        fork.algebra(fork.goal, *halves, both, added, fork.use(power_step(k, _HALF)))
    step.qed(leaf, fork, only=True)


@pp.lemma(
    pp.for_all(
        (n, word),
        pp.implies(
            pp.for_all(
                (i, j),
                pp.implies(pp.below(i, n), pp.below(j, n), i != j, ~is_prefix(word(i), word(j))),
            ),
            total(n, pp.function_of(i, share(word(i)))) <= 1,
        ),
    )
)
def shares_fit(p: pp.Proof) -> None:
    (free,) = p.intro()
    p.obtain("d", finitely_many_are_bounded(n, pp.function_of(i, pp.length(word(i)))))
    listed = pp.set_of(i, pp.below(i, n))
    with p.show(
        pp.for_all((i, j), pp.implies(listed(i), listed(j), i != j, _differ_from(0)))
    ) as apart:
        apart.intro()
        apart.qed(free(i, j), free(j, i), is_prefix)
    p.qed(total_monotone, power, shares_in_a_subtree(d, 0, listed, n, word), apart)
