"""The standard theorems can be stated as text."""

import runpy
from pathlib import Path

import pacproof as pp
from pacproof.checks.language.writer import reading

EXAMPLE = Path(__file__).parents[2] / "examples" / "standard_theorems.py"


def test_each_has_a_reading_that_reads_back():
    claims = [each for each in runpy.run_path(EXAMPLE).values() if isinstance(each, pp.Claim)]
    assert {"in-words.markov", "in-words.azuma", "in-words.ville"} <= {each.id for each in claims}
    for claim in claims:
        assert pp.formula(reading(claim.statement)).same(claim.statement), claim.id
