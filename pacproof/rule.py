"""The marks by which a lemma says when the prover may use it."""

from pacproof.checks.prover.marks import (
    about,
    backward,
    congruent,
    derivative,
    estimate,
    found_in,
    limit,
    linear,
    monotone,
    rewrite,
    role,
    separates,
    shape,
)

__all__ = [
    "about",
    "backward",
    "congruent",
    "derivative",
    "estimate",
    "found_in",
    "limit",
    "linear",
    "monotone",
    "rewrite",
    "role",
    "separates",
    "shape",
]
