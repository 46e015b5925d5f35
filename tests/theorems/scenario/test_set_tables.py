"""On a table on sets the readings are certain, so they are held to the definitions, written out."""

import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Minisat22

import pacproof as pp
from pacproof.checks.core.logic.substitution import substitute_sorts
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.theorems.scenario import definitions, readings
from pacproof.theorems.scenario.definitions import (
    A,
    S,
    X,
    Z,
    consistent,
    d,
    dvc_at_most,
    has_scheme,
    has_strong_compression,
    monotone,
    pac,
    range_shatters,
    satisfies,
    shatters,
    stable,
    vc_at_most,
)

Table, FiniteSet = pp.values.Table, pp.values.FiniteSet


def subsets(members):
    return [frozenset(c) for k in range(len(members) + 1) for c in combinations(members, k)]


class Naive:
    """The definitions on all samples that are up to two longer than there are constraints."""

    def __init__(self, carriers, values):
        self.Z, self.A, self.satisfies = carriers[Z], values[A.key], values[satisfies.key]
        longest = len(self.Z) + 2
        self.samples = [s for n in range(longest + 1) for s in product(self.Z, repeat=n)]
        self.B = {s: frozenset(self.satisfies(self.A(s))) for s in self.samples}
        self.steps = [(s[:-1], s[-1], s) for s in self.samples if s]

    def consistent(self):
        return all(set(s) <= self.B[s] for s in self.samples)

    def stable(self):
        return all(self.A(s) == self.A(tuple(sorted(s))) for s in self.samples) and all(
            (self.A(t) == self.A(s)) == (z in self.B[s]) for s, z, t in self.steps if s
        )

    def monotone(self):
        return all(self.B[s] <= self.B[t] for s, _, t in self.steps)

    def shatters(self, S):
        return all(self.B[s] & set(S) == set(s) for s in self.samples if set(s) <= set(S))

    def range_shatters(self, S):
        return len({each & set(S) for each in self.B.values()}) == 2 ** len(set(S))

    def at_most(self, is_shattered, d):
        return all(len(S) <= d for S in subsets(self.Z) if is_shattered(S))

    def compresses(self, d):
        long = (s for s in self.samples if len(s) >= d)
        return d >= 0 and all(self.A(s) in map(self.A, combinations(s, d)) for s in long)

    def has_scheme(self, d, messages):
        if d < 0 or messages < 1:
            return False
        pool, classifiers = IDPool(), set(self.B.values())
        clauses = [
            [pool.id((kept, self.B[s])) for kept in set(combinations(s, d))]
            for s in self.samples
            if len(s) >= d
        ]
        for kept in product(self.Z, repeat=d):
            rebuilt = [pool.id((kept, each)) for each in classifiers]
            clauses += CardEnc.atmost(rebuilt, messages, vpool=pool).clauses
        with Minisat22(bootstrap_with=clauses) as solver:
            return solver.solve()


def truth(formula, carriers, values):
    # With samples of length at most 1 in scope, no answer can have come from the scope.
    evaluator = Evaluator(pp.values.Universe(carriers, longest=1))
    evaluator.values, evaluator.audit = values, None
    return evaluator.value(formula)


def at_random(random, size):
    carriers = {Z: tuple(range(size)), X: tuple(range(random.randint(1, 6)))}
    sets = subsets(carriers[Z])
    meaning = {x: FiniteSet(random.choice([*sets, sets[-1]])) for x in carriers[X]}
    table = Table({each: random.choice(carriers[X]) for each in sets[:-1]}, 0, "set")
    return carriers, {A.key: table, satisfies.key: Table(meaning)}


def supplied(hypotheses, seed, known=None):
    return readings.consistent.supplier(hypotheses, known or {}, Random(seed))


WISHES = [
    [consistent(A, satisfies)],
    [stable(A, satisfies)],
    [stable(A, satisfies), has_strong_compression(A, d), ~monotone(A, satisfies)],
    [monotone(A, satisfies), dvc_at_most(A, satisfies, d), ~vc_at_most(A, satisfies, d)],
    [has_scheme(A, satisfies, d, 1), ~has_strong_compression(A, d)],
    [consistent(A, satisfies), has_strong_compression(A, d), ~has_strong_compression(A, d + 1)],
    [shatters(A, satisfies, S), pp.length(S) >= 2],
    [range_shatters(A, satisfies, S) & ~shatters(A, satisfies, S), pac(A, satisfies)],
    [pp.iff(stable(A, satisfies), ~monotone(A, satisfies)), vc_at_most(A, satisfies, d), d >= 2],
    [pp.implies(consistent(A, satisfies), ~has_scheme(A, satisfies, 1, 1))],
]


def tables():
    """Random tables have few of the properties, so the solver adds some that have them."""
    random = Random(0)
    yield from (at_random(random, size) for size in [1] * 8 + [2] * 25 + [3] * 12)
    for wish in WISHES:
        drawn = filter(None, (supplied(wish, seed) for seed in range(6)))
        yield from (each for each in drawn if len(each[0][Z]) <= 3)


