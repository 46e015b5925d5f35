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
from scipy.stats import binom, norm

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
    cited = claim_verdicts.ClaimVerdict(pp.Verdict.CITED)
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


@pytest.mark.filterwarnings("ignore:you vouch")
@pytest.mark.parametrize("order", [sorted, lambda rows: sorted(rows, reverse=True), list])
def test_few_solves_in_any_order(order):
    assert certify(data=order(draws(5_000, 3)), independent=True).solves <= 100


def test_repeated_rows_are_kept_once():
    found = certify(data=random.Random(0).choices([1, 2, 3], k=60))
    assert (len(found.support), found.decision) == (1, (3.0,))


@pytest.mark.parametrize("seed", range(8))
def test_the_support_of_an_arbitrary_program_is_irreducible(seed):
    rows = draws(30, seed=seed)

    def decide(sample):
        """Above the sample, by an amount that depends on all of it and on its order."""
        return (max(sample, default=(0,))[0] + random.Random(repr(sample)).random() ** 3,)

    def suffices(numbers):
        return decide(tuple(rows[n - 1] for n in numbers))[0] >= max(rows)[0]

    found = certify(decide, data=rows)
    assert found.support == sorted(found.support)
    assert found.decision == decide(tuple(rows[n - 1] for n in found.support))
    assert suffices(found.support)
    assert not any(suffices([n for n in found.support if n != gone]) for gone in found.support)
    assert found.epsilon_if_stable is None


def test_the_certified_risk_is_exceeded_no_more_often_than_beta_allows():
    """The risk of a box of uniform points is 1 less its area."""
    trials, beta = 60, 0.5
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
    with pytest.warns(UserWarning, match="needs no rows at all"):
        found = certify(lambda sample: (1, 1, 1))
    assert (found.support, found.epsilon_if_stable) == ([], None)
    assert float(found.epsilon) == pytest.approx(1 - (1e-6 / 500) ** (1 / 500))


NUMBERED = [(*row, number) for number, row in enumerate(draws(50, 2), 1)]


def test_a_row_number_is_never_a_decision():
    with pytest.raises(pp.InputError, match="column 3 only counts the rows"):
        certify(data=NUMBERED)
    with pytest.raises(pp.InputError, match="only counts the rows, and the program uses it"):
        certify(data=NUMBERED, independent=True)
    assert certify(data=NUMBERED, columns=[1, 2]).decision == corner(draws(50, 2))


def test_the_evidence_is_repeated_to_a_user_who_vouches():
    with pytest.warns(UserWarning, match="you vouch .* but column 1 is sorted"):
        found = certify(data=sorted(draws(50, 3)), independent=True)
    assert found.as_json()["evidence"] == ["column 1 is sorted"]
    assert "against independence: column 1 is sorted" in str(found)


def test_sorted_dates_count_only_if_the_program_uses_them():
    days = pandas.date_range("2024-01-01", periods=60)
    frame = pandas.DataFrame({"day": days, "load": numpy.ravel(draws(60)), "site": "north"})

    def highest(name):
        return certify(
            lambda sample: max(sample, key=lambda row: row[name]),
            lambda top, row: row[name] <= top[name],
            frame,
        )

    found = highest("load")
    assert (found.decision["load"], found.evidence) == (frame["load"].max(), [])
    with pytest.raises(pp.InputError, match=r"\('day'\) is sorted, and the program uses it"):
        highest("day")
    with pytest.raises(pp.InputError, match="no columns are named 'lod'"):
        highest("lod")


@pytest.mark.parametrize(
    "program",
    [
        {"satisfies": lambda edges, row: in_box(edges, row) and row in set(draws(500, 3))},
        {"decide": lambda sample: corner(draws(500, 3))},
    ],
)
def test_a_program_that_holds_a_copy_of_the_table_is_refused(program):
    with pytest.raises(pp.InputError, match="the program knows the table"):
        certify(**{"data": draws(500, 3)[: 500 if "decide" in program else 40]} | program)


def test_a_convex_program_gets_a_third_figure():
    found = certify(dimension=3)
    assert binom.cdf(2, 500, float(found.epsilon_if_convex)) == pytest.approx(1e-6)
    assert certify().epsilon_if_convex is None
    with pytest.raises(pp.InputError, match="--dimension is 2, but the decision rests on 3 rows"):
        certify(dimension=2)


def test_a_program_that_rests_on_every_row_gets_a_figure_for_another_decision():
    def band(sample):
        return numpy.mean(sample) + 2 * numpy.std(sample)

    rows = numpy.random.default_rng(0).normal(size=1_000)
    found = certify(band, lambda top, row: row[0] <= top, rows, beta=0.01)
    assert found.decision == band(rows[numpy.array(found.support) - 1])
    assert found.violations == list(numpy.flatnonzero(rows > found.decision) + 1)
    assert found.as_json()["decision_on_all"] == repr(float(band(rows)))
    assert norm.sf(found.decision) < found.epsilon < 0.15
    assert "for another decision" in " ".join(str(found).split())
    assert found.solves < 200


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


@pytest.mark.parametrize(("unit", "offset"), [(1e-9, 0), (1, 1e9), (1e9, 0)])
def test_decisions_are_compared_on_the_scale_of_the_data(unit, offset):
    def padded(sample):
        return tuple(edge + unit * len(sample) * 1e-4 for edge in corner(sample))

    rows = numpy.array(draws(200, 3)) * unit + offset
    assert certify(data=rows).instability is None
    assert certify(padded, data=rows).as_json()["decision_on_all"] is not None


def test_a_coarse_tolerance_does_not_pass_for_stability():
    def padded(sample):
        return tuple(edge + 0.5 / len(sample) for edge in corner(sample))

    assert "only one satisfies row" in certify(padded, tolerance=0.9).instability


def test_a_slack_that_swallows_the_data_is_refused():
    rows = numpy.array(draws(100)) * 1e-8
    with pytest.raises(pp.InputError, match="slack in satisfies swallows the data"):
        certify(lambda s: max(s)[0], lambda top, row: row[0] <= top + 1e-7, rows)
    found = certify(lambda s: max(s)[0], lambda top, row: row[0] <= top + 1e-15, rows)
    assert found.decision == rows.max()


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
        ({"decide": lambda sample: time.sleep(9), "call_timeout": 0.3}, "did not return within"),
        (
            {"decide": lambda sample: time.sleep(0.1) or corner(sample), "timeout": 0.3},
            "at the time limit of 0.3",
        ),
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
        ({"beta": None}, "give --confidence, such as 99%, or --beta"),
        ({"dimension": 0}, "--dimension is 0"),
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
