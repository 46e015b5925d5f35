"""The product of two laws, on pairs. Its mean is taken over the second part first."""

from itertools import product
from typing import Any

import pacproof as pp
from pacproof.checks.prover.proof import Reason
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.laws.algebras import (
    ALGEBRA,
    by_closure,
    closed_under_complement,
    closed_under_countable_union,
    holds_all_and_nothing,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    E,
    M,
    Sigma,
    c,
    i,
    is_law,
    is_mean,
    is_measurable,
    is_sigma_algebra,
    k,
    measure,
)
from pacproof.theorems.library.laws.dynkin import dynkin, is_dynkin
from pacproof.theorems.library.laws.finite import atoms
from pacproof.theorems.library.laws.means import (
    LAW,
    MEAN,
    keeps_combinations,
    keeps_order,
    keeps_range,
    mean_at_most_combination,
    mean_of_two_values,
    measure_in_range,
    measure_is_continuous,
    measure_monotone,
    measure_of_difference,
    parts_of_law,
)
from pacproof.theorems.library.laws.measurable import excess_is_measurable
from pacproof.theorems.library.laws.uniqueness import C, T, Y, preimage, preimages_form_algebra, y
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.tuples import Z, z

PAIR = pp.pair_sort(Y, Z)
x = pp.variable("x", PAIR)
N = pp.variable("N", pp.function_sort(pp.function_sort(Y, pp.REAL), pp.REAL))
F, G = pp.variables("F G", pp.set_sort(PAIR))
f, g, h = pp.variables("f g h", pp.function_sort(PAIR, pp.REAL))
family, Lambda = pp.variables("family Lambda", pp.set_sort(F.sort))
chain = pp.variable("chain", pp.function_sort(pp.INT, F.sort))

W = pp.sort_variable("W")
algebra = pp.variable("algebra", pp.set_sort(pp.set_sort(W)))
pair_of = pp.variable("pair_of", pp.function_sort(W, PAIR))
w = pp.variable("w", W)

RECTANGLE = pp.set_of(x, C(pp.first(x)) & E(pp.second(x)))
_LIMIT = pp.set_of(x, pp.exists(k, chain(k, x)))


def holds_rectangles(sets: pp.Term) -> pp.Term:
    return pp.for_all((C, E), pp.implies(T(C), Sigma(E), sets(RECTANGLE)))


def _in_product(T: Any, Sigma: Any, F: Any, *, context: pp.Context) -> pp.Truth:
    """On finite sets, a member splits no product of two atoms."""
    if not (context.is_finite(Y) and context.is_finite(Z)):
        return pp.UNDECIDED
    firsts, seconds = atoms(T, context.domain(Y).values), atoms(Sigma, context.domain(Z).values)
    if firsts is None or seconds is None:
        return pp.UNDECIDED
    inside = [[F(both) for both in product(*sides)] for sides in product(firsts, seconds)]
    if any(type(truth) is not bool for block in inside for truth in block):
        return pp.UNDECIDED
    return all(len(set(block)) == 1 for block in inside)


product_algebra = pp.define(
    "product_algebra",
    (T, Sigma, F),
    pp.for_all(family, pp.implies(is_sigma_algebra(family), holds_rectangles(family), family(F))),
    words="F is in the least σ-algebra that holds the products of a set of T and a set of Σ",
    run=_in_product,
)

PRODUCT = product_algebra(T, Sigma)


def row(function: pp.Term, at: pp.Term = y) -> pp.Term:
    """A function or a set of pairs, with the first part fixed."""
    point = pp.variable("second", function.sort.args[0].args[1])
    return pp.function_of(point, function(pp.pair(at, point)))


def row_means(function: pp.Term) -> pp.Term:
    return pp.function_of(y, M(row(function)))


def row_weights(event: pp.Term) -> pp.Term:
    return pp.function_of(y, measure(M, row(event)))


