"""Lets work in a child say how far it has got, for the case that it is stopped."""

import time
from collections.abc import Callable

_SECONDS_BETWEEN = 0.25

_send: Callable[[str], None] | None = None
_due = 0.0


def send_progress_to(send: Callable[[str], None]) -> None:
    global _send, _due
    _send, _due = send, 0.0


def note_progress(describe: Callable[[], str]) -> None:
    """Cheap enough for an inner loop: it asks for the words only a few times a second."""
    global _due
    if _send is not None and time.monotonic() >= _due:
        _send(describe())
        _due = time.monotonic() + _SECONDS_BETWEEN
