"""`certify` from Python: the subsample, the two figures, and programs that misbehave."""

import math
import os
import random
import threading
import time
from decimal import Decimal
from typing import NamedTuple

import numpy
import pandas
import pytest
from scipy.optimize import OptimizeResult

import pacproof as pp
from pacproof.checks.tools.bounds import claim_verdicts


def draws(count, columns=1, seed=0):
    chance = random.Random(seed)
    return [tuple(chance.random() for _ in range(columns)) for _ in range(count)]


def corner(sample):
    """The least box from the origin that holds the sample. With no rows, it is empty."""
    return tuple(map(max, zip(*sample, strict=True))) or (0.0,) * 3


def in_box(decision, row):
    return all(x <= edge for x, edge in zip(row, decision, strict=False))


def certify(decide=corner, satisfies=in_box, data=None, **options):
    data = draws(500, 3) if data is None else data
    return pp.certify(data=data, decide=decide, satisfies=satisfies, **{"beta": 1e-6} | options)


def extremes(rows):
    return sorted({int(place) + 1 for place in numpy.argmax(rows, axis=0)})


@pytest.fixture(autouse=True)
def claims_unchecked(monkeypatch):
    cited = claim_verdicts.Standing(pp.Verdict.CITED)
    monkeypatch.setattr(claim_verdicts, "_checked", {})
    monkeypatch.setattr(claim_verdicts, "_check", lambda claims: dict.fromkeys(claims, cited))


def test_three_rows_among_five_hundred():
    rows = draws(500, 3)
    found = certify(data=rows)
    assert (found.support, found.decision) == (extremes(rows), corner(rows))
    assert found.epsilon == Decimal("0.0715117305207")
    assert found.epsilon_if_stable == Decimal("0.0486426261551")


def test_the_verdict_shown_is_the_one_found():
    assert "classics.subsample" in (shown := str(certify()))
    assert "cited" in shown
    assert "proved" not in shown


@pytest.mark.parametrize("order", [sorted, lambda rows: sorted(rows, reverse=True), list])
def test_few_solves_in_any_order(order):
    assert certify(data=order(draws(5_000, 3))).as_json()["solves"] <= 100


def test_repeated_rows_are_kept_once():
    found = certify(data=[1, 3, 2, 3, 3, 1] * 10)
    assert (len(found.support), found.decision) == (1, (3.0,))


@pytest.mark.parametrize("seed", range(8))
def test_the_support_of_an_arbitrary_program_is_irreducible(seed):
    rows = draws(30, seed=seed)

    def decide(sample):
        """Above the sample, by an amount that depends on all of it and on its order."""
        return (max(sample, default=(0,))[0] + random.Random(repr(sample)).random() ** 8,)

    def suffices(numbers):
        return decide(tuple(rows[n - 1] for n in numbers))[0] >= max(rows)[0]

    found = certify(decide, data=rows)
    assert found.support == sorted(found.support)
    assert found.decision == decide(tuple(rows[n - 1] for n in found.support))
    assert suffices(found.support)
    assert not any(suffices([n for n in found.support if n != gone]) for gone in found.support)
    assert found.epsilon_if_stable is None


@pytest.mark.filterwarnings("ignore:β is the probability")
def test_the_certified_risk_is_exceeded_no_more_often_than_beta_allows():
    """The risk of a box of uniform points is 1 less its area."""
    trials, beta = 150, 0.6
    general = stable = too_good = 0
    for seed in range(trials):
        found = certify(data=draws(25, 2, seed), beta=beta)
        risk = 1 - math.prod(found.decision)
        general += risk > found.epsilon
        stable += risk > found.epsilon_if_stable
        too_good += risk > found.epsilon_if_stable / 4
    assert general <= stable <= beta * trials
    # The experiment has teeth: the bound does fail, and one made too good fails too often.
    assert stable > 0
    assert too_good > beta * trials


@pytest.mark.parametrize("failure", [lambda: 1 / 0, lambda: None, lambda: math.nan, exit])
def test_a_program_that_fails_on_few_rows_gets_more(failure):
    found = certify(lambda sample: corner(sample) if len(sample) >= 7 else failure())
    assert len(found.support) == 7
    assert set(found.support) >= set(extremes(draws(500, 3)))
    assert found.epsilon_if_stable is not None


def test_if_every_row_is_needed_the_risk_is_one():
    found = certify(frozenset, lambda kept, row: row in kept, draws(40))
    assert (found.support, found.epsilon, found.epsilon_if_stable) == (list(range(1, 41)), 1, 1)
    assert not found.usable
    assert "every row is needed" in str(found)


def test_an_empty_support():
    with pytest.warns(UserWarning, match="If the program reads the table itself"):
        found = certify(lambda sample: (1, 1, 1))
    assert (found.support, found.epsilon_if_stable) == ([], None)
    assert float(found.epsilon) == pytest.approx(1 - (1e-6 / 500) ** (1 / 500))


def test_an_index_column_is_warned_of():
    numbered = [(number, *row) for number, row in enumerate(draws(50, 2), 1)]
    with pytest.warns(UserWarning, match="column 1 only counts the rows"):
        assert len(certify(data=numbered).warnings) == 1
    assert certify(data=sorted(draws(50, 3))).warnings == []


def test_a_cautious_default_on_no_rows_does_not_replace_the_decision():
    found = certify(lambda sample: corner(sample) if sample else (9, 9, 9))
    assert found.decision == corner(draws(500, 3))


def test_an_array_of_one_truth_value_is_an_answer():
    found = certify(satisfies=lambda decision, row: numpy.array([in_box(decision, row)]))
    assert found.decision == corner(draws(500, 3))


class Box(NamedTuple):
    edges: numpy.ndarray


