"""A convex program under sampled constraints, and how rarely its optimum is risky."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, discrete, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.convexity import linear_programs
from pacproof.theorems.library.convexity.capped_powers import (
    capped,
    capped_at_one,
    capped_power,
    capped_rises,
)
from pacproof.theorems.library.convexity.dependence import S
from pacproof.theorems.library.convexity.differences import (
    difference,
    difference_rises,
    rising_is_nonnegative,
    u,
    up_to,
)
from pacproof.theorems.library.convexity.distances import d, i, j, x, y
from pacproof.theorems.library.convexity.families import intersection, members_in_common
from pacproof.theorems.library.convexity.labels import (
    MASSES,
    N,
    chance_is_a_weight,
    drawn_labels,
    entries_are_labelled,
    label,
    label_is_drawn,
    masses_add_up,
)
from pacproof.theorems.library.convexity.optima import cost, is_optimum
from pacproof.theorems.library.convexity.sets import (
    D,
    both,
    is_convex,
    meet,
    member_is_a_vector,
)
from pacproof.theorems.library.convexity.small_optima import small_optima_are_light
from pacproof.theorems.library.convexity.subset_weights import (
    F,
    G,
    H,
    subset_weight,
    weight_of_everything,
)
from pacproof.theorems.library.powers import bernoulli_inequality, power
from pacproof.theorems.library.probability import (
    prob_in_range,
    prob_monotone,
    prob_of_complement,
    prob_of_nothing,
    prob_subadditive,
)
from pacproof.theorems.library.samples import all_in, prob_all_in
from pacproof.theorems.library.sums import total, total_congruent
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.library.vectors.definitions import convex_in

satisfies = pp.variable("satisfies", pp.function_sort(x.sort, pp.set_sort(Z)))
A = pp.variable("A", pp.function_sort(s.sort, x.sort))
epsilon, pool = pp.variable("epsilon", pp.REAL), pp.variable("pool", s.sort)


def allowed_by(constraint: pp.Term) -> pp.Term:
    return pp.set_of(y, pp.all_of(D(y), satisfies(y, constraint)))


def feasible(sample: pp.Term) -> pp.Term:
    return pp.set_of(y, pp.all_of(D(y), all_in(sample, satisfies(y))))


is_convex_program = pp.define(
    "is_convex_program",
    (d, D, cost, satisfies),
    pp.all_of(
        is_convex(d, D),
        convex_in(d, cost),
        pp.for_all(z, is_convex(d, allowed_by(z))),
        pp.for_all(s, pp.exists(x, feasible(s)(x))),
    ),
    words="the domain D in R^d, the cost and each constraint are convex, and any finitely many"
    " constraints can be satisfied in D",
    run=linear_programs.is_convex_program,
)
PROGRAM = is_convex_program(d, D, cost, satisfies)

solves = pp.define(
    "solves",
    (d, D, cost, satisfies, s, x),
    is_optimum(d, cost, feasible(s), x),
    words="x has the least cost among the points of D that satisfy the constraints s; if several"
    " have, it is the one nearest to the origin",
    run=linear_programs.solves,
)

is_solver = pp.define(
    "is_solver",
    (d, D, cost, satisfies, A),
    pp.for_all(s, solves(d, D, cost, satisfies, s, A(s))),
    words="A solves the program under every sample of constraints",
    run=linear_programs.is_solver,
)

_risk = prob(P, pp.set_of(z, ~satisfies(x, z)))
RISKY = pp.set_of(s, pp.exists(x, solves(d, D, cost, satisfies, s, x) & (_risk > epsilon)))
_GIVEN = PROGRAM, pp.between(1, d, N), pp.between(0, epsilon, 1)
_draws, _pooled = iid(P, N), pp.set_of(z, occurs(z, pool))
_in_pool = pp.set_of(s, pp.all_of(RISKY(s), all_in(s, _pooled)))


@pp.lemma(
    pp.for_all(
        (d, D, cost, satisfies, P, N, epsilon, pool),
        pp.implies(*_GIVEN, prob(_draws, _in_pool) <= binomial_tail(N, d, epsilon)),
    )
)
def among_finitely_many(p: pp.Proof) -> None:
    """The capped power weighs the risky samples as u^N does, and all samples by the bound."""
    domain, convex, constraints, solvable = p.intro()[0].unfolded(is_convex_program).parts()
    for part in domain, convex:
        p.have(part.statement, part)
    _, labelled = p.obtain("label", entries_are_labelled(pool))
    size, sets = pp.length(pool), pp.function_of(j, allowed_by(pool[j]))
    none, level = pp.set_of(z, pp.FALSE), 1 - epsilon
    g, h = capped(N, d, level), pp.function_of(u, power(u + prob(P, none), N))
    p.use(prob_of_nothing(P, none))
    light = small_optima_are_light(D, d, cost, size, sets, MASSES, g, h, level)
    conclusion = light.statement
    while conclusion.op == "implies":
        conclusion = conclusion.args[1]
    small, met = (side.args[3] for side in conclusion.args)

    def chance(q: pp.Proof, family: pp.Term) -> pp.Term:
        return q.use(chance_is_a_weight(size, N, P, label, none, family)).statement.args[0].args[1]

    weights = [subset_weight(size, MASSES, h, family) for family in (F, G, H)]
    covered = pp.for_all(S, pp.implies(F(S), G(S) | H(S)))
    with p.show(
        pp.for_all((F, G, H), pp.implies(covered, weights[0] <= weights[1] + weights[2]))
    ) as subadditive:
        subadditive.intro()
        subadditive.use(prob_subadditive(_draws, *(chance(subadditive, it) for it in (F, G, H))))
    mass = total(size, MASSES)
    for top in mass, 1:
        p.use(capped_rises(d - 1, N, level, top))
    same = p.have(up_to(level, h(u) == g(u)), capped_power)
    p.use(light, constraints, prob_in_range(P), same, subadditive)

    cell = intersection(d, size, sets, S)
    p.obtain("safe", solvable(pool))
    safe = pp.variable("safe", x.sort)
    with p.show(pp.for_all(S, met(S))) as every:
        every.intro()
        every.have(
            cell(safe),
            members_in_common(d, size, sets, S, safe),
            member_is_a_vector(d, D, safe),
            all_in,
        )
        every.qed(meet)
    p.use(weight_of_everything(size, MASSES, g, met), every)
    anything = pp.set_of(j, pp.TRUE)
    summed = p.use(masses_add_up(size, P, label, anything)).statement
    p.use(total_congruent(size, MASSES, summed.args[0].args[1]))
    p.use(prob_in_range(*summed.args[1].args))
    p.use(difference_rises(d - 1, g, 1, 1 - mass))
    p.use(rising_is_nonnegative(d - 1, difference(g, 1 - mass), 1 - (1 - mass), mass))
    p.use(capped_at_one(d, N, epsilon))

    hits_small = chance(p, small)
    with p.show(pp.for_all(s, pp.implies(_in_pool(s), hits_small(s)))) as inside:
        inside.fix()
        risky, pooled = inside.assume().parts()
        inside.obtain("x", risky)
        drawn, pooled = drawn_labels(size, label, s), pooled.unfolded(all_in)
        region = both(D, intersection(d, size, sets, drawn))
        with inside.show(pp.for_all(y, pp.iff(feasible(s)(y), region(y)))) as alike:
            alike.intro()
            members = members_in_common(d, size, sets, drawn, y), label_is_drawn(size, label, s)
            there, back = alike.split()
            there.qed(*members, member_is_a_vector(d, D, y), all_in, pooled, labelled)
            back.assume()
            each = back.split()[1]
            each.unfold(all_in)
            each.intro()
            each.qed(members[0], members[1](label(s[i])), pooled(i), labelled(s[i]))
        inside.use(pp.extensionality(feasible(s), region), alike)
        held = pp.set_of(j, sets(j, x))
        satisfied = inside.use(masses_add_up(size, P, label, held)).statement.args[1].args[1]
        inside.use(prob_monotone(P, satisfied, satisfies(x)), labelled)
        inside.use(prob_of_complement(P, satisfies(x), pp.set_of(z, ~satisfies(x, z))))
        has_labels, wins = inside.split()
        has_labels.qed(all_in, labelled)
        wins.witness(x)
        wins.qed(solves)
    p.use(prob_monotone(_draws, _in_pool, hits_small), inside)


@pp.lemma(
    pp.for_all(
        (d, D, cost, satisfies, P, N, epsilon),
        pp.implies(*_GIVEN, prob(_draws, RISKY) <= binomial_tail(N, d, epsilon)),
    )
)
def optimum_is_rarely_risky(p: pp.Proof) -> None:
    """Finitely many constraints carry almost all of a discrete distribution."""
    p.intro()
    p.contradiction()
    excess = prob(_draws, RISKY) - binomial_tail(N, d, epsilon)
    p.algebra(excess / N > 0, excess > 0, N >= 1)
    _, most = p.obtain("pool", discrete(P, excess / N))
    p.use(among_finitely_many(d, D, cost, satisfies, P, N, epsilon, pool))
    inside = pp.set_of(s, all_in(s, _pooled))
    outside = pp.set_of(s, ~inside(s))
    p.use(prob_subadditive(_draws, RISKY, _in_pool, outside))
    p.use(prob_of_complement(_draws, inside, outside))
    p.use(prob_all_in(N, P, _pooled))
    p.use(prob_in_range(P, _pooled))
    lost = prob(P, _pooled) - 1
    p.algebra(
        power(prob(P, _pooled), N) > 1 - excess, p.use(bernoulli_inequality(N, lost)), most, N >= 1
    )
