"""Finds units by a pattern, with the parser of `ask` and the matcher of the prover."""

import difflib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache, partial

from pacproof.checks.claims.units import Unit
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.formulas import conjuncts, unused_variable
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.substitution import bind_all, open_binder
from pacproof.checks.core.logic.symbols import Symbol, expand, symbols_in
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.notations import SUBSCRIPT, VALUE
from pacproof.checks.language.options import RESERVED
from pacproof.checks.language.patterns import parse_pattern, symbols_called
from pacproof.checks.language.reader import read
from pacproof.checks.language.spellings import forms_of, is_local
from pacproof.checks.prover.matching import Match, Pattern, filled, match
from pacproof.checks.prover.schemas import Schema, variables_in
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.tools.finding.index import Card, called_in, for_each

_MATHEMATICS = re.compile(r"[<>=≤≥≠^*+/√|⌊⌈·]|\w\(|(?<!\w)_(?!\w)")
_SENTENCE = re.compile(r"\s*(Let|Fix|Define|Assume|Suppose|For|If|There)\s")


class _Fit(IntEnum):
    """How a statement has the pattern, the best first."""

    CONCLUDED = 0
    # The pattern is a special case of the conclusion.
    GENERALIZED = 1
    IN_CONCLUSION = 2
    IN_HYPOTHESIS = 3
    # Only after algebra, as `log(a)` has `log(1 + _)`.
    REARRANGED = 4


def is_pattern(query: str) -> bool:
    return _MATHEMATICS.search(query) is not None


def is_paragraph(query: str) -> bool:
    return _SENTENCE.match(query) is not None and ("$" in query or is_pattern(query))


def by_statement(catalog: Catalog, cards: Sequence[Card], text: str) -> list[Card]:
    """Its conclusion is the pattern, in which each of its names stands for any term."""
    term = conjuncts(read(text).conclusion)[-1]
    # A lemma says a(i) where a statement has an entry of a family, or a name of its own.
    plain = [
        s
        for s in symbols_in(term)
        if is_local(s) or any(f.key in (SUBSCRIPT, VALUE) for f in forms_of(s))
    ]
    terms = dict.fromkeys([term, expand(term, plain)])
    readings = _both_ways(list(terms))

    def fit(unit: Unit) -> _Fit | None:
        return min(_fits(readings, unit, set(called_in(unit.statement).values())), default=None)

    return _best_first(cards, for_each(catalog, [card.id for card in cards], fit))


def _best_first(cards: Iterable[Card], outcomes: Mapping[str, object]) -> list[Card]:
    fits = {id: each for id, each in outcomes.items() if isinstance(each, _Fit)}
    return sorted((card for card in cards if card.id in fits), key=lambda c: (fits[c.id], c.size))


def by_pattern(catalog: Catalog, cards: Sequence[Card], text: str) -> list[Card]:
    called = set(symbols_called(text))
    known = {name for card in cards for name in card.symbols}
    for name in sorted(called - known):
        nearest = difflib.get_close_matches(name, sorted({*known, *RESERVED} - {name}))
        advice = f"the nearest: {', '.join(nearest)}" if nearest else "search by words instead"
        raise InputError(f"no statement has a symbol named {name}; {advice}")
    likely = {card.id: card for card in cards if called <= card.symbols.keys()}
    outcomes = for_each(catalog, likely, partial(_outcome, text))
    faults = [each for each in outcomes.values() if isinstance(each, str)]
    if faults and len(faults) == len(outcomes):
        raise InputError(faults[0])
    return _best_first(likely.values(), outcomes)


def _outcome(text: str, unit: Unit) -> _Fit | str | None:
    """Two papers may each have a symbol of one name, so a pattern is read for each statement."""
    own = called_in(unit.statement)
    readings = _readings(text, tuple(own[name] for name in symbols_called(text)))
    if isinstance(readings, str):
        return readings
    return min(_fits(readings, unit, set(own.values())), default=None)


@cache
def _readings(text: str, symbols: tuple[Symbol, ...]) -> list[tuple[Term, set[Symbol]]] | str:
    try:
        terms = parse_pattern(text, {symbol.name: symbol for symbol in symbols})
    except InputError as error:
        return str(error)
    return _both_ways(terms)


def _both_ways(terms: list[Term]) -> list[tuple[Term, set[Symbol]]]:
    terms += [Term("eq", term.args[::-1]) for term in terms if term.op == "eq"]
    return [(term, set(called_in(term).values())) for term in terms]


def _fits(
    readings: Sequence[tuple[Term, set[Symbol]]], unit: Unit, symbols: set[Symbol]
) -> Iterator[_Fit]:
    schema = Schema(unit.fact)
    concluded = set(called_in(schema.conclusion.term).values())
    for term, needed in readings:
        # A conclusion such as `a <= b` would generalize every pattern.
        if concluded and concluded <= needed and any(schema.concluding(term, ())):
            yield _Fit.GENERALIZED
        if not needed <= symbols:
            continue
        pattern = _pattern(term)
        for part, fit in _parts(unit.statement, _Fit.CONCLUDED):
            is_alike = term.op in (part.op, "var")
            if is_alike and (found := match(pattern, part, Match({}, {}))) is not None:
                is_whole = pattern.unknowns <= found.values.keys()
                yield fit if is_whole and filled(pattern, found).same(part) else _Fit.REARRANGED


@cache
def _pattern(term: Term) -> Pattern:
    unknowns = variables_in(term)
    body = bind_all("lambda", unknowns, term)
    for _ in unknowns:
        body = body.args[0]
    return Pattern(body, len(unknowns))


@cache
def _parts(term: Term, fit: _Fit) -> dict[tuple[Term, _Fit], None]:
    """Each part with its bound variables made free, and what a match there would count as."""
    inner = fit if term.op in ("forall", "implies", "and") else max(fit, _Fit.IN_CONCLUSION)
    args = [(arg, inner) for arg in term.args]
    if term.op in BINDERS:
        args = [(open_binder(term, unused_variable(term, term.free)), inner)]
    elif term.op == "implies":
        args[0] = term.args[0], _Fit.IN_HYPOTHESIS
    return {(term, fit): None} | {part: None for arg in args for part in _parts(*arg)}
