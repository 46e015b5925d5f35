"""The PAC-Bayes bound for losses in [0, 1], with any i.i.d. data, prior and posterior."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.information.mixtures import (
    LOSSES,
    H,
    Q,
    averages,
    changes_measure,
    delta,
    envelope_is_measurable,
    envelopes,
    envelopes_in_range,
    exchanges,
    gains,
    is_close,
    is_typical,
    level,
    loss,
    most_samples_are_typical,
    n,
    prior,
    risks,
    shares_in_range,
    typical_samples_are_close,
)
from pacproof.theorems.classics.information.tilts import gain_limit
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import Z, i, s
from pacproof.theorems.library.chance.definitions.space import is_random_in
from pacproof.theorems.library.chance.events.generated import composition_is_measurable
from pacproof.theorems.library.chance.events.operations import initial_total_is_measurable
from pacproof.theorems.library.chance.joint.fubini import (
    laws_commute,
    measurable_of_two,
    on_pairs,
    parts_are_random,
    row_means_are_measurable,
    rows_are_measurable,
)
from pacproof.theorems.library.chance.tactics.measurability import have
from pacproof.theorems.library.divergences.definitions import (
    has_finite_divergence,
    relative_entropy,
)
from pacproof.theorems.library.divergences.variational import change_of_law
from pacproof.theorems.library.laws.definitions import (
    E,
    M,
    Sigma,
    is_law,
    is_measurable,
    k,
    measure,
)
from pacproof.theorems.library.laws.events import EVENTS, events_form_algebra, one_draw_is_event
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.iteration import DRAWS
from pacproof.theorems.library.laws.means import LAW, keeps_range, measure_monotone, parts_of_law
from pacproof.theorems.library.laws.pairs import product_algebra, product_is_algebra
from pacproof.theorems.library.laws.products import product_is_law

T = pp.variable("T", pp.set_sort(pp.set_sort(H)))
x = pp.variable("x", pp.pair_sort(s.sort, H))

_KL = relative_entropy(T, Q, prior)
_POSTERIOR = is_law(T, Q), has_finite_divergence(T, Q, prior)
_close = is_close(Q(averages), Q(risks()), _KL)
_all_close = pp.for_all(Q, pp.implies(*_POSTERIOR, _close))
_GIVEN = (
    LAW,
    is_law(T, prior),
    LOSSES,
    is_measurable(product_algebra(T, Sigma), on_pairs(loss)),
    n >= 1,
)
_COINS = [MeanOf(each) for each in pp.values.grid(range(2), 2)]

claim = pp.Claim(
    "classics.pac-bayes.general",
    kind="theorem",
    source=PAPER.at("Information"),
    statement=pp.for_all(
        (Sigma, M, T, prior, loss, n, delta),
        pp.implies(*_GIVEN, delta > 0, measure(DRAWS, pp.set_of(s, _all_close)) >= 1 - delta),
    ),
    remarks=(
        "It holds at once for every posterior Q whose divergence from the prior is finite.",
        "The two disjunctions say that kl is finite.",
        ATTRIBUTION,
    ),
).over(
    carriers={Z: range(2), H: range(2), Q.sort: _COINS},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution({0: Fraction(1, 8), 1: Fraction(7, 8)}))],
    T=[Unsplit()],
    prior=[MeanOf(pp.Distribution.uniform(range(2)))],
    loss=[lambda h: lambda z: int(h == z)],
    n=[2],
    delta=[Fraction(1, 2)],
)


@claim.instances(size=[1, 2, 3])
def three_posteriors_are_close_at_once(size: int) -> bool:
    """No scope lists every posterior, so the event is evaluated with a few."""
    listed = next(claim.scopes[0].assignments())
    given = {each: listed[each.data] for each in (M, T, prior, loss, delta)}

    def all_are_close(sample: tuple[int, ...]) -> bool:
        at = {**given, n: size, s: sample}
        return all(pp.evaluate(_close, {**at, Q: each}) is True for each in _COINS)

    return bool(given[M].distribution.samples(size).probability(all_are_close) >= 1 - given[delta])


_BOTH = product_algebra(EVENTS, T)
_AVERAGES, _RISKS = (on_pairs(pp.function_of(s, each)) for each in (averages, risks()))


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, prior, loss, n),
        pp.implies(*_GIVEN, is_measurable(_BOTH, _AVERAGES) & is_measurable(_BOTH, _RISKS)),
    )
)
def shares_are_measurable(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    p.use(parts_of_law(T, prior))
    p.use(events_form_algebra(Sigma, n))
    p.use(product_is_algebra(EVENTS, T).parts()[0])
    samples, _ = p.use(parts_are_random(EVENTS, T)).parts()
    hypothesis, draw = pp.function_of(x, pp.second(x)), pp.function_of(x, pp.first(x)[i])
    p.use(row_means_are_measurable(T, Sigma, M, loss, 1))
    p.use(composition_is_measurable(_BOTH, T, hypothesis, risks()))
    losses = pp.function_of((i, x), loss(hypothesis(x), draw(x)))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, n), is_measurable(_BOTH, losses(i))))) as each:
        each.intro()
        with each.show(is_random_in(_BOTH, Sigma, draw)) as random:
            random.unfold(is_random_in)
            q = random.split()[1]
            q.intro(C="E")
            q.use(one_draw_is_event(Sigma, n, i, E))
            q.use(samples.unfolded(is_random_in).parts()[1](pp.set_of(s, E(s[i]))))
        each.use(measurable_of_two(_BOTH, T, Sigma, hypothesis, draw, loss))
    p.use(initial_total_is_measurable(n, _BOTH, losses), each)
    have(p, is_measurable(_BOTH, _AVERAGES))


@claim.proof
def by_fubini(p: pp.Proof) -> None:
    p.intro()
    p.use(product_is_law(n, Sigma, M))
    for law in ((Sigma, M), (T, prior), (EVENTS, DRAWS)):
        p.use(parts_of_law(*law))
    p.use(shares_are_measurable(Sigma, M, T, prior, loss, n))
    with p.show(exchanges(EVENTS, DRAWS, prior, M)) as exchanged:
        exchanged.fix()
        most = exp(gain_limit(n, pp.lift(k, pp.REAL)))
        ranges = exchanged.use(envelopes_in_range(M, loss, n, k))
        exchanged.use(
            envelope_is_measurable(_BOTH, n, k, _AVERAGES, _RISKS), product_is_algebra(EVENTS, T)
        )
        exchanged.use(row_means_are_measurable(EVENTS, T, prior, envelopes(k), most), ranges)
        exchanged.use(laws_commute(EVENTS, DRAWS, T, prior, envelopes(k), most), ranges)
    p.use(most_samples_are_typical(EVENTS, DRAWS, prior, M, loss, n, delta), exchanged)
    with p.show(pp.for_all(s, pp.implies(is_typical(), _all_close))) as close:
        close.intro()
        close.use(parts_of_law(T, Q))
        for shares in (averages, risks()):
            close.use(rows_are_measurable(EVENTS, T, pp.function_of(s, shares), s))
        with close.show(changes_measure(Q, _KL, prior, M)) as changed:
            changed.intro()
            have(changed, is_measurable(T, gains()))
            changed.use(change_of_law(T, Q, prior, gains(), log(level)))
        close.use(typical_samples_are_close(Q, _KL, prior, M, loss, n, delta, s), changed)
    p.use(measure_monotone(DRAWS, pp.set_of(s, is_typical()), pp.set_of(s, _all_close)), close)


@claim.well_defined
def all_is_in_range(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    ranges = pp.between(0, Q(averages), 1) & pp.between(0, Q(risks()), 1)
    with p.show(pp.for_all((s, Q), pp.implies(is_law(T, Q), ranges))) as each:
        each.intro()
        each.use(parts_of_law(T, Q))
        for shares in (averages, risks()):
            each.use(keeps_range(Q, shares, 0, 1), shares_in_range(M, loss, n, s))
    p.qed(each)
