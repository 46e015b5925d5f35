"""Fubini's theorem for means. A mean under a discrete distribution is nearly a finite sum."""

import pacproof as pp
from pacproof.theorems.classics.moments.linearity import mean_of_combination, within
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    discrete,
    f,
    i,
    mean,
    mean_monotone,
    prob,
    s,
    z,
)
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_scaled,
    mean_between,
    mean_of,
    mean_of_total,
    mean_scaled,
)
from pacproof.theorems.library.probability import chance, indicator_bounded, indicator_of
from pacproof.theorems.library.sums import sum_of, total, total_congruent, total_step
from pacproof.theorems.library.tuples import occurs

Y = pp.sort_variable("Y")
Q, y = pp.variable("Q", pp.distribution_sort(Y)), pp.variable("y", Y)
F = pp.variable("F", pp.function_sort(Z, Y, pp.REAL))
n, j = pp.nat("n"), pp.variable("j", pp.INT)
a, b, c = pp.variables("a b c", pp.REAL)


def _listed(count: pp.Operand) -> pp.Term:
    return pp.exists(j, pp.below(j, count) & (s[j] == z))


def _part(count: pp.Operand) -> pp.Term:
    return pp.function_of(z, pp.if_else(_listed(count), f(z), 0))


def _first_seen(at: pp.Term) -> pp.Term:
    return pp.set_of(z, (s[at] == z) & ~_listed(at))


def _finite_sum(count: pp.Operand, function: pp.Term) -> pp.Term:
    return sum_of(count, i, prob(P, _first_seen(i)) * function(s[i]))


@pp.lemma(pp.for_all((n, P, s, f), bounded(_part(n)) & (mean(P, _part(n)) == _finite_sum(n, f))))
def mean_over_a_list(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(bounded_between(_part(0), 0, 0), mean_between(P, _part(0), 0, 0), total)
    step.fix()
    fewer = step.assume()
    step.intro()
    new = _first_seen(n)
    with step.show(
        pp.for_all(z, _part(n + 1)(z) == 1 * _part(n)(z) + f(s[n]) * indicator_of(new)(z) + 0)
    ) as grows:
        grows.intro()
        grows.algebra(
            grows.goal,
            pp.iff(_listed(n + 1), _listed(n) | (s[n] == z)),
            pp.implies(s[n] == z, f(z) == f(s[n])),
        )
    step.algebra(
        step.goal,
        step.use(
            mean_of_combination(P, _part(n + 1), 1, _part(n), f(s[n]), indicator_of(new), 0),
            grows,
            fewer(P, s, f),
            indicator_bounded(new),
        ),
        fewer(P, s, f),
        step.use(total_step(n, _finite_sum(n, f).args[1])),
        pp.opening(prob(P, new)),
    )


_size, _covered = pp.length(s), chance(P, z, occurs(z, s))


@pp.lemma(
    pp.for_all(
        (P, s, f, c),
        pp.implies(
            pp.for_all(z, within(c, f(z))),
            within(c * (1 - _covered), mean(P, f) - _finite_sum(_size, f)),
        ),
    )
)
def mean_near_a_finite_sum(p: pp.Proof) -> None:
    (limited,) = p.intro()
    listed, part = pp.set_of(z, occurs(z, s)), _part(_size)
    facts = [p.use(mean_over_a_list(_size, P, s, f)), pp.opening(_covered)]
    p.have(
        bounded(f) & bounded(indicator_of(listed)),
        bounded_between(f, -c, c),
        indicator_bounded(listed),
    )
    for slope, offset, is_below in ((c, -c, True), (-c, c, False)):
        end = pp.function_of(z, 1 * part(z) + slope * indicator_of(listed)(z) + offset)
        low, high = (end, f) if is_below else (f, end)
        with p.show(pp.for_all(z, low(z) <= high(z))) as ordered:
            ordered.intro()
            ordered.qed(ordered.algebra(ordered.goal, limited(z), pp.opening(occurs(z, s))))
        facts.append(
            p.use(mean_of_combination(P, end, 1, part, slope, indicator_of(listed), offset))
        )
        facts.append(p.use(mean_monotone(P, low, high), ordered))
    p.algebra(p.goal, *facts)


_rows, _columns = pp.function_of(z, mean(Q, F(z))), pp.function_of(y, mean_of(P, z, F(z, y)))
_limited = pp.for_all((z, y), within(c, F(z, y)))


@pp.lemma(
    pp.for_all(
        (Q, F, c),
        pp.implies(_limited, bounded(_rows) & pp.for_all(z, bounded(F(z)) & within(c, _rows(z)))),
    )
)
def sections_within(p: pp.Proof) -> None:
    p.intro()
    with p.show(p.goal.args[1]) as each:
        each.intro()
        each.qed(bounded_between(F(z), -c, c), mean_between(Q, F(z), -c, c))
    p.qed(each, bounded_between(_rows, -c, c))


@pp.lemma(pp.for_all((P, Q, F, c), pp.implies(_limited, mean(P, _rows) == mean(Q, _columns))))
def means_commute(p: pp.Proof) -> None:
    (limited,) = p.intro()
    differ = p.contradiction()
    gap = abs(mean(P, _rows) - mean(Q, _columns))
    positive = p.algebra((gap / (2 * c + 1) > 0) & (c >= 0), differ, limited(z, y))
    _, most = p.obtain("s", discrete(P, gap / (2 * c + 1)))
    _, rows = p.use(sections_within(Q, F, c)).parts()
    p.have(bounded(_columns), sections_within(P, pp.function_of(y, pp.function_of(z, F(z, y))), c))
    weight = prob(P, _first_seen(i))
    terms = pp.function_of(i, pp.function_of(y, weight * F(s[i], y)))
    with p.show(
        pp.for_all(i, bounded(terms(i)) & (mean(Q, terms(i)) == weight * _rows(s[i])))
    ) as each:
        each.intro()
        each.qed(
            rows(s[i]), bounded_scaled(weight, F(s[i])), mean_scaled(Q, weight, F(s[i])), only=True
        )
    summed = pp.function_of(y, sum_of(_size, i, terms(i, y)))
    error, slack = pp.function_of(y, _columns(y) - summed(y)), c * (1 - _covered)
    with p.show(pp.for_all(y, within(slack, error(y)))) as near:
        near.intro()
        near.use(mean_near_a_finite_sum(P, s, pp.function_of(z, F(z, y)), c))
    p.algebra(
        p.goal,
        p.use(mean_of_total(_size, Q, terms), each),
        p.use(
            total_congruent(
                _size, pp.function_of(i, mean(Q, terms(i))), _finite_sum(_size, _rows).args[1]
            ),
            each,
        ),
        p.use(mean_of_combination(Q, error, 1, _columns, -1, summed, 0)),
        p.use(mean_between(Q, error, -slack, slack), near),
        p.use(mean_near_a_finite_sum(P, s, _rows, c), rows),
        most,
        positive,
    )
