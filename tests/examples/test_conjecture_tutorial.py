"""The tutorial on a conjecture: its commands, run in order in an empty folder."""

import re
import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "conjecture"
PAGE = (ROOT / "docs" / "tutorial-conjecture.md").read_text(encoding="utf-8")
COMMANDS = re.findall(r"```console\n\$ pacproof (.*?)\n(.*?)```", PAGE, re.DOTALL)
LISTINGS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_commands_print_what_the_page_shows(pacproof, tmp_path, is_as_shown):
    finished = (EXAMPLES / "dvc_bound.py").read_text(encoding="utf-8")
    stated = finished.partition("@claim.proof")[0].replace('"proved"', '"bounded"')
    drafts = iter([stated, finished])
    names = [command.split()[0] for command, _ in COMMANDS]
    assert names == ["search", "analyze", "search", "check", "check"]
    for name, (command, shown) in zip(names, COMMANDS, strict=True):
        if name == "check":
            (tmp_path / "dvc_bound.py").write_text(next(drafts), encoding="utf-8")
        done = pacproof(*shlex.split(command), cwd=tmp_path)
        assert done.returncode == ("refuted" in shown), done.stdout + done.stderr
        assert is_as_shown(done.stdout, shown), done.stdout


def test_the_shipped_folder_is_proved(pacproof, tmp_path):
    done = pacproof("check", shutil.copytree(EXAMPLES, tmp_path / "mine"))
    assert done.returncode == 0
    assert "1 claim: 1 proved" in done.stdout


def test_each_listing_is_part_of_the_module():
    module = (EXAMPLES / "dvc_bound.py").read_text(encoding="utf-8")
    assert len(LISTINGS) == 2
    assert [each for each in LISTINGS if each not in module] == []
