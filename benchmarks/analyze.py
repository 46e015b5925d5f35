"""`analyze` on half circle, with 13 points, against its calls of `decide` alone.

The points are integers here, which makes `decide` far cheaper than in the example, and the target
harder. Start-up and Definition 5 are left out; the guards on each call are not.
"""

import sys
import time
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product

from measure import at_most

from pacproof.checks.tools.algorithms.analysis.analyzing import AtSize, analyze_size
from pacproof.checks.tools.algorithms.analysis.guarded import GuardedAlgorithm
from pacproof.checks.tools.algorithms.analysis.request import Request
from pacproof.checks.tools.algorithms.analysis.supervision import Trace

POINTS, LONGEST, REPEATS = 13, 4, 7
ARCS = [frozenset((p + k) % POINTS for k in range(POINTS // 2 + 1)) for p in range(POINTS)]

Decide = Callable[[tuple[int, ...]], frozenset[int]]


def decide(sample: tuple[int, ...]) -> frozenset[int]:
    for point in sample:
        if all((other - point) % POINTS <= POINTS // 2 for other in sample):
            return ARCS[point]
    return frozenset(sample)


def analysis(function: Decide) -> AtSize:
    algorithm = GuardedAlgorithm(
        range(POINTS), function, frozenset.__contains__, None, Trace(), __file__
    )
    return analyze_size(
        algorithm, [Fraction(1, POINTS)] * POINTS, Request(LONGEST, schemes=None), None
    )


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def main() -> int:
    samples = [s for length in range(LONGEST + 1) for s in product(range(POINTS), repeat=length)]

    def calls_alone() -> None:
        for sample in samples:
            decide(sample)

    calls: Counter[tuple[int, ...]] = Counter()

    def counted(sample: tuple[int, ...]) -> frozenset[int]:
        calls[sample] += 1
        return decide(sample)

    rechecked = analysis(counted).rechecked
    once = calls.keys() == set(samples) and calls.total() - rechecked == len(samples)
    print(
        f"calls of decide / samples: {calls.total():,} / {len(samples):,} = "
        f"{calls.total() / len(samples):.4f} (target: one each, and {rechecked} rechecks for "
        f"determinism){'' if once else ' MISSED'}"
    )
    rounds = [
        (cpu_seconds(lambda: analysis(decide)), cpu_seconds(calls_alone)) for _ in range(REPEATS)
    ]
    figure, baseline = map(min, zip(*rounds, strict=True))
    quick = at_most("analysis / its calls of decide alone, CPU", figure, baseline, 5)
    return 0 if once and quick else 1


if __name__ == "__main__":
    sys.exit(main())
