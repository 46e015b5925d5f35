"""Decisions that violate some rows: discarded outliers, soft margins and scikit-learn's models."""

import math
import runpy
from pathlib import Path

import cvxpy
import numpy
import pytest
from scipy.optimize import linprog
from scipy.stats import binom
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

import pacproof as pp
from pacproof.checks.tools.bounds import claim_verdicts

EXAMPLES = Path(__file__).parents[4] / "examples" / "certify"
LOADS = numpy.random.default_rng(0).exponential(size=300)


@pytest.fixture(autouse=True)
def claims_unchecked(monkeypatch):
    cited = claim_verdicts.ClaimVerdict(pp.Verdict.CITED)
    monkeypatch.setattr(claim_verdicts, "_checked", {})
    monkeypatch.setattr(claim_verdicts, "_check", lambda claims: dict.fromkeys(claims, cited))


def level(decide, data=LOADS, **options):
    options = {"beta": 0.01, "satisfies": lambda top, row: row[0] <= top} | options
    return pp.certify(data=data, decide=decide, **options)


def all_but_ten(sample):
    return sorted(sample)[max(0, len(sample) - 11)][0]


def by_cost(sample):
    levels = sorted(sample, reverse=True)
    return min((top + 0.15 * above, top) for above, (top,) in enumerate(levels))[1]


def claims(found):
    return [each["claim"] for each in found.as_json()["bounds"]]


def test_ten_discarded_rows():
    found = level(all_but_ten, dimension=1)
    assert found.decision == numpy.sort(LOADS)[-11]
    assert found.violations == sorted(numpy.argsort(LOADS)[-10:] + 1)
    assert found.support == [numpy.argsort(LOADS)[-11] + 1]
    assert binom.cdf(10, 299, float(found.epsilon)) == pytest.approx(0.01 / 300**2)
    assert binom.cdf(10, 300, float(found.epsilon_if_convex)) == pytest.approx(0.01 / 300)
    # On fewer than eleven rows it takes the least, which a satisfied row lowers.
    assert found.epsilon_if_stable is None
    assert claims(found)[0] == "classics.subsample.violations"
    assert "divide β by m" in " ".join(str(found).split())


def test_a_program_that_needs_rows_to_discard_rests_on_those_that_it_keeps():
    found = level(lambda sample: sorted(sample)[-11][0], dimension=1)
    assert (len(found.support), len(found.violations)) == (11, 10)
    assert binom.cdf(10, 300, float(found.epsilon_if_convex)) == pytest.approx(0.01 / 300)


def test_the_convex_figure_assumes_that_no_slack_hides_a_discarded_row():
    found = level(all_but_ten, satisfies=lambda top, row: row[0] <= top + 0.5, dimension=1)
    assert 0 < len(found.violations) < 10
    assumes = found.as_json()["bounds"][-1]["assumes"]
    assert "on all the rows that it satisfies, the decision is the one optimum" in assumes
    assert "in 1 variable. Its constraint for each row is just what satisfies tests" in assumes


def test_a_linear_program_that_discards_greedily():
    def cheapest(rows):
        return linprog([1, 1], -rows, -numpy.ones(len(rows))).x

    def all_but_two(sample):
        rows = numpy.array(sample)
        for _ in range(2):
            active = numpy.flatnonzero(rows @ cheapest(rows) < 1 + 1e-9)[:4]
            rests = [numpy.delete(rows, place, 0) for place in active]
            rows = min(rests, key=lambda rest: cheapest(rest).sum())
        return cheapest(rows)

    yields = numpy.random.default_rng(0).uniform(1, 2, (100, 2))
    found = level(all_but_two, yields, satisfies=lambda x, row: x @ row >= 1 - 1e-9, dimension=2)
    assert len(found.violations) == 2 < len(found.support)
    assert 3 * binom.cdf(3, 100, float(found.epsilon_if_convex)) == pytest.approx(0.01 / 100)


