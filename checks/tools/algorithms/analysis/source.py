"""Reads a user's algorithm. This runs the user's code, so it belongs in a child process."""

from __future__ import annotations

import contextlib
import inspect
import math
import numbers
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import exact, format_exact
from pacproof.checks.tools.algorithms.analysis.guarded import GuardedAlgorithm, raised, truth
from pacproof.checks.tools.algorithms.analysis.supervision import Activity, Trace
from pacproof.checks.tools.algorithms.definitions.closeness import close
from pacproof.checks.tools.algorithms.definitions.labels import in_order, label
from pacproof.checks.tools.algorithms.frames import frame_rows

MAX_CONSTRAINTS = 1_000
_FLOAT_DENOMINATOR = 10**6
_FLOAT_SLACK = Fraction(1, 10**6)

_PARAMETERS = {
    "decide": "sample",
    "satisfies": "decision, constraint",
    "same_decision": "first, second",
}


class Source:
    """A file, or the names that a file would define."""

    def __init__(
        self, given: Path | Mapping[str, object], trace: Trace, *, lists_constraints: bool = True
    ) -> None:
        self._trace = trace
        self._names: Mapping[str, Any]
        if isinstance(given, Path):
            self.file = str(given.absolute())
            self._names = self._load(given)
        else:
            self.file = getattr(getattr(given["decide"], "__code__", None), "co_filename", "")
            self._names = given
        if lists_constraints and "constraints" not in self._names:
            raise InputError("the file does not define `constraints`; add `constraints = [...]`")
        self.decide, self.satisfies = self._function("decide"), self._function("satisfies")
        has_own = self._names.get("same_decision") is not None
        self.same_decision = self._function("same_decision") if has_own else None

    def _function(self, name: str) -> Callable[..., Any]:
        example = f"def {name}({_PARAMETERS[name]}): ..."
        if name not in self._names:
            raise InputError(f"the file does not define `{name}`; add `{example}`")
        function: Callable[..., Any] = self._names[name]
        if not callable(function):
            raise InputError(f"`{name}` is not a function; write `{example}`")
        return function

    def comparison(self, tolerance: float) -> Callable[[Any, Any], bool] | None:
        """When decisions that are not equal still count as the same, if ever."""
        if own := self.same_decision:
            return lambda first, second: truth(own(first, second))
        return partial(close, tolerance=tolerance) if tolerance else None

    def _load(self, path: Path) -> dict[str, Any]:
        try:
            code = compile(path.read_bytes(), self.file, "exec", dont_inherit=True)
        except OSError as error:
            raise InputError(f"cannot read the file ({error.strerror}); check the path") from None
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise InputError(_syntax_problem(error)) from None
        module = ModuleType("_analyzed_algorithm")
        module.__file__ = self.file
        sys.modules[module.__name__] = module
        sys.argv = [self.file]
        sys.dont_write_bytecode = True
        # Last, so that the file's neighbours can be imported but cannot replace our libraries.
        sys.path.append(str(path.resolve().parent))
        with self._running(Activity.LOADING):
            exec(code, vars(module))
        return vars(module)

    @contextlib.contextmanager
    def _running(self, activity: Activity) -> Iterator[None]:
        self._trace.begin(activity)
        try:
            yield
        except InputError:
            raise
        except BaseException as error:
            raise InputError(self._trace.describe(raised(error, self.file))) from None
        self._trace.begin(Activity.NONE)

    def algorithm(
        self, size: int | None, tolerance: float
    ) -> tuple[GuardedAlgorithm, list[Fraction]]:
        """The algorithm at this size, and the probability of each of its constraints."""
        if size is not None and not _is_function(self._names["constraints"]):
            raise InputError("a size needs `constraints` to be a function: def constraints(size)")
        with self._running(Activity.LISTING):
            given = self._at_size("constraints", size)
            constraints = _listed(frame_rows(given), "constraints")
            if not constraints:
                raise InputError("`constraints` is empty; give at least one")
            functions = self.decide, self.satisfies, self.comparison(tolerance)
            algorithm = GuardedAlgorithm(constraints, *functions, self._trace, self.file)
            weights = self._at_size("weights", size)
            if weights is None:
                weights = [1] * len(constraints)
            elif isinstance(weights, Mapping):
                weights = _by_constraint(weights, algorithm)
            elif isinstance(given, set | frozenset) or isinstance(weights, set | frozenset):
                raise InputError(
                    "a set has no order by which to pair `weights` with `constraints`; "
                    "use lists, or make `weights` a dict from constraints to weights"
                )
            return algorithm, _probabilities(_listed(weights, "weights"), constraints)

    def _at_size(self, name: str, size: int | None) -> Any:
        value: Any = self._names.get(name)
        if not _is_function(value):
            return value
        arguments = () if size is None else (size,)
        try:
            inspect.signature(value).bind(*arguments)
        except ValueError:  # A built-in such as `range` publishes no signature.
            if size is not None:
                return value(size)
        except TypeError:
            if size is not None:
                raise InputError(f"`{name}` must take one argument, the size") from None
        else:
            return value(*arguments)
        raise InputError(f"`{name}` is a function of a size; give --size 5 or --sizes 2..8")


