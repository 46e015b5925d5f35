"""Textbook results with one mistake each. The search is told nothing but the statement."""

import csv
import runpy
from pathlib import Path

import pytest

import pacproof as pp
from pacproof.checks.refuter.search import Effort, Search, search
from pacproof.theorems.notes import finite_class_as_printed

HERE = Path(__file__).parent
BEYOND_THE_SEARCH = {"more-planted.erdos-ko-rado.wrong"}


def statements(file):
    found = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pp, "Claim", lambda id, *, statement, expect: found.update({id: statement}))
        runpy.run_path(str(HERE / file))
    return found


PLANTED = statements("_planted.py") | statements("_more_planted.py")
WRONG = [id for id in PLANTED if id.endswith(".wrong") and id not in BEYOND_THE_SEARCH]
RIGHT = [id for id in PLANTED if not id.endswith(".wrong")]
with (HERE / "false_lines.tsv").open(encoding="utf-8") as file:
    LINES = {row["id"]: row for row in csv.DictReader(file, delimiter="\t")}


def test_every_result_has_its_twin():
    assert len(RIGHT) == len(WRONG) + len(BEYOND_THE_SEARCH) == 25


@pytest.mark.parametrize("id", WRONG)
def test_a_mistake_is_found(id):
    assert search(PLANTED[id]).witness is not None


@pytest.mark.parametrize("id", RIGHT)
def test_a_true_result_is_not_refuted(id):
    searching = Search(PLANTED[id])
    searching.among_small_points()
    searching.descend(Effort(200_000))
    assert searching.result().witness is None


@pytest.mark.parametrize("id", LINES)
def test_a_false_line_is_refuted(id):
    row = LINES[id]
    names = {kind: row[kind] for kind in ("nat", "int", "real")}
    assert search(pp.formula(row["statement"], given=row["given"].split(" ; "), **names)).witness


def test_the_printed_finite_class_bound_needs_no_scope():
    assert search(finite_class_as_printed.claim.statement).witness is not None
