"""The term that each operator and function of a line stands for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from pacproof.checks.core.library import declared
from pacproof.checks.core.logic.coercion import combine
from pacproof.checks.core.logic.formulas import floor, if_else, iff, implies, maximum, minimum
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term

# A literal power is a product for the solver, unless that would have more factors than this.
MAX_FACTORS = 400


@dataclass(frozen=True)
class Vocabulary:
    """The symbols that a line may use. The library supplies them."""

    pi: Symbol
    exp: Symbol
    log: Symbol
    log_to_base: Symbol
    sqrt: Symbol
    ceiling: Symbol
    # A real number that must be an integer, as one.
    whole: Symbol
    # Powers with a natural, an integer and a real exponent.
    power: Symbol
    integer_power: Symbol
    real_power: Symbol
    factorial: Symbol
    binomial: Symbol
    sum_between: Symbol
    product_between: Symbol
    cosh: Symbol
    sinh: Symbol
    tanh: Symbol
    kl: Symbol


# Asked for at each use, so that a line of plain arithmetic does not load the library.
symbols = partial(declared, Vocabulary)


def whole(term: Term) -> Term:
    return term if term.sort is INT else symbols().whole(term)


def is_natural(term: Term) -> bool:
    """Whether an integer term is plainly not negative."""
    if term.op == "number":
        return bool(term.data >= 0)
    if term.op in ("add", "mul", "pow"):
        return all(map(is_natural, term.args))
    return term.op == "var" and term.hint == "natural"


@cache
def _factors(term: Term) -> int:
    inside = sum(map(_factors, term.args)) or 1
    return inside * int(term.data) if term.op == "pow" else inside


def _power(base: Term, exponent: Term) -> Term:
    if exponent.sort is REAL:
        return symbols().real_power(base, exponent)
    size = exponent.args[0] if exponent.op == "neg" else exponent
    if size.op == "number" and 0 < size.data * _factors(base) <= MAX_FACTORS:
        product = base ** int(size.data)
        return product if size is exponent else 1 / product
    return (symbols().power if is_natural(exponent) else symbols().integer_power)(base, exponent)


def _root(radicand: Term, degree: Term) -> Term:
    """A negative number has a cube root, though it has no power 1/3."""
    exponent = combine("div", 1, degree)
    root = _power(radicand, exponent)
    if degree.op == "number" and degree.data % 2 == 1:
        return if_else(radicand < 0, -_power(-radicand, exponent), root)
    return root


def _log(*args: Term | int) -> Term:
    return (symbols().log_to_base if args[1:] else symbols().log)(*args)


class Function(NamedTuple):
    # How it is written. The commas give the numbers of arguments that it takes.
    forms: tuple[str, ...]
    build: Callable[..., Term]
    # How often the term repeats each argument.
    copies: int = 1


FUNCTIONS = {
    "exp": Function(("exp(x)",), lambda x: symbols().exp(x)),
    "log": Function(("log(x)", "log(x, base)"), _log),
    "ln": Function(("ln(x)",), _log),
    "log2": Function(("log2(x)",), lambda x: _log(x, 2)),
    "log10": Function(("log10(x)",), lambda x: _log(x, 10)),
    "sqrt": Function(("sqrt(x)",), lambda x: symbols().sqrt(x)),
    "abs": Function(("abs(x)",), abs, copies=3),
    "floor": Function(("floor(x)",), floor),
    "ceil": Function(("ceil(x)",), lambda x: symbols().ceiling(x)),
    "min": Function(("min(a, b)",), minimum, copies=2),
    "max": Function(("max(a, b)",), maximum, copies=2),
    "factorial": Function(("factorial(n)",), lambda n: symbols().factorial(whole(n))),
    "binomial": Function(("binomial(n, k)",), lambda *pair: symbols().binomial(*map(whole, pair))),
    "sum": Function(
        ("sum(term, k, first, last)",),
        lambda summand, *limits: symbols().sum_between(*map(whole, limits), summand),
    ),
}
# No variable may have one of these names. The names that follow give way to a variable.
RESERVED = frozenset({*FUNCTIONS, "pi", "and", "or", "not"})
FUNCTIONS |= {
    "prod": Function(
        ("prod(factor, k, first, last)",),
        lambda factor, *limits: symbols().product_between(*map(whole, limits), factor),
    ),
    "cosh": Function(("cosh(x)",), lambda x: symbols().cosh(x)),
    "sinh": Function(("sinh(x)",), lambda x: symbols().sinh(x)),
    "tanh": Function(("tanh(x)",), lambda x: symbols().tanh(x)),
    "whole": Function(("whole(x)",), whole),
    "kl": Function(("kl(q, r)",), lambda q, r: symbols().kl(q, r)),
}
_OPERATORS: dict[str, Callable[..., Term]] = {
    "implies": implies,
    "iff": iff,
    "ne": lambda left, right: left != right,
    "pow": _power,
    "pi": lambda: symbols().pi(),
    "e": lambda: symbols().exp(1),
    "root": _root,
}


def build(op: str, *args: Term) -> Term:
    if op in FUNCTIONS:
        return FUNCTIONS[op].build(*args)
    return _OPERATORS[op](*args) if op in _OPERATORS else combine(op, *args)
