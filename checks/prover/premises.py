"""Prepares the premises of one step: opens definitions, chooses sorts, adds the laws it needs."""

from collections.abc import Iterable, Sequence
from functools import cache

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.symbols import Symbol, at_call, sorts_of_call
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.facts import Fact, law, opening

_LAWS_OF = {
    "length": ("length",),
    "tuple": ("length of a built tuple", "entries of a built tuple", "length"),
    "pair": ("parts of a pair",),
    "first": ("pair of its parts", "parts of a pair"),
    "second": ("pair of its parts", "parts of a pair"),
    "value": ("naturals are integers",),
    "natural": ("integers from 0 are naturals", "naturals are integers"),
}
_MARKED = {*_LAWS_OF, "call", "item", "choose"}

# A symbol or operator, with the sorts of its arguments and result.
Mark = tuple[str, tuple[Sort, ...]]


@cache
def _landmarks(term: Term) -> dict[Term, None]:
    """The calls and the structural operators in a term, in order."""
    found = {term: None} if term.op in _MARKED else {}
    for arg in term.args:
        found.update(_landmarks(arg))
    return found


@cache
def _marks(term: Term) -> dict[Mark, None]:
    return {
        (
            part.data.key if part.op == "call" else part.op,
            (*(a.sort for a in part.args), part.sort),
        ): None
        for part in _landmarks(term)
    }


def _all_marks(formulas: Iterable[Term]) -> dict[Mark, None]:
    return {mark: None for formula in formulas for mark in _marks(formula)}


def _instances(fact: Fact, present: dict[Mark, None]) -> list[Fact]:
    """The fact at each choice of sorts that makes its symbols those of the step."""
    needed = fact.statement.sort_variables
    choices: list[dict[Sort, Sort]] = [{}]
    for head, formal in _marks(fact.statement):
        extended = []
        for partial in choices:
            for other, actual in present:
                choice = dict(partial)
                if other == head and all(map(Sort.match, formal, actual, [choice] * len(formal))):
                    extended.append(choice)
        choices += [c for at, c in enumerate(extended) if c not in choices + extended[:at]]
    complete = [choice for choice in choices if choice.keys() >= needed]
    return [fact.at_sorts(choice) for choice in complete] or [fact]


def _counts_down_from_a_literal(call: Term) -> bool:
    if call.data.itself is None:
        return False
    counter = at_call(call, call.data.body.args[0]).args[0]
    return counter.op == "number" and counter.data > 0


def openings(symbols: Sequence[Symbol], formulas: list[Term]) -> list[Fact]:
    """An equation for each call. A call under a binder needs the general definition."""
    keys = {symbol.key for symbol in symbols}
    facts: dict[object, Fact] = {}
    # Each formula comes with the recursive symbols that were opened on the way to it.
    pending: list[tuple[Term, tuple[str, ...]]] = [(formula, ()) for formula in formulas]
    for formula, opened in pending:
        for call in _landmarks(formula):
            if call.op != "call" or call.data.key not in keys:
                continue
            symbol = call.data
            if call.loose or _counts_down_from_a_literal(call):
                sorts = sorts_of_call(call)
                identity: object = (symbol.key, *sorts.values())
                if identity not in facts:
                    facts[identity] = Fact(rules.definition(symbol)).at_sorts(sorts)
                    pending.append((facts[identity].statement, opened))
            elif call.key not in facts and symbol.key not in opened:
                facts[call.key] = opening(call)
                inside = opened if symbol.itself is None else (*opened, symbol.key)
                pending.append((facts[call.key].statement, inside))
    return list(facts.values())


@cache
def _laws_for(op: str, sorts: tuple[Sort, ...]) -> list[Fact]:
    subject = sorts[-1] if op in ("tuple", "pair") else sorts[0]
    choice = dict(zip((Sort("A"), Sort("B")), subject.args, strict=False))
    return [law(name).at_sorts(choice) for name in _LAWS_OF[op]]


def laws_about(formulas: Iterable[Term]) -> list[Fact]:
    marks = (mark for mark in _all_marks(formulas) if mark[0] in _LAWS_OF)
    return [fact for mark in marks for fact in _laws_for(*mark)]


def prepare(goal: Term, facts: Sequence[Fact], symbols: Sequence[Symbol]) -> tuple[Theorem, ...]:
    general = [fact for fact in facts if fact.is_general and fact.statement.sort_variables]
    ready = [fact for fact in facts if fact not in general]

    def formulas() -> list[Term]:
        return [goal, *(fact.statement for fact in ready)]

    if general:
        seen = [*formulas(), *(fact.statement for fact in openings(symbols, formulas()))]
        # One general fact may bring in the symbols that another is about.
        seen += [each.statement for fact in general for each in _instances(fact, _all_marks(seen))]
        present = _all_marks(seen)
        ready += [each for fact in general for each in _instances(fact, present)]
    if symbols:
        ready += openings(symbols, formulas())
    ready += laws_about(formulas())
    return tuple({fact.statement.key: fact.theorem for fact in ready}.values())


def conclude(goal: Term, facts: Sequence[Fact], symbols: Sequence[Symbol] = ()) -> Theorem:
    """Derive the goal, without a solver if it only repeats the facts."""
    repeated = repeated_among(goal, [fact.theorem for fact in facts])
    return repeated or rules.solve(goal, prepare(goal, facts, symbols))


def repeated_among(goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    for fact in facts:
        if fact.statement.same(goal):
            return fact
        if fact.statement.op == "and":
            for position, part in enumerate(fact.statement.args):
                if part.same(goal):
                    return rules.conjunct(fact, position)
    if goal.op == "and":
        parts = [found for part in goal.args if (found := repeated_among(part, facts))]
        if len(parts) == len(goal.args):
            return rules.conjoin(tuple(parts))
    return None
