"""The search for a counterexample to a user's generalisation bound."""

import math
from fractions import Fraction
from itertools import count, product
from random import Random

import pytest

from pacproof import REAL, InputError, variable
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.bounds import finite_class_bound, realizable_bound
from pacproof.theorems.notes.referee import delta, epsilon, n, referee

CONSTANTS = [set(), {0}]
PRINTED = sqrt((2 * log(2) + log(2 / delta)) / n)


def majority(sample):
    return {0} if 2 * sum(label for _, label in sample) >= len(sample) else set()


def last_label(sample):
    return lambda x: sample[-1][1]


def on_a_coin(learner=majority, classifiers=CONSTANTS, **options):
    defaults = {"inputs": [0], "sizes": [1, 2, 3], "excess_at_most": PRINTED}
    return referee(learner, classifiers, **{**defaults, **options})


def test_it_finds_the_known_witness_and_the_repair_survives():
    options = {"sizes": range(1, 40, 2), "deltas": ["1/120000"], "ignores_order": True}
    found = on_a_coin(**options).counterexample
    assert (found.n, found.distribution.weight((0, True))) == (31, Fraction(1, 6))
    assert found.probability == Fraction(38476186746388537, 4605706660848611622912)
    repaired = on_a_coin(excess_at_most=finite_class_bound(2, delta, n), **options)
    assert (repaired.verdict, repaired.counterexample) == ("bounded", None)


def test_it_chooses_delta_by_itself():
    finding = on_a_coin(sizes=range(1, 40), ignores_order=True)
    found = finding.counterexample
    size, p = found.n, found.distribution.weight((0, True))
    tail = sum(
        math.comb(size, k) * p**k * (1 - p) ** (size - k)
        for k in range(size + 1)
        if (2 * k >= size) == (2 * p < 1)
    )
    assert finding.verdict == "refuted"
    assert found.probability == tail > found.delta
    assert abs(1 - 2 * p) > math.sqrt(math.log(8 / found.delta) / size)


def test_the_search_finds_a_coin_between_the_steps_of_the_grid():
    options = {"sizes": [7], "excess_at_most": Fraction(1, 20), "deltas": ["1/4"]}
    sixths = [{(0, True): Fraction(k, 6), (0, False): Fraction(6 - k, 6)} for k in range(7)]
    assert on_a_coin(distributions=sixths, **options).verdict == "bounded"
    found = on_a_coin(**options).counterexample
    p = min(found.distribution.weight((0, label)) for label in (False, True))
    tail = sum(math.comb(7, k) * p**k * (1 - p) ** (7 - k) for k in range(4, 8))
    assert found.probability == tail > Fraction(1, 4)
    assert 1 - 2 * p > Fraction(1, 20)


BIASED = {(0, True): "1/6", (0, False): "5/6"}


def test_the_search_finds_a_delta_that_is_not_critical():
    # One draw errs by 2/3 with probability 1/6. This bound is below 2/3 only for δ < 1/15.
    found = on_a_coin(sizes=[1], distributions=[BIASED], excess_at_most=10 * delta).counterexample
    assert found.probability == Fraction(1, 6)
    assert found.epsilon == 10 * found.delta < Fraction(2, 3)


def test_a_bound_need_not_have_a_value_where_only_the_search_goes():
    options = {"excess_at_most": None, "failure_at_most": 1 + sqrt(epsilon - Fraction(1, 2))}
    assert on_a_coin(sizes=[1], distributions=[BIASED], **options).verdict == "bounded"


def test_a_value_just_short_of_a_tie_gets_few_digits():
    # It is below 1/6 only for ε > 0.6633…, and the excess is 2/3.
    options = {"excess_at_most": None, "failure_at_most": Fraction(83, 100) - epsilon}
    found = on_a_coin(sizes=[1], distributions=[BIASED], **options).counterexample
    assert (found.epsilon, found.probability) == (Fraction(666, 1000), Fraction(1, 6))


