"""The effort of a search. It counts steps, so that the load of the machine changes no answer."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from pacproof.checks.core.kernel.rules import Rejected

# Some seconds' worth. A step is one of z3's, or other work that takes about as long.
USUAL_STEPS = 16_000_000


class Exhausted(Exception):
    """The search has used its steps."""


class Effort:
    def __init__(self, steps: float = USUAL_STEPS) -> None:
        self.spent = 0
        self._limit = steps

    @property
    def left(self) -> float:
        return self._limit - self.spent

    def spend(self, steps: int) -> None:
        self.spent += steps
        if self.left < 0:
            raise Exhausted

    @contextmanager
    def extra(self, steps: float) -> Iterator[None]:
        """Give a block steps of its own, which the rest of the search does not pay for."""
        whole, before = self._limit, self.spent
        self._limit = before + steps
        try:
            yield
        except Exhausted:
            raise Rejected("the search gave up") from None
        finally:
            self._limit = whole + self.spent - before

    @contextmanager
    def share(self, part: float, most: float = math.inf) -> Iterator[None]:
        """Let a block use a part of what is left. If it needs more, it raises `Rejected`."""
        whole = self._limit
        self._limit = self.spent + min(self.left * part, most)
        try:
            yield
        except Exhausted:
            if self.spent > whole:
                raise
            raise Rejected("the search gave up") from None
        finally:
            self._limit = whole
