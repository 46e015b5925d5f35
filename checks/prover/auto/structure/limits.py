"""Finds the limit of a sequence from its shape, and the sum of a series from its partial sums."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import product

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, conjuncts, maximum, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, open_binder, substitute, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import conclusion_of, roles
from pacproof.checks.prover.auto.structure.closed_forms import evaluated, guessed_limit
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ZERO, literal, poly_of, product_of
from pacproof.checks.prover.auto.structure.laws import at_match, cited, schema_for
from pacproof.checks.prover.auto.structure.parts import (
    aggregates_in,
    gap_of,
    is_inverse,
    opaque_parts,
    outer_parts,
)
from pacproof.checks.prover.auto.structure.recursions import rates_of
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    carried,
    chained,
    congruent,
    conjoined,
    discharged,
    done,
    exhibited,
    generalized,
    parts_of,
    reflexive,
    ring,
)
from pacproof.checks.prover.auto.structure.witnesses import constants
from pacproof.checks.prover.facts import Source
from pacproof.checks.prover.matching import Pattern, filled, match

# Far enough on for the usual divisors and logarithms not to vanish.
_LEAST_START = 2
# Beyond what a statement is likely to ask of an index from which something holds.
_LATE = 100


class Limits:
    """Each step that it gives says that a sequence approaches a value, from `start` on."""

    def __init__(self, context: Context, first: Term, prove: Prove) -> None:
        self._context, self._prove = context, prove
        is_early = first.op == "number" and first.data < _LEAST_START
        self.start = literal(_LEAST_START, INT) if is_early else first
        counting, self.n = context.fixing(INT)
        self.inside = counting.assuming(self.start <= self.n)

    def given(self, *steps: Step) -> Callable[[Term], Step | None]:
        def check(needed: Term) -> Step | None:
            found = (step for step in steps if step.statement.same(needed))
            return next(found, None) or self._prove(self._context, needed)

        return check

    def _onward(self, step: Step) -> Step:
        return generalized(self.n, discharged(self.start <= self.n, step))

    def _sequence(self, term: Term) -> Term:
        return bind("lambda", self.n, term)

    def moved(self, equation: Step, first: Term) -> Step | None:
        """For the left side of an equation in n, the limit of its right side."""
        if (known := self._of_normal(equation.right)) is None:
            return None
        sides = map(self._sequence, equation.statement.args)
        values = first, self.start, *sides, known.statement.args[2]
        return cited(roles.limit_of_the_tail, values, self.given(known, self._onward(equation)))

    def of(self, term: Term, first: Term | None = None) -> Step | None:
        equation = self.inside.rewriting(term) or reflexive(term)
        return self.moved(equation, self.start if first is None else first)

    def _of_normal(self, term: Term) -> Step | None:
        def work() -> Step | None:
            for way in (
                self._by_a_lemma,
                self._grouped,
                self._by_continuity,
                self._by_ratios,
                self._by_its_fixed_point,
                self._by_rate,
            ):
                with suppress(Rejected):
                    if step := way(term):
                        return self._tidied(step)
            return None

        return self.inside.proved(("limit", term.key), work)

    def _tidied(self, step: Step) -> Step:
        first, sequence, value = step.statement.args
        equation = self._context.rewriting(value)
        return carried(
            step, equation and congruent(partial(roles.approaches, first, sequence), equation)
        )

    def _grouped(self, term: Term) -> Step | None:
        """A constant factor is set apart from what varies."""
        groups = poly_of(term).grouped(lambda part: self.n.key in part.free)
        if len(groups) != 1:
            return None
        ((monomial, factor),) = groups.items()
        whole = factor.term() * product_of(monomial)
        if factor.constant == 1 or whole.same(term):
            return None
        return self.moved(ring(term, whole), self.start)

    def _by_a_lemma(self, term: Term) -> Step | None:
        """A lemma's hypotheses about the limits of parts give the values that it leaves open."""
        sequence = self._sequence(term)
        for mark in self._context.laws.rulebook.of_kind("limit"):
            schema = schema_for(mark.source)
            conclusion, scope = schema.conclusion
            found = match(Pattern(conclusion.args[0], scope), self.start, schema.nothing_known)
            found = found and match(Pattern(conclusion.args[1], scope), sequence, found)
            if found is None:
                continue
            parts = []
            for condition in schema.conditions:
                if found and condition.term.data is roles.approaches:
                    inner = filled(Pattern(condition.term.args[1], condition.scope), found)(self.n)
                    part = (
                        self.of(inner) if self.inside.rewriting(inner) else self._of_normal(inner)
                    )
                    found = match(condition, part.statement, found) if part else None
                    parts += [part] if part else []
            step = at_match(schema, found, self.given(*parts)) if found else None
            if step and step.statement.args[1].same(sequence):
                return step
        return self._by_a_fact(term)

    def _by_a_fact(self, term: Term) -> Step | None:
        """The facts may say, from another start, that the sequence converges."""
        for fact in self._context.facts:
            formula = fact.statement
            if formula.data in (roles.converges, roles.approaches) and formula.op == "call":
                first, sequence = formula.args[:2]
                if self.inside.normal(sequence(self.n)).same(term):
                    step = fact
                    if formula.data is roles.converges:
                        step = cited(roles.tends_to_its_limit, formula.args, self.given(fact))  # type: ignore[assignment]
                    values = (
                        self.start,
                        first,
                        self._sequence(term),
                        sequence,
                        step.statement.args[2],
                    )
                    return cited(roles.limit_of_the_tail, values, self.given(step))
        return None

    def _by_continuity(self, term: Term) -> Step | None:
        from pacproof.checks.prover.auto.analysis.differentiation import differentiate

        is_unary = term.op == "call" and [arg.sort for arg in term.args] == [REAL]
        if not (is_unary or is_inverse(term)) or not (inner := self._of_normal(term.args[-1])):
            return None
        x, (_, sequence, value) = variable("point_", REAL), inner.statement.args
        curve = term.data(x) if is_unary else term.args[0] / x

        def side(needed: Term) -> Theorem:
            if (step := self._prove(self._context, needed)) is None:
                raise Rejected(f"`{needed}` was not shown")
            return step.derive()

        slope = done(differentiate(self._context.laws.rulebook, curve, x, value, side))
        function, _, derivative = slope.statement.args
        values = self.start, function, sequence, value, derivative
        return cited(roles.limit_through_a_function, values, self.given(slope, inner))

    def by_ratios(self, lemma: Source, term: Term) -> Step | None:
        """The lemma's conclusion, if the ratio of neighbouring terms approaches less than 1."""
        following = substitute(term, [self.n], [self.n + 1])
        for ratio in self._ratios(term, following):
            if (known := self._of_normal(ratio)) is not None:
                values = (
                    self.start,
                    self._sequence(term),
                    self._sequence(ratio),
                    known.statement.args[2],
                )
                if step := cited(lemma, values, self.given(known)):
                    return step
        return None

    def _ratios(self, term: Term, following: Term) -> Iterator[Term]:
        if any(self.n.key in part.free for part in opaque_parts(term)):
            # For a sequence that the facts give by a recursion, its rate is among their factors.
            for fact in self._context.shared.originals:
                products = (p for p in subterms(fact) if p.op == "mul" and p.args[1].loose)
                yield from (self.inside.normal(p.args[0]) for p in products if not p.args[0].loose)
        elif any(
            p.op == "call" and p.data not in (roles.sqrt, roles.log) for p in outer_parts(term)
        ):
            ratio = self.inside.normal(following / term)
            if self._has_shrunk(ratio):
                yield ratio

    def _has_shrunk(self, ratio: Term) -> bool:
        calls = (p for p in outer_parts(ratio) if p.op == "call" and self.n.key in p.free)
        return all(call.data in (roles.sqrt, roles.log) for call in calls)

    def _by_ratios(self, term: Term) -> Step | None:
        return self.by_ratios(roles.ratio_test, term) if len(poly_of(term).terms) == 1 else None

    def _by_its_fixed_point(self, term: Term) -> Step | None:
        """For an entry of a sequence that the facts give by a linear recursion."""
        following = substitute(term, [self.n], [self.n + 1])
        for rate, increment in (
            rates_of(self.inside, term, following, self.n) if term.op == "apply" else ()
        ):
            point = self._context.normal(increment / (1 - rate))
            values = self.start, self._sequence(term), point, abs(rate)
            return cited(roles.contractions_converge, values, self.given())
        return None

    def _by_rate(self, term: Term) -> Step | None:
        """The distance from a guessed limit is at most a constant over √n."""
        is_explicit = not any(self.n.key in part.free for part in opaque_parts(term))
        guesses = [guessed_limit(term, self.n)] if is_explicit else self._stated_values(term)
        factors = [term >= 0, *(fact.statement for fact in self._context.facts if not is_explicit)]
        sizes = list(constants(self._context, all_of(*factors), self.n))
        for value, constant in product((each for each in guesses if each is not None), sizes):
            values = self.start, self._sequence(term), value, constant
            attempt = partial(cited, roles.limit_at_a_rate, values, self.given())
            if step := self._context.attempt(0.25, attempt):
                return step
        return None

    def _stated_values(self, term: Term) -> Sequence[Term | None]:
        """0, and what the facts measure the term's distance from."""
        parts = (part for fact in self._context.facts for part in subterms(fact.statement))
        differences = (p for p in parts if p.op == "sub" and p.sort is REAL and not p.args[1].loose)
        return [*(p.args[1] for p in differences if p.args[0].free & term.free), ZERO][-2:]


