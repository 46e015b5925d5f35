"""The probabilities of events: additivity, the union bound, Markov's inequality, point masses."""

import pacproof as pp
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    discrete,
    mean,
    mean_monotone,
    prob,
)
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.means import (
    bounded_between,
    mean_between,
    mean_congruent,
    mean_of_sum,
)
from pacproof.theorems.library.sums import sum_of, total, total_at_most, total_step
from pacproof.theorems.library.tuples import distinct, occurs, s, z

n, i, c = pp.nat("n"), pp.variable("i", pp.INT), pp.variable("c", pp.REAL)
E, F, G = pp.variables("E F G", pp.set_sort(Z))
events = pp.variable("events", pp.function_sort(pp.INT, pp.set_sort(Z)))
f = pp.variable("f", pp.function_sort(Z, pp.REAL))


def chance(distribution: pp.Term, outcome: pp.Term, condition: pp.Operand) -> pp.Term:
    """The probability that the outcome meets the condition."""
    return prob(distribution, pp.set_of(outcome, condition))


def indicator_of(event: pp.Term) -> pp.Term:
    """The function whose mean `prob` is."""
    outcome = pp.variable("outcome", event.sort.args[0])
    return pp.function_of(outcome, indicator(event(outcome)))


@pp.rule.shape
@pp.lemma(pp.for_all(E, bounded(indicator_of(E))))
def indicator_bounded(p: pp.Proof) -> None:
    p.qed(bounded_between)


@pp.lemma(pp.for_all((P, E), pp.between(0, prob(P, E), 1)))
def prob_in_range(p: pp.Proof) -> None:
    p.qed(mean_between, prob)


@pp.lemma(pp.for_all((P, E), pp.implies(pp.for_all(z, E(z)), prob(P, E) == 1)))
def prob_of_everything(p: pp.Proof) -> None:
    p.intro()
    p.qed(mean_between(P, indicator_of(E), 1, 1), prob)


@pp.lemma(pp.for_all((P, E), pp.implies(pp.for_all(z, ~E(z)), prob(P, E) == 0)))
def prob_of_nothing(p: pp.Proof) -> None:
    p.intro()
    p.qed(mean_between(P, indicator_of(E), 0, 0), prob)


@pp.lemma(
    pp.for_all(
        (P, E, F), pp.implies(pp.for_all(z, pp.implies(E(z), F(z))), prob(P, E) <= prob(P, F))
    )
)
def prob_monotone(p: pp.Proof) -> None:
    p.qed(mean_monotone, indicator_bounded, prob)


@pp.lemma(
    pp.for_all((P, E, F), pp.implies(pp.for_all(z, pp.iff(E(z), F(z))), prob(P, E) == prob(P, F)))
)
def prob_congruent(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.extensionality(E, F))


@pp.lemma(
    pp.for_all(
        (P, G, E, F),
        pp.implies(
            pp.for_all(z, pp.iff(G(z), E(z) | F(z))),
            pp.for_all(z, ~(E(z) & F(z))),
            prob(P, G) == prob(P, E) + prob(P, F),
        ),
    )
)
def prob_additive(p: pp.Proof) -> None:
    """G is the union of the disjoint events E and F."""
    p.intro()
    p.unfold(prob)
    p.use(mean_congruent(P, indicator_of(G), pp.function_of(z, indicator(E(z)) + indicator(F(z)))))
    p.qed(mean_of_sum(P, indicator_of(E), indicator_of(F)), indicator_bounded)


@pp.lemma(
    pp.for_all(
        (P, E, F), pp.implies(pp.for_all(z, pp.iff(F(z), ~E(z))), prob(P, F) == 1 - prob(P, E))
    )
)
def prob_of_complement(p: pp.Proof) -> None:
    p.intro()
    p.qed(prob_additive, prob_of_everything(P, pp.set_of(z, pp.TRUE)))


