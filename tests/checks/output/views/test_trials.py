import io

import pytest

from pacproof.checks.claims.records import Tightness, Trials
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.scopes import print_closest, print_witness
from pacproof.checks.output.views.text import tabular


def printed(write, trials, width=60):
    stream = io.StringIO()
    write(Console(stream, width=width), trials)
    return stream.getvalue().splitlines()


def test_a_witness_has_tables_sides_and_one_line_to_paste():
    replay = f"claim.over(n=[2], f=[{dict.fromkeys(range(20), 0)}])"
    trials = Trials(
        "",
        1,
        {"A": "by the set sampled: {{} ↦ 0, {0, 1} ↦ 2, otherwise 1}", "n": "2"},
        "the conclusion would say 1/2 ≤ 0.367879…",
        sides=(("failure(A, n)", "1/2"), ("exp(−1)", "≈ 0.367879")),
        replay=replay,
    )
    assert printed(print_witness, trials) == [
        "  witness     A = by the set sampled:",
        "                {}        ↦ 0",
        "                {0, 1}    ↦ 2",
        "                otherwise ↦ 1",
        "              n = 2",
        "  there       failure(A, n) = 1/2",
        "              exp(−1) ≈ 0.367879",
        "              the conclusion would say 1/2 ≤ 0.367879…",
        f"  replay      {replay}",
    ]


def test_a_table_of_tables_has_a_row_for_each_first_argument():
    shown = tabular("loss = {0 ↦ {0 ↦ 1, otherwise 0}, otherwise {1 ↦ 1/2, otherwise 0}}")
    assert shown.splitlines() == [
        "loss =",
        "  0         ↦ {0 ↦ 1, otherwise 0}",
        "  otherwise ↦ {1 ↦ 1/2, otherwise 0}",
    ]


@pytest.mark.parametrize(
    "equation",
    [
        "f = {0 ↦ 1, 1 ↦ 0}",
        "P = {(0, false): 1/6, (0, true): 1/6, (1, false): 1/6, (1, true): 1/2}",
        "F = {{0 ↦ 1, 1 ↦ 0}, {0 ↦ 0, 1 ↦ 0}, {0 ↦ 1, 1 ↦ 1}}",
        "F = ({0 ↦ 1, 1 ↦ 0}, {0 ↦ 0, 1 ↦ 0}, {0 ↦ 1, 1 ↦ 1})",
        "A = the first minimiser in the class with the members {}",
        "f = {a name with an open ( in it ↦ 1, another name ↦ 0}",
    ],
)
def test_what_is_short_or_no_table_is_left_alone(equation):
    assert tabular(equation) == equation


def test_the_closest_instance_of_a_search():
    trials = Trials("", 1, tightness=Tightness({"n": "3"}, "1/4", "1/2", "1/2"), is_searched=True)
    assert printed(print_closest, trials) == [
        "  closest at  n = 3",
        "              value 1/4, bound 1/2, ratio 1/2",
    ]
