"""For discrete distributions, ever smaller cells leave no approximation error in the limit."""

from fractions import Fraction
from functools import partial
from math import floor

import pacproof as pp
from pacproof.theorems.foundations.probability import discrete, prob
from pacproof.theorems.library.limits import eventually, eventually_all
from pacproof.theorems.library.powers import power_positive
from pacproof.theorems.library.probability import prob_of_complement, prob_subadditive
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes import histograms as one
from pacproof.theorems.notes.bayes import bayes_risk_is_least
from pacproof.theorems.notes.definitions import (
    P,
    X,
    bayes_classifier,
    bayes_risk,
    best_risk,
    epsilon,
    i,
    mistakes,
    n,
    risk,
    s,
    z,
)
from pacproof.theorems.notes.histogram_class import class_of_histograms, number_of_histograms
from pacproof.theorems.notes.histograms import histograms, is_histogram, is_partition, j
from pacproof.theorems.notes.learners import Example
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.partitions import (
    TWO_INPUT_EXAMPLE,
    TWO_INPUTS,
    are_partitions,
    cell,
    cells_shrink,
    distance,
    m,
    separates_points,
    there_is_a_cell,
    x,
)
from pacproof.theorems.notes.risks import best_risk_is_attained, best_risk_is_least

SCOPE = (
    "This is for discrete distributions only, since the Bayes risk is defined by point masses. "
    "For others, such as those with a density, see notes.histogram-consistency.grid."
)
SPACES = (
    "The inputs are any set with a distance that is positive between different points, such as "
    "[0, 1]^d. The partition number n is cell(n), and has m(n) cells."
)


def approximation_error(cell: pp.Term, count: pp.Operand) -> pp.Term:
    return best_risk(P, histograms(cell, count)) - bayes_risk(P)


claim = pp.Claim(
    "notes.fine-partitions",
    source=PAPER.at("Histogram limit, lemma"),
    kind="lemma",
    statement=pp.for_all(
        (P, distance, cell, m),
        pp.implies(
            separates_points,
            are_partitions(cell),
            cells_shrink,
            pp.for_all(
                epsilon,
                pp.implies(
                    epsilon > 0,
                    eventually(pp.between(0, approximation_error(cell(n), m(n)), epsilon)),
                ),
            ),
        ),
    ),
    remarks=(
        SCOPE,
        SPACES,
        "The Bayes risk is that of the classifier which gives each input its likelier label. "
        "The lemma notes.bayes.bayes_risk_is_least shows that no classifier has a smaller risk.",
    ),
)
claim.over(**TWO_INPUTS)


def equal_cell(count: int, point: Fraction) -> int:
    """Which of `count` equal parts of [0, 1] holds the point."""
    return min(floor(point * count), count - 1)


def alternating(gap: Fraction) -> pp.Distribution[Example]:
    """Three inputs, a gap apart, whose likelier labels alternate."""
    inputs = [Fraction(1, 10) + k * gap for k in range(3)]
    return pp.Distribution(
        {
            (point, label): Fraction(3 if label == (k == 1) else 1, 12)
            for k, point in enumerate(inputs)
            for label in (False, True)
        }
    )


@claim.instances(gap=[Fraction(2, 5), Fraction(1, 4), Fraction(1, 5)], cells=range(1, 7))
def equal_cells_narrower_than_the_gaps_lose_nothing(gap: Fraction, cells: int) -> bool:
    values = {P: alternating(gap), one.cell: partial(equal_cell, cells)}
    error: Fraction = pp.evaluate(approximation_error(one.cell, cells), values)
    return error == 0 if cells * gap >= 1 else error >= 0


def _kept_apart(partition: pp.Term) -> pp.Term:
    """The inputs of s[i] and s[j] share a cell only if they are equal."""
    return pp.implies(
        partition(pp.first(s[i])) == partition(pp.first(s[j])), pp.first(s[i]) == pp.first(s[j])
    )


def _for_each(position: pp.Term, condition: pp.Term) -> pp.Term:
    return pp.for_all(position, pp.implies(pp.below(position, pp.length(s)), condition))


def _separates(partition: pp.Term) -> pp.Term:
    return _for_each(i, _for_each(j, _kept_apart(partition)))