@pp.lemma(
    pp.for_all(
        (P, G, E, F),
        pp.implies(
            pp.for_all(z, pp.implies(G(z), E(z) | F(z))), prob(P, G) <= prob(P, E) + prob(P, F)
        ),
    )
)
def prob_subadditive(p: pp.Proof) -> None:
    """G is covered by E and F."""
    p.intro()
    inside, outside = pp.set_of(z, G(z) & E(z)), pp.set_of(z, G(z) & ~E(z))
    p.use(prob_additive(P, G, inside, outside))
    p.qed(prob_monotone(P, inside, E), prob_monotone(P, outside, F))


def _in_some(count: pp.Operand) -> pp.Term:
    return pp.exists(i, pp.below(i, count) & events(i, z))


@pp.lemma(
    pp.for_all(
        (n, P, E, events),
        pp.implies(
            pp.for_all(z, pp.implies(E(z), _in_some(n))),
            prob(P, E) <= sum_of(n, i, prob(P, events(i))),
        ),
    )
)
def union_bound(p: pp.Proof) -> None:
    """E is covered by the first n events."""
    base, step = p.induction()
    base.intro()
    base.qed(prob_of_nothing(P, E), total)
    fewer, *_ = step.intro()
    rest = pp.set_of(z, E(z) & ~events(n, z))
    step.use(fewer(P, rest, events))
    step.use(prob_subadditive(P, E, rest, events(n)))
    step.qed(total_step(n, pp.function_of(i, prob(P, events(i)))))


@pp.lemma(
    pp.for_all(
        (n, P, E, events, c),
        pp.implies(
            pp.for_all(z, pp.implies(E(z), _in_some(n))),
            pp.for_all(i, pp.implies(pp.below(i, n), prob(P, events(i)) <= c)),
            prob(P, E) <= n * c,
        ),
    )
)
def uniform_union_bound(p: pp.Proof) -> None:
    p.intro()
    p.use(union_bound(n, P, E, events))
    p.use(total_at_most(n, pp.function_of(i, prob(P, events(i))), c))


@pp.lemma(
    pp.for_all(
        (P, E, f, c),
        pp.implies(
            bounded(f),
            pp.for_all(z, (f(z) >= 0) & pp.implies(E(z), f(z) >= c)),
            c * prob(P, E) <= mean(P, f),
        ),
    )
)
def markov(p: pp.Proof) -> None:
    """Markov's inequality, for an event on which f is at least c."""
    p.auto(mean_monotone)


@pp.lemma(
    pp.for_all(
        (P, E, c),
        pp.implies(pp.for_all(s, chance(P, z, E(z) & occurs(z, s)) <= c), prob(P, E) <= c),
    )
)
def prob_from_finite_parts(p: pp.Proof) -> None:
    p.intro()
    p.contradiction()
    p.obtain("s", discrete(P, prob(P, E) - c))
    inside, outside = pp.set_of(z, occurs(z, s)), pp.set_of(z, ~occurs(z, s))
    p.use(prob_of_complement(P, inside, outside))
    p.use(prob_subadditive(P, E, pp.set_of(z, E(z) & inside(z)), outside))


def mass(distribution: pp.Term, point: pp.Term) -> pp.Term:
    """The probability of one point."""
    outcome = pp.variable("outcome", point.sort)
    return chance(distribution, outcome, outcome == point)


@pp.lemma(
    pp.for_all(
        (P, s),
        pp.implies(
            distinct(s), chance(P, z, occurs(z, s)) == sum_of(pp.length(s), i, mass(P, s[i]))
        ),
    )
)
def prob_of_distinct_entries(p: pp.Proof) -> None:
    def among(count: pp.Operand) -> pp.Term:
        return pp.set_of(z, pp.exists(i, pp.below(i, count) & (s[i] == z)))

    p.intro()
    masses = pp.function_of(i, mass(P, s[i]))
    with p.show(
        pp.for_all(n, pp.implies(n <= pp.length(s), prob(P, among(n)) == total(n, masses)))
    ) as q:
        base, step = q.induction()
        base.qed(prob_of_nothing(P, among(0)), total)
        step.intro()
        step.use(prob_additive(P, among(n + 1), among(n), pp.set_of(z, z == s[n])), distinct)
        step.qed(total_step(n, masses))
    p.unfold(occurs)
    p.use(q(pp.length(s)))


pp.rule.rewrite(prob)
