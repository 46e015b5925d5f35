"""One line on standard error that says how far a run has got."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from pacproof.checks.output.views.console import Console

_SECONDS_BETWEEN_LINES = 10


@contextlib.contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """A terminal has it redrawn and at last erased. A log or a notebook gets one now and then."""
    console = Console(sys.stderr)
    shown, due = 0, time.monotonic() + _SECONDS_BETWEEN_LINES

    def draw(text: str) -> None:
        nonlocal shown
        text = console.safe(text).replace("\n", " ")[: console.width - 1]
        console.stream.write(f"\r{text:<{shown}}\r")
        console.stream.flush()
        shown = len(text)

    def log(text: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            console.line(f"pacproof: {text}")
            console.stream.flush()
            due = time.monotonic() + _SECONDS_BETWEEN_LINES

    try:
        yield draw if console.interactive else log
    finally:
        if shown:
            draw("")
