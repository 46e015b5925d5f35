"""The referee's tutorial shows the files as they are, and what its commands print."""

import re
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
FINISHED = ROOT / "examples" / "referee" / "review"
PAGE = (ROOT / "docs" / "tutorial-referee.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"```console\n\$ pacproof (.*?)\n(.*?)```", PAGE, re.DOTALL)
LISTINGS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def texts(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.py")}


def test_the_first_steps_print_what_the_page_shows(pacproof, is_as_shown, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    importing, doubting, checking, _ = COMMANDS

    def run(command, shown):
        done = pacproof(*command.split(), cwd=tmp_path)
        assert is_as_shown(done.stdout, shown), done.stdout + done.stderr
        return done

    assert run(*importing).returncode == 0
    imported = texts(tmp_path / "review")
    (marked,) = re.findall(r"```latex\n(.*?)```", PAGE, re.DOTALL)
    assert marked in imported["theorem_3.py"]
    assert run(*doubting).stdout.count("proved as drafted") == 2
    finished = texts(FINISHED)
    for name, text in imported.items():
        edited = text.replace("    draft=True,\n", "").replace("⟦confidence level⟧ ", "")
        (tmp_path / "review" / name).write_text(edited, encoding="utf-8")
        kept = [line for line in edited.splitlines() if not line.startswith(("#", "    remarks"))]
        assert set(kept) <= set(finished[name].splitlines())
    assert run(*checking).returncode == 1


def test_each_listing_is_part_of_the_finished_review():
    files = texts(FINISHED).values()
    assert len(LISTINGS) == 4
    assert [each for each in LISTINGS if not any(each in text for text in files)] == []