@pytest.mark.parametrize(
    "wrapped",
    [
        pandas.Series,
        lambda edges: pandas.Series(edges, index=["x", "x", "y"]),
        lambda edges: Box(numpy.array(edges * 400)),
        lambda edges: Box(pandas.Series(edges * 40)),
        lambda edges: OptimizeResult(edges=numpy.array(edges * 40)),
    ],
)
def test_the_decision_is_shown_with_every_digit(wrapped):
    found = certify(
        lambda sample: wrapped(corner(sample)),
        lambda decision, row: in_box(getattr(decision, "edges", decision), row),
        draws(20, 3),
    )
    shown = found.as_json()["decision"]
    assert all(repr(edge) in shown for edge in corner(draws(20, 3)))
    assert "..." not in shown


def noisy(sample):
    return numpy.array(corner(sample)) + 1e-12 * len(sample)


def test_solver_noise_spoils_neither_figure():
    assert certify(noisy).epsilon_if_stable == Decimal("0.0486426261551")
    strict = certify(noisy, tolerance=0)
    assert (strict.epsilon, strict.epsilon_if_stable) == (Decimal("0.0715117305207"), None)
    assert "differ only by rounding at [" in strict.instability


def test_a_tolerance_that_is_coarse_for_the_units_does_not_pass_for_stability():
    found = certify(noisy, data=numpy.array(draws(500, 3)) * 1e-9)
    assert "only one satisfies row" in found.instability


def test_the_users_own_comparison():
    def counting(sample):
        return (*corner(sample), len(sample))

    assert "differ at [3], 3 against 500" in certify(counting).instability
    assert certify(counting, same_decision=lambda a, b: a[:3] == b[:3]).instability is None


def test_a_program_that_minds_the_order_is_not_stable():
    def decide(sample):
        places = numpy.argmax(sample, axis=0)
        return (*corner(sample), bool(places[0] < places[1]))

    assert "in reverse order" in certify(decide).instability


def remembering():
    seen = []

    def decide(sample):
        seen.extend(sample)
        return corner(seen)

    return decide


class Model:
    """Solved in place, and equal to itself whatever it holds. It is not stable."""

    def solve(self, sample):
        self.edges = [edge + len(sample) * 1e-4 for edge in corner(sample)]
        return self

    def __iter__(self):
        return iter(self.edges)


@pytest.mark.parametrize("wrapped", [lambda model: model, lambda m: (m,), lambda m: {"x": m}])
def test_a_solver_that_is_solved_in_place_does_not_pass_for_stable(wrapped):
    model = Model()
    model.handle = threading.Lock()  # As with a solver's own, it can be neither copied nor pickled.
    with pytest.raises(pp.InputError, match="must not hold an object that decide changes"):
        certify(lambda sample: wrapped(model.solve(sample)), lambda _, row: in_box(model, row))


def test_nor_does_one_whose_every_decision_satisfies_every_row():
    model = Model()
    model.handle = threading.Lock()

    def decide(sample):
        model.share = 1 / len(sample)
        return (model,)

    with pytest.raises(pp.InputError, match="must not hold an object that decide changes"):
        certify(decide, lambda _, row: True)


def fails_on_many(sample):
    return corner(sample) if len(sample) < 400 else [][0]


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ({"decide": lambda sample: {}["x"]}, "on all 500 rows, decide raised KeyError: 'x'"),
        ({"decide": fails_on_many}, "on all 500 rows, decide raised IndexError"),
        ({"decide": lambda sample: None}, "that decision is None"),
        ({"decide": lambda sample: math.nan}, "returned nan"),
        ({"decide": lambda sample: (0, 0, 0)}, "on all 500 rows violates row 1"),
        ({"decide": lambda sample: time.sleep(9), "call_timeout": 0.3}, "did not return within"),
        ({"decide": lambda sample: time.sleep(0.1), "timeout": 0.3}, "at the time limit of 0.3"),
        ({"decide": lambda sample: os._exit(3)}, "exited with status 3"),
        ({"decide": lambda s: (*corner(s), os.urandom(9))}, "decide is not deterministic"),
        ({"decide": remembering()}, "not on chance or on earlier calls"),
        ({"decide": pandas.DataFrame}, "returned a DataFrame, which == cannot compare"),
        ({"decide": Model().solve, "data": draws(5, 3)}, "returns the same Model every time"),
        ({"decide": Model().solve}, "return its values, in a tuple or a dict"),
        ({"satisfies": lambda d, row: numpy.array([-0.5])}, "returned [-0.5]; it must return True"),
        ({"satisfies": lambda d, row: numpy.array(-0.5)}, "returned -0.5; it must return True"),
        ({"satisfies": lambda d, row: Decimal("-0.5")}, "it must return True"),
        ({"satisfies": lambda d, row: {"ok": False}}, "it must return True"),
        ({"satisfies": lambda decision, row: None}, "row 1, satisfies returned None"),
        ({"satisfies": lambda d, row: time.sleep(9), "call_timeout": 0.3}, "satisfies did not"),
        ({"decide": noisy, "same_decision": lambda a, b: 1 / 0}, "comparing the decision raised"),
        ({"beta": 1}, "--beta is 1"),
        ({"tolerance": -1}, "--tolerance is -1"),
        ({"satisfies": None}, "give a file's path and the data"),
    ],
)
def test_misbehaviour_is_named(program, words):
    with pytest.raises(pp.InputError) as error:
        certify(**program)
    assert words in str(error.value)


def test_a_long_run_shows_progress(capsys, monkeypatch):
    monkeypatch.setattr("pacproof.checks.output.views.status._SECONDS_BETWEEN_LINES", 0)
    certify(lambda sample: time.sleep(0.02) or corner(sample), data=draws(50))
    assert "of 50 rows" in capsys.readouterr().err
