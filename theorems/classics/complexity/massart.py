"""Of m vectors of norm at most r, the largest sum with random signs has mean ≤ r·√(2 log m)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.complexity.maxima import (
    largest,
    largest_bounded,
    maximal_inequality,
)
from pacproof.theorems.classics.complexity.signs import mean_of_a_toss, signed_sum, toss, tosses
from pacproof.theorems.classics.concentration.bounded_range import log_moment_of_close_values
from pacproof.theorems.classics.concentration.exponential_moments import (
    log_moment_at_most,
    log_moment_shifted,
    log_moments_add,
    sample_sum_bounded,
)
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import bounded, i
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.exponential import log_sign
from pacproof.theorems.library.means import bounded_between, mean_of
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.sums import sum_of, total, total_scaled

m, n = pp.nats("m n")
j, x = pp.variable("j", pp.INT), pp.variable("x", pp.function_sort(pp.INT, pp.INT, pp.REAL))
r, t = pp.variables("r t", pp.REAL)

_signs, _sums = iid(COIN, n), pp.function_of(j, pp.function_of(tosses, signed_sum(n, i, x(j, i))))
_square = sum_of(n, i, x(j, i) ** 2)


@pp.lemma(pp.for_all((n, x, j), bounded(_sums(j))))
def signed_sum_bounded(p: pp.Proof) -> None:
    p.intro()
    terms = pp.function_of(i, pp.function_of(toss, pp.if_else(toss, x(j, i), -x(j, i))))
    with p.show(pp.for_all(i, bounded(terms(i)))) as each:
        each.intro()
        each.use(bounded_between(terms(i), -abs(x(j, i)), abs(x(j, i))))
    p.use(sample_sum_bounded(n, terms), each)


@pp.lemma(
    pp.for_all(
        (n, x, j, r, t),
        pp.implies(
            _square <= r**2,
            log_moment_at_most(
                _signs, pp.function_of(tosses, t * _sums(j, tosses)), t**2 / 2 * r**2
            ),
        ),
    )
)
def log_moment_of_signed_sum(p: pp.Proof) -> None:
    (short,) = p.intro()
    signed = pp.function_of(toss, pp.if_else(toss, x(j, i), -x(j, i)))
    terms, limits = (
        pp.function_of(i, pp.function_of(toss, t * signed(toss))),
        pp.function_of(i, t**2 / 2 * x(j, i) ** 2),
    )
    with p.show(pp.for_all(i, log_moment_at_most(COIN, terms(i), limits(i)))) as each:
        each.intro()
        close = each.use(log_moment_of_close_values(COIN, signed, 2 * abs(x(j, i)), t))
        each.algebra(close.statement.args[2] == limits(i), mean_of_a_toss(signed))
    added = p.use(log_moments_add(n, COIN, terms, limits), each)
    scaled, limit = p.goal.args[1:]
    p.algebra(total(n, limits) <= limit, p.use(total_scaled(n, t**2 / 2, _square.args[1])), short)
    with p.show(pp.for_all(tosses, scaled(tosses) == added.statement.args[1](tosses))) as same:
        same.intro()
        same.use(total_scaled(n, t, _sums(j, tosses).args[1]))
    p.use(log_moment_shifted(*added.statement.args, scaled, 0, limit), same)


_mean = mean_of(_signs, tosses, largest(m, pp.function_of(j, _sums(j, tosses))))

claim = pp.Claim(
    "classics.massart",
    kind="lemma",
    source=PAPER.at("Complexity"),
    statement=pp.for_all(
        (m, n, x, r),
        pp.implies(
            m >= 1,
            r >= 0,
            pp.for_all(j, pp.implies(pp.below(j, m), _square <= r**2)),
            _mean <= r * sqrt(2 * log(m)),
        ),
    ),
    remarks=("x(j, i) is entry i of vector j, and a true toss is the sign +.", ATTRIBUTION),
).over(m=[1, 2, 4], n=[2], x=[lambda j: lambda i: (-1) ** (j >> i)], r=[Fraction(3, 2)])


@claim.proof
def at_the_best_rate(p: pp.Proof) -> None:
    _, _, short = p.intro()
    p.have(log(m) >= 0, log_sign(m))
    rate = pp.if_else(r > 0, _mean / r**2, (log(m) + 1) / _mean)
    limit, root = rate**2 / 2 * r**2, p.use(sqrt_squared(2 * log(m)))
    moment = log_moment_at_most(_signs, pp.function_of(tosses, rate * _sums(j, tosses)), limit)
    with p.show(pp.for_all(j, pp.implies(pp.below(j, m), bounded(_sums(j)) & moment))) as each:
        each.intro()
        each.qed(short(j), signed_sum_bounded(n, x, j), log_moment_of_signed_sum(n, x, j, r, rate))
    p.algebra(p.goal, p.use(maximal_inequality(_signs, m, _sums, rate, limit), each), root, r >= 0)


@claim.well_defined
def the_largest_sum_is_bounded(p: pp.Proof) -> None:
    p.intro()
    p.qed(log_sign(m), largest_bounded(m, _sums), signed_sum_bounded(n, x))
