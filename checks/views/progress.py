"""One line on standard error that follows a run, on a terminal only."""

import contextlib
import sys
from collections.abc import Iterator

from pacproof.checks.runner.settings import Settings
from pacproof.checks.views.console import Console

_BAR = 20


@contextlib.contextmanager
def watched(jobs: int | None, timeout: float, echo: bool = False) -> Iterator[Settings]:
    console = Console(sys.stderr)
    if not console.interactive:
        yield Settings(jobs, timeout, None, echo)
        return
    shown = 0

    def draw(text: str) -> None:
        nonlocal shown
        text = console.safe(text).replace("\n", " ")[: console.width - 1]
        console.stream.write(f"\r{text:<{shown}}\r")
        console.stream.flush()
        shown = len(text)

    def update(done: int, total: int, current: str) -> None:
        filled = _BAR * done // max(total, 1)
        draw(f"{'█' * filled}{'░' * (_BAR - filled)} {done}/{total} {current}")

    draw("reading the claims")
    try:
        yield Settings(jobs, timeout, update, echo)
    finally:
        draw("")