def is_about_limits(part: Term) -> bool:
    return part.op == "call" and part.data.name in (
        "limit",
        "converges",
        "series",
        "summable",
        "approaches",
    )


def valued(context: Context, call: Term, prove: Prove) -> Step | None:
    """That the sequence or the series of the call converges, and to what."""
    first, function = call.args[:2]
    is_series = call.data in (roles.series, roles.summable)

    def work() -> Step | None:
        limits = Limits(context, first, prove)
        if not is_series:
            known = limits.of(function(limits.n), first)
            values = (first, function, known.statement.args[2]) if known else ()
            both = known and cited(roles.limit_is_its_value, values, lambda _: known)
            return both and known and conjoined([both, known])
        partial_sum = roles.sum_between(first, limits.n, function)
        closed = evaluated(limits.inside, partial_sum, prove)
        equation = closed and chained(closed, limits.inside.rewriting(closed.right))
        known = equation and limits.moved(equation, first)
        values = (first, function, known.statement.args[2]) if known else ()
        return known and cited(roles.series_is_its_value, values, lambda _: known)

    return context.once(("value", is_series, first.key, function.key), work, None)


def by_ratio_test(context: Context, goal: Term, prove: Prove) -> Step | None:
    if goal.data is not roles.summable:
        return None
    first, function = goal.args
    limits = Limits(context, first, prove)
    step = limits.by_ratios(roles.ratio_test_for_series, function(limits.n))
    return step and cited(
        roles.summable_from_anywhere, (first, limits.start, function), limits.given(step)
    )


