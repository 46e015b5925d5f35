"""The exponential supermartingale, and the two conditions under which a step belongs to one."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.conditioning.pull_out import (
    pull_out,
    pull_out_at_most,
    pull_out_bound,
)
from pacproof.theorems.library.chance.conditioning.relations import (
    at_most_by_comparison,
    bounds_given_add,
    equal_is_at_most,
    given_at_most,
    given_is,
    known_lower_bound,
    mean_given_negated,
    mean_given_scaled,
)
from pacproof.theorems.library.chance.definitions.means import is_essentially_bounded
from pacproof.theorems.library.chance.definitions.time import (
    is_adapted,
    is_filtration,
    is_supermartingale,
)
from pacproof.theorems.library.chance.events.almost_sure import impossible
from pacproof.theorems.library.chance.expectation.integrable import (
    bounded_between,
    dominated_is_integrable,
)
from pacproof.theorems.library.chance.expectation.limits import bound_by_mean
from pacproof.theorems.library.chance.expectation.linearity import mean_within_bound
from pacproof.theorems.library.chance.expectation.truncation import bound_of_smaller
from pacproof.theorems.library.chance.martingales.ville import reaches, ville_up_to
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    SUBALGEBRA,
    F,
    G,
    M,
    Pr,
    Sigma,
    W,
    X,
    Ys,
    at_most,
    b,
    c,
    d,
    each,
    event,
    everywhere,
    first,
    i,
    integrable,
    j,
    k,
    last,
    measurable,
    omega,
    rate,
    rv,
    summed,
    surely,
    t,
    w,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.routine import (
    algebra,
    have,
    qed,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome, let
from pacproof.theorems.library.chance.tails.pointwise import (
    bennett_parabola,
    curvature,
    curvature_is_positive,
    hoeffding_line,
)
from pacproof.theorems.library.exp_bounds import exp_below_hyperbola
from pacproof.theorems.library.exponential import (
    exp_at_most_one,
    exp_monotone,
    exp_of_equal_sum,
    exp_of_negative,
    exp_of_zero,
    exp_positive,
)
from pacproof.theorems.library.laws.means import measure_monotone
from pacproof.theorems.library.series import empty_sum, last_term

_term, _terms = Ys(i, omega), pp.function_of(i, Ys(i, omega))
_grown = pp.function_of((k, omega), exp(summed(_term, k)))
# The steps Y(i) are adapted, and exp(Y(i)) has a mean of at most 1 given the past.
TAME = (
    LAW,
    is_filtration(Sigma, F, first - 1, last),
    is_adapted(F, Ys, first, last),
    each(given_at_most(exp(_term), 1, F(i - 1))),
)


def _one_more_factor(p: pp.Proof, now: pp.Term, before: pp.Term) -> pp.Fact:
    parts = summed(_term, before), Ys(now, omega)
    with p.show(
        everywhere(
            (_grown(now, omega) == _grown(before, omega) * exp(parts[1]))
            & (_grown(now, omega) > 0)
            & (_grown(before, omega) > 0)
            & (exp(parts[1]) > 0)
        )
    ) as factors:
        factors.fix()
        split = use(
            factors, exp_of_equal_sum(*parts, summed(_term, now)), last_term(first, now, _terms)
        )
        factors.qed(split, *map(exp_positive, (*parts, summed(_term, now))), only=True)
    return factors.fact


def _no_factors(p: pp.Proof, now: pp.Term) -> pp.Fact:
    return have(
        p,
        everywhere(_grown(now, omega) == 1),
        at_each_outcome(empty_sum(first, now, _terms)),
        exp_of_zero,
    )


@pp.lemma(
    whenever((Sigma, M, F, Ys, first, last, j), *TAME, j <= last, at_most(_grown(j, omega), 1))
)
def exponential_mean(p: pp.Proof) -> None:
    p.intro()
    with over_members(p, lambda k: at_most(_grown(k, omega), 1), high=j) as (base, step):
        _no_factors(base, k)
        use(base, bound_by_mean(M, _grown(k), rv(1), 1, 1))
        _one_more_factor(step, k, k - 1)
        before, new = _grown(k - 1, omega), exp(Ys(k, omega))
        use(step, bound_of_smaller(M, rv(before * 1), _grown(k - 1), 1))
        use(step, pull_out_bound(Sigma, M, F(k - 1), _grown(k - 1), rv(new), rv(1), 1))
        use(step, bound_of_smaller(M, _grown(k), rv(before * new), 1))


@pp.lemma(
    whenever(
        (Sigma, M, F, Ys, first, last),
        *TAME,
        is_supermartingale(Sigma, M, F, _grown, first - 1, last),
    )
)
def exponential_supermartingale(p: pp.Proof) -> None:
    *_, tame = p.intro()
    with p.show(each(integrable(_grown(k, omega)), first - 1, last, k)) as finite:
        finite.intro()
        use(finite, exponential_mean(Sigma, M, F, Ys, first, last, k))
        use(
            finite,
            mean_within_bound(M, _grown(k), 1),
            at_each_outcome(exp_positive(summed(_term, k))),
        )
    p.unfold(is_supermartingale)
    with p.show(p.goal.args[-1]) as steps:
        steps.intro(i="k")
        before, new = _grown(k, omega), exp(Ys(k + 1, omega))
        steps.have(given_at_most(new, 1, F(k)), tame(k + 1))
        _one_more_factor(steps, k + 1, k)
        for now in (k, k + 1):
            use(steps, finite(now))
        use(steps, dominated_is_integrable(M, rv(before * new), _grown(k + 1)))
        pulled = use(steps, pull_out_at_most(Sigma, M, F(k), _grown(k), rv(new), rv(1)))
        use(steps, at_most_by_comparison(*steps.goal.args, *pulled.statement.args[2:]))
    qed(p, finite)


def sum_reaches(level: pp.Operand, term: pp.Term = _term, high: pp.Operand = last) -> pp.Term:
    """Some sum of the first terms, up to the one at `high`, is at least the level."""
    return pp.exists(k, pp.all_of(pp.between(first, k, high), summed(term, k) >= level))


@pp.lemma(whenever((Sigma, M, F, Ys, first, last, t), *TAME, Pr(sum_reaches(t)) <= exp(-t)))
def exponential_tail(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.implies(first <= last, p.goal)) as some:
        some.intro()
        use(some, exponential_supermartingale(Sigma, M, F, Ys, first, last))
        positive = at_each_outcome(exp_positive(summed(_term)))
        bound = use(some, ville_up_to(Sigma, M, F, _grown, first - 1, last, exp(t)), positive)
        large = reaches(last, exp(t), _grown(i, omega), first - 1)
        with some.show(everywhere(pp.implies(sum_reaches(t), large))) as inside:
            inside.obtain("k", inside.intro()[0])
            inside.witness(k)
            qed(inside, exp_monotone(t, summed(_term, k)))
        rarer = use(some, measure_monotone(M, event(sum_reaches(t)), event(large)), inside)
        _no_factors(some, first - 1)
        start = take_means(some, _grown(first - 1, omega) <= 1)
        algebra(some, some.goal, bound, rarer, start, exp_of_negative(t), exp_positive(t))
    with p.show(pp.implies(last < first, p.goal)) as none:
        none.intro()
        qed(none, use(none, impossible(M, event(sum_reaches(t)))), exp_positive(-t))
    p.qed(some, none, only=True)


_CENTRED = LAW, SUBALGEBRA, given_is(x, 0)


@pp.lemma(
    whenever(
        (Sigma, M, G, X, W, c, rate),
        *_CENTRED,
        measurable(w),
        surely(pp.between(w, x, w + c)),
        given_at_most(exp(rate * x - rate**2 * c**2 / 8), 1),
    )
)
def hoeffding_step(p: pp.Proof) -> None:
    """Hoeffding's lemma given G, for an interval of length c that G determines."""
    p.intro()
    use(p, mean_given_negated(M, G, X, rv(0)))
    for lower, pair in ((W, (X, rv(0))), (rv(-w - c), (rv(-x), rv(-pp.lift(0, pp.REAL))))):
        use(p, equal_is_at_most(M, G, *pair))
        use(p, known_lower_bound(Sigma, M, G, lower, *pair))
    use(p, bounded_between(M, W, -c, 0))
    use(p, bounded_between(M, X, -c, c))
    _, line = p.obtain("d", hoeffding_line(rate, c))
    slope = d * exp(rate * w)
    use(p, pull_out(Sigma, M, G, rv(slope), X, rv(0)))
    use(p, equal_is_at_most(M, G, rv(slope * x), rv(slope * 0)))
    use(
        p,
        at_most_by_comparison(*p.goal.args, rv(slope * x), rv(slope * 0)),
        at_each_outcome(line(w, x)),
    )


