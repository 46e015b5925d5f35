"""The mean of a maximum, by the exponential moments of the members."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent, log
from pacproof.theorems.library.chance.expectation.integrable import dominated_by_two
from pacproof.theorems.library.chance.expectation.values import exp_of_mean
from pacproof.theorems.library.chance.ranges import term_within_sum
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    M,
    Xs,
    each,
    everywhere,
    first,
    i,
    integrable,
    j,
    last,
    omega,
    rate,
    rv,
    summed,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, have, mean_as, qed, use
from pacproof.theorems.library.exponential import exp_against_log, exp_positive
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.families.lemmas.extremes import max_is_attained

_term = Xs(i, omega)
_top = max_between(first, last, pp.function_of(i, _term))
_powers = exp(rate * _term)
_GIVEN = MEAN, first <= last, rate > 0, each(integrable(_powers))


@pp.lemma(
    whenever(
        (Xs, first, last, rate), first <= last, everywhere(exp(rate * _top) <= summed(_powers))
    )
)
def exp_of_maximum(p: pp.Proof) -> None:
    p.intro()
    p.obtain("j", use(p, max_is_attained(first, last, pp.function_of(i, _term))))
    with p.show(each(_powers >= 0)) as signs:
        signs.intro()
        qed(signs, exp_positive(rate * _term))
    same = algebra(p, rate * _top == rate * Xs(j, omega), _top == Xs(j, omega))
    p.qed(
        use(p, term_within_sum(first, last, pp.function_of(i, _powers), j), signs), same, only=True
    )


@pp.lemma(
    whenever((M, Xs, first, last, rate), *_GIVEN, integrable(pp.minimum(_top, 0)), integrable(_top))
)
def maximum_has_a_mean(p: pp.Proof) -> None:
    p.intro()
    above, lower = summed(_powers) / rate, pp.minimum(_top, 0)
    largest = use(p, exp_of_maximum(Xs, first, last, rate))
    with p.show(everywhere(abs(_top) <= abs(lower) + abs(above))) as below:
        below.fix()
        below.algebra(
            below.goal, largest(omega), exp_above_tangent(rate * _top), have(below, rate > 0)
        )
    use(p, dominated_by_two(M, rv(_top), rv(lower), rv(above)), below)


_total = summed(E(_powers))


@pp.lemma(
    whenever(
        (M, Xs, first, last, rate),
        *_GIVEN,
        integrable(_top),
        (_total > 0) & (E(_top) <= log(_total) / rate),
    )
)
def maximum_by_moments(p: pp.Proof) -> None:
    p.intro()
    largest = use(p, exp_of_maximum(Xs, first, last, rate))
    jensen = use(p, exp_of_mean(M, rv(summed(_powers)), rv(rate * _top)), largest)
    means = mean_as(p, summed(_powers)), mean_as(p, rate * _top)
    below = p.have(exp(rate * E(_top)) <= _total, jensen, *means, only=True)
    positive = p.algebra(_total > 0, below, exp_positive(rate * E(_top)))
    p.algebra(p.goal, below, positive, exp_against_log(rate * E(_top), _total), have(p, rate > 0))
