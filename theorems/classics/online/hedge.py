"""Exponential weights over m experts, with losses in [0, 1], have regret at most √(T·log(m)/2)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.online.rounds import (
    compare_sums,
    j,
    one_more_round,
    paid_by_potential,
    sum_of_equal_terms,
    summed,
    t,
    throughout,
)
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.library.chance.ranges import term_within_sum
from pacproof.theorems.library.chance.tails.pointwise import below_chord, coin_moment
from pacproof.theorems.library.exponential import (
    exp_against_log,
    exp_monotone,
    exp_of_equal_sum,
    exp_of_zero,
    exp_positive,
    log_sign,
)
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.series import empty_sum, sum_nonnegative, termwise_at_most

m, T = pp.nats("m T")
i, k = pp.variables("i k", pp.INT)
eta = pp.variable("eta", pp.REAL)
loss = pp.variable("loss", pp.function_sort(pp.INT, pp.INT, pp.REAL))
w, after, now = pp.variables("w after now", pp.function_sort(pp.INT, pp.REAL))


_mass, _mixed = summed(m, w(i), i), summed(m, w(i) * now(i), i)
_POSITIVE = throughout(m, w(i) > 0, i)


@pp.lemma(pp.for_all((m, w), pp.implies(m >= 1, _POSITIVE, _mass > 0)))
def weights_have_mass(p: pp.Proof) -> None:
    p.intro()
    p.use(term_within_sum(1, m, w, 1))


@pp.lemma(
    pp.for_all(
        (m, w, now, after, eta),
        pp.implies(
            m >= 1,
            _POSITIVE,
            throughout(m, pp.between(0, now(i), 1), i),
            throughout(m, after(i) == w(i) * exp(-eta * now(i)), i),
            eta * (_mixed / _mass) <= log(_mass) - log(summed(m, after(i), i)) + eta**2 / 8,
        ),
    )
)
def one_round(p: pp.Proof) -> None:
    """The logarithm of the total weight falls by nearly η times the mixed loss."""
    *_, positive, in_range, update = p.intro()
    weighted, left, share = _mixed.args[2], summed(m, after(i), i), _mixed / _mass
    slope = exp(-eta) - 1
    signs = pp.between(0, weighted(i), w(i)) & (after(i) > 0)
    with p.show(throughout(m, signs & (after(i) <= 1 * w(i) + slope * weighted(i)), i)) as each:
        each.intro()
        given = [each.use(fact(i)) for fact in (positive, in_range, update)]
        chord = each.use(below_chord(now(i), -eta))
        each.algebra(each.goal, *given, chord, exp_positive(-eta * now(i)))
    masses = [p.use(weights_have_mass(m, weights), each) for weights in (w, after)]
    p.algebra(
        pp.between(0, share, 1),
        p.use(sum_nonnegative(1, m, weighted), each),
        p.use(termwise_at_most(1, m, weighted, w), each),
        masses[0],
    )
    exponent = eta**2 / 8 - eta * share
    shrinks = p.algebra(
        left <= _mass * exp(exponent),
        compare_sums(p, m, after, (1, w), (slope, weighted), by=each),
        p.use(coin_moment(share, -eta)),
        masses[0],
    )
    p.algebra(
        p.goal,
        shrinks,
        p.use(exp_of_log(_mass)),
        p.use(exp_of_log(left)),
        exp_of_sum(log(_mass), exponent),
        exp_monotone(log(left), log(_mass) + exponent),
    )


def _weights(round: pp.Term | int) -> pp.Term:
    return pp.function_of(i, exp(-eta * summed(round - 1, loss(k, i), k)))


def _total(round: pp.Term | int) -> pp.Term:
    return summed(m, _weights(round)(i), i)


_suffered = pp.function_of(t, summed(m, _weights(t)(i) * loss(t, i), i) / _total(t))
_regret = summed(T, _suffered(t)) - summed(T, loss(t, j))
_LOSSES = throughout(T, throughout(m, pp.between(0, loss(t, i), 1), i))


@pp.lemma(pp.for_all((m, loss, eta, t), pp.implies(m >= 1, _total(t) > 0)))
def total_is_positive(p: pp.Proof) -> None:
    p.intro()
    p.use(weights_have_mass(m, _weights(t)), exp_positive)


@pp.lemma(
    pp.for_all(
        (m, T, loss, eta, j),
        pp.implies(_LOSSES, pp.between(1, j, m), eta * _regret <= log(m) + T * eta**2 / 8),
    )
)
def regret_at_any_rate(p: pp.Proof) -> None:
    losses, *_ = p.intro()
    potential = pp.function_of(t, log(_total(t)))
    paid = eta * _suffered(t) <= potential(t) - potential(t + 1) + eta**2 / 8
    with p.show(throughout(T, paid)) as rounds:
        rounds.intro()
        updated = _weights(t + 1)(i) == _weights(t)(i) * exp(-eta * loss(t, i))
        with rounds.show(throughout(m, updated, i)) as each:
            each.intro()
            own = pp.function_of(k, loss(k, i))
            before, later = (summed(count - 1, own(k), k) for count in (t, t + 1))
            grown = each.have(later == before + loss(t, i), one_more_round(t - 1, own))
            split = each.algebra(-eta * later == -eta * before + -eta * loss(t, i), grown)
            each.use(exp_of_equal_sum(-eta * before, -eta * loss(t, i), -eta * later), split)
        step = one_round(m, _weights(t), loss(t), _weights(t + 1), eta)
        rounds.use(step, each, rounds.use(losses(t)), exp_positive)
    with p.show(throughout(m, _weights(1)(i) == 1, i)) as start:
        start.intro()
        exponent = _weights(1)(i).args[0]
        start.algebra(exponent == 0, start.use(empty_sum(*exponent.args[1].args)))
        start.qed(exp_of_zero)
    p.use(sum_of_equal_terms(m, _weights(1), 1), start)
    p.use(total_is_positive(m, loss, eta, T + 1))
    p.use(term_within_sum(1, m, _weights(T + 1), j), exp_positive)
    last = _weights(T + 1)(j).args[0]
    p.algebra(
        p.goal,
        p.use(paid_by_potential(T, eta, _suffered, potential, eta**2 / 8), rounds),
        potential(1) == log(m),
        p.have(last <= potential(T + 1), exp_against_log(last, _total(T + 1))),
        last.args[1] == summed(T, loss(t, j)),
    )


@pp.lemma(pp.for_all((m, T, loss, eta, j), pp.implies(m == 1, j == 1, _regret <= 0)))
def one_expert_is_followed(p: pp.Proof) -> None:
    p.intro()
    with p.show(throughout(T, _suffered(t) <= loss(t, j))) as each:
        each.intro()
        weight = _weights(t)(j)
        sums = [
            each.use(sum_of_equal_terms(m, terms, terms(j)))
            for terms in (_weights(t), pp.function_of(i, _weights(t)(i) * loss(t, i)))
        ]
        each.algebra(each.goal, *sums, exp_positive(weight.args[0]), m == 1)
    p.use(termwise_at_most(1, T, _suffered, pp.function_of(t, loss(t, j))), each)


claim = pp.Claim(
    "classics.hedge",
    kind="theorem",
    source=PAPER.at("Online learning"),
    statement=pp.for_all(
        (m, T, loss, eta, j),
        pp.implies(
            pp.between(1, j, m),
            T >= 1,
            _LOSSES,
            eta == sqrt(8 * log(m) / T),
            _regret <= sqrt(T * log(m) / 2),
        ),
    ),
    remarks=(
        "loss(t, i) is the loss of expert i in round t, and the regret is against any expert j.",
        ATTRIBUTION,
    ),
).over(
    m=[2, 3],
    T=[1, 4],
    loss=[lambda t: lambda i: int(i != 1), lambda t: lambda i: Fraction((t + i) % 3, 2)],
    eta=pp.Described("the tuned rate", lambda m, T: [pp.reals.sqrt(8 * pp.reals.log(m) / T)]),
)


def _roots(p: pp.Proof) -> list[pp.Fact]:
    under = 8 * log(m) / T, T * log(m) / 2
    sign = p.use(log_sign(m))
    p.algebra((under[0] >= 0) & (under[1] >= 0), sign, m >= 1, T >= 1)
    return [sign, *(p.use(sqrt_squared(each)) for each in under)]


@claim.proof
def by_the_total_weight(p: pp.Proof) -> None:
    *_, rate = p.intro()
    sign, *roots = _roots(p)
    bound = p.goal.args[1]
    tuned = p.algebra((eta >= 0) & (T * eta**2 == 8 * log(m)), roots[0], rate, T >= 1)
    scaled = p.algebra(4 * bound == T * eta, roots[1], tuned, T >= 1)
    p.algebra(
        p.goal,
        p.use(regret_at_any_rate(m, T, loss, eta, j)),
        p.have((m > 1) | (_regret <= 0), one_expert_is_followed(m, T, loss, eta, j)),
        sign,
        tuned,
        scaled,
        T >= 1,
    )


@claim.well_defined
def weights_do_not_vanish(p: pp.Proof) -> None:
    p.auto(total_is_positive, log_sign)
