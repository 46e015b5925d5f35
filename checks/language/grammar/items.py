"""Reads the names that a "Let", a quantifier or a sum introduces, with what is said of them."""

from dataclasses import replace

from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.descriptions import Descriptions
from pacproof.checks.language.grammar.dots import counts_down
from pacproof.checks.language.grammar.operands import BRACKETS
from pacproof.checks.language.names import canonical, subscripts
from pacproof.checks.language.tokens import LOWERED, RELATIONS, Token
from pacproof.checks.language.tree import COMPARISON, SUM, Description, Head, Item, Node, family_key

_ORDERS = ("<", "<=", ">", ">=")
_DOTS = "write a family as a_1, …, a_n, and a sequence as (a_t)_{t \\ge 0}"


class Items(Descriptions):
    # Families.

    def is_at_family(self) -> bool:
        """At `a_1, …, a_n` or `(a_t)_{t ≥ 0}`."""
        if self.next.text in ("(", "\\{", "{"):
            end = self.end_of_group(self.at)
            is_lowered = self.tokens[end].text == LOWERED and self.tokens[end + 1].text != "+"
            return is_lowered and end - self.at > 2 and self._stem(1) is not None
        stem = self._stem(0)
        if stem is None:
            return False
        at = self.at
        for _ in range(4):
            at = self.end_of_group(at + 2) if self.tokens[at + 1].text == LOWERED else at + 1
            if self.tokens[at].text not in (",", *_ORDERS):
                return False
            at += 1
            if self.tokens[at].text == "…":
                return True
            if self._stem(at - self.at) != stem:
                return False
        return False

    def is_ordered(self) -> bool:
        """Of the family that starts here."""
        signs = (t.text for _, t in self.outermost() if t.text in (",", *_ORDERS))
        return self.next.kind == "name" and next(signs) != ","

    def require_one_direction(self, said: Description) -> None:
        orders = {each.data[0] for each in said.traits if each.op == "ordered"}
        bounds = [each for each in said.traits if each.op == "bounds"]
        if orders and any(sign[0] not in orders for each in bounds for sign in each.data):
            raise self.error(bounds[0], "the signs of this chain point both ways")

    def filtration(self) -> Node:
        if self.last.text == "filtration" and self.is_at_head(must_be_new=True):
            self.at -= 1
        return self.introduced() if self.description_ahead() else self.subject()

    def introduced(self) -> Node:
        said = Description(self.next.start)
        self.attributes(said)
        if not (said.has_noun or said.traits) or not self.is_at_head(must_be_new=True):
            raise self.unexpected("a new name", ("a set", "a finite set", "a filtration"))
        head = (
            self.family()[0]
            if self.is_at_family()
            else Head(self.next.text, self.next.start, self.take().end)
        )
        item = Item((head,), said)
        self.learn([item])
        self.sets.add(head.name)
        return self.node("new_set", said.start, items=(item,))

    def parameter_value(self, said: Description) -> Node:
        """A name that is first seen squared, as in "variance σ²", is not negative."""
        token, stem, is_list = self.next, self._stem(0), self.is_at_listing()
        word = self.last
        if is_list and stem is not None:
            name = None if self.is_family(stem) else family_key(stem)
        else:
            is_new = self.is_new() and not any(map(self.sees, phrases.NUMERALS.values()))
            is_constant = token.text in ("e", "pi") or self.peek(1).text == "("
            name = token.text if is_new and not is_constant else None
        if name and not is_list and (letter := self.index_letter(token)) not in ("", *self.known):
            advice = f"list them, as in {stem}_1, …, {stem}_n"
            raise self.error(token, f"this would be one number, whatever {letter} is; {advice}")
        if name:
            self.known[name] = False
        with self.enclosed():
            value = self.subject() if is_list else self.binary(SUM)
        general = value.args[0] if value.op == "listing" else value
        is_squared = general.op == "pow" and general.args[1].data == 2
        bare = general.args[0] if is_squared else general
        if name and bare.op in ("name", "index", "members"):
            limits = value.items[0].description.within[0].args if value.items else value.args[1:]
            first, last, *_ = (*(limits if is_list else ()), None, None)
            head = Head(name.removesuffix("_"), token.start, token.end, first, last)
            signs = [self.node("trait", token.start, data="nonnegative")] * is_squared
            real = [self.node("numbers", token.start, data="real")]
            own = Description(token.start, token.end, "number", within=real, traits=signs)
            conditions = []
            if not is_list and self.goes_on and self.next.text in _ORDERS:
                sign, bound = self.take().text, self.binary(SUM)
                conditions.append(self.node("chain", token.start, value, bound, data=(sign,)))
                conditions *= (sign, bound.op) != ("<", "infinity")
            said.brought.append(Item((head,), own, tuple(conditions)))
            self._require_one_value(word, is_list=is_list)
        if bare.op == "name" and self.is_word_in:
            advice = 'say its range with "where", or write "with values in" for the variable\'s'
            raise self.unclear(self.next, "what this bounds", advice)
        return value

    def _require_one_value(self, word: Token, *, is_list: bool) -> None:
        """In "X, Y with means a and b > 0" the b is no further declaration."""
        is_plural = word.text.endswith("s") and not is_list
        if is_plural and self.next.text in (",", "and") and self.is_new(1):
            advice = "give each variable its own, or write the word in the singular"
            raise self.unclear(word, "before two names this", advice)

    def index_letter(self, token: Token) -> str:
        """The subscript of a name, if that is one letter."""
        found = next(subscripts(token.spelling), None)
        letter = token.spelling[found[1] : found[2]].strip("{} ") if found else ""
        return (
            canonical(f"x{letter}")[1:].lstrip("_") if len(letter) == 1 and letter.isalpha() else ""
        )

    def whole_family(self, head: Head) -> Node:
        name = Node("name", head.start, head.end, data=head.key)
        return self.node("members", head.start, name, *filter(None, (head.first, head.last)))

    def _stem(self, ahead: int) -> str | None:
        token = self.peek(ahead)
        if token.kind != "name":
            return None
        if self.peek(ahead + 1).text == LOWERED:
            return token.text
        return next((stem for stem, *_ in subscripts(token.spelling)), None)

    def _member(self, stem: str) -> Node:
        """Takes one member of a family, and gives its subscript."""
        if self._stem(0) != stem:
            raise self.error(self.next, _DOTS)
        if self.peek(1).text != LOWERED:
            self.separate_subscript(of_any=True)
        self.at += 2
        return self.script(is_lowered=True)

    def family(self, *, is_declared: bool = True) -> tuple[Head, str]:
        """With the relation between neighbours, as in a_1 ≤ … ≤ a_n, or else a comma."""
        start = self.next.start
        if self.next.kind != "name":
            head = self._sequence()
            self.count(head.last if is_declared else None)
            return head, ","
        stem, listed, signs = self._stem(0) or "", [], set()
        while self.next.text != "…":
            listed.append(self._member(stem))
            signs.add(self.take().text)
        self.take()
        sign = signs.pop()
        is_closed = self._stem(self.next.text == sign) == stem
        if is_closed:
            self.accept(sign)
        last = self._member(stem) if is_closed else None
        first = listed[0]
        counts_up = all(
            first.op == other.op == "number" and other.data == first.data + step
            for step, other in enumerate(listed[1:], 1)
        )
        head = Head(stem, start, self.last.end, first, last)
        counts_up = counts_up and not counts_down(first, last)
        if signs or not counts_up or not (last or listed[1:]) or (sign != "," and not last):
            raise self.error(head, _DOTS)
        self.count(last if is_declared else None)
        return head, sign

    def _sequence(self) -> Head:
        opening = self.take()
        stem = self._stem(0) or ""
        index = self._member(stem)
        self.close(opening, BRACKETS[opening.text])
        self.take()
        lower = self.take()
        if lower.text not in ("{", "(") or index.op != "name":
            raise self.error(lower, _DOTS)
        with self.enclosed():
            first, last = self._indices(index)
        self.close(lower, BRACKETS[lower.text])
        if self.goes_on and self.accept("^"):
            last = self.script(is_lowered=True)
        last = None if last is None or last.op == "infinity" else last
        return Head(stem, opening.start, self.last.end, first, last)

    def _indices(self, index: Node) -> tuple[Node, Node | None]:
        if self.next.text != index.data:
            first = self.binary(SUM)
            if self.take().text != "<=" or not self.accept(index.data) or not self.accept("<="):
                raise self.error(self.last, _DOTS)
            return first, self.binary(SUM)
        self.take()
        if self.accept(">="):
            return self.binary(SUM), None
        if self.accept("="):
            found = self.members(self.binary(SUM))
            if found.op == "listed" and not found.args[1:] and self.peek(1).text == "^":
                return found.args[0], None
        elif self.accept("∈", "in"):
            found = self.collection()
            if found.op == "numbers" and found.data == "natural":
                return replace(found, op="number", data=0), None
        else:
            raise self.error(self.next, _DOTS)
        if found.op != "range":
            raise self.error(found, _DOTS)
        return found.args[0], next(iter(found.args[1:]), None)

    def subject(self) -> Node:
        start = self.next.start
        if self.is_at_family():
            head, sign = self.family(is_declared=False)
            if sign != ",":
                raise self.error(head, "say that the family is nondecreasing or nonincreasing")
            return self.whole_family(head)
        if self.is_at_listing():
            return self._listing()
        is_wrapped = self.next.text in ("(", "\\{") and self.end_of_group(self.at) == self.at + 3
        stem = self._stem(is_wrapped)
        if stem is not None and self.is_family(stem) and self.peek(is_wrapped + 1).text != LOWERED:
            token = self.peek(is_wrapped)
            _, first, end = next(subscripts(token.spelling))
            index = token.spelling[first:end].strip("{} ")
            if (
                index.isalpha()
                and index not in self.known
                and (is_wrapped or index not in self.foreseen)
            ):
                self.at += 3 if is_wrapped else 1
                return self.node("members", start, self.node("name", start, data=family_key(stem)))
        return self.binary(SUM)

    def _listing(self) -> Node:
        """As in |a_1|, …, |a_n|."""
        terms: list[Node] = []
        while not (terms and self.accept("…")):
            terms.append(self.binary(SUM))
            self.expect(",", "write a list with dots as in a_1^2, …, a_n^2")
        self.expect(",", "write a list with dots as in a_1^2, …, a_n^2")
        return self.dotted("listing", terms, self.binary(SUM))

    # Names.

    def is_at_head(self, *, must_be_new: bool) -> bool:
        if self.is_latex and [self.next.text, self.peek(1).kind, self.peek(2).text] == [
            "{",
            "name",
            "}",
        ]:
            self.tokens[self.at : self.at + 3] = [self.peek(1)]
        if self.is_at_family():
            stem = self._stem(self.next.kind != "name") or ""
            return not must_be_new or family_key(stem) not in self.known
        if not self.may_be_name(self.next) or not self.stands_alone(self.at):
            return False
        return self.is_new() or (not must_be_new and self.next.text in self.known)

    def heads(self, said: Description, *, is_compared: bool) -> list[Head]:
        """If a relation came before, as in "0 < x and y > 1", only a comma can list more."""
        found = []
        while True:
            if self.is_at_family():
                head, sign = self.family()
                if sign != ",":
                    said.traits.append(Node("ordered", head.start, head.end, data=sign))
                found.append(head)
            else:
                token = self.take()
                self.note_variant(token.text, token)
                found.append(Head(token.text, token.start, token.end))
            before = self.at
            is_listed = self.has_fences and self.goes_on and not self.tokens[before].is_loose
            is_listed = is_listed and self.peek(2).text in ("∈", ",")
            if not (self.accept(",") | self.accept("and")):
                return found
            with self.state(known=self.known | {head.key: False for head in found}):
                goes_on = (
                    self.is_at_head(must_be_new=not is_listed) and not self.description_ahead()
                )
            is_apart = self.last.text == "and" or self.tokens[before - 1].span != self.next.span
            if not goes_on or (is_compared and is_apart):
                self.at = before
                return found

    def is_at_square(self) -> bool:
        """At `σ² = …` or `σ² > 0`, with a new σ."""
        if self.peek(1).text != "^" or self.next.text in ("e", "pi") or not self.is_new():
            return False
        end = self.end_of_group(self.at + 2)
        exponent = [each.text for each in self.tokens[self.at + 2 : end] if each.text not in "{}()"]
        return exponent == ["2"] and self.tokens[end].text in ("=", ":=", ">", ">=")

    def starts_item(self) -> bool:
        """Whether what starts here introduces a name."""
        if self.description_ahead() or self.is_at_square():
            return True
        if self.is_at_head(must_be_new=True) or self.is_at_definition():
            return True
        for at, token in self.outermost():
            if token.text in (",", ".", "and", "or", "", ":") or self.is_word(token):
                return False
            is_member = at > self.at and self.tokens[at - 1].text in _ORDERS
            if is_member and self.is_new(at - self.at) and self.stands_alone(at):
                return True
        return False

    def item(self, *, is_bound: bool) -> Item:
        said = Description(self.next.start)
        if self.description_ahead():
            self.attributes(said)
            if not (self.is_at_head(must_be_new=False) or self.starts_item()):
                raise self.unexpected("a name", phrases.KINDS)
        elif not is_bound and self.is_at_definition():
            return self.definition()
        heads, conditions = self.chain(said)
        with self.state(
            known=self.known | {h.key: False for h in heads if h.key not in self.known}
        ):
            value = self.predicate(heads, said, is_bound=is_bound)
            learnt = {
                name: calls
                for name, calls in self.known.items()
                if all(name != h.key for h in heads)
            }
        self.known |= learnt
        said.end = self.last.end
        self._require_clear_bound(heads, said, is_bound=is_bound)
        return Item(tuple(heads), said, tuple(conditions), value)

    def _require_clear_bound(self, heads: list[Head], said: Description, *, is_bound: bool) -> None:
        """In "x and y > 0 be real" and "for all x and y > 0" the bound may be on y alone."""
        is_bounded = any(each.op == "bounds" for each in said.traits)
        between = self.text[heads[-2].end : heads[-1].start] if heads[1:] else ""
        # So may the interval in "for all n and δ ∈ (0, 1)".
        if between and is_bound:
            intervals = (each for each in said.within if each.op == "interval")
            signs = (self.text[heads[-1].end : each.start].strip() for each in intervals)
            is_bounded |= any(each in ("∈", "\\in") for each in signs)
        if (
            is_bounded
            and (said.has_noun or is_bound)
            and "and" in between
            and not heads[-1].is_family
        ):
            advice = "join the names by a comma if it is on both, or give each its own noun"
            raise self.unclear(heads[-1], "this bound", advice)

    def chain(self, said: Description) -> tuple[list[Head], list[Node]]:
        """Names, perhaps compared with bounds or with one another."""
        start = self.next.start
        members: list[list[Head] | Node] = []
        signs: list[str] = []
        known = dict(self.known)
        while True:
            is_only = not members and not self._has_new_member()
            if self.is_at_head(must_be_new=not is_only):
                members.append(found := self.heads(said, is_compared=bool(members)))
                self.known |= {head.key: False for head in found}
            elif members or not self.is_word(self.next):
                members.append(self.binary(SUM))
            else:
                raise self.unexpected("a name", phrases.KINDS)
            if not (self.goes_on and self.next.text in (*_ORDERS, "!=")):
                break
            signs.append(self.take().text)
        self.known = dict.fromkeys(self.counts, False) | known
        if not any(isinstance(each, list) for each in members) and len(members) == 3:
            middle = members[1]
            if isinstance(middle, Node) and middle.op == "name":
                members[1] = [Head(middle.data, middle.start, middle.end)]
        groups = [each for each in members if isinstance(each, list)]
        whole = self.node("chain", start, data=tuple(signs), strength=COMPARISON)
        if not groups:
            raise self.error(whole, "this introduces no name; to add a hypothesis, write Assume")
        heads = [head for group in groups for head in group]
        if heads[1:] and not groups[1:] and {"<", ">"} <= {sign[0] for sign in signs}:
            raise self.unclear(whole, "this comma", 'join the two bounds by "and"')
        if not groups[1:]:
            subject = replace(whole, op="subject")
            operands = tuple(subject if isinstance(each, list) else each for each in members)
            said.traits += [replace(whole, op="bounds", args=operands)] if signs else []
            self.require_one_direction(said)
            return heads, []
        if len(heads) > len(groups) or any(head.is_family for head in heads):
            raise self.error(whole, "declare these names first, and then compare them")
        named = (
            Node("name", each[0].start, each[0].end, data=each[0].name)
            if isinstance(each, list)
            else each
            for each in members
        )
        return heads, [replace(whole, args=tuple(named))]

    def _has_new_member(self) -> bool:
        """As `n ≥ k` has, if only k is new."""
        return (
            not self.is_at_head(must_be_new=True)
            and self.starts_item()
            and not self.description_ahead()
        )

    def predicate(self, heads: list[Head], said: Description, *, is_bound: bool) -> Node | None:
        """What follows the names. If that is their value, it is returned."""
        coordinates = self._coordinates(heads[0])
        if self.is_word_in or self.next.text == "∈":
            self.take()
            said.within.append(space := self.collection())
            if coordinates and [self.place(each).source.strip("{}") for each in space.args] != [
                self.place(coordinates).source.strip("{}")
            ]:
                raise self.error(coordinates, "this is not the dimension of the space")
        elif self.accept("⊆", "⊂"):
            said.noun = "subset"
            said.domains.append(self.collection())
        elif self.accept("∼"):
            self.law(said)
        elif self.next.text == "=" and self.goes_on and self._is_counted():
            self.take()
            said.within.append(self.members(self.binary(SUM)))
        elif self.next.text == ":" and self._is_arrow_ahead():
            self.take()
            said.domains += self.domains()
            if not self.accept("->", "\\to"):
                raise self.unexpected("`→`")
            said.within.append(self.collection())
        if name := self.which(phrases.ATTAINERS):
            said.within.append(self.attainers(name))
        elif not self.sees(phrases.SUCH_THAT) and not is_bound and self.says(phrases.BE):
            if not self.description_ahead() and not self.sees(phrases.IN):
                if (
                    (self.is_word(self.next) and not self.sees(phrases.THE))
                    or said.says_kind
                    or heads[1:]
                ):
                    raise self._not_a_kind()
                if self.next.text == "a" and self.next.is_loose and self.is_wordlike(self.peek(1)):
                    raise self._not_a_kind()
                return self.formula()
            self.attributes(said)
        elif self.description_ahead():
            self.attributes(said)
        self.complements(said)
        if said.has_noun and said.start < heads[0].start and not is_bound and self.says(phrases.IS):
            # As in: a random variable X with mean μ is sub-Gaussian.
            if not self.description_ahead():
                raise self._not_a_kind()
            self.attributes(said)
            self.complements(said)
        if said.end == self.last.end and self.is_wordlike(self.next) and not self._is_listed():
            raise self.unread((*self._kinds(), *phrases.JOINTS))
        return None

    def _is_at_coordinates(self, ahead: int) -> bool:
        """At the rest of x = (x_1, …, x_d) ∈ ℝ^d."""
        if [self.peek(ahead).text, self.peek(ahead + 1).text] != ["=", "("]:
            return False
        is_member = self.tokens[self.end_of_group(self.at + ahead + 1)].text in ("∈", "in")
        return is_member and self._stem(ahead + 2) == self.peek(ahead - 1).text

    def _coordinates(self, head: Head) -> Node | None:
        if not self._is_at_coordinates(0):
            return None
        self.at += 2
        found = self.family()[0] if self.is_at_family() else head
        if found.first is None or found.first.data != 1 or not self.accept(")"):
            raise self.error(found, "write the coordinates as in x = (x_1, …, x_d)")
        return found.last

    def _is_listed(self) -> bool:
        return self.next.text.lower() in phrases.LEXICON or (
            not self.is_word(self.next) and not self.is_prose
        )

    def _not_a_kind(self) -> Exception:
        self.says(phrases.ARTICLE)
        return self.unexpected("a description", self._kinds())

    def _kinds(self) -> list[str]:
        return [
            *phrases.KINDS,
            *(key.replace("· - ", "L-").replace("·", "…") for key in self._keys()),
        ]

    def _is_counted(self) -> bool:
        for at, token in self.outermost():
            if token.text == "…":
                return self.tokens[at - 1].text == "," or at == self.at + 2
            if token.span != self.next.span or self.is_word(token) or token.text in ".:":
                return False
        return False

    def _is_arrow_ahead(self) -> bool:
        for _, token in self.outermost(self.at + 1):
            if token.text in ("->", "\\to"):
                return True
            if token.text in (*RELATIONS, ",", ".", "∈") or self.is_word(token):
                return False
        return False

    def attainers(self, name: str) -> Node:
        """After "a minimiser of"."""
        start = self.last.start
        function = self.binary(SUM)
        return self.node(
            "attainers", start, function, *filter(None, [self.ranges_over()]), data=name
        )

    # Definitions.

    def is_at_definition(self) -> bool:
        if (
            not self.may_be_name(self.next)
            or self.is_at_range(self.at)
            or self._is_at_coordinates(1)
        ):
            return False
        at = self.at + 1
        if self.tokens[at].text == LOWERED and family_key(self.next.text) in self.known:
            return False
        at = self.end_of_group(at + 1) if self.tokens[at].text == LOWERED else at
        is_called = self.tokens[at].text == "("
        at = self.end_of_group(at) if is_called else at
        is_valued = self.tokens[at].text in ("=", ":=")
        if (
            is_called
            and self.sees(phrases.BE, at - self.at)
            and not self.sees(phrases.IS, at - self.at)
        ):
            is_valued = True
        is_foreseen = self.foreseen.get(self.next.text, (0,))[0] > self.next.start
        return is_valued and not is_foreseen and self.is_unknown(self.next)

    def definition(self) -> Item:
        token = self.take()
        self.note_variant(token.text, token)
        if self.next.text == LOWERED:
            advice = "declare the sequence, and give its recursion with Assume"
            raise self.error(self.next, f"a definition has a plain index, as in S_k; {advice}")
        parameters: list[Head] = []
        if self.accept("("):
            while not parameters or self.accept(",", ";"):
                if not self.may_be_name(self.next):
                    raise self.error(self.next, "the parameters of a definition are names")
                parameters.append(Head(self.next.text, self.next.start, self.take().end))
            self.expect(")", "the parameters of a definition are names")
        head = Head(token.text, token.start, self.last.end, parameters=tuple(parameters))
        if not self.says(phrases.BE):
            self.take()
        stem, first, end = next(subscripts(token.spelling), ("", 0, 0))
        letter = self.index_letter(token)
        index = [Head(letter, token.start + first, token.start + end)] if letter else []
        own = Item((*index, *parameters), Description(token.start))
        with self.state(known=dict(self.known)):
            was_known = letter in self.known
            self.learn([own])
            value = self.value()
        is_ranged = self.sees(phrases.FOR) and any(
            t.text == letter for t in self.tokens[self.at : self.at + 4]
        )
        if letter in value.names and (
            not was_known or is_ranged or self._has_other_member(stem, token.text)
        ):
            head = replace(head, name=stem, index=index[0])
        return Item((head,), Description(token.start, self.last.end), value=value)

    def value(self) -> Node:
        found = self.binary(SUM)
        if self.goes_on and self.next.text in RELATIONS:
            raise self.error(self.next, "a definition has one value; say the rest with Assume")
        return found

    def _has_other_member(self, stem: str, name: str) -> bool:
        """S_n with a declared n is one number, unless the text also has an S_k."""
        ahead = range(len(self.tokens) - self.at)
        return any(self._stem(at) == stem and self.peek(at).text != name for at in ahead)
