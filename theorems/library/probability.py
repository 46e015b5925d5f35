"""The probabilities of events: additivity, the union bound, Markov's inequality, point masses."""

from pacproof import (
    INT,
    REAL,
    TRUE,
    Operand,
    Proof,
    Term,
    below,
    between,
    exists,
    extensionality,
    for_all,
    function_of,
    function_sort,
    iff,
    implies,
    lemma,
    length,
    nat,
    set_of,
    set_sort,
    variable,
    variables,
)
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
    bounded_scaled,
    mean_between,
    mean_congruent,
    mean_of_sum,
    mean_scaled,
)
from pacproof.theorems.library.sums import sum_of, total, total_at_most, total_step
from pacproof.theorems.library.tuples import distinct, occurs, s, z

n, i, c = nat("n"), variable("i", INT), variable("c", REAL)
E, F, G = variables("E F G", set_sort(Z))
events = variable("events", function_sort(INT, set_sort(Z)))
f = variable("f", function_sort(Z, REAL))


def chance(distribution: Term, outcome: Term, condition: Operand) -> Term:
    """The probability that the outcome meets the condition."""
    return prob(distribution, set_of(outcome, condition))


def indicator_of(event: Term) -> Term:
    """The function whose mean `prob` is."""
    outcome = variable("outcome", event.sort.args[0])
    return function_of(outcome, indicator(event(outcome)))


@lemma(for_all(E, bounded(indicator_of(E))))
def indicator_bounded(p: Proof) -> None:
    p.intro()
    p.use(bounded_between(indicator_of(E), 0, 1))


@lemma(for_all((P, E), between(0, prob(P, E), 1)))
def prob_in_range(p: Proof) -> None:
    p.intro()
    p.unfold(prob)
    p.use(mean_between(P, indicator_of(E), 0, 1))


@lemma(for_all((P, E), implies(for_all(z, E(z)), prob(P, E) == 1)))
def prob_of_everything(p: Proof) -> None:
    p.intro()
    p.qed(mean_between(P, indicator_of(E), 1, 1), prob)


@lemma(for_all((P, E), implies(for_all(z, ~E(z)), prob(P, E) == 0)))
def prob_of_nothing(p: Proof) -> None:
    p.intro()
    p.qed(mean_between(P, indicator_of(E), 0, 0), prob)


@lemma(for_all((P, E, F), implies(for_all(z, implies(E(z), F(z))), prob(P, E) <= prob(P, F))))
def prob_monotone(p: Proof) -> None:
    p.intro()
    p.unfold(prob)
    p.use(
        mean_monotone(P, indicator_of(E), indicator_of(F)),
        indicator_bounded(E),
        indicator_bounded(F),
    )


@lemma(for_all((P, E, F), implies(for_all(z, iff(E(z), F(z))), prob(P, E) == prob(P, F))))
def prob_congruent(p: Proof) -> None:
    p.intro()
    p.qed(extensionality(E, F))


@lemma(
    for_all(
        (P, G, E, F),
        implies(
            for_all(z, iff(G(z), E(z) | F(z))),
            for_all(z, ~(E(z) & F(z))),
            prob(P, G) == prob(P, E) + prob(P, F),
        ),
    )
)
def prob_additive(p: Proof) -> None:
    """G is the union of the disjoint events E and F."""
    p.intro()
    p.unfold(prob)
    p.use(mean_congruent(P, indicator_of(G), function_of(z, indicator(E(z)) + indicator(F(z)))))
    p.qed(
        mean_of_sum(P, indicator_of(E), indicator_of(F)), indicator_bounded(E), indicator_bounded(F)
    )


@lemma(for_all((P, E, F), implies(for_all(z, iff(F(z), ~E(z))), prob(P, F) == 1 - prob(P, E))))
def prob_of_complement(p: Proof) -> None:
    p.intro()
    p.qed(prob_additive(P, set_of(z, TRUE), E, F), prob_of_everything(P, set_of(z, TRUE)))


