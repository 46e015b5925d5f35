"""For discrete distributions, shrinking cells and m/n → 0 make histograms consistent."""

from fractions import Fraction
from functools import partial
from math import isqrt

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import log_below_tangent, log_sign
from pacproof.theorems.library.limits import eventually
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.library.roots import sqrt_at_most
from pacproof.theorems.library.rounding import floor_bounds
from pacproof.theorems.notes import bounds, fine_partitions, histogram_bound
from pacproof.theorems.notes import histograms as one
from pacproof.theorems.notes.definitions import (
    P,
    X,
    bayes_risk,
    best_risk,
    delta,
    epsilon,
    failure,
    g,
    i,
    level,
    n,
    risk,
    s,
)
from pacproof.theorems.notes.fine_partitions import SCOPE, SPACES, equal_cell
from pacproof.theorems.notes.histogram_class import class_of_histograms, histogram_votes_by_majority
from pacproof.theorems.notes.histograms import histogram, histograms, is_histogram, is_partition
from pacproof.theorems.notes.learners import risk_distribution, worst_histogram
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.partitions import (
    OWN_CELLS,
    TWO_INPUT_EXAMPLE,
    TWO_INPUTS,
    A,
    are_majority_votes,
    are_partitions,
    cell,
    cells_shrink,
    comes_down_to,
    distance,
    few_cells,
    m,
    majority_votes,
    r,
    separates_points,
    tends_to_bayes_risk,
    there_is_a_cell,
)
from pacproof.theorems.notes.risks import best_risk_is_least

claim = pp.Claim(
    "notes.histogram-consistency",
    source=PAPER.at("Histogram limit, repaired"),
    kind="theorem",
    statement=pp.for_all(
        (P, distance, cell, m, A),
        pp.implies(
            separates_points,
            are_partitions(cell),
            cells_shrink,
            few_cells,
            are_majority_votes(A, cell),
            tends_to_bayes_risk(P, A),
        ),
    ),
    remarks=(
        SCOPE,
        SPACES,
        "A(n) is the learner for n examples. That m tends to infinity is not assumed: on "
        "[0, 1]^d it follows from the shrinking of the cells.",
    ),
)
claim.over(**TWO_INPUTS, A=[majority_votes], delta=[Fraction(1, 2)])

# No histogram tells these two inputs apart while [0, 1/2) is one cell.
CLOSE_PAIR = pp.Distribution.uniform([(Fraction(1, 8), True), (Fraction(3, 8), False)])


@claim.instances(n=[9, 16, 25, 49, 100])
def root_n_equal_cells_fail_only_if_an_input_is_unseen(n: int) -> bool:
    learner = worst_histogram(CLOSE_PAIR, partial(equal_cell, isqrt(n)))
    least = pp.evaluate(bayes_risk(P), {P: CLOSE_PAIR})
    above = risk_distribution(CLOSE_PAIR, n, learner).probability(lambda risk: risk > least)
    return above <= 2 * Fraction(1, 2) ** n


_confidence = log(2 / delta)
_enough = epsilon * epsilon / (8 * (1 + _confidence))


@pp.lemma(
    pp.for_all(
        (epsilon, delta),
        pp.implies(epsilon > 0, pp.between(0, delta, 1, "(]"), (_confidence >= 0) & (_enough > 0)),
    )
)
def some_ratio_is_enough(p: pp.Proof) -> None:
    p.intro()
    p.algebra(2 / delta > 1, delta > 0, delta <= 1)
    p.algebra(p.goal, p.have(_confidence >= 0, log_sign(2 / delta)), epsilon > 0)


@pp.lemma(
    pp.for_all(
        (one.m, n, epsilon, delta),
        pp.implies(
            epsilon > 0,
            pp.between(0, delta, 1, "(]"),
            one.m >= 1,
            n >= 1,
            one.m <= _enough * n,
            bounds.histogram_bound(one.m, delta, n) <= epsilon / 2,
        ),
    )
)
def the_bound_vanishes(p: pp.Proof) -> None:
    p.auto(log_below_tangent, log_sign, some_ratio_is_enough, sqrt_at_most)


def _for_each_epsilon(condition: pp.Term) -> pp.Term:
    return pp.for_all(epsilon, pp.implies(epsilon > 0, eventually(condition)))


_best = best_risk(P, histograms(cell(n), m(n)))


