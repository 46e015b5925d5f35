"""Cells of tables and outcomes of errata follow the verdicts."""

import io
from dataclasses import replace

import pytest

from pacproof.checks.claims.records import (
    Attempt,
    Entry,
    Erratum,
    Evidence,
    Formula,
    Reference,
    Result,
    Table,
    Trials,
    Verdict,
)
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.errata import errata_json, findings, print_errata
from pacproof.checks.output.views.tables import print_table, settle
from pacproof.checks.runner.run import Run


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


def run_of(printed, repaired, kind="step", **graded):
    erratum = Erratum("mistake", "Theorem 1", "a", "b", repaired_by="fixed", **graded)
    claims = (
        result("printed", printed, kind=kind, expected=Verdict.REFUTED, errata=(erratum,)),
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


def printed_errata(run):
    text = io.StringIO()
    print_errata(Console(text), findings(run))
    return " ".join(text.getvalue().split())


@pytest.mark.parametrize(
    ("kind", "label", "outcome"),
    [
        ("step", "mistake", "The result survives"),
        ("theorem", "mistake", "It is false as printed. The repaired statement holds"),
        ("conjecture", "false conjecture", "The conjecture is false. A weaker statement holds"),
    ],
)
def test_only_a_false_step_leaves_the_result_standing(kind, label, outcome):
    text = printed_errata(run_of("refuted", "proved", kind))
    assert f"1. Theorem 1 ({label})" in text
    assert text.endswith(f"outcome {outcome}: fixed is proved.")


@pytest.mark.parametrize(
    ("grade", "words", "survives"),
    [
        ("false", "the result is false", False),
        ("hypothesis", "the result lacks a hypothesis", False),
        ("gap", "the proof has a gap", True),
        ("slip", "a slip", True),
    ],
)
def test_a_grade_stands_beside_the_kind(grade, words, survives):
    run = run_of("refuted", "proved", "theorem", grade=grade)
    (entry,) = errata_json(findings(run))["errata"]
    assert (entry["kind"], entry["grade"], entry["machine_checked"]) == ("mistake", grade, True)
    text = printed_errata(run)
    assert f"(mistake) printed a grade {words}" in text
    assert "By grade: 1 " in text
    assert ("The result survives" in text) == survives


def test_a_grade_is_optional_but_never_misspelt():
    run = run_of("refuted", "proved")
    assert errata_json(findings(run))["errata"][0]["grade"] is None
    assert "By grade" not in printed_errata(run)
    with pytest.raises(InputError, match="Theorem 1 has the grade 'typo'; choose false"):
        run_of("refuted", "proved", grade="typo")


def test_an_argument_on_paper_is_flagged_and_confirms_nothing():
    run = run_of("refuted", "proved", "theorem", machine_checked=False)
    assert errata_json(findings(run))["errata"][0]["machine_checked"] is False
    text = printed_errata(run)
    assert "caution not machine-checked" in text
    assert "It is false as printed" not in text


@pytest.mark.parametrize("kind", ["theorem", "conjecture"])
def test_what_was_not_refuted_is_not_called_false(kind):
    (finding,) = findings(run_of("unknown", "proved", kind))
    assert "false" not in finding.outcome + finding.label


@pytest.mark.parametrize(("lemma", "twice"), [("proved", True), ("unknown", False)])
def test_a_witness_and_a_disproof_are_told_apart(lemma, twice):
    printed, fixed = run_of("refuted", "proved").claims
    evidence = replace(
        printed.evidence,
        refutation=Attempt(uses=(Reference("lemma", "", "", ""),)),
        trials=Trials("", 1, {"n": "31"}, "the conclusion would say 2/30001 ≤ 1/120000"),
    )
    claims = (replace(printed, evidence=evidence), fixed)
    results = {each.entry.id: each for each in (*claims, result("lemma", lemma))}
    text = printed_errata(Run(claims, (), results))
    assert "by exact evaluation at the witness" in text
    assert ("two independent ways" in text) == ("proof of its negation" in text) == twice
    assert "about 0.00006666 would have to be at most about 0.000008333" in text


@pytest.mark.parametrize(
    ("label", "outcome"),
    [("discrete", "for discrete distributions."), ("any", "for any distribution."), (None, "d.")],
)
def test_errata_and_tables_say_which_distributions_are_covered(label, outcome):
    printed, fixed = run_of("refuted", "proved").claims
    claims = (printed, replace(fixed, distributions=label))
    run, text = Run(claims, (), {claim.entry.id: claim for claim in claims}), io.StringIO()
    table = Table("t", "", "", ("column",), {"row": ((("fixed",),),)})
    print_table(Console(text), table, run.results)
    assert ("discrete distributions only: fixed" in text.getvalue()) == (label == "discrete")
    assert printed_errata(run).endswith(outcome)
