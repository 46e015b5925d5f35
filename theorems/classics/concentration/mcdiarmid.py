"""If i.i.d. draw i moves a bounded f by at most cᵢ, each tail is at most exp(−2ε²/Σcᵢ²)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.concentration.bounded_range import log_moment_of_close_values
from pacproof.theorems.classics.concentration.exponential_moments import (
    chernoff_method,
    log_moment_at_most,
    log_moment_by_last_draw,
    log_moment_shifted,
)
from pacproof.theorems.classics.moments.averages import on_samples
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    i,
    mean,
    mean_monotone,
    mean_of_constant,
    prob,
    s,
    z,
)
from pacproof.theorems.foundations.sampling import iid, no_draws, one_more_draw
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.laws.definitions import M, is_mean, iterated, measure
from pacproof.theorems.library.laws.replay import replayed
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_constant,
    bounded_scaled,
    bounded_sum,
    mean_of_sum,
)
from pacproof.theorems.library.samples import EMPTY, continuation_bounded, last_draw_bounded
from pacproof.theorems.library.sums import sum_of, total, total_step
from pacproof.theorems.library.tuples import append, append_entries

n, j = pp.nat("n"), pp.variable("j", pp.INT)
u, w = pp.variable("u", s.sort), pp.variable("w", Z)
f, c = (
    pp.variable("f", pp.function_sort(s.sort, pp.REAL)),
    pp.variable("c", pp.function_sort(pp.INT, pp.REAL)),
)
t, v, epsilon = pp.variables("t v epsilon", pp.REAL)

has_differences = pp.define(
    "has_differences",
    (f, n, c),
    pp.for_all(
        (s, u, i),
        pp.implies(
            pp.length(s) == n,
            pp.length(u) == n,
            pp.below(i, n),
            pp.for_all(j, pp.implies(pp.below(j, n), j != i, s[j] == u[j])),
            f(s) - f(u) <= c(i),
        ),
    ),
    words="on tuples of length n, a change of entry i moves f by at most c(i)",
)


def _continued(start: pp.Term) -> pp.Term:
    return pp.function_of(z, f(append(start, z)))


_averaged = pp.function_of(s, mean(P, _continued(s)))


@pp.lemma(
    pp.for_all(
        (P, f, n, c),
        pp.implies(bounded(f), has_differences(f, n + 1, c), has_differences(_averaged, n, c)),
    )
)
def averaging_keeps_differences(p: pp.Proof) -> None:
    _, differences = p.intro()
    p.unfold(has_differences)
    p.intro()
    raised = pp.function_of(z, f(append(u, z)) + c(i))
    with p.show(pp.for_all(z, f(append(s, z)) <= raised(z))) as each:
        each.intro()
        each.use(
            differences.unfolded(has_differences)(append(s, z), append(u, z), i),
            append_entries(s, z),
            append_entries(u, z),
        )
    constant = pp.function_of(z, c(i))
    p.have(
        bounded(_continued(s)) & bounded(_continued(u)) & bounded(constant),
        continuation_bounded(f, s),
        continuation_bounded(f, u),
        bounded_constant(c(i)),
    )
    p.use(mean_monotone(P, _continued(s), raised), each, bounded_sum(_continued(u), constant))
    p.qed(mean_of_sum(P, _continued(u), constant), mean_of_constant(P, c(i)))


def _squares(count: pp.Operand) -> pp.Term:
    return sum_of(count, i, c(i) ** 2)


def _limit(count: pp.Operand, function: pp.Term = f, rate: pp.Term = t) -> pp.Term:
    return rate * mean(iid(P, count), function) + rate**2 * _squares(count) / 8


def _scaled(function: pp.Term, rate: pp.Term = t) -> pp.Term:
    return pp.function_of(s, rate * function(s))


@pp.lemma(
    pp.for_all(
        (n, P, f, c, t),
        pp.implies(
            bounded(f),
            has_differences(f, n, c),
            log_moment_at_most(iid(P, n), _scaled(f), _limit(n)),
        ),
    )
)
def log_moment_by_differences(p: pp.Proof) -> None:
    """Average out the last draw, to which Hoeffding's lemma applies."""
    base, step = p.induction()
    base.intro()
    base.unfold(log_moment_at_most)
    base.algebra(
        _limit(0) == t * f(EMPTY),
        base.use(no_draws(P, f, EMPTY)),
        base.have(_squares(0) == 0, total),
    )
    base.qed(bounded_scaled(t, f), no_draws(P, pp.function_of(s, exp(t * f(s))), EMPTY))
    step.fix()
    fewer = step.assume()
    _, differences = step.intro()
    step.use(
        fewer(P, _averaged, c, t), last_draw_bounded(P, f), averaging_keeps_differences(P, f, n, c)
    )
    cost = t**2 * c(n) ** 2 / 8
    before = pp.function_of(s, t * _averaged(s) + cost)
    step.algebra(
        _limit(n, _averaged) + cost <= _limit(n + 1),
        step.use(one_more_draw(P, n, f)),
        step.use(total_step(n, pp.function_of(i, c(i) ** 2))),
    )
    step.use(
        log_moment_shifted(
            iid(P, n), _scaled(_averaged), _limit(n, _averaged), before, cost, _limit(n + 1)
        )
    )
    with step.show(
        on_samples(n, log_moment_at_most(P, pp.function_of(z, t * f(append(s, z))), before(s)))
    ) as last:
        last.intro()
        with last.show(pp.for_all((z, w), f(append(s, z)) - f(append(s, w)) <= c(n))) as close:
            close.intro()
            close.use(
                differences.unfolded(has_differences)(append(s, z), append(s, w), n),
                append_entries(s, z),
                append_entries(s, w),
            )
        last.use(log_moment_of_close_values(P, _continued(s), c(n), t), close)
    step.use(
        log_moment_by_last_draw(P, n, _scaled(f), before, _limit(n + 1)), last, bounded_scaled(t, f)
    )


