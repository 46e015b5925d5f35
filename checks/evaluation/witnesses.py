"""Writes a counterexample so that a person can check it by hand, and run it again."""

from __future__ import annotations

import keyword
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import Any

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.core.exact.reals import Real, approximately
from pacproof.checks.core.exact.spelling import is_brief
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.sorts import BOOL, REAL, Sort
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.symbols import at_call, right_side
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Evaluator, Stack
from pacproof.checks.evaluation.spaces import (
    OUTCOMES,
    IndependentDraws,
    Mean,
    MeanOf,
    Normal,
    Unsplit,
)
from pacproof.checks.evaluation.values import (
    Closure,
    Continued,
    Explicit,
    Family,
    Table,
    listing,
    show,
    spelled,
)

_MOST_ROWS = 40
_MOST_DIGITS = 48
_SIGNS = {"add": "+", "sub": "-", "mul": "*", "div": "/"}


def failing_part(
    formula: Term, stack: Stack, evaluator: Evaluator
) -> tuple[Term, Stack, tuple[str, ...]]:
    """The innermost part that makes a formula false, with the values and names that lead to it."""
    if formula.op == "call" and getattr(formula.data.reading.floats, "is_opened", False):
        ways = [(at_call(formula, right_side(formula.data)), stack)]
    elif formula.op == "forall":
        values = evaluator.candidates(formula, stack).values
        ways = [(formula.args[0], (*stack, value)) for value in values]
    else:
        parts = {"and": formula.args, "implies": formula.args[1:]}.get(formula.op, ())
        ways = [(part, stack) for part in parts]
    for part, seen in ways:
        with suppress(Undecided, Undefined):
            if evaluator.truth(part, seen) is False:
                found, seen, names = failing_part(part, seen, evaluator)
                return found, seen, (formula.hint or "x",) * (formula.op == "forall") + names
    return formula, stack, ()


def failed_comparisons(formula: Term, stack: Stack, evaluator: Evaluator) -> list[Term] | None:
    """Those that make a false formula false, if it is made of comparisons."""
    if formula.op == "and":
        false = (part for part in formula.args if evaluator.truth(part, stack) is False)
        return next((failed_comparisons(part, stack, evaluator) for part in false), None)
    if formula.op == "implies":
        return failed_comparisons(formula.args[1], stack, evaluator)
    if formula.op == "or":
        parts = [failed_comparisons(part, stack, evaluator) for part in formula.args]
        return None if None in parts else [each for part in parts for each in part or ()]
    compared = formula.args[0] if formula.op == "not" else formula
    is_comparison = compared.op in ("le", "lt", "eq") and not compared.args[0].sort.args
    return [formula] if is_comparison and (compared is formula or compared.op == "eq") else None


def chance_of_failure(comparison: Term) -> tuple[Term, Term] | None:
    """For 1 − δ ≤ P(A), the probability P(A) and δ."""
    if comparison.op not in ("le", "lt"):
        return None
    level, chance = comparison.args
    reading = chance.data.reading.floats if chance.op == "call" else None
    is_about_one = level.op == "sub" and level.args[0].op == "number" and level.args[0].data == 1
    is_a_probability = getattr(reading, "kind", None) == "probability"
    return (chance, level.args[1]) if is_about_one and is_a_probability else None


def in_own_names(
    values: Mapping[str, Any], carriers: Mapping[Sort, Sequence[Any]]
) -> dict[str, str]:
    """The values as a paper would give them, without what it leaves unsaid, such as Σ."""
    outcomes = carriers.get(OUTCOMES, ())
    laws = [name for name, value in values.items() if isinstance(value, Mean)]
    has_space = bool(laws) and (bool(outcomes) or type(values[laws[0]]) is IndependentDraws)
    law = laws[0] if has_space else None
    shown = {}
    for name, value in values.items():
        if type(value) is Unsplit and not value.blocks and (has_space or name.startswith("Sigma_")):
            continue
        if name == law and type(value) is MeanOf:
            weights = [value.distribution.weight(outcome) for outcome in outcomes]
            shown["probability"] = f"{spelled(tuple(weights))} at the outcomes {listing(outcomes)}"
        elif type(value) is MeanOf and any(other.startswith("Sigma_") for other in values):
            shown[name] = show(value.distribution)
        elif type(value) is tuple and any(
            s.name == name and e == value for s, e in carriers.items()
        ):
            shown[name] = listing(value)
        elif name != law:
            shown[law if law and name == f"{law}'" else name] = spelled(value)
    return shown


