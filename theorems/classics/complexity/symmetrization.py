"""The worst gap between a mean and its average has a mean of at most twice the complexity.

This holds under any mean whose draws can be reordered, which is all that a discrete distribution
and a law with measurable suprema have to show.
"""

import pacproof as pp
from pacproof.theorems.classics.complexity.signs import (
    FAIR,
    fair_coin_is_the_coin,
    flipped,
    signed_sum,
    signs_are_symmetric,
    tosses,
)
from pacproof.theorems.classics.complexity.suprema import (
    supremum,
    supremum_is_least,
    supremum_within,
)
from pacproof.theorems.classics.concentration.mcdiarmid import has_differences, tails_under_any_mean
from pacproof.theorems.classics.moments.averages import average_of_first, on_samples
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import Z, bounded, i, s, z
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.laws.blocks import (
    iterated_in_blocks,
    later_block,
    mean_of_sample_sum,
)
from pacproof.theorems.library.laws.definitions import M, iterated, measure
from pacproof.theorems.library.laws.discrete import discrete_is_mean
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    defined_throughout,
    iterated_is_mean,
    iterated_monotone,
    outermost_condition,
    sample_measure_monotone,
)
from pacproof.theorems.library.laws.means import (
    MEAN,
    keeps_affine,
    keeps_combinations,
    keeps_range,
    mean_at_most_combination,
    measure_in_range,
    measure_subadditive,
)
from pacproof.theorems.library.laws.reordering import is_arrangement
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.splicing import join, join_entries
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_at_least,
    total_at_most,
    total_congruent,
    total_monotone,
    total_of_constant,
    total_of_one_term,
    total_of_sum,
)
from pacproof.theorems.library.tuples import distinct, j, pick, pick_entries, positions, t

H = pp.sort_variable("H")
h, loss = pp.variable("h", H), pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
n, u = pp.nat("n"), pp.variable("u", s.sort)
c, delta = pp.variables("c delta", pp.REAL)

in_unit_range = pp.for_all((h, z), pp.between(0, loss(h, z), 1))
margin = sqrt(log(1 / delta) / (2 * n))


def correlations(signs: pp.Term = tosses, sample: pp.Term = s) -> pp.Term:
    return pp.function_of(h, signed_sum(n, i, loss(h, sample[i]), signs))


def best_fit(signs: pp.Term = tosses) -> pp.Term:
    """The largest signed sum, as a function of the sample."""
    return pp.function_of(s, supremum(correlations(signs)))


_fits = pp.function_of(tosses, DRAWS(best_fit()))


@pp.lemma(
    pp.for_all(
        (n, loss, c, s, tosses),
        pp.implies(
            pp.for_all((h, z), within(c, loss(h, z))),
            bounded(correlations()) & pp.for_all(h, within(n * c, correlations()(h))),
        ),
    )
)
def signed_losses_bounded(p: pp.Proof) -> None:
    (inside,) = p.intro()
    with p.show(p.goal.args[1]) as sums:
        sums.intro()
        terms = correlations()(h).args[1]
        ends = (
            sums.use(total_at_most(n, terms, c), inside),
            sums.use(total_at_least(n, terms, -c), inside),
        )
        sums.algebra(sums.goal, *ends)
    p.use(bounded_between(correlations(), -(n * c), n * c), sums)
    p.qed(sums)


def _suprema_exist(p: pp.Proof) -> None:
    limit, _ = p.obtain("c", p.intro()[1])
    outer = outermost_condition(p.goal)
    with p.show(pp.for_all(tosses, outer.args[3](tosses))) as each:
        each.fix()
        inner = each.goal.args[0]
        each.use(defined_throughout(each, inner), signed_losses_bounded(n, loss, limit))
    p.use(defined_throughout(p, outer), each)


complexity_under = pp.define(
    "complexity_under",
    (loss, M, n),
    iterated(FAIR, n, _fits) / n,
    domain=(n >= 1) & pp.exists(c, pp.for_all((h, z), within(c, loss(h, z)))),
    words="the mean, over n signs and n draws from M, of the largest average of signed losses",
    well_defined=_suprema_exist,
)


