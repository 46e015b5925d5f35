"""Gives each new name its kind, its variable, and the hypotheses that come with that kind."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, any_of, conjuncts, length, nat, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort, set_sort, tuple_sort
from pacproof.checks.core.logic.substitution import bind, bind_all, substitute
from pacproof.checks.core.logic.symbols import Reading, Symbol
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.language import notations, spellings
from pacproof.checks.language.meaning.hiding import loses_a_link
from pacproof.checks.language.meaning.indices import earliest, range_of, uses_of
from pacproof.checks.language.meaning.kinds import (
    ALGEBRA,
    EVENTS,
    MEAN,
    OUTCOME,
    OUTCOMES,
    Domain,
    Indexed,
    Kind,
    Law,
    Mapped,
    Random,
    Subset,
    Value,
    innermost,
    is_natural,
    is_random,
    plain,
    value_of,
)
from pacproof.checks.language.meaning.overloads import spelled, whole
from pacproof.checks.language.meaning.scope import Binding
from pacproof.checks.language.meaning.symbols import vectors
from pacproof.checks.language.meaning.traits import OF_CHANCE, STOPPING_TIME, Traits, compared
from pacproof.checks.language.meaning.usage import (
    integers_in,
    may_be_real,
    operand_names,
    parts_about,
    whole_terms,
)
from pacproof.checks.language.names import GREEK, is_label
from pacproof.checks.language.places import Written
from pacproof.checks.language.tree import Description, Head, Item, Node, family_key

_NUMBERS = {
    "real": Domain(REAL),
    "integer": Domain(INT),
    "natural": Domain(INT, lambda n: [n >= 0]),
}
_BUILT_IN_SORTS = ("Omega", "Real", "Int", "Nat", "Bool", "Tuple", "Dist", "Fun", "Pair")
# Under a supremum, a paper leaves it unsaid that these are integers.
_COUNTING_LETTERS = ("i", "j", "k", "m", "n")
# What introduces a name outside every quantifier.
OUTERMOST = ("let", "all")


def everything(sort: Sort) -> Term:
    """The σ-algebra of a finite set."""
    return bind("lambda", variable("C", set_sort(sort)), TRUE)


def identifier(name: str) -> str:
    return name.replace("'", "_prime")


class Declarations(Traits):
    # Sets.

    def collection(self, node: Node) -> Domain:
        if node.op == "numbers":
            return _NUMBERS[node.data]
        if node.op == "bounded":
            limit = self.number(node.args[1])
            return Domain(
                self.collection(node.args[0]).sort, lambda x: [compared(node.data, x, limit)]
            )
        if node.op == "space":
            return self._space(node)
        if node.op == "interval":
            return self._interval(node)
        if node.op in ("range", "limits"):
            return self._range(node)
        if node.op == "listed":
            members = list(map(self.number, node.args))
            return Domain(REAL, lambda x: [any_of(*(x == each for each in members))])
        if node.op in ("large", "attainers"):
            return self._attainers(node)
        name = node if node.op == "name" else replace(node, data=node.items[0].heads[0].key)
        found = self.lookup(name)
        if isinstance(found, Value) and isinstance(found.kind, Subset):
            return replace(found.kind.of, conditions=lambda x: [found.term(x)])
        if not isinstance(found, Domain):
            raise self.error(node, f"this is {found.noun}, where a set is needed")
        return found

    def _space(self, node: Node) -> Domain:
        whole = vectors(dimension := self.integer(node.args[0]))
        if not node.args[1:]:
            return whole
        among = self.collection(node.args[1])

        def conditions(x: Term) -> list[Term]:
            coordinates = self.coordinates(Value(x, whole), node)
            is_held = self.of_each(coordinates, partial(self.member, [among], node), node)
            return [*whole.conditions(x), is_held]

        return Domain(whole.sort, conditions, dimension)

    def _interval(self, node: Node) -> Domain:
        low, high = node.args
        is_open = low.op == "neg" and low.args[0].op == "infinity"
        ends = (
            None if is_open else self.number(low),
            None if high.op == "infinity" else self.number(high),
        )
        signs = ["<=" if bracket in "[]" else "<" for bracket in node.data]

        def conditions(x: Term) -> list[Term]:
            pairs = zip(signs, (ends[0], x), (x, ends[1]), strict=True)
            found = [
                compared(sign, a, b) for sign, a, b in pairs if a is not None and b is not None
            ]
            return [all_of(*found)] if found else []

        return Domain(REAL, conditions)

    def _range(self, node: Node) -> Domain:
        ends: list[Term] = []
        for each in node.args:
            if each.op != "infinity" or not ends:
                found = self.number(each) if node.op == "limits" else self.integer(each)
                ends.append(whole(found))
        first, *last = ends
        # As in {n, …, 1}.
        if (
            node.op == "range"
            and last
            and last[0].op == "number"
            and is_natural(first)
            and not self.is_prose
        ) and (first.op != "number" or first.data > last[0].data):
            raise self.error(node, "dots count integers up in steps of 1")
        return Domain(INT, lambda k: [all_of(first <= k, *(k <= each for each in last))])

    def _attainers(self, node: Node) -> Domain:
        if node.op == "attainers":
            function = self.value(node.args[0])
            if not isinstance(function.kind, Mapped):
                raise self.error(node.args[0], "name a function, or write an argmin")
            among = self.collection(node.args[1]) if node.args[1:] else function.kind.domain
            with self.index("x", sort=among.sort) as x:
                value = self.as_number(self.at(function, Value(x, among), node), node)
                over, values = among.as_set(), self.binder("lambda", x, lift(value, REAL))
        else:
            with self.nested():
                variables, guards, bare = self.introduce(node.items, node.args, "extreme")
                if len(variables) != 1:
                    raise self.error(
                        node, "it ranges over one variable, as in \\arg\\min_{h \\in H}"
                    )
                x, value = variables[0], self.number(node.args[0])
                guards = [*self.implied_range(bare, [value, *guards]), *guards]
                parts = [part for each in guards for part in conjuncts(each)]
                over, values = (
                    self.binder("lambda", x, each) for each in (all_of(*parts), lift(value, REAL))
                )
                found = self.scope.names[node.items[0].heads[0].key]
                assert isinstance(found, Value)
                assert isinstance(found.kind, Domain)
                among = found.kind
        key = notations.ATTAINS[node.data[-3:]]
        return replace(among, conditions=lambda y: [spelled(key, y, over, values)])

    def implied_range(self, bare: dict[Term, Written | None], terms: Sequence[Term]) -> list[Term]:
        found: list[Term] = []
        for index, written in bare.items():
            uses = uses_of(index, *terms)
            if written is None:
                found += [each <= index for each in earliest(uses)]
                continue
            if not uses:
                raise self.error(written, f"say what {self.place(written).source} ranges over")
            lower, upper, others = range_of(index, uses)
            found += [
                *(each <= index for each in lower),
                *(index <= each for each in upper),
                *others,
            ]
        return found

    # Names.

    def introduce(self, items: Sequence[Item], uses: Sequence[Node], role: str) -> Binding:
        binding = Binding([], [], {})
        for item in items:
            if item.value is not None and not _is_attainer(item.value):
                self.define(item)
                continue
            if item.value is not None:
                item = Item(item.heads, replace(item.description, within=[item.value]))
            self._item(item, [*uses, *item.conditions], role, binding)
        return binding

    def _item(self, item: Item, uses: Sequence[Node], role: str, binding: Binding) -> None:
        said = item.description
        for node in [*said.nodes(), *(head.last for head in item.heads if head.last)]:
            self._prepare(node, role, binding)
        for each in said.brought:
            self._item(each, (), role, binding)
        if said.noun == "set":
            for head in item.heads:
                self._set(head, said, role, binding)
            return
        sets = list(map(self.collection, said.within))
        subjects, before = [], len(binding.guards)
        hidden = [self.scope.names.get(head.key) for head in item.heads]
        for head in item.heads:
            if head.key in self.scope.names and role == "let":
                subjects.append(self.restated(head, said))
                continue
            if head.is_family and head.last is not None:
                self._count(
                    head.last,
                    role,
                    binding,
                    is_size=head.first is not None and head.first.data == 1,
                )
            subjects.append(self._declare(head, said, sets, uses, role, binding))
        binding.guards.extend(self.described(subjects, said, sets))
        binding.guards.extend(map(self.truth, item.conditions))
        for head, subject, outer in zip(item.heads, subjects, hidden, strict=True):
            is_hiding = role not in ("let", "define", "subscript") and self.is_prose
            if is_hiding and isinstance(outer, Value):
                used = set().union(*(each.names for each in uses))
                guards = binding.guards[before:] if role == "all" else None
                if loses_a_link(self.scope, outer.term, subject.term, said, used, guards):
                    advice = 'write "if" to mean the declared one, or else use another letter'
                    problem = f"as {head.name} is declared already, this has two readings"
                    raise self.error(head, f"{problem}; {advice}")
            self._note_natural(head, subject, binding, before)

    def restated(self, head: Head, said: Description) -> Value:
        """A name that is declared again is only described."""
        name = Node("name", head.start, head.end, data=head.key)
        ends = filter(None, (head.first, head.last))
        found = self.value(
            replace(name, op="members", args=(name, *ends)) if head.is_family else name
        )
        self.require_noun(found, said)
        return found

    def require_noun(self, value: Value, said: Description) -> None:
        # A number is integrable, and readings say so.
        traits = (each for each in said.traits if "integrable" not in str(each.data))
        if said.noun == "random" or any(_sort_described(each) in (REAL, INT) for each in traits):
            self.require_drawn(value, said)
        inner = innermost(value.kind)
        fits = {
            "number": inner.sort in (INT, REAL)
            and not isinstance(value.kind, Mapped)
            and not (is_random(value.term) or OUTCOMES in value.term.sort.variables),
            "vector": isinstance(inner, Domain) and inner.dimension is not None,
            "function": isinstance(value.kind, Mapped)
            or (isinstance(value.kind, Indexed) and isinstance(value.kind.values, Mapped)),
            "random": isinstance(inner, Domain) and not isinstance(value.kind, Mapped),
            "event": inner.sort is BOOL,
        }
        if said.domains or not fits.get(said.noun, not said.noun):
            is_chance = said.noun == "number" and is_random(value.term)
            noun = "a random variable" if is_chance else value.noun
            raise self.error(said, f"this is said of what is already declared as {noun}")

    def _prepare(self, node: Node, role: str, binding: Binding) -> None:
        """Declares what a description brings with it: a dimension, or a set."""
        if node.op == "space":
            self._count(node.args[0], role, binding, is_size=True)
        elif node.op == "new_set":
            inner = self.introduce(node.items, (), role)
            binding.variables.extend(inner.variables)
            binding.guards.extend(inner.guards)

    def _count(self, size: Node, role: str, binding: Binding, *, is_size: bool) -> None:
        """The n of a_1, …, a_n and the d of ℝ^d are positive integers."""
        for node in size.walk():
            if node.op == "name" and node.data not in self.scope.names:
                made = self._variable(
                    Head(node.data, node.start, node.end), INT, role, binding, natural=True
                )
                self.scope.names[node.data] = plain(made)
                binding.guards.append(made >= 1)
        found = self.integer(size)
        known = (
            part for each in (*self.scope.hypotheses, *binding.guards) for part in conjuncts(each)
        )
        if (
            is_size
            and found.op == "var"
            and not any(_bounds_below(each, found, 1) for each in known)
        ):
            is_own = role in OUTERMOST or found in binding.variables
            binding.guards.extend([found >= 1] if is_own else [])

    def _variable(
        self, head: Head, sort: Sort, role: str, binding: Binding, *, natural: bool = False
    ) -> Term:
        name = head.name
        if not name.rstrip("'").isidentifier():
            raise self.error(head, "this is not a name")
        # One that hides a declared name takes a prime instead, so that a reading can show both.
        if role in OUTERMOST and head.key not in self.scope.names:
            while any(each.data == name for each in (*self.scope.variables, *self.bound)):
                name = re.sub("('*)$", r"_\1", name, count=1)
        made = self.fresh(name, sort, natural=natural)
        self.scope.spellings.setdefault(made.key, made.data)
        self.bound.append(made)
        (self.quantified.add if role in ("all", "bound") else self.quantified.discard)(made.key)
        binding.variables.append(made)
        return made

    def _set(self, head: Head, said: Description, role: str, binding: Binding) -> None:
        traits = [each.data for each in said.traits if each.data != "nonempty"]
        is_finite = traits == ["finite"]
        if role not in OUTERMOST or head.is_family or head.key in self.scope.names:
            raise self.error(head, 'a set is declared once, by "Let"')
        if said.within or said.domains or (traits and not is_finite):
            raise self.error(said, 'the sets that are read are "a set" and "a finite set"')
        name = identifier(head.name)
        sort = Sort(name + "_" * (name in _BUILT_IN_SORTS))
        if not is_finite:
            algebra = self._variable(
                replace(head, name=f"Sigma_{name}"), set_sort(set_sort(sort)), role, binding
            )
            self.scope.names[head.key] = Domain(sort, algebra=algebra)
            return
        members = self._variable(head, tuple_sort(sort), role, binding)
        binding.guards.append(spelled(notations.LISTS, members))
        self.scope.names[head.key] = Domain(sort, members=members, algebra=everything(sort))

    def _declare(
        self,
        head: Head,
        said: Description,
        sets: Sequence[Domain],
        uses: Sequence[Node],
        role: str,
        binding: Binding,
    ) -> Value:
        self._require_clear_name(head, said, role)
        values = self._values(head, said, sets)
        is_inferred = values is None
        if values is None:
            values = Domain(REAL) if head.is_family else self._inferred(head, said, uses, role)
        if values.sort is ALGEBRA and self.has_taken_history:
            advice = "declare it before the martingale or the stopping time, or name theirs"
            raise self.error(head, f"this filtration has two readings; {advice}")
        kind = self._kind(head, said, sets, values)
        is_bare = is_inferred and values is _INDEX and all(e.data == ("!=",) for e in said.traits)
        natural = (
            kind is values
            and values.sort is INT
            and (role == "lim" or (is_bare and role != "subscript" and self._counts_from_zero()))
        )
        made = self._variable(head, kind.sort, role, binding, natural=natural)
        found = self.scope.names[head.key] = value_of(made, kind)
        if is_bare:
            binding.bare[made] = head
        elif is_inferred and values is _INDEX and all(map(self._leaves_start, said.traits)):
            binding.bare[made] = None
        if is_inferred and not said.traits and values.dimension is None:
            binding.guards.extend(values.conditions(found.term) if kind is values else ())
        binding.guards.extend(each for each in self._brought(found, kind, said) if each is not TRUE)
        return found

    def _leaves_start(self, trait: Node) -> bool:
        """As "for all t ≤ T" does, and the n ≥ N of "there is N", whose N may be any number."""
        if trait.op != "bounds" or trait.args[0].op != "subject" or trait.data[1:]:
            return False
        if trait.data[0] in (">", ">=") and trait.args[1].op == "name":
            found = self.scope.names.get(trait.args[1].data)
            return isinstance(found, Value) and found.term.key in self.witnesses
        return trait.data[0] in ("<", "<=")

    def _counts_from_zero(self) -> bool:
        kinds = (each.kind for each in self.scope.names.values() if isinstance(each, Value))
        return all(
            is_natural(k.first) for k in kinds if isinstance(k, Indexed) and k.first is not None
        )

    def _require_clear_name(self, head: Head, said: Description, role: str) -> None:
        names = self.scope.names
        stem, _, label = head.name.rpartition("_")
        other = names.get(stem)
        is_coordinate = isinstance(other, Value) and other.dimension is not None and not said.within
        # x_i' stands beside x_i, unless i' is an index too.
        is_primed = label.endswith("'") and label not in names
        is_member = stem and family_key(stem) in names and not (is_label(label) or is_primed)
        if not head.is_family and (is_member or (is_coordinate and label.isdecimal())):
            raise self.error(head, f"this is also a member of {stem}; use another name")
        if head.is_family and any(
            re.fullmatch(rf"{re.escape(head.name)}_\d+", each) for each in names
        ):
            raise self.error(head, "a member of this family is declared already; use another name")
        # In "if ab ≥ 1 and a, b > 0" a product came before its factors.
        for name in sorted(self.scope.unsorted - set(GREEK)) if role in OUTERMOST else ():
            if len(name) == 2 and head.name in {*name} <= {head.name, *names}:
                advice = f"declare its letters before {name}, or rename it"
                raise self.error(
                    head, f"{name} has two readings, since it may be a product; {advice}"
                )
        if said.is_sequence and not head.is_family:
            raise self.error(head, "say where the sequence starts, as in (x_t)_{t \\ge 0}")
        outer = names.get(head.key)
        if role in ("all", "bound") and isinstance(outer, Value) and not head.is_family:
            kinds = (each.kind for each in names.values() if isinstance(each, Value))
            sizes = (
                k.last if isinstance(k, Indexed) else getattr(k, "dimension", None) for k in kinds
            )
            if any(size is not None and outer.term.key in size.free for size in sizes):
                advice = 'use another letter, or write "if"'
                raise self.error(
                    head, f"this is already the size of a family or a vector; {advice}"
                )

    def _values(self, head: Head, said: Description, sets: Sequence[Domain]) -> Domain | None:
        """The sort of the name, or of its values, if the description settles that."""
        if said.noun == "event":
            return Domain(BOOL)
        listed = [member for each in said.within if each.op == "listed" for member in each.args]
        if listed and said.noun != "random" and all(self.number(e).sort is INT for e in listed):
            return Domain(INT)
        if sets:
            return next((each for each in sets if each.sort is not REAL), sets[0])
        if any(each.data in ("even", "odd") for each in said.traits) and not said.domains:
            return Domain(INT)
        if said.noun == "vector":
            raise self.error(said, "say which space it is in, as in \\mathbb{R}^d")
        for trait in said.traits:
            if (sort := _sort_described(trait)) in (INT, ALGEBRA):
                return Domain(sort)
        is_counted = said.noun in ("", "number") and head.name in self.counts and not head.is_family
        if is_counted and head.key not in self.scope.names:
            return Domain(INT)
        is_real = (
            said.noun not in ("", "number")
            or said.domains
            or any(map(_sort_described, said.traits))
        )
        return Domain(REAL) if is_real else None

    def _kind(self, head: Head, said: Description, sets: Sequence[Domain], values: Domain) -> Kind:
        kind: Kind = values
        domains = list(map(self.collection, said.domains))
        if said.noun == "event" and not head.is_family and (space := self._sample_space()):
            return Subset(space)
        if said.noun in ("distribution", "subset"):
            if len(domains) != 1 or sets:
                raise self.error(said, "say which one set it is on")
            on = domains[0]
            if on.sort is REAL and said.noun == "distribution" and not on.conditions(lift(0, REAL)):
                on = replace(on, algebra=spelled(notations.BOREL))
            elif not on.sort.is_variable or on.conditions(variable("x", on.sort)):
                raise self.error(said.domains[0], "this is read for a declared set")
            kind = Law(on) if said.noun == "distribution" else Subset(on)
        elif domains or said.noun == "function":
            if not domains or said.noun not in ("", "function"):
                raise self.error(said, "say what it maps, as in f : \\mathbb{R} \\to \\mathbb{R}")
            for domain in reversed(domains):
                kind = Mapped(domain, kind)
        elif values.sort is not ALGEBRA and self._is_random(said):
            kind = Random(values)
        if head.first is None:
            return kind
        last = None if head.last is None else self.integer(head.last)
        return Indexed(self.integer(head.first), last, kind)

    def _sample_space(self) -> Domain | None:
        """Where there are distributions on one set and nothing is random, an event is a subset."""
        if any(OUTCOMES in each.sort.variables for each in (*self.scope.variables, *self.bound)):
            return None
        kinds = (each.kind for each in self.scope.names.values() if isinstance(each, Value))
        spaces = {kind.on.sort: kind.on for kind in kinds if isinstance(kind, Law)}
        return next(iter(spaces.values())) if len(spaces) == 1 else None

    def is_chosen(self, said: Description) -> bool:
        """Whether it is in an argmin that depends on the outcome."""
        sets = map(self.collection, filter(_is_attainer, said.within))
        return any(is_random(each) for s in sets for each in s.conditions(variable("x", s.sort)))

    def _is_random(self, said: Description) -> bool:
        is_said = said.noun in ("random", "event") or any(map(_sort_described, said.traits))
        return is_said or self.is_chosen(said)

    def _brought(self, value: Value, kind: Kind, said: Description) -> Iterator[Term]:
        """What every variable of this kind satisfies."""
        inner = innermost(kind)
        is_chance = isinstance(kind.values if isinstance(kind, Indexed) else kind, Random)
        if isinstance(inner, Domain) and (dimension := inner.dimension) is not None:

            def sized(each: Value) -> Term:
                found = length(each.term) == dimension
                return bind("forall", OUTCOME, found) if is_chance else found

            yield self.of_each(value, sized, said)
        if is_chance:
            yield self.of_each(value, partial(self.measurable, said, EVENTS), said)
        if any(each.data == STOPPING_TIME for each in said.traits):
            yield self.of_each(value, lambda each: each.term >= 0, said)
        if isinstance(inner, Law) and (algebra := inner.on.algebra) is not None:
            yield self.of_each(value, lambda each: spelled(notations.LAW, each.term, algebra), said)
        if isinstance(inner, Subset) and inner.of.algebra is not None:
            yield self.of_each(value, lambda each: inner.of.algebra(each.term), said)  # type: ignore[misc]

    def _inferred(self, head: Head, said: Description, uses: Sequence[Node], role: str) -> Domain:
        """A name without a kind is real, unless a quantifier's is a subscript or an argument."""
        if role in ("index", "lim", "subscript"):
            nodes = [each for use in uses for each in use.walk()]
            found = next(filter(None, (self._as_argument(head.name, each) for each in nodes)), None)
            return found if found is not None and found.sort.is_variable else _INDEX
        if role != "let":
            nodes = [each for use in uses for each in parts_about(head.key, use)]
            counted = [
                (e, p) for e in nodes for p in integers_in(e) if head.name in operand_names(p)
            ]
            if counted and all(may_be_real(head.name, *each) for each in counted):
                advice = "say whether it is an integer or a real number"
                raise self.error(head, f"its kind has two readings; {advice}")
            if counted:
                return _INDEX
            for each in nodes:
                if (found := self._as_argument(head.name, each)) is not None:
                    return found
            operands = (arg for e in nodes if e.op in ("inner", "norm") for arg in e.args)
            if any(head.name in whole_terms(each) for each in operands) and (
                space := self._only_space()
            ):
                return space
            outer = self.scope.names.get(head.key)
            if isinstance(outer, Value) and isinstance(outer.kind, Domain) and role != "define":
                if not said.traits:
                    raise self.error(head, "this is declared already; say what it ranges over here")
                return Domain(outer.kind.sort)
            bounds = [each for trait in said.traits for each in trait.args if each.op != "subject"]
            meanings = (self.scope.names.get(name) for each in bounds for name in each.names)
            is_counted = any(isinstance(e, Value) and e.term.sort is INT for e in meanings)
            is_unclear = role == "extreme" or (role == "set" and is_counted)
            is_unclear = is_unclear and [each.data for each in bounds] != [0]
            if is_unclear or (role in ("extreme", "set") and head.name in _COUNTING_LETTERS):
                whole_sets = r"k \in \{1, \dots, n\} or k \in \mathbb{Z}_{\ge 1}"
                advice = rf"write {whole_sets} for integers, or x \in [a, b] for reals"
                raise self.error(head, f"what this ranges over has two readings; {advice}")
        elif not (said.traits or said.noun or uses):
            raise self.error(head, f'say what it is, as in "Let {head.name} be a real number"')
        if role in OUTERMOST and not said.noun:
            self.scope.unsorted.add(head.name)
        return Domain(REAL)

    def _only_space(self) -> Domain | None:
        own = [each.kind for each in self.scope.names.values() if isinstance(each, Value)]
        kinds = [*map(innermost, own), *(each.domain for each in own if isinstance(each, Mapped))]
        sizes = {k.dimension for k in kinds if isinstance(k, Domain) and k.dimension is not None}
        return vectors(sizes.pop()) if len(sizes) == 1 else None

    def _as_argument(self, name: str, node: Node) -> Domain | None:
        called = (
            node.args[0].args[0]
            if node.op == "apply" and node.args[0].op == "index"
            else next(iter(node.args), node)
        )
        found = (
            self.scope.names.get(called.data)
            if node.op == "apply" and called.op == "name"
            else None
        )
        kind = found.kind if isinstance(found, Value) else None
        kind = kind.values if isinstance(kind, Indexed) else kind
        if isinstance(kind, Law) and node.args[1].op == "name" and node.args[1].data == name:
            return kind.on
        for arg in node.args[1:]:
            if not isinstance(kind, Mapped):
                return None
            if arg.op == "name" and arg.data == name:
                return kind.domain
            kind = kind.values
        return None

    def _note_natural(self, head: Head, subject: Value, binding: Binding, since: int) -> None:
        """An integer with a natural lower bound is a natural, and needs no other guard for that."""
        term = subject.term
        if (
            term.op != "var"
            or term.sort is not INT
            or not any(term is each for each in binding.variables)
        ):
            return
        parts = [part for each in binding.guards[since:] for part in conjuncts(each)]
        if any(_bounds_below(each, term, 0) for each in parts):
            natural = nat(term.data)
            binding.variables[:] = [natural if each is term else each for each in binding.variables]
            self.scope.names[head.key] = Value(natural, subject.kind)
            if any(_bounds_below(each, term, 0) and not each.same(term >= 0) for each in parts):
                binding.guards[since:] = [
                    each for each in binding.guards[since:] if each is not (term >= 0)
                ]

    # Definitions.

    def define(self, item: Item) -> None:
        (head,), written = item.heads, item.value
        assert written is not None
        if head.key in self.scope.names:
            raise self.error(head, "this is declared already; to say more of it, write Assume")
        self._require_clear_name(head, item.description, "let")
        own = [*filter(None, [head.index]), *head.parameters]
        is_outermost = not self.bound
        with self.nested(is_pointwise=True):
            variables, guards = self._parameters(item, own)
            kinds = [
                self.of_name(Node("name", each.start, each.end, data=each.key)).kind for each in own
            ]
            value = self.value(written)
        kind = value.kind
        if not isinstance(kind, Domain | Subset):
            raise self.error(written, f"this is {value.noun}; a definition names a value")
        for at, domain in reversed(list(enumerate(kinds))):
            if not isinstance(domain, Domain):
                raise self.error(own[at], "a parameter is a number, a vector or an element")
            is_index = at == 0 and head.index is not None
            domain = _held_to(domain, variables[at], variables, guards)
            kind = Indexed(None, None, kind, False) if is_index else Mapped(domain, kind, True)
        term = (
            self._symbol(head, variables, guards, value.term)
            if is_outermost
            else bind_all("lambda", variables, value.term)
        )
        self.scope.names[head.key] = Value(term, kind)

    def _parameters(self, item: Item, own: Sequence[Head]) -> tuple[list[Term], list[Term]]:
        assert item.value is not None
        said = {head.name for each in item.parameters for head in each.heads}
        if len({head.name for head in own}) < len(own) or not said <= {head.name for head in own}:
            raise self.error(
                item.heads[0], "its parameters must differ, and be those that are named"
            )
        binding = Binding([], [], {})
        for head in own:
            if head.name not in said:
                role = "subscript" if head is item.heads[0].index else "define"
                self._item(
                    Item((head,), Description(head.start, head.end)), [item.value], role, binding
                )
        for each in item.parameters:
            is_index = each.heads[0].name == getattr(item.heads[0].index, "name", None)
            self._item(each, [item.value], "subscript" if is_index else "define", binding)
        by_name = {self.shown[each.key]: each for each in binding.variables}
        if len(by_name) != len(own):
            raise self.error(item.heads[0], "declare the sizes of its parameters before it")
        return [by_name[head.name] for head in own], binding.guards

    def _symbol(self, head: Head, own: list[Term], guards: list[Term], body: Term) -> Term:
        domain = all_of(*(part for each in guards for part in conjuncts(each)))
        outer = (EVENTS, MEAN, *self.scope.variables, OUTCOME)
        used = [each for each in outer if each.key in body.free | domain.free]
        # So that the symbol is the same wherever its sentence stands.
        taken, named = {each.data for each in used}, []
        for each in own:
            name = self.shown[each.key]
            while name in taken:
                name += "'"
            taken.add(name)
            named.append(Term("var", (), name, each.sort, each.hint))
        body, domain = (substitute(each, own, named) for each in (body, domain))
        words = f"defined in the statement as {self.place(head).source}"
        reading = Reading(words, spelled=(spellings.Local(len(own), head.index is not None),))
        symbol = Symbol(
            identifier(head.name),
            (*used, *named),
            body,
            domain=None if domain is TRUE else domain,
            reading=reading,
        )
        try:
            rules.definition(symbol)
        except rules.Rejected as rejection:
            raise self.error(head, f"this cannot be defined: {rejection}") from None
        return symbol(*used)


