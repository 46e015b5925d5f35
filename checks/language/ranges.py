"""Reads what follows ∈: an interval or a finite set."""

from collections.abc import Callable

from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.language.cursor import (
    SUM,
    Phrase,
)
from pacproof.checks.language.phrases import BRACKETS, Phrases
from pacproof.checks.language.tokens import Token
from pacproof.checks.language.vocabulary import is_natural


class Ranges(Phrases):
    def membership(self) -> Callable[[Phrase], Phrase]:
        """Reads an interval or a finite set, and gives what it says of a number."""
        opening = self.next
        if opening.text not in ("(", "[", "{", "\\{"):
            advice = "declare its kind with --nat, --int or --real"
            raise self.error(opening, f"write a range such as (0, 1] or {{1, …, n}}, or {advice}")
        self.take()
        if opening.text in ("{", "\\{"):
            return self.finite_set(opening)
        low = self.end_of_interval(("-", "∞"))
        self.expect(",", "an interval has two ends, as in (0, 1]")
        high = self.end_of_interval(("+", "∞"), ("∞",))
        if self.next.text not in (")", "]") or not (low or high):
            raise self.error(self.next, "an interval has a finite end, and closes with ) or ]")
        above, below = ("le" if each.text in "[]" else "lt" for each in (opening, self.take()))

        def said(member: Phrase) -> Phrase:
            ends = (above, low, member), (below, member, high)
            return self.connected(
                "and", [self.joined(op, member.start, a, b) for op, a, b in ends if a and b]
            )

        return said

    def end_of_interval(self, *infinities: tuple[str, ...]) -> Phrase | None:
        for signs in infinities:
            if all(self.peek(ahead).text == sign for ahead, sign in enumerate(signs)):
                self.at += len(signs)
                return None
        return self.binary(SUM)

    def finite_set(self, opening: Token) -> Callable[[Phrase], Phrase]:
        listed, last = [self.binary(SUM)], None
        while last is None and self.accept(","):
            if self.accept("…"):
                self.expect(",", "write {1, …, n}")
                last = self.binary(SUM)
            else:
                listed.append(self.binary(SUM))
        self.close(opening, BRACKETS[opening.text][0])

        def said(member: Phrase) -> Phrase:
            if last is None:
                return self.connected("or", [self.compared("eq", member, one) for one in listed])
            first, *others = (each.term for each in listed)
            counts_up = all(
                first.op == other.op == "number" and other.data == first.data + step
                for step, other in enumerate(others, 1)
            )
            # As in {n, …, 1}.
            if last.term.op == "number" and is_natural(first):
                counts_up &= first.op == "number" and first.data <= last.term.data
            if not (counts_up and member.term.sort is first.sort is last.term.sort is INT):
                raise self.error(
                    opening, "dots count integers up in steps of 1; use --nat or --int"
                )
            ends = self.compared("le", listed[0], member), self.compared("le", member, last)
            return self.connected("and", ends)

        return said
