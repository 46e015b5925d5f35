import os
import subprocess
import sys

import pytest

CLAIM = "claim = Claim({id!r}, statement=for_all(n, {body}), expect='bounded').over(n=range(3))\n"
TRUE = CLAIM.format(id="my.true", body="n >= 0")
FALSE = CLAIM.format(id="my.false", body="n < 2")


@pytest.fixture
def run_pytest(tmp_path):
    def run(*arguments):
        plugin = ["-p", "pacproof.checks.cli.pytest_plugin"]
        return subprocess.run(
            [sys.executable, "-m", "pytest", "-v", *plugin, *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
            capture_output=True,
            text=True,
            check=False,
        ).stdout

    return run


def test_each_claim_is_an_item(tmp_path, write_claims, run_pytest):
    write_claims(tmp_path / "mine.py", TRUE + FALSE)
    output = run_pytest()
    assert "mine.py::my.true PASSED" in output
    assert "mine.py::my.false FAILED" in output
    assert "n = 2" in output
    assert "1 passed in" in run_pytest("mine.py::my.true")


def test_claims_and_tests_share_a_file(tmp_path, write_claims, run_pytest):
    write_claims(tmp_path / "test_both.py", TRUE + "def test_id(): assert claim.id == 'my.true'")
    assert "2 passed in" in run_pytest()


def test_a_module_that_kills_its_process_spares_pytest(tmp_path, write_claims, run_pytest):
    write_claims(tmp_path / "fatal.py", TRUE + "os._exit(3)")
    output = run_pytest("fatal.py")
    assert "exited with status 3" in output
    assert "1 error" in output


def test_a_project_without_claims_is_left_alone(tmp_path, run_pytest):
    (tmp_path / "script.py").write_text("raise SystemExit('run')")
    (tmp_path / "test_plain.py").write_text(
        "import sys\n"
        "def test_light(): assert not {'z3', 'pacproof.checks.core.logic'} & {*sys.modules}"
    )
    (tmp_path / "insurance.py").write_text("class Claim: pass\nClaim()\nraise SystemExit")
    assert "1 passed in" in run_pytest()
