"""Runs a claim's bounded checks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pacproof.checks.claims.records import Tightness, Trials
from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact.reals import Number, approximately
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.instances import (
    UNDEFINED,
    Closest,
    Path,
    Survey,
    leading_names,
    survey,
)
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.values import show

_MOST_DIGITS = 48


class Check(NamedTuple):
    function: Callable[..., bool | None]
    scope: Scope


class Outcome(NamedTuple):
    surveys: Sequence[Survey] = ()
    # Why the checks are themselves at fault.
    fault: str | None = None
    is_searched: bool = False
    exhaustive: str | None = None

    @property
    def trials(self) -> Trials | None:
        found = _record(self.surveys, self.is_searched) if self.surveys else None
        return found and replace(found, exhaustive=self.exhaustive)

    @property
    def has_witness(self) -> bool:
        return any(each.witness is not None for each in self.surveys)

    @property
    def reached(self) -> set[Path]:
        """The conclusions whose hypotheses certainly hold on some instance."""
        return {path for each in self.surveys for path in each.reached}

    @property
    def counted(self) -> set[Path]:
        return {path for each in self.surveys for path in each.counted}

    def with_search(self, found: Survey) -> Outcome:
        """Beside a scope, a search can only refute: what it cannot decide is no part of that."""
        if any(each.instances for each in self.surveys) and found.witness is None:
            found = replace(found, undecided=None)
        return Outcome([*self.surveys, found], self.fault, is_searched=True)


def run_trials(
    statement: Term,
    scopes: Sequence[Scope],
    checks: Sequence[Check],
    *,
    measure: bool,
    may_be_empty: bool = False,
    is_defined: bool = False,
) -> Outcome:
    surveys: list[Survey] = []
    fault = None
    for scope in scopes:
        surveys.append(survey(statement, scope, measure=measure, is_defined=is_defined))
        if surveys[-1].witness is not None:
            break
    else:
        for check in checks:
            found, failing = _run_check(check)
            surveys.append(found)
            if failing is not None:
                fault = _confirm(statement, failing, found)
                break
    for each in () if may_be_empty else surveys:
        if not each.instances and not each.undecided and surveys[-1].witness is None:
            fault = f"the scope ({each.description}) has no instance at which the hypotheses hold"
    return Outcome(surveys, fault)


def _record(surveys: Sequence[Survey], is_searched: bool) -> Trials:
    last = surveys[-1]
    return Trials(
        scope="; ".join(dict.fromkeys(each.description for each in surveys)),
        instances=sum(each.instances for each in surveys),
        witness=last.witness,
        violation=last.violation,
        undecided=next((each.undecided for each in surveys if each.undecided), None),
        tightness=None if last.witness is not None else tightest(surveys),
        sides=last.sides,
        told=last.account.lines if last.account else {},
        outcomes=last.account.outcomes if last.account else (),
        replay=last.replay if is_searched else None,
        is_searched=is_searched,
        is_undefined=(last.violation or "").startswith(UNDEFINED),
    )


def _run_check(check: Check) -> tuple[Survey, dict[str, Any] | None]:
    name = check.function.__name__
    found = Survey(f"{name.strip('_').replace('_', ' ') or 'check'}: {check.scope.describe()}")
    check.scope.require_feasible()
    for values in check.scope.assignments():
        try:
            holds = check.function(**values)
        except Undecided as error:
            found.undecided = found.undecided or f"{name} at {_shown(values)}: {error}"
            continue
        if holds is not None and type(holds) is not bool:
            raise InputError(f"{name} must return True, False or None, not {holds!r}")
        found.instances += holds is not None
        if holds is False:
            found.witness, found.violation = _shown(values), f"the check {name} fails"
            return found, values
    return found, None


def _confirm(statement: Term, values: dict[str, Any], found: Survey) -> str | None:
    """Python code can be wrong, so its failure refutes only if the statement is false there."""
    shared = {name: [values[name]] for name in leading_names(statement) if name in values}
    try:
        again = survey(statement, Scope(shared))
    except InputError:
        again = Survey()
    if again.witness is None:
        return f"{found.violation}, though the statement was not found false there"
    found.witness, found.violation, found.sides = again.witness, again.violation, again.sides
    return None


def _shown(values: dict[str, Any]) -> dict[str, str]:
    return {name: show(value) for name, value in values.items()}


def tightest(surveys: Sequence[Survey]) -> Tightness | None:
    best: Closest | None = None
    for candidate in (each.closest for each in surveys if each.closest):
        best = candidate.or_closer(best)
    if best is None:
        return None
    return Tightness(best.instance, *map(_legible, (best.value, best.bound, best.ratio)))


def _legible(number: Number) -> str:
    """Exact, unless that takes more digits than a reader can size up."""
    text = show(number)
    return text if len(text) <= _MOST_DIGITS else approximately(number)