@pp.lemma(
    whenever(
        (Sigma, M, G, X, W, b, rate),
        *_CENTRED,
        given_at_most(x**2, w),
        surely(x <= b),
        b > 0,
        rate >= 0,
        given_at_most(exp(rate * x - curvature(rate) * w), 1),
    )
)
def bennett_step(p: pp.Proof) -> None:
    """For a variable of at most b whose square has a mean of at most W, given G."""
    p.intro()
    let(p, c, curvature(rate))
    algebra(p, c >= 0, use(p, curvature_is_positive(rate, b)), c == curvature(rate))
    value, discount = p.goal.args[2](omega), exp(-(c * w))
    with p.show(surely(w >= 0)) as sign:
        use(
            sign,
            known_lower_bound(Sigma, M, G, rv(0), rv(x**2), W),
            algebra(sign, everywhere(0 <= x**2)),
        )
    with p.show(is_essentially_bounded(M, rv(discount))) as small:
        limits = algebra(
            small,
            everywhere(pp.implies(w >= 0, pp.between(0, discount, 1))),
            exp_at_most_one(-(c * w)),
            c >= 0,
        )
        use(small, bounded_between(M, rv(discount), 0, 1), limits)
    with p.show(is_essentially_bounded(M, rv(value))) as limited:
        exponent = value.args[0]
        facts = (
            exp_monotone(exponent, rate * b),
            exp_positive(exponent),
            c >= 0,
            c == curvature(rate),
            rate >= 0,
        )
        algebra(
            limited,
            everywhere(pp.implies(w >= 0, x <= b, pp.between(0, value, exp(rate * b)))),
            *facts,
        )
        use(limited, bounded_between(M, rv(value), 0, exp(rate * b)))
    use(p, mean_given_scaled(M, G, X, rv(0), rate))
    use(p, equal_is_at_most(M, G, rv(rate * x), rv(rate * 0)))
    use(p, pull_out_at_most(Sigma, M, G, rv(c), rv(x**2), W))
    both = use(
        p, bounds_given_add(M, G, rv(rate * x), rv(rate * 0), rv(c * x**2), rv(c * w))
    ).statement.args[2:]
    positive = at_each_outcome(exp_positive(-(c * w)))
    larger, bound = use(
        p, pull_out_at_most(Sigma, M, G, rv(discount), *both), positive
    ).statement.args[2:]
    with p.show(
        everywhere(pp.implies(x <= b, value - 1 <= larger(omega) - bound(omega)))
    ) as compared:
        compared.intro()
        split = compared.use(
            exp_of_equal_sum(rate * x, -(c * w), value.args[0]),
            algebra(compared, value.args[0] == rate * x + -(c * w), c == curvature(rate)),
        )
        parabola = algebra(
            compared,
            exp(rate * x) <= 1 + rate * x + c * x**2,
            use(compared, bennett_parabola(rate, b, x)),
            c == curvature(rate),
        )
        algebra(
            compared,
            compared.goal,
            split,
            parabola,
            exp_below_hyperbola(-(c * w)),
            exp_positive(-(c * w)),
        )
    use(p, at_most_by_comparison(*p.goal.args, larger, bound))
