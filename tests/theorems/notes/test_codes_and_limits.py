"""The notes' figures on codes and on consistency, computed from the definitions."""

from fractions import Fraction
from functools import partial
from itertools import product

import pytest

from pacproof import evaluate, length
from pacproof.checks.core.exact import reals
from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.library import prefix_codes
from pacproof.theorems.library.prefix_codes import F, T, code, prefix_free
from pacproof.theorems.notes import code_cost, code_cost_as_printed, histogram_code, kraft
from pacproof.theorems.notes.definitions import P, bayes_risk, delta, f, meets_kraft, n, risk
from pacproof.theorems.notes.fine_partitions import alternating, approximation_error, equal_cell
from pacproof.theorems.notes.histogram_bound_as_printed import printed_bound
from pacproof.theorems.notes.histogram_consistency import CLOSE_PAIR
from pacproof.theorems.notes.histogram_consistency_as_printed import k, lopsided, x
from pacproof.theorems.notes.histograms import cell, m
from pacproof.theorems.notes.learners import Histogram, risk_distribution

HALF, ROOT_TWO = Fraction(1, 2), reals.sqrt(2)


def rounds_to(value, decimal):
    error = Fraction(1, 2 * 10 ** len(decimal.split(".")[1]))
    return Fraction(decimal) - error < value < Fraction(decimal) + error


def about_code(formula, words):
    bits = {at: tuple(bit == "1" for bit in word) for at, word in enumerate(words.split())}
    return evaluate(formula, {F: set(bits), code: bits}, Universe({T: list(bits)}))


@pytest.mark.parametrize("symbol", [prefix_codes.is_prefix, histogram_code.histogram_word])
def test_the_two_readings_agree(symbol):
    found = survey(rules.definition(symbol).statement, Scope({}, {}))
    assert (found.witness, found.undecided) == (None, None)
    assert found.instances >= 15


@pytest.mark.parametrize(
    ("words", "is_free"), [("0 10 11", True), ("0 01", False), ("01 0", False), ("1 1", False)]
)
def test_which_codes_are_prefix_free(words, is_free):
    assert about_code(prefix_free(F, code), words) is is_free


def test_krafts_inequality_fails_for_a_code_with_prefixes():
    assert about_code(meets_kraft(F, kraft.lengths), "0 1 00 01") is False
    assert about_code(kraft.shares_sum_to_one_at_most, "0 1 00 01") is False
    assert rounds_to(2 * reals.exp(-1) + 2 * reals.exp(-2), "1.00643")


def test_a_histograms_word_is_its_size_in_unary_and_then_its_labels():
    word = evaluate(histogram_code.code)
    assert word((True,)) == (False, True)
    assert word((False, True, False)) == (True, True, False, False, True, False)


def test_the_histograms_on_up_to_six_cells_use_all_but_a_64th_of_the_code():
    labels = histogram_code.labels
    size = length(histogram_code.histogram_word(labels))
    every = [each for cells in range(1, 7) for each in product((False, True), repeat=cells)]
    assert sum(HALF ** evaluate(size, {labels: each}) for each in every) == Fraction(63, 64)


def loss(claim_module, against, cells):
    values = {m: cells, delta: Fraction(1, 20), n: 100}
    return evaluate(claim_module.penalized_bound / against, values)


def test_the_printed_cost_loses_less_than_root_two_in_the_penalized_bound():
    # √((2m + log 40)/(m + log 40))
    own = partial(loss, code_cost_as_printed, code_cost_as_printed.bound_for_known_size)
    assert rounds_to(own(7), "1.2864")
    assert Fraction(1414, 1000) < own(10**9) < ROOT_TWO
    assert code_cost_as_printed.claim.errata == ()


def test_a_bit_charged_as_a_nat_loses_more_against_the_histogram_bound():
    assert rounds_to(loss(code_cost_as_printed, printed_bound, 1), "1.4973")
    repaired = partial(loss, code_cost_as_printed, code_cost.repaired_bound)
    assert rounds_to(repaired(7), "1.4391")
    assert repaired(6) < ROOT_TWO < repaired(7) < loss(code_cost_as_printed, printed_bound, 7)


@pytest.mark.parametrize("against", [printed_bound, code_cost.repaired_bound])
def test_the_limit_of_the_printed_costs_loss(against):
    assert rounds_to(loss(code_cost_as_printed, against, 10**9), "1.6986")


@pytest.mark.parametrize("cells", [1, 7, 1000])
def test_the_repaired_cost_loses_root_two_at_most(cells):
    assert loss(code_cost, printed_bound, cells) == ROOT_TWO
    assert loss(code_cost, code_cost.repaired_bound, cells) < ROOT_TWO


def lopsided_cell(parts, point):
    return evaluate(lopsided(k, x), {k: parts, x: point})


def test_the_lopsided_partition_cuts_only_the_right_half():
    cells = [lopsided_cell(4, Fraction(eighths, 8)) for eighths in range(9)]
    assert cells == [0, 0, 0, 0, 1, 2, 3, 4, 4]


@pytest.mark.parametrize(("parts", "size"), [(1, 1), (4, 10), (6, 25)])
def test_a_cell_that_never_shrinks_keeps_the_risk_at_one_half(parts, size):
    risks = risk_distribution(CLOSE_PAIR, size, Histogram(partial(lopsided_cell, parts)))
    assert risks.weight(HALF) == 1
    assert evaluate(bayes_risk(P), {P: CLOSE_PAIR}) == 0


def test_the_approximation_error_vanishes_once_the_cells_part_the_inputs():
    noisy = alternating(Fraction(1, 5))
    errors = [
        evaluate(approximation_error(cell, cells), {P: noisy, cell: partial(equal_cell, cells)})
        for cells in range(1, 7)
    ]
    assert errors == [Fraction(1, 6)] * 3 + [0] * 3


def test_the_bayes_risk_is_the_least_of_every_classifier():
    noisy = alternating(Fraction(1, 5))
    inputs = sorted({point for point, _ in noisy.support})
    risks = [
        evaluate(risk(P, f), {P: noisy, f: dict(zip(inputs, labels, strict=True))})
        for labels in product((False, True), repeat=3)
    ]
    assert evaluate(bayes_risk(P), {P: noisy}) == min(risks) == Fraction(1, 4)
