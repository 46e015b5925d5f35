"""The whole of `pacproof check` on two cores, against importing sympy, z3 and rich."""

import os
import re
import sys

from measure import IMPORTS, PACPROOF, at_most, median_costs

JOBS = 2
MEBIBYTE = 1 << 20


def main() -> int:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:JOBS])
    command = (*PACPROOF, "check", "--fresh", "--jobs", str(JOBS))
    check, imports = median_costs(command, IMPORTS, repeats=3)
    (count,) = re.findall(r"([\d,]+) solver obligations", " ".join(check.output.split()))
    thousands = int(count.replace(",", "")) / 1000
    # An upper bound: the parent and each child as large as the largest, with no page shared.
    memory = (JOBS + 1) * check.peak_bytes / MEBIBYTE
    fast = at_most(
        f"check, for each 1,000 of {count} obligations / imports",
        check.seconds / thousands,
        imports.seconds,
        5,
    )
    small = at_most("memory of check / limit", memory, 1024, 1, "MiB")
    return 0 if fast and small else 1


if __name__ == "__main__":
    sys.exit(main())
