"""What the names of a statement stand for, and what has been assumed of them."""

from __future__ import annotations

import difflib
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from pacproof.checks.core.logic.formulas import nat, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, Sort
from pacproof.checks.core.logic.substitution import bind, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import (
    Domain,
    Indexed,
    Law,
    Mapped,
    Value,
    is_natural,
    renamed,
)
from pacproof.checks.language.meaning.overloads import key_of, whole
from pacproof.checks.language.names import canonical
from pacproof.checks.language.places import Place, Unread, Written
from pacproof.checks.language.tree import Item, Node


@dataclass
class Scope:
    # By canonical name. A family's has its own key, as `family_key` gives it.
    names: dict[str, Value | Domain] = field(default_factory=dict)
    variables: list[Term] = field(default_factory=list)
    hypotheses: list[Term] = field(default_factory=list)
    # How many of the hypotheses are a setting's, of which a claim takes only those that it needs.
    shared: int = 0
    # Whether sentences made it, and not options alone.
    is_prose: bool = False
    # How each variable was spelled where it was declared, by its key.
    spellings: dict[str, str] = field(default_factory=dict)
    # The names that are declared by an inequality alone, and so are real.
    unsorted: set[str] = field(default_factory=set)
    # Where each part was written. Equal terms are one object, so one may have several places.
    # Inside a sum, the keys are the parts of its λ as they stand.
    places: dict[Term, list[Place]] = field(default_factory=dict)
    # The links of each chain of comparisons.
    chains: dict[Term, tuple[Term, ...]] = field(default_factory=dict)

    def copy(self) -> Scope:
        fields = {
            name: value.copy() for name, value in vars(self).items() if not isinstance(value, int)
        }
        return replace(self, **fields)

    @property
    def known(self) -> dict[str, bool]:
        """What the grammar needs: whether each name takes arguments."""

        def is_called(meaning: Value | Domain) -> bool:
            kind = meaning.kind if isinstance(meaning, Value) else meaning
            return isinstance(kind.values if isinstance(kind, Indexed) else kind, Mapped | Law)

        return {name: is_called(meaning) for name, meaning in self.names.items()}

    @property
    def sets(self) -> set[str]:
        return {name for name, meaning in self.names.items() if isinstance(meaning, Domain)}


class Binding(NamedTuple):
    """What a quantifier, a sum or a "Let" introduces."""

    variables: list[Term]
    guards: list[Term]
    # The indices whose range is to follow from their families, with where each is introduced.
    # None is for one that has an upper bound, as in "for all t ≤ T", and lacks only its start.
    bare: dict[Term, Written | None]


def is_integer_power(term: Term) -> bool:
    """As 2^k - 1 is, which has the sort of a real since k might be negative."""
    return _is_of_integers(term) and any(key_of(e) == notations.POWER for e in subterms(term))


def _is_of_integers(term: Term) -> bool:
    if term.op == "number":
        return bool(term.data % 1 == 0)
    is_closed = term.op in ("real", "add", "sub", "neg", "mul", "pow")
    if is_closed or key_of(term) == notations.POWER:
        return all(map(_is_of_integers, term.args))
    return term.sort is INT


