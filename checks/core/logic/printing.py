"""Lays a term out as mathematics, with the renaming that leaves it one reading."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.core.logic import names
from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import is_over_naturals, maximum, minimum
from pacproof.checks.core.logic.layout import BINDER, Layout, chain, leaf, level_of, written
from pacproof.checks.core.logic.library_names import original_of
from pacproof.checks.core.logic.names import claim_name, claim_variable, looks, name_layout
from pacproof.checks.core.logic.notation import PLACEHOLDER, form_of
from pacproof.checks.core.logic.sorts import BOOL, NAT, Sort
from pacproof.checks.core.logic.substitution import apply, open_binder, subterms
from pacproof.checks.core.logic.symbols import Symbol, at_call
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.core.logic.typesetting import FORMS, built, joined
from pacproof.checks.core.logic.vetting import Notation, notation_of

# In C(n, k) and E[…] these take arguments, so a plain variable or a sort may have their names.
_LETTERS = frozenset("CE")


def as_text(term: Term) -> str:
    return written(Printer(term).show(term))


def as_latex(term: Term) -> str:
    return written(Printer(term).show(term), latex=True)


def show_sort(sort: Sort) -> str:
    return written(Printer(sorts=sort.variables).sort(sort))


def _without_inclusion(term: Term) -> Term:
    return _without_inclusion(term.args[0]) if term.op in ("real", "value") else term


@cache
def _numeral(value: int) -> Layout:
    return leaf(format_exact(value), format_exact(value))


@cache
def _is_spelled_out(symbol: Symbol) -> bool:
    """Whether the notation just says what the body does, as `2·$0` may."""
    notation, body = symbol.reading.notation, symbol.body if symbol.itself is None else None
    if not notation or body is None or symbol.domain is not None or len(_reach(symbol)) > 1:
        return False
    shown = {str(at): names.text_name(each.data) for at, each in enumerate(symbol.parameters)}
    said = PLACEHOLDER.sub(lambda place: shown.get(place[2] or place[4], "$"), notation)
    return to_ascii(said).replace(" ", "") == to_ascii(as_text(body)).replace(" ", "")


@cache
def _reach(symbol: Symbol) -> frozenset[Symbol]:
    """The symbol, and all that its definition and its domain call."""
    parts = subterms(*(part for part in (symbol.body, symbol.domain) if part is not None))
    return frozenset([symbol]).union(*(_reach(part.data) for part in parts if part.op == "call"))


def _is_pointwise(term: Term, point: Term) -> bool:
    """Whether the point is only ever the last argument of functions, so that it can go unsaid."""
    if point.key not in term.free:
        # X = Y would read as X(ω) = Y(ω).
        return not any(
            part.op == "eq" and part.args[0].sort.name == "Fun" for part in subterms(term)
        )
    if term.op == "apply" and term.args[1].same(point):
        return term.sort.name != "Fun" and point.key not in term.args[0].free
    binds_another = term.op == "lambda" and term.data is point.sort
    is_function_of_one = term.sort.name == "Fun" and term.sort.args[0] is point.sort
    if term.op == "var" or binds_another or is_function_of_one:
        return False
    return all(_is_pointwise(part, point) for part in term.args)


class Printer:
    """Prints terms, and the definitions of their symbols, with one name for each thing.

    If it `is_plain`, every symbol is called by its name.
    """

    def __init__(self, *terms: Term, sorts: Iterable[Sort] = (), is_plain: bool = False) -> None:
        self.is_plain = is_plain
        # The names of symbols and variables by key, and of sorts by themselves.
        self.names: dict[str | Sort, str] = {}
        self.notations: dict[str, Notation] = {}
        self.taken: set[str] = set()
        # The keys of the outcomes that go unsaid, as ω does in E[X·Y].
        self.unsaid: set[str] = set()
        for sort in sorted(set(sorts).union(*(term.sort_variables for term in terms)), key=repr):
            own = names.owned(sort.name, names.reserved_words() - _LETTERS)
            self.names[sort] = claim_name(own, self.taken)
        self._name_symbols(list(subterms(*terms)))

    def _name_symbols(self, parts: Sequence[Term]) -> None:
        """A user's symbol keeps its notation if nothing else in sight could be taken for it."""
        taken, uses = set[str](), Counter[str]()
        symbols = set[Symbol]().union(*(_reach(part.data) for part in parts if part.op == "call"))
        ours = {symbol.key for symbol in symbols if original_of(symbol)}
        ordered = sorted(
            symbols, key=lambda s: (s.key not in ours, s.name, s.key, s.reading.notation or "")
        )
        for symbol in {symbol.key: symbol for symbol in ordered}.values():
            reserved = () if symbol.key in ours else names.reserved_names()
            name = self.names[symbol.key] = claim_name(names.owned(symbol.name, reserved), taken)
            if notation := None if self.is_plain else notation_of(symbol):
                self.notations[symbol.key] = notation
            uses.update(looks(name).union(notation.marks if notation else ()))
        for key, notation in list(self.notations.items()):
            if key not in ours:
                # With the argument n, R_$0 would read as the name R_n.
                stems = tuple(re.findall(r"\w*_(?=\$)", notation.text))
                in_sight = (str(p.data) if p.op in ("var", "call") else p.hint for p in parts)
                is_shared = any(uses[mark] > 1 for mark in notation.marks)
                if is_shared or any(name.startswith(stems) for name in in_sight):
                    del self.notations[key]

    def name(self, symbol: Symbol) -> str:
        return names.text_name(self.names[symbol.key])

    def show(self, whole: Term) -> Layout:
        """Variables give way to the symbols of the term, and bound ones to free ones."""
        parts, self.taken = list(subterms(whole)), set()
        for key in {part.data.key for part in parts if part.op == "call"}:
            self.taken |= looks(self.names[key])
            if notation := self.notations.get(key):
                self.taken |= (notation.marks | names.words_in(notation.text)) - _LETTERS
        for name, key, sort in sorted({(p.data, p.key, p.sort) for p in parts if p.op == "var"}):
            self.names[key] = claim_variable(name, self.taken, sort)
        return self.at(whole)

    def sort(self, sort: Sort) -> Layout:
        if sort.is_variable:
            return name_layout(self.names.get(sort, sort.name))
        if sort.name == "Fun" and sort.args[1] is BOOL:
            return built("Set", self.sort(sort.args[0]))
        return built(sort.name, *map(self.sort, sort.args))

    def at(self, term: Term) -> Layout:
        term = _without_inclusion(term)
        if special := getattr(self, f"show_{term.op}", None):
            layout: Layout = special(term)
            return layout
        return self.form(term.op, term.args)

    def form(self, form: str, parts: Sequence[Term]) -> Layout:
        return built(form, *[self.at(part) for part in parts])

    def fresh(self, name: str, sort: Sort) -> Term:
        """A variable that prints like nothing else in sight. The caller releases it."""
        name = claim_variable(name if name.rstrip("'").isidentifier() else "x", self.taken, sort)
        variable = Term("var", (), name, sort)
        self.names[variable.key] = name
        return variable

    def opened(self, function: Term) -> tuple[Layout, Layout]:
        sort, before = function.sort.args[0], set(self.taken)
        usual = {"Int": "i", "Tuple": "s"}.get(sort.name, "z")
        bound = self.fresh(function.hint if function.op == "lambda" else usual, sort)
        parts = self.at(bound), self.at(apply(function, bound))
        self.taken = before
        return parts

    def pointwise(self, function: Term) -> Layout:
        """A function of the outcome as books write it, or else as the function that it is."""
        point = Term("var", (), "outcome", function.sort.args[0])
        while point.key in function.free:
            point = Term("var", (), point.data + "'", point.sort)
        body = apply(function, point)
        if not _is_pointwise(body, point):
            return self.at(function)
        before, self.unsaid = self.unsaid, {point.key}
        layout = self.at(body)
        self.unsaid = before
        return layout

    def show_var(self, term: Term) -> Layout:
        return name_layout(self.names[term.key])

    def show_bound(self, term: Term) -> Layout:
        return leaf(f"#{term.data}", f"#{term.data}")

    def show_number(self, term: Term) -> Layout:
        size = _numeral(abs(term.data.numerator))
        if term.data.denominator != 1:
            size = built("fraction", size, _numeral(term.data.denominator))
        return built("neg", size) if term.data < 0 else size

    def show_natural(self, term: Term) -> Layout:
        (integer,) = term.args
        is_literal = integer.op == "number" and integer.data >= 0
        return self.at(integer) if is_literal else self.form("natural", term.args)

    def show_not(self, term: Term) -> Layout:
        (inner,) = term.args
        if inner.op == "eq" and inner.args[0].sort is not BOOL:
            return self.form("ne", inner.args)
        if inner.op == "apply" and inner.args[1].key not in self.unsaid:
            return self.form("notin", inner.args[::-1])
        return self.form("not", term.args)

    def show_and(self, term: Term) -> Layout:
        if all(part.op in ("le", "lt") and not part.hint for part in term.args) and all(
            _without_inclusion(left.args[1]).same(_without_inclusion(right.args[0]))
            for left, right in pairwise(term.args)
        ):
            links = [(FORMS[part.op], self.at(part.args[1])) for part in term.args]
            return chain(self.at(term.args[0].args[0]), links)
        return self.show_or(term)

    def show_or(self, term: Term) -> Layout:
        return joined(term.op, [self.at(part) for part in term.args])

    def show_implies(self, term: Term) -> Layout:
        premise, conclusion = self.at(term.args[0]), self.at(term.args[1])
        is_open = level_of(conclusion) == BINDER
        return built("implies binder" if is_open else "implies", premise, conclusion)

    def show_eq(self, term: Term) -> Layout:
        return self.form("iff" if term.args[0].sort is BOOL else "eq", term.args)

    def show_le(self, term: Term) -> Layout:
        if term.hint == "reversed":
            return self.form("g" + term.op[1], term.args[::-1])
        return self.form(term.op, term.args)

    show_lt = show_le

    def show_add(self, term: Term) -> Layout:
        family, links = ("mul",) if term.op == "mul" else ("add", "sub"), []
        while term.op in family:
            links.append((FORMS[term.op], self.at(term.args[1])))
            term = _without_inclusion(term.args[0])
        first = self.at(term)
        # A quotient would seem to run on into the next factor, and the body of a Σ into a summand.
        if "mul" in family and term.op in ("div", "number"):
            first = built("as base", first)
        elif term.op == "call":
            first = built("as factor", first)
        return chain(first, links[::-1])

    show_sub = show_mul = show_add

    def show_pow(self, term: Term) -> Layout:
        return built(term.op, self.at(term.args[0]), _numeral(term.data))

    show_quotient = show_remainder = show_pow

    def show_ite(self, term: Term) -> Layout:
        condition, then, otherwise = term.args
        # A hint is only a hint: the short form is used if it means the same.
        if term.hint in ("abs", "min", "max") and condition.op in ("le", "lt"):
            sides = tuple(lift(side, term.sort) for side in condition.args)
            short = {"abs": abs(sides[0]), "min": minimum(*sides), "max": maximum(*sides)}
            meant = short[term.hint]
            tested = Term(condition.op, sides)
            if tested.same(meant.args[0]) and Term("ite", (tested, then, otherwise)).same(meant):
                return self.form(term.hint, sides)
        return self.form("ite", term.args)

    def show_apply(self, term: Term) -> Layout:
        if term.args[1].key in self.unsaid:
            return self.at(term.args[0])
        if term.sort is BOOL:
            return self.form("in", term.args[::-1])
        arguments: list[Term] = []
        while term.op == "apply":
            term, argument = term.args
            arguments.insert(0, argument)
        return self.applied(self.at(term), arguments)

    def applied(self, head: Layout, arguments: Sequence[Term]) -> Layout:
        listed = [self.at(argument) for argument in arguments]
        return built("apply", head, joined("comma", listed)) if listed else head

    def show_tuple(self, term: Term) -> Layout:
        count, entries = term.args
        return built("tuple", *self.opened(entries), self.at(count))

    def show_call(self, term: Term) -> Layout:
        symbol = term.data
        if notation := self.notations.get(symbol.key):
            form, places = form_of(notation.text, notation.latex, notation.seen)
            if self._are_understood(term, {at for at, _ in places}):
                return self.sorted((form, self._parts(term, places)), term, symbol, len(term.args))
        if not self.is_plain and _is_spelled_out(symbol):
            return self.at(at_call(term, symbol.body))
        return self.named_call(term, symbol, term.args)

    def _are_understood(self, call: Term, shown: set[int]) -> bool:
        """A notation may leave out an argument only if it is the variable of its own name."""
        return all(
            at in shown or (given.op == "var" and self.names[given.key] == parameter.data)
            for at, (parameter, given) in enumerate(
                zip(call.data.parameters, call.args, strict=True)
            )
        )

    def _parts(self, call: Term, places: Sequence[tuple[int, str]]) -> tuple[Layout, ...]:
        opened = {at: self.opened(call.args[at]) for at, kind in places if kind == "v"}

        def part(at: int, kind: str) -> Layout:
            if kind and at in opened:
                return opened[at][kind == "b"]
            return self.pointwise(call.args[at]) if kind else self.at(call.args[at])

        return tuple(part(*place) for place in places)

    def named_call(self, term: Term, symbol: Symbol, arguments: Sequence[Term]) -> Layout:
        call = self.applied(name_layout(self.names[symbol.key]), arguments)
        return self.sorted(call, term, symbol, len(arguments))

    def sorted(self, call: Layout, term: Term, symbol: Symbol, given: int) -> Layout:
        """A call shows its sort if its arguments leave that open."""
        sorts = [sort.variables for sort in (*symbol.parameter_sorts, symbol.result_sort)]
        is_open = frozenset().union(*sorts[given:]).difference(*sorts[:given])
        return built("sorted", call, self.sort(term.sort)) if is_open else call

    def show_lambda(self, term: Term) -> Layout:
        body, count = term, 0
        while body.op == "lambda":
            body, count = body.args[0], count + 1
        if body.op == "call" and body.data.key not in self.notations and len(body.args) >= count:
            given, passed = body.args[:-count], body.args[-count:]
            indices = [part.data if part.op == "bound" else None for part in reversed(passed)]
            if indices == list(range(count)) and not any(part.loose for part in given):
                return self.named_call(term, body.data, given)
        if term.args[0].sort is BOOL:
            return self.show_forall(term)
        name, value = self.opened(term)
        return built("lambda", built("range", name, self.sort(term.data)), value)

    def show_forall(self, term: Term) -> Layout:
        """The variables of a run of like binders are grouped by range."""
        op, before = term.op, set(self.taken)
        groups: list[tuple[Sort, list[Layout]]] = []
        while term.op == op:
            bound, is_natural = self.fresh(term.hint, term.data), is_over_naturals(term)
            domain = NAT if is_natural else term.data
            if not groups or groups[-1][0] is not domain:
                groups.append((domain, []))
            groups[-1][1].append(self.at(bound))
            term = open_binder(term, bound)
            term = term.args[1] if is_natural else term
        ranges = [built("range", joined("variables", each), self.sort(s)) for s, each in groups]
        body, self.taken = self.at(term), before
        return built("set" if op == "lambda" else op, joined("variables", ranges), body)

    show_exists = show_forall
