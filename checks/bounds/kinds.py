"""What a kind of bound declares. Theorem modules import this, so it stays free of Arb."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from pacproof.checks.exact.numbers import Rational

Values: TypeAlias = Mapping[str, Rational]


@dataclass(frozen=True)
class Parameter:
    """A number of the problem, such as `--dimension d`."""

    name: str
    letter: str
    meaning: str
    minimum: int = 0
    # The limit is 10 to this power.
    digits: int = 9
    whole: bool = True
    default: int | None = None


@dataclass(frozen=True, kw_only=True)
class Kind:
    """A guarantee: with probability at least 1 − β over N samples, `quantity` is at most ε."""

    name: str
    parameters: tuple[Parameter, ...] = ()
    assumes: str
    source: str
    quantity: str = "the risk"
    # The id of the claim that states it. Without one, it is taken from the literature.
    claim: str | None = None

    @property
    def holds_when(self) -> str:
        """The condition on ε, β and N, as text."""
        raise NotImplementedError
