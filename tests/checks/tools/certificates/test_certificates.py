import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import z3

from pacproof.checks.core.kernel.rules import RULES
from pacproof.checks.core.solvers import backends
from pacproof.checks.runner.settings import Settings
from pacproof.checks.tools.certificates.verify import verify

CLAIMS = """
    from pacproof.theorems.foundations.exponential import exp, exp_above_tangent
    x = variable("x", REAL)
    square = define("square", (x,), x * x)
    fact("mine.square", for_all(n, square(n) >= 0), by=[square])
    fact("mine.exp", for_all(n, exp(n) >= 1), by=[exp_above_tangent])
    fact("mine.ratio", for_all(n, (n + 1) / (n + 1) == 1))
    small = fact("mine.small", for_all(n, n < 100), by=None, expect="bounded")
    fact("mine.smaller", for_all(n, n < 101), by=[small], expect="conditional")
    false = fact("mine.false", for_all(n, n < 50), by=None, expect="refuted")
    false.refutation()(lambda p: None)
"""
SQUARE = "obligations/mine.square/proof-001.smt2"


@pytest.fixture(scope="module")
def exported(tmp_path_factory, pacproof, write_claims):
    folder = tmp_path_factory.mktemp("mes preuves é")
    done = pacproof("export", folder / "out", write_claims(folder / "mine.py", CLAIMS))
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "out"


@pytest.fixture
def certificate(exported, tmp_path):
    return Path(shutil.copytree(exported, tmp_path / "copy"))


def failures(folder):
    found = verify(folder, Settings(jobs=1))
    assert not found.passed
    return "\n".join(found.failed + found.unconfirmed)


def edit_manifest(folder, change):
    path = folder / "manifest.json"
    manifest = json.loads(path.read_text(encoding="utf-8"))
    change({unit["id"]: unit for unit in manifest["units"]}, manifest)
    path.write_text(json.dumps(manifest), encoding="utf-8")


def test_verdicts_are_derived_again(exported, pacproof):
    done = pacproof("verify", exported, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["unconfirmed"], found["failed"]) == (0, [], [])
    assert found["confirmed"] == len(list(exported.rglob("*.smt2"))) == 6
    assert {c["id"]: (c["verdict"], c["assumes"], c["foundations"]) for c in found["claims"]} == {
        "mine.square": ("proved", [], []),
        "mine.ratio": ("proved", [], []),
        "mine.exp": ("proved", [], ["foundations.exp-above-tangent"]),
        "mine.smaller": ("conditional", ["mine.small"], []),
        "mine.false": ("refuted", [], []),
    }
    assert found["not_replayed"] == {"mine.small": "bounded"}


def test_statements_axioms_and_definitions_are_printed(exported, pacproof):
    text = pacproof("verify", exported).stdout
    for line in ("∀ n ∈ ℕ. exp(n) ≥ 1", "∀ a ∈ ℝ. 1 + a ≤ exp(a)", "square(x) = x·x"):
        assert line in text


def test_each_file_stands_alone(exported):
    for path in exported.rglob("*.smt2"):
        solver = z3.Solver()
        solver.from_file(str(path))
        assert solver.check() == z3.unsat


def test_verify_needs_neither_z3_nor_the_papers(exported):
    program = (
        "import sys; sys.modules['z3'] = sys.modules['pacproof.theorems.scenario'] = None\n"
        "from pacproof.checks.cli.main import main; sys.exit(main(['verify', sys.argv[1]]))"
    )
    assert subprocess.run([sys.executable, "-c", program, exported], check=False).returncode == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_text(path.read_text().replace("(<=", "(<")),
        lambda path: path.unlink(),
        lambda path: path.write_text(path.read_text()[:40]),
        lambda path: path.write_text("(set-logic QF_UF)(assert false)(check-sat)\n"),
        lambda path: shutil.copy(path.parent.with_name("mine.exp") / path.name, path),
        lambda path: path.write_bytes(b"\xff\xfe\x00"),
    ],
    ids=["edited", "missing", "cut short", "assert false", "another obligation", "binary"],
)
def test_a_damaged_obligation_is_named(certificate, damage):
    damage(certificate / SQUARE)
    assert failures(certificate).startswith(SQUARE)


