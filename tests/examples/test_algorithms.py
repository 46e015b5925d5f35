"""The example algorithms, against figures that were computed apart from the product."""

import json
import re
import runpy
import shlex
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import pytest

from pacproof.checks.cli.main import main

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "examples" / "algorithms"


@pytest.fixture
def analyze(capsys):
    def run(name, *words):
        assert main(["analyze", str(FOLDER / f"{name}.py"), *map(str, words), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.mark.parametrize(
    ("name", "words", "expected"),
    [
        ("strictest", ["--longest", 3], [8, False, 3, 0]),
        ("one_plus_sum", [], [5, False, 1, 1]),
        ("mex", [], [5, True, 1, 1]),
        ("half_circle", ["--size", 5], [5, True, 3, 1]),
        ("growing_gap", [], [6, True, 2, 1]),
    ],
)
def test_the_five_algorithms(analyze, name, words, expected):
    found = analyze(name, *words)
    assert found["consistent"]
    assert [found[field] for field in ("constraints", "stable", "vc", "dvc")] == expected


def test_half_circle_on_seven_points(analyze):
    expected = {
        "schema": 1,
        "constraints": 7,
        "longest": 4,
        "consistent": True,
        "stable": True,
        "monotone": False,
        "vc": 4,
        "dvc": 1,
        "strong_compression": 4,
        "outputs": 50,
        "failure": "12/49",
        "at_scope": ["strong_compression"],
    }
    assert expected.items() <= analyze("half_circle", "--samples", 3, "--epsilon", "1/2").items()


@pytest.mark.parametrize(("n", "epsilon", "failure"), [(4, "2/5", "1"), (5, "1/2", "300/2401")])
def test_half_circle_fails(analyze, n, epsilon, failure):
    found = analyze("half_circle", "--longest", 2, "--samples", n, "--epsilon", epsilon)
    assert found["failure"] == failure


def test_compression_of_strictest_and_mex(analyze):
    assert analyze("strictest", "--longest", 3)["strong_compression"] == 2
    rows = analyze("mex", "--sizes", "2..4", "--longest", 5)["sizes"]
    assert [row["strong_compression"] for row in rows] == [2, 3, 4]
    assert all(row["schemes"][1] == {"size": 1, "information": 2, "at_least": 2} for row in rows)


def test_the_outputs_of_growing_gap(analyze):
    assert analyze("growing_gap", "--longest", 6, "--no-schemes")["outputs"] == 17


def test_the_portfolio_is_the_optimum_of_its_linear_program():
    linprog = pytest.importorskip("scipy.optimize").linprog
    file = runpy.run_path(str(FOLDER / "portfolio.py"))
    markets = file["MARKETS"]
    gain = [sum((row[i] - 100) * row[2] for row in markets.values()) for i in (0, 1)]
    for sample in (s for size in range(4) for s in combinations(markets, size)):
        losses = [[100 - markets[m][0], 100 - markets[m][1]] for m in sample]
        best = linprog([-g for g in gain], [[1, 1], *losses], [1] + [50] * len(sample))
        decision = file["decide"](sample)
        assert all(type(share) is Fraction for share in decision)
        assert [float(share) for share in decision] == pytest.approx(list(best.x))


def test_the_portfolio_behaves_as_a_convex_program_in_the_plane(analyze):
    two = "(1 - epsilon)^N + N * epsilon * (1 - epsilon)^(N - 1)"
    found = analyze("portfolio", "--longest", 3, "--bound", two)
    assert found["consistent"] and found["stable"] and found["strong_compression"] == 2
    assert not found["bound"]["refuted"]
    assert analyze("portfolio", "--longest", 1, "--bound", "(1 - epsilon)^N")["bound"]["refuted"]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.py")), ids=lambda path: path.stem)
def test_each_file_stands_alone_and_its_last_command_runs(path, monkeypatch):
    source = path.read_text(encoding="utf-8")
    assert not re.search(r"^(from|import) pacproof", source, re.MULTILINE)
    monkeypatch.chdir(FOLDER)
    assert main(shlex.split(re.findall(r"^    pacproof (.*)", source, re.MULTILINE)[-1])) == 0
