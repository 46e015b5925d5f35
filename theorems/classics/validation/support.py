"""Subsamples that give the same decision as the whole sample."""

from collections.abc import Callable
from itertools import product
from typing import Any

import pacproof as pp
from pacproof.theorems.foundations.probability import mean, mean_monotone, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import (
    absorption,
    binomial,
    binomial_nonnegative,
    binomial_ratio,
)
from pacproof.theorems.library.counting import (
    count,
    count_congruent,
    count_monotone,
    count_of,
    count_of_complement,
)
from pacproof.theorems.library.enumeration import few_entries_are_shared
from pacproof.theorems.library.fubini import sections_bounded
from pacproof.theorems.library.leave_one_out import many_when_left_out
from pacproof.theorems.library.means import bounded_scaled, mean_scaled
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.probability import (
    indicator_bounded,
    indicator_of,
    prob_monotone,
    prob_of_complement,
    prob_of_nothing,
)
from pacproof.theorems.library.repeats import without_repeats
from pacproof.theorems.library.samples import all_in, sample_prob_monotone
from pacproof.theorems.library.splicing import (
    join,
    join_reordered,
    others_remain,
    without,
    without_entries,
)
from pacproof.theorems.library.tuples import (
    distinct,
    drawn_from,
    entry_occurs,
    i,
    j,
    occurs,
    positions,
    t,
)
from pacproof.theorems.scenario.closure import (
    covers,
    sampled_is_satisfied,
    satisfied_entries_change_nothing,
)
from pacproof.theorems.scenario.definitions import (
    A,
    P,
    consistent,
    epsilon,
    risk,
    s,
    satisfies,
    stable,
    z,
)

k, m, n = pp.nats("k m n")
u, G = pp.variable("u", s.sort), pp.variable("G", pp.set_sort(s.sort))
STABLE = consistent(A, satisfies), stable(A, satisfies)

# For the scopes. As a table on sets, it is certain to be consistent and stable on {0, 1}.
UP_TO_LARGEST = pp.values.tabulated(
    {(): frozenset({0}), (0,): frozenset({0})}, otherwise=frozenset({0, 1}), by="set"
)


def _has_support(A: Callable[[Any], Any], s: tuple[Any, ...], k: int) -> bool:
    decision, entries = A(s), without_repeats(s)
    return any(A(t) == decision for t in product(entries, repeat=k))


has_support = pp.define(
    "has_support",
    (A, s, k),
    pp.exists(t, pp.all_of(pp.length(t) == k, drawn_from(t, s), A(t) == A(s))),
    domain=k >= 0,
    words="some k entries of s, in any order and perhaps repeated, give the same decision as s",
    run=_has_support,
)


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, t),
        pp.implies(
            *STABLE,
            pp.length(t) >= 1,
            drawn_from(t, s),
            pp.iff(A(t) == A(s), all_in(s, satisfies(A(t)))),
        ),
    )
)
def part_decides(p: pp.Proof) -> None:
    """A part gives the decision on the whole just if its own decision satisfies the whole."""
    is_consistent, is_stable, _, within = p.intro()
    there, back = p.split()
    there.qed(all_in, is_consistent.unfolded(consistent)(s))
    back.assume()
    back.have(pp.length(s) >= 1, within(0), occurs)
    back.have(covers(A, satisfies, t, s), covers, all_in)
    back.have(covers(A, satisfies, s, t), covers, within, sampled_is_satisfied(A, satisfies, s))
    back.use(satisfied_entries_change_nothing(pp.length(s), A, satisfies, t, s))
    back.use(satisfied_entries_change_nothing(pp.length(t), A, satisfies, s, t))
    order, _ = back.obtain("order", join_reordered(t, s))
    back.qed(is_stable.unfolded(stable).parts()[0](join(t, s), order))


_placed = pp.for_all(
    i,
    pp.implies(
        pp.below(i, pp.length(t)), pp.below(positions[i], pp.length(s)) & (s[positions[i]] == t[i])
    ),
)