def test_an_unlisted_obligation_is_named(certificate):
    shutil.copy(certificate / SQUARE, certificate / "obligations" / "extra.smt2")
    assert failures(certificate).startswith("obligations/extra.smt2")


def _as_axiom(units, manifest):
    units["mine.small"].update(role="axiom", verdict="proved")
    units["mine.smaller"].update(verdict="proved")


def _swap_axiom(units, manifest):
    small = units["mine.small"]
    units["foundations.exp-above-tangent"].update(term=small["term"])


def _swap_statement(units, manifest):
    small = units["mine.small"]
    units["mine.square"].update(term=small["term"])


@pytest.mark.parametrize(
    "change",
    [
        lambda units, _: units["mine.square"].update(statement="∀ n ∈ ℕ. square(n) > 0"),
        lambda units, _: units["mine.small"].update(verdict="proved"),
        lambda units, _: units["mine.smaller"].update(verdict="proved"),
        lambda units, _: units["mine.square"].update(verdict="refuted"),
        lambda units, _: units["mine.square"]["proofs"]["proof"]["steps"].pop(),
        lambda units, _: units["mine.square"]["proofs"]["proof"]["steps"][0].update(rule="trust"),
        lambda units, manifest: manifest["units"].remove(units["mine.small"]),
        lambda units, manifest: manifest["objects"].clear(),
        lambda units, manifest: manifest.update(claims=[]),
        lambda units, _: units["mine.square"].update(id="../elsewhere"),
        _as_axiom,
        _swap_axiom,
        _swap_statement,
    ],
)
def test_a_changed_manifest_is_named(certificate, change):
    edit_manifest(certificate, change)
    assert "manifest.json" in failures(certificate)


def test_a_proof_without_its_side_condition(certificate):
    edit_manifest(certificate, lambda units, _: units["mine.ratio"]["proofs"].pop("definedness"))
    (certificate / "obligations/mine.ratio/definedness-001.smt2").unlink()
    assert "not shown to be defined" in failures(certificate)


def test_a_manifest_that_is_cut_short(certificate):
    path = certificate / "manifest.json"
    path.write_bytes(path.read_bytes()[:300])
    assert failures(certificate).startswith("manifest.json")


