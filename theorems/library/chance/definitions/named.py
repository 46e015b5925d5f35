"""Named distributions, and the sub-Gaussian ones."""

from fractions import Fraction

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.means import has_mean, mean_at_most
from pacproof.theorems.library.chance.definitions.space import (
    M,
    Pr,
    X,
    define,
    omega,
    rv,
    surely,
)
from pacproof.theorems.library.chance.finite import named as finite

mu, v, rate, p = pp.variables("mu v lambda p", pp.REAL)

is_centred_sub_gaussian = define(
    "is_centred_sub_gaussian",
    (M, X, v),
    pp.for_all(rate, mean_at_most(M, rv(exp(rate * X(omega))), exp(rate**2 * v / 2))),
    words="E exp(λX) ≤ exp(λ²v/2) for every real λ",
    run=finite.is_centred_sub_gaussian,
    floats=BuiltIn("centred sub-gaussian", 1, lambda np, M, X, v: M.is_sub_gaussian(X, v)),
)

is_sub_gaussian = define(
    "is_sub_gaussian",
    (M, X, v),
    pp.exists(mu, has_mean(M, X, mu) & is_centred_sub_gaussian(M, rv(X(omega) - mu), v)),
    words="X has a mean, and is sub-Gaussian around it with variance proxy v",
    run=finite.is_sub_gaussian,
    spelled="$1 is sub-Gaussian with variance proxy $2",
    floats=BuiltIn("sub-gaussian", 1, lambda np, M, X, v: M.is_sub_gaussian(X, v)),
)

is_gaussian = define(
    "is_gaussian",
    (M, X, mu, v),
    pp.for_all(rate, has_mean(M, rv(exp(rate * X(omega))), exp(rate * mu + rate**2 * v / 2))),
    words="X is normal with mean μ and variance v: E exp(λX) = exp(λμ + λ²v/2) for every real λ",
    run=finite.is_gaussian,
    spelled=(
        "$1 is normal with mean $2 and variance $3",
        "$1 is Gaussian with mean $2 and variance $3",
        "$1 is Normal($2, $3)",
    ),
    floats=BuiltIn("gaussian", 1),
)

is_bernoulli = define(
    "is_bernoulli",
    (M, X, p),
    surely((X(omega) == 0) | (X(omega) == 1)) & (Pr(X(omega) == 1) == p),
    words="X is 1 with probability p, and otherwise 0",
    spelled=(
        "$1 is Bernoulli($2)",
        "$1 is Bernoulli with parameter $2",
        "$1 is Bernoulli with mean $2",
    ),
    floats=BuiltIn("bernoulli", 1),
)

is_rademacher = define(
    "is_rademacher",
    (M, X),
    surely((X(omega) == -1) | (X(omega) == 1)) & (Pr(X(omega) == 1) == Fraction(1, 2)),
    words="X is 1 or −1, each with probability 1/2",
    spelled="$1 is Rademacher",
    floats=BuiltIn("rademacher", 1),
)
