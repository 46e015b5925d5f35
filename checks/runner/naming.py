"""Names a user's modules. A lemma's id starts with that name, whoever imports the module."""

import re
import sys
from collections.abc import Collection
from pathlib import Path

from pacproof.checks.runner.locations import is_package

# A user's file never stands in for one of these.
_RESERVED = sys.stdlib_module_names | {
    "cvc5", "flint", "mpmath", "numpy", "pacproof", "pysat", "rich", "sympy", "z3",
}  # fmt: skip


def is_reserved(name: str) -> bool:
    return name.partition(".")[0] in _RESERVED


def importable_path(file: Path) -> Path:
    return file.parent if file.name == "__init__.py" else file.with_suffix("")


def usual_name(file: Path) -> str:
    path = importable_path(file)
    name = path.name.replace(".", "_")
    if is_package(path.parent) and path.parent != path:
        return f"{usual_name(path.parent / '__init__.py')}.{name}"
    return f"{name}_" if is_reserved(name) or name == "__main__" else name


def distinct_names(files: Collection[Path]) -> dict[Path, str]:
    """Names like `first-claims` and `second-claims`, with as few folders as tell the files apart.

    No import statement can spell them, so they stand in for no other module.
    """
    parts = {file: [re.sub(r"\W", "_", p) for p in importable_path(file).parts] for file in files}
    for depth in range(2, max(map(len, parts.values()), default=0) + 1):
        names = {file: "-".join(words[-depth:]) for file, words in parts.items()}
        if len(set(names.values())) == len(files):
            return names
    return {}
