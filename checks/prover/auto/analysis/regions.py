"""A region: what is known of the variables, as signs of polynomials, with points that fit."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import as_real
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.field import Field, Poly
from pacproof.checks.prover.auto.analysis.forms import Form, Forms, same_sign
from pacproof.checks.prover.auto.analysis.samples import Constraint, Point, Sampler, sign
from pacproof.checks.prover.auto.derived_rules import (
    ZERO,
    above,
    by_algebra,
    by_cases,
    by_schema,
)
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.facts import Fact

_MAX_GOALS = 400
_STEPS_PER_GOAL, _STEPS_PER_MONOMIAL = 30_000, 10_000


class Work:
    """What all the regions of one goal share.

    `decide` proves the sign of a polynomial, and `read` gives a form to what is not arithmetic.
    """

    def __init__(
        self,
        search: Search,
        taken: frozenset[str],
        decide: Callable[[Region, Poly, bool], Theorem],
        read: Callable[[Region, Term], Form],
    ) -> None:
        self.search, self.decide, self.read = search, decide, read
        self.field = Field()
        self.sampler = Sampler(self.field, search.spend)
        # Each term that a variable stands in for, with that variable.
        self.stand_ins: dict[Term, Term] = {}
        self._taken = set(taken)
        self._goals = 0

    def new_variable(self) -> Term:
        number = len(self._taken)
        while (new := variable(f"t{number}", REAL)).key in self._taken:
            number += 1
        self._taken.add(new.key)
        return new

    def count_goal(self, poly: Poly) -> None:
        self._goals += 1
        if self._goals > _MAX_GOALS:
            raise Rejected("the signs of too many terms are needed")
        self.search.spend(_STEPS_PER_GOAL + _STEPS_PER_MONOMIAL * len(poly))


class Region:
    """`depth` counts the derivatives and substitutions that led here."""

    def __init__(self, work: Work, depth: int = 0) -> None:
        self.work, self.field, self.depth = work, work.field, depth
        self.constraints: list[Constraint] = []
        # By the key of the left side.
        self.equations: dict[str, Theorem] = {}
        self.form = Forms(self.field, lambda term: work.read(self, term), self.prove)
        self._points: list[Point] = []
        self._is_sampled = False
        self._signs: dict[tuple[str, bool], Theorem | None] = {}

    def where(self, fact: Theorem) -> Region:
        inner = Region(self.work, self.depth)
        inner.constraints, inner.equations = copy(self.constraints), copy(self.equations)
        inner._points = self._points
        inner._signs = {key: known for key, known in self._signs.items() if known}
        inner.learn(fact)
        return inner

    def rewritten(self, equation: Theorem, *facts: Theorem) -> Region:
        """The region in which a variable is replaced by the other side of an equation."""
        inner = Region(self.work, self.depth + 1)
        inner.equations = {**self.equations, equation.statement.args[0].key: equation}
        for fact in (*facts, *(each.theorem for each in self.constraints)):
            inner.learn(fact)
        return inner

    def learn(self, comparison: Theorem) -> None:
        low, high = comparison.statement.args
        strict = comparison.statement.op == "lt"
        if low.sort is INT:
            self.learn(
                by_schema(
                    lambda i, j: implies(
                        above(j, i, strict=strict), as_real(i + 1 if strict else i) <= as_real(j)
                    ),
                    (low, high),
                    comparison,
                )
            )
            return
        poly, signs = self.form.of_same_sign(high - low, self.sign)
        theorem = by_schema(
            lambda a, b, p: implies(
                same_sign(b - a, p), above(b, a, strict=strict), above(p, strict=strict)
            ),
            (low, high, self.field.term(poly)),
            signs,
            comparison,
        )
        self.constraints.append(Constraint(poly, strict, theorem))
        self._signs[str(poly), strict] = theorem
        self._is_sampled = False

    @property
    def points(self) -> list[Point]:
        if not self._is_sampled:
            self._points = self.work.sampler.points(self.constraints, self._points)
            self._is_sampled = True
        return self._points

    def signs(self, poly: Poly) -> set[int]:
        """Those that it takes at the points."""
        return set(map(sign, map(self.work.sampler.function(poly), self.points)))

    def sign(self, poly: Poly) -> int:
        """1 or −1 if it seems never to have the other sign, and else 0."""
        signs = self.signs(poly)
        return 1 if -1 not in signs else -1 if 1 not in signs else 0

    def positive(self, poly: Poly, *, strict: bool) -> Theorem:
        """That the polynomial, as the field writes it, is positive or not negative."""
        key = str(poly), strict
        if key not in self._signs:
            self._signs[key] = None
            self._signs[key] = self._new_sign(poly, strict)
        if (known := self._signs[key]) is None:
            raise Rejected(f"the sign of `{self.field.term(poly)}` was not found")
        return known

    def _new_sign(self, poly: Poly, strict: bool) -> Theorem:
        term = self.field.term(poly)
        if stronger := not strict and self._signs.get((str(poly), True)):
            return by_schema(lambda p: implies(p > 0, p >= 0), [term], stronger)
        if not self.signs(poly) <= ({1} if strict else {0, 1}):
            raise Rejected("a sample has the wrong sign")
        if poly.is_constant():
            return by_algebra(above(term, strict=strict))
        self.work.count_goal(poly)
        return self.work.decide(self, poly, strict)

    def prove(self, formula: Term) -> Theorem:
        """A comparison of numbers, that two differ, or a conjunction of such formulas."""
        if formula.op == "and":
            return rules.conjoin(tuple(map(self.prove, formula.args)))
        if formula.op == "not" and formula.args[0].op == "eq":
            return self._differ(*formula.args[0].args)
        if formula.op not in (*ORDERS, "eq") or formula.args[0].sort not in (INT, REAL):
            raise Rejected(f"`{formula}` does not compare numbers")
        op, (low, high) = formula.op, formula.args
        if low.sort is INT:
            return by_schema(
                lambda i, j: implies(Term(op, (as_real(i), as_real(j))), Term(op, (i, j))),
                (low, high),
                self.prove(Term(op, (as_real(low), as_real(high)))),
            )
        if op == "eq":
            both = self.prove(low <= high), self.prove(high <= low)
            return by_schema(lambda a, b: implies(a <= b, b <= a, a == b), (low, high), *both)
        strict, is_sign = op == "lt", low.same(ZERO)
        poly, signs = self.form.of_same_sign(high if is_sign else high - low, self.sign)

        def schema(a: Term, b: Term, p: Term) -> Term:
            gap, wanted = (b, above(b, strict=strict))
            if not is_sign:
                gap, wanted = b - a, above(b, a, strict=strict)
            return implies(same_sign(gap, p), above(p, strict=strict), wanted)

        known = self.positive(poly, strict=strict)
        return by_schema(schema, (low, high, self.field.term(poly)), signs, known)

    def _differ(self, left: Term, right: Term) -> Theorem:
        if left.sort is not REAL:
            raise Rejected(f"`{left}` is not a real number")
        top, bottom = self.form(left - right).ratio
        if not (direction := self.sign(top) * self.sign(bottom)):
            raise Rejected(f"`{left}` was not shown to differ from `{right}`")
        return by_schema(
            lambda a, b: implies(b < a if direction > 0 else a < b, a != b),
            (left, right),
            self.prove(right < left if direction > 0 else left < right),
        )

    def use(self, fact: Fact) -> Theorem:
        """The conclusion of an instance of a lemma, whose hypotheses hold here."""
        theorem = fact.theorem
        while theorem.statement.op == "implies":
            theorem = rules.detach(theorem, self.prove(theorem.statement.args[0]))
        return theorem

    def on_both_sides(
        self, left: Term, right: Term, goal: Term, prove: Callable[[Region], Theorem]
    ) -> Theorem:
        """The goal, proved where left ≤ right and then where right ≤ left."""
        either = by_schema(lambda a, b: (a <= b) | (b <= a), (left, right))
        return by_cases(either, goal, lambda case: prove(self.where(case)))

    def split_on(self, divider: Poly, poly: Poly, *, strict: bool) -> Theorem:
        return self.on_both_sides(
            ZERO,
            self.field.term(divider),
            above(self.field.term(poly), strict=strict),
            lambda side: side.positive(poly, strict=strict),
        )


def first_of(attempts: Iterable[Callable[[], Theorem]]) -> Theorem:
    for attempt in attempts:
        try:
            return attempt()
        except Rejected:
            continue
    raise Rejected("no method of analysis applies")
