"""Series: their sums from bounds on the partial sums, comparison, and the ratio test."""

import pacproof as pp
from pacproof.theorems.library.families.lemmas.limits import (
    by_ratios,
    constant_sequence,
    first,
    has_small_ratios,
    later,
    limit_at_least,
    limit_at_most,
    limit_is_its_value,
    limit_of_the_tail,
    limits_add,
    limits_keep_order,
    limits_multiply,
    n,
    onward,
    rising_sequences_converge,
    tends,
    tends_to_its_limit,
    u,
    w,
)
from pacproof.theorems.library.families.lemmas.sums import sum_of_sum
from pacproof.theorems.library.families.limits import approaches, converges, limit, series, summable
from pacproof.theorems.library.series import (
    empty_sum,
    last_term,
    sum_between,
    sum_in_two_parts,
    sum_nonnegative,
    termwise_at_most,
)

m = pp.nat("m")
k = pp.variable("k", pp.INT)
a, b, r = pp.variables("a b r", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))


def _partial(term: pp.Term) -> pp.Term:
    return sum_between(first, n, term)


def _sums(term: pp.Term) -> pp.Term:
    return pp.function_of(n, _partial(term))


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, f, a),
        pp.implies(tends(_partial(f), a), summable(first, f) & (series(first, f) == a)),
    )
)
def series_is_its_value(p: pp.Proof) -> None:
    p.intro()
    p.unfold(summable, series)
    p.qed(p.use(limit_is_its_value(first, _sums(f), a)).unfolded(limit))


@pp.lemma(
    pp.for_all((first, f), pp.implies(summable(first, f), tends(_partial(f), series(first, f))))
)
def partial_sums_converge(p: pp.Proof) -> None:
    (given,) = p.intro()
    p.unfold(series)
    p.qed(p.use(tends_to_its_limit(first, _sums(f)), given.unfolded(summable)).unfolded(limit))


_is_nonnegative = onward(f(n) >= 0)


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, f, b),
        pp.implies(
            _is_nonnegative, onward(_partial(f) <= b), summable(first, f) & (series(first, f) <= b)
        ),
    )
)
def series_at_most(p: pp.Proof) -> None:
    signs, bounded = p.intro()
    law = rising_sequences_converge(first, _sums(f), b)
    with p.show(law.statement.args[0]) as rises:
        rises.intro()
        rises.qed(last_term(first, n + 1, f), signs(n + 1), bounded(n + 1))
    converging = p.use(law, rises)
    below = p.use(limit_at_most(first, _sums(f), b))
    p.unfold(summable, series)
    p.qed(converging, below.unfolded(limit), only=True)


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, f),
        pp.implies(_is_nonnegative, pp.exists(b, onward(_partial(f) <= b)), summable(first, f)),
    )
)
def bounded_series_converge(p: pp.Proof) -> None:
    _, bounded = p.intro()
    bound, _ = p.obtain("bound", bounded)
    p.use(series_at_most(first, f, bound))


@pp.rule.about(series(first, f))
@pp.lemma(
    pp.for_all(
        (first, f),
        pp.implies(
            summable(first, f),
            _is_nonnegative,
            (series(first, f) >= 0) & pp.for_all(n, _partial(f) <= series(first, f)),
        ),
    )
)
def partial_sums_at_most(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(later, sum_between(first, later, f) <= series(first, f))) as below:
        below.intro()
        part = sum_between(first, later, f)
        beyond = pp.maximum(later, first)
        with below.show(onward(part <= _partial(f), beyond)) as grows:
            grows.intro()
            rest = pp.maximum(later + 1, first)
            signs = grows.use(sum_nonnegative(rest, n, f))
            grows.qed(signs, sum_in_two_parts(first, n, later, f), empty_sum(first, later, f))
        sequences = pp.function_of(n, part), _sums(f)
        law = limits_keep_order(first, beyond, *sequences, part, series(first, f))
        below.use(law, grows, constant_sequence(first, part), partial_sums_converge(first, f))
    p.qed(below, below(first - 1), empty_sum(first, first - 1, f))


@pp.rule.about(series(first, f), series(first, g), delay=1)
@pp.lemma(
    pp.for_all(
        (first, f, g),
        pp.implies(
            summable(first, f),
            summable(first, g),
            onward(f(n) <= g(n)),
            series(first, f) <= series(first, g),
        ),
    )
)
def series_monotone(p: pp.Proof) -> None:
    p.intro()
    with p.show(onward(_partial(f) <= _partial(g))) as ordered:
        ordered.intro()
        ordered.use(termwise_at_most(first, n, f, g))
    law = limits_keep_order(first, first, _sums(f), _sums(g), series(first, f), series(first, g))
    p.use(law, ordered, partial_sums_converge(first, f), partial_sums_converge(first, g))


