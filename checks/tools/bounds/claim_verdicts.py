"""The verdicts on the claims behind the bounds, found by checking those claims."""

import contextlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from pacproof.checks.claims.records import Distributions, Verdict
from pacproof.checks.core.processes.children import Children, Message


class ClaimVerdict(NamedTuple):
    verdict: Verdict
    reason: str | None = None
    distributions: Distributions | None = None

    @property
    def broken(self) -> bool:
        """Whether a bound that rests on this claim should not be relied on."""
        return self.verdict in (Verdict.REFUTED, Verdict.UNDEFINED, Verdict.ERROR)


_checked: dict[str, ClaimVerdict] = {}


def verdicts_of(claims: Iterable[str]) -> dict[str, ClaimVerdict]:
    """Each claim is checked once in a process."""
    wanted = list(dict.fromkeys(claims))
    if unchecked := [claim for claim in wanted if claim not in _checked]:
        _checked.update(_check(unchecked))
    return {claim: _checked[claim] for claim in wanted}


@contextlib.contextmanager
def checked_meanwhile(claims: Iterable[str]) -> Iterator[None]:
    """Checks the claims in a child while the block runs, and waits for it unless the block raises.

    If the child gives no answer, the claims stay unchecked until `verdicts_of` is asked.
    """
    with Children() as children:
        # Each claim has a time limit of its own.
        children.start(lambda send: send(verdicts_of(claims)), seconds=math.inf)
        yield
        _, event = children.next_event()
    if isinstance(event, Message):
        _checked.update(event.value)


def _check(claims: list[str]) -> dict[str, ClaimVerdict]:
    # The solvers load only now, so that the numbers alone stay quick.
    from pacproof.checks.runner.discovery import discover
    from pacproof.checks.runner.run import check_selection
    from pacproof.checks.runner.settings import Settings

    selection = discover(settings=Settings(remembers=True))
    selection = replace(selection, ids=[claim for claim in claims if claim in selection.ids])
    results = check_selection(selection).results
    return {
        claim: ClaimVerdict(
            results[claim].verdict, results[claim].reason, results[claim].distributions
        )
        if claim in results
        else ClaimVerdict(Verdict.UNKNOWN, "no module that loads declares this claim")
        for claim in claims
    }
