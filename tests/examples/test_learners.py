"""The page on testing a learner shows the files as they are, and what its commands print."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "learners.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"```console\n\$ (.*?)\n(.*?)```", PAGE, re.DOTALL)
LISTINGS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
PROGRAMS = {"python": [sys.executable], "pacproof": [sys.executable, "-m", "pacproof"]}


def test_the_page_has_its_commands_and_listings():
    assert (len(COMMANDS), len(LISTINGS)) == (3, 3)


def test_the_commands_print_what_the_page_shows(tmp_path, is_as_shown):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for command, shown in COMMANDS:
        program, *arguments = command.split()
        done = subprocess.run(
            [*PROGRAMS[program], *arguments],
            cwd=tmp_path,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80"},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.returncode == 0, done.stdout + done.stderr
        assert is_as_shown(done.stdout, shown), done.stdout


def test_each_listing_is_part_of_a_file():
    folder = ROOT / "examples" / "learner"
    files = [path.read_text(encoding="utf-8") for path in folder.glob("*.py")]
    assert [each for each in LISTINGS if not any(each in text for text in files)] == []
