"""The entries of a family a_first, …, a_last, and the terms of a sequence."""

import pacproof as pp

S = pp.sort_variable("S")
a = pp.variable("a", pp.function_sort(pp.INT, S))
first, last, i = pp.variables("first last i", pp.INT)

entry = pp.define(
    "entry",
    (a, first, last, i),
    a(i),
    domain=pp.between(first, i, last),
    words="entry i of the family a(first), …, a(last)",
    spelled="$0_{$3}",
)

term_of = pp.define(
    "term_of",
    (a, first, i),
    a(i),
    domain=first <= i,
    words="term i of the sequence a(first), a(first + 1), …",
    spelled="$0_{$2}",
)

D = pp.sort_variable("D")
f, x = pp.variable("f", pp.function_sort(D, S)), pp.variable("x", D)
among = pp.variable("S", pp.set_sort(D))
value_at = pp.define(
    "value_at",
    (f, among, x),
    f(x),
    domain=among(x),
    words="the value at x of a function that is declared on the set S alone",
    spelled="$0($2)",
)
