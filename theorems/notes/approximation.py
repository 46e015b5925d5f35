"""The sets that histograms come to match, under a law on the inputs, form a σ-algebra."""

import pacproof as pp
from pacproof.theorems.library.laws.algebras import by_closure
from pacproof.theorems.library.laws.definitions import (
    is_law,
    is_mean,
    is_measurable,
    is_sigma_algebra,
    measure,
)
from pacproof.theorems.library.laws.means import (
    measure_in_range,
    measure_is_continuous,
    measure_monotone,
    measure_of_difference,
    measure_subadditive,
    parts_of_law,
)
from pacproof.theorems.library.laws.transfer import margins, margins_shrink
from pacproof.theorems.library.limits import eventually
from pacproof.theorems.notes.definitions import CLASSIFIER, X, f, g, i, n
from pacproof.theorems.notes.histograms import is_histogram
from pacproof.theorems.notes.partitions import cell, r, x, y

T = pp.variable("T", pp.set_sort(CLASSIFIER))
value = pp.variable("value", pp.function_sort(X, pp.REAL))
N = pp.variable("N", pp.function_sort(value.sort, pp.REAL))
B, C, K = pp.variables("B C K", CLASSIFIER)
sets = pp.variable("sets", pp.function_sort(pp.INT, CLASSIFIER))
k, count = pp.nats("k count")
c, eta = pp.variables("c eta", pp.REAL)


def differ(one: pp.Term, other: pp.Term) -> pp.Term:
    return pp.set_of(x, one(x) != other(x))


def _matched(members: pp.Term, error: pp.Operand) -> pp.Term:
    return pp.exists(g, is_histogram(cell(n), g) & (measure(N, differ(g, members)) <= error))


is_approached = pp.define(
    "is_approached",
    (N, cell, B),
    pp.for_all(eta, pp.implies(eta > 0, eventually(_matched(B, eta)))),
    words="from some n on, a histogram on cell(n) differs from B on as small a share as is asked",
)

APPROACHED = pp.set_of(B, T(B) & is_approached(N, cell, B))
_MEAN, _LAW = is_mean(N), is_law(T, N)


def _match(p: pp.Proof, *given: tuple[pp.Fact, pp.Term]) -> list[pp.Term]:
    """Goes on to a late n, and names a histogram there for each approached set and its error."""
    found = [
        p.obtain(f"start{at}", fact.unfolded(is_approached)(error))
        for at, (fact, error) in enumerate(given)
    ]
    p.witness(sum((start for start, _ in found), pp.lift(0)))
    p.intro()
    return [p.obtain(f"g{at}", late(n))[0] for at, (_, late) in enumerate(found)]


@pp.lemma(
    pp.for_all(
        (N, cell, B, C, f),
        pp.implies(
            _MEAN,
            is_approached(N, cell, B),
            is_approached(N, cell, C),
            pp.for_all(x, pp.iff(f(x), B(x) | C(x))) | pp.for_all(x, pp.iff(f(x), ~B(x))),
            is_approached(N, cell, f),
        ),
    )
)
def unions_and_complements(p: pp.Proof) -> None:
    _, one, other, either = p.intro()
    p.unfold(is_approached)
    p.intro()
    first, second = _match(p, (one, eta / 2), (other, eta / 2))
    options = pp.set_of(x, first(x) | second(x)), pp.set_of(x, ~first(x))
    cases = []
    for case, combined in zip(either.statement.args, options, strict=True):
        with p.show(pp.implies(case, p.goal)) as q:
            q.assume()
            q.witness(combined)
            q.have(is_histogram(cell(n), combined), is_histogram)
            q.use(measure_subadditive(N, differ(combined, f), differ(first, B), differ(second, C)))
        cases.append(q)
    p.qed(either, cases, only=True)


_is_near = pp.exists(C, is_approached(N, cell, C) & (measure(N, differ(C, B)) <= eta))


@pp.lemma(
    pp.for_all(
        (N, cell, B),
        pp.implies(
            _MEAN, pp.for_all(eta, pp.implies(eta > 0, _is_near)), is_approached(N, cell, B)
        ),
    )
)
def limits_are_approached(p: pp.Proof) -> None:
    _, near = p.intro()
    p.unfold(is_approached)
    p.intro()
    approached, _ = p.obtain("C", near(eta / 2))[1].parts()
    (match,) = _match(p, (approached, eta / 2))
    p.witness(match)
    p.use(measure_subadditive(N, differ(match, B), differ(match, C), differ(C, B)))


@pp.lemma(
    pp.for_all((N, cell, B), pp.implies(_MEAN, measure(N, B) <= 0, is_approached(N, cell, B)))
)
def null_sets_are_approached(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_approached)
    p.intro()
    _match(p)
    nothing = pp.set_of(x, pp.FALSE)
    p.witness(nothing)
    p.use(measure_monotone(N, differ(nothing, B), B))
    p.qed(is_histogram)


def _early(size: pp.Operand) -> pp.Term:
    return pp.set_of(x, pp.exists(i, pp.below(i, size) & sets(i, x)))


