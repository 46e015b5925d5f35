"""Comparisons, connectives and quantifiers, and the sentences that are made of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pacproof.checks.core.logic.coercion import combine
from pacproof.checks.core.logic.formulas import all_of, iff, implies
from pacproof.checks.core.logic.sorts import BOOL, INT, SortError
from pacproof.checks.core.logic.substitution import rebuild, subterms
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.declarations import Declarations
from pacproof.checks.language.meaning.finiteness import finite
from pacproof.checks.language.meaning.kinds import (
    EVENTS,
    MEAN,
    Domain,
    Mapped,
    Subset,
    Value,
    is_natural,
    is_random,
    plain,
)
from pacproof.checks.language.meaning.large import guards_by_variable
from pacproof.checks.language.meaning.outcomes import almost_surely, surely
from pacproof.checks.language.meaning.overloads import key_of, written
from pacproof.checks.language.meaning.scope import Binding
from pacproof.checks.language.meaning.traits import compared, joined
from pacproof.checks.language.reach import PROVIDED, indices_of, put_back, spoken_parts
from pacproof.checks.language.tree import Description, Item, Node

_MEANS = (notations.MEAN, notations.MEAN_GIVEN, notations.PROBABILITY, "Var")


def _is_infinite(operand: Value | Node) -> bool:
    if isinstance(operand, Node) and operand.op == "neg":
        operand = operand.args[0]
    return isinstance(operand, Node) and operand.op == "infinity"


def _without_bars(term: Term) -> Term:
    """E|X| < ∞ says just that X is integrable."""
    values = written(term)[0] if key_of(term) == notations.MEAN else term
    if values.op != "lambda" or (values.args[0].op, values.args[0].hint) != ("ite", "abs"):
        return term
    signed = rebuild(values, values.args[0].args[2:])
    return rebuild(term, tuple(signed if arg is values else arg for arg in term.args))


class Formulas(Declarations):
    def value(self, node: Node) -> Value:
        method = getattr(self, f"of_{node.op}", None)
        if method is None:
            raise self.error(node, "this is not read here")
        try:
            found: Value = method(node)
        except SortError as error:
            raise self.error(node, str(error)) from None
        if found.term.op != "number":
            self.record(found.term, node)
        return found

    def of_unsure(self, node: Node) -> Value:
        advice = 'start with "there is" for a fixed value, or "almost surely," for a random one'
        problem = f'after "almost surely" this has two readings; {advice}'
        raise self.error(node.items[0].description, problem)

    def of_choice(self, node: Node) -> Value:
        found = self.value(node.args[0])
        for name in node.data if is_random(found.term) and not self.is_pointwise else ():
            chosen = self.scope.names[name]
            if isinstance(chosen, Value) and not is_random(chosen.term):
                advice = 'declare it as a random variable, or add "almost surely" if it is fixed'
                raise self.error(node, f"this could make {name} depend on the outcome; {advice}")
        return found

    def of_chain(self, node: Node) -> Value:
        return plain(self.chain(node, node.args))

    def chain(self, node: Node, operands: Sequence[Value | Node]) -> Term:
        values = [
            self.value(e) if isinstance(e, Node) and not _is_infinite(e) else e for e in operands
        ]
        links = []
        for sign, pair, sides in zip(node.data, pairwise(values), pairwise(node.args), strict=True):
            links.append(self._link(sign, pair, sides))
            self.record(
                links[-1],
                replace(
                    node,
                    start=min(each.start for each in sides),
                    end=max(each.end for each in sides),
                ),
            )
        found = joined([each for each in links if each is not TRUE])
        if links[1:]:
            self.scope.chains[found] = tuple(links)
        return found

    def _link(
        self, sign: str, pair: tuple[Value | Node, Value | Node], sides: tuple[Node, Node]
    ) -> Term:
        if isinstance(pair[0], Node) or isinstance(pair[1], Node):
            return self._with_infinity(sign, pair, sides)
        left, right = self.matched([pair[0], pair[1]], sides)
        is_fixed = left.term.op == "var" or key_of(left.term) == notations.SUBSCRIPT
        if sign == "=" and is_fixed and not (self.is_pointwise or is_random(left.term)):
            self._require_fixed(right, sides[0])
        if left.is_number and right.is_number and sign != "⊆":
            return compared(sign, left.term, right.term)
        is_alike = left.term.sort is right.term.sort and isinstance(left.kind, Domain | Subset)
        is_event = left.term.sort is BOOL and self.is_prose
        if is_alike and sign == "⊆" and isinstance(left.kind, Subset):
            with self.index("x", sort=left.kind.of.sort) as x:
                return self.for_all(x, [left.term(x)], right.term(x))
        if is_alike and is_event and sign in ("⊆", "="):
            found = (implies if sign == "⊆" else iff)(left.term, right.term)
            return almost_surely(found) if is_random(found) and not self.is_pointwise else found
        if is_alike and sign in ("=", "!=") and left.term.sort is not BOOL:
            return compared(sign, left.term, right.term)
        for value, node in zip((left, right), sides, strict=True):
            self.as_number(value, node)
        raise self.error(sides[0], "⊆ is read between events, or between subsets of one set")

    def _require_fixed(self, value: Value, name: Node) -> None:
        """A recursion with random steps would else say that they are constant."""
        if is_random(value.term):
            advice = 'declare it as random, or add "almost surely" if it is meant to be fixed'
            raise self.error(name, f"this is not declared as random, but its value is; {advice}")

    def _with_infinity(
        self, sign: str, pair: tuple[Value | Node, Value | Node], sides: tuple[Node, Node]
    ) -> Term:
        at = isinstance(pair[1], Node)
        value, infinity = pair[not at], sides[at]
        is_above = at == (infinity.op == "infinity")
        if isinstance(value, Node) or sign != ("<" if is_above else ">"):
            return self.of_infinity(infinity).term
        term = self.as_number(value, sides[not at])
        found = finite(_without_bars(term))
        if (
            not found
            and term.op not in ("var", "number")
            and key_of(term) not in (notations.SUBSCRIPT, *notations.BETWEEN.values())
        ):
            raise self.error(
                sides[not at], "say of a mean, a series or a supremum alone that it is finite"
            )
        return all_of(*found)

    def of_converges(self, node: Node) -> Value:
        found = [need for each in node.args for need in finite(self.limit_of(each).term)]
        if not found:
            raise self.error(node, "this is said of a sequence, a series or a limit")
        return plain(all_of(*found))

    def of_is(self, node: Node) -> Value:
        said = node.description
        assert said is not None
        subjects = [self._subject(each) for each in node.args]
        if said.domains and all(isinstance(each.kind, Mapped) for each in subjects):
            subjects = [self.restricted(each, said) for each in subjects]
            said = replace(said, domains=[])
        found = []
        for subject in subjects:
            self.require_noun(subject, said)
            if not (self.is_pointwise or self.is_claiming) and self.is_chosen(said):
                self.require_drawn(subject, node)
            if said.noun in ("random", "event"):
                found.append(
                    self.of_each(subject, lambda each: self.measurable(node, EVENTS, each), node)
                )
        return plain(
            joined(
                [*found, *self.described(subjects, said, list(map(self.collection, said.within)))]
            )
        )

    def _subject(self, node: Node) -> Value:
        """In "M is a martingale" the letter stands for the family."""
        if (
            node.op == "name"
            and node.data not in self.scope.names
            and node.data + "_" in self.scope.names
        ):
            node = replace(node, data=node.data + "_")
        return self.value(node)

    def of_not(self, node: Node) -> Value:
        return plain(~self.decided(node.args[0]))

    def of_and(self, node: Node) -> Value:
        op = "or" if node.op == "or" else "and"
        left, right = map(self.decided if op == "or" else self.truth, node.args)
        is_apart = self.is_prose and node.args[0].is_bracketed
        found = Term(op, (left, right)) if is_apart else combine(op, left, right)
        if node.op == "rows":
            links = (self.scope.chains.get(each, (each,)) for each in (left, right))
            self.scope.chains[found] = tuple(link for each in links for link in each)
        return plain(found)

    of_or = of_rows = of_and

    def of_implies(self, node: Node) -> Value:
        left, right = map(self.truth, node.args)
        self._require_one_level(node, left, right)
        found = implies(left, right)
        return plain(self.converging(found, node) if is_random(left) else found)

    def of_iff(self, node: Node) -> Value:
        left, right = map(self.decided, node.args)
        self._require_one_level(node, left, right)
        self._require_one_level(node, right, left)
        return plain(iff(left, right))

    def _require_one_level(self, node: Node, given: Term, found: Term) -> None:
        """X ≥ 0 implies E[X] ≥ 0 if it holds almost surely, but not at each outcome by itself."""
        is_of_law = MEAN.key in found.free and not is_random(found)
        if is_random(given) and is_of_law and not self.is_pointwise:
            advice = 'write "(… almost surely)" on one side, or start with "almost surely,"'
            raise self.error(node, f"this has two readings; {advice}")

    def of_forall(self, node: Node) -> Value:
        return plain(self.quantifier(node.op, node, "bound"))

    def of_exists(self, node: Node) -> Value:
        found = self.quantifier(node.op, node, "bound")
        for item in node.items:
            if self._may_vary(item.description, found, is_after=node.data == "after"):
                problem = "here this constant could depend on what comes before it"
                advice = 'start with "There is a constant … such that for all …"'
                raise self.error(item.heads[0], f"{problem}; {advice}, or drop the word")
        return plain(found)

    def _may_vary(self, said: Description, formula: Term, *, is_after: bool) -> bool:
        """Whether what is called a constant could be chosen after something that varies."""
        if said.is_universal and self.is_claiming:
            return bool(formula.free)
        is_inside = (is_after or said.is_universal) and not self.quantified.isdisjoint(formula.free)
        is_drawn = self.is_pointwise and is_random(formula)
        return (said.is_constant or said.is_universal) and (is_inside or is_drawn)

    def quantifier(self, op: str, node: Node, role: str) -> Term:
        with self.nested():
            binding = self.introduce(node.items, node.args, role)
            self.witnesses |= {each.key for each in binding.variables if op == "exists"}
            parts = [
                self.truth(part)
                for arg in node.args
                for part in (spoken_parts(arg) if node.data == "after" else [arg])
            ]
            guards = [*self.implied_range(binding.bare, [*parts, *binding.guards]), *binding.guards]
            keys = {each.key for each in binding.variables}
            # In "x_0 = 1 and x_{t+1} ≤ x_t for all t" the first part holds even if there is no t.
            is_free = op == "forall" and parts[1:]
            apart = [each for each in parts if is_free and keys.isdisjoint(each.free)]
            inside = [each for each in parts if not any(each is other for other in apart)]
            return joined(
                [*apart, self.closed(op, binding.variables, guards, joined(inside))]
                if inside or not apart
                else apart
            )

    def closed(
        self, op: str, variables: Sequence[Term], guards: Sequence[Term], body: Term
    ) -> Term:
        if not variables:
            return implies(*guards, body) if guards else body
        pairs = zip(variables, guards_by_variable(variables, guards), strict=True)
        for variable, own in reversed(list(pairs)):
            if op == "forall":
                body = self.binder(op, variable, implies(*own, body) if own else body)
            else:
                rest = [] if body is TRUE else body.args if body.op == "and" else [body]
                body = self.binder(op, variable, all_of(*own, *rest) if own else body)
        return body

    def of_if(self, node: Node) -> Value:
        if self._is_at_each_outcome(node):
            return self.value(put_back(*node.args))
        *assumed, concluded = node.args
        return plain(self._under(assumed, concluded))

    def _is_at_each_outcome(self, node: Node) -> bool:
        """In "there is c such that X > c whenever Y > 0" nothing is assumed of Y."""
        is_taken_out = (node.args[-1].op, node.args[-1].data) == ("exists", PROVIDED)
        return is_taken_out and is_random(self.truth(node.args[0]))

    def of_where(self, node: Node) -> Value:
        for each in node.args[1:]:
            self._require_no_witness(each, node.args[0])
        return plain(self._under(node.args[1:], node.args[0]))

    def _require_no_witness(self, node: Node, body: Node) -> None:
        """In "where C is a constant" or "where C is some number", one C may be enough."""
        is_declared = node.op == "let" and node.items[0].value is None
        if not is_declared:
            return
        source = self.place(node).source
        if re.search(r"constant|\b(?:is|are)\s+some\b", source):
            advice = 'write "there is a constant … such that", or declare it before'
            raise self.error(node, f"this constant has two readings; {advice}")
        # As in "n = 2k, where k is an integer".
        while body.op == "if" and not body.is_bracketed:
            body = body.args[-1]
        equations = [each for each in spoken_parts(body) if each.data == ("=",)]
        for name in indices_of(node) - self.scope.names.keys():
            sides = [sum(name in e.free_names for e in each.args) for each in equations]
            if set(sides) - {0} == {1} and not re.search(r"\b(?:any|arbitrary)\b", source):
                advice = 'write "for some" or "for all"'
                raise self.error(
                    node, f"on one side of an equation this has two readings; {advice}"
                )

    def _under(self, assumed: Sequence[Node], concluded: Node) -> Term:
        with self.nested():
            binding = Binding([], [], {})
            for each in assumed:
                if each.op == "let":
                    found = self.introduce(each.items, (), "bound")
                    binding.variables.extend(found.variables)
                binding.guards.extend(found.guards if each.op == "let" else [self.truth(each)])
            body = self.truth(concluded)
            self._require_clear_side(assumed, body)
            guards = binding.guards
            if not self.is_pointwise and self.are_hypotheses(guards, body, concluded):
                guards = list(map(surely, guards))
            whole = self.closed("forall", binding.variables, guards, body)
            return self.converging(whole, concluded) if any(map(is_random, guards)) else whole

    def _require_clear_side(self, assumed: Sequence[Node], body: Term) -> None:
        """In "X > 0 if Y > 0 almost surely" the last words may be about the whole."""
        for each in assumed if is_random(body) else ():
            if (each.op, each.data) == ("surely", "side") and is_random(self.truth(each.args[0])):
                advice = 'write "almost surely" on both sides, or start with it'
                raise self.error(each, f"this has two readings; {advice}")

    def are_hypotheses(self, guards: Sequence[Term], body: Term, node: Node) -> bool:
        """Whether what follows "if" holds almost surely, rather than at the outcome in hand."""
        if not (is_random(body) and any(map(is_random, guards))):
            return True
        if any(key_of(part) in _MEANS for part in subterms(body)):
            advice = 'write "Assume that …", or "almost surely, if …"'
            raise self.error(
                node, f'after an "if" about random variables this has two readings; {advice}'
            )
        return False

    # Sentences.

    def suppose(self, node: Node) -> None:
        """Takes in a declaration or a hypothesis."""
        node = _lifted(node)
        if node.op == "let":
            self.adopt(self.introduce(node.items, (), "let"))
        elif node.op in ("all", "choice"):
            if node.op == "choice":
                self.of_choice(node)
            for each in node.args:
                self.suppose(each)
        elif node.op == "where" and not node.is_bracketed:
            body, *given = node.args
            later = []
            for each in given:
                if each.op == "let" or body.op != "all" or each.names <= self.scope.names.keys():
                    self.suppose(each)
                else:
                    later.append(each)
            for each in (body, *later):
                self.suppose(each)
        else:
            for part in spoken_parts(node):
                found = self.truth(part)
                is_spoken = self.is_prose and not part.is_bracketed and part.op in ("is", "forall")
                pieces = (
                    found.args
                    if is_spoken and found.op == "and" and part.op == "forall"
                    else [found]
                )
                self.scope.hypotheses += [surely(each) for each in pieces if each is not TRUE]

    def adopt(self, binding: Binding) -> None:
        """Its variables become the statement's own."""
        self.bound = []
        self.scope.variables += binding.variables
        implied = {(each >= 0).key for each in binding.variables if is_natural(each)}
        self.scope.hypotheses += [
            surely(each) for each in binding.guards if each.key not in implied
        ]

    def conclude(self, node: Node) -> Term:
        """A leading "for all" or "if" adds to the declarations and the hypotheses."""
        node = _lifted(node)
        if node.is_bracketed and self.is_prose:
            return self.truth(node)
        if node.op == "forall":
            return self._conclude_for_all(node)
        if node.op == "where":
            for each in node.args[1:]:
                self._require_no_witness(each, node.args[0])
                self.suppose(each)
            return self.conclude(node.args[0])
        if node.op == "if" and not self._is_at_each_outcome(node):
            return self._conclude_if(node)
        found = self.truth(node)
        while node.op == "implies" and found.op == "implies" and not is_random(found.args[0]):
            self.scope.hypotheses.append(found.args[0])
            node, found = node.args[1], found.args[1]
            if node.is_bracketed and self.is_prose:
                break
        return found

    def _conclude_for_all(self, node: Node) -> Term:
        items = tuple(item for item in map(self._without_options, node.items) if item.heads)
        binding = self.introduce(items, node.args, "all")
        random = [
            each for each in binding.guards if is_random(each) and not self._is_about(each, binding)
        ]
        self.adopt(binding._replace(guards=[]))
        at = len(self.scope.hypotheses)
        self.adopt(Binding([], [each for each in binding.guards if each not in set(random)], {}))
        found = self.conclude(node.args[0])
        implied = self.implied_range(binding.bare, [found, *self.scope.hypotheses[at:]])
        self.scope.hypotheses[at:at] = implied
        naturals = {(each >= 0).key for each in binding.variables if is_natural(each)}
        self.scope.hypotheses[at:] = [
            each for each in self.scope.hypotheses[at:] if each.key not in naturals
        ]
        return implies(*random, found) if random else found

    def _is_about(self, guard: Term, binding: Binding) -> bool:
        return any(
            each.key in guard.free and "Omega" in each.sort.key for each in binding.variables
        )

    def _without_options(self, item: Item) -> Item:
        """A leading ∀ n ∈ ℕ may repeat what an option declares."""
        within, kept = item.description.within, []
        for head in item.heads:
            outer = self.scope.names.get(head.key)
            if self.is_prose or not isinstance(outer, Value):
                kept.append(head)
                continue
            kind = (
                "natural"
                if is_natural(outer.term)
                else "integer"
                if outer.term.sort is INT
                else "real"
            )
            if (
                [each.data for each in within] != [kind]
                or item.description.traits
                or item.conditions
            ):
                raise self.error(
                    head,
                    f"the statement gives {head.name} a range, and so does an option; keep one",
                )
        return replace(item, heads=tuple(kept))

    def _conclude_if(self, node: Node) -> Term:
        *assumed, concluded = node.args
        held: list[tuple[int, Term]] = []
        for each in assumed:
            for part in spoken_parts(each):
                found = None if part.op in ("let", "where", "all") else self.truth(part)
                if found is None:
                    self.suppose(part)
                elif is_random(found):
                    held.append((len(self.scope.hypotheses), found))
                else:
                    self.scope.hypotheses.append(found)
        body = self.conclude(concluded)
        self._require_clear_side(assumed, body)
        if not self.are_hypotheses([each for _, each in held], body, concluded):
            return self.converging(implies(*(each for _, each in held), body), node)
        for at, event in reversed(held):
            self.scope.hypotheses.insert(at, surely(event))
        return body


def _lifted(node: Node) -> Node:
    """A "where" at the end of a sentence is about all of it, unless it needs a bound name."""
    if (
        node.op not in ("forall", "exists", "if", "surely", "probably", "and")
        or node.is_bracketed
        or not node.args
    ):
        return node
    at = 0 if node.op == "probably" else len(node.args) - 1
    inner = _lifted(node.args[at])
    if inner.op != "where" or inner.is_bracketed:
        return node
    lets = (
        each for arg in (node, *node.args) if arg is node or arg.op == "let" for each in arg.items
    )
    bound = {head.key for item in lets for head in item.heads}
    if any(bound & each.names for each in inner.args[1:]):
        return node
    body = replace(node, args=(*node.args[:at], inner.args[0], *node.args[at + 1 :]))
    return replace(inner, args=(body, *inner.args[1:]))
