"""The bounds for scenario programs: what they are about, and that nothing in them is spare."""

import random
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod

import pytest
from scipy.optimize import linprog

import pacproof as pp
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.theorems.classics.scenarios import (
    convex_program,
    discarding,
    helly,
    risk_and_complexity,
)
from pacproof.theorems.classics.validation import (
    conformal_confidence,
    observed_violations,
    subsample_violations,
)
from pacproof.theorems.library.convexity.linear_programs import (
    LEVELS,
    LINES,
    Cube,
    Inequalities,
    LinearCost,
    Solver,
    as_choices,
)
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.scenario.definitions import X, Z

HALF = Fraction(1, 2)
WEIGHTS = {0: HALF, 1: Fraction(1, 3), 2: Fraction(1, 6)}


def opened(module):
    """The variables, hypotheses and conclusion of the module's claim."""
    variables, given, rest = {}, [], module.claim.statement
    while rest.op in ("forall", "implies"):
        if rest.op == "forall":
            variables[rest.hint] = pp.variable(rest.hint, rest.data)
            rest = open_binder(rest, variables[rest.hint])
        else:
            is_natural = rest.args[0].op == "le"
            given += [rest.args[0]] if is_natural else rest.args[0].args
            rest = rest.args[1]
    return variables, given, rest


def value(module, term, weights=WEIGHTS, **values):
    known = {"Sigma": Unsplit(), "M": MeanOf(pp.Distribution(weights))} | values
    at = {variable: known[name] for name, variable in opened(module)[0].items() if name in known}
    return pp.evaluate(term, at, pp.values.Universe({Z: weights, X: range(40)}))


def failure(module, **values):
    return value(module, opened(module)[2].args[0], **values)


def only_failing_hypothesis(module, **values):
    """The conclusion is false at these values. Gives the symbols of the one hypothesis that is."""
    _, given, conclusion = opened(module)
    assert value(module, conclusion, **values) is False
    (broken,) = (each for each in given if value(module, each, **values) is False)
    return {part.data.name for part in subterms(broken) if part.op == "call"}


def chance(draws, event, weights=WEIGHTS):
    samples = filter(event, product(weights, repeat=draws))
    return sum(prod(map(weights.get, sample)) for sample in samples)


def at_most(level):
    return lambda z: z <= level


def risk(level, weights=WEIGHTS):
    return sum(weight for z, weight in weights.items() if z > level)


def second_largest(s):
    """It minimises x + (2/3)·Σ max(0, z − x), so it gives up one sample."""
    return sorted((0, 0, *s))[-2]


def largest(s):
    return max(s, default=0)


def parts(s):
    """Each proper subsample, with the samples that it leaves out."""
    for k in range(len(s)):
        for kept in combinations(range(len(s)), k):
            yield [s[i] for i in kept], [z for i, z in enumerate(s) if i not in kept]


def test_subsample_violations_counts_the_other_samples_only():
    def reported(k, r):
        return Fraction(1 + k + 2 * r, 8)

    def is_misled(s):
        decided = ((second_largest(part), len(part), rest) for part, rest in parts(s))
        counted = ((x, k, sum(z > x for z in rest)) for x, k, rest in decided)
        return any(k + r < 3 and risk(x) > reported(k, r) for x, k, r in counted)

    given = {"A": second_largest, "satisfies": at_most, "N": 3}
    found = failure(subsample_violations, epsilon=lambda k: lambda r: reported(k, r), **given)
    assert 0 < found == chance(3, is_misled) < 1


def test_observed_violations_counts_every_copy_of_a_violated_sample():
    levels = {0: Fraction(3, 5), 1: Fraction(2, 5), 2: Fraction(1, 10), 3: HALF}

    def is_misled(s):
        fitting = (part for part, rest in parts(s) if max(rest) <= second_largest(part))
        return any(risk(second_largest(s)) > levels[len(part)] for part in fitting)

    found = failure(observed_violations, A=second_largest, satisfies=at_most, N=4, epsilon=levels)
    assert 0 < found == chance(4, is_misled) < 1


