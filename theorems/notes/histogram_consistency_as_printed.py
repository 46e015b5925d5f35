"""As printed: histograms reach the Bayes risk in the limit whenever m → ∞ and m/n → 0."""

from fractions import Fraction

from pacproof import (
    BOOL,
    INT,
    REAL,
    Claim,
    Erratum,
    Operand,
    Proof,
    Term,
    below,
    between,
    define,
    distribution_sort,
    evaluate,
    exists,
    first,
    floor,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    length,
    maximum,
    minimum,
    nat,
    pair,
    pair_sort,
    set_of,
    set_sort,
    tuple_of,
    tuple_sort,
    variable,
)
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

_EXAMPLE = pair_sort(REAL, BOOL)
P, E = variable("P", distribution_sort(_EXAMPLE)), variable("E", set_sort(_EXAMPLE))
z, s = variable("z", _EXAMPLE), variable("s", tuple_sort(_EXAMPLE))
cell = variable("cell", function_sort(INT, REAL, INT))
A = variable("A", function_sort(INT, s.sort, set_sort(REAL)))
x, k = variable("x", REAL), nat("k")
_HALF, _QUARTER = Fraction(1, 2), Fraction(1, 4)

_in_unit_interval = set_of(z, between(0, first(z), 1))


def _no_cell_is_empty(partition: Term, cells: Term) -> Term:
    return for_all(j, implies(below(j, cells), exists(x, between(0, x, 1) & (partition(x) == j))))