def test_a_trimmed_range_has_two_variables():
    def trimmed(dimension):
        return level(
            lambda sample: (sorted(sample)[3][0], sorted(sample)[-4][0]),
            satisfies=lambda ends, row: ends[0] <= row[0] <= ends[1],
            dimension=dimension,
        )

    assert 7 * binom.cdf(7, 300, float(trimmed(2).epsilon_if_convex)) == pytest.approx(0.01 / 300)
    with pytest.raises(pp.InputError, match="the decision rests on 2 rows"):
        trimmed(1)


@pytest.mark.parametrize("seed", range(6))
def test_an_exact_program_is_unstable_even_if_the_row_that_shows_it_is_near_the_boundary(seed):
    assert level(all_but_ten, numpy.random.default_rng(seed).random(2_000)).instability


def test_the_size_of_each_violation():
    found = level(all_but_ten)
    excess = LOADS[numpy.array(found.violations) - 1] - found.decision
    sizes = found.as_json()["violation_sizes"]
    assert [each["by"] for each in sizes] == pytest.approx(excess, rel=0.01)
    assert f"at most {excess.max():.3g} in column 1" in str(found)
    rounded = level(lambda sample: max(sample)[0] - 1e-12)
    assert "it is only rounding" in " ".join(str(rounded).split())


