"""A sample size, in closed form, at which a binomial tail is at most β."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, exp_of_log, log
from pacproof.theorems.library.binomial_tail_bounds import tail_step, tail_tilted
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.exponential import (
    exp_at_most_one,
    exp_monotone,
    exp_of_equal_sum,
    exp_of_negative,
    exp_positive,
    log_sign,
    power_below_exp,
    power_of_exp,
)
from pacproof.theorems.library.powers import power

N, d = pp.nats("N d")
epsilon, beta = pp.variables("epsilon beta", pp.REAL)
_e = exp(1)
_GIVEN = (
    pp.between(0, epsilon, 1, "(]"),
    pp.between(0, beta, 1, "(]"),
    N >= _e / (_e - 1) * (log(1 / beta) + d - 1) / epsilon,
)

claim = pp.Claim(
    "classics.binomial-tail-size",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (N, d, epsilon, beta),
        pp.implies(*_GIVEN, binomial_tail(N, d, epsilon) <= beta),
    ),
    remarks=("It is due to Alamo, Tempo, Luque and Ramírez (2015).", ATTRIBUTION),
)
claim.over(N=[5, 20, 60], d=range(4), epsilon=[Fraction(1, 5), 1], beta=[Fraction(1, 20)])


_rate = epsilon * (1 - exp(-1))


@pp.lemma(
    pp.for_all(
        (N, d, epsilon, beta),
        pp.implies(*_GIVEN, pp.between(0, log(1 / beta), N * _rate - (d - 1)) & (d <= N + 1)),
    )
)
def size_in_the_exponent(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(1 / beta >= 1, *given)
    above = p.have((_e >= 2) & (log(1 / beta) >= 0), exp_above_tangent(1), log_sign(1 / beta))
    facts: tuple[pp.Fact | pp.Term, ...] = *given, above, p.use(exp_of_negative(1)), N >= 0
    p.algebra(pp.between(log(1 / beta) + d - 1, N * _rate, N), *facts)


@claim.proof
def by_tilting(p: pp.Proof) -> None:
    p.intro()
    enough = p.use(size_in_the_exponent(N, d, epsilon, beta))
    with p.show(pp.implies(d >= 1, p.goal)) as q:
        q.intro()
        tilt = exp(-1)
        q.have(pp.between(0, tilt, 1, "(]"), exp_positive(-1), exp_at_most_one(-1))
        q.algebra(
            (_rate <= 1) & (epsilon * tilt + (1 - epsilon) == 1 - _rate),
            pp.between(0, tilt, 1),
            pp.between(0, epsilon, 1),
        )
        gain, decay = power(tilt, d - 1), exp(-N * _rate)
        allowed = exp((d - 1) * -1 - log(1 / beta))
        q.algebra(-N * _rate <= (d - 1) * -1 - log(1 / beta), enough)
        q.algebra(
            q.goal,
            q.use(tail_tilted(N, d - 1, epsilon, tilt)),
            q.have(binomial_tail(N, d - 1 + 1, epsilon) == binomial_tail(N, d, epsilon), only=True),
            q.have(power(epsilon * tilt + (1 - epsilon), N) <= decay, power_below_exp(N, _rate)),
            q.have(decay <= allowed, exp_monotone(-N * _rate, allowed.args[0])),
            q.use(exp_of_equal_sum(allowed.args[0], log(1 / beta), (d - 1) * -1)),
            q.use(exp_of_log(1 / beta), q.algebra(1 / beta > 0, beta > 0)),
            q.have(
                (gain == exp((d - 1) * -1)) & (gain > 0),
                power_of_exp(d - 1, -1),
                exp_positive((d - 1) * -1),
            ),
            beta > 0,
        )
    p.qed(q, tail_step(N, 0, epsilon))


@claim.well_defined
def the_tail_is_within_the_trials(p: pp.Proof) -> None:
    p.intro()
    p.algebra(pp.implies(beta > 0, 1 / beta > 0))
    p.qed(size_in_the_exponent(N, d, epsilon, beta), exp_above_tangent(1))
