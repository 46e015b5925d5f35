"""`have`, `use` and `qed`, which take a goal apart before they call a solver.

A predicate such as `is_integrable` is looked up among the facts, or follows from the first of its
rules that works. The solver gets what remains, at one outcome and with the facts that bear on it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import conjuncts, unused_variable
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.symbols import expand
from pacproof.checks.prover.algebra import by_algebra
from pacproof.checks.prover.facts import Fact, Source
from pacproof.checks.prover.premises import conclude
from pacproof.theorems.library.chance.definitions.space import omega
from pacproof.theorems.library.families.entries import entry, term_of, value_at

# Gives instances of lemmas that conclude the goal, perhaps among other things.
Rule = Callable[[pp.Term, "Situation"], Iterable[Fact]]
Reason = Source | pp.Symbol
# The head of G(A), for a set of sets G.
MEMBER = "member"


def head_of(formula: pp.Term) -> str:
    if formula.op == "call":
        return str(formula.data.key)
    return MEMBER if formula.op == "apply" and formula.args[1].sort.name == "Fun" else ""


# A statement in words marks each index with its range. The lemmas apply families plainly.
_ENTRIES = entry, term_of, value_at


@cache
def _without_entries(formula: pp.Term) -> pp.Term:
    return expand(formula, _ENTRIES)


@cache
def _has_quantifier(formula: pp.Term) -> bool:
    is_own = formula.op in ("forall", "exists")
    return is_own or (formula.op != "lambda" and any(map(_has_quantifier, formula.args)))


@cache
def _is_linear(term: pp.Term) -> bool:
    is_product = term.op in ("mul", "pow") and all(part.op != "number" for part in term.args)
    is_beyond = is_product or term.op in ("forall", "exists", "lambda")
    return not is_beyond and all(map(_is_linear, term.args))


@cache
def _functions_in(term: pp.Term) -> frozenset[str]:
    """The keys of its outermost λs."""
    if term.op == "lambda":
        return frozenset([term.key])
    return frozenset[str]().union(*map(_functions_in, term.args))


@cache
def _arguments_in(term: pp.Term) -> tuple[pp.Term, ...]:
    """What its functions are applied to: indices, and members of sets."""
    applied = (part.args[1] for part in subterms(term) if part.op == "apply")
    kept = (each for each in applied if each.sort is pp.INT or each.sort.is_variable)
    return tuple({each.key: each for each in kept if not each.loose}.values())


@lru_cache(1024)
def _unpacked(theorem: Theorem, opened: frozenset[pp.Symbol]) -> tuple[Theorem, ...]:
    formula, fact = theorem.statement, Fact(theorem)
    if not _without_entries(formula).same(formula):
        return (theorem, *_unpacked(fact.unfolded(*_ENTRIES).theorem, opened))
    if formula.op == "and":
        return tuple(each for part in fact.parts() for each in _unpacked(part.theorem, opened))
    if formula.op == "call" and formula.data in opened:
        return (theorem, *_unpacked(fact.unfolded(formula.data).theorem, opened))
    return (theorem,)


@lru_cache(1024)
def _at_index(
    theorem: Theorem, index: pp.Term, opened: frozenset[pp.Symbol]
) -> tuple[tuple[pp.Term, Theorem], ...]:
    """What a fact about a range says at an index: each conclusion, and it under its condition."""
    instance = rules.specialize(theorem, index)
    if instance.statement.op != "implies":
        return tuple((each.statement, each) for each in _unpacked(instance, opened))
    guard = instance.statement.args[0]
    parts = _unpacked(rules.detach(instance, rules.assume(guard)), opened)
    return tuple((each.statement, rules.discharge(guard, each)) for each in parts)


@dataclass(frozen=True)
class Situation:
    """The facts at hand, by key, and what has been tried with them."""

    steps: Steps
    known: Mapping[str, Theorem]
    cited: Sequence[Fact] = ()
    symbols: Sequence[pp.Symbol] = ()
    fixed: Sequence[pp.Term] = ()
    _tried: dict[str, Theorem | Rejected] = field(default_factory=dict, init=False)

    def knowing(self, theorems: Iterable[Theorem]) -> Situation:
        more = (each for whole in theorems for each in _unpacked(whole, self.steps.opened))
        return replace(self, known={**self.known, **{each.statement.key: each for each in more}})

    def facts(self, symbol: pp.Symbol | str, beside: pp.Term) -> list[pp.Term]:
        """The known formulas with this head, also at the indices that a term has."""
        head = symbol if isinstance(symbol, str) else symbol.key
        found = [each.statement for each in self.known.values()]
        found += [formula for formula, _ in self._instances(beside)]
        return list({each.key: each for each in found if head_of(each) == head}.values())

    def said_of(self, value: pp.Term) -> list[pp.Term]:
        """What the facts that start with ∀ say at the arguments in a value."""
        return [formula for formula, _ in self._instances(value)]

    def point(self, function: pp.Term) -> pp.Term:
        """A new variable to apply the function to."""
        point = pp.variable("outcome", function.sort.args[0])
        while point.key in function.free:
            point = pp.variable(point.data + "'", point.sort)
        return point

    def prove(self, goal: pp.Term) -> Theorem:
        if goal.key not in self._tried:
            self._tried[goal.key] = Rejected(f"`{goal.op}` goes round in a circle")
            try:
                self._tried[goal.key] = self.known.get(goal.key) or self._derived(goal)
            except Rejected as rejection:
                self._tried[goal.key] = rejection
        if isinstance(found := self._tried[goal.key], Rejected):
            raise found
        return found

    def holds(self, formula: pp.Term) -> bool:
        """Whether one of `facts` is known outright, or for an index that is in range."""
        return formula.key in self.known or self._in_range(formula) is not None

    def _in_range(self, formula: pp.Term) -> Theorem | None:
        for found, theorem in self._instances(formula):
            if found.same(formula):
                with suppress(Rejected):
                    return self._about_indices.detached(theorem, formula)
        return None

    @cached_property
    def _about_indices(self) -> Situation:
        """Few facts, since an index is often out of range and the solver must see that quickly."""
        known = {key: each for key, each in self.known.items() if _is_linear(each.statement)}
        return Situation(self.steps, known)

    def detached(self, theorem: Theorem, goal: pp.Term | None = None) -> Theorem:
        """The conclusion, or that part of it which is the goal."""
        while theorem.statement.op == "implies":
            theorem = rules.detach(theorem, self.prove(theorem.statement.args[0]))
        if goal is None:
            return theorem
        return next(part for part in _unpacked(theorem, frozenset()) if part.statement.same(goal))

    def indices_in(self, term: pp.Term) -> Sequence[pp.Term]:
        return _arguments_in(term)

    def _instances(self, term: pp.Term) -> Iterator[tuple[pp.Term, Theorem]]:
        indices = self.indices_in(term)

        def of(theorem: Theorem) -> Iterator[tuple[pp.Term, Theorem]]:
            for index in indices if theorem.statement.op == "forall" else ():
                if index.sort is theorem.statement.data:
                    for formula, instance in _at_index(theorem, index, self.steps.opened):
                        yield formula, instance
                        yield from of(instance)

        for theorem in self.known.values():
            yield from of(theorem)

    def _is_plain(self, goal: pp.Term) -> bool:
        if goal.op == "and":
            return all(self._is_plain(part) for part in goal.args)
        return goal.op not in ("forall", "implies") and head_of(goal) not in self.steps.rules

    def _derived(self, goal: pp.Term) -> Theorem:
        if not (plain := _without_entries(goal)).same(goal):
            return rules.restate(self.prove(plain), goal, _ENTRIES)
        is_known = goal.op == "and" and any(part.key in self.known for part in conjuncts(goal))
        if head_of(goal) and (found := self._in_range(goal)):
            return found
        if self._is_plain(goal) and not is_known:
            return self.solved(goal)
        if goal.op == "and":
            return rules.conjoin(tuple(map(self.prove, goal.args)))
        if goal.op == "implies":
            assumed = rules.assume(goal.args[0])
            cited = (*self.cited, Fact(assumed)) if _has_quantifier(goal.args[0]) else self.cited
            within = replace(self, cited=cited).knowing([assumed])
            return rules.discharge(goal.args[0], within.prove(goal.args[1]))
        if goal.op == "forall":
            point = self.arbitrary(goal)
            within = replace(self, fixed=(*self.fixed, point))
            return rules.generalize(point, within.prove(open_binder(goal, point)))
        return self._by_rule(goal)

    def arbitrary(self, binder: pp.Term) -> pp.Term:
        assumed = (
            h for each in self.known.values() for h in rules.derivation(each).hypotheses.values()
        )
        said = (each.statement for each in self.known.values())
        taken = binder.free.union(*(each.free for each in (*assumed, *said, *self.fixed)))
        return unused_variable(binder, taken)

    def _by_rule(self, goal: pp.Term) -> Theorem:
        candidates = (fact for rule in self.steps.rules[head_of(goal)] for fact in rule(goal, self))
        reasons = []
        for candidate in candidates:
            try:
                return self.detached(candidate.theorem, goal)
            except Rejected as rejection:
                reasons.append(rejection)
        raise reasons[0] if reasons else _Unknown(goal)

    def at_points(self, theorem: Theorem, goal: pp.Term) -> Iterator[Theorem]:
        """The instances at the outcomes of the goal, and at the variables just fixed."""
        formula = theorem.statement
        if formula.op == "implies" and _has_quantifier(formula.args[1]):
            guard = formula.args[0]
            for each in self.at_points(rules.detach(theorem, rules.assume(guard)), goal):
                yield rules.discharge(guard, each)
        elif formula.op == "and" and _functions_in(formula):
            for part in Fact(theorem).parts():
                yield from self.at_points(part.theorem, goal)
        elif formula.op == "forall":
            members = (*(v for v in subterms(goal) if v.op == "var"), *_arguments_in(goal))
            outcomes = (each for each in members if each.sort.is_variable)
            for point in {each.key: each for each in (*outcomes, *self.fixed)}.values():
                if point.sort is formula.data and point.sort.name != "Fun":
                    yield from self.at_points(rules.specialize(theorem, point), goal)
        else:
            yield theorem

    def solved(self, goal: pp.Term) -> Theorem:
        cited = {fact.statement.key for fact in self.cited}
        rest = [
            each
            for theorem in self.known.values()
            for each in self.at_points(theorem, goal)
            if each.statement.key not in cited and not _has_quantifier(each.statement)
        ]
        # A λ costs the solver an axiom, so a fact that has one must be linked to the goal by it.
        chosen = [each for each in rest if not _functions_in(each.statement)]
        rest = [each for each in rest if each not in chosen and not self._is_ruled(each.statement)]
        seen = _functions_in(goal).union(*(_functions_in(fact.statement) for fact in self.cited))
        while linked := [
            each for each in rest if not seen.isdisjoint(_functions_in(each.statement))
        ]:
            chosen += linked
            rest = [each for each in rest if each not in linked]
            seen = seen.union(*(_functions_in(each.statement) for each in linked))
        return conclude(goal, [*self.cited, *map(Fact, chosen)], self.symbols)

    def _is_ruled(self, formula: pp.Term) -> bool:
        while formula.op == "implies":
            formula = formula.args[1]
        return head_of(formula) in self.steps.rules


class _Unknown(Rejected):
    """Most of these are caught, so the message is written only when it is read."""

    def __str__(self) -> str:
        return f"`{self.args[0]}` is not among the facts, and does not follow from its shape"


@dataclass(frozen=True)
class Steps:
    # By the head of the goal.
    rules: Mapping[str, Sequence[Rule]] = field(default_factory=dict)
    # A fact with one of these at its head also gives the conjuncts of the definition.
    opened: frozenset[pp.Symbol] = frozenset()

    def extended(self, more: Mapping[pp.Symbol | str, Sequence[Rule]], *opened: pp.Symbol) -> Steps:
        merged = dict(self.rules)
        for head, added in more.items():
            key = head if isinstance(head, str) else head.key
            merged[key] = (*merged.get(key, ()), *added)
        return Steps(merged, self.opened.union(opened))

    def situation(self, p: pp.Proof, by: Sequence[Reason] = ()) -> Situation:
        cited = [each.fact for each in by if isinstance(each, Source)]
        marked = (
            each for each in cited if not _without_entries(each.statement).same(each.statement)
        )
        cited += [each.unfolded(*_ENTRIES) for each in list(marked)]
        symbols = [each for each in by if isinstance(each, pp.Symbol)]
        facts = (*p._in_force(), *cited)
        return Situation(self, {}, cited, symbols).knowing(fact.theorem for fact in facts)

    def have(self, p: pp.Proof, formula: pp.Term, *by: Reason) -> Fact:
        return p.have(formula, Fact(self.situation(p, by).prove(formula)), only=True)

    def use(self, p: pp.Proof, source: Source, *by: Reason) -> Fact:
        """The conclusion of an instantiated fact."""
        conclusion = Fact(self.situation(p, by).detached(source.fact.theorem), source.fact.name)
        return p.have(conclusion.statement, conclusion, only=True)

    def qed(self, p: pp.Proof, *by: Reason) -> Fact:
        return p.qed(Fact(self.situation(p, by).prove(p.goal)), only=True)

    def algebra(self, p: pp.Proof, formula: pp.Term, *by: Source | pp.Term) -> Fact:
        """As `p.algebra`, also under leading ∀s. A cited formula may mention their variables."""
        situation, points = self.situation(p), []
        while formula.op == "forall":
            points.append(pp.variable(formula.hint, formula.data))
            formula = open_binder(formula, points[-1])
        situation = replace(situation, fixed=points)
        facts = [
            Fact(each)
            for reason in by
            for each in situation.at_points(
                reason.fact.theorem if isinstance(reason, Source) else situation.prove(reason),
                formula,
            )
        ]
        theorem = by_algebra(formula, facts)
        for point in reversed(points):
            theorem = rules.generalize(point, theorem)
        return p.have(theorem.statement, Fact(theorem), only=True)


def restated(goal: pp.Term, symbol: pp.Symbol) -> Fact:
    """That the goal follows from its form with the symbol opened."""
    plain = expand(goal, [symbol])
    return Fact(rules.discharge(plain, rules.restate(rules.assume(plain), goal, (symbol,))))


def let(p: pp.Proof, name: pp.Term, value: pp.Operand) -> Fact:
    """Names a value, so that later steps can forget how it was made."""
    with p.show(pp.exists(name, name == value)) as some:
        some.witness(value)
    return p.obtain(name.data, some)[1]


def at_each_outcome(instance: Source) -> Fact:
    """A lemma's instance that mentions ω, for every ω."""
    return Fact(rules.generalize(omega, instance.fact.theorem), instance.fact.name)


STEPS = Steps()
have, use, qed, algebra = STEPS.have, STEPS.use, STEPS.qed, STEPS.algebra
