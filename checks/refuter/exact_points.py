"""Turns one lane of a draft into exact values that meet the hypotheses as the floats did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.numbers import Rational, simplest
from pacproof.checks.core.logic.sorts import INT, NAT, REAL, Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.approximate import Known
from pacproof.checks.evaluation.arithmetic import exact
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.pieces import coordinates
from pacproof.checks.evaluation.spaces import OUTCOMES, MeanOf, Unsplit
from pacproof.checks.evaluation.universe import Universe
from pacproof.checks.evaluation.values import Closure, Continued, Explicit, Family, Table, show
from pacproof.checks.refuter.balances import adjusted, balancing_amount
from pacproof.checks.refuter.drafts import Derived, Draft, Number, Scaled
from pacproof.checks.refuter.edges import EXACT, VECTOR, Edge, Scaling, placeholder
from pacproof.checks.refuter.exact_spaces import AsDraws, AsTable, distribution_of
from pacproof.checks.refuter.floats import Circular, Weighted, as_float, is_lanes
from pacproof.checks.refuter.laws import Listed
from pacproof.checks.refuter.limits import Limit, Path, assigned
from pacproof.checks.refuter.points import size
from pacproof.checks.refuter.rounding import near, to_digits
from pacproof.checks.refuter.tables import Balanced, Lazy, Values

_ARITHMETIC = exact(most_bits=2**15, fraction_bits=2**10)
_SHORT = 10**12
_DIGITS = 10
_NUDGE = Fraction(1, 10**9)
_FAILURES = Undecided, Undefined, KeyError, Circular


class Point(NamedTuple):
    carriers: Mapping[Sort, Sequence[Any]]
    values: dict[str, Any]


def exact_points(draft: Draft, chosen: Mapping[Path, Rational], tolerance: float) -> list[Point]:
    """There are several if a sequence has to go on somehow."""
    for each in draft.plan.order:
        _fill(draft.floats.values[each.key])
    if draft.chance is None:
        return _points(draft, _Exact(draft, chosen, tolerance))
    draft.chance.fill()
    found = []
    for form in (form for form in (AsDraws, AsTable) if form.fits(draft.chance)):
        with suppress(Undecided, InputError, TypeError, ZeroDivisionError):
            found += _points(draft, _Exact(draft, chosen, tolerance, form))
    return found


def _points(draft: Draft, maker: _Exact) -> list[Point]:
    for origin in list(draft.origins.values()):
        maker.of(origin.lanes)
    random = maker.random_values()
    values, sequences = {}, {}
    for each in draft.plan.order:
        value = draft.floats.values[each.key]
        if each in random:
            values[each.data] = random[each]
        elif type(value) is Lazy and value.first is not None and value.last is None:
            sequences[each.data] = maker.ways_to_go_on(each, value)
        else:
            values[each.data] = draft.listed[each] if each in draft.listed else maker.whole(value)
    carriers, problem = maker.carriers, draft.plan.problem
    inner = problem.variables[problem.own :] if problem.own is not None else ()
    numbers = [x for e in inner if e.sort in (REAL, VECTOR) for x in coordinates(values[e.data])]
    if numbers:
        carriers[REAL] = [x for at, x in enumerate(numbers) if x not in numbers[:at]]
    endings = zip(*sequences.values(), strict=True) if sequences else [()]
    distinct = {tuple(map(id, ending)): ending for ending in endings}.values()
    return [Point(carriers, values | dict(zip(sequences, e, strict=True))) for e in distinct]


def _fill(value: Any) -> None:
    if type(value) is Lazy:
        value.fill()
        for _, entry in list(value.rows.values()):
            _fill(entry)


def _is_short(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(_is_short, value))
    return not isinstance(value, reals.Number) or size(value) < _SHORT


class _Exact:
    def __init__(
        self,
        draft: Draft,
        chosen: Mapping[Path, Rational],
        tolerance: float,
        form: type[AsDraws | AsTable] | None = None,
    ) -> None:
        self._draft, self._chosen, self._tolerance = draft, chosen, tolerance
        self._space = form(draft.chance, self.of) if form and draft.chance else None
        self._evaluator = Evaluator(Universe(self.carriers), _ARITHMETIC, 200_000)
        self._evaluator.universe.unlisted |= {OUTCOMES} - self.carriers.keys()
        self._evaluator.values, self._evaluator.audit = Values(self._variable), None
        self._made: dict[int, tuple[Any, Any]] = {}

    @property
    def carriers(self) -> dict[Sort, Sequence[Any]]:
        return {**self._draft.carriers, **(self._space.carriers if self._space else {})}

    def _random(self) -> list[Term]:
        return [each for each in self._draft.plan.order if OUTCOMES in each.sort.variables]

    def random_values(self) -> dict[Term, Any]:
        if self._space is None:
            return {}
        return self._space.written(
            {each: self._evaluator.values[each.key] for each in self._random()}
        )

    def _variable(self, key: str) -> Any:
        for each in self._random():
            if self._space is not None and each.key == key:
                return self._space.inner(each, self._draft.floats.values[key])
        for each, listed in self._draft.listed.items():
            if each.key == key:
                return self._evaluator.universe.admit(each.sort, listed)
        return self.of(self._draft.floats.values[key])

    def of(self, value: Any) -> Any:
        """For the evaluator, to which a table shows one entry at a time."""
        if id(value) not in self._made:
            self._made[id(value)] = value, self._made_exact(value)
        return self._made[id(value)][1]

    def _made_exact(self, value: Any) -> Any:
        origin = self._draft.origins.get(id(value))
        if isinstance(origin, Number) and origin.equation is not None and not origin.is_whole:
            with suppress(*_FAILURES):
                return self._solved(origin.equation)
        if isinstance(origin, Derived):
            inputs = (Fraction(x) if type(x) is int else x for x in map(self.of, origin.inputs))
            found = origin.function(*inputs)
            return simplest(found) if type(found) is Fraction else found
        if isinstance(origin, Number) and is_lanes(value):
            return self._number(origin)
        if is_lanes(value) or isinstance(value, float):
            return near(float(np.ravel(value)[-1]), self._tolerance if is_lanes(value) else 1e-10)
        if type(value) is tuple:
            vector = tuple(map(self.of, value))
            for each, bound in origin.bounds if isinstance(origin, Scaled) else ():
                with suppress(*_FAILURES):
                    vector = self._scaled(vector, each, bound)
            return vector
        if isinstance(value, Explicit):
            return value.mapped(self.of)
        if isinstance(value, Weighted):
            found = distribution_of(self.of(tuple(value.outcomes)), self.of(tuple(value.shares)))
            return MeanOf(found) if isinstance(value, Listed) else found
        if type(value) is Known:
            return Unsplit()
        if type(value) is not Lazy:
            return value
        if value.is_discrete and not value.balanced:
            return Closure(lambda argument: self.of(value(argument)))
        return self._table(value)

    def _at(self, bound: Mapping[str, Any]) -> Any:
        return assigned(self._evaluator, {key: self.of(value) for key, value in bound.items()})

    def _solved(self, limit: Limit) -> Any:
        with self._at(limit.bound):
            if limit.edge.unknown.sort not in (INT, NAT, REAL):
                return self._evaluator.value(limit.edge.start)
            found = limit.edge.solved(self._evaluator.value, EXACT)[0]
        return simplest(found) if type(found) is Fraction else found

    def _number(self, origin: Number) -> Any:
        value: Any = float(origin.lanes[-1])
        if origin.path in self._chosen and origin.factor == 1:
            value = self._chosen[origin.path]
        else:
            value = round(value) if origin.is_whole else near(value, self._tolerance)
        missed = [] if origin.is_whole else list(self._missed(origin.limits, value))
        if not missed:
            return value
        edge, sign, is_strict = (min if missed[0][1] > 0 else max)(missed, key=lambda m: m[0])
        inside = to_digits(float(as_float(edge)), _DIGITS, -sign) or -sign * _NUDGE
        if not is_strict and (_is_short(edge) or any(self._missed(origin.limits, inside))):
            return edge
        return inside

    def _missed(self, limits: Sequence[Limit], value: Any) -> Iterator[tuple[Any, int, bool]]:
        """Rounding may have taken a number just past an edge that it lay on."""
        for limit in (each for each in limits if np.ravel(each.is_guarded)[-1]):
            with suppress(*_FAILURES):
                edge, is_strict = self._solved(limit), limit.edge.op == "lt"
                sign = 1 if np.ravel(limit.sign)[-1] > 0 else -1
                if (past := sign * (value - edge)) > 0 or (is_strict and past == 0):
                    yield edge, sign, is_strict

    def _scaled(self, vector: tuple[Any, ...], each: Scaling, bound: Mapping[str, Any]) -> Any:
        def measured(factor: Any) -> Any:
            values = {placeholder(VECTOR).key: tuple(factor * x for x in vector)}
            with assigned(self._evaluator, values):
                return self._evaluator.value(each.size)

        with self._at(bound):
            wanted, actual = self._evaluator.value(each.bound), measured(1)
            is_met = each.op != "eq" and each.sign * (wanted - actual) > 0
            if is_met or (each.op != "lt" and wanted == actual):
                return vector
            factor = reals.divide(wanted, actual)
            factor = reals.sqrt(factor) if measured(2) > 3 * actual else factor
        if each.op == "eq":
            return tuple(factor * x for x in vector)
        nudged = float(as_float(factor)) * float(1 - each.sign * _NUDGE)
        return tuple(to_digits(nudged * float(as_float(x)), _DIGITS + 2) for x in vector)

    def _entries(self, lazy: Lazy) -> dict[Any, Any]:
        if not lazy.rows:
            lazy.fill()
        rows = {self.of(key): self.whole(value) for key, value in reversed(lazy.rows.values())}
        rows = dict(sorted(rows.items()) if lazy.is_discrete else reversed(rows.items()))
        if lazy.balanced is None:
            return rows
        amount = self._amount(_with_a_default(rows, lazy), lazy.balanced)
        return {key: adjusted(value, amount, lazy.balanced.scales) for key, value in rows.items()}

    def _table(self, lazy: Lazy) -> Table:
        return _with_a_default(self._entries(lazy), lazy)

    def _amount(self, table: Table, how: Balanced) -> Any:
        def excess(values: Closure) -> Any:
            with self._at(how.bound), assigned(self._evaluator, {how.balance.table.key: values}):
                return self._evaluator.value(how.balance.excess)

        return balancing_amount(table, how.scales, excess, EXACT.divide)

    def whole(self, value: Any) -> Any:
        """For a scope, in which a table is written out."""
        if type(value) is tuple and any(type(each) in (Lazy, tuple) for each in value):
            return tuple(map(self.whole, value))
        if type(value) is not Lazy:
            return self.of(value)
        if value.first is None:
            return self._table(value)
        entries = self._entries(value)
        terms = [entries[index] for index in value.indices()]
        start = self._start(value, entries)
        if len(start) < len(terms) and not all(map(_is_short, terms)):
            return Continued(start)
        return Family(terms, value.first) if terms else self._table(value)

    def _start(self, lazy: Lazy, entries: Mapping[int, Any]) -> dict[int, Any]:
        """The terms that no equation for all indices gives."""

        def is_ruled(index: int) -> bool:
            origin = self._draft.origins.get(id(lazy.rows[index][1]))
            rule = origin.equation if isinstance(origin, Number) else None
            return rule is not None and bool(rule.edge.atom.binders) and not rule.edge.steps

        return {index: entries[index] for index in lazy.indices() if not is_ruled(index)}

    def ways_to_go_on(self, each: Term, lazy: Lazy) -> list[Table]:
        """At its last value, at 0, and twice as its own bound says."""
        entries = self._entries(lazy)
        terms = [entries[index] for index in lazy.indices()]
        rules = [
            edge
            for edge in self._draft.plan.edges.get(each, ())
            if isinstance(edge, Edge) and edge.atom.binders and edge.unknown.op == "apply"
            and not edge.steps
        ]  # fmt: skip
        if any(edge.op == "eq" for edge in rules):
            return [Continued(self._start(lazy, entries))] * 4
        last = terms[-1]
        zero = (
            (0,) * len(last)
            if type(last) is tuple
            else 0
            if each.sort.args[1] in (INT, REAL)
            else last
        )
        steady = Family(terms[:-1], lazy.first or 0, last)
        ended = Family(terms, lazy.first or 0, zero)
        if all(edge.is_uniform or edge.op != "le" for edge in rules):
            is_positive = any(edge.op == "lt" for edge in rules)
            return [steady, steady if is_positive else ended] * 2
        return [steady, ended, *[Continued(dict(zip(lazy.indices(), terms, strict=True)))] * 2]


def _with_a_default(rows: Mapping[Any, Any], lazy: Lazy) -> Table:
    """Its commonest value is the default, which so meets whatever all its values must."""
    shown = {key: show(value) for key, value in rows.items()}
    commonest = Counter(shown.values()).most_common(1)[0][0]
    default = next(rows[key] for key in shown if shown[key] == commonest)
    return Table({key: rows[key] for key in shown if shown[key] != commonest}, default, lazy.view)
