"""The executable reading of each definition agrees with its symbolic body."""

import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from pacproof import (
    NAT,
    REAL,
    SEEMS_FALSE,
    SEEMS_TRUE,
    UNDECIDED,
    Distribution,
    InputError,
    Undecided,
    evaluate,
    variable,
)
from pacproof.checks.core.logic.substitution import open_binder, substitute_sorts
from pacproof.checks.core.logic.symbols import right_side
from pacproof.checks.evaluation.truth import rank
from pacproof.checks.evaluation.universe import Universe
from pacproof.theorems.scenario import definitions, outputs
from pacproof.theorems.scenario.definitions import X, Z
from pacproof.theorems.scenario.readings import OnPrefix

CONSTRAINTS = range(3)


def bits(x):
    """Decisions are masks. Those from 8 on repeat the classifiers of smaller ones."""
    return lambda z: bool(x >> z & 1)


def mask(members):
    return sum(1 << z for z in set(members))


def at_random(seed):
    return lambda s: random.Random(f"{seed} {s}").choice([1, 3, 7, 15])


ALGORITHMS = [
    mask,
    lambda s: 7,
    lambda s: 0,
    lambda s: mask(range(max(s, default=0) + 1)),
    lambda s: mask(s[-1:]),
    lambda s: 7 + 8 * len(s),
    lambda s: mask([*s, 2]),
    lambda s: 7 & ~(1 << min({0, 1, 2, 3} - set(s))),
    OnPrefix(1, mask, "the first sample"),
    at_random(1),
    at_random(2),
]

CHOICES = {
    "A": ALGORITHMS,
    "satisfies": [bits],
    "d": range(-1, 3),
    "S": [(), (0,), (2,), (0, 1), (1, 1), (2, 0, 1)],
    "P": [Distribution({0: "1/2", 1: "1/3", 2: "1/6"}), Distribution({1: 1})],
    "x": range(8),
    "epsilon": [0, Fraction(1, 3), Fraction(1, 2)],
    "N": range(4),
}


def universe(sort, size=3, largest=2, longest=3):
    carriers = {sort: range(size), REAL: [Fraction(1, 4), Fraction(1, 2), 1]}
    return Universe(carriers, largest=largest, longest=longest)


def at_sort(term, sort):
    return substitute_sorts(term, {X: NAT} if sort is Z else {Z: sort, X: NAT})


def both_readings(symbol, sort, **limits):
    parameters = [at_sort(each, sort) for each in symbol.parameters]
    sides = [at_sort(side, sort) for side in (symbol(*symbol.parameters), right_side(symbol))]
    for values in product(*(CHOICES[each.data] for each in parameters)):
        given = dict(zip(parameters, values, strict=True))
        yield [evaluate(side, given, universe(sort, **limits)) for side in sides]


def leans_true(truth):
    assert truth is not UNDECIDED
    return rank(truth) >= rank(SEEMS_TRUE)


@pytest.mark.parametrize("name", ["risk", "failure"])
def test_numbers_agree(name):
    pairs = list(both_readings(getattr(definitions, name), Z))
    assert all(run == body for run, body in pairs)
    assert len({run for run, _ in pairs}) > 3


@pytest.mark.parametrize("sort", [Z, NAT], ids=["finite", "infinite"])
@pytest.mark.parametrize(
    "name",
    [
        "consistent",
        "range_shatters",
        "vc_at_most",
        "has_strong_compression",
        "stable",
        "shatters",
        "dvc_at_most",
        "monotone",
    ],
)
def test_properties_agree(name, sort):
    pairs = [
        tuple(map(leans_true, pair)) for pair in both_readings(getattr(definitions, name), sort)
    ]
    assert set(pairs) == {(True, True), (False, False)}


@pytest.mark.parametrize(
    ("name", "largest"), [("pac", 2), ("finite_vc", 2), ("finite_dvc", 2), ("admits_scheme", 1)]
)
def test_what_speaks_of_all_sizes_agrees(name, largest):
    # The body's sizes range over the carrier of ℕ, and those of the reading up to `largest`.
    limits = {"size": largest + 1, "largest": largest}
    pairs = {tuple(pair) for pair in both_readings(getattr(definitions, name), NAT, **limits)}
    # Only an algorithm that sees just a prefix of its sample certainly has a scheme.
    assert {run for run, _ in pairs} - {SEEMS_TRUE, SEEMS_FALSE} == (
        {True} if name == "admits_scheme" else set()
    )
    assert {tuple(map(leans_true, pair)) for pair in pairs} == {(True, True), (False, False)}


