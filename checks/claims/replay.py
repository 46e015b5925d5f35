"""Runs a proof again in another model of the axioms.

Nothing here is trusted: each step of the translated derivation goes through the kernel.
"""

from collections.abc import Callable, Mapping
from typing import Any

from pacproof.checks.claims.scripts import run_script
from pacproof.checks.claims.units import Unit, unit_named
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.proof import Proof


class Replay:
    """A model says what a built-in sort and some primitives stand for, and proves their axioms."""

    def __init__(
        self,
        sorts: Mapping[str, Callable[..., Sort]],
        primitives: Mapping[Symbol, Symbol],
        axioms: Mapping[Unit, Unit],
    ) -> None:
        self._sorts = sorts
        self._symbols = {old.key: new for old, new in primitives.items()}
        self._terms: dict[Term, Term] = {}
        self._proved = {axiom.id: lemma.fact.theorem for axiom, lemma in axioms.items()}

    def fact(self, unit: Unit) -> Fact:
        """The unit's statement in the model, proved from the model's lemmas."""
        return Fact(self._settled(unit.id, unit.statement), unit.id)

    def changed_symbols(self) -> list[Symbol]:
        """What the primitives, and the definitions over them, have become so far."""
        return [new for key, new in self._symbols.items() if new.key != key]

    def _settled(self, id: str, statement: Term) -> Theorem:
        if self._term(statement).same(statement):
            return rules.borrow(id, statement)
        if id not in self._proved:
            unit = unit_named(id)
            if unit is None or unit.role == "axiom":
                raise Rejected(f"the proof rests on {id}, which the model does not prove")
            script = unit.script or Proof.auto
            theorem, failure, _ = run_script(script, statement, stock_for(unit), explains=False)
            if theorem is None:
                raise Rejected(f"{id} has no proof to replay: {failure}")
            self._proved[id] = self._derived(theorem)
        return self._proved[id]

    def _derived(self, theorem: Theorem) -> Theorem:
        done: dict[Theorem, Theorem] = {}

        def translated(value: Any) -> Any:
            match value:
                case Theorem():
                    return done[value]
                case Term():
                    return self._term(value)
                case Symbol():
                    return self._symbol(value)
                case Sort():
                    return self._sort(value)
                case tuple():
                    return tuple(map(translated, value))
            return value

        for step in rules.history(theorem):
            known = rules.derivation(step)
            if known.rule == "borrow":
                done[step] = self._settled(*known.inputs)
            elif _is_unchanged(inputs := translated(known.inputs), known.inputs):
                done[step] = step
            else:
                done[step] = rules.RULES[known.rule](*inputs)
        return done[theorem]

    def _sort(self, sort: Sort) -> Sort:
        args = map(self._sort, sort.args)
        return self._sorts[sort.name](*args) if sort.name in self._sorts else Sort(sort.name, *args)

    def _term(self, term: Term) -> Term:
        if term not in self._terms:
            data = term.data
            if term.op in BINDERS:
                data = self._sort(data)
            elif term.op == "call":
                data = self._symbol(data)
            sort = self._sort(term.sort) if term.op in ("var", "bound", "call", "number") else None
            args = tuple(map(self._term, term.args))
            self._terms[term] = Term(term.op, args, data, sort, term.hint)
        return self._terms[term]

    def _symbol(self, symbol: Symbol) -> Symbol:
        if symbol.key not in self._symbols:
            body, itself, domain = (
                None if part is None else self._term(part)
                for part in (symbol.body, symbol.itself, symbol.domain)
            )
            new = Symbol(
                symbol.name,
                [self._term(parameter) for parameter in symbol.parameters],
                self._sort(symbol.result_sort) if body is None else body,
                itself=itself,
                domain=domain,
            )
            self._symbols[symbol.key] = symbol if new.key == symbol.key else new
        return self._symbols[symbol.key]


def _is_unchanged(new: object, old: object) -> bool:
    if isinstance(new, tuple) and isinstance(old, tuple):
        return all(map(_is_unchanged, new, old))
    return new is old
