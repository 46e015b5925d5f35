"""The Sauer–Shelah lemma: sets of small VC dimension meet n points in few different ways."""

import math

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_nonnegative,
    binomial_outside,
    pascal,
)
from pacproof.theorems.library.exponential import power_of_exp
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.powers import (
    first_powers,
    power,
    power_in_unit_interval,
    power_monotone,
    power_of_product,
    power_positive,
    power_step,
)
from pacproof.theorems.library.samples import all_in
from pacproof.theorems.library.tuples import Z, append, append_entries, distinct, i, j, s, w, z

n, d = pp.nats("n d")
m, x = pp.variable("m", pp.INT), pp.variable("x", pp.REAL)
g, h, T, V, W = pp.variables("g h T V W", pp.set_sort(Z))
H = pp.variable("H", pp.set_sort(pp.set_sort(Z)))
S = pp.variable("S", pp.tuple_sort(Z))
listed, others = pp.variables("listed others", pp.function_sort(pp.INT, pp.set_sort(Z)))

small_subsets = pp.define_recursive(
    "small_subsets",
    (n, d),
    pp.INT,
    on=d,
    base=0,
    step=lambda small_subsets: small_subsets(n, d - 1) + binomial(n, d - 1),
    domain=n >= 0,
    words="C(n, 0) + … + C(n, d − 1): how many subsets of n things have fewer than d elements",
    run=lambda n, d: sum(math.comb(n, k) for k in range(d)),
    well_defined=pp.Proof.qed,
)

is_shattered = pp.define(
    "is_shattered",
    (S, H),
    pp.for_all(
        T,
        pp.exists(
            h, H(h) & pp.for_all(i, pp.implies(pp.below(i, pp.length(S)), pp.iff(h(S[i]), T(S[i]))))
        ),
    ),
    words="each part of S is what some set of the family H holds of S",
)

vc_dimension_at_most = pp.define(
    "vc_dimension_at_most",
    (H, d),
    pp.for_all(S, pp.implies(distinct(S), is_shattered(S, H), pp.length(S) <= d)),
    words="the family H shatters no set of more than d points",
)

shatters_fewer = pp.define(
    "shatters_fewer",
    (H, W, d),
    pp.for_all(S, pp.implies(distinct(S), all_in(S, W), is_shattered(S, H), pp.length(S) < d)),
    words="every subset of W that the family H shatters has fewer than d points",
)

agree_on = pp.define(
    "agree_on",
    (W, g, h),
    pp.for_all(z, pp.implies(W(z), pp.iff(g(z), h(z)))),
    words="the sets g and h hold the same points of W",
)

lists_traces = pp.define(
    "lists_traces",
    (listed, m, H, W),
    pp.for_all(h, pp.implies(H(h), pp.exists(j, pp.below(j, m) & agree_on(W, listed(j), h)))),
    words="on W, each set of the family H agrees with one of the first m listed sets",
)


def first_entries(items: pp.Term, count: pp.Operand) -> pp.Term:
    return pp.set_of(z, pp.exists(i, pp.below(i, count) & (items[i] == z)))


@pp.lemma(pp.for_all((d, n), small_subsets(n, d) >= 0))
def small_subsets_nonnegative(p: pp.Proof) -> None:
    by_recursion(p, small_subsets, binomial_nonnegative)


