"""Chernoff's method: bounds on the mean of exp(f), how they add up, and the tails they give."""

import pacproof as pp
from pacproof.theorems.classics.moments.averages import average, on_samples
from pacproof.theorems.classics.moments.discrete import mean_as_expectation
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    f,
    g,
    i,
    mean,
    prob,
    s,
    z,
)
from pacproof.theorems.foundations.sampling import iid, no_draws, one_more_draw
from pacproof.theorems.library.boundedness import bounded_composition, bounded_exponential
from pacproof.theorems.library.chance.definitions.means import mean_at_most
from pacproof.theorems.library.chance.events.almost_sure import surely_of_always
from pacproof.theorems.library.chance.tails.moments import (
    chernoff_bound,
    mean_within_moment,
    moment_from_mean,
    moment_is_finite,
    moment_shifted,
)
from pacproof.theorems.library.laws.definitions import is_mean
from pacproof.theorems.library.laws.discrete import measure_of_discrete
from pacproof.theorems.library.means import (
    bounded_constant,
    bounded_sum,
    mean_of,
    mean_of_total,
)
from pacproof.theorems.library.samples import (
    EMPTY,
    last_draw_bounded,
    sample_mean_monotone,
    sample_prob_monotone,
)
from pacproof.theorems.library.sums import (
    sum_of,
    total,
    total_congruent,
    total_of_constant,
    total_scaled,
    total_step,
)
from pacproof.theorems.library.tuples import append, append_entries

n = pp.nat("n")
a, c, d, t = pp.variables("a c d t", pp.REAL)
F, G = pp.variables("F G", pp.function_sort(s.sort, pp.REAL))
event = pp.variable("event", pp.set_sort(s.sort))
h = pp.variable("h", pp.function_sort(pp.INT, Z, pp.REAL))
limits = pp.variable("limits", pp.function_sort(pp.INT, pp.REAL))

log_moment_at_most = pp.define(
    "log_moment_at_most",
    (P, f, c),
    bounded(f) & (mean_of(P, z, exp(f(z))) <= exp(c)),
    words="f is bounded, and the mean of exp(f) is at most exp(c)",
    well_defined=lambda p: p.auto(bounded_exponential),
)


def _moment(distribution: pp.Term, function: pp.Term, limit: pp.Operand) -> pp.Term:
    point = pp.variable("point", function.sort.args[0])
    return mean_at_most(mean(distribution), pp.function_of(point, exp(function(point))), exp(limit))


@pp.lemma(
    pp.for_all(
        (P, f, c),
        pp.implies(
            bounded(f), is_mean(mean(P)) & pp.iff(log_moment_at_most(P, f, c), _moment(P, f, c))
        ),
    )
)
def log_moment_as_bound(p: pp.Proof) -> None:
    p.intro()
    p.unfold(log_moment_at_most)
    p.use(mean_as_expectation(P, pp.function_of(z, exp(f(z)))), bounded_exponential(f))
    p.qed(moment_from_mean(mean(P), f, exp(c)), moment_is_finite(mean(P), f, c))


def from_any_mean(p: pp.Proof, moment: pp.Fact, shift: pp.Operand, *by: pp.Fact) -> None:
    """Proves a bound on a log-moment from one under any mean, whose exponent is less by the shift.

    `by` gives, by algebra, that the exponents and the limits differ by no more than that.
    """
    distribution, function, limit = p.goal.args
    _, grown, bound = moment.statement.args
    exponent = pp.function_of(z, grown(z).args[0])
    shifted = moment_shifted(mean(distribution), function, exponent, bound.args[0], shift, limit)
    with p.show(pp.for_all(z, function(z) <= exponent(z) + shift)) as below:
        below.fix()
        below.algebra(below.goal, *by)
    p.use(log_moment_as_bound(distribution, function, limit))
    p.use(
        surely_of_always(mean(distribution), pp.set_of(z, function(z) <= exponent(z) + shift)),
        below,
    )
    p.use(shifted, moment, p.algebra(bound.args[0] + shift <= limit, *by))


@pp.lemma(
    pp.for_all(
        (P, f, c, g, a, d),
        pp.implies(
            log_moment_at_most(P, f, c),
            pp.for_all(z, g(z) == f(z) + a),
            c + a <= d,
            log_moment_at_most(P, g, d),
        ),
    )
)
def log_moment_shifted(p: pp.Proof) -> None:
    given, shifted, _ = p.intro()
    p.use(given.unfolded(log_moment_at_most))
    p.use(pp.extensionality(g, pp.function_of(z, f(z) + a)), shifted)
    p.have(bounded(g), bounded_sum(f, pp.function_of(z, a)), bounded_constant(a))
    moment = p.have(_moment(P, f, c), log_moment_as_bound(P, f, c))
    from_any_mean(p, moment, a, shifted(z), p.have(c + a <= d))


@pp.lemma(
    pp.for_all(
        (P, n, F, c, event, d),
        pp.implies(
            log_moment_at_most(iid(P, n), F, c),
            on_samples(n, pp.implies(event(s), c - F(s) <= d)),
            prob(iid(P, n), event) <= exp(d),
        ),
    )
)
def chernoff_method(p: pp.Proof) -> None:
    """Markov's inequality for exp(F)."""
    given, large = p.intro()
    draws, high = iid(P, n), pp.set_of(s, c - F(s) <= d)
    p.use(log_moment_as_bound(draws, F, c), given.unfolded(log_moment_at_most))
    p.use(surely_of_always(mean(draws), pp.set_of(s, pp.implies(high(s), F(s) >= c - d))))
    p.use(chernoff_bound(mean(draws), F, high, c, c - d, d))
    p.use(sample_prob_monotone(n, P, event, high), large)
    p.qed(measure_of_discrete(draws, high))