def test_a_learner_may_depend_on_order():
    claimed = 2 * exp(-n * epsilon)
    found = on_a_coin(
        last_label, excess_at_most=None, failure_at_most=claimed, sizes=range(1, 8)
    ).counterexample
    # It errs with probability 1/6, by 2/3, and 2·exp(−2n/3) < 1/6 from n = 4.
    assert (found.n, found.probability) == (4, Fraction(1, 6))


def test_realizable_keeps_the_distributions_with_a_perfect_classifier():
    options = {
        "excess_at_most": None,
        "failure_at_most": realizable_bound(2, epsilon, n),
        "sizes": [20],
        "ignores_order": True,
    }
    assert on_a_coin(**options).verdict == "refuted"
    finding = on_a_coin(realizable=True, **options)
    assert finding.verdict == "bounded"
    assert finding.scope.startswith("2 realizable distributions")


def test_a_thousand_examples_are_routine():
    biased = {(0, 1): "9/20", (0, 0): "11/20"}
    finding = on_a_coin(sizes=[1000], distributions=[biased], deltas=["5%"], ignores_order=True)
    tail = sum(math.comb(1000, k) * 9**k * 11 ** (1000 - k) for k in range(500, 1001))
    assert finding.closest.probability == Fraction(tail, 20**1000)
    assert max(map(len, str(finding).splitlines())) < 100


@pytest.mark.parametrize("seed", range(20))
def test_it_agrees_with_a_naive_enumeration(seed):
    random = Random(seed)
    examples = list(product(range(2), (False, True)))
    every = [set(), {0}, {1}, {0, 1}]
    table = {sample: random.choice(every) for sample in product(examples, repeat=3)}
    shares = [random.randrange(1, 6) for _ in examples]
    weights = {z: Fraction(share, sum(shares)) for z, share in zip(examples, shares, strict=True)}
    classifiers, level = random.sample(every, 2), Fraction(1, 50)

    def risk(f):
        return sum(weight for (x, label), weight in weights.items() if (x in f) != label)

    best = min(map(risk, classifiers))
    naive = sum(math.prod(map(weights.get, s)) for s, f in table.items() if risk(f) > best + level)

    def verdict(bound):
        return referee(
            table.get,
            classifiers,
            inputs=[0, 1],
            sizes=[3],
            failure_at_most=bound,
            epsilons=[level],
            distributions=[weights],
        ).verdict

    assert (verdict(naive), verdict(naive - Fraction(1, 10**9))) == ("bounded", "refuted")


