"""How the library gives the methods of analysis their lemmas."""

from collections.abc import Mapping
from dataclasses import dataclass

from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.prover.facts import Source


@dataclass(frozen=True)
class Calculus:
    """Nothing here is trusted. A lemma takes its values in the order of the library's own."""

    has_derivative: Symbol
    of_constant: Source
    of_identity: Source
    # The rules of differentiation, by the operator and by the name of the function.
    of_operator: Mapping[str, Source]
    of_function: Mapping[str, Source]
    chain_rule: Source
    congruent: Source
    # By the derivative's sign, and whether that is strict.
    monotone: Mapping[tuple[int, bool], Source]

    exp_positive: Source
    exp_monotone: Source
    exp_above_tangent: Source
    exp_below_hyperbola: Source
    exp_of_zero: Source
    exp_of_sum: Source
    opposite_exponents: Source
    exp_of_log: Source
    log_monotone: Source
    log_below_tangent: Source
    log_between_curves: Source
    log_of_one: Source
    log_of_product: Source
    log_of_exp: Source
    sqrt_squared: Source
    sqrt_of_product: Source
    power_as_exp: Source
    integer_power_as_exp: Source
    real_power_as_exp: Source
    power_of_integer: Source
    natural_exponent: Source
    pi_bounds: Source

    factorial_at_least: Source
    factorial_from_below: Source
    binomial_by_factorials: Source
    empty_sum: Source
    last_term: Source
    binomial_moments: Source
    # Chernoff's bounds on the lower and on the upper part of a binomial sum.
    binomial_tails: tuple[Source, Source]
