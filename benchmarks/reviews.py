"""Importing a manuscript grows with its length, and `--watch` costs little beyond the edit."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from measure import IMPORTS, PACPROOF, at_most, cost, median_costs

FEW, MANY = 100, 1_000
EDITS = 5

RESULT = r"""
\begin{{lemma}} Let $x > 0$ and let $n$ be a positive integer. Then $x^2 + {k} n \ge 2x - 1$.
\end{{lemma}}
\begin{{proof}} We have \[ x^2 + {k} n \ge x^2 \ge 2x - 1. \] \end{{proof}}
"""


def write_manuscript(folder: Path, count: int) -> str:
    body = "".join(RESULT.format(k=k) for k in range(1, count + 1))
    file = folder / f"paper_{count}.tex"
    file.write_text(rf"\newtheorem{{lemma}}{{Lemma}}\begin{{document}}{body}\end{{document}}")
    return str(file)


def import_seconds(folder: Path, count: int) -> float:
    main = write_manuscript(folder, count)
    reviews = (folder / f"review_{count}_{run}" for run in range(3))
    return statistics.median(
        cost((*PACPROOF, "new", str(review), "--from", main)).seconds for review in reviews
    )


def verdicts(answer: dict[str, Any]) -> dict[str, str]:
    found = (each for claim in answer["claims"] for each in (claim, *claim["proof_steps"]))
    return {each["id"]: each["verdict"] for each in found}


def watch(review: Path) -> tuple[float, float, bool]:
    """Median seconds from an edit to the answer, those of the claim, and whether it is right."""
    for module in review.glob("lemma_*.py"):
        module.write_text(module.read_text().replace("    draft=True,\n", ""))
    command, edited = (*PACPROOF, "check", str(review), "--json"), review / "lemma_7.py"
    rounds, own = [], []
    with subprocess.Popen(
        (*command, "--watch"), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:

        def answer() -> dict[str, Any]:
            assert process.stdout is not None
            lines = list(iter(process.stdout.readline, "}\n"))
            return dict(json.loads("".join(lines) + "}"))

        try:
            last, text = answer(), edited.read_text()
            for edit in range(EDITS):
                started = time.perf_counter()
                edited.write_text(text.replace(r"\ge 2x - 1$", rf"\ge 2x + {edit + 7}$"))
                last = answer()
                rounds.append(time.perf_counter() - started)
                own += [each["seconds"] for each in last["claims"] if each["id"].endswith("-7")]
        finally:
            process.terminate()
    fresh = subprocess.run((*command, "--fresh"), capture_output=True, text=True, check=False)
    agree = verdicts(last) == verdicts(json.loads(fresh.stdout))
    return statistics.median(rounds), statistics.median(own), agree


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (import_seconds(Path(scratch), count) for count in (FEW, MANY))
        met = [at_most(f"importing {MANY:,} results / {FEW}", many, few, 12)]
        seconds, own, agree = watch(Path(scratch, f"review_{FEW}_0"))
    (imports,) = median_costs(IMPORTS, repeats=5)
    name = f"--watch after one edit among {FEW} claims, less that claim / imports"
    met.append(at_most(name, seconds - own, imports.seconds, 3))
    print(f"its verdicts are those of --fresh: {'yes' if agree else 'NO'}")
    return 0 if all(met) and agree else 1


if __name__ == "__main__":
    sys.exit(main())
