"""The SAT encoding against the code of `analyze`."""

import random
from functools import cache
from itertools import product

import pytest
from pysat.solvers import Cadical195

from pacproof.checks.claims.records import Verdict
from pacproof.checks.tools.algorithms.definitions.findings import DIMENSIONS, PROPERTIES
from pacproof.checks.tools.algorithms.search import counting, searching
from pacproof.checks.tools.algorithms.search.conjecture import goal, holds, read_conjecture
from pacproof.checks.tools.algorithms.search.counting import count_tables
from pacproof.checks.tools.algorithms.search.encoding import Encoding, estimated_clauses
from pacproof.checks.tools.algorithms.search.searching import find_table
from pacproof.checks.tools.algorithms.search.tables import analyze_table

analyzed = cache(analyze_table)


def atoms(size):
    return [*PROPERTIES, *(f"{name} <= {k}" for name in DIMENSIONS for k in range(size + 1))]


def random_table(size, rng):
    """Uniform tables have hardly any property, so most of these are built to have some."""
    sets, density = range(1 << size), rng.choice([0.1, 0.3, 0.6])
    table = [sum(1 << z for z in range(size) if rng.random() < density) for _ in sets]
    style = rng.choice(["any", "consistent", "stable", "closure", "few"])
    closed = [(1 << size) - 1, *rng.sample(sets, rng.randrange(len(sets)))]
    for s in sets:
        if style == "closure":
            table[s] = sum(
                1 << z for z in range(size) if all(c >> z & 1 for c in closed if c & s == s)
            )
        elif style == "few":
            table[s] = rng.choice(table[:2])
        elif style != "any":
            table[s] |= s
        if style == "stable":
            smaller = (table[r] for r in range(1, s) if r & s == r and table[r] & s == s)
            table[s] = next(smaller, table[s])
    if rng.random() < 0.3:
        table[rng.choice([0, rng.choice(sets)])] ^= 1 << rng.randrange(size)
    return tuple(table)


@cache
def tables(size):
    if size <= 2:
        return list(product(range(1 << size), repeat=1 << size))
    rng = random.Random(size)
    return [random_table(size, rng) for _ in range(300 if size == 3 else 120)]


class Unrenamed(Encoding):
    """Renaming is sound for some table of each class, and so not for one pinned table."""

    def _goal(self, goal, renamable):
        return super()._goal(goal, False)


def pinned(encoding, table):
    rows = zip(encoding.entries, table, strict=True)
    return [e if mask >> z & 1 else -e for row, mask in rows for z, e in enumerate(row)]


@pytest.mark.parametrize("size", [1, 2, 3, 4])
@pytest.mark.parametrize("positive", [True, False])
@pytest.mark.parametrize("for_count", [True, False])
def test_each_atom_means_what_analyze_finds(size, positive, for_count):
    for text in atoms(size):
        atom = read_conjecture(text)
        encoding = Unrenamed(goal(atom, size, positive), size, counting=for_count)
        with Cadical195() as solver:
            for clause in encoding.clauses():
                solver.add_clause(clause)
            for table in tables(size):
                expected = holds(atom, analyzed(table)) == positive
                assert solver.solve(pinned(encoding, table)) == expected, (text, table)


@pytest.mark.parametrize("size", [3, 4])
def test_with_renaming_an_atom_holds_for_some_renamed_table_just_when_it_holds(size):
    for text in atoms(size)[len(PROPERTIES) :]:
        atom = read_conjecture(text)
        encoding = Encoding(goal(atom, size, False), size)
        renamings = counting._renamings(encoding)
        with Cadical195() as solver:
            for clause in encoding.clauses():
                solver.add_clause(clause)
            for table in tables(size)[:60]:
                literals = pinned(encoding, table)
                images = ([r[e] if e > 0 else -r[-e] for e in literals] for r in renamings)
                assert any(map(solver.solve, images)) != holds(atom, analyzed(table)), (text, table)


@pytest.mark.parametrize("size", [3, 4])
def test_the_random_tables_make_each_atom_both_true_and_false(size):
    for text in atoms(size - 1):
        assert len({holds(read_conjecture(text), analyzed(t)) for t in tables(size)}) == 2, text


