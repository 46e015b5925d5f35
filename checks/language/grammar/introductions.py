"""Reads what a quantifier, an "if", a "Let" or an "Assume" introduces."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise, takewhile

from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.definitions import Definitions, with_later_ranges
from pacproof.checks.language.reach import (
    PROVIDED,
    bounded_names,
    has_trailing_if,
    is_spoken,
    running_names,
    split_off,
    spoken_parts,
)
from pacproof.checks.language.tokens import Token
from pacproof.checks.language.tree import (
    AND,
    CLAUSE,
    Description,
    Head,
    Item,
    Node,
)

_VERBS = (phrases.LET, phrases.DEFINE, phrases.ASSUME, phrases.THAT, phrases.THEN)
LABELS = [line.split() for line in ("i ii iii iv v vi vii viii", "a b c d e f g h", "1 2 3 4 5 6")]
_LATER_LABELS = {label for labels in LABELS for label in labels[1:]}


def _is_narrowed(item: Item) -> bool:
    """Whether its range is less than a whole set."""
    is_whole = all(each.op in ("name", "numbers", "space") for each in item.description.within)
    return bool(item.description.traits or item.conditions) or not is_whole


class Introductions(Definitions):
    # Whether a comparison declares the new names in it, as it does after "Let".
    is_opening = False

    @abstractmethod
    def trailed(self, found: Node | None, parts: Sequence[Node]) -> Node | None: ...

    def conjunction(self, parts: Sequence[Node]) -> Node:
        found = parts[0]
        for part in parts[1:]:
            found = self.node("and", found.start, found, part, strength=AND, data="and")
        return found

    def starts_anew(self) -> bool:
        """After "and" or a comma: whether what follows is no formula."""
        if any(map(self.sees, _VERBS)) or self.label() in _LATER_LABELS:
            return True
        return self.is_declaring and bool(self.sees(phrases.WE_HAVE) or self.starts_item())

    def has_later(self, word: str) -> bool:
        for _, token in self.outermost():
            if token.text.lower() == word or token.text == ".":
                return token.text != "."
        return False

    def label(self) -> str:
        """The ii of a "(ii)" that stands here, outside the dollars."""
        opening, label, closing = (self.peek(ahead) for ahead in range(3))
        is_text = self.has_fences and all(each.is_loose for each in (opening, label, closing))
        return label.text if is_text and (opening.text, closing.text) == ("(", ")") else ""

    # Quantifiers.

    def bound_items(self, used: set[str] | None = None) -> tuple[Item, ...]:
        """For a trailing quantifier, `used` has the names that it could be about."""
        items: list[Item] = []
        known = dict(self.known)
        with self.state(known=known, indices=self.indices, commas="end", is_declaring=True):
            while True:
                first, item = self.at, self.item(is_bound=True)
                if items and not self.is_existing:
                    self.require_no_witness(self.tokens[first], item)
                self.learn([item])
                self.indices |= {head.name for head in item.heads if not head.is_family}
                if self.says(phrases.GUARD):
                    item = replace(item, conditions=(*item.conditions, self.guard()))
                if items and not self.sees(phrases.ALL, first - self.at - 1):
                    self.require_own_noun(items[-1], item)
                items.append(item)
                at = self.at
                is_joined = self.accept(",") | self.accept("and")
                is_all = self.sees(phrases.ALL) or self.sees(phrases.FOR_ALL)
                if not is_joined or (self.is_existing and is_all) or not self.binds_more(used):
                    self.at = at
                    return tuple(items)

    def require_no_witness(self, article: Token, item: Item) -> None:
        """The C of "for all t and some constant C" is not any constant."""
        if article.text == "some" or (article.text == "a" and item.description.is_constant):
            advice = 'start with "there is … such that for all …", or with "for all …, there is …"'
            raise self.unclear(item.heads[0], 'after "for all" this', advice)

    def and_all(self, items: Sequence[Item], used: set[str] | None = None) -> tuple[Item, ...]:
        """The n of "for some C and all n", for which one C serves."""
        at = self.at
        self.accept(",")
        with self.binding(items), self.state(is_existing=False):
            is_all = self.accept("and") and (self.sees(phrases.ALL) or self.sees(phrases.FOR_ALL))
            if is_all and self.binds_more(used):
                return self.bound_items(used)
        self.at = at
        return ()

    def require_own_noun(self, before: Item, item: Item) -> None:
        """In "for all integers n ≥ 1 and x > 0" the noun may be about x too."""
        is_whole = any(each.data in ("integer", "natural") for each in before.description.within)
        if is_whole and before.description.is_plural and not item.description.says_kind:
            raise self.unclear(
                item.heads[0], "the kind of this", 'write "and all integers" or "and all real"'
            )

    def guard_ahead(self, ahead: int = 0) -> bool:
        return bool(self.sees(phrases.GUARD, ahead))

    def guard(self) -> Node:
        found = self.formula()
        if found.op in ("iff", "implies") and found.data and not found.is_bracketed:
            advice = "put brackets around the quantifier with all that it covers"
            raise self.unclear(found, "as a quantifier's condition this", advice)
        return self.trailed(found, [found]) or found if self.sees(phrases.FOR_ALL) else found

    def binds_more(self, used: set[str] | None) -> bool:
        is_said = self.says(phrases.ALL) or (used is not None and self.says(phrases.FOR_ALL))
        if not is_said and not self.starts_item():
            return False
        if self.is_at_definition():
            return False
        if used is None:
            return not self.sees(phrases.THE)
        mark = self.mark()
        heads = self.item(is_bound=True).heads
        self.rewind(mark)
        return any(head.key in used for head in heads)

    def quantified(self, op: str, start: int, *, is_verb: bool) -> Node:
        with self.state(is_existing=op == "exists"):
            items = self.existing() if is_verb else self.bound_items()
        inner = self.and_all(items) if op == "exists" and not is_verb else ()
        with self.binding((*items, *inner)):
            if is_verb:
                self.accept(",")
                if not (self.says(phrases.GUARD) or self.accept(":") or self.last.text == ","):
                    return self.node(op, start, items=items, strength=CLAUSE)
            elif self.next.text == "." and not self.is_prose:
                self.take()
            self.accept(",", ":")
            if not (is_verb or inner) and self._is_at_aside():
                more = (*items[-1].conditions, self.formula())
                items = (*items[:-1], replace(items[-1], conditions=more))
                self.accept(",")
            body = self.clause()
            if is_verb and self.says(phrases.SUCH_THAT):
                body = self.conjunction([body, self.clause()])
        names = {head.key for item in (*items, *inner) for head in item.heads}
        if op == "forall":
            self._require_one_event(start, body)
        is_split = self.is_prose and body.op == "iff" and not body.is_bracketed
        if is_split and names.isdisjoint(body.args[1].free_names):
            advice = "put brackets around the quantifier with all that it covers"
            raise self.unclear(body.args[1], "under the quantifier this", advice)
        # In "there is z ∈ [0, x] such that A, provided that x > 0" no z is claimed otherwise.
        is_provided = op == "exists" and not inner and has_trailing_if(body)
        if is_provided and body.args[0].free_names <= self.known.keys() - names:
            found = self.node(op, start, body.args[1], items=items, data=PROVIDED, strength=CLAUSE)
            return self.node("if", start, body.args[0], found, strength=CLAUSE)
        others: list[Node] = []
        if op == "forall" and self.is_prose:
            self._require_clear_range(items, body)
            body, others = split_off(body, partial(self._stands_beside, items))
        body = self.node("forall", start, body, items=inner, strength=CLAUSE) if inner else body
        return self.conjunction([self.node(op, start, body, items=items, strength=CLAUSE), *others])

    def _stands_beside(self, items: Sequence[Item], part: Node) -> bool:
        """In "for all i < n, a_i ≤ a_{i+1}, and a_1 > 0" the last part holds even if no i does."""
        before = [each.text for each in self.tokens if each.start < part.start][-2:]
        inner = {head.key for item in items for head in item.heads}
        inner = inner.union(*(each.names for item in items for each in item.conditions))
        return before == [",", "and"] and part.free_names <= self.known.keys() - inner

    def _require_clear_range(self, items: Sequence[Item], body: Node) -> None:
        """In "for x > 0, x < 1, A and B" and "for x > 0, A, and for x < 0, B"."""
        ranged = (each for each in items if each.description.traits or each.description.within)
        self.require_no_second_condition(body, {h.key for each in ranged for h in each.heads})
        first, *rest = spoken_parts(body)
        names = {head.key for item in items for head in item.heads}
        if rest and names & bounded_names(first):
            is_bound = sum(bool(names & each.names) for each in first.args) == 1
            between = [each.text for each in self.tokens if first.end <= each.start < rest[0].start]
            if is_bound and between == [","]:
                advice = 'write "with" before a condition, or "and" after a claim'
                raise self.unclear(first, "after a quantifier this", advice)

    def _require_one_event(self, start: int, body: Node) -> None:
        """ "Simultaneously" asks for one event, which a quantifier before it does not give."""
        events = [each.args[0] for each in body.walk() if each.op == "probably"]
        is_joint = any(each.op in ("forall", "and", "is") for e in events for each in e.walk())
        for token in self.tokens[: self.at] if events else ():
            is_said = token.text.lower() in ("simultaneously", "uniformly")
            if is_said and (token.start == start or (token.start > start and not is_joint)):
                advice = 'write "with probability …, for all …", or drop this word'
                raise self.unclear(token, "with the quantifier first this", advice)

    def _is_at_aside(self) -> bool:
        """At the condition in "for all n, n ≥ 1, it holds that"."""
        for at, token in self.outermost():
            if token.text == ",":
                return at > self.at and bool(self.sees(phrases.WE_HAVE, at + 1 - self.at))
            if self.is_word(token) or token.text in (".", "∀", "∃"):
                return False
        return False

    def existing(self) -> tuple[Item, ...]:
        """After "there is", where "such that" starts the formula."""
        items: list[Item] = []
        with self.state(known=dict(self.known)):
            while True:
                article = self.next
                items.append(self.item(is_bound=True))
                if article.text in ("two", "three") and self.is_word(article):
                    advice = "drop it, and say with ≠ if they must differ"
                    raise self.unclear(article, 'after "there are" this', advice)
                self.learn(items[-1:])
                at = self.at
                if not (self.accept(",") | self.accept("and")) or not self.starts_item():
                    self.at = at
                    return tuple(items)

    # Hypotheses.

    def assumptions(self, *, is_let: bool) -> list[Node]:
        """Declarations and formulas, in a list. Unless `is_let`, a declaration must give a kind."""
        found: list[Node] = []
        with self.state(is_declaring=True):
            while True:
                has_comma = self.last.text == ","
                # As in: Suppose X is a random variable and t > 0.
                with self.state(is_opening=self.is_opening or any(e.op == "let" for e in found)):
                    more = self.declaration(is_let=is_let, is_first=not found)
                is_listed = bool(found) and not more and has_comma
                if found and has_comma:
                    found[-1] = with_later_ranges(found[-1], more)
                with self.state(is_opening=False):
                    found += more or [self.clause()]
                if is_listed:
                    self.require_no_alternative(found[-1])
                at = self.at
                is_joined = (self.commas != "end" and self.accept(",")) | self.accept("and")
                is_joined |= self.says(phrases.NAMELY)
                self.says(phrases.THAT)
                with self.state(is_declaring=False):
                    is_over = self.starts_anew() or self.sees(phrases.WE_HAVE)
                if not is_joined or is_over or self.next.text in ("", "."):
                    self.at = at
                    items = [item for each in found if each.op == "let" for item in each.items]
                    found += self.share_independence(items)
                    self.share_plural(items)
                    self.require_own_ranges(items)
                    return found

    def declaration(self, *, is_let: bool, is_first: bool) -> list[Node]:
        start = self.next.start
        if self.is_at_square():
            return self.square() if is_let else []
        if is_let and self.names_the_space():
            return [self.node("all", start)]
        is_said = is_let and self.is_at_head(must_be_new=False) and self._is_described()
        if not (self.starts_item() or is_said):
            if is_let and is_first and self.is_word(self.next):
                raise self.unexpected("a name", phrases.KINDS)
            return []
        if not is_let and self.is_at_definition():
            return []
        mark = self.mark()
        item = self.item(is_bound=False)
        is_bounded = self.is_opening and all(head.name not in ("e", "pi") for head in item.heads)
        if not (is_let or item.description.says_kind or is_bounded):
            self.rewind(mark)
            return []
        found = self.typed_definition(item) or self.with_parameters(start, item)
        item = found[-1].items[0] if found[-1].items else item
        self.sets.update(head.name for head in item.heads if item.description.noun == "set")
        while self.guard_ahead(self.next.text == ","):
            self.accept(",")
            self.says(phrases.GUARD)
            with self.state(is_opening=False):
                more = self.declaration(is_let=False, is_first=False)
            found += more or [self.choosing(item, self.of_all_members(item, self.clause()))]
        if self.sees(phrases.WHERE, self.next.text == ","):
            self.at += 1 + (self.next.text == ",")
            given = self.assumptions(is_let=True)
            found = [with_later_ranges(each, given) for each in found]
            return [self.node("where", start, self.node("all", start, *found), *given)]
        return found

    def choosing(self, item: Item, condition: Node) -> Node:
        """Marks what "Let h ∈ H be such that" is followed by, which may pick h from the data."""
        said = item.description
        is_member = not said.noun and any(each.op == "name" for each in said.within)
        if not is_member or any(head.is_family for head in item.heads):
            return condition
        names = tuple(head.key for head in item.heads)
        return replace(condition, op="choice", args=(condition,), data=names, items=())

    def with_parameters(self, start: int, item: Item) -> list[Node]:
        """With what follows "for". Names there that are no parameters are declared first."""
        before: list[Item] = []
        ahead = self.next.text == ","
        if self.sees(phrases.FOR_SOME, ahead):
            self.at += ahead
            self.says(phrases.FOR_SOME)
            before += self.bound_items(
                {e.data for n in item.nodes() for e in n.walk() if e.op == "name"}
            )
        elif item.value is None and self.sees(phrases.FOR):
            item = self.with_range(item)
        elif item.value is not None and (count := self._range_ahead(item)):
            self.at += count
            return self.with_ranges(start, item, self.bound_items(item.value.names))
        self.learn([*before, item])
        return [self.node("let", start, items=(each,)) for each in (*before, item)]

    def _range_ahead(self, definition: Item) -> int:
        ahead = self.next.text == "," and bool(definition.heads[0].parameters)
        count = self.sees(phrases.FOR_ALL, ahead) or self.sees(phrases.FOR, ahead)
        return count and ahead + count

    def of_all_members(self, item: Item, said: Node) -> Node:
        """In "X_1, …, X_n with E[X_i] = 0" the index runs through the family."""
        families = {head.key for head in item.heads if head.is_family}
        inner = said.args[0] if said.op == "surely" else said
        if families and inner.op == "and" and inner.data and not inner.is_bracketed:
            parts = (each if inner is said else replace(said, args=(each,)) for each in inner.args)
            return replace(inner, args=tuple(self.of_all_members(item, each) for each in parts))
        entries = (e for e in said.walk() if e.op == "index" and e.args[0].data in families)
        indices = {name for each in entries for name in each.args[1].names} & said.free_names
        indices -= {*self.known, *(name for name, (at, _) in self.foreseen.items() if at >= 0)}
        if len(indices) != 1:
            return said
        bound = self.peek(3 if self.peek(1).kind == "number" else 1)
        if self.next.text == "," and bound.text in indices:
            raise self.error(bound, 'write "for" before the range of the index')
        items = (Item((Head(indices.pop(), said.start, said.end),), Description(said.start)),)
        return self.node("forall", said.start, said, items=items, data="after", strength=CLAUSE)

    def with_range(self, item: Item) -> Item:
        """As in: Let a_i > 0 for i = 1, …, n."""
        self.at += self.sees(phrases.FOR_ALL) or 1
        (binder, *others), heads = self.bound_items(set()), []
        ranges = [each for each in binder.description.within if each.op == "range"]
        for head in item.heads:
            stem, _, index = head.name.rpartition("_")
            is_plain = not (
                others or binder.conditions or binder.heads[1:] or binder.description.traits
            )
            if not (ranges and is_plain and index == binder.heads[0].name):
                raise self.error(binder.description, "declare a family as a_1, …, a_n")
            first, *last = ranges[0].args
            heads.append(replace(head, name=stem, first=first, last=next(iter(last), None)))
            self.count(heads[-1].last)
        return replace(item, heads=tuple(heads))

    def share_independence(self, items: Sequence[Item]) -> list[Node]:
        """In "Let X ∼ N(0, 1) and Y ∼ N(0, 2) be independent" the last word is about both."""
        drawn = list(takewhile(self._is_drawn, reversed(items)))[::-1]
        said = drawn[-1].description if drawn[1:] else Description(0)
        joint = [each for each in said.traits if str(each.data).endswith("independent")]
        if not joint or any(each.description.has_noun for each in drawn[:-1]):
            return []
        said.traits = [each for each in said.traits if each not in joint]
        subjects = (
            self.whole_family(head)
            if head.is_family
            else Node("name", head.start, head.end, data=head.key)
            for item in drawn
            for head in item.heads
        )
        together = Description(said.start, said.end, traits=joint)
        return [self.node("is", said.start, *subjects, description=together)]

    def _is_drawn(self, item: Item) -> bool:
        end = item.heads[-1].end
        return next(each for each in self.tokens if each.start >= end).text == "∼"

    def share_plural(self, items: Sequence[Item]) -> None:
        """In "Let m ≥ 2 and n ≥ 0 be integers" the noun is also about m."""
        for at, item in enumerate(items):
            said = item.description
            if said.is_plural and len(item.heads) == 1 and not item.heads[0].is_family:
                is_first = said.start < item.heads[0].start
                is_whole = any(each.data in ("integer", "natural") for each in said.within)
                for other in items[at + 1 :] if is_first else items[:at][::-1]:
                    if other.value is not None or other.description.has_noun:
                        break
                    if is_whole and any(e.op == "interval" for e in other.description.within):
                        advice = "give it its own noun, such as real number or integer"
                        raise self.unclear(other.heads[0], "the kind of this", advice)
                    other.description.noun = said.noun
                    other.description.within += [e for e in said.within if e.op == "numbers"]
                    # The law after ∼ is one name's own.
                    shared = said.traits[self._is_drawn(item) :]
                    other.description.traits += [e for e in shared if e.op == "trait"]

    def require_own_ranges(self, items: Sequence[Item]) -> None:
        """In "f(x) = x^2 and g(x) = x^3 for x > 0" the range may be of both."""
        for one, other in pairwise(items):
            narrow = (each for each in other.parameters if _is_narrowed(each))
            ranged = {head.name for each in narrow for head in each.heads}
            own = {each.name for each in one.heads[0].parameters}
            if one.value is not None and not one.parameters and own & ranged:
                advice = 'give each definition its own range, or start with "For …, define"'
                raise self.unclear(other.parameters[0].description, "what this covers", advice)

    def _is_described(self) -> bool:
        """Whether names that are known already are followed by "be"."""
        for at, token in self.outermost():
            if self.is_word(token) or token.text in (".", ""):
                return token.text == "be" or bool(self.sees(phrases.ATTAINERS["min"], at - self.at))
        return False

    def conditional(self, start: int) -> Node:
        # In a text that starts with "If c ≥ 1", nothing else could have declared c.
        is_opening = self.at == 1 and (self.has_fences or not self.known)
        commas = "and" if self.has_later("then") else "end"
        with self.state(known=dict(self.known)):
            with self.state(commas=commas, is_opening=is_opening):
                assumed = self.assumptions(is_let=False)
            for each in assumed:
                self.require_no_any(each)
            has_comma = self.accept(",")
            if not self.says(phrases.THEN) and not has_comma:
                raise self.unexpected('"then"')
            body = self.clause()
        self.require_no_second_condition(body)
        for at, each in enumerate(assumed, 1):
            self.require_no_running_name(each, [*assumed[at:], body])
        return self.node("if", start, *assumed, body, data="before", strength=CLAUSE)

    def require_no_second_condition(self, part: Node, about: set[str] | None = None) -> None:
        """In "if A, then B, and if C, then D" the second case may stand beside the first."""
        while part.op == "and" and not part.is_bracketed:
            part, last = part.args
            is_case = (last.op, last.data) == ("if", "before") and not last.is_bracketed
            if is_case and (about is None or about & bounded_names(last.args[0])):
                advice = "start a new sentence, or put it in brackets to keep the first condition"
                raise self.unclear(last, "this second condition", advice)

    def require_no_running_name(self, hypothesis: Node, later: Sequence[Node]) -> None:
        """In "Assume a_i > 0, where i ∈ [n]" every i may be meant, unless i is used again."""
        for node in (each for each in hypothesis.walk() if each.op == "where"):
            body, *given = node.args
            if body.op == "all":
                continue
            running = running_names(body).difference(*(each.free_names for each in later))
            items = (item for each in given if each.op == "let" for item in each.items)
            for head in (head for item in items if item.value is None for head in item.heads):
                if head.key in running:
                    advice = 'write "for all" or "for some" in place of "where"'
                    raise self.unclear(head, "in a hypothesis this", advice)

    def require_no_any(self, condition: Node) -> None:
        """In "if a_i = 0 for any i" one i may be enough."""
        for part in spoken_parts(condition):
            if (part.op, part.data) == ("forall", "after") and not part.is_bracketed:
                start, end = part.args[0].end, part.items[0].heads[0].start
                for token in self.tokens:
                    if token.text == "any" and start <= token.start < end:
                        advice = 'write "for all" or "for some"'
                        raise self.unclear(token, "in a condition this", advice)

    def require_no_alternative(self, part: Node) -> None:
        """After a comma alone, since "A, B or C" may be three alternatives."""
        if is_spoken(part, "or"):
            advice = 'write "or" between all alternatives, or "and either" before these'
            raise self.unclear(part, "after a comma this", advice)
