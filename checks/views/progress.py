"""One line on standard error that follows a run, on a terminal only."""

import contextlib
import sys
from collections.abc import Iterator

from pacproof.checks.runner.settings import Progress
from pacproof.checks.views.console import Console

_BAR = 20


@contextlib.contextmanager
def live_progress() -> Iterator[Progress | None]:
    console = Console(sys.stderr)
    if not console.interactive:
        yield None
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
        yield update
    finally:
        draw("")
