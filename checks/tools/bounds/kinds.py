"""What a kind of bound declares. Theorem modules import this, so it loads no numerics."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

from pacproof.checks.core.exact.numbers import Rational

if TYPE_CHECKING:
    from pacproof.checks.core.logic.terms import Term

Values: TypeAlias = Mapping[str, Rational]


class Margin(NamedTuple):
    """`holds` is certain. `log_ratio` only steers a search, and is negative where it holds."""

    holds: bool
    log_ratio: float


class Guarantee(Protocol):
    """A kind with its parameters. Once it holds, it holds for every larger N, ε < 1 and β < 1."""

    def test(self, epsilon: Fraction, beta: Fraction | Decimal, samples: int) -> Margin: ...

    def complexity(self) -> int:
        """Roughly the product N·ε at which it starts to hold. Searches start from there."""

    def obstacle(self, epsilon: Fraction, samples: int) -> str | None:
        """A side condition that fails, if there is one."""


@dataclass(frozen=True)
class Parameter:
    """A number of the problem, such as `--dimension d`. It may be as large as 10**`digits`."""

    name: str
    letter: str
    meaning: str
    minimum: int = 0
    digits: int = 9
    whole: bool = True
    default: int | None = None
    # A count that only ever harms the guarantee, so that one can ask for the largest it allows.
    solvable: bool = False
    # Whether it counts some of the samples, and so is not known before they are drawn.
    observed: bool = False


@dataclass(frozen=True, kw_only=True, eq=False)
class Kind(ABC):
    """With probability at least 1 − β over N independent samples, `quantity` is at most ε."""

    name: str
    assumes: str
    source: str
    parameters: tuple[Parameter, ...] = ()
    quantity: str = "the risk"
    # The id of the claim that states it. A kind without one is taken from the literature.
    claim: str | None = None
    # The id of a claim with the same formula for every law, given that violation is measurable.
    general: str | None = None
    # The id of the claim that covers a support of 0, where `claim` does not.
    claim_at_zero: str | None = None
    # What it is for, in a line of `--help`.
    purpose: str = ""
    # A misuse that gives a plausible number with no guarantee behind it.
    caution: str | None = None

    @abstractmethod
    def condition(self) -> str:
        """When the guarantee holds, as text."""

    def claim_for(self, values: Values) -> str | None:
        """The id of the claim that states the guarantee at these values."""
        return self.claim_at_zero or self.claim if values.get("support") == 0 else self.claim

    def failure_bound(self, values: Values, epsilon: Term, samples: Term) -> Term | None:
        """Its bound on the chance that the risk exceeds ε, if that is known in advance."""
        return None


@dataclass(frozen=True, kw_only=True, eq=False)
class Inequality(Kind):
    """A kind that can be solved for any of ε, β and N."""

    @abstractmethod
    def guarantee(self, values: Values) -> Guarantee: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Interval(Kind):
    """A kind that gives both ends of an interval for the risk, from β and N."""

    @abstractmethod
    def interval(self, values: Values, beta: Fraction, samples: int) -> tuple[Decimal, Decimal]: ...

    @abstractmethod
    def ends_by(self, values: Values, epsilon: Fraction, beta: Fraction, samples: int) -> bool:
        """Whether the upper end, not rounded, is at most ε."""