@pytest.mark.parametrize("ones", [Fraction(n, 10) for n in range(1, 10)])
def test_the_figures_cover_a_tally_whose_samples_all_tie(ones):
    """It violates each 1, and each copy changes it. So k is binomial, and the risk is `ones`."""
    n, beta = 30, Fraction(1, 5)

    def missed(is_missed):
        return sum(comb(n, k) * ones**k * (1 - ones) ** (n - k) for k in range(n) if is_missed(k))

    def figure(kind, k):
        return pp.bound(kind, support=k, samples=n, beta=beta)

    assert missed(lambda k: ones > figure("observed-violations", k).epsilon) <= beta
    ends = [figure("support", k) for k in range(n)]
    assert missed(lambda k: not ends[k].epsilon_lower <= ones <= ends[k].epsilon) <= beta
    if ones >= HALF:
        # To count the copies as one constraint would be wrong almost always.
        assert missed(lambda k: ones > figure("observed-violations", min(k, 1)).epsilon) > 0.9


def test_observed_violations_needs_satisfied_samples_to_change_nothing():
    def reckless_on_three(s):
        return 0 if len(s) == 3 else 1

    given = {"weights": {0: Fraction(1, 100), 1: Fraction(99, 100)}, "satisfies": at_most, "N": 3}
    broken = only_failing_hypothesis(
        observed_violations,
        A=reckless_on_three,
        beta=HALF,
        epsilon=lambda k: Fraction(19, 20),
        **given,
    )
    assert broken == {"ignores_satisfied"}


def test_the_interval_is_about_both_ends():
    weights = {0: Fraction(2, 5), 1: Fraction(3, 5)}
    low, high = ({k: Fraction(2 * k + shift, 8) for k in range(4)} for shift in (-1, 1))
    given = {"A": sum, "satisfies": lambda x: at_most(0), "low": low, "high": high, "N": 3}
    assert failure(risk_and_complexity, weights=weights, **given) == chance(
        3, lambda s: sum(s) != 2, weights
    )


def test_the_interval_needs_the_support_to_give_the_decision():
    """The decision is the set of the values seen. Two copies of one leave no support at all."""
    beta = Fraction(1, 5)
    ends = [pp.bound("support", support=k, samples=2, beta=beta) for k in range(3)]
    broken = only_failing_hypothesis(
        risk_and_complexity,
        weights={0: HALF, 1: HALF},
        A=lambda s: sum(2**z for z in set(s)),
        satisfies=lambda seen: lambda z: bool(seen >> z & 1),
        N=2,
        beta=beta,
        low={k: Fraction(end.epsilon_lower) for k, end in enumerate(ends)},
        high={k: Fraction(end.epsilon) for k, end in enumerate(ends)},
    )
    assert "is_degenerate" in broken


def program(solver):
    return {name: values[0] for name, values in as_choices(solver).items() if name != "carriers"}


def lowest_point(s):
    """The optimum of LINES, worked out by hand: y ≥ x, y ≥ 4 − x and y ≥ 6 − 2x."""
    if 0 not in s:
        return (4 if 1 in s else 3 if s else 0, 0)
    return (2, 2) if set(s) != {0} else (0, 0)


def violated_lines(s):
    x, y = lowest_point(s)
    return {z for z, holds in enumerate((y >= x, y >= 4 - x, y >= 6 - 2 * x)) if not holds}


def risk_of_lines(s):
    return sum(WEIGHTS[z] for z in violated_lines(s))


def test_the_convex_bound_is_about_the_risk_of_the_optimum_of_a_degenerate_program():
    found = failure(convex_program, N=3, epsilon=HALF - Fraction(1, 100), **program(LINES))
    assert 0 < found == chance(3, lambda s: risk_of_lines(s) >= HALF) < 1


def test_discarding_is_about_every_removal_of_violated_samples():
    def is_misled(s):
        removals = ((part, rest) for part, rest in parts(s) if len(rest) == 2)
        return any(
            set(rest) <= violated_lines(part) and risk_of_lines(part) > HALF
            for part, rest in removals
        )

    found = failure(discarding, N=4, k=2, epsilon=HALF, **program(LINES))
    assert 0 < found == chance(4, is_misled) < 1


# Each of two rare constraints lifts one coordinate.
CORNER = Solver(
    Cube(2, 1), LinearCost((1, 1)), Inequalities((((0, 0), 0), ((-1, 0), -1), ((0, -1), -1)))
)
THIRDS = dict.fromkeys(range(3), Fraction(1, 3))


