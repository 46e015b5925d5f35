"""Conformal prediction covers i.i.d. data of every distribution, if the score is measurable."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation.ranks import (
    EXCEEDING,
    LEVEL,
    RANK,
    alpha,
    few_scores_exceed,
    n,
    rank_is_in_range,
)
from pacproof.theorems.foundations.probability import Z, s, z
from pacproof.theorems.library.counting import count_congruent, count_of
from pacproof.theorems.library.laws.algebras import by_closure
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    c,
    front,
    i,
    is_event,
    is_law,
    is_measurable,
    iterated,
    jointly_measurable,
    k,
    measure,
)
from pacproof.theorems.library.laws.events import events_form_algebra, one_draw_is_event, same_event
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.leave_one_out import few_when_left_out
from pacproof.theorems.library.laws.measurable import count_is_measurable, excess_is_measurable
from pacproof.theorems.library.order_statistics import kth_smallest, kth_smallest_at_most, score
from pacproof.theorems.library.samples import hits
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.small_algorithms import some_distribution

_EVENTS = is_event(Sigma, n + 1)


def _threshold(rank: pp.Term) -> pp.Term:
    return pp.function_of(s, kth_smallest(front(s, n), score, rank))


def missed(rank: pp.Term) -> pp.Term:
    return pp.set_of(s, score(s[n]) > _threshold(rank)(s))


claim = pp.Claim(
    "classics.conformal.general",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (Sigma, M, score, n, alpha),
        pp.implies(
            is_law(Sigma, M),
            is_measurable(Sigma, score),
            LEVEL,
            measure(iterated(M, n + 1), missed(RANK)) <= alpha,
        ),
    ),
    remarks="The first n draws calibrate, and the last is the new one. Scores may tie.",
)
claim.over(
    carriers={Z: range(2), pp.REAL: [0]},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution.uniform(range(2)))],
    score=[{0: 0, 1: 1}],
    n=[1],
    alpha=[Fraction(1, 2)],
)


@claim.well_defined
def the_threshold_exists(p: pp.Proof) -> None:
    p.qed(rank_is_in_range)


@claim.example({Z: pp.BOOL})
def a_constant_score(p: pp.Proof) -> None:
    zero = pp.function_of(pp.variable("z", pp.BOOL), pp.lift(0, pp.REAL))
    p.witness(laws.ALL_SETS, laws.SOME_MEAN, zero, 1, Fraction(1, 2))
    p.qed(laws.some_law(some_distribution), is_measurable)


@pp.lemma(
    pp.for_all(
        (Sigma, score, n, k),
        pp.implies(is_measurable(Sigma, score), pp.between(1, k, n), _EVENTS(missed(k))),
    )
)
def a_miss_is_an_event(p: pp.Proof) -> None:
    levels = p.intro()[0].unfolded(is_measurable)
    p.use(events_form_algebra(Sigma, n + 1))
    newest, high = pp.function_of(s, score(s[n])), pp.set_of(z, score(z) > c)
    with p.show(is_measurable(_EVENTS, newest)) as q:
        q.unfold(is_measurable)
        q.fix()
        q.use(one_draw_is_event(Sigma, n + 1, n, high), levels(c))
    with p.show(is_measurable(_EVENTS, _threshold(k))) as q:
        q.unfold(is_measurable)
        q.fix()
        low = pp.function_of(i, pp.set_of(s, ~high(s[i])))
        with q.show(pp.for_all(i, pp.implies(pp.below(i, n), _EVENTS(low(i))))) as each:
            each.intro()
            each.use(one_draw_is_event(Sigma, n + 1, i, high), levels(c))
            by_closure(each, _EVENTS, s, low(i, s))
        q.use(count_is_measurable(n, _EVENTS, low, k - 1), each)
        enough = pp.lift(count_of(n, i, low(i, s)), pp.REAL) > pp.lift(k - 1, pp.REAL)
        by_closure(q, _EVENTS, s, ~enough)
        above = pp.set_of(s, _threshold(k)(s) > c)
        with q.show(pp.for_all(s, pp.iff(above(s), ~enough))) as same:
            same.fix()
            start = front(s, n)
            same.use(
                count_congruent(n, pp.set_of(i, score(start[i]) <= c), pp.set_of(i, low(i, s)))
            )
            same.qed(same.use(kth_smallest_at_most(start, score, k, c)), hits)
        q.use(same_event(Sigma, n + 1, above, pp.set_of(s, ~enough)), same)
    p.use(excess_is_measurable(_EVENTS, newest, _threshold(k), 0))
    p.use(same_event(Sigma, n + 1, missed(k), pp.set_of(s, newest(s) > _threshold(k)(s) + 0)))


@claim.proof
def by_leaving_one_out(p: pp.Proof) -> None:
    p.intro()
    rounded = p.use(rank_is_in_range(n, alpha))
    with p.show(jointly_measurable(Sigma, n, EXCEEDING)) as q:
        q.unfold(jointly_measurable)
        q.use(a_miss_is_an_event(Sigma, score, n, pp.natural(RANK)))
    few = few_scores_exceed(score, n, alpha)
    left_out = p.use(few_when_left_out(Sigma, M, n, EXCEEDING, n + 1 - RANK), few)
    p.algebra(p.goal, left_out, rounded, n >= 0)
