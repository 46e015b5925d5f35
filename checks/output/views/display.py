"""Results that a command prints and its Python function returns."""

import io
from abc import ABC, abstractmethod

from pacproof.checks.output.views.console import Console


class Displayed(ABC):
    """Shows, under `print` and in a notebook, what its command prints."""

    @abstractmethod
    def write(self, console: Console) -> None: ...

    def __repr__(self) -> str:
        text = io.StringIO()
        self.write(Console(text))
        return text.getvalue().removesuffix("\n")

    def __bool__(self) -> bool:
        # Otherwise `assert check(claim)` would pass for a claim that is false.
        raise TypeError("a result is neither true nor false; test a field, such as its verdict")
