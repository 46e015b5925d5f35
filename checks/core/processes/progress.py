"""Lets work in a child say how far it has got, for the case that it is stopped."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_SECONDS_BETWEEN = 0.25


@dataclass(frozen=True)
class Progress:
    """It holds until the next message, and leaves the clock running."""

    words: str


@dataclass(frozen=True)
class Interim:
    """What stands for the next message if that never comes. It leaves the clock running."""

    value: Any


_send: Callable[[Progress | Interim], None] | None = None
_due = 0.0


def send_progress_to(send: Callable[[Progress | Interim], None]) -> None:
    global _send, _due
    _send, _due = send, 0.0


def note_progress(describe: Callable[[], str]) -> None:
    """Cheap enough for an inner loop: it asks for the words only a few times a second."""
    global _due
    if _send is not None and time.monotonic() >= _due:
        _send(Progress(describe()))
        _due = time.monotonic() + _SECONDS_BETWEEN


def note_interim(value: object) -> None:
    if _send is not None:
        _send(Interim(value))