@pp.lemma(
    pp.for_all(
        (first, f, g),
        pp.implies(summable(first, g), onward(abs(f(n)) <= g(n)), summable(first, f)),
    )
)
def comparison_test(p: pp.Proof) -> None:
    """f + g is not negative, and its partial sums are at most twice the sum of g."""
    p.intro()
    whole = series(first, g)
    both, twice = pp.function_of(k, f(k) + g(k)), pp.function_of(k, g(k) + g(k))
    below = p.use(partial_sums_at_most(first, g)).parts()[1]
    with p.show(onward(_partial(both) <= 2 * whole)) as bounded:
        bounded.intro()
        compared = bounded.use(termwise_at_most(first, n, both, twice))
        bounded.qed(compared, sum_of_sum(first, n, g, g), below(n), only=True)
    p.use(series_at_most(first, both, 2 * whole), bounded)
    sign = pp.lift(-1, pp.REAL)
    negated = limits_multiply(first, pp.function_of(n, sign), _sums(g), sign, whole)
    p.use(negated, constant_sequence(first, sign), partial_sums_converge(first, g))
    value = series(first, both) + sign * whole
    parts = _sums(both), pp.function_of(n, sign * _partial(g))
    p.use(limits_add(first, *parts, *value.args), partial_sums_converge(first, both))
    difference = pp.function_of(n, parts[0](n) + parts[1](n))
    with p.show(onward(_partial(f) == difference(n))) as same:
        same.intro()
        same.qed(sum_of_sum(first, n, f, g), only=True)
    p.use(limit_of_the_tail(first, first, _sums(f), difference, value), same)
    p.use(series_is_its_value(first, f, value))


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (first, later, f), pp.implies(summable(later, f), first <= later, summable(first, f))
    )
)
def summable_from_anywhere(p: pp.Proof) -> None:
    p.intro()
    head, rest = sum_between(first, later - 1, f), sum_between(later, n, f)
    parts = pp.function_of(n, head), pp.function_of(n, rest)
    value = head + series(later, f)
    known = constant_sequence(later, head), partial_sums_converge(later, f)
    p.use(limits_add(later, *parts, *value.args), known)
    law = limit_of_the_tail(first, later, _sums(f), pp.function_of(n, head + rest), value)
    with p.show(law.statement.args[0].args[1]) as same:
        same.intro()
        same.qed(sum_in_two_parts(first, n, later - 1, f))
    p.use(law, same)
    p.use(series_is_its_value(first, f, value))


_sizes = pp.function_of(k, abs(u(k)))


@pp.lemma(
    pp.for_all(
        (first, later, u, r),
        pp.implies(
            pp.between(0, r, 1, "[)"),
            onward(abs(u(n + 1)) <= r * abs(u(n)), later),
            summable(first, _sizes),
        ),
    )
)
def contractions_are_summable(p: pp.Proof) -> None:
    _, shrinks = p.intro()
    start, factor = pp.maximum(first, later), r / (1 - r)
    p.algebra(factor >= 0, r >= 0, r < 1)

    def with_tail(last: pp.Term) -> pp.Term:
        return sum_between(first, last, _sizes) + factor * _sizes(last)

    bound = with_tail(start)
    with p.show(pp.for_all(m, with_tail(start + m) <= bound)) as kept:
        base, step = kept.induction()
        base.algebra(base.goal, base.have(u(start + 0) == u(start)))
        (before,) = step.intro()
        known = step.use(shrinks(start + m)), step.use(last_term(first, start + (m + 1), _sizes))
        step.algebra(step.goal, before, *known, r >= 0, r < 1)
    with p.show(onward(_partial(_sizes) <= bound)) as bounded:
        bounded.intro()
        tails = [bounded.algebra(factor * _sizes(at) >= 0, factor >= 0) for at in (n, start)]
        early = sum_in_two_parts(first, start, n, _sizes)
        rest = bounded.use(sum_nonnegative(n + 1, start, _sizes))
        bounded.algebra(bounded.goal, kept(n - start), early, rest, *tails, n >= first)
    p.use(series_at_most(first, _sizes, bound), bounded)


@pp.rule.role
@pp.lemma(pp.for_all((first, u, w, r), pp.implies(*has_small_ratios, summable(first, u))))
def ratio_test_for_series(p: pp.Proof) -> None:
    by_ratios(p, contractions_are_summable.fact)
    p.use(comparison_test(first, u, _sizes))


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, u), pp.implies(pp.exists(b, onward(_partial(_sizes) <= b)), summable(first, u))
    )
)
def absolute_convergence(p: pp.Proof) -> None:
    p.intro()
    p.use(comparison_test(first, u, _sizes), p.use(bounded_series_converge(first, _sizes)))


def _by_partial_sums(p: pp.Proof, law: pp.Fact) -> None:
    given, _ = p.intro()
    p.unfold(series)
    p.qed(p.use(law(first, _sums(f), b), given.unfolded(summable)).unfolded(limit))


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, f, b),
        pp.implies(summable(first, f), onward(_partial(f) <= b), series(first, f) <= b),
    )
)
def signed_series_at_most(p: pp.Proof) -> None:
    _by_partial_sums(p, limit_at_most.fact)


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (first, f, b),
        pp.implies(summable(first, f), onward(b <= _partial(f)), b <= series(first, f)),
    )
)
def series_at_least(p: pp.Proof) -> None:
    _by_partial_sums(p, limit_at_least.fact)


for symbol in (approaches, converges, limit, summable, series):
    pp.rule.role(symbol)
