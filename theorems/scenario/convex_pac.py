"""A convex scenario program in any finite dimension is consistent, stable and PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tail_bounds import tail_tilted
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.convexity.linear_programs import LEVELS, as_choices
from pacproof.theorems.library.convexity.optima import cost, is_optimum, is_preferred
from pacproof.theorems.library.convexity.programs import (
    PROGRAM,
    RISKY,
    A,
    is_solver,
    optimum_is_rarely_risky,
    satisfies,
    solves,
)
from pacproof.theorems.library.convexity.sets import D
from pacproof.theorems.library.permutations import permutation_keeps_entries
from pacproof.theorems.library.powers import power, power_positive, powers_vanish
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.library.samples import all_in, all_in_appended
from pacproof.theorems.library.tuples import append, entry_occurs, occurs, occurs_in_append, pick
from pacproof.theorems.scenario.definitions import (
    N,
    P,
    beta,
    consistent,
    d,
    epsilon,
    failure,
    i,
    m,
    order,
    pac,
    risk,
    s,
    stable,
    z,
)
from pacproof.theorems.scenario.paper import PAPER

_GIVEN = d >= 1, PROGRAM, is_solver(d, D, cost, satisfies, A)
_VALUES = d, D, cost, satisfies, A
t = pp.variable("t", s.sort)

claim = pp.Claim(
    "scenario.convex-pac",
    kind="theorem",
    source=PAPER.at("§3.4"),
    statement=pp.for_all(
        _VALUES,
        pp.implies(
            *_GIVEN, pp.all_of(consistent(A, satisfies), stable(A, satisfies), pac(A, satisfies))
        ),
    ),
    remarks=(
        "The paper says so in passing, and cites Garatti and Campi. A program that always has one"
        " optimum is covered, and so is one whose ties go to the point nearest to the origin.",
        "The sample sizes are those of `pacproof bound convex`, and `classics.convex-program` has"
        " that bound for every law.",
    ),
)
claim.over(**as_choices(LEVELS))


@pp.lemma(
    pp.for_all(
        (*_VALUES, s, t),
        pp.implies(
            _GIVEN[2],
            pp.for_all(z, pp.implies(occurs(z, s), occurs(z, t))),
            all_in(t, satisfies(A(s))),
            A(t) == A(s),
        ),
    )
)
def feasible_optimum_stays(p: pp.Proof) -> None:
    """Under more constraints that it satisfies, an optimum still beats every other point."""
    solver, inside, _ = p.intro()
    optimal = solver.unfolded(is_solver, solves, is_optimum)
    (mine, beating), (theirs, beaten) = optimal(s).parts(), optimal(t).parts()
    p.have(all_in(s, satisfies(A(t))), theirs, all_in, inside, entry_occurs(s), occurs)
    p.qed(mine, theirs, beating(A(t)), beaten(A(s)), is_preferred)


@pp.lemma(
    pp.for_all(
        (d, epsilon, beta),
        pp.implies(
            pp.between(0, epsilon, 1, "()"),
            beta > 0,
            pp.exists(
                m, pp.for_all(N, pp.implies(N >= m, binomial_tail(N, d + 1, epsilon) <= beta))
            ),
        ),
    )
)
def tail_vanishes(p: pp.Proof) -> None:
    p.intro()
    half = Fraction(1, 2)
    rate, scale = epsilon * half + (1 - epsilon), power(half, d)
    positive = p.use(power_positive(d, half))
    p.algebra(beta * scale > 0, positive, beta > 0)
    _, small = p.obtain("m", powers_vanish(rate, beta * scale))
    p.witness(m)
    p.intro()
    p.algebra(p.goal, p.use(tail_tilted(N, d, epsilon, half)), p.use(small(N)), positive)


@claim.proof
def by_the_bound_for_convex_programs(p: pp.Proof) -> None:
    solver = p.intro()[2]
    optimal = solver.unfolded(is_solver)
    fits = p.have(pp.for_all(s, all_in(s, satisfies(A(s)))), optimal.unfolded(solves, is_optimum))
    is_consistent, is_stable, is_pac = p.split()
    is_consistent.qed(consistent, fits.unfolded(all_in))

    is_stable.unfold(stable)
    reordered, appended = is_stable.split()
    reordered.intro()
    moved = pick(s, order)
    same = reordered.have(
        pp.for_all(z, pp.iff(occurs(z, moved), occurs(z, s))), permutation_keeps_entries(s, order)
    )
    with reordered.show(all_in(moved, satisfies(A(s)))) as q:
        q.unfold(all_in)
        q.intro()
        q.qed(same(moved[i]), entry_occurs(moved, i), fits(s).unfolded(all_in), occurs)
    reordered.use(feasible_optimum_stays(*_VALUES, s, moved), same)
    appended.intro()
    longer = append(s, z)
    appended.qed(
        feasible_optimum_stays(*_VALUES, s, longer),
        occurs_in_append(s, z),
        all_in_appended(s, z, satisfies(A(s))),
        fits(s),
        fits(longer),
    )

    is_pac.unfold(pac)
    is_pac.intro()
    _, small = is_pac.obtain("m", tail_vanishes(d - 1, epsilon, beta))
    is_pac.witness(m + d)
    is_pac.intro()
    is_pac.use(optimum_is_rarely_risky(d, D, cost, satisfies, P, N, epsilon))
    failing = pp.set_of(s, risk(satisfies, P, A(s)) > epsilon)
    is_pac.use(prob_monotone(iid(P, N), failing, RISKY), risk, optimal)
    is_pac.qed(failure, small(N))
