"""Times `bound` against the floating-point bisections that it replaces, in one process."""

import math
import sys
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

import numpy
from scipy.special import gammaln  # type: ignore[import-untyped]
from scipy.stats import binom  # type: ignore[import-untyped]

from pacproof.checks.cli.bound import bound

BETA = "1e-6"
SUPPORT = 100
# Both sides find twelve significant digits.
TOLERANCE = 1e-12
FLAT = 3


def seconds(work: Callable[[], object]) -> float:
    """The least CPU time of several runs, which other load on the machine disturbs least."""
    times: list[float] = []
    while len(times) < 3 or (sum(times) < 0.2 and len(times) < 50):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def bisect(holds: Callable[[float], bool], bad: float, good: float) -> float:
    while abs(good - bad) > TOLERANCE * max(good, bad):
        middle = (good + bad) / 2
        bad, good = (bad, middle) if holds(middle) else (middle, good)
    return good


def numpy_support(k: int, n: int) -> tuple[float, float]:
    """The sums as printed, in logarithms so that they do not overflow."""
    i = numpy.arange(k, 4 * n + 1)
    log_terms = gammaln(i + 1) - gammaln(i - k + 1)
    log_terms += numpy.where(
        i < n, math.log(float(BETA) / (2 * n)), math.log(float(BETA) / (6 * n))
    )
    log_terms = numpy.delete(log_terms - (gammaln(n + 1) - gammaln(n - k + 1)), n - k)
    powers = numpy.delete(i - n, n - k).astype(float)

    def outside(epsilon: float) -> bool:
        exponents = log_terms + powers * math.log1p(-epsilon)
        top = exponents.max()
        return bool(top + math.log(numpy.exp(exponents - top).sum()) >= 0)

    return bisect(outside, k / n, 0), bisect(outside, k / n, 1)


def scipy_samples(d: int, epsilon: float) -> float:
    def holds(n: int) -> bool:
        return bool(binom.cdf(d - 1, n, epsilon) <= float(BETA))

    # The bracket's upper end is the usual closed-form sample size.
    bad, good = d - 1, math.ceil(2 / epsilon * (d - math.log(float(BETA))))
    while good - bad > 1:
        middle = (good + bad) // 2
        bad, good = (bad, middle) if holds(middle) else (middle, good)
    return good


def scipy_epsilon(d: int, n: int) -> float:
    return bisect(lambda epsilon: bool(binom.cdf(d - 1, n, epsilon) <= float(BETA)), 0, 1)


def our_support(n: int) -> tuple[float, float]:
    found = bound("support", support=SUPPORT, samples=n, beta=BETA)
    return float(found.epsilon_lower or 0), float(found.epsilon)


def our_samples(d: int, epsilon: float) -> float:
    return bound("convex", dimension=d, epsilon=str(epsilon), beta=BETA).samples


def our_epsilon(d: int, n: int) -> float:
    return float(bound("convex", dimension=d, samples=n, beta=BETA).epsilon)


def race(name: str, ours: Callable[[], object], theirs: Callable[[], object], target: int) -> bool:
    agree = numpy.allclose(numpy.array(ours()), numpy.array(theirs()), rtol=1e-7, atol=0)
    mine, baseline = seconds(ours), seconds(theirs)
    met = agree and baseline / mine >= target
    print(
        f"{name:<32}{mine * 1e3:8.2f} ms, baseline {baseline * 1e3:8.2f} ms: "
        f"{baseline / mine:6.1f} times as fast (target {target})"
        + ("" if met else " MISSED" if agree else " THE ANSWERS DIFFER")
    )
    return met


def stays_flat(kind: str, count: str, exponent: int) -> bool:
    def risk(samples: int) -> object:
        return bound(kind, samples=samples, beta=BETA, **{count: SUPPORT})

    small, large = partial(risk, 10**5), partial(risk, 10**exponent)
    slower, larger = seconds(large) / seconds(small), peak_bytes(large) / peak_bytes(small)
    met = max(slower, larger) <= FLAT
    print(
        f"{kind}, N = 10^{exponent} against 10^5:  {slower:.2f} times the time, "
        f"{larger:.2f} times the Python heap of {peak_bytes(small):,} bytes (limit {FLAT})"
        + ("" if met else " MISSED")
    )
    return met


def main() -> int:
    ours, theirs = partial(our_support, 10**5), partial(numpy_support, SUPPORT, 10**5)
    results = [race("support, k = 100, N = 10^5", ours, theirs, 50)]
    results += [stays_flat("support", "support", exponent) for exponent in (6, 7, 8, 9)]
    results += [stays_flat("observed", "support", 9), stays_flat("test-set", "errors", 9)]
    for d in (1, 10, 100, 1000):
        for unknown, mine, baseline, given in (
            ("N", our_samples, scipy_samples, 0.05),
            ("epsilon", our_epsilon, scipy_epsilon, 100_000),
        ):
            pair = partial(mine, d, given), partial(baseline, d, given)
            results.append(race(f"convex, d = {d}, for {unknown}", *pair, 1))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