def by_values(context: Context, goal: Term, side: Prove, prove: Prove) -> Step | None:
    """The goal, once the limits and the series in it are worked out."""
    calls = [part for part in outer_parts(goal) if is_about_limits(part)]
    steps = [step for call in calls if (step := valued(context, call, side))]
    new = [
        part
        for step in steps
        for part in parts_of(step)
        if part.statement.key not in context.stated
    ]
    if not new:
        return None
    inner = context.knowing(*new)
    if goal.data is not roles.approaches:
        return prove(inner, goal)
    known = new[-1]
    same = prove(inner, known.statement.args[2] == goal.args[2])
    return same and carried(known, congruent(partial(roles.approaches, *goal.args[:2]), same))


def by_eventual_sign(context: Context, goal: Term, side: Prove, prove: Prove) -> Step | None:
    """A comparison holds from some index on if its gap, or its relative gap, tends to c > 0."""
    limits = Limits(context, literal(1, INT), side)
    if goal.data is not INT:
        return None
    comparison = conjuncts(open_binder(goal, limits.n))[-1]
    if comparison.op == "forall" and comparison.data is INT:
        comparison = conclusion_of(open_binder(comparison, limits.n))
    if comparison.loose or comparison.op not in ORDERS or aggregates_in(comparison):
        return None
    gap, high = gap_of(comparison), lift(comparison.args[1], REAL)
    for term in (gap, gap / high):
        if (known := limits.of(term)) is None:
            continue
        if eventual := cited(roles.eventually_positive, known.statement.args, limits.given(known)):
            (onward,) = parts_of(eventual)
            start = next(p for p in subterms(onward.statement) if p.op == "choose")
            value = maximum(start, literal(_LATE, INT))
            step = prove(context.knowing(onward), open_binder(goal, value))
            return step and exhibited(goal, value, step)
    return None
