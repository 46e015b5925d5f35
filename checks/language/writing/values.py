"""Writes numbers, vectors and the like in LaTeX."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import NamedTuple

from pacproof.checks.core.logic.formulas import conjuncts, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, Sort
from pacproof.checks.core.logic.substitution import bind
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.language import notations, spellings
from pacproof.checks.language.meaning.arithmetic import NO_VALUE
from pacproof.checks.language.meaning.indices import shifted
from pacproof.checks.language.meaning.kinds import MEAN, OUTCOME, OUTCOMES
from pacproof.checks.language.meaning.limit_variables import may_be_real
from pacproof.checks.language.meaning.overloads import argument, key_of, written
from pacproof.checks.language.meaning.scope import is_integer_power
from pacproof.checks.language.names import GREEK, as_latex

# How tightly a piece holds together. A sum's term runs on to the next + or −, so a piece that ends
# in one is OPEN: it can be a last factor, but no earlier one.
SUM, OPEN, PRODUCT, POWER, ATOM = range(5)
_COMMANDS = ("exp", "log", "sin", "cos", "tan", "sinh", "cosh", "tanh")
_BETWEEN = {key: name for name, key in notations.BETWEEN.items()}
_OVER = {key: name for name, key in notations.OVER.items()}
_NORMS = dict(zip(notations.NORMS.values(), ("", "_1", r"_\infty"), strict=True))
_ENCLOSED = {"sqrt": r"\sqrt{{{}}}", "ceil": r"\lceil {} \rceil", "binomial": r"\binom{{{}}}{{{}}}"}


class Unwritable(Exception):
    """The term is outside the language."""


class Piece(NamedTuple):
    text: str
    strength: int = ATOM

    def at_least(self, strength: int) -> str:
        return self.text if self.strength >= strength else f"({self.text})"


def shown(name: str) -> str:
    """A variable's name ends in _ if another has its stem, as X has beside X_1, …, X_n."""
    bare = name.rstrip("'")
    return bare.rstrip("_") + name[len(bare) :]


def subscripted(name: str, index: str) -> str:
    stem = as_latex(shown(name))
    bare = stem.rstrip("'").removesuffix("^*")
    return f"{bare}{stem[len(bare) :]}_{index if len(index) == 1 else f'{{{index}}}'}"


def spine(term: Term) -> tuple[Term, list[Term]]:
    """What is applied, and all its arguments."""
    if term.op == "apply":
        head, args = spine(term.args[0])
        return head, [*args, term.args[1]]
    if key_of(term) == notations.VALUE:
        head, args = spine(written(term)[0])
        return head, [*args, written(term)[1]]
    return term, []