product_mean = pp.define(
    "product_mean",
    (N, M, h),
    N(row_means(h)),
    words="the mean of h over a pair of independent draws, from N and from M",
)

BOTH = product_mean(N, M)


@pp.lemma(pp.for_all((T, Sigma), is_sigma_algebra(PRODUCT) & holds_rectangles(PRODUCT)))
def product_is_algebra(p: pp.Proof) -> None:
    p.intro()
    closed, rectangles = p.split()
    rectangles.intro()
    rectangles.unfold(product_algebra)
    rectangles.use(rectangles.intro()[1](C, E))
    closed.unfold(is_sigma_algebra)
    nothing, complement, union = closed.split()
    nothing.unfold(product_algebra)
    nothing.intro()
    nothing.use(holds_all_and_nothing(family, pp.FALSE))
    complement.fix("F")
    member = complement.assume()
    complement.unfold(product_algebra)
    complement.intro()
    complement.use(member.unfolded(product_algebra)(family))
    complement.use(closed_under_complement(family, F))
    union.fix("chain")
    members = union.assume()
    union.unfold(product_algebra)
    union.intro()
    with union.show(pp.for_all(k, family(chain(k)))) as inside:
        inside.fix()
        inside.use(inside.use(members(k)).unfolded(product_algebra)(family))
    union.use(closed_under_countable_union(family, _LIMIT, chain), inside)


_pulled = pp.set_of(G, algebra(preimage(G, pair_of)))


@pp.lemma(
    pp.for_all(
        (T, Sigma, F, algebra, pair_of),
        pp.implies(
            PRODUCT(F),
            is_sigma_algebra(algebra),
            pp.for_all(C, pp.implies(T(C), algebra(pp.set_of(w, C(pp.first(pair_of(w))))))),
            pp.for_all(E, pp.implies(Sigma(E), algebra(pp.set_of(w, E(pp.second(pair_of(w))))))),
            _pulled(F),
        ),
    )
)
def pair_is_measurable(p: pp.Proof) -> None:
    """A pair whose parts are measurable is measurable."""
    member, _, firsts, seconds = p.intro()
    with p.show(holds_rectangles(_pulled)) as rectangles:
        rectangles.intro()
        rectangles.use(firsts(C))
        rectangles.use(seconds(E))
        by_closure(rectangles, algebra, w, RECTANGLE(pair_of(w)))
    p.use(preimages_form_algebra(algebra, pair_of))
    p.use(member.unfolded(product_algebra)(_pulled), rectangles)


def pulled_by_parts(
    p: pp.Proof, member: pp.Term, sets: pp.Term, point: pp.Term, value: pp.Term, *by: Reason
) -> pp.Fact:
    """That `sets` holds the points whose value, a pair, lies in a member of a product.

    `member` is the call of `product_algebra`. A part of the pair that does not move needs nothing,
    and `by` shows that the other parts are measurable.
    """
    *factors, event = member.args
    shown = []
    for factor, part, project in zip(factors, value.args, (pp.first, pp.second), strict=True):
        side = pp.variable("side", factor.sort.args[0])
        wanted = pp.set_of(point, side(project(value)))
        with p.show(pp.for_all(side, pp.implies(factor(side), sets(wanted)))) as each:
            each.intro()
            by_closure(each, sets, point, side(part), lambda q, _: q.qed(*by))
            each.use(same_members(sets, wanted, pp.set_of(point, side(part))))
        shown.append(each)
    return p.use(pair_is_measurable(*factors, event, sets, pp.function_of(point, value)), shown)


@pp.lemma(pp.for_all((T, Sigma, F, y), pp.implies(ALGEBRA, PRODUCT(F), Sigma(row(F)))))
def rows_are_members(p: pp.Proof) -> None:
    p.intro()
    pulled_by_parts(p, PRODUCT(F), Sigma, z, pp.pair(y, z))


