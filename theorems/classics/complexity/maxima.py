"""The largest of finitely many values, and the mean of the largest of finitely many functions."""

import pacproof as pp
from pacproof.theorems.classics.concentration.exponential_moments import (
    log_moment_at_most,
    mean_below_log_moment,
)
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, mean_monotone, z
from pacproof.theorems.library.boundedness import bounded_by_cases, bounded_exponential
from pacproof.theorems.library.exponential import exp_positive
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.means import bounded_scaled, mean_of_total, mean_scaled
from pacproof.theorems.library.sums import sum_of, term_at_most_total, total_at_most

m, j = pp.nat("m"), pp.variable("j", pp.INT)
values = pp.variable("values", pp.function_sort(pp.INT, pp.REAL))
X = pp.variable("X", pp.function_sort(pp.INT, Z, pp.REAL))
c, t = pp.variables("c t", pp.REAL)

largest = pp.define_recursive(
    "largest",
    (m, values),
    pp.REAL,
    on=m,
    base=values(0),
    step=lambda largest: pp.maximum(largest(m - 1, values), values(m - 1)),
    domain=m >= 1,
    words="the largest of the values at 0, …, m − 1",
    run=lambda m, values: max(map(values, range(max(m, 1)))),
)


def _each(formula: pp.Term) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, m), formula))


@pp.lemma(pp.for_all((m, values), _each(values(j) <= largest(m, values))))
def largest_is_above(p: pp.Proof) -> None:
    by_recursion(p, largest)


@pp.lemma(
    pp.for_all(
        (m, values), pp.exists(j, pp.below(j, pp.maximum(m, 1)) & (values(j) == largest(m, values)))
    )
)
def largest_is_attained(p: pp.Proof) -> None:
    by_recursion(p, largest)


def _top(count: pp.Operand) -> pp.Term:
    return pp.function_of(z, largest(count, pp.function_of(j, X(j, z))))


@pp.lemma(pp.for_all((m, X), pp.implies(bounded(X(0)), _each(bounded(X(j))), bounded(_top(m)))))
def largest_bounded(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(pp.extensionality(_top(0), X(0)), largest)
    step.fix()
    fewer = step.assume()
    step.intro()
    earlier, last = _top(m), X(m)
    cases = pp.function_of(z, pp.if_else(earlier(z) >= last(z), earlier(z), last(z)))
    with step.show(pp.for_all(z, _top(m + 1)(z) == cases(z))) as same:
        same.intro()
        same.qed(largest)
    step.use(pp.extensionality(_top(m + 1), cases), same)
    step.use(bounded_by_cases(pp.set_of(z, earlier(z) >= last(z)), earlier, last), fewer(X))


@pp.lemma(
    pp.for_all(
        (P, m, X, t, c),
        pp.implies(
            m >= 1,
            _each(bounded(X(j)) & log_moment_at_most(P, pp.function_of(z, t * X(j, z)), c)),
            t * mean(P, _top(m)) <= log(m) + c,
        ),
    )
)
def maximal_inequality(p: pp.Proof) -> None:
    """The exponential of the largest is at most the sum of the exponentials."""
    _, given = p.intro()
    scaled = pp.function_of(z, t * _top(m)(z))
    grown, terms = (
        pp.function_of(z, exp(scaled(z))),
        pp.function_of(j, pp.function_of(z, exp(t * X(j, z)))),
    )
    summed = pp.function_of(z, sum_of(m, j, terms(j, z)))
    with p.show(_each(bounded(terms(j)) & (mean(P, terms(j)) <= exp(c)))) as each:
        each.intro()
        each.qed(given(j), log_moment_at_most, bounded_exponential(pp.function_of(z, t * X(j, z))))
    with p.show(pp.for_all(z, grown(z) <= summed(z))) as below:
        below.intro()
        best, _ = below.obtain(
            "best", below.use(largest_is_attained(m, pp.function_of(j, X(j, z))))
        )
        below.use(term_at_most_total(m, pp.function_of(j, terms(j, z)), best), exp_positive)
    p.use(largest_bounded(m, X), given(0))
    p.use(bounded_scaled(t, _top(m)))
    p.algebra(
        mean(P, grown) <= exp(log(m) + c),
        p.use(mean_of_total(m, P, terms), each),
        p.use(mean_monotone(P, grown, summed), below, bounded_exponential(scaled)),
        p.use(total_at_most(m, pp.function_of(j, mean(P, terms(j))), exp(c)), each),
        exp_of_sum(log(m), c),
        p.use(exp_of_log(m)),
    )
    p.use(mean_below_log_moment(P, scaled, log(m) + c), log_moment_at_most)
    p.use(mean_scaled(P, t, _top(m)))
