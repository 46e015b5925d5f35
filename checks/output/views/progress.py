"""One line on standard error that follows a run, on a terminal only."""

import contextlib
import sys
from collections.abc import Iterator

from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.status import status_line
from pacproof.checks.runner.settings import Settings

_BAR = 20


@contextlib.contextmanager
def watched(jobs: int | None, timeout: float, echo: bool = False) -> Iterator[Settings]:
    if not Console(sys.stderr).interactive:
        yield Settings(jobs, timeout, None, echo)
        return
    with status_line() as draw:

        def update(done: int, total: int, current: str) -> None:
            filled = _BAR * done // max(total, 1)
            draw(f"{'█' * filled}{'░' * (_BAR - filled)} {done}/{total} {current}")

        draw("reading the claims")
        yield Settings(jobs, timeout, update, echo)