@pp.lemma(
    pp.for_all(
        (s, t),
        pp.implies(
            drawn_from(t, s), pp.exists(positions, (pp.length(positions) == pp.length(t)) & _placed)
        ),
    )
)
def entries_have_positions(p: pp.Proof) -> None:
    (within,) = p.intro()
    holds = pp.set_of(j, pp.below(j, pp.length(s)) & (s[j] == t[i]))
    p.witness(pp.tuple_of(pp.length(t), i, pp.some(j, holds(j))))
    each = p.split()[1]
    each.intro()
    each.qed(pp.choice(holds), within(i), occurs)


@pp.lemma(
    pp.for_all(
        (A, s, u, k),
        pp.implies(drawn_from(u, s), A(u) == A(s), has_support(A, u, k), has_support(A, s, k)),
    )
)
def support_of_a_part(p: pp.Proof) -> None:
    inside, _, supported = p.intro()
    _, found = p.obtain("t", supported.unfolded(has_support))
    p.unfold(has_support)
    p.witness(t)
    p.qed(found, inside, occurs)


_rest = without(s, j)
_spare = pp.all_of(drawn_from(_rest, s), A(_rest) == A(s), has_support(A, _rest, k))


@pp.lemma(
    pp.for_all(
        (A, satisfies, s, k),
        pp.implies(
            *STABLE,
            k >= 1,
            has_support(A, s, k),
            count_of(pp.length(s), j, _spare) >= pp.length(s) - k,
        ),
    )
)
def most_entries_are_spare(p: pp.Proof) -> None:
    """All but k entries can each be left out, with the same decision and a support of size k."""
    *_, supported = p.intro()
    _, found = p.obtain("t", supported.unfolded(has_support))
    size = pp.length(s)
    places, placed = p.obtain("places", entries_have_positions(s, t), found)
    needed = pp.set_of(j, occurs(j, places))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, size), ~needed(j), _spare))) as spare:
        spare.intro()
        with spare.show(drawn_from(t, _rest)) as kept:
            kept.intro()
            kept.qed(placed.parts()[1](i), others_remain(s, j, places[i]), entry_occurs(places, i))
        inside = spare.have(drawn_from(_rest, s), without_entries(s, j), entry_occurs(s))
        spare.have(
            all_in(_rest, satisfies(A(t))), all_in, inside, sampled_is_satisfied(A, satisfies, s)
        )
        spare.use(part_decides(A, satisfies, _rest, t), kept)
        spare.qed(has_support, kept, inside)
    every = pp.tuple_of(size, i, i)
    p.use(few_entries_are_shared(every, places), distinct)
    p.use(count_congruent(size, needed, pp.set_of(i, occurs(every[i], places))))
    few = p.have(count(size, needed) <= k, placed.parts()[0], found.parts()[0])
    many = p.use(count_monotone(size, pp.set_of(j, ~needed(j)), pp.set_of(j, _spare)), spare)
    p.qed(many, few, count_of_complement(size, needed), only=True)


_RISKY = pp.for_all(
    s, pp.implies(G(s), has_support(A, s, k) & (risk(satisfies, P, A(s)) >= epsilon))
)
_INHERITED = pp.for_all(
    (s, u), pp.implies(G(s), drawn_from(u, s), A(u) == A(s), has_support(A, u, k), G(u))
)
_HYPOTHESES = *STABLE, k >= 1, epsilon <= 1, _RISKY, _INHERITED


def _chance(draws: pp.Operand) -> pp.Term:
    return prob(iid(P, draws), G)


thins = pp.define(
    "thins",
    (P, G, k, epsilon),
    pp.for_all(n, (n + 1 - k) * _chance(n + 1) <= (n + 1) * (1 - epsilon) * _chance(n)),
    words="G gets rarer with each draw, as if all but k draws had to miss a set of probability ε",
)
THINS = thins(P, G, k, epsilon)


def fitting(G: pp.Term) -> pp.Term:
    """The positions of s without which it is in G, and has a decision that satisfies that entry."""
    return pp.set_of(j, pp.all_of(G(_rest), satisfies(A(_rest), s[j])))


