"""`pacproof ask` on statements as papers write them: how many it reads, refutes and proves.

The rows of `statements.tsv` are model-written and model-labelled. The methods were developed on
them, so these are development scores. A group is the rows whose ids share their letters.
"""

import argparse
import csv
import json
import re
import resource
import statistics
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from measure import IMPORTS, PACPROOF, at_most, processor_time

from pacproof.checks.core.processes.limits import available_cores

SECONDS = 30
# By a row's label: the answer that it deserves, and the share of a group that must get it.
DESERVED = {
    "true": ("proved", 0.8),
    "false": ("refuted", 1.0),
    "undefined": ("undefined", 1.0),
    "refused": ("refused", 1.0),
    "unproved": ("unknown", 1.0),
}
# The neighbours were written to find what the search misses, so it need not find them all.
LOWER_TARGETS = {("X", "false"): 0.9, ("Y", "false"): 0.9}
# For the groups of the language's own rows: the median's limit, in times the imports.
MEDIANS = {("N", "false"): 3, ("P", "false"): 3, ("P", "true"): 6}
MOST_MEBIBYTES = 1024


class Outcome(NamedTuple):
    truth: str
    answer: str
    seconds: float

    @property
    def is_deserved(self) -> bool:
        return self.answer == DESERVED[self.truth][0] and self.seconds <= SECONDS

    @property
    def is_wrong(self) -> bool:
        return self.answer not in (DESERVED[self.truth][0], "unknown")


def attempt(row: dict[str, str]) -> Outcome:
    output, seconds = processor_time((*PACPROOF, "ask", "--json", "--", row["statement"]))
    claims = json.loads(output or "{}").get("claims")
    return Outcome(row["truth"], claims[0]["verdict"] if claims else "refused", seconds)


def report(group: str, outcomes: list[Outcome], baseline: float) -> bool:
    readable = [each for each in outcomes if each.truth != "refused"]
    read = sum(each.answer != "refused" for each in readable)
    wrong = sum(each.is_wrong for each in outcomes)
    print(f"{group}: read {read} / {len(readable)}, answered wrongly {wrong} (target: none)")
    is_met = not wrong
    for truth, (answer, usual) in DESERVED.items():
        if own := [each for each in outcomes if each.truth == truth]:
            target = LOWER_TARGETS.get((group, truth), usual)
            ratios = [each.seconds / baseline for each in own if each.is_deserved]
            is_met &= len(ratios) >= target * len(own)
            print(f"  {answer}: {len(ratios)} / {len(own)} (target: at least {target:.0%})", end="")
            median, most = statistics.median(ratios or [0]), max(ratios, default=0)
            limit = MEDIANS.get((group, truth))
            is_met &= limit is None or median <= limit
            aim = f" (target: a median of at most {limit})" if limit else ""
            print(f"; median {median:.1f} and at most {most:.1f} times the imports{aim}")
    return is_met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="?", default=".*", help="a regular expression for the ids")
    parser.add_argument("--verbose", action="store_true", help="print the rows that succeed too")
    parser.add_argument("--table", type=Path, default=Path(__file__).with_suffix(".tsv"))
    options, is_met = parser.parse_args(), True
    with options.table.open(encoding="utf-8", newline="") as file:
        table = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        rows = [row for row in table if re.fullmatch(options.rows, row["id"])]
    baseline = statistics.median(processor_time(IMPORTS)[1] for _ in range(3))
    rows.sort(key=lambda row: row["id"])
    for group, members in groupby(rows, key=lambda row: row["id"].rstrip("0123456789")):
        own, outcomes = list(members), []
        # A time that is held against the imports is measured as they are, with nothing beside it.
        is_timed = any(group == timed for timed, _ in MEDIANS)
        with ThreadPoolExecutor(1 if is_timed else available_cores()) as pool:
            for row, outcome in zip(own, pool.map(attempt, own), strict=True):
                outcomes.append(outcome)
                if options.verbose or not outcome.is_deserved:
                    print(f"  {row['id']}: {outcome.answer} in {outcome.seconds:.1f} s", flush=True)
        is_met &= report(group, outcomes, baseline)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    peak /= 2**20 if sys.platform == "darwin" else 2**10
    is_met &= at_most("memory of the largest process", peak, MOST_MEBIBYTES, 1, "MiB")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
