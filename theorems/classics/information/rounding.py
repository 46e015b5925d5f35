"""Rounding each value to 0 or 1 at random keeps its mean, and can only raise an exponential."""

import pacproof as pp
from pacproof.theorems.classics.information.peaks import binomial_term
from pacproof.theorems.classics.moments.averages import on_samples
from pacproof.theorems.classics.moments.linearity import mean_of_combination
from pacproof.theorems.foundations.exponential import exp, exp_of_sum
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    f,
    i,
    mean,
    mean_of_constant,
    s,
    z,
)
from pacproof.theorems.foundations.sampling import iid, one_more_draw
from pacproof.theorems.library.binomials import binomial, binomial_edges, binomial_outside
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.chance.tails.pointwise import below_chord
from pacproof.theorems.library.exponential import exp_of_equal_sum, exp_positive
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_constant,
    bounded_product,
    bounded_sum,
    mean_affine,
    mean_congruent,
)
from pacproof.theorems.library.powers import first_powers
from pacproof.theorems.library.samples import last_draw_bounded, sample_mean_congruent
from pacproof.theorems.library.series import pascal_for_terms
from pacproof.theorems.library.splicing import without, without_entries, without_last
from pacproof.theorems.library.sums import sum_of, total, total_congruent, total_step
from pacproof.theorems.library.tuples import append, append_entries

n, m, k = *pp.nats("n m"), pp.variable("k", pp.INT)
a, b, c, q, t = pp.variables("a b c q t", pp.REAL)
F, g = (
    pp.variable("F", pp.function_sort(pp.INT, pp.REAL)),
    pp.variable("g", pp.function_sort(s.sort, pp.REAL)),
)
_next = pp.function_of(k, F(k + 1))


def _part(end: pp.Term, count: pp.Term, values: pp.Term, bias: pp.Term = q) -> pp.Term:
    return sum_of(end, k, binomial_term(count, k, bias) * values(k))


def binomial_mean(count: pp.Term, bias: pp.Term, values: pp.Term) -> pp.Term:
    """The mean of the value at the number of heads."""
    return _part(count + 1, count, values, bias)


