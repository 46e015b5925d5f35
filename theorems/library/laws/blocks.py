"""A sample in two blocks, and sums over its draws, under any mean."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.laws.definitions import M, f, front, h, i, iterated, n
from pacproof.theorems.library.laws.events import of_length
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    averaged,
    ending,
    iterated_congruent,
    iterated_is_mean,
    iterated_step,
)
from pacproof.theorems.library.laws.means import MEAN, keeps_range, keeps_totals, same_values
from pacproof.theorems.library.samples import EMPTY
from pacproof.theorems.library.splicing import join, join_appended, join_entries, join_nothing
from pacproof.theorems.library.sums import sum_of, total_congruent, total_of_constant
from pacproof.theorems.library.tuples import append_entries, s, t

m, start = pp.nat("m"), pp.variable("start", s.sort)


def later_block(function: pp.Term, size: pp.Operand) -> pp.Term:
    """The function with its last draws averaged out."""
    return pp.function_of(s, iterated(M, size, pp.function_of(t, function(join(s, t)))))


@pp.lemma(pp.for_all((m, M, n, h), iterated(M, n + m, h) == DRAWS(later_block(h, m))))
def iterated_in_blocks(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    with base.show(pp.for_all(s, h(s) == later_block(h, 0)(s))) as same:
        same.fix()
        same.qed(join_nothing(s, EMPTY), pp.opening(later_block(h, 0)(s)))
    base.use(same_values(DRAWS, h, later_block(h, 0)), same)
    (fewer,) = step.intro()
    shorter, longer = later_block(averaged(h), m), later_block(h, m + 1)
    with step.show(pp.for_all(start, shorter(start) == longer(start))) as same:
        same.fix()
        rest = longer(start).args[2]
        with same.show(pp.for_all(t, averaged(h)(join(start, t)) == M(ending(rest, t)))) as each:
            each.fix()
            each.use(
                same_values(M, ending(h, join(start, t)), ending(rest, t)), join_appended(start, t)
            )
        same.use(same_values(iterated(M, m), shorter(start).args[2], averaged(rest)), each)
        same.qed(iterated_step(M, m, rest))
    step.use(same_values(DRAWS, shorter, longer), same)
    step.qed(fewer(M, n, averaged(h)), iterated_step(M, n + m, h))


@pp.lemma(
    pp.for_all(
        (n, s, t),
        pp.implies(
            pp.length(s) == n,
            (front(join(s, t), n) == s) & (pp.tuple_of(pp.length(t), i, join(s, t)[n + i]) == t),
        ),
    )
)
def blocks_of_join(p: pp.Proof) -> None:
    p.intro()
    for part in p.split():
        part.use(pp.extensionality(*part.goal.args), join_entries(s, t))


_early = pp.function_of(s, h(front(s, n)))


@pp.lemma(pp.for_all((m, M, n, h), pp.implies(MEAN, iterated(M, n + m, _early) == DRAWS(h))))
def later_draws_do_not_matter(p: pp.Proof) -> None:
    p.intro()
    inner = later_block(_early, m)
    with p.show(of_length(n, inner(s) == h(s))) as same:
        same.intro()
        flat = keeps_range(iterated(M, m), inner(s).args[2], h(s), h(s))
        same.use(flat, iterated_is_mean(m, M), blocks_of_join(n, s))
    p.use(iterated_congruent(n, M, inner, h), same)
    p.qed(iterated_in_blocks(m, M, n, _early))


_one = pp.function_of(s, f(s[i]))


@pp.lemma(pp.for_all((n, M, f, i), pp.implies(MEAN, pp.below(i, n), DRAWS(_one) == M(f))))
def mean_of_one_draw(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    fewer, *_ = step.intro()
    for case, value in ((i < n, f(s[i])), (i == n, M(f))):
        with step.show(pp.implies(case, step.goal)) as q:
            q.assume()
            with q.show(of_length(n, averaged(_one)(s) == value)) as same:
                same.intro()
                same.qed(
                    same_values(M, ending(_one), f),
                    keeps_range(M, ending(_one), f(s[i]), f(s[i])),
                    append_entries(s),
                )
            q.use(iterated_congruent(n, M, averaged(_one), pp.function_of(s, value)), same)
            q.use(keeps_range(DRAWS, pp.function_of(s, M(f)), M(f), M(f)), iterated_is_mean(n, M))
            q.qed(fewer(M, f, i), iterated_step(M, n, _one))


_summed = pp.function_of(s, sum_of(n, i, f(s[i])))


@pp.lemma(
    pp.for_all(
        (n, M, f), pp.implies(MEAN, bounded(f), bounded(_summed) & (DRAWS(_summed) == n * M(f)))
    )
)
def mean_of_sample_sum(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(i, bounded(_one))) as each:
        each.fix()
        each.use(bounded_composition(f, pp.function_of(s, s[i])))
    p.use(keeps_totals(n, DRAWS, pp.function_of(i, _one)), each, iterated_is_mean(n, M))
    means = pp.function_of(i, DRAWS(_one))
    p.use(total_congruent(n, means, pp.function_of(i, M(f))), mean_of_one_draw(n, M, f))
    p.qed(total_of_constant(n, M(f)))
