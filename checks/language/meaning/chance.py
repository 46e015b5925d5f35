"""Probabilities, means, and the filtration that is meant where none is named."""

from dataclasses import replace

from pacproof.checks.core.logic.coercion import combine, lift
from pacproof.checks.core.logic.formulas import if_else, implies
from pacproof.checks.core.logic.sorts import BOOL, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.finiteness import may_be_infinite, with_convergence
from pacproof.checks.language.meaning.indices import shifted
from pacproof.checks.language.meaning.kinds import (
    ALGEBRA,
    OUTCOMES,
    Domain,
    Indexed,
    Law,
    Random,
    Value,
    is_random,
    plain,
)
from pacproof.checks.language.meaning.large import Large
from pacproof.checks.language.meaning.outcomes import almost_surely
from pacproof.checks.language.meaning.overloads import key_of, written
from pacproof.checks.language.places import Written
from pacproof.checks.language.tree import Node

RELATIONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge", "=": "eq"}


class Chance(Large):
    def converging(self, formula: Term, node: Node) -> Term:
        """For a place where a formula may be false, and a limit need not exist."""
        if may_be_infinite(formula, self.scope.hypotheses):
            advice = 'write "… converges and …", or assume that it converges'
            raise self.error(node, f"where the series is +∞ this has two readings; {advice}")
        return with_convergence(formula)

    def decided(self, node: Node) -> Term:
        return self.converging(self.truth(node), node)

    def of_probability(self, node: Node) -> Value:
        if node.items:
            return self._drawn(notations.PROBABILITY, node)
        with self.nested(is_pointwise=True):
            event = plain(self.decided(node.args[0]))
            given = [self._condition(each) for each in node.args[1:]]
        if given and given[0].term.sort is ALGEBRA:
            return self.applied(
                notations.MEAN_GIVEN, node, plain(if_else(event.term, 1, 0)), *given
            )
        self._require_chance(node, event, *given)
        return self.applied(
            notations.PROBABILITY_GIVEN if given else notations.PROBABILITY, node, event, *given
        )

    def _require_chance(self, node: Node, *values: Value) -> None:
        """Where nothing is random, E and P are likelier to be names that were not declared."""
        if not self.is_prose and not any(is_random(each.term) for each in values):
            advice = 'declare one, as in "Let X be a random variable."'
            raise self.error(node, f"there is no random variable in this; {advice}")

    def require_drawn(self, value: Value, node: Written) -> None:
        """Of a declared name or its member, which the text treats as a random variable."""
        term = written(value.term)[0] if key_of(value.term) == notations.SUBSCRIPT else value.term
        if term.op == "var" and OUTCOMES not in term.sort.variables:
            advice = 'say "random variable" where it is declared, if it is one'
            raise self.error(node, f"{term.data.rstrip('_')} is not declared as random; {advice}")

    def of_mean(self, node: Node) -> Value:
        if node.items:
            return self._drawn(notations.MEAN, node)
        with self.nested(is_pointwise=True):
            if not self.is_prose and node.args[0].names - self.scope.names.keys():
                self._require_chance(node)
            value = plain(self.number(node.args[0]))
            given = [self._condition(each) for each in node.args[1:]]
        self._require_chance(node, value, *given)
        # The mean of a number that was called real may be meant.
        if value.term.op != "var" or value.term.data in self.scope.unsorted:
            self.require_drawn(value, node.args[0])
        if not given or given[0].term.sort is ALGEBRA:
            return self.applied(
                notations.MEAN_GIVEN if given else notations.MEAN, node, value, *given
            )
        on_event = self.applied(
            notations.MEAN, node, plain(value.term * if_else(given[0].term, 1, 0))
        )
        return plain(on_event.term / self.applied(notations.PROBABILITY, node, *given).term)

    def _drawn(self, key: str, node: Node) -> Value:
        (item,), named = node.items, node.items[0].description.within[0]
        law = self.value(named)
        if not isinstance(law.kind, Law):
            raise self.error(named, f"this is {law.noun}, where a distribution is needed")
        if node.args[1:]:
            raise self.error(node.args[1], "a condition is not read under a named distribution")
        name, on = item.heads[0].name, law.kind.on
        with self.nested(), self.index(name, sort=on.sort) as drawn:
            self.scope.names[name] = Value(drawn, on)
            body = (
                lift(self.number(node.args[0]), REAL)
                if key == notations.MEAN
                else self.truth(node.args[0])
            )
            function = self.binder("lambda", drawn, body)
        return self.applied(key, node, plain(function), M=law.term)

    def _condition(self, node: Node) -> Value:
        """An event, or the σ-algebra of what is known."""
        found = None if node.op == "members" else self.value(node)
        if found is not None and found.term.sort is BOOL:
            return plain(self.converging(found.term, node))
        return self.known_from(node, found)

    def known_from(self, node: Node, found: Value | None = None) -> Value:
        if node.op == "members" and node.args[2:]:
            family = self.of_name(node.args[0])
            assert isinstance(family.kind, Indexed)
            first, last = map(self.integer, node.args[1:])
            return self.entry(
                self.generated(Value(family.term, replace(family.kind, first=first)), node), last
            )
        return self.algebra_of(found or self.value(node), node)

    def algebra_of(self, value: Value, node: Written) -> Value:
        if value.term.sort is ALGEBRA:
            return value
        if isinstance(value.kind, Indexed) and value.kind.last is not None:
            return self.entry(self.generated(value, node), value.kind.last)
        value = plain(if_else(value.term, 1, 0)) if value.term.sort is BOOL else value
        return self.applied(notations.GENERATED, node, value)

    def of_generated(self, node: Node) -> Value:
        if node.args[1:]:
            raise self.error(node, "write σ(X), or σ(X_1, …, X_t)")
        return self.known_from(node.args[0])

    def generated(self, family: Value, node: Written) -> Value:
        """Its filtration is trivial before its first member."""
        kind = family.kind
        assert isinstance(kind, Indexed)
        term = self.applied(notations.HISTORY, node, family).term
        assert kind.first is not None
        return Value(term, Indexed(shifted(kind.first, -1), kind.last, Domain(ALGEBRA), False))

    def history(self, node: Written, family: Value | None = None) -> Value:
        families = [
            v
            for v in self.scope.names.values()
            if isinstance(v, Value) and isinstance(v.kind, Indexed)
        ]
        found = [each for each in families if each.term.sort.args[1] is ALGEBRA]
        if not found:
            random = [
                v
                for v in families
                if isinstance(v.kind, Indexed) and isinstance(v.kind.values, Random)
            ]
            found = [self.generated(each, node) for each in ([family] if family else random)]
        if len(found) != 1:
            problem = "there are several that it could be" if found else "there is none to take"
            advice = 'name it, as in "with respect to the filtration $(\\mathcal{F}_t)_{t \\ge 0}$"'
            raise self.error(node, f"this needs a filtration, and {problem}; {advice}")
        return found[0]

    def of_surely(self, node: Node) -> Value:
        with self.nested(is_pointwise=True):
            formula = self.truth(node.args[0])
        if formula.op == "and" and not all(map(is_random, formula.args)):
            parts = (almost_surely(each) if is_random(each) else each for each in formula.args)
            return plain(Term("and", tuple(parts)))
        return plain(almost_surely(formula) if is_random(formula) else formula)

    def of_probably(self, node: Node) -> Value:
        with self.nested(is_pointwise=True):
            event = plain(self.truth(node.args[0]))
        level, sign = self.number(node.args[1]), node.data[0]
        drawn = {key for each in node.args[2:] for key in self.value(each).term.free}
        for each in (*self.scope.variables, *self.bound) if drawn else ():
            if OUTCOMES in each.sort.variables and each.key in event.term.free - drawn:
                advice = f"{each.data} is random too; name it as well, or leave this out"
                raise self.error(node.args[2], f"this has two readings, since {advice}")
        if sign not in RELATIONS:
            raise self.error(node.args[1], 'write "with probability at least"')
        if sign == "=" and level is lift(1):
            return plain(almost_surely(event.term))
        # A condition that is not random says when the bound holds, and is no part of the event.
        op, is_after = node.args[0].op, node.data[1] == "after"
        is_provided = (op == "if" or (op == "implies" and is_after)) and event.term.op == "implies"
        is_provided = is_provided and not is_random(event.term.args[0])
        # In "E[X] > 0 and Y > 0 with probability at most p" the first part may stand by itself.
        is_mixed = op in ("and", "or") and sign[0] != ">" and not is_random(event.term.args[0])
        is_split = (op in ("if", "iff", "implies") or is_mixed) and not node.args[0].is_bracketed
        if is_after and is_split and not is_provided:
            advice = "put it first, before what it covers"
            raise self.error(node.args[1], f"this probability has two readings; {advice}")
        *given, claimed = event.term.args if is_provided else [event.term]
        chance = self.applied(notations.PROBABILITY, node, plain(self.converging(claimed, node)))
        found = combine(RELATIONS[sign], chance.term, level)
        return plain(implies(*given, found) if given else found)