_mean, _exponent = mean(iid(P, n), f), -2 * epsilon**2 / _squares(n)
_too_high, _too_low = pp.set_of(s, f(s) >= _mean + epsilon), pp.set_of(s, f(s) <= _mean - epsilon)
_tail = exp(-2 * epsilon**2 / v)
_GIVEN = bounded(f), has_differences(f, n, c), _squares(n) <= v, v > 0, epsilon >= 0


@pp.lemma(
    pp.for_all(
        (P, n, f, c, v, epsilon),
        pp.implies(
            *_GIVEN, (prob(iid(P, n), _too_high) <= _tail) & (prob(iid(P, n), _too_low) <= _tail)
        ),
    )
)
def tails_by_differences(p: pp.Proof) -> None:
    p.intro()
    best, exponent, tails = 4 * epsilon / v, _tail.args[0], []
    for rate, far in ((best, _too_high), (-best, _too_low)):
        limit = _limit(n, f, rate)
        p.use(log_moment_by_differences(n, P, f, c, rate))
        with p.show(pp.for_all(s, pp.implies(far(s), limit - rate * f(s) <= exponent))) as rare:
            rare.algebra(limit - rate * f(s) <= exponent, *rare.intro(), *_GIVEN[2:])
        tails.append(p.use(chernoff_method(P, n, _scaled(f, rate), limit, far, exponent), rare))
    p.algebra(p.goal, *tails)


_draws = iterated(M, n)


@pp.lemma(
    pp.for_all(
        (M, n, f, c, v, epsilon),
        pp.implies(
            is_mean(M),
            *_GIVEN,
            (measure(_draws, pp.set_of(s, f(s) >= _draws(f) + epsilon)) <= _tail)
            & (measure(_draws, pp.set_of(s, f(s) <= _draws(f) - epsilon)) <= _tail),
        ),
    )
)
def tails_under_any_mean(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)
    p.use(replayed(p, tails_by_differences, M, n, f, c, v, epsilon))


claim = pp.Claim(
    "classics.mcdiarmid",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=pp.for_all(
        (P, n, f, c, epsilon),
        pp.implies(
            bounded(f),
            has_differences(f, n, c),
            _squares(n) > 0,
            epsilon >= 0,
            (prob(iid(P, n), _too_high) <= exp(_exponent))
            & (prob(iid(P, n), _too_low) <= exp(_exponent)),
        ),
    ),
    remarks=(
        "The draws share one distribution.",
        "f must be bounded on tuples of every length, so let it read the first n entries only.",
        ATTRIBUTION,
    ),
).over(
    carriers={Z: range(2)},
    P=[pp.Distribution({0: Fraction(1, 3), 1: Fraction(2, 3)})],
    n=[2],
    f=[lambda s: s[0] + 2 * s[-1] if s else 0],
    c=[lambda i: i + 1],
    epsilon=[1, 2],
)


@claim.proof
def by_chernoffs_method(p: pp.Proof) -> None:
    p.intro()
    p.use(tails_by_differences(P, n, f, c, _squares(n), epsilon))


@claim.example({Z: pp.BOOL})
def a_constant(p: pp.Proof) -> None:
    zero = pp.function_of(pp.variable("s", pp.tuple_sort(pp.BOOL)), pp.lift(0, pp.REAL))
    p.witness(COIN, 1, zero, pp.function_of(i, pp.lift(1, pp.REAL)), 0)
    p.qed(has_differences, total, bounded_between(zero, 0, 0))
