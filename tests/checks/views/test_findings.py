"""Cells of tables and outcomes of errata follow the verdicts."""

import io

import pytest

from pacproof.checks.claims.records import Entry, Erratum, Evidence, Formula, Result, Table, Verdict
from pacproof.checks.runner.run import Run
from pacproof.checks.views.console import Console
from pacproof.checks.views.errata import findings, print_errata
from pacproof.checks.views.tables import settle


def result(id, verdict, **declared):
    entry = Entry(id, "claim", Formula("", ""), "", "", "", 1, **declared)
    return Result(Evidence(entry), Verdict(verdict))


@pytest.mark.parametrize(
    ("routes", "verdict"),
    [
        ([("proved", "conditional")], "conditional"),
        ([("proved", "error"), ("cited",)], "cited"),
        ([("unknown",), ("proved",)], "proved"),
        ([("proved", "refuted")], "unknown"),
        ([("proved", "absent")], "unknown"),
        ([()], "unknown"),
        ([], "unknown"),
    ],
)
def test_a_cell_is_its_best_route_and_a_route_its_weakest_claim(routes, verdict):
    results = {each.value: result(each.value, each) for each in Verdict}
    table = Table("t", "", "", ("column",), {"row": (tuple(routes),)})
    assert settle(table, results)["row"][0].verdict == verdict


def run_of(printed, repaired):
    erratum = Erratum("mistake", "Theorem 1", "a", "b", repaired_by="fixed")
    claims = (
        result("printed", printed, expected=Verdict.REFUTED, errata=(erratum,)),
        result("fixed", repaired, errata=(erratum,)),
    )
    return Run(claims, (), {claim.entry.id: claim for claim in claims})


@pytest.mark.parametrize(
    ("verdict", "survives"),
    [("proved", True), ("refuted", False), ("bounded", None), ("unknown", None), ("error", None)],
)
def test_a_result_survives_only_if_its_repair_is_established(verdict, survives):
    (finding,) = findings(run_of("refuted", verdict))
    assert finding.survives is survives
    assert ("The result survives" in finding.outcome) == bool(survives)


def test_a_mistake_that_was_not_refuted_is_flagged():
    text = io.StringIO()
    print_errata(Console(text), findings(run_of("unknown", "proved")))
    assert "not confirmed in this run" in text.getvalue()
