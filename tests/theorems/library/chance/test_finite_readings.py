"""On finite spaces, each executable reading agrees with its definition."""

import random
from fractions import Fraction
from itertools import permutations, product
from math import prod

import pytest

import pacproof as pp
from pacproof.checks.core.logic.symbols import at_call
from pacproof.theorems.library.chance.definitions import independence, means, named, space, time
from pacproof.theorems.library.chance.finite.algebras import Settling
from pacproof.theorems.library.chance.shorthand import (
    A,
    B,
    F,
    G,
    H,
    M,
    Omega,
    Sigma,
    X,
    Xs,
    Y,
    c,
    omega,
    rv,
    v,
    x,
)  # fmt: skip
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit

POINTS = range(4)
SUBSETS = [{p for p in POINTS if row[p]} for row in product((0, 1), repeat=4)]
LEVELS = [Fraction(k, 2) for k in range(-9, 10)]
T, U, V = space.T, space.U, space.V


class Space:
    """Few values and even weights, so that equations hold often. Some points have no mass."""

    def __init__(self, seed):
        draw = random.Random(seed)
        shares = draw.choice([(1, 1, 1, 1), (1, 1, 1, 1), (1, 2, 2, 4), (1, 1, 0, 0), (1, 0, 2, 3)])
        self.weights = {p: Fraction(share, sum(shares)) for p, share in enumerate(shares)}

        def variable():
            shapes = [(0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 0), (1, 1, 1, 1), (-1, 1, 0, 2)]
            return dict(enumerate(draw.choice(shapes)))

        def algebra():
            labels = variable()
            return Unsplit(tuple(tuple(p for p in POINTS if labels[p] == k) for k in range(-1, 3)))

        self.values = {
            Sigma: draw.choice([Unsplit(), Unsplit(), algebra()]),
            M: MeanOf(pp.Distribution(self.weights)),
            **{each: algebra() for each in (G, H)},
            **{each: variable() for each in (X, Y)},
            **{each: {p: value % 2 for p, value in variable().items()} for each in (U, V)},
            **{each: draw.choice(SUBSETS) for each in (A, B)},
            T: draw.choice([Unsplit(), Unsplit(((0, 1),))]),
            F: {i: algebra() for i in range(4)},
            Xs: {i: variable() for i in range(4)},
            c: draw.choice([0, Fraction(1, 2), 1]),
        }

    def __getitem__(self, term):
        universe = pp.values.Universe({Omega: POINTS, space.S: range(2), pp.REAL: LEVELS})
        return pp.evaluate(term, self.values, universe)

    def mean(self, value):
        return sum(weight * value(p) for p, weight in self.weights.items())

    def events(self, algebra):
        return [each for each in SUBSETS if algebra(each.__contains__)]


SPACES = [Space(seed) for seed in range(40)]


def leans_true(truth):
    assert truth is not pp.UNDECIDED
    return truth in (True, pp.SEEMS_TRUE)


WITH_A_BODY = [
    space.almost_surely(M, A),
    space.is_subalgebra(H, G),
    space.is_random_in(G, T, U),
    space.same_law_in(M, T, U, V),
    is_measurable(G, X),
    independence.independent_pair(Sigma, M, G, H),
    independence.independent_in(Sigma, M, space.BOREL, Xs, 1, 2),
    time.is_filtration(Sigma, F, 1, 2),
    means.mean_at_most(M, X, c),
]


@pytest.mark.parametrize("call", WITH_A_BODY, ids=lambda call: call.data.name)
def test_a_predicate_agrees_with_its_body(call):
    found = [each[call] for each in SPACES]
    assert found == [leans_true(each[at_call(call, call.data.body)]) for each in SPACES]
    assert set(found) == {True, False}


def test_a_generated_algebra_has_the_sets_of_its_definition():
    call = space.sigma_in(T, U)
    for each in SPACES[:10]:
        assert each[call == at_call(call, call.data.body)] is True


def test_a_join_is_the_least_algebra_that_holds_its_parts():
    for each in SPACES[:15]:
        closed = {frozenset(e) for i in (1, 2) for e in each.events(each.values[F][i])}
        while more := {frozenset(POINTS) - (a & b) for a in closed for b in closed} - closed:
            closed |= more
        assert set(map(frozenset, each.events(each[space.joined(F, 1, 2)]))) == closed


def test_a_set_of_sets_that_is_not_closed_is_no_algebra():
    universe = pp.values.Universe({Omega: POINTS})
    for sets, wanted in (
        ([set(), {0, 1}, {2, 3}, {*POINTS}], True),
        ([set(), {0}, {*POINTS}], False),
    ):
        listed = [[p in each for p in POINTS] for each in sets]
        value = {G: lambda members, listed=listed: [members(p) for p in POINTS] in listed}
        assert pp.evaluate(is_sigma_algebra(G), value, universe) is wanted


def test_a_mean_is_the_difference_of_the_truncated_means():
    above, below = (M(rv(means.cap(part, 100))) for part in (x, -x))
    for each in SPACES:
        mean = each[means.expectation(M, X)]
        assert mean == each[above - below] == each.mean(each.values[X].get)
        assert each[means.has_mean(M, X, c)] is (mean == each.values[c])
        assert each[means.has_positive_mean(M, X, above)] is True


def test_variances_and_covariances_are_those_of_the_moments():
    for each in SPACES:
        one, other = each.values[X], each.values[Y]
        for call, second in ((means.variance_of(M, X), one), (means.covariance(M, X, Y), other)):
            moment = each.mean({p: one[p] * second[p] for p in POINTS}.get)
            assert each[call] == moment - each.mean(one.get) * each.mean(second.get)


