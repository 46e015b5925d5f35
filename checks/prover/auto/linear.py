"""The symbols that the marks make linear in their last argument, such as a mean or a sum."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import Rulebook, conclusion_of, statement_of
from pacproof.checks.prover.facts import Source
from pacproof.checks.prover.marks import Kind, Mark


@dataclass(frozen=True)
class Functional:
    symbol: Symbol
    # Lemmas whose left sides are the symbol at f + g, at c·f and at a constant.
    of_sum: Source
    scaled: Source
    of_constant: Source
    # Lemmas that compare the symbol at two functions, the most special first.
    monotone: Sequence[Source]
    congruent: Sequence[Source]
    # Other symbols, each with the lemma that gives it by this one, or None if its definition does.
    restated: Mapping[Symbol, Source | None]


def sides_of(mark: Mark) -> tuple[Term, ...]:
    sides = conclusion_of(statement_of(mark)).args
    return tuple(side.args[0] if side.op == "real" else side for side in sides)


def functionals_in(rulebook: Rulebook) -> list[Functional]:
    laws: dict[Symbol, dict[str, Source]] = {}
    for mark in rulebook.of_kind("linear"):
        call = sides_of(mark)[0]
        laws.setdefault(call.data, {})[call.args[-1].args[0].op] = mark.source

    def about(symbol: Symbol, kind: Kind) -> list[Source]:
        marks = [mark for mark in rulebook.of_kind(kind) if sides_of(mark)[0].data is symbol]
        marks.sort(key=lambda mark: -len(list(subterms(sides_of(mark)[0]))))
        return [mark.source for mark in marks]

    def restated(symbol: Symbol) -> dict[Symbol, Source | None]:
        defined = (s for s in rulebook.symbols if s.body is not None and s.body.data is symbol)
        equations = (m for m in rulebook.of_kind("rewrite") if isinstance(m.source, Source))
        return {
            **{sides_of(m)[0].data: m.source for m in equations if sides_of(m)[1].data is symbol},
            **dict.fromkeys(defined),
        }

    return [
        Functional(
            symbol,
            found["add"],
            found["mul"],
            found["bound"],
            about(symbol, "monotone"),
            about(symbol, "congruent"),
            restated(symbol),
        )
        for symbol, found in laws.items()
        if {"add", "mul", "bound"} <= found.keys()
    ]
