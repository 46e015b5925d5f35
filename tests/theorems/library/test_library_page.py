"""The library's page lists every public module, and only names that the module defines."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
LIBRARY = ROOT / "theorems" / "library"
PAGE = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
ROWS = re.findall(r"(?m)^\| `([\w.]+)` \|(.*)$", PAGE)


def defined_in(module):
    for node in ast.parse(
        (LIBRARY / f"{module.replace('.', '/')}.py").read_text(encoding="utf-8")
    ).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.ImportFrom):
            yield from (each.name for each in node.names if each.asname == each.name)
        elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            yield from ast.literal_eval(node.value)
        elif isinstance(node, ast.Assign):
            yield from (name.id for name in ast.walk(node.targets[0]) if isinstance(name, ast.Name))


def test_each_public_module_has_one_row():
    public = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8")
    modules = set(re.findall(r"(?m)^library\.([\w.]+)\.\w+(?: |$)", public))
    assert sorted(module for module, _ in ROWS) == sorted(modules)


def test_each_name_is_defined_in_its_module():
    for module, cells in ROWS:
        names = set(re.findall(r"(?<!\[)`(\w+)`", cells)) - {
            file.stem for file in LIBRARY.iterdir()
        }
        assert names <= set(defined_in(module)), module
