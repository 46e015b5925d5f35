"""`search` on the monotone conjecture, against the same clauses put to z3's Python API."""

import json
import resource
import subprocess
import sys
import time

import z3
from measure import PACPROOF, at_most

from pacproof.checks.tools.algorithms.search.conjecture import goal, read_conjecture
from pacproof.checks.tools.algorithms.search.encoding import Encoding
from pacproof.checks.tools.algorithms.search.searching import find_table

FORMULA = "consistent and stable and monotone and dvc <= 1 -> strong_compression <= 2"
COMPARED, LARGEST = 8, 12


def z3_seconds(clauses: list[list[int]]) -> float:
    """The clauses are ready, and each literal is built once: both favour the baseline."""
    started = time.process_time()
    literals = {}
    for variable in {abs(literal) for clause in clauses for literal in clause}:
        literals[variable] = z3.Bool(f"x{variable}")
        literals[-variable] = z3.Not(literals[variable])
    solver = z3.Solver()
    for clause in clauses:
        solver.add(z3.Or([literals[literal] for literal in clause]))
    if solver.check() != z3.unsat:
        sys.exit("z3 does not agree that there is no counterexample")
    return time.process_time() - started


def own_seconds() -> float:
    started = time.process_time()
    if find_table(goal(read_conjecture(FORMULA), COMPARED, False), COMPARED) is not None:
        sys.exit("search found a counterexample")
    return time.process_time() - started


def main() -> int:
    clauses = list(Encoding(goal(read_conjecture(FORMULA), COMPARED, False), COMPARED).clauses())
    rounds = [(own_seconds(), z3_seconds(clauses)) for _ in range(3)]
    figure, baseline = map(min, zip(*rounds, strict=True))
    name = f"search / z3 on {len(clauses):,} clauses for {COMPARED} constraints, CPU"
    quick = at_most(name, figure, baseline, 1 / 10)

    command = [*PACPROOF, "search", FORMULA, "--up-to", str(LARGEST), "--json"]
    (claim,) = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)[
        "claims"
    ]
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = usage.ru_utime + usage.ru_stime
    print(f"up to {LARGEST} constraints: {claim['verdict']}, in {seconds:.1f} s of CPU")
    return 0 if quick and claim["verdict"] == "bounded" else 1


if __name__ == "__main__":
    sys.exit(main())
