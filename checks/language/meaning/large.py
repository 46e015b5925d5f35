"""Sums, products, extremes and limits: which symbol each is, by what it ranges over."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import all_of, conjuncts, if_else
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.arithmetic import Arithmetic
from pacproof.checks.language.meaning.indices import excess, range_of, shifted, split, uses_of
from pacproof.checks.language.meaning.kinds import Domain, Indexed, Value, is_random, plain
from pacproof.checks.language.meaning.limit_variables import may_be_real
from pacproof.checks.language.meaning.overloads import key_of, spelled, written
from pacproof.checks.language.meaning.signs import may_be_negative
from pacproof.checks.language.reach import second_sign
from pacproof.checks.language.tree import Description, Head, Item, Node

_EXTREMES = {"max": "sup", "min": "inf", "sup": "sup", "inf": "inf"}
_FINITE = {"sup": "max", "inf": "min"}
# Marks a supremum that was written as a maximum, and so is taken to be attained.
ATTAINED = "attained"


def guards_by_variable(variables: Sequence[Term], guards: Sequence[Term]) -> list[list[Term]]:
    """Each condition goes with the last variable that it mentions."""
    found: list[list[Term]] = [[] for _ in variables]
    for guard in (part for each in guards for part in conjuncts(each)):
        mentioned = (at for at, each in enumerate(variables) if each.key in guard.free)
        found[max(mentioned, default=len(variables) - 1)].append(guard)
    return found


def _bounds(index: Term, guards: Sequence[Term]) -> tuple[Term | None, Term | None, list[Term]]:
    ends: list[Term | None] = [None, None]
    rest = []
    for guard in guards:
        sides = guard.args if guard.op in ("le", "lt") else ()
        side = next((at for at, each in enumerate(sides) if each.same(index)), None)
        if side is None or ends[1 - side] is not None or index.key in sides[1 - side].free:
            rest.append(guard)
        else:
            bound = sides[1 - side]
            ends[1 - side] = shifted(bound, 1 if side else -1) if guard.op == "lt" else bound
    return ends[0], ends[1], rest


class Large(Arithmetic):
    def of_large(self, node: Node) -> Value:
        name, (inside,) = node.data, node.args
        if name.startswith("arg"):
            raise self.error(node, f'an {name} is a set; write "Let h ∈ {name} …" to name a member')
        if name in ("bigcup", "bigcap"):
            return plain(self.quantifier("exists" if name == "bigcup" else "forall", node, "index"))
        role = (
            "extreme"
            if name in ("max", "min")
            else "set"
            if name in _FINITE
            else "lim"
            if name == "lim"
            else "index"
        )
        is_open_to_reals = name == "lim" and not self._is_said_whole(node.items[0])
        with self.nested():
            binding = self.introduce(node.items, node.args, role)
            # In inf{t > 0 : …} the term is the very letter that is introduced.
            if inside.start == node.items[0].heads[0].start and name in _EXTREMES:
                self._require_fixed_set(node, binding.guards)
            body = self.value(inside)
            if is_open_to_reals:
                self._require_whole_index(node, binding.variables[0], body)
            if name == "lim":
                return self.limit(node, binding.variables[0], body)
            if name in _EXTREMES:
                self._require_clear_extreme(node, body.term)
            later_end = None
            pairs = zip(binding.variables, guards_by_variable(*binding[:2]), strict=True)
            for variable, guards in reversed(list(pairs)):
                body, later_end = self._over(node, variable, guards, body, later_end)
        return body

    def _require_clear_extreme(self, node: Node, body: Term) -> None:
        """In max_i a_i / min_j b_j the two readings agree unless the second part is negative."""
        if not (last := second_sign(node)):
            return
        if body.op in ("mul", "div") and may_be_negative(body.args[1], self.scope.hypotheses):
            advice = f"put brackets around the first {node.data}, or around all of its term"
            raise self.error(last, f"as it may be negative, this has two readings; {advice}")

    def _require_fixed_set(self, node: Node, conditions: Sequence[Term]) -> None:
        """A hitting time may be ∞, while an infimum here is assumed finite."""
        if any(map(is_random, conditions)):
            advice = "declare a stopping time, and say with Assume when it stops"
            raise self.error(node, f"this random set may be empty; {advice}")

    def _is_said_whole(self, item: Item) -> bool:
        """Whether a limit's variable is said to be an integer, under the sign or before it."""
        outer = self.scope.names.get(item.heads[0].key)
        is_declared = isinstance(outer, Value) and outer.term.sort is INT
        return is_declared or bool(item.description.within)

    def _require_whole_index(self, node: Node, index: Term, body: Value) -> None:
        if may_be_real(index, body.term):
            head = node.items[0].heads[0]
            advice = r"declare it an integer, or write \lim_{n \to \infty, n \in \mathbb{Z}}"
            problem = f"{head.name} may grow through the integers or the reals, so this has"
            raise self.error(head, f"{problem} two readings; {advice}")

    @abstractmethod
    def quantifier(self, op: str, node: Node, role: str) -> Term: ...

    def _over(
        self, node: Node, index: Term, guards: list[Term], body: Value, later_end: Term | None
    ) -> tuple[Value, Term | None]:
        """With the upper end of the range, which i shares with j in 1 ≤ i < j ≤ n."""
        name = node.data
        if body.dimension is None:
            body = plain(lift(self.as_number(body, node.args[0]), REAL))
        if index.sort is INT:
            low, high, rest = _bounds(index, guards)
            if low is None or high is None:
                uses = uses_of(index, body.term, *rest)
                is_settled = low is not None and all(use.last is None for use in uses)
                lower, upper, others = range_of(index, [] if is_settled else uses)
                if lower[1:] or upper[1:] or others:
                    raise self.error(node, "the families here differ in range; write the limits")
                low = next(iter(lower), None) if low is None else low
                is_endless = high is None
                high = next(iter(upper), later_end) if high is None else high
                # In max_{i<j} no j is left for the last i.
                if is_endless and high is not None and _starts_after(index, body.term, high):
                    high = shifted(high, -1)
            if low is not None and high is not None and not (rest and name in _EXTREMES):
                key, ends = notations.BETWEEN[_FINITE.get(name, name)], (low, high)
                return self._applied(key, node, ends, index, self._where(name, rest, body)), high
            if name == "sum" and low is not None:
                return self._applied(
                    notations.SERIES, node, [low], index, self._where(name, rest, body)
                ), None
            guards = [
                *([] if low is None else [low <= index]),
                *([] if high is None else [index <= high]),
                *rest,
            ]
        members = self.members_of(index)
        if members is not None and not (guards and name in _EXTREMES):
            key = notations.OVER[_FINITE.get(name, name)]
            return self._applied(key, node, [members], index, self._where(name, guards, body)), None
        if name not in _EXTREMES:
            problem = "a sum is read over integers from a first one, or over a finite set"
            raise self.error(
                node, problem.replace("a sum", "a finite product") if name == "prod" else problem
            )
        over = self.binder("lambda", index, all_of(*guards))
        found = self._applied(notations.OVER[_EXTREMES[name]], node, [over], index, body).term
        is_attained = name in ("max", "min") and members is None
        return plain(
            Term("call", found.args, found.data, REAL, ATTAINED) if is_attained else found
        ), None

    def members_of(self, element: Term) -> Term | None:
        sets = (each for each in self.scope.names.values() if isinstance(each, Domain))
        return next((each.members for each in sets if each.sort is element.sort), None)

    def _where(self, name: str, conditions: Sequence[Term], body: Value) -> Value:
        if not conditions:
            return body
        idle = (
            lift(int(name == "prod"))
            if body.dimension is None
            else spelled(notations.ZERO, d=body.dimension)
        )
        return Value(if_else(all_of(*conditions), body.term, idle), body.kind)

    def _applied(
        self, key: str, node: Node, over: Sequence[Term], index: Term, body: Value
    ) -> Value:
        function = plain(self.binder("lambda", index, body.term))
        more = {} if body.dimension is None else {"d": body.dimension}
        found = self.fitting(key, node, [*map(plain, over), function], more)
        for end in over:
            if key_of(end) == "whole" and end not in self.scope.places:
                self.record(end, node)
        if found is None:
            raise self.error(node, f"this is not read for {body.noun}")
        return found

    def limit(self, node: Node, index: Term, body: Value) -> Value:
        term = lift(self.as_number(body, node.args[0]), REAL)
        return self._applied(notations.LIMIT, node, [_start(index, term)], index, plain(term))

    def of_listing(self, node: Node) -> Value:
        first, last = map(self.integer, node.items[0].description.within[0].args)
        with self.nested():
            (index,) = self.introduce(node.items, node.args, "index").variables
            member = self.value(node.args[0])
        return Value(
            self.binder("lambda", index, member.term), Indexed(first, last, member.kind, False)
        )

    def of_tends(self, node: Node) -> Value:
        if node.args[0].op == "members":
            return plain(self.limit_of(node.args[0]).term == self.number(node.args[1]))
        name = node.data or self._only_new_name(node.args[0])
        head = Head(name, node.start, node.end)
        items = (Item((head,), Description(node.start, node.end)),)
        limit = self.value(replace(node, op="large", data="lim", args=node.args[:1], items=items))
        return plain(limit.term == self.number(node.args[1]))

    def _only_new_name(self, node: Node) -> str:
        bound = {head.name for each in node.walk() for item in each.items for head in item.heads}
        new = sorted(node.names - self.scope.names.keys() - bound)
        if len(new) != 1:
            raise self.error(node, 'say which index grows, with "as n → ∞"')
        return new[0]

    def limit_of(self, node: Node) -> Value:
        """Of a sequence, or of a series or a limit that is written out."""
        if node.op == "large" and node.data in ("sum", "lim"):
            return self.value(node)
        if node.op != "members":
            head = Head(self._only_new_name(node), node.start, node.end)
            items = (Item((head,), Description(node.start, node.end)),)
            return self.value(Node("large", node.start, node.end, (node,), "lim", items))
        family = self.value(node)
        with self.index("n", lift(0)) as n:
            return self.limit(node, n, self.entry(family, n))

    def of_aggregate(self, node: Node) -> Value:
        low, high, function, more = self._finite_family(node.args[0])
        name = "sum" if node.data == "average" else node.data
        found = self.applied(notations.BETWEEN[name], node, low, high, function, **more)
        if node.data != "average":
            return found
        return plain(self.as_number(found, node) / _count(low.term, high.term))

    def of_ranked(self, node: Node) -> Value:
        low, high, function, _ = self._finite_family(node.args[1])
        rank = self.number(node.args[0])
        rank = rank if node.data == "smallest" else shifted(_count(low.term, high.term), 1) - rank
        return self.applied(notations.SMALLEST, node, plain(rank), low, high, function)

    def _finite_family(self, node: Node) -> tuple[Value, Value, Value, dict[str, Term]]:
        family = self.value(node)
        kind = family.kind
        if not isinstance(kind, Indexed) or kind.first is None or kind.last is None:
            raise self.error(node, "write the members of a family, as in a_1, …, a_n")
        with self.index("i", kind.first) as i:
            member = self.entry(family, i)
            function = self.binder("lambda", i, lift(member.term, REAL))
        more = {} if member.dimension is None else {"d": member.dimension}
        return plain(kind.first), plain(kind.last), plain(function), more


def _starts_after(index: Term, body: Term, last: Term) -> bool:
    """Whether it is a maximum or a minimum from the next index up to the last."""
    if key_of(body) not in (notations.BETWEEN["max"], notations.BETWEEN["min"]):
        return False
    low, high, _ = written(body)
    return excess(low, index) == 1 and high.same(last)


def _count(low: Term, high: Term) -> Term:
    rest, step = split(low)
    return shifted(high, 1 - step) if rest is None else high - low + 1


def _start(index: Term, term: Term) -> Term:
    """A limit does not depend on where its sequence starts, so start past what may be undefined."""
    lower, _, _ = range_of(index, uses_of(index, term))
    parts = [part for part in subterms(term) if index.key in part.free]
    logarithms = sum(key_of(part) == "log" for part in parts)
    literals = [
        part.args[1].data for part in parts if part.op == "sub" and part.args[1].op == "number"
    ]
    least = max([1 + min(logarithms, 2), *(int(each) + 1 for each in literals)])
    for bound in lower:
        rest, step = split(bound)
        if rest is not None:
            return bound
        least = max(least, step)
    return lift(least)
