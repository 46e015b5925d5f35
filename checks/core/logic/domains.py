"""What the foundations declare about where symbols are defined, and no body shows."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache

from pacproof.checks.core.library import declared_by_papers
from pacproof.checks.core.logic.terms import Term


@dataclass(frozen=True)
class Domains:
    """Symbols go by their keys, so a copy in a user's folder or a certificate is treated alike."""

    # For a primitive that uses a function only on a distribution's support: their two positions.
    on_support: Mapping[str, tuple[int, int]]
    # Given a point and the arguments of a primitive distribution, what its support asks of the
    # point. `inside` asks the same of another distribution.
    supports: Mapping[str, Callable[..., Term]]
    # That a point is in the support of a distribution of which nothing is known.
    has_mass: Callable[[Term, Term], Term]


@cache
def domains() -> Domains:
    (declared,) = declared_by_papers("domains", Domains)
    return declared
