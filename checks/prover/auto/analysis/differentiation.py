"""Differentiates a term through the kernel, and compares two of its values by the sign."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, reduce
from operator import mul

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import between, function_of
from pacproof.checks.core.logic.substitution import substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.algebraic import by_solver
from pacproof.checks.prover.auto.analysis.field import Atom, Ratio
from pacproof.checks.prover.auto.analysis.forms import MAX_EXPONENT, identity
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.derived_rules import ZERO, above, at, given
from pacproof.checks.prover.auto.rulebook import Rulebook, roles
from pacproof.checks.prover.facts import Source


def differentiate(
    rulebook: Rulebook, term: Term, x: Term, point: Term, prove: Callable[[Term], Theorem]
) -> Theorem:
    """The term's derivative in x at the point. `prove` shows that no divisor is 0, and the like."""

    def instance(rule: Source, values: list[Term], *known: Theorem) -> Theorem:
        theorem = at(rule.fact.theorem, values)
        if theorem.statement.op != "implies":
            return theorem
        needed = theorem.statement.args[0]
        conditions = needed.args if needed.op == "and" else (needed,)
        return given(theorem, *known, *map(prove, conditions[len(known) :]))

    rule_for = rulebook.derivatives.get

    @cache
    def derivative(part: Term) -> Theorem:
        if x.key not in part.free:
            return instance(roles.derivative_of_constant, [part, point])
        if part.op == "var":
            return instance(roles.derivative_of_identity, [point])
        if part.op == "pow" and part.data <= MAX_EXPONENT:
            product = derivative(reduce(mul, part.args * part.data))
            return restated(product, function_of(x, part), x)
        if part.op == "call" and (known := rule_for(part.data)) is not None:
            inner = substitute(part.args[0], [x], [point])
            parts = [derivative(*part.args), instance(known, [inner])]
            rule = roles.chain_rule
        elif (known := rule_for(part.op)) is not None:
            parts, rule = list(map(derivative, part.args)), known
        else:
            raise Rejected(f"no rule differentiates `{part}`")
        functions, _, slopes = zip(*(each.statement.args for each in parts), strict=True)
        return instance(rule, [*functions, point, *slopes], *parts)

    return derivative(term)


def restated(derivative: Theorem, function: Term, x: Term, equal: Theorem | None = None) -> Theorem:
    """The same derivative, of a function that is the same by algebra, and with an equal value."""
    known, point, slope = derivative.statement.args
    equal = equal or identity(slope, slope)
    rule = at(
        roles.derivative_congruent.fact.theorem, [known, function, point, *equal.statement.args]
    )
    return given(rule, derivative, rules.generalize(x, identity(known(x), function(x))), equal)


def by_monotonicity(
    region: Region, term: Term, x: Atom, anchor: Ratio, side: int, *, strict: bool
) -> Theorem:
    """That the term is smaller at the anchor than at x, which lies on that side of it."""
    start = region.field.quotient(anchor)
    ends = (start, x.term)[::side]
    ordered = region.prove(above(ends[1], ends[0], strict=strict))
    closed, opened = (_Stretch(region, x, anchor, side, is_open) for is_open in (False, True))
    derivative = differentiate(
        region.work.search.rulebook, term, x.term, x.term, closed.region.prove
    )
    function, _, slope = derivative.statement.args
    sign = opened.region.prove(above(*(slope, ZERO)[::side], strict=strict))
    rising = roles.strictly_increasing if strict else roles.increasing
    falling = roles.strictly_decreasing if strict else roles.decreasing
    law = (rising if side > 0 else falling).fact.theorem
    rule = at(law, [function, function_of(x.term, slope), *ends])
    return given(rule, ordered, closed.throughout(derivative), opened.throughout(sign))


class _Stretch:
    """The points between an anchor and x. Its region calls them x again, to share x's atoms."""

    def __init__(self, outer: Region, x: Atom, anchor: Ratio, side: int, is_open: bool) -> None:
        self._outer, self._x, self._point = outer, x, outer.work.new_variable()
        start = outer.field.quotient(anchor)
        low, high = (start, x.term)[::side]
        self._range = rules.assume(between(low, self._point, high, "()" if is_open else "[]"))
        self._atoms = outer.field.reach(x.poly, *anchor)
        beyond = above(*(x.term, start)[::side], strict=is_open)
        self._carried = [*self._constraints(), (beyond, rules.conjunct(self._range, int(side < 0)))]
        self.region = Region(outer.work, outer.depth + 1)
        for formula, _ in self._carried:
            self.region.learn(rules.assume(formula))

    def _constraints(self) -> Iterator[tuple[Term, Theorem]]:
        """Each constraint that holds all along the stretch, and that it holds at the point."""
        outer, field, x = self._outer, self._outer.field, self._x
        for poly, _, theorem in outer.constraints:
            if x not in field.reach(poly):
                yield theorem.statement, theorem
            elif field.is_polynomial_in(poly, x):
                for strict in (True, False):
                    formula = above(field.term(poly), strict=strict)
                    there = substitute(formula, [x.term], [self._point])
                    with suppress(Rejected):
                        atoms = self._atoms | field.reach(poly)
                        yield formula, by_solver(outer, there, atoms, [self._range])
                        break

    def throughout(self, theorem: Theorem) -> Theorem:
        """A theorem of the stretch's region, as one about every point of the stretch."""
        for formula, _ in reversed(self._carried):
            theorem = rules.discharge(formula, theorem)
        theorem = rules.specialize(rules.generalize(self._x.term, theorem), self._point)
        for _, there in self._carried:
            theorem = rules.detach(theorem, there)
        return rules.generalize(self._point, rules.discharge(self._range.statement, theorem))
