"""`pacproof ask` on false inequalities: the longest that it takes to refute one."""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path

from lines import SECONDS, command_for
from measure import at_most

LINES = Path(__file__).parent.parent / "tests" / "checks" / "refuter" / "false_lines.tsv"


def main() -> int:
    with LINES.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    times = []
    for row in rows:
        started = time.perf_counter()
        run = subprocess.run(command_for(row), capture_output=True, check=False)
        seconds = time.perf_counter() - started
        (claim,) = json.loads(run.stdout)["claims"]
        print(f"  {row['id']}: {claim['verdict']} in {seconds:.1f} s", flush=True)
        times.append(seconds if claim["verdict"] == "refuted" else float("inf"))
    return 0 if at_most(f"the slowest of {len(rows)}", max(times), SECONDS, 1) else 1


if __name__ == "__main__":
    sys.exit(main())
