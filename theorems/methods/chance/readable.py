"""Writes a term of a search as a paper would: by fractions and powers, and with plain names."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.substitution import bind, rebuild, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import ONE, factors_of, literal, poly_of
from pacproof.checks.prover.auto.structure.parts import is_inverse, size_of
from pacproof.checks.prover.auto.structure.steps import is_ring
from pacproof.theorems.methods.chance.forms import added, scaled


def simplest(context: Context, term: Term) -> Term:
    """Its normal form, if that can be written more briefly than the term."""
    with suppress(Rejected):
        return min(_as_fractions(context.normal(term)), term, key=lambda e: len(str(e)))
    return term


def _as_fractions(term: Term) -> Term:
    if term.sort is REAL and is_ring(term) and term.op != "number":
        poly = poly_of(term)
        return added(_monomial(factors_of(each), poly.terms[each]) for each in poly.in_order())
    if term.op == "lambda":
        point = variable(f"inside{len(term.free)}_", term.data)
        function = bind("lambda", point, _as_fractions(term(point)))
        is_open = function.op == "lambda"
        return Term("lambda", function.args, term.data, hint=term.hint) if is_open else function
    if term.op in BINDERS or not term.args or size_of(term) is not None:
        return term
    return rebuild(term, tuple(map(_as_fractions, term.args)))


def _monomial(factors: Sequence[Term], size: Fraction) -> Term:
    def product(number: int, parts: Iterable[Term]) -> Term:
        counted = Counter(parts)
        powers = (_as_fractions(e) if n == 1 else _as_fractions(e) ** n for e, n in counted.items())
        return reduce(scaled, sorted(powers, key=lambda e: e.op == "call"), literal(number))

    top = product(abs(size.numerator), (e for e in factors if not is_inverse(e)))
    bottom = product(size.denominator, (e.args[1] for e in factors if is_inverse(e)))
    whole = top if bottom.same(ONE) else Term("div", (top, bottom))
    return whole if size > 0 else Term("neg", (whole,))


def with_plain_names(term: Term) -> Term:
    """The variables that a search brought in end in an underscore."""
    taken = {part.data for part in subterms(term) if part.op == "var"}

    def name(old: str, sort: Sort) -> str:
        if not old.endswith("_") and not old.startswith("outcome"):
            return old
        own = ["omega"] if sort.name == "Omega" else "ijk" if sort is INT else sort.name[0].lower()
        return next((each for each in own if each not in taken), own[0] + "'")

    def renamed(part: Term) -> Term:
        if part.op == "var":
            return variable(name(part.data, part.sort), part.sort)
        args = tuple(map(renamed, part.args))
        if part.op in BINDERS:
            return Term(part.op, args, part.data, hint=name(part.hint, part.data))
        return rebuild(part, args) if args else part

    return renamed(term)
