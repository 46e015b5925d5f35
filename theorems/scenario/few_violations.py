"""The argument of Proposition 12, for any consistent algorithm that violates few constraints."""

from fractions import Fraction

from pacproof import (
    INT,
    REAL,
    TRUE,
    Operand,
    Proof,
    Term,
    all_of,
    between,
    choice,
    exists,
    floor,
    for_all,
    function_of,
    implies,
    lemma,
    length,
    nat,
    set_of,
    set_sort,
    some,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.powers import (
    power,
    power_in_unit_interval,
    power_monotone,
    powers_vanish,
)
from pacproof.theorems.library.probability import (
    mass,
    prob_additive,
    prob_in_range,
    prob_monotone,
    prob_of_nothing,
    prob_subadditive,
    uniform_union_bound,
)
from pacproof.theorems.library.samples import prob_of_missing, sample_prob_monotone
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
    w,
    z,
)

n, i = nat("n"), variable("i", INT)
R, tau = variables("R tau", REAL)
E, V = variable("E", set_sort(Z)), variable("V", tuple_sort(Z))


def violates_few(A: Term, satisfies: Term, N: Operand, R: Operand) -> Term:
    """On every sample of length N, the decision violates at most R constraints."""
    samples = A.sort.args[0]
    s, V = variables("s V", samples)
    z = variable("z", samples.args[0])
    listed = (length(V) <= R) & for_all(z, implies(~satisfies(A(s), z), occurs(z, V)))
    return for_all(s, implies(length(s) == N, exists(V, listed)))


def violates_at_most_one(A: Term, satisfies: Term) -> Term:
    samples = A.sort.args[0]
    s, (z, w) = variable("s", samples), variables("z w", samples.args[0])
    return for_all((s, z, w), implies(~satisfies(A(s), z), ~satisfies(A(s), w), z == w))


def _misses_heavy(among: Term, tau: Term) -> Term:
    """The samples that miss a point of `among` with mass above τ."""
    return set_of(s, exists(z, all_of(among(z), mass(P, z) > tau, ~occurs(z, s))))


@lemma(
    for_all(
        (n, P, E, tau, N),
        implies(
            tau <= 1,
            prob(P, E) <= (n + 1) * tau,
            prob(iid(P, N), _misses_heavy(E, tau)) <= n * power(1 - tau, N),
        ),
    )
)
def heavy_atoms_are_sampled(p: Proof) -> None:
    """E has room for n points of mass above τ, and each is missed with chance at most (1 − τ)^N."""
    samples, missed, each = iid(P, N), _misses_heavy(E, tau), power(1 - tau, N)
    base, step = p.induction()
    base.intro()
    with base.show(for_all(z, implies(E(z), mass(P, z) <= tau))) as light:
        light.intro()
        light.use(prob_monotone(P, set_of(w, w == z), E))
    base.use(prob_of_nothing(samples, missed), light)

    step.fix()
    fewer = step.assume()
    _, small = step.intro()
    has_heavy = exists(z, E(z) & (mass(P, z) > tau))
    with step.show(implies(~has_heavy, step.goal)) as none:
        none.assume()
        impossible = none.use(prob_of_nothing(samples, missed))
        none.algebra(none.goal, impossible, none.use(power_monotone(N, 0, 1 - tau)), n >= 0)
    with step.show(implies(has_heavy, step.goal)) as q:
        atom, _ = q.obtain("atom", q.assume())
        point, rest = set_of(w, w == atom), set_of(w, E(w) & (w != atom))
        unseen = set_of(s, ~occurs(atom, s))
        parts = q.use(prob_additive(P, E, point, rest))
        room = q.algebra(prob(P, rest) <= (n + 1) * tau, parts, small, mass(P, atom) > tau)
        others = q.use(fewer(P, rest, tau, N), room)
        q.use(prob_of_missing(N, P, unseen, point), occurs)
        q.use(power_monotone(N, 1 - mass(P, atom), 1 - tau), prob_in_range(P, point))
        either = q.use(prob_subadditive(samples, missed, unseen, _misses_heavy(rest, tau)))
        q.algebra(q.goal, either, others, prob(samples, unseen) <= each)
    step.qed(none, q, only=True)