@pp.lemma(
    pp.for_all(
        (count, N, cell, sets),
        pp.implies(
            _MEAN,
            pp.for_all(k, is_approached(N, cell, sets(k))),
            is_approached(N, cell, _early(count)),
        ),
    )
)
def finite_unions_are_approached(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(base.use(measure_in_range(N, _early(0))).parts()[2])
    base.use(null_sets_are_approached(N, cell, _early(0)))
    fewer, _, each = step.intro()
    step.use(fewer(N, cell, sets))
    with step.show(
        pp.for_all(x, pp.iff(_early(count + 1)(x), _early(count)(x) | sets(count, x)))
    ) as q:
        q.qed(step.have(count >= 0), only=True)
    grown = unions_and_complements(N, cell, _early(count), sets(count), _early(count + 1))
    step.use(grown, q, each(count))


@pp.lemma(pp.for_all((T, N, cell), pp.implies(_LAW, is_sigma_algebra(APPROACHED))))
def approached_form_algebra(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(T, N))
    p.unfold(is_sigma_algebra)
    nothing, complement, union = p.split()
    empty = pp.set_of(x, pp.FALSE)
    by_closure(nothing, T, x, pp.FALSE)
    nothing.use(nothing.use(measure_in_range(N, empty)).parts()[2])
    nothing.use(null_sets_are_approached(N, cell, empty))
    complement.intro(E="B")
    by_closure(complement, T, x, ~B(x))
    complement.use(unions_and_complements(N, cell, B, B, pp.set_of(x, ~B(x))))

    (members,) = union.intro()
    whole, early = pp.set_of(x, pp.exists(k, sets(k, x))), pp.function_of(count, _early(count))
    by_closure(union, T, x, whole(x))
    with union.show(pp.for_all(count, T(early(count)))) as events:
        events.fix()
        by_closure(events, T, x, early(count, x), lambda q, _: q.qed(members))
    reached = pp.set_of(x, pp.exists(k, early(k, x)))
    with union.show(pp.for_all(x, pp.implies(whole(x), reached(x)))) as covered:
        covered.obtain("k", covered.intro()[0])
        covered.witness(k + 1, k)
    union.use(measure_monotone(N, whole, reached), covered)
    limit = limits_are_approached(N, cell, whole)
    with union.show(limit.statement.args[0].args[1]) as near:
        near.intro()
        rises = near.use(measure_is_continuous(T, N, early, measure(N, whole) - eta), events)
        near.obtain("count", near.have(rises.statement.args[1], rises))
        near.witness(early(count))
        near.use(finite_unions_are_approached(count, N, cell, sets), members)
        rest = near.use(measure_of_difference(N, whole, early(count))).statement.args[0].args[1]
        near.use(measure_monotone(N, differ(early(count), whole), rest))
    union.use(limit, near)


def _slab(width: pp.Term) -> pp.Term:
    return pp.set_of(x, (value(x) > c) & ~(value(x) > c + width))


@pp.lemma(
    pp.for_all(
        (T, N, value, c, eta),
        pp.implies(
            _LAW,
            is_measurable(T, value),
            eta > 0,
            pp.exists(r, (r > 0) & (measure(N, _slab(r)) <= eta)),
        ),
    )
)
def some_slab_is_light(p: pp.Proof) -> None:
    levels = p.intro()[1].unfolded(is_measurable)
    p.use(parts_of_law(T, N))
    positive, falling, small = p.obtain("margins", margins_shrink)[1].parts()
    above = pp.set_of(x, value(x) > c)
    clear = pp.function_of(i, pp.set_of(x, value(x) > c + margins(i)))
    reached = pp.set_of(x, pp.exists(k, clear(k, x)))
    with p.show(pp.for_all(x, pp.implies(above(x), reached(x)))) as covered:
        covered.intro()
        covered.obtain("k", small(value(x) - c))
        covered.witness(k)
    p.use(measure_monotone(N, above, reached), covered)
    with p.show(pp.for_all(k, T(clear(k)))) as events:
        events.fix()
        events.qed(levels(c + margins(k)))
    rises = p.use(measure_is_continuous(T, N, clear, measure(N, above) - eta), events, falling)
    p.obtain("k", p.have(rises.statement.args[1], rises))
    p.witness(margins(k))
    p.use(positive(k))
    p.use(measure_of_difference(N, above, clear(k)))


def varies_little(function: pp.Term, inside: pp.Term, cells: pp.Term) -> pp.Term:
    """Within a cell, and within the set, the function comes to vary as little as is asked."""
    one, other = (pp.variable(name, inside.sort.args[0]) for name in "xy")
    together = inside(one), inside(other), cells(n, one) == cells(n, other)
    close = pp.for_all((one, other), pp.implies(*together, function(other) - function(one) <= r))
    return pp.for_all(r, pp.implies(r > 0, eventually(close)))


_outside = pp.set_of(x, ~K(x))


@pp.lemma(
    pp.for_all(
        (T, N, cell, K, value),
        pp.implies(
            _LAW,
            measure(N, _outside) <= 0,
            is_measurable(T, value),
            varies_little(value, K, cell),
            is_measurable(APPROACHED, value),
        ),
    )
)
def level_sets_are_approached(p: pp.Proof) -> None:
    """The cells that reach well above the level differ from its set only in a thin slab."""
    _, _, levels, steady = p.intro()
    p.use(parts_of_law(T, N))
    p.unfold(is_measurable, is_approached)
    p.fix()
    member, q = p.split()
    member.qed(levels.unfolded(is_measurable)(c))
    q.intro()
    q.obtain("r", some_slab_is_light(T, N, value, c, eta))
    start, late = q.obtain("fine", steady(r))
    q.witness(start)
    q.intro()
    high = pp.set_of(x, pp.exists(y, pp.all_of(K(y), cell(n, x) == cell(n, y), value(y) > c + r)))
    q.witness(high)
    q.have(is_histogram(cell(n), high), is_histogram, only=True)
    wrong = differ(high, pp.set_of(x, value(x) > c))
    q.use(measure_subadditive(N, wrong, _slab(r), _outside), q.use(late(n)))
