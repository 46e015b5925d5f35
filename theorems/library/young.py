"""The weighted means of two numbers, and Young's inequality."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.library.exp_bounds import exp_above_every_tangent
from pacproof.theorems.library.exponential import exp_positive
from pacproof.theorems.library.real_powers import real_power, real_power_as_exp, real_power_of_zero

s, t, u, v, x, y = pp.variables("s t u v x y", pp.REAL)

_weights = (s >= 0, t >= 0, s + t == 1)


@pp.lemma(
    pp.for_all((s, t, u, v), pp.implies(*_weights, exp(s * u + t * v) <= s * exp(u) + t * exp(v)))
)
def exp_below_its_chords(p: pp.Proof) -> None:
    left, right, whole = p.intro()
    mean = s * u + t * v
    scaled = [
        p.algebra(
            weight * (exp(mean) * (1 + end - mean)) <= weight * exp(end),
            exp_above_every_tangent(mean, end),
            sign,
        )
        for weight, end, sign in ((s, u, left), (t, v, right))
    ]
    line = p.algebra(scaled[0].statement.args[0] + scaled[1].statement.args[0] == exp(mean), whole)
    p.algebra(p.goal, *scaled, line)


def _at_zero_too(p: pp.Proof, positive: pp.Fact, given: list[pp.Fact]) -> None:
    """For a goal about x^s and y^t that is known where x and y are positive."""
    known = [
        each
        for base, exponent in ((x, s), (y, t))
        for each in (
            real_power_of_zero(base, exponent),
            real_power_as_exp(base, exponent),
            exp_positive(exponent * log(base)),
        )
    ]
    with p.show(pp.implies((x == 0) | (y == 0), p.goal)) as edge:
        edge.algebra(edge.goal, *known, *given)
    p.qed(positive, edge, *given[:2], only=True)


_geometric = real_power(x, s) * real_power(y, t)


@pp.rule.about(real_power(x, s), real_power(y, t))
@pp.lemma(
    pp.for_all(
        (x, y, s, t),
        pp.implies(x >= 0, y >= 0, s > 0, t > 0, s + t == 1, _geometric <= s * x + t * y),
    )
)
def weighted_means(p: pp.Proof) -> None:
    given = p.intro()
    with p.show(pp.implies((x > 0) & (y > 0), p.goal)) as positive:
        positive.assume()
        laws = (
            exp_below_its_chords(s, t, log(x), log(y)),
            exp_of_sum(s * log(x), t * log(y)),
            *(real_power_as_exp(x, s), real_power_as_exp(y, t), exp_of_log(x), exp_of_log(y)),
        )
        positive.algebra(positive.goal, *map(positive.use, laws))
    _at_zero_too(p, positive.fact, given)


_conjugate = (s > 0, t > 0, 1 / s + 1 / t == 1)


@pp.rule.about(real_power(x, s), real_power(y, t))
@pp.lemma(
    pp.for_all(
        (x, y, s, t),
        pp.implies(
            x >= 0, y >= 0, *_conjugate, x * y <= real_power(x, s) / s + real_power(y, t) / t
        ),
    )
)
def young_inequality(p: pp.Proof) -> None:
    given = p.intro()
    with p.show(pp.implies((x > 0) & (y > 0), p.goal)) as positive:
        positive.assume()
        signs = positive.algebra((1 / s >= 0) & (1 / t >= 0), s > 0, t > 0)
        chord = positive.use(exp_below_its_chords(1 / s, 1 / t, s * log(x), t * log(y)), signs)
        mean = chord.statement.args[0].args[0]
        same = positive.algebra(mean == log(x) + log(y), s > 0, t > 0)
        laws = exp_of_sum(log(x), log(y)), exp_of_log(x), exp_of_log(y)
        same = positive.have(exp(mean) == exp(log(x) + log(y)), same, only=True)
        product = positive.algebra(exp(mean) == x * y, same, *map(positive.use, laws))
        powers = map(positive.use, (real_power_as_exp(x, s), real_power_as_exp(y, t)))
        positive.algebra(positive.goal, chord, product, *powers, s > 0, t > 0)
    _at_zero_too(p, positive.fact, given)
