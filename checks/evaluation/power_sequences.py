"""Sequences that are given by a formula, and so may tend to a limit without ever reaching it."""

from __future__ import annotations

from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact import reals
from pacproof.checks.core.exact.numbers import Rational, exact, simplest
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.evaluation.values import Explicit, show


@dataclass(frozen=True, eq=False)
class PowerSequence(Explicit):
    """`constant` + `factor`·k^`power`·`ratio`^k, where k is 1 up to the index `first`."""

    constant: Rational = 0
    factor: Rational = 1
    power: Rational = 0
    ratio: Rational = 1
    first: int = 1

    def __call__(self, index: int) -> Any:
        k = max(index - self.first + 1, 1)
        return self.constant + self.factor * reals.power(k, self.power) * reals.power(self.ratio, k)

    def at_unknown(self, residuals: Any, argument: Any) -> Any:
        k = argument + (1 - self.first)
        if k.at_least is None or k.at_least < 1:
            k = residuals.node("max", k, 1)
        term: Any = self.factor
        if self.ratio != 1:
            # One unknown power for neighbouring terms, so that the solver can compare them.
            base, shift = k.as_shift()
            term *= reals.power(self.ratio, shift) * residuals.made("power", (self.ratio, base))
        if self.power:
            root = k if self.power.denominator == 1 else residuals.made("sqrt", (k,))
            size = residuals.node("pow", root, abs(self.power.numerator))
            term = residuals.node("mul" if self.power > 0 else "div", term, size)
        return self.constant + term

    def checked(self, sort: Sort) -> PowerSequence:
        if sort.args != (INT, REAL):
            raise InputError("a power sequence gives a real for each integer")
        return self

    def arguments(self) -> tuple[str, dict[str, Any]]:
        given = (each.name for each in fields(self) if getattr(self, each.name) != each.default)
        return "power_sequence", {name: getattr(self, name) for name in given}

    def describe(self) -> str:
        shift = 1 - self.first
        k = f"(n {'+' if shift > 0 else '-'} {abs(shift)})" if shift else "n"
        size = abs(Fraction(self.power))
        powered = {1: k, Fraction(1, 2): f"√{k}"}.get(size, f"{k}^{_bracketed(size)}")
        above = [_bracketed(abs(Fraction(self.factor)))] * (abs(self.factor) != 1)
        above += [powered] * (self.power > 0) + [f"{_bracketed(self.ratio)}^{k}"] * (
            self.ratio != 1
        )
        term = ("·".join(above) or "1") + f"/{powered}" * (self.power < 0)
        if self.constant:
            return f"n ↦ {show(self.constant)} {'-' if self.factor < 0 else '+'} {term}"
        return f"n ↦ {'-' * (self.factor < 0)}{term}"


def _bracketed(number: Rational) -> str:
    return show(number) if number >= 0 and number.denominator == 1 else f"({show(number)})"


def power_sequence(
    *,
    constant: Rational = 0,
    factor: Rational = 1,
    power: Rational = 0,
    ratio: Rational = 1,
    first: int = 1,
) -> PowerSequence:
    """The sequence whose kth term, counted from `first`, is constant + factor·k^power·ratio^k."""
    given = {"constant": constant, "factor": factor, "power": power, "ratio": ratio}
    numbers = {name: simplest(exact(value, name)) for name, value in given.items()}
    if numbers["power"].denominator > 2 or not numbers["ratio"] or type(first) is not int:
        raise InputError(
            "a power sequence needs a power that is a multiple of 1/2, a ratio other than 0 "
            "and a whole first index"
        )
    return PowerSequence(**numbers, first=first)
