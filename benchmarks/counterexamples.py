"""How much faster the search looks at points than exact evaluation of the same points would."""

import csv
import resource
import sys
import time
from fractions import Fraction
from pathlib import Path
from random import Random

import numpy as np
from measure import at_most

import pacproof as pp
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.refuter.descent import Descent
from pacproof.checks.refuter.drafts import Given
from pacproof.checks.refuter.problems import problems_of

STEPS = 2_000_000
EXACT_SECONDS = 40


class Watched(Descent):
    """Keeps the points that were evaluated in full."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.seen = []

    def _scores(self, draft):
        scores = super()._scores(draft)
        values = [self._floats.values[each.key] for each in self.problem.variables]
        self.seen.append(np.column_stack(values)[scores < 2])
        return scores


def measure(name, statement):
    (problem,) = problems_of(statement, with_domains=False)
    descent = Watched(problem, [], Given({}, {}), {}, Random(0))
    started = time.process_time()
    while descent.steps < STEPS:
        descent.run()
    points = np.concatenate(descent.seen)
    in_floats = (time.process_time() - started) / len(points)

    # A few long sums take most of the exact time, so the sample must be uniform and large.
    evaluator, times = Evaluator(), []
    evaluator.audit = None
    deadline = time.process_time() + EXACT_SECONDS
    for point in np.random.default_rng(0).permutation(points):
        if (started := time.process_time()) > deadline:
            break
        for each, value in zip(problem.variables, point.tolist(), strict=True):
            evaluator.values[each.key] = Fraction(value) if each.sort is pp.REAL else int(value)
        evaluator.truth(pp.implies(*problem.hypotheses, problem.conclusion))
        times.append(time.process_time() - started)
    exactly = np.mean(times)
    print(
        f"{name}: {1 / in_floats:,.0f} points a second, against {1 / exactly:,.1f} on "
        f"{len(times):,} of them; {np.median(times) / in_floats:,.0f} times as fast at the median"
    )
    return at_most(f"{name}, 1,000 points against one", 1000 * in_floats, exactly, 1)


def main():
    with Path(__file__).with_name("lines.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if "^i*(1-" in row["statement"]]
    met = []
    for row in rows:
        names = {kind: row[kind] for kind in ("nat", "int", "real")}
        statement = pp.formula(row["statement"], given=row["given"].split(" ; "), **names)
        met.append(measure(row["id"], statement))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    peak /= 2**20 if sys.platform == "darwin" else 2**10
    return 0 if all([*met, at_most("memory", peak, 1024, 1, "MiB")]) else 1


if __name__ == "__main__":
    sys.exit(main())
