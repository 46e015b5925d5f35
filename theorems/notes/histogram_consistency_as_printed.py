"""As printed: histograms reach the Bayes risk in the limit whenever m → ∞ and m/n → 0."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.counting import count
from pacproof.theorems.library.empirical import prob_of_empirical
from pacproof.theorems.library.limits import eventually
from pacproof.theorems.library.probability import prob_of_everything
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.rounding import floor_bounds
from pacproof.theorems.notes.bayes import bayes_risk_is_least
from pacproof.theorems.notes.definitions import bayes_risk, best_risk, failure, i, mistakes, n, risk
from pacproof.theorems.notes.histogram_class import histogram_votes_by_majority
from pacproof.theorems.notes.histogram_consistency import CLOSE_PAIR
from pacproof.theorems.notes.histograms import histogram, histograms, is_partition, j
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.partitions import (
    are_majority_votes,
    are_partitions,
    few_cells,
    m,
    r,
    tends_to_bayes_risk,
)

_EXAMPLE = pp.pair_sort(pp.REAL, pp.BOOL)
P, E = pp.variable("P", pp.distribution_sort(_EXAMPLE)), pp.variable("E", pp.set_sort(_EXAMPLE))
z, s = pp.variable("z", _EXAMPLE), pp.variable("s", pp.tuple_sort(_EXAMPLE))
cell = pp.variable("cell", pp.function_sort(pp.INT, pp.REAL, pp.INT))
A = pp.variable("A", pp.function_sort(pp.INT, s.sort, pp.set_sort(pp.REAL)))
x, k = pp.variable("x", pp.REAL), pp.nat("k")
_HALF, _QUARTER = Fraction(1, 2), Fraction(1, 4)

_in_unit_interval = pp.set_of(z, pp.between(0, pp.first(z), 1))


def _no_cell_is_empty(partition: pp.Term, cells: pp.Term) -> pp.Term:
    return pp.for_all(
        j, pp.implies(pp.below(j, cells), pp.exists(x, pp.between(0, x, 1) & (partition(x) == j)))
    )


claim = pp.Claim(
    "notes.histogram-consistency.as-printed",
    source=PAPER.at("Histogram limit"),
    kind="theorem",
    statement=pp.for_all(
        (P, cell, m, A),
        pp.implies(
            prob(P, _in_unit_interval) == 1,
            are_partitions(cell),
            pp.for_all(n, _no_cell_is_empty(cell(n), m(n))),
            pp.for_all(k, eventually(m(n) >= k)),
            few_cells,
            are_majority_votes(A, cell),
            tends_to_bayes_risk(P, A),
        ),
    ),
    expect="refuted",
    remarks=(
        "This is the case d = 1. For n examples, cell(n) cuts [0, 1] into m(n) cells, none empty, "
        "and A(n) is the learner.",
        "The notes do not say in what sense the risk converges; this is convergence in "
        "probability. In the counterexample every sample leaves the risk 1/2 above the least "
        "possible, so no other sense helps. The refutation is a derivation, since evaluating "
        "finitely many n says nothing of a limit.",
    ),
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="hypothesis",
            place="Application to histograms, the theorem",
            printed="If $m → ∞$ and $m/n → 0$, the risk of the histogram converges to the Bayes "
            "risk.",
            why="Many cells need not be small cells. If one cell stays wide, two inputs with "
            "different labels can share it for ever, and a histogram errs on one of them.",
            counterexample={
                "the distribution": "half of the mass on the input 1/8 with label 1, and half on "
                "3/8 with label 0",
                "the cells": "[0, 1/2) is one, and all the others cut up [1/2, 1]",
                "the Bayes risk": "0",
                "the risk of every histogram": "1/2",
            },
            repair="Add the hypothesis that the largest diameter of a cell tends to 0, as it "
            "does for the usual grid of equal cubes, which the notes may well mean. On that grid "
            "the theorem holds for every distribution. For other shrinking cells it is proved "
            "for discrete distributions, in notes.histogram-consistency.",
            repaired_by="notes.histogram-consistency.grid",
        )
    ],
)

lopsided = pp.define(
    "lopsided",
    (k, x),
    pp.if_else(x < _HALF, 0, 1 + pp.maximum(0, pp.minimum(k - 1, pp.floor((2 * x - 1) * k)))),
    words="the cell of x, when [0, 1/2) is cell 0 and [1/2, 1] is cut into k equal cells",
)


def _lopsided_cells(parts: pp.Operand) -> pp.Term:
    return pp.function_of(x, lopsided(parts, x))


@claim.instances(parts=range(1, 6))
def the_best_histogram_stays_at_one_half(parts: int) -> bool:
    best = best_risk(P, histograms(_lopsided_cells(parts), parts + 1))
    return pp.evaluate((best == _HALF) & (bayes_risk(P) == 0), {P: CLOSE_PAIR}) is True


_LEFT, _RIGHT = pp.pair(Fraction(1, 8), True), pp.pair(Fraction(3, 8), False)
_BOTH = pp.tuple_of(2, i, pp.if_else(i == 0, _LEFT, _RIGHT))
_close_pair = empirical(_BOTH)


@pp.lemma(
    pp.for_all(
        E, prob(_close_pair, E) == pp.if_else(E(_LEFT), _HALF, 0) + pp.if_else(E(_RIGHT), _HALF, 0)
    )
)
def each_example_has_one_half(p: pp.Proof) -> None:
    p.intro()
    hit = pp.set_of(i, E(_BOTH[i]))
    size = p.have(pp.length(_BOTH) == 2)
    counted = p.have(
        count(2, hit) == pp.if_else(E(_LEFT), 1, 0) + pp.if_else(E(_RIGHT), 1, 0), count
    )
    same = p.have(count(pp.length(_BOTH), hit) == count(2, hit), size, only=True)
    p.algebra(p.goal, p.use(prob_of_empirical(_BOTH, E)), size, counted, same)


@pp.lemma(
    pp.for_all(
        k,
        pp.implies(
            k >= 1,
            is_partition(_lopsided_cells(k), k + 1) & _no_cell_is_empty(_lopsided_cells(k), k + 1),
        ),
    )
)
def lopsided_is_a_partition(p: pp.Proof) -> None:
    p.intro()
    covers, filled = p.split()
    covers.unfold(is_partition)
    covers.intro()
    covers.qed(lopsided)
    filled.intro()
    with filled.show(pp.implies(j == 0, filled.goal)) as wide:
        wide.assume()
        wide.witness(0)
        wide.qed(lopsided)
    with filled.show(pp.implies(j >= 1, filled.goal)) as narrow:
        narrow.assume()
        point = _HALF + (j - 1) / (2 * k)
        narrow.witness(point)
        placed = pp.between(_HALF, point, 1) & ((2 * point - 1) * k == j - 1)
        narrow.algebra(placed, j >= 1, j <= k)
        narrow.have(pp.floor((2 * point - 1) * k) == j - 1)
        narrow.qed(lopsided)
    filled.qed(wide, narrow)


@pp.lemma(
    pp.for_all(
        (k, n),
        failure(_close_pair, n, histogram(_lopsided_cells(k)), bayes_risk(_close_pair) + _QUARTER)
        == 1,
    )
)
def the_vote_always_fails(p: pp.Proof) -> None:
    p.intro()
    perfect, vote = pp.set_of(x, x < _QUARTER), histogram(_lopsided_cells(k))(s)
    p.have(
        risk(_close_pair, perfect) == 0,
        each_example_has_one_half(mistakes(perfect)),
        risk,
        mistakes,
    )
    p.have(bayes_risk(_close_pair) <= 0, bayes_risk_is_least(_close_pair, perfect))
    with p.show(pp.for_all(s, risk(_close_pair, vote) == _HALF)) as stuck:
        stuck.intro()
        left, right = (example.args[0] for example in (_LEFT, _RIGHT))
        stuck.have((lopsided(k, left) == 0) & (lopsided(k, right) == 0), lopsided, only=True)
        stuck.have(vote(left) == vote(right), histogram, note="The two inputs share a cell.")
        stuck.qed(each_example_has_one_half(mistakes(vote)), risk, mistakes)
    p.unfold(failure)
    above = pp.set_of(s, risk(_close_pair, vote) > bayes_risk(_close_pair) + _QUARTER)
    p.use(prob_of_everything(iid(_close_pair, n), above), stuck)


_parts = pp.floor(sqrt(n)) + 1


@pp.lemma(pp.for_all((k, n), pp.implies(n >= k * k, _parts > k)))
def the_cells_become_many(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, floor_bounds(sqrt(n)), p.use(sqrt_squared(n)), n >= k * k, k >= 0)


@pp.lemma(pp.for_all(r, pp.implies(r > 0, eventually(_parts + 1 <= r * n))))
def the_cells_stay_few(p: pp.Proof) -> None:
    p.intro()
    least = 1 + 3 / r
    start = pp.floor(least * least) + 1
    p.algebra(start >= 0, floor_bounds(least * least))
    p.witness(start)
    p.intro()
    root = p.use(sqrt_squared(n))
    positive = p.algebra(least > 1, r > 0)
    large = p.algebra(sqrt(n) >= least, root, floor_bounds(least * least), n >= start, positive)
    scaled = p.algebra((sqrt(n) >= 1) & (r * sqrt(n) >= 3), large, r > 0)
    p.algebra(p.goal, scaled, root, floor_bounds(sqrt(n)))


@claim.refutation()
def one_cell_never_shrinks(p: pp.Proof) -> None:
    theorem = p.assume()
    cells, sizes = pp.function_of(n, _lopsided_cells(_parts)), pp.function_of(n, _parts + 1)
    learners = pp.function_of(n, histogram(cells(n)))
    applied = theorem(_close_pair, cells, sizes, learners)
    with p.show(pp.for_all(n, _parts >= 1)) as some_part:
        some_part.intro()
        some_part.qed(floor_bounds(sqrt(n)), some_part.use(sqrt_squared(n)).parts()[0])
    with p.show(applied.statement.args[0], note="Take about √n cells.") as hypotheses:
        inside, partitions, filled, many, few, votes = hypotheses.split()
        inside.qed(each_example_has_one_half(_in_unit_interval))
        for position, part in enumerate((partitions, filled)):
            part.fix()
            part.qed(part.use(lopsided_is_a_partition(_parts), some_part(n)).parts()[position])
        many.intro()
        many.algebra(k * k >= 0)
        many.witness(k * k)
        many.intro()
        many.use(the_cells_become_many(k, n))
        few.qed(the_cells_stay_few)
        votes.intro()
        votes.use(histogram_votes_by_majority(cells(n), n))
    limit = p.use(applied, hypotheses)
    start, rare = p.obtain("start", limit(_QUARTER, _HALF))
    p.use(some_part(start))
    fails = p.use(the_vote_always_fails(pp.floor(sqrt(start)) + 1, start))
    p.qed(fails, p.use(rare(start)), only=True)
