"""For any distribution, histograms do as well in the limit as each regular classifier."""

from fractions import Fraction
from functools import partial

import pacproof as pp
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.library.probability import prob_of_nothing, prob_subadditive
from pacproof.theorems.notes import histograms as one
from pacproof.theorems.notes.definitions import (
    CLASSIFIER,
    P,
    X,
    best_risk,
    epsilon,
    f,
    mistakes,
    n,
    risk,
    z,
)
from pacproof.theorems.notes.fine_partitions import equal_cell
from pacproof.theorems.notes.histogram_class import class_of_histograms
from pacproof.theorems.notes.histogram_consistency import (
    OWN_VOTES,
    leave_the_approximation,
    own_cells_meet_the_hypotheses,
)
from pacproof.theorems.notes.histograms import histograms, is_histogram, is_partition
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.partitions import (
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
    there_is_a_cell,
    x,
    y,
)
from pacproof.theorems.notes.risks import best_risk_is_least

K, L = pp.variables("K L", CLASSIFIER)
eta = pp.variable("eta", pp.REAL)

_elsewhere = pp.set_of(z, ~K(pp.first(z)) & ~L(pp.first(z)))
_agree_with_f = pp.for_all(x, pp.implies(K(x), f(x)) & pp.implies(L(x), ~f(x)))

is_regular = pp.define(
    "is_regular",
    (P, distance, f),
    pp.for_all(
        eta,
        pp.implies(
            eta > 0,
            pp.exists(
                (K, L, r),
                pp.all_of(
                    r > 0,
                    _agree_with_f,
                    pp.for_all((x, y), pp.implies(K(x), L(y), distance(x, y) > r)),
                    prob(P, _elsewhere) <= eta,
                ),
            ),
        ),
    ),
    words="all but any given share of the inputs lie in a part K of f or a part L of its "
    "complement, which are a positive distance apart",
)

claim = pp.Claim(
    "notes.histogram-consistency.general",
    source=PAPER.at("Histogram limit, general"),
    kind="theorem",
    statement=pp.for_all(
        (P, distance, cell, m, A, f),
        pp.implies(
            are_partitions(cell),
            cells_shrink,
            few_cells,
            are_majority_votes(A, cell),
            is_regular(P, distance, f),
            comes_down_to(P, A, risk(P, f)),
        ),
    ),
    remarks=(
        "The inputs are any set with a distance, and regularity is assumed. The notes' own "
        "theorem, about the Bayes risk on [0, 1]^d, is notes.histogram-consistency.grid.",
        "For n examples, cell(n) has m(n) cells and A(n) is the learner.",
    ),
)
claim.over(**TWO_INPUTS, A=[majority_votes], f=[{0}, {0, 1}], delta=[Fraction(1, 2)])


@claim.instances(cells=range(1, 6))
def equal_cells_lose_at_most_the_one_that_holds_a_threshold(cells: int) -> bool:
    inputs = [Fraction(2 * k + 1, 24) for k in range(12)]
    spread = pp.Distribution.uniform([(point, point > Fraction(1, 3)) for point in inputs])
    values = {P: spread, one.cell: partial(equal_cell, cells)}
    best: Fraction = pp.evaluate(best_risk(P, histograms(one.cell, cells)), values)
    return best <= Fraction(1, 2 * cells)


_kept_apart = pp.for_all((x, y), pp.implies(K(x), L(y), one.cell(x) != one.cell(y)))


@pp.lemma(
    pp.for_all(
        (P, one.cell, one.m, f, K, L),
        pp.implies(
            is_partition(one.cell, one.m),
            _agree_with_f,
            _kept_apart,
            best_risk(P, histograms(one.cell, one.m)) <= risk(P, f) + prob(P, _elsewhere),
        ),
    )
)
def a_histogram_copies_the_classifier(p: pp.Proof) -> None:
    """It says true in the cells that meet K, and so agrees with f on K and on L."""
    p.intro()
    copy = pp.set_of(x, pp.exists(y, K(y) & (one.cell(y) == one.cell(x))))
    p.have(is_histogram(one.cell, copy), is_histogram, only=True)
    every = histograms(one.cell, one.m)
    p.use(best_risk_is_least(P, every, copy), class_of_histograms(one.cell, one.m, copy))
    p.use(prob_subadditive(P, mistakes(copy), mistakes(f), _elsewhere), mistakes)
    p.qed(risk)


@claim.proof
def small_cells_keep_the_two_parts_apart(p: pp.Proof) -> None:
    for name in ("P", "distance", "cell", "m", "A", "f"):
        p.fix(name)
    partitions, shrink, _, _, regular = p.assume().parts()
    leave_the_approximation(p, risk(P, f))
    p.intro()
    _, parts = p.obtain("K", regular.unfolded(is_regular)(epsilon))
    _, parts = p.obtain("r", p.obtain("L", parts)[1])
    start, small = p.obtain("fine", shrink(r), parts)
    p.witness(start)
    p.intro()
    p.use(there_is_a_cell(cell(n), m(n)), p.use(partitions(n)))
    copied = a_histogram_copies_the_classifier(P, cell(n), m(n), f, K, L)
    p.qed(p.use(copied, parts, p.use(small(n))), parts)


@claim.example({X: pp.BOOL})
def two_inputs_with_a_cell_each(p: pp.Proof) -> None:
    u = pp.variable("u", pp.BOOL)
    p.witness(*TWO_INPUT_EXAMPLE, OWN_VOTES, pp.set_of(u, u))
    hypotheses, tolerances = p.split()
    *others, regular = hypotheses.split()
    own_cells_meet_the_hypotheses(*others)
    regular.unfold(is_regular)
    regular.intro()
    regular.witness(pp.set_of(u, u), pp.set_of(u, ~u), Fraction(1, 2))
    *_, nothing_is_left = regular.split()
    nothing_is_left.use(prob_of_nothing(*nothing_is_left.goal.args[0].args))
    tolerances.witness(1, 1)