def refutes(module, better, **values):
    """The hypotheses certainly hold and so does the bound, but a better bound fails."""
    variables, given, conclusion = opened(module)
    assert all(value(module, each, **values) is True for each in (*given, conclusion))
    left, right = conclusion.args
    return value(module, left <= better(right, variables), **values) is False


def one_variable_less(bound, variables):
    return bound.data(variables["d"] - 1, *bound.args[1:])


@pytest.mark.parametrize(
    ("module", "solver", "bound", "sizes"),
    [
        (convex_program, CORNER, one_variable_less, {"N": 4}),
        (convex_program, LEVELS, lambda bound, _: bound * Fraction(99, 100), {"N": 3}),
        (discarding, CORNER, one_variable_less, {"N": 5, "k": 1}),
        (discarding, LEVELS, lambda bound, _: bound * HALF, {"N": 4, "k": 1}),
    ],
)
def test_a_better_bound_for_convex_programs_is_refuted(module, solver, bound, sizes):
    assert refutes(
        module, bound, weights=THIRDS, epsilon=Fraction(333, 1000), **program(solver), **sizes
    )


def test_a_better_bound_for_subsamples_is_refuted():
    given = {"A": largest, "satisfies": at_most, "N": 1, "beta": Fraction(1, 4)}
    assert refutes(
        subsample_violations,
        lambda beta, _: beta / 2,
        weights={0: Fraction(1, 5), 1: Fraction(4, 5)},
        epsilon=lambda k: lambda r: Fraction(3, 4),
        **given,
    )


def test_the_conformal_rank_is_nearly_tight_and_the_next_lower_is_not_enough():
    weights, level = dict.fromkeys(range(3), Fraction(1, 3)), Fraction(333, 1000)
    given = {"weights": weights, "score": {0: 0, 1: 1, 2: 2}, "N": 4, "epsilon": level}
    bound = value(conformal_confidence, opened(conformal_confidence)[2].args[1], k=3, **given)
    found = failure(conformal_confidence, k=3, **given)
    assert found == chance(4, lambda s: sorted(s)[2] < 2, weights)
    assert bound * Fraction(99, 100) < found <= bound < failure(conformal_confidence, k=2, **given)


def test_helly_needs_one_more_set_than_the_dimension():
    """Any two of the half-planes meet, and the three do not."""
    sides = [lambda x: x[0] <= 0, lambda x: x[1] <= 0, lambda x: x[0] + x[1] >= 1]
    variables, (*_, few_meet), conclusion = opened(helly)

    def holds(formula, subsets, count=3):
        sets = {j: lambda x, side=side: len(x) == 2 and side(x) for j, side in enumerate(sides)}
        at = {variables["d"]: 2, variables["K"]: count, variables["sets"]: sets}
        carriers = {pp.REAL: range(-1, 2), pp.set_sort(pp.INT): subsets}
        found = pp.evaluate(formula, at, pp.values.Universe(carriers, longest=2))
        return found is True or found is pp.SEEMS_TRUE

    pairs = [set(pair) for pair in combinations(range(3), 2)]
    assert holds(few_meet, pairs) and holds(conclusion, pairs, count=2)
    assert not holds(few_meet, [{0, 1, 2}]) and not holds(conclusion, pairs)


def test_the_exact_solver_agrees_with_scipy():
    chooser = random.Random(0)
    for _ in range(25):
        d = chooser.randint(1, 3)
        prices, *normals = (tuple(chooser.randint(-2, 2) for _ in range(d)) for _ in range(4))
        rows = tuple((normal, chooser.randint(-2, 3)) for normal in normals)
        found = Solver(Cube(d, 3), LinearCost(prices), Inequalities(rows))(range(3))
        theirs = linprog(prices, normals, [limit for _, limit in rows], bounds=(0, 3))
        assert (found is not None) == theirs.success
        if found is not None:
            assert float(LinearCost(prices)(found)) == pytest.approx(theirs.fun)


def test_a_tie_goes_to_the_point_nearest_to_the_origin():
    solver = Solver(Cube(2, 5), LinearCost((1, 2)), Inequalities((((-1, -2), -5),)))
    assert solver([0]) == (1, 2)
