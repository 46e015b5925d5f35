"""Counting: how many positions have a property, and the pigeonhole principle."""

from fractions import Fraction

from pacproof import (
    INT,
    Operand,
    Proof,
    Term,
    below,
    between,
    choice,
    define_recursive,
    for_all,
    function_of,
    function_sort,
    if_else,
    iff,
    implies,
    lemma,
    length,
    maximum,
    minimum,
    nats,
    set_of,
    set_sort,
    some,
    variables,
)
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.sums import sum_of, total
from pacproof.theorems.library.tuples import distinct, occurs, s, t

n, m = nats("n m")
i, j, low, high = variables("i j low high", INT)
S, T = variables("S T", set_sort(INT))
f, group = variables("f group", function_sort(INT, INT))

count = define_recursive(
    "count",
    (n, S),
    INT,
    on=n,
    base=0,
    step=lambda count: count(n - 1, S) + if_else(S(n - 1), 1, 0),
    words="how many of 0, …, n − 1 are in S",
    notation="#{$v1 < $0 | $b1}",
    latex=r"\#\{$v1 < $0 \mid $b1\}",
    run=lambda n, S: len(list(filter(S, range(n)))),
)


def count_of(size: Operand, position: Term, condition: Operand) -> Term:
    """How many of the positions 0, …, size − 1 meet the condition."""
    return count(size, set_of(position, condition))


def indicator(condition: Operand) -> Term:
    return if_else(condition, Fraction(1), 0)


@lemma(for_all((n, S), count(n + 1, S) == count(n, S) + if_else(S(n), 1, 0)))
def count_step(p: Proof) -> None:
    p.intro()
    p.qed(count)


@lemma(for_all((n, S), between(0, count(n, S), n)))
def count_in_range(p: Proof) -> None:
    by_recursion(p, count)


@lemma(for_all((n, S), count(n, S) == sum_of(n, i, indicator(S(i)))))
def count_as_total(p: Proof) -> None:
    by_recursion(p, count, total)


@lemma(
    for_all(
        (n, S, T), implies(for_all(i, implies(below(i, n), S(i), T(i))), count(n, S) <= count(n, T))
    )
)
def count_monotone(p: Proof) -> None:
    by_recursion(p, count)


@lemma(
    for_all(
        (n, S, T),
        implies(for_all(i, implies(below(i, n), iff(S(i), T(i)))), count(n, S) == count(n, T)),
    )
)
def count_congruent(p: Proof) -> None:
    p.intro()
    p.qed(count_monotone(n, S, T), count_monotone(n, T, S))


@lemma(for_all((n, S), count(n, S) + count_of(n, i, ~S(i)) == n))
def count_of_complement(p: Proof) -> None:
    by_recursion(p, count)


@lemma(
    for_all(
        (n, S, T),
        count_of(n, i, S(i) | T(i)) + count_of(n, i, S(i) & T(i)) == count(n, S) + count(n, T),
    )
)
def count_of_union(p: Proof) -> None:
    by_recursion(p, count)


@lemma(for_all((n, S), iff(count(n, S) == 0, for_all(i, implies(below(i, n), ~S(i))))))
def count_zero(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(count)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.qed(shorter(S), count_step(n, S), count_in_range(n, S))


@lemma(
    for_all(
        (n, low, high),
        implies(
            low >= 0,
            count_of(n, i, between(low, i, high, "[)")) == maximum(0, minimum(n, high) - low),
        ),
    )
)
def count_of_interval(p: Proof) -> None:
    by_recursion(p, count)


@lemma(for_all((n, m, S), between(count(m, S), count(m + n, S), count(m, S) + n)))
def count_grows_slowly(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    step.fix()
    smaller = step.assume()
    step.intro()
    step.qed(smaller(m, S), count_step(m + n, S))


def _within(positions: Term, which: Operand) -> Term:
    return count_of(n, i, positions(i) & (group(i) == which))


def _before(positions: Term, limit: Operand) -> Term:
    return count_of(n, i, positions(i) & below(group(i), limit))


@lemma(for_all((n, m, group, S), _before(S, m + 1) == _before(S, m) + _within(S, m)))
def one_more_group(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(count)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.qed(shorter(m, group, S), count)


@lemma(
    for_all(
        (m, n, group, S, T),
        implies(for_all(j, _within(S, j) <= _within(T, j)), _before(S, m) <= _before(T, m)),
    )
)
def fewer_in_every_group(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(count_monotone(n, *(_before(each, 0).args[1] for each in (S, T))))
    step.fix()
    fewer = step.assume()
    (everywhere,) = step.intro()
    step.use(fewer(n, group, S, T))
    step.qed(everywhere(m), one_more_group(n, m, group, S), one_more_group(n, m, group, T))


def all_different(size: Operand, values: Term) -> Term:
    return for_all((i, j), implies(below(i, j), j < size, values(i) != values(j)))


def maps_injectively(function: Term, size: Operand, room: Operand) -> Term:
    """The function sends 0, …, size − 1 to different places among 0, …, room − 1."""
    return for_all(i, implies(below(i, size), below(function(i), room))) & for_all(
        (i, j), implies(below(i, j), j < size, function(i) != function(j))
    )


@lemma(for_all((n, m, f), implies(maps_injectively(f, m, n), m <= n)))
def pigeonhole(p: Proof) -> None:
    base, step = p.induction()
    base.qed(base.intro()[0](0))
    step.fix()
    smaller = step.assume()
    step.intro()
    step.contradiction()
    # The last pigeon leaves, and whoever sat in the last hole takes its place.
    moved = function_of(i, if_else(f(i) == n, f(m - 1), f(i)))
    step.use(smaller(m - 1, moved))


@lemma(
    for_all(
        (s, t),
        implies(
            distinct(s),
            for_all(i, implies(below(i, length(s)), occurs(s[i], t))),
            length(s) <= length(t),
        ),
    )
)
def distinct_entries_need_room(p: Proof) -> None:
    """A tuple without repeats is no longer than any tuple that holds all its entries."""
    _, inside = p.intro()
    places = set_of(j, below(j, length(t)) & (t[j] == s[i]))
    where = some(j, places(j))
    with p.show(for_all(i, implies(below(i, length(s)), places(where)))) as located:
        located.intro()
        found, _ = located.obtain("j", inside(i).unfolded(occurs))
        located.qed(choice(places)(found))
    p.use(pigeonhole(length(t), length(s), function_of(i, where)), located, distinct)
