"""Applies the library's symbols, functions and families to values."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, implies, length
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import (
    EVENTS,
    MEAN,
    OUTCOME,
    OUTCOMES,
    VECTOR,
    Domain,
    Indexed,
    Law,
    Mapped,
    Random,
    Value,
    innermost,
    plain,
    value_of,
)
from pacproof.checks.language.meaning.outcomes import over_outcomes
from pacproof.checks.language.meaning.overloads import Ambiguous, chosen, spelled, whole
from pacproof.checks.language.meaning.scope import Reading
from pacproof.checks.language.places import Written

Implied = Mapping[str, Term | Callable[[], Term]]


def vectors(dimension: Term) -> Domain:
    return Domain(VECTOR, lambda x: [length(x) == dimension], dimension)


class Symbols(Reading):
    def fitting(
        self, key: str, node: Written, operands: Sequence[Value], more: Implied
    ) -> Value | None:
        """The call of whichever symbol is spelled so and takes these operands."""
        implied: dict[str, Term | Callable[[], Term]] = {"Sigma": EVENTS, "M": MEAN}
        for operand in operands:
            for name, own in _implied_by(operand).items():
                known = implied.setdefault(name, own)
                if name == "d" and isinstance(known, Term) and not known.same(own):
                    raise self.error(node, f"these vectors have the dimensions {known} and {own}")
        implied |= more

        def get(name: str) -> Term | None:
            found = implied.get(name)
            return found if found is None or isinstance(found, Term) else found()

        try:
            term = chosen(key, [partial(self.as_argument, each) for each in operands], get)
        except Ambiguous as error:
            raise self.error(node, f"this has two readings: {error} are both spelled so") from None
        if term is None:
            return None
        declared = (*self.scope.variables, *self.bound)
        if MEAN.key in term.free and not any(OUTCOMES in e.sort.variables for e in declared):
            # "Let X ≥ 0" declares a number, of which far more is true.
            advice = 'declare one, as in "Let X be a random variable."'
            raise self.error(node, f"there is no random variable in this; {advice}")
        if term.sort.name == "Fun" and term.sort.args[0] is OUTCOMES:
            term = term(OUTCOME)
        dimension = get("d")
        is_vector = term.sort is VECTOR and dimension is not None
        return (
            Value(term, vectors(dimension)) if is_vector and dimension is not None else plain(term)
        )

    def applied(self, key: str, node: Written, *operands: Value, **more: Term) -> Value:
        found = self.fitting(key, node, operands, more)
        if found is None:
            nouns = " and ".join(dict.fromkeys(each.noun for each in operands))
            raise self.error(node, f"this is not read where its operands are {nouns}")
        # An operation may add a call of its own, as `x!` does to make x an integer.
        for part in found.term.args:
            if part.op == "call" and part.data.name == "whole" and part not in self.scope.places:
                self.record(part, node)
        return found

    def as_argument(self, value: Value, wanted: Sort) -> Term:
        """A symbol about random variables takes each as a function of the outcome."""
        if wanted.name != "Fun":
            return value.term
        if (
            isinstance(value.kind, Domain)
            and wanted.args[0] is OUTCOMES
            and value.term.sort.name != "Fun"
        ):
            return over_outcomes(value.term, wanted.args[1])
        result = wanted.args[1]
        if isinstance(value.kind, Indexed) and result.name == "Fun" and result.args[0] is OUTCOMES:
            with self.index("i") as i:
                member = value_of(value.term(i), value.kind.values).term
                return self.binder(
                    "lambda", i, bind("lambda", OUTCOME, lift(member, result.args[1]))
                )
        return value.term

    def entry(self, family: Value, index: Term) -> Value:
        kind = family.kind
        assert isinstance(kind, Indexed)
        if not kind.is_declared:
            return value_of(family.term(index), kind.values)
        ends = {
            name: end
            for name, end in (("first", kind.first), ("last", kind.last))
            if end is not None
        }
        return value_of(spelled(notations.SUBSCRIPT, family.term, index, **ends), kind.values)

    def at(self, function: Value, point: Value, node: Written) -> Value:
        kind = function.kind
        if not isinstance(kind, Mapped):
            raise self.error(node, "the function takes fewer arguments")
        domain = kind.domain
        point = self.coerced(point, domain, node)
        if kind.is_defined or domain.dimension is not None or not domain.conditions(point.term):
            return value_of(function.term(point.term), kind.values)
        return value_of(
            spelled(notations.VALUE, function.term, point.term, S=domain.as_set()), kind.values
        )

    def coerced(self, value: Value, domain: Domain, node: Written) -> Value:
        """The value, as one of the sort that the set has."""
        if domain.dimension is not None and value.term.op == "number" and value.term.data == 0:
            return self.applied(notations.ZERO, node, d=domain.dimension)
        if value.is_number and domain.sort in (INT, REAL):
            return plain(whole(value.term) if domain.sort is INT else lift(value.term, REAL))
        sizes = value.dimension, domain.dimension
        is_alike = sizes[0] is None or sizes[1] is None or sizes[0].same(sizes[1])
        if value.term.sort is not domain.sort or not is_alike:
            wanted = Value(Term("var", (), "x", domain.sort), domain).noun
            wanted += "" if sizes[1] is None else f" of dimension {sizes[1]}"
            raise self.error(node, f"this is {value.noun}, where {wanted} is needed")
        return value

    def of_each_member(
        self, family: Value, say: Callable[[Value, Term], Term], node: Written
    ) -> Term:
        kind = family.kind
        assert isinstance(kind, Indexed)
        if kind.first is None:
            raise self.error(node, "say which members are meant, as in S_1, …, S_n")
        with self.index("i" if kind.last is not None else "t", kind.first) as i:
            ends = [kind.first <= i, *([] if kind.last is None else [i <= kind.last])]
            return self.for_all(i, ends, say(self.entry(family, i), i))

    def of_each(self, value: Value, say: Callable[[Value], Term], node: Written) -> Term:
        """What is said of a family or a function is said of all its values."""
        kind, again = value.kind, partial(self.of_each, say=say, node=node)
        if isinstance(kind, Indexed):
            return self.of_each_member(value, lambda member, _: again(member), node)
        if isinstance(kind, Mapped):
            name = kind.domain.sort.name[0].lower() if kind.domain.sort.is_variable else "x"
            with self.index(name, sort=kind.domain.sort) as x:
                found = again(self.at(value, Value(x, kind.domain), node))
                return self.for_all(x, kind.domain.conditions(x), found)
        return say(value)

    def for_all(self, bound: Term, guards: Sequence[Term], body: Term) -> Term:
        if body is TRUE:
            return TRUE
        return self.binder("forall", bound, implies(all_of(*guards), body) if guards else body)


def _implied_by(operand: Value) -> dict[str, Term]:
    kind, inner = operand.kind, innermost(operand.kind)
    found: dict[str, Term | None] = {"d": operand.dimension}
    if isinstance(kind, Mapped):
        found = {"d": kind.domain.dimension, "S": kind.domain.as_set()}
    if isinstance(kind, Indexed):
        found = {"first": kind.first, "last": kind.last}
    if isinstance(kind, Law):
        found["T"] = kind.on.algebra
    elif isinstance(inner, Domain | Random):
        found["T"] = (inner.values if isinstance(inner, Random) else inner).algebra
    return {name: term for name, term in found.items() if term is not None}