_continued = pp.function_of(z, F(append(s, z)))


@pp.lemma(
    pp.for_all(
        (P, n, F, G, c),
        pp.implies(
            bounded(F),
            log_moment_at_most(iid(P, n), G, c),
            on_samples(n, log_moment_at_most(P, _continued, G(s))),
            log_moment_at_most(iid(P, n + 1), F, c),
        ),
    )
)
def log_moment_by_last_draw(p: pp.Proof) -> None:
    _, earlier, last = p.intro()
    p.unfold(log_moment_at_most)
    whole, part = (pp.function_of(s, exp(each(s))) for each in (F, G))
    averaged = pp.function_of(s, mean_of(P, z, whole(append(s, z))))
    p.use(bounded_exponential(F))
    p.use(bounded_exponential(G), earlier.unfolded(log_moment_at_most))
    p.use(
        sample_mean_monotone(n, P, averaged, part),
        last.unfolded(log_moment_at_most),
        last_draw_bounded(P, whole),
    )
    p.qed(one_more_draw(P, n, whole), earlier.unfolded(log_moment_at_most))


def _summed(count: pp.Operand) -> pp.Term:
    return pp.function_of(s, sum_of(count, i, h(i, s[i])))


def _each(formula: pp.Term) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, n), formula))


@pp.lemma(pp.for_all((n, h), pp.implies(_each(bounded(h(i))), bounded(_summed(n)))))
def sample_sum_bounded(p: pp.Proof) -> None:
    (given,) = p.intro()
    terms = pp.function_of(i, pp.function_of(s, h(i, s[i])))
    with p.show(_each(bounded(terms(i)))) as each:
        each.intro()
        each.use(bounded_composition(h(i), pp.function_of(s, s[i])), given(i))
    p.use(mean_of_total(n, iid(P, n), terms), each)


@pp.lemma(
    pp.for_all(
        (n, h, s, z),
        pp.implies(pp.length(s) == n, _summed(n + 1)(append(s, z)) == _summed(n)(s) + h(n, z)),
    )
)
def sample_sum_appended(p: pp.Proof) -> None:
    p.intro()
    longer = pp.function_of(i, h(i, append(s, z)[i]))
    p.use(total_congruent(n, longer, pp.function_of(i, h(i, s[i]))), append_entries(s, z))
    p.qed(total_step(n, longer), append_entries(s, z))


@pp.lemma(
    pp.for_all(
        (n, P, h, limits),
        pp.implies(
            _each(log_moment_at_most(P, h(i), limits(i))),
            log_moment_at_most(iid(P, n), _summed(n), total(n, limits)),
        ),
    )
)
def log_moments_add(p: pp.Proof) -> None:
    """The terms of the sum depend on different draws, so they are independent."""
    base, step = p.induction()
    base.intro()
    base.unfold(log_moment_at_most)
    base.qed(
        sample_sum_bounded(0, h), no_draws(P, pp.function_of(s, exp(_summed(0)(s))), EMPTY), total
    )
    step.fix()
    fewer = step.assume()
    (given,) = step.intro()
    before, after = pp.function_of(s, _summed(n)(s) + limits(n)), _summed(n + 1)
    step.use(fewer(P, h, limits))
    step.use(
        log_moment_shifted(
            iid(P, n), _summed(n), total(n, limits), before, limits(n), total(n + 1, limits)
        ),
        total_step(n, limits),
    )
    continued = pp.function_of(z, after(append(s, z)))
    with step.show(on_samples(n, log_moment_at_most(P, continued, before(s)))) as last:
        last.intro()
        last.use(
            log_moment_shifted(P, h(n), limits(n), continued, _summed(n)(s), before(s)),
            given(n),
            sample_sum_appended(n, h, s),
        )
    step.use(sample_sum_bounded(n + 1, h), given.unfolded(log_moment_at_most))
    step.use(log_moment_by_last_draw(P, n, after, before, total(n + 1, limits)), last)


@pp.lemma(
    pp.for_all(
        (P, n, f, t, c, event, d),
        pp.implies(
            log_moment_at_most(P, pp.function_of(z, t * f(z)), c),
            n >= 1,
            on_samples(n, pp.implies(event(s), n * (c - t * average(s, f)) <= d)),
            prob(iid(P, n), event) <= exp(d),
        ),
    )
)
def chernoff_for_averages(p: pp.Proof) -> None:
    *_, large = p.intro()
    summed, limit = pp.function_of(s, sum_of(n, i, t * f(s[i]))), sum_of(n, i, c)
    p.use(
        log_moments_add(n, P, pp.function_of(i, pp.function_of(z, t * f(z))), pp.function_of(i, c))
    )
    with p.show(on_samples(n, pp.implies(event(s), limit - summed(s) <= d))) as high:
        high.intro()
        entries = pp.function_of(i, f(s[i]))
        opened = high.have(average(s, f) == total(n, entries) / n, average)
        high.algebra(
            high.goal,
            opened,
            large(s),
            total_scaled(n, t, entries),
            total_of_constant(n, c),
            n >= 1,
            pp.length(s) == n,
            event(s),
        )
    p.use(chernoff_method(P, n, summed, limit, event, d), high)


@pp.lemma(pp.for_all((P, f, c), pp.implies(log_moment_at_most(P, f, c), mean(P, f) <= c)))
def mean_below_log_moment(p: pp.Proof) -> None:
    (given,) = p.intro()
    p.use(given.unfolded(log_moment_at_most))
    p.use(log_moment_as_bound(P, f, c))
    p.use(mean_as_expectation(P, f))
    p.use(mean_within_moment(mean(P), f, c))
