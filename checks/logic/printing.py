"""Prints a term as mathematics, with the brackets and the renaming that its meaning needs."""

from __future__ import annotations

import re
from itertools import pairwise

from pacproof.checks.exact.numbers import format_exact
from pacproof.checks.logic import notation
from pacproof.checks.logic.coercion import lift
from pacproof.checks.logic.formulas import is_over_naturals, maximum, minimum
from pacproof.checks.logic.notation import Level
from pacproof.checks.logic.sorts import BOOL, NAT, Sort
from pacproof.checks.logic.substitution import apply, open_binder, subterms
from pacproof.checks.logic.terms import Term
from pacproof.checks.logic.typesetting import LATEX, TEXT, Style

Printed = tuple[str, Level]


def as_text(term: Term) -> str:
    return _Printer(TEXT, term).at(term)


def as_latex(term: Term) -> str:
    return _Printer(LATEX, term).at(term)


def show_sort(sort: Sort, style: Style = TEXT, *, nested: bool = False) -> str:
    if sort.is_variable:
        return style.name(sort.name)
    if sort.name == "Fun" and sort.args[1] is BOOL:
        return style.fill("Set", show_sort(sort.args[0], style))
    parts = [show_sort(arg, style, nested=sort.name != "Dist") for arg in sort.args]
    if sort.name == "Fun":
        parts[1] = show_sort(sort.args[1], style)
    text = style.fill(sort.name, *parts)
    return f"({text})" if nested and len(parts) == 2 else text


def _without_inclusion(term: Term) -> Term:
    return _without_inclusion(term.args[0]) if term.op in ("real", "value") else term


