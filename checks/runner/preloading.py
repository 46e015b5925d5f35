"""Children tell their parent what they had to import, so that later ones inherit it."""

import contextlib
import gc
import importlib
import sys
from collections.abc import Iterable, Iterator

_LIBRARIES = ("confusable_homoglyphs.confusables", "flint", "pysat.solvers", "sympy")


def shareable_modules() -> set[str]:
    """The modules of this process that are safe to import in the parent."""
    return {name for name in sys.modules if name in _LIBRARIES or name.startswith("pacproof.")}


def preload(names: Iterable[str]) -> None:
    for name in sorted(names):
        if name not in sys.modules:
            # A child that needs it will say what is wrong.
            with contextlib.suppress(Exception), collector_paused():
                importlib.import_module(name)


@contextlib.contextmanager
def collector_paused() -> Iterator[None]:
    """Imports make many objects and little garbage, so collecting meanwhile only costs time."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
