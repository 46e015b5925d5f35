"""Which modules of mathematics a file imports, by its own text."""

import ast
import re
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType

PACKAGE = "pacproof.theorems"

_IMPORT = re.compile(r"^(?:from\s+\S+\s+import\s*(?:\([^)]*\)|.*)|import\s.*)", re.MULTILINE)


def is_built_in(module: str) -> bool:
    return module.startswith(f"{PACKAGE}.")


def imported_names(tree: ast.AST) -> Iterator[tuple[int, str]]:
    """Each name that may be a module, with the number of dots before it."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.level, node.module or ""
            yield from ((node.level, f"{node.module or ''}.{alias.name}") for alias in node.names)


def modules_under(file: str) -> list[ModuleType]:
    """Those that it imports, directly or not, the nearest first, unless they import it too."""
    files, found = [file], {}
    importers: dict[str, list[str]] = {}
    for each in files:
        for path, module in _imports(each).items():
            importers.setdefault(path, []).append(each)
            if path != file and path not in found:
                found[path] = module
                files.append(path)
    above = [file]
    for each in above:
        above += [path for path in importers.get(each, ()) if found.pop(path, None)]
    return list(found.values())


@cache
def _imports(file: str) -> dict[str, ModuleType]:
    """By their files. Only the import statements are parsed, which is many times quicker."""
    names: list[tuple[int, str]] = []
    with suppress(OSError):
        for statement in _IMPORT.findall(Path(file).read_text("utf-8-sig", errors="replace")):
            with suppress(SyntaxError):
                names += imported_names(ast.parse(statement))
    modules = filter(None, (_module(file, level, name) for level, name in names))
    return {_file_of(module): module for module in modules if _is_mathematics(module)}


def _module(importer: str, level: int, name: str) -> ModuleType | None:
    if not level:
        return sys.modules.get(name)
    path = Path(importer).parents[level - 1].joinpath(*name.split("."))
    files = (f"{path}.py", str(path / "__init__.py"))
    return next((each for each in list(sys.modules.values()) if _file_of(each) in files), None)


def _file_of(module: ModuleType) -> str:
    return getattr(module, "__dict__", {}).get("__file__") or ""


def _is_mathematics(module: ModuleType) -> bool:
    path = Path(_file_of(module))
    if module.__name__.partition(".")[0] == "pacproof":
        return is_built_in(module.__name__)
    is_installed = "site-packages" in path.parts or path.is_relative_to(_standard_library())
    return path.suffix == ".py" and not is_installed


@cache
def _standard_library() -> str:
    return sysconfig.get_path("stdlib")