def test_the_decision_on_all_rows_is_found_for_a_quantile():
    found = level(lambda sample: sorted(sample)[len(sample) * 19 // 20][0])
    assert (found.decision, len(found.support)) == (numpy.sort(LOADS)[285], 1)
    assert found.epsilon_if_stable is None


def test_every_copy_of_a_violated_row_counts():
    loads = numpy.random.default_rng(0).choice([1, 2, 9], 200, p=[0.5, 0.47, 0.03])
    found = level(lambda sample: min(max(sample)[0], 5), loads)
    nines = int((loads == 9).sum())
    assert len(found.violations) == nines > 2
    stable = found.as_json()["bounds"][1]
    assert (stable["claim"], stable["given"]["support"]) == ("classics.observed-violations", nines)


def test_a_decision_that_violates_every_row_is_not_usable():
    with pytest.warns(UserWarning, match="needs no rows"):
        found = level(lambda sample: -1)
    assert (found.epsilon, found.usable, len(found.violations)) == (1, False, 300)


def test_coverage_when_the_cost_chooses_how_many_to_discard():
    """`benchmarks/certify_coverage.py` has more runs, and a soft margin."""
    exceeded = too_good = 0
    for seed in range(20):
        loads = numpy.random.default_rng(seed).exponential(size=100)
        found = level(by_cost, loads, beta=0.25)
        assert found.decision == by_cost([(load,) for load in loads])
        exceeded += math.exp(-found.decision) > found.epsilon
        too_good += math.exp(-found.decision) > found.epsilon / 4
    assert exceeded <= 5 < too_good


def labelled(size=200):
    chance = numpy.random.default_rng(0)
    labels = chance.choice([-1, 1], (size, 1))
    return numpy.hstack([chance.normal(size=(size, 2)) + 1.3 * labels, labels])


def classifier(model, satisfies, size=200, **options):
    def fit(sample):
        # The one model is fitted again and again, as people do.
        return model.fit(numpy.array(sample)[:, :2], numpy.array(sample)[:, 2])

    found = pp.certify(data=labelled(size), decide=fit, satisfies=satisfies, beta=0.01, **options)
    return found, fit(labelled(size))


def is_outside_margin(model, row):
    return row[2] * (model.coef_[0] @ row[:2] + model.intercept_[0]) >= 0.99


def is_right(model, row):
    return model.predict([row[:2]])[0] == row[2]


SOFT = {"loss": "hinge", "max_iter": 100_000, "random_state": 0}


@pytest.mark.parametrize("model", [LinearSVC(**SOFT), SVC(kernel="linear")], ids=repr)
def test_a_soft_margin_is_certified_as_fitted_and_its_noise_is_no_instability(model):
    found, whole = classifier(model, is_outside_margin)
    assert found.decision.coef_ == pytest.approx(whole.coef_, rel=0.01)
    inside = [n for n, row in enumerate(labelled(), 1) if not is_outside_margin(whole, row)]
    assert found.violations == inside
    assert found.instability is None
    assert found.epsilon_if_stable < found.epsilon < 0.6
    assert claims(found)[1] == "classics.observed-violations"
    assert "with coef_ [[" in found.as_json()["decision"]


def test_a_satisfied_row_inside_the_margin_is_instability():
    def has_right_sign(model, row):
        return row[2] * (model.coef_[0] @ row[:2] + model.intercept_[0]) > 0

    found, _ = classifier(SVC(kernel="linear"), has_right_sign)
    assert found.as_json()["decision_on_all"] is None
    assert found.epsilon_if_stable is None


def test_a_soft_margin_is_not_a_convex_program_with_hard_constraints():
    with pytest.raises(pp.InputError, match="--dimension is 3, but the decision rests on"):
        classifier(LinearSVC(**SOFT), is_outside_margin, dimension=3)


@pytest.mark.parametrize(
    "model",
    [
        SVC(gamma=0.5),
        DecisionTreeClassifier(max_depth=2, random_state=0),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ],
    ids=["kernel", "tree", "pipeline"],
)
def test_any_fitted_model_is_a_decision(model):
    found, _ = classifier(model, is_right, size=40)
    wrong = [n for n, row in enumerate(labelled(40), 1) if not is_right(found.decision, row)]
    assert found.violations == wrong
    assert found.epsilon < 1


def test_a_model_that_is_fitted_by_chance_is_refused():
    model = DecisionTreeClassifier(splitter="random")
    with pytest.raises(pp.InputError, match="not deterministic"):
        classifier(model, is_right, size=40)


def test_the_noise_of_an_interior_point_method_is_no_instability():
    def smallest_disc(sample):
        centre, radius = cvxpy.Variable(2), cvxpy.Variable()
        distances = cvxpy.norm(numpy.array(sample) - centre[None, :], axis=1)
        cvxpy.Problem(cvxpy.Minimize(radius), [distances <= radius]).solve(cvxpy.CLARABEL)
        return centre.value, radius.value

    def is_inside(disc, row):
        return math.dist(row, disc[0]) <= disc[1] + 1e-5

    found = level(smallest_disc, labelled()[:, :2], satisfies=is_inside, dimension=3)
    assert found.epsilon_if_convex < found.epsilon_if_stable < found.epsilon
    strict = level(smallest_disc, labelled(30)[:, :2], satisfies=is_inside, tolerance=0)
    assert strict.epsilon_if_stable is None


def test_the_example_through_cvxpy():
    found = runpy.run_path(str(EXAMPLES / "diabetes_band.py"), run_name="__main__")["found"]
    assert (len(found.support), found.violations, found.instability) == (4, [], None)
    assert binom.cdf(3, 442, float(found.epsilon_if_convex)) == pytest.approx(0.01)


def test_the_example_of_a_soft_margin():
    names = runpy.run_path(str(EXAMPLES / "digits_margin.py"), run_name="__main__")
    assert 0 < names["risk"] < names["found"].epsilon_if_stable < names["found"].epsilon


def test_a_long_table_gets_its_least_support_although_few_rows_are_checked_on_the_way():
    loads = numpy.random.default_rng(0).normal(size=(10_000, 4))
    found = level(
        lambda sample: numpy.max(sample, 0).tolist(),
        loads,
        satisfies=lambda top, row: all(x <= most for x, most in zip(row, top, strict=True)),
    )
    assert (found.support, found.violations) == (sorted({*(loads.argmax(0) + 1)}), [])
