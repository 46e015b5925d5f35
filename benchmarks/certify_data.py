"""How often the checks of `certify` refuse a table: seldom a sound one, mostly a dependent one.

Each table is written as CSV and read back, so a refusal by the reader counts too.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from measure import at_most

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.certify.certifying import checked_evidence
from pacproof.checks.tools.certify.table import Reading, read_table

SOUND, DEPENDENT = 2_000, 400
SIZES = (10, 20, 50, 100, 200, 500, 1_000, 5_000)
WIDTHS = (1, 1, 2, 3, 5, 12)

LAWS = {
    "uniform": lambda g, shape: g.random(shape),
    "normal": lambda g, shape: g.normal(size=shape),
    "Cauchy": lambda g, shape: g.standard_cauchy(shape),
    "Pareto": lambda g, shape: g.pareto(0.7, shape),
    "log-normal, to cents": lambda g, shape: g.lognormal(3, 2, shape).round(2),
    "normal, to one place": lambda g, shape: g.normal(size=shape).round(1),
    "normal, to six places": lambda g, shape: g.normal(1, 0.002, shape).round(6),
    "single precision": lambda g, shape: g.normal(1e3, 0.01, shape).astype("f4").astype(float),
    "large integers": lambda g, shape: g.integers(10**6, 10**6 + 20_000, shape),
    "dice": lambda g, shape: g.integers(1, 7, shape),
    "sevenths": lambda g, shape: g.poisson(9, shape) / 7,
    "Zipf": lambda g, shape: g.zipf(1.5, shape),
    "rare events": lambda g, shape: (g.random(shape) < 0.01).astype(int),
    "prices": lambda g, shape: g.choice([4.95, 19.99, 149.99, 1299.0], shape),
    "mostly zero": lambda g, shape: g.exponential(size=shape) * (g.random(shape) < 0.2),
    "cut off": lambda g, shape: g.normal(size=shape).clip(-np.e / 2, np.pi / 3),
    "tied columns": lambda g, shape: g.random((shape[0], 1)).round(3) * range(1, shape[1] + 1),
}
# Each keeps the order of the values, or rounds them.
SHAPES = (lambda x: x, np.exp, lambda x: x.round(1), lambda x: x.round())


def refusal(table: np.ndarray, file: Path) -> str | None:
    names = ",".join(f"x{i}" for i in range(table.shape[1]))
    file.write_text("\n".join([names, *(",".join(map(repr, row)) for row in table.tolist())]))
    try:
        checked_evidence(read_table(file, Reading()), independent=False)
    except InputError as error:
        return str(error)
    return None


def sound(seed: int) -> tuple[str, np.ndarray]:
    chance, name = np.random.default_rng(seed), list(LAWS)[seed % len(LAWS)]
    return name, LAWS[name](chance, (chance.choice(SIZES), chance.choice(WIDTHS)))


def dependent(seed: int, correlation: float) -> np.ndarray:
    """One column of 500 rows has this correlation at lag one. Any others are independent."""
    chance = np.random.default_rng(seed)
    table = chance.normal(size=(500, chance.choice(WIDTHS)))
    for row in range(1, len(table)):
        table[row, 0] = (
            correlation * table[row - 1, 0] + (1 - correlation**2) ** 0.5 * table[row, 0]
        )
    return SHAPES[seed % len(SHAPES)](table)


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        file, refused = Path(folder) / "table.csv", Counter[str]()
        for seed in range(SOUND):
            name, table = sound(seed)
            if reason := refusal(table, file):
                refused[name] += 1
                print(f"  seed {seed}, {name}, {table.shape}: {reason[:200]}")
        missed = {
            correlation: sum(not refusal(dependent(s, correlation), file) for s in range(DEPENDENT))
            for correlation in (0.5, 0.3, 0.2)
        }
    results = [
        at_most("independent tables refused", refused.total(), SOUND, 0.001, "tables"),
        at_most("missed at a correlation of 0.5", missed.pop(0.5), DEPENDENT, 0.05, "tables"),
    ]
    for correlation, count in missed.items():
        print(f"missed at a correlation of {correlation}: {count} of {DEPENDENT}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
