"""A textbook inequality takes a few lines, and no proof of definedness."""

from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "cantelli.py"


@pytest.mark.parametrize("solver", ["z3", "cvc5"])
def test_it_is_proved(pacproof, solver):
    pytest.importorskip(solver)
    done = pacproof("check", EXAMPLE, "--solver", solver)
    assert done.returncode == 0, done.stdout
    assert "1 claim: 1 proved" in done.stdout


def test_the_proof_is_short():
    source = EXAMPLE.read_text(encoding="utf-8")
    assert "well_defined" not in source
    assert len(source.partition("@claim.proof")[2].strip().splitlines()) <= 10
