"""Bounds a probability as papers do: the event is split by union bounds, down to tail bounds."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

import pacproof as pp
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import conjuncts, implies, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, open_binder
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.comparisons import Prove
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, ZERO, Poly, literal, poly_of
from pacproof.checks.prover.auto.structure.parts import (
    compares_numbers,
    gap_of,
    outer_parts,
    replaced,
    size_of,
)
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    assumed,
    by,
    detached,
    discharged,
    follows,
    generalized,
    in_outline,
    parts_of,
)
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.events import covers
from pacproof.theorems.library.chance.events.almost_sure import surely_of_always
from pacproof.theorems.library.chance.expectation.inequalities import chebyshev
from pacproof.theorems.library.chance.tails import vanishing
from pacproof.theorems.library.exponential import exp_of_zero
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.functions.finite_sets import lists_all
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.methods.chance.arithmetic import at_most, is_linear_logic, ordered, plainly
from pacproof.theorems.methods.chance.covering import bounded_events, by_members, covers_by_members
from pacproof.theorems.methods.chance.forms import MINUS, affine, over_range, scaled
from pacproof.theorems.methods.chance.naming import note
from pacproof.theorems.methods.chance.scene import Space, Unmet, calls, first_of, needed
from pacproof.theorems.methods.chance.surely import by_outcome, ends_of
from pacproof.theorems.methods.chance.tails import (
    Way,
    is_exponential,
    maximal_bounds,
    size_bounds,
    tail_bounds,
    vanishing_bounds,
    widened,
)

Ways = Iterator[Callable[[], Step | None]]


def _denied(formula: Term) -> Term:
    """With the negation one level further in, if no quantifier is in its way."""
    op, args = formula.op, formula.args
    if op == "not":
        return args[0]
    if op in ORDERS:
        return Term("lt" if op == "le" else "le", args[::-1])
    if op in ("and", "or"):
        return Term("or" if op == "and" else "and", tuple(map(_denied, args)))
    return args[0] & _denied(args[1]) if op == "implies" else ~formula


def _tidied(formula: Term) -> Term:
    if formula.op == "not":
        inner = _denied(formula.args[0])
        return formula if inner.same(formula) else _tidied(inner)
    if formula.op == "implies":
        return _tidied(~formula.args[0]) | _tidied(formula.args[1])
    if formula.op == "and":
        return pp.all_of(*(e for part in formula.args for e in conjuncts(_tidied(part))))
    return formula


@dataclass(frozen=True)
class Target:
    """That the probability of a condition is at most a bound."""

    space: Space
    condition: Term
    bound: Term
    prove: Prove

    def proof(self) -> Step | None:
        self.space.context.spend(5_000)
        return first_of(self._ways())

    def _about(
        self, condition: Term, bound: Term | None = None, space: Space | None = None
    ) -> Step:
        target = Target(
            space or self.space, condition, self.bound if bound is None else bound, self.prove
        )
        return needed(target.proof(), target.goal)

    @property
    def goal(self) -> Term:
        return self.space.Pr(self.condition) <= self.bound

    def _plain(self, context: Context, goal: Term) -> Step | None:
        return plainly(context, goal, self.prove)

    def _within(self, known: Step, inclusion: Step | None = None) -> Step:
        """From a bound on a wider event. Without an inclusion, logic alone must give it."""
        space, wider = self.space, known.statement.args[0].args[1]
        if wider.same(space.rv(self.condition)):
            return known
        inside = implies(self.condition, wider(space.point))
        always = generalized(space.point, inclusion or in_outline(inside, is_linear_logic))
        sure = space.cite(surely_of_always, space.rv(inside), given=[always])
        return space.cite(
            covers.within_event, space.rv(self.condition), wider, known.right, given=[known, sure]
        )

    def _finished(self, known: Step) -> Step:
        if known.right.same(self.bound):
            return known
        fits = at_most(self.space.scene, known.right, self.bound, self.prove)
        return ordered(known, needed(fits, known.right <= self.bound))

    def _ways(self) -> Ways:
        space, condition = self.space, self.condition
        op, args = condition.op, condition.args
        if not (tidy := _tidied(condition)).same(condition):
            yield lambda: self._within(self._about(tidy))
            return
        if self.goal.args[0].same(self.bound):
            yield partial(follows, self.goal)
        yield from self._by_hypotheses()
        if op == "not" and args[0].op in ("forall", "exists"):
            yield self._through_quantifier
            return
        if not space.varies(condition):
            yield self._never
            return
        yield from self._for_random_members()
        if op == "or":
            yield from (partial(self._either, share) for share in self._shares())
        elif op == "and":
            yield from self._for_conjunction()
        elif op == "exists":
            yield from self._for_union()
        elif op == "forall" and condition.data is INT:
            yield from self._for_intersection()
        elif compares_numbers(condition):
            yield from self._for_comparison()
        yield self._never

    def _never(self) -> Step:
        space = self.space
        if space.context.check(self.bound >= 1):
            return space.cite(covers.at_most_one, space.rv(self.condition), self.bound)
        return space.cite(covers.never, space.rv(self.condition), self.bound)

    def _through_quantifier(self) -> Step:
        denied = self.condition.args[0]
        other = "exists" if denied.op == "forall" else "forall"
        index = variable("denied_", denied.data)
        body = open_binder(denied, index)

        def turned(holds: Term) -> Term:
            return implies(~bind(denied.op, index, holds(index)), bind(other, index, ~holds(index)))

        own = bind("lambda", index, body)
        step = parts_of(by(lambda p: Term("and", (turned(p), pp.TRUE)), [own]))[0]
        return self._within(self._about(step.right), step)

    # Hypotheses about probabilities.

    def _by_hypotheses(self) -> Ways:
        """The event lies within one that a hypothesis bounds, or within their union."""
        space = self.space
        found = list(bounded_events(space, self.condition))
        for known in found:
            yield partial(self._by_cover, [known])
        if len(found) > 1:
            yield partial(self._by_cover, found)

    def _by_cover(self, known: Sequence[Callable[[], Step]]) -> Step:
        def either(one: Step, other: Step) -> Step:
            events = (each.statement.args[0].args[1] for each in (one, other))
            return self.space.cite(
                covers.either_event, *events, one.right, other.right, given=[one, other]
            )

        cover = reduce(either, (way() for way in known))
        return self._finished(widened(self.space, self.condition, cover, Context.check))

    # Unions.

    def _shares(self) -> Iterator[Term]:
        """For the first of the events of a union."""
        yield self.bound / len(self.condition.args)
        summands = poly_of(self.space.context.normal(self.bound))
        if 1 < len(summands.terms) <= 4:
            yield from (Poly([item]).term() for item in summands.terms.items() if item[1] > 0)

    def _either(self, share: Term) -> Step:
        first, *others = self.condition.args
        is_even = share.op == "div" and share.args[0].same(self.bound)
        rest = scaled(literal(len(others)), share) if is_even else self.bound - share
        one, other = self._about(first, share), self._about(pp.any_of(*others), rest)
        events = (each.statement.args[0].args[1] for each in (one, other))
        both = self.space.cite(covers.either_event, *events, share, rest, given=[one, other])
        return self._finished(self._within(both))

    def _for_union(self) -> Ways:
        space, condition = self.space, self.condition
        _, index = space.context.fixing(condition.data)
        case = _tidied(open_binder(condition, index))
        if condition.data is not INT:
            for fact in space.scene.facts(lists_all, condition):
                members = fact.args[0]
                if members.sort.args[0] is condition.data:
                    size = lift(pp.length(members), REAL)
                    for share in self._weights(index, case, size):
                        yield partial(self._over_members, members, share)
            return
        low, high = ends = ends_of(space, bind("exists", index, case))
        random = [part for part in conjuncts(case) if space.varies(part)]
        if len(random) == 1 and random[0].op in ORDERS:
            for way in maximal_bounds(space, index, ends, gap_of(random[0])):
                yield partial(self._by_tail, way)
        if low is not None:
            count = None if high is None else lift(poly_of(high - low + 1).term(INT), REAL)
            for share in self._weights(index, case, count):
                yield partial(self._over_range, low, high, share)

    def _weights(self, index: Term, case: Term, size: Term | None) -> Iterator[Term]:
        """Likely shares of the bound, each a function of the index."""
        own = [
            e.args[0]
            for e in outer_parts(case)
            if calls(e, log) and index.key in e.free and not self.space.varies(e)
        ]
        logs = [e.args[0] for e in outer_parts(case) if calls(e, log) and not self.space.varies(e)]
        shares = [] if size is None or own else [self.bound / size]
        if own:
            # The logarithms in a deviation say how seldom it happens, on one side or on two.
            whole = reduce(scaled, logs)
            shares += [1 / whole, 2 / whole, *([] if size is None else [self.bound / size])]
        if index.sort is INT and not (term := _at_index(self.bound, index)).same(self.bound):
            shares.insert(0, term)
        shares = [*(scaled(self.bound, each) for each in _priors(self.space, index, case)), *shares]
        shares.append(
            self.space.Pr(pp.all_of(*(e for e in conjuncts(case) if self.space.varies(e))))
        )
        return (bind("lambda", index, share) for share in shares)

    def _over_members(self, members: Term, share: Term) -> Step:
        space = self.space
        inner, member = space.context.fixing(self.condition.data)
        case = open_binder(self.condition, member)
        each = self._about(case, share(member), space.at(space.scene.within(inner)))
        cases = bind("lambda", member, space.rv(case))
        return self._finished(
            space.cite(covers.some_member, members, cases, share, given=[generalized(member, each)])
        )

    def _over_range(self, low: Term, high: Term | None, share: Term) -> Step:
        space = self.space
        inner, index = space.context.fixing(INT)
        guard = index >= low if high is None else pp.between(low, index, high)
        case = open_binder(self.condition, index)
        each = self._about(case, share(index), space.at(space.scene.within(inner.assuming(guard))))
        cases = bind("lambda", index, space.rv(case))
        inside = in_outline(implies(case, guard), is_linear_logic)
        given = [
            generalized(index, discharged(guard, each)),
            generalized(index, generalized(space.point, inside)),
        ]
        if high is not None:
            return self._finished(
                space.cite(covers.some_in_range, cases, share, low, high, given=given)
            )
        sums = bind("forall", index, implies(guard, sum_between(low, index, share) <= self.bound))
        given.append(needed(self._plain(space.context, sums), sums))
        return space.cite_with_law(covers.some_onwards, cases, share, low, self.bound, given=given)

    def _for_random_members(self) -> Ways:
        space = self.space
        for cover in covers_by_members(space, self.condition):
            yield lambda: self._by_inclusion(*cover())  # noqa: B023

    def _by_inclusion(self, space: Space, wider: Term, inclusion: Step | None) -> Step:
        known = self._about(wider)
        if inclusion is not None:
            return self._within(known, inclusion)
        return widened(space, self.condition, known, by_members)

    # Intersections.

    def _for_conjunction(self) -> Ways:
        space, parts = self.space, self.condition.args
        random = [part for part in parts if space.varies(part)]
        if fixed := [part for part in parts if not space.varies(part)]:
            yield partial(self._provided, pp.all_of(*fixed), pp.all_of(*random))
            return
        for part in random:
            yield lambda: self._within(self._about(part))  # noqa: B023

    def _provided(self, guard: Term, rest: Term) -> Step:
        """The event is empty unless a condition holds that is not random."""
        space = self.space
        if space.context.check(guard):
            return self._within(self._about(rest))
        inner = Target(space.assuming(guard), self.condition, self.bound, self.prove)
        step = inner._within(inner._about(rest))
        outside = space.assuming(~guard)
        empty = generalized(
            space.point, in_outline(~self.condition, is_linear_logic, assumed(~guard))
        )
        sure = outside.cite(surely_of_always, space.rv(~self.condition), given=[empty])
        other = outside.cite(covers.never, space.rv(self.condition), self.bound, given=[sure])
        return _by_cases(guard, step, other)

    def _for_intersection(self) -> Ways:
        space, condition = self.space, self.condition
        low, high = ends_of(
            space,
            bind(
                "forall",
                index := variable("every_", INT),
                _as_guarded(space, open_binder(condition, index)),
            ),
        )
        if low is None or high is None:
            return

        def fails(at: Term) -> Term:
            case = _as_guarded(space, open_binder(condition, at))
            return pp.if_else(_tidied(~case.args[1]), ONE, ZERO)

        for way in vanishing_bounds(
            space, over_range(space, low, high, fails), vanishing.all_vanish, self.bound
        ):
            yield partial(self._by_tail, way)
        failures = over_range(space, low, high, fails)
        values = failures.variables(failures.term), low, high
        yield partial(
            self._by_tail,
            Way("", partial(space.cite_with_law, vanishing.all_vanish_by_means, *values)),
        )

    # Comparisons.

    def _for_comparison(self) -> Ways:
        space, condition = self.space, self.condition
        if condition.op == "eq":
            for low, high in (condition.args, condition.args[::-1]):
                yield lambda: self._within(self._about(low <= high))  # noqa: B023
            return
        gap = gap_of(condition)
        form = affine(space, gap)
        for factor, atom in form.parts:
            is_rising = space.context.check(factor > 0) is not None
            if calls(atom, max_between) and not space.varies(atom.args[0] + atom.args[1]):
                yield partial(self._at_some_index if is_rising else self._at_each_index, atom)
            elif atom.op == "ite" and all(map(space.varies, atom.args[1:])):
                inner = size_of(atom)
                ways: list[Callable[[], Step | None]] = []
                if inner is not None and is_rising and len(form.parts) == 1:
                    level = scaled(MINUS, form.offset)
                    level = level if factor.same(ONE) else level / factor
                    ways = [partial(self._by_size, inner, level)]
                cases = Term(
                    "or", tuple(replaced(condition, atom, value) for value in atom.args[1:])
                )
                split = partial(self._by_branches, cases, atom)
                is_first = is_exponential(space, form.offset + self.bound)
                ways.insert(0 if is_first else len(ways), split)
                yield from ways
                return
        for way in tail_bounds(space, gap, self.bound):
            yield partial(self._by_tail, way)

    def _by_size(self, inner: Term, level: Term) -> Step | None:
        return first_of(
            partial(self._by_tail, way) for way in size_bounds(self.space, inner, level)
        )

    def _by_branches(self, cases: Term, choice: Term) -> Step:
        inclusion = by(
            lambda p, c, a, b: Term(
                "and", (implies(p(Term("ite", (c, a, b))), p(a) | p(b)), pp.TRUE)
            ),
            (self._around(choice), *choice.args),
        )
        return self._within(self._about(cases), parts_of(inclusion)[0])

    def _around(self, part: Term) -> Term:
        hole = variable("hole_", part.sort)
        return bind("lambda", hole, replaced(self.condition, part, hole))

    def _at_some_index(self, largest: Term) -> Step:
        given = assumed(self.condition)
        some = self.space.scene.cite(
            covers.at_the_maximum, *largest.args, self._around(largest), given=[given]
        )
        return self._within(self._about(some.statement), discharged(self.condition, some))

    def _at_each_index(self, largest: Term) -> Step:
        low, high, values = largest.args
        index = variable("every_", INT)
        each = pp.for_all(
            index, implies(pp.between(low, index, high), self._around(largest)(values(index)))
        )
        return widened(self.space, self.condition, self._about(each), self._plain)

    def _by_tail(self, way: Way) -> Step:
        space = self.space
        try:
            known = way.bound()
        except Unmet as unmet:
            if way.name:
                note(space.context, way.name, unmet.formula)
            raise
        if known.statement.op != "implies":
            return self._by_known(known)
        # Where the theorem says nothing, the variable does not vary.
        guard = known.statement.args[0]
        inner, outer = (
            Target(space.assuming(e), self.condition, self.bound, self.prove)
            for e in (guard, ~guard)
        )
        try:
            trivial = needed(first_of(outer._without_spread()), guard)
        except Unmet:
            if way.name:
                note(space.context, way.name, guard)
            raise
        return _by_cases(guard, inner._by_known(detached(known, assumed(guard))), trivial)

    def _without_spread(self) -> Ways:
        yield self._trivially
        if self.condition.op in ORDERS:
            space, form = self.space, affine(self.space, gap_of(self.condition))
            level = -form.offset - space.E(form.random)
            yield lambda: self._by_known(space.cite(chebyshev, space.rv(form.random), ZERO, level))
        empty = partial(by_outcome, self.space, ~self.condition, self._inclusion)
        yield lambda: self.space.cite(
            covers.never, self.space.rv(self.condition), self.bound, given=[empty()]
        )

    def _trivially(self) -> Step:
        space = self.space
        large = at_most(space.scene, exp(ZERO), self.bound, self.prove)
        one = follows(
            self.bound >= 1, needed(large, self.bound >= 1), space.scene.cite(exp_of_zero)
        )
        return space.cite(covers.at_most_one, space.rv(self.condition), self.bound, given=[one])

    def _by_known(self, known: Step) -> Step:
        space = self.space
        fits = at_most(space.scene, known.right, self.bound, self.prove)
        if fits is None:
            note(
                space.context,
                known,
                known.right <= self.bound,
                space.Pr(self.condition) <= known.right,
            )
            raise Unmet(known.right <= self.bound)
        return ordered(widened(space, self.condition, known, self._inclusion), fits)

    def _inclusion(self, context: Context, goal: Term) -> Step | None:
        return context.check(goal) or self._plain(context, goal)


def _priors(space: Space, index: Term, case: Term) -> Iterator[Term]:
    """The weights at the index that a hypothesis sums to at most 1, if the event has them."""
    at = index if index.sort is INT else variable("listed_", INT)
    for fact in space.context.facts:
        sides = fact.statement.args
        if compares_numbers(fact.statement) and calls(sides[0], sum_between) and sides[1].same(ONE):
            weight = sides[0].args[2](at)
            for member in (
                e for e in outer_parts(weight) if e.op == "item" and e.sort is index.sort
            ):
                weight = replaced(weight, member, index)
            if weight.free <= case.free:
                yield weight


def _at_index(bound: Term, index: Term) -> Term:
    """The bound, with each sum's term at the index in the place of the sum."""
    for part in outer_parts(bound):
        if calls(part, sum_between):
            bound = replaced(bound, part, part.args[2](index))
    return bound


def _as_guarded(space: Space, case: Term) -> Term:
    """As an implication whose hypothesis is not random."""
    if case.op == "implies":
        return case
    parts = conjuncts(case.args[0]) if case.op == "not" else [~case]
    fixed, random = ([e for e in parts if space.varies(e) == wanted] for wanted in (False, True))
    return Term("implies", (pp.all_of(*fixed), ~pp.all_of(*random)))


def _by_cases(guard: Term, then: Step, otherwise: Step) -> Step:
    cases = discharged(guard, then), discharged(~guard, otherwise)
    return by(
        lambda c, g: implies(implies(c, g), implies(~c, g), g), (guard, then.statement), *cases
    )
