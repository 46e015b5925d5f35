"""Gathers the facts that bear on some terms, each in normal form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, partial
from itertools import islice

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import conjuncts, implies
from pacproof.checks.core.logic.polynomials import evident
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import substitute, subterms
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure import closed_forms, standard
from pacproof.checks.prover.auto.structure.combinations import signed, times
from pacproof.checks.prover.auto.structure.comparisons import Pointwise, pointwise, range_of
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import literal, poly_of, product_of
from pacproof.checks.prover.auto.structure.laws import cited
from pacproof.checks.prover.auto.structure.parts import (
    aggregates_in,
    arguments_in,
    closed_parts,
    compares_numbers,
    is_aggregate,
    opaque_parts,
    outer_parts,
    size_of,
)
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    assumed,
    by,
    detached,
    discharged,
    is_integral,
    parts_of,
    specialized,
)
from pacproof.checks.prover.auto.structure.tightest import tightest
from pacproof.checks.prover.auto.structure.universals import Slot, Universal, universals_of
from pacproof.checks.prover.matching import head_of

# How far to look: at the terms alone, for a side condition; at what the facts bring in too; with
# the standard theorems; and with the facts summed.
LOCAL, SIDE, STANDARD, SUMMED = -1, 0, 1, 2

_MOST_FACTS = 140
# How far from an index a recursion is followed. Each instance would lead to the next.
_FURTHEST = 3
_MOST_SIGNS = 24
_MOST_RANGES = 3
_MOST_SUMMED = 14
_STEPS_PER_INSTANCE = 500


def known(context: Context, terms: Sequence[Term], level: int) -> list[Step]:
    return gathered(context, terms, level).facts


def gathered(context: Context, terms: Sequence[Term], level: int) -> Knowledge:
    def work() -> Knowledge:
        knowledge = Knowledge(context, level)
        knowledge.gather(terms)
        return knowledge

    identity = "known", level, *(term.key for term in terms)
    return context.once(identity, work, Knowledge(context, level))


class Knowledge:
    def __init__(self, context: Context, level: int) -> None:
        self._context, self._level = context, level
        self.facts: list[Step] = []
        # The same as they were stated, before their normal forms took their sums apart.
        self.stated: list[Step] = []
        self._universals: list[Universal] = []
        self._terms: dict[str, list[Term]] = {}
        self._arguments: dict[Slot, list[Term]] = {}
        self._seen: set[object] = set()
        # The opaque parts of the terms, and the unknown functions in their sums.
        self._own: set[str] = set()
        self._sums: set[str] = set()

    def gather(self, terms: Sequence[Term]) -> None:
        context = self._context
        for term in terms:
            self._notice(term)
        self._own = {part.key for term in terms for part in opaque_parts(term)}
        self._sums = {
            key for t in terms for part in aggregates_in(t) for key in _functions_in(part)
        }
        functions = frozenset().union(*map(_functions_in, terms))
        for owner in context.chain():
            for fact in owner.own:
                own = _functions_in(fact.statement)
                is_near = bool(own & functions) or self._level > SIDE
                if (
                    is_near
                    or not own
                    or (self._level > LOCAL and fact.statement.op in ("forall", "call"))
                ):
                    self._add(
                        fact,
                        context if context.has_equations else owner,
                        is_noticed=is_near or fact.statement.op == "call",
                    )
        if self._level > SIDE:
            for term in context.shared.originals:
                self._notice(term)
        for round_number in range(
            1 if self._level == LOCAL and not self._sums else 2 + (self._level > SIDE)
        ):
            if self._level > LOCAL or not round_number:
                self._standard(round_number)
            self._instances()
            if self._level == SUMMED and round_number == 0:
                self._best_points()
                self._summed(terms)
            self._signs()

    def _is_too_far(self, formula: Term) -> bool:
        """A side condition takes in no sum unless it has one of the same functions."""
        if self._level > LOCAL or not formula.height or formula.op == "call":
            return False
        parts = (part for part in closed_parts(formula) if is_aggregate(part))
        return any(
            self._sums.isdisjoint(_functions_in(part)) and part.key not in self._own
            for part in parts
        )

    def _is_new(self, *identity: object) -> bool:
        is_new = identity not in self._seen
        self._seen.add(identity)
        return is_new

    def _notice(self, term: Term) -> None:
        for part in closed_parts(term):
            if part.op in ("call", "apply", "var") and self._is_new("term", part.key):
                self._terms.setdefault(head_of(part), []).append(part)
        for slot, value in arguments_in(term):
            value = poly_of(value).term(INT) if value.sort is INT else value
            is_near = (
                value.sort is not INT or not value.free or abs(poly_of(value).offset) <= _FURTHEST
            )
            if is_near and self._is_new(slot, value.key):
                self._arguments.setdefault(slot, []).append(value)

    def _take_in(self, *formulas: Term) -> None:
        """What a side condition's facts bring in is only matched, and never looked into."""
        for formula in formulas:
            if self._level > LOCAL or any(p.op == "choose" for p in outer_parts(formula)):
                self._notice(formula)
            else:
                parts = (p for p in outer_parts(formula) if p.op == "call" and formula.op == "call")
                for part in (*parts, *aggregates_in(formula)):
                    if self._is_new("term", part.key):
                        self._terms.setdefault(head_of(part), []).append(part)

    def _add(self, step: Step, context: Context, *, is_noticed: bool = True) -> None:
        for fact in parts_of(step):
            formula = fact.statement
            if not self._is_new("stated", formula.key) or len(self.facts) >= _MOST_FACTS:
                continue
            if universals := universals_of(fact):
                self._universals += universals
                continue
            if self._is_too_far(formula):
                continue
            self.stated.append(fact)
            with suppress(Rejected):
                normal = context.normalised(fact)
                if is_noticed and formula.op != "implies":
                    self._take_in(normal.statement, formula)
                is_trivial = evident(normal.statement) or (
                    formula.op == "eq" and normal.statement.args[0].same(normal.right)
                )
                if not is_trivial and self._is_new("fact", normal.statement.key):
                    self.facts.append(normal)
            if plainer := _squared(context, fact) or _from_both_sides(fact):
                self._add(plainer, context, is_noticed=is_noticed)

    def _instances(self) -> None:
        for universal in list(self._universals):
            is_guided = all(universal.slots)
            is_simple = is_guided and not self._is_too_far(universal.body)
            if self._level == LOCAL and not is_simple and len(universal.variables) > 1:
                continue
            others = [] if is_guided else self._plain_terms()
            if (
                not is_guided
                and self._level > SIDE
                and [v.sort for v in universal.variables] == [REAL]
            ):
                others = [*tightest(self._context, universal, ()), *others]
            arguments = {slot: list(values) for slot, values in self._arguments.items()}
            for values in universal.values(arguments, others):
                if self._is_new(universal, *(value.key for value in values)):
                    self._context.spend(_STEPS_PER_INSTANCE)
                    if self._level == LOCAL and not self._touches(universal, values):
                        continue
                    if is_guided or self._brings_nothing_new(universal, values):
                        self._instance(universal, values, is_guided)

    def _touches(self, universal: Universal, values: Sequence[Term]) -> bool:
        body = substitute(universal.body, universal.variables, values)
        return not self._is_too_far(body)

    def _best_points(self) -> None:
        """A vector at which a bound is tightest becomes an argument of the problem."""
        for universal in list(self._universals):
            *earlier, last = universal.variables
            if last.sort.name != "Tuple":
                continue
            found = universal.values(self._arguments, self._plain_terms()) if earlier else [(last,)]
            for *others, _ in list(islice(found, 1)):
                for best in tightest(self._context, universal, others):
                    self._instance(universal, (*others, best), is_guided=True)

    def _plain_terms(self) -> list[Term]:
        """For a variable that is no argument: the problem's variables, indices and weights."""
        indices = [value for values in self._arguments.values() for value in values]
        chosen = (
            p for fact in self.stated for p in outer_parts(fact.statement) if p.op == "choose"
        )
        weights = [
            weight
            for fact in self._context.shared.originals
            for part in closed_parts(fact)
            if part.op == "mul" and part.args[1].op == "apply"
            for weight in part.args[:1]
        ]
        variables = self._terms.get("var", [])
        numbers = [each for each in indices if each.sort is not REAL]
        return [*weights, literal(Fraction(1, 2)), *chosen, *numbers, *variables]

    def _brings_nothing_new(self, universal: Universal, values: Sequence[Term]) -> bool:
        if all(each.sort is INT for each in values):
            return True
        if len(values) > 1 and all(value.same(values[0]) for value in values[1:2]):
            return False
        with suppress(Rejected):
            body = substitute(universal.body, universal.variables, values)
            calls = (p for p in opaque_parts(body) if p.op == "apply")
            return all(("term", self._context.normal(p).key) in self._seen for p in calls)
        return False

    def _instance(self, universal: Universal, values: Sequence[Term], is_guided: bool) -> None:
        """A guard that is not plainly met stays, as a condition."""
        context, step, waiting, pending = self._context, universal.step, list(values), []
        while step.statement.op in ("forall", "implies"):
            if step.statement.op == "forall":
                step = specialized(step, waiting.pop(0))
                continue
            guard = step.statement.args[0]
            if evident(guard) is False:
                return
            if (given := context.check(guard)) is None:
                if not is_guided and all(each.sort is INT for each in values):
                    return
                if len(values) > 2 and any(map(context.check, _denials(guard))):
                    return
                given = assumed(guard)
                pending.append(guard)
            step = detached(step, given)
        for guard in reversed(pending):
            step = discharged(guard, step)
        if not pending or self._level > SIDE or not all(map(is_integral, pending)):
            self._add(step, context)

    def _standard(self, round_number: int) -> None:
        context = self._context
        terms = {head: list(found) for head, found in self._terms.items()}
        for mark in context.laws.standard:
            if mark.delay > max(self._level, SIDE) or (mark.delay > 1 and round_number):
                continue
            is_local = self._level == LOCAL and is_aggregate(mark.patterns[-1])
            for step in standard.instances(context, mark, terms, self._own if is_local else None):
                step = context.unfolded(step)
                if not mark.closed or self._has_all_of(step.statement):
                    self._add(step, context)

    def _has_all_of(self, formula: Term) -> bool:
        with suppress(Rejected):
            parts = aggregates_in(self._context.normal(formula))
            return all(("term", part.key) in self._seen for part in parts)
        return False

    def _signs(self) -> None:
        context = self._context
        calls = (term for found in list(self._terms.values()) for term in found)
        for term in [each for each in calls if is_aggregate(each)][:_MOST_SIGNS]:
            if self._level > SIDE or term.key in self._own:
                self._closed_form(term)
            has_a_lemma = term.sort is REAL and context.laws.about("shape", term)
            is_near = self._level > LOCAL or term.key in self._own
            if has_a_lemma and is_near and self._is_new("sign", term.key):
                weak = context.by_shape(term >= 0)
                if step := weak and (context.by_shape(term > 0) or weak):
                    self._add(step, context, is_noticed=False)

    def _closed_form(self, call: Term) -> None:
        """Of a sum of polynomial weights, in a problem about families."""
        context = self._context
        is_plain = call.data is roles.sum_between and not _functions_in(call)
        if not is_plain or any(part.op in ("call", "div") for part in subterms(call.args[-1])):
            return
        if any(map(_functions_in, context.shared.originals)) and context.normal(call).same(call):
            work = partial(closed_forms.evaluated, context, call, Context.check)
            if step := context.once(("weights", call.key), work, None):
                self._add(step, context, is_noticed=False)

    def _summed(self, terms: Sequence[Term]) -> None:
        """What holds at each index, times what a sum of the problem has beside it, summed."""
        context = self._context
        formulas = [*terms, *(fact.statement for fact in self.facts)]
        if terms[0] is FALSE:
            # What is impossible about a family may be said only under a ∀.
            stated = (part for fact in context.facts for part in closed_parts(fact.statement))
            formulas += map(context.normal, filter(is_aggregate, stated))
        found = {part.key: part for formula in formulas for part in aggregates_in(formula)}
        ranges: dict[tuple[str, ...], list[Term]] = {}
        for call in found.values():
            if (linear := _as_linear(context, call)) is not None:
                ranges.setdefault(range_of(linear), []).append(linear)
        for calls in list(ranges.values())[:_MOST_RANGES]:
            if (each := pointwise(context, calls[0], "le")) is not None:
                bodies = [call.args[-1](each.point) for call in calls]
                outer = [
                    call for call in found.values() if call.data not in context.laws.functionals
                ]
                facts = known(each.inside, [*bodies, *outer], SIDE)
                for at, step in enumerate(_weighted(each, bodies, facts)):
                    lift = pointwise(context, calls[0], step.statement.op)
                    if at < _MOST_SUMMED and lift and (whole := lift.lifted(step)):
                        self._add(whole, context)


