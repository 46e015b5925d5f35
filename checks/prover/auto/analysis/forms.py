"""Brings a term over one denominator, with the theorem that says so."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.field import Field, Poly, Ratio, constant
from pacproof.checks.prover.auto.derived_rules import ONE, by_algebra, by_schema

MAX_EXPONENT = 24


def _is(value: Term, top: Term, bottom: Term) -> Term:
    return (value * bottom == top) & (bottom != 0)


class Form(NamedTuple):
    """term·bottom = top, and bottom ≠ 0. A polynomial as it stands needs no proof."""

    term: Term
    ratio: Ratio
    proof: Theorem | None = None

    @property
    def theorem(self) -> Theorem:
        return self.proof or by_schema(lambda a: _is(a, a, ONE), [self.term])

    @property
    def parts(self) -> tuple[Term, Term, Term]:
        """The term, and the top and the bottom as the theorem writes them."""
        if self.proof is None:
            return self.term, self.term, ONE
        scaled, top = self.proof.statement.args[0].args
        return self.term, top, scaled.args[1]


_OPERATORS: dict[str, Callable[..., Term]] = {
    "neg": lambda a, n, d: implies(_is(a, n, d), _is(-a, -n, d)),
    "add": lambda a, n, d, b, m, e: implies(
        _is(a, n, d), _is(b, m, e), _is(a + b, n * e + m * d, d * e)
    ),
    "sub": lambda a, n, d, b, m, e: implies(
        _is(a, n, d), _is(b, m, e), _is(a - b, n * e - m * d, d * e)
    ),
    "mul": lambda a, n, d, b, m, e: implies(_is(a, n, d), _is(b, m, e), _is(a * b, n * m, d * e)),
    "div": lambda a, n, d, b, m, e: implies(
        _is(a, n, d), _is(b, m, e), b != 0, _is(a / b, n * e, d * m)
    ),
}
_RATIOS: dict[str, Callable[..., Ratio]] = {
    "neg": Ratio.negated,
    "add": Ratio.plus,
    "sub": lambda left, right: left.plus(right.negated()),
    "mul": Ratio.times,
    "div": lambda left, right: left.times(right.inverse()),
}


class Forms:
    """`other` gives the form of what is not arithmetic; `prove` shows that a divisor is not 0."""

    def __init__(
        self, field: Field, other: Callable[[Term], Form], prove: Callable[[Term], Theorem]
    ) -> None:
        self._field, self._other, self._prove = field, other, prove
        self._forms: dict[str, Form] = {}

    def __call__(self, term: Term) -> Form:
        if term.key not in self._forms:
            self._forms[term.key] = self._new(term)
        return self._forms[term.key]

    def _new(self, term: Term) -> Form:
        if term.op == "number":
            return Form(term, Ratio(constant(term.data)))
        if term.op == "pow":
            return self._power(term)
        if term.op not in _OPERATORS:
            return self._other(term)
        parts = [self(arg) for arg in term.args]
        ratio = _RATIOS[term.op](*(part.ratio for part in parts))
        if ratio.bottom.is_zero():
            raise Rejected(f"`{term}` divides by 0")
        self._field.monomials(ratio.top)
        divides = term.op == "div"
        if not any(part.proof for part in parts) and (not divides or term.args[1].op == "number"):
            return Form(term, ratio.reduced() if divides else ratio)
        facts = [part.theorem for part in parts]
        facts += [self._prove(term.args[1] != 0)] if divides else []
        values = [each for part in parts for each in part.parts]
        form = Form(term, ratio, by_schema(_OPERATORS[term.op], values, *facts))
        return form if ratio.top.gcd(ratio.bottom).is_one() else self.tidy(form)

    def _power(self, term: Term) -> Form:
        (base,), exponent = term.args, term.data
        if exponent > MAX_EXPONENT:
            raise Rejected(f"the exponent of `{term}` is too large")
        if (inner := self(base)).proof is None:
            return Form(term, Ratio(inner.ratio.top**exponent))
        rest = base ** (exponent - 1) if exponent > 1 else ONE
        return self.replaced(by_algebra(term == base * rest))

    def replaced(self, equation: Theorem) -> Form:
        """The form of an equation's left side, from that of its right side."""
        left, right = equation.statement.args
        form = self(right)
        theorem = by_schema(
            lambda a, b, n, d: implies(a == b, _is(b, n, d), _is(a, n, d)),
            (left, *form.parts),
            equation,
            form.theorem,
        )
        return Form(left, form.ratio, theorem)

    def tidy(self, form: Form) -> Form:
        """In lowest terms, with the top and the bottom written as the field writes them."""
        ratio = form.ratio.reduced()
        common, top, bottom = map(self._field.term, (form.ratio.bottom / ratio.bottom, *ratio))
        _, old_top, old_bottom = form.parts
        if top.same(old_top) and bottom.same(old_bottom):
            return form
        theorem = by_schema(
            lambda a, n, d, c, m, e: implies(_is(a, n, d), n == c * m, d == c * e, _is(a, m, e)),
            (*form.parts, common, top, bottom),
            form.theorem,
            identity(old_top, common * top),
            identity(old_bottom, common * bottom),
        )
        return Form(form.term, ratio, theorem)

    def equal(self, left: Term, right: Term) -> Theorem:
        form = self(left - right)
        if not form.ratio.top.is_zero():
            raise Rejected(f"`{left}` and `{right}` have different forms")
        _, top, bottom = form.parts
        return by_schema(
            lambda a, b, n, d: implies(_is(a - b, n, d), n == 0, a == b),
            (left, right, top, bottom),
            form.theorem,
            identity(top, self._field.term(form.ratio.top)),
        )

    def of_same_sign(self, term: Term, sign_of: Callable[[Poly], int]) -> tuple[Poly, Theorem]:
        """A polynomial with the sign of the term. `sign_of` guesses a denominator's, or gives 0."""
        form = self(term)
        if form.proof is None:
            written = self._field.term(form.ratio.top)
            return form.ratio.top, by_schema(
                lambda a, p: implies(a == p, same_sign(a, p)),
                (term, written),
                identity(term, written),
            )
        form = self.tidy(form)
        _, top, bottom = form.parts
        direction = sign_of(form.ratio.bottom)
        poly = form.ratio.top * (direction or form.ratio.bottom)
        written = self._field.term(poly)

        def schema(a: Term, n: Term, d: Term, p: Term) -> Term:
            signs = [d >= 0 if direction > 0 else d <= 0] if direction else []
            return implies(
                _is(a, n, d), p == n * (direction if direction else d), *signs, same_sign(a, p)
            )

        facts = [form.theorem, identity(written, top * (direction if direction else bottom))]
        if direction:
            facts.append(self._prove(bottom >= 0 if direction > 0 else bottom <= 0))
        return poly, by_schema(schema, (*form.parts, written), *facts)


def same_sign(left: Term, right: Term) -> Term:
    return ((left >= 0) == (right >= 0)) & ((left > 0) == (right > 0))


def identity(left: Term, right: Term) -> Theorem:
    """An equation between two ways to write one polynomial."""
    return by_schema(lambda a: a == a, [left]) if left.same(right) else by_algebra(left == right)
