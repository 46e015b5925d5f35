"""The empirical distribution of a tuple, which is uniform if no entry repeats."""

from pacproof import (
    INT,
    Proof,
    for_all,
    implies,
    lemma,
    length,
    nat,
    set_of,
    set_sort,
    tuple_sort,
    variable,
)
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

n, i = nat("n"), variable("i", INT)
E, S = variable("E", set_sort(Z)), variable("S", tuple_sort(Z))


@lemma(
    for_all(
        (s, E),
        implies(
            length(s) >= 1, prob(empirical(s), E) == count_of(length(s), i, E(s[i])) / length(s)
        ),
    )
)
def prob_of_empirical(p: Proof) -> None:
    p.intro()
    p.unfold(prob)
    p.qed(empirical_mean(s, indicator_of(E)), count_as_total(length(s), set_of(i, E(s[i]))))


@lemma(for_all((n, S, z), implies(distinct(S), n <= length(S), count_of(n, i, S[i] == z) <= 1)))
def listed_at_most_once(p: Proof) -> None:
    places = set_of(i, S[i] == z)
    base, step = p.induction()
    base.intro()
    base.qed(count)
    step.fix()
    shorter = step.assume()
    step.intro()
    step.qed(shorter(S, z), count_step(n, places), count_zero(n, places), distinct)


@lemma(
    for_all((S, z), implies(distinct(S), length(S) >= 1, mass(empirical(S), z) <= 1 / length(S)))
)
def uniform_mass(p: Proof) -> None:
    p.intro()
    share = p.use(prob_of_empirical(S, set_of(w, w == z)))
    p.algebra(p.goal, share, p.use(listed_at_most_once(length(S), S, z)), length(S) >= 1)


@lemma(for_all(S, implies(length(S) >= 1, prob(empirical(S), set_of(z, occurs(z, S))) == 1)))
def entries_carry_everything(p: Proof) -> None:
    p.intro()
    inside = set_of(i, occurs(S[i], S))
    p.have(
        count_of(length(S), i, ~inside(i)) == 0,
        count_zero(length(S), set_of(i, ~inside(i))),
        entry_occurs(S),
    )
    everywhere = p.have(
        count(length(S), inside) == length(S), count_of_complement(length(S), inside)
    )
    p.algebra(
        p.goal, p.use(prob_of_empirical(S, set_of(z, occurs(z, S)))), everywhere, length(S) >= 1
    )