def _denials(guard: Term) -> list[Term]:
    return [part.args[1] < part.args[0] for part in conjuncts(guard) if part.op == "le"]


def _from_both_sides(fact: Step) -> Step | None:
    """A bound on |x|, as two bounds on x that can be added up."""
    formula = fact.statement
    inner = size_of(formula.args[0]) if formula.op == "le" else None
    if inner is None or inner.sort is not REAL:
        return None
    return by(lambda x, b: implies(abs(x) <= b, (-b <= x) & (x <= b)), (inner, fact.right), fact)


def _squared(context: Context, fact: Step) -> Step | None:
    """A bound on a root, such as a norm, as one on what is under it."""
    formula = fact.statement
    if formula.op != "le" or formula.args[0].data is not roles.sqrt:
        return None
    values = formula.args[0].args[0], formula.args[1]
    return cited(roles.root_bound_squared, values, context.knowing(fact).check)


def _as_linear(context: Context, call: Term) -> Term | None:
    """The call, or for a maximum the sum over the same range."""
    if call.data in context.laws.functionals:
        return call
    has_a_range = [arg.sort for arg in call.args] == [
        INT,
        INT,
        roles.sum_between.parameter_sorts[2],
    ]
    return roles.sum_between(*call.args) if has_a_range else None


def _weighted(each: Pointwise, bodies: Sequence[Term], facts: Sequence[Step]) -> Iterator[Step]:
    def varies(part: Term) -> bool:
        return each.point.key in part.free

    wanted = [monomial for body in bodies for monomial in poly_of(body).grouped(varies)]
    usable = [
        fact
        for fact in facts
        if compares_numbers(fact.statement)
        and fact.statement.args[0].sort is REAL
        and any(map(varies, opaque_parts(fact.statement)))
    ]
    later = []
    for fact in usable:
        sign = signed(fact)
        gap = poly_of(sign.right)
        if len(gap.terms) > 1:
            yield sign
            own = [monomial for monomial in gap.grouped(varies) if monomial]
            cofactors = (poly_of(product_of(m)).divided(part)[0] for m in wanted for part in own)
            weights = (cofactor.term() for cofactor in cofactors if cofactor.constant is None)
            later += [(weight, sign) for weight in {w.key: w for w in weights}.values()]
    yield from filter(None, (times(each.inside, weight, sign) for weight, sign in later))


@cache
def _functions_in(term: Term) -> frozenset[str]:
    parts = (part for part in subterms(term) if part.op == "var")
    return frozenset(part.key for part in parts if part.sort not in (INT, REAL, BOOL))
