"""Settles a quantifier over infinitely many values, at one point, through the kernel.

The point's tables and formulas are written into the formula, and what cannot be is replaced by a
variable with some facts about it. Integers are checked one by one until every table has reached
its default, and from there on by induction.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from graphlib import CycleError, TopologicalSorter
from itertools import permutations
from typing import Any

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact import reals
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import all_of, conjuncts, implies, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, SortError
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term, number
from pacproof.checks.evaluation.bags import OrderMatters
from pacproof.checks.evaluation.evaluator import Evaluator, Stack
from pacproof.checks.evaluation.recurrences import Recurrence
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.evaluation.truth import UNDECIDED, Truth, negation
from pacproof.checks.evaluation.unknowns import (
    AnyOutcome,
    Open,
    Residuals,
    Unknown,
    is_symbolic,
    nodes_under,
)
from pacproof.checks.evaluation.values import Closure, Table

# How far an index may lie from the variable that it is written with.
_REACH = 3
_STEPS = 300_000
_MOST_BITS = 2_000
_MOST_PAIRS = 6
# With more reals, the solver can take minutes over a sum of squares.
_MOST_UNKNOWNS = 48
_ONE, _ZERO = number(1, REAL), number(0, REAL)


def are_certain(evaluator: Evaluator, formulas: Sequence[tuple[Term, Stack]]) -> bool:
    """Whether each formula is certainly defined and true at its values."""
    parts = [
        (part, stack)
        for formula, stack in formulas
        for whole in conjuncts(formula)
        for part in (*conjuncts(definedness(whole)), whole)
    ]
    with evaluator.aside(_STEPS):
        try:
            tables = [stack for _, stack in formulas], list(evaluator.values.values())
            settler = Settler(evaluator, tables)
            return any(map(settler.proves, settler.all_hold(parts)))
        except (Undecided, Undefined, InputError, OrderMatters, SortError):
            return False


def decided(evaluator: Evaluator, formula: Term, stack: Stack) -> Truth:
    """A condition that a value depends on, such as an event about all terms of a sequence."""
    truth = evaluator.compile(formula)(stack)
    if type(truth) is bool:
        return truth
    if formula.op == "not":
        return negation(decided(evaluator, formula.args[0], stack))
    if formula.op == "apply":
        function, argument = (evaluator.compile(part)(stack) for part in formula.args)
        if type(function) is Closure and (source := function.source) is not None:
            return decided(evaluator, source.term.args[0], (*source.stack, argument))
    for value, claim in ((True, formula), (False, ~formula)):
        if are_certain(evaluator, [(claim, stack)]):
            return value
    return UNDECIDED


def _tables_in(value: Any) -> Iterator[Table]:
    if type(value) is Closure and value.source is not None:
        value = value.source.stack
    if isinstance(value, Table):
        yield value
        value = (*value.entries.values(), value.default)
    for each in value if type(value) in (tuple, list) else ():
        yield from _tables_in(each)


class Settler(Residuals):
    def __init__(self, evaluator: Evaluator, values: Any) -> None:
        super().__init__(evaluator)
        tables = list({id(each): each for each in _tables_in(values)}.values())
        recurrences = [each for each in tables if isinstance(each, Recurrence)]
        self._endless = [each for each in recurrences if each.high is None]
        ends = [key for table in tables for key in table.entries if type(key) is int]
        ends += [each.low if each.high is None else each.high for each in recurrences]
        # Past this index, and well before it, nothing is listed.
        self._horizon = max([0, *ends]) + 2 * _REACH
        self._facts: list[Any] = []
        # For the index of a sum, its last value. And the terms of recursions that were looked up.
        self._at_most: dict[int, Unknown] = {}
        self._looked_up: list[tuple[Recurrence, Unknown]] = []
        self._terms: dict[int, Term] = {}
        self._known: list[Term] = []
        self._depth_of_sums = 0

    def _far_index(self) -> Unknown:
        index = self.fresh(INT)
        index.at_least = self._horizon + 1
        return index

    def all_hold(self, parts: Sequence[tuple[Term, Stack]]) -> Iterator[Any]:
        """Goals of which any one will do."""
        t, goals, steps, before = self._far_index(), [], [], []
        for formula, stack in parts:
            is_over_integers = formula.op == "forall" and formula.data is INT and self._endless
            span = self.span(formula, stack, None) if is_over_integers else None
            if span is None or span.low is None or span[1:] != (None, None):
                goals.append(self.of(formula, stack, None, 1))
                continue
            body = formula.args[0]
            start = self._indices(span.low, self._horizon)
            goals += [self.of(body, (*stack, index), None, 1) for index in start]
            steps.append(self.of(body, (*stack, t), None, 1))
            before += [self.of(body, (*stack, t - back), None, -1) for back in (1, 2)]
        self._state_the_rules(t)
        for invariant in self._invariants():
            assumed = self.every([*before, invariant(t - 1), invariant(t - 2)])
            step = self.some([self.node("not", assumed), self.every([*steps, invariant(t)])])
            yield self.every([*goals, step])

    def _state_the_rules(self, t: Unknown) -> None:
        """A rule is a fact only if it gives each term from earlier ones."""
        needs: dict[int, set[int]] = {}
        for each in self._endless:
            for ahead in range(-1, _REACH):
                self._looked_up = []
                given = self.of(each.rule.value, (*each.stack, t + (ahead - each.rule.offset)))
                for other, index in self._looked_up:
                    if (latest := self._latest(index, t)) > ahead:
                        raise Undecided("a recursion looks ahead")
                    needs.setdefault(id(each), set()).update([id(other)] * (latest == ahead))
                if (fact := self.equal(self.at(each, t + ahead), given)) is False:
                    raise Undecided("a recursion changes the length of a tuple")
                self._facts.append(fact)
        try:
            TopologicalSorter(needs).prepare()
        except CycleError:
            raise Undecided("a recursion needs the term that it is to give") from None

    def _latest(self, index: Unknown, t: Unknown) -> int:
        base, offset = index.as_shift()
        if base is t:
            return offset
        if base.serial not in self._at_most:
            raise Undecided("a recursion may look ahead")
        return offset + self._latest(self._at_most[base.serial], t)

    def _invariants(self) -> Iterator[Callable[[Unknown], Any]]:
        """None at first. Then that each sequence keeps its sign, and does not grow or not fall."""
        yield lambda index: True
        last = [(each, each(self._horizon - 1), each(self._horizon)) for each in self._endless]
        numbers = [(each, a, b) for each, a, b in last if type(b) is not tuple]
        if not numbers:
            return
        limits = []
        for each, a, b in numbers:
            low, high = _rational_bounds(a)
            least, most = _rational_bounds(b)
            low, high = min(low, least), max(high, most)
            limits.append((each, low, high, low > 0, high < 0, b < a, b > a))

        def holds(index: Unknown) -> Any:
            parts = []
            for each, low, high, is_positive, is_negative, falls, rises in limits:
                term = self.at(each, index)
                parts += [term > 0] * is_positive + [term < 0] * is_negative
                parts += [term <= high] * (not rises) + [term >= low] * (not falls)
            return self.every(parts)

        yield holds

    def looked_up(self, table: Table, key: Any) -> Any:
        if not isinstance(table, Recurrence):
            return super().looked_up(table, key)
        if key.at_least is None or key.at_least <= self._horizon - 2 * _REACH:
            raise Undecided("an index of a recursion is not known to be past its start")
        if table.high is not None:
            raise Undecided("a finite recursion has no terms past its end")
        self._looked_up.append((table, key))
        if type(example := table(self._horizon)) is tuple:
            return tuple(self.made("term", (key,), (id(table), at)) for at in range(len(example)))
        return self.made("term", (key,), id(table))

    def within_domain(self, call: Term, values: Stack, result: Any) -> Any:
        """Definedness is a goal of its own."""
        return result

    def instances(
        self, binder: Term, stack: Stack, within: Symbol | None, sign: int
    ) -> Iterator[Any]:
        sort, span = binder.data, self.span(binder, stack, within)
        low, high, members = span
        is_bounded = sort in (INT, NAT) and None not in (low, high)
        is_universal = sign * (1 if binder.op == "forall" else -1) > 0
        if sort is OUTCOMES and sort not in self.evaluator.universe.carriers:
            if not is_universal:
                return iter([self.fresh(BOOL)])
            return iter([self.of(binder.args[0], (*stack, AnyOutcome(self)), within, sign)])
        if members is not None or is_bounded or self.evaluator.universe.is_listed(sort):
            return super().instances(binder, stack, within, sign)
        values: list[Any] = []
        if not is_universal:
            # Some values, and a truth about the others of which nothing is known.
            if sort is INT and low is not None:
                values += self._indices(low, self._horizon)
            elif not sort.args:
                values += self.evaluator.universe.within(sort, span).values
            some = [self.of(binder.args[0], (*stack, value), within, sign) for value in values]
            return iter([*some, self.fresh(BOOL)])
        if sort is NAT or (sort is INT and low is not None):
            values += [*self._indices(max(low or 0, 0) if sort is NAT else low, self._horizon)]
            values.append(self._far_index())
        elif sort in (INT, REAL):
            values.append(self.fresh(sort))
        elif sort.key == "Tuple(Real)" and low is not None and low == high:
            values.append(tuple(self.fresh(REAL) for _ in self._indices(1, low)))
        elif sort.name == "Fun" and sort.args[1] in (REAL, BOOL):
            # Nothing is known of it, not even that it has one value at each point.
            values.append(Open(lambda _: self.fresh(sort.args[1])))
        else:
            raise Undecided("a quantifier ranges over values that cannot be left unknown")
        return (self.of(binder.args[0], (*stack, value), within, sign) for value in values)

    def of(self, term: Term, stack: Stack, within: Symbol | None = None, sign: int = 0) -> Any:
        try:
            return super().of(term, stack, within, sign)
        except Undecided:
            if term.sort is not BOOL or sign >= 0:
                raise
            return self.fresh(BOOL)  # A guard may be done without.

    def mean(self, cases: Sequence[tuple[Any, Any]]) -> Any:
        total = super().mean(cases)
        if all(type(value) is Unknown and value.op == "exp" for value, _ in cases):
            # Hoeffding's lemma.
            exponents = [value.args[0] for value, _ in cases]
            most, least = (reduce(partial(self.node, op), exponents) for op in ("max", "min"))
            centre = super().mean([(value.args[0], weight) for value, weight in cases])
            bound = centre + Fraction(1, 8) * (most - least) * (most - least)
            self._facts.append(total <= self.made("exp", (bound,)))
            # Taylor's theorem, for a condition on the small rates alone: e/24 < 1/8.
            for (value, _), x in zip(cases, exponents, strict=True):
                series = 1 + x * (
                    1 + x * (Fraction(1, 2) + x * (Fraction(1, 6) + Fraction(1, 8) * x))
                )
                self._facts.append(self.some([x > 1, value <= series]))
        return total

    def fold(self, op: str, first: Any, last: Any, part: Callable[[Any], Any]) -> Any:
        if op != "add" or is_symbolic(first) or not is_symbolic(last):
            return super().fold(op, first, last, part)
        start = self._horizon - _REACH
        if last.at_least is None or last.at_least < start or first > start:
            raise Undecided("the length of a sum is not known")
        head = super().fold(op, first, start, part)
        indices = [self.fresh(INT), self.fresh(INT)]
        for index in indices:
            index.at_least, self._at_most[index.serial] = start + 1, last
        positive, negative = map(part, indices)
        if not is_symbolic(positive):
            return self.node("add", head, self.node("mul", last - start, positive))
        # Each index stands for one at which a term has the wrong sign, if there is any.
        rest = self.made("rest", (last,), self._shape_of(part, start))
        self._facts.append(self.some([self.every([indices[0] <= last, positive < 0]), rest >= 0]))
        self._facts.append(self.some([self.every([indices[1] <= last, negative > 0]), rest <= 0]))
        return self.node("add", head, rest)

    def _shape_of(self, part: Callable[[Any], Any], start: int) -> int:
        """The same number for two sums only if their terms are the same."""
        if self._depth_of_sums:
            return self.fresh(REAL).serial
        index = self.made("var", (), (INT, "any index"))
        index.at_least, before = start + 1, self._looked_up
        self._looked_up, self._depth_of_sums = [], 1
        try:
            return int(part(index).serial)
        finally:
            self._looked_up, self._depth_of_sums = before, 0

    def proves(self, goal: Any) -> bool:
        if type(goal) is not Unknown:
            return goal is True
        nodes = nodes_under(goal, *self._facts)
        if sum(node.op == "var" and node.data[0] is REAL for node in nodes) > _MOST_UNKNOWNS:
            return False
        for node in nodes:
            if node.serial not in self._terms:
                self._terms[node.serial] = self._written(node, [*map(self._term, node.args)])
        facts = [*self._known, *map(self._term, self._facts)]
        for op in ("exp", "log"):
            calls = [node for node in nodes if node.op == op][-_MOST_PAIRS:]
            for one, other in permutations(calls, 2):
                x, y = self._term(one.args[0]), self._term(other.args[0])
                rises = implies(x <= y, self._term(one) <= self._term(other))
                facts.append(rises if op == "exp" else implies(x > 0, rises))
        try:
            rules.solve(implies(all_of(*facts), self._term(goal)), ())
        except (rules.Rejected, rules.Unsettled):
            return False
        return True

    def _term(self, value: Any) -> Term:
        """Integers become reals, of which the solver can decide more."""
        if type(value) is Unknown:
            return self._terms[value.serial]
        if type(value) is bool:
            return TRUE if value else FALSE
        if not isinstance(value, reals.Number):
            raise Undecided("only numbers can be put to the solver")
        if not isinstance(value, reals.Real) and value.denominator.bit_length() < _MOST_BITS:
            return number(value, REAL)
        serial = self.made("constant", (value,)).serial
        if serial not in self._terms:
            name = self._terms[serial] = variable(f"c{serial}", REAL)
            low, high = _rational_bounds(value)
            self._known += [number(low, REAL) <= name, name <= number(high, REAL)]
        return self._terms[serial]

    def _written(self, node: Unknown, args: list[Term]) -> Term:
        op = node.op
        if op in ("add", "sub", "mul", "div", "neg", "le", "lt", "eq", "not", "and", "ite"):
            return Term(op, tuple(args))
        if op in ("max", "min"):
            return Term("ite", (args[0] <= args[1], *(args if op == "min" else args[::-1])))
        if op == "pow":
            return Term(op, (args[0],), node.args[1])
        is_truth = op == "var" and node.data[0] is BOOL
        name = variable(f"u{node.serial}", BOOL if is_truth else REAL)
        if node.at_least is not None:
            self._known.append(name >= number(node.at_least, REAL))
        self._known += _facts_about(op, name, *args)
        return name


def _facts_about(op: str, value: Term, *args: Term) -> list[Term]:
    x, y = (*args, _ZERO, _ZERO)[:2]
    match op:
        case "exp":
            return [value > 0, value >= 1 + x, value * (1 - x) <= 1]
        case "log":
            return [implies(x > 0, (value <= x - 1) & (value * x >= x - 1))]
        case "sqrt":
            return [implies(x >= 0, (value >= 0) & (value * value == x))]
        case "floor":
            return [value <= x, x < value + 1]
        case "quotient":
            return [value * y <= x, x < (value + 1) * y]
        case "remainder":
            return [value >= 0, value <= y - 1]
        case "power":
            return [
                implies(x > 0, value > 0),
                implies(x == 0, y > 0, value == 0),
                implies(x == 1, value == _ONE),
                # Where that has a value, which is a goal of its own.
                implies(x == -1, (value == _ONE) | (value == -1)),
                implies(x > 0, (x - 1) * y <= 0, value <= 1),
                implies(x > 0, (x - 1) * y >= 0, value >= 1),
            ]
    return []


def _rational_bounds(value: reals.Number) -> tuple[Fraction, Fraction]:
    if not isinstance(value, reals.Real) and value.denominator.bit_length() < 64:
        return Fraction(value), Fraction(value)
    return reals.rational_bounds(value)