claim = Claim(
    "notes.histogram-consistency.as-printed",
    source=PAPER.at("Histogram limit"),
    kind="theorem",
    statement=for_all(
        (P, cell, m, A),
        implies(
            prob(P, _in_unit_interval) == 1,
            are_partitions(cell),
            for_all(n, _no_cell_is_empty(cell(n), m(n))),
            for_all(k, eventually(m(n) >= k)),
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
        Erratum(
            kind="mistake",
            place="Application to histograms, the theorem",
            printed="If m → ∞ and m/n → 0, the risk of the histogram converges to the Bayes risk.",
            repair="Add the hypothesis that the largest diameter of a cell tends to 0. Many "
            "cells are not enough, since all but one may lie in [1/2, 1]. Put half of the mass on "
            "the input 1/8 with label 1, and half on 3/8 with label 0. The Bayes risk is 0, yet "
            "the two inputs share a cell, so a histogram errs on one of them.",
            repaired_by="notes.histogram-consistency",
        )
    ],
)

lopsided = define(
    "lopsided",
    (k, x),
    if_else(x < _HALF, 0, 1 + maximum(0, minimum(k - 1, floor((2 * x - 1) * k)))),
    words="the cell of x, when [0, 1/2) is cell 0 and [1/2, 1] is cut into k equal cells",
)


def _lopsided_cells(parts: Operand) -> Term:
    return function_of(x, lopsided(parts, x))


@claim.instances(parts=range(1, 6))
def the_best_histogram_stays_at_one_half(parts: int) -> bool:
    best = best_risk(P, histograms(_lopsided_cells(parts), parts + 1))
    return evaluate((best == _HALF) & (bayes_risk(P) == 0), {P: CLOSE_PAIR}) is True


_LEFT, _RIGHT = pair(Fraction(1, 8), True), pair(Fraction(3, 8), False)
_BOTH = tuple_of(2, i, if_else(i == 0, _LEFT, _RIGHT))
_close_pair = empirical(_BOTH)


@lemma(
    for_all(E, prob(_close_pair, E) == if_else(E(_LEFT), _HALF, 0) + if_else(E(_RIGHT), _HALF, 0))
)
def each_example_has_one_half(p: Proof) -> None:
    p.intro()
    hit = set_of(i, E(_BOTH[i]))
    size = p.have(length(_BOTH) == 2)
    counted = p.have(count(2, hit) == if_else(E(_LEFT), 1, 0) + if_else(E(_RIGHT), 1, 0), count)
    same = p.have(count(length(_BOTH), hit) == count(2, hit), size, only=True)
    p.algebra(p.goal, p.use(prob_of_empirical(_BOTH, E)), size, counted, same)


@lemma(
    for_all(
        k,
        implies(
            k >= 1,
            is_partition(_lopsided_cells(k), k + 1) & _no_cell_is_empty(_lopsided_cells(k), k + 1),
        ),
    )
)
def lopsided_is_a_partition(p: Proof) -> None:
    p.intro()
    covers, filled = p.split()
    covers.unfold(is_partition)
    covers.intro()
    covers.qed(lopsided)
    filled.intro()
    with filled.show(implies(j == 0, filled.goal)) as wide:
        wide.assume()
        wide.witness(0)
        wide.qed(lopsided)
    with filled.show(implies(j >= 1, filled.goal)) as narrow:
        narrow.assume()
        point = _HALF + (j - 1) / (2 * k)
        narrow.witness(point)
        placed = between(_HALF, point, 1) & ((2 * point - 1) * k == j - 1)
        narrow.algebra(placed, j >= 1, j <= k)
        narrow.have(floor((2 * point - 1) * k) == j - 1)
        narrow.qed(lopsided)
    filled.qed(wide, narrow)


@lemma(
    for_all(
        (k, n),
        failure(_close_pair, n, histogram(_lopsided_cells(k)), bayes_risk(_close_pair) + _QUARTER)
        == 1,
    )
)
def the_vote_always_fails(p: Proof) -> None:
    p.intro()
    perfect, vote = set_of(x, x < _QUARTER), histogram(_lopsided_cells(k))(s)
    p.have(
        risk(_close_pair, perfect) == 0,
        each_example_has_one_half(mistakes(perfect)),
        risk,
        mistakes,
    )
    p.have(bayes_risk(_close_pair) <= 0, bayes_risk_is_least(_close_pair, perfect))
    with p.show(for_all(s, risk(_close_pair, vote) == _HALF)) as stuck:
        stuck.intro()
        left, right = (example.args[0] for example in (_LEFT, _RIGHT))
        stuck.have((lopsided(k, left) == 0) & (lopsided(k, right) == 0), lopsided, only=True)
        stuck.have(vote(left) == vote(right), histogram, note="The two inputs share a cell.")
        stuck.qed(each_example_has_one_half(mistakes(vote)), risk, mistakes)
    p.unfold(failure)
    above = set_of(s, risk(_close_pair, vote) > bayes_risk(_close_pair) + _QUARTER)
    p.use(prob_of_everything(iid(_close_pair, n), above), stuck)


_parts = floor(sqrt(n)) + 1


@lemma(for_all((k, n), implies(n >= k * k, _parts > k)))
def the_cells_become_many(p: Proof) -> None:
    p.intro()
    p.algebra(p.goal, floor_bounds(sqrt(n)), p.use(sqrt_squared(n)), n >= k * k, k >= 0)


@lemma(for_all(r, implies(r > 0, eventually(_parts + 1 <= r * n))))
def the_cells_stay_few(p: Proof) -> None:
    p.intro()
    least = 1 + 3 / r
    start = floor(least * least) + 1
    p.algebra(start >= 0, floor_bounds(least * least))
    p.witness(start)
    p.intro()
    root = p.use(sqrt_squared(n))
    positive = p.algebra(least > 1, r > 0)
    large = p.algebra(sqrt(n) >= least, root, floor_bounds(least * least), n >= start, positive)
    scaled = p.algebra((sqrt(n) >= 1) & (r * sqrt(n) >= 3), large, r > 0)
    p.algebra(p.goal, scaled, root, floor_bounds(sqrt(n)))


@claim.refutation()
def one_cell_never_shrinks(p: Proof) -> None:
    theorem = p.assume()
    cells, sizes = function_of(n, _lopsided_cells(_parts)), function_of(n, _parts + 1)
    learners = function_of(n, histogram(cells(n)))
    applied = theorem(_close_pair, cells, sizes, learners)
    with p.show(for_all(n, _parts >= 1)) as some_part:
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
    fails = p.use(the_vote_always_fails(floor(sqrt(start)) + 1, start))
    p.qed(fails, p.use(rare(start)), only=True)