def test_the_readings_are_certain_and_right_on_longer_samples():
    seen = Counter()
    for carriers, values in tables():
        naive, last = Naive(carriers, values), carriers[Z][-1]
        cases = [
            (consistent(A, satisfies), {}, naive.consistent()),
            (stable(A, satisfies), {}, naive.stable()),
            (monotone(A, satisfies), {}, naive.monotone()),
        ]
        for listed in ((), (0,), (last, last), (last, 0, last), carriers[Z]):
            given = {S.key: listed}
            cases += [(shatters(A, satisfies, S), given, naive.shatters(listed))]
            cases += [(range_shatters(A, satisfies, S), given, naive.range_shatters(listed))]
        for k in range(-1, last + 3):
            cases += [
                (vc_at_most(A, satisfies, k), {}, naive.at_most(naive.range_shatters, k)),
                (dvc_at_most(A, satisfies, k), {}, naive.at_most(naive.shatters, k)),
                (has_strong_compression(A, k), {}, naive.compresses(k)),
                *((has_scheme(A, satisfies, k, m), {}, naive.has_scheme(k, m)) for m in range(3)),
            ]
        for formula, given, expected in cases:
            assert truth(formula, carriers, values | given) is expected, (formula, given, values)
            seen[formula.data.name, expected] += 1
    assert len(seen) == 18 and min(seen.values()) >= 10


def test_a_fault_on_the_largest_set_alone_is_seen():
    carriers = {Z: tuple(range(6)), X: (0, 1)}
    meaning = Table({0: FiniteSet(range(6)), 1: FiniteSet()})
    values = {A.key: Table({frozenset(range(6)): 1}, 0, "set"), satisfies.key: meaning}
    for symbol in (consistent, stable, monotone, pac):
        assert truth(symbol(A, satisfies), carriers, values) is False
    assert [truth(has_strong_compression(A, k), carriers, values) for k in (5, 6)] == [False, True]


def test_pac_agrees_with_the_failure_on_long_samples():
    random, seen = Random(1), set()
    for carriers, values in (at_random(random, 2) for _ in range(30)):
        laws = map(pp.Distribution.uniform, subsets(carriers[Z])[1:])
        given = values[A.key], values[satisfies.key]
        worst = max(readings.failure(*given, P, Fraction(1, 3), 200) for P in laws)
        assert truth(pac(A, satisfies), carriers, values) is (worst < Fraction(1, 100))
        seen.add(worst < Fraction(1, 100))
    assert seen == {False, True}


@pytest.mark.parametrize("view", [None, "counts"])
def test_no_other_table_is_certain(view):
    values = {A.key: Table({}, 0, view), satisfies.key: Table({0: FiniteSet([0, 1])})}
    for symbol in (consistent, stable, monotone):
        assert truth(symbol(A, satisfies), {Z: (0, 1), X: (0,)}, values) is pp.SEEMS_TRUE


def test_nothing_is_certain_of_a_sample_of_the_constraints():
    formula = substitute_sorts(consistent(A, satisfies), {Z: pp.INT})
    table, meaning = formula.args
    values = {table: Table({}, 0, "set"), meaning: Table({0: FiniteSet([0, 1])})}
    universe = pp.values.Universe({pp.INT: (0, 1), X: (0,)})
    assert pp.evaluate(formula, values, universe) is pp.SEEMS_TRUE


@pytest.mark.parametrize("view", ["set", "counts"])
def test_failure_sums_without_order(view):
    P = pp.Distribution({0: "1/2", 1: "1/3", 2: "1/6"})
    meaning = Table({0: FiniteSet([0, 1, 2]), 1: FiniteSet([0])})
    for N in range(6):
        keys = [frozenset(), frozenset([0] if view == "set" else [(0, N)])]
        table = Table(dict.fromkeys(keys, 1), 0, view)
        in_order = readings.failure(table.__call__, meaning, P, Fraction(1, 3), N)
        assert (
            readings.failure(table, meaning, P, Fraction(1, 3), N) == in_order == Fraction(1, 2**N)
        )
    table = Table({frozenset([0] if view == "set" else [(0, 60)]): 1}, 0, view)
    assert readings.failure(table, meaning, P, Fraction(1, 3), 60) == Fraction(1, 2**60)


@pytest.mark.parametrize("wish", WISHES, ids=str)
def test_supplied_tables_meet_the_hypotheses_and_vary(wish):
    drawn = list(filter(None, (supplied(wish, seed) for seed in range(25))))
    assert all(truth(each, *supply) is True for supply in drawn for each in wish)
    shown = [pp.values.show(values[A.key]) for _, values in drawn]
    assert len(set(shown)) >= 8
    again = filter(None, (supplied(wish, seed) for seed in range(25)))
    assert [pp.values.show(values[A.key]) for _, values in again] == shown


def test_a_dimension_that_is_drawn_already_is_kept():
    wish = [dvc_at_most(A, satisfies, d), ~dvc_at_most(A, satisfies, d - 1)]
    carriers, values = supplied(wish, 0, {d.key: 2})
    assert d.key not in values
    assert all(truth(each, carriers, values | {d.key: 2}) is True for each in wish)


def test_no_table_is_supplied_for_what_cannot_hold():
    assert supplied([stable(A, satisfies), ~consistent(A, satisfies)], 0) is None
    assert supplied([substitute_sorts(stable(A, satisfies), {Z: pp.REAL})], 0) is None


def test_the_definitions_load_no_solver():
    program = f"import sys, {definitions.__name__}; sys.exit('pysat' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
