"""The reading of a statement, in each view of its verdict."""

import json

import pacproof as pp
from pacproof.theorems.foundations.probability import E, P, prob

LINE = "Let n be a positive integer. Then n^2 <= 2^n."


def test_an_answer_begins_with_a_reading_that_reads_back(pacproof):
    answer = pp.ask(LINE)
    assert pp.formula(answer.reading).same(pp.formula(LINE))
    assert str(answer).startswith("Let n be a positive integer")
    assert answer._repr_markdown_().startswith(answer.reading)
    (claim,) = json.loads(pacproof("ask", LINE, "--json").stdout)["claims"]
    assert claim["reading"] == answer.reading


def test_a_report_shows_the_reading(pacproof, write_claims, tmp_path):
    module = write_claims(tmp_path / "mine.py", f"Claim('c', statement={LINE!r}, expect='refuted')")
    pacproof("report", tmp_path / "out", module)
    for kind in ("md", "html"):
        (file,) = (tmp_path / "out").glob(f"*.{kind}")
        assert "be a positive integer" in file.read_text("utf-8")


def test_a_statement_outside_the_language_has_none():
    claim = pp.Claim("c", statement=pp.for_all((P, E), prob(P, E) > 1), expect="refuted")
    assert pp.check(claim).reading is None