def reorders(mean: pp.Term, function: pp.Term) -> pp.Term:
    """The function has the same mean on any n of 2n draws."""
    picked = pp.function_of(s, function(pick(s, positions)))
    return pp.for_all(
        positions,
        pp.implies(
            is_arrangement(positions, n + n),
            pp.length(positions) == n,
            iterated(mean, n + n, picked) == iterated(mean, n, function),
        ),
    )


def covers(mean: pp.Term, complexity: pp.Term) -> pp.Term:
    covered = mean(loss(h)) <= average_of_first(n, s, loss(h)) + 2 * complexity + margin
    return pp.set_of(s, pp.for_all(h, covered))


def _losses(sample: pp.Term) -> pp.Term:
    return pp.function_of(j, loss(h, sample[j]))


def _gaps(sample: pp.Term) -> pp.Term:
    return pp.function_of(h, n * M(loss(h)) - total(n, _losses(sample)))


_worst = pp.function_of(s, supremum(_gaps(s)))
_REORDERS = pp.for_all(tosses, reorders(M, best_fit()))


@pp.lemma(
    pp.for_all((n, loss, s, tosses, h), pp.implies(in_unit_range, within(n, correlations()(h))))
)
def signed_losses_within(p: pp.Proof) -> None:
    p.intro()
    p.qed(p.use(signed_losses_bounded(n, loss, 1, s, tosses)))


def _suprema_in_range(sums: pp.Term) -> pp.Term:
    attained = pp.for_all(h, sums(h) <= supremum(sums))
    ranged = pp.for_all(s, within(n, supremum(sums)) & attained)
    return ranged & bounded(pp.function_of(s, supremum(sums)))


def _by_ranges(p: pp.Proof, sums: pp.Term, each_within: pp.Fact | pp.Proof) -> None:
    with p.show(p.goal.args[0]) as each:
        each.fix()
        each.qed(
            each.use(supremum_within(sums, n), each_within),
            each.use(supremum_is_least(sums, n), each_within),
        )
    p.qed(each, p.use(bounded_between(p.goal.args[1].args[0], -n, n), each))


@pp.lemma(
    pp.for_all((n, loss, tosses), pp.implies(in_unit_range, _suprema_in_range(correlations())))
)
def best_fit_in_range(p: pp.Proof) -> None:
    p.intro()
    _by_ranges(p, correlations(), signed_losses_within(n, loss, sigma=tosses))


@pp.lemma(pp.for_all((n, M, loss), pp.implies(MEAN, in_unit_range, _suprema_in_range(_gaps(s)))))
def worst_gap_in_range(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all((s, h), within(n, _gaps(s)(h)))) as each:
        each.intro()
        ends = each.use(total_at_most(n, _losses(s), 1)), each.use(total_at_least(n, _losses(s), 0))
        each.algebra(each.goal, *ends, each.use(keeps_range(M, loss(h), 0, 1)), n >= 0)
    _by_ranges(p, _gaps(s), each)


@pp.lemma(
    pp.for_all(
        (n, M, loss),
        pp.implies(
            MEAN, in_unit_range, has_differences(_worst, n, pp.function_of(i, pp.lift(1, pp.REAL)))
        ),
    )
)
def one_draw_matters_little(p: pp.Proof) -> None:
    p.intro()
    ranged, _ = p.use(worst_gap_in_range(n, M, loss)).parts()
    p.unfold(has_differences)
    p.intro()
    with p.show(pp.for_all(h, _gaps(s)(h) <= _worst(u) + 1)) as each:
        each.intro()
        change = pp.function_of(j, pp.if_else(j == i, pp.lift(1, pp.REAL), 0))
        each.use(total_monotone(n, _losses(u), pp.function_of(j, _losses(s)(j) + change(j))))
        each.use(total_of_one_term(n, change, i))
        each.qed(total_of_sum(n, _losses(s), change), ranged(u).parts()[-1](h))
    p.qed(p.use(supremum_is_least(_gaps(s), _worst(u) + 1), each))


