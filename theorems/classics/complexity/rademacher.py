"""With probability 1 − δ, every mean is at most its average + 2·complexity + √(log(1/δ)/2n)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.complexity.signs import signed_sum, tosses
from pacproof.theorems.classics.complexity.suprema import (
    supremum,
    supremum_is_least,
    supremum_within,
)
from pacproof.theorems.classics.complexity.symmetrization import (
    H,
    best_fit,
    gaps_and_fits_within,
    h,
    half_gap,
    half_gap_within,
    in_unit_range,
    loss,
    signed_losses_within,
    symmetrization_with_offset,
)
from pacproof.theorems.classics.concentration.mcdiarmid import claim as mcdiarmid
from pacproof.theorems.classics.concentration.mcdiarmid import has_differences
from pacproof.theorems.classics.moments.averages import average, on_samples
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import P, Z, bounded, i, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.means import bounded_between, mean_between, mean_congruent, mean_of
from pacproof.theorems.library.probability import chance, prob_of_complement
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.samples import sample_prob_monotone
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_congruent,
    total_monotone,
    total_of_constant,
    total_of_one_term,
    total_of_sum,
    total_scaled,
)

n, j, u = pp.nat("n"), pp.variable("j", pp.INT), pp.variable("u", s.sort)
c, delta = pp.variables("c delta", pp.REAL)

_correlations = pp.function_of(h, signed_sum(n, i, loss(h, s[i])))
_fit = pp.function_of(s, mean_of(iid(COIN, n), tosses, supremum(_correlations)))


def _all_is_bounded(p: pp.Proof) -> None:
    _, limited = p.intro()
    limit, inside = p.obtain("c", limited)
    most = n * limit
    with p.show(pp.for_all((s, tosses, h), within(most, _correlations(h)))) as sums:
        sums.intro()
        terms = _correlations(h).args[1]
        low, high = (pp.function_of(i, end) for end in (-limit, limit))
        sums.use(total_monotone(n, low, terms), inside)
        sums.use(total_monotone(n, terms, high), inside)
        ends = total_of_constant(n, -limit), total_of_constant(n, limit)
        sums.qed(ends, sums.algebra(n * -limit == -most))
    with p.show(pp.for_all((s, tosses), bounded(_correlations))) as each:
        each.intro()
        each.use(bounded_between(_correlations, -most, most), sums(s, tosses))
    best = _fit(s).args[1]
    with p.show(pp.for_all(s, bounded(best) & within(most, _fit(s)))) as fits:
        fits.intro()
        with fits.show(pp.for_all(tosses, within(most, best(tosses)))) as one:
            one.intro()
            one.use(supremum_within(_correlations, most), sums(s, tosses))
        fits.use(bounded_between(best, -most, most), one)
        fits.use(mean_between(iid(COIN, n), best, -most, most), one)
    p.use(bounded_between(_fit, -most, most), fits)
    p.qed(each, fits)


rademacher_complexity = pp.define(
    "rademacher_complexity",
    (loss, P, n),
    mean(iid(P, n), _fit) / n,
    domain=(n >= 1) & pp.exists(c, pp.for_all((h, z), within(c, loss(h, z)))),
    words="the mean, over n draws and n random signs, of the largest average of signed losses",
    well_defined=_all_is_bounded,
)

_zero, _half = pp.function_of(h, pp.lift(0, pp.REAL)), pp.lift(Fraction(1, 2), pp.REAL)
_worst, _halves = pp.function_of(s, half_gap(n, _zero)), pp.function_of(i, _half)


def _terms(sample: pp.Term) -> pp.Term:
    return pp.function_of(j, (mean(P, loss(h)) - loss(h, sample[j])) / 2)


def _gap(sample: pp.Term) -> pp.Term:
    return half_gap(n, _zero, sample).args[0]


@pp.lemma(
    pp.for_all((n, P, loss, s, h), pp.implies(in_unit_range, total(n, _terms(s)) <= _worst(s)))
)
def gap_below_the_worst(p: pp.Proof) -> None:
    p.intro()
    sums, _ = p.use(half_gap_within(n, P, loss, _zero, 0, s)).parts()
    above, _ = p.use(supremum_is_least(_gap(s), n), sums).parts()
    p.qed(above(h))


@pp.lemma(pp.for_all((n, P, loss), pp.implies(in_unit_range, has_differences(_worst, n, _halves))))
def one_draw_matters_little(p: pp.Proof) -> None:
    p.intro()
    p.unfold(has_differences)
    p.intro()
    with p.show(pp.for_all(h, _gap(s)(h) <= _worst(u) + _half)) as each:
        each.intro()
        change = pp.function_of(j, pp.if_else(j == i, _half, 0))
        each.use(total_monotone(n, _terms(s), pp.function_of(j, _terms(u)(j) + change(j))))
        each.use(total_of_one_term(n, change, i))
        each.qed(total_of_sum(n, _terms(u), change), gap_below_the_worst(n, P, loss, u, h))
    p.qed(p.use(supremum_is_least(_gap(s), _worst(u) + _half), each))


@pp.lemma(
    pp.for_all(
        (n, P, loss),
        pp.implies(
            in_unit_range, n >= 1, mean(iid(P, n), _worst) / n <= rademacher_complexity(loss, P, n)
        ),
    )
)
def worst_gap_by_complexity(p: pp.Proof) -> None:
    p.intro()
    shifted = pp.function_of(s, best_fit(n, _zero))
    with p.show(pp.for_all(s, shifted(s) == _fit(s))) as same:
        same.intro()
        with same.show(
            pp.for_all(tosses, shifted(s).args[1](tosses) == supremum(_correlations))
        ) as each:
            each.intro()
            each.use(pp.extensionality(each.goal.args[0].args[0], _correlations))
        same.use(mean_congruent(iid(COIN, n), shifted(s).args[1], _fit(s).args[1]), each)
    p.algebra(
        p.goal,
        p.use(symmetrization_with_offset(n, P, loss, _zero, 0)),
        p.use(mean_congruent(iid(P, n), shifted, _fit), same),
        pp.opening(rademacher_complexity(loss, P, n)),
        n >= 1,
    )


_margin = sqrt(log(1 / delta) / (2 * n))
_covered = mean(P, loss(h)) <= average(s, loss(h)) + 2 * rademacher_complexity(loss, P, n) + _margin

claim = pp.Claim(
    "classics.rademacher",
    kind="theorem",
    source=PAPER.at("Complexity"),
    statement=pp.for_all(
        (P, loss, n, delta),
        pp.implies(
            in_unit_range,
            n >= 1,
            pp.between(0, delta, 1, "(]"),
            chance(iid(P, n), s, pp.for_all(h, _covered)) >= 1 - delta,
        ),
    ),
    remarks=("H is the class of hypotheses, which may be infinite.", ATTRIBUTION),
).over(
    carriers={Z: range(2), H: range(2)},
    P=[pp.Distribution({0: Fraction(1, 8), 1: Fraction(7, 8)})],
    loss=[lambda h: lambda z: h * z],
    n=[1, 2],
    delta=[Fraction(1, 2)],
)


@claim.proof
def by_mcdiarmid(p: pp.Proof) -> None:
    p.intro()
    draws, epsilon, squares = iid(P, n), n * _margin / 2, sum_of(n, i, _half**2)
    confidence = p.use(confidence_term(1, delta))
    p.algebra(log(1 / delta) / (2 * n) >= 0, confidence, n >= 1)
    root = p.use(sqrt_squared(log(1 / delta) / (2 * n)))
    p.algebra(
        (squares > 0) & (epsilon >= 0) & (-2 * epsilon**2 / squares == -log(1 / delta)),
        root,
        p.use(total_of_constant(n, _half**2)),
        n >= 1,
    )
    p.have(bounded(_worst), gaps_and_fits_within(n, P, loss, _zero, 0))
    p.use(mcdiarmid(P, n, _worst, _halves, epsilon), one_draw_matters_little(n, P, loss))
    high = _worst(s) >= mean(draws, _worst) + epsilon
    expected = p.use(worst_gap_by_complexity(n, P, loss))
    with p.show(on_samples(n, pp.implies(~high, pp.for_all(h, _covered)))) as enough:
        _, low = enough.intro()
        losses, risk = pp.function_of(i, loss(h, s[i])), mean(P, loss(h))
        minus, constant = pp.function_of(i, -_half * losses(i)), pp.function_of(i, risk / 2)
        split = enough.algebra(
            total(n, _terms(s)) == (n * risk - total(n, losses)) / 2,
            enough.use(total_congruent(n, _terms(s), pp.function_of(i, constant(i) + minus(i)))),
            enough.use(total_of_sum(n, constant, minus)),
            enough.use(total_scaled(n, -_half, losses)),
            enough.use(total_of_constant(n, risk / 2)),
        )
        opened = enough.have(average(s, loss(h)) == total(n, losses) / n, average)
        worst = enough.use(gap_below_the_worst(n, P, loss, s, h))
        enough.algebra(_covered, low, split, opened, worst, expected, n >= 1)
    p.use(
        sample_prob_monotone(n, P, pp.set_of(s, ~high), pp.set_of(s, pp.for_all(h, _covered))),
        enough,
    )
    p.use(prob_of_complement(draws, pp.set_of(s, high), pp.set_of(s, ~high)))


@claim.well_defined
def losses_are_bounded(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all((s, tosses), bounded(_correlations))) as sums:
        sums.intro()
        sums.use(bounded_between(_correlations, -n, n), signed_losses_within(n, loss, s, tosses))
    with p.show(pp.for_all(h, bounded(loss(h)))) as each:
        each.intro()
        each.use(bounded_between(loss(h), 0, 1))
    with p.show(pp.exists(c, pp.for_all((h, z), within(c, loss(h, z))))) as jointly:
        jointly.witness(1)
    signs = (1 / delta > 0) & (log(1 / delta) / (2 * n) >= 0)
    p.algebra(signs, p.use(confidence_term(1, delta)), n >= 1, delta > 0)
    _, on_each_sample = p.split()
    on_each_sample.intro()
    on_each_sample.qed(sums, each.fact(h), jointly)
