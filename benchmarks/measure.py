"""What the benchmarks share: timing a command, and printing a figure beside its target."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from resource import struct_rusage

# The libraries of the baseline come compiled, so pacproof must be allowed to be.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

PACPROOF = (sys.executable, "-m", "pacproof")
# The baseline that makes times comparable between machines.
IMPORTS = (sys.executable, "-c", "import sympy, z3, rich.console")


@dataclass(frozen=True)
class Cost:
    seconds: float
    # The peak resident memory of the largest single process, children included.
    peak_bytes: int
    output: str = ""


def _run(command: Sequence[str], **options) -> tuple[bytes, int, struct_rusage]:
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    return output, status, usage


def cost(command: Sequence[str]) -> Cost:
    """Run a command once. If it fails, so does the benchmark."""
    started = time.perf_counter()
    output, status, usage = _run(command)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{' '.join(command)} exited with status {os.waitstatus_to_exitcode(status)}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, peak, output.decode())


def processor_time(command: Sequence[str], **options) -> tuple[bytes, float]:
    """What a command prints, and the processor time of it and its children, whatever its status."""
    output, _, usage = _run(command, stderr=subprocess.DEVNULL, **options)
    return output, usage.ru_utime + usage.ru_stime


def median_costs(*commands: Sequence[str], repeats: int) -> list[Cost]:
    """Run the commands in turn, so that a change of load falls on all of them alike."""
    rounds = [[cost(command) for command in commands] for _ in range(repeats)]
    return [
        Cost(
            statistics.median(run.seconds for run in runs),
            max(run.peak_bytes for run in runs),
            runs[-1].output,
        )
        for runs in zip(*rounds, strict=True)
    ]


def at_most(name: str, figure: float, baseline: float, target: float, unit: str = "s") -> bool:
    """Print a figure, its baseline and their ratio, and say whether the ratio meets the target."""
    ratio = figure / baseline
    met = ratio <= target
    print(
        f"{name}: {figure:.4g} {unit} / {baseline:.4g} {unit} = {ratio:.2f} "
        f"(target: at most {target:g}){'' if met else ' MISSED'}"
    )
    return met
