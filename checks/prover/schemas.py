"""A lemma as matching sees it: its variables, its hypotheses and its conclusion."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.substitution import bind_all, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.matching import Match, Pattern, filled, match

# It ends the name of a variable that an instance leaves general.
GENERAL = "_any"
_MOST_COMPLETIONS = 6


def conjuncts(formula: Term) -> list[Term]:
    if formula.op != "and":
        return [formula]
    return [part for arg in formula.args for part in conjuncts(arg)]


def split(theorem: Theorem) -> list[Theorem]:
    """A theorem for each of `conjuncts`."""
    if theorem.statement.op != "and":
        return [theorem]
    positions = range(len(theorem.statement.args))
    return [part for at in positions for part in split(rules.conjunct(theorem, at))]


@cache
def variables_in(term: Term) -> tuple[Term, ...]:
    return tuple({part.key: part for part in subterms(term) if part.op == "var"}.values())


class Schema:
    def __init__(self, fact: Fact) -> None:
        self.fact = fact
        self.binders: list[Term] = []
        self.hypotheses: list[Pattern] = []
        formula = fact.statement
        while formula.op in ("forall", "implies"):
            if formula.op == "forall":
                self.binders.append(formula)
            else:
                self.hypotheses.append(Pattern(formula.args[0], len(self.binders)))
            formula = formula.args[-1]
        self.conclusion = Pattern(formula, len(self.binders))

    @cached_property
    def nothing_known(self) -> Match:
        fixed = () if self.fact.is_general else self.fact.statement.sort_variables
        return Match({}, {sort: sort for sort in fixed})

    @cached_property
    def conditions(self) -> list[Pattern]:
        """The conjuncts of the hypotheses."""
        return [Pattern(part, at) for whole, at in self.hypotheses for part in conjuncts(whole)]

    def lacks_a_sort(self, found: Match) -> bool:
        return not self.fact.statement.sort_variables <= found.sorts.keys()

    def unsettled(self, found: Match) -> list[str]:
        """The names of the variables that have no value."""
        return [binder.hint for at, binder in enumerate(self.binders) if at not in found.values]

    def concluding(
        self, goal: Term, facts: Sequence[Term], *, is_lenient: bool = False
    ) -> Iterator[Instance]:
        """The instances that conclude the goal. The facts settle what the goal leaves open."""
        for part in _readings(self.conclusion.term):
            pattern = Pattern(part, self.conclusion.scope)
            found = match(pattern, goal, self.nothing_known, is_lenient=is_lenient)
            for each in self._completions(found, facts) if found else ():
                if not self.unsettled(each) and not self.lacks_a_sort(each):
                    yield Instance(self, each)

    def _completions(self, found: Match, facts: Sequence[Term]) -> list[Match]:
        partial = [found]
        for condition in sorted(self.conditions, key=lambda each: each.term.op in ("le", "lt")):
            extended = []
            for known in partial:
                if not condition.unknowns <= known.values.keys():
                    extended += [more for f in facts if (more := match(condition, f, known))]
                extended.append(known)
            partial = sorted(extended, key=lambda each: -len(each.values))[:_MOST_COMPLETIONS]
        return partial


def _readings(conclusion: Term) -> Iterator[Term]:
    """The formulas that a conclusion may be cited for."""
    if conclusion.op == "and":
        yield conclusion
    for part in conjuncts(conclusion):
        yield part
        if part.op == "eq":
            yield Term("eq", part.args[::-1])
            if part.args[0].sort is BOOL:
                yield from part.args


class Instance(NamedTuple):
    schema: Schema
    found: Match

    def _complete(self) -> tuple[Match, list[Term]]:
        """With a variable for each value that was not found, and all that stays general."""
        whole = self.found.copy()
        for at, binder in enumerate(self.schema.binders):
            if at not in whole.values:
                name = f"{binder.hint.rstrip(chr(39)) or 'x'}_{at}{GENERAL}"
                whole.values[at] = Term("var", (), name, binder.data.substitute(whole.sorts))
        used = (each for value in whole.values.values() for each in variables_in(value))
        return whole, list({each.key: each for each in used if is_general(each)}.values())

    @property
    def formula(self) -> Term:
        whole, general = self._complete()
        formula = filled(self.schema.conclusion, whole)
        for hypothesis in reversed(self.schema.hypotheses):
            formula = Term("implies", (filled(hypothesis, whole), formula))
        return bind_all("forall", general, formula)

    def derive(self) -> Theorem:
        whole, general = self._complete()
        theorem = self.schema.fact.at_sorts(whole.sorts).theorem
        assumed: list[Term] = []
        position = 0
        while position < len(self.schema.binders) or len(assumed) < len(self.schema.hypotheses):
            if theorem.statement.op == "forall":
                theorem = rules.specialize(theorem, whole.values[position])
                position += 1
            else:
                assumed.append(theorem.statement.args[0])
                theorem = rules.detach(theorem, rules.assume(assumed[-1]))
        for hypothesis in reversed(assumed):
            theorem = rules.discharge(hypothesis, theorem)
        for variable in reversed(general):
            theorem = rules.generalize(variable, theorem)
        return theorem


def is_general(variable: Term) -> bool:
    return bool(variable.data.endswith(GENERAL))


def vagueness(schema: Schema) -> int:
    """A lemma whose conclusion fits any function at all is the last to be tried."""
    functions = [arg for arg in schema.conclusion.term.args if arg.sort.name == "Fun"]
    return sum(f.op != "lambda" or (2 if f.args[0].op == "apply" else 0) for f in functions)
