"""What `analyze` is asked to do, and the limits on that."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from typing import TYPE_CHECKING, get_args

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.tools.algorithms.analysis.supervision import LONGEST_SAMPLE
from pacproof.checks.tools.algorithms.definitions.probability import Dependence, calls_needed
from pacproof.checks.tools.algorithms.options import require_tolerance, require_whole

if TYPE_CHECKING:
    from pacproof.checks.core.logic.terms import Term

MAX_LONGEST = 16
MAX_SIZES = 64
MAX_SAMPLES = 2_000_000
MAX_FAILURE_CALLS = 10_000_000
# Unordered samples cost more each, and a hunt keeps them all.
MAX_UNORDERED_CALLS = 200_000
MAX_HUNT_CALLS = 2_000_000


@dataclass(frozen=True)
class Request:
    longest: int = 4
    samples: int | None = None
    epsilon: Fraction | None = None
    bound: str | None = None
    bound_from: int | None = None
    depends_on: Dependence = "order"
    # The largest size at which to look for a compression scheme, or None for none.
    schemes: int | None = 3
    recheck: int = 32
    timeout: float = 300
    call_timeout: float = 10
    tolerance: float = 0

    def __post_init__(self) -> None:
        require_whole(0, MAX_LONGEST, longest=self.longest, schemes=self.schemes or 0)
        require_whole(0, LONGEST_SAMPLE, samples=self.samples or 0, bound_from=self.bound_from or 0)
        require_whole(0, 10**9, recheck=self.recheck)
        require_tolerance(self.tolerance)
        if self.depends_on not in get_args(Dependence):
            raise InputError(f"--depends-on is {self.depends_on!r}; give order, counts or set")
        if self.epsilon is not None and not 0 <= self.epsilon <= 1:
            shown = format_exact(self.epsilon)
            raise InputError(f"--epsilon is {shown}; it must lie between 0 and 1")
        if self.bound is None:
            if self.bound_from is not None:
                raise InputError("--bound-from needs --bound; give the bound to hunt against")
            if (self.samples is None) != (self.epsilon is None):
                raise InputError("the failure probability needs both --samples and --epsilon")
            return
        if not isinstance(self.bound, str):
            raise InputError(f'--bound is {self.bound!r}; give it as text, such as "1/N"')
        read_bound(self.bound)
        if not self.bound_sizes:
            raise InputError(
                f"the hunt runs from N = {self.bound_sizes.start} to {self.samples}, which is no "
                "N at all; raise --samples or lower --bound-from"
            )

    @property
    def bound_sizes(self) -> range:
        least = 1 if self.bound_from is None else self.bound_from
        most = max(self.longest, least) if self.samples is None else self.samples
        return range(least, most + 1)


def read_bound(text: str) -> Term:
    # Imported here, since only a bound needs the logic.
    from pacproof.checks.language.reader import parse_expression
    from pacproof.checks.tools.algorithms.analysis.named_bounds import named_bound
    from pacproof.checks.tools.algorithms.expressions import BOUND_VARIABLES

    named = named_bound(text)
    return parse_expression(text, BOUND_VARIABLES, what="--bound").term if named is None else named


def read_sizes(sizes: object) -> list[int]:
    listed = []
    if isinstance(sizes, str):
        listed = list(islice(chain(*map(_span, sizes.split(","))), MAX_SIZES + 1))
    elif isinstance(sizes, Iterable):
        listed = list(islice(sizes, MAX_SIZES + 1))
    if not 0 < len(listed) <= MAX_SIZES:
        raise InputError(f"--sizes must list from 1 to the limit of {MAX_SIZES} sizes")
    for size in listed:
        require_whole(0, 10**9, size=size)
    return sorted(set(listed))


def _span(text: str) -> range:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:\.\.\s*([0-9]{1,9})\s*)?", text)
    if span := match and range(int(match[1]), int(match[2] or match[1]) + 1):
        return span
    raise InputError(f"write --sizes like 2..8 or 3,5,7, not {text!r}")


def _samples_up_to(constraints: int, longest: int) -> int:
    return sum(int(constraints**length) for length in range(longest + 1))


def _many(count: int) -> str:
    return f"{count:,}" if count < 10**15 else "more than 10^15"


def check_limits(probabilities: Sequence[Fraction], request: Request) -> None:
    count, depends_on = len(probabilities), request.depends_on
    if (samples := _samples_up_to(count, request.longest)) > MAX_SAMPLES:
        fitting = max(m for m in range(request.longest) if _samples_up_to(count, m) <= MAX_SAMPLES)
        raise InputError(
            f"{count} constraints have {_many(samples)} samples of length up to {request.longest}, "
            f"and the limit is {MAX_SAMPLES:,}; use --longest {fitting} or fewer constraints"
        )
    ordered = depends_on == "order"
    needs = []
    if request.samples is not None and request.epsilon is not None:
        calls = calls_needed(sum(map(bool, probabilities)), request.samples, depends_on)
        needs.append(("the failure probability", calls, MAX_FAILURE_CALLS))
    if request.bound is not None:
        kind: Dependence = "order" if ordered else "counts"
        calls = sum(calls_needed(count, samples, kind) for samples in request.bound_sizes)
        needs.append(("the hunt", calls, MAX_HUNT_CALLS))
    for task, calls, limit_in_order in needs:
        if calls > (limit := limit_in_order if ordered else MAX_UNORDERED_CALLS):
            shortcut = ", or give --depends-on counts or set if the order never matters"
            raise InputError(
                f"{task} needs {_many(calls)} samples, and the limit is {limit:,}; "
                f"lower --samples{shortcut if ordered else ''}"
            )
