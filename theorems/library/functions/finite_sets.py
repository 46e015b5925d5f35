"""A finite set is a sort with a tuple that lists it. Its size is the length of that tuple."""

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn
from pacproof.theorems.library.families.extremes import max_between, min_between
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.series import sum_between

H = pp.sort_variable("H")
members = pp.variable("members", pp.tuple_sort(H))
f = pp.variable("f", pp.function_sort(H, pp.REAL))
h = pp.variable("h", H)
i, j = pp.variables("i j", pp.INT)

_size = pp.length(members)
_values = pp.function_of(i, f(members[i - 1]))

lists_all = pp.define(
    "lists_all",
    (members,),
    pp.all_of(
        _size >= 1,
        pp.for_all(h, pp.exists(i, pp.below(i, _size) & (members[i] == h))),
        pp.for_all((i, j), pp.implies(pp.below(i, j), j < _size, members[i] != members[j])),
    ),
    words="the tuple has every element of its sort, once each",
    floats=BuiltIn("listing"),
    spelled="$0 lists a finite set",
)

sum_over = pp.define(
    "sum_over",
    (members, f),
    sum_between(1, _size, _values),
    words="the sum of f over the members",
    spelled=r"\sum_{x \in $0} $1",
)

product_over = pp.define(
    "product_over",
    (members, f),
    product_between(1, _size, _values),
    words="the product of f over the members",
    spelled=r"\prod_{x \in $0} $1",
)

max_over = pp.define(
    "max_over",
    (members, f),
    max_between(1, _size, _values),
    domain=_size >= 1,
    words="the largest value of f on the members",
    well_defined=pp.Proof.qed,
    spelled=r"\max_{x \in $0} $1",
)

min_over = pp.define(
    "min_over",
    (members, f),
    min_between(1, _size, _values),
    domain=_size >= 1,
    words="the smallest value of f on the members",
    well_defined=pp.Proof.qed,
    spelled=r"\min_{x \in $0} $1",
)

pp.rule.found_in(lists_all, f"{__package__}.lemmas.finite_sets")
