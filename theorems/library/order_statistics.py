"""Order statistics: the kth smallest score among the entries of a tuple."""

import pacproof as pp
from pacproof.theorems.library.counting import (
    S,
    T,
    count,
    count_congruent,
    count_monotone,
    count_of,
    count_of_complement,
    count_step,
    count_zero,
)
from pacproof.theorems.library.samples import E, hits
from pacproof.theorems.library.splicing import without, without_entries
from pacproof.theorems.library.tuples import Z, i, j, s, z

n, k = pp.nats("n k")
x, y = pp.variables("x y", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))
score = pp.variable("score", pp.function_sort(Z, pp.REAL))


def _has_rank(size: pp.Operand, values: pp.Term, rank: pp.Operand) -> pp.Term:
    return pp.set_of(
        x, (count_of(size, i, values(i) < x) < rank) & (rank <= count_of(size, i, values(i) <= x))
    )


_scores = pp.function_of(i, score(s[i]))
_ranked = _has_rank(pp.length(s), _scores, k)

kth_smallest = pp.define(
    "kth_smallest",
    (s, score, k),
    pp.some(x, _ranked(x)),
    domain=pp.between(1, k, pp.length(s)),
    words="the kth smallest score of the entries of s, counting from 1 and with repeats",
    run=lambda s, score, k: sorted(map(score, s))[k - 1],
)


def _is_least(size: pp.Operand) -> pp.Term:
    others = pp.for_all(i, pp.implies(pp.below(i, size), S(i), f(j) <= f(i)))
    return pp.all_of(pp.below(j, size), S(j), others)


@pp.lemma(pp.for_all((n, S, f), pp.implies(count(n, S) > 0, pp.exists(j, _is_least(n)))))
def least_exists(p: pp.Proof) -> None:
    """A function has a least value on a nonempty finite set."""
    base, step = p.induction()
    base.intro()
    base.qed(count)
    step.fix()
    fewer = step.assume()
    step.intro()
    with step.show(pp.implies(count(n, S) > 0, step.goal)) as q:
        q.intro()
        _, least = q.obtain("j", fewer(S, f))
        q.witness(pp.if_else(S(n) & (f(n) < f(j)), n, j))
        q.qed(least)
    with step.show(pp.implies(count(n, S) <= 0, step.goal)) as alone:
        alone.intro()
        alone.witness(n)
        alone.qed(count_step(n, S), count_zero(n, S))
    step.qed(q, alone)


@pp.lemma(
    pp.for_all(
        (n, S, T, j),
        pp.implies(
            pp.for_all(i, pp.implies(S(i), T(i))),
            count(n, S) + pp.if_else(pp.all_of(pp.below(j, n), T(j), ~S(j)), 1, 0) <= count(n, T),
        ),
    )
)
def one_more_is_counted(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(count)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.qed(fewer(S, T, j), count_step(n, S), count_step(n, T))


@pp.lemma(pp.for_all((k, n, f), pp.implies(k <= n, pp.exists(x, (k == 0) | _has_rank(n, f, k)(x)))))
def every_rank_is_taken(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(0)
    step.fix()
    lower = step.assume()
    step.intro()
    step.obtain("x", lower(n, f))
    up_to = pp.set_of(i, f(i) <= x)
    passed = pp.set_of(i, (k > 0) & up_to(i))
    step.have(
        count(n, passed) == pp.if_else(k > 0, count(n, up_to), 0),
        count_zero(n, passed),
        count_congruent(n, passed, up_to),
    )
    with step.show(pp.implies(count(n, passed) == k, step.goal), note="take the next value") as q:
        q.intro()
        _, least = q.obtain(
            "j", least_exists(n, pp.set_of(i, ~passed(i)), f), count_of_complement(n, passed)
        )
        q.use(count_monotone(n, pp.set_of(i, f(i) < f(j)), passed), least)
        q.use(one_more_is_counted(n, passed, pp.set_of(i, f(i) <= f(j)), j), least)
        q.witness(f(j))
        q.qed(least)
    with step.show(pp.implies(count(n, passed) != k, step.goal), note="a tie") as tie:
        tie.intro()
        tie.witness(x)
    step.qed(q, tie)


@pp.lemma(
    pp.for_all(
        (s, score, k, y),
        pp.implies(
            pp.between(1, k, pp.length(s)),
            pp.iff(kth_smallest(s, score, k) <= y, hits(s, pp.set_of(z, score(z) <= y)) >= k),
        ),
    )
)
def kth_smallest_at_most(p: pp.Proof) -> None:
    """The kth smallest score is at most y just if k scores are."""
    p.intro()
    size, value = pp.length(s), kth_smallest(s, score, k)
    p.obtain("x", every_rank_is_taken(k, size, _scores))
    p.have(_ranked(value), pp.choice(_ranked), pp.opening(value))
    up_to = pp.set_of(i, _scores(i) <= y)
    p.qed(
        hits,
        count_monotone(size, pp.set_of(i, _scores(i) <= value), up_to),
        count_monotone(size, up_to, pp.set_of(i, _scores(i) < value)),
    )


_skipping = pp.set_of(i, S(pp.if_else(i < j, i, i + 1)))


@pp.lemma(
    pp.for_all(
        (n, S, j),
        pp.implies(
            j >= 0,
            count(n, _skipping) + pp.if_else(S(pp.minimum(j, n)), 1, 0) == count(n + 1, S),
        ),
    )
)
def count_skipping_one(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(count_step(0, S), pp.opening(count(0, S)), pp.opening(count(0, _skipping)))
    step.fix()
    fewer = step.assume()
    step.intro()
    step.qed(fewer(S, j), count_step(n, _skipping), count_step(n + 1, S))


@pp.lemma(
    pp.for_all(
        (s, j, E),
        pp.implies(
            pp.below(j, pp.length(s)),
            hits(without(s, j), E) + pp.if_else(E(s[j]), 1, 0) == hits(s, E),
        ),
    )
)
def hits_without(p: pp.Proof) -> None:
    p.intro()
    size, skipping = pp.length(s) - 1, pp.set_of(i, E(s[pp.if_else(i < j, i, i + 1)]))
    entries = p.use(without_entries(s, j))
    p.use(count_congruent(size, pp.set_of(i, E(without(s, j)[i])), skipping), entries)
    p.qed(hits, entries, count_skipping_one(size, pp.set_of(i, E(s[i])), j))


@pp.lemma(
    pp.for_all(
        (s, score, k, j),
        pp.implies(
            pp.between(1, k, pp.length(s), "[)"),
            pp.below(j, pp.length(s)),
            kth_smallest(s, score, k) <= kth_smallest(without(s, j), score, k),
        ),
    )
)
def kth_smallest_of_fewer(p: pp.Proof) -> None:
    """Leaving out an entry does not lower the kth smallest score."""
    p.intro()
    value = kth_smallest(without(s, j), score, k)
    p.qed(
        p.use(without_entries(s, j)).parts()[0],
        kth_smallest_at_most(without(s, j), score, k, value),
        kth_smallest_at_most(s, score, k, value),
        hits_without(s, j, pp.set_of(z, score(z) <= value)),
    )
