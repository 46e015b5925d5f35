"""Induction up to a count of the goal. The facts stay as they are, and the goal may be stronger."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import all_of, between, implies, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, bind_all, substitute, subterms, transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.examples import seems_false
from pacproof.checks.prover.auto.structure.laurent import poly_of
from pacproof.checks.prover.auto.structure.laws import cited, instance
from pacproof.checks.prover.auto.structure.parts import arguments_in, gap_of, is_aggregate
from pacproof.checks.prover.auto.structure.potentials import potentials
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    detached,
    discharged,
    generalized,
    in_outline,
    is_about_integers,
    specialized,
)
from pacproof.checks.prover.auto.structure.universals import universals_of

_MOST_COUNTERS = 2


def counters_of(context: Context, goal: Term) -> list[Term]:
    """The integer variables that end a range, index a recursion or are an exponent."""
    recursive = {
        family
        for fact in context.facts
        for universal in universals_of(fact)
        for slots in universal.slots
        for (family, place), _ in slots
        if place == 1 and sum(slot == (family, 1) for slot, _ in slots) > 1
    }
    counts = []
    for part in subterms(goal):
        if is_aggregate(part) and part.args[0].sort is INT and part.args[1].sort is INT:
            counts += [] if _is_over_coordinates(part) else [part.args[1]]
        elif part.op == "apply" and part.args[0].key in recursive:
            counts.append(part.args[1])
    calls = (part for part in subterms(goal) if part.op == "call" and not is_aggregate(part))
    counts += [arg for call in calls for arg in call.args if arg.sort is INT]
    found = (v for count in counts for v in subterms(count) if v.op == "var" and v.sort is INT)
    return [v for v in {v.key: v for v in found}.values() if v.key not in context.counters][
        :_MOST_COUNTERS
    ]


def _is_over_coordinates(call: Term) -> bool:
    point, function = variable("point_", INT), call.args[-1]
    if function.sort.name != "Fun" or function.sort.args[0] is not INT:
        return False
    places = (p for p in subterms(function(point)) if p.op == "item" and p.sort is REAL)
    return any(point.key in place.args[1].free for place in places)


def _starts(context: Context, goal: Term, n: Term) -> list[Term]:
    """What the facts put below n, the symbolic bounds that the goal mentions first."""
    found = []
    for fact in context.facts:
        formula = fact.statement
        if formula.op in ORDERS and formula.args[0].sort is INT:
            slope, rest = poly_of(formula.args[1] - formula.args[0]).divided((n.key,))
            if slope.constant == 1:
                found.append(
                    (-rest + poly_of(Term("number", (), int(formula.op == "lt"), INT))).term(INT)
                )
    numbers = sorted((each for each in found if each.op == "number"), key=lambda each: -each.data)
    named = [each for each in found if each.free and each.free <= goal.free]
    return [*named[:1], *numbers[:1]] or found[:1]


def _versions(goal: Term, n: Term, k: Term) -> Iterator[Term]:
    """With k for n everywhere, and then with n left where a term of a sum has it as a number."""
    yield (whole := substitute(goal, [n], [k]))

    def visit(part: Term, depth: int) -> Term | None:
        if part.op == "real" and depth:
            return part
        return k if part.same(n) else None

    if not (partly := transform(goal, visit)).same(whole):
        yield partly


def _generalised(context: Context, goal: Term, n: Term) -> tuple[list[Term], list[Step]]:
    """The points that the goal feeds to an unknown function, and all that is assumed of them."""
    points = {
        value.key: value
        for (_, place), value in arguments_in(goal)
        if value.op == "var" and not value.same(n) and (place > 1 or value.sort is not INT)
    }
    general = (fact for fact in context.facts if fact.statement.height)
    fixed = frozenset().union(*(fact.statement.free for fact in general))
    free = [value for key, value in points.items() if key not in fixed]
    return free, [f for f in context.facts if any(v.key in f.statement.free for v in free)]


class Induction:
    def __init__(self, context: Context, goal: Term, n: Term, prove: Prove) -> None:
        self._context, self._goal, self._n, self._prove = context, goal, n, prove
        self._counting, self.k = context.fixing(INT, counts=True)
        ends = [
            p.args[1]
            for p in subterms(goal)
            if is_aggregate(p) and p.args[1].sort is INT and n.key in p.args[1].free
        ]
        # The step is from k + shift, so that the shortest sum ends at k.
        self._shift = -int(min((poly_of(end).offset for end in ends), default=0))
        self._shift = max(self._shift, 0)

    def _at(self, count: Term | int, claim: Term) -> Term:
        return substitute(claim, [self.k], [poly_of(self.k * 0 + count).term(INT)])

    def _stepping(self, start: Term) -> tuple[Context, Term]:
        inside = between(start, self.k + self._shift, self._n - 1)
        return self._counting.assuming(inside), inside

    def reach(self, claim: Term, start: Term, base: Callable[[Term], Step | None]) -> Step | None:
        """The claim, which is about k, at n. It holds at the start by `base`."""
        context, k, n = self._context, self.k, self._n
        stepping, inside = self._stepping(start)
        before, after = (self._at(k + (self._shift + more), claim) for more in (0, 1))
        if seems_false(stepping, before, after):
            return None
        if (first := base(substitute(claim, [k], [start]))) is None:
            return None
        step = stepping.within(implies(before, after), self._prove)
        if step is None:
            return None
        passes = generalized(k, discharged(inside, step))
        property_ = bind("lambda", k, claim)
        values = property_, start, n, Term("number", (), self._shift, INT)

        def given(needed: Term) -> Step | None:
            if needed.op == "forall" and not needed.same(first.statement):
                return _reworded(passes, needed, property_, self._shift)
            return first if needed.same(first.statement) else context.check(needed)

        return cited(roles.induction_from, values, given)

    def plain(self, start: Term) -> Step | None:
        context, prove = self._context, self._prove
        for version in _versions(self._goal, self._n, self.k):
            points, facts = _generalised(context, self._goal, self._n)
            if any(self._n.key in fact.statement.free for fact in facts):
                points, facts = [], []
            given = [all_of(*(fact.statement for fact in facts))] if facts else []
            claim = bind_all("forall", points, implies(*given, version) if given else version)
            reached = self.reach(claim, start, lambda base: prove(context, base))
            if reached and (step := instance(reached, points, context.check, len(given))):
                return step
        return None

    def later(self, start: Term) -> Step | None:
        """The step may need one case behind it."""
        context, n = self._context, self._n
        beyond = poly_of(start + 1).term(INT)
        inner = context.assuming(beyond <= n)
        if (rest := Induction(inner, self._goal, n, self._prove).plain(beyond)) is None:
            return None
        if (first := self._prove(context, substitute(self._goal, [n], [start]))) is None:
            return None
        ordered = context.check(start <= n)
        law = lambda p, a, b, m: implies(p(a), implies(b <= m, p(m)), a <= m, b == a + 1, p(m))  # noqa: E731
        values = bind("lambda", n, self._goal), start, beyond, n
        next_one = in_outline(beyond == start + 1, is_about_integers)
        return ordered and by(law, values, first, discharged(beyond <= n, rest), ordered, next_one)

    def with_slack(self, start: Term, finish: Prove) -> Step | None:
        """The goal's gap is at least a potential, or exceeds it by as much as at the start."""
        context, k, n = self._context, self.k, self._n
        gap = substitute(gap_of(self._goal), [n], [k])
        stepping, _ = self._stepping(start)
        increase = self._at(k + (self._shift + 1), gap) - self._at(k + self._shift, gap)
        for after, _ in potentials(stepping, increase, k):
            potential = self._at(k - (self._shift + 1), after)
            excess = gap - potential
            for claim in (excess >= 0, substitute(excess, [k], [start]) <= excess):
                at_the_end = substitute(claim, [k], [n])
                if seems_false(context, at_the_end):
                    continue
                # The cheaper half comes first: most guesses would not give the goal.
                if step := finish(context.assuming(at_the_end), self._goal):
                    reached = self.reach(claim, start, lambda base: self._prove(context, base))
                    if reached:
                        return detached(discharged(at_the_end, step), reached)
        return None