def test_one_sample_for_each_set_finds_what_all_samples_find():
    for table in tables(2) + tables(3) + tables(4):
        full, short = analyzed(table), analyze_table(table, in_full=False)
        assert full.violations.keys() == short.violations.keys()
        assert [full.values[n] for n in DIMENSIONS] == [short.values[n] for n in DIMENSIONS]
        assert not full.at_scope


def random_formula(rng, depth):
    if depth == 0:
        number = rng.choice([*DIMENSIONS, "-1", "0", "1", "1", "3/2", "2", "2", "max(1, dvc)"])
        sign = rng.choice(["<", "<=", "=", "!=", ">=", ">"])
        return rng.choice([f"{rng.choice(DIMENSIONS)} {sign} {number}", rng.choice(PROPERTIES)])
    left, right = (random_formula(rng, rng.randrange(depth)) for _ in range(2))
    connective = rng.choice(["and", "and", "or", "->", "<->"])
    return f"{rng.choice(['', 'not '])}(({left}) {connective} ({right}))"


@pytest.mark.parametrize("batch", [counting.BATCH_ENTRIES, 2])
def test_random_formulas_are_counted_and_decided_as_by_enumeration(batch, monkeypatch):
    monkeypatch.setattr(counting, "BATCH_ENTRIES", batch)
    monkeypatch.setattr(counting, "SOLVER_USES", 3)
    rng = random.Random(batch)
    for _ in range(60):
        text, size = random_formula(rng, 3), rng.choice([1, 2, 2])
        formula = read_conjecture(text)
        expected = sum(holds(formula, analyzed(table)) for table in tables(size))
        assert count_tables(goal(formula, size), size) == expected, text
        found = find_table(goal(formula, size), size)
        assert (found is not None) == (expected > 0), text
        assert found is None or holds(formula, analyzed(found)), text


def test_renaming_loses_no_table_in_a_conjunction_of_sets_that_must_exist():
    rng = random.Random(0)
    for table in rng.sample(tables(3), 40) + rng.sample(tables(4), 40):
        found = analyzed(table)
        parts = [f"{'' if found.values[name] else 'not '}{name}" for name in PROPERTIES]
        parts += [f"{name} = {found.values[name]}" for name in DIMENSIONS]
        formula, size = read_conjecture(" and ".join(parts)), len(found.constraints)
        assert holds(formula, analyzed(find_table(goal(formula, size), size)))


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ("consistent and stable_from_empty", [2, 9, 246]),
        # The closure operators on a set.
        ("consistent and stable_from_empty and monotone", [2, 7, 61, 2480]),
        # One monotone Boolean function for each constraint, and Dedekind's 2, 3, 6, 20 of those.
        ("monotone", [3, 6**2, 20**3]),
        ("consistent and monotone", [2, 3**2, 6**3, 20**4]),
        ("consistent", [2, 2**4, 2**12, 2**32]),
        ("not consistent", [2, 2**8 - 2**4, 2**24 - 2**12]),
        ("vc = 0", [2, 4, 8, 16, 32]),
    ],
)
def test_known_counts(text, counts):
    formula = read_conjecture(text)
    assert [count_tables(goal(formula, n), n) for n in range(1, len(counts) + 1)] == counts


def test_the_estimate_is_near_the_number_of_clauses():
    for text, positive in product(
        ["stable", "monotone", *(f"{n} <= 2" for n in DIMENSIONS)], (0, 1)
    ):
        wanted = goal(read_conjecture(text), 7, bool(positive))
        written = sum(1 for _ in Encoding(wanted, 7).clauses())
        assert written <= 2 * estimated_clauses(wanted, 7) <= 8 * written + 100, (text, positive)


def test_a_table_that_analyze_does_not_confirm_is_an_error(monkeypatch):
    monkeypatch.setattr(searching, "find_table", lambda wanted, size: (0, 1))
    result, example = searching.search_up_to(
        read_conjecture("consistent"), "consistent", 1, seconds=60
    )
    assert result.verdict is Verdict.ERROR and example is None