def middle_label(sample):
    return {0} if sample[len(sample) // 2][1] else set()


_calls = count()

REFUSALS = [
    ({"deltas": [0.05]}, "delta is the float 0.05"),
    ({"deltas": [1]}, "delta is 1; it must lie strictly between 0 and 1"),
    ({"deltas": "0.05"}, "deltas is '0.05'; give a list"),
    ({"excess_at_most": None, "failure_at_most": epsilon, "epsilons": ["-1/2"]}, "epsilon is -1/2"),
    ({"excess_at_most": 0.5}, "excess_at_most: the float 0.5 is not exact"),
    ({"excess_at_most": lambda n, delta: 1}, "write it as a formula in the terms n and delta"),
    ({"excess_at_most": epsilon}, "in the terms n and delta alone"),
    ({"excess_at_most": variable("c", REAL) / n}, "in the terms n and delta alone"),
    ({"excess_at_most": delta > 0}, "whose value is a number"),
    ({"excess_at_most": 1 / (n - 1)}, "cannot be evaluated at n = 1, δ = .*division by zero"),
    ({"excess_at_most": None}, "give one bound"),
    ({"failure_at_most": epsilon}, "give one bound"),
    ({"epsilons": ["1/2"]}, "give one bound"),
    ({"distributions": [{(0, True): 0.5, (0, False): "1/2"}]}, r"distributions\[0\].*float 0.5"),
    ({"distributions": [{(0, True): -1, (0, False): 2}]}, "-1, which is negative"),
    ({"distributions": [{(0, True): "1/3"}]}, "the weights sum to 1/3"),
    ({"distributions": [{(7, True): 1}]}, "7 is not one of the inputs"),
    ({"distributions": [{(0, -1): 1}]}, "a label is True or False, or 1 or 0, not -1"),
    ({"distributions": [{0: 1}]}, r"0 is not a pair \(input, label\)"),
    ({"distributions": [{(0, 0): "1/2", (0, 1): "1/2"}], "realizable": True}, "no distribution"),
    ({"denominator": 0}, "the denominator is 0"),
    ({"sizes": []}, "sizes is empty"),
    ({"sizes": 5}, "sizes is 5; give a list"),
    ({"sizes": [0]}, "sizes has 0"),
    ({"sizes": [2.0]}, "sizes has 2.0"),
    ({"inputs": [[0]]}, "inputs must be hashable"),
    ({"classifiers": []}, "classifiers is empty"),
    ({"classifiers": [set(), 3]}, r"classifiers\[1\]: a classifier is a function"),
    ({"learner": None}, "the learner is None"),
    ({"learner": lambda s: None}, r"failed on the sample \(\(0, false\)\): a classifier is"),
    ({"learner": lambda s: lambda x: -1}, "a label is True or False"),
    ({"learner": lambda s: s[5]}, r"failed on the sample \(\(0, false\)\): IndexError"),
    ({"learner": lambda s: CONSTANTS[next(_calls) % 2]}, "not deterministic"),
    ({"learner": last_label, "ignores_order": True}, "ignores_order is set, but"),
    ({"learner": middle_label, "ignores_order": True, "sizes": [9]}, "ignores_order is set, but"),
]


@pytest.mark.parametrize(("options", "message"), REFUSALS, ids=[text for _, text in REFUSALS])
def test_bad_input_is_refused_by_name(options, message):
    with pytest.raises(InputError, match=message):
        on_a_coin(**options)


# Each listed distribution has one example, so only the search draws a sample with both labels.
BEYOND_THE_GRID = {
    "sizes": [2], "denominator": 1, "deltas": ["1/10"], "excess_at_most": Fraction(3, 5),
}  # fmt: skip


def wavering(sample):
    return majority(sample) if len(set(sample)) == 1 else CONSTANTS[next(_calls) % 2]


@pytest.mark.parametrize(
    ("learner", "ignores_order", "message"),
    [(last_label, True, "ignores_order is set, but"), (wavering, False, "not deterministic")],
)
def test_a_changed_answer_that_only_the_search_meets_is_refused(learner, ignores_order, message):
    with pytest.raises(InputError, match=message):
        on_a_coin(learner, ignores_order=ignores_order, **BEYOND_THE_GRID)


def test_a_sample_that_the_learner_fails_on_in_another_order_makes_no_counterexample():
    def only_in_order(sample):
        assert sample == tuple(sorted(sample))
        return majority(sample)

    assert on_a_coin(only_in_order, ignores_order=True, **BEYOND_THE_GRID).verdict == "bounded"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sizes": [1, 30]}, "at n = 30 one distribution has 1,073,741,824 samples"),
        ({"sizes": [10**9]}, "more than 10\\^19 samples"),
        ({"sizes": [19]}, "hold 49,807,398 examples"),
        ({"sizes": range(1, 1001), "ignores_order": True}, "examples in all"),
        ({"sizes": range(1, 10**12)}, "sizes has more than 20,000 entries"),
        ({"denominator": 10_000}, "30,003 pairs"),
        ({"inputs": range(50)}, "cannot enumerate the distributions on 100 outcomes"),
    ],
)
def test_a_search_too_large_is_refused_before_the_learner_runs(options, message):
    asked = []
    with pytest.raises(InputError, match=message):
        on_a_coin(asked.append, **options)
    assert not asked
