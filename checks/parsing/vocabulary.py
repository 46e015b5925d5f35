"""The symbols that a line may use. The library supplies them."""

from dataclasses import dataclass

from pacproof.checks.logic.symbols import Symbol


@dataclass(frozen=True)
class Vocabulary:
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
