"""A sample in two blocks, and sums over its draws, under any mean."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.laws.definitions import F, G, M, f, front, h, i, iterated, measure, n
from pacproof.theorems.library.laws.events import of_length
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    averaged,
    ending,
    iterated_congruent,
    iterated_is_mean,
    iterated_step,
)
from pacproof.theorems.library.laws.means import (
    MEAN,
    keeps_range,
    keeps_totals,
    mean_of_two_values,
    same_values,
)
from pacproof.theorems.library.probability import indicator_of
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


_in_both = pp.set_of(s, F(front(s, n)) & G(pp.tuple_of(n, i, s[n + i])))


@pp.lemma(
    pp.for_all(
        (M, n, F, G),
        pp.implies(
            MEAN, measure(iterated(M, n + n), _in_both) == measure(DRAWS, F) * measure(DRAWS, G)
        ),
    )
)
def blocks_are_independent(p: pp.Proof) -> None:
    p.intro()
    p.use(iterated_is_mean(n, M))
    inner, chance = later_block(indicator_of(_in_both), n), measure(DRAWS, G)
    cases = pp.function_of(s, pp.if_else(F(s), chance, 0))
    with p.show(of_length(n, inner(s) == cases(s))) as same:
        same.intro()
        rest, nothing = inner(s).args[2], pp.function_of(t, pp.lift(0, pp.REAL))
        same.use(keeps_range(DRAWS, nothing, 0, 0))
        for case, other in ((F(s), indicator_of(G)), (~F(s), nothing)):
            with same.show(pp.implies(case, inner(s) == DRAWS(other))) as q:
                q.assume()
                with q.show(
                    pp.for_all(t, pp.implies(pp.length(t) == n, rest(t) == other(t)))
                ) as each:
                    each.intro()
                    each.use(blocks_of_join(n, s, t))
                q.use(iterated_congruent(n, M, rest, other), each)
        same.qed(pp.opening(chance))
    p.algebra(
        p.goal,
        p.use(iterated_congruent(n, M, inner, cases), same),
        p.use(mean_of_two_values(DRAWS, cases, F, chance, 0)),
        p.use(iterated_in_blocks(n, M, n, indicator_of(_in_both))),
        pp.opening(p.goal.args[0]),
    )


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
