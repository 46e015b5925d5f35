"""An algorithm that is not trusted to return, to be deterministic or to leave its input alone."""

from __future__ import annotations

import math
import numbers
import traceback
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import describe_exception
from pacproof.checks.tools.algorithms.analysis.supervision import (
    ACTIVITY,
    CALLS,
    CONSTRAINT,
    Activity,
    Trace,
)
from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, Indices
from pacproof.checks.tools.algorithms.definitions.closeness import (
    ROUNDING,
    ROUNDING_ADVICE,
    close,
    contrast,
)
from pacproof.checks.tools.algorithms.definitions.equality import (
    Numbering,
    equal,
    equals_itself,
    snapshot,
)
from pacproof.checks.tools.algorithms.definitions.labels import label

# Plain integers, which are quicker to store than members of an enumeration.
_NONE, _DECIDE, _COMPARING = map(int, (Activity.NONE, Activity.DECIDE, Activity.COMPARING))


class Misbehaviour(Exception):
    """What the current call did wrong, as the end of a sentence."""


def raised(error: BaseException, file: str) -> str:
    """The end of a sentence about an exception, with the last line of `file` that it passed."""
    lines = [n for f, n in traceback.walk_tb(error.__traceback__) if f.f_code.co_filename == file]
    verb = "" if isinstance(error, MemoryError | SystemExit) else "raised "
    return verb + describe_exception(error)[:500] + (f" (line {lines[-1]})" if lines else "")


def _is_no_truth_value(answer: Any) -> bool:
    """Whether Python's truth would mislead: of a slack, a list of comparisons or a lost `return`.

    The values of `bits & mask` and of `members and z in members` are fine.
    """
    if hasattr(answer, "item") and math.prod(getattr(answer, "shape", [0])) == 1:
        answer = answer.item()  # An array of one slack is as true as the slack.
    if isinstance(answer, numbers.Real | Decimal):
        return bool(answer < 0 if isinstance(answer, numbers.Integral) else answer not in (0, 1))
    if isinstance(answer, list | tuple | dict | str):
        return len(answer) > 0
    return answer is None or isinstance(answer, Iterator) or callable(answer)


def truth(answer: Any) -> bool:
    if type(answer) is not bool and _is_no_truth_value(answer):
        what = "an iterator" if isinstance(answer, Iterator) else label(answer)
        raise Misbehaviour(f"returned {what}; it must return True or False")
    return bool(answer)


def blame(error: BaseException, trace: Trace, file: str) -> InputError:
    """The error that names the call under way."""
    own = isinstance(error, Misbehaviour)
    return InputError(trace.describe(str(error) if own else raised(error, file)))


def _equals_itself(decision: object) -> bool | None:
    try:
        return equals_itself(decision)
    except ValueError:  # A frame, or an object that holds an array, compares entry by entry.
        return None


def check_comparable(decision: object, trace: Trace) -> None:
    if isinstance(decision, Iterator):
        problem = "an iterator, which == cannot compare; return a tuple"
    elif (is_equal := _equals_itself(decision)) is None:
        problem = f"a {type(decision).__name__}, which == cannot compare; return a tuple or a dict"
    elif not is_equal:
        problem = f"{label(decision)}, which is not equal to itself; return None or a number"
    else:
        return
    trace.begin(Activity.DECIDE)
    raise Misbehaviour(f"returned {problem}")


def check_unchanged(before: object, decision: object) -> None:
    if before is not decision and not equal(before, decision):
        raise Misbehaviour(
            f"showed that satisfies changed it from {label(before)} into {label(decision)}; "
            "copy a decision before changing it"
        )


def two_decisions(sample: str, first: object, second: object) -> InputError:
    if type(first).__eq__ is object.__eq__ and type(first) is type(second) is not type:
        advice = f"{type(first).__name__} has no __eq__; define one, or return a tuple"
    elif close(first, second, ROUNDING):
        advice = f"{contrast(first, second)}: {ROUNDING_ADVICE}"
    else:
        advice = "a decision must depend on the sample alone"
    return InputError(
        f"on {sample}, decide is not deterministic: "
        f"it returned {label(first)}, and later {label(second)}; {advice}"
    )


