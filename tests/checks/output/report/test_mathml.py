import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacproof as pp
from pacproof.checks.claims.records import Formula
from pacproof.checks.claims.statements import typeset as laid_out
from pacproof.checks.output.report.mathml import typeset


def parsed(latex):
    written = str(typeset(Formula("<plain>", latex)))
    return ElementTree.fromstring(written.replace("<wbr>", ""))


def test_structure():
    assert typeset(Formula("", r"\frac{\mathrm{a\_b}}{2} < {x}^{2}")) == (
        "<math><mfrac><mi>a_b</mi><mn>2</mn></mfrac><mo>&lt;</mo>"
        "<msup><mi>x</mi><mn>2</mn></msup></math>"
    )


def test_a_long_formula_is_cut_at_its_loosest_signs_and_loses_nothing():
    n = pp.variable("n", pp.INT)
    statement = pp.for_all(n, pp.implies(n > 1000, pp.implies(n == 2000, n > 30), n == -4))
    tree = ElementTree.fromstring(typeset(laid_out(statement)).replace("<wbr>", ""))
    assert ["".join(part.itertext()) for part in tree.iter("math")] == [
        "∀n∈ℤ.",
        "n>1000∧(n=2000⇒n>30)⇒",
        "n=−4",
    ]


def test_a_fraction_is_not_cut():
    x = pp.variable("x", pp.REAL)
    written = typeset(laid_out(sum([x] * 30) / 7))
    assert (written.count("<mi>x</mi>"), written.count("<math>")) == (30, 1)


@pytest.mark.parametrize("latex", [r"\nosuchthing{a}", r"\phantom{a}", "a^", ""])
def test_what_cannot_be_converted_is_shown_as_text(latex):
    assert typeset(Formula("<plain>", latex)) == "<code>&lt;plain&gt;</code>"


PIECES = [
    r"\text{<img src=x>}", r"\href{javascript:x}{a}", r"\style{color:red}{a}", r"\color{red}",
    r'\hspace{1" onclick="x}', r"\class{claim}{a}", r"\unicode{3C}", r"\&\#x3C;", "<", ">", '"',
    "script", "{", "}", "_", "^", "\x00", r"\wedge", r"\frac",
]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join))
def test_notation_cannot_inject_markup(latex):
    for element in parsed(latex).iter():
        assert re.fullmatch(r"m[a-z]+|span|code", element.tag)
        assert not any(re.match("on|href|style|class|id|src", name) for name in element.attrib)
