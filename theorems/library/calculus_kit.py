"""The lemmas that the prover's methods of analysis use."""

from pacproof.checks.tactics.auto.analysis.kit import Calculus
from pacproof.theorems.foundations.exponential import exp_above_tangent, exp_of_log
from pacproof.theorems.library import (
    binomial_sums,
    constants,
    exp_bounds,
    exponential,
    factorials,
    powers,
    real_powers,
    roots,
    series,
)
from pacproof.theorems.library.calculus import derivatives, elementary, monotonicity

calculus = Calculus(
    has_derivative=derivatives.has_derivative,
    of_constant=derivatives.derivative_of_constant,
    of_identity=derivatives.derivative_of_identity,
    of_operator={
        "add": derivatives.derivative_of_sum,
        "sub": derivatives.derivative_of_difference,
        "neg": derivatives.derivative_of_negative,
        "mul": derivatives.derivative_of_product,
        "div": elementary.derivative_of_quotient,
    },
    of_function={
        "exp": elementary.derivative_of_exp,
        "log": elementary.derivative_of_log,
        "sqrt": elementary.derivative_of_sqrt,
    },
    chain_rule=derivatives.chain_rule,
    monotone={
        (1, False): monotonicity.increasing,
        (1, True): monotonicity.strictly_increasing,
        (-1, False): monotonicity.decreasing,
        (-1, True): monotonicity.strictly_decreasing,
    },
    exp_positive=exponential.exp_positive,
    exp_monotone=exponential.exp_monotone,
    exp_above_tangent=exp_above_tangent,
    exp_below_hyperbola=exp_bounds.exp_below_hyperbola,
    exp_of_zero=exponential.exp_of_zero,
    exp_of_sum=exponential.exp_of_equal_sum,
    opposite_exponents=exponential.opposite_exponents,
    exp_of_log=exp_of_log,
    log_monotone=exponential.log_monotone,
    log_below_tangent=exponential.log_below_tangent,
    log_between_curves=exp_bounds.log_between_curves,
    log_of_one=exponential.log_of_one,
    log_of_product=exponential.log_of_product,
    log_of_exp=exponential.log_of_exp,
    sqrt_squared=roots.sqrt_squared,
    sqrt_of_product=roots.sqrt_of_product,
    power_as_exp=exponential.power_as_exp,
    integer_power_as_exp=real_powers.integer_power_as_exp,
    real_power_as_exp=real_powers.real_power_as_exp,
    power_of_integer=powers.power_of_integer,
    pi_bounds=constants.pi_bounds,
    factorial_at_least=factorials.factorial_at_least,
    factorial_from_below=factorials.factorial_from_below,
    binomial_by_factorials=factorials.binomial_by_factorials,
    empty_sum=series.empty_sum,
    last_term=series.last_term,
    binomial_moments=binomial_sums.binomial_moments,
    binomial_tails=(binomial_sums.lower_part_tilted, binomial_sums.upper_part_tilted),
)
