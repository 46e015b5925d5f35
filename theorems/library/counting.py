"""Counting: how many positions have a property, and the pigeonhole principle."""

from fractions import Fraction

import pacproof as pp
from pacproof.checks.core.exact import combinatorics
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.sums import sum_of, total
from pacproof.theorems.library.tuples import distinct, occurs, s, t

n, m = pp.nats("n m")
i, j, low, high = pp.variables("i j low high", pp.INT)
S, T = pp.variables("S T", pp.set_sort(pp.INT))
f, group = pp.variables("f group", pp.function_sort(pp.INT, pp.INT))

count = pp.define_recursive(
    "count",
    (n, S),
    pp.INT,
    on=n,
    base=0,
    step=lambda count: count(n - 1, S) + pp.if_else(S(n - 1), 1, 0),
    words="how many of 0, …, n − 1 are in S",
    notation="#{$v1 < $0 | $b1}",
    latex=r"\#\{$v1 < $0 \mid $b1\}",
    run=combinatorics.count,
)


def count_of(size: pp.Operand, position: pp.Term, condition: pp.Operand) -> pp.Term:
    """How many of the positions 0, …, size − 1 meet the condition."""
    return count(size, pp.set_of(position, condition))


def indicator(condition: pp.Operand) -> pp.Term:
    return pp.if_else(condition, Fraction(1), 0)


@pp.lemma(pp.for_all((n, S), count(n + 1, S) == count(n, S) + pp.if_else(S(n), 1, 0)))
def count_step(p: pp.Proof) -> None:
    p.qed(count)


@pp.lemma(pp.for_all((n, S), pp.between(0, count(n, S), n)))
def count_in_range(p: pp.Proof) -> None:
    by_recursion(p, count)


@pp.rule.rewrite
@pp.lemma(pp.for_all((n, S), count(n, S) == sum_of(n, i, indicator(S(i)))))
def count_as_total(p: pp.Proof) -> None:
    by_recursion(p, count, total)


@pp.lemma(
    pp.for_all(
        (n, S, T),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), S(i), T(i))), count(n, S) <= count(n, T)
        ),
    )
)
def count_monotone(p: pp.Proof) -> None:
    by_recursion(p, count)


@pp.lemma(
    pp.for_all(
        (n, S, T),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, n), pp.iff(S(i), T(i)))),
            count(n, S) == count(n, T),
        ),
    )
)
def count_congruent(p: pp.Proof) -> None:
    p.qed(count_monotone)


@pp.lemma(pp.for_all((n, S), count(n, S) + count_of(n, i, ~S(i)) == n))
def count_of_complement(p: pp.Proof) -> None:
    by_recursion(p, count)


@pp.lemma(
    pp.for_all(
        (n, S, T),
        count_of(n, i, S(i) | T(i)) + count_of(n, i, S(i) & T(i)) == count(n, S) + count(n, T),
    )
)
def count_of_union(p: pp.Proof) -> None:
    by_recursion(p, count)


@pp.lemma(
    pp.for_all((n, S), pp.iff(count(n, S) == 0, pp.for_all(i, pp.implies(pp.below(i, n), ~S(i)))))
)
def count_zero(p: pp.Proof) -> None:
    by_recursion(p, count, count_step, count_in_range)


@pp.lemma(
    pp.for_all(
        (n, low, high),
        pp.implies(
            low >= 0,
            count_of(n, i, pp.between(low, i, high, "[)"))
            == pp.maximum(0, pp.minimum(n, high) - low),
        ),
    )
)
def count_of_interval(p: pp.Proof) -> None:
    by_recursion(p, count)


@pp.lemma(pp.for_all((n, m, S), pp.between(count(m, S), count(m + n, S), count(m, S) + n)))
def count_grows_slowly(p: pp.Proof) -> None:
    by_recursion(p, count_step)


def _within(positions: pp.Term, which: pp.Operand) -> pp.Term:
    return count_of(n, i, positions(i) & (group(i) == which))


def _before(positions: pp.Term, limit: pp.Operand) -> pp.Term:
    return count_of(n, i, positions(i) & pp.below(group(i), limit))


@pp.lemma(pp.for_all((n, m, group, S), _before(S, m + 1) == _before(S, m) + _within(S, m)))
def one_more_group(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(count)
    step.qed(count)


@pp.lemma(
    pp.for_all(
        (m, n, group, S, T),
        pp.implies(pp.for_all(j, _within(S, j) <= _within(T, j)), _before(S, m) <= _before(T, m)),
    )
)
def fewer_in_every_group(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(count_monotone)
    _, everywhere = step.intro()
    step.qed(everywhere(m), one_more_group(n, m, group, S), one_more_group(n, m, group, T))


def all_different(size: pp.Operand, values: pp.Term) -> pp.Term:
    return pp.for_all((i, j), pp.implies(pp.below(i, j), j < size, values(i) != values(j)))


def maps_injectively(function: pp.Term, size: pp.Operand, room: pp.Operand) -> pp.Term:
    """The function sends 0, …, size − 1 to different places among 0, …, room − 1."""
    return pp.for_all(i, pp.implies(pp.below(i, size), pp.below(function(i), room))) & pp.for_all(
        (i, j), pp.implies(pp.below(i, j), j < size, function(i) != function(j))
    )


@pp.lemma(pp.for_all((n, m, f), pp.implies(maps_injectively(f, m, n), m <= n)))
def pigeonhole(p: pp.Proof) -> None:
    _, step = p.induction()
    smaller, *_ = step.intro()
    step.contradiction()
    # The last pigeon leaves, and whoever sat in the last hole takes its place.
    moved = pp.function_of(i, pp.if_else(f(i) == n, f(m - 1), f(i)))
    step.use(smaller(m - 1, moved))


@pp.lemma(
    pp.for_all(
        (s, t),
        pp.implies(
            distinct(s),
            pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), occurs(s[i], t))),
            pp.length(s) <= pp.length(t),
        ),
    )
)
def distinct_entries_need_room(p: pp.Proof) -> None:
    """A tuple without repeats is no longer than any tuple that holds all its entries."""
    _, inside = p.intro()
    places = pp.set_of(j, pp.below(j, pp.length(t)) & (t[j] == s[i]))
    where = pp.some(j, places(j))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), places(where)))) as located:
        located.intro()
        found, _ = located.obtain("j", inside(i).unfolded(occurs))
        located.qed(pp.choice(places)(found))
    p.use(pigeonhole(pp.length(t), pp.length(s), pp.function_of(i, where)), located, distinct)


pp.rule.found_in(count, __name__, f"{__package__}.sums")
