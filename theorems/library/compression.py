"""A set that is rebuilt from d of n draws is unlikely to be small and yet hold all n of them."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial, pascal
from pacproof.theorems.library.conditioning import given_the_earlier_draws, given_the_last_draw
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.probability import (
    prob_in_range,
    prob_monotone,
    prob_of_nothing,
    prob_subadditive,
)
from pacproof.theorems.library.samples import all_in, all_in_appended
from pacproof.theorems.library.selections import (
    pick_from_appended,
    selection_extended,
    selection_of_nothing,
    selection_of_the_last,
)
from pacproof.theorems.library.tuples import append, append_entries, is_selection, pick, s, t, z

n = pp.nat("n")
d, i = pp.variables("d i", pp.INT)
c = pp.variable("c", pp.REAL)
kept, rest = pp.variables("kept rest", pp.tuple_sort(pp.INT))
E, F = pp.variable("E", pp.set_sort(Z)), pp.variable("F", pp.set_sort(pp.tuple_sort(Z)))
events = pp.variable("events", pp.function_sort(pp.tuple_sort(pp.INT), pp.set_sort(Z)))
R = pp.variable("R", pp.function_sort(pp.tuple_sort(Z), pp.set_sort(Z)))


def _chooses(positions: pp.Term, size: pp.Operand, among: pp.Operand) -> pp.Term:
    return (pp.length(positions) == size) & is_selection(positions, among)


@pp.lemma(
    pp.for_all(
        (n, d, P, E, events, c),
        pp.implies(
            pp.for_all(
                z, pp.implies(E(z), pp.exists(kept, _chooses(kept, d, n) & events(kept, z)))
            ),
            pp.for_all(kept, pp.implies(_chooses(kept, d, n), prob(P, events(kept)) <= c)),
            prob(P, E) <= binomial(n, d) * c,
        ),
    )
)
def union_over_selections(p: pp.Proof) -> None:
    """The union bound, with an event for each way to keep d of n positions."""
    base, step = p.induction()
    covered, _ = base.intro()
    none = pp.tuple_of(0, i, 0)
    with base.show(pp.for_all(z, pp.implies(E(z), (d == 0) & events(none, z)))) as only:
        only.intro()
        only.obtain("kept", covered(z))
        only.qed(selection_of_nothing(kept), pp.extensionality(kept, none))
    base.qed(prob_of_nothing, prob_monotone, selection_of_nothing, binomial, only)

    fewer, covered, _ = step.intro()
    ending = pp.function_of(rest, events(append(rest, n)))
    early = pp.set_of(z, pp.exists(kept, _chooses(kept, d, n) & events(kept, z)))
    late = pp.set_of(z, E(z) & ~early(z))
    step.use(fewer(d, P, early, events, c), selection_extended(n))
    last_is_kept = selection_of_the_last, selection_extended, append_entries
    step.use(fewer(d - 1, P, late, ending, c), last_is_kept)
    step.qed(prob_subadditive(P, E, early, late), pascal(n, d))


def _fits(rebuild: pp.Term, positions: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.set_of(s, (pp.length(s) == size) & all_in(s, rebuild(pick(s, positions))))


@pp.lemma(
    pp.for_all(
        (n, P, kept, R, c),
        pp.implies(
            is_selection(kept, n),
            pp.for_all(t, prob(P, R(t)) <= c),
            (pp.length(kept) <= n)
            & (prob(iid(P, n), _fits(R, kept, n)) <= power(c, n - pp.length(kept))),
        ),
    )
)
def the_other_draws_fit(p: pp.Proof) -> None:
    """The draws that are not kept are independent of the set that is built from the kept ones."""
    base, step = p.induction()
    base.qed(selection_of_nothing, first_powers, prob_in_range)

    fewer, _, small = step.intro()
    event, spare = _fits(R, kept, n + 1), n - pp.length(kept)
    bound = power(c, n + 1 - pp.length(kept))
    with step.show(
        pp.implies(is_selection(kept, n), step.goal), note="the last draw is not kept"
    ) as q:
        q.intro()
        q.use(fewer(P, kept, R, c))
        before, last = _fits(R, kept, n), pp.set_of(z, event(append(s, z)))
        chance_of_last = prob(P, last) <= pp.if_else(before(s), c, 0)
        with q.show(pp.for_all(s, pp.implies(pp.length(s) == n, chance_of_last))) as each:
            each.intro()
            built = R(pick(s, kept))
            with each.show(pp.for_all(z, pp.implies(last(z), before(s) & built(z)))) as inside:
                inside.qed(pick_from_appended, all_in_appended)
            each.qed(prob_monotone, prob_of_nothing, inside, small)
        q.use(given_the_earlier_draws(P, n, event, before, c), each)
        q.qed(small(s), prob_in_range(P, R(s)), power_step(spare, c))
    with step.show(
        pp.implies(~is_selection(kept, n), step.goal), note="the last draw is kept"
    ) as q:
        q.intro()
        q.obtain("rest", selection_of_the_last(n, kept))
        q.use(fewer(P, rest, R, c))
        start = pp.set_of(s, event(append(s, z)))
        with q.show(pp.for_all(z, prob(iid(P, n), start) <= bound)) as each:
            each.intro()
            completed = pp.function_of(t, R(append(t, z)))
            each.use(fewer(P, rest, completed, c))
            within = prob_monotone(iid(P, n), start, _fits(completed, rest, n))
            each.use(within, pick_from_appended, all_in_appended, append_entries)
        q.use(given_the_last_draw(P, n, event, bound), each)


_rebuilt = R(pick(s, kept))


@pp.lemma(
    pp.for_all(
        (n, d, P, F, R, c),
        pp.implies(
            c >= 0,
            pp.for_all(
                s,
                pp.implies(
                    F(s),
                    (pp.length(s) == n)
                    & pp.exists(
                        kept, _chooses(kept, d, n) & all_in(s, _rebuilt) & (prob(P, _rebuilt) <= c)
                    ),
                ),
            ),
            prob(iid(P, n), F) <= binomial(n, d) * power(c, n - d),
        ),
    )
)
def compression_lemma(p: pp.Proof) -> None:
    """On F, some d of the n draws give a set of probability at most c that holds them all."""
    p.intro()
    nothing = pp.set_of(z, pp.FALSE)
    if_small = pp.function_of(t, pp.if_else(prob(P, R(t)) <= c, R(t), nothing))
    small = p.have(pp.for_all(t, prob(P, if_small(t)) <= c), p.use(prob_of_nothing(P, nothing)))
    fits = pp.function_of(kept, _fits(if_small, kept, n))
    unlikely = prob(iid(P, n), fits(kept)) <= power(c, n - d)
    with p.show(pp.for_all(kept, pp.implies(_chooses(kept, d, n), unlikely))) as rare:
        rare.intro()
        rare.use(the_other_draws_fit(n, P, kept, if_small, c), small)
    p.use(union_over_selections(n, d, iid(P, n), F, fits, power(c, n - d)), rare)