class _Printer:
    def __init__(self, style: Style, whole: Term) -> None:
        self.style = style
        named = [part for part in subterms(whole) if part.op in ("var", "call")]
        self.taken = [TEXT.name(p.data if p.op == "var" else p.data.name) for p in named]
        for call in (part for part in named if part.op == "call"):
            self.taken += map(TEXT.name, notation.names_in(call.data.reading.notation or ""))

    def at(self, term: Term, least: Level = Level.BINDER) -> str:
        text, level = self.show(term)
        return text if level >= least else f"({text})"

    def show(self, term: Term) -> Printed:
        term = _without_inclusion(term)
        special = getattr(self, f"show_{term.op}", None)
        if special is not None:
            printed: Printed = special(term)
            return printed
        return self.style.fill(term.op, *map(self.at, term.args)), Level.ATOM

    def infix(self, sign: str, operands: tuple[Term, ...], level: Level, least: Level) -> Printed:
        return self.style.signs[sign].join(self.at(part, least) for part in operands), level

    def fresh(self, name: str, sort: Sort) -> Term:
        """A variable that prints like nothing else in sight. The caller releases it."""
        name = name if name.rstrip("'").isidentifier() else "x"
        while TEXT.name(name) in self.taken:
            name += "'"
        self.taken.append(TEXT.name(name))
        return Term("var", (), name, sort)

    def opened(self, function: Term, least: Level = Level.BINDER) -> tuple[str, str]:
        sort = function.sort.args[0]
        usual = {"Int": "i", "Tuple": "s"}.get(sort.name, "z")
        bound = self.fresh(function.hint if function.op == "lambda" else usual, sort)
        parts = self.at(bound), self.at(apply(function, bound), least)
        self.taken.pop()
        return parts

    def show_var(self, term: Term) -> Printed:
        return self.style.name(term.data), Level.ATOM

    def show_bound(self, term: Term) -> Printed:
        return f"#{term.data}", Level.ATOM

    def show_number(self, term: Term) -> Printed:
        size = abs(term.data)
        text, level = format_exact(size.numerator), Level.ATOM
        if size.denominator != 1:
            text = self.style.fill("div", text, format_exact(size.denominator))
            level = Level.PRODUCT
        return (self.style.fill("neg", text), Level.SUM) if term.data < 0 else (text, level)

    def show_natural(self, term: Term) -> Printed:
        (integer,) = term.args
        if integer.op == "number" and integer.data >= 0:
            return self.show(integer)
        return self.style.fill("natural", self.at(integer)), Level.ATOM

    def show_not(self, term: Term) -> Printed:
        (inner,) = term.args
        if inner.op == "eq" and inner.args[0].sort is not BOOL:
            return self.infix("ne", inner.args, Level.RELATION, Level.SUM)
        if inner.op == "apply":
            return self.infix("notin", inner.args[::-1], Level.RELATION, Level.SUM)
        return self.style.fill("not", self.at(inner, Level.NOT)), Level.NOT

    def show_and(self, term: Term) -> Printed:
        if all(part.op in ("le", "lt") and not part.hint for part in term.args) and all(
            _without_inclusion(left.args[1]).same(_without_inclusion(right.args[0]))
            for left, right in pairwise(term.args)
        ):
            links = [self.style.signs[p.op] + self.at(p.args[1], Level.SUM) for p in term.args]
            return self.at(term.args[0].args[0], Level.SUM) + "".join(links), Level.RELATION
        return self.infix("and", term.args, Level.AND, Level.AND)

    def show_or(self, term: Term) -> Printed:
        return self.infix("or", term.args, Level.OR, Level.RELATION)

    def show_implies(self, term: Term) -> Printed:
        conclusion, level = self.show(term.args[1])
        is_open = level is Level.BINDER
        conclusion = f"({conclusion})" if level in (Level.IFF, Level.IMPLIES) else conclusion
        text = self.at(term.args[0], Level.OR) + self.style.signs["implies"] + conclusion
        return text, Level.BINDER if is_open else Level.IMPLIES

    def show_eq(self, term: Term) -> Printed:
        if term.args[0].sort is BOOL:
            return self.infix("iff", term.args, Level.IFF, Level.OR)
        return self.infix("eq", term.args, Level.RELATION, Level.SUM)

    def show_le(self, term: Term) -> Printed:
        if term.hint == "reversed":
            return self.infix("g" + term.op[1], term.args[::-1], Level.RELATION, Level.SUM)
        return self.infix(term.op, term.args, Level.RELATION, Level.SUM)

    show_lt = show_le

    def show_add(self, term: Term) -> Printed:
        left, right = self.at(term.args[0], Level.SUM), self.at(term.args[1], Level.PRODUCT)
        # The body of a Σ would seem to run on into the next summand.
        if _without_inclusion(term.args[0]).op == "call":
            left = self.at(term.args[0], Level.PRODUCT)
        return left + self.style.signs[term.op] + right, Level.SUM

    show_sub = show_add

    def show_mul(self, term: Term) -> Printed:
        left, right = term.args
        is_quotient = left.op == "div" or (left.op == "number" and left.data.denominator != 1)
        start = self.at(left, Level.POWER if is_quotient else Level.PRODUCT)
        return start + self.style.signs["mul"] + self.at(right, Level.POWER), Level.PRODUCT

    def show_div(self, term: Term) -> Printed:
        if self.style.is_latex:
            return self.style.fill("div", *map(self.at, term.args)), Level.POWER
        top, bottom = self.at(term.args[0], Level.PRODUCT), self.at(term.args[1], Level.POWER)
        return self.style.fill("div", top, bottom), Level.PRODUCT

    def show_neg(self, term: Term) -> Printed:
        return self.style.fill("neg", self.at(term.args[0], Level.PRODUCT)), Level.SUM

    def show_pow(self, term: Term) -> Printed:
        text = self.style.fill(term.op, self.at(term.args[0], Level.ATOM), str(term.data))
        return text, Level.POWER if term.op == "pow" else Level.ATOM

    show_quotient = show_remainder = show_pow

    def show_ite(self, term: Term) -> Printed:
        condition, then, otherwise = term.args
        # A hint is only a hint: the short form is used if it means the same.
        if term.hint in ("abs", "min", "max") and condition.op in ("le", "lt"):
            sides = tuple(lift(side, term.sort) for side in condition.args)
            short = {"abs": abs(sides[0]), "min": minimum(*sides), "max": maximum(*sides)}
            meant = short[term.hint]
            tested = Term(condition.op, sides)
            if tested.same(meant.args[0]) and Term("ite", (tested, then, otherwise)).same(meant):
                return self.style.fill(term.hint, *map(self.at, sides)), Level.ATOM
        parts = self.at(condition, Level.IFF), self.at(then, Level.IFF), self.at(otherwise)
        return self.style.fill("ite", *parts), Level.BINDER

    def show_apply(self, term: Term) -> Printed:
        if term.sort is BOOL:
            return self.infix("in", term.args[::-1], Level.RELATION, Level.SUM)
        arguments: list[str] = []
        while term.op == "apply":
            term, argument = term.args
            arguments.insert(0, self.at(argument))
        return f"{self.at(term, Level.ATOM)}({', '.join(arguments)})", Level.ATOM

    def show_item(self, term: Term) -> Printed:
        items, position = term.args
        return self.style.fill("item", self.at(items, Level.ATOM), self.at(position)), Level.ATOM

    def show_tuple(self, term: Term) -> Printed:
        count, entries = term.args
        return self.style.fill("tuple", *self.opened(entries), self.at(count)), Level.ATOM

    def show_call(self, term: Term) -> Printed:
        reading = term.data.reading
        if reading.notation is None:
            return self.named_call(term.data.name, term.args)
        template = reading.notation
        if self.style.is_latex:
            template = reading.latex or notation.as_latex(template)

        def part(place: re.Match[str]) -> str:
            kind, argument = place[1] or place[3], term.args[int(place[2] or place[4])]
            least = notation.needed_at(place, is_latex=self.style.is_latex)
            return self.opened(argument, least)[kind == "b"] if kind else self.at(argument, least)

        return notation.PLACEHOLDER.sub(part, template), notation.level_of(reading.notation)

    def named_call(self, name: str, arguments: tuple[Term, ...]) -> Printed:
        listed = f"({', '.join(map(self.at, arguments))})" if arguments else ""
        return self.style.name(name) + listed, Level.ATOM

    def show_lambda(self, term: Term) -> Printed:
        body, count = term, 0
        while body.op == "lambda":
            body, count = body.args[0], count + 1
        if body.op == "call" and body.data.reading.notation is None and len(body.args) >= count:
            given, passed = body.args[:-count], body.args[-count:]
            indices = [part.data if part.op == "bound" else None for part in reversed(passed)]
            if indices == list(range(count)) and not any(part.loose for part in given):
                return self.named_call(body.data.name, given)
        if term.args[0].sort is BOOL:
            return self.style.fill("set", *self.binding(term)), Level.ATOM
        name, value = self.opened(term)
        name += self.style.signs["in"] + show_sort(term.data, self.style, nested=True)
        return self.style.fill("lambda", name, value), Level.BINDER

    def show_forall(self, term: Term) -> Printed:
        return self.style.fill(term.op, *self.binding(term)), Level.BINDER

    show_exists = show_forall

    def binding(self, term: Term) -> tuple[str, str]:
        """The variables of a run of like binders, grouped by range, and the body."""
        op, before = term.op, len(self.taken)
        groups: list[tuple[list[str], str]] = []
        while term.op == op:
            bound = self.fresh(term.hint, term.data)
            is_natural = is_over_naturals(term)
            domain = show_sort(NAT if is_natural else term.data, self.style, nested=True)
            if not groups or groups[-1][1] != domain:
                groups.append(([], domain))
            groups[-1][0].append(self.at(bound))
            term = open_binder(term, bound)
            term = term.args[1] if is_natural else term
        comma, within = self.style.signs["comma"], self.style.signs["in"]
        parts = comma.join(comma.join(names) + within + domain for names, domain in groups)
        body = self.at(term)
        del self.taken[before:]
        return parts, body
