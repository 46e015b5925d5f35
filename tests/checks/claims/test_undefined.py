"""The verdict `undefined`, and definitions that could hide it."""

import json

import pytest

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.foundations.probability import E, s
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.samples import frequency

x, c, q = pp.variables("x c q", pp.REAL)
n = pp.nat("n")


def checked(statement, **options):
    return pp.check(pp.Claim("mine", statement=statement, **options))


@pytest.mark.parametrize(
    ("line", "witness", "missing"),
    [
        ("1/n <= 1", {"n": "0"}, "n ≠ 0"),
        ("1/(n + 1) <= 1/n", {"n": "0"}, "n ≠ 0"),
        ("log(x) <= x - 1", {"x": "0"}, "x > 0"),
        ("x >= 0 and 1/x > 1 -> x < 1", {"x": "0"}, "x ≠ 0"),
    ],
)
def test_a_line_that_is_true_where_it_is_defined_names_what_it_lacks(line, witness, missing):
    for found in (pp.ask(line, nat="n", real="x"), checked(pp.formula(line, nat="n", real="x"))):
        assert (found.verdict, found.witness) == ("undefined", witness)
        assert (found.missing_condition, found.where_defined) == (missing, "proved")
        assert f"missing     {missing}" in str(found)


@pytest.mark.parametrize("scope", [None, [0], range(5)])
def test_a_false_point_outweighs_an_undefined_one(scope):
    claim = pp.Claim("mine", statement=pp.for_all(n, 1 / n >= 1))
    found = pp.check(claim if scope is None else claim.over(n=scope))
    assert (found.verdict, found.witness, found.where_defined) == ("refuted", {"n": "2"}, None)


@pytest.mark.parametrize(
    ("line", "asked", "claimed"),
    [("1/0 = 1", "unknown", "unknown"), ("n^3 + k^3 != 4*n/n", "unknown", "bounded")],
)
def test_where_it_is_defined_it_earns_only_what_any_statement_would(line, asked, claimed):
    answer = pp.ask(line, int="n k", timeout=3)
    found = pp.check(pp.Claim("mine", statement=pp.formula(line, int="n k")), timeout=3)
    assert (answer.verdict, answer.where_defined) == ("undefined", asked)
    assert (found.verdict, found.where_defined) == ("undefined", claimed)


@pytest.mark.parametrize(
    ("line", "expect", "is_met"),
    [
        ("1/n <= 1", "undefined", True),
        ("1/n <= 1", "refuted", True),
        ("1/n <= 1", "bounded", False),
        ("1/n >= 1", "undefined", False),
    ],
)
def test_the_expectations_that_it_meets(line, expect, is_met):
    assert checked(pp.formula(line, nat="n"), expect=expect).as_expected is is_met


def test_a_proof_that_cites_it_is_unknown():
    edge = pp.Claim("edge", statement=pp.for_all(n, 1 / n <= 1), expect="undefined")
    user = pp.Claim("user", statement=pp.for_all(n, 1 / (n + 1) <= 1))
    user.proof(lambda p: p.qed(edge(p.fix() + 1)))
    found = pp.check(user)
    assert (found.verdict, found.reason) == ("unknown", "it uses edge, which is undefined")


def test_a_report_and_the_errata_list_it_apart_from_what_is_false(pacproof, write_claims, tmp_path):
    module = write_claims(
        tmp_path / "mine.py",
        """
        slip = Erratum("mistake", "Lemma 1", "1/n is at most 1", "Assume n > 0", grade="false")
        Claim("edge", statement=for_all(n, 1 / n <= 1), expect="refuted", errata=[slip])
        Claim("wrong", statement=for_all(n, n < 3), expect="refuted")
        """,
    )
    assert pacproof("report", tmp_path / "out", module).returncode == 0
    (findings,) = (tmp_path / "out").glob("*.md")
    wrong, _, lacking = findings.read_text("utf-8").partition("## What lacks a condition")
    assert ("wrong (refuted)" in wrong, "edge" in wrong) == (True, False)
    assert "Missing condition: n ≠ 0" in lacking
    assert "is false" not in lacking
    (erratum,) = json.loads(pacproof("errata", module, "--json").stdout)["errata"]
    assert (erratum["verdict"], erratum["where_defined"]) == ("undefined", "proved")
    assert "Lemma 1 (missing condition)" in pacproof("errata", module).stdout