@pp.lemma(
    pp.for_all(
        (P, cell, m, A, level),
        pp.implies(
            are_partitions(cell),
            few_cells,
            are_majority_votes(A, cell),
            _for_each_epsilon(_best <= level + epsilon),
            comes_down_to(P, A, level),
        ),
    )
)
def the_vote_follows_the_best_histogram(p: pp.Proof) -> None:
    partitions, few, votes, limit, *_ = p.intro()
    fine, approximation = p.obtain("fine", limit(epsilon / 2))
    large, ratio = p.obtain("large", few(_enough), p.use(some_ratio_is_enough(epsilon, delta)))
    p.witness(pp.maximum(1, pp.maximum(fine, large)))
    p.intro()
    p.use(approximation(n), note="The best histogram is within ε/2 of the level.")
    p.use(there_is_a_cell(cell(n), m(n)), p.use(partitions(n)))
    p.use(the_bound_vanishes(m(n), n, epsilon, delta), p.use(ratio(n)))
    p.use(
        histogram_bound.claim(P, cell(n), m(n), A(n), n, delta),
        p.use(votes(n)),
        note="With probability 1 − δ, the vote is within ε/2 of the best histogram.",
    )
    promised = _best + bounds.histogram_bound(m(n), delta, n)
    lower = p.have(promised <= level + epsilon)
    events = [pp.set_of(s, risk(P, A(n, s)) > each) for each in (level + epsilon, promised)]
    p.use(prob_monotone(iid(P, n), *events), lower)
    p.qed(failure)


_some_is_good = pp.exists(g, is_histogram(cell(n), g) & (risk(P, g) <= level + epsilon))


@pp.lemma(
    pp.for_all(
        (P, cell, m, A, level),
        pp.implies(
            are_partitions(cell),
            few_cells,
            are_majority_votes(A, cell),
            _for_each_epsilon(_some_is_good),
            comes_down_to(P, A, level),
        ),
    )
)
def the_vote_follows_any_histogram(p: pp.Proof) -> None:
    for _ in range(5):
        p.fix()
    partitions, _, _, reach = p.assume().parts()
    leave_the_approximation(p, level)
    p.intro()
    start, late = p.obtain("fine", reach(epsilon))
    p.witness(start)
    p.intro()
    p.obtain("g", late(n))
    p.use(there_is_a_cell(cell(n), m(n)), p.use(partitions(n)))
    p.use(
        best_risk_is_least(P, histograms(cell(n), m(n)), g), class_of_histograms(cell(n), m(n), g)
    )


def leave_the_approximation(p: pp.Proof, level: pp.Term) -> None:
    """What is left to show is that the best histogram comes down to the level."""
    lemma = the_vote_follows_the_best_histogram(P, cell, m, A, level)
    p.suffices(_for_each_epsilon(_best <= level + epsilon), lemma)


@claim.proof
def both_errors_vanish(p: pp.Proof) -> None:
    for name in ("P", "distance", "cell", "m", "A"):
        p.fix(name)
    p.assume()
    leave_the_approximation(p, bayes_risk(P))
    p.intro()
    start, within = p.obtain("fine", p.use(fine_partitions.claim(P, distance, cell, m))(epsilon))
    p.witness(start)
    p.qed(within)


OWN_VOTES = pp.function_of(i, histogram(OWN_CELLS(i)))


def own_cells_meet_the_hypotheses(
    partitions: pp.Proof, shrink: pp.Proof, few: pp.Proof, votes: pp.Proof
) -> None:
    partitions.qed(is_partition)
    shrink.intro()
    shrink.witness(0)
    few.intro()
    start = pp.floor(2 / r) + 1
    few.algebra(start >= 0, floor_bounds(2 / r), r > 0)
    few.witness(start)
    few.intro()
    few.algebra(few.goal, floor_bounds(2 / r), r > 0, n >= start)
    votes.intro()
    votes.use(histogram_votes_by_majority(OWN_CELLS(n), n))


@claim.example({X: pp.BOOL})
def two_inputs_with_a_cell_each(p: pp.Proof) -> None:
    p.witness(*TWO_INPUT_EXAMPLE, OWN_VOTES)
    hypotheses, tolerances = p.split()
    own_cells_meet_the_hypotheses(*hypotheses.split()[1:])
    tolerances.witness(1, 1)
