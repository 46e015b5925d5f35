"""Answers against the formulas as printed, in fractions or else in mpmath at 80 digits."""

from decimal import Context, Decimal
from fractions import Fraction
from math import comb

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pacproof.checks.cli.bound import bound
from pacproof.checks.tools.bounds.catalogue import all_kinds

seeded = settings(derandomize=True, deadline=None, max_examples=20)

mp = mpmath.mp.clone()
mp.dps = 80
TWELVE_DIGITS = Context(12)


def real(x):
    return mp.mpf(x.numerator) / x.denominator


def tail(n, j, e):
    return sum(comb(n, i) * e**i * (1 - e) ** (n - i) for i in range(min(j, n + 1)))


def finite_class(e, b, n, classifiers):
    return 2 * (mp.log(classifiers) + mp.log(2 / real(b))) / n <= real(e) ** 2


def vc(e, b, n, dimension):
    failure = 2 * (2 * mp.e * n / dimension) ** dimension * 2 ** (-real(e) * n / 2)
    return n >= 8 / e and n >= dimension and failure <= real(b)


def pac_bayes(e, b, n, empirical, kl):
    pairs = (empirical, e), (1 - empirical, 1 - e)
    apart = sum(real(q) * mp.log(real(q / p)) for q, p in pairs if q)
    return e > empirical and apart >= (kl + mp.log(2 * mp.sqrt(n) / real(b))) / n


def subsample(e, b, n, support):
    k = support
    return k < n and (n + 1) * e >= 1 and n * comb(n, k) * (1 - e) ** (n - k) <= b


def observed(e, b, n, support):
    k, t = support, 1 - e
    terms = (comb(m, k) * t ** (m - k) for m in range(k, n))
    return k < n and b / n * sum(terms) >= comb(n, k) * t ** (n - k)


def stable(e, b, n, size):
    d, t = size, 1 - e
    return any(comb(n, d) * t ** (n - m) <= b * comb(m, d) for m in range(d, n + 1))


HOLDS = {
    "hoeffding": lambda e, b, n: mp.exp(-2 * n * real(e) ** 2) <= real(b),
    "test-set": lambda e, b, n, errors: tail(n, errors + 1, e) <= b,
    "pac-bayes": pac_bayes,
    "subsample": subsample,
    "observed": observed,
    "subsample-violations": lambda e, b, n, support, violations: (
        support + violations < n
        and (n + 1) * e >= 1
        and n * comb(n, support) * tail(n - support, violations + 1, e) <= b
    ),
    "observed-violations": observed,
    "stable": stable,
    "heavy-atoms": lambda e, b, n: (1 - e) ** n / e <= b,
    "compression": lambda e, b, n, size, information: (
        n >= size and information * comb(n, size) * (1 - e) ** (n - size) <= b
    ),
    "vc": vc,
    "realizable": lambda e, b, n, classifiers: classifiers * mp.exp(-n * real(e)) <= real(b),
    "finite-class": finite_class,
    "histogram": lambda e, b, n, cells: finite_class(e, b, n, 2**cells),
    "occam": lambda e, b, n, cost: (cost + mp.log(1 / real(b))) / n <= real(e) ** 2,
    "convex": lambda e, b, n, dimension: tail(n, dimension, e) <= b,
    "discard": lambda e, b, n, dimension, removed: (
        comb(removed + dimension - 1, removed) * tail(n, removed + dimension, e) <= b
    ),
}

every_kind = pytest.mark.parametrize("kind", HOLDS)
epsilons = st.fractions(Fraction(1, 20), Fraction(19, 20), max_denominator=50)
betas = st.builds(lambda m, k: Fraction(m, 10**k), st.integers(1, 5), st.integers(1, 9))
sizes = st.integers(1, 300)


def parameters(kind, samples=8):
    ranges = {
        p.name: st.integers(p.minimum, min(samples, 8) if p.observed else 8)
        for p in all_kinds()[kind].parameters
    }
    if "empirical" in ranges:
        ranges["empirical"] = st.fractions(0, Fraction(1, 30), max_denominator=100)
    return st.fixed_dictionaries(ranges)


def just_below(value):
    return Fraction(TWELVE_DIGITS.next_minus(value))


def test_every_kind_is_covered_here():
    assert set(all_kinds()) == {*HOLDS, "support", "conformal"}


@every_kind
@seeded
@given(data=st.data(), e=epsilons, b=betas)
def test_n_is_the_least_from_which_it_holds_for_good(kind, data, e, b):
    values = data.draw(parameters(kind))
    n = bound(kind, epsilon=e, beta=b, **values).samples
    assert n == 1 or not HOLDS[kind](e, b, n - 1, **values)
    assert all(HOLDS[kind](e, b, later, **values) for later in (*range(n, n + 5), 2 * n, 3 * n))


