"""The marked lemmas, indexed by what they are about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property

from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto import symbols
from pacproof.checks.prover.auto.instances import schema_of
from pacproof.checks.prover.auto.lemma_stock import fact_of
from pacproof.checks.prover.auto.linear import Functional, functionals_in
from pacproof.checks.prover.auto.rulebook import Rulebook, is_instance_rule, takes_a_function
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    conjoined,
    detached,
    done,
    specialized,
)
from pacproof.checks.prover.facts import Source
from pacproof.checks.prover.marks import Kind, Mark
from pacproof.checks.prover.matching import Match, Pattern, head_of, match
from pacproof.checks.prover.schemas import Schema, vagueness

# It proves a formula, or gives None.
Check = Callable[[Term], Step | None]


def schema_for(source: Source) -> Schema:
    return schema_of(fact_of(source))


def left_side(schema: Schema) -> Pattern:
    side = schema.conclusion.term.args[0]
    return Pattern(side, schema.conclusion.scope)


def all_checked(formula: Term, check: Check) -> Step | None:
    if formula.op != "and":
        return check(formula)
    parts = []
    for part in formula.args:
        if (step := all_checked(part, check)) is None:
            return None
        parts.append(step)
    return conjoined(parts)


def instance(step: Step, values: Sequence[Term], check: Check, hypotheses: int = -1) -> Step | None:
    """At these values, with so many of its hypotheses proved, or all that come before a ∀."""
    waiting = list(values)
    while True:
        if step.statement.op == "forall" and waiting:
            step = specialized(step, waiting.pop(0))
        elif step.statement.op == "implies" and hypotheses:
            if (given := all_checked(step.statement.args[0], check)) is None:
                return None
            step, hypotheses = detached(step, given), hypotheses - 1
        else:
            return step


def at_match(schema: Schema, found: Match, check: Check) -> Step | None:
    """The conclusion of a lemma. The variables from the first without a value on stay general."""
    values: list[Term] = []
    while len(values) in found.values:
        values.append(found.values[len(values)])
    if len(values) < len(found.values) or schema.lacks_a_sort(found):
        return None
    return instance(_at_sorts(schema, frozenset(found.sorts.items())), values, check)


@cache
def _at_sorts(schema: Schema, sorts: frozenset) -> Step:  # type: ignore[type-arg]
    return done(schema.fact.at_sorts(dict(sorts)).theorem)


def cited(source: Source, values: Sequence[Term], check: Check) -> Step | None:
    return instance(done(fact_of(source).theorem), values, check)


def rewritten(schema: Schema, term: Term, check: Check) -> Step | None:
    """The lemma's equation with this term on its left."""
    found = match(left_side(schema), term, schema.nothing_known)
    equation = at_match(schema, found, check) if found and not schema.unsettled(found) else None
    return equation if equation and equation.statement.args[0].same(term) else None


class Laws:
    def __init__(self, rulebook: Rulebook, opening: Sequence[Symbol]) -> None:
        self.rulebook, self._opening = rulebook, opening
        self._tables: dict[Kind, dict[str, list[Schema]]] = {}

    def _lemmas(self, kind: Kind) -> Iterator[Schema]:
        marks = self.rulebook.of_kind(kind)
        return (schema_for(mark.source) for mark in marks if isinstance(mark.source, Source))

    def about(self, kind: Kind, term: Term) -> list[Schema]:
        """The lemmas of a kind whose conclusion has a term with this head as a side, or is one."""
        if kind not in self._tables:
            table = self._tables[kind] = {}
            for schema in sorted(self._lemmas(kind), key=vagueness if kind == "shape" else _same):
                for head in dict.fromkeys(_heads(schema, kind)):
                    table.setdefault(head, []).append(schema)
        return self._tables[kind].get(head_of(term.args[0] if term.op == "real" else term), [])

    def by_a_method(self, kind: Kind, *given: object) -> Step | None:
        steps = (mark.source(*given) for mark in self.rulebook.of_kind(kind))
        return next(filter(None, steps), None)

    @cached_property
    def unrolling(self) -> dict[str, Schema]:
        marks = (mark for mark in self.rulebook.of_kind("about") if mark.unrolls)
        return {head_of(m.patterns[0]): schema_for(m.source) for m in marks if not m.values}

    @cached_property
    def functionals(self) -> dict[Symbol, Functional]:
        return {each.symbol: each for each in functionals_in(self.rulebook)}

    @cached_property
    def standard(self) -> list[Mark]:
        return [mark for mark in self.rulebook.of_kind("about") if not is_instance_rule(mark)]

    @cached_property
    def for_numbers(self) -> Rulebook:
        """Without the rules about sums, which are unknowns by the time that arithmetic is asked."""
        marks = self.rulebook.instance_rules
        plain = (mark for mark in marks if not any(map(takes_a_function, mark.patterns)))
        return Rulebook([*plain, *self.rulebook.of_kind("estimate")])

    def abbreviations(self, formula: Term, *, is_thorough: bool = True) -> tuple[Symbol, ...]:
        """The definitions to open. Those that patterns name are opened only if it is thorough."""
        basic = self._basic if is_thorough else self._basic | self._named
        return symbols.abbreviations([formula], basic)

    @cached_property
    def _named(self) -> set[Symbol]:
        marks = self.rulebook.of_kind("rewrite")
        return {mark.source for mark in marks if isinstance(mark.source, Symbol)}

    @cached_property
    def _basic(self) -> set[Symbol]:
        return self.rulebook.symbols - self._named - set(self._opening)


def _same(_: Schema) -> int:
    return 0


def _heads(schema: Schema, kind: Kind) -> Iterator[str]:
    for part in conjuncts(schema.conclusion.term):
        if kind == "limit":
            yield from map(head_of, subterms(part))
        elif part.op not in ("eq", "le", "lt"):
            yield head_of(part)
        elif kind == "backward" and all(side.op == "bound" for side in part.args):
            yield part.op
        else:
            sides = part.args if kind in ("shape", "backward") else part.args[:1]
            yield from (head_of(side.args[0] if side.op == "real" else side) for side in sides)
