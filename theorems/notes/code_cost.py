"""With the cost c = 2m·log 2, not knowing the number of cells loses a factor of at most √2."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import log_sign
from pacproof.theorems.library.roots import sqrt, sqrt_monotone, sqrt_of_product, sqrt_squared
from pacproof.theorems.notes.bounds import histogram_bound
from pacproof.theorems.notes.definitions import delta, n
from pacproof.theorems.notes.histogram_bound_as_printed import printed_bound
from pacproof.theorems.notes.histograms import m
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.penalty_gap import oracle_bound

repaired_bound = histogram_bound(m, delta, n)
penalized_bound = oracle_bound(2 * m * log(2))


def always(comparison: pp.Term) -> pp.Term:
    return pp.for_all((m, delta, n), pp.implies(n >= 1, pp.between(0, delta, 1, "(]"), comparison))


def search(claim: pp.Claim) -> None:
    claim.over(m=range(1, 9), delta=[Fraction(1, 20), Fraction(1, 1000)], n=[100])


claim = pp.Claim(
    "notes.code-cost",
    source=PAPER.at("Closing remark, in nats"),
    kind="remark",
    statement=always(
        pp.all_of(
            penalized_bound == sqrt(2) * printed_bound, penalized_bound < sqrt(2) * repaired_bound
        )
    ),
    remarks=(
        "The left side is the penalized minimiser's bound for a histogram on m cells. It is "
        "exactly √2 times the histogram bound as printed, and less than √2 times the repaired "
        "one. That this cost has Σ exp(−c) ≤ 1 is part of notes.histogram-code."
    ),
)
search(claim)

_penalized, _printed = penalized_bound.args[0], printed_bound.args[0]
_repaired = 2 * (m * log(2) + log(2 / delta)) / n


@pp.lemma(always(pp.all_of(_printed >= 0, _penalized == 2 * _printed, _printed < _repaired)))
def under_the_roots(p: pp.Proof) -> None:
    p.intro()
    p.algebra(2 / delta > 1, delta > 0, delta <= 1)
    signs = p.have((log(2) > 0) & (log(2 / delta) > 0), log_sign(2), log_sign(2 / delta))
    p.algebra(p.goal, signs, m >= 0, n >= 1)


@claim.proof
def compare_the_squares(p: pp.Proof) -> None:
    p.intro()
    squares = p.use(under_the_roots(m, delta, n))
    exact = p.algebra(
        penalized_bound == sqrt(2) * printed_bound,
        squares,
        sqrt_of_product(2, _printed, _penalized),
    )
    opened = p.have(repaired_bound == sqrt(_repaired), histogram_bound, only=True)
    order = sqrt_monotone(_repaired, _printed)
    smaller = p.algebra(printed_bound < repaired_bound, squares, opened, order)
    p.algebra(p.goal, exact, smaller, p.algebra(sqrt(2) > 0, sqrt_squared(2)))


@claim.well_defined
def no_root_is_of_a_negative_number(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, under_the_roots(m, delta, n), m >= 0, n >= 1, delta > 0, delta <= 1)
