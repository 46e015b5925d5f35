"""The worst gap between a mean and its average has a mean of at most twice the complexity.

The draws are given their signs one at a time. The offset A holds those that have one already.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.complexity.signs import mean_of_a_toss, signed_sum, toss, tosses
from pacproof.theorems.classics.complexity.suprema import (
    supremum,
    supremum_is_least,
    supremum_within,
)
from pacproof.theorems.classics.concentration.exponential_moments import sample_sum_appended
from pacproof.theorems.classics.moments.averages import on_samples
from pacproof.theorems.classics.moments.exchange import means_commute, sections_within
from pacproof.theorems.classics.moments.linearity import mean_of_combination, within
from pacproof.theorems.foundations.probability import P, Z, bounded, i, mean, mean_monotone, s, z
from pacproof.theorems.foundations.sampling import iid, no_draws, one_more_draw
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.means import bounded_between, mean_between, mean_of
from pacproof.theorems.library.samples import (
    EMPTY,
    last_draw_bounded,
    sample_mean_congruent,
    sample_mean_monotone,
)
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_at_least,
    total_at_most,
    total_congruent,
    total_step,
)
from pacproof.theorems.library.tuples import append, append_entries

H = pp.sort_variable("H")
h, loss = pp.variable("h", H), pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
A = pp.variable("A", pp.function_sort(H, pp.REAL))
n, c = pp.nat("n"), pp.variable("c", pp.REAL)
F, G = pp.variables("F G", pp.function_sort(s.sort, pp.REAL))
U, V, X = pp.variables("U V X", pp.function_sort(Z, H, pp.REAL))
middle = pp.variable("middle", pp.function_sort(Z, s.sort, pp.REAL))

in_unit_range = pp.for_all((h, z), pp.between(0, loss(h, z), 1))
_small = pp.for_all(h, within(c, A(h)))


def _signed(
    count: pp.Operand, offset: pp.Term, sample: pp.Term = s, signs: pp.Term = tosses
) -> pp.Term:
    return pp.function_of(h, offset(h) + signed_sum(count, i, loss(h, sample[i]), signs))


def _gap(count: pp.Operand, offset: pp.Term, sample: pp.Term = s) -> pp.Term:
    return pp.function_of(
        h, offset(h) + sum_of(count, i, (mean(P, loss(h)) - loss(h, sample[i])) / 2)
    )


def _best(count: pp.Operand, offset: pp.Term, sample: pp.Term = s) -> pp.Term:
    return pp.function_of(tosses, supremum(_signed(count, offset, sample)))


def best_fit(count: pp.Operand, offset: pp.Term, sample: pp.Term = s) -> pp.Term:
    """The mean, over the signs, of the largest signed sum."""
    return mean(iid(COIN, count), _best(count, offset, sample))


def half_gap(count: pp.Operand, offset: pp.Term, sample: pp.Term = s) -> pp.Term:
    return supremum(_gap(count, offset, sample))


@pp.lemma(
    pp.for_all(
        (n, loss, s, tosses, h),
        pp.implies(in_unit_range, within(n, signed_sum(n, i, loss(h, s[i])))),
    )
)
def signed_losses_within(p: pp.Proof) -> None:
    p.intro()
    terms = signed_sum(n, i, loss(h, s[i])).args[1]
    p.qed(total_at_most(n, terms, 1), total_at_least(n, terms, -1))


@pp.lemma(
    pp.for_all(
        (n, loss, A, c, s),
        pp.implies(in_unit_range, _small, bounded(_best(n, A)) & within(c + n, best_fit(n, A))),
    )
)
def best_fit_within(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(tosses, within(c + n, _best(n, A)(tosses)))) as each:
        each.intro()
        each.use(supremum_within(_signed(n, A), c + n), signed_losses_within(n, loss, s, tosses))
    p.use(bounded_between(_best(n, A), -(c + n), c + n), each)
    p.use(mean_between(iid(COIN, n), _best(n, A), -(c + n), c + n), each)


@pp.lemma(
    pp.for_all(
        (n, P, loss, A, c, s),
        pp.implies(
            in_unit_range,
            _small,
            pp.for_all(h, within(c + n, _gap(n, A)(h))) & within(c + n, half_gap(n, A)),
        ),
    )
)
def half_gap_within(p: pp.Proof) -> None:
    _, small = p.intro()
    with p.show(p.goal.args[0]) as sums:
        sums.intro()
        terms = _gap(n, A)(h).args[1].args[1]
        sums.use(mean_between(P, loss(h), 0, 1))
        sums.qed(total_at_most(n, terms, 1), total_at_least(n, terms, -1), small(h))
    p.qed(p.use(supremum_within(_gap(n, A), c + n), sums), sums)


_raised, _lowered = pp.function_of(h, A(h) + loss(h, z)), pp.function_of(h, A(h) - loss(h, z))


@pp.lemma(
    pp.for_all(
        (n, loss, A, c, s, z),
        pp.implies(
            in_unit_range,
            _small,
            pp.length(s) == n,
            best_fit(n + 1, A, append(s, z)) == (best_fit(n, _raised) + best_fit(n, _lowered)) / 2,
        ),
    )
)
def best_fit_by_last_sign(p: pp.Proof) -> None:
    p.intro()
    longer = append(s, z)
    whole = _best(n + 1, A, longer)
    averaged = pp.function_of(tosses, mean_of(COIN, toss, whole(append(tosses, toss))))
    up, down = _best(n, _raised), _best(n, _lowered)
    mixed = pp.function_of(tosses, (up(tosses) + down(tosses)) / 2)
    with p.show(
        pp.for_all(tosses, pp.implies(pp.length(tosses) == n, averaged(tosses) == mixed(tosses)))
    ) as each:
        each.intro()
        for side, offset in ((pp.TRUE, _raised), (pp.FALSE, _lowered)):
            signs = append(tosses, side)
            left, right = _signed(n + 1, A, longer, signs), _signed(n, offset)
            with each.show(pp.for_all(h, left(h) == right(h))) as same:
                same.intro()
                terms, earlier = (one(h).args[1].args[1] for one in (left, right))
                entries = append_entries(s, z), append_entries(tosses, side)
                same.qed(total_congruent(n, terms, earlier), total_step(n, terms), entries)
            each.use(pp.extensionality(left, right), same)
        each.qed(mean_of_a_toss(pp.function_of(toss, whole(append(tosses, toss)))))
    p.use(best_fit_within(n + 1, loss, A, c, longer))
    for offset in (_raised, _lowered):
        p.use(best_fit_within(n, loss, offset, c + 1, s))
    half = Fraction(1, 2)
    p.use(mean_of_combination(iid(COIN, n), mixed, half, up, half, down, 0))
    p.use(sample_mean_congruent(n, COIN, averaged, mixed), each, last_draw_bounded(COIN, whole))
    p.use(one_more_draw(COIN, n, whole))


def _tops(family: pp.Term) -> pp.Term:
    return pp.function_of(z, supremum(family(z)))


@pp.lemma(
    pp.for_all(
        (P, loss, A, c, X, U, V),
        pp.implies(
            in_unit_range,
            _small,
            pp.for_all(
                (z, h),
                pp.all_of(
                    X(z, h) == A(h) + (mean(P, loss(h)) - loss(h, z)) / 2,
                    U(z, h) == _raised(h),
                    V(z, h) == _lowered(h),
                ),
            ),
            mean(P, _tops(X)) <= mean_of(P, z, (supremum(U(z)) + supremum(V(z))) / 2),
        ),
    )
)
def one_draw_gets_a_sign(p: pp.Proof) -> None:
    """A + mean is at most the mean of the supremum of A + loss."""
    p.intro()
    with p.show(pp.for_all(h, bounded(loss(h)) & pp.between(0, mean(P, loss(h)), 1))) as means:
        means.intro()
        means.qed(bounded_between(loss(h), 0, 1), mean_between(P, loss(h), 0, 1))
    tops = []
    for family in (X, U, V):
        above = pp.for_all(h, family(z, h) <= supremum(family(z)))
        with p.show(pp.for_all(z, above & within(c + 1, supremum(family(z))))) as top:
            top.intro()
            top.qed(supremum_within(family(z), c + 1), supremum_is_least(family(z), c + 1), means)
        p.use(bounded_between(_tops(family), -(c + 1), c + 1), top)
        tops.append(top)
    high, half = mean(P, _tops(U)), Fraction(1, 2)
    with p.show(pp.for_all(h, A(h) + mean(P, loss(h)) <= high)) as reached:
        reached.intro()
        moved = pp.function_of(z, U(z, h))
        reached.use(mean_of_combination(P, moved, 1, loss(h), 0, loss(h), A(h)), means(h))
        reached.use(mean_monotone(P, moved, _tops(U)), tops[1])
    cover = pp.function_of(z, (high + supremum(V(z))) / 2)
    with p.show(pp.for_all(z, supremum(X(z)) <= cover(z))) as covered:
        covered.intro()
        covered.qed(covered.use(supremum_is_least(X(z), cover(z)), reached, tops[2].fact(z)))
    p.use(mean_of_combination(P, cover, half, _tops(V), 0, _tops(V), high / 2))
    p.use(mean_monotone(P, _tops(X), cover), covered)
    p.use(mean_of_combination(P, p.goal.args[1].args[1], half, _tops(U), half, _tops(V), 0))


@pp.lemma(
    pp.for_all(
        (P, n, F, middle, G, c),
        pp.implies(
            bounded(F),
            pp.for_all((z, s), within(c, middle(z, s))),
            pp.for_all(s, within(c, G(s))),
            on_samples(n, mean_of(P, z, F(append(s, z))) <= mean_of(P, z, middle(z, s))),
            pp.for_all(z, mean(iid(P, n), middle(z)) <= mean_of(iid(P, n), s, G(append(s, z)))),
            mean(iid(P, n + 1), F) <= mean(iid(P, n + 1), G),
        ),
    )
)
def compare_in_two_stages(p: pp.Proof) -> None:
    """First given the earlier draws, then given the last."""
    p.intro()
    draws, ending = iid(P, n), pp.function_of(z, pp.function_of(s, G(append(s, z))))
    for table in (middle, ending):
        p.use(means_commute(P, draws, table, c))
        p.have(bounded(pp.function_of(z, mean(draws, table(z)))), sections_within(draws, table, c))
    turned = pp.function_of(s, pp.function_of(z, middle(z, s)))
    inner = pp.function_of(s, mean(P, turned(s)))
    p.have(bounded(inner), sections_within(P, turned, c))
    p.use(
        sample_mean_monotone(n, P, pp.function_of(s, mean_of(P, z, F(append(s, z)))), inner),
        last_draw_bounded(P, F),
    )
    p.use(
        mean_monotone(P, *(pp.function_of(z, mean(draws, table(z))) for table in (middle, ending)))
    )
    p.qed(one_more_draw(P, n, F), one_more_draw(P, n, G), bounded_between(G, -c, c))


def _gaps(count: pp.Operand, offset: pp.Term) -> pp.Term:
    return pp.function_of(s, half_gap(count, offset))


def _fits(count: pp.Operand, offset: pp.Term) -> pp.Term:
    return pp.function_of(s, best_fit(count, offset))


@pp.lemma(
    pp.for_all(
        (n, P, loss, A, c),
        pp.implies(
            in_unit_range,
            _small,
            pp.for_all(s, within(c + n, half_gap(n, A)) & within(c + n, best_fit(n, A)))
            & bounded(_gaps(n, A))
            & bounded(_fits(n, A)),
        ),
    )
)
def gaps_and_fits_within(p: pp.Proof) -> None:
    p.intro()
    with p.show(p.goal.args[0]) as each:
        each.intro()
        each.qed(best_fit_within(n, loss, A, c, s), half_gap_within(n, P, loss, A, c, s))
    p.qed(each, [bounded_between(one(n, A), -(c + n), c + n) for one in (_gaps, _fits)])


@pp.lemma(
    pp.for_all(
        (n, P, loss, A, c),
        pp.implies(
            in_unit_range, _small, mean(iid(P, n), _gaps(n, A)) <= mean(iid(P, n), _fits(n, A))
        ),
    )
)
def symmetrization_with_offset(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    nothing = pp.tuple_of(0, i, pp.TRUE)
    base.use(no_draws(P, _gaps(0, A), EMPTY))
    base.use(no_draws(P, _fits(0, A), EMPTY))
    base.use(no_draws(COIN, _best(0, A, EMPTY), nothing))
    base.use(pp.extensionality(_gap(0, A, EMPTY), _signed(0, A, EMPTY, nothing)), total)
    step.fix()
    fewer = step.assume()
    step.intro()
    draws, half, longer = iid(P, n), Fraction(1, 2), append(s, z)
    mixed = pp.function_of(z, pp.function_of(s, (half_gap(n, _raised) + half_gap(n, _lowered)) / 2))
    with step.show(
        on_samples(n, mean_of(P, z, half_gap(n + 1, A, longer)) <= mean_of(P, z, mixed(z, s)))
    ) as first:
        first.intro()
        sums, _ = first.use(half_gap_within(n, P, loss, A, c, s)).parts()
        families = (_gap(n + 1, A, longer), _gap(n, _raised), _gap(n, _lowered))
        term = (mean(P, loss(h)) - loss(h, z)) / 2
        with first.show(pp.for_all((z, h), families[0](h) == _gap(n, A)(h) + term)) as added:
            added.intro()
            added.use(sample_sum_appended(n, pp.function_of(i, pp.function_of(z, term)), s, z))
        first.use(
            one_draw_gets_a_sign(
                P, loss, _gap(n, A), c + n, *(pp.function_of(z, each) for each in families)
            ),
            sums,
            added,
        )
    limit = c + (n + 1)
    ending = pp.function_of(s, best_fit(n + 1, A, longer))
    fits, *_ = step.use(gaps_and_fits_within(n + 1, P, loss, A, c)).parts()
    step.have(bounded(_gaps(n + 1, A)), gaps_and_fits_within(n + 1, P, loss, A, c))
    with step.show(
        pp.for_all(
            z,
            pp.for_all(s, within(limit, mixed(z, s)))
            & (mean(draws, mixed(z)) <= mean(draws, ending)),
        )
    ) as then:
        then.intro()
        ranges = []
        for offset in (_raised, _lowered):
            each, *limited = then.use(gaps_and_fits_within(n, P, loss, offset, c + 1)).parts()
            ranges.append(each)
            then.have(pp.all_of(*(one.statement for one in limited)), limited)
            then.use(fewer(P, loss, offset, c + 1))
        signed = pp.function_of(s, (best_fit(n, _raised) + best_fit(n, _lowered)) / 2)
        for whole, part in ((mixed(z), _gaps), (signed, _fits)):
            then.use(
                mean_of_combination(
                    draws, whole, half, part(n, _raised), half, part(n, _lowered), 0
                )
            )
        with then.show(on_samples(n, signed(s) == ending(s))) as same:
            same.intro()
            same.use(best_fit_by_last_sign(n, loss, A, c, s, z))
        then.use(
            sample_mean_congruent(n, P, signed, ending),
            same,
            bounded_between(ending, -limit, limit),
            fits,
        )
        then.qed(ranges)
    step.use(
        compare_in_two_stages(P, n, _gaps(n + 1, A), mixed, _fits(n + 1, A), limit),
        first,
        then,
        fits,
    )