@pp.lemma(
    pp.for_all(
        (a, b, c, q, t),
        pp.implies(a == (1 - q) * b + q * c, a * t == (1 - q) * (b * t) + q * (c * t)),
    )
)
def mixture_scaled(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


@pp.lemma(
    pp.for_all(
        (m, n, q, F),
        _part(m + 1, n + 1, F) == (1 - q) * _part(m + 1, n, F) + q * _part(m, n, _next),
    )
)
def pascal_for_means(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    zero = pp.lift(0, pp.INT)
    sums = [_part(zero + 1, count, F) for count in (n + 1, n)]
    opened = [
        base.have(
            each == each.args[1](0), total_step(0, each.args[1]), pp.opening(total(0, each.args[1]))
        )
        for each in sums
    ]
    nothing = base.have(
        (_part(zero, n, _next) == 0) & (binomial(n, zero - 1) == 0),
        total,
        binomial_outside(n, zero - 1),
    )
    base.algebra(base.goal, *opened, nothing, base.use(pascal_for_terms(n, 0, q, 1 - q)))
    step.fix()
    fewer = step.assume()
    step.intro()
    sums = [_part(m + 1, n + 1, F), _part(m + 1, n, F), _part(m, n, _next)]
    grown = [step.use(total_step(*each.args)) for each in sums]
    rule = step.use(pascal_for_terms(n, m + 1, q, 1 - q))
    terms = binomial_term(n + 1, m + 1, q), binomial_term(n, m + 1, q), binomial_term(n, m, q)
    step.algebra(terms[0] == (1 - q) * terms[1] + q * terms[2], rule)
    last = step.use(mixture_scaled(*terms, q, F(m + 1)))
    step.algebra(step.goal, step.use(fewer(n, q, F)), *grown, last)


def _below(count: pp.Term, start: pp.Term, values: pp.Term) -> pp.Term:
    return pp.for_all(k, pp.implies(pp.between(0, k, count), exp(start + t * k) <= values(k)))


def _covers(count: pp.Term, function: pp.Term) -> pp.Term:
    covered = exp(a + t * sum_of(count, i, f(s[i]))) <= function(s)
    return pp.for_all((s, a, t), pp.implies(pp.length(s) == count, _below(count, a, F), covered))


@pp.lemma(
    pp.for_all(
        (n, P, f, F),
        pp.implies(
            pp.for_all(z, pp.between(0, f(z), 1)),
            pp.exists(
                g,
                pp.all_of(
                    bounded(g), mean(iid(P, n), g) == binomial_mean(n, mean(P, f), F), _covers(n, g)
                ),
            ),
        ),
    )
)
def rounding_covers_exponentials(p: pp.Proof) -> None:
    """g(s) is the mean of F at the number of entries that are rounded up."""
    base, step = p.induction()
    base.intro()
    risk, zero, constant = mean(P, f), pp.lift(0, pp.INT), pp.function_of(s, F(0))
    base.witness(constant)
    terms = binomial_mean(zero, risk, F).args[1]
    base.algebra(
        terms(0) == F(0), first_powers(risk), first_powers(1 - risk), base.use(binomial_edges(0))
    )
    limited, averaged, covers = base.split()
    limited.qed(bounded_constant(F(0)).at_sorts({Z: s.sort}))
    averaged.qed(
        mean_of_constant(iid(P, 0), F(0)), total_step(0, terms), pp.opening(total(0, terms))
    )
    covers.qed(covers.intro()[1](0), total)

    step.fix()
    fewer = step.assume()
    (inside,) = step.intro()
    down, stays = step.obtain("down", fewer(P, f, F))
    up, rises = step.obtain("up", fewer(P, f, _next))
    front, last = without(s, n), f(s[n])
    mixed = pp.function_of(s, (1 - last) * down(front) + last * up(front))
    step.witness(mixed)
    limited, averaged, covers = step.split()
    products = []
    for weight, value in ((1 - last, down), (last, up)):
        factors = pp.function_of(s, weight), pp.function_of(s, value(front))
        limited.use(bounded_between(factors[0], 0, 1))
        limited.use(bounded_composition(value, pp.function_of(s, front)))
        products.append(limited.use(bounded_product(*factors)).statement.args[0])
    limited.use(bounded_sum(*products))

    continued = pp.function_of(z, mixed(append(s, z)))
    combined = pp.function_of(s, (1 - risk) * down(s) + risk * up(s) + 0)
    with averaged.show(on_samples(n, mean(P, continued) == combined(s))) as each:
        each.intro()
        slope = up(s) - down(s)
        with each.show(pp.for_all(z, continued(z) == slope * f(z) + down(s))) as same:
            same.intro()
            longer = append(s, z)
            parts = (
                f(longer[n]) == f(z),
                down(without(longer, n)) == down(s),
                up(without(longer, n)) == up(s),
            )
            same.algebra(
                same.goal, same.have(pp.all_of(*parts), append_entries(s, z), without_last(s, z))
            )
        each.algebra(
            each.goal,
            each.use(mean_congruent(P, continued, pp.function_of(z, slope * f(z) + down(s))), same),
            each.use(mean_affine(P, slope, f, down(s)), bounded_between(f, 0, 1)),
        )
    averaged.algebra(
        averaged.goal,
        averaged.use(mean_of_combination(iid(P, n), combined, 1 - risk, down, risk, up, 0)),
        averaged.use(one_more_draw(P, n, mixed), limited),
        averaged.use(
            sample_mean_congruent(n, P, pp.function_of(s, mean(P, continued)), combined),
            each,
            last_draw_bounded(P, mixed),
            limited,
        ),
        averaged.use(pascal_for_means(n + 1, n, risk, F)),
        averaged.use(total_step(*binomial_mean(n, risk, F).args)),
        averaged.use(binomial_outside(n, n + 1)),
        stays.parts()[1],
        rises.parts()[1],
    )

    _, below = covers.intro()
    values, earlier = pp.function_of(i, f(s[i])), sum_of(n, i, f(front[i]))
    size, entries = covers.use(without_entries(s, n)).parts()
    covers.have(pp.length(front) == n, size)
    with covers.show(_below(n, a + t, _next)) as moved:
        moved.intro()
        moved.algebra(moved.goal, moved.use(below(k + 1)))
    start, whole = a + t * earlier, a + t * total(n + 1, values)
    added = covers.algebra(
        whole == start + last * t,
        covers.use(total_congruent(n, earlier.args[1], values), entries),
        covers.use(total_step(n, values)),
    )
    covers.algebra(
        covers.goal,
        covers.use(stays.parts()[2](front, a, t)),
        covers.use(rises.parts()[2](front, a + t, t), moved),
        covers.use(exp_of_equal_sum(start, last * t, whole), added),
        exp_of_sum(start, t),
        exp_positive(start),
        below_chord(last, t),
        inside(s[n]),
    )
