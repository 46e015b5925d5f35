"""Tables: maps from the set of sampled constraints to the set of satisfied ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from pacproof.checks.tools.algorithms.definitions.algorithm import FiniteAlgorithm, SetAlgorithm
from pacproof.checks.tools.algorithms.definitions.findings import Findings, find_all
from pacproof.checks.tools.algorithms.definitions.labels import set_text

# Sets are masks, and entry S is the set that is satisfied when S is sampled.
Table = tuple[int, ...]

# Above this many constraints, there are too many samples to run every order and repeat.
LARGEST_IN_FULL = 5


def size_of(table: Table) -> int:
    return len(table).bit_length() - 1


def members(mask: int) -> list[int]:
    return [i for i in range(mask.bit_length()) if mask >> i & 1]


def subsets(size: int, count: int) -> list[int]:
    """The masks of `count` constraints out of `size`."""
    return [sum(1 << i for i in chosen) for chosen in combinations(range(size), count)]


def rows(table: Table) -> Iterator[tuple[list[int], list[int]]]:
    """Each sampled set and its satisfied set, smallest first."""
    size = size_of(table)
    for count in range(size + 1):
        yield from ((members(mask), members(table[mask])) for mask in subsets(size, count))


def analyze_table(table: Table, *, in_full: bool | None = None) -> Findings:
    """What `analyze` finds when its scope stops nothing: all constraints, and one repeat."""
    size = size_of(table)
    if in_full is None:
        in_full = size <= LARGEST_IN_FULL
    decisions = [frozenset(members(mask)) for mask in table]

    def decide(sample: tuple[int, ...]) -> frozenset[int]:
        return decisions[sum(1 << i for i in set(sample))]

    kind = FiniteAlgorithm if in_full else SetAlgorithm
    return find_all(kind(range(size), decide, frozenset.__contains__), size + 1)


def table_source(table: Table, statement: str) -> str:
    """The table as a file for `analyze`."""
    size = size_of(table)
    printable = "".join(c if c.isprintable() else " " for c in statement)
    entries = "".join(
        f"    {tuple(sampled)}: {set_text(satisfied) if satisfied else 'set()'},\n"
        for sampled, satisfied in rows(table)
    )
    return f'''"""Found by `pacproof search`. Analyze it with `--longest {size + 1}`."""

# It refutes {printable}

constraints = range({size})

# The sampled constraints, and those that the decision satisfies.
TABLE = {{
{entries}}}


def decide(sample):
    return frozenset(TABLE[tuple(sorted(set(sample)))])


def satisfies(decision, constraint):
    return constraint in decision
'''