@pytest.mark.parametrize("name", ["finite_vc", "finite_dvc", "admits_scheme"])
def test_finitely_many_constraints_make_every_size_finite(name):
    assert all(run is True for run, _ in both_readings(getattr(definitions, name), Z))


def test_a_scheme_exists_when_some_table_meets_the_body():
    A, satisfies, d, I = (at_sort(each, Z) for each in definitions.has_scheme.parameters)
    body = at_sort(right_side(definitions.has_scheme), Z)
    R = variable("R", body.data)
    classifiers = [set(), {0}, {1}, {0, 1}]
    seen = set()
    for algorithm, (size, messages) in product(
        ALGORITHMS, [(0, 0), (0, 1), (0, 2), (0, 3), (1, 1)]
    ):
        given = {A: algorithm, satisfies: bits, d: size, I: messages}
        scope = universe(Z, size=2)
        kept = list(product(range(2), repeat=size))
        rows = [dict(enumerate(row)) for row in product(classifiers, repeat=messages)]
        tables = (dict(zip(kept, each, strict=True)) for each in product(rows, repeat=len(kept)))
        found = any(
            leans_true(evaluate(open_binder(body, R), {**given, R: table}, scope))
            for table in tables
        )
        run = evaluate(definitions.has_scheme(A, satisfies, d, I), given, scope)
        assert leans_true(run) == found
        seen.add(run)
    assert seen == {True, SEEMS_TRUE, False}


def test_outputs_are_counted_as_the_body_says():
    A, satisfies, W, m, M = (at_sort(each, Z) for each in outputs.has_outputs.parameters)
    body = at_sort(right_side(outputs.has_outputs), Z)
    f = variable("f", body.data)
    counts = set()
    for algorithm in ALGORITHMS:
        given, scope = {A: algorithm, satisfies: bits, W: (0, 2), m: 2}, universe(Z)
        count = evaluate(outputs.output_count(A, satisfies, W, m), given, scope)
        for size in (count, count + 1):
            lists = combinations(product((0, 2), repeat=2), size)
            found = any(
                leans_true(
                    evaluate(
                        open_binder(body, f), {**given, M: size, f: dict(enumerate(each))}, scope
                    )
                )
                for each in lists
            )
            run = evaluate(outputs.has_outputs(A, satisfies, W, m, M), {**given, M: size}, scope)
            assert run is found is (size == count)
        counts.add(count)
    assert counts == {1, 2, 3}


def test_decisions_that_the_scope_cannot_tell_apart_are_not_counted():
    A, satisfies, W, m = (at_sort(each, NAT) for each in outputs.output_count.parameters)
    given = {A: lambda s: 8 * mask(s), satisfies: bits, W: (0, 1), m: 1}
    with pytest.raises(Undecided, match="apart"):
        evaluate(outputs.output_count(A, satisfies, W, m), given, universe(NAT))


@pytest.mark.parametrize("name", ["consistent", "stable", "monotone"])
def test_a_fault_beyond_the_scope_is_not_denied(name):
    A, satisfies = at_sort(definitions.A, Z), at_sort(definitions.satisfies, Z)
    given = {A: lambda s: 7 if len(s) < 5 else 0, satisfies: bits}
    call = getattr(definitions, name)(A, satisfies)
    assert evaluate(call, given, universe(Z, longest=3)) is SEEMS_TRUE
    assert evaluate(call, given, universe(Z, longest=5)) is False


def test_too_many_samples_are_refused_with_their_number():
    parameters = [at_sort(each, Z) for each in definitions.failure.parameters]
    values = [mask, bits, Distribution.uniform(CONSTRAINTS), Fraction(1, 2), 40]
    with pytest.raises(InputError, match=r"3\^40 samples"):
        evaluate(definitions.failure(*parameters), dict(zip(parameters, values, strict=True)))
