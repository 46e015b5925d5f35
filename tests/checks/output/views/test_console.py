import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from pacproof.checks.claims.records import Formula
from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.core.logic.layout import leaf
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.prose import wrap_prose
from pacproof.checks.output.views.wrapping import wrap_formula

seeded = settings(derandomize=True, deadline=None, database=None)
ANY_TEXT = st.text(st.characters(exclude_categories=()))


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("∀ ε ∈ ℝ. ¬p ⇒ nε ≤ 1", "forall eps in Real. not p => n eps <= 1"),
        ("(1 − δ)ⁿ⁻¹·x₁²", "(1 - delta)^(n-1)*x_1^2"),
        ("√(2n) ≠ ⌊x⌋", "sqrt(2n) != floor(x)"),
        ("8·10⁻⁶ ≈ R̂", "8*10^-6 ~ R_hat"),
        ("théorème §3", "theoreme Section 3"),
        ("x·½", "x*(1/2)"),
        ("1/½", "1/(1/2)"),
        ("定", "\\u5b9a"),
    ],
)
def test_mathematics_in_ascii(text, spelled):
    assert to_ascii(text) == spelled


@seeded
@given(ANY_TEXT, st.sampled_from(["ascii", "utf-8"]))
def test_any_text_stays_text(text, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    console = Console(stream, width=40)
    console.line((text, "red"))
    console.paragraph(text)
    console.field(text, Formula(text, ""))
    console.columns([[text, text]])
    written = stream.buffer.getvalue().decode(encoding)
    assert not [c for c in written if c != "\n" and (c < " " or "\x7f" <= c <= "\x9f")]


@seeded
@given(st.text(), st.sampled_from(["ascii", "utf-8"]))
def test_json_keeps_any_text(text, encoding):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    Console(stream).json({"text": text})
    assert json.loads(stream.buffer.getvalue()) == {"text": text}


def test_the_c_locale_gets_ascii(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    for name in ("PYTHONIOENCODING", "PYTHONUTF8"):
        monkeypatch.delenv(name, raising=False)
    assert Console(io.StringIO()).safe("≤") == "<="


@seeded
@given(st.lists(st.sampled_from(["∀", "x.", "(a", "b)", "⇒", "∧", "f(x,", "≤", "定"]), max_size=60))
def test_wrapping_fits_and_loses_nothing(words):
    text = " ".join(words)
    for lines in (wrap_formula(leaf(text, ""), 24), list(wrap_prose(text, 24))):
        assert " ".join(lines).split() == words
        assert max(map(cell_len, lines)) <= 24


def test_columns_line_up_and_keep_a_long_number_whole():
    console, number = Console(io.StringIO(), width=30), "1" * 40
    console.columns([["定", "[bold]:cat:"], ["long", f"at {number} it fails, as it does later on"]])
    assert console.stream.getvalue().splitlines() == [
        "  定    [bold]:cat:",
        "  long  at",
        f"        {number}",
        "        it fails, as it does",
        "        later on",
    ]
