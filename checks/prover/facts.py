"""Facts: theorems, with the ways to instantiate and take them apart."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import Operand, lift
from pacproof.checks.core.logic.formulas import unused_variable
from pacproof.checks.core.logic.sorts import Sort, difference
from pacproof.checks.core.logic.symbols import Symbol, expand
from pacproof.checks.core.logic.terms import Term


class Source:
    """Whatever can be cited in a proof: a fact, a subproof, a lemma, a claim or an axiom."""

    @property
    def fact(self) -> Fact:
        raise NotImplementedError

    def __call__(self, *values: Operand, **named: Operand) -> Fact:
        """Instantiate the leading ∀s, in order or by name, and with them the sort variables.

        Variables that get no value stay general. Hypotheses stay hypotheses, and a value for a
        natural adds the hypothesis that it is not negative.
        """
        fact = self.fact
        binders = _leading_binders(fact.statement)
        names = [binder.hint for binder in binders]
        if len(values) > len(names) or not named.keys() <= set(names[len(values) :]):
            raise Rejected(f"these values do not fit the variables {names} of `{fact.statement}`")
        given = {**dict(enumerate(values)), **{names.index(k): v for k, v in named.items()}}
        sorts: dict[Sort, Sort] = {}
        terms = {}
        for position in sorted(given):
            wanted = binders[position].data
            known = wanted.variables <= sorts.keys()
            term = terms[position] = lift(
                given[position], wanted.substitute(sorts) if known else None
            )
            if term.sort is not wanted and not known:
                term = terms[position] = lift(term, wanted)
            if not wanted.match(term.sort, sorts):
                raise Rejected(
                    f"{names[position]} has sort {wanted.substitute(sorts)}, but `{term}` has "
                    f"{term.sort}{difference(wanted, term.sort, sorts)}"
                )
        return Fact(_specialized(fact.at_sorts(sorts).theorem, terms), fact.name)

    def at_sorts(self, sorts: Mapping[Sort, Sort]) -> Fact:
        fact = self.fact
        changes = tuple((old, new) for old, new in sorts.items() if old is not new)
        return Fact(
            rules.choose_sorts(fact.theorem, changes) if changes else fact.theorem, fact.name
        )

    def parts(self) -> list[Fact]:
        """The conjuncts."""
        fact = self.fact
        if fact.statement.op != "and":
            return [fact]
        positions = range(len(fact.statement.args))
        return [Fact(rules.conjunct(fact.theorem, at), fact.name) for at in positions]

    def unfolded(self, *symbols: Symbol) -> Fact:
        """The same fact, with these definitions opened everywhere."""
        fact = self.fact
        opened = expand(fact.statement, symbols)
        return Fact(rules.restate(fact.theorem, opened, symbols), fact.name)


class Fact(Source):
    """A general fact has its sort variables chosen to suit each step that cites it."""

    def __init__(self, theorem: Theorem, name: str = "", *, is_general: bool = False) -> None:
        self.theorem = theorem
        self.statement = rules.derivation(theorem).statement
        self.name = name
        self.is_general = is_general

    @property
    def fact(self) -> Fact:
        return self

    def __repr__(self) -> str:
        return repr(self.theorem)


def _leading_binders(formula: Term) -> list[Term]:
    binders = []
    while formula.op in ("forall", "implies"):
        if formula.op == "forall":
            binders.append(formula)
        formula = formula.args[-1]
    return binders


def _specialized(theorem: Theorem, values: dict[int, Term]) -> Theorem:
    taken = frozenset().union(
        theorem.statement.free,
        *(term.free for term in values.values()),
        *(term.free for term in rules.derivation(theorem).hypotheses.values()),
    )
    undo: list[Callable[[Theorem], Theorem]] = []
    position = 0
    while values:
        formula = theorem.statement
        if formula.op == "implies":
            undo.append(partial(rules.discharge, formula.args[0]))
            theorem = rules.detach(theorem, rules.assume(formula.args[0]))
            continue
        value = values.pop(position, None)
        if value is None:
            value = unused_variable(formula, taken)
            taken |= value.free
            undo.append(partial(rules.generalize, value))
        theorem = rules.specialize(theorem, value)
        position += 1
    for step in reversed(undo):
        theorem = step(theorem)
    return theorem


def law(name: str) -> Fact:
    return Fact(rules.law(name), name, is_general=True)


def extensionality(left: Operand, right: Operand) -> Fact:
    """Two functions, sets or tuples that agree everywhere are equal."""
    return law("equal tuples" if lift(left).sort.name == "Tuple" else "equal functions")(
        left, right
    )


def choice(members: Operand) -> Fact:
    """If anything is in the set, so is the element that `some` picks from it."""
    return law("choice")(members)


def opening(call: Term) -> Fact:
    """The defining equation of one call, such as `opening(power(x, n + 1))`."""
    if call.op != "call":
        raise Rejected(f"`{call}` is not a call of a defined symbol")
    symbol: Symbol = call.data
    sorts = symbol.assignment(tuple(arg.sort for arg in call.args), call.sort)
    theorem = Fact(rules.definition(symbol)).at_sorts(sorts).theorem
    for argument in call.args:
        theorem = rules.specialize(theorem, argument)
    return Fact(theorem, symbol.name)
