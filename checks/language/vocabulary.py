"""The symbols that the prover's calculus knows by their roles."""

from dataclasses import dataclass

from pacproof.checks.core.logic.symbols import Symbol


@dataclass(frozen=True)
class Vocabulary:
    """The library supplies them."""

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
