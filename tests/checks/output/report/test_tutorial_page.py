"""The page that the referee's tutorial ends with, as its author would get it."""

import io
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

REVIEW = Path(__file__).parents[4] / "examples" / "referee" / "review"
A4_IN_POINTS = (595, 842)


@pytest.fixture(scope="module")
def report(pacproof, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tutorial") / "findings"
    done = pacproof("report", folder, REVIEW)
    assert done.returncode == 0, done.stdout + done.stderr
    return folder


def test_it_has_both_mistakes_with_their_counterexamples_and_repairs(visit, report):
    page = visit(report)
    assert "Covered: 3 of its 3 results." in page.locator("body").inner_text()
    assert page.locator("#findings h3").all_inner_texts() == ["What is wrong", "What was settled"]
    theorem, step = page.locator("#false .findings > li").all_inner_texts()
    assert "Theorem 3" in theorem and "a fair coin" in theorem and "2/3" in theorem
    assert re.search(r"theorem-3-repaired,? is proved", theorem)
    assert "manuscript.tex, line 36" in step and "0.135335" in step
    assert "The result survives" in step


def test_nothing_in_its_findings_is_for_the_referee(visit, report):
    shown = visit(report).locator("#findings").inner_text()
    for text in (shown, (report / "findings.md").read_text(encoding="utf-8")):
        assert re.findall(r"\.py\b|pp\.|expect|draft|⟦|Sigma|Omega|pacproof ", text) == []


def test_on_a4_each_finding_is_on_the_sheet_of_its_heading(visit, report):
    page = visit(report)
    sheets = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    assert (sheets[0].mediabox.width, sheets[0].mediabox.height) == pytest.approx(
        A4_IN_POINTS, 0.01
    )
    texts = [" ".join(sheet.extract_text().split()) for sheet in sheets]

    def first_sheet(words):
        return next(number for number, text in enumerate(texts) if words in text)

    assert first_sheet("Theorem 3") == first_sheet("The repaired statement")
    assert first_sheet("Lemma 2, proof") == first_sheet("The result survives")
    assert first_sheet("A verdict is computed") == first_sheet("One look")


def test_on_a4_no_formula_runs_off_the_sheet(visit, report):
    page = visit(report, viewport={"width": 672, "height": 1000})
    page.emulate_media(media="print")
    edges = page.locator("math:visible").evaluate_all(
        "all => all.map(each => each.getBoundingClientRect().right)"
    )
    assert len(edges) > 50 and max(edges) <= 672
