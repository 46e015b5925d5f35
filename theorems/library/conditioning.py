"""Conditioning: the probability of an event about a sample, one part of the sample at a time."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, prob
from pacproof.theorems.foundations.sampling import exchangeable, iid, no_draws, one_more_draw
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.fubini import fubini, joint, joint_at_most, sections_bounded
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_scaled,
    mean_congruent,
    mean_of,
    mean_scaled,
)
from pacproof.theorems.library.probability import chance, indicator_bounded, indicator_of
from pacproof.theorems.library.samples import EMPTY, last_draw_bounded, sample_mean_monotone
from pacproof.theorems.library.splicing import join, join_appended, join_nothing
from pacproof.theorems.library.tuples import append, is_permutation, pick, s, t, z

n, m = pp.nats("n m")
c = pp.variable("c", pp.REAL)
F, G = pp.variables("F G", pp.set_sort(pp.tuple_sort(Z)))
f = pp.variable("f", pp.function_sort(pp.tuple_sort(Z), pp.REAL))
order = pp.variable("order", pp.tuple_sort(pp.INT))

_continued = pp.function_of(s, pp.set_of(z, F(append(s, z))))


@pp.lemma(pp.for_all((P, n, F), prob(iid(P, n + 1), F) == joint(iid(P, n), P, _continued)))
def prob_by_last_draw(p: pp.Proof) -> None:
    p.intro()
    p.unfold(joint, prob)
    p.use(one_more_draw(P, n, indicator_of(F)), indicator_bounded(F))


@pp.lemma(
    pp.for_all(
        (P, n, F, G, c),
        pp.implies(
            pp.for_all(
                s, pp.implies(pp.length(s) == n, prob(P, _continued(s)) <= pp.if_else(G(s), c, 0))
            ),
            prob(iid(P, n + 1), F) <= c * prob(iid(P, n), G),
        ),
    )
)
def given_the_earlier_draws(p: pp.Proof) -> None:
    """F needs G of the first n draws, and then has a chance of at most c."""
    p.intro()
    sections = pp.function_of(s, prob(P, _continued(s)))
    scaled = pp.function_of(s, c * indicator(G(s)))
    p.use(indicator_bounded(G))
    p.use(bounded_scaled(c, indicator_of(G)))
    p.use(sample_mean_monotone(n, P, sections, scaled), sections_bounded(P, _continued))
    p.use(mean_scaled(iid(P, n), c, indicator_of(G)))
    p.qed(joint, pp.opening(prob(iid(P, n), G)), prob_by_last_draw(P, n, F))


@pp.lemma(
    pp.for_all(
        (P, n, F, c),
        pp.implies(
            pp.for_all(z, chance(iid(P, n), s, F(append(s, z))) <= c), prob(iid(P, n + 1), F) <= c
        ),
    )
)
def given_the_last_draw(p: pp.Proof) -> None:
    """Whatever the last draw is, F has a chance of at most c."""
    p.intro()
    started = pp.function_of(z, pp.set_of(s, F(append(s, z))))
    p.use(prob_by_last_draw(P, n, F))
    p.use(fubini(iid(P, n), P, _continued, started))
    p.use(joint_at_most(P, iid(P, n), started, c))


@pp.lemma(
    pp.for_all(
        (P, n, F, order),
        pp.implies(
            is_permutation(order, n), chance(iid(P, n), s, F(pick(s, order))) == prob(iid(P, n), F)
        ),
    )
)
def prob_of_reordered(p: pp.Proof) -> None:
    p.intro()
    p.unfold(prob)
    p.use(exchangeable(P, n, indicator_of(F), order), indicator_bounded(F))


def _second_averaged(size: pp.Operand, function: pp.Term) -> pp.Term:
    return pp.function_of(s, mean_of(iid(P, size), t, function(join(s, t))))


@pp.lemma(
    pp.for_all(
        (m, n, P, f),
        pp.implies(bounded(f), mean(iid(P, n + m), f) == mean(iid(P, n), _second_averaged(m, f))),
    )
)
def mean_by_two_samples(p: pp.Proof) -> None:
    """A sample of n + m draws is one of n followed by an independent one of m."""
    base, step = p.induction()
    base.intro()
    with base.show(pp.for_all(s, f(s) == _second_averaged(0, f)(s))) as each:
        each.intro()
        each.qed(no_draws(P, pp.function_of(t, f(join(s, t))), EMPTY), join_nothing(s, EMPTY))
    base.use(mean_congruent(iid(P, n), f, _second_averaged(0, f)), each)

    shorter, limited = step.intro()
    step.obtain("c", limited.unfolded(bounded))
    averaged = pp.function_of(s, mean_of(P, z, f(append(s, z))))
    step.use(one_more_draw(P, n + m, f))
    step.use(shorter(n, P, averaged), last_draw_bounded(P, f))
    before, after = _second_averaged(m, averaged), _second_averaged(m + 1, f)
    with step.show(pp.for_all(s, before(s) == after(s))) as each:
        each.intro()
        rest = pp.function_of(t, f(join(s, t)))
        each.use(one_more_draw(P, m, rest), each.use(bounded_between(rest, -c, c)))
        ends = pp.function_of(z, f(append(join(s, t), z))), pp.function_of(z, rest(append(t, z)))
        with each.show(pp.for_all(t, mean(P, ends[0]) == mean(P, ends[1]))) as same:
            same.qed(mean_congruent, join_appended)
        each.qed(mean_congruent, same)
    step.use(mean_congruent(iid(P, n), before, after), each)


@pp.lemma(
    pp.for_all(
        (P, n, m, F),
        prob(iid(P, n + m), F) == mean_of(iid(P, n), s, chance(iid(P, m), t, F(join(s, t)))),
    )
)
def prob_by_two_samples(p: pp.Proof) -> None:
    p.intro()
    p.unfold(prob)
    p.use(mean_by_two_samples(m, n, P, indicator_of(F)), indicator_bounded(F))
