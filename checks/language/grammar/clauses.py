"""Reads a formula: comparisons, connectives, quantifiers, and the words that stand for them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.cursor import MAX_LEVELS
from pacproof.checks.language.grammar.introductions import LABELS, Introductions
from pacproof.checks.language.reach import (
    bounded_names,
    has_trailing_if,
    indices_of,
    is_spoken,
    split_off,
    spoken_parts,
)
from pacproof.checks.language.rows import ROW
from pacproof.checks.language.tokens import RELATIONS, Token
from pacproof.checks.language.tree import (
    AND,
    CLAUSE,
    COMPARISON,
    IFF,
    IMPLIES,
    NOT,
    OR,
    SUM,
    Description,
    Head,
    Item,
    Node,
)

_CONNECTIVES = {
    ROW: ("rows", CLAUSE),
    "<->": ("iff", IFF),
    "->": ("implies", IMPLIES),
    "or": ("or", OR),
    "and": ("and", AND),
}
_BOUNDS = {
    ">=": phrases.AT_LEAST,
    "<=": phrases.AT_MOST,
    ">": phrases.MORE_THAN,
    "<": phrases.LESS_THAN,
}
_QUANTIFIERS = ("forall", "exists")


def _last_side(node: Node, ops: Sequence[str]) -> int | None:
    """Which operand ends it, if one of these connectives parts it in two."""
    if has_trailing_if(node):
        return 0
    return 1 if node.op in ops and not node.is_bracketed else None


def _with_operand(node: Node, at: int, operand: Node) -> Node:
    return replace(node, args=(*node.args[:at], operand, *node.args[at + 1 :]), end=operand.end)


class Clauses(Introductions):
    def clause(self) -> Node:
        start = self.next.start
        # What a trailing phrase has closed is not covered by the next one.
        closed: list[Node] = []
        parts = [self.formula()]
        while True:
            found = self.trailed(self.conjunction(parts) if self.trailer_ahead() else None, parts)
            if found is not None and self._is_first_side(found, [*closed, *parts]):
                parts = [self.connected(start, found)]
                continue
            if found is not None:
                closed, parts = [*closed, found], []
            if not self.joins(parts[-1] if parts else closed[-1]):
                return replace(self.conjunction([*closed, *parts]), start=start)
            if found is not None and has_trailing_if(found) and self.last.text == ",":
                advice = 'join the conditions by "and" alone, or start a new sentence'
                raise self.unclear(self.last, "after a condition this comma", advice)
            is_listed = self.last.text == ","
            if found is not None and self.last.text == "and":
                self.require_no_open_side(found)
            parts.append(self.formula())
            if is_listed:
                self.require_no_alternative(parts[-1])
            if found is not None and len(parts) == 1:
                self.require_no_range(found, parts[0])

    def require_no_open_side(self, before: Node) -> None:
        """In "A if B for all i and C" the last part may be a further condition."""
        while before.op in ("surely", *_QUANTIFIERS) and before.args and not before.is_bracketed:
            before = before.args[0]
        is_open = _last_side(before, ("iff", "implies")) is not None
        if is_open and self.tokens[self.at - 2].text != ",":
            advice = 'put brackets around the whole side, or a comma before "and"'
            raise self.unclear(self.last, "after a condition this", advice)

    def require_no_range(self, before: Node, part: Node) -> None:
        """In "xy > 0 for all x > 0 and y > 0", with y declared, the last part is no claim."""
        is_ranged = before.op in _QUANTIFIERS and before.data == "after" and not self.is_declaring
        if not is_ranged or before.is_bracketed or "," in self.text[before.end : part.start]:
            return
        if self.trailer_ahead() or self.commas == "event":
            return
        while part.op == "and" and not part.is_bracketed:
            part = part.args[0]
        if bounded_names(part) & before.free_names:
            advice = 'write "if" for a condition, or a comma before "and" for a further claim'
            raise self.unclear(part, "after a quantifier this", advice)

    def _is_first_side(self, found: Node, parts: Sequence[Node]) -> bool:
        """As in "X = 0 almost surely if and only if …", of a single comparison."""
        is_single = not parts[1:] and parts[0].op in ("chain", "is")
        is_closed = found.op in ("surely", *_QUANTIFIERS)
        return is_single and is_closed and self.connective() in ("<->", "->")

    def joins(self, before: Node) -> bool:
        """Takes the comma or the "and" before another formula."""
        at = self.at
        has_comma = self.commas not in ("end", "argument") and self.accept(",")
        if self.says(phrases.NAMELY):
            if _last_side(before, ("iff", "implies")) is not None:
                advice = "keep one of the two wordings"
                raise self.unclear(self.tokens[at + has_comma], "what this restates", advice)
            return True
        has_and = self.accept("and")
        if has_and and not self.starts_anew():
            self.says(phrases.MOREOVER)
            return True
        is_open = self.next.text not in ("", ".", "or") and not self.starts_anew()
        if (
            has_comma
            and not has_and
            and is_open
            and (self.commas != "list" or self.has_later("and"))
        ):
            self.require_clear_comma(before, self.tokens[at])
            return True
        self.at = at
        return False

    def require_clear_comma(self, before: Node, comma: Token) -> None:
        """0 ≤ a, b ≤ 1 may bound both."""
        if (
            before.op != "chain"
            or comma.span != self.next.span
            or comma.span != self.tokens[self.at - 2].span
        ):
            return
        first, *_, last = before.args
        sign = next((t.text for _, t in self.outermost() if t.text in (*RELATIONS, "")), "")
        is_inner = (
            last.op in ("name", "index")
            and self.next.kind == "name"
            and self.next.text != last.data
        )
        is_alike = sign[:1] == before.data[-1][0] and sign[:1] in "<>"
        if is_inner and is_alike and (self.commas != "event" or first.op == "number"):
            raise self.unclear(
                comma, "this comma", 'bound each name by itself, and join them by "and"'
            )

    # What trails a formula.

    def trailer_ahead(self) -> bool:
        ahead = self.sees(phrases.HOLDS)
        ahead += self.peek(ahead).text == ","
        patterns = [phrases.FOR, phrases.FOR_ALL, phrases.SURELY, phrases.WITH_PROBABILITY]
        patterns += [phrases.WHERE, phrases.PROVIDED, phrases.AS, phrases.SIMULTANEOUSLY]
        is_listed = self.peek(ahead - 1).text == "," and ahead and self.is_at_range(self.at + ahead)
        if self.peek(ahead).text == "∀" or is_listed or self.sees(phrases.HOLDS):
            return True
        return any(self.sees(each, ahead) for each in patterns) and not self.sees(phrases.IFF)

    def trailed(self, found: Node | None, parts: Sequence[Node]) -> Node | None:
        if found is None:
            return None
        while self.trailer_ahead():
            if self.says(phrases.HOLDS):
                continue
            self.accept(",")
            found = self.trailer(found, is_listed=len(parts) > 1)
        return found

    def trailer(self, body: Node, *, is_listed: bool) -> Node:
        token, start = self.next, body.start
        if self.says(phrases.SURELY):
            return self.surely_after(body, token)
        if self.says(phrases.WITH_PROBABILITY):
            if is_listed:
                raise self.unclear(
                    token, "after a comma this", "put it first, before what it covers"
                )
            if body.op == "forall" and body.strength == COMPARISON:
                advice = (
                    'start with "for all …, with probability", or "with probability …, for all"'
                )
                raise self.unclear(token, 'after "each" this', advice)
            sign, level = self.level()
            if sign == "=" and level[0].data == 1 and _last_side(body, ("iff",)) is not None:
                return self.surely_after(body, token)
            return self.node("probably", start, body, *level, data=(sign, "after"), strength=CLAUSE)
        if self.says(phrases.WHERE):
            return self.node("where", start, body, *self.assumptions(is_let=True), strength=CLAUSE)
        if self.says(phrases.PROVIDED):
            with self.state(commas="end"):
                return self.provided(body, token, is_listed=is_listed)
        if self.says(phrases.AS):
            return self.tending(body)
        if not self.sees(phrases.FOR_ALL) and self.says(phrases.SIMULTANEOUSLY):
            return body
        op = "exists" if self.says(phrases.FOR_SOME) else "forall"
        is_plain = op == "forall" and not (self.accept("∀") or self.says(phrases.FOR_ALL))
        if is_plain and self.says(phrases.FOR) and not self.starts_item():
            return self.provided(body, token, is_listed=is_listed)
        with self.state(is_existing=op == "exists"):
            items = self.bound_items(body.names)
        if is_plain:
            self.require_no_constant(items)
        if op == "exists" and (inner := self.and_all(items, body.names)):
            # So that the two are not taken for quantifiers of unclear order.
            body = self.quantified_after("forall", body, inner, token)
            body = replace(body, data="before") if body.op == "forall" else body
        return self.quantified_after(op, body, items, token)

    def require_no_constant(self, items: Sequence[Item]) -> None:
        """After "for" alone."""
        for item in items:
            if item.description.is_constant:
                advice = 'write "for some constant" or "for every constant"'
                raise self.unclear(item.heads[0], "this constant", advice)

    def provided(self, body: Node, token: Token, *, is_listed: bool) -> Node:
        if is_listed:
            raise self.unclear(token, "after a list this", "put it first, before what it covers")
        if has_trailing_if(body) and body.args[0].op == "and" and not body.args[0].is_bracketed:
            advice = 'write "A if B, and C if D", or join all the conditions by "and"'
            raise self.unclear(token, "this second condition", advice)
        condition = self.formula()
        self.require_no_second_condition(condition)
        for part in filter(has_trailing_if, list(spoken_parts(condition))[1:]):
            raise self.unclear(part, "after a condition this second case", "start a new sentence")
        parts = [each for each in spoken_parts(condition) if each.data == ("=",)]
        for one, other in combinations(parts, 2):
            has_number = not (one.args[1].names and other.args[1].names)
            if bounded_names(one) & bounded_names(other) and has_number:
                advice = 'write "or", or one chain such as x = y = 0'
                raise self.unclear(other, 'after "and" this second value', advice)
        return self.node("if", body.start, condition, body, strength=CLAUSE)

    def _side_about(self, body: Node, items: tuple[Item, ...]) -> int | None:
        """In "A if and only if B_i for all i" the quantifier is about B_i alone."""
        at = _last_side(body, ("iff", "implies", "and")) if self.is_prose else None
        names = {head.key for item in items for head in item.heads}
        if at is None:
            return None
        if shared := names & body.args[1 - at].free_names:
            if body.op in ("if", "iff") and names - shared:
                advice = "put first the quantifier that is about both sides"
                raise self.unclear(items[-1].description, "what this covers", advice)
            if body.op == "if" and self._may_need_all(body.args[1], body.args[0], names):
                advice = 'start with "for all", or write "if … for all …, then … for all …"'
                raise self.unclear(items[-1].description, "what this covers", advice)
            return None
        return None if body.op == "and" and self._side_about(body.args[1], items) is None else at

    def _may_need_all(self, claim: Node, condition: Node, names: set[str]) -> bool:
        """In "a_i ≤ ∑_j a_j if a_i ≥ 0 for all i" the claim is about other members too."""

        def members(node: Node) -> list[Node]:
            return [each for each in node.walk() if each.op in ("index", "members", "apply")]

        def written(node: Node) -> set[str]:
            return {"".join(self.place(each).source.split()) for each in members(node)}

        if not any(names & each.names for each in members(condition)):
            return False
        is_summed = any(each.op == "large" and members(each) for each in claim.walk())
        return is_summed or not written(claim) <= written(condition)

    def quantified_after(self, op: str, body: Node, items: tuple[Item, ...], token: Token) -> Node:
        start = body.start
        if (at := self._side_about(body, items)) is not None:
            side = self.quantified_after(op, body.args[at], items, token)
            if body.op == "if":
                self.require_no_any(side)
            return _with_operand(body, at, side)
        if body.op == "probably" and body.data[1] == "after" and not body.is_bracketed:
            advice = (
                'start with "for all …, with probability …", or "with probability …, for all …"'
            )
            raise self.unclear(token, "after a probability this quantifier", advice)
        if body.op in _QUANTIFIERS and body.data == "after" and not body.is_bracketed:
            if body.op != op:
                raise self.unclear(token, "the order of these quantifiers", "put them first")
            if not set().union(*(n.names for i in body.items for n in i.nodes())) & {
                h.key for i in items for h in i.heads
            }:
                return self.node(
                    op,
                    start,
                    *body.args,
                    items=(*body.items, *items),
                    data="after",
                    strength=CLAUSE,
                )
        if body.op == "surely" and not body.is_bracketed and op == "exists":
            # It is refused, unless a later sentence uses the name, which must then be fixed.
            return self.node("unsure", start, body, items=items, strength=CLAUSE)
        if body.op == "surely" and not body.is_bracketed:
            inner = self.node(op, start, *body.args, items=items, data="after", strength=CLAUSE)
            return self.node("surely", start, inner, strength=CLAUSE)
        return self.node(op, start, body, items=items, data="after", strength=CLAUSE)

    def surely_after(self, body: Node, token: Token) -> Node:
        """In "E[X] ≥ 0 if X ≥ 0 almost surely" it is about the condition."""
        if (at := _last_side(body, ("iff",))) is not None:
            side = self.surely_after(body.args[at], token)
            side = replace(side, data="side") if side.op == "surely" else side
            return _with_operand(body, at, side)
        if body.op == "and" and not body.is_bracketed and body.args[1].op == "iff":
            return _with_operand(body, 1, self.surely_after(body.args[1], token))
        if body.op not in _QUANTIFIERS or body.is_bracketed or body.data != "after":
            return self.node("surely", body.start, body, strength=CLAUSE)
        if body.op == "exists":
            raise self.unclear(token, 'after "for some" this', 'start with "almost surely,"')
        return replace(body, args=(self.surely_after(body.args[0], token),), end=self.last.end)

    def level(self) -> tuple[str, list[Node]]:
        """The relation, and the probability followed by what it is said to be over."""
        sign = self.which(_BOUNDS) or (self.take().text if self.next.text in RELATIONS else None)
        level = self.binary(SUM)
        if sign is None and not (level.op == "number" and level.data in (0, 1)):
            advice = 'write "with probability at least", or P(…) = for an equation'
            raise self.unclear(level, "this probability", advice)
        found = [level]
        if self.says(phrases.OVER_THE_DRAW):
            found.append(self.subject())
            while self.accept("and"):
                found.append(self.subject())
        return sign or "=", found

    def tending(self, body: Node) -> Node:
        """After `x_n → a as`."""
        index = self.take()
        is_read = (
            index.kind == "name" and self.accept("->", "\\to") and self.binary(SUM).op == "infinity"
        )
        if not is_read or body.op not in ("tends", "implies"):
            raise self.error(index, "write a limit as in $x_n \\to 0$ as $n \\to \\infty$")
        return self.node("tends", body.start, *body.args, data=index.text, strength=CLAUSE)

    # Formulas.

    def formula(self, weakest: int = CLAUSE) -> Node:
        return self.connected(self.next.start, self.simple(), weakest)

    def connected(self, start: int, left: Node, weakest: int = CLAUSE) -> Node:
        while (sign := self.connective()) and _CONNECTIVES[sign][1] >= weakest:
            (op, strength), token = _CONNECTIVES[sign], self.next
            self.at += self.sees(phrases.IFF) or self.sees(phrases.IMPLIES) or 1
            if sign == "and":
                self.says(phrases.MOREOVER)
            self.after_bars, self.has_compared = [], False
            with self.deeper():
                right = self.formula(
                    strength if op == "implies" and not self.is_latex else strength + 1
                )
            # In a derivation A ⇒ B ⇒ C is two steps, and in logic it is one statement.
            if op in ("iff", "implies") and self.connective() == sign:
                raise self.unclear(self.next, "a chain of these")
            self.require_clear_connective(token, left, right)
            if op == "iff" and is_spoken(left, "and"):
                advice = 'write "A, and B if and only if C", or put "A and B" in brackets'
                raise self.unclear(left, 'before "if and only if" this', advice)
            is_word = self.is_prose and token.spelling != ""
            for each in (left, right) if is_word and op == "or" else ():
                if is_spoken(each, "and"):
                    advice = 'write "A and either B or C", or add brackets'
                    raise self.unclear(each, 'beside "or" this', advice)
            left = self.node(
                op, start, left, right, strength=strength, data=op if is_word else None
            )
        return left

    def connective(self) -> str | None:
        if self.sees(phrases.IFF) or self.sees(phrases.IMPLIES):
            return "<->" if self.sees(phrases.IFF) else "->"
        if self.next.text == "and" and self.next.spelling and self.is_prose:
            self.at += 1
            is_ended = self.starts_anew()
            self.at -= 1
            return None if is_ended else "and"
        return self.next.text if self.next.text in _CONNECTIVES else None

    def require_clear_connective(self, token: Token, left: Node, right: Node) -> None:
        """In x ≤ 1 ∧ y ≤ 2 the sign may be a minimum, unless the line starts as logic does."""
        are_bare = all(each.op == "chain" and not each.is_bracketed for each in (left, right))
        is_lattice = self.place(token).source in ("\\wedge", "\\vee") and self.tokens[0].text != "∀"
        if is_lattice and are_bare and left.names | right.names:
            raise self.unclear(token, "this sign", "write \\land or \\lor, or else \\min or \\max")

    def simple(self) -> Node:
        start = self.next.start
        if self.says(phrases.WE_HAVE):
            with self.deeper():
                return self.simple()
        if self.says(phrases.EITHER):
            with self.deeper():
                return self.paired(self.last)
        if labels := next((each for each in LABELS if each[0] == self.label()), None):
            with self.deeper():
                return self.enumerated(labels)
        if self.accept("not"):
            with self.deeper():
                return self.node("not", start, self.simple(), strength=NOT)
        if self.next.text in ("∀", "∃") or (self.is_prose and self.is_word(self.next)):
            with self.deeper():
                if (found := self.prefixed_clause(start)) is not None:
                    return found
        return self.comparison()

    def paired(self, word: Token) -> Node:
        """ "Either" and "both" hold their formulas together, as brackets would."""
        if word.text.lower() == "both":
            return replace(self.formula(AND), strength=NOT)
        start, first = self.next.start, self.formula(AND)
        # In "either A and B, or C and D" the comma parts two pairs.
        if is_spoken(first, "and") and [self.next.text, self.peek(1).text] == [",", "or"]:
            self.at += 2
            first = self.node("or", start, first, self.formula(AND), data="or")
        first = replace(first, strength=NOT)
        found = self.connected(start, first, OR)
        if found is first and [self.next.text, self.peek(1).text] == [",", "or"]:
            self.take()
            found = self.connected(start, first, OR)
        if found is first and self.next.text == "," and self.has_later("or"):
            raise self.error(self.next, 'join all the alternatives by "or", without commas')
        return replace(found, strength=NOT)

    def enumerated(self, labels: Sequence[str]) -> Node:
        """All of "(i) …; (ii) …" holds, and no part reaches into another."""
        parts, end = [], self.at
        for label in labels:
            if self.label() != label:
                break
            self.at += 3
            self.foresee()
            with self.state(known=dict(self.known)):
                parts.append(replace(self.clause(), is_bracketed=True))
            end = self.at
            self.accept(",", ";", ".")
            self.accept("and")
        self.at = end
        if self.label() or not parts[1:]:
            raise self.error(self.next, "write the parts as (i) …; (ii) …, or drop this label")
        return self.conjunction(parts)

    def prefixed_clause(self, start: int) -> Node | None:
        if self.accept("∀") or self.says(phrases.FOR_ALL):
            return self.quantified("forall", start, is_verb=False)
        if self.accept("∃") or self.says(phrases.THERE_IS):
            return self.quantified("exists", start, is_verb=True)
        if self.says(phrases.FOR_SOME):
            return self.quantified("exists", start, is_verb=False)
        if self.sees(phrases.FOR):
            self.at += 1
            if self.starts_item():
                found = self.quantified("forall", start, is_verb=False)
                # At the very start of a text it declares, as "Let" does.
                self.require_no_constant(found.items if start > self.tokens[0].start else ())
                return found
            return self.conditional(start)
        if self.says(phrases.IF):
            return self.conditional(start)
        if self.says(phrases.SURELY):
            self.accept(",", ":")
            return self.node("surely", start, self.clause(), strength=CLAUSE)
        if self.says(phrases.WITH_PROBABILITY):
            sign, level = self.level()
            self.accept(",", ":")
            return self.probably(start, sign, level)
        return None

    def probably(self, start: int, sign: str, level: list[Node]) -> Node:
        """After a leading "with probability", which ends where another one starts."""
        body = self.clause()
        if body.op == "surely" and not body.is_bracketed:
            advice = "start a new sentence for what holds almost surely"
            raise self.unclear(body, "after a probability this", advice)
        for part in spoken_parts(body):
            if part.op == "forall" and indices_of(part) & level[0].names:
                advice = 'start with "for all …, with probability …"'
                raise self.unclear(
                    part.items[0].heads[0], "as the probability has it, this", advice
                )
        own, others = split_off(body, lambda part: part.op == "probably")
        if is_spoken(own, "or") and own.args[1].op == "probably":
            raise self.unclear(own.args[1], "within another probability this", "write each as P(…)")
        found = self.node("probably", start, own, *level, data=(sign, "before"), strength=CLAUSE)
        return self.conjunction([found, *others])

    def comparison(self) -> Node:
        start = self.next.start
        if self.is_at_defined_subject():
            return self.defined_subject()
        letter = self.index_letter(self.peek(1))
        if letter and not self.declared_as(letter) and self.says(phrases.EVERY):
            return self.of_each()
        if self.is_at_family() and self.is_ordered():
            return self.ordered()
        return self.said_of(start, self.subjects())

    def defined_subject(self) -> Node:
        """As in "Z = X + Y is sub-Gaussian"."""
        start = self.next.start
        self.says(phrases.THE_ONES)
        item = self.item(is_bound=False)
        given = self.typed_definition(item) or self.with_parameters(start, item)
        head = given[0].items[0].heads[0]
        if given[0].items[0].value is None:
            raise self.error(head, 'declare this with "Let" first')
        self.accept(",")
        if self.says(phrases.SATISFIES):
            body = self.clause()
        else:
            body = self.said_of(start, [Node("name", head.start, head.end, data=head.key)])
        return self.node("where", start, body, *given, strength=CLAUSE)

    def said_of(self, start: int, subjects: list[Node]) -> Node:
        said = Description(self.next.start)
        if self.is_word_in or self.next.text in ("∈", "∉"):
            is_denied = self.take().text == "∉"
            if is_denied and subjects[0].op in ("members", "listing"):
                advice = 'say it of one member, with "for all i" or "for some i"'
                raise self.unclear(self.last, "of a family this", advice)
            said.within.append(self.collection())
            said.end = self.last.end
            found = self.node("is", start, *subjects, description=said, strength=COMPARISON)
            return self.node("not", start, found, strength=COMPARISON) if is_denied else found
        if self.goes_on and self.next.text in (*RELATIONS, "⊆"):
            return self.compared(start, subjects)
        if sign := self.which(phrases.COMPARISONS):
            return self._chain_of(start, subjects, [sign], [self.binary(SUM)])
        if self.says(phrases.TENDS_TO) or (self.goes_on and self.accept("\\to")):
            return self.node("tends", start, subjects[-1], self.binary(SUM), strength=COMPARISON)
        if self.says(phrases.CONVERGES):
            return self.node("converges", start, *subjects, strength=COMPARISON)
        if self.accept("∼"):
            self.law(said)
        elif self.says(phrases.IS):
            if not (self.description_ahead() or self.sees(phrases.IN)):
                raise self._not_a_kind()
            self.attributes(said)
        elif not (
            self.sees(phrases.HAS) or (self.sees(phrases.IN) and not self.sees(phrases.WITH))
        ):
            if subjects[1:]:
                raise self.unexpected("a relation")
            return subjects[0]
        self.complements(said)
        if not said.says_kind:
            raise (
                self._not_a_kind()
                if self.says(phrases.HAS)
                else self.error(self.last, "this says nothing")
            )
        return self.node("is", start, *subjects, description=said, strength=COMPARISON)

    def subjects(self) -> list[Node]:
        """One operand, or several that share what follows, as in `a, b > 0`."""
        is_ranked = any(self.sees(each, 1) for each in phrases.AGGREGATES.values())
        if not is_ranked and not self.is_ordinal_ahead(1):
            self.says(phrases.THE_ONES)
        signs = self._separators()
        is_whole = signs or self.is_at_family() or self._is_verb_next()
        found = [self.subject() if is_whole else self.binary(SUM)]
        while self.next.text in signs:
            self.accept(",")
            self.accept("and")
            self.says(phrases.THE_ONES)
            found.append(self.subject())
        return found

    def _is_verb_next(self) -> bool:
        ahead = self.end_of_group(self.at) - self.at
        verbs = (phrases.IS, phrases.HAS, phrases.CONVERGES, phrases.IN)
        return self.peek(ahead).text != "in" and any(self.sees(each, ahead) for each in verbs)

    def _separators(self) -> tuple[str, ...]:
        """What may part the operands that start here, if they share a relation or a verb."""
        seen: set[str] = set()
        if self.next.text == "(":
            inside = (token for _, token in self.outermost(self.at + 1))
            if any(each.text in RELATIONS or self.is_word(each) for each in inside):
                return ()
        for at, token in self.outermost():
            if token.text in (*RELATIONS, "∈", "∼", "in"):
                is_listed = seen == {","} and self.commas not in ("event", "argument")
                return (",",) if is_listed else ()
            if self.sees(phrases.ARE, at - self.at):
                return (",", "and")
            if self.is_word(token) or token.text in ("", ".", ":", "or", "->", "<->", "\\mid", "∀"):
                return ()
            seen |= {token.text} & {",", "and"}
        return ()

    def compared(self, start: int, subjects: list[Node]) -> Node:
        operands: list[Node] = []
        signs: list[str] = []
        while self.goes_on and self.next.text in (*RELATIONS, "⊆"):
            signs.append(self.take().text)
            self.after_bars, self.has_compared = [], True
            operands.append(self.binary(SUM))
            if len(operands) > MAX_LEVELS:
                raise self.error(self.last, f"it has more than {MAX_LEVELS} levels; simplify it")
        return self._chain_of(start, subjects, signs, operands)

    def _chain_of(
        self, start: int, subjects: list[Node], signs: list[str], operands: list[Node]
    ) -> Node:
        found = self.node(
            "chain", start, subjects[0], *operands, data=tuple(signs), strength=COMPARISON
        )
        if not subjects[1:] and subjects[0].op not in ("members", "listing"):
            return found
        subject = replace(found, op="subject", args=())
        said = Description(
            start, found.end, traits=[replace(found, op="bounds", args=(subject, *operands))]
        )
        return self.node("is", start, *subjects, description=said, strength=COMPARISON)

    def ordered(self) -> Node:
        """a_1 ≥ … ≥ a_n, perhaps with a bound after it."""
        head, sign = self.family(is_declared=False)
        members = self.whole_family(head)
        said = Description(
            head.start, head.end, traits=[Node("ordered", head.start, head.end, data=sign)]
        )
        if self.goes_on and self.next.text in RELATIONS:
            bounded = self.compared(head.start, [members]).description
            assert bounded is not None
            said.traits += bounded.traits
        self.require_one_direction(said)
        return self.node("is", head.start, members, description=said, strength=COMPARISON)

    def of_each(self) -> Node:
        """In "each X_i is …" the index runs through the family."""
        token = self.next
        index = Head(self.index_letter(token), token.start, token.end)
        items = (Item((index,), Description(token.start, token.end)),)
        with self.binding(items):
            return self.node(
                "forall", token.start, self.comparison(), items=items, strength=COMPARISON
            )