def _places(signs: pp.Term) -> pp.Term:
    """Of two samples in a row, draw i of the second where its sign is plus, else of the first."""
    return pp.tuple_of(n, i, pp.if_else(signs[i], n + i, i))


def _mixed(signs: pp.Term) -> pp.Term:
    return pp.function_of(s, best_fit(signs)(pick(s, _places(signs))))


_both = pp.function_of(s, 1 * _mixed(tosses)(s) + _mixed(flipped(n))(s))


@pp.lemma(
    pp.for_all(
        (n, loss, tosses, s, t, h),
        pp.implies(
            in_unit_range,
            pp.length(s) == n,
            pp.length(t) == n,
            total(n, _losses(t)) - total(n, _losses(s)) <= _both(join(s, t)),
        ),
    )
)
def two_samples_by_signs(p: pp.Proof) -> None:
    """The difference between two samples is a signed sum, plus one with the signs flipped."""
    p.intro()
    terms, entries = [], [join_entries(s, t)]
    for signs in (tosses, flipped(n)):
        sample = pick(join(s, t), _places(signs))
        ranged, _ = p.use(best_fit_in_range(n, loss, signs)).parts()
        p.use(ranged(sample).parts()[-1](h))
        terms.append(correlations(signs, sample)(h).args[1])
        entries.append(pick_entries(join(s, t), _places(signs)))
    signed = pp.function_of(i, terms[0](i) + terms[1](i))
    rebuilt = pp.function_of(i, signed(i) + _losses(s)(i))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, n), _losses(t)(i) == rebuilt(i)))) as each:
        each.intro()
        each.qed(entries)
    p.use(total_congruent(n, _losses(t), rebuilt), each)
    p.qed(total_of_sum(n, signed, _losses(s)), total_of_sum(n, *terms))


@pp.lemma(
    pp.for_all(
        (n, M, loss, tosses),
        pp.implies(
            MEAN, in_unit_range, _REORDERS, DRAWS(_worst) <= _fits(tosses) + _fits(flipped(n))
        ),
    )
)
def worst_gap_by_signs(p: pp.Proof) -> None:
    """A second sample stands in for the means, and the signs shuffle the two."""
    *_, reordered = p.intro()
    ranges = []
    for signs in (tosses, flipped(n)):
        ranges.append(p.use(best_fit_in_range(n, loss, signs)))
        picking = pp.function_of(s, pick(s, _places(signs)))
        p.use(bounded_composition(best_fit(signs), picking), ranges[-1])
        arranged = p.have(is_arrangement(_places(signs), n + n), is_arrangement, distinct)
        p.use(reordered(signs, _places(signs)), arranged)
    for size in (n, n + n):
        p.use(iterated_is_mean(size, M))
    p.use(keeps_combinations(iterated(M, n + n), _both, 1, _mixed(tosses), _mixed(flipped(n))))
    inner = later_block(_both, n)
    second = inner(s).args[2]
    with p.show(pp.for_all(s, bounded(second) & within(2 * n, inner(s)))) as small:
        small.fix()
        small.use(keeps_range(DRAWS, second, -(2 * n), 2 * n), ranges)
    with p.show(on_samples(n, _worst(s) <= inner(s))) as below:
        below.intro()
        with below.show(pp.for_all(h, _gaps(s)(h) <= inner(s))) as each:
            each.fix()
            summed = pp.function_of(t, total(n, _losses(t)))
            gap = pp.function_of(t, summed(t) - total(n, _losses(s)))
            each.use(mean_of_sample_sum(n, M, loss(h)), bounded_between(loss(h), 0, 1))
            each.use(keeps_affine(DRAWS, gap, 1, summed, -total(n, _losses(s))))
            pointwise = two_samples_by_signs(n, loss, tosses, s, h=h)
            each.use(iterated_monotone(n, M, gap, second), pointwise, small(s))
        below.qed(below.use(supremum_is_least(_gaps(s), inner(s)), each))
    p.use(bounded_between(inner, -(2 * n), 2 * n), small)
    p.use(iterated_monotone(n, M, _worst, inner), below, p.use(worst_gap_in_range(n, M, loss)))
    p.qed(iterated_in_blocks(n, M, n, _both))


