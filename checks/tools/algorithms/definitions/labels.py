"""A user's constraints and decisions as short text."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from inspect import getattr_static
from typing import Any

from pacproof.checks.tools.algorithms.definitions.models import is_model

LONGEST_LABEL = 160


def label(value: object, longest: int = LONGEST_LABEL) -> str:
    try:
        text = _spell(value)
    except Exception:
        text = f"<{type(value).__name__}>"
    return text if len(text) <= longest else text[: longest - 1] + "…"


def sample_text(labels: Iterable[str]) -> str:
    return f"({', '.join(labels)})"


def set_text(members: Iterable[object]) -> str:
    return "{" + ", ".join(map(str, members)) + "}"


def in_order(values: Iterable[Any]) -> list[Any]:
    """The members of a set, in an order that does not change from run to run."""
    by_text = sorted(values, key=label)
    try:
        return sorted(by_text, key=lambda v: (len(v), sorted(v)) if type(v) is frozenset else v)
    except TypeError:
        return by_text


def _spell(value: Any) -> str:
    if type(value) is Fraction:
        return str(value)
    if type(value) in (set, frozenset):
        return set_text(map(_spell, in_order(value)))
    if type(value) is list:
        return f"[{', '.join(map(_spell, value))}]"
    if type(value) is dict or _is_rounding_mapping(value):
        return set_text(f"{_spell(key)}: {_spell(item)}" for key, item in value.items())
    if isinstance(value, tuple) and getattr_static(value, "__repr__") is tuple.__repr__:
        return sample_text(map(_spell, value))
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return _spell(value.tolist())
    if type(value) in (int, float, str, bool):
        return repr(value)
    with _every_digit():
        text = " ".join(line.strip() for line in repr(value).splitlines())
    if is_model(value) and hasattr(value, "coef_") and hasattr(value, "intercept_"):
        text += f" with coef_ {_spell(value.coef_)} and intercept_ {_spell(value.intercept_)}"
    return text


def _is_rounding_mapping(value: Any) -> bool:
    """A pandas series, or a dict of arrays such as SciPy's result, has a format of its own."""
    if isinstance(value, dict):
        return any(getattr(item, "ndim", 0) for item in value.values())
    return type(value).__name__ == "Series" and hasattr(value, "items")


@contextmanager
def _every_digit() -> Iterator[None]:
    """An array inside an object prints rounded and shortened, and so as another decision."""
    with ExitStack() as options:
        if numpy := sys.modules.get("numpy"):
            whole = {"floatmode": "unique", "threshold": sys.maxsize, "linewidth": sys.maxsize}
            options.enter_context(numpy.printoptions(**whole))
        if pandas := sys.modules.get("pandas"):
            for option in (("display.float_format", str), ("display.max_rows", None)):
                options.enter_context(pandas.option_context(*option))
        yield
