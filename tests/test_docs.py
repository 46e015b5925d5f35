"""The manual's commands and listings work, and its links lead somewhere."""

import inspect
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pacproof as package
from pacproof.checks.cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
# The tutorials' steps build on each other, and have tests of their own.
TUTORIALS = ("tutorial", "learners")
REFERENCE = {path: text for path, text in PAGES.items() if not path.name.startswith(TUTORIALS)}


def blocks(language):
    for path, text in REFERENCE.items():
        for body in re.findall(rf"(?ms)^```{language}\n(.*?)^```", text):
            yield path.name, body


def shown_commands():
    for page, body in blocks("console"):
        for command, shown in re.findall(r"(?ms)^\$ pacproof (.*?)\n(.*?)(?=^\$ |\Z)", body):
            yield pytest.param(command, shown, id=f"{page}: {command[:40]}")
    for page, body in blocks("sh"):
        for command in re.findall(r"(?m)^pacproof (.*)", body):
            yield pytest.param(command, "…\n", id=f"{page}: {command[:40]}")


@pytest.mark.parametrize(("command", "shown"), list(shown_commands()))
def test_a_command_prints_what_is_shown(command, shown, pacproof, is_as_shown, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    done = pacproof(*shlex.split(command, comments=True), cwd=tmp_path)
    if shown.startswith("pacproof: "):
        assert (done.returncode, done.stderr) == (2, shown)
    else:
        fails = re.search("refuted|undefined", done.stdout)
        assert done.returncode == 0 or (done.returncode == 1 and fails), done.stderr
        assert is_as_shown(done.stdout, shown), done.stdout


@pytest.mark.parametrize(("page", "listing"), list(blocks("python")), ids=lambda text: text[:18])
def test_a_listing_runs(page, listing, pacproof, tmp_path):
    script = tmp_path / "listing.py"
    script.write_text(listing, encoding="utf-8")
    if "Claim(" in listing and "pp.check(" not in listing:
        done = pacproof("check", script)
    elif "def decide" in listing:
        done = pacproof("analyze", script)
    else:
        done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_to_files_and_headings(page):
    prose = re.sub(r"(?s)```.*?```|`[^`]*`", "", PAGES[page])
    for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        path = (page.parent / target).resolve() if target else page
        assert path.exists(), target
        headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(path, ""))
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", h).replace(" ", "-").lower() for h in headings
        ]


def test_the_readme_leads_to_every_page_and_command():
    readme = PAGES[ROOT / "README.md"]
    assert [p.name for p in PAGES if p.parent != ROOT and f"](docs/{p.name})" not in readme] == []
    assert [name for name in COMMANDS if f"`{name}`" not in readme] == []


def test_the_readme_and_the_help_group_the_commands_alike(pacproof):
    rows = PAGES[ROOT / "README.md"].partition("## Manual")[2]
    in_readme = {
        name: use.lower()
        for use, cells in re.findall(r"\*\*(.+?)\*\*([^*]*)", rows)
        for name in re.findall(r"`(\w+)`", cells)
    }
    in_help = {
        name: use
        for use, lines in re.findall(r"(?m)^(.+):\n((?:  .*\n)+)", pacproof("--help").stdout)
        for name in re.findall(r"(?m)^  (\w+)  ", lines)
    }
    assert in_help == in_readme
    assert set(in_help) == set(COMMANDS)


@pytest.mark.parametrize("name", ["Claim", "Paper", "Erratum"])
def test_a_signature_names_every_argument(name):
    (shown,) = re.findall(rf"(?ms)^{name}\((.*?)\)$", PAGES[ROOT / "docs/writing-claims.md"])
    named = re.findall(r"(?:^|,)\s*(\w+)", shown)
    assert named == list(inspect.signature(getattr(package, name)).parameters)


def test_every_public_name_is_in_the_reference():
    namespaces = (package.figures, package.finite, package.kinds, package.reals, package.values)
    names = {name for module in (package, *namespaces) for name in module.__all__}
    assert names - set(re.findall(r"`(\w+)", PAGES[ROOT / "docs/api.md"])) == set()
