"""The public names stay, and keep their meaning.

A name is public only if the manual shows it. The list pins what such names mean.
To add one, append what
`python tests/test_public_api.py library.sums.total` prints. Then run it with no name, which
rewrites the copy that `pacproof find` reads.
"""

import inspect
import json
import pkgutil
import re
import sys
from pathlib import Path

import pacproof as pp
from pacproof.checks.claims.units import Lemma, Unit

ROOT = Path(__file__).parent.parent
LISTED = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8").splitlines()
NAMES = {each.split()[0] for each in LISTED}
SHIPPED = ROOT / "checks" / "tools" / "finding" / "public.json"


def home(name):
    package = "" if name.startswith("pacproof.") else "pacproof.theorems."
    return pkgutil.resolve_name(package + name.rpartition(".")[0])


def line(name):
    """What a program may rely on: content for mathematics, parameters for a function."""
    value = getattr(home(name), name.rpartition(".")[2])
    if isinstance(value, Lemma):
        return f"{name} {value.statement.key[:8]}"
    if isinstance(value, Unit):
        return f"{name} {value.id} {value.statement.key[:8]}"
    if isinstance(value, pp.Symbol | pp.Term):
        return f"{name} {value.key[:8]}"
    if inspect.isfunction(value):
        return f"{name} ({', '.join(inspect.signature(value).parameters)})"
    return name


def by_module():
    names = sorted(name.rpartition(".") for name in NAMES if not name.startswith("pacproof."))
    return {module: " ".join(n for m, _, n in names if m == module) for module, _, _ in names}


def test_find_knows_the_public_names():
    assert json.loads(SHIPPED.read_text(encoding="utf-8")) == by_module()


def test_every_listed_name_means_what_it_did():
    assert [line(each.split()[0]) for each in LISTED] == LISTED


def test_the_package_exports_only_what_is_listed_or_in_the_manual():
    modules = [pp, *filter(inspect.ismodule, (getattr(pp, name) for name in dir(pp)))]
    exported = {f"{module.__name__}.{name}" for module in modules for name in module.__all__}
    manual = " ".join(page.read_text(encoding="utf-8") for page in ROOT.glob("docs/*.md"))
    shown = set(re.findall(r"\w+", manual))
    assert {name for name in exported - NAMES if name.rpartition(".")[2] not in shown} == set()


def test_no_public_name_is_hidden_by_a_submodule():
    submodules = {each.name for each in pkgutil.iter_modules(pp.__path__)} | {"checks", "theorems"}
    assert submodules.isdisjoint(pp.__all__)


def test_no_paper_example_or_listing_imports_the_engine():
    papers = set(ROOT.glob("theorems/*")) - {
        ROOT / "theorems" / n for n in ("foundations", "library", "methods")
    }
    files = [file for folder in (*papers, ROOT / "examples") for file in folder.rglob("*.py")]
    engine = re.compile(r"(from|import) pacproof\.checks|pacproof import .*\bchecks|pp\.checks")
    texts = {file: file.read_text(encoding="utf-8") for file in (*files, *ROOT.glob("docs/*.md"))}
    assert [file for file, text in texts.items() if engine.search(text)] == []


def test_every_name_on_the_page_of_the_library_is_public():
    page = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `([\w.]+)` \|(.*)", page)
    named = {
        f"library.{m}.{n}" for m, rest in rows for n in re.findall(r"(?<!\[)`(\w+)`(?!\])", rest)
    }
    assert "library.coins.COIN" in named
    assert {name for name in named - NAMES if hasattr(home(name), name.split(".")[-1])} == set()


if __name__ == "__main__":
    if sys.argv[1:]:
        print(*map(line, sys.argv[1:]), sep="\n")
    else:
        SHIPPED.write_text(json.dumps(by_module(), indent=2) + "\n", encoding="utf-8")