def test_an_empty_folder_fails(tmp_path, pacproof):
    done = pacproof("verify", tmp_path, "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["failed"] == ["manifest.json: the file is missing"]


def test_a_later_format_is_refused(certificate, pacproof):
    edit_manifest(certificate, lambda _, manifest: manifest.update(version=99))
    done = pacproof("verify", certificate)
    assert (done.returncode, "version 99" in done.stderr) == (2, True)


def test_an_undecided_obligation_is_unconfirmed(certificate, monkeypatch):
    monkeypatch.setattr(backends, "decide", lambda script: "unknown")
    found = verify(certificate, Settings(jobs=1))
    assert (found.confirmed, found.claims, found.failed) == (0, [], [])
    assert f"{SQUARE}: the solver answered unknown" in found.unconfirmed


def test_files_as_windows_saves_them(certificate):
    for path in (certificate / "manifest.json", certificate / SQUARE):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert verify(certificate, Settings(jobs=1)).passed


def test_export_replaces_only_its_own_folder(certificate, tmp_path, pacproof, write_claims):
    module = write_claims(tmp_path / "other.py", 'fact("other")')
    assert pacproof("export", certificate, module).returncode == 0
    assert [path.name for path in (certificate / "obligations").iterdir()] == ["other"]

    (certificate / "obligations" / "notes.txt").write_text("mine")
    (tmp_path / "web").mkdir()
    (tmp_path / "web" / "manifest.json").write_text("{}")
    for folder in (certificate, tmp_path / "web", module):
        before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
        done = pacproof("export", folder, module)
        assert (done.returncode, str(folder) in done.stderr) == (2, True)
        assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


def test_a_failed_proof_is_exported_as_such(tmp_path, pacproof, write_claims):
    module = write_claims(tmp_path / "m.py", 'fact("good"); fact("bad", for_all(n, n < 9))')
    assert pacproof("export", tmp_path / "out", module).returncode == 1
    assert "bad was exported as unknown" in failures(tmp_path / "out")


def test_a_claim_that_killed_its_process_is_not_left_out(tmp_path, pacproof, write_claims):
    body = 'fact("good"); fact("lost", by=None).proof(lambda p: os._exit(3))'
    done = pacproof("export", tmp_path / "out", write_claims(tmp_path / "m.py", body))
    assert (done.returncode, "will fail" in " ".join(done.stdout.split())) == (1, True)
    assert failures(tmp_path / "out") == "manifest.json: lost was exported as error"


def test_export_says_when_it_holds_no_proof(tmp_path, pacproof, write_claims):
    module = write_claims(tmp_path / "m.py", 'fact("small", by=None, expect="bounded")')
    said = pacproof("export", tmp_path / "out", module).stdout
    assert "nothing to confirm" in " ".join(said.split())
    assert "holds no proof" in failures(tmp_path / "out")


@pytest.mark.parametrize(
    ("stored", "verdicts"),
    [
        ("version-1", {"proved", "refuted"}),
        ("version-1-definedness", {"proved"}),
        ("version-1-misleading", {"proved"}),
        ("version-2", {"proved", "refuted"}),
    ],
)
def test_a_stored_certificate_still_verifies(stored, verdicts):
    found = verify(Path(__file__).with_name(stored), Settings(jobs=1))
    assert found.passed, found.failed
    assert {result.verdict for result in found.claims} == verdicts


def test_a_certificate_holds_no_printed_statement(exported):
    assert "∀" not in (exported / "manifest.json").read_text(encoding="utf-8")


def test_the_text_in_format_1_is_never_shown(tmp_path, pacproof):
    folder = shutil.copytree(Path(__file__).with_name("version-1-misleading"), tmp_path / "copy")
    edit_manifest(folder, lambda units, _: units["cases.max"].update(statement="forged"))
    claims = json.loads(pacproof("verify", folder, "--json").stdout)["claims"]
    assert {claim["id"]: claim["written"] for claim in claims} == {
        "cases.max": "own_max(1, 2) < max(1, 2)",
        "cases.pi": "own_pi = 22/7",
        "cases.exp": "∀ x ∈ ℝ. own_exp(x) = 1 + x",
        "cases.digits": "double(3) = 6",
        "cases.ascii": "∀ eps ∈ ℝ. ∃ ε' ∈ ℝ. ε' > eps",
    }


@pytest.mark.parametrize("forged", ["max(1, 2) > max(1, 2)", "max(1, 2) < max(1, 3)", 7])
def test_a_text_in_format_1_that_its_term_cannot_give_is_named(tmp_path, forged):
    folder = shutil.copytree(Path(__file__).with_name("version-1-misleading"), tmp_path / "copy")
    edit_manifest(folder, lambda units, _: units["cases.max"].update(statement=forged))
    assert failures(folder).startswith("manifest.json: cases.max")


def test_the_stored_certificate_uses_every_rule():
    manifest = Path(__file__).with_name("version-1").joinpath("manifest.json").read_text("utf-8")
    assert [rule for rule in RULES if f'"rule": "{rule}"' not in manifest] == []


def test_the_claim_module_behind_the_stored_certificate_still_checks(pacproof):
    assert pacproof("check", Path(__file__).with_name("_version_1_claims.py")).returncode == 0
