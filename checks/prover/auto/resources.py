"""What a search draws on: its stock of lemmas, and the library's advice on using them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, expand
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.instances import schema_of
from pacproof.checks.prover.auto.lemma_stock import Stock, fact_of
from pacproof.checks.prover.auto.linear import Functional, functionals_in
from pacproof.checks.prover.auto.method import Method
from pacproof.checks.prover.auto.rulebook import (
    Rulebook,
    marks_of,
    modules_for,
    roles,
    rulebook_of,
    statement_of,
    takes_a_function,
)
from pacproof.checks.prover.auto.symbols import abbreviations
from pacproof.checks.prover.facts import Fact, Source, law
from pacproof.checks.prover.marks import Mark
from pacproof.checks.prover.schemas import Schema, vagueness

_CHOICE = law("choice")
# What a lemma of the library must make up for, against one that was written nearby.
_DISTANCE = 0.2
_ROUTINE = ("linear", "congruent", "monotone", "shape", "rewrite")


class Resources:
    """`opening` has the definitions that the user asked to open.

    `only` has the lemmas to choose from in the place of the stock's. The marks still hold.
    """

    def __init__(
        self, stock: Stock, opening: tuple[Symbol, ...], only: Sequence[Fact] | None
    ) -> None:
        self.stock, self.opening, self.only = stock, opening, only
        self._modules: frozenset[str] = modules_for(())

    def consult(self, formulas: Iterable[Term], *subjects: str) -> None:
        """From now on the rulebook has the marks that bear on these formulas too."""
        modules = self._modules | modules_for(
            [*formulas, *self._own_statements], *subjects, has_papers=self.stock.has_papers
        )
        if modules != self._modules:
            self._modules = modules
            for name in ("rulebook", "functionals", "closures"):
                vars(self).pop(name, None)

    @cached_property
    def _own_marks(self) -> list[Mark]:
        """Those on the lemmas that are near, wherever they were written."""
        near = self.stock.near_ones
        modules = {getattr(source, "module", "") for source in near}
        visible = set(near)
        return [mark for mark in marks_of(modules) if mark.source in visible]

    @cached_property
    def _own_statements(self) -> list[Term]:
        is_users = (m for m in self._own_marks if not m.source.module.startswith("pacproof."))
        return list(map(statement_of, is_users))

    @cached_property
    def rulebook(self) -> Rulebook:
        library = rulebook_of(self._modules)
        if self.stock.far is not None and not self._own_marks:
            return library
        marks = dict.fromkeys([*library.marks, *self._own_marks])
        return Rulebook([self._confined(m) for m in marks if self._may_cite(m.source)])

    def _confined(self, mark: Mark) -> Mark:
        def estimate(call: Term, value: Fraction) -> Hint | None:
            hint: Hint | None = mark.source(call, value)
            return hint if hint and self.covers(hint.derive(), ()) else None

        is_limited = mark.kind == "estimate" and self.stock.far is None
        return replace(mark, source=estimate) if is_limited else mark

    @cached_property
    def functionals(self) -> list[Functional]:
        """One that is defined by another counts as that other."""
        found = functionals_in(self.rulebook)
        return [each for each in found if not any(each.symbol in f.restated for f in found)]

    @cached_property
    def closures(self) -> list[Schema]:
        schemas = (schema_of(fact_of(mark.source)) for mark in self.rulebook.of_kind("shape"))
        return sorted(
            (schema for schema in schemas if schema.conclusion.term.op == "call"), key=vagueness
        )

    @property
    def routine(self) -> set[str]:
        """The ids of the lemmas that every search applies unasked."""
        marks = (mark for mark in self.rulebook.marks if mark.kind in _ROUTINE)
        return {fact_of(mark.source).name for mark in marks if isinstance(mark.source, Source)}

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

    @property
    def basic_symbols(self) -> set[Symbol]:
        """Those that are better reasoned about by their lemmas than by their definitions."""
        everywhere = rulebook_of(self._modules).symbols
        return (everywhere | self.rulebook.symbols) - set(self.opening)

    @property
    def _numeric_symbols(self) -> set[Symbol]:
        return rulebook_of(self._modules).numeric_symbols | self.rulebook.numeric_symbols

    def is_numeric(self, *formulas: Term) -> bool:
        """Whether they speak only of numbers, in the symbols that the rules are about."""
        self.consult(formulas)
        symbols = self._numeric_symbols
        return all(
            part.data in symbols
            if part.op == "call"
            else part.sort in (INT, REAL, BOOL) or part.op == "lambda"
            for part in subterms(*formulas)
        )

    def structure_of(self, formulas: Sequence[Term]) -> tuple[float, bool]:
        """The share of steps that a proof by structure deserves, and whether it is tried first."""
        self.consult(formulas)
        opened = [expand(each, abbreviations([each], self.basic_symbols)) for each in formulas]
        parts = list(subterms(*opened))
        calls = [part for part in parts if part.op == "call"]
        is_counting = (
            c.data.itself is not None and c.data not in self._numeric_symbols for c in calls
        )
        if any(part.sort.name in ("Dist", "Pair", "Nat") for part in parts) or any(is_counting):
            return 0.15, False
        if any(part.op == "var" and part.sort.name in ("Fun", "Tuple") for part in parts):
            return 0.7, True
        if any(map(takes_a_function, calls)) and any(c.data is roles.binomial for c in calls):
            # Side conditions about binomial coefficients are dear.
            return 0.7, True
        if formulas[0].op == "call" and formulas[0].data is roles.has_derivative:
            return 0.3, False
        holds_for_reals = any(each.op == "forall" and each.data is REAL for each in formulas[1:])
        return 0.3, holds_for_reals or formulas[0].op == "exists" or any(
            map(takes_a_function, calls)
        )

    def covers(self, theorem: Theorem, facts: Sequence[Theorem]) -> bool:
        """Whether all that the theorem borrowed was in the stock, or behind the facts."""
        given = frozenset().union(*(rules.derivation(fact).borrowed for fact in facts))
        return all(self.stock.allows(id) for id, _ in rules.derivation(theorem).borrowed - given)

    def _may_cite(self, source: object) -> bool:
        return not isinstance(source, Source) or self.stock.allows(fact_of(source).name)
