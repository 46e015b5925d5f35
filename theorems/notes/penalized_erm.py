"""The penalized minimiser is within √(2(c(f) + log(2/δ))/n) of every classifier f at once."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.probability import chance, prob_monotone, prob_subadditive
from pacproof.theorems.library.roots import sqrt_squared
from pacproof.theorems.library.samples import sample_prob_monotone
from pacproof.theorems.notes.costs import (
    F,
    c,
    cost_is_not_negative,
    is_penalized_erm,
    penalized_risk,
    penalty,
    t,
    two_weights_fit,
    weighted_deviation,
)
from pacproof.theorems.notes.definitions import A, P, delta, f, g, i, meets_kraft, n, risk, s, z
from pacproof.theorems.notes.deviations import deviation_is_rare, draws, flattered, maligned
from pacproof.theorems.notes.finite_parts import finitely_many_are_cheap, one_is_lowest
from pacproof.theorems.notes.learners import (
    Classifier,
    Example,
    PenalizedMinimiser,
    risk_distribution,
    risk_of,
    worst_first,
)
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.penalty_gap import half_margin, margins_fit, oracle_bound
from pacproof.theorems.notes.risks import risk_in_range
from pacproof.theorems.notes.scopes import COINS, CONSTANTS, COSTS, ONE_INPUT, coin

_setting = (
    n >= 1,
    pp.between(0, delta, 1, "(]"),
    meets_kraft(F, c),
    is_penalized_erm(A, F, c, delta, n),
)
_outdone = risk(P, A(s)) > risk(P, f) + oracle_bound(c(f))

claim = pp.Claim(
    "notes.penalized-erm",
    source=PAPER.at("Penalized minimiser"),
    kind="theorem",
    statement=pp.for_all(
        (P, F, c, n, delta, A),
        pp.implies(*_setting, chance(draws, s, pp.exists(f, F(f) & _outdone)) <= delta),
    ),
    remarks=(
        "The notes give no proof, and the usual argument gives a larger constant. This one covers "
        "every δ up to 1. Above 1/2 it uses that exp(−c(f)) + exp(−c(g)) ≤ 1 for two classifiers."
    ),
)


def _worst_penalized(
    P: pp.Distribution[Example], c: dict[Classifier, pp.reals.Number], n: int, delta: Fraction
) -> PenalizedMinimiser:
    return PenalizedMinimiser(worst_first(P, c), lambda f: penalty(c[f], delta, n))


claim.over(
    carriers=ONE_INPUT,
    P=pp.Described("the label is true with probability 1/20", lambda: [coin(Fraction(1, 20))]),
    F=[set(CONSTANTS)],
    c=COSTS,
    n=[1, 5],
    delta=[Fraction(1, 2), Fraction(9, 10)],
    A=pp.Described(
        "the penalized minimiser that breaks ties towards the highest risk",
        lambda P, c, n, delta: [_worst_penalized(P, c, n, delta)],
    ),
)


@claim.instances(P=COINS, c=COSTS, n=[30], delta=[Fraction(9, 10)])
def longer_samples_by_symmetry(
    P: pp.Distribution[Example], c: dict[Classifier, pp.reals.Number], n: int, delta: Fraction
) -> bool:
    level = min(
        risk_of(P, f) + pp.reals.sqrt(pp.reals.divide(2 * (c[f] + pp.reals.log(2 / delta)), n))
        for f in c
    )
    risks = risk_distribution(P, n, _worst_penalized(P, c, n, delta))
    return risks.probability(lambda r: r > level) <= delta


cost, confidence = pp.variable("cost", pp.REAL), log(2 / delta)


_margin = half_margin(cost)


@pp.lemma(
    pp.for_all(
        (cost, delta, n),
        pp.implies(
            cost >= 0,
            pp.between(0, delta, 1, "(]"),
            n >= 1,
            (_margin >= 0)
            & (cost + confidence <= 2 * n * _margin * _margin)
            & (oracle_bound(cost) >= 0),
        ),
    )
)
def margin_is_wide_enough(p: pp.Proof) -> None:
    p.intro()
    p.use(confidence_term(2, delta))
    squares = [each.args[0] for each in (_margin, oracle_bound(cost))]
    p.algebra((squares[0] >= 0) & (squares[1] >= 0), cost + confidence >= 0, n >= 1)
    p.algebra(p.goal, *(p.use(sqrt_squared(square)) for square in squares), n >= 1)


@pp.lemma(
    pp.for_all(
        (cost, delta, n),
        pp.implies(
            cost >= 0, pp.between(0, delta, 1, "(]"), n >= 1, oracle_bound(cost) < 1, cost <= n
        ),
    )
)
def only_the_cheap_count(p: pp.Proof) -> None:
    p.auto(confidence_term, sqrt_squared)


_chosen_is_flattered = flattered(A(s), half_margin(c(A(s))))(s)
_rival_is_maligned = maligned(f, half_margin(0))


@pp.lemma(
    pp.for_all(
        (P, F, c, n, delta, A, f, s),
        pp.implies(
            *_setting,
            F(f),
            pp.length(s) == n,
            _outdone,
            F(A(s)) & (_chosen_is_flattered | _rival_is_maligned(s)),
        ),
    )
)
def outdone_only_by_a_deviation(p: pp.Proof) -> None:
    learner = p.intro()[3]
    chosen = A(s)
    member, least = p.use(learner.unfolded(is_penalized_erm, penalized_risk)(s)).parts()
    signs = [p.use(cost_is_not_negative(F, c, each), member) for each in (f, chosen)]
    p.use(margin_is_wide_enough(c(f), delta, n))
    p.use(
        two_weights_fit(F, c, f, chosen),
        member,
        note="The choice is not f, since its risk is higher.",
    )
    p.use(margins_fit(n, delta, c(f), c(chosen)), signs)
    p.qed(member, least(f))


@pp.lemma(
    pp.for_all(
        (P, F, c, n, delta, A, f), pp.implies(*_setting, F(f), chance(draws, s, _outdone) <= delta)
    )
)
def one_rival(p: pp.Proof) -> None:
    p.intro()
    margin = pp.function_of(g, half_margin(c(g)))
    is_wide = (margin(g) >= 0) & (c(g) + confidence <= 2 * n * margin(g) * margin(g))
    with p.show(pp.for_all(g, pp.implies(F(g), is_wide))) as wide:
        wide.intro()
        wide.qed(wide.use(margin_is_wide_enough(c(g), delta, n), cost_is_not_negative(F, c, g)))
    some_is_flattered = pp.set_of(s, pp.exists(g, F(g) & flattered(g, margin(g))(s)))
    either = pp.set_of(s, some_is_flattered(s) | _rival_is_maligned(s))
    steps = [
        p.use(
            sample_prob_monotone(n, P, pp.set_of(s, _outdone), either),
            outdone_only_by_a_deviation(P, F, c, n, delta, A, f),
        ),
        p.use(prob_subadditive(draws, either, some_is_flattered, _rival_is_maligned)),
        p.use(weighted_deviation(P, F, c, n, margin, confidence), wide),
        p.use(confidence_term(2, delta)),
    ]
    own = p.use(margin_is_wide_enough(0, delta, n))
    p.qed(steps, p.use(deviation_is_rare(P, f, n, half_margin(0), confidence), own), only=True)


@claim.proof
def half_of_delta_for_each_side(p: pp.Proof) -> None:
    learner = p.intro()[3]
    any_sample = pp.tuple_of(n, i, pp.some(z, pp.TRUE))
    p.have(F(A(any_sample)), learner.unfolded(is_penalized_erm)(any_sample))
    level = pp.function_of(f, risk(P, f) + oracle_bound(c(f)))
    _, listed = p.obtain("t", finitely_many_are_cheap(F, c, n))
    _, lowest = p.obtain("g", one_is_lowest(pp.length(t), F, level, t, A(any_sample)))
    by_some, by_best = pp.exists(f, F(f) & _outdone), risk(P, A(s)) > level(g)
    with p.show(pp.for_all(s, pp.implies(by_some, by_best))) as nested:
        nested.obtain("f", nested.intro()[0])
        nested.have(oracle_bound(c(f)) < 1, risk_in_range(P, f), risk_in_range(P, A(s)))
        nested.use(only_the_cheap_count(c(f), delta, n), cost_is_not_negative(F, c, f))
        nested.qed(listed, lowest)
    p.use(
        prob_monotone(draws, pp.set_of(s, by_some), pp.set_of(s, by_best)),
        nested,
        note="Finitely many classifiers promise a risk below 1, and g promises the least.",
    )
    p.use(
        one_rival(P, F, c, n, delta, A, g),
        lowest,
        note="With probability 1 − δ/2 each, no classifier looks much better than it is, "
        "and g does not look much worse.",
    )


@claim.well_defined
def no_cost_is_negative(p: pp.Proof) -> None:
    p.intro()
    p.qed(cost_is_not_negative(F, c), confidence_term(2, delta))