@pp.lemma(
    pp.for_all(
        (T, Sigma, Lambda, F),
        pp.implies(
            is_sigma_algebra(T),
            ALGEBRA,
            is_dynkin(Lambda),
            holds_rectangles(Lambda),
            PRODUCT(F),
            Lambda(F),
        ),
    )
)
def product_induction(p: pp.Proof) -> None:
    """A Dynkin system that holds the rectangles holds the product σ-algebra."""
    *_, held, member = p.intro()
    rectangle = pp.set_of(G, pp.exists((C, E), pp.all_of(T(C), Sigma(E), G == RECTANGLE)))
    span = dynkin(rectangle, Lambda)
    closed, _, within = span.statement.args[0].args
    with p.show(closed) as meets:
        one, other = meets.fix("one"), meets.fix("other")
        sides = []
        for name, given in zip("12", meets.intro(), strict=True):
            left, rest = meets.obtain(f"C{name}", given)
            sides.append((left, meets.obtain(f"E{name}", rest)[0]))
        (a, b), (c, d) = sides
        meets.witness(pp.set_of(y, a(y) & c(y)), pp.set_of(z, b(z) & d(z)))
        by_closure(meets, T, y, a(y) & c(y))
        by_closure(meets, Sigma, z, b(z) & d(z))
        with meets.show(
            pp.for_all(x, pp.iff(one(x) & other(x), meets.goal.args[2].args[1](x)))
        ) as q:
            q.fix()
        meets.use(pp.extensionality(*meets.goal.args[2].args), q)
    with p.show(within) as inside:
        inside.obtain("E", inside.obtain("C", inside.intro()[0])[1])
        inside.use(held(C, E))
    _, includes, least = p.obtain("family", span, meets, inside)[1].parts()
    with p.show(holds_rectangles(family)) as rectangles:
        rectangles.intro()
        rectangles.suffices(rectangle(RECTANGLE), includes(RECTANGLE))
        rectangles.witness(C, E)
    p.use(member.unfolded(product_algebra)(family), rectangles)
    p.use(least(F))


@pp.lemma(
    pp.for_all(
        (M, C, E, y),
        pp.implies(MEAN, row_weights(RECTANGLE)(y) == pp.if_else(C(y), measure(M, E), 0)),
    )
)
def rows_of_rectangle(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(row(RECTANGLE), E), measure_in_range(M, row(RECTANGLE)))


def _heavy(event: pp.Term) -> pp.Term:
    return pp.set_of(y, row_weights(event)(y) > c)


@pp.lemma(
    pp.for_all(
        (T, Sigma, M, chain, y, c),
        pp.implies(
            LAW,
            pp.for_all(k, PRODUCT(chain(k))),
            pp.for_all((k, x), pp.implies(chain(k, x), chain(k + 1, x))),
            pp.iff(_heavy(_LIMIT)(y), pp.exists(k, _heavy(chain(k))(y))),
        ),
    )
)
def rows_are_continuous(p: pp.Proof) -> None:
    _, members, _ = p.intro()
    p.use(parts_of_law(Sigma, M))
    rows = pp.function_of(i, row(chain(i)))
    with p.show(pp.for_all(k, Sigma(rows(k)))) as each:
        each.fix()
        each.use(rows_are_members(T, Sigma, chain(k), y), members(k))
    p.qed(p.use(measure_is_continuous(Sigma, M, rows, c), each), only=True)


