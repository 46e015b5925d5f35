"""Asks SymPy for closed forms of sums and values of limits. The kernel checks each guess."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from functools import cache, reduce
from importlib import import_module
from operator import add, mul
from typing import Any

from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.comparisons import Prove, pointwise
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import poly_of
from pacproof.checks.prover.auto.structure.laws import cited
from pacproof.checks.prover.auto.structure.parts import opaque_parts
from pacproof.checks.prover.auto.structure.steps import Step

# SymPy counts no steps, so it is given only small terms.
_LARGEST = 40
STEPS_PER_GUESS = 100_000


class _Translation:
    def __init__(self, index: Term) -> None:
        self.sympy, self._index = import_module("sympy"), index
        self._terms: dict[Any, Term] = {}

    def symbol(self, term: Term) -> Any:
        known = next((s for s, each in self._terms.items() if each.same(term)), None)
        if known is None:
            is_whole = {"integer": True} if term.sort is INT else {}
            known = self.sympy.Symbol(f"s{len(self._terms)}", positive=True, **is_whole)
            self._terms[known] = term
        return known

    def there(self, term: Term) -> Any:
        sympy, op = self.sympy, term.op
        if op == "number":
            return sympy.Rational(term.data.numerator, term.data.denominator)
        if op == "var" or (opaque_parts(term) == (term,) and self._index.key not in term.free):
            return self.symbol(term)
        powers = (roles.power, roles.integer_power, roles.real_power)
        functions = {
            "real": lambda a: a, "neg": lambda a: -a, "add": add, "mul": mul,
            "sub": lambda a, b: a - b, "div": lambda a, b: a / b, "pow": lambda a: a**term.data,
            roles.exp: sympy.exp, roles.log: sympy.log, roles.sqrt: sympy.sqrt,
            roles.factorial: sympy.factorial, roles.binomial: sympy.binomial,
            **dict.fromkeys(powers, sympy.Pow),
        }  # fmt: skip
        if (function := functions.get(term.data if op == "call" else op)) is None:
            raise Rejected(f"SymPy is not asked about `{term}`")
        return function(*map(self.there, term.args))

    def back(self, value: Any) -> Term:
        """A whole number stays an integer, for an exponent or a factorial."""
        sympy = self.sympy
        if value in self._terms:
            return self._terms[value]
        if value.is_Rational:
            return lift(int(value) if value.is_Integer else Fraction(int(value.p), int(value.q)))
        if value is sympy.E:
            return roles.exp(1)  # type: ignore[no-any-return]
        parts = list(map(self.back, value.args))
        if value.is_Add or value.is_Mul:
            return reduce(add if value.is_Add else mul, parts)
        if value.is_Pow:
            return self._power(value, *parts)
        names = {
            sympy.exp: "exp",
            sympy.log: "log",
            sympy.factorial: "factorial",
            sympy.binomial: "binomial",
        }
        if value.func not in names:
            raise Rejected(f"SymPy's `{value}` is not a term")
        return getattr(roles, names[value.func])(*parts)  # type: ignore[no-any-return]

    def _power(self, value: Any, base: Term, exponent: Term) -> Term:
        if value.exp.could_extract_minus_sign():
            return 1 / self.back(value.base**-value.exp)
        if exponent.op == "number" and exponent.sort is INT:
            return base ** int(exponent.data)
        raised = roles.integer_power if exponent.sort is INT else roles.real_power
        return raised(base, exponent)  # type: ignore[no-any-return]


def _is_small(term: Term) -> bool:
    return sum(1 for _ in subterms(term)) <= _LARGEST


@cache
def antidifference(term: Term, index: Term) -> Term | None:
    """An F for which the term seems to be F(index) − F(index − 1), by Gosper's algorithm."""
    if not _is_small(term) or any(index.key in part.free for part in opaque_parts(term)):
        return None
    translation = _Translation(index)
    # SymPy raises whatever its algorithms meet.
    with suppress(Exception):
        summand, k = translation.there(term), translation.symbol(index)
        ratio = import_module("sympy.concrete.gosper").gosper_term(summand, k)
        if ratio is not None:
            sympy = translation.sympy
            step = sympy.combsimp(sympy.powsimp(summand.subs(k, k + 1) / summand))
            factor = sympy.factor(ratio.subs(k, k + 1) * step)
            return lift(
                translation.back(
                    sympy.factor(factor * summand)
                    if summand.is_rational_function(k)
                    else factor * summand
                ),
                REAL,
            )
    return None


@cache
def integral(term: Term, x: Term, *, to_infinity: bool) -> Term | None:
    """What seems to be an antiderivative, or the integral from x to infinity."""
    translation = _Translation(x)
    with suppress(Exception):
        sympy, point = translation.sympy, translation.symbol(x)
        density = sympy.factor(translation.there(term)) if _is_small(term) else sympy.S.Zero
        # On anything but powers and exponentials of linear terms, SymPy may search for long.
        inner = (each.args[0] for each in density.atoms(sympy.Function, sympy.Pow))
        if density != 0 and all(each.diff(point, 2) == 0 for each in inner):
            whole = import_module("sympy.integrals.manualintegrate").manualintegrate(density, point)
            value = sympy.limit(whole, point, sympy.oo) - whole if to_infinity else whole
            return lift(translation.back(value), REAL)
    return None


@cache
def guessed_limit(term: Term, index: Term) -> Term | None:
    translation = _Translation(index)
    with suppress(Exception):
        sympy = translation.sympy
        value = _is_small(term) and sympy.limit(
            translation.there(term), translation.symbol(index), sympy.oo
        )
        return None if value is False else lift(translation.back(value), REAL)
    return None


def _may_be_hypergeometric(term: Term, index: Term) -> bool:
    """Gosper's algorithm takes nothing else, and SymPy is slow to load."""
    if any(index.key in part.free for part in opaque_parts(term)):
        return False
    calls = [part for part in subterms(term) if part.op == "call" and index.key in part.free]
    exponents = (poly_of(call.args[0]) for call in calls if call.data is roles.exp)
    varying = (
        groups for each in exponents for groups in each.grouped(lambda p: index.key in p.free)
    )
    is_linear = all(len(monomial) <= 1 for monomial in varying)
    return is_linear and not any(call.data is roles.log for call in calls)


def evaluated(context: Context, call: Term, prove: Prove) -> Step | None:
    """That a sum equals its closed form."""
    if call.data is not roles.sum_between or (each := pointwise(context, call, "eq")) is None:
        return None
    index, body = each.point, each.inside.normal(each.body)
    if not _may_be_hypergeometric(body, index):
        return None
    context.spend(STEPS_PER_GUESS)
    if (whole := antidifference(body, index)) is None:
        return None

    def given(needed: Term) -> Step | None:
        return prove(context, needed)

    return cited(roles.telescoping, (*call.args, bind("lambda", index, whole)), given)
