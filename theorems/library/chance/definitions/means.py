"""Means of unbounded variables, by truncation.

No body here calls a symbol that has a domain: they speak through `has_mean`, which is false of a
variable with no mean. So a statement is defined wherever the domains that it shows are met.
"""

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn, always
from pacproof.theorems.library.chance.definitions.space import (
    A,
    G,
    M,
    Sigma,
    X,
    Y,
    define,
    is_subalgebra,
    omega,
    rv,
    surely,
)
from pacproof.theorems.library.chance.finite import means as finite
from pacproof.theorems.library.laws.definitions import is_measurable, measure

a, b, c, L = pp.variables("a b c L", pp.REAL)


def cap(value: pp.Operand, limit: pp.Operand) -> pp.Term:
    return pp.maximum(0, pp.minimum(value, limit))


def on(condition: pp.Operand, value: pp.Operand) -> pp.Term:
    """The value times the indicator of the condition."""
    return pp.if_else(condition, pp.lift(value, pp.REAL), 0)


mean_at_most = define(
    "mean_at_most",
    (M, X, c),
    pp.for_all(L, M(rv(cap(X(omega), L))) <= c),
    words="the positive part of X has a finite mean, which is at most c",
    run=finite.mean_at_most,
    floats=lambda np, M, X, c: M.floats.at_most(M(lambda x: np.maximum(X(x), 0)), c),
)

is_integrable = define(
    "is_integrable",
    (M, X),
    pp.exists(c, mean_at_most(M, rv(abs(X(omega))), c)),
    words="|X| has a finite mean",
    run=finite.is_integrable,
    spelled="$1 is integrable",
    floats=always,
)

is_square_integrable = define(
    "is_square_integrable",
    (M, X),
    is_integrable(M, rv(X(omega) ** 2)),
    words="the square of X has a finite mean",
    spelled=("$1 is square-integrable", "$1 is square integrable"),
    floats=always,
)

is_essentially_bounded = define(
    "is_essentially_bounded",
    (M, X),
    pp.exists(c, surely(abs(X(omega)) <= c)),
    words="X is almost surely within some interval",
    run=finite.is_essentially_bounded,
    floats=always,
)

has_positive_mean = define(
    "has_positive_mean",
    (M, X, a),
    pp.for_all(c, pp.iff(mean_at_most(M, X, c), a <= c)),
    words="a is the mean of the positive part of X: the least bound for its truncations",
    run=finite.has_positive_mean,
)

has_mean = define(
    "has_mean",
    (M, X, c),
    pp.exists(
        (a, b), has_positive_mean(M, X, a) & has_positive_mean(M, rv(-X(omega)), b) & (c == a - b)
    ),
    words="X is integrable, and its mean is c",
    run=finite.has_mean,
    floats=lambda np, M, X, c: M.floats.equal(pp.REAL, M(X), c),
)

expectation = pp.define(
    "expectation",
    (M, X),
    pp.some(c, has_mean(M, X, c)),
    domain=is_integrable(M, X),
    words="the mean of the random variable X",
    notation="E[$b1]",
    latex=r"\mathbb{E}[$b1]",
    run=finite.expectation,
    spelled=r"\mathbb{E}[$1]",
    floats=BuiltIn("mean", 1, lambda np, M, X: M(X)),
)


def E(value: pp.Operand) -> pp.Term:
    """The mean of a value that depends on ω."""
    return expectation(M, rv(value))


def integrable(value: pp.Operand) -> pp.Term:
    return is_integrable(M, rv(value))


variance_of = pp.define(
    "variance_of",
    (M, X),
    pp.some(c, pp.exists(a, has_mean(M, X, a) & has_mean(M, rv((X(omega) - a) ** 2), c))),
    domain=is_square_integrable(M, X),
    words="the mean squared distance of X from its mean",
    notation="Var[$b1]",
    latex=r"\mathrm{Var}($b1)",
    run=finite.variance,
    spelled=("Var($1)", "var($1)"),
    floats=lambda np, M, X: M.covariance(X, X),
)

covariance = pp.define(
    "covariance",
    (M, X, Y),
    pp.some(
        c,
        pp.exists(
            (a, b),
            has_mean(M, X, a)
            & has_mean(M, Y, b)
            & has_mean(M, rv((X(omega) - a) * (Y(omega) - b)), c),
        ),
    ),
    domain=is_square_integrable(M, X) & is_square_integrable(M, Y),
    words="the mean product of the deviations of X and Y from their means",
    notation="Cov[$b1, $b2]",
    latex=r"\mathrm{Cov}($b1, $b2)",
    run=finite.covariance,
    spelled=("Cov($1, $2)", "cov($1, $2)"),
    floats=lambda np, M, X, Y: M.covariance(X, Y),
)


def _on_every_event(relation: pp.Term) -> pp.Term:
    """A relation between the means a and b of X and Y on each event of G."""
    parts = (has_mean(M, rv(on(A(omega), Z(omega))), mean) for Z, mean in ((X, a), (Y, b)))
    return pp.all_of(
        is_measurable(G, Y),
        is_integrable(M, X),
        is_integrable(M, Y),
        pp.for_all((A, a, b), pp.implies(G(A), *parts, relation)),
    )


conditional_at_most = define(
    "conditional_at_most",
    (M, G, X, Y),
    _on_every_event(a <= b),
    words="the mean of X given G is at most Y, which G determines",
    run=finite.conditional_at_most,
    floats=lambda np, M, G, X, Y: M.is_bounded_given(G, X, Y, sides=1),
)

is_conditional_mean = define(
    "is_conditional_mean",
    (M, G, X, Y),
    _on_every_event(a == b),
    words="Y is a mean of X given G: G determines it, and the two agree in mean on each event of G",
    run=finite.is_conditional_mean,
    floats=lambda np, M, G, X, Y: M.is_bounded_given(G, X, Y, sides=2),
)

conditional_mean = pp.define(
    "conditional_mean",
    (Sigma, M, G, X),
    pp.some(Y, is_conditional_mean(M, G, X, Y)),
    domain=is_subalgebra(Sigma, G) & is_integrable(M, X),
    words="a mean of X given G, which is unique almost surely",
    notation="E[$b3 | $2]",
    latex=r"\mathbb{E}[$b3 \mid $2]",
    run=finite.conditional_mean,
    spelled=r"\mathbb{E}[$3 \mid $2]",
    floats=BuiltIn("mean", 3, lambda np, Sigma, M, G, X: M.given(G, X)),
)


_MARKED = (
    "events.almost_sure events.covers expectation.rules expectation.variance conditioning.terms"
)
for _symbol in (expectation, variance_of, covariance, measure):
    pp.rule.found_in(_symbol, *(f"pacproof.theorems.library.chance.{m}" for m in _MARKED.split()))