# The kind of a subscript.
_INDEX = Domain(INT)


def _held_to(domain: Domain, own: Term, all_: Sequence[Term], guards: Sequence[Term]) -> Domain:
    """The values of one parameter, by the conditions that are on it alone."""
    others = {each.key for each in all_} - {own.key}
    held = [each for each in guards if own.key in each.free and others.isdisjoint(each.free)]
    return replace(domain, conditions=lambda x: [substitute(each, [own], [x]) for each in held])


def _is_attainer(node: Node) -> bool:
    return node.op == "attainers" or (node.op == "large" and node.data.startswith("arg"))


def _bounds_below(guard: Term, term: Term, least: int) -> bool:
    if guard.op not in ("le", "lt") or not guard.args[1].same(term):
        return False
    bound = guard.args[0]
    return (
        bound.data + (guard.op == "lt") >= least
        if bound.op == "number"
        else not least and is_natural(bound)
    )


def _sort_described(trait: Node) -> Sort | None:
    """The sort of the values of the random variables, or the σ-algebra, that a trait is about."""
    if trait.op != "trait":
        return None
    if trait.data in OF_CHANCE:
        return REAL
    found = set()
    for symbol, form in spellings.symbols(trait.data):
        sort = symbol.parameters[form.slots[0]].sort
        sort = sort.args[1] if sort.name == "Fun" and sort.args[0] is INT else sort
        if sort is ALGEBRA or (sort.name == "Fun" and sort.args[0] is OUTCOMES):
            found.add(sort if sort is ALGEBRA else sort.args[1])
    return next((sort for sort in (REAL, INT, ALGEBRA) if sort in found), None)
