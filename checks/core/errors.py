"""The errors that every layer shares."""

from typing import Any


class InputError(ValueError):
    """Bad input. The message names the cause, the place and what to do."""


class Undecided(Exception):
    """An exact answer is out of reach: balls still overlap, or a computation is too large."""


class Unspecified(Undecided):
    """The logic says nothing of this value, so no amount of computing would find it."""


class Undefined(ArithmeticError):
    """An expression has no value here, such as a division by zero."""

    # The part of the evaluated term that has none, if that is known.
    term: Any = None
