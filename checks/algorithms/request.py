"""What `analyze` is asked to do, and the limits on that."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pacproof.checks.algorithms.hunt import Bound
from pacproof.checks.algorithms.probability import Dependence, calls_needed
from pacproof.checks.errors import InputError

MAX_LONGEST = 16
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
    depends_on: Dependence = "order"
    # The largest size at which to solve Definition 5, or None for none.
    schemes: int | None = 3
    recheck: int = 32
    bound: Bound | None = None
    bound_from: int = 1

    @property
    def hunted_sizes(self) -> range:
        most = max(self.longest, self.bound_from) if self.samples is None else self.samples
        return range(self.bound_from, most + 1)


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
        calls = sum(calls_needed(count, samples, kind) for samples in request.hunted_sizes)
        needs.append(("the hunt", calls, MAX_HUNT_CALLS))
    for task, calls, limit_in_order in needs:
        if calls > (limit := limit_in_order if ordered else MAX_UNORDERED_CALLS):
            shortcut = ", or give --depends-on counts or set if the order never matters"
            raise InputError(
                f"{task} needs {_many(calls)} samples, and the limit is {limit:,}; "
                f"lower --samples{shortcut if ordered else ''}"
            )
