"""Tells claim modules from other scripts without running either."""

import ast
import os
from pathlib import Path

from pacproof.checks.claims.imports import imported_names
from pacproof.checks.runner.locations import Location


class ImportGraph:
    """What a user's files import. Each is parsed once."""

    def __init__(self) -> None:
        self._imports: dict[Path, list[tuple[int, str]] | None] = {}

    def may_declare_claims(self, location: Location) -> bool:
        """Whether it imports pacproof, itself or through its neighbours, or cannot be read."""
        if self._imports_of(location.file) is None:
            return True
        seen = {location.file}
        unvisited = [location.file]
        while unvisited:
            file = unvisited.pop()
            for level, name in self._imports_of(file) or ():
                if not level and name.partition(".")[0] == "pacproof":
                    return True
                for folder in file.parents[level - 1 : level] if level else location.folders:
                    path = folder.joinpath(*name.split("."))
                    for neighbour in {Path(f"{path}.py"), path / "__init__.py"} - seen:
                        if os.access(neighbour, os.F_OK):
                            seen.add(neighbour)
                            unvisited.append(neighbour)
        return False

    def _imports_of(self, file: Path) -> list[tuple[int, str]] | None:
        if file not in self._imports:
            try:
                self._imports[file] = list(imported_names(ast.parse(file.read_bytes())))
            except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
                self._imports[file] = None
        return self._imports[file]