class Values(ABC):
    def __init__(self) -> None:
        # The names that a new one must differ from.
        self.taken: set[str] = {"e", "pi"}
        self.is_in_subscript = False

    @abstractmethod
    def condition(self, formula: Term) -> str:
        """A formula, to stand within mathematics."""

    @abstractmethod
    def ranging(self, bound: Term, guards: Sequence[Term]) -> str:
        """What stands under a supremum."""

    @abstractmethod
    def note_definition(self, call: Term) -> None: ...

    @contextmanager
    def opened(self, binder: Term, sort: Sort | None = None, name: str = "") -> Iterator[Term]:
        """A variable for a quantifier or a function, under its own name if that is free."""
        is_binder = binder.op in ("forall", "exists", "lambda")
        sort = sort or (binder.data if is_binder else binder.sort.args[0])
        usual = "i" if sort is INT else sort.name[0].lower() if sort.is_variable else "x"
        name = shown(name or (binder.hint if is_binder else "") or usual)
        spare = (
            each for each in ("jklmstuv" if sort is INT else "uvwyzs") if each not in self.taken
        )
        name = next(spare, name) if name in self.taken or not name[:1].isalpha() else name
        while name in self.taken:
            name += "'"
        self.taken.add(name)
        try:
            yield variable(name, sort)
        finally:
            self.taken.discard(name)

    def text(self, term: Term) -> str:
        return self.piece(term).text

    def piece(self, term: Term) -> Piece:
        if term.sort is BOOL and not is_named_event(term):
            return Piece(self.condition(term), SUM)
        method: Callable[[Term], Piece] | None = getattr(self, f"of_{term.op}", None)
        if method is None:
            raise Unwritable(term.op)
        return method(term)

    def of_var(self, term: Term) -> Piece:
        text = as_latex(shown(term.data))
        return Piece(text, POWER if "^" in text or "'" in text else ATOM)

    def of_real(self, term: Term) -> Piece:
        return self.piece(term.args[0])

    def of_number(self, term: Term) -> Piece:
        size = abs(Fraction(term.data))
        places = next((k for k in range(60) if 10**k % size.denominator == 0), None)
        if places is None or size.numerator.bit_length() > 10_000:
            if max(size.numerator, size.denominator).bit_length() > 10_000:
                raise Unwritable("a long number")
            found = Piece(rf"\frac{{{size.numerator}}}{{{size.denominator}}}", PRODUCT)
        else:
            digits = str(size * 10**places).zfill(places + 1)
            found = Piece(f"{digits[:-places]}.{digits[-places:]}" if places else digits)
        return Piece(f"-{found.text}", SUM) if term.data < 0 else found

    def of_add(self, term: Term) -> Piece:
        return self._added("+" if term.op == "add" else "-", *term.args)

    of_sub = of_add

    def _added(self, sign: str, left: Term, right: Term) -> Piece:
        return Piece(f"{self.text(left)} {sign} {self.piece(right).at_least(OPEN)}", SUM)

    def of_neg(self, term: Term) -> Piece:
        return Piece("-" + self.piece(term.args[0]).at_least(OPEN), SUM)

    def of_mul(self, term: Term) -> Piece:
        return self._multiplied(*term.args)

    def _multiplied(self, first: Term, second: Term) -> Piece:
        left, right = self.piece(first).at_least(PRODUCT), self.piece(second)
        is_large = right.strength == OPEN and right.text.startswith(
            ("\\sum", "\\prod", "\\max", "\\min")
        )
        is_bare = is_large or right.strength >= POWER or second.op == "div"
        text = right.text if is_bare else f"({right.text})"
        is_plain = text[0].isalpha() or (text[0] == "\\" and not text.startswith("\\frac"))
        is_plain = is_plain or (
            text[0] == "(" and (first.op == "div" or left.isdecimal()) and " " in text
        )
        is_plain = is_plain and not self.is_in_subscript and left.split()[-1] not in ("0", "1")
        sign = " " if is_plain else r" \cdot "
        return Piece(left + sign + text, OPEN if is_large else PRODUCT)

    def of_div(self, term: Term) -> Piece:
        return Piece(r"\frac{{{}}}{{{}}}".format(*map(self.text, term.args)), PRODUCT)

    def of_pow(self, term: Term) -> Piece:
        return self._raised(term.args[0], str(term.data))

    def _raised(self, base: Term, exponent: str) -> Piece:
        found = self.piece(base)
        # E[X - μ]^2 is a variance in some books.
        is_mean = key_of(base) == notations.MEAN and "-" in found.text
        text = f"({found.text})" if is_mean else found.at_least(ATOM)
        return Piece(f"{text}^{{{exponent}}}", POWER)

    def of_floor(self, term: Term) -> Piece:
        return Piece(rf"\lfloor {self.text(term.args[0])} \rfloor")

    def of_length(self, term: Term) -> Piece:
        if not term.args[0].sort.args[0].is_variable:
            raise Unwritable("a length")
        return Piece(rf"\lvert {self.set_name(term.args[0].sort.args[0])} \rvert")

    def set_name(self, sort: Sort) -> str:
        return as_latex(shown(sort.name.replace("_prime", "'")))

    def of_ite(self, term: Term) -> Piece:
        condition, then, otherwise = term.args
        if term.hint == "abs":
            return Piece(rf"\lvert {self.text(otherwise)} \rvert")
        if term.hint in ("min", "max"):
            return Piece(rf"\{term.hint}\{{{', '.join(map(self.text, condition.args))}\}}", POWER)
        if [each.data if each.op == "number" else None for each in (then, otherwise)] == [1, 0]:
            return Piece(rf"\mathbf{{1}}\{{{self.condition(condition)}\}}", POWER)
        rows = [rf"{self.text(then)} & \text{{if }} {self.condition(condition)}"]
        while otherwise.op == "ite" and not otherwise.hint:
            condition, then, otherwise = otherwise.args
            rows.append(rf"{self.text(then)} & \text{{if }} {self.condition(condition)}")
        if otherwise is not NO_VALUE:
            rows.append(rf"{self.text(otherwise)} & \text{{otherwise}}")
        return Piece(r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}", POWER)

    def subscript(self, term: Term) -> str:
        if key_of(term) == "whole" and is_integer_power(term.args[0]):
            term = term.args[0]
        outside, self.is_in_subscript = self.is_in_subscript, True
        try:
            return self.text(term)
        finally:
            self.is_in_subscript = outside

    def counted(self, term: Term) -> str:
        """Where an integer is needed, that it is one goes without saying."""
        return self.text(term.args[0] if key_of(term) == "whole" else term)

    def of_apply(self, term: Term) -> Piece:
        head, args = spine(term)
        if key_of(head) == notations.HISTORY:
            first = argument(head, "first")
            assert first is not None
            return Piece(rf"\sigma({self.members(written(head)[0], first, args[0])})")
        if args[-1].sort is OUTCOMES:
            if not args.pop().same(OUTCOME):
                raise Unwritable("another outcome")
            if key_of(head) == notations.WHERE_DEFINED:
                return self.piece(written(head)[0](OUTCOME))
        found = self.piece(head)
        if [each.op for each in args] == ["tuple"]:
            return Piece(found.text + self.text(args[0]))
        return Piece(f"{found.text}({', '.join(map(self.counted, args))})") if args else found

    def of_tuple(self, term: Term) -> Piece:
        count, entries = term.args
        return Piece(f"({self.coordinates(count, entries)})")

    def coordinates(self, count: Term, entries: Term) -> str:
        texts, first = [], number(1)
        with self.opened(entries, INT) as i:
            rest: Term | None = entries(i)
            while rest is not None:
                is_cut = rest.op == "ite" and not rest.hint and rest.args[0].op == "le"
                last, entry = (rest.args[0].args[1], rest.args[1]) if is_cut else (count, rest)
                if i.key in entry.free:
                    texts.append(self.members(bind("lambda", i, entry), first, last))
                else:
                    texts.append(self.text(entry))
                first, rest = shifted(last, 1), rest.args[2] if is_cut else None
        return ", ".join(texts)

    def members(self, family: Term, first: Term, last: Term | None) -> str:
        """As in X_1, …, X_n."""
        with self.opened(family, INT, "t" if last is None else "") as i:
            member = family(i)
            member = (
                member(OUTCOME)
                if member.sort.name == "Fun" and member.sort.args[0] is OUTCOMES
                else member
            )
            name = self.stem(member)
            if last is None:
                index = self.text(i)
                return rf"({subscripted(name, index)})_{{{index} \ge {self.text(first)}}}"
        return r"{}, \dots, {}".format(
            *(subscripted(name, self.subscript(each)) for each in (first, last))
        )

    def stem(self, member: Term) -> str:
        head, _ = spine(member.args[0] if member.op == "real" else member)
        if _is_local(head):
            self.note_definition(head)
            return str(head.data.name.replace("_prime", "'"))
        head = written(head)[0] if key_of(head) == notations.SUBSCRIPT else head
        if head.op != "var":
            raise Unwritable("a family without a name")
        return str(head.data)

    def of_call(self, term: Term) -> Piece:
        if local := spellings.local(term.data):
            own, name = list(term.args[len(term.args) - local.own :]), self.stem(term)
            text = (
                subscripted(name, self.subscript(own.pop(0)))
                if local.is_indexed
                else as_latex(name)
            )
            text += f"({', '.join(map(self.counted, own))})" if own else ""
            return Piece(text, POWER if "^" in as_latex(name) or "'" in name else ATOM)
        key = key_of(term)
        if key is None:
            raise Unwritable(term.data.name)
        if spellings.forms_of(term.data)[0].kind == "function":
            return self._function(key, term)
        return self._of_vectors(key, term) or self._large(key, term) or self._notation(key, term)

    def operand(self, term: Term) -> str:
        """Of a symbol, which takes a random variable as a function of the outcome."""
        is_random = term.sort.name == "Fun" and term.sort.args[0] is OUTCOMES
        return self.counted(term(OUTCOME) if is_random else term)

    def _function(self, name: str, call: Term) -> Piece:
        args = list(map(self.operand, written(call)))
        if name in _ENCLOSED:
            return Piece(_ENCLOSED[name].format(*args))
        if name == "factorial":
            (count,) = written(call)
            return Piece(
                self.piece(count.args[0] if key_of(count) == "whole" else count).at_least(ATOM)
                + "!",
                PRODUCT,
            )
        if name == "log" and args[1:]:
            return Piece(rf"\log_{{{args[1]}}}({args[0]})", POWER)
        if not args:
            return Piece(as_latex(name))
        command = (
            f"\\{name}"
            if name in (*_COMMANDS, *GREEK)
            else "\\mathrm{" + name.replace("_", "\\_") + "}"
        )
        separator = r" \| " if "\\|" in spellings.forms_of(call.data)[0].template else ", "
        return Piece(f"{command}({separator.join(args)})", POWER)

    def _of_vectors(self, key: str, call: Term) -> Piece | None:
        args = written(call)
        if key in (notations.PLUS, notations.MINUS):
            return self._added("+" if key == notations.PLUS else "-", *args)
        if key == notations.TIMES:
            is_negation = (
                args[0].op == "neg" and args[0].args[0].op == "number" and args[0].args[0].data == 1
            )
            return (
                Piece("-" + self.piece(args[1]).at_least(POWER), SUM)
                if is_negation
                else self._multiplied(*args)
            )
        if key in _NORMS:
            return Piece(rf"\lVert {self.text(args[0])} \rVert{_NORMS[key]}")
        if key == notations.INNER:
            return Piece(r"\langle {}, {} \rangle".format(*map(self.text, args)))
        return Piece("0") if key == notations.ZERO else None

    def _large(self, key: str, call: Term) -> Piece | None:
        if key not in (*_BETWEEN, *_OVER, notations.SERIES, notations.LIMIT):
            return None
        return self.large(key, written(call))

    def large(self, key: str, args: Sequence[Term], name: str = "") -> Piece:
        *over, function = args
        with self.opened(
            function, name="n" if key == notations.LIMIT and function.op != "lambda" else ""
        ) as x:
            index, name = self.text(x), name or _OVER.get(key) or _BETWEEN.get(key, "sum")
            if key == notations.LIMIT:
                along = rf", {index} \in \mathbb{{Z}}" if may_be_real(x, function(x)) else ""
                sign = rf"\lim_{{{index} \to \infty{along}}}"
            elif key in _OVER:
                guards = [] if over[0].sort.name == "Tuple" else conjuncts(over[0](x))
                sign = rf"\{name}_{{{self.ranging(x, [g for g in guards if g.op != 'true'])}}}"
            else:
                last = self.counted(over[1]) if over[1:] else r"\infty"
                sign = rf"\{name}_{{{index}={self.counted(over[0])}}}^{{{last}}}"
            body = function(x)
            term = self.piece(body)
            # A last factor without the index could be taken to stand outside.
            is_loose = body.op == "mul" and x.key not in body.args[1].free
            if name == "prod":
                least = POWER if is_loose else PRODUCT
            else:
                least = PRODUCT if is_loose and name not in ("sum", "lim") else OPEN
            return Piece(f"{sign} {term.at_least(least)}", OPEN)

    def _notation(self, key: str, call: Term) -> Piece:
        args = written(call)
        if key == notations.POWER:
            return self._raised(args[0], self.text(args[1]))
        if key == notations.SUBSCRIPT and (family := _at_outcome(args[0])).op == "var":
            text = subscripted(family.data, self.subscript(args[1]))
            return Piece(
                text, POWER if "^" in as_latex(family.data) or "'" in family.data else ATOM
            )
        if key == key_of(vector := _at_outcome(args[0])) == notations.SUBSCRIPT:
            indices = (self.subscript(each) for each in (written(vector)[1], args[1]))
            return Piece(subscripted(self.stem(vector), ", ".join(indices)), POWER)
        if key == notations.VALUE:
            return self.of_apply(call)
        if key == notations.SMALLEST:
            return Piece(rf"(\text{{the }} {self.ranked(call)})")
        if key == notations.GENERATED:
            return Piece(rf"\sigma({self.operand(args[0])})")
        if key in (notations.MEAN, notations.MEAN_GIVEN):
            return self.averaged(r"\mathbb{E}", "[{}]", call)
        if key in (notations.PROBABILITY, notations.PROBABILITY_GIVEN):
            return self.averaged(r"\mathbb{P}", "({})", call)
        raise Unwritable(key)

    def ranked(self, call: Term) -> str:
        rank, first, last, family = written(call)
        rank = rank.args[0] if key_of(rank) == "whole" else rank
        members = self.members(family, first, last)
        return rf"{self.piece(rank).at_least(ATOM)}\text{{-th smallest of }} {members}"

    def averaged(self, sign: str, brackets: str, call: Term) -> Piece:
        law, args = argument(call, "M"), written(call)
        assert law is not None
        if law.same(MEAN):
            return Piece(sign + brackets.format(r" \mid ".join(map(self.operand, args))))
        with self.opened(args[0]) as x:
            body = args[0](x)
            inside = self.condition(body) if body.sort is BOOL else self.text(body)
            return Piece(
                rf"{sign}_{{{self.text(x)} \sim {self.text(law)}}}{brackets.format(inside)}"
            )


def _at_outcome(term: Term) -> Term:
    """The random variable of which this is the value, if it is one."""
    return term.args[0] if term.op == "apply" and term.args[1].same(OUTCOME) else term


def _is_local(term: Term) -> bool:
    return term.op == "call" and spellings.is_local(term.data)


def is_named_event(formula: Term) -> bool:
    head, args = spine(formula)
    is_declared = head.op == "var" or key_of(head) == notations.SUBSCRIPT
    return _is_local(head) or (is_declared and bool(args) and args[-1].sort is OUTCOMES)
