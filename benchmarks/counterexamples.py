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
from pacproof.checks.counterexamples.descent import Descent
from pacproof.checks.counterexamples.drafts import Given
from pacproof.checks.counterexamples.problems import problems_of
from pacproof.checks.evaluation.evaluator import Evaluator

STEPS = 600_000
EXACT_SECONDS = 10


class Watched(Descent):
    """Keeps one point of each generation, among those that were evaluated in full."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.seen, self.evaluated = [], 0

    def _scores(self, draft):
        scores = super()._scores(draft)
        lanes = np.flatnonzero(scores < 2)
        self.evaluated += len(lanes)
        for lane in lanes[:: len(scores) // 2][1:] if len(lanes) else ():
            values = self._floats.values
            self.seen.append({key: float(value[lane]) for key, value in values.items()})
        return scores


def measure(name, statement):
    (problem,) = problems_of(statement, with_domains=False)
    descent = Watched(problem, [], Given({}, {}), {}, Random(0))
    started = time.process_time()
    while descent.steps < STEPS:
        descent.run()
    in_floats = (time.process_time() - started) / descent.evaluated

    evaluator, count = Evaluator(), 0
    evaluator.audit = None
    Random(0).shuffle(descent.seen)
    started = time.process_time()
    for point in descent.seen:
        for each in problem.variables:
            number = Fraction(point[each.key])
            evaluator.values[each.key] = number if each.sort is pp.REAL else int(number)
        evaluator.truth(pp.implies(*problem.hypotheses, problem.conclusion))
        count += 1
        if time.process_time() - started > EXACT_SECONDS:
            break
    exactly = (time.process_time() - started) / count
    print(f"{name}: {1 / in_floats:,.0f} points a second, against {1 / exactly:,.1f}")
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
