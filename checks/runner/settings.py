"""How children are run."""

from collections.abc import Callable
from dataclasses import dataclass

from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT, available_cores

# Called with how many are done, how many are known so far, and what is being worked on.
Progress = Callable[[int, int, str], None]

# Each holds two open files, of which a process may have as few as 256.
_MOST_PROCESSES = 100


@dataclass(frozen=True)
class Settings:
    jobs: int | None = None
    # Seconds for each claim, each lemma and each import of a user's module.
    timeout: float = DEFAULT_TIMEOUT
    progress: Progress | None = None
    # Whether what the modules print goes to standard error.
    echo: bool = False
    # Seconds of search for a counterexample to each selected unit, on top of `timeout`.
    search: float | None = None
    # Whether what is borrowed from the built-in library is kept on disk, and taken from there.
    remembers: bool = False
    # Whether drafts are checked too, for a verdict that is only provisional.
    drafts: bool = False

    @property
    def seconds_for_a_unit(self) -> float:
        return self.timeout + (self.search or 0)

    @property
    def processes(self) -> int:
        return min(self.jobs or available_cores(), _MOST_PROCESSES)

    def report(self, done: int, total: int, current: str) -> None:
        if self.progress:
            self.progress(done, total, current)
