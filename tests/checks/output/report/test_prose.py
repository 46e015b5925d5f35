import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.checks.output.report.prose import manuscript


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"\emph{For $x$} see \eqref{a}, 50\% of \$5", "For x see [a], 50% of $5"),
        (r"\unknown{a} \input{b}", r"\unknown a"),
        ("a % $x$\n$y$", "a % $x$\n$y$"),
        (r"\begin{align} a &= b \label{x} \\ &< c \end{align}", "a=b&lt;c"),
        (r"$\weird$", r"$\weird$"),
    ],
)
def test_a_manuscripts_words_are_kept(latex, text):
    assert re.sub("<[^>]*>", "", str(manuscript(latex))).startswith(text)


PIECES = [
    "$", r"\[", r"\]", "<img src=x>", r"\text{<script>}", r"\href{javascript:x}{a}", '"', "{", "}",
    r"\begin{align}", r"\end{align}", r"\item[<b>]", r"\textless", "\x01", "%", "&", r"\url{<i>}",
]  # fmt: skip


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map(" ".join))
def test_a_manuscript_cannot_inject_markup(latex):
    for name, attributes in re.findall(r"</?(\w*)([^>]*)>", str(manuscript(latex))):
        assert re.fullmatch(r"m[a-z]+|span|code|wbr", name)
        assert not re.search(r" (on|href|style|src)", attributes)
