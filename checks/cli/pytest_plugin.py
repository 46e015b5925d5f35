"""Makes each claim of a user's claim modules a pytest item.

pytest loads this in every project, so the engine is imported only once a claim module turns up.
"""

from __future__ import annotations

import ast
import fnmatch
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addini("pacproof_timeout", "seconds for each claim", default=f"{DEFAULT_TIMEOUT:g}")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "claim: a claim that pacproof checks")


@pytest.hookimpl(hookwrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
    outcome = yield
    if outcome.excinfo or not _is_claim_module(file_path):
        return
    from pacproof.checks.cli.pytest_items import ClaimFile

    collectors = outcome.get_result()
    patterns = parent.config.getini("python_files")
    if not any(fnmatch.fnmatch(file_path.name, pattern) for pattern in patterns):
        # pytest would import a file named on its command line, outside any limit.
        collectors = [each for each in collectors if not isinstance(each, pytest.Module)]
    outcome.force_result([*collectors, ClaimFile.from_parent(parent, path=file_path)])


def _is_claim_module(file: Path) -> bool:
    """Whether it imports pacproof and, on import, calls `Claim` or attaches a proof or a check."""
    if file.suffix.lower() != ".py" or file.name == "conftest.py":
        return False
    try:
        source = file.read_bytes()
    except OSError:
        return False
    if not any(word in source for word in (b"Claim", b".proof", b".instances")):
        return False
    try:
        declares = any(map(_declares, _run_on_import(ast.parse(source))))
    except (SyntaxError, ValueError, RecursionError):
        return b"pacproof" in source
    if not declares:
        return False
    from pacproof.checks.runner.import_graph import ImportGraph
    from pacproof.checks.runner.locations import locate

    return ImportGraph().may_declare_claims(locate(file))


def _run_on_import(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    children = (
        node.decorator_list if isinstance(node, ast.FunctionDef) else ast.iter_child_nodes(node)
    )
    for child in children:
        yield from _run_on_import(child)


def _declares(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).rpartition(".")[2] == "Claim"
    return isinstance(node, ast.Attribute) and node.attr in ("proof", "instances")
