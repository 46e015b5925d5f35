"""Reads a function with its arguments, a sum with its limits, and P and E with their brackets."""

from dataclasses import replace

from pacproof.checks.language import spellings
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.cursor import BUILT_IN, CLOSERS, OPENERS
from pacproof.checks.language.grammar.operands import BRACKETS
from pacproof.checks.language.grammar.sets import Sets
from pacproof.checks.language.reach import loose_factor, second_sign
from pacproof.checks.language.tokens import CASE, LARGE, LOWERED, RELATIONS, WHEN, Token
from pacproof.checks.language.tree import (
    ATOM,
    POWER,
    PRODUCT,
    SUM,
    Description,
    Head,
    Item,
    Node,
)

_ROUND = ("(", "[", "\\{", "{")


def is_prefix(name: str) -> bool:
    """Whether its argument is often written without brackets."""
    return name in ("log2", "log10") or any(f.is_prefix for f in spellings.forms(name, "function"))


def forms_of(name: str) -> dict[int, str]:
    """How to write the function, for each number of arguments."""
    if name in ("sum", "prod"):
        return {4: f"{name}(term, k, first, last)"}
    counts = [len(form.slots) for form in spellings.forms(name, "function")]
    counts = [BUILT_IN[name]] if name in BUILT_IN else counts
    return {count: f"{name}({', '.join('xyzuvwabcd'[:count])})" for count in counts}