@pp.lemma(
    pp.for_all(
        (A, satisfies, P, G, k, epsilon),
        pp.implies(
            epsilon <= 1,
            pp.for_all(s, pp.implies(G(s), risk(satisfies, P, A(s)) >= epsilon)),
            pp.for_all(s, pp.implies(G(s), count(pp.length(s), fitting(G)) >= pp.length(s) - k)),
            THINS,
        ),
    )
)
def one_more_draw_must_fit(p: pp.Proof) -> None:
    """In n + 1 − k ways, a sample in G is a shorter one in G and a draw that it satisfies."""
    _, risky, many = p.intro()
    p.unfold(thins)
    p.intro()
    fits = pp.function_of(s, pp.set_of(z, G(s) & satisfies(A(s), z)))
    whole = pp.set_of(s, G(s) & (pp.length(s) == n + 1))
    chances, limit = (
        pp.function_of(s, prob(P, fits(s))),
        pp.function_of(s, (1 - epsilon) * indicator_of(G)(s)),
    )
    with p.show(pp.for_all(s, chances(s) <= limit(s))) as rare:
        rare.intro()
        violated = pp.set_of(z, ~satisfies(A(s), z))
        rare.qed(
            risky(s), risk, prob_of_nothing(P, fits(s)), prob_of_complement(P, violated, fits(s))
        )
    p.use(indicator_bounded(G))
    p.algebra(
        p.goal,
        p.use(many_when_left_out(P, n, fits, whole, n + 1 - k), many),
        p.have(
            prob(iid(P, n + 1), whole) == _chance(n + 1),
            sample_prob_monotone(n + 1, P, G, whole),
            prob_monotone(iid(P, n + 1), whole, G),
        ),
        p.have(
            mean(iid(P, n), chances) <= (1 - epsilon) * _chance(n),
            p.use(
                mean_monotone(iid(P, n), chances, limit),
                rare,
                sections_bounded(P, fits),
                bounded_scaled(1 - epsilon, indicator_of(G)),
            ),
            mean_scaled(iid(P, n), 1 - epsilon, indicator_of(G)),
            pp.opening(_chance(n)),
        ),
        n >= 0,
    )


@pp.lemma(pp.for_all((A, satisfies, P, G, k, epsilon), pp.implies(*_HYPOTHESES, THINS)))
def supported_samples_thin(p: pp.Proof) -> None:
    """G holds samples of risk at least ε with a support of size k, and their parts that keep it."""
    *_, risky, inherited = p.intro()
    size = pp.length(s)
    with p.show(pp.for_all(s, pp.implies(G(s), count(size, fitting(G)) >= size - k))) as many:
        many.intro()
        many.use(most_entries_are_spare(A, satisfies, s, k), risky(s))
        with many.show(pp.for_all(j, pp.implies(pp.below(j, size), _spare, fitting(G)(j)))) as each:
            each.intro()
            each.qed(
                inherited(s, _rest), entry_occurs(s, j), sampled_is_satisfied(A, satisfies, s, s[j])
            )
        many.use(count_monotone(size, pp.set_of(j, _spare), fitting(G)), each)
    p.use(one_more_draw_must_fit(A, satisfies, P, G, k, epsilon), many)


@pp.lemma(pp.for_all((n, k), (n + 1 - k) * binomial(n + 1, k) == (n + 1) * binomial(n, k)))
def one_more_to_choose_from(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(absorption(n, k)), p.use(binomial_ratio(n + 1, k)))


@pp.lemma(
    pp.for_all(
        (n, m, P, G, k, epsilon),
        pp.implies(
            THINS,
            epsilon <= 1,
            k <= m,
            binomial(m, k) * _chance(m + n)
            <= binomial(m + n, k) * power(1 - epsilon, n) * _chance(m),
        ),
    )
)
def more_draws_must_fit(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(
        base.goal,
        base.use(first_powers(1 - epsilon)).parts()[0],
        base.have((_chance(m + 0) == _chance(m)) & (binomial(m + 0, k) == binomial(m, k))),
    )
    step.fix()
    fewer = step.assume()
    thinning, *_ = step.intro()
    size = m + n
    step.algebra(
        step.goal,
        step.use(fewer(m, P, G, k, epsilon)),
        step.use(thinning.unfolded(thins)(size)),
        step.use(one_more_to_choose_from(size, k)),
        step.use(power_step(n, 1 - epsilon)),
        step.use(binomial_nonnegative(m, k)),
        step.have(
            (_chance(m + (n + 1)) == _chance(size + 1))
            & (binomial(m + (n + 1), k) == binomial(size + 1, k))
        ),
        k <= m,
        n >= 0,
        m >= 0,
        epsilon <= 1,
    )