def test_conditional_means_compare_on_every_event():
    seen = set()
    for each in SPACES:
        gaps = [
            each.mean({p: (each.values[X][p] - each.values[Y][p]) * (p in e) for p in POINTS}.get)
            for e in each.events(each.values[G])
        ]
        known = each[is_measurable(G, Y)]
        wanted = known and max(gaps) <= 0, known and not any(gaps)
        found = (
            each[means.conditional_at_most(M, G, X, Y)],
            each[means.is_conditional_mean(M, G, X, Y)],
        )
        assert found == wanted
        seen.add(found)
    assert len(seen) == 3


def test_the_conditional_mean_has_the_same_mean_on_every_event():
    given = means.conditional_mean(Sigma, M, G, X)
    gap = means.E(means.on(A(omega), given(omega) - x))
    for each in SPACES[:20]:
        if each[space.is_subalgebra(Sigma, G)]:
            assert each[pp.for_all(A, pp.implies(G(A), gap == 0))] is True


def test_a_conditional_mean_has_no_value_where_there_is_no_mass():
    values = {Sigma: Unsplit(), G: Unsplit(), M: MeanOf(pp.Distribution({0: 1})), X: {0: 1, 1: 2}}
    given = means.conditional_mean(Sigma, M, G, X)
    universe = pp.values.Universe({Omega: range(2)})
    assert pp.evaluate(given(omega), values | {omega: 0}, universe) == 1
    with pytest.raises(pp.Undecided, match="probability 0"):
        pp.evaluate(given(omega), values | {omega: 1}, universe)


def test_independent_algebras_have_the_product_rule():
    seen = set()
    for each in SPACES:
        events = [each.events(each.values[F][i]) for i in (1, 2, 3)]
        within = all(e in each.events(each.values[Sigma]) for sets in events for e in sets)
        multiply = all(
            each.mean(set.intersection(*sets).__contains__)
            == prod(each.mean(e.__contains__) for e in sets)
            for sets in product(*events)
        )
        seen.add(found := each[independence.independent_algebras(Sigma, M, F, 1, 3)])
        assert found is (within and multiply)
    assert seen == {True, False}


def test_exchangeable_variables_have_one_law_in_every_order():
    seen = set()
    for each in SPACES:
        rows = {p: [each.values[Xs][i][p] for i in (1, 2, 3)] for p in POINTS}
        laws = {
            pp.Distribution(each.weights).map(
                lambda p, o=order, r=rows: tuple(r[p][at] for at in o)
            )
            for order in permutations(range(3))
        }
        are_random = all(each[is_measurable(Sigma, Xs(i))] for i in (1, 2, 3))
        seen.add(found := each[independence.exchangeable(Sigma, M, Xs, 1, 3)])
        assert found is (are_random and len(laws) == 1)
    assert seen == {True, False}


BITS = list(product((0, 1), repeat=2))
FAIR = {Sigma: Unsplit(), M: MeanOf(pp.Distribution.uniform(BITS))}


def on_bits(term, family):
    return pp.evaluate(term, FAIR | {Xs: family}, pp.values.Universe({Omega: BITS}))


def test_two_bits_and_their_parity_are_independent_only_in_pairs():
    family = {1: lambda w: w[0], 2: lambda w: w[1], 3: lambda w: w[0] ^ w[1]}
    assert on_bits(independence.pairwise_independent(Sigma, M, Xs, 1, 3), family) is True
    assert on_bits(independence.independent(Sigma, M, Xs, 1, 3), family) is False


def test_a_sequence_is_certain_only_if_it_settles():
    differences = time.are_differences_from(Sigma, M, time.history(Xs, 1), Xs, 1)

    def signs(i):
        return lambda w: 2 * w[i - 1] - 1 if i in (1, 2) else 0

    assert on_bits(differences, Settling(signs, 3)) is True
    assert on_bits(differences, signs) is pp.SEEMS_TRUE
    # The second sign, repeated, is known by the time of its repeat.
    assert on_bits(differences, Settling(signs, 2)) is False


@pytest.mark.parametrize(
    ("weights", "proxy", "wanted"),
    [
        ({-1: "1/2", 1: "1/2"}, 1, True),
        ({-1: "1/2", 1: "1/2"}, Fraction(99, 100), False),
        # The best proxy of a coin with chance p is (1 − 2p)/(2·log(1/p − 1)): here 0.1066.
        ({0: "99/100", 1: "1/100"}, Fraction(1, 20), False),
        ({0: "99/100", 1: "1/100"}, Fraction(1, 5), True),
        # Just too small, and the rates that are tried miss those at which it fails.
        ({0: "99/100", 1: "1/100"}, Fraction(1065, 10_000), pp.SEEMS_TRUE),
    ],
)
def test_sub_gaussian_is_confirmed_only_if_all_rates_are_covered(weights, proxy, wanted):
    values = {M: MeanOf(pp.Distribution(weights)), X: lambda w: w, v: proxy}
    universe = pp.values.Universe({Omega: weights})
    assert pp.evaluate(named.is_sub_gaussian(M, X, v), values, universe) is wanted


def test_only_a_constant_is_normal_on_a_finite_space():
    family = {1: lambda w: 2 * w[0] - 1, 2: lambda w: 3}
    assert on_bits(named.is_gaussian(M, Xs(1), 0, 1), family) is False
    assert on_bits(named.is_gaussian(M, Xs(2), 3, 0), family) is True
    assert on_bits(named.is_rademacher(M, Xs(1)), family) is True
    assert on_bits(named.is_bernoulli(M, Xs(1), Fraction(1, 2)), family) is False
