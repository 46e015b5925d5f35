"""Atoms: light ones weigh little together, and a sample seldom misses a heavy one."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.powers import power, power_monotone
from pacproof.theorems.library.probability import (
    mass,
    prob_additive,
    prob_in_range,
    prob_monotone,
    prob_of_nothing,
    prob_subadditive,
    uniform_union_bound,
)
from pacproof.theorems.library.samples import prob_of_missing
from pacproof.theorems.library.tuples import Z, occurs, s, w, z

n, N = pp.nats("n N")
i, tau = pp.variable("i", pp.INT), pp.variable("tau", pp.REAL)
E, V = pp.variable("E", pp.set_sort(Z)), pp.variable("V", pp.tuple_sort(Z))


@pp.lemma(
    pp.for_all(
        (P, E, V, tau),
        pp.implies(
            tau >= 0,
            pp.for_all(z, pp.implies(E(z), occurs(z, V) & (mass(P, z) <= tau))),
            prob(P, E) <= pp.length(V) * tau,
        ),
    )
)
def light_points_weigh_little(p: pp.Proof) -> None:
    _, light = p.intro()
    points = pp.function_of(i, pp.set_of(z, E(z) & (z == V[i])))
    each = p.have(pp.for_all(i, prob(P, points(i)) <= tau), prob_monotone, prob_of_nothing, light)
    p.use(uniform_union_bound(pp.length(V), P, E, points, tau), each, occurs)


def misses_heavy(among: pp.Term, tau: pp.Term) -> pp.Term:
    """The samples that miss a point of `among` with mass above τ."""
    return pp.set_of(s, pp.exists(z, pp.all_of(among(z), mass(P, z) > tau, ~occurs(z, s))))


@pp.lemma(
    pp.for_all(
        (n, P, E, tau, N),
        pp.implies(
            tau <= 1,
            prob(P, E) <= (n + 1) * tau,
            prob(iid(P, N), misses_heavy(E, tau)) <= n * power(1 - tau, N),
        ),
    )
)
def heavy_atoms_are_sampled(p: pp.Proof) -> None:
    """E has room for n points of mass above τ, and each is missed with chance at most (1 − τ)^N."""
    base, step = p.induction()
    base.qed(prob_monotone, prob_of_nothing)

    fewer, _, _ = step.intro()
    has_heavy = pp.exists(z, E(z) & (mass(P, z) > tau))
    none = step.have(pp.implies(~has_heavy, step.goal), prob_of_nothing, power_monotone)
    with step.show(pp.implies(has_heavy, step.goal)) as q:
        atom, _ = q.obtain("atom", q.assume())
        point, rest = pp.set_of(w, w == atom), pp.set_of(w, E(w) & (w != atom))
        unseen = pp.set_of(s, ~occurs(atom, s))
        q.use(fewer(P, rest, tau, N), prob_additive(P, E, point, rest))
        q.use(prob_of_missing(N, P, unseen, point), occurs)
        q.qed(power_monotone, prob_in_range, prob_subadditive)
    step.qed(none, q, only=True)
