"""Counts the solves of `certify` on a linear program, and measures how its cost grows."""

import resource
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measure import at_most

import pacproof as pp
from pacproof.checks.tools.certify.independence import evidence_against
from pacproof.checks.tools.certify.table import Reading, read_table

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "certify"
PORTFOLIO = EXAMPLE / "portfolio.py"
SEEDS = range(1, 21)
# The cost of a run on 100 rows is taken off, so that start-up cannot hide the growth.
FEW, SMALL, LARGE = 100, 10_000, 100_000
# Ten times, with room for noise and for the solver's own cost, which is a little above linear.
PROPORTION = 13
# The children's peak: on few rows the parent's is larger, for pandas, and would hide the growth.
SCRIPT = """
import resource, sys, pacproof
pacproof.certify(*sys.argv[1:], beta="1e-6")
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
RSS_UNIT = 1 if sys.platform == "darwin" else 1024

scenarios = runpy.run_path(str(EXAMPLE / "simulate.py"))["scenarios"]


def most_solves() -> int:
    results = [pp.certify(PORTFOLIO, list(scenarios(500, seed)), beta="1e-6") for seed in SEEDS]
    counts = [found.solves for found in results if len(found.support) == 3]
    print(f"{len(counts)} of {len(SEEDS)} tables have 3 support rows: {sorted(counts)} solves")
    return max(counts)


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measured(rows: int, folder: Path, repeats: int = 3) -> tuple[float, float]:
    """CPU seconds from reading the table to the figures, and the search's peak in megabytes."""
    table = folder / f"{rows}.csv"
    table.write_text("".join(f"{a},{b},{c}\n" for a, b, c in scenarios(rows)), encoding="utf-8")
    runs = []
    for _ in range(repeats):
        before = children_seconds()
        peak = int(subprocess.check_output([sys.executable, "-c", SCRIPT, PORTFOLIO, table]))
        runs.append((children_seconds() - before, peak * RSS_UNIT / 1e6))
    return min(seconds for seconds, _ in runs), min(peak for _, peak in runs)


def checks_seconds(table: Path) -> float:
    runs = []
    for _ in range(3):
        loaded = read_table(table, Reading())
        before = time.process_time()
        evidence_against(loaded)
        runs.append(time.process_time() - before)
    return min(runs)


def main() -> int:
    results = [
        at_most("solves, against leaving out each of 500", most_solves(), 500, 0.2, "solves")
    ]
    with tempfile.TemporaryDirectory() as folder:
        few, small, large = (measured(rows, Path(folder)) for rows in (FEW, SMALL, LARGE))
        for rows, (seconds, _) in ((SMALL, small), (LARGE, large)):
            checks = checks_seconds(Path(folder) / f"{rows}.csv")
            title = f"the checks of {rows:,} rows, against all the rest"
            results.append(at_most(title, checks, seconds - checks, 0.2))
    for i, (name, unit) in enumerate([("CPU time", "s"), ("memory", "MB")]):
        title = f"{name}, {LARGE:,} rows against {SMALL:,}"
        results.append(at_most(title, large[i], small[i], 10, unit))
        results.append(
            at_most(
                "  less that of 100 rows", large[i] - few[i], small[i] - few[i], PROPORTION, unit
            )
        )
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
