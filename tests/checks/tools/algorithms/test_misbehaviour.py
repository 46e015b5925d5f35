"""Slips in an algorithm that Python itself would let pass."""

import pytest

from pacproof import InputError, analyze


@pytest.fixture
def analysis(tmp_path):
    def run(decision, satisfied):
        file = tmp_path / "algorithm.py"
        file.write_text(
            f"constraints = range(3)\ndecide = lambda s: {decision}\n"
            f"satisfies = lambda d, z: {satisfied}\n"
        )
        return analyze(file, longest=2, recheck=0)

    return run


@pytest.mark.parametrize("answer", ["[d >= z]", "(d >= z,)", "'False'", "d - z", "0.5", "d.__ge__"])
def test_an_answer_whose_truth_would_mislead(analysis, answer):
    with pytest.raises(InputError, match=r"sample \(\) .* must return True or False"):
        analysis("max(s, default=0)", answer)


@pytest.mark.parametrize("answer", ["d and z in d", "sum(1 << i for i in d) & 1 << z"])
def test_an_answer_whose_truth_is_meant(analysis, answer):
    assert analysis("sorted(set(s))", answer).dvc == 2


def test_satisfies_changes_the_decision(analysis):
    with pytest.raises(InputError, match=r"\(1, 0\).* changed it from \[1, 0\] into \[0, 1\]"):
        analysis("list(s)", "d.sort() or z in d")


@pytest.mark.parametrize("decision", ["[{}]", "(0, ({},))", "{{'x': {}}}"])
def test_nan_inside_a_decision(analysis, decision):
    with pytest.raises(InputError, match=r"sample \(2\), .* not equal to itself"):
        analysis(decision.format("float('nan') if 2 in s else 0"), "True")
