"""The public names stay, and keep their meaning.

After a deliberate addition, `python tests/test_public_api.py` prints the lines to add.
"""

import ast
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import pacproof
from pacproof import Claim, Sort, Symbol, Term, theorems
from pacproof.checks.claims.units import Axiom, Lemma

LISTED = Path(__file__).with_name("public_api.txt")
BUILDERS = (
    "sum_of",
    "count_of",
    "indicator",
    "indicator_of",
    "mean_of",
    "chance",
    "mass",
    "by_recursion",
)
REFEREE = ("referee", "n", "delta", "epsilon")


def own_names(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Assign):
            targets = (part for target in node.targets for part in ast.walk(target))
            yield from (part.id for part in targets if isinstance(part, ast.Name))


def is_public(module, value):
    folder, name = module.split(".")
    if isinstance(value, Term | Sort):
        return folder == "foundations" or name == "definitions" or module == "library.tuples"
    is_tool = isinstance(value, Lemma) or (inspect.isfunction(value) and value.__name__ in BUILDERS)
    return isinstance(value, Symbol | Claim | Axiom) or (is_tool and folder == "library")


def meaning(value):
    """What a program may rely on: content for mathematics, parameters for a function."""
    if isinstance(value, Claim | Axiom):
        return f"{value.id} {value.statement.key[:8]}"
    if isinstance(value, Lemma):
        return value.statement.key[:8]
    if isinstance(value, Symbol | Term):
        return value.key[:8]
    if inspect.isfunction(value):
        return f"({', '.join(inspect.signature(value).parameters)})"
    return ""


def public_lines():
    found = {f"pacproof.{name}": getattr(pacproof, name) for name in pacproof.__all__}
    for info in pkgutil.walk_packages(theorems.__path__, f"{theorems.__name__}."):
        module, short = import_module(info.name), info.name.removeprefix(f"{theorems.__name__}.")
        names = [] if info.ispkg else [n for n in own_names(module) if not n.startswith("_")]
        names = [name for name in names if is_public(short, getattr(module, name))]
        names += REFEREE if short == "notes.referee" else ()
        found |= {f"{short}.{name}": getattr(module, name) for name in names}
    return {f"{name} {meaning(value)}".rstrip() for name, value in found.items()}


def test_the_public_names_are_those_listed():
    listed, present = set(LISTED.read_text(encoding="utf-8").splitlines()), public_lines()
    assert sorted(listed - present) == [], "a released name is gone or means something else"
    assert sorted(present - listed) == [], "list a new name, or make it private"


if __name__ == "__main__":
    print(*sorted(public_lines() - set(LISTED.read_text(encoding="utf-8").splitlines())), sep="\n")