def sides_of(comparison: Term) -> tuple[Term, ...]:
    return sides_of(comparison.args[0]) if comparison.op == "not" else comparison.args


def told_apart(left: Any, right: Any) -> tuple[str, str]:
    """Exact if that is short, and otherwise with the digits that it takes to see a difference."""

    def text(value: Any, digits: int) -> str:
        is_long = type(value) in (int, Fraction) and len(show(value)) > _MOST_DIGITS
        return approximately(value, digits) if is_long or type(value) is Real else show(value)

    if {type(left), type(right)} <= {int, Fraction, Real}:
        for digits in (6, 10, 16, 30):
            if approximately(left, digits) != approximately(right, digits):
                return text(left, digits), text(right, digits)
        with suppress(Undecided):
            if left == right:
                return (text(right if type(left) is Real else left, 6),) * 2
    return text(left, 6), text(right, 6)


def named_sides(
    comparisons: Sequence[Term],
    names: Sequence[str],
    stack: Stack,
    evaluator: Evaluator,
    write: Callable[[Term], str],
) -> Iterator[tuple[str, str]]:
    """Each side that is more than a literal or a variable, as written and as a value."""
    for comparison in comparisons:
        sides = sides_of(comparison)
        shown = told_apart(*(evaluator.value(side, stack) for side in sides))
        for side, text in list(zip(sides, shown, strict=True))[
            :: -1 if comparison.hint == "reversed" else 1
        ]:
            if side.args and side.sort is not BOOL and not (side.op == "real" and side.depth == 1):
                yield write(_with_names(side, names)), text
        if (failure := chance_of_failure(comparison)) is not None:
            chance, allowed = (evaluator.value(side, stack) for side in failure)
            yield "the probability of failure", told_apart(1 - chance, allowed)[0]


def _with_names(term: Term, names: Sequence[str]) -> Term:
    for name in reversed(names):
        sort = next((sort for index, sort in term.loose if index == 0), BOOL)
        term = open_binder(Term("lambda", (term,), sort), variable(name, sort))
    return term


def with_tables(
    stack: Stack, formulas: Sequence[tuple[Term, Stack]], evaluator: Evaluator
) -> Stack:
    """The values, with each nameless function as the table of the calls that the formulas make."""

    def recording(value: Any) -> tuple[Any, Any]:
        origin = value.function if isinstance(value, Closure) else None
        if not isinstance(value, Closure) or (origin is not None and show(origin) != "a function"):
            return value, value
        table = Table({})
        inner: dict[Any, Any] = {}

        def call(argument: Any) -> Any:
            result = value(argument)
            try:
                if argument not in inner and len(inner) < _MOST_ROWS:
                    inner[argument], table.entries[argument] = recording(result)
                return inner.get(argument, result)
            except (TypeError, Undecided):
                return result

        return Closure(call, origin), table

    used, tables = zip(*map(recording, stack), strict=True) if stack else ((), ())
    if any(mine is not theirs for mine, theirs in zip(used, stack, strict=True)):
        audit, evaluator.audit = evaluator.audit, None
        try:
            for formula, seen in formulas:
                evaluator.truth(formula, used[: len(seen)])
        except Undefined:
            pass
        finally:
            evaluator.audit = audit
    return tuple(tables)