@every_kind
@seeded
@given(data=st.data(), n=sizes, b=betas)
def test_epsilon_is_rounded_up_in_the_twelfth_digit(kind, data, n, b):
    values = data.draw(parameters(kind, n))
    found = bound(kind, samples=n, beta=b, **values)
    assert not HOLDS[kind](just_below(found.epsilon), b, n, **values)
    assert found.empty == (found.epsilon == 1)
    if not found.empty:
        assert HOLDS[kind](Fraction(found.epsilon), b, n, **values)
        assert bound(kind, epsilon=found.epsilon, beta=b, **values).samples <= n


@every_kind
@seeded
@given(data=st.data(), n=sizes, e=epsilons)
def test_beta_is_rounded_up_in_the_twelfth_digit(kind, data, n, e):
    values = data.draw(parameters(kind, n))
    found = bound(kind, samples=n, epsilon=e, **values)
    assert not HOLDS[kind](e, just_below(found.beta), n, **values)
    assert found.empty == (found.beta == 1)
    assert found.empty or HOLDS[kind](e, Fraction(found.beta), n, **values)
    if 2 * found.beta <= 1:
        assert bound(kind, epsilon=e, beta=found.beta, **values).samples <= n


@every_kind
@seeded
@given(data=st.data(), e=epsilons, b=betas)
def test_solving_for_n_and_back(kind, data, e, b):
    values = data.draw(parameters(kind))
    there = bound(kind, epsilon=e, beta=b, **values)
    assert bound(kind, samples=there.samples, beta=b, **values).epsilon <= there.epsilon
    assert bound(kind, samples=there.samples, epsilon=e, **values).beta <= b


@every_kind
@seeded
@given(data=st.data(), e=epsilons, b=betas, n=sizes)
def test_answers_are_monotone_in_each_input(kind, data, e, b, n):
    values = data.draw(parameters(kind, n))
    harder = {"epsilon": e * Fraction(9, 10), "beta": b / 2, "samples": n}
    harder |= {k: v + (Fraction(1, 200) if k == "empirical" else 1) for k, v in values.items()}
    for unknown in ("epsilon", "beta", "samples"):
        easy = {"epsilon": e, "beta": b, "samples": n + 1, **values, unknown: None}
        base = getattr(bound(kind, **easy), unknown)
        for name in harder.keys() - {unknown}:
            assert getattr(bound(kind, **easy | {name: harder[name]}), unknown) >= base, name


@every_kind
@seeded
@given(data=st.data(), e=epsilons, b=betas, n=sizes)
def test_a_design_is_met_just_where_the_formula_holds(kind, data, e, b, n):
    values = data.draw(parameters(kind, n))
    assert bound(kind, epsilon=e, beta=b, samples=n, **values).met == HOLDS[kind](e, b, n, **values)


@pytest.mark.parametrize(
    ("kind", "count", "values"),
    [("test-set", "errors", {}), ("discard", "removed", {"dimension": 3})],
)
@seeded
@given(e=epsilons, b=betas, n=st.integers(1, 60))
def test_the_largest_count_is_that_of_trying_each(kind, count, values, e, b, n):
    allowed = [k for k in range(n + 1) if HOLDS[kind](e, b, n, **values, **{count: k})]
    assert bound(kind, epsilon=e, beta=b, samples=n, **values).largest == max(allowed, default=None)


def inside_support_interval(k, n, b, e):
    t = 1 - Fraction(e)
    early = sum(comb(i, k) * t ** (i - k) for i in range(k, n))
    late = sum(comb(i, k) * t ** (i - k) for i in range(n + 1, 4 * n + 1))
    return comb(n, k) * t ** (n - k) > b / (2 * n) * early + b / (6 * n) * late


@settings(seeded, max_examples=80)
@given(data=st.data(), n=st.integers(1, 30), b=betas)
def test_support_brackets_the_roots_of_the_printed_sums(data, n, b):
    k = data.draw(st.integers(0, n))
    found = bound("support", support=k, samples=n, beta=b)
    lower, upper = found.epsilon_lower, found.epsilon
    assert lower <= Fraction(k, n) <= upper
    assert inside_support_interval(k, n, b, just_below(upper))
    assert upper == 1 if k == n else not inside_support_interval(k, n, b, upper)
    if lower == 0:
        assert inside_support_interval(k, n, b, Decimal("1e-30"))
    else:
        assert not inside_support_interval(k, n, b, lower)
        assert inside_support_interval(k, n, b, TWELVE_DIGITS.next_plus(lower))


@seeded
@given(k=st.integers(0, 500), more=st.integers(1, 10**9), b=betas)
def test_support_is_monotone(k, more, b):
    base, next_k = bound("support", support=[k, k + 1], samples=k + more, beta=b)
    surer = bound("support", support=k, samples=k + more, beta=b / 2)
    longer = bound("support", support=k, samples=2 * (k + more), beta=b)
    assert surer.epsilon_lower <= base.epsilon_lower <= next_k.epsilon_lower
    assert longer.epsilon <= base.epsilon <= min(surer.epsilon, next_k.epsilon)
