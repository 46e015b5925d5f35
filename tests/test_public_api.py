"""The public names stay, and keep their meaning.

A name of `pacproof.theorems` is public only if it is in the list. To add one, append what
`python tests/test_public_api.py library.sums.total` prints.
"""

import inspect
import pkgutil
import sys
from pathlib import Path

import pacproof as pp
from pacproof.checks.claims.units import Lemma, Unit

ROOT = Path(__file__).parent.parent
LISTED = (ROOT / "tests" / "public_api.txt").read_text(encoding="utf-8").splitlines()


def line(name):
    """What a program may rely on: content for mathematics, parameters for a function."""
    owner, _, last = name.rpartition(".")
    is_mathematics = not name.startswith("pacproof.")
    value = getattr(pkgutil.resolve_name("pacproof.theorems." * is_mathematics + owner), last)
    if isinstance(value, Lemma):
        return f"{name} {value.statement.key[:8]}"
    if isinstance(value, Unit):
        return f"{name} {value.id} {value.statement.key[:8]}"
    if isinstance(value, pp.Symbol | pp.Term):
        return f"{name} {value.key[:8]}"
    if inspect.isfunction(value):
        return f"{name} ({', '.join(inspect.signature(value).parameters)})"
    return name


def test_every_listed_name_means_what_it_did():
    assert [line(each.split()[0]) for each in LISTED] == LISTED


def test_the_package_exports_only_what_is_listed():
    exported = {f"pacproof.{name}" for name in pp.__all__}
    assert exported - {each.split()[0] for each in LISTED} == set()


if __name__ == "__main__":
    print(*map(line, sys.argv[1:]), sep="\n")
