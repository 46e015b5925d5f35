"""What a description says of the things that it describes."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from pacproof.checks.core.logic.coercion import combine, lift
from pacproof.checks.core.logic.formulas import all_of, conjuncts, floor, if_else
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.language import notations, spellings
from pacproof.checks.language.meaning.chance import RELATIONS
from pacproof.checks.language.meaning.finiteness import finite
from pacproof.checks.language.meaning.indices import shifted, split
from pacproof.checks.language.meaning.kinds import (
    EVENTS,
    OUTCOME,
    OUTCOMES,
    Domain,
    Indexed,
    Mapped,
    Random,
    Subset,
    Value,
    innermost,
    is_random,
    plain,
    value_of,
)
from pacproof.checks.language.meaning.outcomes import almost_surely, surely
from pacproof.checks.language.meaning.overloads import key_of
from pacproof.checks.language.meaning.written_out import WrittenOut, is_written_out
from pacproof.checks.language.places import Written
from pacproof.checks.language.tree import Description, Node

_SIGNS = {
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
_ORDERS = {
    "nondecreasing": "<=",
    "nonincreasing": ">=",
    "strictly increasing": "<",
    "strictly decreasing": ">",
}
_BOUNDED = ("bounded", "bounded above", "bounded below")
_MOMENTS = {"mean ·": notations.MEAN, "variance ·": "Var", "centred": notations.MEAN}
_INDEPENDENT_OF = ("independent of ·", "each independent of ·")
STOPPING_TIME = "stopping time"
# These make what they describe random, as do those of the library that are about random variables.
OF_CHANCE = (*_MOMENTS, "iid", *_INDEPENDENT_OF, "copies of ·", "· - measurable")


def compared(sign: str, left: Term, right: Term) -> Term:
    return ~combine("eq", left, right) if sign == "!=" else combine(RELATIONS[sign], left, right)


def joined(formulas: Sequence[Term]) -> Term:
    return reduce(partial(combine, "and"), formulas) if formulas else TRUE


class Traits(WrittenOut):
    def described(
        self, subjects: Sequence[Value], said: Description, sets: Sequence[Domain]
    ) -> list[Term]:
        """`sets` are those of `said.within`."""
        found = [self.of_each(each, partial(self.member, sets, said), said) for each in subjects]
        if said.against and not any(map(_takes_filtration, said.traits)):
            raise self.error(said.against, "nothing that is said here takes a filtration")
        for trait in said.traits:
            found += self.trait(trait, subjects, said)
        return [each for each in found if each is not TRUE]

    def member(self, sets: Sequence[Domain], node: Written, value: Value) -> Term:
        found: list[Term] = []
        for domain in sets:
            term = value.term
            if value.is_number and domain.sort is INT and term.sort is REAL:
                if not self.is_prose:
                    raise self.error(node, "these are integers; declare it with --nat or --int")
                found.append(term == floor(term))
            elif not (value.is_number and domain.sort in (INT, REAL)):
                term = self.coerced(value, domain, node).term
            found += [
                each for each in domain.conditions(term) if not self.is_understood(each, value)
            ]
        return all_of(*dict.fromkeys(found))

    def is_understood(self, condition: Term, value: Value) -> bool:
        """That a vector has its dimension was said when it was declared."""
        return (
            value.dimension is not None
            and condition.op == "eq"
            and condition.args[0].op == "length"
        )

    def trait(self, trait: Node, subjects: Sequence[Value], said: Description) -> list[Term]:
        key = trait.data
        if trait.op == "bounds":
            return [self.of_each(each, partial(self.bounded_by, trait), trait) for each in subjects]
        if trait.op == "ordered":
            return [self.monotone(each, key, trait) for each in subjects]
        if key == "nonempty":
            return [self.of_each(each, partial(self._nonempty, trait), trait) for each in subjects]
        if key == "nonzero" and any(isinstance(each.kind, Mapped) for each in subjects):
            advice = 'write "f(x) ≠ 0 for all x", or "f(x) ≠ 0 for some x"'
            raise self.error(trait, f"of a function this has two readings; {advice}")
        if key in _SIGNS:
            return [self.of_each(each, partial(self._signed, trait), trait) for each in subjects]
        if key in _ORDERS and all(_is_of_numbers(each) or "strictly" in key for each in subjects):
            return [self.monotone(each, _ORDERS[key], trait) for each in subjects]
        if all(is_written_out(key, each) for each in subjects):
            return [self.written_out(trait, each) for each in subjects]
        if key in _MOMENTS:
            return [self._moments(trait, each) for each in subjects]
        if key in _BOUNDED:
            return [self._bounded(trait, each) for each in subjects]
        if key == "iid":
            both = (
                replace(trait, data=each) for each in ("independent", "identically distributed")
            )
            return [found for each in both for found in self.trait(each, subjects, said)]
        if key == "disjoint":
            return [self._disjoint(trait, subjects)]
        if key == "finite":
            return self._finite(trait, subjects)
        args = list(map(self.value, trait.args))
        if key in _INDEPENDENT_OF:
            return self._independent_of(trait, subjects, *args)
        if key == "copies of ·":
            return self._copies(trait, subjects, said, *args)
        if key == "· - measurable":
            return [
                self.of_each(each, partial(self.measurable, trait, args[0].term), trait)
                for each in subjects
            ]
        if any(" are " in form.template for form in spellings.forms(key, "trait")):
            return [self._together(trait, subjects, args)]
        return [found for each in subjects for found in self._spelled(trait, each, args, said)]

    def bounded_by(self, chain: Node, value: Value) -> Term:
        operands = [value if each.op == "subject" else each for each in chain.args]
        return self.chain(chain, operands)

    @abstractmethod
    def chain(self, node: Node, operands: Sequence[Value | Node]) -> Term: ...

    def _signed(self, trait: Node, value: Value) -> Term:
        if value.dimension is not None and trait.data == "nonzero":
            return value.term != self.applied(notations.ZERO, trait, d=value.dimension).term
        term = self.as_number(value, trait)
        is_count = trait.data == "positive" and term.sort is INT
        return term >= 1 if is_count else compared(_SIGNS[trait.data], term, lift(0))

    def _nonempty(self, trait: Node, value: Value) -> Term:
        if not isinstance(value.kind, Subset):
            raise self.error(trait, "this is said of a set or a subset; of an event, bound P(A)")
        with self.index("x", sort=value.kind.of.sort) as x:
            return self.binder("exists", x, value.term(x))

    def _finite(self, trait: Node, subjects: Sequence[Value]) -> list[Term]:
        for kind in (innermost(each.kind) for each in subjects):
            if isinstance(kind, Subset) and kind.of.members is None:
                raise self.error(trait, "a subset is finite only if its set is declared so")
        return [need for each in subjects for need in finite(each.term)]

    def monotone(self, subject: Value, sign: str, node: Node) -> Term:
        kind = subject.kind
        if isinstance(kind, Mapped) and kind.domain.sort in (INT, REAL):
            domain = kind.domain
            with self.index("x", sort=domain.sort) as x, self.index("y", sort=domain.sort) as y:
                values = (
                    self.as_number(self.at(subject, plain(each), node), node) for each in (x, y)
                )
                inner = self.for_all(y, [*domain.conditions(y), x < y], compared(sign, *values))
                return self.for_all(x, domain.conditions(x), inner)
        if not isinstance(kind, Indexed) or kind.first is None:
            raise self.error(node, f"this is said of a family or a function, not of {subject.noun}")
        with self.index("i", kind.first) as i:
            ends = [kind.first <= i, *([] if kind.last is None else [i <= shifted(kind.last, -1)])]
            values = (self.as_number(self.entry(subject, each), node) for each in (i, i + 1))
            return self.for_all(i, ends, compared(sign, *values))

    def _moments(self, trait: Node, subject: Value) -> Term:
        """A list of means goes with the family member by member."""
        given = self.value(trait.args[0]) if trait.args else plain(lift(0))

        def said(value: Value, wanted: Value = given) -> Term:
            found = self.applied(_MOMENTS[trait.data], trait, value).term
            return found == self.as_number(wanted, trait)

        if not isinstance(given.kind, Indexed):
            return self.of_each(subject, said, trait)
        if not (isinstance(subject.kind, Indexed) and _has_ends_of(subject.kind, given.kind)):
            raise self.error(trait, "this list and the family differ in their indices")
        return self.of_each_member(subject, lambda each, i: said(each, self.entry(given, i)), trait)

    def _independent_of(self, trait: Node, subjects: Sequence[Value], other: Value) -> list[Term]:
        """A family is independent of it as a whole, unless "each" is said."""
        if trait.data.startswith("each"):
            return [
                self.of_each(e, lambda one: self.independent(trait, one, other), trait)
                for e in subjects
            ]
        if subjects[1:]:
            advice = 'write "each independent of", or make them one family to mean them together'
            raise self.error(trait, f"of several variables this has two readings; {advice}")
        return [self.independent(trait, subjects[0], other)]

    def _copies(
        self, trait: Node, subjects: Sequence[Value], said: Description, original: Value
    ) -> list[Term]:
        """Independent copies are independent of their original too."""
        keys = {each.data for each in said.traits}
        alike, apart = (
            replace(trait, data=key) for key in ("identically distributed", "independent")
        )
        everyone, copies = [original, *subjects], subjects[0]
        named = [e for e in said.traits if e.data in _INDEPENDENT_OF and e.start != trait.start]
        if keys & {"independent", "iid", *_INDEPENDENT_OF} and not named:
            self._require_nothing_else(trait, everyone)
        if not isinstance(original.kind, Indexed):
            said_of_all = [alike, apart] if keys & {"independent", "iid"} else [alike]
            return [self._together(each, everyone, []) for each in said_of_all]
        kind = copies.kind
        if subjects[1:] or not (isinstance(kind, Indexed) and _has_ends_of(kind, original.kind)):
            raise self.error(trait, "these copies and their originals differ in their indices")
        # A copy of a dependent family has its joint law, for which there is no symbol.
        known = {part.key for each in self.scope.hypotheses for part in conjuncts(each)}
        is_apart = self._together(apart, [original], []).key in known
        if not (is_apart and keys & {"independent", "iid", *_INDEPENDENT_OF}):
            problem = "of a family, only independent copies of independent variables are read"
            raise self.error(trait, f"{problem}; say first that the originals are independent")

        def is_alike(copy: Value, index: Term) -> Term:
            return self._together(alike, [self.entry(original, index), copy], [])

        return [self._together(apart, everyone, []), self.of_each_member(copies, is_alike, trait)]

    def _require_nothing_else(self, trait: Node, everyone: Sequence[Value]) -> None:
        """An author may take an independent copy to be independent of all the rest too."""
        known = {key for each in everyone for key in each.term.free}
        others = (e for e in self.scope.variables if e.key not in known and e.sort.name == "Fun")
        original = everyone[0].term
        is_member = original.op == "apply" and key_of(original.args[0]) == notations.SUBSCRIPT
        if is_member or any(_is_drawn(each.sort) for each in others):
            advice = 'add "independent of" and what it is independent of'
            raise self.error(trait, f"among other random variables this has two readings; {advice}")

    def _bounded(self, trait: Node, subject: Value) -> Term:
        kind = subject.kind
        if (
            isinstance(kind, Indexed)
            and kind.last is None
            and isinstance(kind.values, Random | Mapped)
        ):
            raise self.error(trait, "this has two readings; say whether one bound serves for all")
        with self.index("B", sort=REAL) as bound:

            def held(value: Value) -> Term:
                term = (
                    self.applied(notations.NORMS["2"], trait, value).term
                    if value.dimension is not None
                    else self.as_number(value, trait)
                )
                size = term if value.dimension is not None else abs(term)
                return {"bounded above": term <= bound, "bounded below": term >= bound}.get(
                    trait.data, size <= bound
                )

            return self.binder("exists", bound, surely(self.of_each(subject, held, trait)))

    def _disjoint(self, trait: Node, subjects: Sequence[Value]) -> Term:
        if all(each.term.sort is BOOL for each in subjects) and subjects[1:]:
            pairs = ((a, b) for at, a in enumerate(subjects) for b in subjects[at + 1 :])
            return joined([almost_surely(~(a.term & b.term)) for a, b in pairs])
        kind = subjects[0].kind
        if (
            subjects[1:]
            or not isinstance(kind, Indexed)
            or kind.first is None
            or innermost(kind).sort is not BOOL
        ):
            raise self.error(trait, "this is said of events")
        with self.index("i", kind.first) as i, self.index("j", kind.first) as j:
            apart = almost_surely(
                ~(self.entry(subjects[0], i).term & self.entry(subjects[0], j).term)
            )
            inner = self.for_all(
                j, [i < j, *([] if kind.last is None else [j <= kind.last])], apart
            )
            return self.for_all(i, [kind.first <= i], inner)

    def measurable(self, node: Written, algebra: Term, value: Value) -> Term:
        """That it is a random variable, an event or a random element for this σ-algebra."""
        if algebra.sort is not EVENTS.sort:
            raise self.error(node, "a σ-algebra is needed here, such as \\mathcal{F}_t")
        whole = bind("lambda", OUTCOME, lift(value.term, REAL))
        if value.term.sort is BOOL:
            return algebra(whole)
        if value.is_number:
            return self.applied(notations.MEASURABLE, node, plain(whole), plain(algebra)).term
        if value.dimension is not None:
            with self.index("j", lift(1)) as j:
                coordinate = self.applied(notations.SUBSCRIPT, node, value, plain(j))
                return self.for_all(
                    j,
                    [lift(1) <= j, j <= value.dimension],
                    self.measurable(node, algebra, coordinate),
                )
        if not isinstance(value.kind, Domain) or value.kind.algebra is None:
            raise self.error(node, f"this is not read of {value.noun}")
        return self.applied(
            notations.RANDOM_IN, node, *map(plain, (whole, algebra, value.kind.algebra))
        ).term

    def independent(self, node: Node, *pair: Value) -> Term:
        algebras = (self.algebra_of(each, node) for each in pair)
        return self.applied(notations.INDEPENDENT_ALGEBRAS, node, *algebras).term

    def _together(self, trait: Node, subjects: Sequence[Value], args: Sequence[Value]) -> Term:
        """A property such as independence is of all the subjects at once."""
        are_single = all(isinstance(each.kind, Domain) for each in subjects)
        if are_single and not subjects[1:]:
            raise self.error(trait, "this is said of several variables, as of X_1, …, X_n")
        is_pair = are_single and len(subjects) == 2 and subjects[0].term.sort is not BOOL
        if is_pair and trait.data.endswith("independent"):
            return self.independent(trait, *subjects)
        family = self._one_family(trait, subjects) if subjects[1:] else subjects[0]
        found = self.fitting(trait.data, trait, [family, *args], {})
        if found is None or not is_random(self._some_member(family)):
            raise self.error(trait, "this is said of random variables of one kind, or of events")
        return found.term

    def _some_member(self, family: Value) -> Term:
        assert isinstance(family.kind, Indexed)
        with self.index("i") as i:
            return value_of(family.term(i), family.kind.values).term

    def _one_family(self, node: Node, subjects: Sequence[Value]) -> Value:
        """Numbered from 1, in the order written."""
        count, pieces = lift(0), []
        with self.index("i") as i:
            for subject in subjects:
                kind, member = subject.kind, subject
                if isinstance(kind, Indexed):
                    if kind.first is None or kind.last is None or split(kind.first)[0] is not None:
                        raise self.error(
                            node, "this is not read of a sequence together with others"
                        )
                    size, before = shifted(kind.last, 1 - split(kind.first)[1]), split(count)
                    at = shifted(
                        i if before[0] is None else i - before[0],
                        split(kind.first)[1] - 1 - before[1],
                    )
                    member = value_of(subject.term(at), kind.values)
                    count = shifted(size, before[1]) if before[0] is None else count + size
                else:
                    count = shifted(count, 1)
                pieces.append((i <= count if isinstance(kind, Indexed) else i == count, member))
            terms = [lift(member.term, REAL) for _, member in pieces]
            if any(each.sort is not terms[0].sort for each in terms):
                raise self.error(node, "this is said of random variables of one kind, or of events")
            found = terms[-1]
            for (is_here, _), term in zip(pieces[-2::-1], terms[-2::-1], strict=True):
                found = if_else(is_here, term, found)
            values = Domain(REAL) if found.sort is REAL else pieces[0][1].kind
            return Value(self.binder("lambda", i, found), Indexed(lift(1), count, values, False))

    def _spelled(
        self, trait: Node, subject: Value, args: Sequence[Value], said: Description
    ) -> list[Term]:
        more: dict[str, Term | Callable[[], Term]] = {
            "F": lambda: self._filtration(trait, said, subject).term
        }
        if trait.data == STOPPING_TIME:
            times = self._filtration(trait, said, subject).kind
            assert isinstance(times, Indexed)
            more["first"] = lift(0) if times.first is None else times.first
            more |= {} if times.last is None else {"last": times.last}
            if subject.term.sort is not INT:
                raise self.error(trait, "a stopping time is an integer; declare it as one")
        found = self.fitting(trait.data, trait, [subject, *args], more)
        if found is not None:
            return [found.term]
        if not isinstance(subject.kind, Indexed):
            raise self.error(trait, f"this is not read of {subject.noun} of this kind")
        kind = subject.kind
        if any(
            not _has_ends_of(kind, each.kind) for each in args if isinstance(each.kind, Indexed)
        ):
            raise self.error(trait, "this list and the family differ in their indices")

        def of_member(member: Value, index: Term) -> Term:
            own = [self.entry(e, index) if isinstance(e.kind, Indexed) else e for e in args]
            return joined(self._spelled(trait, member, own, said))

        return [self.of_each_member(subject, of_member, trait)]

    def _filtration(self, trait: Node, said: Description, subject: Value) -> Value:
        family = subject if isinstance(subject.kind, Indexed) else None
        if said.against is None:
            found = self.history(trait, family)
            self.has_taken_history |= found.term.op != "var"
            return found
        if said.against.op == "history":
            return self.generated(family, trait) if family else self.history(trait)
        named = said.against
        if named.op == "new_set":
            named = Node("name", named.start, named.end, data=named.items[0].heads[0].key)
        if named.op == "name" and named.data not in self.scope.names:
            named = replace(named, data=named.data + "_")
        found = self.value(named)
        if not isinstance(found.kind, Indexed):
            raise self.error(named, f"this is {found.noun}, where a filtration is needed")
        return self.generated(found, named) if is_random(self._some_member(found)) else found


def _is_drawn(sort: Sort) -> bool:
    """Whether it is that of a random variable, or of a family of them."""
    sort = sort.args[1] if sort.args[0] is INT else sort
    return sort.name == "Fun" and sort.args[0] is OUTCOMES


def _is_of_numbers(subject: Value) -> bool:
    kind = subject.kind
    is_counted = isinstance(kind, Mapped) and (kind.domain.sort is INT or kind.is_defined)
    return is_counted or (isinstance(kind, Indexed) and not isinstance(kind.values, Mapped))


def _takes_filtration(trait: Node) -> bool:
    found = spellings.symbols(trait.data) if trait.op == "trait" else []
    return any(each.data == "F" for symbol, _ in found for each in symbol.parameters)


def _has_ends_of(one: Indexed, other: Indexed) -> bool:
    pairs = ((one.first, other.first), (one.last, other.last))
    return all(a is b or (a is not None and b is not None and a.same(b)) for a, b in pairs)