def _reworded(passes: Step, needed: Term, claim: Term, shift: int) -> Step:
    """The step, with its counts written as the lemma writes them."""
    k = variable("count_", INT)
    own = specialized(passes, k)
    counts = [poly_of(k + (shift + more)).term(INT) for more in (0, 1)]

    def law(p: Term, guard: Term, a: Term, b: Term, c: Term, d: Term) -> Term:
        return implies(
            implies(guard, implies(p(a), p(b))), a == c, b == d, implies(guard, implies(p(c), p(d)))
        )

    wanted = k + shift, k + shift + 1
    same = [in_outline(a == b, is_about_integers) for a, b in zip(counts, wanted, strict=True)]
    return generalized(k, by(law, (claim, own.statement.args[0], *counts, *wanted), own, *same))


def by_induction(
    context: Context, goal: Term, prove: Prove, finish: Prove, *, is_thorough: bool
) -> Step | None:
    for n in counters_of(context, goal):
        induction = Induction(context, goal, n, prove)
        for start in _starts(context, goal, n):
            with suppress(Rejected):
                step = induction.plain(start)
                if step is None and goal.op in ORDERS:
                    step = induction.with_slack(start, finish)
                if step is None and is_thorough:
                    step = induction.later(start)
                if step is not None:
                    context.shared.prover.method = (
                        f"induction on {n}" if n.data[-1] != "_" else "induction"
                    )
                    return step
    return None
