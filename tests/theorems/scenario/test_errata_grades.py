"""Each erratum of the scenario paper has the grade of its most favourable reading."""

import pkgutil
from importlib import import_module

from pacproof.checks.core.logic.symbols import symbols_in
from pacproof.theorems import scenario
from pacproof.theorems.scenario.paper import SLIPS

MODULES = [
    import_module(each.name)
    for each in pkgutil.iter_modules(scenario.__path__, f"{scenario.__name__}.")
]
ERRATA = [*SLIPS, *(e for each in MODULES if hasattr(each, "claim") for e in each.claim.errata)]


def test_all_but_three_are_slips():
    assert {e.place: e.grade for e in ERRATA if e.grade != "slip"} == {
        "Conjecture 18": "false",
        "Theorems 4 and 6": "hypothesis",
        "§3.1": "gap",
    }


def test_only_the_need_for_measurability_is_argued_on_paper():
    assert [e.place for e in ERRATA if not e.machine_checked] == ["Theorems 4 and 6"]


def test_one_reading_repairs_both_counts_of_proposition_11():
    counts = [e for e in ERRATA if e.kind == "mistake" and e.place.startswith("Proposition 11")]
    assert ["$m$-element subsets" in e.repair for e in counts] == [True, True]


def test_a_title_does_not_hide_that_measurability_is_assumed():
    claims = [each.claim for each in MODULES if hasattr(each, "claim")]
    needing = [c for c in claims if "measurable" in {s.name for s in symbols_in(c.statement)}]
    assert len(needing) >= 6
    assert [c.id for c in needing if "measurab" not in c.title] == []