@lemma(
    for_all(
        (P, G, E, F),
        implies(for_all(z, implies(G(z), E(z) | F(z))), prob(P, G) <= prob(P, E) + prob(P, F)),
    )
)
def prob_subadditive(p: Proof) -> None:
    """G is covered by E and F."""
    p.intro()
    inside, outside = set_of(z, G(z) & E(z)), set_of(z, G(z) & ~E(z))
    p.use(prob_additive(P, G, inside, outside))
    p.qed(prob_monotone(P, inside, E), prob_monotone(P, outside, F))


def _in_some(count: Operand) -> Term:
    return exists(i, below(i, count) & events(i, z))


@lemma(
    for_all(
        (n, P, E, events),
        implies(
            for_all(z, implies(E(z), _in_some(n))), prob(P, E) <= sum_of(n, i, prob(P, events(i)))
        ),
    )
)
def union_bound(p: Proof) -> None:
    """E is covered by the first n events."""
    base, step = p.induction()
    base.intro()
    base.qed(prob_of_nothing(P, E), total)
    step.fix()
    fewer = step.assume()
    step.intro()
    rest = set_of(z, E(z) & ~events(n, z))
    step.use(fewer(P, rest, events))
    step.use(prob_subadditive(P, E, rest, events(n)))
    step.qed(total_step(n, function_of(i, prob(P, events(i)))))


@lemma(
    for_all(
        (n, P, E, events, c),
        implies(
            for_all(z, implies(E(z), _in_some(n))),
            for_all(i, implies(below(i, n), prob(P, events(i)) <= c)),
            prob(P, E) <= n * c,
        ),
    )
)
def uniform_union_bound(p: Proof) -> None:
    p.intro()
    p.use(union_bound(n, P, E, events))
    p.use(total_at_most(n, function_of(i, prob(P, events(i))), c))


@lemma(
    for_all(
        (P, E, f, c),
        implies(
            bounded(f),
            for_all(z, (f(z) >= 0) & implies(E(z), f(z) >= c)),
            c * prob(P, E) <= mean(P, f),
        ),
    )
)
def markov(p: Proof) -> None:
    """Markov's inequality, for an event on which f is at least c."""
    _, large = p.intro()
    p.unfold(prob)
    step = function_of(z, c * indicator(E(z)))
    with p.show(for_all(z, step(z) <= f(z))) as lower:
        lower.intro()
        lower.algebra(lower.goal, large(z))
    p.use(
        mean_monotone(P, step, f), lower, bounded_scaled(c, indicator_of(E)), indicator_bounded(E)
    )
    p.qed(mean_scaled(P, c, indicator_of(E)), indicator_bounded(E))


@lemma(
    for_all((P, E, c), implies(for_all(s, chance(P, z, E(z) & occurs(z, s)) <= c), prob(P, E) <= c))
)
def prob_from_finite_parts(p: Proof) -> None:
    (parts,) = p.intro()
    p.contradiction()
    p.obtain("s", discrete(P, prob(P, E) - c))
    inside, outside = set_of(z, occurs(z, s)), set_of(z, ~occurs(z, s))
    p.use(prob_of_complement(P, inside, outside))
    p.use(prob_subadditive(P, E, set_of(z, E(z) & inside(z)), outside))
    p.qed(parts(s))


def mass(distribution: Term, point: Term) -> Term:
    """The probability of one point."""
    outcome = variable("outcome", point.sort)
    return chance(distribution, outcome, outcome == point)


@lemma(
    for_all(
        (P, s),
        implies(distinct(s), chance(P, z, occurs(z, s)) == sum_of(length(s), i, mass(P, s[i]))),
    )
)
def prob_of_distinct_entries(p: Proof) -> None:
    def among(count: Operand) -> Term:
        return set_of(z, exists(i, below(i, count) & (s[i] == z)))

    p.intro()
    masses = function_of(i, mass(P, s[i]))
    with p.show(for_all(n, implies(n <= length(s), prob(P, among(n)) == total(n, masses)))) as q:
        base, step = q.induction()
        base.qed(prob_of_nothing(P, among(0)), total)
        step.intro()
        step.use(prob_additive(P, among(n + 1), among(n), set_of(z, z == s[n])), distinct)
        step.qed(total_step(n, masses))
    p.unfold(occurs)
    p.use(q(length(s)))