@pp.lemma(
    pp.for_all(
        (distance, cell, s),
        pp.implies(separates_points, cells_shrink, eventually(_separates(cell(n)))),
    )
)
def small_cells_separate(p: pp.Proof) -> None:
    apart, shrink = p.intro()
    with p.show(pp.for_all((i, j), eventually(_kept_apart(cell(n))))) as two:
        two.intro()
        ends = pp.first(s[i]), pp.first(s[j])
        radius = pp.if_else(distance(*ends) > 0, distance(*ends) / 2, 1)
        start, small = two.obtain("start", shrink(radius))
        two.witness(start)
        two.fix()
        two.assume()
        two.qed(two.use(small(n))(*ends), apart(*ends))
    k = pp.variable("k", pp.INT)
    from_the_rest = pp.set_of(k, _for_each(j, _kept_apart(cell(k))))
    with p.show(pp.for_all(i, eventually(from_the_rest(n)))) as row:
        row.intro()
        pairs = pp.function_of(j, pp.set_of(k, _kept_apart(cell(k))))
        row.qed(row.use(eventually_all(pp.length(s), pairs), two(i)))
    p.qed(p.use(eventually_all(pp.length(s), pp.function_of(i, from_the_rest)), row))


_outside = pp.set_of(z, ~occurs(z, s))


@pp.lemma(
    pp.for_all(
        (P, one.cell, one.m, s),
        pp.implies(
            is_partition(one.cell, one.m),
            _separates(one.cell),
            pp.between(0, approximation_error(one.cell, one.m), prob(P, _outside)),
        ),
    )
)
def a_histogram_copies_the_bayes_classifier(p: pp.Proof) -> None:
    """It does so on the inputs of s, when no two of them share a cell."""
    p.intro()
    best, every = bayes_classifier(P), histograms(one.cell, one.m)
    shares_cell = one.cell(pp.first(s[i])) == one.cell(x)
    copy = pp.set_of(
        x, pp.exists(i, pp.below(i, pp.length(s)) & shares_cell & best(pp.first(s[i])))
    )
    p.have(is_histogram(one.cell, copy), is_histogram, only=True)
    p.use(best_risk_is_least(P, every, copy), class_of_histograms(one.cell, one.m, copy))
    with p.show(
        pp.for_all(z, pp.implies(mistakes(copy)(z), mistakes(best)(z) | _outside(z)))
    ) as agree:
        agree.fix()
        agree.have(pp.implies(occurs(z, s), copy(pp.first(z)) == best(pp.first(z))), occurs)
        agree.qed(mistakes, occurs)
    p.use(prob_subadditive(P, mistakes(copy), mistakes(best), _outside), agree)
    p.have(risk(P, copy) <= bayes_risk(P) + prob(P, _outside), bayes_risk, risk)
    size = number_of_histograms(one.m, one.cell), power_positive(one.m, 2)
    attained, _ = p.obtain("g", best_risk_is_attained(P, every), size)
    p.qed(bayes_risk_is_least(P, attained))


@claim.proof
def separate_the_heavy_points(p: pp.Proof) -> None:
    _, partitions, *_ = p.intro()
    p.obtain("s", discrete(P, epsilon))
    p.use(
        prob_of_complement(P, pp.set_of(z, occurs(z, s)), _outside),
        note="The finitely many examples of s carry all but ε of the probability.",
    )
    start, separated = p.obtain("start", small_cells_separate(distance, cell, s))
    p.witness(start)
    p.intro()
    p.use(there_is_a_cell(cell(n), m(n)), p.use(partitions(n)))
    p.use(
        a_histogram_copies_the_bayes_classifier(P, cell(n), m(n), s),
        p.use(separated(n), note="Small cells keep their inputs apart."),
    )


@claim.example({X: pp.BOOL})
def two_inputs_with_a_cell_each(p: pp.Proof) -> None:
    p.witness(*TWO_INPUT_EXAMPLE)
    hypotheses, tolerance = p.split()
    _, partitions, shrink = hypotheses.split()
    partitions.qed(is_partition)
    shrink.intro()
    shrink.witness(0)
    tolerance.witness(1)