@pp.lemma(
    pp.for_all(
        (n, M, loss),
        pp.implies(MEAN, in_unit_range, _REORDERS, DRAWS(_worst) <= 2 * iterated(FAIR, n, _fits)),
    )
)
def worst_gap_by_complexity(p: pp.Proof) -> None:
    p.intro()
    signs, worst = iterated(FAIR, n), pp.function_of(tosses, DRAWS(_worst))
    p.use(iterated_is_mean(n, FAIR), fair_coin_is_the_coin, discrete_is_mean(COIN))
    with p.show(pp.for_all(tosses, within(n, _fits(tosses)))) as small:
        small.fix()
        ranged = small.use(best_fit_in_range(n, loss, tosses))
        small.use(keeps_range(DRAWS, best_fit(), -n, n), ranged, iterated_is_mean(n, M))
    p.use(bounded_between(_fits, -n, n), small)
    turned = p.use(bounded_composition(_fits, pp.function_of(tosses, flipped(n)))).statement.args[0]
    p.use(keeps_range(signs, worst, DRAWS(_worst), DRAWS(_worst)))
    mean_at_most_combination(
        p,
        signs,
        worst,
        (1, _fits),
        (1, turned),
        by=lambda q, at: [q.use(worst_gap_by_signs(n, M, loss, at))],
    )
    p.qed(signs_are_symmetric(n, _fits))


_CONFIDENCE = n >= 1, pp.between(0, delta, 1, "(]")


@pp.lemma(pp.for_all((n, delta), pp.implies(*_CONFIDENCE, (1 / delta > 0) & (margin.args[0] >= 0))))
def margin_exists(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(confidence_term(1, delta)), n >= 1, delta > 0)


@pp.lemma(
    pp.for_all(
        (M, loss, n, delta, c),
        pp.implies(
            MEAN,
            in_unit_range,
            *_CONFIDENCE,
            _REORDERS,
            c == complexity_under(loss, M, n),
            measure(DRAWS, covers(M, c)) >= 1 - delta,
        ),
    )
)
def uniform_bound(p: pp.Proof) -> None:
    """By McDiarmid's inequality the worst gap is rarely far above its mean."""
    *_, named = p.intro()
    epsilon, one = n * margin, pp.lift(1, pp.REAL)
    p.use(margin_exists(n, delta))
    p.use(confidence_term(1, delta))
    root = p.use(sqrt_squared(margin.args[0]))
    p.algebra((epsilon >= 0) & (-2 * epsilon**2 / n == -log(1 / delta)), root, n >= 1)
    p.algebra(sum_of(n, i, one**2) <= n, p.use(total_of_constant(n, one**2)))
    ranged, limited = p.use(worst_gap_in_range(n, M, loss)).parts()
    p.use(one_draw_matters_little(n, M, loss))
    p.use(tails_under_any_mean(M, n, _worst, pp.function_of(i, one), n, epsilon), limited)
    high = pp.set_of(s, _worst(s) >= DRAWS(_worst) + epsilon)
    low = pp.set_of(s, ~high(s))
    expected = p.use(worst_gap_by_complexity(n, M, loss))
    with p.show(on_samples(n, pp.implies(low(s), covers(M, c)(s)))) as enough:
        _, small = enough.intro()
        enough.algebra(
            enough.goal,
            small,
            ranged(s).parts()[-1](h),
            expected,
            named.unfolded(complexity_under),
            n >= 1,
        )
    p.use(sample_measure_monotone(n, M, low, covers(M, c)), enough)
    everything = pp.set_of(s, pp.TRUE)
    p.use(iterated_is_mean(n, M))
    p.use(p.use(measure_in_range(DRAWS, everything)).parts()[1])
    p.use(measure_subadditive(DRAWS, everything, high, low))
