"""Reads a set: what follows ∈, and the domain or the range of a function."""

from dataclasses import replace

from pacproof.checks.language import latex
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.dots import counts_down
from pacproof.checks.language.grammar.operands import BRACKETS, Operands
from pacproof.checks.language.tokens import LOWERED, Token
from pacproof.checks.language.tree import POWER, PRODUCT, SUM, Node

_NUMBERS = {"ℝ": "real", "ℤ": "integer", "ℕ": "natural"}
_LETTERS = {"R": "ℝ", "Z": "ℤ", "N": "ℕ"}
# A mark on a set of numbers, as a bound on its members.
_MARKS = {
    ">=0": ">=0",
    ">0": ">0",
    ">=1": ">=1",
    "<0": "<0",
    "<=0": "<=0",
    "ℝ++": ">0",
    "ℕ+": ">=1",
    "ℕ*": ">=1",
    "ℕ0": ">=0",
}


class Sets(Operands):
    def collection(self) -> Node:
        token = self.next
        if (
            token.is_loose
            and token.kind == "name"
            and self.is_word(self.peek(1))
            and self.sees(phrases.ARTICLE)
        ):
            return self.introduced()
        if token.text in _LETTERS and token.text not in self.sets:
            self.tokens[self.at] = token = token._replace(kind="sign", text=_LETTERS[token.text])
        if token.text in _NUMBERS:
            return self.numbers(self.take())
        if token.text in ("{", "\\{"):
            if self.peek(1).text in _NUMBERS and self.peek(2).text == "}":
                self.tokens[self.at : self.at + 3] = [self.peek(1)]
                return self.collection()
            return self.power_of(self.listing(self.take()))
        if token.text in ("(", "["):
            return self.power_of(self.interval(self.take()))
        if token.text.startswith(("argmin", "argmax")):
            return self.binary(POWER)
        if self.may_be_name(token):
            return self.node("name", self.take().start, data=token.text)
        raise self.unexpected("a set, such as (0, 1], {1, …, n} or ℝ,", ("a set", "a finite set"))

    def power_of(self, found: Node) -> Node:
        """The vectors whose coordinates are in a set, as in [0, 1]^d."""
        if not (self.goes_on and self.accept("^")):
            return found
        dimension = self.script(is_lowered=True)
        self.count(dimension)
        return self.node("space", found.start, dimension, found)

    def numbers(self, sign: Token) -> Node:
        whole = self.node("numbers", sign.start, data=_NUMBERS[sign.text])
        if not (self.goes_on and self.next.text in (LOWERED, "^")):
            return whole
        end = self.end_of_group(self.at + 1)
        mark = "".join(t.text for t in self.tokens[self.at + 1 : end] if t.text not in "{}()")
        if self.next.text == "^" and sign.text == "ℝ" and mark not in ("+", "++"):
            if any(each.text == "*" for each in self.tokens[self.at : end]):
                raise self.error(replace(whole, end=self.tokens[end - 1].end), latex.MATRICES)
            self.take()
            dimension = self.script(is_lowered=True)
            self.count(dimension)
            return self.node("space", sign.start, dimension)
        is_raised, self.at = self.next.text == "^", end
        bound = _MARKS.get(mark) or _MARKS.get(sign.text + mark)
        bound = ">=1" if sign.text == "ℤ" and mark == "+" and is_raised else bound
        marked = replace(whole, end=self.last.end)
        if bound is None:
            advice = f"write {sign.text}_{{>0}} or {sign.text}_{{\\ge 0}}"
            raise self.unclear(marked, "this set", advice)
        limit = self.node("number", sign.start, data=int(bound[-1]))
        return self.node("bounded", sign.start, whole, limit, data=bound[:-1])

    def interval(self, opening: Token) -> Node:
        with self.enclosed():
            low = self.binary(SUM)
            if opening.text == "[" and self.accept("]"):
                one = replace(low, op="number", args=(), data=1)
                return self.node("range", opening.start, one, low)
            self.expect(",", "an interval has two ends, as in (0, 1]")
            high = self.binary(SUM)
        if self.next.text not in (")", "]"):
            raise self.error(self.next, "an interval closes with ) or ]")
        ends = opening.text + self.take().text
        return self.node("interval", opening.start, low, high, data=ends)

    def listing(self, opening: Token) -> Node:
        with self.enclosed():
            if self.accept("±"):
                size = self.binary(PRODUCT)
                found = self.node("listed", size.start, self.node("neg", size.start, size), size)
            else:
                found = self.members(self.binary(SUM))
        self.close(opening, BRACKETS[opening.text])
        return replace(found, start=opening.start, end=self.last.end)

    def members(self, first: Node) -> Node:
        """The rest of `1, 2, 3`, of `1, …, n` or of `1, 2, …`."""
        listed = [first]
        while self.accept(",") or self.next.text == "…":
            if not self.accept("…"):
                listed.append(self.binary(SUM))
                continue
            is_open = (
                self.next.text != "," or not self.goes_on or self.peek(1).span != self.next.span
            )
            ends = [] if is_open and not self.has_factor else [self._last_member()]
            counts_up = all(
                first.op == other.op == "number" and other.data == first.data + step
                for step, other in enumerate(listed[1:], 1)
            )
            found = self.node("range", first.start, first, *ends)
            is_down = self.is_prose and any(counts_down(first, each) for each in ends)
            if is_down or not counts_up or not (ends or listed[1:]):
                raise self.error(found, "dots count up in steps of 1, as in 1, …, n or 1, 2, …")
            return found
        return self.node("listed", first.start, *listed)

    def _last_member(self) -> Node:
        self.accept(",")
        return self.binary(SUM)

    def domains(self) -> list[Node]:
        found = [self.collection()]
        while self.next.text == "*" or (self.next.text == "x" and self.next.is_loose):
            self.take()
            found.append(self.collection())
        for each in found:
            if each.op == "space" and each.args[1:]:
                raise self.error(each, "a function of vectors is read on all of ℝ^d")
        return found

    def ranges_over(self) -> Node | None:
        return self.collection() if self.says(phrases.ON) or self.says(phrases.IN) else None
