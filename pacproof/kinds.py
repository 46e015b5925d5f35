"""A paper's kinds of bound, which `pacproof bound` computes with."""

from pacproof.checks.tools.bounds.claimed import ClaimedKind, IntervalKind
from pacproof.checks.tools.bounds.kinds import Parameter
from pacproof.checks.tools.bounds.ranks import RankKind

__all__ = ["ClaimedKind", "IntervalKind", "Parameter", "RankKind"]
