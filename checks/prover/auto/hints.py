"""Finds the instances of the library's lemmas that bear on a goal."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.polynomials import constant, evident, polynomial, shape
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import apply, open_binder, substitute
from pacproof.checks.core.logic.symbols import Symbol, at_call, right_side
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.auto.rulebook import Rulebook
from pacproof.checks.prover.facts import Source, opening
from pacproof.checks.prover.marks import Mark

MAX_HINTS = 900
# A call with literal integers, such as 10!, is unrolled this many times in one round.
MAX_UNROLLING = 70
# Rules with several patterns combine only this many calls of one symbol.
MAX_COMBINED = 7
MAX_IN_TRIPLES = 3

_LATE_ROUND = 2

Bindings = dict[Term, Term]
INDEX = variable("_index", INT)


class _Call(NamedTuple):
    term: Term
    level: int
    unrolled: int


@cache
def calls_in(term: Term) -> tuple[Term, ...]:
    """The calls and floors outside any binder, innermost first."""
    if term.op in BINDERS:
        return ()
    inside = dict.fromkeys(call for arg in term.args for call in calls_in(arg))
    return (*inside, term) if term.op in ("call", "floor") else tuple(inside)


def _head(call: Term) -> str:
    return str(call.data.key) if call.op == "call" else call.op


class Hints:
    """Each round offers the instances about the calls that the rounds before it brought in.

    The calls of `late` join in a late round.
    """

    def __init__(
        self, rulebook: Rulebook, formulas: Iterable[Term], late: Iterable[Term] = ()
    ) -> None:
        self._rulebook = rulebook
        self._calls: defaultdict[str, list[_Call]] = defaultdict(list)
        self._known: set[Hashable] = set()
        self._matched: set[Hashable] = set()
        self._offered: set[str] = set()
        for level, terms in ((0, formulas), (_LATE_ROUND, late)):
            for call in (call for term in terms for call in calls_in(term)):
                # Every spelling counts here, since patterns match what is written.
                if call not in self._known:
                    self._known |= {call, shape(call)}
                    self._calls[_head(call)].append(_Call(call, level, 0))

    def round(self, level: int) -> list[Hint]:
        found: list[Hint] = []
        size = -1
        while size < len(self._known) and len(self._offered) < MAX_HINTS:
            size = len(self._known)
            for rule in self._rulebook.instance_rules:
                for calls, bindings in list(self._matches(rule, level - rule.delay)):
                    found += self._offer(rule, calls, bindings, level)
        return [*found, *self._estimates(level)]

    def _estimates(self, level: int) -> Iterator[Hint]:
        for calls in self._calls.values():
            for call in calls:
                if call.level == level - (not call.level) and len(call.term.args) == 1:
                    value = constant(call.term.args[0])
                    hint = None if value is None else self._rulebook.estimate(call.term, value)
                    if hint is not None:
                        yield hint._replace(level=level)

    def _matches(self, rule: Mark, level: int) -> Iterator[tuple[tuple[_Call, ...], Bindings]]:
        partial_matches: list[tuple[tuple[_Call, ...], Bindings]] = [((), {})]
        most = MAX_COMBINED if rule.when is not None or len(rule.patterns) < 3 else MAX_IN_TRIPLES
        for pattern in rule.patterns:
            calls = [call for call in self._calls.get(_head(pattern), ()) if call.level <= level]
            if rule.delay or len(rule.patterns) > 1:
                calls = [call for call in calls if call.unrolled <= 1]
            if len(rule.patterns) > 1:
                calls = sorted(calls, key=lambda call: call[1:])[:most]
            partial_matches = [
                ((*chosen, call), extended)
                for chosen, bindings in partial_matches
                for call in calls
                if _match(pattern, call.term, extended := dict(bindings))
            ]
        for chosen, bindings in partial_matches:
            identity = (rule, *(call.term for call in chosen))
            is_repeated = len({call.term for call in chosen}) < len(chosen) and rule.when is None
            if identity not in self._matched and not is_repeated:
                self._matched.add(identity)
                for complete in found_inside(rule.inside, chosen[0].term, bindings):
                    if rule.when is None or evident(_at(rule.when, complete)):
                        yield chosen, complete

    def _offer(
        self, rule: Mark, calls: Sequence[_Call], bindings: Bindings, level: int
    ) -> list[Hint]:
        hint = _instance(rule, calls[0].term, bindings)
        hint = hint._replace(level=level, unrolls=rule.unrolls and _counts_down(calls[0].term))
        if hint.formula.key in self._offered or INDEX.key in hint.formula.free:
            return []
        if evident(hint.formula) or len(self._offered) >= MAX_HINTS:
            return []
        self._offered.add(hint.formula.key)
        source = max(call.level for call in calls) + rule.delay
        unrolled = max(call.unrolled for call in calls) + hint.unrolls
        for call in calls_in(hint.formula):
            if shape(call) not in self._known:
                self._known.add(shape(call))
                is_free = rule.restates or (hint.unrolls and unrolled <= MAX_UNROLLING)
                self._calls[_head(call)].append(_Call(call, source + (not is_free), unrolled))
        return [hint]


def _counts_down(call: Term) -> bool:
    counters = [constant(arg) for arg in call.args if arg.sort is INT]
    return bool(counters) and all(c is not None and abs(c) <= MAX_UNROLLING for c in counters)


def _match(pattern: Term, term: Term, bindings: Bindings) -> bool:
    if pattern.sort is not term.sort:
        return False
    if pattern.op == "var":
        earlier = bindings.setdefault(pattern, term)
        form = polynomial if term.sort in (INT, REAL) else shape
        return earlier is term or form(earlier) == form(term)
    if pattern.op == "sub" and all(arg in bindings for arg in pattern.args):
        return polynomial(_at(pattern, bindings)) == polynomial(term)
    if (pattern.op, len(pattern.args)) != (term.op, len(term.args)) or pattern.data != term.data:
        return False
    return all(_match(*pair, bindings) for pair in zip(pattern.args, term.args, strict=True))


def found_inside(patterns: Sequence[Term], call: Term, bindings: Bindings) -> list[Bindings]:
    """The ways to find all the patterns in the term of a sum."""
    found = [bindings]
    for pattern in patterns:
        found = [
            extended
            for each in found
            for part in calls_in(apply(call.args[-1], INDEX))
            if _match(pattern, part, extended := dict(each))
        ]
    return found


def _at(term: Term, bindings: Bindings) -> Term:
    return substitute(term, list(bindings), list(bindings.values()))


def _instance(rule: Mark, call: Term, bindings: Bindings) -> Hint:
    if isinstance(rule.source, Symbol):
        equation = call == at_call(call, right_side(rule.source))
        return Hint(equation, lambda: opening(call).theorem)
    named = {name.data: term for name, term in bindings.items()}
    named |= {name: _at(lift(term), bindings) for name, term in rule.values.items()}
    formula, guards, values = _statement(rule), [], []
    while formula.op == "forall" or (formula.op == "implies" and formula.args[1].op == "forall"):
        if formula.op == "forall":
            values.append(lift(named[formula.hint], formula.data))
            formula = open_binder(formula, values[-1])
        else:
            guards.append(formula.args[0])
            formula = formula.args[1]
    for guard in reversed(guards):
        formula = Term("implies", (guard, formula))
    return Hint(formula, partial(_specialized, rule, values))


@cache
def _statement(rule: Mark) -> Term:
    assert isinstance(rule.source, Source)
    return rule.source.fact.statement


def _specialized(rule: Mark, values: list[Term]) -> Theorem:
    assert isinstance(rule.source, Source)
    return rule.source(*values).theorem