@pp.lemma(
    pp.for_all(
        (T, Sigma, M, F),
        pp.implies(is_sigma_algebra(T), LAW, PRODUCT(F), is_measurable(T, row_weights(F))),
    )
)
def row_weights_are_measurable(p: pp.Proof) -> None:
    """The probability of an event, given the first part, is measurable."""
    p.intro()
    p.use(parts_of_law(Sigma, M))
    closed, products = product_is_algebra(T, Sigma).parts()
    p.use(closed)
    good = pp.set_of(G, PRODUCT(G) & is_measurable(T, row_weights(G)))

    def level_sets(q: pp.Proof, event: pp.Term, *by: pp.Fact) -> pp.Proof:
        member, measurable = q.split()
        by_closure(member, PRODUCT, x, event(x), lambda r, _: r.qed(*by))
        measurable.unfold(is_measurable)
        measurable.fix()
        return measurable

    def restated(q: pp.Proof, event: pp.Term, condition: pp.Term, *by: Reason) -> None:
        with q.show(pp.for_all(y, pp.iff(_heavy(event)(y), condition))) as same:
            same.fix()
            same.qed(*by)
        q.use(same_members(T, _heavy(event), pp.set_of(y, condition)), same)

    with p.show(is_dynkin(good)) as system:
        system.unfold(is_dynkin)
        whole, difference, union = system.split()
        everything = pp.set_of(x, pp.TRUE)
        by_closure(level_sets(whole, everything), T, y, _heavy(everything)(y))

        larger, smaller = difference.fix("larger"), difference.fix("smaller")
        difference.intro()
        rest = pp.set_of(x, larger(x) & ~smaller(x))
        q = level_sets(difference, rest)
        q.use(excess_is_measurable(T, row_weights(larger), row_weights(smaller), c))
        apart = row_weights(larger)(y) > row_weights(smaller)(y) + c
        restated(q, rest, apart, measure_of_difference(M, row(larger), row(smaller)))

        union.fix("chain")
        members, _ = union.intro()
        q = level_sets(union, _LIMIT, members)
        with q.show(pp.for_all(k, T(_heavy(chain(k))))) as each:
            each.fix()
            each.qed(each.use(members(k)).parts()[1].unfolded(is_measurable)(c))
        some = pp.exists(k, _heavy(chain(k))(y))
        by_closure(q, T, y, some, lambda r, _: r.qed(each))
        with q.show(pp.for_all(y, pp.iff(_heavy(_LIMIT)(y), some))) as same:
            same.fix()
            same.qed(same.use(rows_are_continuous(T, Sigma, M, chain, y, c)), only=True)
        q.use(same_members(T, _heavy(_LIMIT), pp.set_of(y, some)), same)
    with p.show(holds_rectangles(good)) as rectangles:
        rectangles.intro()
        rectangles.use(products(C, E))
        q = rectangles.split()[1]
        q.unfold(is_measurable)
        q.fix()
        cases = pp.any_of(C(y) & (measure(M, E) > c), ~C(y) & (c < 0))
        by_closure(q, T, y, cases)
        restated(q, RECTANGLE, cases, rows_of_rectangle(M, C, E, y))
    p.use(product_induction(T, Sigma, good, F), rectangles)


@pp.lemma(
    pp.for_all(
        (M, h), pp.implies(MEAN, bounded(h), bounded(row_means(h)) & pp.for_all(y, bounded(row(h))))
    )
)
def rows_are_bounded(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(bounded))
    with p.show(pp.for_all(y, bounded(row(h)) & pp.between(-c, row_means(h)(y), c))) as each:
        each.fix()
        each.use(keeps_range(M, row(h), -c, c))
    p.qed(each, p.use(bounded_between(row_means(h), -c, c), each))


@pp.lemma(pp.for_all((N, M), pp.implies(is_mean(N), MEAN, is_mean(BOTH))))
def product_is_mean(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_mean, product_mean)
    constant, linear, monotone = p.split()
    constant.intro()
    constant.use(keeps_range(M, pp.function_of(z, c), c, c))
    constant.use(keeps_range(N, row_means(pp.function_of(x, c)), c, c))
    combined = pp.function_of(x, c * f(x) + g(x))
    for part in (linear, monotone):
        part.intro()
        rows = [part.use(rows_are_bounded(M, each)) for each in (f, g)]
        if part is linear:
            inner = keeps_combinations(M, row(combined), c, row(f), row(g))
            outer = keeps_combinations(N, row_means(combined), c, row_means(f), row_means(g))
        else:
            inner = keeps_order(M, row(f), row(g))
            outer = keeps_order(N, row_means(f), row_means(g))
        with part.show(outer.statement.args[0].args[-1]) as each:
            each.fix("y")
            each.use(inner, rows)
        part.use(outer, each, rows)


