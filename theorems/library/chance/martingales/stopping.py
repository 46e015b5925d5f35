"""Processes at a bounded stopping time."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.relations import (
    at_most_on_event,
    equal_by_comparison,
    equal_on_event,
    given_is,
)
from pacproof.theorems.library.chance.definitions.time import (
    N,
    are_differences,
    history,
    is_filtration,
    is_martingale,
    is_stopping_time,
)
from pacproof.theorems.library.chance.events.almost_sure import sure_events_happen
from pacproof.theorems.library.chance.expectation.integrable import bounded_between
from pacproof.theorems.library.chance.expectation.linearity import expectation_is_mean, same_mean
from pacproof.theorems.library.chance.independence.families import INDEPENDENT, mean_given_history
from pacproof.theorems.library.chance.martingales.ville import (
    SUPERMARTINGALE,
    martingale_is_submartingale,
    martingale_is_supermartingale,
    submartingale_mirrored,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    E,
    F,
    M,
    Sigma,
    Xs,
    c,
    each,
    event,
    first,
    i,
    integrable,
    k,
    last,
    mean_is,
    omega,
    on,
    rv,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.ranges import over_time
from pacproof.theorems.library.chance.tactics.routine import (
    have,
    mean_as,
    qed,
    use,
)
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.series import empty_sum, last_term

_time = N(omega)
STOPS = is_stopping_time(F, N, first, last - 1), surely(pp.between(first, _time, last))
STOPPED, START = Xs(_time, omega), E(Xs(first, omega))


@pp.lemma(whenever((M, N, first, last), MEAN, STOPS[1], first <= last))
def ordered_by_sure_time(p: pp.Proof) -> None:
    p.obtain("omega", sure_events_happen(M, p.intro()[1].statement.args[1]))


K = pp.variable("K", N.sort)


@pp.lemma(
    whenever(
        (F, N, K, first, last),
        STOPS[0],
        pp.for_all(omega, K(omega) == pp.minimum(_time, last)),
        is_stopping_time(F, K, first, last - 1),
    )
)
def capped_time_stops(p: pp.Proof) -> None:
    stops, capped = p.intro()
    p.unfold(is_stopping_time)
    at = p.fix()
    p.assume()
    events = event(K(omega) <= at), event(_time <= at)
    same = p.have(events[0] == events[1], pp.extensionality(*events), capped)
    p.qed(stops.unfolded(is_stopping_time)(at), same)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, N, first, last),
        MEAN,
        SUPERMARTINGALE,
        *STOPS,
        integrable(STOPPED) & (E(STOPPED) <= START),
    )
)
def stopped_supermartingale(p: pp.Proof) -> None:
    *_, within = p.intro()
    use(p, ordered_by_sure_time(M, N, first, last))

    def until(now: pp.Operand) -> pp.Term:
        return pp.if_else(_time <= now, STOPPED, Xs(now, omega))

    def claim(now: pp.Term) -> pp.Term:
        return integrable(until(now)) & (E(until(now)) <= START)

    with over_time(p, claim) as (base, step):
        qed(base, mean_as(base, until(first), Xs(first, omega), within))
        going = ~(_time <= k)
        gain = on(going, Xs(k + 1, omega)) - on(going, Xs(k, omega))
        fair = use(step, at_most_on_event(M, F(k), Xs(k + 1), Xs(k), event(going)))
        use(step, expectation_is_mean(M, rv(until(k))))
        qed(step, mean_as(step, until(k + 1), until(k) + gain), fair)
    use(p, expectation_is_mean(M, rv(until(last))))
    qed(p, mean_as(p, STOPPED, until(last), within))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, N, first, last),
        MEAN,
        is_martingale(Sigma, M, F, Xs, first, last),
        *STOPS,
        integrable(STOPPED) & (E(STOPPED) == START),
    )
)
def stopped_martingale(p: pp.Proof) -> None:
    p.intro()
    for lemma in (martingale_is_supermartingale, martingale_is_submartingale):
        use(p, lemma(Sigma, M, F, Xs, first, last))
    mirrored = use(p, submartingale_mirrored(Sigma, M, F, Xs, first, last)).statement.args[3]
    bounds = [
        use(p, stopped_supermartingale(Sigma, M, F, one, N, first, last)) for one in (Xs, mirrored)
    ]
    use(p, ordered_by_sure_time(M, N, first, last))
    qed(p, *bounds, mean_as(p, -STOPPED), mean_as(p, -Xs(first, omega)))


_sums = pp.function_of((k, omega), summed(Xs(i, omega), k))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        MEAN,
        are_differences(Sigma, M, F, Xs, first, last),
        is_martingale(Sigma, M, F, _sums, first - 1, last),
    )
)
def sums_of_differences(p: pp.Proof) -> None:
    _, differences = p.intro()
    centred = differences.unfolded(are_differences).parts()[2]
    p.unfold(is_martingale)
    with p.show(p.goal.args[-1]) as steps:
        steps.intro(i="k")
        steps.have(given_is(Xs(k + 1, omega), 0, F(k)), centred(k + 1))
        grown = at_each_outcome(last_term(first, k + 1, pp.function_of(i, Xs(i, omega))))
        use(steps, equal_by_comparison(*steps.goal.args, Xs(k + 1), rv(0)), grown)
    qed(p)


_total = summed(Xs(i, omega), _time)


@pp.lemma(
    whenever(
        (Sigma, M, Xs, N, first, last, c),
        LAW,
        INDEPENDENT,
        each(mean_is(Xs(i, omega), c)),
        is_stopping_time(history(Xs, first), N, first, last - 1),
        surely(pp.between(first, _time, last)),
        integrable(_total) & (E(_total) == c * (E(_time) - first + 1)),
    )
)
def wald(p: pp.Proof) -> None:
    """Each further term is independent of the decision to go on to it."""
    *_, within = p.intro()
    use(p, ordered_by_sure_time(M, N, first, last))
    use(p, bounded_between(M, rv(_time), first, last))
    terms = pp.function_of(i, Xs(i, omega))

    def until(now: pp.Operand) -> pp.Term:
        early = pp.minimum(_time, now)
        return summed(terms(i), early) - c * (early - first + 1)

    def claim(now: pp.Term) -> pp.Term:
        return mean_is(until(now), 0)

    with over_time(p, claim) as (base, step):
        one = [
            at_each_outcome(fact)
            for fact in (last_term(first, first, terms), empty_sum(first, first - 1, terms))
        ]
        have(base, mean_is(Xs(first, omega) - c, 0))
        use(base, same_mean(M, rv(until(first)), rv(Xs(first, omega) - c), 0, 0), *one, within)
        going, new = ~(_time <= k), Xs(k + 1, omega)
        use(step, mean_given_history(Sigma, M, Xs, first, last, k + 1, Xs(k + 1), c))
        past = history(Xs, first)(k)
        step.have(given_is(new, c, past))
        have(step, is_filtration(Sigma, history(Xs, first), first, last))
        fair = use(step, equal_on_event(M, past, Xs(k + 1), rv(c), event(going)))
        gain = on(going, new) - on(going, c)
        have(step, mean_is(gain, 0), fair, mean_as(step, on(going, c)))
        have(step, mean_is(until(k) + gain, 0))
        grown = at_each_outcome(last_term(first, k + 1, terms))
        use(step, same_mean(M, rv(until(k + 1)), rv(until(k) + gain), 0, 0), grown)
    qed(p, mean_as(p, _total, until(last) + c * (_time - first + 1), within))
