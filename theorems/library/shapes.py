"""How the prover moves means and sums, and how it sees that a function is bounded."""

from pacproof.checks.prover.auto.toolkit import Functional, Shapes
from pacproof.theorems.foundations.probability import mean, mean_monotone, mean_of_constant, prob
from pacproof.theorems.library import (
    bounded_terms,
    boundedness,
    counting,
    means,
    probability,
    samples,
    series,
    sums,
)

shapes = Shapes(
    functionals=[
        Functional(
            mean,
            of_sum=means.mean_of_sum,
            scaled=means.mean_scaled,
            of_constant=mean_of_constant,
            monotone=[samples.sample_mean_monotone, mean_monotone],
            congruent=[samples.sample_mean_congruent, means.mean_congruent],
            restated={prob: None},
        ),
        Functional(
            sums.total,
            of_sum=sums.total_of_sum,
            scaled=sums.total_scaled,
            of_constant=sums.total_of_constant,
            monotone=[sums.total_monotone],
            congruent=[sums.total_congruent],
            restated={counting.count: counting.count_as_total, series.sum_between: None},
        ),
    ],
    closures=[
        means.bounded_constant,
        means.bounded_sum,
        boundedness.bounded_difference,
        boundedness.bounded_negation,
        means.bounded_product,
        boundedness.bounded_quotient,
        probability.indicator_bounded,
        boundedness.bounded_by_cases,
        boundedness.bounded_exponential,
        boundedness.bounded_probability,
        bounded_terms.bounded_power,
        bounded_terms.bounded_root,
        bounded_terms.bounded_total,
        means.bounded_between,
        boundedness.bounded_composition,
    ],
)
