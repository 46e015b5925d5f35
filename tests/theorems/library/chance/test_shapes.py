"""What follows from the shape of a term, what does not, and how such terms print."""

import pytest

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.definedness import definedness
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.conditioning.terms import given
from pacproof.theorems.library.chance.definitions.independence import independent
from pacproof.theorems.library.chance.definitions.means import expectation
from pacproof.theorems.library.chance.definitions.space import value_where
from pacproof.theorems.library.chance.definitions.time import N, is_adapted, is_filtration
from pacproof.theorems.library.chance.expectation.integrable import squarable
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    SUBALGEBRA,
    A,
    E,
    F,
    G,
    M,
    Pr,
    Sigma,
    X,
    Xs,
    Y,
    c,
    each,
    event,
    everywhere,
    i,
    integrable,
    k,
    last,
    measurable,
    n,
    omega,
    on,
    rv,
    summed,
    surely,
    w,
    x,
    y,
)  # fmt: skip
from pacproof.theorems.library.chance.tactics.routine import qed, take_means
from pacproof.theorems.library.families.extremes import max_between, min_between
from pacproof.theorems.library.functions.properties import convex_on, lipschitz_on
from pacproof.theorems.library.hyperbolic import cosh
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt

phi = pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL))
all_reals = pp.set_of(pp.variable("r", pp.REAL), True)
term, terms = Xs(i, omega), pp.function_of(i, Xs(i, omega))
KNOWN = LAW, SUBALGEBRA, measurable(x), measurable(y)
ADAPTED = is_filtration(Sigma, F, 0, last), is_adapted(F, Xs, 1, last)
FAMILY = each(measurable(term), 1)


def follows(goal, *hypotheses):
    p = pp.Proof(statement := pp.implies(*KNOWN, *hypotheses, goal))
    p.assume()
    rules.require_proof_of(statement, qed(p).theorem)


FOLLOW = {
    "arithmetic": (measurable(abs(x - c) * y**3 / 2 + pp.floor(exp(-x))),),
    "a larger algebra": (measurable(pp.minimum(x, y), Sigma),),
    "a guarded logarithm": (measurable(on(x > 0, x * log(x))),),
    "a guarded quotient": (G(event(on(y != 0, x / y) > 1)),),
    "a root in its domain": (measurable(sqrt(x**2 + 1)),),
    "a definition": (measurable(cosh(x) + power(y, n)), n >= 0),
    "a convex function": (measurable(phi(x + y)), convex_on(phi, all_reals)),
    "a Lipschitz function": (measurable(phi(x)), lipschitz_on(phi, all_reals, c)),
    "extremes": (
        measurable(max_between(1, last, terms) - min_between(1, last, terms)),
        FAMILY,
        last >= 1,
    ),
    "a quantifier": (
        G(event(pp.exists(k, pp.between(1, k, last) & (summed(term, k, 1) >= c)))),
        FAMILY,
    ),
    "a random index": (
        measurable(Xs(N(omega), omega)),
        pp.for_all(i, measurable(term)),
        measurable(N(omega)),
    ),
    "the past": (measurable(summed(term, k, 1), F(k)), *ADAPTED, pp.between(0, k, last)),
    "bounded": (integrable(exp(c * x) * x**2), surely(pp.between(0, x, 1))),
    "a bounded factor": (integrable(on(A(omega), y) * x - c), surely(abs(x) <= c), integrable(y)),
    "two squares": (integrable((x - c) * (x + y)), squarable(x), squarable(y)),
    "a sum": (squarable(summed(term, last, 1) / 3), each(squarable(term), 1)),
    "a conditional mean": (measurable(given(w), Sigma) & integrable(given(w)), integrable(w)),
    "functions of independent ones": (
        independent(Sigma, M, pp.function_of((i, omega), exp(term) - i), 1, last),
        independent(Sigma, M, Xs, 1, last),
    ),
}
DO_NOT = {
    "an unknown variable": (measurable(w),),
    "an unguarded logarithm": (measurable(log(x)),),
    "an almost sure guard": (measurable(1 / x), surely(x > 0)),
    "any function": (measurable(phi(x)),),
    "the future": (measurable(Xs(k + 1, omega), F(k)), *ADAPTED, pp.between(0, k, last - 1)),
    "beyond the range": (measurable(Xs(last + 1, omega)), FAMILY),
    "a mean": (integrable(x),),
    "a second moment": (squarable(x), integrable(x)),
    "a product": (integrable(x * y), integrable(x), integrable(y)),
    "an exponential moment": (integrable(exp(x)), squarable(x)),
    "a bound on one side": (integrable(x), everywhere(x >= 0)),
    "sums of independent ones": (
        independent(Sigma, M, pp.function_of((i, omega), term + Xs(1, omega)), 1, last),
        independent(Sigma, M, Xs, 1, last),
    ),
}


@pytest.mark.parametrize("name", FOLLOW)
def test_it_follows_from_its_shape(name):
    follows(*FOLLOW[name])


@pytest.mark.parametrize("name", DO_NOT)
def test_it_does_not_follow(name):
    with pytest.raises(rules.Rejected):
        follows(*DO_NOT[name])


def test_a_mean_is_taken_through_sums_factors_and_indicators():
    p = pp.Proof(pp.implies(LAW, integrable(x), surely(x >= 0), c > 0, pp.FALSE))
    p.assume()
    found = take_means(p, on(x >= c, c) - 1 <= 2 * x)
    assert found.statement.same(c * Pr(x >= c) - 1 <= 2 * E(x))
    with pytest.raises(rules.Rejected):
        take_means(p, on(x >= c, 3 * c) <= 2 * x)


def test_a_mean_needs_its_variable_to_be_integrable_and_defined():
    assert definedness(E(x)).same(integrable(x))
    assert definedness(E(1 / x)).same(everywhere(x != 0) & integrable(1 / x))
    guarded = value_where(M, event(x > 0), rv(1 / x))
    follows(definedness(Pr(guarded(omega) > 1)), surely(x > 0))


@pytest.mark.parametrize(
    ("shown", "text"),
    [
        (E((x - E(x)) ** 2), "E[(X − E[X])^2]"),
        (Pr((x >= c) & ~A(omega)), "Pr[X ≥ c ∧ ¬ A]"),
        (surely(given(x) == 0), "almost_surely(E[X | G] = 0)"),
        (expectation(pp.variable("Q", M.sort), X), "expectation(Q, X)"),
        (Pr(x == y), "Pr[X = Y]"),
        (Pr((X == Y) & A(omega)), "Pr[{ω ∈ Omega | X = Y ∧ ω ∈ A}]"),
    ],
)
def test_the_space_goes_unsaid_only_where_that_is_clear(shown, text):
    assert str(shown) == text


def test_an_outer_outcome_is_named_inside_an_inner_mean():
    other = pp.variable("other", omega.sort)
    inner = expectation(M, pp.function_of(other, X(other) * y))
    assert str(E(inner)) == "E[ω ∈ Omega ↦ E[X·Y(ω)]]"