@lemma(
    for_all(
        (P, E, V, tau),
        implies(
            tau >= 0,
            for_all(z, implies(E(z), occurs(z, V) & (mass(P, z) <= tau))),
            prob(P, E) <= length(V) * tau,
        ),
    )
)
def light_points_weigh_little(p: Proof) -> None:
    _, light = p.intro()
    points = function_of(i, set_of(z, E(z) & (z == V[i])))
    with p.show(for_all(i, prob(P, points(i)) <= tau)) as each:
        each.intro()
        each.use(prob_monotone(P, points(i), set_of(w, w == V[i])))
        each.qed(prob_of_nothing(P, points(i)), light(V[i]))
    p.use(uniform_union_bound(length(V), P, E, points, tau), each, occurs)


@lemma(
    for_all(
        (A, satisfies, P, epsilon, N, R),
        implies(
            consistent(A, satisfies),
            violates_few(A, satisfies, N, R),
            between(0, epsilon, R, "(]"),
            failure(A, satisfies, P, epsilon, N) <= R / epsilon * power(1 - epsilon / R, N),
        ),
    )
)
def few_violations_bound(p: Proof) -> None:
    """A decision that violates at most R constraints fails only if a heavy one was not sampled."""
    is_consistent, few, in_range = p.intro()
    level, everything = epsilon / R, set_of(z, TRUE)
    missed, atoms = _misses_heavy(everything, level), floor(R / epsilon)
    positive = p.algebra(between(0, level, 1, "(]") & (R / epsilon >= 0), in_range)
    fails = set_of(s, risk(satisfies, P, A(s)) > epsilon)
    with p.show(for_all(s, implies(length(s) == N, implies(fails(s), missed(s))))) as q:
        q.intro()
        listed, _ = q.obtain("V", few(s))
        q.contradiction()
        violated = set_of(z, ~satisfies(A(s), z))
        unsampled = q.have(
            for_all(z, implies(violated(z), ~occurs(z, s))),
            is_consistent.unfolded(consistent)(s),
            occurs,
        )
        little = q.use(light_points_weigh_little(P, violated, listed, level), unsampled)
        q.algebra(prob(P, violated) <= epsilon, little, in_range, length(listed) <= R)
        q.qed(risk)
    covered = p.use(sample_prob_monotone(N, P, fails, missed), q)
    room = p.algebra(
        prob(P, everything) <= (atoms + 1) * level,
        prob_in_range(P, everything),
        in_range,
        R / epsilon < atoms + 1,
    )
    rare = p.use(
        heavy_atoms_are_sampled(atoms, P, everything, level, N),
        room,
        note="at most R/ε constraints have mass above ε/R",
    )
    p.unfold(failure)
    p.algebra(
        p.goal,
        covered,
        rare,
        p.use(power_in_unit_interval(N, 1 - level), positive),
        atoms <= R / epsilon,
    )


@lemma(
    for_all(
        (A, satisfies, P, epsilon, N),
        implies(
            consistent(A, satisfies),
            violates_at_most_one(A, satisfies),
            between(0, epsilon, 1, "(]"),
            failure(A, satisfies, P, epsilon, N) <= heavy_atoms_bound(epsilon, N),
        ),
    )
)
def one_violation_bound(p: Proof) -> None:
    _, one, in_range = p.intro()
    with p.show(violates_few(A, satisfies, N, Fraction(1))) as few:
        few.intro()
        violated = set_of(z, ~satisfies(A(s), z))
        culprit = some(z, violated(z))
        few.witness(tuple_of(1, i, culprit))
        few.have(occurs(culprit, tuple_of(1, i, culprit)), entry_occurs(tuple_of(1, i, culprit), 0))
        few.qed(choice(violated), one(s))
    general = p.use(few_violations_bound(A, satisfies, P, epsilon, N, 1), few)
    p.unfold(heavy_atoms_bound)
    p.algebra(p.goal, general, in_range, power(1 - epsilon / 1, N) == power(1 - epsilon, N))


@lemma(
    for_all(
        (A, satisfies),
        implies(consistent(A, satisfies), violates_at_most_one(A, satisfies), pac(A, satisfies)),
    )
)
def one_violation_is_pac(p: Proof) -> None:
    p.intro()
    p.unfold(pac)
    levels = p.intro()
    target = p.algebra(epsilon * beta > 0, *levels)
    enough, small = p.obtain("m", powers_vanish(1 - epsilon, epsilon * beta), target)
    p.witness(enough)
    p.intro()
    bound = p.use(one_violation_bound(A, satisfies, P, epsilon, N)).unfolded(heavy_atoms_bound)
    p.algebra(p.goal, bound, p.use(small(N)), *levels)
