"""Binomial coefficients."""

import math

from pacproof import INT, define_recursive, if_else, nat, variable

n, k = nat("n"), variable("k", INT)

binomial = define_recursive(
    "binomial",
    (n, k),
    INT,
    on=n,
    base=if_else(k == 0, 1, 0),
    step=lambda binomial: binomial(n - 1, k - 1) + binomial(n - 1, k),
    domain=n >= 0,
    words="the number of ways to choose k of n things",
    notation="C($0, $1)",
    latex=r"\binom{$0}{$1}",
    run=lambda n, k: math.comb(n, k) if k >= 0 else 0,
)
