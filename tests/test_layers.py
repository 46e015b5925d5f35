"""Imports run one way."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# Lowest first. A layer imports only from those before it.
LAYERS = [
    "core.errors", "core.folders", "core.library", "core.exact", "core.processes", "core.logic",
    "core.solvers", "core.kernel", "language", "evaluation", "prover", "refuter", "claims",
    "runner", "tools.finding", "tools.ask", "tools.manuscripts", "tools.bounds", "tools.algorithms",
    "tools.certify", "tools.certificates", "output.views", "output.report", "cli",
]  # fmt: skip


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "imports are absolute"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def layer_of(parts):
    """For the parts of a module's name after `pacproof.checks`."""
    return next((each for each in LAYERS if f"{'.'.join(parts)}.".startswith(f"{each}.")), None)


def breaches(layer, source):
    def is_allowed(name):
        if name[1:] in (["theorems"], ["checks"]):
            # The runner may ask where the two packages are, and names nothing inside `theorems`.
            return layer == "runner"
        return len(name) == 1 or (
            name[1] == "checks" and layer_of(name[2:]) in LAYERS[: LAYERS.index(layer) + 1]
        )

    ours = (name for name in imports(source) if name[0] == "pacproof")
    return [".".join(name) for name in ours if not is_allowed(name)]


def test_the_engine_imports_downwards_only():
    found = {}
    for path in (ROOT / "checks").rglob("*.py"):
        layer = layer_of(path.relative_to(ROOT / "checks").with_suffix("").parts)
        assert layer or path.name == "__init__.py", f"{path} is in no layer"
        if names := breaches(layer or LAYERS[0], path.read_text(encoding="utf-8")):
            found[path.name] = names
    assert found == {}


@pytest.mark.parametrize(
    "line",
    [
        "from pacproof.checks.prover.proof import Proof",
        "from pacproof.checks.output import views",
        "def late():\n    import pacproof.theorems.scenario.mex",
        "from pacproof import Claim",
    ],
)
def test_an_upward_import_is_noticed(line):
    assert breaches("core.kernel", line)


@pytest.mark.parametrize(
    "folder", sorted(path.parent.name for path in ROOT.glob("theorems/*/__init__.py"))
)
def test_no_paper_is_imported_by_the_library_or_another_paper(folder):
    used = {
        name[2]
        for path in (ROOT / "theorems" / folder).rglob("*.py")
        for name in imports(path.read_text(encoding="utf-8"))
        if name[:2] == ["pacproof", "theorems"]
    }
    # The standard theorems on stable algorithms are stated in the scenario paper's notions.
    # The prover's methods apply them.
    more = {"classics": ["scenario"], "methods": ["classics"]}.get(folder, [])
    assert used <= {"foundations", "library", folder, *more}


def trusted_modules():
    """As the manual lists them."""
    rows = [line.split("|") for line in (ROOT / "docs/trust.md").read_text("utf-8").splitlines()]
    cells = [row[2] for row in rows if len(row) == 6]
    paths = [ROOT / "checks" / name for cell in cells for name in re.findall("`(.+?)`", cell)]
    assert all(path.exists() for path in paths)
    files = [file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])]
    return {("pacproof", *file.relative_to(ROOT).with_suffix("").parts): file for file in files}


def untrusted_imports(source):
    trusted = trusted_modules()
    return [
        ".".join(name)
        for name in imports(source)
        if name[0] == "pacproof" and trusted.keys().isdisjoint({tuple(name), tuple(name[:-1])})
    ]


def test_trusted_files_import_only_one_another():
    files = trusted_modules()
    assert ("pacproof", "checks", "core", "kernel", "rules") in files
    found = {name: untrusted_imports(file.read_text("utf-8")) for name, file in files.items()}
    assert {name: names for name, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "line",
    [
        "from pacproof.checks.prover.proof import Proof",
        "from pacproof.checks.refuter import search",
        "from pacproof.checks.claims.examine import examine",
    ],
)
def test_an_untrusted_import_is_noticed(line):
    assert untrusted_imports(line)