class GuardedAlgorithm(FiniteAlgorithm[Any, Any]):
    """Records each call in a `Trace`, and turns a faulty one into an error naming its sample."""

    def __init__(
        self,
        constraints: Iterable[Any],
        decide: Callable[[tuple[Any, ...]], Any],
        satisfies: Callable[[Any, Any], object],
        same: Callable[[Any, Any], bool] | None,
        trace: Trace,
        file: str,
    ) -> None:
        super().__init__(constraints, decide, satisfies)
        self._trace, self._file = trace, file
        self._writer = cache(trace.sample_writer)
        self._last: Any = None
        self._same = same
        self._with_mask: dict[int, list[int]] = {}
        # With `same`: every distinct value that was returned, and the outcome that it counts as.
        self._returned, self._counts_as = Numbering(), list[int]()
        trace.name_constraints([label(constraint) for constraint in self.constraints])

    def run(self, indices: Indices) -> int:
        words, length = self._trace.words, len(indices)
        self._writer(length)(length, *indices)
        words[CALLS] += 1
        words[ACTIVITY] = _DECIDE
        try:
            decision = self._last = self.decide(self.sample(indices))
            words[ACTIVITY] = _COMPARING
            if self._same:
                outcome = self._number_loosely(decision, self._same)
            elif (found := self._numbering.find(decision)) is not None:
                outcome = found
            else:
                check_comparable(decision, self._trace)
                outcome = self.number(decision)
        except BaseException as error:
            raise blame(error, self._trace, self._file) from None
        words[ACTIVITY] = _NONE
        return outcome

    def _number_loosely(self, decision: Any, same: Callable[[Any, Any], bool]) -> int:
        """Decisions that `satisfies` tells apart stay apart, so no violation is hidden."""
        if (seen := self._returned.find(decision)) is not None:
            return self._counts_as[seen]
        check_comparable(decision, self._trace)
        mask = self.mask_of(decision)
        alike = self._with_mask.setdefault(mask, [])
        outcome = next((each for each in alike if same(self.decisions[each], decision)), None)
        if outcome is None:
            self.masks.append(mask)
            alike.append(outcome := self._numbering.add(decision))
        self._returned.add(decision)
        self._counts_as.append(outcome)
        return outcome

    def mask_of(self, decision: Any) -> int:
        mask, before = 0, snapshot(decision)
        for i, constraint in enumerate(self.constraints):
            self._trace.words[CONSTRAINT] = i
            self._trace.begin(Activity.SATISFIES)
            mask |= truth(self.satisfies(decision, constraint)) << i
        self._trace.begin(Activity.COMPARING)
        check_unchanged(before, decision)
        return mask

    def recheck(self, samples: Iterable[Indices]) -> None:
        """Calls `decide` and `satisfies` a second time on samples that have been decided."""
        for sample in samples:
            first, second = self.outcomes[sample], self.run(sample)
            if first != second:
                both = self.decisions[first], self.decisions[second]
                raise two_decisions(self._trace.sample(), *both)
            try:
                differing = self.mask_of(self._last) ^ self.masks[first]
            except BaseException as error:
                raise blame(error, self._trace, self._file) from None
            self._trace.begin(Activity.NONE)
            if differing:
                raise InputError(
                    f"for the decision on {self._trace.sample()} and the constraint "
                    f"{label(self.members(differing)[0])}, satisfies gave both answers; it must "
                    "be deterministic, and give equal decisions the same answer"
                )

    def check_constraints_unchanged(self) -> None:
        for now, before in zip(self.constraints, self._places.values, strict=True):
            if now is not before and not equal(now, before):
                raise InputError(
                    f"the algorithm changed the constraint {label(before)} into {label(now)}; "
                    "copy a constraint before changing it"
                )
