"""Drawing again from K draws: the positions are mostly distinct, and then are as good as any."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded, empirical, empirical_mean, mean
from pacproof.theorems.foundations.sampling import iid, no_draws, one_more_draw
from pacproof.theorems.library.counting import (
    count,
    count_as_total,
    count_congruent,
    count_in_range,
    count_of,
    count_of_complement,
    count_of_union,
    count_step,
    count_zero,
    indicator,
)
from pacproof.theorems.library.enumeration import few_entries_are_shared
from pacproof.theorems.library.laws.definitions import SAMPLE, M, c, i, n
from pacproof.theorems.library.laws.events import K, first_positions
from pacproof.theorems.library.laws.iteration import iterated_congruent, iterated_is_mean
from pacproof.theorems.library.laws.means import MEAN, keeps_affine, keeps_range, keeps_totals
from pacproof.theorems.library.laws.reordering import MANY, is_arrangement, m, others
from pacproof.theorems.library.means import bounded_between, mean_between
from pacproof.theorems.library.sums import sum_of, total_congruent, total_monotone, total_scaled
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    distinct,
    j,
    occurs,
    pick,
    pick_entries,
    positions,
    s,
    t,
    z,
)

S = pp.variable("S", pp.set_sort(pp.INT))
score = pp.variable("score", pp.function_sort(SAMPLE, SAMPLE, pp.REAL))
_FREE = pp.set_of(i, ~occurs(i, positions))


@pp.lemma(pp.for_all((K, positions), count(K, _FREE) >= K - pp.length(positions)))
def most_positions_are_free(p: pp.Proof) -> None:
    p.intro()
    natural, taken = first_positions(K), pp.set_of(i, occurs(i, positions))
    p.have(pp.length(natural) == K)
    p.use(few_entries_are_shared(natural, positions), distinct)
    p.use(count_congruent(K, taken, pp.set_of(i, occurs(natural[i], positions))))
    p.use(count_of_complement(K, taken))


@pp.lemma(
    pp.for_all(
        (K, positions, j),
        pp.implies(
            is_arrangement(positions, K),
            pp.below(j, K),
            _FREE(j),
            is_arrangement(append(positions, j), K),
        ),
    )
)
def arrangement_grows(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_arrangement, distinct, occurs, append_entries(positions, j))


@pp.lemma(
    pp.for_all(
        (m, K, positions),
        pp.implies(
            is_arrangement(positions, K),
            pp.length(positions) + m <= K,
            pp.exists(
                others,
                is_arrangement(others, K)
                & (pp.length(others) == pp.length(positions) + m)
                & pp.for_all(
                    i, pp.implies(pp.below(i, pp.length(positions)), others[i] == positions[i])
                ),
            ),
        ),
    )
)
def arrangement_extends(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(positions)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.obtain("others", shorter(K, positions))
    free = pp.set_of(i, ~occurs(i, others))
    step.use(most_positions_are_free(K, others))
    step.obtain("j", step.have(pp.exists(j, pp.below(j, K) & free(j)), count_zero(K, free)))
    step.witness(append(others, j))
    step.qed(step.use(arrangement_grows(K, others, j)), append_entries(others, j))


@pp.lemma(
    pp.for_all(
        (m, K, positions, S),
        pp.implies(
            is_arrangement(positions, K),
            m <= pp.length(positions),
            count_of(m, i, S(positions[i])) <= count(K, S),
        ),
    )
)
def arrangement_counts_no_more(p: pp.Proof) -> None:
    chosen = pp.set_of(i, S(positions[i]))
    base, step = p.induction()
    base.intro()
    base.qed(pp.opening(count(0, chosen)), count_in_range(K, S))
    step.fix()
    fewer = step.assume()
    within, different = step.intro()[0].unfolded(is_arrangement).parts()
    last = positions[m]
    rest, one = pp.set_of(i, S(i) & (i != last)), pp.set_of(i, S(i) & (i == last))
    step.use(within(m))
    step.use(fewer(K, positions, rest))
    step.use(
        count_congruent(m, chosen, pp.set_of(i, rest(positions[i]))),
        different.unfolded(distinct)(j=m),
    )
    step.use(count_step(m, chosen))
    step.use(count_of_union(K, rest, one))
    step.use(count_congruent(K, S, pp.set_of(i, pp.any_of(rest(i), one(i)))))
    shared = pp.set_of(i, pp.all_of(rest(i), one(i)))
    step.have(count(K, shared) == 0, count_zero(K, shared))
    step.have(count(K, one) >= indicator(S(last)), count_zero(K, one), count_in_range(K, one))


def on_arrangements(function: pp.Term, size: pp.Operand, least: pp.Operand) -> pp.Term:
    return pp.for_all(
        positions,
        pp.implies(
            is_arrangement(positions, K),
            pp.length(positions) == size,
            MANY(pp.function_of(s, function(s, pick(s, positions)))) >= least,
        ),
    )


def _in_unit_interval(function: pp.Term) -> pp.Term:
    return pp.for_all((s, t), pp.between(0, function(s, t), 1))


_ONE_MORE = pp.function_of((s, t), mean(empirical(s), pp.function_of(z, score(s, append(t, z)))))


@pp.lemma(
    pp.for_all(
        (M, K, n, score, c),
        pp.implies(
            MEAN,
            K >= 1,
            c <= 1,
            _in_unit_interval(score),
            on_arrangements(score, n + 1, c),
            on_arrangements(_ONE_MORE, n, c - n / K),
        ),
    )
)
def one_more_position(p: pp.Proof) -> None:
    """It repeats one of n earlier positions with probability at most n/K."""
    _, _, _, _, large, *_ = p.intro()
    p.use(iterated_is_mean(K, M))
    terms = pp.function_of((j, s), score(s, pick(s, append(positions, j))))
    summed = pp.function_of(s, sum_of(K, j, terms(j, s)))
    with p.show(pp.for_all(j, bounded(terms(j)) & (MANY(terms(j)) >= 0))) as ranges:
        ranges.fix()
        ranges.use(keeps_range(MANY, terms(j), 0, 1))
    added = p.use(keeps_totals(K, MANY, terms), ranges)
    averaged = pp.function_of(s, _ONE_MORE(s, pick(s, positions)))
    scaled = pp.function_of(s, (1 / K) * summed(s) + 0)
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == K, averaged(s) == scaled(s)))) as same:
        same.intro()
        drawn = pp.function_of(z, score(s, append(pick(s, positions), z)))
        with same.show(pp.for_all(j, drawn(s[j]) == terms(j, s))) as each:
            each.fix()
            each.use(
                pp.extensionality(append(pick(s, positions), s[j]), pick(s, append(positions, j))),
                pick_entries(s, positions),
                pick_entries(s, append(positions, j)),
                append_entries(positions, j),
                append_entries(pick(s, positions), s[j]),
            )
        by_position = pp.function_of(j, drawn(s[j]))
        same.use(total_congruent(K, by_position, pp.function_of(j, terms(j, s))), each)
        added_up = same.have(sum_of(pp.length(s), j, by_position(j)) == summed(s))
        average = same.use(empirical_mean(s, drawn))
        same.algebra(same.goal, average, added_up, pp.length(s) == K, K >= 1)
    floor = pp.function_of(j, c * indicator(_FREE(j)))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, K), floor(j) <= MANY(terms(j))))) as each:
        each.intro()
        cases = each.have(
            MANY(terms(j)) >= pp.if_else(_FREE(j), c, 0),
            ranges(j),
            large(append(positions, j)),
            arrangement_grows(K, positions, j),
            append_entries(positions, j).parts()[0],
        )
        each.algebra(each.goal, cases)
    p.algebra(
        p.goal,
        p.use(iterated_congruent(K, M, averaged, scaled), same),
        p.use(keeps_affine(MANY, scaled, 1 / K, summed, 0)).parts()[1],
        added.parts()[1],
        p.use(total_monotone(K, floor, pp.function_of(j, MANY(terms(j)))), each),
        p.use(total_scaled(K, c, pp.function_of(j, indicator(_FREE(j))))),
        p.use(count_as_total(K, _FREE)),
        p.have(count(K, _FREE) >= K - n, most_positions_are_free(K, positions)),
        p.use(count_in_range(K, _FREE)),
        K >= 1,
        c <= 1,
        n >= 0,
    )


def _resampled(function: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.function_of(s, mean(iid(empirical(s), size), function(s)))


@pp.lemma(
    pp.for_all(
        (n, M, K, score, c),
        pp.implies(
            MEAN,
            K >= 1,
            c <= 1,
            _in_unit_interval(score),
            on_arrangements(score, n, c),
            MANY(_resampled(score, n)) >= c - n * n / K,
        ),
    )
)
def resampling(p: pp.Proof) -> None:
    """n draws from the empirical distribution of K are almost n distinct ones of the K."""
    base, step = p.induction()
    large = base.intro()[-1]
    none = first_positions(0)
    unpicked = pp.function_of(s, score(s, pick(s, none)))
    with base.show(pp.for_all(s, _resampled(score, 0)(s) == unpicked(s))) as same:
        same.fix()
        same.use(no_draws(empirical(s), score(s), pick(s, none)), pick_entries(s, none))
    base.algebra(
        base.goal,
        base.use(iterated_congruent(K, M, _resampled(score, 0), unpicked), same),
        base.use(large(none), is_arrangement, distinct),
        K >= 1,
    )
    step.fix()
    fewer = step.assume()
    step.intro()
    with step.show(_in_unit_interval(_ONE_MORE)) as in_range:
        in_range.intro()
        in_range.use(mean_between(empirical(s), pp.function_of(z, score(s, append(t, z))), 0, 1))
    step.algebra(c - n / K <= 1, c <= 1, n >= 0, K >= 1)
    large = step.use(one_more_position(M, K, n, score, c))
    shorter = step.use(fewer(M, K, _ONE_MORE, c - n / K), in_range, large)
    with step.show(
        pp.for_all(s, _resampled(score, n + 1)(s) == _resampled(_ONE_MORE, n)(s))
    ) as same:
        same.fix()
        same.use(bounded_between(score(s), 0, 1))
        same.use(one_more_draw(empirical(s), n, score(s)))
    equal = step.use(
        iterated_congruent(K, M, _resampled(score, n + 1), _resampled(_ONE_MORE, n)), same
    )
    step.algebra(step.goal, shorter, equal, n >= 0, K >= 1)
