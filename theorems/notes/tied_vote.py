"""A counterexample to both excess-risk bounds as printed: a vote between two constants that ties.

There is one input, whose label is true 4 times in 5. Of 50 examples, exactly 25 are true with a
chance above 10⁻⁶. The vote then says false and has the excess risk 3/5, more than the bounds allow.
"""

import math
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import empirical, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_law import prob_of_exactly
from pacproof.theorems.library.binomials import binomial, binomial_edges, binomial_ratio
from pacproof.theorems.library.counting import count, count_congruent, count_of_complement
from pacproof.theorems.library.empirical import prob_of_empirical
from pacproof.theorems.library.exponential import (
    log_below_tangent,
    log_monotone,
    log_of_power,
    log_sign,
)
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import prob_congruent, prob_of_complement
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.samples import hits, sample_prob_monotone
from pacproof.theorems.notes.definitions import X, best_risk, failure, i, mistakes, risk
from pacproof.theorems.notes.histogram_class import histograms_are_listed
from pacproof.theorems.notes.histograms import histogram, histograms, is_histogram, votes
from pacproof.theorems.notes.risks import best_risk_is_least

SORTS = {X: pp.BOOL}
x, z = pp.variable("x", pp.BOOL), pp.variable("z", pp.pair_sort(pp.BOOL, pp.BOOL))
s = pp.variable("s", pp.tuple_sort(z.sort))

SIZE, _HALF, DELTA = 50, 25, Fraction(1, 10**6)
_LIKELY = Fraction(4, 5)
_GAP = _LIKELY - (1 - _LIKELY)

_examples = pp.tuple_of(_LIKELY.denominator, i, pp.pair(True, i < _LIKELY.numerator))
COIN = empirical(_examples)
ONE_CELL = pp.function_of(x, 0)
CONSTANTS, VOTE = histograms(ONE_CELL, 1), histogram(ONE_CELL)

_labelled_true = pp.set_of(z, pp.second(z))
_tied = pp.set_of(s, hits(s, _labelled_true) == _HALF)
_odds = 2 / pp.lift(DELTA, pp.REAL)
_squared_bound = (2 * log(2) + log(_odds)) / SIZE
_bound = sqrt(_squared_bound)


def _evaluate_power(p: pp.Proof, base: Fraction | int, exponent: int) -> pp.Fact:
    steps = [pp.opening(power(base, each)) for each in range(exponent + 1)]
    return p.have(power(base, exponent) == base**exponent, steps, only=True)


@pp.lemma(prob(COIN, _labelled_true) == _LIKELY)
def true_is_likely(p: pp.Proof) -> None:
    positions = pp.set_of(i, pp.second(_examples[i]))
    size = p.have(pp.length(_examples) == _LIKELY.denominator)
    counted = p.have(
        count(pp.length(_examples), positions) == _LIKELY.numerator,
        [pp.opening(count(each, positions)) for each in range(_LIKELY.denominator + 1)],
    )
    p.algebra(p.goal, p.use(prob_of_empirical(_examples, _labelled_true)), counted, size)


@pp.lemma(prob(iid(COIN, SIZE), _tied) > DELTA)
def ties_are_not_so_rare(p: pp.Proof) -> None:
    chance, misses = prob(COIN, _labelled_true), SIZE - pp.lift(_HALF)
    ways = p.have(
        binomial(SIZE, _HALF) == math.comb(SIZE, _HALF),
        binomial_edges(SIZE),
        [binomial_ratio(SIZE, each) for each in range(1, _HALF)],
    )
    factors = p.have(
        (power(chance, _HALF) == _LIKELY**_HALF)
        & (power(1 - chance, misses) == (1 - _LIKELY) ** _HALF),
        true_is_likely,
        [_evaluate_power(p, each, _HALF) for each in (_LIKELY, 1 - _LIKELY)],
    )
    p.algebra(p.goal, p.use(prob_of_exactly(SIZE, COIN, _labelled_true, _HALF)), ways, factors)


@pp.lemma(pp.for_all(s, pp.implies(pp.length(s) == SIZE, _tied(s), risk(COIN, VOTE(s)) == _LIKELY)))
def a_tie_picks_the_worse(p: pp.Proof) -> None:
    p.intro()
    positions = pp.set_of(i, pp.second(s[i]))
    for label, side in (True, positions), (False, pp.set_of(i, ~positions(i))):
        tally = pp.opening(votes(ONE_CELL, s, 0, label))
        p.use(count_congruent(pp.length(s), tally.statement.args[1].args[1], side))
        p.have(
            votes(ONE_CELL, s, 0, label) == _HALF,
            tally,
            hits,
            count_of_complement(pp.length(s), positions),
        )
    says_false = p.have(pp.for_all(x, ~VOTE(s)(x)), histogram)
    p.use(prob_congruent(COIN, mistakes(VOTE(s)), _labelled_true), says_false, mistakes)
    p.qed(risk, true_is_likely)


@pp.lemma(best_risk(COIN, CONSTANTS) <= 1 - _LIKELY)
def saying_true_is_good(p: pp.Proof) -> None:
    always = pp.set_of(x, True)
    p.use(histograms_are_listed(1, ONE_CELL, always), is_histogram)
    p.use(prob_of_complement(COIN, _labelled_true, mistakes(always)), mistakes)
    p.qed(best_risk_is_least(COIN, CONSTANTS, always), risk, true_is_likely)


@pp.lemma(_bound < _GAP)
def bound_is_below_the_gap(p: pp.Proof) -> None:
    root = Fraction(63, 50)
    _evaluate_power(p, root, 3)
    p.have(
        log(2) <= 3 * (root - 1),
        log_monotone(2, power(root, 3)),
        log_of_power(3, root),
        log_below_tangent(root),
        note="2 ≤ 1.26³, so log 2 ≤ 0.78.",
    )
    _evaluate_power(p, 2, 21)
    p.have(log(_odds) <= 21 * log(2), log_monotone(_odds, power(2, 21)), log_of_power(21, 2))
    small = p.have(_squared_bound < _GAP**2)
    p.algebra(p.goal, small, p.use(sqrt_squared(_squared_bound), log_sign(2), log_sign(_odds)))


_level = best_risk(COIN, CONSTANTS) + _bound


@pp.lemma(failure(COIN, SIZE, VOTE, _level) > DELTA)
def vote_fails_too_often(p: pp.Proof) -> None:
    """The vote exceeds the printed bound with a chance above δ."""
    p.unfold(failure)
    p.have(_level < _LIKELY, saying_true_is_good, bound_is_below_the_gap)
    failing = pp.set_of(s, risk(COIN, VOTE(s)) > _level)
    p.use(sample_prob_monotone(SIZE, COIN, _tied, failing), a_tie_picks_the_worse)
    p.qed(ties_are_not_so_rare)
