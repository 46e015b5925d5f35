"""Binary codes in which no word starts another, and Kraft's inequality for finitely many words."""

from fractions import Fraction

from pacproof import (
    BOOL,
    INT,
    REAL,
    Operand,
    Proof,
    Term,
    below,
    between,
    define,
    exists,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    length,
    nats,
    set_of,
    set_sort,
    sort_variable,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library.limits import finitely_many_are_bounded
from pacproof.theorems.library.powers import power, power_positive, power_step
from pacproof.theorems.library.sums import (
    total,
    total_at_most,
    total_monotone,
    total_of_one_term,
    total_of_sum,
)

T, WORD = sort_variable("T"), tuple_sort(BOOL)
_HALF = Fraction(1, 2)

F, code = variable("F", set_sort(T)), variable("code", function_sort(T, WORD))
f, g = variables("f g", T)
u, v = variables("u v", WORD)
n, d, k = nats("n d k")
i, j, b = variables("i j b", INT)
S, word = variable("S", set_sort(INT)), variable("word", function_sort(INT, WORD))
term = variable("term", function_sort(INT, REAL))

is_prefix = define(
    "is_prefix",
    (u, v),
    (length(u) <= length(v)) & for_all(b, implies(below(b, length(u)), u[b] == v[b])),
    words="the word v starts with the word u, or equals it",
    run=lambda u, v: v[: len(u)] == u,
)

prefix_free = define(
    "prefix_free",
    (F, code),
    for_all((f, g), implies(F(f), F(g), f != g, ~is_prefix(code(f), code(g)))),
    words="the code word of one member of F never starts that of another",
)


def share(bits: Term) -> Term:
    """2^(−length): the share of long words that start with these bits."""
    return power(_HALF, length(bits))


def _shares(chosen: Term) -> Term:
    return function_of(i, if_else(chosen(i), share(word(i)), 0))


def _differ_from(start: Operand) -> Term:
    in_both = (start <= b) & (b < length(word(i))) & (b < length(word(j)))
    return exists(b, in_both & (word(i)[b] != word(j)[b]))


@lemma(
    for_all(
        (d, k, S, n, word),
        implies(
            for_all(i, implies(S(i), between(k, length(word(i)), k + d, "[)"))),
            for_all((i, j), implies(S(i), S(j), i != j, _differ_from(k))),
            total(n, _shares(S)) <= power(_HALF, k),
        ),
    )
)
def shares_in_a_subtree(p: Proof) -> None:
    """Words that differ only after k bits share at most 2^(−k)."""
    base, step = p.induction()
    base.intro()
    base.use(total_at_most(n, _shares(S), 0))
    base.qed(power_positive(k, _HALF))

    step.fix()
    shallower = step.assume()
    step.intro()
    has_leaf = exists(j, S(j) & (length(word(j)) == k))
    with step.show(implies(has_leaf, step.goal), note="A word of k bits is alone.") as leaf:
        leaf.obtain("j", leaf.assume())
        leaf.use(total_of_one_term(n, _shares(S), j))
        leaf.qed(power_positive(k, _HALF))
    with step.show(implies(~has_leaf, step.goal), note="Split by the next bit.") as fork:
        fork.assume()
        sides = [set_of(i, S(i) & bit) for bit in (word(i)[k], ~word(i)[k])]
        halves = [fork.use(shallower(k + 1, side, n, word)) for side in sides]
        left, right = map(_shares, sides)
        both = fork.use(total_monotone(n, _shares(S), function_of(i, left(i) + right(i))))
        added = fork.use(total_of_sum(n, left, right))
        fork.algebra(fork.goal, *halves, both, added, fork.use(power_step(k, _HALF)))
    step.qed(leaf, fork, only=True)


@lemma(
    for_all(
        (n, word),
        implies(
            for_all(
                (i, j), implies(below(i, n), below(j, n), i != j, ~is_prefix(word(i), word(j)))
            ),
            total(n, function_of(i, share(word(i)))) <= 1,
        ),
    )
)
def shares_fit(p: Proof) -> None:
    (free,) = p.intro()
    p.obtain("d", finitely_many_are_bounded(n, function_of(i, length(word(i)))))
    listed = set_of(i, below(i, n))
    with p.show(for_all((i, j), implies(listed(i), listed(j), i != j, _differ_from(0)))) as apart:
        apart.intro()
        apart.qed(free(i, j), free(j, i), is_prefix)
    p.use(shares_in_a_subtree(d, 0, listed, n, word), apart)
    p.use(total_monotone(n, function_of(i, share(word(i))), _shares(listed)))
    p.have(power(_HALF, 0) == 1, power, only=True)
