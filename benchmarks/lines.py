"""`pacproof ask` on true inequalities of the field: how many it proves in 10 s of processor time.

The lines of `lines.tsv` are model-translated from the sources that they name, some from memory.
Those of `more_lines.tsv` were model-written before the methods. All are model-labelled as true.
"""

import argparse
import csv
import json
import resource
import sys
from pathlib import Path

from measure import PACPROOF, processor_time

FILES = ("lines.tsv", "more_lines.tsv")
SECONDS = 10
TARGET = 0.9
# Long enough for a loaded machine to give a line its processor time.
WALL_SECONDS = 100


def limit_processor_time() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))


def command_for(row: dict[str, str], *more: str) -> list[str]:
    options = [f"--{kind}={row[kind]}" for kind in ("nat", "int", "real") if row[kind]]
    options += [f"--given={each}" for each in row["given"].split(" ; ") if each]
    return [*PACPROOF, "ask", *options, "--json", *more, "--", row["statement"]]


def attempt(row: dict[str, str]) -> tuple[str, float]:
    """The verdict, and the processor time of the command and all its children."""
    command = command_for(row, f"--timeout={WALL_SECONDS}")
    output, seconds = processor_time(command, preexec_fn=limit_processor_time)
    (claim,) = json.loads(output)["claims"]
    was_stopped = claim["verdict"] == "error" and seconds >= SECONDS
    return "unknown" if was_stopped else claim["verdict"], seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verbose", action="store_true", help="print the lines that succeed too")
    parser.add_argument("--file", choices=FILES, help="only this one")
    options, is_met = parser.parse_args(), True
    for name in [options.file] if options.file else FILES:
        with Path(__file__).with_name(name).open(encoding="utf-8", newline="") as file:
            rows = list(csv.DictReader(file, delimiter="\t"))
        proved = 0
        for row in rows:
            verdict, seconds = attempt(row)
            succeeded = verdict == "proved" and seconds <= SECONDS
            proved += succeeded
            is_met &= verdict in ("proved", "unknown")
            if options.verbose or not succeeded:
                print(f"  {row['id']}: {verdict} in {seconds:.1f} s", flush=True)
        share = proved / len(rows)
        is_met &= share >= TARGET
        print(f"{name}: {proved} / {len(rows)} = {share:.0%} (target: at least {TARGET:.0%})")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
