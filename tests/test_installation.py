"""A wheel works from any folder, even one with a `checks` and a `theorems` of its own."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SOURCE = ("pyproject.toml", "README.md", "LICENSE", "pacproof", "checks", "theorems")


def test_a_wheel_holds_everything_and_runs_elsewhere(tmp_path):
    source, site, elsewhere = tmp_path / "source", tmp_path / "site", tmp_path / "mes études"
    source.mkdir()
    for name in SOURCE:
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name,
                source / name,
                symlinks=True,
                ignore=shutil.ignore_patterns("__pycache__"),
            )
        else:
            shutil.copy(ROOT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    (wheel,) = source.glob("dist/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    for top in ("checks", "theorems"):
        shipped = {
            path.relative_to(site / "pacproof") for path in (site / "pacproof" / top).rglob("*")
        }
        assert shipped == {path.relative_to(source) for path in (source / top).rglob("*")}
        (elsewhere / top).mkdir(parents=True)
        (elsewhere / top / "__init__.py").write_text("raise SystemExit('the wrong package')")

    # -S leaves out the .pth files, and with them this checkout.
    libraries = os.pathsep.join([str(site), *(p for p in sys.path if p.endswith("-packages"))])
    done = subprocess.run(
        [sys.executable, "-S", "-m", "pacproof", "check", "scenario.prop-12", "--json"],
        cwd=elsewhere,
        env={**os.environ, "PYTHONPATH": libraries},
        capture_output=True,
        check=True,
    )
    assert [claim["verdict"] for claim in json.loads(done.stdout)["claims"]] == ["proved"]


@pytest.mark.skipif(Path(sys.prefix) != ROOT / ".venv", reason="make did not install this one")
def test_a_type_checker_finds_the_editable_install(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "user.py").write_text(
        "import pacproof\nimport pacproof.theorems.library.sums\nimport pacproof.checks.absent"
    )
    mypy = [sys.executable, "-m", "mypy", "--follow-imports=skip", "user.py"]
    done = subprocess.run(mypy, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert re.findall(r"user.py:(\d): error", done.stdout) == ["3"], done.stdout