def _is_function(value: object) -> bool:
    return callable(value) and not isinstance(value, Iterable)


def _syntax_problem(error: Exception) -> str:
    if "null bytes" in str(error):
        return "the file is not Python text; save it as UTF-8"
    if not isinstance(error, SyntaxError):
        return "the file is nested too deeply for Python to compile"
    place = f"line {error.lineno}: " if error.lineno else ""
    if not (error.text and error.offset):
        return f"{place}{error.msg}"
    line = error.text.rstrip().replace("\t", " ")
    return f"{place}{error.msg}\n  {line}\n  {' ' * (error.offset - 1)}^"


def _listed(given: Any, name: str) -> list[Any]:
    try:
        members = iter(given)
    except TypeError:
        raise InputError(f"`{name}` is {label(given)}; give a list or another iterable") from None
    values = list(islice(members, MAX_CONSTRAINTS + 1))
    if len(values) > MAX_CONSTRAINTS:
        raise InputError(f"`{name}` has more than {MAX_CONSTRAINTS:,} members, which is the limit")
    return in_order(values) if isinstance(given, set | frozenset) else values


def _by_constraint(weights: Mapping[Any, Any], algorithm: GuardedAlgorithm) -> list[Any]:
    placed = dict(zip(algorithm.indices(weights), weights.values(), strict=True))
    for i, constraint in enumerate(algorithm.constraints):
        if i not in placed:
            raise InputError(f"`weights` has no entry for {label(constraint)}; give it one, or 0")
    return [placed[i] for i in sorted(placed)]


def _is_float(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)


def _weight(value: Any, name: str) -> Fraction:
    if not _is_float(value):
        return exact(value, name)
    if not math.isfinite(value):
        raise InputError(f"{name} is {value}; give a finite number")
    # The fraction that was typed: 0.1 is 1/10, and 1/3 is a third.
    simple = Fraction(float(value)).limit_denominator(_FLOAT_DENOMINATOR)
    return simple if float(simple) == value else Fraction(str(value))


def _probabilities(given: list[Any], constraints: list[Any]) -> list[Fraction]:
    if len(given) != len(constraints):
        raise InputError(
            f"`weights` has {len(given)} members and `constraints` has {len(constraints)}; "
            "give one weight for each constraint"
        )
    weights = []
    for value, constraint in zip(given, constraints, strict=True):
        name = f"the weight of {label(constraint)}"
        weights.append(_weight(value, name))
        if weights[-1] < 0:
            raise InputError(f"{name} is {label(value)}; `weights` must be 0 or more")
    total = sum(weights, Fraction(0))
    whole = total > 0 and all(weight.denominator == 1 for weight in weights)
    slack = _FLOAT_SLACK if any(map(_is_float, given)) else 0
    if not whole and abs(total - 1) > slack:
        raise InputError(
            f"`weights` sum to {format_exact(total)}; give probabilities that sum to 1, "
            "or whole numbers in proportion to them"
        )
    return [weight / total for weight in weights]
