"""The average of a function over a sample."""

import pacproof as pp
from pacproof.theorems.foundations.probability import f, i, s
from pacproof.theorems.library.sums import sum_of

average = pp.define(
    "average",
    (s, f),
    sum_of(pp.length(s), i, f(s[i])) / pp.length(s),
    domain=pp.length(s) >= 1,
    words="the average of f over the entries of s",
    run=lambda s, f: pp.reals.divide(sum(map(f, s)), len(s)),
)