class Reading(ABC):
    """The state of one text on its way to terms."""

    def __init__(self, scope: Scope, text: str, what: str, advice: str | None = None) -> None:
        self.scope, self.text, self.what, self.advice = scope, text, what, advice
        self.is_prose = False
        # The names that count something, as the n of a_1, …, a_n does.
        self.counts: set[str] = set()
        # The variables of the quantifiers and sums around the phrase that is being read.
        self.bound: list[Term] = []
        # Whether P, E or "with probability" encloses it, so that it is about one outcome.
        self.is_pointwise = False
        # The keys of the variables that a quantifier has introduced.
        self.quantified: set[str] = set()
        # Those of them that "there is" has.
        self.witnesses: set[str] = set()
        # Whether a martingale or the like has taken a filtration that was not declared.
        self.has_taken_history = False
        # Whether a conclusion is being read.
        self.is_claiming = False
        # The name that each fresh variable is to be shown with.
        self.shown: dict[str, str] = {}

    @abstractmethod
    def value(self, node: Node) -> Value: ...

    @abstractmethod
    def collection(self, node: Node) -> Domain: ...

    @abstractmethod
    def introduce(self, items: Sequence[Item], uses: Sequence[Node], role: str) -> Binding:
        """`uses` are the phrases that the names are for, and `role` says what introduces them."""

    def truth(self, node: Node) -> Term:
        found = self.value(node)
        if found.term.sort is not BOOL:
            raise self.error(node, f"this is {found.noun}, where a statement is needed; compare it")
        return found.term

    def number(self, node: Node) -> Term:
        return self.as_number(self.value(node), node)

    def as_number(self, found: Value, node: Written) -> Term:
        if not found.is_number:
            raise self.error(node, f"this is {found.noun}, where a number is needed")
        return found.term

    def integer(self, node: Node) -> Term:
        found = self.number(node)
        if found.sort is not INT and is_integer_power(found):
            found = whole(found)
            self.record(found, node)
        if found.sort is not INT:
            advice = "declare its names as integers, or round it"
            raise self.error(node, f"this is a real number, where an integer is needed; {advice}")
        return found

    def lookup(self, node: Node) -> Value | Domain:
        if node.data in self.scope.names:
            return self.scope.names[node.data]
        source, name = self.place(node).source, node.data.rstrip("_")
        if name + "_" in self.scope.names:
            raise self.error(node, f"{source} is a family; give it a subscript")
        known = [self.spelling(each) for each in self.scope.names]
        advice = self.advice or (f"the names are {', '.join(known)}" if known else "write a number")
        if self.is_prose:
            advice = f'declare it first, as in "Let {name} be a real number"'
        if close := difflib.get_close_matches(name, known, 1, 0.75):
            advice = f"did you mean {close[0]}? Otherwise {advice}"
        raise self.place(node).error(f"{source} is not a known name; {advice}", name)

    def spelling(self, name: str) -> str:
        meaning = self.scope.names[name]
        key = meaning.term.key if isinstance(meaning, Value) else ""
        return self.scope.spellings.get(key, name.rstrip("_"))

    def fresh(self, name: str, sort: Sort, *, natural: bool = False) -> Term:
        """A variable that no other in scope can be taken for."""
        taken = {each.data for each in (*self.scope.variables, *self.bound)}
        taken |= {
            m.term.data
            for m in self.scope.names.values()
            if isinstance(m, Value) and m.term.op == "var"
        }
        own = name
        while own in taken:
            own += "'"
        made = nat(own) if natural else variable(own, sort)
        self.shown[made.key] = name
        return made

    @contextmanager
    def index(self, name: str, first: Term | None = None, sort: Sort = INT) -> Iterator[Term]:
        """A variable that the reader needs for itself."""
        self.bound.append(self.fresh(name, sort, natural=first is not None and is_natural(first)))
        try:
            yield self.bound[-1]
        finally:
            self.bound.pop()

    @contextmanager
    def nested(self, *, is_pointwise: bool = False) -> Iterator[None]:
        """What is declared within is forgotten afterwards."""
        outside = self.scope.names, self.bound, self.is_pointwise
        self.scope.names, self.bound = dict(self.scope.names), [*self.bound]
        self.is_pointwise |= is_pointwise
        try:
            yield
        finally:
            self.scope.names, self.bound, self.is_pointwise = outside

    def binder(self, op: str, bound: Term, body: Term) -> Term:
        found = bind(op, bound, body)
        if found.op != op or (op == "lambda" and body.op == "apply" and found is body.args[0]):
            return found
        self._carry_places(body, found.args[0])
        return renamed(found, self.shown.get(bound.key, bound.data))

    def _carry_places(self, free: Term, bound: Term) -> None:
        """Binding a variable replaces every part that mentions it."""
        if free is not bound and len(free.args) == len(bound.args):
            places = self.scope.places
            places[bound] = list(dict.fromkeys((*places.get(bound, ()), *places.get(free, ()))))
            for pair in zip(free.args, bound.args, strict=True):
                self._carry_places(*pair)

    def record(self, term: Term, node: Written) -> None:
        known, place = self.scope.places.get(term, []), self.place(node)
        self.scope.places[term] = known if place in known else [*known, place]

    def place(self, part: Written) -> Place:
        return Place(self.what, self.text, part.start, part.end)

    def error(self, part: Written, problem: str) -> Unread:
        return self.place(part).error(problem)


def scope_of(variables: Mapping[str, Term]) -> Scope:
    """For numbers and truth values that are made elsewhere."""
    names: dict[str, Value | Domain] = {
        canonical(name): Value(term, Domain(term.sort)) for name, term in variables.items()
    }
    return Scope(names, spellings={term.key: name for name, term in variables.items()})