class Calls(Sets):
    def call(self, function: Token) -> Node:
        name, start = function.text, function.start
        if name in LARGE and self.next.text in (LOWERED, "^"):
            return self.large(function)
        if name in ("sum", "prod") and self.next.text == "(" and self.end_of_argument(1):
            return self.total(function)
        if name in ("inf", "sup") and self._is_at_set_of_solutions():
            return self.extreme_solution(function)
        if name in LARGE and name not in BUILT_IN:
            raise self.error(function, f"say what it ranges over, as in \\{name}_{{i=1}}^n")
        base, power = self.scripts(function)
        has_brackets = self.next.text in _ROUND and self.goes_on
        if has_brackets:
            opening = self.take()
            if name in ("min", "max") and self.is_at_dots():
                with self.enclosed():
                    family = self.subject()
                self.close(opening, BRACKETS[opening.text])
                return self.node("aggregate", start, family, data=name)
            args = self.arguments(opening, has_bar=self._has_bar(name))
            self.require_clear_call(function, opening, args)
        else:
            args = [self.bare_argument(function)]
        while name in ("min", "max") and len(args) > 2:
            pairs = [args[at : at + 2] for at in range(0, len(args), 2)]
            args = [
                self.node("call", start, *two, data=name) if two[1:] else two[0] for two in pairs
            ]
        self.require_count(function, len(args) + len(base))
        found = self.node("call", start, *args, *base, data=name)
        found = self.node("pow", start, found, *power) if power else found
        return replace(found, strength=ATOM if has_brackets and not power else PRODUCT)

    def _has_bar(self, name: str) -> bool:
        return any("\\|" in form.template for form in spellings.forms(name, "function"))

    def is_at_dots(self) -> bool:
        return any(
            token.text == "…" and self.tokens[at - 1].text == "," for at, token in self.outermost()
        )

    def scripts(self, function: Token) -> tuple[list[Node], list[Node]]:
        """The base and the power in log_2^3 x."""
        base: list[Node] = []
        power: list[Node] = []
        for _ in range(2):
            if function.text == "log" and not base and self.accept(LOWERED):
                base.append(self.script())
            if is_prefix(function.text) and not power and self.accept("^"):
                power.append(self.script())
                if power[0].op != "number" or power[0].data < 1:
                    raise self.unclear(power[0], "this power of a function")
        if self.next.text == LOWERED:
            raise self.error(self.next, f"{function.text} takes no subscript")
        return base, power

    def require_clear_call(self, function: Token, opening: Token, args: list[Node]) -> None:
        name, is_unseen = function.text, opening.text == "{" and self.is_latex
        if is_unseen and args[0].strength < PRODUCT:
            raise self.unclear(args[0], "this argument", "TeX does not print braces, so use ( )")
        if is_prefix(name) and self.goes_on:
            is_typeset = self.is_latex or opening.text != "("
            is_raised = is_typeset and self.next.text in ("^", "!")
            runs_on = is_unseen and not args[0].is_bracketed and self._has_further_factor()
            if is_raised or runs_on or (name != "exp" and self.next.text in ("(", "[")):
                raise self.unclear(self.next, f"after the argument of {name}, this")

    def _has_further_factor(self) -> bool:
        """One that could belong to the argument before it, which `ln y` in `ln x ln y` cannot."""
        name = self.next.text
        return self.has_factor and not (
            self.is_function(name) and is_prefix(name) and name != "exp"
        )

    def bare_argument(self, function: Token) -> Node:
        """One factor, as in `ln x^2`. Whether a second one belongs to it is anyone's guess."""
        name = function.text
        if not (is_prefix(name) or name == "sqrt") or not (
            self.has_factor or self.next.text == "|"
        ):
            form = next(iter(forms_of(name).values()))
            raise self.error(function, f"{name} needs brackets: write {form}")
        argument = self.binary(POWER)
        self.require_clear_end(argument)
        is_cut = self.goes_on and (self.next.text == "/" or self.place(self.next).source == "*")
        if self._has_further_factor() or is_cut or (name == "sqrt" and argument.strength < ATOM):
            advice = f"write {name}(…) with all of its argument in the brackets"
            raise self.unclear(self.next, f"the argument of {name}", advice)
        return argument

    def arguments(self, opening: Token, *, has_bar: bool = False) -> list[Node]:
        if has_bar:
            self._join_bars()
        with self.enclosed("‖" if has_bar else "", "argument"):
            args = [self.subject() if self.is_at_dots() else self.formula()]
            while self.accept(",", ";") or (has_bar and self.accept("‖")):
                args.append(self.subject() if self.is_at_family() else self.formula())
        self.close(opening, BRACKETS[opening.text])
        return args

    def _join_bars(self) -> None:
        """The || of KL(p || q) is one sign."""
        for at, token in self.outermost():
            if token.text in ("|", "\\mid") and self.tokens[at + 1].text == token.text:
                self.tokens[at : at + 2] = [token._replace(text="‖")]
                return

    def require_count(self, function: Token, count: int) -> None:
        name, forms = function.text, forms_of(function.text)
        if count not in forms:
            advice = " or ".join(forms.values())
            raise self.error(function, f"{name} has the wrong number of arguments; write {advice}")

    def end_of_argument(self, ahead: int = 0) -> int | None:
        """The position of the comma after the argument that starts here, if one follows."""
        return next((at for at, t in self.outermost(self.at + ahead) if t.text == ","), None)

    def total(self, function: Token) -> Node:
        """sum(term, k, first, last). The index is read first, since the term uses it."""
        opening = self.take()
        comma = self.end_of_argument() or self.at
        beginning, self.at = self.at, comma + 1
        written = self.tokens[self.at : self.end_of_argument() or self.at + 1]
        index, *others = [each for each in written if each.text not in "()[]{}+"] or [self.next]
        if others or index.kind != "name" or index.text in (*BUILT_IN, "sum", "exp", "log", "pi"):
            raise self.error(index, f"the index must be a name: {forms_of(function.text)[4]}")
        self.at += len(written)
        limits = self.arguments(opening) if self.accept(",") else []
        self.require_count(function, 2 + len(limits))
        # From the end, since a word of the term may yet be cut into its letters.
        end, comma, self.at = self.at - len(self.tokens), comma - len(self.tokens), beginning
        item = self.counting((Head(index.text, index.start, index.end),), *limits)
        reaches = function.text == "prod" or self.is_latex
        with self.enclosed(commas="argument"), self.binding([item], reaches_subscripts=reaches):
            body = self.formula()
        if self.at != comma + len(self.tokens):
            raise self.unexpected("`)`")
        self.at = end + len(self.tokens)
        return self.node("large", function.start, body, data=function.text, items=(item,))

    def counting(self, heads: tuple[Head, ...], *limits: Node) -> Item:
        steps = self.node("limits", limits[0].start, *limits)
        return Item(heads, Description(heads[0].start, self.last.end, within=[steps]))

    def large(self, function: Token) -> Node:
        """Σ_{k=1}^n and its like, which cover the product that follows."""
        last = self.script(is_lowered=True) if self.accept("^") else None
        self.expect(LOWERED, f"write both limits, as in \\{function.text}_{{k=1}}^{{n}}")
        items = self.lower_limit(function, last)
        if self.next.text in ("+", "-") and self.last.text not in ("}", ")"):
            raise self.unclear(self.next, "a sign after the limit")
        if not self.goes_on:
            raise self.error(function, "nothing follows it")
        with self.binding(items):
            body = self.binary(PRODUCT)
        found = self.node(
            "large", function.start, body, data=function.text, items=items, strength=SUM
        )
        if function.text == "prod":
            self.require_clear_end(found)
        return found

    def _is_at_set_of_solutions(self) -> bool:
        is_named = self.peek(1).kind == "name" and self.peek(2).text in (*RELATIONS, "∈", "in")
        if self.next.text not in ("\\{", "{") or not is_named:
            return False
        return any(token.text in (":", "\\mid") for _, token in self.outermost(self.at + 1))

    def extreme_solution(self, function: Token) -> Node:
        """As in inf{t > 0 : f(t) ≤ 1}."""
        opening, first = self.take(), self.next
        with self.enclosed(commas="event"):
            item = self.item(is_bound=True)
            if [each.start for each in item.heads] != [first.start] or not self.accept(
                ":", "\\mid"
            ):
                raise self.error(opening, f"write it as in {function.text}{{t > 0 : f(t) ≤ 1}}")
            with self.binding([item]):
                item = replace(item, conditions=(*item.conditions, self.clause()))
        self.close(opening, BRACKETS[opening.text])
        (head,) = item.heads
        member = Node("name", head.start, head.end, data=head.key)
        return self.node("large", function.start, member, data=function.text, items=(item,))

    def require_clear_end(self, node: Node) -> None:
        """In ∏ a_i / n, 1 / ∑ a_i c and log ∑ a_i / n it matters where the last factor stands."""
        last = loose_factor(node)
        if last and (self.is_prose or (node.data == "prod" and second_sign(node))):
            advice = f"put brackets around the {node.data} with its term, or around all of its term"
            raise self.unclear(last, "as it lacks the index, this factor", advice)

    def lower_limit(self, function: Token, last: Node | None) -> tuple[Item, ...]:
        opening = self.next
        if opening.text not in ("{", "("):
            if self.is_latex and opening.spelling[:2].isalpha() and opening.spelling[1:]:
                self.cut((opening.spelling[0], opening.spelling[1:]))
            if self.next.kind != "name" or last or self.peek(1).text == "^":
                raise self.error(opening, f"write both limits, as in \\{function.text}_{{k=1}}^n")
            head = Head(self.next.text, self.next.start, self.take().end)
            return (Item((head,), Description(head.start, head.end)),)
        self.take()
        with self.enclosed():
            heads, first = self._counted_from(function)
            along = self._along(heads) if first and function.text == "lim" else []
            items = [] if first else [self.item(is_bound=True)]
            while items and self.accept(",", ":", ";"):
                with self.binding(items):
                    if self.is_new():
                        items.append(self.item(is_bound=True))
                    else:
                        more = (*items[-1].conditions, self.formula())
                        items[-1] = replace(items[-1], conditions=more)
        self.close(opening, BRACKETS[opening.text])
        if last is None and self.accept("^"):
            last = self.script(is_lowered=True)
        if function.text == "lim":
            if first is None or first.op != "infinity" or last:
                raise self.error(opening, "only a limit such as \\lim_{n \\to \\infty} is read")
            return (Item(heads, Description(opening.start, self.last.end, within=along)),)
        if (first is None) != (last is None):
            raise self.error(opening, f"write both limits, as in \\{function.text}_{{k=1}}^{{n}}")
        return (self.counting(heads, first, last),) if first and last else tuple(items)

    def _along(self, heads: tuple[Head, ...]) -> list[Node]:
        """The `, n ∈ ℤ` after the `n → ∞` of a limit."""
        if [self.next.text, self.peek(1).text] != [",", heads[0].name]:
            return []
        self.at += 2
        found = self.collection() if self.accept("∈", "in") else None
        if found is None or found.op != "numbers" or found.data == "real":
            raise self.error(self.last, "a limit is read along \\mathbb{Z} or \\mathbb{N} only")
        return [found]

    def _counted_from(self, function: Token) -> tuple[tuple[Head, ...], Node | None]:
        """The `i = 1` of a sum, or the `n → ∞` of a limit."""
        count = 1
        while self.peek(2 * count - 1).text == "," and self.peek(2 * count).kind == "name":
            count += 1
        signs = ("\\to", "->") if function.text == "lim" else ("=",)
        names = self.tokens[self.at : self.at + 2 * count : 2]
        if (
            self.next.kind != "name"
            or self.peek(2 * count - 1).text not in signs
            or self.is_at_dots()
        ):
            return (), None
        self.at += 2 * count
        return tuple(Head(each.text, each.start, each.end) for each in names), self.binary(SUM)

    def probability(self) -> Node:
        start = self.take().start
        over = self.drawn()
        if self.next.text not in _ROUND:
            raise self.error(self.last, "write the event in brackets, as in P(X > 0)")
        with self.binding(over):
            args = self.conditioned(self.take())
        return self.node("probability", start, *args, items=over)

    def mean(self) -> Node:
        start = self.take().start
        over = self.drawn()
        with self.binding(over):
            if self.next.text in ("[", "\\{"):
                found = self.node("mean", start, *self.conditioned(self.take()), items=over)
                inside, *given = found.args
                # Some books write E[X - μ]^2 for a variance.
                is_centred = inside.op == "sub" and not (given or inside.is_bracketed)
                if is_centred and self.goes_on and self.next.text == "^":
                    advice = "write E[(X - E[X])^2], or (E[X - Y])^2"
                    raise self.unclear(self.next, "this power", advice)
                is_factor = is_centred and self.goes_on and self.next.text == "["
                return replace(found, strength=PRODUCT) if is_factor else found
            if self.next.text == "(" and self.tokens[self.end_of_group(self.at)].text != "^":
                args = self.conditioned(self.take())
                # In E(X - a)(Y - b) the brackets may be those of a first factor.
                is_factor = args[0].op in ("add", "sub") and not args[1:]
                strength = PRODUCT if is_factor else ATOM
                return self.node("mean", start, *args, items=over, strength=strength)
            if not self.has_factor and self.next.text != "|":
                raise self.error(self.last, "write what is averaged, as in E[X]")
            is_round = self.next.text == "("
            factor = self.binary(POWER)
        if is_round and factor.args[0].strength == ATOM and factor.args[0].op not in ("add", "sub"):
            raise self.unclear(factor, "this power", "write E[X^2] or (E[X])^2")
        return self.node("mean", start, factor, items=over, strength=PRODUCT)

    def drawn(self) -> tuple[Item, ...]:
        """The h ∼ p under E or P."""
        if not self.accept(LOWERED):
            return ()
        opening, name = self.next, self.peek(1)
        if opening.text not in ("{", "(") or name.kind != "name" or self.peek(2).text != "∼":
            advice = "write E_{h \\sim p}[…], or E[… \\mid \\mathcal{F}_t] for a conditional mean"
            raise self.error(opening, f"this subscript is not read; {advice}")
        self.at += 3
        with self.enclosed():
            law = self.binary(SUM)
        self.close(opening, BRACKETS[opening.text])
        said = Description(name.start, self.last.end, within=[law])
        return (Item((Head(name.text, name.start, name.end),), said),)

    def conditioned(self, opening: Token) -> list[Node]:
        """What brackets hold, and then all that it is given."""
        self._find_condition()
        with self.enclosed(commas="event"):
            args = [self.clause()]
            if self.accept("\\mid"):
                args.append(self.subject() if self.is_at_dots() else self.clause())
        self.close(opening, BRACKETS[opening.text])
        return args

    def _find_condition(self) -> None:
        """Of an odd number of bars, one stands between two operands and encloses nothing."""
        bars = [at for at, token in self.outermost() if token.text in ("|", "\\mid")]
        if len(bars) % 2 == 0 or any(self.tokens[at].text == "\\mid" for at in bars):
            return

        def may_part(at: int) -> bool:
            before, after = self.tokens[at - 1], self.tokens[at + 1]
            is_ended = before.kind != "sign" or before.text in (*CLOSERS, "|")
            return is_ended and (after.kind != "sign" or after.text in (*OPENERS, "|", "-"))

        def is_spaced(at: int) -> bool:
            before, bar, after = self.tokens[at - 1 : at + 2]
            return before.end < bar.start and bar.end < after.start

        found = list(filter(may_part, bars[::2]))
        found = list(filter(is_spaced, found)) if found[1:] else found
        if len(found) != 1:
            raise self.unclear(self.tokens[bars[0]], "this bar", "write \\mid before a condition")
        self.tokens[found[0]] = self.tokens[found[0]]._replace(text="\\mid")

    def indicator(self) -> Node:
        start = self.take().start
        is_lowered = self.accept(LOWERED)
        if is_lowered and self.next.text not in _ROUND:
            return self.node("call", start, self.script(is_lowered=True), data="indicator")
        if self.next.text not in _ROUND:
            raise self.error(self.last, "write the condition in braces, as in 1\\{x > 0\\}")
        opening = self.take()
        with self.enclosed(commas="event"):
            condition = self.clause()
        self.close(opening, BRACKETS[opening.text])
        return self.node("call", start, condition, data="indicator")

    def cases(self) -> Node:
        """Its arguments are a value, its condition, and so on. The last may have no condition."""
        start, args = self.take().start, []
        with self.enclosed():
            while not self.accept("\\endcases"):
                args.append(self.binary(SUM))
                while self.accept(WHEN, ",", ":"):
                    pass
                is_last = self.accept("otherwise", "else")
                if not is_last:
                    self.says(phrases.CASE_IF)
                    args.append(self.formula())
                self.accept(",", ".", ";")
                if not self.accept(CASE) and self.next.text != "\\endcases":
                    raise self.unexpected("the end of the row")
                if is_last and self.next.text != "\\endcases":
                    raise self.error(self.next, 'no case can follow "otherwise"')
        if len(args) < 2:
            raise self.error(self.last, "write each case as: value & \\text{if } condition")
        return self.node("cases", start, *args)

    def is_ordinal_ahead(self, ahead: int) -> bool:
        """Whether the "k" of a "k-th" starts there."""
        for at, token in self.outermost(min(self.at + ahead, len(self.tokens) - 1)):
            if self.sees(phrases.ORDINAL, at - self.at):
                return True
            if self.is_word(token):
                return False
        return False

    def in_words(self) -> Node:
        """After "the": "k-th smallest of a_1, …, a_n", "maximum of a_1, …, a_n" and so on."""
        start = self.last.start
        if name := self.which(phrases.AGGREGATES):
            return self.node("aggregate", start, self.subject(), data=name, strength=SUM)
        if not self.is_ordinal_ahead(0):
            raise self.unexpected(
                "a phrase", ("the k-th smallest of", "the maximum of", "the sum of")
            )
        rank = self.binary(SUM)
        if not self.says(phrases.ORDINAL) or not (end := self.which(phrases.RANKS)):
            raise self.unexpected('"-th smallest of"', ("k-th smallest of", "k-th largest of"))
        return self.node("ranked", start, rank, self.subject(), data=end, strength=SUM)
