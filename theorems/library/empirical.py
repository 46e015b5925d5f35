"""The empirical distribution of a tuple, which is uniform if no entry repeats."""

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical, empirical_mean, prob
from pacproof.theorems.library.counting import (
    count,
    count_as_total,
    count_of,
    count_of_complement,
    count_step,
    count_zero,
)
from pacproof.theorems.library.probability import indicator_of, mass
from pacproof.theorems.library.tuples import Z, distinct, entry_occurs, occurs, s, w, z

n, i = pp.nat("n"), pp.variable("i", pp.INT)
E, S = pp.variable("E", pp.set_sort(Z)), pp.variable("S", pp.tuple_sort(Z))


@pp.lemma(
    pp.for_all(
        (s, E),
        pp.implies(
            pp.length(s) >= 1,
            prob(empirical(s), E) == count_of(pp.length(s), i, E(s[i])) / pp.length(s),
        ),
    )
)
def prob_of_empirical(p: pp.Proof) -> None:
    p.intro()
    p.unfold(prob)
    p.qed(empirical_mean(s, indicator_of(E)), count_as_total(pp.length(s), pp.set_of(i, E(s[i]))))


@pp.lemma(
    pp.for_all(
        (n, S, z), pp.implies(distinct(S), n <= pp.length(S), count_of(n, i, S[i] == z) <= 1)
    )
)
def listed_at_most_once(p: pp.Proof) -> None:
    places = pp.set_of(i, S[i] == z)
    base, step = p.induction()
    base.qed(count)
    shorter, *_ = step.intro()
    step.qed(shorter(S, z), count_step(n, places), count_zero(n, places), distinct)


@pp.lemma(
    pp.for_all(
        (S, z),
        pp.implies(distinct(S), pp.length(S) >= 1, mass(empirical(S), z) <= 1 / pp.length(S)),
    )
)
def uniform_mass(p: pp.Proof) -> None:
    p.intro()
    share = p.use(prob_of_empirical(S, pp.set_of(w, w == z)))
    p.algebra(p.goal, share, p.use(listed_at_most_once(pp.length(S), S, z)), pp.length(S) >= 1)


@pp.lemma(
    pp.for_all(
        S, pp.implies(pp.length(S) >= 1, prob(empirical(S), pp.set_of(z, occurs(z, S))) == 1)
    )
)
def entries_carry_everything(p: pp.Proof) -> None:
    p.intro()
    inside = pp.set_of(i, occurs(S[i], S))
    p.have(count_of(pp.length(S), i, ~inside(i)) == 0, count_zero, entry_occurs)
    everywhere = p.have(
        count(pp.length(S), inside) == pp.length(S), count_of_complement(pp.length(S), inside)
    )
    p.algebra(
        p.goal,
        p.use(prob_of_empirical(S, pp.set_of(z, occurs(z, S)))),
        everywhere,
        pp.length(S) >= 1,
    )
