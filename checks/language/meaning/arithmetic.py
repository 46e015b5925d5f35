"""What an operator means, which depends on whether its operands are numbers, vectors or events."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import replace
from functools import cache

from pacproof.checks.core.logic.coercion import combine, lift
from pacproof.checks.core.logic.formulas import floor, if_else, length, maximum, minimum, tuple_of
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.terms import FALSE, Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.indices import excess, shifted
from pacproof.checks.language.meaning.kinds import (
    Domain,
    Indexed,
    Law,
    Mapped,
    Subset,
    Value,
    is_random,
    plain,
)
from pacproof.checks.language.meaning.symbols import Symbols, vectors
from pacproof.checks.language.tree import ATOM, Node

# A literal power is a product for the solver, unless that would have more factors than this.
MAX_FACTORS = 400
# The value of a `cases` where none of its conditions holds.
NO_VALUE = combine("div", 1, 0)


@cache
def _factors(term: Term) -> int:
    inside = sum(map(_factors, term.args)) or 1
    return inside * int(term.data) if term.op == "pow" else inside


def _is_letter(node: Node, letter: str) -> bool:
    return node.op == "name" and node.data == letter


def _ends_in_bare_mean(node: Node) -> bool:
    if node.is_bracketed:
        return False
    if node.op in ("mul", "neg") or (node.op == "div" and node.strength < ATOM):
        return any(map(_ends_in_bare_mean, node.args))
    return node.op == "mean" and node.strength < ATOM


class Arithmetic(Symbols):
    def of_number(self, node: Node) -> Value:
        return plain(lift(node.data))

    def of_e(self, node: Node) -> Value:
        return self.applied("exp", node, plain(lift(1)))

    def of_infinity(self, node: Node) -> Value:
        raise self.error(node, "∞ is no number; it can end an interval or a sum, or follow <")

    def of_name(self, node: Node) -> Value:
        found = self.lookup(node)
        if isinstance(found, Domain):
            raise self.error(node, "this is a set; write |H| for its size, or h ∈ H for a member")
        return found

    def of_plus(self, node: Node) -> Value:
        return plain(self.number(node.args[0]))

    def of_neg(self, node: Node) -> Value:
        found = self.value(node.args[0])
        if found.dimension is not None:
            return self.applied(notations.TIMES, node, plain(-lift(1)), found)
        return plain(-self.as_number(found, node.args[0]))

    def of_add(self, node: Node) -> Value:
        left, right = self.alike(*node.args)
        if left.dimension is None:
            return self._on_numbers(node, left, right)
        return self.applied(
            notations.PLUS if node.op == "add" else notations.MINUS, node, left, right
        )

    of_sub = of_add

    def alike(self, *nodes: Node) -> list[Value]:
        return self.matched([self.value(each) for each in nodes], nodes)

    def matched(self, values: list[Value], nodes: tuple[Node, ...]) -> list[Value]:
        """Beside a vector, all are vectors, and 0 is the zero vector."""
        size = next((each.dimension for each in values if each.dimension is not None), None)
        if size is None:
            return values
        return [
            self.coerced(each, vectors(size), node)
            for each, node in zip(values, nodes, strict=True)
        ]

    def _on_numbers(self, node: Node, *values: Value) -> Value:
        pairs = zip(values, node.args, strict=True)
        return plain(combine(node.op, *(self.as_number(*pair) for pair in pairs)))

    def of_mul(self, node: Node) -> Value:
        first, second = node.args
        if first.op == "mul" and not first.is_bracketed and self._row(first.args[1]):
            # c x^T y is c times the inner product.
            inner = replace(node, args=(first.args[1], second), start=first.args[1].start)
            return self.of_mul(replace(first, args=(first.args[0], inner), end=node.end))
        if row := self._row(first):
            return self.applied(notations.INNER, node, *self.alike(row, second))
        if first.op == "neg" and not first.is_bracketed and self._row(first.args[0]):
            return plain(-self.of_mul(replace(node, args=(first.args[0], second))).term)
        left, right = self.value(first), self.value(second)
        self._require_clear_mean(node, right, "write E[XY], or E[X] Y")
        if left.dimension is not None and right.dimension is not None:
            if not node.data:
                raise self.error(node, "a product of vectors is written ⟨x, y⟩ or x^T y")
            return self.applied(notations.INNER, node, left, right)
        if left.dimension is None and right.dimension is None:
            return self._on_numbers(node, left, right)
        return self.applied(
            notations.TIMES, node, *((left, right) if left.is_number else (right, left))
        )

    def _require_clear_mean(self, node: Node, right: Value, advice: str) -> None:
        if _ends_in_bare_mean(node.args[0]) and is_random(right.term):
            problem = f"after E without brackets this has two readings; {advice}"
            raise self.error(node.args[1], problem)

    def _row(self, node: Node) -> Node | None:
        """The vector that is transposed here. Since a vector has no powers, x^T is one too."""
        if node.op == "pow" and _is_letter(node.args[1], "T") and self._has_vector(node.args[0]):
            return node.args[0] if self.value(node.args[0]).dimension is not None else None
        return node.args[0] if node.op == "transposed" else None

    def _has_vector(self, node: Node) -> bool:
        meanings = (self.scope.names.get(name) for name in node.names)
        return any(isinstance(m, Value) and "Tuple" in m.kind.sort.key for m in meanings)

    def of_transposed(self, node: Node) -> Value:
        raise self.error(node, "a transpose is read only in an inner product, as in x^T y")

    def of_div(self, node: Node) -> Value:
        left, right = map(self.value, node.args)
        self._require_clear_mean(node, right, "write E[X/Y], or E[X]/Y")
        if left.dimension is None:
            return self._on_numbers(node, left, right)
        factor = combine("div", 1, self.as_number(right, node.args[1]))
        self.record(factor, node)
        return self.applied(notations.TIMES, node, plain(factor), left)

    def of_pow(self, node: Node) -> Value:
        base = self.value(node.args[0])
        if _is_letter(node.args[1], "c") and (
            base.term.sort is BOOL or isinstance(base.kind, Subset)
        ):
            return self.pointwise(node, [base], lambda a: ~a)
        if base.dimension is not None:
            raise self.error(node, "a vector has no powers; write ‖x‖^2, or x^T y for a product")
        return plain(
            self.power(node, self.as_number(base, node.args[0]), self.number(node.args[1]))
        )

    def power(self, node: Node, base: Term, exponent: Term) -> Term:
        size = exponent.args[0] if exponent.op == "neg" else exponent
        if (
            size.op == "number"
            and size.sort is INT
            and 0 < size.data * _factors(base) <= MAX_FACTORS
        ):
            product = base ** int(size.data)
            return product if size is exponent else 1 / product
        return self.applied(notations.POWER, node, plain(base), plain(exponent)).term

    def of_root(self, node: Node) -> Value:
        """A negative number has a root of odd degree, though it has no power 1/3."""
        radicand, degree = map(self.number, node.args)
        exponent = combine("div", 1, degree)
        root, is_negative = self.power(node, radicand, exponent), radicand < 0
        if degree.op != "number":
            is_negative &= degree == 2 * floor(degree / 2) + 1
        elif degree.data % 2 != 1:
            return plain(root)
        self.record(root, node)
        return plain(if_else(is_negative, -self.power(node, -radicand, exponent), root))

    def of_positive_part(self, node: Node) -> Value:
        return plain(maximum(self.number(node.args[0]), 0))

    def of_inner(self, node: Node) -> Value:
        return self.applied(notations.INNER, node, *self.alike(*node.args))

    def of_norm(self, node: Node) -> Value:
        found = self.value(node.args[0])
        if found.is_number and node.data == "||":
            return plain(abs(abs(found.term)))
        if found.dimension is None:
            raise self.error(node, f"this is {found.noun}, and only a vector has a norm; write |x|")
        return self.applied(notations.NORMS.get(node.data, notations.NORMS["2"]), node, found)

    def of_call(self, node: Node) -> Value:
        name, args = node.data, node.args
        if name == "indicator":
            with self.nested(is_pointwise=True):
                return plain(if_else(self.decided(args[0]), 1, 0))
        if name == "abs":
            return plain(self.size(args[0]))
        if name in ("floor", "min", "max"):
            build = {"floor": floor, "min": minimum, "max": maximum}[name]
            return plain(build(*map(self.number, args)))  # type: ignore[operator]
        if name in ("log2", "log10"):
            return self.applied("log", node, self.value(args[0]), plain(lift(int(name[3:]))))
        return self.applied(name, node, *map(self.value, args))

    def size(self, node: Node) -> Term:
        """What stands between bars."""
        found = self.lookup(node) if node.op == "name" else self.value(node)
        if isinstance(found, Domain):
            if found.members is None:
                raise self.error(node, "only a finite set has a size; declare it as one")
            return length(found.members)
        if isinstance(found.kind, Subset) and found.kind.of.members is not None:
            with self.index("h", sort=found.kind.of.sort) as h:
                counted = self.binder("lambda", h, lift(if_else(found.term(h), 1, 0), REAL))
            return self.applied(
                notations.OVER["sum"], node, plain(found.kind.of.members), plain(counted)
            ).term
        if found.dimension is not None:
            raise self.error(node, "this is a vector; write ‖x‖ for its norm")
        return abs(self.as_number(found, node))

    def of_cases(self, node: Node) -> Value:
        values = self.alike(*node.args[::2])
        with self.nested(is_pointwise=True):
            conditions = [self.decided(each) for each in node.args[1::2]]
        for value, written in zip(values, node.args[::2], strict=True):
            if value.dimension is None:
                self.as_number(value, written)
        if len(conditions) == len(values) == 2 and _are_opposite(*conditions):
            conditions.pop()
        if len(conditions) == len(values):
            if values[0].dimension is not None:
                raise self.error(node, 'end the cases with "otherwise"')
            values.append(plain(NO_VALUE))
            self.record(NO_VALUE, node)
        found = values[-1].term
        for condition, value in reversed(list(zip(conditions, values, strict=False))):
            found = if_else(condition, value.term, found)
        return plain(found) if values[0].dimension is None else Value(found, values[0].kind)

    def of_index(self, node: Node) -> Value:
        name, subscript = node.args
        if name.op == "index":
            if (member := self.value(name)).dimension is None:
                raise self.error(node, "a family has one index; only a vector's takes a second")
            return self.applied(notations.SUBSCRIPT, node, member, plain(self.integer(subscript)))
        if name.data not in self.scope.names and name.data.rstrip("_") in ("F", "F_cal"):
            return self.entry(self.history(name), self.integer(subscript))
        found = self.scope.names.get(name.data)
        if isinstance(found, Value) and isinstance(found.kind, Indexed):
            if subscript.op == "name" and subscript.data not in self.scope.names:
                index = self.place(subscript).source
                problem = f'{index} is not a known name; declare it, or add "for all {index}"'
                raise self.place(subscript).error(problem, subscript.data)
            return self.entry(found, self.integer(subscript))
        if isinstance(found, Value) and found.dimension is not None:
            return self.applied(notations.SUBSCRIPT, node, found, plain(self.integer(subscript)))
        if found is None:
            self.lookup(name)
        stem, source = self.place(name).source, self.place(node).source
        problem = f"{source} is not a known name, and {stem} is no family or vector"
        raise self.place(node).error(problem, source)

    @abstractmethod
    def decided(self, node: Node) -> Term:
        """A formula that is just false where a limit in it does not exist."""

    @abstractmethod
    def history(self, node: Node) -> Value:
        """The filtration that is meant where none is declared."""

    def coordinates(self, vector: Value, node: Node) -> Value:
        with self.index("i") as i:
            coordinate = self.applied(notations.SUBSCRIPT, node, vector, plain(i)).term
            kind = Indexed(lift(1), vector.dimension, Domain(REAL), False)
            return Value(self.binder("lambda", i, coordinate), kind)

    def of_members(self, node: Node) -> Value:
        """A family, or a stretch of it."""
        name, *ends = node.args
        stem = self.scope.names.get(name.data.rstrip("_"))
        if (
            name.data not in self.scope.names
            and isinstance(stem, Value)
            and stem.dimension is not None
        ):
            family = self.coordinates(stem, node)
        else:
            family = self.of_name(name)
        kind = family.kind
        assert isinstance(kind, Indexed)
        if not ends:
            return family
        first, last = self.integer(ends[0]), self.integer(ends[1]) if ends[1:] else None
        is_whole = all(
            mine is theirs or (mine is not None and theirs is not None and mine.same(theirs))
            for mine, theirs in ((first, kind.first), (last, kind.last))
        )
        if is_whole or not kind.is_declared:
            return Value(family.term, replace(kind, first=first, last=last))
        with self.index("i") as i:
            held = self.entry(Value(family.term, replace(kind, values=Domain(kind.values.sort))), i)
            return Value(
                self.binder("lambda", i, held.term), Indexed(first, last, kind.values, False)
            )

    def of_apply(self, node: Node) -> Value:
        found, *args = node.args
        value = self.value(found)
        if isinstance(value.kind, Law) and len(args) == 1:
            return self.mass(value, args[0])
        is_listed = any(each.op in ("members", "listing") for each in args)
        if is_listed and isinstance(value.kind, Mapped):
            if not isinstance(value.kind.values, Mapped):
                args = [replace(node, op="vector", args=tuple(args))]
            else:
                args = [
                    replace(e, op="vector", args=(e,)) if e.op in ("members", "listing") else e
                    for e in args
                ]
        for arg in args:
            value = self.at(value, self.value(arg), arg)
        if isinstance(value.kind, Mapped):
            raise self.error(node, "the function takes more arguments")
        return value

    def of_vector(self, node: Node) -> Value:
        """As in (x_1, …, x_n), or (x_1, …, x_{i-1}, y, x_{i+1}, …, x_n)."""
        last, pieces = lift(0), []
        with self.index("j" if node.args[1:] else "i") as i:
            for arg in node.args:
                value = self.value(arg)
                if isinstance(kind := value.kind, Indexed):
                    if kind.first is None or kind.last is None or excess(kind.first, last) != 1:
                        raise self.error(arg, "each coordinate's index is its place, from 1 on")
                    value, last = self.entry(value, shifted(i, 1)), kind.last
                else:
                    last = shifted(last, 1)
                pieces.append((last, lift(self.as_number(value, arg), REAL)))
            entry = pieces.pop()[1]
            for end, term in reversed(pieces):
                entry = if_else(shifted(i, 1) <= end, term, entry)
            return Value(tuple_of(last, i, entry), vectors(last))

    def mass(self, law: Value, node: Node) -> Value:
        assert isinstance(law.kind, Law)
        found = self.value(node)
        if not isinstance(found.kind, Subset):
            point = self.coerced(found, law.kind.on, node).term
            with self.index("x", sort=point.sort) as x:
                found = Value(self.binder("lambda", x, x == point), Subset(law.kind.on))
        return self.applied(notations.PROBABILITY, node, found, M=law.term)

    # Events and subsets.

    def of_empty(self, node: Node) -> Value:
        return plain(FALSE)

    def of_union(self, node: Node) -> Value:
        joined = {"union": lambda a, b: a | b, "intersection": lambda a, b: a & b}
        return self.pointwise(
            node, list(map(self.value, node.args)), joined.get(node.op, lambda a, b: a & ~b)
        )

    of_intersection = of_without = of_union

    def pointwise(self, node: Node, values: list[Value], join: Callable[..., Term]) -> Value:
        kind = values[0].kind
        if any(each.term.sort is not values[0].term.sort for each in values) or not (
            isinstance(kind, Subset) or kind.sort is BOOL
        ):
            raise self.error(node, "this is read between events, or between subsets of one set")
        if not isinstance(kind, Subset):
            return plain(join(*(each.term for each in values)))
        with self.index("x", sort=kind.of.sort) as x:
            return Value(self.binder("lambda", x, join(*(each.term(x) for each in values))), kind)


def _are_opposite(one: Term, other: Term) -> bool:
    if {one.op, other.op} == {"le", "lt"}:
        return all(a.same(b) for a, b in zip(one.args, other.args[::-1], strict=True))
    return (~one).same(other) or (~other).same(one)