@pp.lemma(
    pp.for_all(
        (N, M, F),
        pp.implies(MEAN, bounded(row_weights(F)) & (measure(BOTH, F) == N(row_weights(F)))),
    )
)
def measure_by_rows(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure, product_mean)
    p.qed(p.use(rows_are_bounded(M, indicator_of(F)), indicator_bounded(F)))


@pp.lemma(
    pp.for_all(
        (N, M, C, E),
        pp.implies(is_mean(N), MEAN, measure(BOTH, RECTANGLE) == measure(N, C) * measure(M, E)),
    )
)
def measure_of_rectangle(p: pp.Proof) -> None:
    p.intro()
    weights = mean_of_two_values(N, row_weights(RECTANGLE), C, measure(M, E), 0)
    p.algebra(
        p.goal,
        p.use(weights, rows_of_rectangle(M, C, E)),
        p.use(measure_by_rows(N, M, RECTANGLE)),
    )


@pp.lemma(pp.for_all((T, N, Sigma, M), pp.implies(is_law(T, N), LAW, is_law(PRODUCT, BOTH))))
def pair_is_law(p: pp.Proof) -> None:
    """Rows are close to their limit on events that grow to everything."""
    p.intro()
    p.use(parts_of_law(T, N))
    p.use(parts_of_law(Sigma, M))
    p.use(product_is_algebra(T, Sigma).parts()[0])
    p.use(product_is_mean(N, M))
    p.unfold(is_law)
    q = p.split()[-1]
    q.fix("chain")
    members, grows, limited = q.intro()
    q.contradiction()
    gap, whole = (measure(BOTH, _LIMIT) - c) / 2, row_weights(_LIMIT)
    close = pp.function_of(i, pp.set_of(y, ~(whole(y) > row_weights(chain(i))(y) + gap)))
    by_closure(q, PRODUCT, x, _LIMIT(x))
    q.use(row_weights_are_measurable(T, Sigma, M, _LIMIT))
    with q.show(pp.for_all(k, T(close(k)))) as events:
        events.fix()
        events.use(row_weights_are_measurable(T, Sigma, M, chain(k)), members(k))
        events.use(excess_is_measurable(T, whole, row_weights(chain(k)), gap))
        by_closure(events, T, y, close(k, y))
    with q.show(pp.for_all((k, y), pp.implies(close(k, y), close(k + 1, y)))) as nested:
        nested.intro()
        nested.use(measure_monotone(M, row(chain(k)), row(chain(k + 1))), grows(k))
    with q.show(pp.for_all(y, pp.exists(k, close(k, y)))) as covers:
        covers.fix()
        near = covers.use(rows_are_continuous(T, Sigma, M, chain, y, whole(y) - gap))
        covers.qed(near, covers.have(gap > 0), only=True)
    everything = pp.set_of(y, pp.exists(k, close(k, y)))
    q.use(q.use(measure_in_range(N, everything)).parts()[1], covers)
    continuous = q.use(measure_is_continuous(T, N, close, 1 - gap), events, nested)
    q.obtain("k", q.have(continuous.statement.args[1], continuous))
    for event in (_LIMIT, chain(k)):
        q.use(measure_by_rows(N, M, event))
    q.use(indicator_bounded(close(k)))

    def ranges(r: pp.Proof, at: pp.Term) -> list[pp.Fact]:
        weights = (r.use(measure_in_range(M, row(each, at))) for each in (_LIMIT, chain(k)))
        return [r.have(gap > 0), *(each.parts()[0] for each in weights)]

    parts = (1, row_weights(chain(k))), (-1, indicator_of(close(k)))
    mean_at_most_combination(q, N, whole, *parts, plus=1 + gap, by=ranges)
    q.qed(limited(k), pp.opening(measure(N, close(k))))
