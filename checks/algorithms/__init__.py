"""Algorithms on finite sets of constraints: the executable reading of the paper's definitions.

Each function takes a `FiniteAlgorithm` and speaks of its samples of length 0 to `longest`.
"""

from pacproof.checks.algorithms.algorithm import FiniteAlgorithm
from pacproof.checks.algorithms.compression import (
    compressing_positions,
    has_strong_compression,
    strong_compression,
    strong_compression_violation,
)
from pacproof.checks.algorithms.dimensions import (
    algorithm_shatters,
    dvc,
    dvc_witness,
    outputs,
    range_shatters,
    shattering_violation,
    vc,
    vc_witness,
)
from pacproof.checks.algorithms.probability import failure_probability, risk, risk_distribution
from pacproof.checks.algorithms.properties import (
    Violation,
    consistency_violation,
    is_consistent,
    is_monotone,
    is_stable,
    monotonicity_violation,
    stability_violation,
)
from pacproof.checks.algorithms.schemes import Scheme, best_scheme, least_information

__all__ = [
    "FiniteAlgorithm",
    "Scheme",
    "Violation",
    "algorithm_shatters",
    "best_scheme",
    "compressing_positions",
    "consistency_violation",
    "dvc",
    "dvc_witness",
    "failure_probability",
    "has_strong_compression",
    "is_consistent",
    "is_monotone",
    "is_stable",
    "least_information",
    "monotonicity_violation",
    "outputs",
    "range_shatters",
    "risk",
    "risk_distribution",
    "shattering_violation",
    "stability_violation",
    "strong_compression",
    "strong_compression_violation",
    "vc",
    "vc_witness",
]