@pp.lemma(pp.for_all(d, small_subsets(0, d + 1) == 1))
def small_subsets_of_nothing(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(small_subsets, pp.opening(small_subsets(0, 0)), binomial)
    step.qed(binomial, small_subsets)


@pp.lemma(
    pp.for_all((d, n), small_subsets(n + 1, d + 1) == small_subsets(n, d + 1) + small_subsets(n, d))
)
def small_subsets_pascal(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(pascal, binomial_outside, small_subsets)
    step.qed(pascal, small_subsets)


@pp.lemma(
    pp.for_all(
        (n, d, x),
        pp.implies(pp.between(0, x, 1), small_subsets(n, d + 1) * power(x, d) <= power(1 + x, n)),
    )
)
def small_subsets_weighted(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(small_subsets_of_nothing, power_in_unit_interval, first_powers)
    fewer, *_ = step.intro()
    smaller, whole = small_subsets(n, d), power(1 + x, n)
    with step.show(pp.implies(d >= 1, smaller * power(x, d) <= x * whole)) as q:
        q.intro()
        same = q.have(smaller == small_subsets(n, d - 1 + 1), only=True)
        lowered = q.have(power(x, d) == x * power(x, d - 1), power_step(d - 1, x))
        q.algebra(q.goal, q.use(fewer(d - 1, x)), same, lowered, x >= 0)
    none = step.have((d >= 1) | (smaller == 0), pp.opening(smaller))
    positive = step.use(power_positive(n, 1 + x))
    shifted = step.algebra(smaller * power(x, d) <= x * whole, q, none, positive, x >= 0)
    facts = fewer(d, x), small_subsets_pascal(d, n), power_step(n, 1 + x)
    step.algebra(step.goal, shifted, *map(step.use, facts))


@pp.lemma(
    pp.for_all(
        (n, d), pp.implies(pp.between(1, d, n), small_subsets(n, d + 1) <= power(exp(1) * n / d, d))
    )
)
def small_subsets_bound(p: pp.Proof) -> None:
    """There are at most (en/d)^d subsets with at most d elements."""
    p.intro()
    share, ratio = d / n, exp(1) * n / d
    p.algebra((share > 0) & (share <= 1), d >= 1, d <= n)
    whole = p.algebra(n * share == d * 1, d >= 1, d <= n)
    product = p.algebra(ratio * share == exp(1), d >= 1, d <= n)
    limit = p.have(
        power(1 + share, n) <= power(ratio * share, d),
        p.use(power_monotone(n, 1 + share, exp(share)), exp_above_tangent(share)),
        p.use(power_of_exp(n, share)),
        p.use(power_of_exp(d, 1)),
        whole,
        product,
        only=True,
    )
    facts = (
        small_subsets_weighted(n, d, share),
        power_of_product(d, ratio, share),
        power_positive(d, share),
    )
    p.algebra(p.goal, limit, *map(p.use, facts))


def _twins_of(points: pp.Term, point: pp.Term) -> pp.Term:
    """The sets of H that differ from another set of H at the point, and at none of the points."""
    return pp.set_of(
        h, H(h) & pp.exists(g, H(g) & agree_on(points, g, h) & ~pp.iff(g(point), h(point)))
    )


_one_more_point = pp.for_all(z, pp.iff(W(z), V(z) | (z == w)))
_twins = _twins_of(V, w)


@pp.lemma(
    pp.for_all(
        (H, V, w, S),
        pp.implies(
            distinct(S),
            all_in(S, V),
            is_shattered(S, _twins),
            distinct(append(S, w)) & is_shattered(append(S, w), H),
        ),
    )
)
def twins_shatter_one_more(p: pp.Proof) -> None:
    _, inside, shattered = p.intro()
    inside, entries = inside.unfolded(all_in), append_entries(S, w)
    new, larger = p.split()
    for q in (new, larger):
        if q is larger:
            q.unfold(is_shattered)
            q.fix()
        _, found = q.obtain("h", shattered.unfolded(is_shattered)(T if q is larger else V))
        q.obtain("g", q.have(_twins(h).args[1], found, only=True))
        if q is larger:
            q.witness(pp.if_else(pp.iff(h(w), T(w)), h, g))
        q.qed(inside, entries, agree_on, distinct)


@pp.lemma(
    pp.for_all(
        (H, V, W, w, d),
        pp.implies(
            _one_more_point,
            shatters_fewer(H, W, d + 1),
            shatters_fewer(H, V, d + 1) & shatters_fewer(_twins, V, d),
        ),
    )
)
def twins_have_lower_dimension(p: pp.Proof) -> None:
    p.qed(twins_shatter_one_more, append_entries, shatters_fewer, all_in)


@pp.lemma(
    pp.for_all(
        (H, V, W, w, listed, n, others, d),
        pp.implies(
            _one_more_point,
            lists_traces(listed, n, H, V),
            lists_traces(others, d, _twins, V),
            pp.exists(listed, lists_traces(listed, n + d, H, W)),
        ),
    )
)
def traces_on_one_more_point(p: pp.Proof) -> None:
    """A trace on V continues to w in one way, or in two if it is that of a twin."""
    _, traces, twin_traces = p.intro()
    holders = pp.set_of(g, H(g) & agree_on(V, listed(j), g) & g(w))
    can_hold = pp.exists(g, holders(g))
    continued = pp.set_of(z, pp.if_else(z == w, can_hold, listed(j, z)))
    lacking = pp.set_of(z, (z != w) & others(j - n, z))
    p.witness(pp.function_of(j, pp.if_else(j < n, continued, lacking)))
    p.unfold(lists_traces)
    p.intro()
    p.obtain("j", traces.unfolded(lists_traces)(h))
    with p.show(pp.implies(~h(w), can_hold, p.goal)) as r:
        r.obtain("g", r.intro()[1])
        r.have(agree_on(V, g, h), agree_on)
        k, _ = r.obtain("k", twin_traces.unfolded(lists_traces)(h))
        r.witness(n + k)
        r.qed(agree_on)
    p.qed(agree_on, r)


@pp.lemma(pp.for_all((H, W, h), pp.implies(H(h), ~shatters_fewer(H, W, 0))))
def nothing_is_shattered(p: pp.Proof) -> None:
    """A family that has a set at all shatters the empty set of points."""
    p.intro()
    none = pp.tuple_of(0, i, pp.some(z, pp.TRUE))
    p.qed(p.assume().unfolded(shatters_fewer)(none), distinct, all_in, is_shattered)


@pp.lemma(
    pp.for_all(
        (n, d, H, s),
        pp.implies(
            shatters_fewer(H, first_entries(s, n), d),
            pp.exists(listed, lists_traces(listed, small_subsets(n, d), H, first_entries(s, n))),
        ),
    )
)
def sauer_shelah(p: pp.Proof) -> None:
    """Shattering no d of n points leaves at most C(n, 0) + … + C(n, d − 1) traces on them."""
    base, step = p.induction()
    base.intro()
    base.witness(pp.function_of(j, first_entries(s, 0)))
    base.qed(lists_traces, agree_on, nothing_is_shattered, small_subsets_of_nothing(d - 1))

    fewer, *_ = step.intro()
    before, after = first_entries(s, n), first_entries(s, n + 1)
    with step.show(pp.implies(d == 0, step.goal)) as empty:
        empty.intro()
        empty.witness(pp.function_of(j, after))
        empty.qed(lists_traces, nothing_is_shattered(H, after))
    with step.show(pp.implies(d >= 1, step.goal)) as q:
        q.intro()
        twins = _twins_of(before, s[n])
        grown = q.have(pp.for_all(z, pp.iff(after(z), before(z) | (z == s[n]))))
        q.use(twins_have_lower_dimension(H, before, after, s[n], d - 1), grown)
        q.obtain("listed", fewer(d, H, s))
        q.obtain("others", fewer(d - 1, twins, s))
        sizes = small_subsets(n, d), small_subsets(n, d - 1)
        merged = traces_on_one_more_point(
            H, before, after, s[n], listed, sizes[0], others, sizes[1]
        )
        q.witness(q.obtain("both", merged, grown, small_subsets_nonnegative)[0])
        q.qed(small_subsets_pascal(d - 1, n))
    step.qed(empty, q)