def replay(values: Mapping[str, Any], carriers: Mapping[Sort, Sequence[Any]]) -> str | None:
    """A line that makes this point a scope, if Python can spell all of it."""
    try:
        listed = {name: f"[{_source(value)}]" for name, value in values.items()}
        sorts = [
            f"{_sort_source(sort)}: {_elements_source(elements)}"
            for sort, elements in carriers.items()
            if sort.is_variable or sort is REAL
        ]
    except Undecided:
        return None
    is_plain = all(name.isidentifier() and not keyword.iskeyword(name) for name in listed)
    if is_plain and listed.keys().isdisjoint(("carriers", "largest", "longest")):
        parts = [f"{name}={text}" for name, text in listed.items()]
    else:
        parts = ["{" + ", ".join(f"{name!r}: {text}" for name, text in listed.items()) + "}"]
    parts += [f"carriers={{{', '.join(sorts)}}}"] * bool(sorts)
    return f"claim.over({', '.join(parts)})"


def _elements_source(elements: Sequence[Any]) -> str:
    for start in (0, 1):
        if len(elements) > 6 and tuple(elements) == tuple(range(start, start + len(elements))):
            return f"range({start}, {start + len(elements)})"
    return _source(list(elements))


def _sort_source(sort: Sort) -> str:
    return "pp.REAL" if sort is REAL else f'pp.sort_variable("{sort.name}")'


def _source(value: Any, *, is_member: bool = False) -> str:
    if type(value) in (bool, str):
        return repr(value)
    if type(value) in (int, Fraction):
        text = format_exact(value)
        return f"Fraction({text.replace('/', ', ')})" if "/" in text else text
    if type(value) is Real and is_brief(value):
        return _real_source(value)
    if type(value) is Normal:
        return f"pp.values.Normal{_source(tuple(value))}"
    if type(value) in (tuple, list):
        parts = [_source(each, is_member=is_member) for each in value]
        runs = [(part, len(list(same))) for part, same in groupby(parts)]
        inside = ", ".join(
            f"*[{part}] * {n}" if n > 6 else ", ".join([part] * n) for part, n in runs
        )
        inside += "," * (type(value) is tuple and len(runs) == 1 and len(parts) > 6)
        return f"[{inside}]" if type(value) is list else f"({inside}{',' * (len(value) == 1)})"
    if isinstance(value, frozenset):
        inside = ", ".join(sorted(_source(each, is_member=True) for each in value))
        return f"frozenset({{{inside}}})" if is_member else f"{{{inside}}}" if value else "set()"
    if type(value) is Distribution:
        rows = (f'{_source(z, is_member=True)}: "{format_exact(p)}"' for z, p in value.items())
        return f"pp.Distribution({{{', '.join(rows)}}})"
    if type(value) is Family:
        rest = [f"then={_source(value.default)}"] * value.is_endless
        rest += [f"first={value.first}"] * (value.first != 1)
        listed = ", ".join([_source(list(value.entries.values())), *rest])
        return f"pp.values.{'sequence' if value.is_endless else 'family'}({listed})"
    if isinstance(value, Continued):
        return f"pp.values.continued({_source(Table(value.entries))})"
    if isinstance(value, Explicit):
        name, arguments = value.arguments()
        given = ", ".join(f"{key}={_source(each)}" for key, each in arguments.items())
        return f"pp.values.{name}({given})"
    if type(value) is Table:
        return _table_source(value)
    raise Undecided("it has no spelling")


def _real_source(number: Real) -> str:
    operands = [_source(each) for each in number.operands]
    if number.operation in _SIGNS:
        return f"({f' {_SIGNS[number.operation]} '.join(operands)})"
    name = {"neg": "-", "abs": "abs"}.get(number.operation, f"pp.reals.{number.operation}")
    return f"{name}({', '.join(operands)})" if operands else "pp.reals.PI"


def _table_source(table: Table) -> str:
    def key(given: Any) -> str:
        if table.view == "counts":
            runs = sorted(given, key=show)
            return " + ".join(f"{_source((z,), is_member=True)} * {n}" for z, n in runs) or "()"
        return _source(tuple(sorted(given, key=show)) if table.view else given, is_member=True)

    parts = ["{" + ", ".join(f"{key(k)}: {_source(v)}" for k, v in table.entries.items()) + "}"]
    parts += [f"otherwise={_source(table.default)}"] if table.has_default else []
    parts += [f'by="{table.view}"'] if table.view else []
    return f"pp.values.tabulated({', '.join(parts)})" if parts[1:] else parts[0]
