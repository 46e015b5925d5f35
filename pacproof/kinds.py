"""A paper's kinds of bound, which `pacproof bound` computes with."""

from pacproof.checks.bounds.claimed import ClaimedKind
from pacproof.checks.bounds.kinds import Parameter

__all__ = ["ClaimedKind", "Parameter"]
