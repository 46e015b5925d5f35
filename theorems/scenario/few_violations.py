"""The argument of Proposition 12, for any consistent algorithm that violates few constraints."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.atoms import (
    heavy_atoms_are_sampled,
    light_points_weigh_little,
    misses_heavy,
)
from pacproof.theorems.library.powers import power, power_in_unit_interval, powers_vanish
from pacproof.theorems.library.probability import prob_in_range
from pacproof.theorems.library.samples import sample_prob_monotone
from pacproof.theorems.library.tuples import entry_occurs, occurs
from pacproof.theorems.scenario.bounds import heavy_atoms_bound
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    beta,
    consistent,
    epsilon,
    failure,
    pac,
    risk,
    s,
    satisfies,
    z,
)

i = pp.variable("i", pp.INT)
R = pp.variable("R", pp.REAL)
V = pp.variable("V", pp.tuple_sort(Z))


def violates_few(A: pp.Term, satisfies: pp.Term, N: pp.Operand, R: pp.Operand) -> pp.Term:
    """On every sample of length N, the decision violates at most R constraints."""
    samples = A.sort.args[0]
    s, V = pp.variables("s V", samples)
    z = pp.variable("z", samples.args[0])
    listed = (pp.length(V) <= R) & pp.for_all(z, pp.implies(~satisfies(A(s), z), occurs(z, V)))
    return pp.for_all(s, pp.implies(pp.length(s) == N, pp.exists(V, listed)))


def violates_at_most_one(A: pp.Term, satisfies: pp.Term) -> pp.Term:
    samples = A.sort.args[0]
    s, (z, w) = pp.variable("s", samples), pp.variables("z w", samples.args[0])
    return pp.for_all((s, z, w), pp.implies(~satisfies(A(s), z), ~satisfies(A(s), w), z == w))


@pp.lemma(
    pp.for_all(
        (A, satisfies, P, epsilon, N, R),
        pp.implies(
            consistent(A, satisfies),
            violates_few(A, satisfies, N, R),
            pp.between(0, epsilon, R, "(]"),
            failure(A, satisfies, P, epsilon, N) <= R / epsilon * power(1 - epsilon / R, N),
        ),
    )
)
def few_violations_bound(p: pp.Proof) -> None:
    """A decision that violates at most R constraints fails only if a heavy one was not sampled."""
    _, few, in_range = p.intro()
    level, everything = epsilon / R, pp.set_of(z, pp.TRUE)
    missed, atoms = misses_heavy(everything, level), pp.floor(R / epsilon)
    positive = p.algebra(pp.between(0, level, 1, "(]") & (R / epsilon >= 0), in_range)
    fails = pp.set_of(s, risk(satisfies, P, A(s)) > epsilon)
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == N, pp.implies(fails(s), missed(s))))) as q:
        q.intro()
        listed, _ = q.obtain("V", few(s))
        q.contradiction()
        violated = pp.set_of(z, ~satisfies(A(s), z))
        q.use(light_points_weigh_little(P, violated, listed, level), consistent, occurs)
        q.qed(risk)
    p.use(sample_prob_monotone(N, P, fails, missed), q)
    p.algebra(1 <= (atoms + 1) * level, in_range, R / epsilon < atoms + 1)
    p.use(prob_in_range(P, everything))
    p.use(
        heavy_atoms_are_sampled(atoms, P, everything, level, N),
        note="at most R/ε constraints have mass above ε/R",
    )
    p.qed(power_in_unit_interval, failure, positive)


@pp.lemma(
    pp.for_all(
        (A, satisfies, P, epsilon, N),
        pp.implies(
            consistent(A, satisfies),
            violates_at_most_one(A, satisfies),
            pp.between(0, epsilon, 1, "(]"),
            failure(A, satisfies, P, epsilon, N) <= heavy_atoms_bound(epsilon, N),
        ),
    )
)
def one_violation_bound(p: pp.Proof) -> None:
    _, one, in_range = p.intro()
    with p.show(violates_few(A, satisfies, N, Fraction(1))) as few:
        few.intro()
        violated = pp.set_of(z, ~satisfies(A(s), z))
        culprit = pp.some(z, violated(z))
        few.witness(pp.tuple_of(1, i, culprit))
        few.have(
            occurs(culprit, pp.tuple_of(1, i, culprit)), entry_occurs(pp.tuple_of(1, i, culprit), 0)
        )
        few.qed(pp.choice(violated), one(s))
    general = p.use(few_violations_bound(A, satisfies, P, epsilon, N, 1), few)
    p.unfold(heavy_atoms_bound)
    p.algebra(p.goal, general, in_range, power(1 - epsilon / 1, N) == power(1 - epsilon, N))


@pp.lemma(
    pp.for_all(
        (A, satisfies),
        pp.implies(consistent(A, satisfies), violates_at_most_one(A, satisfies), pac(A, satisfies)),
    )
)
def one_violation_is_pac(p: pp.Proof) -> None:
    p.intro()
    p.unfold(pac)
    p.intro()
    _, small = p.obtain("m", powers_vanish(1 - epsilon, epsilon * beta))
    p.qed(one_violation_bound, heavy_atoms_bound, small)
