"""The risk of a convex program's optimum after k violated samples were removed, in any way."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import convex_bound, discarding_bound
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.classics.scenarios import convex_program
from pacproof.theorems.classics.scenarios.convex_program import (
    SOLVED,
    SOME_LAWS,
    VIOLATED,
    hypotheses,
    is_risky,
)
from pacproof.theorems.classics.scenarios.support_sizes import chance_that_the_rest_is_satisfied
from pacproof.theorems.classics.scenarios.tail_moments import moment_on_the_tail
from pacproof.theorems.classics.validation.measurability import measures_obey_the_union_bound
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.binomials import binomial, binomial_nonnegative, binomial_symmetric
from pacproof.theorems.library.convexity.distances import x
from pacproof.theorems.library.convexity.linear_programs import LEVELS, LINES, as_choices
from pacproof.theorems.library.convexity.optima import cost
from pacproof.theorems.library.convexity.programs import A, satisfies
from pacproof.theorems.library.convexity.sets import D
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.held_out import others_in
from pacproof.theorems.library.laws.algebras import (
    closed_under_complement,
    closed_under_intersection,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    is_event,
    is_measurable,
    iterated,
    jointly_measurable,
    measure,
)
from pacproof.theorems.library.laws.events import events_form_algebra
from pacproof.theorems.library.laws.finite import Unsplit
from pacproof.theorems.library.laws.iteration import (
    iterated_congruent,
    iterated_is_mean,
    sample_measure_congruent,
)
from pacproof.theorems.library.laws.means import measure_in_range, parts_of_law
from pacproof.theorems.library.laws.products import risk_is_measurable
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.subsamples import (
    obeys_the_union_bound,
    selections_are_listed,
    some_selection,
)
from pacproof.theorems.library.tuples import is_selection, pick
from pacproof.theorems.scenario.definitions import N, d, epsilon, i, kept, s, z
from pacproof.theorems.scenario.laws import law_risk, measurable

k, n = pp.nats("k n")
level = pp.variable("level", pp.REAL)
_part = pick(s, kept)
_misleads = pp.set_of(s, pp.all_of(is_risky(_part), others_in(s, kept, VIOLATED(_part))))
_misled = pp.set_of(
    s, some_selection(N, pp.set_of(kept, (pp.length(kept) == N - k) & _misleads(s)))
)

claim = pp.Claim(
    "classics.discarding",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, d, D, cost, satisfies, A, M, N, k, epsilon),
        pp.implies(
            *hypotheses(N - k),
            measure(iterated(M, N), _misled) <= discarding_bound(d, k, epsilon, N),
        ),
    ),
    remarks=(
        "The bound holds for every choice of the k samples at once, provided that the optimum on"
        " the others violates all k. The number k is fixed beforehand. The program may be"
        " degenerate.",
        "It is due to Campi and Garatti (2011).",
        ATTRIBUTION,
    ),
)
for _program in LEVELS, LINES:
    claim.over(
        **as_choices(_program),
        Sigma=[Unsplit()],
        M=SOME_LAWS,
        N=[3],
        k=[0, 1],
        epsilon=[Fraction(3, 10)],
    )

_risky = pp.set_of(s, is_risky(s))
_risk = law_risk(satisfies, M, A(s))
_all_violated = pp.function_of(s, indicator(_risky(s)) * power(measure(M, VIOLATED(s)), k))


@pp.lemma(
    pp.for_all(
        (Sigma, d, D, cost, satisfies, A, M, n, k, epsilon),
        pp.implies(
            *hypotheses(n),
            binomial(n + k, k) * iterated(M, n, _all_violated)
            <= discarding_bound(d, k, epsilon, n + k),
        ),
    )
)
def violating_k_more_is_rare(p: pp.Proof) -> None:
    """The risk has the tail of the bound without removal, and so small moments."""
    p.intro()
    mean = iterated(M, n)
    p.use(parts_of_law(Sigma, M))
    p.use(iterated_is_mean(n, M))
    value = pp.function_of(s, pp.if_else(SOLVED(s), _risk, 0))
    in_range = p.have(pp.for_all(s, pp.between(0, value(s), 1)), law_risk, measure_in_range(M))
    above = pp.set_of(s, value(s) > level)
    tail = binomial_tail(n - 1 + 1, d - 1 + 1, level)
    with p.show(
        pp.for_all(level, pp.implies(pp.between(0, level, 1), measure(mean, above) <= tail))
    ) as tails:
        tails.intro()
        tails.use(sample_measure_congruent(n, M, above, pp.set_of(s, is_risky(s, level))))
        tails.qed(
            tails.use(convex_program.claim(Sigma, d, D, cost, satisfies, A, M, n, level)),
            convex_bound,
        )
    moment = p.use(moment_on_the_tail(mean, value, k, n - 1, d - 1, epsilon), in_range, tails)
    plain = moment.statement.args[0].args[1].args[2]
    with p.show(pp.for_all(s, _all_violated(s) == plain(s))) as same:
        same.intro()
        rise = power(measure(M, VIOLATED(s)), k)
        same.algebra(same.goal, same.have(plain(s) == pp.if_else(_risky(s), rise, 0), law_risk))
    p.algebra(
        p.goal,
        moment,
        p.use(iterated_congruent(n, M, _all_violated, plain), same),
        pp.opening(discarding_bound(d, k, epsilon, n + k)),
    )


@pp.lemma(
    pp.for_all(
        (Sigma, d, D, cost, satisfies, A, M, N, k, epsilon, kept),
        pp.implies(
            *hypotheses(N - k),
            is_selection(kept, N),
            pp.length(kept) == N - k,
            measure(iterated(M, N), _misleads) == iterated(M, N - k, _all_violated),
        ),
    )
)
def chance_for_one_removal(p: pp.Proof) -> None:
    joint = p.intro()[3]
    size = N - k
    events, violates = is_event(Sigma, size), pp.function_of(x, pp.set_of(z, ~satisfies(x, z)))
    p.use(events_form_algebra(Sigma, size))
    above = p.use(risk_is_measurable(Sigma, M, size, VIOLATED), joint.unfolded(measurable))
    high = p.use(above.unfolded(is_measurable)(epsilon)).statement.args[2]
    p.use(closed_under_intersection(events, SOLVED, high))
    p.use(same_members(events, _risky, pp.set_of(s, SOLVED(s) & high(s))), law_risk)
    with p.show(measurable(Sigma, A, violates, size)) as q:
        q.unfold(measurable, jointly_measurable)
        last = joint.unfolded(measurable, jointly_measurable)
        q.use(
            closed_under_complement(is_event(Sigma, size + 1), last.statement.args[2]),
            last,
            events_form_algebra(Sigma, size + 1),
        )
    chance = p.use(chance_that_the_rest_is_satisfied(Sigma, A, violates, M, N, size, kept, _risky))
    theirs = chance.statement.args[1].args[2]
    with p.show(pp.for_all(s, theirs(s) == _all_violated(s))) as same:
        same.intro()
        same.algebra(same.goal)
    p.use(iterated_congruent(size, M, theirs, _all_violated), same)


@claim.proof
def by_a_union_over_the_removals(p: pp.Proof) -> None:
    p.intro()
    size, mean = N - k, iterated(M, N)
    values = Sigma, d, D, cost, satisfies, A, M
    share, ways = iterated(M, size, _all_violated), binomial(N, size)
    listing, listed = p.obtain("listing", selections_are_listed(N, size))
    chosen = pp.function_of(i, pp.function_of(kept, _misleads)(listing(i)))
    with p.show(
        pp.for_all(i, pp.implies(pp.below(i, ways), measure(mean, chosen(i)) <= share))
    ) as each:
        each.intro()
        each.use(chance_for_one_removal(*values, N, k, epsilon, listing(i)), listed.parts()[0](i))
    with p.show(
        pp.for_all(s, pp.implies(_misled(s), pp.exists(i, pp.below(i, ways) & chosen(i, s))))
    ) as covered:
        covered.fix()
        covered.obtain("kept", covered.assume().unfolded(some_selection))
        covered.obtain("i", listed.parts()[1](kept))
        covered.witness(i)
    obeys = p.use(
        measures_obey_the_union_bound(mean), iterated_is_mean(N, M), parts_of_law(Sigma, M)
    )
    p.use(binomial_nonnegative(N, size))
    p.algebra(
        p.goal,
        p.use(obeys.unfolded(obeys_the_union_bound)(ways, _misled, chosen, share), each, covered),
        p.use(violating_k_more_is_rare(*values, size, k, epsilon)),
        p.use(binomial_symmetric(N, k)),
    )


claim.well_defined(pp.Proof.qed)
