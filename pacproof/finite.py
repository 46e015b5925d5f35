"""Scenario algorithms on finitely many constraints: the definitions, as searches."""

from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, SetAlgorithm
from pacproof.checks.tools.algorithms.definitions.compression import (
    best_scheme,
    compressing_positions,
    strong_compression_violation,
)
from pacproof.checks.tools.algorithms.definitions.dimensions import (
    dvc,
    dvc_witness,
    range_shatters,
    shattering_violation,
    vc,
    vc_witness,
)
from pacproof.checks.tools.algorithms.definitions.probability import (
    failure_probability,
    risk_distribution,
)
from pacproof.checks.tools.algorithms.definitions.properties import (
    consistency_violation,
    extension_violation,
    monotonicity_violation,
    order_violation,
    stability_violation,
)
from pacproof.checks.tools.algorithms.relevance import Relevance
from pacproof.checks.tools.algorithms.supplying import supplied_as

__all__ = [
    "FiniteAlgorithm",
    "Relevance",
    "SetAlgorithm",
    "best_scheme",
    "compressing_positions",
    "consistency_violation",
    "dvc",
    "dvc_witness",
    "extension_violation",
    "failure_probability",
    "monotonicity_violation",
    "order_violation",
    "range_shatters",
    "risk_distribution",
    "shattering_violation",
    "stability_violation",
    "strong_compression_violation",
    "supplied_as",
    "vc",
    "vc_witness",
]