@pytest.mark.parametrize("domain", [None, x >= 0])
@pytest.mark.parametrize("body", [1 / x, log(x), x * log(1 + 1 / x)])
def test_a_definition_has_the_domain_of_its_body(body, domain):
    f = pp.define("f", (x,), body, domain=domain)
    found = checked(pp.for_all(x, pp.implies(x >= 0, f(x) < f(x) + 1)))
    assert (found.verdict, found.witness) == ("undefined", {"x": "0"})
    assert checked(pp.for_all(x, pp.implies(x >= 1, f(x) < f(x) + 1))).verdict == "proved"


def test_the_frequency_in_an_empty_sample_is_undefined():
    found = checked(pp.for_all((s, E), frequency(s, E) ** 2 >= 0))
    assert (found.verdict, found.witness["s"]) == ("undefined", "()")


def test_a_mean_in_a_definition_must_exist():
    """A Cauchy law has no second moment."""
    P = pp.variable("P", pp.distribution_sort(pp.REAL))
    moment = pp.define("moment", (P,), mean_of(P, x, x * x))
    claim = pp.Claim("mine", statement=pp.for_all(P, moment(P) < moment(P) + 1))
    claim.over(P=[pp.Distribution({1: 1})]).proof(lambda p: p.qed())
    found = pp.check(claim, timeout=4)
    assert (found.verdict, "not shown to be defined" in found.reason) == ("unknown", True)


@pytest.mark.parametrize(("domain", "verdict"), [(x > 0, "proved"), (x >= 0, "error")])
def test_a_definition_that_says_its_domain_is_enough_must_prove_it(domain, verdict):
    f = pp.define("f", (x,), 1 / x, domain=domain, well_defined=pp.Proof.qed)
    assert checked(pp.for_all(x, pp.implies(x >= 1, f(x) < f(x) + 1))).verdict == verdict


@pytest.mark.parametrize(
    "script", [lambda p: None, lambda p: p.gap(), lambda p: p.witness(1), lambda p: 1 / 0]
)
def test_the_prover_finishes_a_proof_of_definedness(script):
    term = 1 / log(2 + x * x)
    claim = pp.Claim("mine", statement=pp.for_all(x, term < term + 1)).over(x=[0])
    claim.proof(lambda p: p.qed())
    claim.well_defined(script)
    assert pp.check(claim).verdict == "proved"


def test_a_certificate_holds_the_proof_that_a_domain_is_enough(pacproof, write_claims, tmp_path):
    module = write_claims(
        tmp_path / "mine.py",
        """
        f = define("f", (n,), 1 / (n + 1), domain=n >= 0, well_defined=Proof.qed)
        fact("whole", for_all(n, f(n) < f(n) + 1))
        fact("edge", for_all(n, 1 / n < 1 / n + 1), expect="undefined")
        """,
    )
    assert pacproof("export", tmp_path / "out", module).returncode == 0
    found = json.loads(pacproof("verify", tmp_path / "out", "--json").stdout)
    assert (found["failed"], found["not_replayed"]["edge"]) == ([], "undefined")
    file = tmp_path / "out" / "manifest.json"
    manifest = json.loads(file.read_text("utf-8"))
    del next(unit for unit in manifest["units"] if unit["id"] == "whole")["proofs"]["domains"]
    file.write_text(json.dumps(manifest), "utf-8")
    assert "whole is recorded as proved" in " ".join(_failures(pacproof, tmp_path / "out"))


def _failures(pacproof, folder):
    for file in folder.glob("obligations/whole/domains-*"):
        file.unlink()
    return json.loads(pacproof("verify", folder, "--json").stdout)["failed"]
