"""What a search draws on: its stock of lemmas, and the library's advice on using them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.library import declared
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.instances import schema_of
from pacproof.checks.prover.auto.method import Method
from pacproof.checks.prover.auto.stock import Stock, fact_of
from pacproof.checks.prover.auto.toolkit import Functional, Hint, Shapes, Toolkit
from pacproof.checks.prover.facts import Fact, Source, law
from pacproof.checks.prover.schemas import Schema

_CHOICE = law("choice")
# What a lemma of the library must make up for, against one that was written nearby.
_DISTANCE = 0.2


@dataclass(frozen=True)
class Resources:
    stock: Stock
    # Definitions that the user asked to open.
    opening: tuple[Symbol, ...]
    # The lemmas to choose from in the place of the stock's. The advice still holds.
    only: Sequence[Fact] | None

    @cached_property
    def toolkit(self) -> Toolkit:
        toolkit = declared(Toolkit)
        if self.stock.far is not None:
            return toolkit

        def estimate(call: Term, value: Fraction) -> Hint | None:
            hint = toolkit.estimate(call, value)
            return hint if hint and self.covers(hint.derive(), ()) else None

        usable = [rule for rule in toolkit.rules if self._may_cite(rule.source)]
        return replace(toolkit, rules=usable, estimate=estimate)

    @cached_property
    def functionals(self) -> list[Functional]:
        usable = [
            replace(
                each,
                monotone=list(filter(self._may_cite, each.monotone)),
                congruent=list(filter(self._may_cite, each.congruent)),
                restated={s: how for s, how in each.restated.items() if self._may_cite(how)},
            )
            for each in declared(Shapes).functionals
        ]
        return [f for f in usable if all(map(self._may_cite, (f.of_sum, f.scaled, f.of_constant)))]

    @cached_property
    def closures(self) -> list[Schema]:
        usable = filter(self._may_cite, declared(Shapes).closures)
        return [schema_of(fact_of(source)) for source in usable]

    @cached_property
    def routine(self) -> set[str]:
        """The ids of the lemmas behind the functionals and the closures."""
        shapes = declared(Shapes)
        sources = list(shapes.closures)
        for each in shapes.functionals:
            sources += [each.of_sum, each.scaled, each.of_constant, *each.monotone, *each.congruent]
            sources += filter(None, each.restated.values())
        return {fact_of(source).name for source in sources}

    @property
    def methods(self) -> Mapping[str, Method]:
        """Imported only now, since an easy goal never gets this far."""
        from pacproof.checks.prover.auto.analysis.methods import METHODS

        return METHODS

    @cached_property
    def near(self) -> list[tuple[Schema, float]]:
        sources = self.stock.near_ones if self.only is None else self.only
        return [(schema_of(fact_of(source)), 0.0) for source in sources]

    @cached_property
    def lemmas(self) -> list[tuple[Schema, float]]:
        far = self.stock.everything[len(self.near) :] if self.only is None else ()
        schemas = [(schema_of(fact_of(source)), _DISTANCE) for source in far]
        return [*self.near, *schemas, (schema_of(_CHOICE), 0.0)]

    @cached_property
    def numeric_symbols(self) -> set[Symbol]:
        """Those that the library's rules are about."""
        patterns = (pattern for rule in declared(Toolkit).rules for pattern in rule.patterns)
        return {pattern.data for pattern in patterns if pattern.op == "call"}

    @cached_property
    def basic_symbols(self) -> set[Symbol]:
        """Those that are better reasoned about by their lemmas than by their definitions."""
        shapes = declared(Shapes)
        linear = {each for f in shapes.functionals for each in (f.symbol, *f.restated)}
        closed = {schema_of(fact_of(each)).conclusion.term.data for each in shapes.closures}
        return (self.numeric_symbols | linear | closed) - set(self.opening)

    def is_numeric(self, *formulas: Term) -> bool:
        """Whether they speak only of numbers, in the symbols that the rules are about."""
        return all(
            part.data in self.numeric_symbols
            if part.op == "call"
            else part.sort in (INT, REAL, BOOL) or part.op == "lambda"
            for part in subterms(*formulas)
        )

    def covers(self, theorem: Theorem, facts: Sequence[Theorem]) -> bool:
        """Whether all that the theorem borrowed was in the stock, or behind the facts."""
        given = frozenset().union(*(rules.derivation(fact).borrowed for fact in facts))
        return all(self.stock.allows(id) for id, _ in rules.derivation(theorem).borrowed - given)

    def _may_cite(self, source: Source | Symbol | None) -> bool:
        return not isinstance(source, Source) or self.stock.allows(fact_of(source).name)
